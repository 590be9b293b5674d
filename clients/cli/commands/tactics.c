/* The commands that ask one of a bot's queries about one actor. */
#include "clients/cli/commands/command.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

static status ask(const invocation *in, operation_id id, const char *list, const char *subject,
                  void (*describe)(const json_t *answer))
{
    const status result = command_take_id(in, 1, subject);
    return result == STATUS_OK ? command_ask_one(in, id, list, describe, NULL) : result;
}

static bool is_refused(const json_t *answer)
{
    if (json_object_get(answer, "reason"))
        show_sentence("No answer: {reason}[: {detail}].", answer);
    return json_object_get(answer, "reason") != NULL;
}

static void list_each(const json_t *items, const char *pattern, const char *none)
{
    for (size_t i = 0; i < json_array_size(items); i++)
        show_sentence(pattern, json_array_get(items, i));
    if (json_array_size(items) == 0)
        output_print("%s", none);
}

static void describe_sight(const json_t *answer)
{
    if (!is_refused(answer))
        list_each(json_object_get(answer, "seen"),
                  "Actor {actor} is {distance} away, with an exposure of {exposure}.",
                  "Nobody is in sight.");
}

static void describe_odds(const json_t *answer)
{
    if (is_refused(answer))
        return;
    show_sentence(
        "The chance to hit is {hit_chance}, and to kill {kill_chance}. The mean damage is "
        "{damage}.",
        answer);
    show_sentence("The chance to harm a friend is {friend_chance}, and the shooter {self_chance}.",
                  answer);
}

static void describe_threats(const json_t *answer)
{
    if (is_refused(answer))
        return;
    list_each(json_object_get(answer, "incoming"),
              "In {seconds} s: {damage} {kind} damage from {bullet}[, fired by {attacker}].",
              "Nothing is coming.");
    const json_t *dodge = json_object_get(answer, "dodge");
    if (dodge)
        show_sentence(show_is_zero(dodge) ? "No dodge was found."
                                          : "A step of {dodge} avoids it all.",
                      answer);
}

static status sight(const invocation *in)
{
    return ask(in, OP_SIGHT, "sights", "actor", describe_sight);
}

static status odds(const invocation *in)
{
    return ask(in, OP_ODDS, "odds", "shooter", describe_odds);
}

static status threats(const invocation *in)
{
    return ask(in, OP_THREATS, "threats", "actor", describe_threats);
}

const command command_sight = {
    .name = "sight",
    .operands = "WORLD ACTOR",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Lists the non-friends whom an actor sees.",
    .menu = {.type = &msg_sight_query_type, .withheld = " actor "},
    .run = sight,
};

const command command_odds = {
    .name = "odds",
    .operands = "WORLD SHOOTER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Estimates a shot's chances to hit, to kill and to harm a friend.",
    .notes = "Give --target or --point.\n",
    .menu = {.type = &msg_odds_query_type, .withheld = " shooter "},
    .run = odds,
};

const command command_threats = {
    .name = "threats",
    .operands = "WORLD ACTOR",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Lists the bullets in flight that will harm an actor, and a dodge.",
    .menu = {.type = &msg_threat_query_type, .withheld = " actor "},
    .run = threats,
};
