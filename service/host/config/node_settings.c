#include "service/host/config/node_settings.h"

#include <ctype.h>
#include <string.h>

#include "service/base/message.h"
#include "service/base/text.h"

/* What follows one of the transport's schemes that reach another machine, or NULL. */
static const char *place_in(const char *url, transport via)
{
    static const char *const schemes[TRANSPORT_COUNT][2] = {
        [TRANSPORT_HTTP] = {"http://", "https://"}, [TRANSPORT_NNG] = {"tcp://", "tls+tcp://"}};
    for (size_t i = 0; i < 2; i++)
        if (text_starts_with(url, schemes[via][i]))
            return url + strlen(schemes[via][i]);
    return NULL;
}

bool node_url_names_one_host(const char *url, transport via)
{
    static const char *const wildcards[] = {":", "/", "*", "0.0.0.0", "[::]"};
    const char *place = place_in(url, via);
    for (size_t i = 0; place && i < sizeof wildcards / sizeof *wildcards; i++)
        if (text_starts_with(place, wildcards[i]))
            return false;
    return place && *place;
}

static bool check_url(const char *url, transport via, problem *err)
{
    if (!url || strcmp(url, NODE_URL_WITHHELD) == 0)
        return true;
    bool ok = node_url_names_one_host(url, via) &&
              (via == TRANSPORT_HTTP || strchr(place_in(url, via), ':'));
    for (const char *at = url; *at; at++)
        ok = ok && isgraph((unsigned char)*at) && !strchr("@?#", *at);
    const char *flag = via == TRANSPORT_HTTP ? "http" : "nng";
    return ok || problem_fail(err, PROBLEM_INVALID, NULL,
                              "--advertise-%s takes a URL that callers can reach, such as %s, or "
                              "`" NODE_URL_WITHHELD "`",
                              flag, via == TRANSPORT_HTTP ? "http://host:7420" : "tcp://host:7421");
}

bool node_check_settings(const settings *chosen, problem *err)
{
    if (chosen->node && !message_is_name(chosen->node))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "--node takes 1 to 64 of A-Z a-z 0-9 _ -, not \"%.80s\"", chosen->node);
    return check_url(chosen->advertise_http, TRANSPORT_HTTP, err) &&
           check_url(chosen->advertise_nng, TRANSPORT_NNG, err);
}
