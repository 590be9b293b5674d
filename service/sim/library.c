#include "service/sim/library.h"

#include "service/base/mem.h"
#include "service/sim/arsenal.h"

struct library {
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

library *library_create(const msg_arsenal *standard, const msg_arsenal *extra,
                        const msg_sim_limits *limits, problem *err)
{
    library *shared = mem_alloc(1, sizeof *shared);
    if (!shared) {
        problem_no_memory(err);
        return NULL;
    }
    for (msg_frame id = 0; id < FRAME_COUNT; id++) {
        shared->by_frame[id] = load(standard, extra, frame_of(id), limits, err);
        if (!shared->by_frame[id]) {
            library_destroy(shared);
            return NULL;
        }
    }
    return shared;
}

void library_destroy(library *shared)
{
    for (msg_frame id = 0; shared && id < FRAME_COUNT; id++)
        arsenal_release(shared->by_frame[id]);
    mem_free(shared);
}

const arsenal *library_arsenal(const library *shared, msg_frame id)
{
    return shared->by_frame[id];
}
