#include "clients/cli/command.h"
#include "clients/cli/show.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

static void describe(const json_t *level)
{
    show_sentence("Stored level {name}, with digest {digest}.", level);
    show_sentence("  triangles  {triangles}", level);
    if (json_integer_value(json_object_get(level, "degenerate")) > 0)
        show_sentence("  left out   {degenerate} without area", level);
    show_sentence("  bounds     {min} to {max}", json_object_get(level, "bounds"));
    if (json_array_size(json_object_get(level, "materials")) > 0)
        show_sentence("  materials  {materials}", level);
}

static status put(const invocation *in)
{
    const remote_request request = {.op = &operations[OP_LEVEL_PUT],
                                    .parameters = in->operands,
                                    .fields = in->fields,
                                    .upload_path = in->operands[1]};
    return command_ask(in, &request, describe, NULL);
}

const command command_level_put = {
    .group = "level",
    .name = "put",
    .operands = "NAME FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Stores a mesh file as a level, or replaces one.",
    .notes = "FILE is Wavefront OBJ or glTF. A FILE of - is standard input.\n",
    .menu = {.type = &msg_level_upload_type, .op = &operations[OP_LEVEL_PUT]},
    .run = put,
};
