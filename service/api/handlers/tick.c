#include "service/api/handlers/tick.h"

#include "service/base/message.h"
#include "service/host/events/streams.h"
#include "service/host/worlds/changes.h"

/* About what can be encoded in half a millisecond. */
enum { MAX_LIGHT_EVENTS = 256 };

static void weigh_events(exchange *x, msg_event_list events)
{
    x->long_reply = events.count > MAX_LIGHT_EVENTS;
}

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
    if (x->world->hosting.clock == CLOCK_MODE_REALTIME && !leaves_clock_alone(x))
        return false;
    msg_tick_reply *reply = x->reply;
    const bool ok = changes_run(x->world, CHUNK_TICK, x->request, &x->memory, reply, &x->err);
    reply->epoch = x->world->epoch;
    reply->has.epoch = true;
    weigh_events(x, reply->events);
    return ok;
}

bool api_fire(exchange *x)
{
    msg_command_reply *reply = x->reply;
    const bool ok = changes_run(x->world, CHUNK_FIRE, x->request, &x->memory, reply, &x->err);
    weigh_events(x, reply->events);
    return ok;
}

bool api_bullet_spawn(exchange *x)
{
    msg_command_reply *reply = x->reply;
    const bool ok = changes_run(x->world, CHUNK_SPAWN, x->request, &x->memory, reply, &x->err);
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

/* A flight check runs a whole shot dry, and a count of queries says nothing of what that costs. */
static bool asks_for_flight_check(msg_command_list commands, msg_lane_query_list queries)
{
    for (size_t i = 0; i < commands.count; i++)
        if (commands.items[i].only_if_clear)
            return true;
    for (size_t i = 0; i < queries.count; i++)
        if (queries.items[i].flight)
            return true;
    return false;
}

bool api_tick_is_light(const exchange *x)
{
    const msg_tick *request = x->request;
    return world_tick_is_light(x->world->sim, request) &&
           !asks_for_flight_check(request->commands, request->lanes);
}

bool api_command_is_light(const exchange *x)
{
    const msg_command_list one = {.items = x->request, .count = 1};
    return world_call_is_light(x->world->sim, 1) &&
           !asks_for_flight_check(one, (msg_lane_query_list){0});
}

bool api_lanes_is_light(const exchange *x)
{
    const msg_lanes *request = x->request;
    return world_call_is_light(x->world->sim, request->lanes.count) &&
           !asks_for_flight_check((msg_command_list){0}, request->lanes);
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
