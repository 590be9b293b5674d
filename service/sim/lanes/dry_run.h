/* A flight check's dry run: the very next shot, fired in a scratch context by the code that fires
 * real ones. Its hit sink harms nobody, follows every future, and stops at the first harm to the
 * shooter's own side. */
#pragma once
#include "service/sim/aim/flight_path.h"
#include "service/sim/lanes/lane.h"

typedef struct {
    bool objects;
    msg_cause cause;
    const actor *victim; /* The friend or the shooter; NULL if the run could not be finished. */
} dry_run_finding;

typedef struct {
    sim_context scratch; /* First, so that the sink can find the rest from it. */
    overlay overlay;
    bool allow_self_damage;
    const actor *only; /* If set, harm to anyone else is overlooked. */
    dry_run_finding found;
} dry_run;

/* For a zeroed one, which must not move afterwards. */
void dry_run_init(dry_run *run);
void dry_run_release(dry_run *run);

/* Each is for a planned flight, may take `max_check_work`, and charges the lane's context. */
flight_path dry_run_path(const lane *l, bool minds_walls, polyline *path);
dry_run_finding dry_run_shot(const lane *l, const actor *only);
