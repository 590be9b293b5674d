#include "service/api/handlers/rules.h"

#include "service/sim/stateless.h"

bool api_project_position(exchange *x)
{
    return stateless_project_position(x->request, x->reply, &x->err);
}

bool api_distance_to_lane(exchange *x)
{
    return stateless_distance_to_lane(x->request, x->reply, &x->err);
}

bool api_classify_lane(exchange *x)
{
    return stateless_classify_lane(x->request, x->reply, &x->err);
}

bool api_sidestep_offset(exchange *x)
{
    return stateless_sidestep_offset(x->request, x->reply, &x->err);
}

bool api_within_muzzle_clearance(exchange *x)
{
    return stateless_within_muzzle_clearance(x->request, x->reply, &x->err);
}

bool api_seconds_until_lane_clears(exchange *x)
{
    return stateless_seconds_until_lane_clears(x->request, x->reply, &x->err);
}
