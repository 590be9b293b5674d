#include <string.h>

#include "clients/cli/commands/command.h"
#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"
#include "service/codec/json/json_write.h"

static void report_saved(const invocation *in, size_t size)
{
    if (!in->options[OPTION_JSON]) {
        output_print("Saved world %s to %s (%zu bytes).", in->operands[0], in->operands[1], size);
        return;
    }
    buffer line = {0};
    buffer_text(&line, "{\"world\":");
    json_write_string(&line, in->operands[0]);
    buffer_text(&line, ",\"file\":");
    json_write_string(&line, in->operands[1]);
    buffer_format(&line, ",\"bytes\":%zu}", size);
    output_line(&line);
    buffer_release(&line);
}

static status save(const invocation *in)
{
    const char *path = in->operands[1];
    if (files_is_terminal_output(path))
        return output_failure(STATUS_USAGE, "a snapshot is not text; name a file, or use a pipe");
    const remote_request request = {
        .op = &operations[OP_SNAPSHOT_GET], .parameters = in->operands, .download_path = path};
    remote_reply reply = {0};
    const status result = remote_call(&in->daemon, &request, &reply);
    if (result == STATUS_OK && strcmp(path, "-") != 0)
        report_saved(in, reply.saved_bytes);
    remote_reply_release(&reply);
    return result;
}

static void describe_restored(const json_t *world)
{
    show_sentence("Restored world {id} at time {time}, with epoch {epoch}.", world);
}

static status restore(const invocation *in)
{
    const char *const *replaced = &in->options[OPTION_REPLACE];
    const remote_request request = {.op =
                                        &operations[*replaced ? OP_SNAPSHOT_PUT : OP_WORLD_RESTORE],
                                    .parameters = replaced,
                                    .fields = in->fields,
                                    .upload_path = in->operands[0]};
    return command_ask(in, &request, describe_restored, NULL);
}

const command command_snapshot_save = {
    .group = "snapshot",
    .name = "save",
    .operands = "WORLD FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Saves a world, whole but for its level.",
    .notes = "FILE is replaced in one step, or not at all. A FILE of - is standard output.\n",
    .run = save,
};

const command command_snapshot_restore = {
    .group = "snapshot",
    .name = "restore",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Restores a saved world, as a new one or in place of another.",
    .notes = "The daemon must have the world's level. A FILE of - is standard input.\n",
    .options = OPTION_BIT(OPTION_REPLACE),
    .menu = {.type = &msg_world_copy_type},
    .run = restore,
};
