/* downranged: reads its options, serves until it is told to stop, and stops in order. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "service/codec/json/json_read.h"
#include "service/demo/demo.h"
#include "service/host/config/command_line.h"
#include "service/host/events/streams.h"
#include "service/host/process/host_create.h"
#include "service/host/process/lifetime.h"
#include "service/host/process/offline_replay.h"
#include "service/host/runtime/descriptors.h"
#include "service/host/runtime/log.h"
#include "service/host/runtime/memory.h"
#include "service/host/runtime/time_slice.h"
#include "service/host/runtime/whole_file.h"
#include "service/host/state/node.h"
#include "service/host/worlds/recovery.h"
#include "service/host/worlds/registry.h"
#include "service/net/bind_policy.h"
#include "service/net/common/accepted.h"
#include "service/net/http/http.h"
#include "service/net/nng/pub.h"
#include "service/net/nng/rep.h"
#include "service/net/tls/tls.h"
#include "service/persist/arsenal_file.h"

enum { EXIT_USAGE = 2, WATCHDOG_SECONDS = 20 };

extern char **environ;

static base_arsenal *load_library(const settings *chosen)
{
    const char *path = chosen->arsenal;
    buffer text = {0};
    problem err = {0};
    base_arsenal *shared = NULL;
    if (!path || whole_file_read(path, chosen->limits.process.max_file_bytes,
                                 "max_file_bytes allows", &text, &err))
        shared = arsenal_file_load(text.bytes, text.size, &chosen->limits.world, &err);
    if (shared && path && text.size == 0)
        log_line(LOG_LEVEL_WARNING, "the arsenal %s is empty, and defines nothing", path);
    buffer_release(&text);
    if (!shared)
        log_line(LOG_LEVEL_ERROR, "cannot load the arsenal %s: %s%s%s", path ? path : "built in",
                 err.pointer, err.pointer[0] ? ": " : "", err.detail);
    return shared;
}

static bool replay_file(const settings *chosen, const base_arsenal *shared)
{
    FILE *file = fopen(chosen->replay, "rbe");
    if (!file) {
        log_line(LOG_LEVEL_ERROR, "cannot read %s: %s", chosen->replay, strerror(errno));
        return false;
    }
    const bool ok = offline_replay(file, chosen, shared, stdout);
    (void)fclose(file);
    return ok;
}

static void on_watchdog(int signal_number)
{
    (void)signal_number;
    static const char message[] = "error the stop took too long; exiting without finishing it\n";
    const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(EXIT_FAILURE);
}

/* Before any thread starts, so that all of them leave `stop` to sigwait. */
static void prepare_signals(sigset_t *stop)
{
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN},
              NULL); /* The write fails instead. */
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_watchdog}, NULL);
    sigemptyset(stop);
    sigaddset(stop, SIGTERM);
    sigaddset(stop, SIGINT);
    sigaddset(stop, SIGHUP);
    pthread_sigmask(SIG_BLOCK, stop, NULL);
}

/* The line is split at spaces, so those in a socket's path are percent-encoded. */
static void print_word(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        (void)printf(*at <= ' ' || *at == '%' ? "%%%02X" : "%c", *at);
}

static void announce(const host *h, const http_server *http, const rep_server *rep,
                     const pub_server *pub)
{
    if (h->disk)
        log_line(LOG_LEVEL_INFO, "downranged %s; keeping %zu worlds and %zu levels in %s, fsync %s",
                 DOWNRANGE_VERSION, registry_count(h->worlds), levels_count(h->levels),
                 h->settings.data_dir, msg_fsync_names[h->settings.fsync]);
    else
        log_line(LOG_LEVEL_INFO,
                 "downranged %s; everything is in memory, and is lost when it stops",
                 DOWNRANGE_VERSION);
    const size_t aside = registry_count_by_health(h->worlds, HOSTED_SET_ASIDE);
    if (aside > 0)
        log_line(LOG_LEVEL_WARNING, "set aside, and not served: %zu of those worlds", aside);
    log_line(LOG_LEVEL_INFO, "serving HTTP on %s", http_url(http));
    for (size_t i = 0; i < h->settings.nng.count; i++)
        log_line(LOG_LEVEL_INFO, "serving nng on %s", rep_url(rep, i));
    if (pub)
        log_line(LOG_LEVEL_INFO, "publishing events on %s", pub_url(pub));

    (void)printf("ready http=%s", http_url(http));
    for (size_t i = 0; i < h->settings.nng.count; i++) {
        if (i == 0)
            (void)printf(" nng=");
        else
            (void)printf(" nng%zu=", i + 1);
        print_word(rep_url(rep, i));
    }
    if (pub) {
        (void)printf(" pub=");
        print_word(pub_url(pub));
    }
    (void)putchar('\n');
    (void)fflush(stdout);
}

/* HTTP comes up before the worlds, so that a supervisor sees the daemon alive while they load. */
static http_server *begin_serving(host *h, problem *err)
{
    atomic_store(&h->is_recovering, true);
    if (!recovery_open(h, err))
        return NULL;
    if (!accepted_start(h->settings.limits.process.max_stall_seconds)) {
        problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                     "cannot start; check the limits on threads and open files");
        return NULL;
    }
    http_server *http = http_start(h, err);
    if (http && h->disk)
        log_line(LOG_LEVEL_INFO, "recovering %s; alive at %s", h->settings.data_dir,
                 http_url(http));
    return http;
}

static bool serve(host *h, const sigset_t *stop)
{
    problem err;
    http_server *http = begin_serving(h, &err);
    const bool recovered = http && recovery_start(h, &err);
    rep_server *rep = recovered ? rep_start(h, &err) : NULL;
    pub_server *pub = rep && h->settings.nng_pub ? pub_start(h, &err) : NULL;
    const bool listening = rep && (pub || !h->settings.nng_pub);
    demo *game = listening && h->settings.demo ? demo_start(h, &err) : NULL;
    const bool served = listening && (game || !h->settings.demo);
    if (served) {
        node_note_listener(h, TRANSPORT_HTTP, http_url(http));
        for (size_t i = 0; i < h->settings.nng.count; i++)
            node_note_listener(h, TRANSPORT_NNG, rep_url(rep, i));
        atomic_store(&h->is_recovering, false);
        announce(h, http, rep, pub);
        lifetime_await_stop(h, stop);
    } else {
        log_line(LOG_LEVEL_ERROR, "%s", err.detail);
    }
    alarm(WATCHDOG_SECONDS);
    demo_stop(game);
    if (!in_flight_close(&h->calls, WATCHDOG_SECONDS))
        on_watchdog(SIGALRM);
    registry_stop_streams(h->worlds, h->streams);
    pub_stop(pub);
    rep_stop(rep);
    http_stop(http);
    accepted_stop();
    alarm(0); /* Saving takes as long as there are worlds, and may be killed without harm. */
    mem_use_share(MEM_SHARE_RESERVE);
    const bool saved = recovered && recovery_finish(h);
    alarm(WATCHDOG_SECONDS);
    return served && saved;
}

static bool run_daemon(const settings *chosen, const base_arsenal *shared, token_table *tokens,
                       const tls_files *tls)
{
    sigset_t stop;
    prepare_signals(&stop);
    descriptors_raise_limit();
    time_slice_shorten();
    host *h = host_create(chosen, shared);
    if (!h) {
        log_line(LOG_LEVEL_ERROR, "cannot start %zu workers; lower --workers", chosen->workers);
        return false;
    }
    h->tokens = tokens;
    h->tls = tls;
    const bool served = serve(h, &stop);
    host_destroy(h);
    if (served)
        log_line(LOG_LEVEL_INFO, "stopped");
    return served;
}

/* Whatever can be found wrong without listening is found here, and so by --check-config too. */
static bool check_and_run(const settings *chosen, const base_arsenal *shared)
{
    problem err;
    token_table *tokens = NULL;
    tls_files *tls = NULL;
    bool ok = bind_policy_check(chosen, &err);
    if (ok && chosen->token_file) {
        tokens = tokens_load(chosen->token_file, &err);
        ok = tokens != NULL;
    }
    if (ok && chosen->tls_cert) {
        tls = tls_load(chosen, &err);
        ok = tls != NULL;
    }
    if (ok && chosen->check_config && chosen->data_dir)
        ok = data_dir_check(chosen->data_dir, &err);
    if (!ok)
        log_line(LOG_LEVEL_ERROR, "%s", err.detail);
    else if (chosen->check_config)
        settings_print(chosen, stdout);
    else
        ok = run_daemon(chosen, shared, tokens, tls);
    tls_destroy(tls);
    tokens_destroy(tokens);
    return ok;
}

static bool run(const settings *chosen)
{
    memory_start(&chosen->limits.process);
    base_arsenal *shared = load_library(chosen);
    if (!shared)
        return false;
    const bool ok = chosen->replay && !chosen->check_config ? replay_file(chosen, shared)
                                                            : check_and_run(chosen, shared);
    base_arsenal_destroy(shared);
    return ok;
}

int main(int argc, char **argv)
{
    json_read_setup();
    settings chosen;
    arena texts = {0};
    asked request = command_line_read(argv + (argc > 0), environ, &chosen, &texts);
    problem err;
    if (request == ASKED_TO_RUN && !memory_settle(&chosen.limits.process, &err)) {
        log_line(LOG_LEVEL_ERROR, "%s", err.detail);
        request = ASKED_WRONGLY;
    }
    const bool ok = request != ASKED_TO_RUN || run(&chosen);
    arena_release(&texts);
    if (mem_in_use() > 0)
        log_line(LOG_LEVEL_ERROR, "%zu bytes were never freed, which is a bug", mem_in_use());
    if (request == ASKED_WRONGLY)
        return EXIT_USAGE;
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
