/* The six stateless rules. */
#include <string.h>

#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/sim/stateless.h"
#include "tests/sim/game.h"

#define LINE "'muzzle':[0,0,1],'target':[10,0,1]"

/* Returns the reply as text, or the pointer of the field that was refused. */
#define RULE(name, answer)                                                                         \
    static const char *name(const char *members)                                                   \
    {                                                                                              \
        char *json = (char *)text("{%s}", members);                                                \
        for (char *quote = json; (quote = strchr(quote, '\''));)                                   \
            *quote = '"';                                                                          \
        arena memory = {0};                                                                        \
        buffer out = {0};                                                                          \
        msg_##name request = {0};                                                                  \
        msg_##answer reply = {0};                                                                  \
        problem err;                                                                               \
        if (json_read(json, strlen(json), &msg_##name##_type, &request, &memory, &err) &&          \
            stateless_##name(&request, &reply, &err))                                              \
            json_write_message(&out, &msg_##answer##_type, &reply);                                \
        else                                                                                       \
            buffer_format(&out, "{\"pointer\":\"%s\"}", err.pointer);                              \
        const char *written = text("%.*s", (int)out.size, out.bytes);                              \
        buffer_release(&out);                                                                      \
        arena_release(&memory);                                                                    \
        return written;                                                                            \
    }

RULE(project_position, vector_value)
RULE(distance_to_lane, distance_value)
RULE(classify_lane, verdict_value)
RULE(sidestep_offset, vector_value)
RULE(within_muzzle_clearance, bool_value)
RULE(seconds_until_lane_clears, seconds_value)

static void expect(const char *reply, const char *wanted)
{
    json_t *value = json_loads(reply, 0, NULL);
    EXPECT(value, wanted);
    json_decref(value);
}

START_TEST(a_position_is_projected_forwards_only)
{
    expect(project_position("'position':[1,2,3],'velocity':[2,0,-4],'seconds':0.5"),
           "{'value':[2,2,1]}");
    expect(project_position("'position':[1,2,3],'velocity':[2,0,-4],'seconds':-1"),
           "{'value':[1,2,3]}");
    expect(project_position("'position':[1,2,3],'seconds':1"), "{'pointer':'/velocity'}");
}
END_TEST

START_TEST(a_distance_is_given_between_the_end_planes)
{
    expect(distance_to_lane(LINE ",'point':[4,3,5]"), "{'value':5,'along':4,'in_lane':true}");
    expect(distance_to_lane(LINE ",'point':[0,2,1]"), "{'value':2,'along':0}");
    expect(distance_to_lane(LINE ",'point':[10,2,1]"), "{'value':2,'along':10}");
    expect(distance_to_lane(LINE ",'point':[-1,0,1]"), "{'value':null,'along':-1,'in_lane':false}");
    expect(distance_to_lane(LINE ",'point':[12,0,1]"), "{'value':null,'in_lane':false}");
    expect(distance_to_lane(LINE ",'point':[12,0,1],'overshoot':2"), "{'value':0,'in_lane':true}");
    expect(distance_to_lane("'muzzle':[0,0,0],'target':[0,0,0],'point':[3,4,0]"), "{'value':5}");
}
END_TEST

START_TEST(a_gap_is_classified_with_inclusive_bounds)
{
    expect(classify_lane(""), "{'value':'clear'}");
    expect(classify_lane("'closest_approach':-0.2"), "{'value':'blocked_by_friendly'}");
    expect(classify_lane("'closest_approach':0.55"), "{'value':'blocked_by_friendly'}");
    expect(classify_lane("'closest_approach':0.8,'radius':0.7,'graze_margin':0.1"),
           "{'value':'grazing'}");
    expect(classify_lane("'closest_approach':1.001"), "{'value':'clear'}");
    expect(classify_lane("'closest_approach':99,'frame':'unreal'"), "{'value':'grazing'}");
    expect(classify_lane("'radius':-3"), "{'pointer':'/radius'}");
}
END_TEST

/* A tangent from 5 m to a circle of 3 m has a slope of 3 in 4. */
START_TEST(a_sidestep_pivots_the_lane_on_its_target)
{
    const char *room = "'radius':2,'clearance':1";
    expect(sidestep_offset(text(LINE ",'friend':[5,0,1],%s", room)), "{'value':[0,-7.5,0]}");
    expect(sidestep_offset(text(
               "'frame':'unity','muzzle':[0,1,0],'target':[0,1,10],'friend':[0,1,5],%s", room)),
           "{'value':[7.5,0,0]}");
    /* Seen from the target he is 16.26° to the right, which leaves 20.61° to turn. */
    expect(sidestep_offset(text(LINE ",'friend':[5.2,-1.4,1],%s", room)),
           "{'value':[0,3.7606838,0]}");
    expect(sidestep_offset(text(LINE ",'friend':[5,3,1],%s", room)), "{'value':[0,0,0]}");
    expect(sidestep_offset(text(LINE ",'friend':[-1,0,1],%s", room)), "{'value':[0,0,0]}");
    expect(sidestep_offset(text(LINE ",'friend':[9,0,1],%s", room)), "{'value':[0,0,0]}");
}
END_TEST

START_TEST(a_sidestep_wins_just_the_room_asked_for_on_a_slope_too)
{
    const char *rest = "'target':[10,2,5]";
    json_t *step =
        json_loads(sidestep_offset(text("'muzzle':[0,0,0],%s,'friend':[4,1,2.3]", rest)), 0, NULL);
    ck_assert_double_eq(number(step, "value.2"), 0);
    expect(distance_to_lane(
               text("'muzzle':%s,%s,'point':[4,1,2.3]", json_text(pick(step, "value")), rest)),
           "{'value':0.85}");
    json_decref(step);
}
END_TEST

START_TEST(the_muzzle_rule_is_inclusive_and_off_at_zero)
{
    expect(within_muzzle_clearance("'distance':0.9"), "{'value':true}");
    expect(within_muzzle_clearance("'distance':0.91"), "{'value':false}");
    expect(within_muzzle_clearance("'distance':-0.1,'clearance':0"), "{'value':false}");
}
END_TEST

START_TEST(a_lane_clears_at_the_rate_that_the_gap_grows)
{
    expect(seconds_until_lane_clears("'closest_approach':-0.25,'rate':2"), "{'value':0.4}");
    expect(seconds_until_lane_clears("'closest_approach':0.6,'rate':-2"), "{'value':0}");
    expect(seconds_until_lane_clears("'closest_approach':0.5,'rate':0"), "{'value':-1}");
    expect(seconds_until_lane_clears("'closest_approach':0.5,'rate':-2"), "{'value':-1}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_position_is_projected_forwards_only);
    tcase_add_test(tests, a_distance_is_given_between_the_end_planes);
    tcase_add_test(tests, a_gap_is_classified_with_inclusive_bounds);
    tcase_add_test(tests, a_sidestep_pivots_the_lane_on_its_target);
    tcase_add_test(tests, a_sidestep_wins_just_the_room_asked_for_on_a_slope_too);
    tcase_add_test(tests, the_muzzle_rule_is_inclusive_and_off_at_zero);
    tcase_add_test(tests, a_lane_clears_at_the_rate_that_the_gap_grows);
}
