#include "service/api/packed_call.h"

#include <string.h>

#include "proto/packed.h"
#include "service/api/access.h"
#include "service/api/batch.h"
#include "service/codec/packed/packed_read.h"
#include "service/codec/packed/packed_write.h"

bool packed_call_detect(call *c, const void *bytes, size_t size)
{
    c->encode = packed_has_magic(bytes, size) ? packed_write : NULL;
    return packed_call_is(c);
}

static bool agree(const char **known, const char *given, const char *name, problem *err)
{
    if (!*known)
        *known = given;
    if (!given || strcmp(*known, given) == 0)
        return true;
    return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, name),
                        "the frame's %s is \"%.128s\", but the HTTP request's is \"%.128s\"", name,
                        given, *known);
}

/* Over nng the token is in the frame, and a stranger's body is not worth unpacking. */
static bool check_header(call *c, const void *bytes, size_t size)
{
    packed_request header = {0};
    if (!packed_read_header(bytes, size, &header, &c->x.memory, &c->x.err))
        return false;
    c->op = header.op;
    c->world_id = header.world;
    return access_identify(c, header.token, header.token ? strlen(header.token) : 0) &&
           access_check_target(c);
}

bool packed_call_read(call *c, const void *bytes, size_t size)
{
    problem *err = &c->x.err;
    if (c->x.host->tokens && c->source->via == TRANSPORT_NNG && !check_header(c, bytes, size))
        return false;
    packed_request request = {0};
    const bool read = packed_read(bytes, size, &request, &c->x.memory, err);
    if (!c->op)
        c->op = request.op;
    if (!read)
        return false;
    if (c->op != request.op)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the frame is for %s, but the URL is for %s", request.op->method,
                            c->op->method);
    if (!agree(&c->world_id, request.world, "world", err) ||
        !agree(&c->key, request.key, "key", err))
        return false;
    if (c->op->in_world != (c->world_id != NULL))
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "world"), "%s %s", c->op->method,
                            c->world_id ? "takes no world" : "needs a world's id");
    call_take_frame(c, request.message, bytes, size);
    return handlers_find(c->op)->use != WORLD_MANY || batch_read_packed(c, &request.batch);
}

const char *packed_call_body(const call *c, packed_spare *spare, size_t *size)
{
    if (!c->answer.body.failed)
        return call_body(c, size);
    const msg_problem lost = {.status = problem_status(PROBLEM_UNAVAILABLE),
                              .code = problem_name(PROBLEM_UNAVAILABLE),
                              .title = problem_title(PROBLEM_UNAVAILABLE),
                              .detail = CALL_LOST_DETAIL};
    /* It fits twice over, so the buffer never tries to grow. */
    buffer out = {.bytes = spare->bytes, .capacity = sizeof spare->bytes};
    packed_write(&out, c->op, &msg_problem_type, &lost);
    *size = out.size;
    return spare->bytes;
}
