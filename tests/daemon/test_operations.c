/* Each operation, as a caller meets it. */
#include <string.h>

#include "proto/generated/operations.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

START_TEST(a_world_is_created_listed_changed_and_deleted)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'b', 'time': 5, 'frame': 'unity', " DUEL "}"), 201,
           "{'id': 'b', 'time': 5, 'frame': 'unity', 'actor_count': 2}");
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'a'}"), 201, "{'frame': 'default'}");
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'a'}"), 409,
           "{'code': 'exists', 'pointer': '/name'}");
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'a b'}"), 422, "{'pointer': '/name'}");
    EXPECT(http(fd, "POST /v1/worlds", NULL), 201, "{'id': '~w'}");
    EXPECT(http(fd, "POST /v1/worlds/b/tick", "{'dt': 1}"), 200, "{'time': 6}");
    EXPECT(http(fd, "GET /v1/worlds", NULL), 200,
           "{'worlds': [{'id': 'a'}, {'id': 'b', 'time': 6}, {}]}");

    EXPECT(http(fd, "PATCH /v1/worlds/b", "{'rules': {'gravity': 2}}"), 200,
           "{'id': 'b', 'rules': {'gravity': 2}}");
    EXPECT(http(fd, "GET /v1/worlds/b/arsenal", NULL), 200, "{'weapons': {'ak47': {}}}");
    EXPECT(http(fd, "DELETE /v1/worlds/b", NULL), 200, "{'time': 6, 'actors': [{'id': 1}, {}]}");
    EXPECT(http(fd, "GET /v1/worlds/b", NULL), 404, "{'code': 'not_found'}");
    EXPECT(http(fd, "DELETE /v1/worlds/b", NULL), 404, "{'code': 'not_found'}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_reused_name_has_a_new_epoch_even_after_a_restart)
{
    json_int_t last = 0;
    for (int run = 0; run < 2; run++) {
        daemon_process d = daemon_start(NULL);
        const int fd = wire_connect(d.http_port);
        for (int i = 0; i < 2; i++) {
            const json_int_t epoch =
                take_integer(http(fd, "POST /v1/worlds", "{'name': 'a'}"), "epoch");
            ck_assert(epoch != last && epoch < (1LL << 53));
            ck_assert_int_eq(take_integer(http(fd, "DELETE /v1/worlds/a", NULL), "epoch"), epoch);
            last = epoch;
        }
        daemon_stop(&d);
    }
}
END_TEST

START_TEST(a_world_keeps_its_level_when_the_name_moves_on)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    const char *ray = "{'rays': [{'origin': [0, 0, 1], 'direction': [1, 0, 0]}]}";
    EXPECT(http(fd, "POST /v1/worlds", "{'level': 'yard'}"), 422, "{'pointer': '/level'}");
    EXPECT(http(fd, "PUT /v1/levels/yard", WALL_AT(7)), 200,
           "{'name': 'yard', 'triangles': 2, 'materials': ['brick'],"
           " 'bounds': {'min': [7, -5, -5], 'max': [7, 5, 5]}}");
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'old', 'level': 'yard'}"), 201,
           "{'level': 'yard', 'level_digest': '~'}");
    EXPECT(http(fd, "PUT /v1/levels/yard", WALL_AT(9)), 200, "{}");
    EXPECT(http(fd, "PUT /v1/levels/yard", "f 1 2 3\n"), 422, "{'code': 'invalid'}");
    EXPECT(http(fd, "PUT /v1/levels/yard", NULL), 422, "{'code': 'invalid'}");
    EXPECT(http(fd, "PUT /v1/levels/a.b", WALL_AT(9)), 422, "{'pointer': '/name'}");
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'new', 'level': 'yard'}"), 201, "{}");
    EXPECT(http(fd, "GET /v1/levels", NULL), 200, "{'levels': [{'name': 'yard'}]}");

    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    EXPECT(sp(link, "{'method': 'level.get', 'params': {'name': 'yard'}}"), 200,
           "{'bounds': {'min': [9, -5, -5]}}");
    EXPECT(sp(link, "{'method': 'level.delete', 'params': {'name': 'yard'}}"), 200, "{}");
    EXPECT(http(fd, "GET /v1/levels/yard", NULL), 404, "{'code': 'not_found'}");
    EXPECT(http(fd, "POST /v1/worlds/old/trace", ray), 200, "{'hits': [{'distance': 7}]}");
    EXPECT(http(fd, "POST /v1/worlds/new/trace", ray), 200, "{'hits': [{'distance': 9}]}");
    daemon_stop(&d);
}
END_TEST

/* In order, each on the world that those before it leave. */
static const struct {
    const char *request, *method, *params, *answer;
} plays[] = {
    {"POST /v1/worlds/w/sight", "sight", "{'sights': [{'actor': 1}]}",
     "{'sights': [{'seen': [{'actor': 2}]}]}"},
    {"POST /v1/worlds/w/odds", "odds", "{'odds': [{'shooter': 1, 'target': 2}]}",
     "{'odds': [{'friend_chance': 0}]}"},
    {"POST /v1/worlds/w/threats", "threats", "{'threats': [{'actor': 1}]}",
     "{'threats': [{'incoming': []}]}"},
    {"POST /v1/worlds/w/lanes", "lanes", "{'lanes': [{'shooter': 1, 'target': 2}]}",
     "{'lanes': [{'verdict': 'clear', 'can_fire': true}]}"},
    {"POST /v1/worlds/w/aim", "aim", "{'shooter': 1, 'point': [5, 0, 1.6]}",
     "{'reachable': true, 'direction': [1, 0, 0]}"},
    {"POST /v1/worlds/w/preview", "preview", "{'actor': 1, 'do': 'fire'}", "{'accepted': true}"},
    {"GET /v1/worlds/w/events", "events", "{}", "{'events': [], 'missed': 0}"},
    {"POST /v1/worlds/w/fire", "fire", "{'actor': 1}", "{'accepted': true}"},
    {"GET /v1/worlds/w", "world.get", "{}", "{'actors': [{'id': 1}, {'health': 75}]}"},
    {"POST /v1/worlds/w/bullets", "bullet.spawn",
     "{'bullet': 'slow', 'origin': [0, 5, 0], 'aim': [1, 0, 0]}", "{'accepted': true}"},
    {"POST /v1/worlds/w/tick", "tick", "{'dt': 1}", "{'time': 1, 'rejected': []}"},
    {"GET /v1/worlds/w/bullets", "bullet.list", "{}", "{'bullets': [{'position': [2, 5, 0]}]}"},
    {"GET /v1/worlds/w/dump", "dump", "{}", "{'shots': 1, 'bullets': {'live': 1}}"},
};

START_TEST(both_transports_play_the_same_game)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    const char *scene = DUEL ", 'arsenal': {'bullets': {'slow': {'speed': 2}}}";
    EXPECT(http(fd, "POST /v1/worlds", TEXT("{'name': 'w', %s}", scene)), 201, "{}");
    EXPECT(sp(link, TEXT("{'method': 'world.create', 'params': {'name': 'n', %s}}", scene)), 200,
           "{'id': 'n'}");
    for (size_t i = 0; i < sizeof plays / sizeof *plays; i++) {
        EXPECT(http(fd, plays[i].request, plays[i].params), 200, plays[i].answer);
        EXPECT(sp(link, TEXT("{'method': '%s', 'world': 'n', 'params': %s}", plays[i].method,
                             plays[i].params)),
               200, plays[i].answer);
    }
    EXPECT(http(fd, "GET /v1/worlds/w/events?after=1000", NULL), 200, "{'events': []}");
    EXPECT(sp(link, "{'method': 'dump'}"), 200, "{'shots': 2, 'worlds': 2}");
    daemon_stop(&d);
}
END_TEST

static const char *const rules[][3] = {
    {"project_position", "{'position': [1, 0, 0], 'velocity': [2, 0, 0], 'seconds': 3}",
     "{'value': [7, 0, 0]}"},
    {"distance_to_lane", "{'point': [5, 2, 0], 'muzzle': [0, 0, 0], 'target': [10, 0, 0]}",
     "{'value': 2, 'along': 5}"},
    {"classify_lane", "{'closest_approach': 0.7}", "{'value': 'grazing'}"},
    {"sidestep_offset", "{'muzzle': [0, 0, 0], 'target': [10, 0, 0], 'friend': [5, 4, 0]}",
     "{'value': [0, 0, 0]}"},
    {"within_muzzle_clearance", "{'distance': 0.5}", "{'value': true}"},
    {"seconds_until_lane_clears", "{'closest_approach': 0.05, 'rate': 1}", "{'value': 0.5}"},
};

START_TEST(the_rules_need_no_world)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        EXPECT(http(fd, TEXT("POST /v1/rules/%s", rules[i][0]), rules[i][1]), 200, rules[i][2]);
        EXPECT(sp(link, TEXT("{'method': 'rules.%s', 'params': %s}", rules[i][0], rules[i][1])),
               200, rules[i][2]);
    }
    daemon_stop(&d);
}
END_TEST

START_TEST(the_daemon_describes_itself)
{
    daemon_process d = daemon_start(FLAGS("--max-worlds=7", "--max-tick-seconds", "2.5"));
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "GET /livez", NULL), 200, "{'status': 'ok'}");
    EXPECT(http(fd, "GET /readyz", NULL), 200, "{'status': 'ok'}");
    EXPECT(http(fd, "GET /v1/info", NULL), 200,
           "{'version': '0.1.0', 'limits': {'max_worlds': 7, 'max_tick_seconds': 2.5,"
           " 'max_request_bytes': 4194304, 'max_actors': 4096}}");
    reply description = http(fd, "GET /openapi.json", NULL);
    for (size_t i = 0; i < OP_COUNT; i++)
        ck_assert(json_object_get(json_object_get(description.json, "paths"), operations[i].path));
    EXPECT(description, 200, "{'openapi': '~3.1'}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_refusal_at_a_limit_names_it)
{
    daemon_process d = daemon_start(FLAGS("--max-worlds=1", "--max-levels=1", "--max-triangles=2"));
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", NULL), 201, "{}");
    EXPECT(http(fd, "POST /v1/worlds", NULL), 429, "{'detail': '~max_worlds is 1'}");
    EXPECT(http(fd, "PUT /v1/levels/a", WALL_AT(1)), 200, "{}");
    EXPECT(http(fd, "PUT /v1/levels/a", WALL_AT(2)), 200, "{}");
    EXPECT(http(fd, "PUT /v1/levels/b", WALL_AT(3)), 429, "{'detail': '~max_levels is 1'}");
    EXPECT(http(fd, "PUT /v1/levels/a", WALL_AT(4) "f 1 2 4\n"), 413,
           "{'detail': '~max_triangles'}");
    daemon_stop(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_world_is_created_listed_changed_and_deleted);
    tcase_add_test(tests, a_reused_name_has_a_new_epoch_even_after_a_restart);
    tcase_add_test(tests, a_world_keeps_its_level_when_the_name_moves_on);
    tcase_add_test(tests, both_transports_play_the_same_game);
    tcase_add_test(tests, the_rules_need_no_world);
    tcase_add_test(tests, the_daemon_describes_itself);
    tcase_add_test(tests, a_refusal_at_a_limit_names_it);
}
