#include "service/sim/world_view.h"

#include "service/base/message.h"
#include "service/sim/bullets/bullet.h"
#include "service/sim/shots/stick.h"
#include "service/sim/watch/view_solids.h"
#include "service/sim/weapons/readiness.h"
#include "service/sim/world/lane_query.h"
#include "service/sim/world/state.h"

static bool view_hitboxes(const sim_context *ctx, const actor *a, arena *memory,
                          msg_shape_list *out)
{
    if (!a->pose.hitboxes)
        return true;
    convex solids[MAX_HITBOXES];
    const posed_body body = actor_posed_body(a, ctx->now_ns);
    const size_t count = posed_body_solids(&body, ctx->scene->frame, solids);
    if (!view_solids(solids, count, memory, out))
        return false;
    for (size_t i = 0; i < count; i++) {
        out->items[i].zone = pose_hitboxes(&a->pose)[i].zone;
        out->items[i].has.zone = out->items[i].zone != NULL;
    }
    return true;
}

/* A box is left out, since the world's own entry says all about it. */
static bool view_obstacles(const sim_context *ctx, arena *memory, msg_obstacle_view_list *out)
{
    const collision_world *map = &ctx->scene->map;
    const map_view now = map_view_at(ctx->now_ns);
    out->items = arena_alloc(memory, map->obstacles.count, sizeof *out->items);
    for (size_t i = 0; out->items && i < map->obstacles.count; i++) {
        const obstacle *o = map->obstacles.items[i];
        transform place;
        convex solids[MAX_HITBOXES];
        if (!(o->mesh || o->given.has.shapes) || !view_place_of(o, &now, &place))
            continue;
        msg_obstacle_view *view = &out->items[out->count++];
        *view = view_obstacle(o, &place, solids);
        if (!view_solids(solids, view->solids.count, memory, &view->solids))
            return false;
    }
    return out->items != NULL;
}

static bool view_hulls(const sim_context *ctx, arena *memory, msg_hull_view_list *out)
{
    const scene *s = ctx->scene;
    const size_t count = s->actors.count;
    *out = (msg_hull_view_list){arena_alloc(memory, count, sizeof *out->items), count};
    for (size_t i = 0; out->items && i < count; i++) {
        const actor *a = s->actors.items[i];
        out->items[i] = (msg_hull_view){a->pose.hull.radius, a->pose.hull.height,
                                        a->body->body->eye, .has = {0}};
        if (!view_hitboxes(ctx, a, memory, &out->items[i].hitboxes))
            return false;
    }
    return out->items != NULL;
}

static bool view_bullets(const sim_context *ctx, size_t most, arena *memory,
                         msg_bullet_view_list *out)
{
    most = ctx->store.bullets.taken < most ? ctx->store.bullets.taken : most;
    out->items = arena_alloc(memory, most, sizeof *out->items);
    for (uint32_t slot = 0; out->items && slot < ctx->store.bullets.span && out->count < most;
         slot++) {
        const bullet *b = pool_item(&ctx->store.bullets, slot);
        if (!b || b->is_waiting)
            continue;
        const msg_bullet *def = bullet_def(b);
        msg_bullet_view *view = &out->items[out->count++];
        view->bullet_id = b->id;
        view->position = stick_position(ctx, b, ctx->now_ns, &view->velocity);
        view->radius = trajectory_radius(&b->trajectory, def, ctx->now_ns, &(double){0});
        view->blocks_sight = view->has.blocks_sight = def->blocks_sight;
    }
    return out->items != NULL;
}

static bool view_events(const world *w, const msg_view *request, arena *memory,
                        msg_view_reply *reply)
{
    const size_t kept = event_log_count_after(&w->log, request->after);
    const size_t count = kept < (size_t)request->max_events ? kept : (size_t)request->max_events;
    reply->seq = world_seq(w);
    reply->missed = reply->seq > request->after ? reply->seq - request->after - (int64_t)count : 0;
    reply->events = (msg_event_list){arena_alloc(memory, count, sizeof(msg_event)), count};
    if (reply->events.items)
        event_log_copy(&w->log, count, reply->events.items);
    return reply->events.items != NULL;
}

/* A lane says nothing of the weapon, so a viewer who asks "can he fire?" is told of that too. */
static void view_readiness(const sim_context *ctx, const msg_lane_query *query, msg_lane_view *out)
{
    actor *who = scene_actor(ctx->scene, query->shooter);
    const loadout *own = &who->loadout;
    out->has.not_ready = !query->weapon;
    if (query->weapon || readiness_is_gated(ctx, who, &out->not_ready))
        return;
    const weapon_slot *slot = loadout_held(own) ? &own->slots.items[own->next] : NULL;
    const size_t mode = (size_t)query->mode;
    if (!slot || mode >= slot->def->weapon->modes.count) {
        out->not_ready = slot ? REASON_NO_MODE : REASON_NO_WEAPON;
    } else if (!readiness_can_afford(slot, mode) && own->state != WEAPON_STATE_RELOADING &&
               !readiness_reload_is_coming(own, slot)) {
        out->not_ready = REASON_NO_AMMO;
    } else {
        const int64_t ready_ns = readiness_next_shot(who, own, mode, ctx->now_ns, &out->not_ready);
        out->ready_in = clock_seconds(ready_ns - ctx->now_ns);
        out->has.not_ready = out->has.ready_in = ready_ns > ctx->now_ns;
    }
}

/* The live context must be noting lanes in `own`. */
static bool view_lane(sim_context *ctx, lane_watch *own, msg_lane_query *query, msg_lane_view *out)
{
    *out = (msg_lane_view){.time = clock_seconds(ctx->now_ns), .shooter = query->shooter};
    lane_query_judge(ctx, NULL, query, &out->result);
    if (!out->result.has.verdict)
        return true;
    msg_lane_view_list noted;
    if (!lane_watch_read(own, own->seq - 1, ctx->events.memory, &noted))
        return false;
    *out = noted.items[0];
    view_readiness(ctx, query, out);
    return true;
}

static bool view_lanes(world *w, msg_lane_query_list queries, arena *memory,
                       msg_lane_view_list *out)
{
    sim_context *ctx = &w->live;
    lane_watch own = {0}, *const shared = ctx->lanes->recording;
    *out =
        (msg_lane_view_list){arena_alloc(memory, queries.count, sizeof *out->items), queries.count};
    bool ok = out->items && (queries.count == 0 || lane_watch_open(&own, 1));
    context_begin(ctx, memory, world_state_query_budget(w));
    ctx->lanes->recording = &own;
    for (size_t i = 0; ok && i < queries.count; i++)
        ok = view_lane(ctx, &own, &queries.items[i], &out->items[i]);
    ctx->lanes->recording = shared;
    lane_watch_close(&own);
    return ok;
}

static bool view_preview(world *w, msg_command *command, arena *memory, msg_command_reply *reply,
                         problem *err)
{
    if (command->has.action && command->action != ACTION_FIRE && command->action != ACTION_SPAWN)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(PATH_KEY(NULL, "preview"), "do"),
                            "a preview is of `fire` or `spawn`");
    return world_preview(w, command, memory, reply, err);
}

static bool start_recording(world *w, const msg_view *request)
{
    lane_tools *lanes = w->live.lanes;
    if ((request->record_lanes && !lane_watch_open(&lanes->watch, LANE_WATCH_MOST_LANES)) ||
        (request->record_rewinds && !rewind_watch_open(&w->rewinds)))
        return false;
    if (request->record_lanes)
        lanes->recording = &lanes->watch;
    if (request->record_rewinds)
        w->live.rewinds = &w->rewinds;
    return true;
}

bool world_view(world *w, msg_view *request, arena *memory, msg_view_reply *reply, problem *err)
{
    const frame *f = w->scene.frame;
    if (!message_prepare(&msg_view_type, request, f->per_metre, NULL, err) ||
        !world_state_describe(w, memory, &reply->world, err) ||
        (request->arsenal && !world_arsenal(w, memory, &reply->arsenal, err)) ||
        (request->has.preview && !view_preview(w, &request->preview, memory, &reply->preview, err)))
        return false;
    reply->has.arsenal = request->arsenal;
    reply->has.preview = request->has.preview;
    reply->axes = (msg_axes){f->axes.forward, f->axes.right, f->axes.up, f->per_metre, .has = {0}};
    reply->stats = world_stats(w);
    reply->lane_seq = w->live.lanes->watch.seq;
    reply->rewind_seq = w->rewinds.seq;
    if (!view_hulls(&w->live, memory, &reply->hulls) ||
        !view_obstacles(&w->live, memory, &reply->obstacles) ||
        !view_bullets(&w->live, (size_t)request->max_bullets, memory, &reply->bullets) ||
        !view_events(w, request, memory, reply) ||
        !lane_watch_read(&w->live.lanes->watch, request->lanes_after, memory,
                         &reply->recorded_lanes) ||
        !view_lanes(w, request->lanes, memory, &reply->lanes) ||
        !rewind_watch_read(&w->rewinds, request->rewinds_after, memory, &reply->rewinds) ||
        !start_recording(w, request))
        return problem_no_memory(err);
    return true;
}

void world_stop_recording(world *w)
{
    w->live.lanes->recording = NULL;
    lane_watch_close(&w->live.lanes->watch);
    w->live.rewinds = NULL;
    rewind_watch_close(&w->rewinds);
}
