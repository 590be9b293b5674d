/* Everything that one daemon's calls share. The fields never change once calls begin, and each part
 * does its own locking. */
#pragma once
#include "service/host/auth/tokens.h"
#include "service/host/config/settings.h"
#include "service/host/metrics/traffic.h"
#include "service/host/runtime/in_flight.h"
#include "service/host/runtime/workers.h"
#include "service/host/state/hosted.h"

typedef struct catalog catalog;
typedef struct registry registry;
typedef struct streams streams;
typedef struct tls_files tls_files;

typedef struct host {
    settings settings;
    const base_arsenal *base_arsenal;
    token_table *tokens;  /* Borrowed. NULL if nobody needs a token. */
    const tls_files *tls; /* Borrowed. NULL without a certificate. */
    int64_t started_us;
    data_dir *disk; /* NULL if everything is in memory. */
    catalog *catalog;
    level_store *levels;
    registry *worlds;
    key_cache *keys;       /* For calls that no one world can remember. */
    key_cache *batch_keys; /* Apart, or every frame's answers would push out those of the rest. */
    streams *streams;
    workers *workers;
    timer_thread *timer_thread;
    _Atomic(const char *) listening_at[TRANSPORT_COUNT]; /* See node.h. */
    _Atomic int64_t drained_by_ns;                       /* 0 until a drain begins. */
    atomic_bool is_recovering;                           /* Meanwhile only /livez is served. */
    in_flight calls;                                     /* Maintenance counts as a call. */
    _Atomic int64_t recording_bytes;
    _Atomic int64_t recordings_stopped, worlds_diverged; /* Since the start. */
    _Atomic int64_t cpu_overruns;                        /* See cpu_limit.h. */
    totals totals;
    traffic traffic;
} host;
