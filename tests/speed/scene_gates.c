/* Grenadiers who walk about, and fire only if their lanes are clear. */
#include "service/base/maths.h"
#include "tests/speed/pair.h"
#include "tests/speed/scenes.h"

#define VOLLEY_SECONDS                                                                             \
    2.5 /* A grenade's whole life, so that a tick is a volley and all of its flight. */
enum { BATTLE = 2000, BATTLE_FILES = 50 };

static const char grenadiers[] = "'rules':{'track_health':false},'arsenal':{'weapons':{'tube':{'"
                                 "extends':'grenade_launcher','magazine':0}}}";

static void require_shots(int side, const msg_stats *stats)
{
    (void)side;
    REQUIRE(stats->shots > 0 && stats->bullets.dropped == 0, "the grenadiers did not fire in full");
}

static void write_grenadiers(const bench *b, int side, buffer *json)
{
    (void)b, (void)side;
    buffer_format(json, "{%s}", grenadiers);
}

static void write_volley_tick(const bench *b, int side, int number, buffer *json)
{
    crowd c = crowd_create(b->stage, CROWD_FULL);
    buffer_format(json, "'dt':%g,'actors':[", VOLLEY_SECONDS);
    for (size_t i = 0; i < c.count; i++) {
        const dvec3 feet = crowd_feet(&c, i, 150 * number);
        buffer_format(json,
                      "%s{'id':%zu,'team':%zu,'weapons':['tube'],'position':[%.4f,%.4f,%.4f]}",
                      i ? "," : "", i + 1, i % 2, feet.x, feet.y, feet.z);
    }
    buffer_text(json, "],'commands':[");
    for (size_t i = 0; number > 1 && i < c.count; i++)
        buffer_format(json, "%s{'actor':%zu,'do':'fire','at':%g,'target':%zu,'only_if_clear':%s}",
                      i ? "," : "", i + 1, (number - 1) * VOLLEY_SECONDS, c.beats[i].enemy + 1,
                      side ? "true" : "false");
    buffer_text(json, "]");
    crowd_destroy(&c);
}

/* Pairs who face each other at 25 m, on a plain. All fire in one tick. */
static void write_battle(int count, bool has_runner, int number, buffer *json)
{
    buffer_format(
        json, "'dt':%g,'obstacles':[{'id':1,'min':[-100,-100,-1],'max':[4000,4000,0]}],'actors':[",
        VOLLEY_SECONDS);
    for (int i = 0; i < count; i++)
        buffer_format(json, "%s{'id':%d,'team':%d,'weapons':['tube'],'position':[%d,%.4f,0]}",
                      i ? "," : "", i + 1, i % 2, i / 2 / BATTLE_FILES * 70 + i % 2 * 25,
                      i / 2 % BATTLE_FILES * 8 + 1.5 * maths_sin_cos(2 * number + i).sin);
    if (has_runner)
        buffer_format(json, ",{'id':%d,'position':[3000,%d,0],'velocity':[0,300,0]}", count + 1,
                      750 * number);
    buffer_text(json, "],'commands':[");
    for (int i = 0; number > 1 && i < count; i++)
        buffer_format(json, "%s{'actor':%d,'do':'fire','at':%g,'target':%d,'only_if_clear':true}",
                      i ? "," : "", i + 1, (number - 1) * VOLLEY_SECONDS, (i ^ 1) + 1);
    buffer_text(json, "]");
}

static void write_runner_tick(const bench *b, int side, int number, buffer *json)
{
    (void)b;
    write_battle(BATTLE, side == 1, number, json);
}

static void write_growth_tick(const bench *b, int side, int number, buffer *json)
{
    (void)b;
    write_battle(side ? BATTLE : BATTLE / 10, false, number, json);
}

void scene_gates(bench *b)
{
    static const pair pairs[] = {
        {"A gated volley by 64 grenadiers", "Ungated", 4, write_grenadiers, write_volley_tick, 2,
         40, true, .verify = require_shots},
        {"2,000 gated grenadiers, with a fast actor 3 km off", "Without him", 1.2, write_grenadiers,
         write_runner_tick, 2, 8, .verify = require_shots},
        {"2,000 gated grenadiers, tick", "200", 13, write_grenadiers, write_growth_tick, 2, 8,
         .memory_name = "2,000 gated grenadiers, memory", .verify = require_shots},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        pair_measure(b, &pairs[i]);
}
