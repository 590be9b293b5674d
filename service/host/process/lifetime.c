#include "service/host/process/lifetime.h"

#include <inttypes.h>
#include <systemd/sd-daemon.h>

#include "service/base/nanoseconds.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/log.h"
#include "service/host/worlds/registry.h"

/* How often the main thread looks whether a drain is over. */
enum { LOOK_PERIOD_NS = 100000000 };

void lifetime_drain(host *h, double seconds)
{
    registry_close(h->worlds);
    atomic_store(&h->drained_by_ns, clock_steady_ns() + clock_ns(seconds));
    log_line(LOG_LEVEL_INFO, "draining %zu worlds, for at most %.15g s", registry_count(h->worlds),
             seconds);
}

static void reload_tokens(const host *h)
{
    problem err;
    const mem_share share = mem_use_share(MEM_SHARE_RESERVE);
    if (!h->tokens)
        log_line(LOG_LEVEL_INFO, "SIGHUP reloads only --token-file, and there is none");
    else if (tokens_reload(h->tokens, &err))
        log_line(LOG_LEVEL_INFO, "reloaded %s: %zu tokens", h->settings.token_file,
                 tokens_count(h->tokens));
    else
        log_line(LOG_LEVEL_ERROR, "%s; the tokens stay as they were", err.detail);
    mem_use_share(share);
}

static const char *why_drain_is_over(host *h)
{
    const int64_t deadline_ns = atomic_load(&h->drained_by_ns);
    if (deadline_ns == 0)
        return NULL;
    if (registry_count(h->worlds) == 0)
        return "the end of its last world";
    return clock_steady_ns() >= deadline_ns ? "the drain's deadline" : NULL;
}

/* Returns why the daemon stops, or NULL if it goes on. */
static const char *heed(host *h, int received, bool *was_terminated)
{
    const double grace = h->settings.limits.process.max_drain_seconds;
    if (received == SIGINT)
        return "SIGINT";
    if (received == SIGTERM && (grace == 0 || *was_terminated))
        return "SIGTERM";
    if (received == SIGTERM) {
        *was_terminated = true;
        const int64_t deadline_ns = atomic_load(&h->drained_by_ns);
        if (deadline_ns == 0 || deadline_ns > clock_steady_ns() + clock_ns(grace))
            lifetime_drain(h, grace);
    } else if (received == SIGHUP) {
        (void)sd_notifyf(0, "RELOADING=1\nMONOTONIC_USEC=%" PRId64, clock_steady_ns() / 1000);
        reload_tokens(h);
        (void)sd_notify(0, "READY=1");
    }
    return why_drain_is_over(h);
}

/* Without NOTIFY_SOCKET, telling systemd does nothing. */
void lifetime_await_stop(host *h, const sigset_t *signals)
{
    const struct timespec period = {.tv_nsec = LOOK_PERIOD_NS};
    bool was_terminated = false;
    const char *cause = NULL;
    (void)sd_notify(0, "READY=1");
    while (!cause)
        cause = heed(h, sigtimedwait(signals, NULL, &period), &was_terminated);
    (void)sd_notify(0, "STOPPING=1");
    log_line(LOG_LEVEL_INFO, "stopping on %s", cause);
}
