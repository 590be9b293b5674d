#include "clients/c/include/downrange/prediction.h"
#include "tests/support/suite.h"

static dr_event answer(int64_t actor, int64_t id, bool confirmed)
{
    return (dr_event){.type = DR_EVENT_TYPE_PREDICTION,
                      .prediction = {.actor = actor,
                                     .prediction = id,
                                     .confirmed = confirmed,
                                     .batch_id = confirmed ? 77 : 0,
                                     .reason = confirmed ? 0 : DR_REASON_NO_AMMO}};
}

START_TEST(each_prediction_is_closed_once_by_its_own_actors_event)
{
    dr_predictor p = {.actor = 5, .timeout = 1};
    int flash, tracer;
    const int64_t first = dr_predictor_begin(&p, 0, &flash);
    const int64_t second = dr_predictor_begin(&p, 0.1, &tracer);
    const dr_event events[] = {answer(6, first, true),
                               answer(5, second, false),
                               answer(5, first, true),
                               {.shot = {.shot_id = 5, .actor = first}}};
    dr_prediction closed;
    ck_assert(!dr_predictor_settle(&p, &events[0], &closed));
    ck_assert(!dr_predictor_settle(&p, &events[3], &closed));
    ck_assert(dr_predictor_settle(&p, &events[1], &closed) && closed.visual == &tracer);
    ck_assert(closed.state == DR_PREDICTION_DENIED && closed.reason == DR_REASON_NO_AMMO);
    ck_assert(dr_predictor_settle(&p, &events[2], &closed) && closed.visual == &flash);
    ck_assert(closed.state == DR_PREDICTION_CONFIRMED && closed.batch_id == 77);
    ck_assert(!dr_predictor_settle(&p, &events[2], &closed) &&
              !dr_predictor_expire(&p, 9, &closed));
}
END_TEST

START_TEST(the_oldest_times_out_first_and_makes_room)
{
    dr_predictor p = {.actor = 5, .timeout = 100};
    for (int i = 0; i < DR_MAX_PREDICTIONS; i++)
        ck_assert_int_eq(dr_predictor_begin(&p, i, NULL), i + 1);
    ck_assert_int_eq(dr_predictor_begin(&p, 99, NULL), 0);
    dr_prediction closed;
    ck_assert(!dr_predictor_expire(&p, 99.9, &closed));
    ck_assert(dr_predictor_expire(&p, 100.5, &closed) && closed.id == 1);
    ck_assert(closed.state == DR_PREDICTION_TIMED_OUT && !dr_predictor_expire(&p, 100.5, &closed));
    const dr_event late = answer(5, 1, true);
    ck_assert(!dr_predictor_settle(&p, &late, &closed));
    ck_assert_int_eq(dr_predictor_begin(&p, 101, NULL), DR_MAX_PREDICTIONS + 1);
}
END_TEST

START_TEST(a_late_bullet_starts_where_it_has_got_to)
{
    const dr_flight launch = {.position = {1, 2, 10}, .velocity = {40, 0, 2}};
    const dr_flight now = dr_fast_forward(launch, (dr_vec3){0, 0, -10}, 0.5);
    ck_assert(now.position.x == 21 && now.position.y == 2 && now.position.z == 9.75);
    ck_assert(now.velocity.x == 40 && now.velocity.z == -3);
    ck_assert(dr_fast_forward(launch, (dr_vec3){0, 0, -10}, -1).position.z == 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_prediction_is_closed_once_by_its_own_actors_event);
    tcase_add_test(tests, the_oldest_times_out_first_and_makes_room);
    tcase_add_test(tests, a_late_bullet_starts_where_it_has_got_to);
}
