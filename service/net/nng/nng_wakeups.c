#include "service/net/nng/nng_wakeups.h"

#include <nng/nng.h>

#if NNG_MAJOR_VERSION == 1 && NNG_MINOR_VERSION < 6

/* A callback thread takes the first task of one list until there is none, and then waits on one
 * condition. Whoever queues a task signals that condition. */
static _Thread_local struct {
    const void *latest_list, *queue;
    void *condition;
    size_t kept_back; /* At least as many as the queued tasks that no thread was woken for. */
} self;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_nni_list_first(const void *list);
void __real_nni_cv_wait(void *condition);
void __real_nni_cv_wake1(void *condition);

void *__wrap_nni_list_first(const void *list)
{
    self.latest_list = list;
    if (list == self.queue && self.kept_back > 0)
        self.kept_back--;
    return __real_nni_list_first(list);
}

/* At its usual wait the queue is empty. Any other may be for a task that is in it. */
void __wrap_nni_cv_wait(void *condition)
{
    if (condition != self.condition)
        nng_wakeups_release();
    self.kept_back = 0;
    self.queue = self.latest_list;
    self.condition = condition;
    __real_nni_cv_wait(condition);
}

void __wrap_nni_cv_wake1(void *condition)
{
    if (condition == self.condition)
        self.kept_back++;
    else
        __real_nni_cv_wake1(condition);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The tasks are in the queue already, so the signals need no lock. */
void nng_wakeups_release(void)
{
    for (; self.kept_back > 0; self.kept_back--)
        __real_nni_cv_wake1(self.condition);
}

#else

void nng_wakeups_release(void)
{
}

#endif
