#include "service/sim/defs/arsenal_export.h"

#include <string.h>

#include "service/base/field.h"
#include "service/base/message.h"
#include "service/sim/defs/arsenal_chains.h"
#include "service/sim/defs/definition.h"

/* Takes the first name from the heads of two lists; `own` hides a namesake in `base`. */
static const definition *take_next(definitions *own, definitions *base)
{
    const int order = !base->count  ? -1
                      : !own->count ? 1
                                    : strcmp(own->items[0]->name, base->items[0]->name);
    const definition *next = order <= 0 ? own->items[0] : base->items[0];
    if (order <= 0)
        *own = (definitions){own->items + 1, own->count - 1};
    if (order >= 0)
        *base = (definitions){base->items + 1, base->count - 1};
    return next;
}

static bool export_kind(const arsenal *a, def_kind kind, arena *memory, msg_arsenal *out)
{
    const message_field *field = arsenal_field(kind);
    definitions own = a->kinds[kind], base = a->base ? a->base->kinds[kind] : (definitions){0};
    value_list map = {arena_alloc(memory, own.count + base.count, field->type->stride), 0};
    if (!map.items)
        return false;
    while (own.count || base.count) {
        const definition *def = take_next(&own, &base);
        char *entry = (char *)map.items + map.count++ * field->type->stride;
        const char *name = arena_text(memory, def->name);
        void *value = entry + field->type->value_offset;
        if (!name || !message_copy(field->type->item->message, value, def->resolved, memory))
            return false;
        memcpy(entry, &name, sizeof name);
        definition_flatten(kind, value);
    }
    memcpy((char *)out + field->offset, &map, sizeof map);
    return true;
}

bool arsenal_export(const arsenal *a, const msg_sim_limits *limits, arena *memory, msg_arsenal *out,
                    problem *err)
{
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++)
        if (!export_kind(a, kind, memory, out))
            return problem_no_memory(err);
    return arsenal_count_chains(a, limits, &out->bullets, err);
}

static bool is_news(const definition *def, def_kind kind, const arsenal *earlier)
{
    if (def->is_rederived)
        return false;
    const definition *old = earlier ? definitions_find(&earlier->kinds[kind], def->name) : NULL;
    return !old || old->is_rederived ||
           (old != def &&
            !message_equal(arsenal_field(kind)->type->item->message, old->source, def->source));
}

bool arsenal_sources_since(const arsenal *a, const arsenal *earlier, arena *memory,
                           msg_arsenal *out)
{
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++) {
        const value_type *type = arsenal_field(kind)->type;
        const definitions *own = &a->kinds[kind];
        size_t count = 0;
        for (size_t i = 0; i < own->count; i++)
            count += is_news(own->items[i], kind, earlier);
        value_list map = {arena_alloc(memory, count, type->stride), 0};
        if (!map.items)
            return false;
        for (size_t i = 0; map.count < count; i++) {
            if (!is_news(own->items[i], kind, earlier))
                continue;
            *field_key(type, map, map.count) = own->items[i]->name;
            memcpy(field_item(type, map, map.count++), own->items[i]->source, type->item->size);
        }
        field_set_list(field_value(arsenal_field(kind), out), map);
        field_has_flags(&msg_arsenal_type, out)[kind] = map.count > 0;
    }
    return true;
}

bool arsenal_sources(const arsenal *a, arena *memory, msg_arsenal *out)
{
    return arsenal_sources_since(a, NULL, memory, out);
}
