/* A call's request, as its transport hands it over, and the fingerprint that goes with its key. */
#include "service/api/batch.h"
#include "service/api/call.h"
#include "service/api/fingerprint.h"
#include "service/codec/json/json_read.h"

static bool expect_no_fields(call *c, json_t *params)
{
    if (params && !json_is_null(params) && !json_is_object(params))
        return problem_fail(&c->x.err, PROBLEM_INVALID, NULL, "expected an object");
    for (void *at = json_object_iter(params); at; at = json_object_iter_next(params, at))
        if (!json_is_null(json_object_iter_value(at)))
            return problem_fail(&c->x.err, PROBLEM_INVALID,
                                PATH_KEY(NULL, json_object_iter_key(at)), "%s takes no fields",
                                c->op->method);
    return true;
}

/* The fingerprint of all but the request's fields. */
static uint64_t fingerprint_call(const call *c)
{
    const uint64_t print = fingerprint_text(fingerprint_text(0, c->op->name), c->world_id);
    return c->x.upload ? fingerprint_bytes(print, c->x.upload->bytes, c->x.upload->size) : print;
}

static void prepare_claim(call *c, uint64_t fingerprint, uint64_t former_fingerprint)
{
    c->claim = (key_claim){.key = c->key,
                           .fingerprint = fingerprint,
                           .former_fingerprint = former_fingerprint,
                           .reply = &c->answer,
                           .wake = &c->wake,
                           .is_bulky = handlers_find(c->op)->is_bulky};
}

void call_take_frame(call *c, void *request, const void *frame, size_t size)
{
    c->x.request = request;
    if (!c->key)
        return;
    /* A data folder may hold keys from 0.1.0, which took a frame byte for byte. */
    const uint64_t seed = fingerprint_call(c);
    prepare_claim(c, fingerprint_frame(seed, frame, size, c->op->request, &c->x.memory),
                  fingerprint_bytes(seed, frame, size));
}

void call_take_item(call *c, void *request, const call *whole)
{
    c->x.request = request;
    const uint64_t *print = &whole->claim.fingerprint;
    if (c->key)
        prepare_claim(c, fingerprint_bytes(fingerprint_call(c), print, sizeof *print), 0);
}

bool call_decode_json(call *c, json_t *params)
{
    exchange *x = &c->x;
    if (c->key)
        prepare_claim(c, fingerprint_json(fingerprint_call(c), params), 0);
    if (!c->op->request)
        return expect_no_fields(c, params);
    if (handlers_find(c->op)->use == WORLD_MANY && !batch_read(c, params))
        return false;
    x->request = arena_alloc(&x->memory, 1, c->op->request->size);
    if (!x->request)
        return problem_no_memory(&x->err);
    return json_read_message(params, c->op->request, x->request, &x->memory, &x->err);
}
