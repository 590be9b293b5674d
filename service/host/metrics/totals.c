#include "service/host/metrics/totals.h"

#include <string.h>

#define COUNTER(field, name, help)                                                                 \
    {                                                                                              \
        offsetof(msg_stats, field), false, "downrange_" name "_total", "", help                    \
    }
#define GAUGE(field, name, help)                                                                   \
    {                                                                                              \
        offsetof(msg_stats, field), true, "downrange_" name, "", help                              \
    }
#define VERDICT(name)                                                                              \
    {                                                                                              \
        offsetof(msg_stats, lanes.name), false, "downrange_lane_checks_total",                     \
            "{verdict=\"" #name "\"}", "Lane checks, by verdict."                                  \
    }

const statistic statistics[] = {
    COUNTER(lanes.checks, "lane_verdicts", "Lane checks, whatever their verdict."),
    VERDICT(clear),
    VERDICT(grazing),
    VERDICT(blocked_by_friendly),
    VERDICT(blocked_by_geometry),
    VERDICT(muzzle_blocked),
    COUNTER(lanes.traces, "lane_traces", "Lane checks that traced the map."),
    COUNTER(lanes.without_trace, "lane_without_trace", "Lane checks denied a trace by the budget."),
    COUNTER(lanes.cache_hits, "lane_cache_hits", "Lane checks that reused the map's answer."),
    GAUGE(lanes.registered, "lane_registered", "Actors with a team."),
    COUNTER(shots, "shots", "Shots fired."),
    COUNTER(shots_held, "shots_held", "Shots that only_if_clear withheld."),
    COUNTER(hits, "hits", "Hits on actors."),
    COUNTER(friendly_hits, "friendly_hits", "Hits on friends by attacks that do damage."),
    COUNTER(friendly_hits_after_clear, "friendly_hits_after_clear",
            "Friends harmed by a shot that had passed its check."),
    COUNTER(deaths, "deaths", "Deaths."),
    GAUGE(bullets.live, "bullets_live", "Bullets in flight."),
    COUNTER(bullets.spawned, "bullets_spawned", "Bullets launched."),
    COUNTER(bullets.reused, "bullets_reused", "Launches that took a pooled bullet."),
    COUNTER(bullets.dropped, "bullets_dropped", "Launches lost to a limit."),
    GAUGE(actors, "actors", "Actors in all worlds."),
    COUNTER(ticks, "ticks", "Ticks run."),
    COUNTER(events, "events", "Events raised."),
    COUNTER(overloads, "overloads", "Limits reached while simulating."),
};
const size_t statistic_count = sizeof statistics / sizeof *statistics;

int64_t statistic_value(const statistic *row, const msg_stats *stats)
{
    int64_t value;
    memcpy(&value, (const char *)stats + row->offset, sizeof value);
    return value;
}

static void set_value(const statistic *row, msg_stats *stats, int64_t value)
{
    memcpy((char *)stats + row->offset, &value, sizeof value);
}

msg_stats statistics_retired(msg_stats stats)
{
    for (size_t i = 0; i < statistic_count; i++)
        if (statistics[i].gauge)
            set_value(&statistics[i], &stats, 0);
    return stats;
}

void totals_move(totals *all, const msg_stats *before, const msg_stats *after)
{
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; i < statistic_count; i++) {
        const statistic *row = &statistics[i];
        const int64_t change = statistic_value(row, after) - statistic_value(row, before);
        set_value(row, &all->sum, statistic_value(row, &all->sum) + change);
    }
    pthread_mutex_unlock(&all->lock);
}

msg_stats totals_read(totals *all)
{
    pthread_mutex_lock(&all->lock);
    const msg_stats sum = all->sum;
    pthread_mutex_unlock(&all->lock);
    return sum;
}
