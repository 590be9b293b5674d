#include "clients/cli/output/event_text.h"

#include <string.h>

#include "clients/cli/output/show.h"

static const struct {
    const char *type, *pattern;
} sentences[] = {
    {"shot", "actor {actor} fires {weapon} in mode {mode}; ammo {ammo}"},
    {"bullet_spawn", "{bullet} #{bullet_id} leaves {position}"},
    {"hit", "{bullet} #{bullet_id} hits [friendly {friendly}]actor {victim} "
            "({kind}[, {zone}][, {effect}]) for {damage}; health {health}"},
    {"impact", "{bullet} #{bullet_id} meets the map at {position}[, obstacle {obstacle}]"
               "[, {material}]: {outcome}"},
    {"explosion", "{bullet} #{bullet_id} explodes at {position}, radius {radius}"},
    {"bullet_end", "{bullet} #{bullet_id} ends at {position}: {reason}"},
    {"damage", "actor {victim} loses {amount} health, and has {health}"},
    {"death", "actor {victim} dies[, killed by actor {attacker}]"},
    {"weapon_state", "actor {actor}'s {weapon} is {state}"},
    {"shot_held", "actor {actor} holds fire, for the lane is not clear"},
    {"prediction", "prediction {prediction}[ of actor {actor}] is [confirmed{confirmed}]"
                   "[denied: {reason}]"},
    {"multi_press", "actor {actor} presses mode {mode} of {weapon} during mode {busy_mode}"},
    {"dry_fire", "actor {actor}'s {weapon} is out of ammunition"},
    {"heal", "actor {victim} is healed by {amount}; health {health}"},
    {"effect", "actor {victim} has the effect {name} for {duration} s[, renewed{renewed}]"},
    {"overload", "the limit {limit} is reached; dropped {dropped}"},
};

static void write_members(buffer *line, const json_t *event)
{
    buffer_text(line, show_text_of(event, "type"));
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)event, name, value) {
        if (strcmp(name, "type") == 0 || strcmp(name, "seq") == 0 || strcmp(name, "time") == 0)
            continue;
        buffer_format(line, " %s=", name);
        show_value(line, value);
    }
}

void event_text_write(buffer *line, const json_t *event)
{
    for (size_t i = 0; i < sizeof sentences / sizeof *sentences; i++) {
        if (strcmp(show_text_of(event, "type"), sentences[i].type) == 0) {
            show_pattern(line, sentences[i].pattern, event);
            return;
        }
    }
    write_members(line, event);
}
