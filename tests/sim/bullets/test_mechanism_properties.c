/* The promise, and independence of the tick rate, among barrels, barriers and bullets that act on
 * each other. $SEEDS plays that many fights a test. */
#include <stdlib.h>

#include "tests/sim/carnival.h"
#include "tests/sim/game.h"

enum { FIGHTERS = 6, BARRELS = 5, SHOTS = 40, GAP_MS = 100 };

static int seed_count(int usual)
{
    const char *asked = getenv("SEEDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

static double between(rng *r, double low, double high)
{
    return low + (high - low) * (double)(rng_next(r) % 10000) / 10000;
}

/* Everyone keeps his velocity and his aim. */
static game *random_yard(rng *r)
{
    const char *actors = "", *obstacles = FLOOR ",{'id':9,'min':[1,2,0],'max':[1,6,3],'team':1}";
    for (int id = 1; id <= FIGHTERS; id++) {
        const double x = between(r, -9, 9), y = between(r, -9, 9);
        const double pace = between(r, -1, 1), drift = between(r, -1, 1);
        actors = text("%s%s{'id':%d,'team':%d,'health':30,'position':[%g,%g,0],"
                      "'velocity':[%g,%g,0],'aim':[%g,%g,-0.5],'shield':{'max':3,'rate':2}}",
                      actors, id > 1 ? "," : "", id, id % 2, x, y, pace, drift, -x, -y);
    }
    for (int id = 1; id <= BARRELS; id++) {
        const double x = between(r, -5, 5), y = between(r, -5, 5);
        obstacles = text("%s,{'id':%d,'center':[%g,%g,1],'half_size':[0.5,0.5,1],'health':9,"
                         "'on_break':'boom'}",
                         obstacles, id, x, y);
    }
    return game_create("{'arsenal':%s,'actors':[%s],'obstacles':[%s]}", carnival_arsenal, actors,
                       obstacles);
}

static const char *random_shot(rng *r, int number, bool is_gated)
{
    const int who = 1 + (int)(rng_next(r) % FIGHTERS);
    const char *bullet = carnival_bullets[rng_next(r) % CARNIVAL_BULLETS];
    const double x = between(r, -4, 4), y = between(r, -4, 4);
    return text("{'actor':%d,'do':'spawn','bullet':'%s','point':[%g,%g,1.3],'at':%de-3,"
                "'only_if_clear':%s}",
                who, bullet, x, y, number * GAP_MS, is_gated ? "true" : "false");
}

static game *fight(uint64_t seed, bool is_gated, int ticks_a_shot)
{
    rng r = {seed};
    game *g = random_yard(&r);
    const char *all = "";
    for (int i = 0; i < SHOTS; i++) {
        const char *shot = random_shot(&r, i, is_gated);
        all = text("%s%s%s", all, i ? "," : "", shot);
        for (int part = 1; part <= ticks_a_shot; part++)
            tick(g, (i + (double)part / ticks_a_shot) * GAP_MS / 1000, part == 1 ? shot : "");
    }
    tick(g, 9, ticks_a_shot ? "" : all);
    return g;
}

/* Whether a shot downed or reflected a bullet that its check could not know of: one that was
 * launched, or reflected by another, afterwards. */
static bool met_a_later_bullet(game *g, int shot)
{
    const double began = number(events(g, "'type':'bullet_spawn','shot_id':%d", shot), "0.seq");
    json_t *met = events(g, "'by_shot':%d", shot);
    json_array_extend(met, events(g, "'type':'reflect','shot_id':%d", shot));
    for (size_t i = 0; i < json_array_size(met); i++) {
        const json_t *life =
            events(g, "'bullet_id':%g", number(json_array_get(met, i), "bullet_id"));
        for (size_t e = 0; e < json_array_size(life); e++) {
            const json_t *event = json_array_get(life, e);
            if (pick(event, "owner") && number(event, "seq") > began &&
                number(event, "shot_id") != shot)
                return true;
        }
    }
    return false;
}

/* Whether another shot broke an obstacle while a guided bullet flew, which changes the map under
 * its owner's aim. */
static bool lost_its_mark(game *g, const json_t *hit)
{
    const int shot = (int)number(hit, "shot_id");
    const json_t *launch = pick(events(g, "'type':'bullet_spawn','shot_id':%d", shot), "0");
    const json_t *broken = events(g, "'type':'obstacle_broken'");
    for (size_t i = 0; holds(launch, "{'bullet':'guided'}", 0) && i < json_array_size(broken);
         i++) {
        const json_t *event = json_array_get(broken, i);
        if (number(event, "shot_id") != shot && number(event, "seq") > number(launch, "seq") &&
            number(event, "seq") < number(hit, "seq"))
            return true;
    }
    return false;
}

static json_t *harm_to_own_side(game *g)
{
    json_t *hits = events(g, "'type':'hit'");
    for (size_t i = json_array_size(hits); i-- > 0;) {
        const json_t *hit = json_array_get(hits, i);
        if (number(hit, "damage") == 0 ||
            (int)number(hit, "attacker") % 2 != (int)number(hit, "victim") % 2 ||
            met_a_later_bullet(g, (int)number(hit, "shot_id")) || lost_its_mark(g, hit))
            json_array_remove(hits, i);
    }
    return hits;
}

START_TEST(no_passed_shot_harms_its_own_side)
{
    size_t ungated = 0, broken = 0, downed = 0, reflected = 0;
    for (int seed = 0; seed < seed_count(35); seed++) {
        game *g = fight((uint64_t)seed, true, 0), *wild = fight((uint64_t)seed, false, 0);
        const json_t *harm = harm_to_own_side(g);
        ck_assert_msg(json_array_size(harm) == 0, "seed %d: %.900s", seed, json_text(harm));
        broken += json_array_size(events(g, "'type':'obstacle_broken'"));
        downed += json_array_size(events(g, "'reason':'shot_down'"));
        reflected += json_array_size(events(g, "'type':'reflect'"));
        ungated += json_array_size(harm_to_own_side(wild));
        game_end(g);
        game_end(wild);
    }
    ck_assert_msg(ungated > 50 && broken > 5 && downed > 5 && reflected > 5, "%zu %zu %zu %zu",
                  ungated, broken, downed, reflected);
}
END_TEST

START_TEST(the_events_are_the_same_however_time_is_sliced)
{
    for (int seed = 0; seed < seed_count(12); seed++) {
        game *whole = fight((uint64_t)seed, false, 0), *sliced = fight((uint64_t)seed, false, 3);
        for (size_t i = 0; i < json_array_size(whole->log); i++) {
            const json_t *one = json_array_get(whole->log, i);
            const json_t *other = json_array_get(sliced->log, i);
            ck_assert_msg(json_equal(one, other) || holds(other, json_text(one), 1e-4),
                          "seed %d: %s\n%s", seed, json_text(one), json_text(other));
        }
        ck_assert_uint_eq(json_array_size(whole->log), json_array_size(sliced->log));
        game_end(whole);
        game_end(sliced);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_passed_shot_harms_its_own_side);
    tcase_add_test(tests, the_events_are_the_same_however_time_is_sliced);
}
