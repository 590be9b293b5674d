#include "tests/speed/storm.h"

#include <stdio.h>

#include "service/base/vec.h"

#define RANGE 60.0
/* The speed is set this much high, so that chance does not leave the turnover short. */
#define SPEED_MARGIN 1.06
enum { PATHS = 16384, TRACE_BATCH = 256, FILLING_TICKS = 20, SETTLING_TICKS = 40 };

typedef struct {
    dvec3 origin, direction;
    double length;
} path;

struct storm {
    storm_kind kind;
    const stage *stage;
    crowd crowd;
    world *world;
    rng random;
    double speed, bytes;
    int ticks;
    int64_t launched_before_settling;
    path paths[PATHS]; /* A sample, with how far each gets. */
    msg_actor actors[CROWD_FULL];
    msg_command *commands;
    arena memory;
};

static const char *const flight_members[] = {
    [STORM_STRAIGHT] = "",
    [STORM_GRAVITY] = ",\"gravity_scale\":1",
    [STORM_HOMING] = ",\"homing\":{\"turn_rate\":90}",
};

/* From the height of a body, and mostly level. */
static path random_path(storm *s)
{
    path p = {.origin = stage_random_place(s->stage, &s->random)};
    p.origin.z += 0.7 + 0.9 * rng_uniform(&s->random);
    p.direction = stage_random_direction(&s->random);
    p.direction.z *= 0.15;
    p.direction = vec_unit_or(p.direction, (dvec3){1, 0, 0});
    return p;
}

/* Fills the sample, and returns its mean length. */
static double survey(storm *s, const bench *b)
{
    world *w = bench_create_world(b, b->stage->level, &s->crowd, "\"speed\":1");
    double total = 0;
    for (path *batch = s->paths; batch < s->paths + PATHS; batch += TRACE_BATCH) {
        msg_ray rays[TRACE_BATCH];
        for (int i = 0; i < TRACE_BATCH; i++) {
            batch[i] = random_path(s);
            rays[i] = (msg_ray){.origin = batch[i].origin,
                                .direction = batch[i].direction,
                                .range = RANGE,
                                .radius = PROJECTILE_RADIUS,
                                .has = {true, true, true, true}};
        }
        problem err;
        msg_trace request = {.rays = {rays, TRACE_BATCH}, .has.rays = true};
        msg_trace_reply reply = {0};
        arena_reset(&s->memory);
        REQUIRE(world_trace(w, &request, &s->memory, &reply, &err), "a trace: %s", err.detail);
        for (int i = 0; i < TRACE_BATCH; i++) {
            const msg_ray_hit *hit = &reply.hits.items[i];
            total += batch[i].length = hit->kind == TRACE_KIND_NONE ? RANGE : hit->distance;
        }
    }
    world_destroy(w);
    return total / PATHS;
}

/* A bullet as it would be found in a storm that has long been going: more likely on a long path,
 * and anywhere along it. */
static path path_under_way(storm *s)
{
    for (;;) {
        path p = s->paths[rng_next(&s->random) % PATHS];
        const double flown = RANGE * rng_uniform(&s->random);
        p.origin = vec_along(p.origin, p.direction, flown);
        if (flown < p.length)
            return p;
    }
}

/* Launches are spread over the tick. */
static double play(storm *s, size_t launches, path (*pick)(storm *))
{
    for (size_t i = 0; i < launches; i++) {
        const path p = pick(s);
        const double at = (s->ticks + (double)i / (double)launches) * TICK_SECONDS;
        s->commands[i] = bench_launch(p.origin, p.direction, at);
        if (s->kind.flight == STORM_HOMING) {
            s->commands[i].lock = 1 + (int64_t)(rng_next(&s->random) % CROWD_FULL);
            s->commands[i].has.lock = true;
        }
    }
    crowd_pose(&s->crowd, ++s->ticks, s->actors);
    msg_tick request = {.time = s->ticks * TICK_SECONDS,
                        .actors = {s->actors, CROWD_FULL},
                        .commands = {s->commands, launches},
                        .has = {.time = true, .actors = true, .commands = true}};
    const double start = measure_cpu_ns();
    bench_tick(s->world, &request, &s->memory);
    return measure_cpu_ns() - start;
}

/* What brings the storm back to its size by the end of the tick, if that loses its usual share. */
static size_t shortfall(const storm *s)
{
    const double wanted = (double)s->kind.bullets * (1 + SPEED_MARGIN * s->kind.turnover);
    return (size_t)greater(wanted - (double)world_stats(s->world).bullets.live, 0);
}

storm *storm_create(const bench *b, storm_kind kind)
{
    storm *s = measure_alloc(1, sizeof *s);
    s->kind = kind;
    s->stage = b->stage;
    s->crowd = crowd_create(b->stage, CROWD_FULL);
    s->commands = measure_alloc(kind.bullets, sizeof *s->commands);
    s->speed = SPEED_MARGIN * survey(s, b) * kind.turnover / TICK_SECONDS;
    char bolt[160];
    (void)snprintf(bolt, sizeof bolt, "\"speed\":%.3f,\"range\":%g,\"lifetime\":60%s", s->speed,
                   RANGE, flight_members[kind.flight]);
    s->world = bench_create_world(b, b->stage->level, &s->crowd, bolt);

    arena_release(&s->memory);
    const double heap = measure_heap();
    for (size_t left = FILLING_TICKS; left > 0; left--)
        play(s, shortfall(s) / left, path_under_way);
    for (int i = 0; i < SETTLING_TICKS; i++)
        storm_play(s);
    arena_release(&s->memory);
    s->bytes = measure_heap() - heap;
    s->launched_before_settling = world_stats(s->world).bullets.spawned;
    return s;
}

void storm_destroy(storm *s)
{
    world_destroy(s->world);
    crowd_destroy(&s->crowd);
    arena_release(&s->memory);
    mem_free(s->commands);
    mem_free(s);
}

double storm_play(storm *s)
{
    const double spent = play(s, shortfall(s), random_path);
    const msg_stats stats = world_stats(s->world);
    const double share = (double)stats.bullets.live / (double)s->kind.bullets;
    REQUIRE(stats.overloads == 0 && stats.bullets.dropped == 0, "the storm reached a limit");
    REQUIRE(share > (s->kind.flight == STORM_STRAIGHT ? 0.99 : 0.9),
            "the storm has only %lld bullets", (long long)stats.bullets.live);
    return spent;
}

world *storm_world(const storm *s)
{
    return s->world;
}

const crowd *storm_crowd(const storm *s)
{
    return &s->crowd;
}

msg_event_list storm_events(const storm *s)
{
    return world_raised(s->world);
}

int storm_ticks(const storm *s)
{
    return s->ticks;
}

double storm_speed(const storm *s)
{
    return s->speed;
}

double storm_bytes(const storm *s)
{
    return s->bytes;
}

double storm_turnover(const storm *s)
{
    const int64_t launched = world_stats(s->world).bullets.spawned - s->launched_before_settling;
    const int ticks = s->ticks - FILLING_TICKS - SETTLING_TICKS;
    const double turnover = (double)launched / ticks / (double)s->kind.bullets;
    REQUIRE(s->kind.flight != STORM_STRAIGHT ||
                (turnover >= s->kind.turnover && turnover < 1.3 * s->kind.turnover),
            "the storm replaced %.3f%% a tick, not %g%%", 100 * turnover, 100 * s->kind.turnover);
    return turnover;
}
