#include "clients/cli/commands/command.h"

#include "clients/cli/input/values.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"

const command *const commands[] = {
    &command_worlds,         &command_level_put, &command_fire,          &command_lane,
    &command_sight,          &command_odds,      &command_threats,       &command_preview,
    &command_events,         &command_dump,      &command_snapshot_save, &command_snapshot_restore,
    &command_move,           &command_drain,     &command_arsenal_check, &command_arsenal_import,
    &command_arsenal_export, &command_call,      &command_mcp,           NULL,
};

status command_ask(const invocation *in, const remote_request *request,
                   void (*describe)(const json_t *reply), const char *verdict)
{
    remote_reply reply = {0};
    const status result = remote_call(&in->daemon, request, &reply);
    if (result != STATUS_OK)
        return result;
    (in->options[OPTION_JSON] ? show_json : describe)(reply.message);
    const bool is_refused = verdict && json_is_false(json_object_get(reply.message, verdict));
    remote_reply_release(&reply);
    return is_refused ? STATUS_REFUSED : STATUS_OK;
}

status command_ask_one(const invocation *in, operation_id id, const char *list,
                       void (*describe)(const json_t *answer), const char *verdict)
{
    json_t *batch = json_pack("{s:[O]}", list, in->fields);
    if (!batch)
        return output_no_memory();
    const remote_request request = {
        .op = &operations[id], .parameters = in->operands, .fields = batch};
    remote_reply reply = {0};
    status result = remote_call(&in->daemon, &request, &reply);
    json_decref(batch);
    if (result != STATUS_OK)
        return result;
    const json_t *answer = json_array_get(json_object_get(reply.message, list), 0);
    if (answer)
        (in->options[OPTION_JSON] ? show_json : describe)(answer);
    if (!answer)
        result = output_failure(STATUS_NO_DAEMON, "the answer from %s holds no result",
                                http_url(in->daemon.link));
    else if (json_object_get(answer, "reason") ||
             (verdict && !json_is_true(json_object_get(answer, verdict))))
        result = STATUS_REFUSED;
    remote_reply_release(&reply);
    return result;
}

status command_take_id(const invocation *in, size_t index, const char *field)
{
    if (index >= in->operand_count)
        return STATUS_OK;
    json_t *id = NULL;
    const status result =
        values_read(&(value_type){.kind = VALUE_INT}, "an actor's id", in->operands[index], &id);
    if (result != STATUS_OK)
        return result;
    return json_object_set_new(in->fields, field, id) == 0 ? STATUS_OK : output_no_memory();
}
