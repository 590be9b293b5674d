/* Handlers for the stateless lane rules. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_project_position(exchange *x);
bool api_distance_to_lane(exchange *x);
bool api_classify_lane(exchange *x);
bool api_sidestep_offset(exchange *x);
bool api_within_muzzle_clearance(exchange *x);
bool api_seconds_until_lane_clears(exchange *x);
