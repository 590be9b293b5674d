#include "clients/cli/commands/command.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/verdict.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

static status run(const invocation *in)
{
    if (!json_object_get(in->fields, "target") == !json_object_get(in->fields, "point"))
        return output_failure(STATUS_USAGE, "a lane needs either --target or --point");
    const status result = command_take_id(in, 1, "shooter");
    return result == STATUS_OK ? command_ask_one(in, OP_LANES, "lanes", verdict_print, "can_fire")
                               : result;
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
