#include "tests/daemon/listening.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "service/base/buffer.h"
#include "service/host/runtime/clock.h"

void world_open(int fd, const char *name, const char *members)
{
    EXPECT(http(fd, "POST /v1/worlds", TEXT("{'name': '%s'%s}", name, members)), 201, "{}");
}

void world_raise(int fd, const char *name, int count)
{
    buffer body = {0};
    buffer_text(&body, "{'event_types': [], 'commands': [");
    for (int i = 0; i < count; i++)
        buffer_format(&body, "%s{'actor': 9, 'do': 'fire', 'prediction': %d}", i ? "," : "", i);
    buffer_append(&body, "]}", sizeof "]}");
    EXPECT(http(fd, TEXT("POST /v1/worlds/%s/tick", name), body.bytes), 200, "{'events': []}");
    buffer_release(&body);
}

void remove_folder(const char *path)
{
    const pid_t pid = fork();
    if (pid == 0) {
        execlp("rm", "rm", "-r", path, (char *)NULL);
        _exit(127);
    }
    ck_assert_int_eq(waitpid(pid, NULL, 0), pid);
}

long metric(int fd, const char *series)
{
    reply r = http(fd, "GET /metrics", NULL);
    const char *line = strstr(r.text, TEXT("\n%s ", series));
    ck_assert_msg(line, "no %s", series);
    const long value = strtol(line + 1 + strlen(series), NULL, 10);
    reply_release(&r);
    return value;
}

void await_metric(int fd, const char *series, long value)
{
    while (metric(fd, series) != value)
        clock_sleep_ms(5);
}

sse_reader sse_open(int fd, const char *path, const char *headers)
{
    ck_assert(http_send(fd, TEXT("GET %s", path), headers, NULL));
    reply head = http_receive(fd, false);
    ck_assert_int_eq(head.status, 200);
    sse_reader r = {.fd = fd, .in = fdopen(fd, "r")};
    memcpy(r.head, head.head, sizeof r.head);
    reply_release(&head);
    return r;
}

void sse_close(sse_reader *r)
{
    (void)fclose(r->in);
}

/* EOF after the last chunk. Check's own assertions are too slow to run for every byte. */
static int next_byte(sse_reader *r)
{
    while (r->left_in_chunk == 0) {
        char line[32];
        if (!fgets(line, sizeof line, r->in))
            ck_abort_msg("the stream broke off");
        if (strcmp(line, "0\r\n") == 0)
            return EOF;
        r->left_in_chunk = strtoul(line, NULL, 16);
    }
    r->left_in_chunk--;
    const int byte = getc(r->in);
    if (byte == EOF)
        ck_abort_msg("the stream broke off");
    return byte;
}

/* False for an empty line, or at the end. */
static bool next_line(sse_reader *r, char *line, size_t room)
{
    size_t size = 0;
    for (int byte = next_byte(r); byte != EOF && byte != '\n'; byte = next_byte(r))
        if (size + 1 < room)
            line[size++] = (char)byte;
    line[size] = '\0';
    return size > 0;
}

sse_entry sse_next(sse_reader *r)
{
    sse_entry entry = {0};
    char line[2048];
    while (next_line(r, line, sizeof line)) {
        const char *value = line + strcspn(line, ":");
        value += strspn(value, ": ");
        if (line[0] == ':') {
            format_into(entry.event, sizeof entry.event, ":");
        } else if (strncmp(line, "event:", 6) == 0) {
            format_into(entry.event, sizeof entry.event, "%s", value);
        } else if (strncmp(line, "id:", 3) == 0) {
            format_into(entry.id, sizeof entry.id, "%s", value);
            entry.has_id = true;
        } else if (strncmp(line, "data:", 5) == 0 && !entry.data.text) {
            entry.data =
                (reply){.status = 200, .text = strdup(value), .json = json_loads(value, 0, NULL)};
        } else {
            ck_abort_msg("a stray line: %s", line);
        }
    }
    if (entry.data.text && entry.event[0] == '\0')
        format_into(entry.event, sizeof entry.event, "message");
    return entry;
}

sse_entry sse_next_event(sse_reader *r)
{
    sse_entry entry = sse_next(r);
    while (strcmp(entry.event, ":") == 0)
        entry = sse_next(r);
    return entry;
}

void sse_expect_at(const char *file, int line, sse_reader *r, const char *event, const char *id,
                   const char *pattern)
{
    const sse_entry entry = sse_next_event(r);
    const bool has_right_id = id ? entry.has_id && strcmp(entry.id, id) == 0 : !entry.has_id;
    ck_assert_msg(strcmp(entry.event, event) == 0 && has_right_id, "%s:%d: got %s, id \"%s\"", file,
                  line, entry.event, entry.id);
    if (pattern)
        expect_at(file, line, entry.data, 200, pattern);
}
