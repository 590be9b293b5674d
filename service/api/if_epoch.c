#include "service/api/if_epoch.h"

#include <inttypes.h>

typedef struct {
    exchange *x;
    bool is_for_key;
} epoch_check;

static bool check(const epoch_check *how, bool *has, int64_t *epoch, const field_path *from)
{
    if (!*has)
        return true;
    exchange *x = how->x;
    const field_path *at = PATH_KEY(from, IF_EPOCH);
    if (!x->world)
        return problem_fail(&x->err, PROBLEM_INVALID, at,
                            "a new world has no epoch yet; leave `if_epoch` out");
    if (*epoch != x->world->epoch && !(how->is_for_key && *epoch == x->world->former_epoch))
        return problem_fail(&x->err, PROBLEM_REPLACED, at,
                            "world \"%s\" now has the epoch %" PRId64 ", not %" PRId64
                            "; read it again before you change it",
                            x->world->id, x->world->epoch, *epoch);
    if (!how->is_for_key) {
        *has = false;
        *epoch = 0;
    }
    return true;
}

#define CHECK(how, request, from) check(how, &(request)->has.if_epoch, &(request)->if_epoch, from)

static bool check_tick(const epoch_check *how, msg_tick *tick)
{
    const field_path *commands = PATH_KEY(NULL, "commands");
    bool ok = CHECK(how, tick, NULL);
    for (size_t i = 0; ok && i < tick->commands.count; i++)
        ok = CHECK(how, &tick->commands.items[i], PATH_INDEX(commands, i));
    return ok;
}

static bool check_request(const epoch_check *how, const message_type *type)
{
    void *request = how->x->request;
    if (type == &msg_tick_type)
        return check_tick(how, request);
    if (type == &msg_command_type)
        return CHECK(how, (msg_command *)request, NULL);
    if (type == &msg_world_update_type)
        return CHECK(how, (msg_world_update *)request, NULL);
    if (type == &msg_world_delete_type)
        return CHECK(how, (msg_world_delete *)request, NULL);
    if (type == &msg_world_copy_type)
        return CHECK(how, (msg_world_copy *)request, NULL);
    return true;
}

bool if_epoch_check(exchange *x, const message_type *type)
{
    return check_request(&(epoch_check){x, .is_for_key = false}, type);
}

bool if_epoch_check_for_key(exchange *x, const message_type *type)
{
    return check_request(&(epoch_check){x, .is_for_key = true}, type);
}
