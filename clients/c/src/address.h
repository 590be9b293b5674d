/* Where a daemon listens. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "clients/c/src/platform.h"

enum { MAX_ADDRESSES = 8, MAX_HOST_BYTES = 255 };

/* A name can stand for several. */
typedef struct {
    socket_address items[MAX_ADDRESSES];
    size_t count;
    bool ipc, tls, http;
    char host[MAX_HOST_BYTES + 1]; /* As the URL has it, without brackets. */
} address_list;

/* Reads tcp://HOST:PORT or tls+tcp://HOST:PORT or http[s]://HOST[:PORT][/PATH], which may block on
 * a name, or ipc://PATH. Returns NULL, or why not. */
const char *downrange_address_find(const char *url, address_list *found);

/* Whether any of them is this machine's loopback. */
bool downrange_address_is_loopback(const address_list *list);
