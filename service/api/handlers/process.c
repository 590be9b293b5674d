#include "service/api/handlers/process.h"

#include "proto/generated/openapi.h"
#include "service/base/message.h"
#include "service/host/process/lifetime.h"
#include "service/host/process/monitor.h"
#include "service/host/state/node.h"
#include "service/host/worlds/registry.h"
#include "service/sim/world_save.h"

bool api_process_dump(exchange *x)
{
    *(msg_process_dump *)x->reply = monitor_dump(x->host);
    return true;
}

bool api_info(exchange *x)
{
    const settings *chosen = &x->host->settings;
    msg_info *reply = x->reply;
    *reply = (msg_info){.draining = atomic_load(&x->host->drained_by_ns) != 0,
                        .name = "downrange",
                        .version = DOWNRANGE_VERSION,
                        .workers = (int64_t)chosen->workers,
                        .limits = chosen->limits,
                        .sim_version = SIM_VERSION,
                        .fsync = chosen->fsync,
                        .has = {.fsync = x->host->disk != NULL}};
    reply->has.node = node_describe(x->host, &reply->node);
    return true;
}

bool api_drain(exchange *x)
{
    msg_drain *request = x->request;
    if (!message_prepare(&msg_drain_type, request, 1, NULL, &x->err))
        return false;
    lifetime_drain(x->host, request->seconds);
    ((msg_drain_reply *)x->reply)->worlds = (int64_t)registry_count(x->host->worlds);
    return true;
}

/* Of all calls, only this one gets here while the daemon is stopping. */
bool api_health(exchange *x)
{
    *(msg_health *)x->reply = (msg_health){.status = "ok"};
    return true;
}

bool api_readiness(exchange *x)
{
    if (atomic_load(&x->host->drained_by_ns) != 0)
        return problem_fail(&x->err, PROBLEM_DRAINING, NULL,
                            "it serves only the worlds that it has");
    return api_health(x);
}

bool api_metrics(exchange *x)
{
    monitor_write_metrics(x->host, x->download);
    return true;
}

bool api_openapi(exchange *x)
{
    buffer_append(x->download, openapi_json, openapi_json_size);
    return true;
}
