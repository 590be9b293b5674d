#include "service/sim/stateless.h"

#include "service/base/message.h"
#include "service/sim/tubes/rules.h"

/* The frame's default is 0, so it can be read before defaults are filled in. */
static bool prepare(const message_type *type, void *request, msg_frame id, problem *err)
{
    return message_prepare(type, request, frame_of(id)->per_metre, NULL, err);
}

/* A rule without a `frame` has no default that depends on one, so it takes any frame's lengths. */
static bool prepare_unitless(const message_type *type, void *request, problem *err)
{
    return prepare(type, request, FRAME_UNREAL, err);
}

bool stateless_project_position(msg_project_position *request, msg_vector_value *reply,
                                problem *err)
{
    if (!prepare_unitless(&msg_project_position_type, request, err))
        return false;
    reply->value = rule_project_position(request->position, request->velocity, request->seconds);
    return true;
}

bool stateless_distance_to_lane(msg_distance_to_lane *request, msg_distance_value *reply,
                                problem *err)
{
    if (!prepare_unitless(&msg_distance_to_lane_type, request, err))
        return false;
    const lane_place place =
        rule_distance_to_lane(request->point, request->muzzle, request->target, request->overshoot);
    *reply = (msg_distance_value){place.distance, place.along, place.is_in_lane,
                                  .has.value = place.is_in_lane};
    return true;
}

bool stateless_classify_lane(msg_classify_lane *request, msg_verdict_value *reply, problem *err)
{
    if (!prepare(&msg_classify_lane_type, request, request->frame, err))
        return false;
    reply->value =
        rule_classify_lane(request->has.closest_approach ? request->closest_approach : INFINITY,
                           request->radius, request->graze_margin);
    return true;
}

bool stateless_sidestep_offset(msg_sidestep_offset *request, msg_vector_value *reply, problem *err)
{
    if (!prepare(&msg_sidestep_offset_type, request, request->frame, err))
        return false;
    reply->value = rule_sidestep_offset(frame_of(request->frame), request->muzzle, request->target,
                                        request->friend, request->radius + request->clearance);
    return true;
}

bool stateless_within_muzzle_clearance(msg_within_muzzle_clearance *request, msg_bool_value *reply,
                                       problem *err)
{
    if (!prepare(&msg_within_muzzle_clearance_type, request, request->frame, err))
        return false;
    reply->value = rule_within_muzzle_clearance(request->distance, request->clearance);
    return true;
}

bool stateless_seconds_until_lane_clears(msg_seconds_until_lane_clears *request,
                                         msg_seconds_value *reply, problem *err)
{
    if (!prepare(&msg_seconds_until_lane_clears_type, request, request->frame, err))
        return false;
    reply->value =
        rule_seconds_until_lane_clears(request->closest_approach, request->rate, request->radius);
    return true;
}
