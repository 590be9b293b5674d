/* A shot that passed `only_if_clear` harms no friend. $SEEDS plays that many skirmishes a test. */
#include <stdlib.h>

#include "tests/sim/game.h"
#include "tests/sim/skirmish.h"

static uint64_t seed_count(uint64_t usual)
{
    const char *asked = getenv("SEEDS");
    return asked ? strtoull(asked, NULL, 10) : usual;
}

static skirmish_tally play(skirmish_style style, uint64_t seeds)
{
    skirmish_tally tally = {0};
    for (uint64_t seed = 0; seed < seeds; seed++) {
        skirmish_play(game_library(), seed, style, &tally);
        if (style.gate == GATE_ONLY_IF_CLEAR && !style.turns)
            ck_assert_msg(
                !tally.friendly_hits && !tally.self_hits && !tally.friendly_hits_after_clear,
                "seed %llu: %lld hits on friends, %lld on the shooter", (unsigned long long)seed,
                (long long)tally.friendly_hits, (long long)tally.self_hits);
    }
    return tally;
}

START_TEST(no_passed_shot_harms_a_friend_and_most_harmless_ones_pass)
{
    const skirmish_tally tally = play((skirmish_style){.gate = GATE_ONLY_IF_CLEAR}, seed_count(12));
    ck_assert_int_gt(tally.harmless, 1000);
    ck_assert_int_ge(2 * tally.harmless_fired, tally.harmless);
}
END_TEST

START_TEST(the_promise_holds_for_every_mode_and_way_of_aiming_while_actors_die)
{
    const skirmish_tally tally = play(
        (skirmish_style){GATE_ONLY_IF_CLEAR, .is_mortal = true, .is_varied = true}, seed_count(40));
    ck_assert_int_gt(tally.deaths, 100);
    ck_assert_uint_ge(tally.mode_count, 19);
    for (size_t mode = 0; mode < tally.mode_count; mode++)
        ck_assert_msg(tally.shots_by_mode[mode] >= 10, "mode %zu of the arsenal fired %lld shots",
                      mode, (long long)tally.shots_by_mode[mode]);
}
END_TEST

START_TEST(without_a_gate_the_same_skirmishes_are_full_of_friendly_fire)
{
    const skirmish_tally tally = play((skirmish_style){.gate = GATE_NONE}, 4);
    ck_assert_int_gt(tally.friendly_hits, 50);
    ck_assert_int_eq(tally.harmless_fired, tally.harmless);
    ck_assert_int_eq(tally.friendly_hits_after_clear, 0);
}
END_TEST

START_TEST(the_dump_owns_up_when_friends_turn_into_passed_shots)
{
    const skirmish_tally tally = play((skirmish_style){GATE_ONLY_IF_CLEAR, .turns = true}, 8);
    ck_assert_int_gt(tally.friendly_hits_after_clear, 0);
    ck_assert_int_le(tally.friendly_hits_after_clear, tally.friendly_hits);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_passed_shot_harms_a_friend_and_most_harmless_ones_pass);
    tcase_add_test(tests, the_promise_holds_for_every_mode_and_way_of_aiming_while_actors_die);
    tcase_add_test(tests, without_a_gate_the_same_skirmishes_are_full_of_friendly_fire);
    tcase_add_test(tests, the_dump_owns_up_when_friends_turn_into_passed_shots);
}
