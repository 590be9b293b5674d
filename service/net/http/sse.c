#include "service/net/http/sse.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/nanoseconds.h"
#include "service/codec/json/json_write.h"
#include "service/host/events/streams.h"

enum { BLOCK_BYTES = 16 << 10 };

typedef struct {
    streams *streams;
    listener *listener;
    token_table *tokens; /* Or NULL. */
    token_digest token;
    int64_t patience_ns;
    buffer text;
    size_t sent; /* Of `text`. */
    bool has_ended;
} sse_stream;

bool sse_read_last_id(const char *id, json_t *params, problem *err)
{
    if (!id || id[0] == '\0')
        return true;
    char *end = NULL;
    errno = 0;
    const long long seq = strtoll(id, &end, 10);
    if (seq < 0 || errno != 0 || end[strspn(end, " \t")] != '\0')
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "Last-Event-ID takes the `seq` of an event, not \"%.64s\"", id);
    return json_object_set_new(params, "after", json_integer(seq)) == 0 || problem_no_memory(err);
}

/* JSON as we write it has no line breaks. */
static void write_data(buffer *out, const message_type *type, const void *message)
{
    buffer_text(out, "data: ");
    json_write_message(out, type, message);
    buffer_text(out, "\n\n");
}

/* It has an id so that a client which reconnects before any event still misses none. */
static void write_start(buffer *out, msg_stream_start start)
{
    buffer_format(out, "event: start\nid: %" PRId64 "\n", start.after);
    write_data(out, &msg_stream_start_type, &start);
}

static void write_end(buffer *out, msg_stream_end end)
{
    /* An empty id makes a client forget a number that means nothing in the next epoch. */
    const bool is_over =
        end.reason == STREAM_ENDING_DELETED || end.reason == STREAM_ENDING_RESTORED;
    buffer_text(out, is_over ? "event: end\nid:\n" : "event: end\n");
    write_data(out, &msg_stream_end_type, &end);
}

static void write_news(buffer *out, const feed_news *news)
{
    int64_t seq = news->after + news->missed;
    if (news->missed > 0) {
        buffer_format(out, "event: missed\nid: %" PRId64 "\n", seq);
        write_data(out, &msg_stream_missed_type,
                   &(msg_stream_missed){.missed = news->missed, .after = news->after});
    }
    for (size_t i = 0; i < news->events.count; i++) {
        seq = news->events.items[i].seq;
        buffer_format(out, "id: %" PRId64 "\n", seq);
        write_data(out, &msg_event_message_type, &news->events.items[i]);
    }
    if (news->is_last)
        write_end(out, (msg_stream_end){.reason = news->ending, .seq = seq});
    if (out->size == 0)
        buffer_text(out, ": keep-alive\n\n");
}

static void await_text(sse_stream *s)
{
    feed_news news = listener_take(s->listener, s->patience_ns);
    if (s->tokens && !tokens_reach_world(s->tokens, s->token, listener_start(s->listener).world))
        news = (feed_news){.after = news.after, .is_last = true, .ending = STREAM_ENDING_REVOKED};
    s->text.size = s->sent = 0;
    s->has_ended = news.is_last;
    write_news(&s->text, &news);
    atomic_fetch_add(&s->streams->sent[STREAM_SSE], news.events.count);
    atomic_fetch_add(&s->streams->missed[STREAM_SSE], (uint64_t)news.missed);
}

static ssize_t on_room(void *context, uint64_t position, char *room, size_t room_size)
{
    (void)position;
    sse_stream *s = context;
    if (s->sent == s->text.size && !s->text.failed) {
        if (s->has_ended)
            return MHD_CONTENT_READER_END_OF_STREAM;
        await_text(s);
    }
    if (s->text.failed)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    const size_t rest = s->text.size - s->sent, size = rest < room_size ? rest : room_size;
    memcpy(room, s->text.bytes + s->sent, size);
    s->sent += size;
    return (ssize_t)size;
}

static void on_close(void *context)
{
    sse_stream *s = context;
    listener_close(s->listener);
    buffer_release(&s->text);
    mem_free(s);
}

/* The library counts our own silence towards a connection's timeout. */
static int64_t patience_ns(const msg_process_limits *limits)
{
    return clock_earlier(clock_ns(limits->max_silence_seconds),
                         clock_ns((double)limits->max_stall_seconds / 2));
}

struct MHD_Response *sse_respond(call *c, bool is_head)
{
    sse_stream *s = mem_alloc(1, sizeof *s);
    if (!s)
        return NULL;
    *s = (sse_stream){.streams = c->x.host->streams,
                      .listener = c->x.listener,
                      .patience_ns = patience_ns(&c->x.host->settings.limits.process)};
    if (c->x.caller) {
        s->tokens = c->x.host->tokens;
        s->token = c->x.caller->digest;
    }
    c->x.listener = NULL;
    write_start(&s->text, listener_start(s->listener));
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, on_room, s, on_close);
    if (!response) {
        on_close(s);
        return NULL;
    }
    /* The library would end a chunked body even after HEAD. Unchunked, it closes the connection. */
    if (is_head)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    /* Caches and proxies would otherwise hold events back. */
    if (MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store") == MHD_YES &&
        MHD_add_response_header(response, "X-Accel-Buffering", "no") == MHD_YES)
        return response;
    MHD_destroy_response(response);
    return NULL;
}
