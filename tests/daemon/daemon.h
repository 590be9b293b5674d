/* The real daemon, $DOWNRANGED, as a child of the test. Whatever goes wrong fails the test. */
#pragma once
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    FILE *output, *errors;
    char ready[1024]; /* Its first line of output. */
    int http_port, nng_port;
} daemon_process;

/* A list of arguments. */
#define FLAGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Starts it on free loopback ports, with further `flags` or NULL, and waits until it is ready. */
daemon_process daemon_start(const char *const *flags);

/* The same with no flags but these. */
daemon_process daemon_start_with(const char *const *flags);

/* Requires it to exit with 0, which under a sanitizer also means no leak and no race. */
void daemon_stop(daemon_process *d);
void daemon_await_exit(daemon_process *d);

/* Whether it has logged `text` so far. */
bool daemon_logged(const daemon_process *d, const char *text);

/* Runs it with just these flags, and requires this exit status and `text` in what it prints. */
void daemon_expect_exit(const char *const *flags, int status, const char *text);
