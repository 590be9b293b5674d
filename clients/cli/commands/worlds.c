#include "clients/cli/commands/nodes.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/operations.h"

static const struct {
    const char *heading, *pattern;
} columns[] = {
    {"WORLD", "{id}[ (unavailable){unavailable}]"},
    {"TIME", "{time}"},
    {"FRAME", "{frame}"},
    {"LEVEL", "{level}"},
    {"ACTORS", "{actor_count}"},
    {"BULLETS", "{bullet_count}"},
};
enum { COLUMN_COUNT = sizeof columns / sizeof *columns, GAP = 2 };

/* Appends a world's row, or with none the headings, and widens the columns that are too narrow. */
static void write_row(buffer *line, const json_t *world, size_t widths[COLUMN_COUNT])
{
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const size_t start = line->size;
        show_pattern(line, world ? columns[i].pattern : columns[i].heading, world);
        const size_t width = line->size - start;
        widths[i] = width > widths[i] ? width : widths[i];
        if (i + 1 < COLUMN_COUNT)
            buffer_format(line, "%*s", (int)(widths[i] - width + GAP), "");
    }
}

static void describe_all(const json_t *worlds)
{
    const size_t count = json_array_size(worlds);
    if (count == 0) {
        output_print("There are no worlds.");
        return;
    }
    buffer line = {0};
    size_t widths[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        write_row(&line, json_array_get(worlds, i), widths);
        line.size = 0;
    }
    for (size_t i = 0; i <= count; i++) {
        write_row(&line, i > 0 ? json_array_get(worlds, i - 1) : NULL, widths);
        output_line(&line);
    }
    buffer_release(&line);
}

static void describe(const json_t *reply)
{
    describe_all(json_object_get(reply, "worlds"));
}

static status list_everywhere(const invocation *in, const remote_request *request)
{
    json_t *outcomes = json_array(), *worlds = json_array();
    status result = nodes_ask(in, request, outcomes);
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        const json_t *reply = json_object_get(json_array_get(outcomes, i), "result");
        json_t *some = json_object_get(reply, "worlds");
        if (json_is_array(some) && json_array_extend(worlds, some) != 0)
            result = output_no_memory();
    }
    /* With a node down, nobody can say that there are none. */
    if (!in->options[OPTION_JSON] && (result == STATUS_OK || json_array_size(worlds) > 0))
        describe_all(worlds);
    json_decref(worlds);
    json_decref(outcomes);
    return result;
}

static status run(const invocation *in)
{
    const remote_request request = {.op = &operations[OP_WORLD_LIST]};
    return in->options[OPTION_NODES] ? list_everywhere(in, &request)
                                     : command_ask(in, &request, describe, NULL);
}

const command command_worlds = {
    .name = "worlds",
    .operands = "",
    .summary = "Lists the worlds.",
    .options = OPTION_BIT(OPTION_NODES),
    .run = run,
};
