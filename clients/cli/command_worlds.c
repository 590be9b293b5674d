#include "clients/cli/command.h"
#include "clients/cli/say.h"
#include "clients/cli/show.h"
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

static void describe(const json_t *reply)
{
    const json_t *worlds = json_object_get(reply, "worlds");
    const size_t count = json_array_size(worlds);
    if (count == 0) {
        say("There are no worlds.");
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
        say_line(&line);
    }
    buffer_release(&line);
}

static status run(const invocation *in)
{
    return command_ask(in, &(remote_request){.op = &operations[OP_WORLD_LIST]}, describe, NULL);
}

const command command_worlds = {
    .name = "worlds",
    .operands = "",
    .summary = "Lists the worlds.",
    .run = run,
};
