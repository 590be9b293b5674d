#include "tests/speed/bench.h"

#include "service/codec/json/json_read.h"

enum { QUICK_DIVISOR = 8, RAYS = 250 };

int bench_rounds(const bench *b, int full)
{
    return b->is_quick ? (full + QUICK_DIVISOR - 1) / QUICK_DIVISOR : full;
}

void bench_write_world(const crowd *c, const char *bolt, buffer *json)
{
    buffer_format(json,
                  "\"rules\":{\"track_health\":false},\"arsenal\":{"
                  "\"weapons\":{\"rifle\":{\"extends\":\"ak47\",\"magazine\":0}},"
                  "\"bullets\":{\"bolt\":{\"radius\":%g,\"attack\":{\"damage\":10},%s}}},",
                  PROJECTILE_RADIUS, bolt);
    crowd_write(c, json);
}

world *bench_create_world(const bench *b, level *l, const crowd *c, const char *bolt)
{
    buffer json = {0};
    buffer_text(&json, "{");
    bench_write_world(c, bolt, &json);
    buffer_text(&json, "}");
    return bench_world_of(b, l, &json);
}

void bench_decode(buffer *json, const message_type *type, void *message, arena *memory)
{
    REQUIRE(!json->failed, "out of memory");
    for (char *c = json->bytes; c < json->bytes + json->size; c++)
        *c = (char)(*c == '\'' ? '"' : *c);
    problem err;
    REQUIRE(json_read(json->bytes, json->size, type, message, memory, &err), "%s: %s", err.pointer,
            err.detail);
    buffer_release(json);
}

world *bench_world_of(const bench *b, level *l, buffer *json)
{
    problem err;
    arena memory = {0};
    msg_world_create request = {0};
    bench_decode(json, &msg_world_create_type, &request, &memory);
    world *w = world_create(&request, l, &b->meshes, b->standard, &b->limits, &err);
    REQUIRE(w, "creating a world: %s: %s", err.pointer, err.detail);
    arena_release(&memory);
    return w;
}

void bench_update(world *w, buffer *json)
{
    problem err;
    arena memory = {0};
    msg_world_update request = {0};
    bench_decode(json, &msg_world_update_type, &request, &memory);
    REQUIRE(world_update(w, &request, &err), "tuning: %s: %s", err.pointer, err.detail);
    arena_release(&memory);
}

msg_tick_reply bench_tick(world *w, msg_tick *request, arena *memory)
{
    problem err;
    msg_tick_reply reply = {0};
    arena_reset(memory);
    REQUIRE(world_tick(w, request, memory, &reply, &err), "a tick: %s: %s", err.pointer,
            err.detail);
    REQUIRE(reply.rejected.count == 0, "a tick skipped %s", reply.rejected.items[0].pointer);
    for (size_t i = 0; i < reply.commands.count; i++)
        REQUIRE(reply.commands.items[i].accepted, "a command was refused: %s",
                msg_reason_names[reply.commands.items[i].reason]);
    return reply;
}

msg_command bench_launch(dvec3 origin, dvec3 direction, double at)
{
    return (msg_command){
        .action = ACTION_SPAWN,
        .bullet = "bolt",
        .origin = origin,
        .aim = direction,
        .at = at,
        .has = {.action = true, .bullet = true, .origin = true, .aim = true, .at = true}};
}

msg_live_bullet_list bench_bullets(const world *w, arena *memory)
{
    problem err;
    msg_bullets_reply reply = {0};
    REQUIRE(world_bullets(w, memory, &reply, &err), "listing bullets: %s", err.detail);
    return reply.bullets;
}

double bench_time_rays(const level *l, rng *r)
{
    sweep paths[RAYS];
    for (int i = 0; i < RAYS; i++)
        paths[i] = stage_random_path(l, r, RAY_RANGE, 0);
    level_hit hit;
    const double start = measure_cpu_ns();
    for (int i = 0; i < RAYS; i++)
        level_cast(l, &paths[i], (level_filter){0}, &hit);
    return (measure_cpu_ns() - start) / RAYS;
}
