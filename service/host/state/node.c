#include "service/host/state/node.h"

#include <string.h>

#include "service/base/message.h"
#include "service/host/config/node_settings.h"

void node_note_listener(host *h, transport via, const char *url)
{
    if (h->settings.node && !atomic_load(&h->listening_at[via]) &&
        node_url_names_one_host(url, via))
        atomic_store(&h->listening_at[via], url);
}

static const char *advertised(host *h, transport via, const char *chosen)
{
    if (!chosen)
        return atomic_load(&h->listening_at[via]);
    return strcmp(chosen, NODE_URL_WITHHELD) == 0 ? NULL : chosen;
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
