#include "service/sim/save/save.h"

#include "service/base/field.h"
#include "service/sim/save/saved_fields.h"
#include "service/sim/world/state.h"
#include "service/sim/world_save.h"

void save_settings(const message_type *type, const void *live, void *saved)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (field_has_flags(type, live)[i]) {
            field_has_flags(type, saved)[i] = true;
            memcpy(field_value(field, saved), field_value(field, live), field->type->size);
        }
    }
}

bool save_arsenal(const arsenal *live, arena *memory, msg_arsenal *saved)
{
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++) {
        const value_type *type = arsenal_field(kind)->type;
        const definitions *own = &live->kinds[kind];
        value_list map = {arena_alloc(memory, own->count, type->stride), 0};
        if (!map.items)
            return false;
        for (size_t i = 0; i < own->count; i++) {
            if (own->items[i]->is_rederived)
                continue;
            *field_key(type, map, map.count) = own->items[i]->name;
            memcpy(field_item(type, map, map.count++), own->items[i]->source, type->item->size);
        }
        field_set_list(field_value(arsenal_field(kind), saved), map);
        field_has_flags(&msg_arsenal_type, saved)[kind] = map.count > 0;
    }
    return true;
}

static void save_serials(const id_counters *live, msg_saved_serials *saved)
{
    SERIALS_FIELDS(SAVE)
}

static bool save_simulation(const world *w, arena *memory, msg_saved_simulation *saved)
{
    const scene *s = &w->scene;
    saved->frame = s->frame->id;
    saved->seed = (int64_t)s->seed;
    saved->now_ns = w->live.now_ns;
    saved->history_starts_ns = s->history_starts_ns;
    save_serials(&w->live.last_ids, &saved->serials);
    save_settings(&msg_rules_type, &s->rules, &saved->rules);
    save_settings(&msg_lane_settings_type, &s->lane, &saved->lane);
    bool ok = SAVE_LIST(memory, &saved->obstacles, s->map.obstacles.count) &&
              SAVE_LIST(memory, &saved->actors, s->actors.count);
    for (size_t i = 0; ok && i < saved->obstacles.count; i++)
        save_settings(&msg_obstacle_type, &s->map.obstacles.items[i].given,
                      &saved->obstacles.items[i]);
    for (size_t i = 0; ok && i < saved->actors.count; i++)
        ok = save_actor(s->actors.items[i], memory, &saved->actors.items[i]);
    return ok && save_fire(&w->live, memory, saved);
}

static bool save_the_rest(const world *w, arena *memory, msg_saved_world *saved)
{
    const scene *s = &w->scene;
    saved->limits = s->limits;
    memset(&saved->limits.has, true, sizeof saved->limits.has); /* Whatever the defaults become. */
    saved->stats = w->live.stats;
    if (!SAVE_LIST(memory, &saved->events, w->log.count) ||
        !SAVE_LIST(memory, &saved->last_lanes, s->actors.count))
        return false;
    event_log_copy(&w->log, w->log.count, saved->events.items);
    saved->last_lanes.count = 0;
    for (size_t i = 0; i < s->actors.count; i++) {
        const actor *a = s->actors.items[i];
        if (a->last_lane.has.verdict)
            saved->last_lanes.items[saved->last_lanes.count++] =
                (msg_saved_last_lane){.actor = a->side.id, .result = a->last_lane};
    }
    return save_arsenal(s->arsenal->base, memory, &saved->shared);
}

bool world_save(const world *w, save_scope scope, arena *memory, msg_saved_world *saved,
                problem *err)
{
    return (save_simulation(w, memory, &saved->simulation) &&
            (scope == SAVE_SIMULATION || save_the_rest(w, memory, saved))) ||
           problem_no_memory(err);
}

msg_frame world_frame(const world *w)
{
    return w->scene.frame->id;
}
