/* Bullets that launch others while they live. */
#include <math.h>

#include "tests/sim/game.h"

#define CHILD "'child':{'speed':1,'affects':[]}"

static json_t *emitted(game *g, const char *orders)
{
    call(g, "fire", "{'actor':1%s}", orders);
    tick(g, 2, "");
    return events(g, "'type':'bullet_spawn','bullet':'child'");
}

static const char *emitter(const char *members)
{
    return text("'speed':10,'lifetime':1.1,'emitter':{'bullet':'child',%s}", members);
}

START_TEST(an_emitter_waits_one_interval_unless_it_has_a_delay)
{
    EXPECT(emitted(ARMED(.bullet = emitter("'interval':0.5"), .bullets = CHILD), ""),
           "[{'time':0.5,'position':[5,0,1.6],'velocity':[1,0,0],'parent_id':1,'depth':1,"
           "'batch_id':2},{'time':1,'position':[10,0,1.6],'batch_id':3}]");
    game *g = ARMED(.bullet = emitter("'interval':0.5,'delay':0"), .bullets = CHILD);
    EXPECT(each(emitted(g, ""), "time"), "[0,0.5,1]");
}
END_TEST

START_TEST(an_emitter_ends_with_its_bullet)
{
    game *g = ARMED(.bullet = emitter("'interval':0.25"), .bullets = CHILD,
                    .actors = "{'id':2,'position':[7,0,0]}");
    EXPECT(each(emitted(g, ""), "time"), "[0.25,0.5]");
}
END_TEST

START_TEST(a_direction_is_in_world_axes)
{
    game *g = ARMED(.bullet = emitter("'interval':1,'direction':[3,0,-4]"), .bullets = CHILD,
                    .shooter = "'aim':[0,1,0]");
    EXPECT(emitted(g, ""), "[{'position':[0,10,1.6],'velocity':[0.6,0,-0.8]}]");
}
END_TEST

START_TEST(children_come_from_where_the_shooter_or_target_is_by_then)
{
    const char *walker = "{'id':2,'position':[20,9,0],'velocity':[0,2,0]}";
    game *g = ARMED(.bullet = emitter("'interval':0.5,'from':'shooter'"), .bullets = CHILD,
                    .shooter = "'velocity':[-2,0,0]");
    EXPECT(each(emitted(g, ""), "position"), "[[-1,0,0.9],[-2,0,0.9]]");
    g = ARMED(.bullet = emitter("'interval':0.5,'from':'target'"), .bullets = CHILD,
              .actors = walker);
    EXPECT(each(emitted(g, ",'lock':2"), "position"), "[[20,10,0.9],[20,11,0.9]]");
}
END_TEST

START_TEST(without_its_target_an_emitter_falls_back_on_the_parent)
{
    game *g = ARMED(.bullet = emitter("'interval':0.5,'from':'target'"), .bullets = CHILD,
                    .actors = "{'id':2,'position':[20,9,0]}");
    call(g, "fire", "{'actor':1,'lock':2}");
    call(g, "tick", "{'time':0.75,'actors':[{'id':2,'respawn':true}]}");
    tick(g, 2, "");
    EXPECT(each(events(g, "'type':'bullet_spawn','depth':1"), "position"),
           "[[20,9,0.9],[10,0,1.6]]");
}
END_TEST

START_TEST(scatter_fills_a_level_disc_on_the_near_side_of_walls)
{
    game *g = ARMED(.bullet = emitter("'interval':0.005,'from':'shooter','radius':2"),
                    .bullets = CHILD, .obstacles = "{'id':1,'min':[-1.1,-9,0],'max':[-1,9,9]}");
    const json_t *all = emitted(g, "");
    int outer = 0, walled = 0;
    ck_assert_uint_eq(json_array_size(all), 220);
    for (size_t i = 0; i < 220; i++) {
        const dvec3 at = vector(json_array_get(all, i), "position");
        ck_assert(at.z == 0.9 && at.x > -1 && hypot(at.x, at.y) <= 2);
        outer += at.x > 0 && hypot(at.x, at.y) > sqrt(2);
        walled += at.x < -0.999;
    }
    /* A quarter of the disc, and the fifth that lies beyond the wall. */
    ck_assert(outer > 35 && outer < 75 && walled > 25 && walled < 62);
}
END_TEST

START_TEST(a_child_emitted_at_the_instant_of_impact_stays_on_the_near_side)
{
    setup()->obj = "v 10 -9 -9\nv 10 9 -9\nv 10 0 9\nf 1 2 3\n";
    game *g = ARMED(.bullet = emitter("'interval':1"), .bullets = CHILD);
    EXPECT(emitted(g, ""), "[{'time':1,'position':[9.9999,0,1.6]}]");
    EXPECT(each(events(g, "'type':'bullet_end'"), "reason"), "['map','map']");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_emitter_waits_one_interval_unless_it_has_a_delay);
    tcase_add_test(tests, an_emitter_ends_with_its_bullet);
    tcase_add_test(tests, a_direction_is_in_world_axes);
    tcase_add_test(tests, children_come_from_where_the_shooter_or_target_is_by_then);
    tcase_add_test(tests, without_its_target_an_emitter_falls_back_on_the_parent);
    tcase_add_test(tests, scatter_fills_a_level_disc_on_the_near_side_of_walls);
    tcase_add_test(tests, a_child_emitted_at_the_instant_of_impact_stays_on_the_near_side);
}
