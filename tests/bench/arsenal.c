/* The time and memory that 5,000 definitions take: `make bench-arsenal`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "service/base/buffer.h"
#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "service/persist/arsenal_file.h"
#include "service/sim/world.h"

enum { PAIRS = 2500, ROUNDS = 15 };
enum { OWN, PATCH_OWN, LIBRARY, OVER_LIBRARY, PATCH_LIBRARY, STEP_COUNT };

typedef struct {
    msg_sim_limits limits;
    buffer file, request;
    base_arsenal *standard;
    double ms[STEP_COUNT][ROUNDS];
    double bytes[STEP_COUNT];
    int round;
    double marked_ms, marked_bytes;
} bench;

static double now_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void begin(bench *b)
{
    b->marked_bytes = (double)mem_in_use();
    b->marked_ms = now_ms();
}

static void end(bench *b, int step)
{
    b->ms[step][b->round] = now_ms() - b->marked_ms;
    b->bytes[step] = (double)mem_in_use() - b->marked_bytes;
}

static void require(bool succeeded, const problem *err)
{
    if (!succeeded) {
        (void)fprintf(stderr, "%s: %s\n", err->pointer, err->detail);
        exit(EXIT_FAILURE);
    }
}

/* Every tenth bullet is written in full, and the nine after it extend it. */
static void write_arsenal(buffer *json)
{
    buffer_text(json, "{\"frame\":\"default\",\"weapons\":{");
    for (int i = 0; i < PAIRS; i++)
        buffer_format(json,
                      "%s\"w%d\":{\"magazine\":%d,\"reload_time\":2.5,\"modes\":[{\"bullet\":"
                      "\"b%d\",\"interval\":0.12,\"spread\":{\"base\":1,\"per_shot\":0.2},"
                      "\"recoil\":{\"mean\":[0,0.4],\"deviation\":[0.4,0.2]}}]}",
                      i ? "," : "", i, 1 + i % 50, i);
    buffer_text(json, "},\"bullets\":{");
    for (int i = 0; i < PAIRS; i++) {
        buffer_format(json, "%s\"b%d\":{\"speed\":%d,", i ? "," : "", i, 20 + i % 300);
        if (i % 10)
            buffer_format(json, "\"extends\":\"b%d\",\"attack\":{\"damage\":30}}", i - i % 10);
        else
            buffer_text(json,
                        "\"gravity_scale\":1,\"chain\":{\"bullet\":\"flak_burst\"},\"attack\":{"
                        "\"damage\":25,\"zones\":{\"head\":2},\"splash\":{\"radius\":3}}}");
    }
    buffer_text(json, "}}");
}

static world *create(bench *b, int step, const base_arsenal *shared, const char *json, size_t size)
{
    problem err;
    arena memory = {0};
    msg_world_create request = {0};
    begin(b);
    require(json_read(json, size, &msg_world_create_type, &request, &memory, &err), &err);
    world *w = world_create(&request, NULL, NULL, shared, &b->limits, &err);
    require(w, &err);
    arena_release(&memory);
    end(b, step);
    return w;
}

static void patch_and_destroy(bench *b, int step, world *w)
{
    const char *json = "{\"arsenal\":{\"bullets\":{\"b0\":{\"gravity_scale\":2}}}}";
    problem err;
    arena memory = {0};
    msg_world_update request = {0};
    begin(b);
    require(json_read(json, strlen(json), &msg_world_update_type, &request, &memory, &err) &&
                world_update(w, &request, &err),
            &err);
    arena_release(&memory);
    end(b, step);
    world_destroy(w);
}

static void run_round(bench *b)
{
    patch_and_destroy(b, PATCH_OWN, create(b, OWN, b->standard, b->request.bytes, b->request.size));
    problem err;
    begin(b);
    base_arsenal *shared = arsenal_file_load(b->file.bytes, b->file.size, &b->limits, &err);
    require(shared, &err);
    end(b, LIBRARY);
    patch_and_destroy(b, PATCH_LIBRARY, create(b, OVER_LIBRARY, shared, "{}", 2));
    base_arsenal_destroy(shared);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void)
{
    static const char *const step_names[STEP_COUNT] = {
        "create a world with them as its own", "patch one of them there",
        "load them as an operator's file, for every frame", "create a world over that file",
        "patch one of them there"};
    json_read_setup();
    bench b = {0};
    problem err;
    message_fill_defaults(&msg_sim_limits_type, &b.limits, 1);
    write_arsenal(&b.file);
    buffer_text(&b.request, "{\"arsenal\":");
    write_arsenal(&b.request);
    buffer_text(&b.request, "}");
    require((!b.file.failed && !b.request.failed) || problem_no_memory(&err), &err);
    b.standard = arsenal_file_load(NULL, 0, &b.limits, &err);
    require(b.standard, &err);
    for (; b.round < ROUNDS; b.round++)
        run_round(&b);

    printf("%d definitions in %zu bytes; median CPU time of %d, and memory gained\n", 2 * PAIRS,
           b.file.size, ROUNDS);
    for (int step = 0; step < STEP_COUNT; step++) {
        qsort(b.ms[step], ROUNDS, sizeof(double), by_value);
        printf("%9.3f ms %8.0f KiB  %s\n", b.ms[step][ROUNDS / 2], b.bytes[step] / 1024,
               step_names[step]);
    }
    base_arsenal_destroy(b.standard);
    buffer_release(&b.file);
    buffer_release(&b.request);
    return EXIT_SUCCESS;
}
