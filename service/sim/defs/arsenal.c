#include "service/sim/defs/arsenal.h"

#include <stdlib.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/sim/defs/arsenal_chains.h"
#include "service/sim/defs/definition.h"

const message_field *arsenal_field(def_kind kind)
{
    return &msg_arsenal_type.fields[kind];
}

const definition *definitions_find(const definitions *list, const char *name)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order = strcmp(name, list->items[middle].name);
        if (order == 0)
            return &list->items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const definition *arsenal_find(const arsenal *a, def_kind kind, const char *name)
{
    const definition *own = definitions_find(&a->kinds[kind], name);
    return own || !a->base ? own : definitions_find(&a->base->kinds[kind], name);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const definition *)a)->name, ((const definition *)b)->name);
}

/* Returns a copy of `message` in the arsenal's memory. */
static void *keep(arsenal *a, const message_type *type, const void *message)
{
    void *copy = arena_alloc(&a->memory, 1, type->size);
    return copy && message_copy(type, copy, message, &a->memory) ? copy : NULL;
}

/* Returns a copy of `under` with `change` merged into it. */
static void *keep_merged(arsenal *a, const message_type *type, const void *under,
                         const void *change)
{
    arena scratch = {0};
    void *merged = arena_copy(&scratch, under, 1, type->size);
    void *kept =
        merged && message_merge(type, merged, change, &scratch) ? keep(a, type, merged) : NULL;
    arena_release(&scratch);
    return kept;
}

static const void *changed_source(arsenal *a, const arsenal_recipe *recipe, def_kind kind,
                                  const char *name, const void *change)
{
    const message_type *type = arsenal_field(kind)->type->item->message;
    void *source = keep(a, type, change);
    if (source && recipe->change->has.frame) {
        const frame *from = frame_of(recipe->change->frame), *to = recipe->frame;
        const dvec3 axes[3] = {basis_out(&to->axes, basis_in(&from->axes, (dvec3){1, 0, 0})),
                               basis_out(&to->axes, basis_in(&from->axes, (dvec3){0, 1, 0})),
                               basis_out(&to->axes, basis_in(&from->axes, (dvec3){0, 0, 1}))};
        if (from != to)
            message_convert(type, source, to->per_metre / from->per_metre, axes);
    }
    const definition *old =
        recipe->merges && recipe->previous ? arsenal_find(recipe->previous, kind, name) : NULL;
    return source && old ? keep_merged(a, type, old->source, source) : source;
}

static bool extends_one_of(const definition *def, const definitions *list)
{
    for (const definition *above = def->parent; above; above = above->parent)
        if (definitions_find(list, above->name))
            return true;
    return false;
}

/* Adds the base's definitions that inherit from one that this arsenal replaces. */
static bool rederive(arsenal *a, def_kind kind)
{
    const definitions own = a->kinds[kind], *base = &a->base->kinds[kind];
    bool replaces = false;
    for (size_t i = 0; i < own.count && !replaces; i++)
        replaces = definitions_find(base, own.items[i].name);
    if (!replaces)
        return true;

    definition *all = mem_alloc(own.count + base->count, sizeof *all);
    if (!all)
        return false;
    memcpy(all, own.items, own.count * sizeof *all);
    size_t count = own.count;
    for (const definition *def = base->items; def < base->items + base->count; def++)
        if (extends_one_of(def, &own) && !definitions_find(&own, def->name))
            all[count++] = (definition){def->name, def->source, .is_rederived = true};
    qsort(all, count, sizeof *all, by_name);
    definition *kept = arena_copy(&a->memory, all, count, sizeof *all);
    mem_free(all);
    a->kinds[kind] = (definitions){kept, kept ? count : 0};
    return kept != NULL;
}

/* Lists the sources of one kind. False when memory runs out. */
static bool gather(arsenal *a, const arsenal_recipe *recipe, def_kind kind)
{
    const message_field *field = arsenal_field(kind);
    const definitions old = recipe->previous ? recipe->previous->kinds[kind] : (definitions){0};
    value_list changes;
    memcpy(&changes, (const char *)recipe->change + field->offset, sizeof changes);
    definition *items = arena_alloc(&a->memory, changes.count + old.count, sizeof *items);
    if (!items)
        return false;

    for (size_t i = 0; i < changes.count; i++) {
        const char *entry = (const char *)changes.items + i * field->type->stride;
        memcpy(&items[i].name, entry, sizeof items[i].name);
        items[i].source =
            changed_source(a, recipe, kind, items[i].name, entry + field->type->value_offset);
    }
    const definitions changed = {items, changes.count};
    size_t count = changes.count;
    for (size_t i = 0; i < old.count; i++)
        if (!old.items[i].is_rederived && !definitions_find(&changed, old.items[i].name))
            items[count++] =
                (definition){.name = old.items[i].name,
                             .source = keep(a, field->type->item->message, old.items[i].source)};
    for (size_t i = 0; i < count; i++)
        if (!items[i].source || !(items[i].name = arena_text(&a->memory, items[i].name)))
            return false;
    qsort(items, count, sizeof *items, by_name);
    a->kinds[kind] = (definitions){items, count};
    return !a->base || rederive(a, kind);
}

static bool link_parents(arsenal *a, def_kind kind, const field_path *at, problem *err)
{
    const definitions *own = &a->kinds[kind];
    for (definition *def = own->items; def < own->items + own->count; def++) {
        const char *parent = definition_extends(kind, def->source);
        if (parent && !(def->parent = arsenal_find(a, kind, parent)))
            return problem_fail(err, PROBLEM_INVALID, PATH_KEY(PATH_KEY(at, def->name), "extends"),
                                "`%s` extends `%s`, which is not among the %s", def->name, parent,
                                arsenal_field(kind)->name);
    }
    return true;
}

/* `inside` is a definition on the loop. */
static bool refuse_loop(const definition *inside, const field_path *at, problem *err)
{
    loop_text text = {0};
    const definition *def = inside;
    do {
        loop_text_add(&text, def->name);
        def = def->parent;
    } while (def != inside);
    return problem_fail(err, PROBLEM_INVALID, PATH_KEY(PATH_KEY(at, inside->name), "extends"),
                        "definitions extend each other in a loop: %s%s", text.names, inside->name);
}

/* Resolves `def` and its unresolved ancestors, eldest first. `line` has room for every one. */
static bool resolve(arsenal *a, const arsenal_recipe *recipe, def_kind kind, const definition *def,
                    size_t *line, problem *err)
{
    const definitions *own = &a->kinds[kind];
    const message_type *type = arsenal_field(kind)->type->item->message;
    const field_path *at = PATH_KEY(recipe->at, arsenal_field(kind)->name);
    size_t depth = 0;
    for (; def && !def->resolved; def = def->parent) {
        if (depth == own->count)
            return refuse_loop(def, at, err);
        line[depth++] = (size_t)(def - own->items);
    }
    while (depth--) {
        definition *next = &own->items[line[depth]];
        next->resolved = next->parent ? keep_merged(a, type, next->parent->resolved, next->source)
                                      : keep(a, type, next->source);
        if (!next->resolved)
            return problem_no_memory(err);
        if (!definition_finish(next, kind, a, recipe, PATH_KEY(at, next->name), err))
            return false;
    }
    return true;
}

static bool resolve_all(arsenal *a, const arsenal_recipe *recipe, def_kind kind, problem *err)
{
    const definitions *own = &a->kinds[kind];
    if (own->count == 0)
        return true;
    size_t *line = mem_alloc(own->count, sizeof *line);
    if (!line)
        return problem_no_memory(err);
    bool ok = link_parents(a, kind, PATH_KEY(recipe->at, arsenal_field(kind)->name), err);
    for (size_t i = 0; ok && i < own->count; i++)
        ok = resolve(a, recipe, kind, &own->items[i], line, err);
    mem_free(line);
    return ok;
}

static bool build(arsenal *a, const arsenal_recipe *recipe, problem *err)
{
    size_t total = 0;
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++) {
        if (!gather(a, recipe, kind))
            return problem_no_memory(err);
        total += a->kinds[kind].count;
    }
    if (total > (size_t)recipe->limits->max_definitions)
        return problem_fail(err, PROBLEM_TOO_LARGE, recipe->at,
                            "%zu definitions are more than max_definitions, %lld", total,
                            (long long)recipe->limits->max_definitions);
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++)
        if (!resolve_all(a, recipe, kind, err))
            return false;
    return arsenal_check_chains(a, recipe->limits, PATH_KEY(recipe->at, "bullets"), err);
}

arsenal *arsenal_create(const arsenal_recipe *recipe, problem *err)
{
    arsenal *a = mem_alloc(1, sizeof *a);
    if (!a) {
        problem_no_memory(err);
        return NULL;
    }
    *a = (arsenal){.base = recipe->base, .references = 1};
    if (build(a, recipe, err))
        return a;
    arsenal_release(a);
    return NULL;
}

arsenal *arsenal_retain(arsenal *a)
{
    a->references++;
    return a;
}

void arsenal_release(arsenal *a)
{
    if (a && --a->references == 0) {
        arena_release(&a->memory);
        mem_free(a);
    }
}
