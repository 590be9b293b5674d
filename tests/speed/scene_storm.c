/* 100,000 bullets in one world. */
#include "tests/speed/scenes.h"
#include "tests/speed/storm.h"

static void measure(bench *b, const char *name, storm_kind kind, int ticks)
{
    storm *s = storm_create(b, kind);
    samples times = {0};
    for (int i = bench_rounds(b, ticks); i > 0; i--)
        samples_add(&times, storm_play(s));
    report_add(&b->report, (row){name, .ours = samples_finish(&times)});
    report_note(&b->report, "%s: %.1f m/s, %.2f%% replaced a tick.", name, storm_speed(s),
                100 * storm_turnover(s));
    storm_destroy(s);
}

void scene_storm(bench *b)
{
    measure(b, "Bullet storm", (storm_kind){STORM_BULLETS, 0.005, STORM_STRAIGHT}, 300);
}

void scene_storm_variants(bench *b)
{
    measure(b, "Storm, 4% turnover", (storm_kind){STORM_BULLETS, 0.04, STORM_STRAIGHT}, 100);
    measure(b, "Storm, gravity", (storm_kind){STORM_BULLETS, 0.005, STORM_GRAVITY}, 24);
    measure(b, "Storm, homing", (storm_kind){STORM_BULLETS, 0.005, STORM_HOMING}, 24);
}
