#include "clients/cli/commands/command.h"
#include "clients/cli/output/event_tree.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "clients/cli/output/verdict.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

static void describe(const json_t *reply)
{
    if (!json_is_true(json_object_get(reply, "accepted"))) {
        show_sentence("Refused: {reason}[: {detail}].[ The weapon is ready in {ready_in} s.]",
                      reply);
        if (json_object_get(reply, "lane_result"))
            verdict_print(json_object_get(reply, "lane_result"));
    } else if (!event_tree_print(json_object_get(reply, "events"))) {
        show_sentence("Accepted, but no shot has left yet.[ The weapon is ready in {ready_in} s.]",
                      reply);
    }
}

static status ask(const invocation *in, operation_id id)
{
    const remote_request request = {
        .op = &operations[id], .parameters = in->operands, .fields = in->fields};
    const status result = command_take_id(in, 1, "actor");
    return result == STATUS_OK ? command_ask(in, &request, describe, "accepted") : result;
}

static status fire(const invocation *in)
{
    return ask(in, OP_FIRE);
}

static status preview(const invocation *in)
{
    const bool spawns = json_object_get(in->fields, "bullet") != NULL;
    if (!spawns && in->operand_count < 2)
        return output_failure(STATUS_USAGE, "a preview needs an ACTOR, or a --bullet to launch");
    if (json_object_set_new(in->fields, "do", json_string(spawns ? "spawn" : "fire")) != 0)
        return output_no_memory();
    return ask(in, OP_PREVIEW);
}

const command command_fire = {
    .name = "fire",
    .operands = "WORLD ACTOR",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Fires an actor's weapon once, now.",
    .notes = "The clock stands, so a projectile flies only in later ticks.\n"
             "Exits with 1 if the shot is not accepted.\n",
    .menu = {.type = &msg_command_type,
             .withheld = " actor do at weapon ammo amount bullet origin direction run jump "},
    .run = fire,
};

const command command_preview = {
    .name = "preview",
    .operands = "WORLD [ACTOR]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Shows as a tree all that a shot would do, and changes nothing.",
    .notes = "With --bullet it is a `spawn` of that bullet, and ACTOR may be left out.\n"
             "Exits with 1 if the shot would not be accepted.\n",
    .menu = {.type = &msg_command_type,
             .withheld = " actor do at weapon ammo amount direction run jump "},
    .run = preview,
};
