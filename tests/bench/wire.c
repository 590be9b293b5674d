/* Times ticks through the C client, packed and in JSON, against a daemon ($DOWNRANGED) that it
 * starts on loopback: `make bench-wire`. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "clients/c/include/downrange/client.h"
#include "clients/c/src/pack.h"
#include "clients/c/src/tables.h"
#include "clients/c/src/unpack.h"
#include "proto/generated/messages.h"
#include "service/codec/packed_read.h"
#include "service/codec/packed_write.h"

enum { ACTORS = 64, COMMANDS = 4, WARM_UP = 200, ROUNDS = 2000 };
enum { EMPTY_PACKED, EMPTY_JSON, FULL_PACKED, FULL_JSON, PACK, READ, WRITE, UNPACK, ROW_COUNT };

typedef struct {
    dr_actor actors[ACTORS];
    dr_lane_query lanes[ACTORS];
    dr_command commands[COMMANDS];
    dr_tick tick;
    buffer json;
} scene;

typedef struct {
    double us[ROW_COUNT][ROUNDS];
    size_t request_bytes[ROW_COUNT];
} timings;

static double now_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

/* Two ranks of 32 face each other and shuffle sideways. Each checks his lane to the man opposite.
 */
static void pose(scene *s, int round)
{
    for (int i = 0; i < ACTORS; i++) {
        const int side = i % 2, file = i / 2;
        s->actors[i] = (dr_actor){.id = i + 1};
        DR_SET(s->actors[i], position, (dr_vec3){side * 40.1, file * 3.1 + round % 2 / 30.0, 0});
        DR_SET(s->actors[i], aim, (dr_vec3){side ? -0.999 : 0.999, 1.0 / (i + 30), 0.01});
        s->lanes[i] = (dr_lane_query){.shooter = i + 1};
        DR_SET(s->lanes[i], target, (i ^ 1) + 1);
    }
    for (int i = 0; i < COMMANDS; i++) {
        DR_SET(s->commands[i], actor, (round * COMMANDS + i) % ACTORS + 1);
        DR_SET(s->commands[i], action, DR_ACTION_FIRE);
    }
    s->tick = (dr_tick){.actors = {s->actors, ACTORS},
                        .commands = {s->commands, COMMANDS},
                        .lanes = {s->lanes, ACTORS}};
    DR_SET(s->tick, dt, 0.015625);
}

/* Nine digits, which is what a game's floats need. */
static void spell(scene *s)
{
    s->json.size = 0;
    buffer_text(&s->json, "{\"dt\":0.015625,\"actors\":[");
    for (const dr_actor *a = s->actors; a < s->actors + ACTORS; a++)
        buffer_format(&s->json, "%s{\"id\":%d,\"position\":[%.9g,%.9g,0],\"aim\":[%.9g,%.9g,%.9g]}",
                      a > s->actors ? "," : "", (int)a->id, a->position.x, a->position.y, a->aim.x,
                      a->aim.y, a->aim.z);
    for (int i = 0; i < COMMANDS; i++)
        buffer_format(&s->json, "%s{\"actor\":%d,\"do\":\"fire\"}", i ? "," : "],\"commands\":[",
                      (int)s->commands[i].actor);
    for (int i = 0; i < ACTORS; i++)
        buffer_format(&s->json, "%s{\"shooter\":%d,\"target\":%d}", i ? "," : "],\"lanes\":[",
                      (int)s->lanes[i].shooter, (int)s->lanes[i].target);
    buffer_append(&s->json, "]}", 3);
}

static bool create_world(dr_client *client, const char *name, int actors)
{
    buffer text = {0};
    buffer_format(&text, "{\"name\":\"%s\",\"rules\":{\"track_health\":false},\"actors\":[", name);
    for (int i = 0; i < actors; i++)
        buffer_format(&text, "%s{\"id\":%d,\"team\":%d,\"weapons\":[\"ak47\"]}", i ? "," : "",
                      i + 1, i % 2);
    buffer_append(&text, "]}", 3);
    const bool ok = !text.failed &&
                    dr_call_json(client, "world.create", NULL, text.bytes, &(dr_reply){0}) == DR_OK;
    buffer_release(&text);
    return ok;
}

/* The four kinds of call take turns, in changing order, so that they meet the same noise. */
static bool time_calls(dr_client *client, scene *s, timings *t)
{
    static const char *const worlds[] = {"empty", "empty", "packed", "json"};
    bool ok = create_world(client, "empty", 0) && create_world(client, "packed", ACTORS) &&
              create_world(client, "json", ACTORS);
    for (int round = 0; ok && round < WARM_UP + ROUNDS; round++) {
        pose(s, round);
        spell(s);
        const dr_tick *ticks[] = {&(dr_tick){0}, NULL, &s->tick, NULL};
        const char *texts[] = {NULL, NULL, NULL, s->json.bytes};
        for (int turn = 0; ok && turn <= FULL_JSON; turn++) {
            const int row = turn ^ round % 4;
            dr_reply reply;
            const double start = now_us();
            ok = (ticks[row]
                      ? dr_call_tick(client, worlds[row], ticks[row], &reply)
                      : dr_call_json(client, "tick", worlds[row], texts[row], &reply)) == DR_OK;
            t->us[row][round % ROUNDS] = now_us() - start;
        }
    }
    t->request_bytes[FULL_JSON] = s->json.size;
    return ok;
}

/* The reply is one of 64 verdicts, with a shot for each command. */
static bool time_codec(const scene *s, timings *t)
{
    static const allocator heap = {downrange_reallocate, NULL};
    msg_lane_result lanes[ACTORS];
    msg_event events[COMMANDS];
    for (int i = 0; i < ACTORS; i++) {
        lanes[i] = (msg_lane_result){.has = {.verdict = true,
                                             .closest_approach = true,
                                             .seconds_until_clear = true,
                                             .seconds_until_fire = true,
                                             .geometry_checked = true,
                                             .cached = true}};
        events[i % COMMANDS] = (msg_event){.type = EVENT_TYPE_SHOT, .shot.weapon = "ak47"};
    }
    const msg_tick_reply reply = {.events = {events, COMMANDS}, .lanes = {lanes, ACTORS}};
    bytes frame = {.from = &heap}, unpacked = {.from = &heap};
    arena memory = {0};
    buffer answer = {0};
    bool ok = true;
    for (int round = 0; ok && round < ROUNDS; round++) {
        packed_request request = {0};
        problem err;
        const void *message;
        frame.size = answer.size = 0;
        double marks[5] = {now_us()};
        downrange_pack(&frame, &downrange_tick, (request_labels){.world = "packed"}, &s->tick);
        marks[1] = now_us();
        arena_reset(&memory);
        ok = packed_read(frame.data, frame.size, &request, &memory, &err);
        marks[2] = now_us();
        packed_write(&answer, request.op, &msg_tick_reply_type, &reply);
        marks[3] = now_us();
        ok = ok && downrange_unpack((unsigned char *)answer.bytes, answer.size, &downrange_tick,
                                    &unpacked, &message) == DR_OK;
        marks[4] = now_us();
        for (int i = 0; i < 4; i++)
            t->us[PACK + i][round] = marks[i + 1] - marks[i];
    }
    t->request_bytes[FULL_PACKED] = frame.size;
    downrange_bytes_release(&frame);
    downrange_bytes_release(&unpacked);
    arena_release(&memory);
    buffer_release(&answer);
    return ok;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(timings *t)
{
    static const char *const names[ROW_COUNT] = {
        "empty tick, packed", "empty tick, JSON",   "64-actor tick, packed", "64-actor tick, JSON",
        "  the client packs", "  the daemon reads", "  the daemon writes",   "  the client unpacks",
    };
    printf("%-24s %10s %10s %14s\n", "", "median us", "p99 us", "request bytes");
    for (int row = 0; row < ROW_COUNT; row++) {
        qsort(t->us[row], ROUNDS, sizeof(double), compare);
        printf("%s%-24s %10.1f %10.1f %14.0zu\n", row == PACK ? "packed codec alone:\n" : "",
               names[row], t->us[row][ROUNDS / 2], t->us[row][ROUNDS * 99 / 100],
               t->request_bytes[row]);
    }
}

/* Leaves `url` empty if it did not start. */
static pid_t start_daemon(const char *path, char url[256])
{
    int ends[2];
    const pid_t pid = path && pipe(ends) == 0 ? fork() : -1;
    if (pid < 0)
        return pid;
    if (pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(path, path, "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0", (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    if (!output || fscanf(output, "ready http=%*s nng=%255s", url) != 1)
        url[0] = '\0';
    return pid;
}

int main(void)
{
    char url[256] = "", error[DR_ERROR_SIZE] = "the daemon in $DOWNRANGED did not start";
    const pid_t daemon = start_daemon(getenv("DOWNRANGED"), url);
    dr_client *client = url[0] ? dr_client_create(&(dr_config){.url = url}, error) : NULL;
    scene s = {0};
    timings t = {0};
    const bool ok = client && time_calls(client, &s, &t) && time_codec(&s, &t);
    if (daemon > 0 && kill(daemon, SIGTERM) == 0)
        waitpid(daemon, NULL, 0);
    if (ok)
        report(&t);
    else
        (void)fprintf(stderr, "failed: %s\n", client ? dr_error(client) : error);
    dr_client_destroy(client);
    buffer_release(&s.json);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
