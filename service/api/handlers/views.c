#include "service/api/handlers/views.h"

#include "service/api/handlers/worlds.h"
#include "service/codec/mesh/ply_write.h"
#include "service/host/runtime/clock.h"
#include "service/sim/world_view.h"

#define RECORD_NS (10 * SECOND_NS)

bool api_view(exchange *x)
{
    msg_view *request = x->request;
    msg_view_reply *reply = x->reply;
    api_describe_hosting(x->world, &reply->world);
    if (!world_view(x->world->sim, request, &x->memory, reply, &x->err))
        return false;
    if (request->arsenal) {
        char *hash = arena_alloc(&x->memory, WORLD_HASH_SIZE, 1);
        if (!hash)
            return problem_no_memory(&x->err);
        if (!world_hash_tuning(x->world->sim, hash, &x->err))
            return false;
        reply->tuning_hash = hash;
        reply->has.tuning_hash = true;
    }
    if (request->record_lanes || request->record_rewinds)
        x->world->watched_until_ns = clock_steady_ns() + RECORD_NS;
    return true;
}

bool api_mesh_get(exchange *x)
{
    const msg_mesh_query *request = x->request;
    hosted_world *w = x->world;
    if (!hosted_is_available(w, &x->err))
        return false;
    level_pin *pin =
        request->has.digest ? mesh_pins_find(&w->meshes, request->digest) : levels_retain(w->stage);
    if (!pin && request->has.digest)
        return problem_fail(&x->err, PROBLEM_NOT_FOUND, PATH_KEY(NULL, "digest"),
                            "no obstacle of world \"%s\" has that `mesh_digest`", w->id);
    if (!pin)
        return problem_fail(&x->err, PROBLEM_NOT_FOUND, NULL, "world \"%s\" has no level", w->id);
    ply_write(x->download, level_mesh(levels_pinned(pin)));
    levels_unpin(pin);
    return true;
}
