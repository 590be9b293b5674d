#include "tests/daemon/daemon.h"

#include <check.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 32, MAX_LOG_BYTES = 1 << 16 };

static size_t append(const char **arguments, size_t count, const char *const *more)
{
    for (; more && *more; more++) {
        ck_assert_uint_lt(count, MAX_ARGUMENTS - 1);
        arguments[count++] = *more;
    }
    return count;
}

static daemon_process spawn(const char *const *flags)
{
    const char *arguments[MAX_ARGUMENTS] = {getenv("DOWNRANGED")};
    ck_assert_msg(arguments[0], "set DOWNRANGED to the daemon's path");
    append(arguments, 1, flags);
    int ends[2];
    daemon_process d = {.errors = tmpfile()};
    ck_assert(d.errors && pipe(ends) == 0);
    d.pid = fork();
    if (d.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* A failed test leaves nothing running. */
        dup2(ends[1], STDOUT_FILENO);
        dup2(fileno(d.errors), STDERR_FILENO);
        execv(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    ck_assert_int_gt(d.pid, 0);
    close(ends[1]);
    d.output = fdopen(ends[0], "r");
    return d;
}

static size_t read_log(const daemon_process *d, char *log, size_t room)
{
    const ssize_t size = pread(fileno(d->errors), log, room - 1, 0);
    ck_assert_int_ge(size, 0);
    log[size] = '\0';
    return (size_t)size;
}

static void fail_with_log(const daemon_process *d, const char *why)
{
    char log[MAX_LOG_BYTES];
    read_log(d, log, sizeof log);
    (void)fputs(log, stderr);
    ck_abort_msg("%s", why);
}

/* 0 if the URL after `word` has no port. */
static int port_after(const char *ready, const char *word)
{
    const char *url = strstr(ready, word);
    ck_assert_ptr_nonnull(url);
    const char *end = url + 1 + strcspn(url + 1, " \n");
    while (*end != ':')
        end--;
    return (int)strtol(end + 1, NULL, 10);
}

daemon_process daemon_start_with(const char *const *flags)
{
    daemon_process d = spawn(flags);
    if (!fgets(d.ready, sizeof d.ready, d.output))
        fail_with_log(&d, "the daemon did not start");
    d.http_port = port_after(d.ready, " http=");
    d.nng_port = port_after(d.ready, " nng=");
    return d;
}

daemon_process daemon_start(const char *const *flags)
{
    const char *all[MAX_ARGUMENTS] = {"--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0"};
    append(all, 4, flags);
    return daemon_start_with(all);
}

static void expect_status(daemon_process *d, int wanted)
{
    int status = 0;
    ck_assert_int_eq(waitpid(d->pid, &status, 0), d->pid);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != wanted)
        fail_with_log(d, "the daemon ended with the wrong status");
}

void daemon_await_exit(daemon_process *d)
{
    expect_status(d, 0);
    ck_assert(daemon_logged(d, " info stopped\n"));
    ck_assert_msg(fgetc(d->output) == EOF, "the ready line must be all of standard output");
    (void)fclose(d->output);
    (void)fclose(d->errors);
}

void daemon_stop(daemon_process *d)
{
    ck_assert_int_eq(kill(d->pid, SIGTERM), 0);
    daemon_await_exit(d);
}

bool daemon_logged(const daemon_process *d, const char *text)
{
    char log[MAX_LOG_BYTES];
    bool found = false;
    /* Windows overlap, so that no line is missed for lying across two. */
    for (off_t at = 0; !found; at += MAX_LOG_BYTES / 2) {
        const ssize_t size = pread(fileno(d->errors), log, sizeof log - 1, at);
        if (size <= 0)
            break;
        log[size] = '\0';
        found = strstr(log, text) != NULL;
    }
    return found;
}

void daemon_expect_exit(const char *const *flags, int status, const char *text)
{
    daemon_process d = spawn(flags);
    char printed[MAX_LOG_BYTES] = "";
    const bool got_line = fgets(printed, sizeof printed, d.output) != NULL;
    ck_assert_msg(!got_line || strncmp(printed, "ready ", 6) != 0, "the daemon started");
    size_t size = strlen(printed);
    size += fread(printed + size, 1, sizeof printed / 2, d.output);
    expect_status(&d, status);
    read_log(&d, printed + size, sizeof printed - size);
    ck_assert_msg(strstr(printed, text), "wanted \"%s\" in: %.1000s", text, printed);
    ck_assert_msg(!strstr(printed, "Sanitizer"), "%.1500s", printed);
    (void)fclose(d.output);
    (void)fclose(d.errors);
}
