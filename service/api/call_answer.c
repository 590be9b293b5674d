#include "service/api/call_answer.h"

#include <string.h>

#include "service/codec/json/json_write.h"

static void encode_message(call *c, const message_type *type, const void *message)
{
    if (c->encode)
        c->encode(&c->answer.body, c->op, type, message);
    else
        json_write_message(&c->answer.body, type, message);
}

static void encode_problem(call *c)
{
    const problem *err = &c->x.err;
    const msg_problem body = {.status = problem_status(err->code),
                              .code = problem_name(err->code),
                              .title = problem_title(err->code),
                              .detail = err->detail,
                              .pointer = err->pointer,
                              .has = {.pointer = err->pointer[0] != '\0'}};
    /* It may follow the start of a file, or a reply whose change could not be kept. */
    if (c->answer.body.failed)
        buffer_release(&c->answer.body);
    c->answer.body.size = 0;
    hosted_release(c->x.splice.world);
    c->x.splice = (recording_splice){0};
    c->answer.status = (int)body.status;
    const mem_share share = mem_use_share(MEM_SHARE_RESERVE);
    encode_message(c, &msg_problem_type, &body);
    mem_use_share(share);
}

void call_encode_answer(call *c)
{
    exchange *x = &c->x;
    const bool is_refused = x->err.code != PROBLEM_NONE;
    c->is_encoded = true;
    if (is_refused) {
        encode_problem(c);
    } else {
        c->answer.status = c->op->status;
        if (x->reply_lost)
            c->answer.body.failed = true;
        else if (c->op->reply)
            encode_message(c, c->op->reply, x->reply);
    }
    /* With nothing changed, an answer that is lost is one more refusal, and leaves the key free. */
    if (c->answer.body.failed && (is_refused || !c->op->changes)) {
        problem_no_memory(&x->err);
        encode_problem(c);
    }
}

const char *call_body(const call *c, size_t *size)
{
    static const char lost[] = "{\"status\":503,\"code\":\"unavailable\","
                               "\"title\":\"The service is unavailable\","
                               "\"detail\":\"" CALL_LOST_DETAIL "\"}";
    *size = c->answer.body.failed ? sizeof lost - 1 : c->answer.body.size;
    return c->answer.body.failed ? lost : c->answer.body.bytes;
}

size_t call_download_size(const call *c)
{
    return c->answer.body.size + c->x.splice.size;
}

size_t call_read_download(const call *c, size_t offset, char *room, size_t size)
{
    const recording_splice *splice = &c->x.splice;
    const size_t resumes = splice->at + splice->size;
    const size_t end = offset < splice->at ? splice->at
                       : offset < resumes  ? resumes
                                           : call_download_size(c);
    size = size < end - offset ? size : end - offset;
    if (offset >= splice->at && offset < resumes)
        return spool_read(&splice->world->recording_file, offset - splice->at, room, size);
    memcpy(room, c->answer.body.bytes + (offset < resumes ? offset : offset - splice->size), size);
    return size;
}
