#include "clients/cli/output/verdict.h"

#include <string.h>

#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"

/* The first row that fits is used. */
static const struct {
    const char *member, *value, *pattern;
} sentences[] = {
    {"verdict", "", "No verdict: {reason}[: {detail}]."},
    {"cause", "self", "Blocked: the shot would harm the shooter."},
    {"cause", "allowance", "Blocked: the shot is too long a chain to check."},
    {"verdict", "clear", "Clear."},
    {"verdict", "grazing", "Grazing friend {blocker}[, which is allowed{can_fire}]."},
    {"verdict", "blocked_by_friendly", "Blocked by friend {blocker}."},
    {"verdict", "blocked_by_geometry", "Blocked by the map."},
    {"verdict", "muzzle_blocked", "Blocked by friend {blocker}, who is at the muzzle."},
};

static const char *sentence_for(const json_t *lane)
{
    for (size_t i = 0; i < sizeof sentences / sizeof *sentences; i++)
        if (strcmp(show_text_of(lane, sentences[i].member), sentences[i].value) == 0)
            return sentences[i].pattern;
    return "The verdict is {verdict}.";
}

void verdict_print(const json_t *lane)
{
    show_sentence(sentence_for(lane), lane);
    if (json_object_get(lane, "closest_approach"))
        show_sentence("The nearest friend's gap to the lane is {closest_approach}.", lane);
    const double wait = json_number_value(json_object_get(lane, "seconds_until_fire"));
    if (wait > 0)
        show_sentence("Friends will be out of the way in {seconds_until_fire} s.", lane);
    else if (wait < 0)
        output_print("Waiting is not known to help.");
    if (!show_is_zero(json_object_get(lane, "sidestep")))
        show_sentence("A step of {sidestep} opens the lane.", lane);
    if (json_is_true(json_object_get(lane, "can_fire")) &&
        json_is_false(json_object_get(lane, "geometry_checked")))
        output_print("The map was not checked.");
}
