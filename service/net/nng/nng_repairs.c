/* Two faults of nng before 1.6, either of which lets one departing client disable the transport for
 * good. No call of nng's reports or undoes them. A function that the program defines takes the
 * place of a shared library's, for that library too, so the repairs go in underneath it. Debian 12
 * has 1.5.2; with a later nng this file is empty. tests/daemon/test_nng.c provokes both. */
#define _GNU_SOURCE /* NOLINT: the name is glibc's. */
#include <dlfcn.h>
#include <errno.h>
#include <nng/nng.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if NNG_MAJOR_VERSION == 1 && NNG_MINOR_VERSION < 6

/* If a client hangs up before it is greeted, nng takes the EPIPE to mean that the listener itself
 * has closed, and serves no new client again (github.com/nanomsg/nng/issues/1518). A port probe
 * does that, and so does a second daemon that tries the same ipc path. ECONNRESET is read by nng
 * and by libmicrohttpd as one lost client. */
ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    const long sent = syscall(SYS_sendmsg, fd, message, flags);
    if (sent < 0 && errno == EPIPE)
        errno = ECONNRESET;
    return sent;
}

typedef void stream_io(nng_stream *stream, nng_aio *aio);

/* If a connection closes between two reads or writes of one frame, nng turns the second away
 * without its callback. The thread that frees connections then waits for that frame for ever
 * (github.com/nanomsg/nng/pull/1636). So we deliver the callback. Being turned away is the only
 * thing that leaves NNG_ECANCELED here, since the caller holds the lock that a cancellation needs.
 */
static void start_or_fail(stream_io *_Atomic *original, const char *name, nng_stream *stream,
                          nng_aio *aio)
{
    if (!*original)
        *original = (stream_io *)dlsym(RTLD_NEXT, name);
    (*original)(stream, aio);
    if (nng_aio_result(aio) == NNG_ECANCELED)
        nng_aio_finish(aio, NNG_ECLOSED);
}

void nng_stream_recv(nng_stream *stream, nng_aio *aio)
{
    static stream_io *_Atomic original;
    start_or_fail(&original, __func__, stream, aio);
}

void nng_stream_send(nng_stream *stream, nng_aio *aio)
{
    static stream_io *_Atomic original;
    start_or_fail(&original, __func__, stream, aio);
}

#endif
