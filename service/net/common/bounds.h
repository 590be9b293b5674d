/* What both transports do about limits. */
#pragma once
#include <inttypes.h>

#include "service/base/problem.h"
#include "service/host/runtime/descriptors.h"

enum {
    /* A client that is still sending cannot see a refusal, so this much beyond a limit is read
     * before the connection is dropped instead. */
    NET_MAX_EXCESS_BYTES = 64 << 20,
    /* Connections past max_connections that are kept, to be told why they are not served. */
    NET_SPARE_CONNECTIONS = 64,
    /* How long a stop waits for clients to take their answers. */
    NET_LINGER_SECONDS = 1,
};

static inline bool net_refuse_size(problem *err, const char *limit_name, int64_t limit)
{
    return problem_fail(err, PROBLEM_TOO_LARGE, NULL, "the request is over %s, which is %" PRId64,
                        limit_name, limit);
}

/* `served` is how many connections the transport serves now. */
static inline bool net_refuse_connection(problem *err, size_t served, int64_t limit)
{
    if (served < (size_t)limit && !descriptors_allow(DESCRIPTOR_FOR_WORLD))
        return descriptors_refuse(err);
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                        "max_connections is %" PRId64 "; use fewer connections, and keep them open",
                        limit);
}
