/* The least HTTP client: one kept connection to a daemon on loopback. */
#pragma once
#include "service/base/buffer.h"

typedef struct {
    int fd;
    buffer out, in;
} web;

/* It lasts until the next call. */
typedef struct {
    const char *bytes;
    size_t size;
} web_body;

web web_connect(int port);
void web_close(web *w);

/* `line` is a method and a path. `key` may be NULL. The call must succeed. */
web_body web_call(web *w, const char *line, const char *key, const void *body, size_t size);
