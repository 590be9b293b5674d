#include "tests/speed/match.h"

#include "service/base/vec.h"

#define RIFLE_INTERVAL 0.1
#define BOLT_SCATTER 0.2
enum { TICKS_A_SHOT = 6 };

match match_create(const stage *s, size_t actors, bool has_shooting)
{
    const size_t projectiles = has_shooting ? actors / CROWD_FIGHT * MATCH_PROJECTILES_A_FIGHT : 0;
    return (match){crowd_create(s, actors), projectiles, measure_alloc(actors, sizeof(msg_actor)),
                   measure_alloc(actors, sizeof(msg_lane_query)),
                   measure_alloc(actors + projectiles, sizeof(msg_command))};
}

void match_destroy(match *m)
{
    crowd_destroy(&m->crowd);
    mem_free(m->actors);
    mem_free(m->lanes);
    mem_free(m->commands);
}

size_t match_shortfall(const match *m, const world *w)
{
    return m->projectiles - (size_t)world_stats(w).bullets.live;
}

/* From a random actor's eye, roughly at his enemy. */
static msg_command launch(const match *m, int number, rng *r)
{
    const size_t owner = (size_t)(rng_uniform(r) * (double)m->crowd.count);
    const dvec3 eye = vec_add(crowd_feet(&m->crowd, owner, number - 1), (dvec3){0, 0, 1.6});
    const dvec3 aim = m->actors[owner].aim;
    const dvec3 scattered = vec_along(aim, stage_random_direction(r), BOLT_SCATTER);
    msg_command c = bench_launch(eye, vec_unit_or(scattered, aim), (number - 1) * TICK_SECONDS);
    c.actor = (int64_t)owner + 1;
    c.has.actor = true;
    return c;
}

/* Two of each squad press, in different ticks so that their shots are spread out. */
static size_t press_triggers(const match *m, int number, msg_command *commands)
{
    size_t count = 0;
    for (size_t i = 0; i < m->crowd.count; i++)
        if (i % 4 < 2 && (size_t)number == 1 + (i / 2 + i % 2) % TICKS_A_SHOT)
            commands[count++] = (msg_command){.actor = (int64_t)i + 1,
                                              .action = ACTION_PRESS,
                                              .has = {.actor = true, .action = true}};
    return count;
}

msg_tick match_request(match *m, int number, size_t launches)
{
    const size_t actors = m->crowd.count;
    crowd_pose(&m->crowd, number, m->actors);
    for (size_t i = 0; i < actors; i++)
        m->lanes[i] = (msg_lane_query){.shooter = (int64_t)i + 1,
                                       .target = (int64_t)m->crowd.beats[i].enemy + 1,
                                       .has = {.shooter = true, .target = true}};
    rng r = {rng_derive(4, (uint64_t)number)};
    size_t commands = 0;
    for (; commands < launches; commands++)
        m->commands[commands] = launch(m, number, &r);
    if (m->projectiles > 0 && number <= TICKS_A_SHOT)
        commands += press_triggers(m, number, m->commands + commands);
    return (msg_tick){.time = number * TICK_SECONDS,
                      .actors = {m->actors, actors},
                      .commands = {m->commands, commands},
                      .lanes = {m->lanes, actors},
                      .has = {.time = true, .actors = true, .commands = true, .lanes = true}};
}

double match_play(match *m, world *w, int number, arena *memory)
{
    msg_tick request = match_request(m, number, match_shortfall(m, w));
    const double start = measure_cpu_ns();
    bench_tick(w, &request, memory);
    return measure_cpu_ns() - start;
}

void match_verify(const match *m, const world *w, int ticks)
{
    const msg_stats stats = world_stats(w);
    const msg_lane_stats lanes = stats.lanes;
    REQUIRE(lanes.checks == ticks * (int64_t)m->crowd.count, "some lanes got no verdict");
    REQUIRE(lanes.cache_hits == 0 && lanes.without_trace == 0, "some lanes were spared a trace");
    REQUIRE(m->crowd.count < CROWD_FULL || 10 * lanes.blocked_by_friendly >= lanes.checks,
            "fewer than a tenth of the lanes were blocked by friends");
    REQUIRE(stats.overloads == 0 && stats.bullets.dropped == 0, "the match reached a limit");
    const double rifles = m->projectiles > 0 ? (double)m->crowd.count / 2 : 0;
    REQUIRE(fabs((double)stats.shots - rifles * ticks * TICK_SECONDS / RIFLE_INTERVAL) <= rifles,
            "the rifles did not keep firing");
}
