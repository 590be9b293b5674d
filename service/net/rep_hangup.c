/* Keeps nng's listeners alive when a client hangs up before the greeting.
 *
 * Before 1.6, nng takes the EPIPE from sending that greeting to mean that the listener itself has
 * closed, and serves no new client ever after (github.com/nanomsg/nng/issues/1518). A port probe
 * can cause that, and so can a second daemon that tries the same ipc path. No call of nng's reports
 * or undoes it. A program's own sendmsg takes the place of libc's in the libraries that it links,
 * so this one reports ECONNRESET instead, which they all read as one lost client. */
#include <errno.h>
#include <nng/nng.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#if NNG_MAJOR_VERSION == 1 && NNG_MINOR_VERSION < 6

long syscall(long number, ...); /* Strict POSIX hides its declaration. */

ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    const long sent = syscall(SYS_sendmsg, fd, message, flags);
    if (sent < 0 && errno == EPIPE)
        errno = ECONNRESET;
    return sent;
}

#endif
