#include "service/host/process/monitor.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "service/base/mem.h"
#include "service/host/events/streams.h"
#include "service/host/metrics/exposition.h"
#include "service/host/runtime/clock.h"
#include "service/host/worlds/registry.h"

/* 0 where the system does not say. */
static int64_t resident_bytes(void)
{
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    char line[128];
    const char *second = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    (void)fclose(file);
    return second ? (int64_t)strtoll(second, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

msg_process_dump monitor_dump(host *h)
{
    return (msg_process_dump){
        .stats = totals_read(&h->totals),
        .worlds = (int64_t)registry_count(h->worlds),
        .levels = (int64_t)levels_count(h->levels),
        .memory = {.allocated_bytes = (int64_t)mem_in_use(), .resident_bytes = resident_bytes()},
    };
}

static void write_statistics(const msg_stats *stats, buffer *out)
{
    for (size_t i = 0; i < statistic_count; i++) {
        const statistic *row = &statistics[i];
        if (i == 0 || strcmp(row->metric, statistics[i - 1].metric) != 0)
            exposition_family(out, row->metric, row->gauge ? "gauge" : "counter", row->help);
        buffer_format(out, "%s%s %" PRId64 "\n", row->metric, row->labels,
                      statistic_value(row, stats));
    }
}

static void write_count(buffer *out, const char *name, int64_t value, const char *help)
{
    exposition_family(out, name, "counter", help);
    buffer_format(out, "%s %" PRId64 "\n", name, value);
}

static void write_storage(host *h, buffer *out)
{
    const data_dir *disk = h->disk;
    write_count(out, "downrange_journal_failures_total", disk ? atomic_load(&disk->failures) : 0,
                "Reads, writes and syncs in the data folder that failed.");
    write_count(out, "downrange_journal_written_bytes_total",
                disk ? atomic_load(&disk->written_bytes) : 0, "Bytes written to the data folder.");
    exposition_gauge(out, "downrange_journal_bytes", "",
                     disk ? atomic_load(&disk->journal_bytes) : 0,
                     "The size of the journals, their snapshots included.");
    exposition_gauge(out, "downrange_worlds_unwritable", "",
                     (int64_t)registry_count_by_health(h->worlds, HOSTED_UNWRITABLE),
                     "Worlds that answer 503 until their journal can be written.");
    exposition_gauge(out, "downrange_worlds_set_aside", "",
                     (int64_t)registry_count_by_health(h->worlds, HOSTED_SET_ASIDE),
                     "Worlds whose files could not be opened at the start.");
    write_count(
        out, "downrange_worlds_diverged_total", atomic_load(&h->worlds_diverged),
        "Worlds that were recovered under a new epoch, as they may not be what was answered.");
    exposition_gauge(out, "downrange_recording_bytes", "", atomic_load(&h->recording_bytes),
                     "The compressed size of the recordings.");
    write_count(out, "downrange_recordings_stopped_total", atomic_load(&h->recordings_stopped),
                "Recordings that stopped while their world went on.");
}

void monitor_write_metrics(host *h, buffer *out)
{
    const msg_process_dump dump = monitor_dump(h);
    exposition_gauge(out, "downrange_build_info", "{version=\"" DOWNRANGE_VERSION "\"}", 1,
                     "Always 1; the label is the release.");
    exposition_gauge(out, "process_start_time_seconds", "", h->started_us / 1000000,
                     "When the process started, since 1970.");
    exposition_family(out, "process_cpu_seconds_total", "counter", "Processor time used.");
    buffer_format(out, "process_cpu_seconds_total %.6f\n", (double)clock_cpu_ns() / 1e9);
    exposition_gauge(out, "process_resident_memory_bytes", "", dump.memory.resident_bytes,
                     "Memory of the whole process.");
    exposition_gauge(out, "downrange_memory_allocated_bytes", "", dump.memory.allocated_bytes,
                     "Memory held for worlds, levels and calls.");
    exposition_gauge(out, "downrange_memory_budget_bytes", "", (int64_t)mem_budget(),
                     "The most that may be held: max_memory_bytes.");
    write_count(out, "downrange_memory_failures_total", (int64_t)mem_all_failures(),
                "Allocations that the budget or the system refused.");
    write_count(out, "downrange_cpu_overruns_total", atomic_load(&h->cpu_overruns),
                "Calls and realtime ticks that max_cpu_seconds cut short.");
    exposition_gauge(out, "downrange_worlds", "", dump.worlds, "Worlds.");
    exposition_gauge(out, "downrange_draining", "", atomic_load(&h->drained_by_ns) != 0,
                     "1 once it takes no new world.");
    exposition_gauge(out, "downrange_levels", "", dump.levels, "Named levels.");
    write_storage(h, out);
    write_statistics(&dump.stats, out);
    streams_write_metrics(h->streams, out);
    traffic_write(&h->traffic, out);
}
