/* Sequences of calls into the simulation, drawn from the input's bytes.
 *
 * Beside the world runs a twin that was restored from its snapshot. The twin gets the changes but
 * not the queries, and must keep the same hash. */
#include <string.h>

#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/persist/change.h"
#include "service/persist/snapshot.h"
#include "service/persist/world_hash.h"
#include "service/sim/world_view.h"
#include "tests/fuzz/draw.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_STEPS = 48 };

typedef struct {
    world *w, *twin;
    level *stage;
    draw_source source;
    arena memory;
    problem err;
} game;

typedef struct {
    char text[WORLD_HASH_SIZE];
} hash;

static hash hash_of(const world *w)
{
    hash h;
    problem err;
    REQUIRE(world_hash(w, NULL, h.text, &err), "%s", err.detail);
    return h;
}

static void check_twin(const game *g, const char *when)
{
    REQUIRE(!g->twin || strcmp(hash_of(g->w).text, hash_of(g->twin).text) == 0, "%s", when);
}

static void renew_twin(game *g)
{
    check_twin(g, "a restored world went another way");
    world_destroy(g->twin);
    buffer file = {0};
    snapshot read = {0};
    const bool ok =
        snapshot_write_file(&file, (msg_snapshot_head){0}, g->w, &g->err) &&
        snapshot_read_file((byte_span){file.bytes, file.size}, &g->memory, &read, &g->err);
    g->twin = ok ? world_restore(&read.saved, g->stage, NULL, fuzz_library(), &g->err) : NULL;
    REQUIRE(g->twin, "its own snapshot is refused: %s: %s", g->err.pointer, g->err.detail);
    check_twin(g, "saving and restoring changed the hash");
    buffer_release(&file);
}

static void check_reply(const game *g, bool ok, const message_type *type, const void *reply)
{
    REQUIRE(ok || g->err.code != PROBLEM_UNAVAILABLE, "%s", g->err.detail);
    if (!ok)
        return;
    buffer text = {0};
    json_write_message(&text, type, reply);
    buffer_append(&text, "", 1);
    if (strstr(text.bytes, "null"))
        fuzz_check_json((byte_span){text.bytes, text.size - 1});
    buffer_release(&text);
}

static void change(game *g, chunk_kind kind, void *request)
{
    const message_type *type = change_request_type(kind);
    const message_type *reply_type =
        kind == CHUNK_TICK ? &msg_tick_reply_type : &msg_command_reply_type;
    void *copy = arena_alloc(&g->memory, 1, type->size);
    void *reply = arena_alloc(&g->memory, 1, reply_type->size);
    message_copy(type, copy, request, &g->memory);
    int64_t seq = world_seq(g->w);
    double time = world_time(g->w);
    change_outcome outcome;
    const bool ok = change_apply(g->w, kind, request, &g->memory, reply, &outcome, &g->err);
    msg_event_list raised = outcome.raised;
    if (!ok || kind != CHUNK_UPDATE)
        check_reply(g, ok, reply_type, reply);
    for (const msg_event *e = raised.items; raised.count > 0; e++, raised.count--) {
        REQUIRE(e->seq == ++seq, "event %lld has seq %lld", (long long)seq, (long long)e->seq);
        REQUIRE(e->time >= time, "an event at %.9f follows %.9f", e->time, time);
        time = e->time;
    }
    const char *flaw = world_validate(g->w);
    REQUIRE(!flaw, "the world is wrong in %s", flaw);
    REQUIRE(world_seq(g->w) == seq && world_time(g->w) >= time, "the world is behind its events");
    /* The twin is spared a refused change, which must have changed nothing. */
    if (ok && g->twin)
        REQUIRE(change_apply(g->twin, kind, copy, &g->memory,
                             arena_alloc(&g->memory, 1, reply_type->size), &outcome, &g->err),
                "the twin refused: %s", g->err.detail);
}

static void tick(game *g)
{
    static const char *const parts[] = {"dt", "commands", "actors", "lanes"};
    msg_tick *request = arena_alloc(&g->memory, 1, sizeof *request);
    const size_t chosen = draw_below(&g->source, 32);
    for (size_t i = 0; i < 4; i++)
        if ((chosen >> i & 1) == (i >= 2))
            draw_field(&g->source, &msg_tick_type, request, parts[i]);
    if (chosen >= 16)
        draw_field(&g->source, &msg_tick_type, request,
                   msg_tick_type.fields[draw_below(&g->source, msg_tick_type.field_count)].name);
    change(g, CHUNK_TICK, request);
}

static void move(game *g)
{
    msg_command *order = draw_message(&g->source, &msg_command_type);
    draw_field(&g->source, &msg_command_type, order, "direction");
    order->action = ACTION_MOVE;
    order->has.action = true;
    msg_tick request = {.commands = {order, 1}, .has = {.commands = true}};
    draw_field(&g->source, &msg_tick_type, &request, "dt");
    change(g, CHUNK_TICK, &request);
}

static msg_command *draw_shot(game *g, bool is_spawn)
{
    msg_command *request = draw_message(&g->source, &msg_command_type);
    request->action = is_spawn ? ACTION_SPAWN : ACTION_FIRE;
    request->has.action = true;
    if (is_spawn)
        draw_field(&g->source, &msg_command_type, request, "bullet");
    return request;
}

static void shoot(game *g)
{
    const bool is_spawn = draw_below(&g->source, 2);
    change(g, is_spawn ? CHUNK_SPAWN : CHUNK_FIRE, draw_shot(g, is_spawn));
}

static void update(game *g)
{
    static const char *const parts[] = {"arsenal", "arsenal", "arsenal", "rules", "lane"};
    msg_world_update request = {0};
    draw_field(&g->source, &msg_world_update_type, &request, parts[draw_below(&g->source, 5)]);
    change(g, CHUNK_UPDATE, &request);
}

/* Changes a bullet, or the modes, of the weapon that most actors hold. */
static void tune(game *g)
{
    const size_t chosen = draw_below(&g->source, 4);
    msg_world_update request = {.has = {.arsenal = true}};
    msg_bullet_entry bullet = {.key = chosen == 1 ? "spark" : "slug"};
    msg_weapon_entry gun = {.key = "gun"};
    if (chosen > 0) {
        bullet.value = *(msg_bullet *)draw_message(&g->source, &msg_bullet_type);
        request.arsenal = (msg_arsenal){.bullets = {&bullet, 1}, .has = {.bullets = true}};
    } else {
        draw_field(&g->source, &msg_weapon_type, &gun.value, "modes");
        request.arsenal = (msg_arsenal){.weapons = {&gun, 1}, .has = {.weapons = true}};
    }
    change(g, CHUNK_UPDATE, &request);
}

#define ASK(g, query, request, reply_name)                                                         \
    do {                                                                                           \
        reply_name reply = {0};                                                                    \
        check_reply(g, query((g)->w, request, &(g)->memory, &reply, &(g)->err),                    \
                    &reply_name##_type, &reply);                                                   \
    } while (0)

static void ask(game *g)
{
    draw_source *s = &g->source;
    ASK(g, world_sight, draw_message(s, &msg_sight_type), msg_sight_reply);
    ASK(g, world_odds, draw_message(s, &msg_odds_type), msg_odds_reply);
    ASK(g, world_threats, draw_message(s, &msg_threats_type), msg_threats_reply);
    ASK(g, world_lanes, draw_message(s, &msg_lanes_type), msg_lanes_reply);
    ASK(g, world_trace, draw_message(s, &msg_trace_type), msg_trace_reply);
    ASK(g, world_aim, draw_message(s, &msg_lane_query_type), msg_aim_reply);
    ASK(g, world_view, draw_message(s, &msg_view_type), msg_view_reply);
    ASK(g, world_preview, draw_shot(g, draw_below(s, 2)), msg_command_reply);
}

static void read_back(game *g)
{
    msg_world described = {.id = "arena"};
    msg_bullets_reply bullets = {0};
    check_reply(g, world_describe(g->w, &g->memory, &described, &g->err), &msg_world_type,
                &described);
    check_reply(g, world_bullets(g->w, &g->memory, &bullets, &g->err), &msg_bullets_reply_type,
                &bullets);
    ASK(g, world_events, &(msg_events_query){0}, msg_events_reply);
}

static void finish(game *g)
{
    read_back(g);
    renew_twin(g);
    world_destroy(g->twin);
    arena_release(&g->memory);
}

void fuzz_exercise(world *w, level *stage)
{
    game g = {.w = w, .stage = stage, .source = {.random = &(rng){1}, .memory = &g.memory}};
    read_back(&g);
    ask(&g);
    change(&g, CHUNK_TICK, &(msg_tick){.dt = 0.05, .has = {.dt = true}});
    for (int i = 0; i < 3; i++)
        tick(&g);
    finish(&g);
}

static world *create(game *g)
{
    static arena kept;
    static msg_world_create pattern;
    const msg_sim_limits *limits = &fuzz_settings()->limits.world;
    if (!pattern.has.name)
        REQUIRE(json_read(fuzz_world_json, strlen(fuzz_world_json), &msg_world_create_type,
                          &pattern, &kept, &g->err),
                "%s", g->err.detail);
    msg_world_create request;
    message_copy(&msg_world_create_type, &request, &pattern, &g->memory);
    for (size_t left = draw_below(&g->source, 8) / 3; left > 0; left--) {
        static const char *const parts[] = {"seed", "time", "frame", "rules", "lane"};
        draw_field(&g->source, &msg_world_create_type, &request, parts[draw_below(&g->source, 5)]);
    }
    return world_create(&request, g->stage, NULL, fuzz_library(), limits, &g->err);
}

static void play(byte_span script)
{
    static void (*const steps[])(game *) = {tick, tick, tick,      tick,      tick,   tick,
                                            move, move, shoot,     shoot,     update, tune,
                                            tune, ask,  read_back, renew_twin};
    game g = {.stage = fuzz_level(), .source = {.rest = script, .memory = &g.memory}};
    g.w = create(&g);
    if (!g.w) {
        arena_release(&g.memory);
        return;
    }
    for (int i = 0; i < MAX_STEPS && g.source.rest.size > 0; i++) {
        arena_reset(&g.memory);
        steps[draw_below(&g.source, sizeof steps / sizeof *steps)](&g);
    }
    finish(&g);
    world_destroy(g.w);
}

const fuzz_target fuzz_simulation = {"simulation", play, NULL};
