/* Pieces of the Prometheus text format. Nothing is escaped: every text here is the daemon's own. */
#pragma once
#include <inttypes.h>

#include "service/base/buffer.h"

static inline void exposition_family(buffer *out, const char *name, const char *type,
                                     const char *help)
{
    buffer_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* A family of one series. `labels` is empty or has its braces. */
static inline void exposition_gauge(buffer *out, const char *name, const char *labels,
                                    int64_t value, const char *help)
{
    exposition_family(out, name, "gauge", help);
    buffer_format(out, "%s%s %" PRId64 "\n", name, labels, value);
}
