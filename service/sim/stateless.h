/* The lane rules as calls of their own, for games that keep their own actors. Any thread may call.
 * Requests and replies are as in world.h. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/problem.h"

bool stateless_project_position(msg_project_position *request, msg_vector_value *reply,
                                problem *err);
bool stateless_distance_to_lane(msg_distance_to_lane *request, msg_distance_value *reply,
                                problem *err);
bool stateless_classify_lane(msg_classify_lane *request, msg_verdict_value *reply, problem *err);
bool stateless_sidestep_offset(msg_sidestep_offset *request, msg_vector_value *reply, problem *err);
bool stateless_within_muzzle_clearance(msg_within_muzzle_clearance *request, msg_bool_value *reply,
                                       problem *err);
bool stateless_seconds_until_lane_clears(msg_seconds_until_lane_clears *request,
                                         msg_seconds_value *reply, problem *err);
