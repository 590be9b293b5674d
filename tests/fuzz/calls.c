/* Requests, through their decoders and on into a host that has the level "yard" and the world
 * "arena".
 *
 * An input of `request` is "VERB URL", perhaps " KEY", a line feed and a body; or else an nng
 * envelope. One of `packed` is a frame. */
#include <stdlib.h>
#include <string.h>

#include "proto/packed.h"
#include "service/api/packed_call.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/host/process/host_create.h"
#include "service/net/http/route.h"
#include "service/net/nng/envelope.h"
#include "tests/fuzz/draw.h"
#include "tests/fuzz/fuzz.h"

static host *serving; /* Made anew after an input changes it, so that each input stands alone. */

static bool read_envelope(call *c)
{
    const byte_span *input = c->context;
    return envelope_read(c, input->bytes, input->size);
}

static bool read_frame(call *c)
{
    const byte_span *input = c->context;
    packed_call_detect(c, input->bytes, input->size);
    return packed_call_read(c, input->bytes, input->size);
}

/* Ends `text` at the first `mark`, and returns what follows that, or NULL. */
static char *cut(char *text, char mark)
{
    char *found = text ? strchr(text, mark) : NULL;
    if (found)
        *found++ = '\0';
    return found;
}

static bool read_query(call *c, char *query, json_t *params)
{
    for (char *next; query; query = next) {
        next = cut(query, '&');
        const char *value = cut(query, '=');
        if (!route_read_query(c, query, value ? value : "", params))
            return false;
    }
    return true;
}

static bool read_http(call *c)
{
    const byte_span *input = c->context;
    const char *gap = memchr(input->bytes, '\n', input->size);
    const size_t line_size = gap ? (size_t)(gap - input->bytes) : input->size;
    char *verb = memcpy(arena_alloc(&c->x.memory, line_size + 1, 1), input->bytes, line_size);
    buffer *body = arena_alloc(&c->x.memory, 1, sizeof *body);
    *body = (buffer){.bytes = gap ? (char *)gap + 1 : verb,
                     .size = gap ? input->size - line_size - 1 : 0};
    char *path = cut(verb, ' ');
    c->key = cut(path, ' ');
    char *query = cut(path, '?');
    c->op = route_find(verb, path ? path : "", (char[ROUTE_ALLOW_SIZE]){0}, &c->x.err);
    if (!c->op)
        return false;
    c->x.upload = c->op->upload ? body : NULL;
    json_t *params = route_takes_query(c->op) ? json_object()
                                              : json_read_text(body->bytes, body->size, &c->x.err);
    const bool ok = params && route_read_path(c, path, params) && read_query(c, query, params) &&
                    call_decode_json(c, params);
    json_decref(params);
    return ok;
}

/* Returns whether the host may have changed. */
static bool send_call(bool (*read)(call *c), byte_span input)
{
    const call_source source = {.via = read == read_http ? TRANSPORT_HTTP : TRANSPORT_NNG,
                                .read = read};
    call c;
    call_init(&c, serving, &source, &input);
    call_run(&c);
    byte_span body = {0};
    body.bytes = call_body(&c, &body.size);
    const bool is_refused = c.answer.status >= 400;
    REQUIRE(c.answer.status >= 200 && c.answer.status < 500, "%s", c.x.err.detail);
    if (packed_call_is(&c))
        REQUIRE(packed_has_magic(body.bytes, body.size), "the answer is no frame");
    else if (is_refused || !c.op->download)
        fuzz_check_json(body);
    const bool has_changed = c.keys || (!is_refused && c.op->changes);
    call_release(&c);
    return has_changed;
}

static void set_up(const char *line, const char *body)
{
    buffer text = {0};
    buffer_format(&text, "%s\n%s", line, body);
    REQUIRE(send_call(read_http, (byte_span){text.bytes, text.size}), "%s was refused", line);
    buffer_release(&text);
}

static void serve(bool (*read)(call *c), byte_span input)
{
    if (!serving) {
        serving = host_create(fuzz_settings(), fuzz_library());
        set_up("PUT /v1/levels/yard", fuzz_level_file);
        set_up("POST /v1/worlds", fuzz_world_json);
    }
    if (!send_call(read, input))
        return;
    send_call(read, input); /* It now finds its key, or what it made. */
    REQUIRE(in_flight_close(&serving->calls, 60), "a call is still running");
    host_destroy(serving);
    serving = NULL;
}

static void serve_text(byte_span input)
{
    const bool is_http = input.size > 0 && input.bytes[0] >= 'A' && input.bytes[0] <= 'Z';
    serve(is_http ? read_http : read_envelope, input);
}

static void serve_frame(byte_span input)
{
    serve(read_frame, input);
}

static void put_url(const operation *op, json_t *fields, buffer *out)
{
    for (const char *at = op->path; *at; at++) {
        if (*at == '{') {
            buffer_text(out, op->in_world ? "arena" : "yard");
            json_object_del(fields, op->in_world ? "world" : "name");
            at = strchr(at, '}');
        } else {
            buffer_append(out, at, 1);
        }
    }
    const char *mark = "?";
    for (void *at = json_object_iter(fields); at;
         at = json_object_iter_next(fields, at), mark = "&") {
        const json_t *value = json_object_iter_value(at);
        buffer_format(out, "%s%s=", mark, json_object_iter_key(at));
        if (json_is_string(value))
            buffer_text(out, json_string_value(value));
        else
            json_write_tree(out, value);
    }
}

void fuzz_draw_request(const operation *op, bool is_envelope, rng *random, buffer *out)
{
    arena memory = {0};
    draw_source s = {.random = random, .memory = &memory, .fills_defaults = true};
    buffer fields = {0};
    if (op->request)
        json_write_message(&fields, op->request, draw_message(&s, op->request));
    else
        buffer_text(&fields, "{}");
    const bool has_key = draw_below(&s, 4) == 0;
    if (is_envelope) {
        buffer_format(out, "{\"method\":\"%s\",%s%s\"params\":%.*s}", op->method,
                      op->in_world ? "\"world\":\"arena\"," : "", has_key ? "\"key\":\"k\"," : "",
                      (int)fields.size, fields.bytes);
    } else {
        json_t *query =
            route_takes_query(op) ? json_read_text(fields.bytes, fields.size, &(problem){0}) : NULL;
        buffer_format(out, "%s ", op->verb);
        put_url(op, query, out);
        buffer_format(out, "%s\n%s", has_key ? " k" : "", op->upload ? fuzz_level_file : "");
        buffer_append(out, fields.bytes, query ? 0 : fields.size);
        json_decref(query);
    }
    buffer_release(&fields);
    arena_release(&memory);
}

static void draw_another(byte_span input, rng *random, buffer *out)
{
    fuzz_draw_request(&operations[rng_next(random) % OP_COUNT], input.size % 2, random, out);
}

const fuzz_target fuzz_request = {"request", serve_text, draw_another};
const fuzz_target fuzz_packed = {"packed", serve_frame, NULL};
