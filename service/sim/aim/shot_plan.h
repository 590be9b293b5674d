/* Works out a shot without firing it: where it leaves from, where it goes, and what it carries. The
 * real shot and the dry run that vouches for it both start from here. */
#pragma once
#include "service/sim/aim/aim.h"
#include "service/sim/bullets/launch.h"

/* What a trigger makes of one shot. */
typedef struct {
    int64_t ammo; /* To spend. */
    int64_t rounds;
    double charge, speed_scale, beam_share;
    double extra_spread;
} shot_power;

#define SHOT_POWER_PLAIN ((shot_power){.rounds = 1, .charge = 1, .speed_scale = 1, .beam_share = 1})

typedef struct {
    actor *who;               /* NULL for a spawn without an owner, which has an `origin`. */
    const definition *weapon; /* NULL for a spawn. */
    const msg_mode *mode;     /* NULL for a spawn. */
    const definition *bullet; /* NULL if the game deals with the shot. */
    const shot_options *options;
    shot_power power;
    const dvec3 *origin; /* Replaces the muzzle, if not NULL. */
    dvec3 step;          /* Moves the muzzle and the shooter. */
    bool is_held;        /* It comes of a trigger that is being held. */
} shot_request;

/* The straight line of a shot. */
typedef struct {
    dvec3 muzzle;
    dvec3 direction;
    bool has_goal;
    dvec3 goal;          /* The point, or the target's centre or zone. */
    const actor *target; /* Or NULL. */
} sight_line;

typedef struct {
    sight_line line;
    aim_solution aim; /* Before recoil and spread. Without a goal, only its direction. */
    bool is_solved;   /* Unguided, it would meet its goal. If not, it just points there. */
    bool falls_short; /* It points straight at a goal that is beyond its range or lifetime. */
    bool is_guided;   /* It homes on a living lock. */
    uint64_t seed;
    double spread;
    recoil_state kick; /* The weapon's, just before the shot. */
    shot_terms terms;
    launch first;
} shot_plan;

/* Each fails with the reason if the target, its zone or a way to reach it is missing. */
bool plan_line(sim_context *ctx, const shot_request *req, int64_t time_ns, sight_line *line,
               msg_reason *why);
bool plan_shot(sim_context *ctx, const shot_request *req, int64_t time_ns, shot_plan *plan,
               msg_reason *why);

/* Whether the line's ends only ever move with the shooter and the target: neither aim nor walls can
 * move the muzzle or the goal. */
bool plan_line_is_rigid(const shot_request *req);

/* How far spread and recoil may turn the shot from its aim. */
double plan_stray_degrees(const sim_context *ctx, const shot_request *req, int64_t time_ns);

/* Whether its bullet has a `launch` offset or angles that the aim allows for. */
bool plan_is_offset(const shot_plan *plan);

/* The weapon's recoil and bloom once a planned shot has kicked it. */
recoil_state plan_kick(const shot_plan *plan, const msg_mode *mode);
