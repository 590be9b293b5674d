#include "clients/c/src/http.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/c/src/json_scanner.h"
#include "proto/packed.h"

enum { MAX_HEAD_BYTES = 16384, MAX_RETRY_AFTER_SECONDS = 1 << 24 };

const http_route *downrange_http_route(const char *method, bool in_world)
{
    for (const http_route *r = downrange_routes; r->method; r++)
        if (strcmp(r->method, method) == 0 && (strstr(r->path, "{world}") != NULL) == in_world)
            return r;
    return NULL;
}

static void write_escaped(bytes *out, const char *at, const char *end)
{
    for (; at < end; at++) {
        const bool is_bare = (*at >= '0' && *at <= '9') || (*at >= 'A' && *at <= 'Z') ||
                             (*at >= 'a' && *at <= 'z') || *at == '.' || *at == '-' || *at == '_';
        char piece[4] = {*at};
        if (!is_bare)
            (void)snprintf(piece, sizeof piece, "%%%02X", (unsigned char)*at);
        downrange_bytes_text(out, piece);
    }
}

/* In a URL a string is bare, and anything else is JSON. No string that the daemon takes there needs
 * a JSON escape. */
static void write_value(bytes *out, span value)
{
    const size_t quote = value.end - value.start >= 2 && *value.start == '"';
    write_escaped(out, value.start + quote, value.end - quote);
}

static void write_query(bytes *out, span fields)
{
    while (fields.start < fields.end && *fields.start++ != '{')
        continue;
    const char *separator = "?";
    for (span name, value;
         downrange_span_take(&fields, &name) && downrange_span_take(&fields, &value);) {
        if (value.end - value.start == 4 && memcmp(value.start, "null", 4) == 0)
            continue;
        downrange_bytes_text(out, separator);
        write_value(out, name);
        downrange_bytes_text(out, "=");
        write_value(out, value);
        separator = "&";
    }
}

static void write_header(bytes *out, const char *opening, const char *value)
{
    if (value) {
        downrange_bytes_text(out, opening);
        downrange_bytes_text(out, value);
    }
}

void downrange_http_write(bytes *out, const char *url, const http_route *route,
                          request_labels labels, const unsigned char *body, size_t size)
{
    const char *host = strstr(url, "://") + strlen("://"), *root = host + strcspn(host, "/");
    const char *world = strchr(route->path, '{');
    const bool in_url = strcmp(route->verb, "GET") == 0 || strcmp(route->verb, "DELETE") == 0;
    const bool is_packed = packed_has_magic(body, size);
    downrange_bytes_text(out, route->verb);
    downrange_bytes_text(out, " ");
    downrange_bytes_append(out, root, strlen(root) - (*root && root[strlen(root) - 1] == '/'));
    downrange_bytes_append(out, route->path, strcspn(route->path, "{"));
    if (world) {
        write_escaped(out, labels.world, labels.world + strlen(labels.world));
        downrange_bytes_text(out, strchr(world, '}') + 1);
    }
    if (in_url && size > 0)
        write_query(out, (span){(char *)body, (char *)body + size});
    downrange_bytes_text(out, " HTTP/1.1\r\nHost: ");
    downrange_bytes_append(out, host, (size_t)(root - host));

    char length[24];
    (void)snprintf(length, sizeof length, "%zu", in_url ? 0 : size);
    write_header(out, "\r\nAuthorization: Bearer ", labels.token);
    write_header(out, "\r\nIdempotency-Key: ", labels.key);
    write_header(out, "\r\nContent-Type: ", is_packed ? PACKED_MEDIA_TYPE : "application/json");
    write_header(out, "\r\nContent-Length: ", length);
    downrange_bytes_text(out, "\r\n\r\n");
    if (!in_url && size > 0)
        downrange_bytes_append(out, body, size);
}

/* By ASCII alone, whatever locale the game has set. */
static bool starts_as(const char *text, const char *lower_case)
{
    for (; *lower_case; text++, lower_case++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower_case)
            return false;
    return true;
}

/* Returns whether the header that `opening` starts is there, and holds a number. The line break
 * at `end` stops each scan; strtoull alone would skip it. */
static bool find_number(const char *text, size_t end, const char *opening, uint64_t *number)
{
    for (size_t at = 0; at + strlen(opening) < end; at++) {
        if (!starts_as(text + at, opening))
            continue;
        const char *value = text + at + strlen(opening);
        value += strspn(value, " \t");
        if (*value < '0' || *value > '9')
            return false;
        *number = strtoull(value, NULL, 10);
        return true;
    }
    return false;
}

channel_result downrange_http_read_head(const bytes *in, http_head *head)
{
    static const char version[] = "HTTP/1.";
    const char *text = (const char *)in->data;
    if (memcmp(text, version, in->size < strlen(version) ? in->size : strlen(version)) != 0)
        return CHANNEL_FOREIGN;
    size_t end = strlen(version);
    while (end + 4 <= in->size && memcmp(text + end, "\r\n\r\n", 4) != 0)
        if (++end > MAX_HEAD_BYTES)
            return CHANNEL_FOREIGN;
    if (end + 4 > in->size)
        return CHANNEL_WAITING;
    *head = (http_head){.size = end + 4};
    const char *code = text + strlen("HTTP/1.1 ");
    if (!find_number(text, end, "\r\ncontent-length:", &head->body_size) || *code < '2' ||
        *code > '5')
        return CHANNEL_FOREIGN;
    head->status = (int)strtol(code, NULL, 10);
    uint64_t seconds = 0;
    if (find_number(text, end, "\r\nretry-after:", &seconds))
        head->retry_after_ms =
            1000 * (int64_t)(seconds < MAX_RETRY_AFTER_SECONDS ? seconds : MAX_RETRY_AFTER_SECONDS);
    return CHANNEL_DONE;
}
