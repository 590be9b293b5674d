/* The promise among movers and bones: while everything keeps its course, a shot that passed
 * `only_if_clear` harms no friend. A test's index is its seed. */
#include "tests/sim/staging.h"

#define SPLASH "'attack':{'damage':5,'splash':{'damage':5,'radius':2}}"

static const char *const rounds[] = {
    "'hitscan':true,'bounce':{'count':2},'attack':{'damage':5}",
    "'speed':15,'lifetime':1.5," SPLASH,
    "'speed':14,'lifetime':1.5,'gravity_scale':1,'radius':0.05,'bounce':{}," SPLASH,
    "'speed':14,'lifetime':1.5,'gravity_scale':1,'bounce':{'restitution':0}," SPLASH,
    "'speed':12,'lifetime':1.5,'radius':0.1,'bounce':{'restitution':1},'attack':{'damage':5}"};

/* One whose long arm reaches far outside his hull. */
static const char *random_friend(rng *r, int id)
{
    const dvec3 at = random_vector(r, 1), velocity = random_vector(r, 1.5);
    return text("{'id':%d,'team':1,'position':[%g,%g,0],'velocity':[%g,%g,0],'shapes':[{'bone':0,"
                "'capsule':{'a':[0,0,0],'b':[2,0,0],'radius':0.2}}],'bones':[{'position':[0,0,1],"
                "'rotation':%s}]}",
                id, 6 + 5 * at.x, 9 * at.y, velocity.x, velocity.y,
                rotation_text(random_rotation(r)));
}

typedef struct {
    bool is_fired, harms_friend;
} outcome;

static outcome play(uint64_t seed, bool is_checked)
{
    rng r = {seed};
    const char *friends = "";
    for (int id = 3; id <= 5; id++)
        friends = text("%s,%s", friends, random_friend(&r, id));
    const dvec3 door = vec_add(random_vector(&r, 2), (dvec3){6, 0, 1});
    game *g =
        ARMED(.bullet = rounds[seed % 5], .actors = text("{'id':2,'position':[12,0,0]}%s", friends),
              .obstacles = text(FLOOR ",{'id':1,'center':%s,%s}", vector_text(door),
                                box_as((int)(seed % FORM_COUNT), (dvec3){0.1, 1.5, 3})));
    motion m = moving(door, random_vector(&r, 2), 0);
    m.spin.z = random_in(&r, -2, 2);
    move_obstacle(g, &m, 0.2, pacings[1]);
    const json_t *reply = call(g, "fire", "{'actor':1,'target':2,'only_if_clear':%s,'rewind':%g}",
                               is_checked ? "true" : "false", seed % 4 ? 0 : 0.15);
    move_obstacle(g, &m, 1.8, pacings[1]);
    const outcome result = {json_is_true(pick(reply, "accepted")),
                            damage_to(g, 1) + damage_to(g, 3) + damage_to(g, 4) + damage_to(g, 5) >
                                0};
    game_end(g);
    return result;
}

START_TEST(no_passed_shot_harms_a_friend)
{
    int harmful = 0, passed = 0;
    for (uint64_t seed = 60 * (uint64_t)_i; seed < 60 * (uint64_t)_i + 60; seed++) {
        const outcome checked = play(seed, true);
        ck_assert_msg(!checked.harms_friend, "seed %d", (int)seed);
        passed += checked.is_fired;
        harmful += !checked.is_fired && play(seed, false).harms_friend;
    }
    ck_assert_int_ge(passed, 10);
    ck_assert_int_ge(harmful, 5);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_passed_shot_harms_a_friend, 0, 3);
}
