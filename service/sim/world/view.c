#include "service/sim/world_view.h"

#include <cglm/quat.h>

#include "service/base/message.h"
#include "service/sim/bullets/bullet.h"
#include "service/sim/world/lane_query.h"
#include "service/sim/world/state.h"

/* A float's precision is enough for drawing. */
static dquat box_rotation(const convex *solid)
{
    const dvec3 x = solid->box.axes[0], y = solid->box.axes[1], z = vec_cross(x, y);
    mat3 turn = {{(float)x.x, (float)x.y, (float)x.z},
                 {(float)y.x, (float)y.y, (float)y.z},
                 {(float)z.x, (float)z.y, (float)z.z}};
    versor q;
    glm_mat3_quat(turn, q);
    return (dquat){q[0], q[1], q[2], q[3]};
}

static msg_shape shape_of(const convex *solid, const char *zone)
{
    hitbox placed = {.zone = zone, .bone = -1, .is_box = solid->kind == CONVEX_BOX};
    placed.a = placed.is_box ? solid->box.center : solid->capsule.a;
    placed.b = placed.is_box ? solid->box.half_size : solid->capsule.b;
    placed.radius = placed.is_box ? 0 : solid->capsule.radius;
    placed.rotation = placed.is_box ? box_rotation(solid) : ROTATION_IDENTITY;
    return hitbox_shape(&placed);
}

static bool view_hitboxes(const sim_context *ctx, const actor *a, arena *memory,
                          msg_shape_list *out)
{
    if (!a->pose.hitboxes)
        return true;
    convex solids[MAX_HITBOXES];
    const posed_body body = actor_posed_body(a, ctx->now_ns);
    const size_t count = posed_body_solids(&body, ctx->scene->frame, solids);
    *out = (msg_shape_list){arena_alloc(memory, count, sizeof *out->items), count};
    for (size_t i = 0; out->items && i < count; i++)
        out->items[i] = shape_of(&solids[i], pose_hitboxes(&a->pose)[i].zone);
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
        double growth;
        if (b && !b->is_waiting)
            out->items[out->count++] = (msg_bullet_view){
                b->id, trajectory_position(&b->trajectory, ctx->now_ns),
                trajectory_velocity(&b->trajectory, ctx->now_ns),
                trajectory_radius(&b->trajectory, bullet_def(b), ctx->now_ns, &growth), .has = {0}};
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
    if (!view_hulls(&w->live, memory, &reply->hulls) ||
        !view_bullets(&w->live, (size_t)request->max_bullets, memory, &reply->bullets) ||
        !view_events(w, request, memory, reply) ||
        !lane_watch_read(&w->live.lanes->watch, request->lanes_after, memory,
                         &reply->recorded_lanes) ||
        !view_lanes(w, request->lanes, memory, &reply->lanes) ||
        (request->record_lanes && !lane_watch_open(&w->live.lanes->watch, LANE_WATCH_MOST_LANES)))
        return problem_no_memory(err);
    if (request->record_lanes)
        w->live.lanes->recording = &w->live.lanes->watch;
    return true;
}

void world_stop_recording_lanes(world *w)
{
    w->live.lanes->recording = NULL;
    lane_watch_close(&w->live.lanes->watch);
}
