#include "tests/speed/storm.h"

#include <stdio.h>

#include "service/base/vec.h"

#define RANGE 100.0
/* The speed is set this much high, so that chance does not leave the turnover short. */
#define SPEED_MARGIN 1.06
enum { PATHS = 65536, TRIES_A_PATH = 1000, TRACE_BATCH = 256 };
enum { FILLING_TICKS = 20, SETTLING_TICKS = 40 };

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
    size_t lost;       /* In the latest tick. */
    path paths[PATHS]; /* Every launch takes one of these. */
    msg_actor actors[CROWD_FULL];
    msg_command *commands;
    arena memory;
};

static const char *const flight_members[] = {
    [STORM_STRAIGHT] = "",
    [STORM_GRAVITY] = ",\"gravity_scale\":1",
    [STORM_HOMING] = ",\"homing\":{\"turn_rate\":90}",
};

/* From the height of a body, mostly level, and not out of the level. */
static path random_path(storm *s)
{
    for (int tries = 0;; tries++) {
        REQUIRE(tries < TRIES_A_PATH, "the level has too few walls for a storm");
        path p = {.origin = stage_random_place(s->stage, &s->random)};
        p.origin.z += 0.7 + 0.9 * rng_uniform(&s->random);
        p.direction = stage_random_direction(&s->random);
        p.direction.z *= 0.15;
        p.direction = vec_unit_or(p.direction, (dvec3){1, 0, 0});
        const sweep ray = {p.origin, p.direction, RANGE, 0, false};
        if (level_blocks(s->stage->level, &ray, (level_filter){0}))
            return p;
    }
}

/* Draws the paths, and returns their mean length. */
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

static size_t live_bullets(const storm *s)
{
    return (size_t)world_stats(s->world).bullets.live;
}

/* Launches are spread over the tick. */
static double play(storm *s, size_t fresh, size_t under_way)
{
    const size_t launches = fresh + under_way;
    for (size_t i = 0; i < launches; i++) {
        const path p = i < fresh ? s->paths[rng_next(&s->random) % PATHS] : path_under_way(s);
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
    msg_obstacle door = {.id = 1,
                         .center = {3000, 0, 1},
                         .half_size = {0.05, 1, 1},
                         .rotation = {0, 0, 0.01 * s->ticks, 1},
                         .has = {.id = true, .center = true, .half_size = true, .rotation = true}};
    request.obstacles = (msg_obstacle_list){&door, s->kind.has_door};
    const size_t before = live_bullets(s);
    const double start = measure_cpu_ns();
    bench_tick(s->world, &request, &s->memory);
    const double spent = measure_cpu_ns() - start;
    s->lost = before + launches - live_bullets(s);
    return spent;
}

/* What leaves the storm at its size, if the next tick loses as many as the latest. */
static size_t shortfall(const storm *s)
{
    const size_t wanted = s->kind.bullets + s->lost, live = live_bullets(s);
    return wanted > live ? wanted - live : 0;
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
    for (int i = 0; i < FILLING_TICKS; i++)
        play(s, s->lost, kind.bullets / FILLING_TICKS);
    for (int i = 0; i < SETTLING_TICKS; i++)
        play(s, shortfall(s), 0);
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
    const double spent = play(s, shortfall(s), 0);
    const msg_stats stats = world_stats(s->world);
    const double share = (double)stats.bullets.live / (double)s->kind.bullets;
    REQUIRE(stats.overloads == 0 && stats.bullets.dropped == 0, "the storm reached a limit");
    REQUIRE(share > 0.99, "the storm has only %lld bullets", (long long)stats.bullets.live);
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
