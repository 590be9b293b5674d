#include "clients/cli/commands/command.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "clients/cli/output/verdict.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

static status check(const invocation *in, json_t *batch)
{
    const remote_request request = {
        .op = &operations[OP_LANES], .parameters = in->operands, .fields = batch};
    remote_reply reply = {0};
    const status result = remote_call(&in->daemon, &request, &reply);
    if (result != STATUS_OK)
        return result;
    const json_t *lane = json_array_get(json_object_get(reply.message, "lanes"), 0);
    const bool is_answered = lane != NULL;
    const bool can_fire = json_is_true(json_object_get(lane, "can_fire"));
    if (is_answered)
        (in->options[OPTION_JSON] ? show_json : verdict_print)(lane);
    remote_reply_release(&reply);
    if (!is_answered)
        return output_failure(STATUS_NO_DAEMON, "the answer from %s holds no lane",
                              http_url(in->daemon.link));
    return can_fire ? STATUS_OK : STATUS_REFUSED;
}

static status run(const invocation *in)
{
    if (!json_object_get(in->fields, "target") == !json_object_get(in->fields, "point"))
        return output_failure(STATUS_USAGE, "a lane needs either --target or --point");
    status result = command_take_id(in, 1, "shooter");
    if (result != STATUS_OK)
        return result;
    json_t *batch = json_pack("{s:[O]}", "lanes", in->fields);
    result = batch ? check(in, batch) : output_no_memory();
    json_decref(batch);
    return result;
}

const command command_lane = {
    .name = "lane",
    .operands = "WORLD SHOOTER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Checks a line of fire for friends and walls.",
    .notes = "Give --target or --point. One setting is written as --lane.radius 0.8.\n"
             "Exits with 1 unless the shooter can fire.\n",
    .menu = {.type = &msg_lane_query_type, .withheld = " shooter "},
    .run = run,
};
