#include "service/sim/base_arsenal.h"

#include "service/base/mem.h"
#include "service/sim/defs/arsenal.h"

struct base_arsenal {
    arsenal *by_frame[FRAME_COUNT];
};

static arsenal *load(const msg_arsenal *standard, const msg_arsenal *extra, const frame *in,
                     const msg_sim_limits *limits, problem *err)
{
    arsenal_recipe recipe = {.change = standard, .frame = in, .limits = limits};
    arsenal *first = arsenal_create(&recipe, err);
    if (!first || !extra)
        return first;
    recipe.previous = first;
    recipe.change = extra;
    arsenal *both = arsenal_create(&recipe, err);
    arsenal_release(first);
    return both;
}

base_arsenal *base_arsenal_create(const msg_arsenal *standard, const msg_arsenal *extra,
                                  const msg_sim_limits *limits, problem *err)
{
    base_arsenal *shared = mem_alloc(1, sizeof *shared);
    if (!shared) {
        problem_no_memory(err);
        return NULL;
    }
    for (msg_frame id = 0; id < FRAME_COUNT; id++) {
        shared->by_frame[id] = load(standard, extra, frame_of(id), limits, err);
        if (!shared->by_frame[id]) {
            base_arsenal_destroy(shared);
            return NULL;
        }
    }
    return shared;
}

void base_arsenal_destroy(base_arsenal *shared)
{
    for (msg_frame id = 0; shared && id < FRAME_COUNT; id++)
        arsenal_release(shared->by_frame[id]);
    mem_free(shared);
}

const arsenal *base_arsenal_in_frame(const base_arsenal *shared, msg_frame id)
{
    return shared->by_frame[id];
}

bool base_arsenal_accepts(const base_arsenal *shared, const msg_arsenal *own, msg_frame id,
                          const msg_sim_limits *limits, problem *err)
{
    const arsenal_recipe recipe = {
        .base = shared->by_frame[id], .change = own, .frame = frame_of(id), .limits = limits};
    arsenal *made = arsenal_create(&recipe, err);
    const bool is_accepted = made != NULL;
    arsenal_release(made);
    return is_accepted;
}
