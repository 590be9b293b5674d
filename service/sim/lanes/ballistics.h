/* What a lane must allow for, of the weapon that would be fired along it. */
#pragma once
#include "service/sim/aim/shot_plan.h"

/* Whether a straight tube of this radius could be clear while the shot does harm: its bullet
 * curves, splashes, pierces, bounces or has children, is wider, or is led to another place. */
bool ballistics_need_flight(const sim_context *ctx, const shot_request *req, double radius);

/* Whether the shot's own bullets could hurt a friend whom they meet. Children are the dry run's to
 * follow. A shot without a bullet is the game's to deal with, and is taken to. */
bool ballistics_harm_friends(const shot_request *req);

/* How much wider a tube gets for each unit of length, to hold the pellets of a shot that may stray
 * `degrees` from its aim. */
double ballistics_flare(const shot_request *req, double degrees);

bool ballistics_has_harmful_effect(const msg_attack *attack);
