#include "service/api/if_epoch.h"

#include <inttypes.h>

static bool take(exchange *x, bool *has, int64_t *epoch, const field_path *from)
{
    if (!*has)
        return true;
    const field_path *at = PATH_KEY(from, "if_epoch");
    if (!x->world)
        return problem_fail(&x->err, PROBLEM_INVALID, at,
                            "a new world has no epoch yet; leave `if_epoch` out");
    if (*epoch != x->world->epoch)
        return problem_fail(&x->err, PROBLEM_REPLACED, at,
                            "world \"%s\" now has the epoch %" PRId64 ", not %" PRId64
                            "; read it again before you change it",
                            x->world->id, x->world->epoch, *epoch);
    *has = false;
    *epoch = 0;
    return true;
}

#define TAKE(x, request, from) take(x, &(request)->has.if_epoch, &(request)->if_epoch, from)

static bool take_from_tick(exchange *x, msg_tick *tick)
{
    const field_path *commands = PATH_KEY(NULL, "commands");
    bool ok = TAKE(x, tick, NULL);
    for (size_t i = 0; ok && i < tick->commands.count; i++)
        ok = TAKE(x, &tick->commands.items[i], PATH_INDEX(commands, i));
    return ok;
}

bool if_epoch_check(exchange *x, const message_type *type)
{
    if (type == &msg_tick_type)
        return take_from_tick(x, x->request);
    if (type == &msg_command_type)
        return TAKE(x, (msg_command *)x->request, NULL);
    if (type == &msg_world_update_type)
        return TAKE(x, (msg_world_update *)x->request, NULL);
    if (type == &msg_world_delete_type)
        return TAKE(x, (msg_world_delete *)x->request, NULL);
    if (type == &msg_world_copy_type)
        return TAKE(x, (msg_world_copy *)x->request, NULL);
    return true;
}
