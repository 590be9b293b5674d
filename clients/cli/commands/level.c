#include <string.h>

#include "clients/cli/commands/nodes.h"
#include "clients/cli/convert/convert.h"
#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

enum { MAX_SHOWN = 20 };

static void describe_left_out(const json_t *level)
{
    const json_t *left_out = json_object_get(level, "left_out");
    const json_int_t count = json_integer_value(json_object_get(level, "left_out_count"));
    for (size_t i = 0; i < json_array_size(left_out) && i < MAX_SHOWN; i++)
        show_sentence("  left out   {name} ({why})", json_array_get(left_out, i));
    if (count > MAX_SHOWN)
        output_print("  left out   %lld more", (long long)count - MAX_SHOWN);
}

static void describe(const json_t *level)
{
    show_sentence("Stored level {name}, with digest {digest}.", level);
    show_sentence("  triangles  {triangles}", level);
    if (json_integer_value(json_object_get(level, "degenerate")) > 0)
        show_sentence("  left out   {degenerate} without area", level);
    describe_left_out(level);
    show_sentence("  bounds     {min} to {max}", json_object_get(level, "bounds"));
    if (json_array_size(json_object_get(level, "materials")) > 0)
        show_sentence("  materials  {materials}", level);
}

/* Returns whether the nodes that stored it agree on its digest. */
static bool describe_all(const invocation *in, const json_t *outcomes)
{
    const char *first = NULL;
    bool agree = true;
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        const json_t *outcome = json_array_get(outcomes, i);
        const char *digest = show_text_of(json_object_get(outcome, "result"), "digest");
        if (!*digest)
            continue;
        first = first ? first : digest;
        agree = agree && strcmp(first, digest) == 0;
        if (!in->options[OPTION_JSON])
            output_print("Stored level %s on %s, with digest %s.", in->operands[0],
                         show_text_of(outcome, "url"), digest);
    }
    return agree;
}

static status put_everywhere(const invocation *in, const remote_request *request)
{
    json_t *outcomes = json_array();
    status result = nodes_ask(in, request, outcomes);
    if (!describe_all(in, outcomes))
        result = output_failure(STATUS_PROBLEM, "the digests differ, so worlds cannot move between "
                                                "these nodes; do they run one release?");
    json_decref(outcomes);
    return result;
}

static status put(const invocation *in)
{
    buffer file = {0};
    const remote_request request = {.op = &operations[OP_LEVEL_PUT],
                                    .parameters = in->operands,
                                    .fields = in->fields,
                                    .upload = &file};
    status result = files_read(in->operands[1], FILES_MAX_BYTES, &file);
    if (result == STATUS_OK)
        result = convert_mesh(in->operands[1], &file);
    if (result == STATUS_OK)
        result = in->options[OPTION_NODES] ? put_everywhere(in, &request)
                                           : command_ask(in, &request, describe, NULL);
    buffer_release(&file);
    return result;
}

const command command_level_put = {
    .group = "level",
    .name = "put",
    .operands = "NAME FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Stores a mesh file as a level, or replaces one.",
    .notes = "FILE is Wavefront OBJ, FBX or glTF, which may have a .bin beside it or use Draco.\n"
             "A FILE of - is standard input.\n",
    .options = OPTION_BIT(OPTION_NODES),
    .menu = {.type = &msg_level_upload_type, .op = &operations[OP_LEVEL_PUT]},
    .run = put,
};
