/* 100,000 bullets in one world, against Jolt's casts for a tenth of them. */
#include "tests/speed/rival.h"
#include "tests/speed/scenes.h"
#include "tests/speed/storm.h"

/* Jolt sees the actors where the tick leaves them and casts straight, so grazes differ. */
#define LEAST_AGREEMENT 90.0
enum { BLOCKS = 16, BLOCK_TICKS = 6, JOLT_CASTS = 10000, JOLT_REPEATS = 4 };

typedef struct {
    rival jolt;
    int64_t bullet_ids[JOLT_CASTS];
    peer_cast casts[JOLT_CASTS];
    peer_hit hits[JOLT_CASTS];
    samples times;
    agreement contacts;
} jolt_side;

/* Has Jolt make the coming tick's casts for an even sample of the bullets. */
static void run_jolt(jolt_side *j, const storm *s)
{
    arena memory = {0};
    const msg_live_bullet_list live = bench_bullets(storm_world(s), &memory);
    for (size_t i = 0; i < JOLT_CASTS; i++) {
        const msg_live_bullet *bullet = &live.items[i * live.count / JOLT_CASTS];
        j->bullet_ids[i] = bullet->bullet_id;
        j->casts[i] = rival_step(bullet);
    }
    arena_release(&memory);
    peer_vector feet[CROWD_FULL];
    rival_feet(storm_crowd(s), storm_ticks(s) + 1, feet);
    for (int i = 0; i < JOLT_REPEATS; i++) {
        const double start = measure_cpu_ns();
        j->jolt.library->move(j->jolt.scene, feet);
        j->jolt.library->first_hits(j->jolt.scene, j->casts, JOLT_CASTS, j->hits);
        samples_add(&j->times, measure_cpu_ns() - start);
    }
}

static void compare(jolt_side *j, msg_event_list events)
{
    for (size_t i = 0; i < JOLT_CASTS; i++)
        agreement_add_contact(&j->contacts, rival_fate(events, j->bullet_ids[i]), j->hits[i].what);
}

static void measure(bench *b, const char *name, storm_flight flight, double bound)
{
    storm *s = storm_create(b, (storm_kind){STORM_BULLETS, STORM_TURNOVER, flight, false});
    jolt_side *j = measure_alloc(1, sizeof *j);
    j->jolt = rival_create(&jolt_peer, b->stage->level, CROWD_FULL);
    samples times = {0};
    for (int block = bench_rounds(b, BLOCKS); block > 0; block--) {
        if (j->jolt.library)
            run_jolt(j, s);
        for (int i = 0; i < BLOCK_TICKS; i++) {
            samples_add(&times, storm_play(s));
            if (i == 0 && j->jolt.library)
                compare(j, storm_events(s));
        }
    }
    report_add(&b->report, (row){name, samples_finish(&times), "Jolt, 10,000",
                                 samples_finish(&j->times), GOAL_AT_MOST, .bound = bound});
    report_note(&b->report, "%s: launched at %.1f m/s, with %.2f%% replaced a tick.", name,
                storm_speed(s), 100 * storm_turnover(s));
    if (j->jolt.library)
        report_note(
            &b->report, "%s: Jolt agrees on %.1f%% of contacts.", name,
            agreement_require(&j->contacts, LEAST_AGREEMENT, "Jolt", "the storm's contacts"));
    rival_destroy(&j->jolt);
    mem_free(j);
    storm_destroy(s);
}

void scene_storm(bench *b)
{
    measure(b, "100,000 bullets, straight", STORM_STRAIGHT, 1);
}

void scene_storm_gravity(bench *b)
{
    measure(b, "100,000 bullets, under gravity", STORM_GRAVITY, 2);
}

void scene_storm_homing(bench *b)
{
    measure(b, "100,000 bullets, homing", STORM_HOMING, 4);
}
