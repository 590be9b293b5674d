/* What the tests of streams and batches share. A failure fails the test. */
#pragma once
#include <stdio.h>

#include "tests/daemon/wire.h"

/* Creates an empty world, with further `members` of the request, each after a comma. */
void world_open(int fd, const char *name, const char *members);

/* Raises exactly `count` events, each a denied prediction, in one tick. */
void world_raise(int fd, const char *name, int count);

void remove_folder(const char *path);

/* The value of a series, spelled with its labels. */
long metric(int fd, const char *series);
void await_metric(int fd, const char *series, long value);

/* A client of server-sent events on a plain socket. */
typedef struct {
    int fd;
    FILE *in;
    size_t left_in_chunk;
    char head[1024];
} sse_reader;

/* `event` is "message" if it has no name, ":" for a comment, and empty at the body's proper end. */
typedef struct {
    char event[32], id[32];
    bool has_id;
    reply data;
} sse_entry;

/* Takes over `fd`, and requires 200. `headers` may be NULL. */
sse_reader sse_open(int fd, const char *path, const char *headers);
void sse_close(sse_reader *r);
sse_entry sse_next(sse_reader *r);

/* The next entry that is no comment. */
sse_entry sse_next_event(sse_reader *r);
#define EXPECT_SSE(r, event, id, pattern) sse_expect_at(__FILE__, __LINE__, r, event, id, pattern)
void sse_expect_at(const char *file, int line, sse_reader *r, const char *event, const char *id,
                   const char *pattern);
