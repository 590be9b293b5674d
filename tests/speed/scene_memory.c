/* The heap that worlds and bullets take. */
#include "service/base/vec.h"
#include "tests/speed/match.h"
#include "tests/speed/scenes.h"
#include "tests/speed/storm.h"

enum { WORLDS = 100, LONG_RUN_TICKS = 1000000, READINGS = 100, EARLY_READINGS = 10 };
enum { TICKS_A_LANE_CHECK = 30 };

static void add_bytes(bench *b, const char *name, double ours, const char *against, double theirs,
                      double bound)
{
    report_add(&b->report,
               (row){name, {ours, 0}, against, {theirs, 0}, GOAL_AT_MOST, bound, .in_bytes = true});
}

static void measure_new_worlds(bench *b)
{
    crowd c = crowd_create(b->stage, CROWD_FIGHT);
    world *worlds[WORLDS];
    const double before = measure_heap();
    for (int i = 0; i < WORLDS; i++)
        worlds[i] = bench_create_world(b, b->stage->level, &c, MATCH_BOLT);
    add_bytes(b, "Memory, a new 8-actor world", (measure_heap() - before) / WORLDS, "Budget",
              64 * 1024, 1);
    for (int i = 0; i < WORLDS; i++)
        world_destroy(worlds[i]);
    crowd_destroy(&c);
}

static void measure_bullets(bench *b)
{
    storm *s = storm_create(b, (storm_kind){STORM_BULLETS, 0.005, STORM_STRAIGHT, false});
    add_bytes(b, "Memory, a live bullet",
              storm_bytes(s) / (double)world_stats(storm_world(s)).bullets.live, "Budget", 400, 1);
    storm_destroy(s);
}

/* One fight of the match, with lanes checked twice a second. Its peak over the whole run is set
 * against its peak over the first tenth, by when its event log is full. */
static void measure_long_run(bench *b)
{
    match m = match_create(b->stage, CROWD_FIGHT, true);
    const double before = measure_heap();
    world *w = bench_create_world(b, b->stage->level, &m.crowd, MATCH_BOLT);
    arena memory = {0};
    double early = 0, peak = 0;
    int ticks = 0;
    for (int reading = 0; reading < READINGS; reading++) {
        for (int i = bench_rounds(b, LONG_RUN_TICKS / READINGS); i > 0; i--) {
            msg_tick request = match_request(&m, ++ticks, match_shortfall(&m, w));
            if (ticks % TICKS_A_LANE_CHECK != 0)
                request.lanes.count = 0;
            bench_tick(w, &request, &memory);
        }
        arena_release(&memory); /* A reply's memory is the caller's. */
        peak = max_of(peak, measure_heap() - before);
        if (reading < EARLY_READINGS)
            early = peak;
    }
    REQUIRE(world_stats(w).shots > ticks / 2 && world_stats(w).hits > 0, "the long run was idle");
    add_bytes(b, b->is_quick ? "Memory, over a short run" : "Memory, over a million ticks", peak,
              "The first tenth", early, 1.01);
    world_destroy(w);
    match_destroy(&m);
}

void scene_memory(bench *b)
{
    measure_new_worlds(b);
    measure_bullets(b);
    measure_long_run(b);
}
