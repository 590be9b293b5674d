#include "service/net/http/http_request.h"

#include <stdlib.h>
#include <string.h>

#include "service/api/access.h"
#include "service/codec/json/json_read.h"
#include "service/net/common/bounds.h"
#include "service/net/http/http_access.h"
#include "service/net/http/http_headers.h"
#include "service/net/http/sse.h"

enum {
    MAX_KEPT_BODY_BYTES = 256 << 10,
    DOWNLOAD_PIECE_BYTES = 64 << 10,
    /* A caller who is refused access keeps his connection if his body is no larger. */
    MAX_UNWANTED_BODY_BYTES = 64 << 10,
    /* For an operation that takes no body. Some of those need no token, and use the reserve. */
    MAX_IDLE_BODY_BYTES = 1 << 10,
};

/* The inspector may load and call only what this daemon serves, and no other page may frame it. */
static const char page_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

typedef struct {
    call *call;
    json_t *params;
} query_reader;

const char *http_request_header(const http_request *r, const char *name)
{
    return MHD_lookup_connection_value(r->connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result read_query(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (void)kind;
    const query_reader *reader = context;
    if (name[0] == '\0' && !value)
        return MHD_YES; /* A stray ? or &. */
    return route_read_query(reader->call, name, value ? value : "", reader->params) ? MHD_YES
                                                                                    : MHD_NO;
}

static bool read_url(http_request *r, json_t *params)
{
    if (!route_read_path(&r->call, r->path, params))
        return false;
    query_reader reader = {&r->call, params};
    MHD_get_connection_values(r->connection, MHD_GET_ARGUMENT_KIND, read_query, &reader);
    problem *err = &r->call.x.err;
    if (err->code == PROBLEM_NONE && r->call.op == &operations[OP_EVENTS_STREAM])
        return sse_read_last_id(http_request_header(r, "Last-Event-ID"), params, err);
    return err->code == PROBLEM_NONE;
}

static json_t *parse_body(http_request *r)
{
    exchange *x = &r->call.x;
    return json_read_request(r->body.size > 0 ? r->body.bytes : "", r->body.size,
                             &x->host->settings.limits.process, &x->err);
}

static bool refuse_body(call *c)
{
    return problem_fail(&c->x.err, PROBLEM_INVALID, NULL,
                        "%s takes no body; put its fields in the URL", c->op->method);
}

/* Many clients send {} with every verb. Fields there would be ignored unseen, so we refuse them. */
static bool expect_no_body(http_request *r)
{
    if (r->body.size == 0)
        return true;
    json_t *body = parse_body(r);
    const bool empty = json_is_null(body) || (json_is_object(body) && json_object_size(body) == 0);
    json_decref(body);
    return empty || refuse_body(&r->call);
}

static bool read_frame(http_request *r)
{
    json_t *params = json_object();
    if (!params)
        return problem_no_memory(&r->call.x.err);
    const bool ok = read_url(r, params) && packed_call_read(&r->call, r->body.bytes, r->body.size);
    json_decref(params);
    return ok;
}

static bool read_request(call *c)
{
    http_request *r = c->context;
    if (!http_headers_check_conditions(r) || !http_headers_read_key(r))
        return false;
    if (packed_call_is(c))
        return read_frame(r);
    c->x.upload = c->op->upload ? &r->body : NULL;
    const bool in_url = route_takes_query(c->op);
    json_t *params = in_url ? json_object() : parse_body(r);
    if (!params)
        return in_url && problem_no_memory(&c->x.err);
    const bool ok = read_url(r, params) && (!in_url || c->op->upload || expect_no_body(r)) &&
                    http_headers_check_merge_patch(r, params) && call_decode_json(c, params);
    json_decref(params);
    return ok;
}

void http_request_init(http_request *r, host *h, struct MHD_Connection *connection)
{
    static const call_source source = {.via = TRANSPORT_HTTP, .read = read_request};
    *r = (http_request){.connection = connection};
    call_init(&r->call, h, &source, r);
}

void http_request_release(http_request *r)
{
    call_release(&r->call);
    buffer_release(&r->body);
}

/* Refuses a body of `size` if it is too large. Returns whether it can at least be read through. */
static bool check_size(http_request *r, uint64_t size)
{
    call *c = &r->call;
    const msg_process_limits *limits = &c->x.host->settings.limits.process;
    const bool is_file = c->op && c->op->upload;
    const int64_t limit = is_file ? limits->max_file_bytes : limits->max_request_bytes;
    if (size > (uint64_t)limit && c->x.err.code == PROBLEM_NONE)
        net_refuse_size(&c->x.err, is_file ? "max_file_bytes" : "max_request_bytes", limit);
    if (size > MAX_IDLE_BODY_BYTES && c->x.err.code == PROBLEM_NONE && c->op && !is_file &&
        route_takes_query(c->op))
        refuse_body(c);
    return size <= (uint64_t)limit + NET_MAX_EXCESS_BYTES;
}

/* The URL alone may show that a token's prefixes do not reach that far. */
static bool check_prefixes(http_request *r)
{
    call *c = &r->call;
    if (!c->op || !c->x.caller || !grant_is_limited(c->x.caller))
        return true;
    json_t *params = json_object();
    if (!params)
        return problem_no_memory(&c->x.err);
    const bool ok = read_url(r, params) && access_check_target(c) &&
                    access_check_name(c, json_string_value(json_object_get(params, "name")));
    json_decref(params);
    return ok;
}

bool http_request_begin(http_request *r, const char *verb, const char *target)
{
    call *c = &r->call;
    http_headers_read_target(r, target);
    r->is_head = strcmp(verb, "HEAD") == 0;
    c->op = route_find(verb, r->path, r->allow, &c->x.err);
    if (c->op == &operations[OP_EVENTS] &&
        http_headers_prefer(r, operations[OP_EVENTS_STREAM].download))
        c->op = &operations[OP_EVENTS_STREAM];
    const char *length = http_request_header(r, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const uint64_t size = length ? strtoull(length, NULL, 10) : 0;
    const bool is_large =
        size > MAX_UNWANTED_BODY_BYTES || http_request_header(r, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    r->is_preflight = http_access_is_preflight(r, verb);
    /* Even with memory at its budget, a token must be able to delete a world. */
    const mem_share share = mem_use_share(MEM_SHARE_RESERVE);
    const bool is_welcome = http_access_check(r) && check_prefixes(r);
    mem_use_share(share);
    r->is_preflight &= is_welcome;
    if ((!is_welcome && is_large) || !check_size(r, size))
        return false;
    /* A client that asks before it sends can be spared the upload. */
    return c->x.err.code == PROBLEM_NONE || !http_request_header(r, MHD_HTTP_HEADER_EXPECT);
}

bool http_request_receive(http_request *r, const char *bytes, size_t size)
{
    problem *err = &r->call.x.err;
    for (size_t i = 0; i < size && r->received + i < sizeof r->lead; i++)
        r->lead[r->received + i] = bytes[i];
    r->received += size;
    if (!check_size(r, r->received))
        return false;
    if (err->code == PROBLEM_NONE) {
        const mem_share share = mem_use_share(handlers_find(r->call.op)->share);
        buffer_append(&r->body, bytes, size);
        mem_use_share(share);
    }
    if (r->body.failed)
        problem_no_memory(err);
    if (err->code != PROBLEM_NONE)
        buffer_release(&r->body);
    return true;
}

bool http_add_headers(struct MHD_Response *response, const http_header *headers, size_t count)
{
    for (const http_header *h = headers; h < headers + count; h++)
        if (h->value && MHD_add_response_header(response, h->name, h->value) != MHD_YES)
            return false;
    return true;
}

static bool add_headers(const http_request *r, struct MHD_Response *response)
{
    const call *c = &r->call;
    const int status = c->answer.status;
    const char *type = "application/problem+json";
    const bool is_page = c->x.page_type && status < MHD_HTTP_BAD_REQUEST;
    if (packed_call_is(c))
        type = PACKED_MEDIA_TYPE;
    else if (is_page)
        type = c->x.page_type;
    else if (status < MHD_HTTP_BAD_REQUEST)
        type = c->op->download ? c->op->download : "application/json";
    const bool retry =
        status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE;
    const http_header headers[] = {
        {MHD_HTTP_HEADER_CONTENT_TYPE, type},
        {MHD_HTTP_HEADER_ALLOW, status == MHD_HTTP_METHOD_NOT_ALLOWED ? r->allow : NULL},
        {MHD_HTTP_HEADER_RETRY_AFTER, retry ? "1" : NULL},
        {MHD_HTTP_HEADER_CONNECTION, r->last ? "close" : NULL},
        {"Content-Security-Policy", is_page ? page_policy : NULL},
        {"X-Content-Type-Options", is_page ? "nosniff" : NULL},
        {MHD_HTTP_HEADER_CACHE_CONTROL, is_page ? "no-cache" : NULL},
        {"Idempotent-Replayed", c->replayed ? "true" : NULL},
    };
    return http_add_headers(response, headers, sizeof headers / sizeof *headers);
}

/* Takes over the response, which may be NULL. */
static enum MHD_Result queue(const http_request *r, int status, struct MHD_Response *response)
{
    if (!response)
        return MHD_NO;
    const bool is_ready =
        (r->is_preflight || add_headers(r, response)) && http_access_add_headers(r, response);
    const enum MHD_Result queued =
        is_ready ? MHD_queue_response(r->connection, (unsigned)status, response) : MHD_NO;
    MHD_destroy_response(response);
    return queued;
}

static ssize_t read_download(void *context, uint64_t offset, char *room, size_t size)
{
    const size_t got = call_read_download(context, (size_t)offset, room, size);
    return got > 0 ? (ssize_t)got : MHD_CONTENT_READER_END_WITH_ERROR;
}

enum MHD_Result http_request_answer(http_request *r)
{
    call *c = &r->call;
    if (r->is_preflight)
        return queue(r, MHD_HTTP_NO_CONTENT,
                     MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT));
    const bool is_file = c->op && c->op->upload;
    const bool packed =
        !is_file && r->received >= sizeof r->lead && packed_call_detect(c, r->lead, sizeof r->lead);
    call_run(c);
    if (c->x.splice.world)
        return queue(r, c->answer.status,
                     MHD_create_response_from_callback(call_download_size(c), DOWNLOAD_PIECE_BYTES,
                                                       read_download, c, NULL));
    size_t size = 0;
    const char *body = packed ? packed_call_body(c, &r->spare, &size) : call_body(c, &size);
    /* The library only reads a persistent buffer, and the call keeps it until the request ends. */
    struct MHD_Response *response =
        c->x.listener ? sse_respond(c, r->is_head)
                      : MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_PERSISTENT);
    return queue(r, c->answer.status, response);
}

void http_request_end(http_request *r)
{
    call_reset(&r->call);
    if (r->body.capacity > MAX_KEPT_BODY_BYTES || mem_is_tight())
        buffer_release(&r->body);
    r->body.size = 0;
    r->received = 0;
}
