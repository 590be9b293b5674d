#include "tests/speed/child.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/speed/measure.h"

static pid_t fork_dependent(int signal_number)
{
    const pid_t parent = getpid(), pid = fork();
    REQUIRE(pid >= 0, "cannot start a process");
    if (pid == 0 && (prctl(PR_SET_PDEATHSIG, signal_number) != 0 || getppid() != parent))
        _exit(EXIT_FAILURE);
    return pid;
}

static bool read_ready_line(int fd, child_daemon *d)
{
    static const char http_prefix[] = "127.0.0.1:";
    char line[512];
    FILE *output = fdopen(fd, "r");
    const bool has_line = output && fgets(line, sizeof line, output);
    if (output)
        (void)fclose(output);
    const char *http = has_line ? strstr(line, http_prefix) : NULL;
    const char *tcp = has_line ? strstr(line, "tcp://") : NULL;
    if (!http || !tcp)
        return false;
    d->http_port = (int)strtol(http + strlen(http_prefix), NULL, 10);
    (void)snprintf(d->tcp_url, sizeof d->tcp_url, "%.*s", (int)strcspn(tcp, " \n"), tcp);
    return true;
}

child_daemon child_start_daemon(const char *path, const char *data_dir)
{
    child_daemon d = {0};
    (void)snprintf(d.ipc_url, sizeof d.ipc_url, "ipc:///tmp/downrange-bench-%d", (int)getpid());
    int ends[2];
    REQUIRE(pipe(ends) == 0, "cannot make a pipe");
    d.pid = fork_dependent(SIGTERM);
    if (d.pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        if (!freopen("/dev/null", "w", stderr))
            _exit(EXIT_FAILURE);
        execl(path, path, "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0", "--nng", d.ipc_url,
              data_dir ? "--data-dir" : NULL, data_dir, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    REQUIRE(read_ready_line(ends[0], &d), "%s did not start", path);
    return d;
}

pid_t child_start_spinner(void)
{
    const pid_t pid = fork_dependent(SIGKILL);
    if (pid == 0) {
        (void)raise(SIGSTOP);
        for (volatile unsigned turns = 0;; turns++)
            continue;
    }
    int status;
    REQUIRE(waitpid(pid, &status, WUNTRACED) == pid && WIFSTOPPED(status), "the spinner ended");
    return pid;
}

void child_end(pid_t pid, int signal_number)
{
    if (kill(pid, signal_number) == 0)
        waitpid(pid, NULL, 0);
}

double child_cpu_ns(pid_t pid)
{
    clockid_t clock;
    struct timespec spent;
    REQUIRE(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &spent) == 0,
            "cannot read a process's CPU time");
    return (double)spent.tv_sec * 1e9 + (double)spent.tv_nsec;
}

/* The number after `label` in one of the process's files under /proc. */
static double read_figure(pid_t pid, const char *file_name, const char *label)
{
    char line[256];
    (void)snprintf(line, sizeof line, "/proc/%d/%s", (int)pid, file_name);
    FILE *file = fopen(line, "r");
    REQUIRE(file, "cannot read %s", line);
    do
        REQUIRE(fgets(line, sizeof line, file), "a process's %s has no %s", file_name, label);
    while (strncmp(line, label, strlen(label)) != 0);
    (void)fclose(file);
    return strtod(line + strlen(label), NULL);
}

double child_resident_bytes(pid_t pid)
{
    return 1024 * read_figure(pid, "status", "VmRSS:");
}

double child_written_bytes(pid_t pid)
{
    return read_figure(pid, "io", "wchar:");
}
