/* Times each step of a 64-actor tick's JSON: `make bench-codec`. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "proto/generated/messages.h"
#include "service/base/message.h"
#include "service/codec/json_read.h"
#include "service/codec/json_write.h"

enum { ACTORS = 64, ROUNDS = 2000 };
enum { PARSE, DECODE, PREPARE, ENCODE, STEP_COUNT };

static double now_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static buffer make_request(void)
{
    buffer text = {0};
    buffer_text(&text, "{\"dt\":0.016,\"actors\":[");
    for (int id = 1; id <= ACTORS; id++)
        buffer_format(&text,
                      "{\"id\":%d,\"position\":[%.17g,%.17g,0],\"velocity\":[%.17g,%.17g,0],"
                      "\"aim\":[%.17g,%.17g,%.17g]}%s",
                      id, id * 1.37, id / -0.7, id / 13.0, 3.0 / id, 0.9 / id, id / 67.0, -0.1 / id,
                      id < ACTORS ? "," : "]}");
    return text;
}

static bool time_round(const buffer *request, arena *memory, buffer *out, double spent[STEP_COUNT])
{
    problem err;
    msg_tick tick = {0};
    double marks[STEP_COUNT + 1] = {now_us()};
    json_t *tree = json_read_text(request->bytes, request->size, &err);
    marks[PARSE + 1] = now_us();
    bool good = tree && json_read_message(tree, &msg_tick_type, &tick, memory, &err);
    json_decref(tree);
    marks[DECODE + 1] = now_us();
    for (size_t i = 0; good && i < tick.actors.count; i++)
        good = message_prepare(&msg_actor_type, &tick.actors.items[i], 100, NULL, &err);
    marks[PREPARE + 1] = now_us();
    json_write_message(out, &msg_tick_type, &tick);
    marks[ENCODE + 1] = now_us();
    for (int step = 0; step < STEP_COUNT; step++)
        spent[step] += marks[step + 1] - marks[step];
    return good && !out->failed;
}

int main(void)
{
    static const char *const step_names[STEP_COUNT] = {"parse", "decode and free the tree",
                                                       "defaults and checks", "encode"};
    json_read_setup();
    buffer request = make_request(), out = {0};
    arena memory = {0};
    double spent[STEP_COUNT] = {0};
    bool good = !request.failed;
    for (int round = 0; good && round < ROUNDS; round++) {
        arena_reset(&memory);
        out.size = 0;
        good = time_round(&request, &memory, &out, spent);
    }
    printf("%d actors: %zu bytes in, %zu out\n", ACTORS, request.size, out.size);
    for (int step = 0; good && step < STEP_COUNT; step++)
        printf("%8.1f µs  %s\n", spent[step] / ROUNDS, step_names[step]);
    arena_release(&memory);
    buffer_release(&request);
    buffer_release(&out);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
