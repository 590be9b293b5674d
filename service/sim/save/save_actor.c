#include "service/sim/bullets/effect.h"
#include "service/sim/movement/character.h"
#include "service/sim/save/save.h"
#include "service/sim/save/saved_fields.h"

void save_allegiance(const allegiance *live, msg_saved_allegiance *saved)
{
    ALLEGIANCE_FIELDS(SAVE)
}

static void save_hitbox(const hitbox *live, msg_saved_hitbox *saved)
{
    HITBOX_FIELDS(SAVE)
    SAVE_TEXT(zone, zone);
}

static bool save_stance(const pose *live, const hitbox *hitboxes, size_t first, arena *memory,
                        msg_saved_stance *saved)
{
    STANCE_FIELDS(SAVE)
    saved->rotation = live->has_rotation ? live->rotation : (dquat){0};
    if (!SAVE_LIST(memory, &saved->hitboxes, live->hitbox_count))
        return false;
    for (size_t i = 0; i < live->hitbox_count; i++)
        save_hitbox(&hitboxes[first + i], &saved->hitboxes.items[i]);
    return true;
}

static bool save_history(const pose_history *live, arena *memory, msg_saved_keyframe_list *saved)
{
    bool ok = SAVE_LIST(memory, saved, live->keyframes.count - live->oldest);
    for (size_t i = 0; ok && i < saved->count; i++) {
        const keyframe *key = &live->keyframes.items[live->oldest + i];
        saved->items[i].time_ns = key->time_ns;
        ok = save_stance(&key->pose, live->hitboxes.items, key->first_hitbox, memory,
                         &saved->items[i].stance);
    }
    return ok;
}

static void save_orders(const shot_options *live, msg_saved_orders *saved)
{
    ORDERS_FIELDS(SAVE)
    SAVE_TEXT(zone, zone);
    saved->aim = live->aim;
}

static void save_trigger(const trigger *live, msg_saved_mode *saved)
{
    TRIGGER_FIELDS(SAVE)
    save_orders(&live->options, &saved->pending);
}

static void save_cycle(const cycle *live, msg_saved_mode *saved)
{
    /* In any other phase these are left over from an earlier cycle. */
    saved->began_ns = live->phase == CYCLE_CHARGE ? live->began_ns : 0;
    saved->shots = live->phase == CYCLE_BURST ? live->shots : 0;
    SAVE_DUE(due_ns, due_ns);
    saved->phase = live->phase;
    save_orders(&live->options, &saved->active);
}

static bool save_slot(const weapon_slot *live, arena *memory, msg_saved_slot *saved)
{
    SLOT_FIELDS(SAVE)
    saved->weapon = live->def->name;
    saved->ready_ns =
        (msg_int_list){arena_copy(memory, live->ready_ns, MAX_MODES, sizeof(int64_t)), MAX_MODES};
    saved->spun =
        (msg_int_list){arena_copy(memory, live->spun, MAX_MODES, sizeof(int64_t)), MAX_MODES};
    return saved->ready_ns.items && saved->spun.items;
}

static void save_prediction(const prediction *live, msg_saved_prediction *saved)
{
    PREDICTION_FIELDS(SAVE)
}

/* How many modes to save: a trigger that is up, and owes and does nothing, has nothing to remember.
 */
static size_t modes_in_use(const loadout *live)
{
    size_t count = MAX_MODES;
    while (count && !live->triggers[count - 1].is_held && !live->triggers[count - 1].is_queued &&
           live->cycles[count - 1].phase == CYCLE_IDLE)
        count--;
    return count;
}

static bool save_arms(const loadout *live, arena *memory, msg_saved_arms *saved)
{
    ARMS_FIELDS(SAVE)
    SAVE_DUE(due_ns, due_ns);
    saved->held = (int64_t)live->held;
    saved->next = (int64_t)live->next;
    bool ok = SAVE_LIST(memory, &saved->slots, live->slots.count) &&
              SAVE_LIST(memory, &saved->modes, modes_in_use(live)) &&
              SAVE_LIST(memory, &saved->predictions, live->prediction_count);
    for (size_t i = 0; ok && i < live->slots.count; i++)
        ok = save_slot(&live->slots.items[i], memory, &saved->slots.items[i]);
    for (size_t i = 0; ok && i < saved->modes.count; i++) {
        const trigger *t = &live->triggers[i];
        if (t->is_held || t->is_queued)
            save_trigger(t, &saved->modes.items[i]);
        if (live->cycles[i].phase != CYCLE_IDLE)
            save_cycle(&live->cycles[i], &saved->modes.items[i]);
    }
    for (size_t i = 0; ok && i < live->prediction_count; i++)
        save_prediction(&live->predictions[i], &saved->predictions.items[i]);
    return ok;
}

static bool save_effects(const effect *live, arena *memory, msg_saved_effect_list *list)
{
    size_t count = 0;
    for (const effect *e = live; e; e = e->next)
        count++;
    if (!SAVE_LIST(memory, list, count))
        return false;
    for (msg_saved_effect *saved = list->items; live; live = live->next, saved++) {
        EFFECT_FIELDS(SAVE)
        saved->batch = live->from->id;
        saved->index = (int64_t)live->index;
    }
    return true;
}

static void save_drive(const character *live, msg_saved_drive *saved)
{
    DRIVE_FIELDS(SAVE)
    save_settings(&msg_movement_type, &live->rules, &saved->rules);
}

bool save_actor(const actor *live, arena *memory, msg_saved_actor *saved)
{
    ACTOR_FIELDS(SAVE)
    SAVE_TEXT(name, name);
    saved->body = live->body->name;
    save_allegiance(&live->side, &saved->side);
    save_settings(&msg_lane_overrides_type, &live->lane, &saved->lane);
    saved->has.drive = live->character && character_is_used(live->character);
    if (saved->has.drive)
        save_drive(live->character, &saved->drive);
    return save_stance(&live->pose, live->hitboxes.items, 0, memory, &saved->stance) &&
           save_history(&live->history, memory, &saved->history) &&
           save_arms(&live->loadout, memory, &saved->arms) &&
           save_effects(live->vitals.effects, memory, &saved->effects);
}
