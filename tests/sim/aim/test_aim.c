/* Where to point a weapon, and whether a shot pointed there arrives. $SEEDS tries that many. */
#include <math.h>
#include <stdlib.h>

#include "service/base/rng.h"
#include "service/base/vec.h"
#include "tests/sim/game.h"

#define LOB "'speed':20,'gravity_scale':1,'lifetime':10,'attack':{'damage':10}"
#define TEN "'rules':{'gravity':10}"
#define UNREACHABLE "{'reachable':false,'reason':'unreachable','direction':null,'flight_time':null}"

static json_t *aim(game *g, const char *query)
{
    return call(g, "aim", "{'shooter':1,%s}", query);
}

START_TEST(a_hitscan_points_straight_at_the_centre_as_far_as_its_range)
{
    game *g = ARMED(.bullet = "'hitscan':true,'range':20",
                    .actors = "{'id':2,'position':[2.4,0,0],'velocity':[0,9,0]}");
    EXPECT(aim(g, "'target':2"), "{'reachable':true,'direction':[0.96,0,-0.28],'flight_time':0,'"
                                 "origin':[0,0,1.6],'point':[2.4,0,0.9]}");
    EXPECT(aim(g, "'point':[20,0,1.6]"), "{'reachable':true}");
    EXPECT(aim(g, "'point':[20.1,0,1.6]"), UNREACHABLE);
}
END_TEST

START_TEST(a_runner_is_led)
{
    game *g = ARMED(.bullet = "'speed':10",
                    .actors = "{'id':2,'position':[8,0,0.7],'velocity':[0,6,0]},"
                              "{'id':3,'position':[8,0,0.7],'velocity':[11,0,0]}");
    EXPECT(aim(g, "'target':2"), "{'direction':[0.8,0.6,0],'flight_time':1,'point':[8,6,1.6]}");
    EXPECT(aim(g, "'target':3"), UNREACHABLE);
}
END_TEST

START_TEST(inherited_velocity_is_allowed_for)
{
    game *g = ARMED(.bullet = "'speed':10,'inherit_velocity':1", .shooter = "'velocity':[0,6,0]");
    EXPECT(aim(g, "'point':[8,0,1.6]"), "{'direction':[0.8,-0.6,0],'flight_time':1}");
}
END_TEST

/* The range is v² sin 2a / g, so 20 m is reached at 15° and at 75°, and 40 m is the most. */
START_TEST(a_lob_has_a_low_arc_and_a_high_one)
{
    game *g = ARMED(.bullet = LOB, .world = TEN);
    EXPECT_NEAR(aim(g, "'point':[20,0,1.6]"), 3e-4,
                "{'direction':[0.96593,0,0.25882],'flight_time':1.03528}");
    EXPECT_NEAR(aim(g, "'point':[20,0,1.6],'arc':'high'"), 3e-4,
                "{'direction':[0.25882,0,0.96593],'flight_time':3.86370}");
    EXPECT(aim(g, "'point':[39.9,0,1.6]"), "{'reachable':true}");
    EXPECT(aim(g, "'point':[40.1,0,1.6]"), UNREACHABLE);
    EXPECT_NEAR(aim(g, "'point':[0,0,16.6]"), 3e-4, "{'direction':[0,0,1],'flight_time':1}");
}
END_TEST

START_TEST(a_straight_shot_is_fired_at_the_sky_but_not_at_a_target_who_outruns_it)
{
    game *g = ARMED(.bullet = _i ? "'speed':20" : "'hitscan':true,'range':60",
                    .actors = "{'id':2,'position':[70,0,0],'velocity':[25,0,0]}");
    EXPECT(aim(g, "'point':[0,900,1.6]"), UNREACHABLE);
    EXPECT(lane(g, "'point':[0,900,1.6],'flight':true"), "{'reason':'unreachable'}");
    EXPECT(call(g, "preview", "{'actor':1,'target':2}"),
           _i ? "{'reason':'unreachable'}" : "{'accepted':true}");
    call(g, "fire", "{'actor':1,'point':[0,900,1.6],'only_if_clear':true}");
    EXPECT(events(g, "'type':'shot'"), "[{'direction':[0,1,0]}]");
}
END_TEST

START_TEST(an_arc_must_fit_in_the_lifetime_and_the_range)
{
    static const char *const limits[] = {"'lifetime':3", "'lifetime':10,'range':30"};
    game *g = ARMED(.bullet = text("'speed':20,'gravity_scale':1,%s", limits[_i]), .world = TEN);
    EXPECT(aim(g, "'point':[20,0,1.6]"), "{'reachable':true}");
    EXPECT(aim(g, "'point':[20,0,1.6],'arc':'high'"), UNREACHABLE);
    EXPECT(call(g, "fire", "{'actor':1,'point':[20,0,1.6],'arc':'high'}"),
           "{'accepted':false,'reason':'unreachable'}");
}
END_TEST

/* It has gone v (1 - exp(-kt)) / k, which tends to 20 m. */
START_TEST(drag_lengthens_the_flight_and_bounds_the_reach)
{
    game *g = ARMED(.bullet = "'speed':20,'drag':1,'lifetime':30");
    EXPECT_NEAR(aim(g, "'point':[10,0,1.6]"), 3e-4, "{'direction':[1,0,0],'flight_time':0.69315}");
    EXPECT(aim(g, "'point':[20.1,0,1.6]"), UNREACHABLE);
}
END_TEST

START_TEST(a_bullet_that_goes_nowhere_reaches_nothing_but_may_be_cast)
{
    game *g = ARMED(.bullet = "'speed':0", .actors = "{'id':2,'position':[10,0,0]}");
    EXPECT(aim(g, "'target':2"), UNREACHABLE);
    EXPECT(call(g, "fire", "{'actor':1,'target':2}"), "{'accepted':true}");
}
END_TEST

START_TEST(a_homing_bullet_is_reachable_only_if_it_arrives)
{
    game *g = ARMED(
            .bullet = "'speed':10,'homing':{'turn_rate':180},'attack':{'damage':10}",
            .actors =
                "{'id':2,'position':[20,0,0.7],'velocity':[0,3,0]},{'id':3,'position':[0,-40,0]}");
    EXPECT(aim(g, "'target':3"), UNREACHABLE);
    const double seconds = number(aim(g, "'target':2"), "flight_time");
    call(g, "fire", "{'actor':1,'target':2}");
    tick(g, 3, "");
    EXPECT_NEAR(events(g, "'type':'hit'"), 0.03, text("[{'victim':2,'time':%g}]", seconds));
}
END_TEST

START_TEST(homing_reaches_what_no_throw_could)
{
    game *g = ARMED(.bullet = "'speed':10,'min_speed':10,'gravity_scale':1,'lifetime':6,'homing':{'"
                              "turn_rate':720}",
                    .actors = "{'id':2,'position':[40,0,0]}");
    EXPECT(aim(g, "'point':[40,0,0.9]"), UNREACHABLE);
    EXPECT_NEAR(aim(g, "'target':2"), 0.2, "{'reachable':true,'flight_time':4}");
}
END_TEST

START_TEST(a_drawn_bow_is_aimed_at_its_present_charge)
{
    game *g =
        ARMED(.bullet = "'speed':10", .mode = "'trigger':'charged','charge':{'speed_scale':2}");
    EXPECT(aim(g, "'point':[10,0,1.6]"), "{'flight_time':1}");
    tick(g, 0, "{'actor':1,'do':'press'}");
    tick(g, 1, "");
    EXPECT(aim(g, "'point':[10,0,1.6]"), "{'flight_time':0.5}");
}
END_TEST

START_TEST(aim_has_the_reasons_of_a_lane_query)
{
    game *g = ARMED(.actors = "{'id':2,'position':[10,0,0]}");
    EXPECT(aim(g, "'target':9"), "{'reachable':false,'reason':'unknown_target'}");
    EXPECT(call(g, "aim", "{'shooter':2,'target':1}"), "{'reachable':false,'reason':'no_weapon'}");
    EXPECT(aim(g, "'target':2,'zone':'head'"), "{'point':[10,0,1.675]}");
}
END_TEST

static double between(rng *random, double low, double high)
{
    return low + (high - low) * rng_uniform(random);
}

static const char *sometimes(rng *random, const char *format, double low, double high)
{
    const double value = between(random, low, high);
    return rng_uniform(random) < 0.4 ? text(",%s:%g", format, value) : "";
}

static const char *random_bullet(rng *random)
{
    const char *all = text("'lifetime':12,'gravity_scale':1,'attack':{'damage':1},'speed':%g",
                           between(random, 8, 30));
    all = text("%s%s", all, sometimes(random, "'acceleration'", -2, 25));
    all = text("%s%s", all, sometimes(random, "'drag'", 0, 0.8));
    all = text("%s%s", all, sometimes(random, "'max_speed'", 15, 40));
    all = text("%s%s", all, sometimes(random, "'min_speed'", 0, 12));
    all = text("%s%s", all, sometimes(random, "'inherit_velocity'", 0, 1));
    if (rng_uniform(random) < 0.2)
        all = text("%s,'late':{'after':%g,'gravity_scale':2}", all, between(random, 2, 15));
    return all;
}

/* False if the target is called unreachable. Otherwise the shot must hit, and on time. */
static bool hits_as_aimed(game *g, uint64_t seed, const char *order)
{
    const json_t *found = aim(g, order);
    if (!pick(found, "direction"))
        return false;
    const json_t *flown = pick(call(g, "preview", "{'actor':1,%s}", order), "events");
    const double due = world_time(g->world) + number(found, "flight_time");
    bool hits = false;
    for (size_t i = 0; i < json_array_size(flown); i++)
        hits |= holds(json_array_get(flown, i), text("{'type':'hit','time':%g}", due), 0.05);
    ck_assert_msg(hits, "seed %llu: %s misses", (unsigned long long)seed, order);
    return true;
}

/* A place is found by flying a shot, so it is known to be reachable. A small walker who will be
 * there just then must be hit, and on the high arc too if that is said to reach. */
START_TEST(whatever_a_bullet_can_reach_it_is_aimed_at_and_hits)
{
    const char *asked = getenv("SEEDS");
    const uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 120;
    uint64_t lost = 0, lobbed = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        rng random = {seed};
        const char *bullet = random_bullet(&random);
        const double pitch = between(&random, -0.5, 1.4), seconds = between(&random, 0.2, 3);
        const dvec3 walk = {between(&random, -2, 2), 1, 0};
        game *g = ARMED(.bullet = bullet, .shooter = "'velocity':[1,-2,0]",
                        .bodies = "'ball':{'radius':0.05,'height':0.1,'eye':0.05}");
        call(g, "spawn", "{'actor':1,'bullet':'round','aim':[%g,0,%g]}", cos(pitch), sin(pitch));
        tick(g, seconds, "");
        const dvec3 place =
            vec_along(vector(call(g, "bullets", "{}"), "bullets.0.position"), walk, -seconds);
        call(g, "tick",
             "{'resync':true,'actors':[{'id':1,'position':[0,0,0],'velocity':[1,-2,0]},"
             "{'id':2,'body':'ball','position':[%.9g,%.9g,%.9g],'velocity':[%.9g,1,0]}]}",
             place.x, place.y, place.z - 0.05, walk.x);
        lost += !hits_as_aimed(g, seed, "'target':2");
        lobbed += hits_as_aimed(g, seed, "'target':2,'arc':'high'");
        game_end(g);
    }
    ck_assert_uint_le(lost, seeds / 500); /* At the very edge of its reach. */
    ck_assert_uint_gt(lobbed, seeds / 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_hitscan_points_straight_at_the_centre_as_far_as_its_range);
    tcase_add_test(tests, a_runner_is_led);
    tcase_add_test(tests, inherited_velocity_is_allowed_for);
    tcase_add_test(tests, a_lob_has_a_low_arc_and_a_high_one);
    tcase_add_loop_test(
        tests, a_straight_shot_is_fired_at_the_sky_but_not_at_a_target_who_outruns_it, 0, 2);
    tcase_add_loop_test(tests, an_arc_must_fit_in_the_lifetime_and_the_range, 0, 2);
    tcase_add_test(tests, drag_lengthens_the_flight_and_bounds_the_reach);
    tcase_add_test(tests, a_bullet_that_goes_nowhere_reaches_nothing_but_may_be_cast);
    tcase_add_test(tests, a_homing_bullet_is_reachable_only_if_it_arrives);
    tcase_add_test(tests, homing_reaches_what_no_throw_could);
    tcase_add_test(tests, a_drawn_bow_is_aimed_at_its_present_charge);
    tcase_add_test(tests, aim_has_the_reasons_of_a_lane_query);
    tcase_add_test(tests, whatever_a_bullet_can_reach_it_is_aimed_at_and_hits);
}
