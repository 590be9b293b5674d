#include "service/sim/scene/defense.h"

#include <string.h>

#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/base/nanoseconds.h"
#include "service/base/vec.h"

bool defense_create(const defense *old, const msg_defense *change, defense **made)
{
    arena scratch = {0};
    msg_defense whole = old ? old->given : (msg_defense){0};
    bool ok = message_merge(&msg_defense_type, &whole, change, &scratch);
    memset(&whole.unset, 0, sizeof whole.unset);
    memset(&whole.shield.unset, 0, sizeof whole.shield.unset);
    whole.shield.value = 0;
    whole.shield.has.value = false;
    *made = NULL;
    if (ok && (whole.has.resist || whole.has.armor_zones || whole.has.shield)) {
        *made = mem_alloc(1, sizeof **made);
        ok = *made && message_copy(&msg_defense_type, &(*made)->given, &whole, &(*made)->memory);
    }
    arena_release(&scratch);
    if (!ok) {
        defense_destroy(*made);
        *made = NULL;
    }
    return ok;
}

void defense_destroy(defense *d)
{
    if (d)
        arena_release(&d->memory);
    mem_free(d);
}

double defense_scale(const msg_real_map *scales, const char *key)
{
    for (size_t i = 0; key && i < scales->count; i++)
        if (strcmp(scales->items[i].key, key) == 0)
            return scales->items[i].value;
    return 1;
}

bool defense_covers(const defense *d, const char *zone)
{
    if (!d || !d->given.has.armor_zones)
        return true;
    for (size_t i = 0; i < d->given.armor_zones.count; i++)
        if (strcmp(d->given.armor_zones.items[i], zone) == 0)
            return true;
    return false;
}

double defense_shield(const defense *d, double value, int64_t since_ns)
{
    const msg_shield *shield = &d->given.shield;
    return min_of(value + shield->rate * max_of(clock_seconds(since_ns), 0), shield->max);
}
