#include "tests/speed/remote.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "service/persist/world_hash.h"

remote remote_start(const bench *b, const char *data_dir)
{
    remote r = {.daemon = child_start_daemon(b->daemon_path, data_dir)};
    r.http = web_connect(r.daemon.http_port);
    web_call(&r.http, "PUT /v1/levels/stage", NULL, b->stage->file.bytes, b->stage->file.size);
    return r;
}

void remote_stop(remote *r)
{
    web_close(&r->http);
    child_end(r->daemon.pid, SIGTERM);
}

void remote_create_world(remote *r, const char *name, const crowd *c)
{
    buffer json = {0};
    buffer_format(&json, "{\"name\":\"%s\",\"level\":\"stage\",", name);
    bench_write_world(c, MATCH_BOLT, &json);
    buffer_text(&json, "}");
    web_call(&r->http, "POST /v1/worlds", NULL, json.bytes, json.size);
    buffer_release(&json);
}

void remote_require_twin(remote *r, const char *name, const world *twin)
{
    char line[128], ours[WORLD_HASH_SIZE];
    (void)snprintf(line, sizeof line, "GET /v1/worlds/%s", name);
    const web_body body = web_call(&r->http, line, NULL, "", 0);
    json_t *described = json_loadb(body.bytes, body.size, 0, NULL);
    const char *theirs = json_string_value(json_object_get(described, "hash"));
    const char *digest = json_string_value(json_object_get(described, "level_digest"));
    problem err;
    REQUIRE(theirs && world_hash(twin, digest, ours, &err) && strcmp(ours, theirs) == 0,
            "the daemon's world '%s' differs from its twin in the benchmark", name);
    json_decref(described);
}

dr_client *remote_client(const char *url)
{
    char error[DR_ERROR_SIZE];
    dr_client *client = dr_client_create(&(dr_config){.url = url}, error);
    REQUIRE(client, "%s", error);
    return client;
}

const dr_tick_reply *remote_tick(dr_client *client, const char *name, const dr_tick *tick)
{
    dr_reply reply;
    REQUIRE(dr_call_tick(client, name, tick, &reply) == DR_OK, "%s", dr_error(client));
    return reply.tick;
}

static dr_vec3 translate_vector(dvec3 v)
{
    return (dr_vec3){v.x, v.y, v.z};
}

static dr_command translate_command(const msg_command *from)
{
    dr_command to = {.bullet = from->bullet};
    DR_SET(to, actor, from->actor);
    DR_SET(to, action, from->action == ACTION_SPAWN ? DR_ACTION_SPAWN : DR_ACTION_PRESS);
    if (from->action == ACTION_SPAWN) {
        DR_SET(to, at, from->at);
        DR_SET(to, origin, translate_vector(from->origin));
        DR_SET(to, aim, translate_vector(from->aim));
    }
    return to;
}

static dr_quat translate_rotation(dquat q)
{
    return (dr_quat){q.x, q.y, q.z, q.w};
}

static dr_actor translate_actor(const msg_actor *from, dr_bone *bones)
{
    dr_actor to = {.id = from->id, .body = from->body, .bones = {bones, from->bones.count}};
    DR_SET(to, position, translate_vector(from->position));
    DR_SET(to, aim, translate_vector(from->aim));
    if (from->has.rewind)
        DR_SET(to, rewind, from->rewind);
    for (size_t i = 0; i < from->bones.count; i++) {
        DR_SET(bones[i], position, translate_vector(from->bones.items[i].position));
        DR_SET(bones[i], rotation, translate_rotation(from->bones.items[i].rotation));
    }
    return to;
}

static dr_obstacle translate_obstacle(const msg_obstacle *from)
{
    dr_obstacle to = {.id = from->id, .mesh = from->mesh};
    DR_SET(to, center, translate_vector(from->center));
    DR_SET(to, rotation, translate_rotation(from->rotation));
    if (from->has.half_size)
        DR_SET(to, half_size, translate_vector(from->half_size));
    return to;
}

const dr_tick *remote_translate(const msg_tick *tick, remote_request *into)
{
    for (size_t i = 0; i < tick->actors.count; i++)
        into->actors[i] = translate_actor(&tick->actors.items[i], into->bones[i]);
    for (size_t i = 0; i < tick->obstacles.count; i++)
        into->obstacles[i] = translate_obstacle(&tick->obstacles.items[i]);
    for (size_t i = 0; i < tick->lanes.count; i++) {
        into->lanes[i] = (dr_lane_query){.shooter = tick->lanes.items[i].shooter};
        DR_SET(into->lanes[i], target, tick->lanes.items[i].target);
    }
    for (size_t i = 0; i < tick->commands.count; i++)
        into->commands[i] = translate_command(&tick->commands.items[i]);
    into->tick = (dr_tick){.actors = {into->actors, tick->actors.count},
                           .obstacles = {into->obstacles, tick->obstacles.count},
                           .commands = {into->commands, tick->commands.count},
                           .lanes = {into->lanes, tick->lanes.count}};
    DR_SET(into->tick, time, tick->time);
    return &into->tick;
}
