/* Everything that one daemon's calls share. The fields never change once calls begin, and each part
 * does its own locking. */
#pragma once
#include "service/host/gate.h"
#include "service/host/registry.h"
#include "service/host/settings.h"
#include "service/host/tokens.h"
#include "service/host/traffic.h"
#include "service/host/workers.h"

typedef struct catalog catalog;
typedef struct streams streams;
typedef struct tls_files tls_files;

typedef struct host {
    settings settings;
    const library *library;
    token_table *tokens;  /* Borrowed. NULL if nobody needs a token. */
    const tls_files *tls; /* Borrowed. NULL without a certificate. */
    int64_t started_us;
    data_dir *disk; /* NULL if everything is in memory. */
    catalog *catalog;
    level_store *levels;
    registry *worlds;
    key_table *keys;       /* For calls that no one world can remember. */
    key_table *batch_keys; /* Apart, or every frame's answers would push out those of the rest. */
    streams *streams;
    workers *workers;
    timekeeper *timekeeper;
    _Atomic(const char *) listening_at[TRANSPORT_COUNT]; /* See node.h. */
    _Atomic int64_t drained_by_ns;                       /* 0 until a drain begins. */
    gate calls;                                          /* Upkeep counts as a call. */
    totals totals;
    traffic traffic;
} host;

/* Returns NULL if memory or threads run out. `shared` must outlive the host. */
host *host_create(const settings *chosen, const library *shared);

/* No call may be in progress: close the gate first, if there has been any. */
void host_destroy(host *h);
