#include "service/api/handlers/levels.h"

#include "service/base/message.h"

/* Returns NULL if the request's name is not a legal one. */
static const char *level_name(exchange *x)
{
    msg_level_query *request = x->request;
    return message_prepare(&msg_level_query_type, request, 1, NULL, &x->err) ? request->name : NULL;
}

bool api_level_put(exchange *x)
{
    msg_level_upload *request = x->request;
    if (!message_prepare(&msg_level_upload_type, request, 1, NULL, &x->err))
        return false;
    const mesh_frames frames = {request->frame, request->has.from, request->from};
    const char *file = x->upload->size > 0 ? x->upload->bytes : "";
    x->staged.level_name = request->name;
    x->staged.level = levels_load(x->host->levels, file, x->upload->size, frames, &x->err);
    return x->staged.level &&
           levels_describe(request->name, x->staged.level, &x->memory, x->reply, &x->err);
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
    x->staged.level_name = ((msg_level_query *)x->request)->name;
    return api_level_get(x);
}
