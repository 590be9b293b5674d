#include "service/api/process.h"

#include "proto/generated/openapi.h"
#include "service/host/monitor.h"
#include "service/sim/world_save.h"

bool api_process_dump(exchange *x)
{
    *(msg_process_dump *)x->reply = monitor_dump(x->host);
    return true;
}

bool api_info(exchange *x)
{
    const settings *chosen = &x->host->settings;
    *(msg_info *)x->reply = (msg_info){.name = "downrange",
                                       .version = DOWNRANGE_VERSION,
                                       .workers = (int64_t)chosen->workers,
                                       .limits = chosen->limits,
                                       .sim_version = SIM_VERSION,
                                       .fsync = chosen->fsync,
                                       .has = {.fsync = x->host->disk != NULL}};
    return true;
}

/* The two probes differ in whether they get this far while the daemon is stopping. */
bool api_health(exchange *x)
{
    *(msg_health *)x->reply = (msg_health){.status = "ok"};
    return true;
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
