#include "service/net/rep_listen.h"

#include <nng/supplemental/tls/tls.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>

#define IPC_SCHEME "ipc://"
#define TCP_SCHEME "tcp://"
#define TLS_SCHEME "tls+tcp://"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Where `cause` says FLAG, the message names the option that gave the URL. */
static bool fail(problem *err, const char *flag, const char *url, const char *cause)
{
    const char *mark = strstr(cause, "FLAG");
    if (!mark)
        return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot serve nng on %s: %s", url,
                            cause);
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot serve nng on %s: %.*s%s%s", url,
                        (int)(mark - cause), cause, flag, mark + strlen("FLAG"));
}

/* Returns what is wrong with the URL, or NULL. */
static const char *fault_in(const char *url, listen_reach *reach)
{
    *reach = (listen_reach){.is_local = true,
                            .is_ipc = starts_with(url, IPC_SCHEME),
                            .is_tls = starts_with(url, TLS_SCHEME)};
    if (reach->is_ipc) {
        const char *path = url + strlen(IPC_SCHEME);
        struct stat there;
        if (path[0] == '\0' || strlen(path) >= sizeof((struct sockaddr_un *)NULL)->sun_path)
            return "a socket's path has 1 to 107 bytes; choose another with FLAG";
        /* The library would delete whatever is in its way. */
        if (lstat(path, &there) == 0 && !S_ISSOCK(there.st_mode))
            return "something other than a socket is there; choose another path with FLAG";
        return NULL;
    }
    listen_place place = {0};
    listen_outcome outcome = LISTEN_MALFORMED;
    if ((reach->is_tls || starts_with(url, TCP_SCHEME)) &&
        strlen(url) + sizeof "65535" <= LISTEN_URL_SIZE)
        outcome = listen_resolve(strchr(url, '/') + 2, &place);
    reach->is_local = place.is_local;
    if (outcome == LISTEN_MALFORMED)
        return "FLAG takes tcp://HOST:PORT, tls+tcp://HOST:PORT or ipc://PATH, such as "
               "tcp://127.0.0.1:7421";
    return outcome == LISTEN_FOUND ? NULL
                                   : "the host is unknown; give FLAG an address of this machine";
}

bool rep_listen_check(const char *flag, const char *url, listen_reach *reach, problem *err)
{
    const char *fault = fault_in(url, reach);
    return !fault || fail(err, flag, url, fault);
}

static int secure(nng_listener listener, const tls_files *tls)
{
    nng_tls_config *config = NULL;
    int result = nng_tls_config_alloc(&config, NNG_TLS_MODE_SERVER);
    if (result != 0)
        return result;
    result = nng_tls_config_own_cert(config, tls->cert.bytes, tls->key.bytes, NULL);
    if (result == 0 && tls->client_ca.bytes)
        result = nng_tls_config_ca_chain(config, tls->client_ca.bytes, NULL);
    if (result == 0 && tls->client_ca.bytes)
        result = nng_tls_config_auth_mode(config, NNG_TLS_AUTH_MODE_REQUIRED);
    if (result == 0)
        result = nng_listener_set_ptr(listener, NNG_OPT_TLS_CONFIG, config);
    nng_tls_config_free(config);
    return result;
}

static const char *advice(int cause)
{
    switch (cause) {
    case NNG_EADDRINUSE:
        return "the address is in use; stop what is using it, or choose another with FLAG URL";
    case NNG_EPERM:
        return "permission denied; give FLAG a port above 1023, or a folder that you can write to";
    case NNG_ENOENT:
        return "the folder does not exist; create it, or choose another path with FLAG";
    case NNG_EADDRINVAL:
        return "this machine has no such address; choose another with FLAG URL";
    default:
        return nng_strerror(cause);
    }
}

bool rep_listen(nng_socket socket, const host *h, const char *flag, const char *url,
                char bound[LISTEN_URL_SIZE], problem *err)
{
    listen_reach reach;
    if (!rep_listen_check(flag, url, &reach, err))
        return false;

    const bool is_ipc = reach.is_ipc;
    nng_listener listener;
    int port = 0;
    int result = nng_listener_create(&listener, socket, url);
    if (result == 0 && is_ipc)
        result = nng_listener_set_int(listener, NNG_OPT_IPC_PERMISSIONS, S_IRUSR | S_IWUSR);
    if (result == 0 && reach.is_tls)
        result = secure(listener, h->tls);
    if (result == 0)
        result = nng_listener_start(listener, 0);
    if (result == 0 && !is_ipc)
        result = nng_listener_get_int(listener, NNG_OPT_TCP_BOUND_PORT, &port);
    if (result != 0)
        return fail(err, flag, url, advice(result));

    if (is_ipc)
        (void)snprintf(bound, LISTEN_URL_SIZE, "%s", url);
    else
        (void)snprintf(bound, LISTEN_URL_SIZE, "%.*s:%d", (int)(strrchr(url, ':') - url), url,
                       port);
    return true;
}
