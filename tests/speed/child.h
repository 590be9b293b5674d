/* Processes that the benchmark starts. They end with it, even if it fails. */
#pragma once
#include <sys/types.h>

enum { CHILD_URL_SIZE = 128 };

typedef struct {
    pid_t pid;
    int http_port;
    char tcp_url[CHILD_URL_SIZE], ipc_url[CHILD_URL_SIZE];
} child_daemon;

/* A daemon with its default settings, on free loopback ports. Its log is dropped. `data_dir` may be
 * NULL. */
child_daemon child_start_daemon(const char *path, const char *data_dir);
/* One that only spins. It starts paused: SIGCONT and SIGSTOP work it. */
pid_t child_start_spinner(void);
void child_end(pid_t pid, int signal_number);

double child_cpu_ns(pid_t pid);
double child_resident_bytes(pid_t pid);
/* So far, to files. What the daemon sends on sockets does not count. */
double child_written_bytes(pid_t pid);
