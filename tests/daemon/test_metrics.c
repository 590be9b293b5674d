/* /metrics and the process's dump. */
#include <string.h>

#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

static void play(const daemon_process *d, int fd)
{
    const sp_link link = sp_open(wire_connect(d->nng_port), false);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'secret', " DUEL "}"), 201, "{}");
    EXPECT(sp(link, "{'method': 'fire', 'world': 'secret', 'params': {'actor': 1}}"), 200, "{}");
    EXPECT(sp(link, "{'method': 'fire', 'world': 'gone'}"), 404, "{}");
    EXPECT(http(fd, "POST /v1/worlds/secret/lanes", "{'lanes': [{'shooter': 1, 'target': 2}]}"),
           200, "{}");
    EXPECT(http(fd, "GET /secret", NULL), 404, "{}");
}

static void expect_lines(int fd, const char *const *lines)
{
    reply r = http(fd, "GET /metrics", NULL);
    ck_assert(strstr(r.head, "Content-Type: text/plain; version=0.0.4"));
    for (; *lines; lines++)
        ck_assert_msg(strstr(r.text, TEXT("\ndownrange_%s\n", *lines)), "no line %s", *lines);
    ck_assert(!strstr(r.text, "secret"));
    reply_release(&r);
}

START_TEST(counts_outlive_their_world_and_gauges_do_not)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    play(&d, fd);
    expect_lines(
        fd, FLAGS("shots_total 1", "lane_checks_total{verdict=\"clear\"} 1", "actors 2", "worlds 1",
                  "build_info{version=\"0.1.0\"} 1", "connections{transport=\"http\"} 1",
                  "requests_total{operation=\"fire\",transport=\"nng\"} 2",
                  "requests_total{operation=\"fire\",transport=\"http\"} 0",
                  "requests_total{operation=\"unknown\",transport=\"http\"} 1",
                  "request_errors_total{operation=\"fire\",transport=\"nng\",code=\"not_found\"} 1",
                  "request_duration_seconds_count{operation=\"fire\",transport=\"nng\"} 2"));

    EXPECT(http(fd, "DELETE /v1/worlds/secret", NULL), 200, "{}");
    expect_lines(fd, FLAGS("shots_total 1", "actors 0", "lane_registered 0", "worlds 0"));
    reply dump = http(fd, "GET /v1/dump", NULL);
    const json_t *memory = json_object_get(dump.json, "memory");
    ck_assert_int_gt(json_integer_value(json_object_get(memory, "allocated_bytes")), 0);
    ck_assert_int_gt(json_integer_value(json_object_get(memory, "resident_bytes")), 0);
    EXPECT(dump, 200, "{'shots': 1, 'hits': 1, 'lanes': {'checks': 1, 'registered': 0}}");
    daemon_stop(&d);
}
END_TEST

/* promtool checks neither of these. */
START_TEST(no_series_repeats_and_buckets_add_up)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    play(&d, fd);
    reply r = http(fd, "GET /metrics", NULL);
    json_t *seen = json_object();
    double count = 0, bound = 0;
    int histograms = 0;
    for (char *line = strtok(r.text, "\n"); line; line = strtok(NULL, "\n")) {
        char *value = strrchr(line, ' ');
        if (line[0] != '#')
            *value++ = '\0';
        ck_assert_msg(!json_object_get(seen, line), "twice: %s", line);
        json_object_set_new(seen, line, json_true());
        if (strstr(line, "_bucket{")) {
            const double next_bound = strtod(strstr(line, "le=\"") + 4, NULL);
            ck_assert(next_bound > bound && strtod(value, NULL) >= count);
            bound = next_bound;
            count = strtod(value, NULL);
        } else if (strstr(line, "_seconds_count{")) {
            ck_assert(bound > 1e300 && count > 0 && strtod(value, NULL) == count);
            count = bound = 0;
            histograms++;
        }
    }
    ck_assert_int_eq(histograms, 4);
    json_decref(seen);
    reply_release(&r);
    daemon_stop(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, counts_outlive_their_world_and_gauges_do_not);
    tcase_add_test(tests, no_series_repeats_and_buckets_add_up);
}
