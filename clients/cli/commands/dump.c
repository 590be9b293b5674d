#include "clients/cli/commands/command.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/operations.h"

enum { NAME_WIDTH = 28, INDENT = 2 };

static void print_members(buffer *line, json_t *object, int indent)
{
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        if (json_is_object(value)) {
            output_print("%*s%s", indent, "", name);
            print_members(line, value, indent + INDENT);
        } else {
            buffer_format(line, "%*s%-*s ", indent, "", NAME_WIDTH - indent, name);
            show_value(line, value);
            output_line(line);
        }
    }
}

static void describe(const json_t *dump)
{
    buffer line = {0};
    print_members(&line, (json_t *)dump, 0);
    buffer_release(&line);
}

static status run(const invocation *in)
{
    const operation *op = &operations[in->operand_count ? OP_WORLD_DUMP : OP_PROCESS_DUMP];
    return command_ask(in, &(remote_request){.op = op, .parameters = in->operands}, describe, NULL);
}

const command command_dump = {
    .name = "dump",
    .operands = "[WORLD]",
    .most_operands = 1,
    .summary = "Prints the statistics of a world, or of the whole daemon.",
    .run = run,
};
