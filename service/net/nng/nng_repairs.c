/* Two faults of nng before 1.6, either of which lets one departing client disable the transport for
 * good. No call of nng's reports or undoes them, so the repairs go in underneath it: the Makefile
 * links such an nng statically, and has the linker send its calls here. Debian 12 has 1.5.2; with a
 * later nng this file is empty. tests/daemon/test_nng.c provokes both. */
#define _DEFAULT_SOURCE /* NOLINT: the name is glibc's. */
#include <errno.h>
#include <nng/nng.h>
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

/* If a connection closes between two reads or writes of one frame, nng turns the second away
 * without its callback. The thread that frees connections then waits for that frame for ever
 * (github.com/nanomsg/nng/pull/1636). So we deliver the callback. Being turned away is the only
 * thing that leaves NNG_ECANCELED here, since the caller holds the lock that a cancellation needs.
 */
static void fail_if_turned_away(nng_aio *aio)
{
    if (nng_aio_result(aio) == NNG_ECANCELED)
        nng_aio_finish(aio, NNG_ECLOSED);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void __real_nng_stream_recv(nng_stream *stream, nng_aio *aio);
void __real_nng_stream_send(nng_stream *stream, nng_aio *aio);

void __wrap_nng_stream_recv(nng_stream *stream, nng_aio *aio)
{
    __real_nng_stream_recv(stream, aio);
    fail_if_turned_away(aio);
}

void __wrap_nng_stream_send(nng_stream *stream, nng_aio *aio)
{
    __real_nng_stream_send(stream, aio);
    fail_if_turned_away(aio);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The daemon ends TLS itself. Standing in for nng's engine keeps Mbed TLS out of the link. */
int nng_tls_engine_init_mbed(void)
{
    return 0;
}

void nng_tls_engine_fini_mbed(void)
{
}

#endif
