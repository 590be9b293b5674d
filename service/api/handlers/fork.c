#include "service/api/handlers/fork.h"

#include "service/api/handlers/create.h"
#include "service/base/field.h"
#include "service/base/message.h"
#include "service/host/worlds/registry.h"
#include "service/persist/snapshot.h"

static const char *name_asked(const msg_world_copy *request)
{
    return request->has.name ? request->name : NULL;
}

static bool check_request(exchange *x)
{
    const msg_world_copy *request = x->request;
    const hosted_world *replaced = x->staged.leaving;
    if (!message_check(&msg_world_copy_type, request, 1, NULL, &x->err))
        return false;
    if (!replaced)
        return registry_has_room(x->host->worlds, name_asked(request), &x->err);
    return !request->has.name || strcmp(request->name, grant_world_name(replaced->id)) == 0 ||
           problem_fail(&x->err, PROBLEM_INVALID, PATH_KEY(NULL, "name"),
                        "a world that is restored in place keeps its id; POST /v1/restore makes "
                        "a new one");
}

static bool inherit(exchange *x, msg_hosting original, msg_hosting *hosting)
{
    const msg_world_copy *request = x->request;
    *hosting = original;
    hosting->record = hosting->has.record = false;
    return message_merge(&msg_hosting_type, hosting, &CREATE_HOSTING(request), &x->memory) ||
           problem_no_memory(&x->err);
}

bool api_world_fork(exchange *x)
{
    const msg_world_copy *request = x->request;
    const hosted_world *original = x->world;
    hosted_parts parts = {.level_name = original->level_name};
    if (!check_request(x) || !inherit(x, original->hosting, &parts.hosting))
        return false;
    parts.stage = levels_retain(original->stage);
    parts.sim = world_fork(original->sim, request->has.seed ? &request->seed : NULL, &x->err);
    return create_stage_world(x, parts, name_asked(request), "forked");
}

static double limit_value(const message_field *field, const msg_sim_limits *limits)
{
    const void *value = field_value(field, limits);
    return field->type->kind == VALUE_INT ? (double)*(const int64_t *)value
                                          : *(const double *)value;
}

/* A world keeps the limits that it was created with, so an upload must not bring higher ones. */
static bool check_limits(exchange *x, msg_sim_limits *saved)
{
    message_fill_defaults(&msg_sim_limits_type, saved, 1);
    for (size_t i = 0; i < msg_sim_limits_type.field_count; i++) {
        const message_field *field = &msg_sim_limits_type.fields[i];
        const double theirs = limit_value(field, saved);
        const double ours = limit_value(field, &x->host->settings.limits.world);
        if (!(theirs <= ours))
            return problem_fail(&x->err, PROBLEM_INVALID, NULL,
                                "the snapshot's world has a %s of %.15g, and this daemon's is "
                                "%.15g; raise it to restore this world",
                                field->name, theirs, ours);
    }
    return true;
}

static bool pin_level(exchange *x, const msg_snapshot_head *head, hosted_parts *parts)
{
    if (!head->has.level_digest)
        return true;
    parts->level_name = head->level;
    parts->stage = levels_pin_digest(x->host->levels, head->level_digest);
    return parts->stage ||
           problem_fail(&x->err, PROBLEM_INVALID, NULL,
                        "the snapshot needs the level with digest %s, which was called \"%s\"; "
                        "upload that file with PUT /v1/levels/{name}, under any name and with the "
                        "same parameters, adding raw=true if release 0.1.0 first took it",
                        head->level_digest, head->level);
}

static bool pin_meshes(exchange *x, const msg_snapshot_head *head, mesh_pins *meshes)
{
    for (size_t i = 0; i < head->meshes.count; i++) {
        const char *digest = head->meshes.items[i];
        if (mesh_pins_hold(meshes, digest, &x->err))
            continue;
        return x->err.code == PROBLEM_NOT_FOUND &&
               problem_fail(&x->err, PROBLEM_INVALID, NULL,
                            "the snapshot needs the level with digest %s, an obstacle's `mesh`; "
                            "upload that file with PUT /v1/levels/{name}, under any name and with "
                            "the same parameters",
                            digest);
    }
    return true;
}

static world *restore(exchange *x, msg_saved_world *saved, const level_pin *stage)
{
    const msg_world_copy *request = x->request;
    const mesh_source meshes = mesh_pins_source(x->host->levels);
    world *sim = world_restore(saved, stage ? levels_pinned(stage) : NULL, &meshes,
                               x->host->base_arsenal, &x->err);
    if (!sim || !request->has.seed)
        return sim;
    world *reseeded = world_fork(sim, &request->seed, &x->err);
    world_destroy(sim);
    return reseeded;
}

bool api_snapshot_restore(exchange *x)
{
    snapshot *stored = arena_alloc(&x->memory, 1, sizeof *stored);
    if (!stored)
        return problem_no_memory(&x->err);
    x->staged.leaving = x->world;
    hosted_parts parts = {0};
    const byte_span file = {x->upload->bytes, x->upload->size};
    if (!check_request(x) || !snapshot_read_file(file, &x->memory, stored, &x->err) ||
        !check_limits(x, &stored->saved.limits) ||
        !inherit(x, stored->head.hosting, &parts.hosting) || !pin_level(x, &stored->head, &parts))
        return false;
    mesh_pins meshes = MESH_PINS_EMPTY(x->host->levels);
    if (pin_meshes(x, &stored->head, &meshes))
        parts.sim = restore(x, &stored->saved, parts.stage);
    const bool ok = create_stage_world(x, parts, name_asked(x->request), "restored");
    mesh_pins_release(&meshes);
    return ok;
}

bool api_snapshot_get(exchange *x)
{
    return snapshot_write_file(x->download, hosted_head(x->world), x->world->sim, &x->err);
}

bool api_recording_get(exchange *x)
{
    return recorder_download(x->world, x->download, &x->splice, &x->err);
}
