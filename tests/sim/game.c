#include "tests/sim/game.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/codec/mesh/mesh_file.h"
#include "service/persist/arsenal_file.h"
#include "service/sim/world_save.h"
#include "service/sim/world_view.h"

typedef struct {
    game game;
    json_t *replies;
} kept_game;

/* Check runs each test in a process of its own, so this is one test's. */
static struct {
    bool is_ready;
    game_setup setup;
    arena texts;
    json_t *values;
    ARRAY_OF(kept_game *) games;
    ARRAY_OF(base_arsenal *) libraries;
    const char *base_arsenal_in_frame; /* What the newest library was loaded with. */
} kept;

static void release_everything(void)
{
    for (size_t i = 0; i < kept.games.count; i++) {
        game_end(&kept.games.items[i]->game);
        mem_free(kept.games.items[i]);
    }
    for (size_t i = 0; i < kept.libraries.count; i++)
        base_arsenal_destroy(kept.libraries.items[i]);
    mem_free(kept.games.items);
    mem_free(kept.libraries.items);
    json_decref(kept.values);
    arena_release(&kept.texts);
}

game_setup *setup(void)
{
    if (!kept.is_ready) {
        kept.is_ready = true;
        json_read_setup();
        kept.values = json_array();
        message_fill_defaults(&msg_sim_limits_type, &kept.setup.limits, 1);
        ck_assert_int_eq(atexit(release_everything), 0);
    }
    return &kept.setup;
}

static json_t *keep(json_t *value)
{
    json_array_append_new(kept.values, value);
    return value;
}

__attribute__((format(printf, 1, 0))) static char *format_text(const char *format,
                                                               va_list arguments)
{
    setup();
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *formatted = arena_alloc(&kept.texts, size, 1);
    (void)vsnprintf(formatted, size, format, arguments);
    return formatted;
}

#define FORMATTED(name, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *(name) = format_text(format, arguments);                                           \
    va_end(arguments)

const char *text(const char *format, ...)
{
    FORMATTED(formatted, format);
    return formatted;
}

const char *json_text(const json_t *value)
{
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    const char *copy = text("%s", dumped ? dumped : "nothing");
    mem_free(dumped);
    return copy;
}

static const char *requoted(const char *json)
{
    setup();
    char *copy = arena_text(&kept.texts, json);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

static json_t *parse(const char *json)
{
    json_error_t error;
    json_t *value = json_loads(requoted(json), JSON_DECODE_ANY, &error);
    if (!value)
        ck_abort_msg("%s in %.900s", error.text, json);
    return keep(value);
}

static bool decode(const char *json, const message_type *type, void *message, arena *memory,
                   problem *err)
{
    json = requoted(json);
    return json_read(json, strlen(json), type, message, memory, err);
}

static json_t *encode(const message_type *type, const void *message)
{
    buffer out = {0};
    json_write_message(&out, type, message);
    json_t *value = json_loadb(out.bytes, out.size, 0, NULL);
    buffer_release(&out);
    if (!value)
        ck_abort_msg("a %s was not written as JSON", type->name);
    return value;
}

const base_arsenal *game_library(void)
{
    const char *extra = setup()->arsenal;
    if (!kept.libraries.count || extra != kept.base_arsenal_in_frame) {
        problem err;
        const char *json = extra ? requoted(extra) : NULL;
        base_arsenal *loaded =
            arsenal_file_load(json, json ? strlen(json) : 0, &kept.setup.limits, &err);
        if (!loaded || !ARRAY_RESERVE(&kept.libraries, kept.libraries.count + 1))
            ck_abort_msg("%s: %s", err.pointer, err.detail);
        kept.libraries.items[kept.libraries.count++] = loaded;
        kept.base_arsenal_in_frame = extra;
    }
    return kept.libraries.items[kept.libraries.count - 1];
}

static level *load_level(const char *obj)
{
    problem err;
    level *map = obj ? mesh_file_load(obj, strlen(obj), 1000000, &err) : NULL;
    if (obj && !map)
        ck_abort_msg("%s", err.detail);
    return map;
}

level *game_level(void)
{
    return load_level(setup()->obj);
}

static level *find_mesh(void *context, const char *digest)
{
    (void)context, (void)digest;
    return load_level(setup()->mesh);
}

const mesh_source game_meshes = {find_mesh, NULL};

static world *create(const char *json, problem *err)
{
    arena memory = {0};
    msg_world_create request = {0};
    level *map = game_level();
    world *w =
        decode(json, &msg_world_create_type, &request, &memory, err)
            ? world_create(&request, map, &game_meshes, game_library(), &kept.setup.limits, err)
            : NULL;
    level_release(map);
    arena_release(&memory);
    return w;
}

/* Every world of every test is checked whole, after each call that may have changed it. */
static void validate(const world *w, const char *after)
{
    const char *flaw = world_validate(w);
    if (flaw)
        ck_abort_msg("the world is wrong in %s, after %.1500s", flaw, after);
}

game *game_adopt(world *w)
{
    validate(w, "it was made");
    kept_game *made = mem_alloc(1, sizeof *made);
    if (!made || !ARRAY_RESERVE(&kept.games, kept.games.count + 1))
        abort();
    *made = (kept_game){{w, json_array()}, json_array()};
    kept.games.items[kept.games.count++] = made;
    return &made->game;
}

game *game_create(const char *format, ...)
{
    FORMATTED(json, format);
    problem err;
    world *w = create(json, &err);
    if (!w)
        ck_abort_msg("%s: %s\n%.1500s", err.pointer, err.detail, json);
    return game_adopt(w);
}

static const char *more(const char *part)
{
    return part && part[0] ? text(",%s", part) : "";
}

game *game_armed(armed_parts p)
{
    const bool has_modes = p.weapon && strstr(p.weapon, "'modes'");
    const char *gun = has_modes
                          ? p.weapon
                          : text("'modes':[{'bullet':'round'%s}]%s", more(p.mode), more(p.weapon));
    const char *carried = p.shooter && strstr(p.shooter, "'weapons'") ? "" : ",'weapons':['gun']";
    return game_create("{'actors':[{'id':1,'team':1%s%s}%s],'obstacles':[%s],'arsenal':{"
                       "'bullets':{'round':{%s}%s},'weapons':{'gun':{%s}%s},'bodies':{%s},"
                       "'materials':{%s}}%s}",
                       carried, more(p.shooter), more(p.actors), p.obstacles ? p.obstacles : "",
                       p.bullet ? p.bullet : "'hitscan':true,'attack':{'damage':10}",
                       more(p.bullets), gun, more(p.weapons), p.bodies ? p.bodies : "",
                       p.materials ? p.materials : "", more(p.world));
}

void game_end(game *g)
{
    kept_game *made = (kept_game *)g;
    world_destroy(g->world);
    json_decref(g->log);
    json_decref(made->replies);
    *made = (kept_game){0};
}

static bool view_named(world *w, msg_view *request, arena *memory, msg_view_reply *reply,
                       problem *err)
{
    reply->world = (msg_world){.id = "test", .hosting.tick_rate = 60};
    return world_view(w, request, memory, reply, err);
}

static json_t *dispatch(world *w, const char *method, const char *json, arena *memory, problem *err)
{
#define ASK(name, function, in, out)                                                               \
    if (strcmp(method, name) == 0) {                                                               \
        msg_##in request = {0};                                                                    \
        msg_##out reply = {0};                                                                     \
        return decode(json, &msg_##in##_type, &request, memory, err) &&                            \
                       function(w, &request, memory, &reply, err)                                  \
                   ? encode(&msg_##out##_type, &reply)                                             \
                   : NULL;                                                                         \
    }
#define READ(name, function, out)                                                                  \
    if (strcmp(method, name) == 0) {                                                               \
        msg_##out reply = {0};                                                                     \
        return function(w, memory, &reply, err) ? encode(&msg_##out##_type, &reply) : NULL;        \
    }
    ASK("tick", world_tick, tick, tick_reply)
    ASK("fire", world_fire, command, command_reply)
    ASK("spawn", world_spawn, command, command_reply)
    ASK("preview", world_preview, command, command_reply)
    ASK("lanes", world_lanes, lanes, lanes_reply)
    ASK("trace", world_trace, trace, trace_reply)
    ASK("aim", world_aim, lane_query, aim_reply)
    ASK("sight", world_sight, sight, sight_reply)
    ASK("odds", world_odds, odds, odds_reply)
    ASK("threats", world_threats, threats, threats_reply)
    ASK("events", world_events, events_query, events_reply)
    ASK("view", view_named, view, view_reply)
    READ("arsenal", world_arsenal, arsenal)
    READ("bullets", world_bullets, bullets_reply)
    if (strcmp(method, "get") == 0) {
        msg_world reply = {.id = "test", .hosting.tick_rate = 60};
        return world_describe(w, memory, &reply, err) ? encode(&msg_world_type, &reply) : NULL;
    }
    if (strcmp(method, "dump") == 0) {
        const msg_stats stats = world_stats(w);
        return encode(&msg_stats_type, &stats);
    }
    ck_assert_str_eq(method, "update");
    msg_world_update request = {0};
    return decode(json, &msg_world_update_type, &request, memory, err) &&
                   world_update(w, &request, err)
               ? json_object()
               : NULL;
}

static json_t *attempt(game *g, const char *method, const char *json, problem *err)
{
    arena memory = {0};
    json_t *reply = dispatch(g->world, method, json, &memory, err);
    arena_release(&memory);
    if (strstr("tick fire spawn update preview", method))
        validate(g->world, json);
    if (reply)
        json_array_append_new(((kept_game *)g)->replies, reply);
    return reply;
}

json_t *call(game *g, const char *method, const char *format, ...)
{
    FORMATTED(json, format);
    problem err;
    json_t *reply = attempt(g, method, json, &err);
    if (!reply)
        ck_abort_msg("%s %s: %s\n%.1500s", method, err.pointer, err.detail, json);
    if (strcmp(method, "preview") != 0 && strcmp(method, "events") != 0 &&
        strcmp(method, "view") != 0)
        json_array_extend(g->log, json_object_get(reply, "events"));
    return reply;
}

json_t *refused(game *g, const char *method, const char *format, ...)
{
    FORMATTED(json, format);
    problem err = {0};
    if (g ? attempt(g, method, json, &err) != NULL : create(json, &err) != NULL)
        ck_abort_msg("%s was not refused: %.1500s", method, json);
    return keep(json_pack("{ss,ss,ss}", "code", problem_name(err.code), "pointer", err.pointer,
                          "detail", err.detail));
}

json_t *tick(game *g, double time, const char *commands)
{
    return call(g, "tick", "{'time':%.17g,'commands':[%s]}", time, commands);
}

void run_until(game *g, double until, double rate)
{
    const double from = world_time(g->world);
    for (int step = 1; from + step / rate < until; step++)
        tick(g, from + step / rate, "");
    tick(g, until, "");
}

json_t *lane(game *g, const char *format, ...)
{
    FORMATTED(query, format);
    return pick(call(g, "lanes", "{'lanes':[{'shooter':1,%s}]}", query), "lanes.0");
}

json_t *actor_of(game *g, int id)
{
    const json_t *actors = pick(call(g, "get", "{}"), "actors");
    for (size_t i = 0; i < json_array_size(actors); i++)
        if (number(json_array_get(actors, i), "id") == id)
            return json_array_get(actors, i);
    return NULL;
}

static bool matches(const json_t *value, json_t *wanted, double tolerance)
{
    if (json_is_null(wanted) || !value)
        return json_is_null(wanted) && (!value || json_is_null(value));
    if (json_is_number(wanted))
        return json_is_number(value) &&
               fabs(json_number_value(value) - json_number_value(wanted)) <= tolerance;
    if (json_is_array(wanted)) {
        bool all = json_is_array(value) && json_array_size(value) == json_array_size(wanted);
        for (size_t i = 0; all && i < json_array_size(wanted); i++)
            all = matches(json_array_get(value, i), json_array_get(wanted, i), tolerance);
        return all;
    }
    if (!json_is_object(wanted))
        return json_equal(value, wanted);
    for (void *at = json_object_iter(wanted); at; at = json_object_iter_next(wanted, at))
        if (!matches(json_object_get(value, json_object_iter_key(at)), json_object_iter_value(at),
                     tolerance))
            return false;
    return json_is_object(value);
}

bool holds(const json_t *value, const char *wanted, double tolerance)
{
    return matches(value, parse(wanted), tolerance);
}

json_t *events(game *g, const char *format, ...)
{
    FORMATTED(members, format);
    json_t *wanted = parse(text("{%s}", members)), *found = json_array();
    for (size_t i = 0; i < json_array_size(g->log); i++)
        if (matches(json_array_get(g->log, i), wanted, 0))
            json_array_append(found, json_array_get(g->log, i));
    json_array_append_new(((kept_game *)g)->replies, found);
    return found;
}

double damage_to(game *g, int victim)
{
    const json_t *hits = events(g, "'type':'hit','victim':%d", victim);
    double total = 0;
    for (size_t i = 0; i < json_array_size(hits); i++)
        total += number(json_array_get(hits, i), "damage");
    return total;
}

json_t *pick(const json_t *value, const char *path)
{
    json_t *found = (json_t *)value;
    while (found && *path) {
        const size_t length = strcspn(path, ".");
        found = json_is_array(found) ? json_array_get(found, strtoul(path, NULL, 10))
                                     : json_object_getn(found, path, length);
        path += length + (path[length] == '.');
    }
    return found;
}

double number(const json_t *value, const char *path)
{
    const json_t *found = pick(value, path);
    if (!json_is_number(found))
        ck_abort_msg("no number at %s in %.2500s", path, json_text(value));
    return json_number_value(found);
}

const char *string(const json_t *value, const char *path)
{
    const json_t *found = pick(value, path);
    if (!json_is_string(found))
        ck_abort_msg("no string at %s in %.2500s", path, json_text(value));
    return json_string_value(found);
}

dvec3 vector(const json_t *value, const char *path)
{
    const json_t *found = pick(value, path);
    return (dvec3){number(found, "0"), number(found, "1"), number(found, "2")};
}

json_t *each(const json_t *array, const char *path)
{
    json_t *found = keep(json_array());
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = pick(json_array_get(array, i), path);
        json_array_append(found, item ? item : json_null());
    }
    return found;
}
