/* Is one of the shooter's own people in this shot? */
#pragma once
#include "service/sim/aim/shot_plan.h"
#include "service/sim/lanes/rules.h"
#include "service/sim/lanes/team_index.h"
#include "service/sim/lanes/trace_cache.h"
#include "service/sim/lanes/tube.h"

typedef struct {
    shot_request req;
    msg_lane_settings settings;
    msg_int_list ignore;
    bool is_flight, wants_advice;
    bool is_elsewhere; /* The intent's `origin` is a place where the shooter would be standing. */
    /* With one, which must be fresh, the same answer is found much sooner. But the work that is
     * spent is then only a bound: as much as would be spent without it, or more. */
    const team_index *team_index;
} lane_question;

/* A question, laid out at one moment. */
typedef struct {
    sim_context *ctx;
    const lane_question *question;
    int64_t time_ns;
    shot_plan plan; /* Only its `line`, unless it is a flight. */
    polyline path;
    bool is_walled; /* For a flight. */
    tube tube;
    /* Advice's note of the first friend within `first_bound` of it, or NULL. */
    const actor *first_blocker;
    double first_bound;
} lane;

/* The world's settings under a mode's, an actor's and a query's. `mode` and `query` may be NULL. */
msg_lane_settings lane_settings_for(const scene *s, const msg_mode *mode, const actor *who,
                                    const msg_lane_overrides *query);

/* The gap within which a friend stops a shot. */
static inline double lane_firing_bound(const msg_lane_settings *settings)
{
    return settings->radius + (settings->allow_grazing ? 0 : settings->graze_margin);
}

/* Answers in full. Without a `ration` the map is always traced, and nothing is counted. */
void lane_judge(sim_context *ctx, const lane_question *question, trace_cache *cache,
                msg_lane_result *result);

/* Plans a shot now, and fails unless its bullet would get to the goal. One that homes is flown. */
bool lane_aim(sim_context *ctx, const shot_request *req, shot_plan *plan, msg_reason *why);

/* The steps of a judgement, which advice retraces at other places and times. */
bool lane_plan(lane *l, sim_context *ctx, const lane_question *question, int64_t time_ns,
               msg_reason *why);
void lane_lay(lane *l);
/* A friend whose approach is above `of_interest` may be overlooked. */
void lane_judge_friends(lane *l, double of_interest, msg_lane_result *result);
/* Part of that, for a flight: fires the very next shot on scratch state, and gives any objection.
 */
void lane_judge_dry_run(const lane *l, msg_lane_result *result);
void lane_judge_map(lane *l, trace_cache *cache, msg_lane_result *result);

/* Everyone who crowds the muzzle of `shape`, or comes within `reach` of it, in the lookahead that
 * starts `wait` seconds after the lane's moment; and perhaps others. */
actor_set lane_near(const lane *l, const tube *shape, double reach, double wait);

static inline bool lane_is_friend(const lane *l, const actor *other)
{
    const allegiance *side = &l->question->req.who->side;
    return scene_relation(l->ctx->scene, side, other) == RELATION_FRIEND &&
           context_is_alive(l->ctx, other) && other != l->plan.line.target &&
           !scene_rides_with(side, other) && !id_listed(&l->question->ignore, other->side.id);
}

/* A friend's hull, `wait` seconds after the lane's moment. */
static inline moving_capsule lane_friend_capsule(const lane *l, const actor *other, double wait)
{
    const dvec3 up = l->ctx->scene->frame->axes.up;
    const hull *h = &other->pose.hull;
    const dvec3 feet =
        rule_project_position(actor_position(other, l->time_ns), other->velocity, wait);
    return (moving_capsule){vec_along(feet, up, hull_axis_low(h)),
                            vec_scale(up, hull_axis_high(h) - hull_axis_low(h)), other->velocity,
                            h->radius};
}
