/* The match over the wire, against Jolt in-process. A world in this process plays each block of
 * ticks first, to learn what they hold and what their answers are. */
#include "tests/speed/match_casts.h"
#include "tests/speed/routes.h"
#include "tests/speed/scenes.h"

#define LEAST_LANE_AGREEMENT 99.5
/* Jolt sees the actors where the tick leaves them, and we see them move, so grazes differ. */
#define LEAST_CONTACT_AGREEMENT 90.0
enum { BLOCKS = 48, BLOCK_TICKS = 40 };
enum { JOLT = ROUTE_COUNT, EMPTY, JANSSON, IN_PROCESS, UNADVISED, SERIES };

typedef struct {
    size_t launches;
    uint64_t digest;
    match_casts casts;
} rehearsed_tick;

typedef struct {
    match match;
    world *pilot, *unadvised;
    arena memory, listing;
    routes *routes;
    rival jolt;
    int ticks; /* Before this block. */
    rehearsed_tick block[BLOCK_TICKS];
    samples times[SERIES];
    match_agreement agreement;
} contest;

static void keep(contest *c, int series, double time)
{
    if (c->ticks >= MATCH_WARM_UP)
        samples_add(&c->times[series], time);
}

static void rehearse(contest *c, int number, rehearsed_tick *t)
{
    arena_reset(&c->listing);
    const msg_live_bullet_list flying = bench_bullets(c->pilot, &c->listing);
    t->launches = match_shortfall(&c->match, c->pilot);
    msg_tick request = match_request(&c->match, number, t->launches);
    const double start = measure_wall_ns();
    const msg_tick_reply reply = bench_tick(c->pilot, &request, &c->memory);
    keep(c, IN_PROCESS, measure_wall_ns() - start);
    t->digest = routes_digest(&reply);
    match_casts_record(&t->casts, &c->match.crowd, number, flying, &reply);
}

static void play_unadvised(contest *c, int number, size_t launches)
{
    msg_tick request = match_request(&c->match, number, launches);
    for (size_t i = 0; i < request.lanes.count; i++)
        request.lanes.items[i].has.advice = true;
    const double start = measure_wall_ns();
    bench_tick(c->unadvised, &request, &c->memory);
    keep(c, UNADVISED, measure_wall_ns() - start);
}

static void play_block(contest *c)
{
    for (int i = 0; i < BLOCK_TICKS; i++)
        rehearse(c, c->ticks + 1 + i, &c->block[i]);
    for (int i = 0; i < BLOCK_TICKS; i++)
        play_unadvised(c, c->ticks + 1 + i, c->block[i].launches);
    for (int i = 0; c->jolt.library && i < BLOCK_TICKS; i++)
        keep(c, JOLT, match_casts_run(&c->block[i].casts, &c->jolt, NULL, &c->agreement));
    for (int i = 0; i < BLOCK_TICKS; i++)
        keep(c, EMPTY, routes_empty_tick(c->routes));
    for (route way = 0; way < ROUTE_COUNT; way++)
        for (int i = 0; i < BLOCK_TICKS; i++) {
            const msg_tick request =
                match_request(&c->match, c->ticks + 1 + i, c->block[i].launches);
            keep(c, (int)way, routes_tick(c->routes, way, &request, c->block[i].digest));
            if (way == ROUTE_JSON)
                keep(c, JANSSON, routes_jansson_time(c->routes));
        }
    c->ticks += BLOCK_TICKS;
}

static void add_rows(bench *b, contest *c)
{
    static const struct {
        const char *name, *against;
        int ours, theirs;
        double bound;
    } rows[] = {
        {"Match tick, C client, TCP", "Jolt in-process", ROUTE_TCP, JOLT, 1},
        {"Match tick, in-process", "Jolt in-process", IN_PROCESS, JOLT, 0.6},
        {"Match tick, in-process, no advice", "Jolt in-process", UNADVISED, JOLT, 0.35},
        {"The wire alone: an empty tick, TCP", "Jolt in-process", EMPTY, JOLT, 0},
        {"Match tick, C client polling, TCP", "Jolt in-process", ROUTE_POLLED, JOLT, 0},
        {"Match tick, C client, ipc", "Jolt in-process", ROUTE_IPC, JOLT, 0},
        {"Match tick, libnng, TCP", "Jolt in-process", ROUTE_LIBNNG, JOLT, 0},
        {"Match tick, packed, HTTP", "Jolt in-process", ROUTE_HTTP, JOLT, 0},
        {"Match tick, JSON, HTTP", "jansson alone", ROUTE_JSON, JANSSON, 1.2},
    };
    figure figures[SERIES];
    for (int series = 0; series < SERIES; series++)
        figures[series] = samples_finish(&c->times[series]);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        report_add(&b->report,
                   (row){rows[i].name, figures[rows[i].ours], rows[i].against,
                         figures[rows[i].theirs], GOAL_AT_MOST, .bound = rows[i].bound});
    if (c->jolt.library)
        report_note(
            &b->report, "Match: Jolt agrees on %.2f%% of lanes and %.1f%% of contacts.",
            agreement_require(&c->agreement.lanes, LEAST_LANE_AGREEMENT, "Jolt", "lanes"),
            agreement_require(&c->agreement.contacts, LEAST_CONTACT_AGREEMENT, "Jolt", "contacts"));
}

void scene_match(bench *b)
{
    contest *c = measure_alloc(1, sizeof *c);
    c->match = match_create(b->stage, CROWD_FULL, true);
    c->pilot = bench_create_world(b, b->stage->level, &c->match.crowd, MATCH_BOLT);
    c->unadvised = bench_create_world(b, b->stage->level, &c->match.crowd, MATCH_BOLT);
    c->routes = routes_create(b, &c->match.crowd);
    c->jolt = rival_create(&jolt_peer, b->stage->level, CROWD_FULL);
    while (c->ticks < MATCH_WARM_UP + bench_rounds(b, BLOCKS) * BLOCK_TICKS)
        play_block(c);
    match_verify(&c->match, c->pilot, c->ticks);
    routes_finish(c->routes, c->pilot);
    add_rows(b, c);
    rival_destroy(&c->jolt);
    world_destroy(c->pilot);
    world_destroy(c->unadvised);
    match_destroy(&c->match);
    arena_release(&c->memory);
    arena_release(&c->listing);
    mem_free(c);
}
