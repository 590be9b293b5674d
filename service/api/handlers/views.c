#include "service/api/handlers/views.h"

#include "service/api/handlers/worlds.h"
#include "service/codec/mesh/ply_write.h"
#include "service/host/runtime/clock.h"
#include "service/sim/world_view.h"

#define RECORD_LANES_NS (10 * SECOND_NS)

bool api_view(exchange *x)
{
    msg_view *request = x->request;
    msg_view_reply *reply = x->reply;
    api_describe_hosting(x->world, &reply->world);
    if (!world_view(x->world->sim, request, &x->memory, reply, &x->err))
        return false;
    if (request->record_lanes)
        x->world->watched_until_ns = clock_steady_ns() + RECORD_LANES_NS;
    return true;
}

bool api_mesh_get(exchange *x)
{
    const level_pin *stage = x->world->stage;
    if (!hosted_is_available(x->world, &x->err))
        return false;
    if (!stage)
        return problem_fail(&x->err, PROBLEM_NOT_FOUND, NULL, "world \"%s\" has no level",
                            x->world->id);
    ply_write(x->download, level_mesh(levels_pinned(stage)));
    return true;
}
