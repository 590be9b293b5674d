/* A question about a shot, and its lane laid out at one moment. */
#pragma once
#include "service/sim/aim/shot_plan.h"
#include "service/sim/tubes/rules.h"
#include "service/sim/tubes/tube.h"

typedef struct {
    shot_request req;
    msg_lane_settings settings;
    msg_int_list ignore;
    bool is_flight, wants_advice;
    bool is_gate;      /* The result is wanted only if it withholds the shot. */
    bool is_bare;      /* The tube leaves the weapon out of account. */
    bool fires_short;  /* A shot that will not get to its goal is judged all the same. */
    bool is_elsewhere; /* The request's `origin` is a place where the shooter would be standing. */
} lane_question;

typedef struct {
    sim_context *ctx;
    const lane_question *question;
    int64_t time_ns;
    shot_plan plan; /* Only its `line`, unless it is a flight. */
    polyline path;
    bool is_walled; /* It ends at a wall, short of its goal. */
    tube tube;
} lane;

/* The world's settings under a mode's, an actor's and a query's. `mode` and `query` may be NULL. */
msg_lane_settings lane_settings_for(const scene *s, const msg_mode *mode, const actor *who,
                                    const msg_lane_overrides *query);

/* The gap within which a friend stops a shot. */
static inline double lane_firing_bound(const msg_lane_settings *settings)
{
    return settings->radius + (settings->allow_grazing ? 0 : settings->graze_margin);
}

static inline bool lane_is_denied_by_friends(const msg_lane_result *result)
{
    return !result->can_fire && result->verdict != VERDICT_BLOCKED_BY_GEOMETRY;
}

/* Finds the muzzle and the aim. False, with the reason, if there is no such shot. */
bool lane_plan(lane *l, sim_context *ctx, const lane_question *question, int64_t time_ns,
               msg_reason *why);

/* Each gives a planned lane its path and its tube. A straight lane ends after `wall`, unless that
 * is INFINITY. A flight finds its own wall, if it minds them. */
void lane_lay_straight(lane *l, double wall);
void lane_lay_flight(lane *l, bool minds_walls);

/* Whether smoke hides a planned lane's goal from its muzzle. It is never cached. */
bool lane_is_in_smoke(const lane *l);
