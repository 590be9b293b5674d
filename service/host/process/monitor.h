/* What the process reports of itself. Any thread may call, and no busy world delays it. */
#pragma once
#include "service/host/state/host.h"

msg_process_dump monitor_dump(host *h);

/* Appends every metric in Prometheus text. */
void monitor_write_metrics(host *h, buffer *out);
