/* The match tick without the wire, which is the one to profile. */
#include "tests/speed/match.h"
#include "tests/speed/scenes.h"

enum { TICKS = 2400 };

void scene_tick(bench *b)
{
    match m = match_create(b->stage, CROWD_FULL, true);
    world *w = bench_create_world(b, b->stage->level, &m.crowd, MATCH_BOLT);
    arena memory = {0};
    samples times = {0};
    const int ticks = MATCH_WARM_UP + bench_rounds(b, TICKS);
    for (int number = 1; number <= ticks; number++) {
        const double spent = match_play(&m, w, number, &memory);
        if (number > MATCH_WARM_UP)
            samples_add(&times, spent);
    }
    match_verify(&m, w, ticks);
    report_add(&b->report,
               (row){"Match tick, in-process, CPU time", .ours = samples_finish(&times)});

    const msg_stats stats = world_stats(w);
    const double percent = 100 / (double)stats.lanes.checks;
    report_note(&b->report,
                "Match: %.0f%% of lanes are blocked by friends and %.0f%% by walls. A tick has "
                "%.1f rifle shots, %.1f launches, %.1f hits and %.0f events.",
                percent * (double)stats.lanes.blocked_by_friendly,
                percent * (double)stats.lanes.blocked_by_geometry, (double)stats.shots / ticks,
                (double)(stats.bullets.spawned - stats.shots) / ticks, (double)stats.hits / ticks,
                (double)stats.events / ticks);
    arena_release(&memory);
    world_destroy(w);
    match_destroy(&m);
}
