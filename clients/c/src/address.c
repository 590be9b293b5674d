#include "clients/c/src/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TLS_PREFIX "tls+"

enum { SCHEME_LENGTH = sizeof "tcp://" - 1, MAX_PORT = 65535 };

static const char *find_path(const char *path, address_list *found)
{
    *found = (address_list){.count = 1, .ipc = true};
    return downrange_resolve_path(path, found->items);
}

static bool is_port(const char *text)
{
    char *end;
    const long port = strtol(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0' && port >= 1 && port <= MAX_PORT;
}

static const char *find_host(const char *text, bool tls, address_list *found)
{
    const char *colon = strrchr(text, ':');
    if (!colon || colon == text || colon - text > MAX_HOST_BYTES || !is_port(colon + 1))
        return "expected HOST:PORT, with a port from 1 to 65535";
    const size_t bracket = text[0] == '[' && colon[-1] == ']';
    *found = (address_list){.count = MAX_ADDRESSES, .tls = tls};
    memcpy(found->host, text + bracket, (size_t)(colon - text) - 2 * bracket);
    return downrange_resolve(found->host, colon + 1, found->items, &found->count);
}

static const char *find_proxy(const char *text, bool tls, address_list *found)
{
    for (const char *at = text; *at; at++)
        if (*at <= ' ' || *at > '~' || strchr("@?#", *at))
            return "expected http://HOST:PORT or https://HOST:PORT, and at most a path";
    char place[MAX_HOST_BYTES + sizeof ":65535" + 1];
    const size_t size = strcspn(text, "/");
    const bool has_port = memchr(text, ':', size) && text[size - 1] != ']';
    (void)snprintf(place, sizeof place, "%.*s%s", (int)size, text,
                   has_port ? ""
                   : tls    ? ":443"
                            : ":80");
    const char *fault = find_host(place, tls, found);
    found->http = true;
    return fault;
}

bool downrange_address_is_loopback(const address_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].is_loopback)
            return true;
    return false;
}

const char *downrange_address_find(const char *url, address_list *found)
{
    const bool is_https = strncmp(url, "https://", strlen("https://")) == 0;
    if (is_https || strncmp(url, "http://", strlen("http://")) == 0)
        return find_proxy(url + strlen("http://") + is_https, is_https, found);
    const size_t prefix =
        strncmp(url, TLS_PREFIX, strlen(TLS_PREFIX)) == 0 ? strlen(TLS_PREFIX) : 0;
    if (strncmp(url + prefix, "tcp://", SCHEME_LENGTH) == 0)
        return find_host(url + prefix + SCHEME_LENGTH, prefix > 0, found);
    if (strncmp(url, "ipc://", SCHEME_LENGTH) == 0)
        return find_path(url + SCHEME_LENGTH, found);
    return "expected the daemon's nng address, tcp://HOST:PORT, tls+tcp://HOST:PORT or ipc://PATH, "
           "or a proxy's http:// or https://";
}
