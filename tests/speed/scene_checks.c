/* What a lane query and a look around cost in a match, in rays. */
#include "tests/speed/match.h"
#include "tests/speed/scenes.h"

enum { TICKS = 1600, BLOCK_TICKS = 20, RAY_BATCHES = 40 };

/* Moves everyone, so that no trace can be reused. Returns a query by each, without advice. */
static msg_lanes move(match *m, world *w, int number, arena *memory)
{
    msg_tick tick = match_request(m, number, 0);
    const msg_lanes request = {.lanes = tick.lanes, .has.lanes = true};
    tick.lanes.count = 0;
    bench_tick(w, &tick, memory);
    for (size_t i = 0; i < request.lanes.count; i++)
        request.lanes.items[i].has.advice = true;
    return request;
}

/* Returns the time of one query. */
static double ask(world *w, msg_lanes *request, arena *memory, msg_lanes_reply *reply)
{
    problem err;
    *reply = (msg_lanes_reply){0};
    const double start = measure_cpu_ns();
    const bool answered = world_lanes(w, request, memory, reply, &err);
    const double spent = measure_cpu_ns() - start;
    REQUIRE(answered, "lanes: %s", err.detail);
    REQUIRE(reply->lanes.count > 0, "friends blocked every lane");
    for (size_t i = 0; i < reply->lanes.count; i++)
        REQUIRE(reply->lanes.items[i].has.verdict && !reply->lanes.items[i].cached,
                "a check had no verdict, or a cached one");
    return spent / (double)request->lanes.count;
}

/* Only the lanes that no friend blocks are timed. A twin world finds them. */
static double time_tubes(match *m, world *w, world *twin, int number, arena *memory)
{
    msg_lanes_reply reply;
    msg_lanes request = move(m, twin, number, memory);
    ask(twin, &request, memory, &reply);
    bool is_traced[CROWD_FULL] = {0};
    for (size_t i = 0; i < reply.lanes.count; i++)
        is_traced[i] = reply.lanes.items[i].verdict != VERDICT_BLOCKED_BY_FRIENDLY &&
                       reply.lanes.items[i].verdict != VERDICT_MUZZLE_BLOCKED;
    request = move(m, w, number, memory);
    request.lanes.count = 0;
    for (size_t i = 0; i < CROWD_FULL; i++)
        if (is_traced[i])
            request.lanes.items[request.lanes.count++] = m->lanes[i];
    return ask(w, &request, memory, &reply);
}

static double time_rockets(match *m, world *w, int number, bool wants_advice, arena *memory)
{
    move(m, w, number - 1, memory);
    msg_lanes request = move(m, w, number, memory);
    for (size_t i = 0; i < request.lanes.count; i++) {
        msg_lane_query *query = &request.lanes.items[i];
        query->has.flight = query->flight = query->has.weapon = true;
        query->weapon = "rocket_launcher";
        query->advice = wants_advice;
    }
    msg_lanes_reply reply;
    return ask(w, &request, memory, &reply);
}

/* Returns the time in which everyone looks, with a field of view of `fov`. */
static double time_sights(world *w, double fov, arena *memory)
{
    msg_sight_query queries[CROWD_FULL];
    for (size_t i = 0; i < CROWD_FULL; i++)
        queries[i] = (msg_sight_query){(int64_t)i + 1, fov, .has = {.actor = true, .fov = true}};
    msg_sight request = {{queries, CROWD_FULL}, .has.sights = true};
    msg_sight_reply reply = {0};
    problem err;
    const double start = measure_cpu_ns();
    const bool answered = world_sight(w, &request, memory, &reply, &err);
    const double spent = measure_cpu_ns() - start;
    REQUIRE(answered, "sight: %s", err.detail);
    size_t seen = 0;
    for (size_t i = 0; i < CROWD_FULL; i++)
        seen += reply.sights.items[i].seen.count;
    REQUIRE(seen > 0, "nobody saw anyone");
    return spent;
}

void scene_checks(bench *b)
{
    enum { TUBES, TWIN, ROCKETS, ADVISED, WORLDS };
    match m = match_create(b->stage, CROWD_FULL, false);
    world *worlds[WORLDS];
    for (int i = 0; i < WORLDS; i++)
        worlds[i] = bench_create_world(b, b->stage->level, &m.crowd, MATCH_BOLT);
    arena memory = {0};
    rng r = {2};
    samples rays = {0}, tubes = {0}, rockets = {0}, advised = {0}, ahead = {0}, around = {0};
    for (int number = 1; number <= bench_rounds(b, TICKS); number++) {
        samples_add(&tubes, time_tubes(&m, worlds[TUBES], worlds[TWIN], number, &memory));
        if (number % BLOCK_TICKS != 0)
            continue;
        samples_add(&rockets, time_rockets(&m, worlds[ROCKETS], number, false, &memory));
        samples_add(&advised, time_rockets(&m, worlds[ADVISED], number, true, &memory));
        samples_add(&ahead, time_sights(worlds[TUBES], 120, &memory));
        samples_add(&around, time_sights(worlds[TUBES], 360, &memory));
        for (int i = 0; i < RAY_BATCHES; i++)
            samples_add(&rays, bench_time_rays(b->stage->level, &r));
    }
    const msg_lane_stats lanes = world_stats(worlds[TUBES]).lanes;
    REQUIRE(lanes.traces == lanes.checks, "some tube checks made no trace");
    const figure ray = samples_finish(&rays);
    report_add(&b->report, (row){"Tube check among 31 friends", samples_finish(&tubes),
                                 "Our closest-hit ray", ray, GOAL_AT_MOST, .bound = 2.5});
    report_add(&b->report, (row){"Flight check for a rocket", samples_finish(&rockets),
                                 "Our closest-hit ray", ray, GOAL_AT_MOST, .bound = 25});
    report_add(&b->report, (row){"The same with advice", samples_finish(&advised),
                                 "Our closest-hit ray", ray, GOAL_AT_MOST, .bound = 150});
    report_add(&b->report, (row){"Sight for 64 actors, 120° each", samples_finish(&ahead),
                                 "Our closest-hit ray", ray, GOAL_AT_MOST, .bound = 4000});
    report_add(&b->report, (row){"Sight for 64 actors, all round", samples_finish(&around),
                                 "Our closest-hit ray", ray, GOAL_AT_MOST, .bound = 4000});
    arena_release(&memory);
    for (int i = 0; i < WORLDS; i++)
        world_destroy(worlds[i]);
    match_destroy(&m);
}
