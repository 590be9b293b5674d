#include "service/net/http/cors.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

#include "service/net/common/listen.h"

#define HOST_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-."

/* HOST[:PORT], taken apart. */
typedef struct {
    char host[LISTEN_HOST_SIZE]; /* An IPv6 address keeps its brackets. */
    const char *port;            /* Empty if there is none. */
} authority;

static bool read_authority(const char *text, authority *out)
{
    size_t size = strspn(text, HOST_LETTERS);
    if (text[0] == '[') {
        size = 1 + strspn(text + 1, "0123456789abcdefABCDEF:.");
        if (text[size++] != ']')
            return false;
    }
    if (size == 0 || size >= sizeof out->host)
        return false;
    (void)snprintf(out->host, sizeof out->host, "%.*s", (int)size, text);
    out->port = text + size + (text[size] == ':');
    return text[size] == '\0' || (text[size] == ':' && listen_is_port(out->port));
}

typedef struct {
    bool is_https;
    authority at;
} web_origin;

static bool read_origin(const char *text, web_origin *out)
{
    out->is_https = strncasecmp(text, "https://", strlen("https://")) == 0;
    return (out->is_https || strncasecmp(text, "http://", strlen("http://")) == 0) &&
           read_authority(strchr(text, '/') + 2, &out->at);
}

static bool is_at(const web_origin *origin, const authority *place)
{
    const char *usual = origin->is_https ? "443" : "80";
    return strcasecmp(origin->at.host, place->host) == 0 &&
           strcmp(origin->at.port[0] ? origin->at.port : usual,
                  place->port[0] ? place->port : usual) == 0;
}

bool cors_check_settings(const settings *chosen, problem *err)
{
    for (size_t i = 0; i < chosen->allow_origin.count; i++)
        if (!read_origin(chosen->allow_origin.items[i], &(web_origin){0}))
            return problem_fail(err, PROBLEM_INVALID, NULL,
                                "--allow-origin takes http[s]://HOST[:PORT], with no path, slash "
                                "or wildcard, not \"%s\"",
                                chosen->allow_origin.items[i]);
    for (size_t i = 0; i < chosen->allow_host.count; i++) {
        authority name;
        if (!read_authority(chosen->allow_host.items[i], &name) || name.port[0])
            return problem_fail(err, PROBLEM_INVALID, NULL,
                                "--allow-host takes a name, with no port or wildcard, not \"%s\"",
                                chosen->allow_host.items[i]);
    }
    return true;
}

/* No name server has a say in where these lead. */
static bool names_loopback(const char *host)
{
    const char *dot = strrchr(host, '.');
    unsigned char address[4];
    if (inet_pton(AF_INET, host, address) == 1)
        return address[0] == 127;
    return strcasecmp(dot ? dot + 1 : host, "localhost") == 0 || strcmp(host, "[::1]") == 0;
}

bool cors_check_host(const settings *chosen, const char *host, problem *err)
{
    authority asked, own;
    if (!host)
        return true;
    if (read_authority(host, &asked)) {
        if (names_loopback(asked.host) ||
            (read_authority(chosen->http, &own) && strcasecmp(asked.host, own.host) == 0))
            return true;
        for (size_t i = 0; i < chosen->allow_host.count; i++)
            if (strcasecmp(asked.host, chosen->allow_host.items[i]) == 0)
                return true;
    }
    return problem_fail(err, PROBLEM_FORBIDDEN, NULL,
                        "the Host \"%.128s\" is foreign; call localhost, or start the daemon with "
                        "--allow-host or --token-file",
                        host);
}

bool cors_is_guest(const settings *chosen, const char *origin)
{
    web_origin from, allowed;
    if (!origin || !read_origin(origin, &from))
        return false;
    for (size_t i = 0; i < chosen->allow_origin.count; i++)
        if (read_origin(chosen->allow_origin.items[i], &allowed) &&
            from.is_https == allowed.is_https && is_at(&from, &allowed.at))
            return true;
    return false;
}

/* Behind a proxy that ends TLS, the page is https although the daemon is not. */
static bool is_own(const settings *chosen, const char *origin, const char *host)
{
    web_origin from;
    authority own;
    return host && read_origin(origin, &from) && read_authority(host, &own) &&
           (from.is_https || !chosen->tls_cert) && is_at(&from, &own);
}

bool cors_check_origin(const settings *chosen, const char *origin, const char *host, problem *err)
{
    return !origin || is_own(chosen, origin, host) || cors_is_guest(chosen, origin) ||
           problem_fail(err, PROBLEM_FORBIDDEN, NULL,
                        "the Origin \"%.128s\" is foreign; --allow-origin lets its pages call",
                        origin);
}
