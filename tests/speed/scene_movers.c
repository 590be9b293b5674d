/* Cost follows what moved: doors, rewinds, obstacles and hitboxes, each against a world with less.
 */
#include "service/base/maths.h"
#include "tests/speed/pair.h"
#include "tests/speed/rig.h"
#include "tests/speed/scenes.h"
#include "tests/speed/storm.h"

#define HISTORY_BUDGET 65536.0
enum { RANKS = 1000, SHOTS_A_TICK = 200, HISTORY_TICKS = 240 };

static const char *comma(int index)
{
    return index ? "," : "";
}

static void require_hits(int side, const msg_stats *stats)
{
    (void)side;
    REQUIRE(stats->hits > 0, "nobody was hit");
}

static void require_bullets(int side, const msg_stats *stats)
{
    (void)side;
    REQUIRE(stats->bullets.live > 0, "no bullet is flying");
}

void scene_door(bench *b)
{
    samples times[2] = {0};
    storm *storms[2];
    for (int side = 0; side < 2; side++)
        storms[side] =
            storm_create(b, (storm_kind){STORM_BULLETS, STORM_TURNOVER, STORM_STRAIGHT, side == 1});
    for (int i = bench_rounds(b, 80); i > 0; i--)
        for (int side = 0; side < 2; side++)
            samples_add(&times[side], storm_play(storms[side]));
    report_add(&b->report, (row){"Storm, with one distant door", samples_finish(&times[1]),
                                 "Without", samples_finish(&times[0]), GOAL_AT_MOST, .bound = 1.3});
    for (int side = 0; side < 2; side++)
        storm_destroy(storms[side]);
}

/* A thousand who run up and down on a grid, and shoot those beside them. */
static void write_ranks(const bench *b, int side, buffer *json)
{
    (void)b, (void)side;
    buffer_text(json, "{'rules':{'track_health':false}}");
}

static void write_ranks_tick(const bench *b, int side, int number, buffer *json)
{
    (void)b;
    buffer_format(json, "'dt':%.17g,'actors':[", TICK_SECONDS);
    for (int i = 0; i < RANKS; i++)
        buffer_format(json, "%s{'id':%d,'position':[%d,%.4f,0]}", comma(i), i + 1, i % 32 * 6,
                      6 * floor(i / 32.0) + 2 * maths_sin_cos(2 * number * TICK_SECONDS + i).sin);
    buffer_text(json, "],'commands':[");
    for (int i = 0; i < SHOTS_A_TICK; i++) {
        const int shooter = 1 + (i * 37 + number) % (RANKS - 1);
        buffer_format(json,
                      "%s{'do':'spawn','bullet':'ak47_round','actor':%d,'target':%d,'rewind':%g}",
                      comma(i), shooter, shooter + 1, side * RIG_REWIND);
    }
    buffer_text(json, "]");
}

/* One bullet, 10 m wide, that passes through a row of 2,000 or 20,000 boxes in each tick. */
static void write_row(const bench *b, int side, buffer *json)
{
    (void)b;
    buffer_text(json, "{'arsenal':{'bullets':{'wide':{'hitscan':true,'range':30000,'radius':5,"
                      "'penetrate':{'map':true}}}},'actors':[{'id':1,'position':[25000,0,0]}],"
                      "'rules':{'track_health':false},'obstacles':[");
    for (int i = 0; i < (side ? 20000 : 2000); i++)
        buffer_format(json, "%s{'id':%d,'center':[%d,%d,0],'half_size':[0.2,0.2,0.2]}", comma(i),
                      i + 1, 10 + i, i % 7 - 3);
    buffer_text(json, "]}");
}

static void write_row_tick(const bench *b, int side, int number, buffer *json)
{
    (void)b, (void)side, (void)number;
    buffer_text(json, "'commands':[{'do':'spawn','bullet':'wide','origin':[0,0,0],'aim':[1,0,0]}]");
}

/* 100 or 1,000 doors, each with a ball that it keeps knocking about a pit. */
static void write_doors(const bench *b, int side, buffer *json)
{
    (void)b, (void)side;
    buffer_text(
        json,
        "{'arsenal':{'bullets':{'ball':{'speed':3,'lifetime':0.5,'radius':0.1,'bounce':{}}}}}");
}

static void write_doors_tick(const bench *b, int side, int number, buffer *json)
{
    (void)b;
    const int doors = side ? 1000 : 100;
    const sin_cos turn = maths_sin_cos(number * TICK_SECONDS);
    buffer_format(json, "'dt':%.17g,'obstacles':[", TICK_SECONDS);
    for (int i = 0; i < doors; i++)
        buffer_format(
            json,
            "%s{'id':%d,'center':[%d,%d,1],'half_size':[0.05,1,1],'rotation':[0,0,%.6f,%.6f]}",
            comma(i), i + 1, i % 32 * 6, i / 32 * 6, turn.sin, turn.cos);
    buffer_text(json, "],'commands':[");
    for (int i = number % 10; i < doors; i += 10)
        buffer_format(json, "%s{'do':'spawn','bullet':'ball','origin':[%d,%d.5,1]}", comma(i / 10),
                      i % 32 * 6 - 1, i / 32 * 6);
    buffer_text(json, "]");
}

/* A line of 64, with 6 or 60 hitboxes each, who turn and shoot the next. */
static void write_line(const bench *b, int side, buffer *json)
{
    (void)b;
    const int count = side ? 60 : 6;
    buffer_text(json, "{'rules':{'track_health':false},'arsenal':{'bodies':{'human':{'shapes':[");
    for (int i = 0; i < count; i++)
        buffer_format(json, "%s{'capsule':{'a':[0,-0.2,%g],'b':[0,0.2,%g],'radius':%g}}", comma(i),
                      (i + 0.5) * 1.8 / count, (i + 0.5) * 1.8 / count, 1.0 / count);
    buffer_text(json, "]}}}}");
}

static void write_line_tick(const bench *b, int side, int number, buffer *json)
{
    (void)b, (void)side;
    buffer_format(json, "'dt':%.17g,'actors':[", TICK_SECONDS);
    for (int i = 0; i < CROWD_FULL; i++)
        buffer_format(json, "%s{'id':%d,'position':[%d,0,0],'aim':[1,%.4f,0]}", comma(i), i + 1,
                      5 * i, maths_sin_cos(number * TICK_SECONDS + i).sin);
    buffer_text(json, "],'commands':[");
    for (int i = 1; i < CROWD_FULL; i++)
        buffer_format(json,
                      "%s{'do':'spawn','bullet':'ak47_round','actor':%d,'target':%d,'rewind':0.1}",
                      comma(i - 1), i, i + 1);
    buffer_text(json, "]");
}

/* What an actor's bones add to a world that has long been running. */
static void measure_history(bench *b)
{
    match m = match_create(b->stage, CROWD_FULL, false);
    rig *r = measure_alloc(1, sizeof *r);
    double bytes[2];
    for (int side = 0; side < 2; side++) {
        const double before = measure_heap();
        world *w = bench_create_world(b, b->stage->level, &m.crowd, MATCH_BOLT);
        buffer body = {0};
        arena memory = {0};
        rig_write_body(1, &body);
        bench_update(w, &body);
        for (int number = 1; number <= HISTORY_TICKS; number++) {
            msg_tick request = match_request(&m, number, 0);
            if (side)
                rig_pose(r, &m.crowd, number, RIG_MESH, &request);
            request.obstacles.count = request.lanes.count = 0;
            bench_tick(w, &request, &memory);
        }
        arena_release(&memory);
        bytes[side] = measure_heap() - before;
        world_destroy(w);
    }
    report_add(&b->report, (row){"Memory, an actor's 16 bones at 60 Hz",
                                 {(bytes[1] - bytes[0]) / CROWD_FULL, 0},
                                 "Budget",
                                 {HISTORY_BUDGET, 0},
                                 GOAL_AT_MOST,
                                 1,
                                 .in_bytes = true});
    mem_free(r);
    match_destroy(&m);
}

void scene_movers(bench *b)
{
    static const pair pairs[] = {
        {"200 rewound shots among 1,000 actors", "In the present", 1.3, write_ranks,
         write_ranks_tick, 70, 160, .verify = require_hits},
        {"20,000 obstacles in a wide bullet's way", "2,000", 13, write_row, write_row_tick, 1, 16,
         .verify = require_hits},
        {"1,000 movers, tick", "100", 13, write_doors, write_doors_tick, 70, 160,
         .memory_name = "1,000 movers, memory", .verify = require_bullets},
        {"60 hitboxes an actor, tick", "6", 13, write_line, write_line_tick, 70, 160,
         .memory_name = "60 hitboxes an actor, memory", .verify = require_hits},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        pair_measure(b, &pairs[i]);
    measure_history(b);
}
