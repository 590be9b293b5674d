#include <string.h>

#include "clients/cli/commands/command.h"
#include "clients/cli/commands/help.h"
#include "clients/cli/input/files.h"
#include "clients/cli/input/url_target.h"
#include "clients/cli/input/values.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/operations.h"

/* Operations that share a method differ in their path's parameters. */
static const operation *find_operation(const invocation *in)
{
    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (strcmp(op->method, in->method) == 0 && target_parameter_count(op) == in->operand_count)
            return op;
    return NULL;
}

static status read_fields(const invocation *in, json_t **fields)
{
    const char *data = in->options[OPTION_DATA];
    const status result = values_read_json("--data", data ? data : "{}", fields);
    if (result != STATUS_OK)
        return result;
    if (!json_is_object(*fields))
        return output_failure(STATUS_USAGE, "--data must be a JSON object");
    return json_object_update_recursive(*fields, in->fields) == 0 ? STATUS_OK : output_no_memory();
}

static bool is_text(const char *media_type)
{
    return strncmp(media_type, "text/", 5) == 0 || strcmp(media_type, "application/json") == 0;
}

static void print_lines(const buffer *text)
{
    buffer line = {0};
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] != '\n')
            buffer_append(&line, &text->bytes[i], 1);
        if (text->bytes[i] == '\n' || i + 1 == text->size)
            output_line(&line);
    }
    buffer_release(&line);
}

static status download(const invocation *in, const remote_request *request)
{
    const char *path = in->options[OPTION_OUTPUT] ? in->options[OPTION_OUTPUT] : "-";
    const bool is_terminal = files_is_terminal_output(path);
    if (is_terminal && !is_text(request->op->download))
        return output_failure(STATUS_USAGE, "%s does not return text; give --output, or use a pipe",
                              in->method);
    remote_reply reply = {0};
    remote_request saving = *request;
    saving.download_path = is_terminal ? NULL : path;
    const status result = remote_call(&in->daemon, &saving, &reply);
    if (result == STATUS_OK && is_terminal)
        print_lines(&reply.file);
    remote_reply_release(&reply);
    return result;
}

static status run(const invocation *in)
{
    const operation *op = find_operation(in);
    if (!op || !op->upload != !in->options[OPTION_FILE])
        return help_refuse_operands(in);
    if (op->download && strcmp(op->download, "text/event-stream") == 0)
        return output_failure(STATUS_USAGE, "%s never ends; use `downrange events WORLD --follow`",
                              op->method);
    if (in->options[OPTION_OUTPUT] && !op->download)
        return output_failure(STATUS_USAGE, "%s returns no file for --output", op->method);

    remote_request request = {
        .op = op, .parameters = in->operands, .upload_path = in->options[OPTION_FILE]};
    status result = read_fields(in, &request.fields);
    if (result == STATUS_OK)
        result = op->download ? download(in, &request)
                              : command_ask(in, &request, show_json_indented, "accepted");
    json_decref(request.fields);
    return result;
}

const command command_call = {
    .name = "call",
    .operands = "METHOD [WORLD|NAME]",
    .most_operands = COMMAND_MAX_OPERANDS,
    .summary = "Makes any call but a stream, and prints the reply as JSON.",
    .notes = "Every field of the request is an option, which `call METHOD --help` lists.\n"
             "Exits with 1 if the reply says `accepted: false`.\n",
    .options = OPTION_BIT(OPTION_DATA) | OPTION_BIT(OPTION_FILE) | OPTION_BIT(OPTION_OUTPUT),
    .takes_method = true,
    .run = run,
};
