#include "service/host/node.h"

#include <ctype.h>
#include <string.h>

#include "service/base/message.h"
#include "service/base/text.h"

#define WITHHELD "none"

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

static bool names_one_host(const char *url, transport via)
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
    if (!url || strcmp(url, WITHHELD) == 0)
        return true;
    bool ok =
        names_one_host(url, via) && (via == TRANSPORT_HTTP || strchr(place_in(url, via), ':'));
    for (const char *at = url; *at; at++)
        ok = ok && isgraph((unsigned char)*at) && !strchr("@?#", *at);
    const char *flag = via == TRANSPORT_HTTP ? "http" : "nng";
    return ok || problem_fail(err, PROBLEM_INVALID, NULL,
                              "--advertise-%s takes a URL that callers can reach, such as %s, or "
                              "`" WITHHELD "`",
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

void node_note_listener(host *h, transport via, const char *url)
{
    if (h->settings.node && !atomic_load(&h->listening_at[via]) && names_one_host(url, via))
        atomic_store(&h->listening_at[via], url);
}

static const char *advertised(host *h, transport via, const char *chosen)
{
    if (!chosen)
        return atomic_load(&h->listening_at[via]);
    return strcmp(chosen, WITHHELD) == 0 ? NULL : chosen;
}

bool node_describe(host *h, msg_node *description)
{
    const char *name = h->settings.node;
    const char *http = advertised(h, TRANSPORT_HTTP, h->settings.advertise_http);
    const char *nng = advertised(h, TRANSPORT_NNG, h->settings.advertise_nng);
    *description =
        (msg_node){.name = name,
                   .http = http,
                   .nng = nng,
                   .has = {.name = name != NULL, .http = http != NULL, .nng = nng != NULL}};
    return name || http || nng;
}

bool node_refuse_id(const host *h, const char *id, problem *err)
{
    const char *ours = h->settings.node;
    const size_t size = strcspn(id, ".");
    const bool has_node = id[size] == '.' && size > 0 && size < HOSTED_NAME_SIZE;
    if (ours && has_node && (strlen(ours) != size || strncmp(id, ours, size) != 0))
        return problem_fail(err, PROBLEM_MISDIRECTED, NULL,
                            "world \"%.130s\" belongs to node \"%.*s\", and this is node \"%s\"; "
                            "call the `node` that its creation gave",
                            id, (int)size, id, ours);
    if (ours && !has_node)
        return problem_fail(err, PROBLEM_NOT_FOUND, NULL,
                            "there is no world \"%.130s\"; ids on this node start with \"%s.\"", id,
                            ours);
    return problem_fail(err, PROBLEM_NOT_FOUND, NULL, "there is no world \"%.130s\"", id);
}
