#include "service/api/handlers/tick.h"

#include "service/base/message.h"
#include "service/host/events/streams.h"
#include "service/host/worlds/changes.h"

static bool leaves_clock_alone(exchange *x)
{
    const msg_tick *request = x->request;
    const char *field = request->has.time ? "time" : request->has.dt ? "dt" : NULL;
    return !field ||
           problem_fail(&x->err, PROBLEM_INVALID, PATH_KEY(NULL, field),
                        "the daemon advances this world's `realtime` clock; leave `%s` out", field);
}

bool api_tick(exchange *x)
{
    if (x->world->hosting.clock == CLOCK_MODE_REALTIME) {
        msg_tick *request = x->request;
        request->continuous = request->has.continuous = true;
        if (!leaves_clock_alone(x))
            return false;
    }
    msg_tick_reply *reply = x->reply;
    const bool ok = changes_run(x->world, CHUNK_TICK, x->request, &x->memory, reply, &x->err);
    reply->epoch = x->world->epoch;
    reply->has.epoch = true;
    return ok;
}

bool api_fire(exchange *x)
{
    return changes_run(x->world, CHUNK_FIRE, x->request, &x->memory, x->reply, &x->err);
}

bool api_bullet_spawn(exchange *x)
{
    return changes_run(x->world, CHUNK_SPAWN, x->request, &x->memory, x->reply, &x->err);
}

bool api_events(exchange *x)
{
    return world_events(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_events_stream(exchange *x)
{
    if (message_check(&msg_stream_query_type, x->request, 1, NULL, &x->err))
        x->listener = listener_open(x->world, x->request, &x->err);
    return x->listener != NULL;
}

bool api_bullet_list(exchange *x)
{
    return world_bullets(x->world->sim, &x->memory, x->reply, &x->err);
}

bool api_lanes(exchange *x)
{
    const bool is_reader = x->caller && x->caller->scope == SCOPE_READ;
    return (is_reader ? world_lanes_for_reader : world_lanes)(x->world->sim, x->request, &x->memory,
                                                              x->reply, &x->err);
}

bool api_trace(exchange *x)
{
    return world_trace(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_sight(exchange *x)
{
    return world_sight(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_odds(exchange *x)
{
    return world_odds(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_threats(exchange *x)
{
    return world_threats(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_preview(exchange *x)
{
    return world_preview(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_aim(exchange *x)
{
    return world_aim(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}
