#include "service/api/handlers/worlds.h"

#include <string.h>

#include "service/api/handlers/create.h"
#include "service/base/message.h"
#include "service/host/worlds/changes.h"
#include "service/host/worlds/registry.h"

bool api_world_create(exchange *x)
{
    host *h = x->host;
    msg_world_create *request = x->request;
    const char *name = request->has.name ? request->name : NULL;
    if (!registry_has_room(h->worlds, name, &x->err))
        return false;
    hosted_parts parts = {.level_name = request->level, .hosting = CREATE_HOSTING(request)};
    parts.stage = request->has.level ? levels_pin(h->levels, request->level) : NULL;
    if (request->has.level && !parts.stage)
        return problem_fail(&x->err, PROBLEM_INVALID, PATH_KEY(NULL, "level"),
                            "there is no level \"%.64s\"; upload it with PUT /v1/levels/{name}",
                            request->level);
    mesh_pins meshes = MESH_PINS_EMPTY(h->levels);
    const mesh_source source = mesh_pins_source(h->levels);
    const msg_frame frame = request->has.frame ? request->frame : FRAME_DEFAULT;
    if (mesh_pins_resolve(&meshes, frame, request->obstacles, &x->err))
        parts.sim = world_create(request, parts.stage ? levels_pinned(parts.stage) : NULL, &source,
                                 h->base_arsenal, &h->settings.limits.world, &x->err);
    const bool ok = create_stage_world(x, parts, name, "created");
    mesh_pins_release(&meshes);
    return ok;
}

bool api_world_list(exchange *x)
{
    if (!registry_list(x->host->worlds, &x->memory, x->reply, &x->err))
        return false;
    msg_world_summary_list *worlds = &((msg_worlds_reply *)x->reply)->worlds;
    size_t shown = 0;
    for (size_t i = 0; i < worlds->count; i++)
        if (!x->caller || grant_reaches_world(x->caller, worlds->items[i].id))
            worlds->items[shown++] = worlds->items[i];
    worlds->count = shown;
    return true;
}

void api_describe_hosting(hosted_world *w, msg_world *reply)
{
    const msg_world_summary summary = hosted_summary(w);
    reply->id = summary.id;
    reply->epoch = summary.epoch;
    reply->time = summary.time;
    reply->frame = summary.frame;
    reply->sim_version = summary.sim_version;
    reply->level = summary.level;
    reply->level_digest = summary.level_digest;
    reply->has.level = reply->has.level_digest = summary.has.level;
    reply->hosting = w->hosting;
    reply->recording = recorder_describe(w);
    reply->has.recording = w->hosting.record;
    reply->node = summary.node;
    reply->has.node = summary.has.node;
}

bool api_world_get(exchange *x)
{
    msg_world *reply = x->reply;
    char *hash = arena_alloc(&x->memory, WORLD_HASH_SIZE, 1);
    if (!hash)
        return problem_no_memory(&x->err);
    api_describe_hosting(x->world, reply);
    reply->hash = hash;
    reply->has.hash = true;
    return world_describe(x->world->sim, &x->memory, reply, &x->err) &&
           hosted_hash(x->world, hash, &x->err);
}

/* Takes the condition out of the request, since it is no part of the change. */
static bool check_same_tuning(exchange *x, msg_world_update *request)
{
    char hash[WORLD_HASH_SIZE];
    const char *expected = request->if_tuning_hash;
    if (!request->has.if_tuning_hash)
        return true;
    request->has.if_tuning_hash = false;
    request->if_tuning_hash = NULL;
    return world_hash_tuning(x->world->sim, hash, &x->err) &&
           (strcmp(hash, expected) == 0 ||
            problem_fail(&x->err, PROBLEM_CHANGED, PATH_KEY(NULL, "if_tuning_hash"),
                         "world \"%s\" has been tuned since; view it again", x->world->id));
}

bool api_world_update(exchange *x)
{
    if (!check_same_tuning(x, x->request) ||
        !changes_run(x->world, CHUNK_UPDATE, x->request, &x->memory, NULL, &x->err))
        return false;
    /* The change has been made, so running out of memory now loses only the answer. */
    x->reply_lost = !api_world_get(x);
    return true;
}

static bool check_unchanged(exchange *x, const msg_world_delete *request)
{
    if (!message_check(&msg_world_delete_type, request, 1, NULL, &x->err) ||
        !hosted_is_available(x->world, &x->err))
        return false;
    char hash[WORLD_HASH_SIZE];
    if (!hosted_hash(x->world, hash, &x->err))
        return false;
    return strcmp(hash, request->if_hash) == 0 ||
           problem_fail(&x->err, PROBLEM_CHANGED, PATH_KEY(NULL, "if_hash"),
                        "world \"%s\" now has the hash %s, and was not deleted", x->world->id,
                        hash);
}

bool api_world_delete(exchange *x)
{
    const msg_world_delete *request = x->request;
    if (request->has.if_hash && !check_unchanged(x, request))
        return false;
    /* Deleting frees memory, so it goes ahead even with too little left to describe the world. */
    const mem_share share = mem_use_share(MEM_SHARE_PLAY);
    if (request->brief || mem_is_tight() || !hosted_is_available(x->world, &(problem){0}) ||
        !api_world_get(x)) {
        *(msg_world *)x->reply = (msg_world){0};
        api_describe_hosting(x->world, x->reply);
    }
    mem_use_share(share);
    x->staged = (catalog_change){.leaving = x->world, .cause = "deleted"};
    return true;
}

bool api_arsenal_get(exchange *x)
{
    return world_arsenal(x->world->sim, &x->memory, x->reply, &x->err);
}

bool api_world_dump(exchange *x)
{
    *(msg_stats *)x->reply = hosted_read(x->world).stats;
    return hosted_is_available(x->world, &x->err);
}
