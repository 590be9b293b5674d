/* The calls that only ask. */
#include <stdlib.h>

#include "service/base/message.h"
#include "service/sim/bullets/store.h"
#include "service/sim/bullets/vs_actors.h"
#include "service/sim/world/command.h"
#include "service/sim/world/event_loop.h"
#include "service/sim/world/lane_query.h"
#include "service/sim/world/sinks.h"
#include "service/sim/world/state.h"

static sim_context *begin_query(world *w, arena *memory)
{
    context_begin(&w->live, memory, world_state_query_budget(w));
    return &w->live;
}

void world_state_answer_lanes(world *w, msg_lane_query_list *queries, msg_lane_result *results)
{
    sim_context *ctx = begin_query(w, w->live.events.memory);
    lane_query_answer_all(ctx, &w->cache, queries, results);
}

static bool answer_lanes(world *w, trace_cache *cache, msg_lanes *request, arena *memory,
                         msg_lanes_reply *reply, problem *err)
{
    const size_t count = request->lanes.count;
    reply->lanes =
        (msg_lane_result_list){arena_alloc(memory, count, sizeof(msg_lane_result)), count};
    if (!reply->lanes.items)
        return problem_no_memory(err);
    lane_query_answer_all(begin_query(w, memory), cache, &request->lanes, reply->lanes.items);
    return true;
}

bool world_lanes(world *w, msg_lanes *request, arena *memory, msg_lanes_reply *reply, problem *err)
{
    return answer_lanes(w, &w->cache, request, memory, reply, err);
}

bool world_lanes_for_reader(world *w, msg_lanes *request, arena *memory, msg_lanes_reply *reply,
                            problem *err)
{
    return answer_lanes(w, NULL, request, memory, reply, err);
}

bool world_aim(world *w, msg_lane_query *request, arena *memory, msg_aim_reply *reply, problem *err)
{
    (void)err; /* Whatever is wrong with a query is its reason. */
    lane_query_aim(begin_query(w, memory), request, reply);
    return true;
}

static msg_ray_hit touched(msg_trace_kind kind, const sweep_hit *touch)
{
    return (msg_ray_hit){kind, touch->distance, touch->point, touch->normal,
                         .has = {.distance = true, .position = true, .normal = true}};
}

static msg_ray_hit trace_one(sim_context *ctx, msg_ray *ray)
{
    scene *s = ctx->scene;
    const char *detail;
    if (budget_is_spent(&ctx->budget))
        return (msg_ray_hit){.reason = REASON_OVER_BUDGET, .has.reason = true};
    if (!command_prepare_item(ctx, &msg_ray_type, ray, &detail))
        return (msg_ray_hit){
            .reason = REASON_INVALID, .detail = detail, .has = {.reason = true, .detail = true}};

    sweep path = {ray->origin, vec_unit_or(ray->direction, s->frame->axes.forward), ray->range,
                  ray->radius, false};
    msg_ray_hit answer = {.kind = TRACE_KIND_NONE};
    map_hit wall;
    budget_spend(&ctx->budget, 1);
    const int64_t seen_ns = ctx->now_ns - scene_rewind(s, ctx->now_ns, clock_ns(ray->rewind));
    const map_view view = map_view_at(seen_ns);
    if (ray->against >> LAYER_MAP & 1 && map_cast(&s->map, &view, &path, &(map_filter){0}, &wall)) {
        path.range = wall.touch.distance;
        answer = touched(TRACE_KIND_MAP, &wall.touch);
        answer.material = wall.material;
        answer.obstacle = wall.surface.obstacle;
        answer.has.material = wall.material != NULL;
        answer.has.obstacle = wall.surface.obstacle != 0;
    }
    const actor_filter filter = {.time_ns = seen_ns, .ignore = &ray->ignore};
    body_hit body;
    const actor *who =
        ray->against >> LAYER_ACTORS & 1 ? vs_actors_trace(ctx, &path, &filter, &body) : NULL;
    if (who) {
        answer = touched(TRACE_KIND_ACTOR, &body.touch);
        answer.actor = who->side.id;
        answer.zone = body.zone;
        answer.has.actor = answer.has.zone = true;
    }
    return answer;
}

bool world_trace(world *w, msg_trace *request, arena *memory, msg_trace_reply *reply, problem *err)
{
    const size_t count = request->rays.count;
    reply->hits = (msg_ray_hit_list){arena_alloc(memory, count, sizeof(msg_ray_hit)), count};
    if (!reply->hits.items)
        return problem_no_memory(err);
    sim_context *ctx = begin_query(w, memory);
    for (size_t i = 0; i < count; i++)
        reply->hits.items[i] = trace_one(ctx, &request->rays.items[i]);
    return true;
}

/* Gives a preview its own copy of the shooter's loadout, with no fire pending. */
static bool copy_loadout(sim_context *ctx, const actor *shooter, arena *memory)
{
    loadout *own = overlay_write(ctx->overlay, &shooter->loadout, sizeof *own);
    if (!own || !timers_reserve(&ctx->weapon_timers, ctx->scene->actors.count))
        return false;
    own->prediction_count = 0;
    for (size_t mode = 0; mode < MAX_MODES; mode++)
        own->triggers[mode].is_held = false;
    own->slots.items =
        arena_copy(memory, own->slots.items, own->slots.count, sizeof *own->slots.items);
    return own->slots.items != NULL;
}

bool world_preview(world *w, msg_command *request, arena *memory, msg_command_reply *reply,
                   problem *err)
{
    const bool spawns = request->has.action ? request->action == ACTION_SPAWN : request->has.bullet;
    if (request->has.action && !spawns && request->action != ACTION_FIRE)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "do"),
                            "a preview is of `fire` or `spawn`");
    request->action = spawns ? ACTION_SPAWN : ACTION_FIRE;
    overlay copies = {0};
    sim_context ctx = {&w->scene, .hits = &preview_hits, .lanes = w->live.lanes,
                       .overlay = &copies};
    const actor *shooter = scene_actor(&w->scene, request->actor);
    store_init(&ctx.store);
    store_begin_dry_run(&ctx, &w->live, w->live.now_ns, memory, world_state_query_budget(w));
    const bool has_memory = !shooter || copy_loadout(&ctx, shooter, memory);
    if (has_memory)
        command_run(&ctx, request, &reply->result);
    if (has_memory && reply->result.accepted)
        event_loop_run_out(&ctx);
    reply->events = ctx.events.list;
    store_release(&ctx.store);
    timers_release(&ctx.weapon_timers);
    overlay_release(&copies);
    return has_memory || problem_no_memory(err);
}

static int by_id(const void *a, const void *b)
{
    return ((const msg_live_bullet *)a)->bullet_id < ((const msg_live_bullet *)b)->bullet_id ? -1
                                                                                             : 1;
}

bool world_bullets(const world *w, arena *memory, msg_bullets_reply *reply, problem *err)
{
    const sim_context *ctx = &w->live;
    msg_live_bullet_list *list = &reply->bullets;
    if (!(list->items = arena_alloc(memory, ctx->store.bullets.taken, sizeof *list->items)))
        return problem_no_memory(err);
    for (uint32_t slot = 0; slot < ctx->store.bullets.span; slot++) {
        const bullet *b = pool_item(&ctx->store.bullets, slot);
        if (!b || b->is_waiting)
            continue;
        const int64_t owner = bullet_terms(b)->owner.id;
        list->items[list->count++] =
            (msg_live_bullet){b->id,
                              b->batch->def->name,
                              trajectory_position(&b->trajectory, ctx->now_ns),
                              trajectory_velocity(&b->trajectory, ctx->now_ns),
                              clock_seconds(ctx->now_ns - b->trajectory.launch_ns),
                              batch_shot(b->batch)->id,
                              owner,
                              .has.owner = owner != 0};
    }
    qsort(list->items, list->count, sizeof *list->items, by_id);
    return true;
}

bool world_events(const world *w, msg_events_query *request, arena *memory, msg_events_reply *reply,
                  problem *err)
{
    if (!message_prepare(&msg_events_query_type, request, 1, NULL, err))
        return false;
    const size_t count = event_log_count_after(&w->log, request->after);
    const int64_t raised = w->live.last_ids.seq - request->after;
    reply->events = (msg_event_list){arena_alloc(memory, count, sizeof(msg_event)), count};
    if (!reply->events.items)
        return problem_no_memory(err);
    event_log_copy(&w->log, count, reply->events.items);
    reply->missed = raised > 0 ? raised - (int64_t)count : 0;
    return true;
}
