/* One request on its way from bytes to an answer.
 *
 * A transport keeps a call for each request that it may have in progress, and uses it again and
 * again, so that a warm one allocates nothing. From call_run or call_start until it is answered,
 * the call belongs to whichever thread is taking it further. */
#pragma once
#include <jansson.h>
#include <semaphore.h>

#include "service/api/handlers.h"

#define CALL_LOST_DETAIL                                                                           \
    "max_memory_bytes left no room to write the answer; the request may have run"

typedef struct call call;

typedef struct {
    transport via;
    /* Sets `op` unless it is set, and `world_id` and `key` if there are any, then decodes the
     * request. On failure it fills `x.err`. */
    bool (*read)(call *c);
    /* Ends a call_start, on any thread. */
    void (*answered)(call *c);
} call_source;

struct call {
    /* Set by the transport. A problem in `x.err` beforehand is the answer. */
    const operation *op;
    const char *world_id, *key; /* They must last until the answer; `x.memory` does. */
    /* Writes the reply or the problem, on any thread; NULL is JSON. For a problem `type` is
     * msg_problem_type, and `op` may be NULL. */
    void (*encode)(buffer *out, const operation *op, const message_type *type, const void *message);
    void *context;
    /* It is known to have run, so a key that is not remembered gets PROBLEM_ANSWER_EXPIRED. */
    bool is_spent;
    bool is_internal; /* The daemon's own: it needs no token, and counts as no traffic. */
    bool is_small;    /* With no `op` yet, it may be a deletion, and is read from the reserve. */
    exchange x;

    /* For the transport afterwards; see also call_body. */
    answer answer;
    bool replayed; /* It is the answer that an earlier call with this key got. */

    /* The call's own. */
    const call_source *source;
    int step;
    bool is_item, admitted, may_block, is_encoded;
    int64_t started_ns;
    key_cache *keys;
    key_claim claim;
    task wake, resume;
    sem_t woken;
};

void call_init(call *c, host *h, const call_source *source, void *context);
void call_release(call *c);

/* Makes ready for the next request, once the answer has been sent. */
void call_reset(call *c);

/* Answers on this thread, which may have to wait and to work for long. */
void call_run(call *c);

/* Runs the call here, or else on a worker. One that must wait for its turn holds no thread, and
 * goes on on a worker. `answered` may be called before this returns. */
void call_start(call *c, bool on_this_thread);

/* For an item of a batch that has been admitted: it runs on the workers, even during a stop, and
 * always gets a place in its world's queue. `answered` is called there. */
void call_start_item(call *c);

/* For `read`: decodes the operation's request from `params`, which may be NULL. A batch takes its
 * items out of them. */
bool call_decode_json(call *c, json_t *params);

/* For `read`: each supplies a request that is decoded, or will be, in `x.memory`. A repeat of its
 * key must have the same values in a frame, or be part of the same batch, and so gets an answer in
 * the same encoding. */
void call_take_frame(call *c, void *request, const void *frame, size_t size);
void call_take_item(call *c, void *request, const call *whole);

/* Whether a call that was refused so may be sent again under its key, and then run. */
static inline bool call_leaves_key_unused(problem_code code)
{
    return problem_is_transient(code) || code == PROBLEM_REPLACED;
}

/* The answer's body, good until call_reset. If `answer.status` is 400 or more it is a problem. If
 * `answer.body.failed`, it is one in JSON, whatever `encode` is. */
const char *call_body(const call *c, size_t *size);

/* A download with an `x.splice` has more to it than that, and is read piece by piece. The second
 * returns how many bytes it read, which is 0 only at the end or for a failure. */
size_t call_download_size(const call *c);
size_t call_read_download(const call *c, size_t offset, char *room, size_t size);
