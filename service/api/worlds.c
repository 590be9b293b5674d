#include "service/api/worlds.h"

#include "service/host/log.h"

static hosted_world *build_world(exchange *x, msg_world_create *request)
{
    host *h = x->host;
    level_pin *stage = request->has.level ? levels_pin(h->levels, request->level) : NULL;
    if (request->has.level && !stage) {
        problem_fail(&x->err, PROBLEM_INVALID, PATH_KEY(NULL, "level"),
                     "there is no level \"%.64s\"; upload it with PUT /v1/levels/{name}",
                     request->level);
        return NULL;
    }
    world *sim = world_create(request, stage ? levels_pinned(stage) : NULL, h->library,
                              &h->settings.limits.world, &x->err);
    if (!sim) {
        levels_unpin(stage);
        return NULL;
    }
    hosted_world *w = hosted_create(sim, stage, request, &h->settings.limits.process, &h->totals);
    if (!w)
        problem_no_memory(&x->err);
    return w;
}

bool api_world_create(exchange *x)
{
    msg_world_create *request = x->request;
    const char *name = request->has.name ? request->name : NULL;
    if (!registry_has_room(x->host->worlds, name, &x->err))
        return false;
    /* The exchange keeps our reference, since the reply points into the world. */
    x->world = build_world(x, request);
    if (!x->world || !registry_add(x->host->worlds, x->world, name, &x->err))
        return false;
    *(msg_world_summary *)x->reply = hosted_summary(x->world);
    log_line(LOG_LEVEL_INFO, "created world %s", x->world->id);
    return true;
}

bool api_world_list(exchange *x)
{
    return registry_list(x->host->worlds, &x->memory, x->reply, &x->err);
}

bool api_world_get(exchange *x)
{
    msg_world *reply = x->reply;
    if (!world_describe(x->world->sim, &x->memory, reply, &x->err))
        return false;
    const msg_world_summary summary = hosted_summary(x->world);
    reply->id = summary.id;
    reply->epoch = summary.epoch;
    reply->level = summary.level;
    reply->level_digest = summary.level_digest;
    reply->has.level = reply->has.level_digest = summary.has.level;
    return true;
}

bool api_world_update(exchange *x)
{
    if (!world_update(x->world->sim, x->request, &x->err))
        return false;
    /* The change has been made, so running out of memory now loses only the answer. */
    x->reply_lost = !api_world_get(x);
    return true;
}

bool api_world_delete(exchange *x)
{
    /* Deleting frees memory, so it goes ahead even with too little left to describe the world. */
    x->reply_lost = !api_world_get(x);
    registry_remove(x->host->worlds, x->world);
    log_line(LOG_LEVEL_INFO, "deleted world %s", x->world->id);
    return true;
}

bool api_arsenal_get(exchange *x)
{
    return world_arsenal(x->world->sim, &x->memory, x->reply, &x->err);
}

bool api_world_dump(exchange *x)
{
    *(msg_stats *)x->reply = hosted_read(x->world).stats;
    return true;
}
