#include "tests/c_client/system.h"

#include <check.h>
#include <signal.h>
#include <sys/wait.h>

void daemon_hold(const daemon_process *d, bool is_held)
{
    ck_assert(kill(d->pid, is_held ? SIGSTOP : SIGCONT) == 0);
    ck_assert(!is_held || waitpid(d->pid, NULL, WUNTRACED) == d->pid);
}
