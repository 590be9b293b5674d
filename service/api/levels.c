#include "service/api/levels.h"

#include <inttypes.h>

#include "service/base/message.h"
#include "service/host/log.h"

/* Returns NULL if the request's name is not a legal one. */
static const char *level_name(exchange *x)
{
    msg_level_query *request = x->request;
    return message_prepare(&msg_level_query_type, request, 1, NULL, &x->err) ? request->name : NULL;
}

bool api_level_put(exchange *x)
{
    const char *name = level_name(x);
    msg_level *reply = x->reply;
    const char *file = x->upload->size > 0 ? x->upload->bytes : "";
    if (!name ||
        !levels_put(x->host->levels, name, file, x->upload->size, &x->memory, reply, &x->err))
        return false;
    log_line(LOG_LEVEL_INFO, "stored level %s: %" PRId64 " triangles, digest %s", name,
             reply->triangles, reply->digest);
    return true;
}

bool api_level_list(exchange *x)
{
    return levels_list(x->host->levels, &x->memory, x->reply, &x->err);
}

bool api_level_get(exchange *x)
{
    const char *name = level_name(x);
    return name && levels_get(x->host->levels, name, &x->memory, x->reply, &x->err);
}

bool api_level_delete(exchange *x)
{
    const char *name = level_name(x);
    if (!name || !levels_delete(x->host->levels, name, &x->memory, x->reply, &x->err))
        return false;
    log_line(LOG_LEVEL_INFO, "deleted level %s", name);
    return true;
}
