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
    mesh_report report = {.memory = &x->memory};
    const mesh_options options = {.frame = request->frame,
                                  .has_from = request->has.from,
                                  .from = request->from,
                                  .include = request->has.include ? request->include : NULL,
                                  .exclude = request->has.exclude ? request->exclude : NULL,
                                  .is_raw = request->raw,
                                  .report = &report};
    const char *file = x->upload->size > 0 ? x->upload->bytes : "";
    x->staged.level_name = request->name;
    x->staged.level = levels_load(x->host->levels, file, x->upload->size, options, &x->err);
    msg_level *reply = x->reply;
    if (!x->staged.level ||
        !levels_describe(request->name, x->staged.level, &x->memory, reply, &x->err))
        return false;
    reply->left_out = report.left_out;
    reply->left_out_count = (int64_t)report.count;
    reply->has.left_out = reply->has.left_out_count = report.count > 0;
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
    x->staged.level_name = ((msg_level_query *)x->request)->name;
    return api_level_get(x);
}
