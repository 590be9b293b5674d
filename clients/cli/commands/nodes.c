#include "clients/cli/commands/nodes.h"

#include <string.h>

#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/operations.h"
#include "service/base/message.h"

enum { MAX_NODES = 256 };

typedef struct {
    remote items[MAX_NODES];
    size_t count;
} node_list;

/* Releases `url`. */
static status open_node(const invocation *in, buffer *url, remote *node)
{
    buffer_append(url, "", 1);
    *node = in->daemon;
    node->link = NULL;
    node->is_one_of_many = true;
    const status result = url->failed ? output_no_memory()
                                      : http_create_like(in->daemon.link, url->bytes, &node->link);
    buffer_release(url);
    return result;
}

/* Every URL is checked before anything is sent. */
static status open_all(const invocation *in, node_list *list)
{
    for (const char *at = in->options[OPTION_NODES];; at++) {
        if (list->count == MAX_NODES)
            return output_failure(STATUS_USAGE, "--nodes takes at most %d URLs", MAX_NODES);
        const size_t size = strcspn(at, ",");
        buffer url = {0};
        buffer_append(&url, at, size);
        remote *node = &list->items[list->count++];
        const status result = open_node(in, &url, node);
        if (result != STATUS_OK)
            return result;
        for (const remote *earlier = list->items; earlier < node; earlier++)
            if (strcmp(http_url(earlier->link), http_url(node->link)) == 0)
                return output_failure(STATUS_USAGE, "--nodes has %s twice", http_url(node->link));
        at += size;
        if (!*at)
            return STATUS_OK;
    }
}

static void close_all(node_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        http_destroy(list->items[i].link);
}

static status ask_one(const remote *node, const remote_request *request, json_t *outcomes)
{
    remote_reply reply = {0};
    remote_failure failure = {0};
    const status result = remote_try(node, request, &reply, &failure);
    const char *url = http_url(node->link), *why = failure.text.size ? failure.text.bytes : "";
    json_t *outcome = reply.message ? json_pack("{ss sO}", "url", url, "result", reply.message)
                      : failure.problem
                          ? json_pack("{ss sO}", "url", url, "error", failure.problem)
                          : json_pack("{ss s{ss}}", "url", url, "error", "detail", why);
    if (*why)
        output_error("%s", why);
    if (outcome && node->shows_problems)
        show_json(outcome);
    remote_reply_release(&reply);
    remote_failure_release(&failure);
    return json_array_append_new(outcomes, outcome) == 0 ? result : output_no_memory();
}

status nodes_ask(const invocation *in, const remote_request *request, json_t *outcomes)
{
    node_list list = {0};
    status result = outcomes ? open_all(in, &list) : output_no_memory();
    const size_t count = result == STATUS_OK ? list.count : 0;
    for (size_t i = 0; i < count; i++) {
        const status asked = ask_one(&list.items[i], request, outcomes);
        result = result == STATUS_OK ? asked : result;
    }
    close_all(&list);
    return result;
}

/* One attempt, and in silence: a node that is down must not hold up the work on another. */
static bool has_name(remote node, const char *name, buffer *failures)
{
    remote_reply info = {0};
    remote_failure failure = {0};
    node.retries = 0;
    (void)remote_try(&node, &(remote_request){.op = &operations[OP_INFO]}, &info, &failure);
    if (failure.text.size > 0)
        buffer_format(failures, "; %s", failure.text.bytes);
    const bool has = strcmp(show_text_of(json_object_get(info.message, "node"), "name"), name) == 0;
    remote_reply_release(&info);
    remote_failure_release(&failure);
    return has;
}

static status find_listed(const invocation *in, const char *name, remote *node)
{
    node_list list = {0};
    buffer failures = {0};
    status result = open_all(in, &list);
    for (size_t i = 0; result == STATUS_OK && i < list.count && !node->link; i++) {
        if (has_name(list.items[i], name, &failures)) {
            *node = list.items[i];
            list.items[i].link = NULL;
        }
    }
    if (result == STATUS_OK && !node->link)
        result = output_failure(STATUS_NO_DAEMON, "none of --nodes answers to the name %s%.*s",
                                name, (int)failures.size, failures.size ? failures.bytes : "");
    buffer_release(&failures);
    close_all(&list);
    return result;
}

status nodes_find(const invocation *in, const char *word, remote *node)
{
    *node = (remote){0};
    const bool is_name = message_is_name(word);
    if (is_name && in->options[OPTION_NODES])
        return find_listed(in, word, node);
    buffer url = {0};
    if (is_name)
        buffer_format(&url, "%s/nodes/", http_url(in->daemon.link));
    buffer_text(&url, word);
    return open_node(in, &url, node);
}
