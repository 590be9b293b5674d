/* The calls that move a world on: the tick, and a lone shot or spawn. */
#include <stdlib.h>

#include "service/base/message.h"
#include "service/sim/bullets/bullet.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/entries/actor_approach.h"
#include "service/sim/entries/actor_check.h"
#include "service/sim/entries/actor_entry.h"
#include "service/sim/entries/dead_reckoning.h"
#include "service/sim/entries/obstacle_entry.h"
#include "service/sim/entries/obstacle_motion.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"
#include "service/sim/world/command.h"
#include "service/sim/world/event_loop.h"
#include "service/sim/world/out_of_memory.h"

#define LATEST_CLOCK 4e9
#define ROUNDING_NS 1000

typedef struct {
    int64_t at_ns;
    size_t index;
} scheduled_command;

typedef struct {
    world *world;
    sim_context *ctx;
    msg_tick *request;
    msg_tick_reply *reply;
    int64_t starts_ns, ends_ns;
    scheduled_command *schedule; /* The commands, in the order that they run. */
    bool *is_sound;              /* For each actor entry. */
} tick;

static bool find_end(tick *t, problem *err)
{
    const msg_tick *request = t->request;
    const double most = t->world->scene.limits.max_tick_seconds;
    const field_path *at = PATH_KEY(NULL, request->has.dt ? "dt" : "time");
    if (request->has.time && request->has.dt)
        return problem_fail(err, PROBLEM_INVALID, at, "give `time` or `dt`, not both");
    t->ends_ns = request->has.time ? clock_ns(request->time) : t->starts_ns + clock_ns(request->dt);
    /* A late clock is finer than a double, and a sum of rounded `dt`s can pass the true time. */
    if (request->has.time &&
        (request->time == clock_seconds(t->starts_ns) ||
         (t->ends_ns < t->starts_ns && t->starts_ns - t->ends_ns <= ROUNDING_NS)))
        t->ends_ns = t->starts_ns;
    if (t->ends_ns < t->starts_ns)
        return problem_fail(err, PROBLEM_TIME_REVERSED, at,
                            "the clock is at %.15g s and cannot go back to %.15g s",
                            clock_seconds(t->starts_ns), clock_seconds(t->ends_ns));
    if (t->ends_ns > clock_ns(LATEST_CLOCK))
        return problem_fail(err, PROBLEM_INVALID, at, "the clock stops at %.0f s", LATEST_CLOCK);
    if (!request->resync && t->ends_ns - t->starts_ns > clock_ns(most))
        return problem_fail(
            err, PROBLEM_INVALID, at,
            "a tick of %.15g s is longer than max_tick_seconds, %.15g; send shorter "
            "ticks, or set `resync` to jump the clock",
            clock_seconds(t->ends_ns - t->starts_ns), most);
    return true;
}

static int by_time(const void *a, const void *b)
{
    const scheduled_command *first = a, *second = b;
    if (first->at_ns != second->at_ns)
        return first->at_ns < second->at_ns ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

static bool plan_commands(tick *t, problem *err)
{
    const msg_command_list *commands = &t->request->commands;
    bool is_sorted = true;
    for (size_t i = 0; i < commands->count; i++) {
        const msg_command *c = &commands->items[i];
        if (!c->has.action)
            return problem_fail(err, PROBLEM_INVALID,
                                PATH_KEY(PATH_INDEX(PATH_KEY(NULL, "commands"), i), "do"),
                                "`do` is required: what should the actor do?");
        const int64_t at_ns = c->has.at && !t->request->resync
                                  ? clock_ns(clamped(c->at, -LATEST_CLOCK, LATEST_CLOCK))
                                  : t->ends_ns;
        t->schedule[i] =
            (scheduled_command){clock_later(t->starts_ns, clock_earlier(at_ns, t->ends_ns)), i};
        is_sorted &= i == 0 || t->schedule[i - 1].at_ns <= t->schedule[i].at_ns;
    }
    if (!is_sorted)
        qsort(t->schedule, commands->count, sizeof *t->schedule, by_time);
    return true;
}

static bool reserve_poses(const tick *t, arena *memory)
{
    size_t most = (size_t)t->world->scene.driven_count;
    for (size_t i = 0; i < t->request->actors.count; i++)
        most += t->request->actors.items[i].driven;
    return !most || (t->reply->poses.items = arena_alloc(memory, most, sizeof(msg_driven_pose)));
}

static void report_poses(const tick *t)
{
    const scene *s = &t->world->scene;
    msg_driven_pose_list *poses = &t->reply->poses;
    t->reply->has.poses = s->driven_count > 0;
    for (size_t i = 0; s->driven_count && i < s->actors.count; i++)
        if (actor_is_driven(s->actors.items[i]))
            poses->items[poses->count++] = character_pose(s->actors.items[i], t->ends_ns);
}

/* Checks the request and takes the memory that its reply needs. Nothing after this can fail. */
static bool prepare(tick *t, arena *memory, problem *err)
{
    const msg_tick *request = t->request;
    msg_tick_reply *reply = t->reply;
    if (!message_prepare(&msg_tick_type, t->request, t->world->scene.frame->per_metre, NULL, err) ||
        !find_end(t, err))
        return false;
    const size_t commands = request->commands.count, lanes = request->lanes.count;
    reply->commands = (msg_command_result_list){
        arena_alloc(memory, commands, sizeof(msg_command_result)), commands};
    reply->lanes =
        (msg_lane_result_list){arena_alloc(memory, lanes, sizeof(msg_lane_result)), lanes};
    reply->rejected.items = arena_alloc(memory, request->actors.count + request->obstacles.count,
                                        sizeof(msg_rejection));
    t->schedule = arena_alloc(memory, commands, sizeof *t->schedule);
    t->is_sound = arena_alloc(memory, request->actors.count, sizeof *t->is_sound);
    if (!reply->commands.items || !reply->lanes.items || !reply->rejected.items || !t->schedule ||
        !t->is_sound || !reserve_poses(t, memory) ||
        !world_state_reserve_tactics(request, memory, reply))
        return problem_no_memory(err);
    return plan_commands(t, err);
}

static void reject(const tick *t, const entry_fault *fault)
{
    const char *pointer = arena_text(t->ctx->events.memory, fault->problem.pointer);
    const char *detail = arena_text(t->ctx->events.memory, fault->problem.detail);
    t->reply->rejected.items[t->reply->rejected.count++] =
        (msg_rejection){pointer ? pointer : "", fault->reason, detail ? detail : "", .has = {0}};
}

/* A velocity that came from a move lasts only until the next tick that takes time. */
static void lapse_velocities(const tick *t)
{
    const scene *s = &t->world->scene;
    for (size_t i = 0; i < s->actors.count; i++)
        dead_reckoning_lapse(s->actors.items[i], t->request->continuous, t->starts_ns);
}

static void set_actors_out(const tick *t)
{
    scene *s = &t->world->scene;
    const msg_tick *request = t->request;
    for (size_t i = 0; i < request->remove_actors.count; i++) {
        actor *a = scene_actor(s, request->remove_actors.items[i]);
        if (a)
            a->is_leaving = true;
    }
    for (size_t i = 0; i < request->actors.count; i++) {
        msg_actor *entry = &request->actors.items[i];
        entry_fault fault;
        fault.at = PATH_INDEX(PATH_KEY(NULL, "actors"), i);
        actor *a = scene_actor(s, entry->id);
        if (!(t->is_sound[i] = actor_check_entry(s, entry, &fault)))
            reject(t, &fault);
        else if (a && !a->is_leaving && actor_check_fit(s, a, entry, &fault) &&
                 entry_keep_zones(s, &entry->shapes, &fault))
            actor_approach(t->ctx, a, entry, request->resync ? t->starts_ns : t->ends_ns);
        if (a && t->is_sound[i] && request->continuous && t->ends_ns == t->starts_ns)
            actor_approach_note_report(t->ctx, a, entry);
    }
}

/* Fixes how everything moves over the span. */
static void set_motions(const tick *t)
{
    scene *s = &t->world->scene;
    const int64_t version = s->map.version;
    if (t->ends_ns > t->starts_ns) {
        lapse_velocities(t);
        obstacles_set_out(t->ctx, t->request, t->ends_ns);
    }
    set_actors_out(t);
    const bool shows_rest = t->ends_ns > t->starts_ns && !t->request->continuous;
    for (size_t i = 0; shows_rest && i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (!a->has_moved)
            a->last_move = (dvec3){0};
        if (!actor_is_driven(a) && !a->is_jumping && vec_is_zero(a->velocity))
            a->vitals.pushed_by = 0;
    }
    scene_note_motion(s, t->starts_ns);
    if (s->map.version != version)
        character_settle(t->ctx, REPLAN_NEAR_MOVERS);
    character_begin(t->ctx);
}

/* Stops all fire and carries everyone over the gap where he stands. Only reloads and switches run
 * on. */
static void jump_the_gap(const tick *t)
{
    scene *s = &t->world->scene;
    event_loop_cease_fire(t->ctx, ENDING_RESYNC);
    character_halt(t->ctx);
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        actor_move(a, t->ends_ns, actor_position(a, t->starts_ns), a->velocity);
        a->is_jumping = true;
        pose_history_clear(&a->history);
    }
    s->history_starts_ns = t->ctx->horizon_ns = t->ends_ns;
}

/* Ends the span's turns, and removes those who leave. True if anyone did. */
static bool finish_motions(const tick *t)
{
    scene *s = &t->world->scene;
    bool any_leave = false;
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        actor_finish_transition(a);
        if (a->is_jumping)
            actor_record_position(a, t->ends_ns);
        if (a->is_leaving) {
            effects_end(t->ctx, a);
            weapon_let_go(t->ctx, a, REASON_UNKNOWN_ACTOR);
            t->ctx->stats.lanes.registered -= a->side.has_team;
            s->driven_count -= actor_is_driven(a);
            any_leave = true;
        }
    }
    if (any_leave) {
        shots_forget_leavers(t->ctx);
        scene_sweep_out(s);
    }
    return any_leave;
}

static void change_actors(const tick *t)
{
    scene *s = &t->world->scene;
    bullets_follow_actors(t->ctx);
    const bool any_left = finish_motions(t);
    const size_t stayed = s->actors.count;
    for (size_t i = 0; i < t->request->actors.count; i++) {
        entry_fault fault;
        fault.at = PATH_INDEX(PATH_KEY(NULL, "actors"), i);
        msg_actor *entry = &t->request->actors.items[i];
        if (t->is_sound[i] && !actor_entry_apply(t->ctx, entry, &fault))
            reject(t, &fault);
        else if (t->is_sound[i] && t->request->continuous && t->ends_ns == t->starts_ns)
            dead_reckoning_note(s, scene_actor(s, entry->id), entry, t->ends_ns);
    }
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (a->is_jumping || t->ends_ns > t->starts_ns) {
            actor_record_position(a, t->ends_ns);
            pose_history_trim(&a->history, t->ends_ns - clock_ns(s->rules.max_rewind),
                              (size_t)s->limits.max_history);
        }
        a->is_jumping = a->is_restated = a->has_moved = false;
        a->posed_by = NULL;
    }
    if (any_left || s->actors.count != stayed)
        world_state_reindex(t->world);
    else
        scene_note_motion(s, t->ends_ns);
}

static void change_obstacles(const tick *t)
{
    scene *s = &t->world->scene;
    const msg_tick *request = t->request;
    if (request->continuous && t->ends_ns == t->starts_ns && request->obstacles.count > 0)
        obstacles_catch_up(t->ctx, t->request);
    const size_t gone = s->map.gone_count;
    collision_remove(&s->map, request->remove_obstacles, t->ends_ns,
                     (size_t)s->limits.max_obstacles);
    bool has_jumped = s->map.gone_count != gone;
    for (size_t i = 0; i < request->obstacles.count; i++) {
        entry_fault fault;
        fault.at = PATH_INDEX(PATH_KEY(NULL, "obstacles"), i);
        if (!obstacle_entry_apply(t->ctx, &t->world->meshes, &request->obstacles.items[i],
                                  &has_jumped, &fault))
            reject(t, &fault);
    }
    collision_sort(&s->map);
    character_settle(t->ctx, has_jumped ? REPLAN_EVERYONE : REPLAN_STALE);
    for (size_t i = 0; s->driven_count && i < s->actors.count; i++)
        character_stand_up(t->ctx, s->actors.items[i]);
    obstacles_finish(t->ctx, request->continuous);
}

/* Runs the commands from the `next` on that come before `before_ns`; returns the one after. */
static size_t run_commands(const tick *t, size_t next, int64_t before_ns)
{
    for (; next < t->request->commands.count && t->schedule[next].at_ns < before_ns; next++) {
        const size_t index = t->schedule[next].index;
        const int64_t at_ns = t->schedule[next].at_ns;
        /* A `move` may come at any command's time, so bullets must look no further than that. */
        event_loop_run(t->ctx, at_ns, THROUGH_BULLETS,
                       t->world->scene.driven_count ? at_ns : t->ends_ns);
        command_run(t->ctx, &t->request->commands.items[index], &t->reply->commands.items[index]);
    }
    return next;
}

static void play(const tick *t)
{
    set_motions(t);
    if (t->request->resync)
        jump_the_gap(t);
    const size_t next = run_commands(t, 0, t->ends_ns);
    event_loop_run(t->ctx, t->ends_ns, THROUGH_BULLETS, t->ends_ns);
    obstacles_arrive(t->ctx);
    change_actors(t);
    change_obstacles(t);
    bullets_follow_actors(t->ctx);
    run_commands(t, next, TIMER_NEVER);
    event_loop_run(t->ctx, t->ends_ns, THROUGH_WEAPONS, t->ends_ns);
    for (size_t i = 0; i < t->request->commands.count; i++)
        command_finish(t->ctx, &t->request->commands.items[i]);
    t->ctx->stats.ticks++;
}

/* Without memory for the copy the reply keeps every event, which a caller must allow for anyway. */
static msg_event_list only(msg_event_list events, uint32_t types, arena *memory)
{
    size_t count = 0;
    for (size_t i = 0; i < events.count; i++)
        count += types >> events.items[i].type & 1;
    msg_event_list kept = {.items = arena_alloc(memory, count, sizeof *kept.items)};
    for (size_t i = 0; kept.items && i < events.count; i++)
        if (types >> events.items[i].type & 1)
            kept.items[kept.count++] = events.items[i];
    return kept.items ? kept : events;
}

/* Logs the live context's events, but for the first `earlier`, which came from the log. */
static void log_events(world *w, size_t earlier)
{
    const msg_event_list *all = &w->live.events.list;
    w->raised =
        (msg_event_list){all->count > earlier ? all->items + earlier : NULL, all->count - earlier};
    event_log_add(&w->log, w->raised.items, w->raised.count);
}

msg_event_list world_raised(const world *w)
{
    return w->raised;
}

bool world_tick(world *w, msg_tick *request, arena *memory, msg_tick_reply *reply, problem *err)
{
    sim_context *ctx = &w->live;
    tick t = {w, ctx, request, reply, ctx->now_ns, .schedule = NULL};
    msg_events_query since = {request->has.after ? request->after : ctx->last_ids.seq,
                              .has = {true}};
    msg_events_reply earlier = {0};
    memory_watch watch;
    if (!prepare(&t, memory, err) || !world_events(w, &since, memory, &earlier, err) ||
        !memory_watch_begin(w, memory, earlier.events, &watch, err))
        return false;

    play(&t);
    memory_watch_end(w, &watch);
    log_events(w, earlier.events.count);
    reply->time = world_time(w);
    reply->seq = ctx->last_ids.seq;
    reply->events = request->has.event_types ? only(ctx->events.list, request->event_types, memory)
                                             : ctx->events.list;
    reply->missed = earlier.missed;
    reply->has.missed = request->has.after;
    report_poses(&t);
    world_state_answer_lanes(w, &request->lanes, reply->lanes.items);
    world_state_answer_tactics(w, request, reply);
    return true;
}

bool world_state_expect(msg_command *command, msg_action action, problem *err)
{
    if (command->has.action && command->action != action)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "do"),
                            "this call does `%s`; send `%s` among a tick's `commands`",
                            msg_action_names[action], msg_action_names[command->action]);
    command->action = action;
    command->has.action = true;
    return true;
}

static bool run_alone(world *w, msg_command *command, arena *memory, msg_command_reply *reply,
                      problem *err)
{
    sim_context *ctx = &w->live;
    memory_watch watch;
    if (!memory_watch_begin(w, memory, (msg_event_list){0}, &watch, err))
        return false;
    event_loop_run(ctx, ctx->now_ns, THROUGH_BULLETS, ctx->now_ns);
    command_run(ctx, command, &reply->result);
    event_loop_run(ctx, ctx->now_ns, THROUGH_WEAPONS, ctx->now_ns);
    command_finish(ctx, command);
    memory_watch_end(w, &watch);
    log_events(w, 0);
    reply->events = ctx->events.list;
    return true;
}

bool world_fire(world *w, msg_command *request, arena *memory, msg_command_reply *reply,
                problem *err)
{
    return world_state_expect(request, ACTION_FIRE, err) &&
           run_alone(w, request, memory, reply, err);
}

bool world_spawn(world *w, msg_command *request, arena *memory, msg_command_reply *reply,
                 problem *err)
{
    return world_state_expect(request, ACTION_SPAWN, err) &&
           run_alone(w, request, memory, reply, err);
}
