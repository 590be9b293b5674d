#include "service/api/play.h"

/* About what can be encoded in half a millisecond. */
enum { MAX_LIGHT_EVENTS = 256 };

static void weigh_events(exchange *x, msg_event_list events)
{
    x->long_reply = events.count > MAX_LIGHT_EVENTS;
}

bool api_tick(exchange *x)
{
    msg_tick_reply *reply = x->reply;
    const bool ok = world_tick(x->world->sim, x->request, &x->memory, reply, &x->err);
    weigh_events(x, reply->events);
    return ok;
}

bool api_fire(exchange *x)
{
    msg_command_reply *reply = x->reply;
    const bool ok = world_fire(x->world->sim, x->request, &x->memory, reply, &x->err);
    weigh_events(x, reply->events);
    return ok;
}

bool api_bullet_spawn(exchange *x)
{
    msg_command_reply *reply = x->reply;
    const bool ok = world_spawn(x->world->sim, x->request, &x->memory, reply, &x->err);
    weigh_events(x, reply->events);
    return ok;
}

bool api_events(exchange *x)
{
    msg_events_reply *reply = x->reply;
    const bool ok = world_events(x->world->sim, x->request, &x->memory, reply, &x->err);
    weigh_events(x, reply->events);
    return ok;
}

bool api_bullet_list(exchange *x)
{
    return world_bullets(x->world->sim, &x->memory, x->reply, &x->err);
}

bool api_lanes(exchange *x)
{
    return world_lanes(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_trace(exchange *x)
{
    return world_trace(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_preview(exchange *x)
{
    return world_preview(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_aim(exchange *x)
{
    return world_aim(x->world->sim, x->request, &x->memory, x->reply, &x->err);
}

bool api_tick_is_light(const exchange *x)
{
    return world_tick_is_light(x->world->sim, x->request);
}

/* A flight check runs a whole shot dry, and a count of queries says nothing of what that costs. */
bool api_command_is_light(const exchange *x)
{
    const msg_command *command = x->request;
    return !command->only_if_clear && world_call_is_light(x->world->sim, 1);
}

bool api_lanes_is_light(const exchange *x)
{
    const msg_lanes *request = x->request;
    for (size_t i = 0; i < request->lanes.count; i++)
        if (request->lanes.items[i].flight)
            return false;
    return world_call_is_light(x->world->sim, request->lanes.count);
}

bool api_trace_is_light(const exchange *x)
{
    const msg_trace *request = x->request;
    return world_call_is_light(x->world->sim, request->rays.count);
}

bool api_aim_is_light(const exchange *x)
{
    return world_call_is_light(x->world->sim, 1);
}
