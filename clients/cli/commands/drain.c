#include "clients/cli/commands/nodes.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

static void describe(const json_t *reply)
{
    show_sentence("It takes no new world, and stops when it has none. It has {worlds}.", reply);
}

static status run(const invocation *in)
{
    const remote_request request = {.op = &operations[OP_DRAIN], .fields = in->fields};
    if (in->operand_count == 0 && !in->options[OPTION_NODES])
        return command_ask(in, &request, describe, NULL);
    if (in->operand_count == 0)
        return output_failure(STATUS_USAGE, "say which of the nodes to drain, by its name or URL");
    invocation at_node = *in;
    status result = nodes_find(in, in->operands[0], &at_node.daemon);
    if (result == STATUS_OK)
        result = command_ask(&at_node, &request, describe, NULL);
    http_destroy(at_node.daemon.link);
    return result;
}

const command command_drain = {
    .name = "drain",
    .operands = "[NODE]",
    .most_operands = 1,
    .summary = "Has a daemon refuse new worlds, and stop with its last.",
    .notes = "NODE is a URL, or a name among --nodes or behind the proxy at --url.\n"
             "Without it the daemon is the one at --url. A drain cannot be called off.\n",
    .options = OPTION_BIT(OPTION_NODES),
    .menu = {.type = &msg_drain_type},
    .run = run,
};
