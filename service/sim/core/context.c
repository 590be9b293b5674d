#include "service/sim/core/context.h"

/* An event that is kept costs this much work, and one that is discarded 1. */
enum { EVENT_WORK = 16 };

void context_begin(sim_context *ctx, arena *memory, budget allowed)
{
    ctx->events.memory = memory;
    ctx->events.list = (msg_event_list){0};
    ctx->events.capacity = 0;
    ctx->budget = allowed;
    ctx->character_step_ns = TIMER_NEVER;
    ctx->is_overloaded = false;
    ctx->broken.count = 0;
}

void *context_take(sim_context *ctx, pool *from)
{
    const bullet_store *store = &ctx->store;
    if ((from == &store->hit_entries || from == &store->crossings) &&
        store->hit_entries.taken + store->crossings.taken >= ctx->scene->limits.max_hit_entries) {
        budget_exceed(&ctx->budget, "max_hit_entries");
        return NULL;
    }
    void *item = pool_take(from);
    budget_note_memory(&ctx->budget, item != NULL);
    return item;
}

static bool make_room(event_sink *sink)
{
    msg_event_list *list = &sink->list;
    if (list->count < sink->capacity)
        return true;
    const size_t capacity = list->count < 8 ? 16 : 2 * list->count;
    msg_event *items = arena_alloc(sink->memory, capacity, sizeof *items);
    if (!items)
        return false;
    if (list->count)
        memcpy(items, list->items, list->count * sizeof *items);
    list->items = items;
    sink->capacity = capacity;
    return true;
}

msg_event *context_event(sim_context *ctx, msg_event_type type)
{
    event_sink *sink = &ctx->events;
    budget_spend(&ctx->budget, sink->memory ? EVENT_WORK : 1);
    if (!sink->memory || !budget_note_memory(&ctx->budget, make_room(sink)))
        return &sink->discarded;
    msg_event *event = &sink->list.items[sink->list.count++];
    event->seq = ++ctx->last_ids.seq;
    event->time = clock_seconds(ctx->now_ns);
    event->type = type;
    ctx->stats.events++;
    return event;
}

void context_report_limit(sim_context *ctx, const char *limit, int64_t dropped, int64_t shot_id)
{
    ctx->stats.overloads++;
    context_event(ctx, EVENT_TYPE_OVERLOAD)->overload =
        (msg_overload_event){limit, dropped, shot_id, .has.shot_id = shot_id != 0};
}

static bool omits(const map_filter *filter, const obstacle *o)
{
    const allegiance *side = filter->side;
    const double health = context_health(filter->viewer, o);
    if (o->given.has.health && (o->gone_ns <= filter->seen_ns || health == 0 ||
                                (health == DOUBTFUL_HEALTH && !filter->sees_doubtful)))
        return true;
    return o->given.has.team && side && side->has_team &&
           (side->team == o->given.team ||
            scene_are_allies(filter->viewer->scene, side->team, o->given.team));
}

map_filter context_filter(const sim_context *ctx, const arsenal *materials, msg_blocks blocks,
                          const allegiance *side, int64_t seen_ns)
{
    return (map_filter){.materials = materials,
                        .blocks = blocks,
                        .omits = omits,
                        .viewer = ctx,
                        .side = side,
                        .seen_ns = seen_ns};
}

vitals *context_own_vitals(sim_context *ctx, actor *a)
{
    if (!ctx->overlay)
        return &a->vitals;
    const size_t copies = ctx->overlay->count;
    vitals *own = overlay_write(ctx->overlay, &a->vitals, sizeof *own);
    if (!budget_note_memory(&ctx->budget, own != NULL)) {
        ctx->unsaved_vitals = a->vitals;
        own = &ctx->unsaved_vitals;
    }
    if (own == &ctx->unsaved_vitals || ctx->overlay->count > copies)
        own->effects = NULL;
    return own;
}
