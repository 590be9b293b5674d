#include "tests/sim/melee.h"

#include <check.h>

#include "service/base/message.h"

enum { WALLS = 5 };

#define GIVE(message, field, value) ((message)->field = (value), (message)->has.field = true)
#define ONE_OF(m, ...) one_of(m, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

static const char *weapons[] = {"ak47",        "rocket_launcher", "railgun",         "shotgun",
                                "flak_cannon", "longbow",         "grenade_launcher"};

static bool chance(melee *m, double share)
{
    return rng_uniform(&m->random) < share;
}

static size_t below(melee *m, size_t count)
{
    return (size_t)(rng_uniform(&m->random) * (double)count);
}

static double one_of(melee *m, const double *choices, size_t bytes)
{
    return choices[below(m, bytes / sizeof *choices)];
}

static int64_t anyone(melee *m)
{
    return 1 + (int64_t)below(m, m->actors);
}

static double within(melee *m, double most)
{
    const double value = most * (2 * rng_uniform(&m->random) - 1);
    return m->grid ? m->grid * round(value / m->grid) : value;
}

static dvec3 in_frame(const melee *m, dvec3 metres)
{
    return basis_out(&m->frame->axes, vec_scale(metres, m->frame->per_metre));
}

static dvec3 scatter(melee *m, double level, double upright)
{
    const double x = within(m, level), y = within(m, level);
    return in_frame(m, (dvec3){x, y, within(m, upright)});
}

static dvec3 anywhere(melee *m, double lift)
{
    return vec_add(in_frame(m, vec_add(m->center, (dvec3){0, 0, lift})),
                   scatter(m, m->width, m->height));
}

static msg_actor random_actor(melee *m, int64_t id)
{
    static const char *const bodies[] = {"human", "human", "human_crouched", "human_hitboxes"};
    msg_actor a = {.id = id, .has.id = true};
    GIVE(&a, position, anywhere(m, 0));
    const double speed = chance(m, 0.2) ? 0 : m->speed, climb = chance(m, 0.3) ? speed / 2 : 0;
    GIVE(&a, velocity, scatter(m, speed, climb));
    GIVE(&a, body, bodies[below(m, 4)]);
    GIVE(&a, weapons, ((msg_name_list){weapons, sizeof weapons / sizeof *weapons}));
    if (chance(m, 0.95))
        GIVE(&a, team, (int64_t)ONE_OF(m, 1, 1, 1, 2, 2, 3));
    if (chance(m, 0.05))
        GIVE(&a, alive, false);
    if (id > 1 && chance(m, 0.05))
        GIVE(&a, mount, 1);
    if (chance(m, 0.1))
        GIVE(&a, muzzle_local, scatter(m, 0.5, 0.3));
    return a;
}

static void play(melee *m, msg_tick request)
{
    problem err;
    msg_tick_reply reply = {0};
    ck_assert_msg(world_tick(m->world, &request, &m->memory, &reply, &err), "%s", err.detail);
    ck_assert_msg(!reply.rejected.count, "%s", reply.rejected.items[0].detail);
}

static void populate(melee *m)
{
    msg_actor *actors = arena_alloc(&m->memory, m->actors, sizeof *actors);
    for (size_t i = 0; i < m->actors; i++)
        actors[i] = random_actor(m, (int64_t)i + 1);
    msg_obstacle walls[WALLS];
    for (int i = 0; i < WALLS; i++) {
        walls[i] = (msg_obstacle){.id = i + 1, .has.id = true};
        const dvec3 half = in_frame(m, i ? (dvec3){0.2, 1.5, 2} : (dvec3){100, 100, 0.5});
        const dvec3 floor = in_frame(m, vec_sub(m->center, (dvec3){0, 0, m->height + 0.5}));
        GIVE(&walls[i], center, i ? anywhere(m, 0) : floor);
        GIVE(&walls[i], half_size, vec_max(half, vec_scale(half, -1)));
    }
    play(m, (msg_tick){.actors = {actors, m->actors},
                       .obstacles = {walls, WALLS},
                       .has = {.actors = true, .obstacles = true}});
}

melee melee_create(const base_arsenal *standard, uint64_t seed)
{
    melee made = {.frame = frame_of((msg_frame)(seed % FRAME_COUNT)), .random = {seed}}, *m = &made;
    m->actors = (size_t)ONE_OF(m, 4, 12, 24, 64, 64, 200);
    m->center.x = ONE_OF(m, 0, 0, 0, 700, -9e4);
    m->width = sqrt((double)m->actors) * ONE_OF(m, 0.7, 2, 2, 5);
    m->height = ONE_OF(m, 0, 0, 1, 8);
    m->speed = ONE_OF(m, 0, 1, 4, 4, 4, 30);
    m->grid = ONE_OF(m, 0, 0, 0, 0.01, 0.5);

    msg_sim_limits limits = {0};
    message_fill_defaults(&msg_sim_limits_type, &limits, 1);
    limits.max_query_work = (int64_t)ONE_OF(m, 4e6, 4e6, 4e6, 30000, 2000, 300);
    limits.max_check_work = (int64_t)ONE_OF(m, 2e5, 2e5, 2e5, 300, 60);
    int64_t teams[] = {1, 3};
    msg_int_list allies = {teams, 2};
    msg_world_create request = {.has = {.rules = true, .lane = true}};
    GIVE(&request, seed, (int64_t)seed);
    GIVE(&request, frame, m->frame->id);
    GIVE(&request.lane, stale_after, ONE_OF(m, 0, 0.1));
    request.rules.allies.items = &allies;
    request.rules.allies.count = request.rules.has.allies = chance(m, 0.5);
    problem err;
    m->world = world_create(&request, NULL, NULL, standard, &limits, &err);
    ck_assert_msg(m->world, "%s", err.detail);
    populate(m);
    return made;
}

void melee_destroy(melee *m)
{
    world_destroy(m->world);
    arena_release(&m->memory);
}

void melee_stir(melee *m)
{
    arena_reset(&m->memory);
    msg_actor changed = random_actor(m, anyone(m));
    int64_t leaver = anyone(m);
    play(m, (msg_tick){.dt = ONE_OF(m, 0, 0.016, 0.5),
                       .actors = {&changed, 1},
                       .remove_actors = {&leaver, chance(m, 0.2)},
                       .has = {.dt = true, .actors = true, .remove_actors = true}});
}

static msg_lane_overrides random_settings(melee *m)
{
    const double metre = m->frame->per_metre;
    msg_lane_overrides with = {0};
    GIVE(&with, radius, metre * ONE_OF(m, 0, 0.16, 0.66, 3));
    GIVE(&with, graze_margin, metre * ONE_OF(m, 0, 0.5));
    GIVE(&with, muzzle_clearance, metre * ONE_OF(m, 0, 0.66, 4));
    GIVE(&with, overshoot, metre * ONE_OF(m, 0, 0, 5));
    GIVE(&with, lookahead, ONE_OF(m, 0, 0.25, 3));
    GIVE(&with, max_sidestep, metre * ONE_OF(m, 0, 4, 4, 20));
    GIVE(&with, allow_grazing, chance(m, 0.3));
    GIVE(&with, allow_self_damage, chance(m, 0.3));
    GIVE(&with, check_geometry, chance(m, 0.7));
    return with;
}

msg_lane_query_list melee_queries(melee *m, size_t count, double flights)
{
    msg_lane_query *queries = arena_alloc(&m->memory, count, sizeof *queries);
    for (msg_lane_query *q = queries; q < queries + count; q++) {
        GIVE(q, shooter, anyone(m));
        if (chance(m, 0.8))
            GIVE(q, target, anyone(m));
        else
            GIVE(q, point, anywhere(m, 1.5));
        if (chance(m, 0.1))
            GIVE(q, origin, anywhere(m, 1.5));
        if (q->has.target && chance(m, 0.1))
            GIVE(q, zone, "head");
        if (chance(m, 0.4))
            GIVE(q, lane, random_settings(m));
        if (chance(m, 0.1))
            GIVE(q, ignore, ((msg_int_list){&queries->shooter, 1}));
        GIVE(q, flight, chance(m, flights));
        if (q->flight || chance(m, 0.2))
            GIVE(q, weapon,
                 weapons[chance(m, 0.5) ? 1 : below(m, sizeof weapons / sizeof *weapons)]);
    }
    return (msg_lane_query_list){queries, count};
}
