/* Sets driven actors loose on a level, and checks and times them: `make bench-movement`.
 * ARGS is an OBJ file in metres with Z up; by default the benchmark's town. */
#include <stdio.h>
#include <stdlib.h>

#include "service/base/message.h"
#include "service/base/vec.h"
#include "service/codec/json/json_read.h"
#include "service/persist/arsenal_file.h"
#include "service/sim/world.h"
#include "tests/speed/measure.h"
#include "tests/speed/stage.h"

enum { ACTORS = 256, STRIDES_A_SECOND = 64, SECONDS = 60, PATIENCE_SECONDS = 10 };

#define RADIUS 0.34
#define HEIGHT 1.8
#define ALLOWED_DEPTH 0.001

typedef struct {
    dvec3 feet, base;
    int left_base; /* The stride in which it last got a radius away from `base`. */
    bool was_clear, is_stuck;
} walker;

typedef struct {
    const stage *stage;
    world *world;
    rng random;
    walker walkers[ACTORS];
    long entered, crossed, stuck;
    double cpu_ns;
} trial;

static world *create_world(trial *t, const base_arsenal *standard, const msg_sim_limits *limits)
{
    static msg_actor actors[ACTORS];
    for (int i = 0; i < ACTORS; i++)
        actors[i] = (msg_actor){i + 1, .position = stage_random_place(t->stage, &t->random),
                                .driven = true, .has = {.position = true, .driven = true}};
    problem err;
    world *w = world_create(&(msg_world_create){.actors = {actors, ACTORS}}, t->stage->level, NULL,
                            standard, limits, &err);
    REQUIRE(w, "the world: %s", err.detail);
    return w;
}

/* Each turns about twice a second. Half of the moves are runs, and a fifth are jumps. */
static size_t give_orders(trial *t, msg_command *commands)
{
    size_t count = 0;
    for (int i = 0; i < ACTORS; i++) {
        if (rng_next(&t->random) % (STRIDES_A_SECOND / 2))
            continue;
        const uint64_t gait = rng_next(&t->random) % 10;
        commands[count++] =
            (msg_command){i + 1,
                          ACTION_MOVE,
                          .direction = stage_random_direction(&t->random),
                          .run = gait % 2,
                          .jump = gait < 2,
                          .has = {.actor = true, .action = true, .direction = true}};
    }
    return count;
}

static bool level_meets(const trial *t, dvec3 from, dvec3 way, double radius)
{
    const sweep path = {from, vec_unit_or(way, (dvec3){0, 0, 1}), vec_length(way), radius, false};
    return level_blocks(t->stage->level, &path, (level_filter){0});
}

/* By the bullets' own sweeps, which share no code with the mover's. */
static void check(trial *t, walker *w, dvec3 feet, int stride)
{
    const bool is_clear = !level_meets(t, vec_add(feet, (dvec3){0, 0, RADIUS}),
                                       (dvec3){0, 0, HEIGHT - 2 * RADIUS}, RADIUS - ALLOWED_DEPTH);
    t->entered += w->was_clear && !is_clear;
    t->crossed += w->was_clear && level_meets(t, vec_add(w->feet, (dvec3){0, 0, HEIGHT / 2}),
                                              vec_sub(feet, w->feet), 0);
    w->was_clear = is_clear;
    w->feet = feet;
    if (vec_distance(feet, w->base) > RADIUS) {
        w->base = feet;
        w->left_base = stride;
    }
    if (!w->is_stuck && stride - w->left_base > PATIENCE_SECONDS * STRIDES_A_SECOND &&
        feet.z >= level_describe(t->stage->level)->min.z) {
        printf("stuck at %.3f, %.3f, %.3f%s\n", feet.x, feet.y, feet.z,
               is_clear ? "" : ", where it was put without room");
        w->is_stuck = true;
        t->stuck++;
    }
}

static void play(trial *t)
{
    static msg_command commands[ACTORS];
    arena memory = {0};
    for (int stride = 0; stride < SECONDS * STRIDES_A_SECOND; stride++) {
        msg_tick request = {.dt = 1.0 / STRIDES_A_SECOND,
                            .commands = {commands, give_orders(t, commands)},
                            .has.dt = true};
        msg_tick_reply reply = {0};
        problem err;
        arena_reset(&memory);
        const double start = measure_cpu_ns();
        REQUIRE(world_tick(t->world, &request, &memory, &reply, &err), "a tick: %s", err.detail);
        t->cpu_ns += measure_cpu_ns() - start;
        for (size_t i = 0; i < reply.poses.count; i++)
            check(t, &t->walkers[i], reply.poses.items[i].position, stride);
    }
    arena_release(&memory);
}

int main(int argc, char **argv)
{
    json_read_setup();
    msg_sim_limits limits = {0};
    message_fill_defaults(&msg_sim_limits_type, &limits, 1);
    problem err;
    base_arsenal *standard = arsenal_file_load(NULL, 0, &limits, &err);
    REQUIRE(standard, "the arsenal: %s", err.detail);
    stage *place = stage_create(argc > 1 ? argv[1] : NULL);
    static trial t;
    t.stage = place;
    t.world = create_world(&t, standard, &limits);
    play(&t);
    printf("%d actors for %d s on %zu triangles: %.2f µs of CPU a stride\n", ACTORS, SECONDS,
           level_describe(place->level)->triangles,
           t.cpu_ns / 1000 / (ACTORS * SECONDS * STRIDES_A_SECOND));
    printf("sank 1 mm into a face: %ld; crossed one: %ld; stuck: %ld; fell off the level: %lld\n",
           t.entered, t.crossed, t.stuck, (long long)world_stats(t.world).deaths);
    world_destroy(t.world);
    stage_destroy(place);
    base_arsenal_destroy(standard);
    return t.entered || t.crossed ? EXIT_FAILURE : EXIT_SUCCESS;
}
