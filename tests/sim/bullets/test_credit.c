/* Who is harmed and who gets the credit: protection, ownership, rival effects and pushes. */
#include "tests/sim/copies.h"
#include "tests/sim/staging.h"

#define FIRE "{'actor':1,'do':'fire'}"
#define TARGET(members) "{'id':2,'position':[10,0,0]," members "}"
#define BURN(damage, period, duration)                                                             \
    "'hitscan':true,'attack':{'effects':[{'name':'burn','damage':" #damage ",'period':" #period    \
    ",'duration':" #duration "}]}"
#define PUSH "'hitscan':true,'attack':{'damage':1,'impulse':12}"
#define LEDGE "{'id':1,'min':[-5,-5,-1],'max':[10.2,5,0]}"

START_TEST(protection_keeps_off_effects_and_impulses)
{
    game *g =
        ARMED(.bullet = text("'hitscan':true,'range':%d,'attack':{'damage':5,'impulse':9,"
                             "'splash':{'damage':5,'radius':3},'effects':[{'name':'burn',"
                             "'damage':1,'duration':5}]}",
                             _i ? 9 : 20),
              .actors = TARGET("'protected':true,'driven':true,'armor':50"), .obstacles = FLOOR);
    tick(g, 0.1, FIRE);
    call(g, "tick", "{'time':0.2,'actors':[{'id':2,'protected':false}]}");
    tick(g, 6, "");
    EXPECT(events(g, "'type':'hit'"), "[{'damage':0,'impulse':[0,0,0]}]");
    EXPECT(events(g, "'type':'effect'"), "[]");
    EXPECT(actor_of(g, 2), "{'position':[10,0,0],'health':100,'armor':50}");
}
END_TEST

START_TEST(a_newcomer_with_a_leavers_id_owns_nothing_of_his)
{
    /* The newcomer comes in the same tick or later, and the shooter's side is spared. */
    game *g = ARMED(.bullet = "'speed':10,'affects':['enemy'],'penetrate':{'actors':-1},"
                              "'attack':{'damage':10},'chain':{'bullet':'child'},'range':20",
                    .bullets = "'child':{'hitscan':true,'attack':{'damage':1}}",
                    .actors = "{'id':2,'team':1,'position':[5,0,0]},{'id':3,'position':[25,0,0]}");
    tick(g, 0, FIRE);
    if (_i % 2)
        call(g, "tick", "{'time':0.1,'remove_actors':[1]}");
    g = _i / 2 ? restored(g) : g;
    call(g, "tick",
         "{'time':0.2,'remove_actors':[1],'actors':[{'id':1,'team':2,'position':[15,0,0]}]}");
    EXPECT(first_bullet(g), "{'owner':null}");
    tick(g, 3, "");
    EXPECT(events(g, "'type':'hit'"),
           "[{'victim':1,'attacker':null,'damage':10},{'victim':3,'attacker':null}]");
}
END_TEST

START_TEST(a_leavers_burn_earns_the_newcomer_no_kill_but_a_respawn_keeps_it)
{
    game *g = ARMED(.bullet = BURN(50, 1, 5), .actors = TARGET("'team':2"));
    tick(g, 0, FIRE);
    call(g, "tick", "{'time':0.5,%s'actors':[{'id':1,'respawn':true}]}",
         _i ? "'remove_actors':[1]," : "");
    tick(g, 3, "");
    EXPECT(events(g, "'type':'death'"), _i ? "[{'attacker':null}]" : "[{'attacker':1}]");
}
END_TEST

START_TEST(the_stronger_effect_stays)
{
    /* The first burns for 10 a second from 0 to 4 s, and the second comes at 0.5 s. */
    static const struct {
        const char *second;
        int team;
        double damage;
    } cases[] = {{BURN(1, 1, 2), 1, 40},  {BURN(15, 2, 2), 1, 40}, {BURN(50, 1, 2), 2, 40},
                 {BURN(20, 1, 4), 1, 80}, {BURN(10, 1, 1), 1, 40}, {BURN(10, 1, 6), 1, 60}};
    game *g = ARMED(.bullet = BURN(10, 1, 4), .bullets = text("'second':{%s}", cases[_i].second),
                    .actors = text(TARGET("'team':2") ",{'id':3,'team':%d,'position':[0,5,0]}",
                                   cases[_i].team),
                    .world = "'rules':{'friendly_fire':0}");
    tick(g, 0, FIRE);
    tick(g, 0.5, "{'actor':3,'do':'spawn','bullet':'second','target':2}");
    tick(g, 9, "");
    ck_assert_double_eq(damage_to(g, 2), cases[_i].damage);
}
END_TEST

START_TEST(a_fall_is_credited_to_whoever_last_pushed_him)
{
    game *g =
        ARMED(.bullet = PUSH,
              .actors = TARGET(
                  "'driven':true,'movement':{'kill_height':-20}") ",{'id':3,'position':[20,0,0]}",
              .obstacles = LEDGE);
    tick(g, 0.5, FIRE);
    tick(g, 0.6, _i == 1 ? "{'actor':3,'do':'spawn','bullet':'round','target':2}" : "");
    if (_i == 1)
        call(g, "tick", "{'remove_obstacles':[1]}");
    if (_i == 2)
        call(g, "tick", "{'remove_actors':[1],'actors':[{'id':1}]}");
    g = restored(g);
    run_until(g, 6, 30);
    EXPECT(each(events(g, "'type':'death'"), "attacker"), _i == 0   ? "[1]"
                                                          : _i == 1 ? "[3]"
                                                                    : "[null]");
}
END_TEST

START_TEST(one_who_has_stood_at_rest_since_falls_by_himself)
{
    game *g =
        ARMED(.bullet = PUSH, .actors = TARGET("'driven':true,'movement':{'kill_height':-20}"),
              .obstacles = FLOOR);
    tick(g, 0.5, FIRE);
    call(g, "tick", "{'time':2,'remove_obstacles':[99]}");
    tick(g, 6, "");
    EXPECT(events(g, "'type':'death'"), "[{'victim':2,'attacker':null}]");
}
END_TEST

START_TEST(a_game_that_moves_him_itself_gets_the_credit_too)
{
    /* It kills him by a flag or by a command, and reports him in ticks or between them. */
    const bool is_realtime = _i & 2, rests = _i & 4;
    game *g = ARMED(.bullet = PUSH, .actors = TARGET("'team':2"));
    tick(g, 0.1, FIRE);
    for (int step = 2; step <= 20; step++) {
        const double height = step < (rests ? 12 : is_realtime ? 3 : 2) ? 0 : -step;
        if (is_realtime)
            call(g, "tick", "{'time':%g,'continuous':true}", step / 10.0);
        call(g, "tick", "{'time':%g,'continuous':%s,'actors':[{'id':2,'position':[10,0,%g]}]}",
             step / 10.0, is_realtime ? "true" : "false", height);
    }
    call(g, "tick",
         _i & 1 ? "{'actors':[{'id':2,'alive':false}]}"
                : "{'commands':[{'actor':2,'do':'damage','amount':999}]}");
    EXPECT(each(events(g, "'type':'death'"), "attacker"), rests ? "[null]" : "[1]");
}
END_TEST

START_TEST(the_damage_command_raises_damage)
{
    game *g = ARMED(.actors = TARGET("'team':2"));
    tick(g, 1,
         "{'actor':2,'do':'damage','amount':30,'at':0.5},{'actor':2,'do':'damage','amount':90}");
    EXPECT(g->log, "[{'type':'damage','time':0.5,'victim':2,'amount':30,'health':70},"
                   "{'type':'damage','amount':90,'health':0},{'type':'death','victim':2}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, protection_keeps_off_effects_and_impulses, 0, 2);
    tcase_add_loop_test(tests, a_newcomer_with_a_leavers_id_owns_nothing_of_his, 0, 4);
    tcase_add_loop_test(tests, a_leavers_burn_earns_the_newcomer_no_kill_but_a_respawn_keeps_it, 0,
                        2);
    tcase_add_loop_test(tests, the_stronger_effect_stays, 0, 6);
    tcase_add_loop_test(tests, a_fall_is_credited_to_whoever_last_pushed_him, 0, 3);
    tcase_add_test(tests, one_who_has_stood_at_rest_since_falls_by_himself);
    tcase_add_loop_test(tests, a_game_that_moves_him_itself_gets_the_credit_too, 0, 8);
    tcase_add_test(tests, the_damage_command_raises_damage);
}
