#include "service/sim/defs/arsenal.h"

#include <stdlib.h>
#include <string.h>

#include "service/base/field.h"
#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/sim/defs/arsenal_chains.h"
#include "service/sim/defs/definition.h"

const message_field *arsenal_field(def_kind kind)
{
    return &msg_arsenal_type.fields[kind];
}

/* A resolved definition, which every arsenal that has it unchanged holds a reference to. */
typedef struct {
    definition def;
    size_t references;
    arena memory; /* Its messages' texts and lists. */
    /* Its source, then the resolved message, then its name. */
    _Alignas(max_align_t) char bytes[];
} shared_definition;

/* An arsenal under construction. Until it is resolved, each of its definitions is a draft in
 * `scratch`, whose name and source are borrowed. */
typedef struct {
    arsenal *arsenal;
    const arsenal_recipe *recipe;
    arena scratch;
    problem *err;
} builder;

static const message_type *type_of(def_kind kind)
{
    return arsenal_field(kind)->type->item->message;
}

static definition **place_of(const definitions *list, const char *name)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order = strcmp(name, list->items[middle]->name);
        if (order == 0)
            return &list->items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const definition *definitions_find(const definitions *list, const char *name)
{
    definition **place = place_of(list, name);
    return place ? *place : NULL;
}

size_t definitions_index(const definitions *list, const char *name)
{
    definition **place = place_of(list, name);
    return place ? (size_t)(place - list->items) : list->count;
}

const definition *arsenal_find(const arsenal *a, def_kind kind, const char *name)
{
    const definition *own = definitions_find(&a->kinds[kind], name);
    return own || !a->base ? own : definitions_find(&a->base->kinds[kind], name);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(definition *const *)a)->name, (*(definition *const *)b)->name);
}

/* Returns `under` with `change` merged into it, in `scratch`. It points into both. */
static void *merged(arena *scratch, const message_type *type, const void *under, const void *change)
{
    void *both = arena_copy(scratch, under, 1, type->size);
    return both && message_merge(type, both, change, scratch) ? both : NULL;
}

static void *copy_of(builder *b, const message_type *type, const void *message)
{
    void *copy = arena_alloc(&b->scratch, 1, type->size);
    return copy && message_copy(type, copy, message, &b->scratch) ? copy : NULL;
}

/* The source of `old` after a change. Values that only repeat those in force are left out, so that
 * a definition that is read and sent back goes on inheriting. */
static const void *tuned_source(builder *b, def_kind kind, const definition *old,
                                const void *change)
{
    const message_type *type = type_of(kind);
    const char *parent = definition_extends(kind, change);
    if (parent && !(old->parent && strcmp(parent, old->parent->name) == 0))
        return merged(&b->scratch, type, old->source, change);
    void *shown = copy_of(b, type, old->resolved), *trial = copy_of(b, type, change);
    void *news = copy_of(b, type, change);
    if (!shown || !trial || !news)
        return NULL;
    definition_reveal(kind, shown);
    message_fill_defaults(type, trial, b->recipe->frame->per_metre);
    message_fill_defaults(type, news, b->recipe->frame->per_metre);
    /* Beside a real change, a default that follows another field is kept as it was sent. Weapons
     * have none of those. */
    if (!message_prune(type, trial, shown) ||
        !message_prune(type, news, kind == DEF_WEAPON ? shown : old->resolved))
        return old->source;
    return merged(&b->scratch, type, old->source, news);
}

/* Only the first of each pair is a length, which a field's unit cannot say. */
static void convert_curve(const msg_real_list_list *points, double length_scale)
{
    for (size_t i = 0; i < points->count; i++)
        if (points->items[i].count > 0)
            points->items[i].items[0] =
                message_scale_length(points->items[i].items[0], length_scale);
}

static const void *changed_source(builder *b, def_kind kind, const char *name, const void *change)
{
    const arsenal_recipe *recipe = b->recipe;
    const message_type *type = type_of(kind);
    const frame *to = recipe->frame;
    const frame *from = recipe->change->has.frame ? frame_of(recipe->change->frame) : to;
    if (from != to) {
        const dvec3 axes[3] = {basis_out(&to->axes, basis_in(&from->axes, (dvec3){1, 0, 0})),
                               basis_out(&to->axes, basis_in(&from->axes, (dvec3){0, 1, 0})),
                               basis_out(&to->axes, basis_in(&from->axes, (dvec3){0, 0, 1}))};
        void *converted = copy_of(b, type, change);
        if (!converted)
            return NULL;
        message_convert(type, converted, to->per_metre / from->per_metre, axes);
        if (kind == DEF_BULLET)
            convert_curve(&((msg_bullet *)converted)->attack.falloff.points,
                          to->per_metre / from->per_metre);
        change = converted;
    }
    const definition *old =
        recipe->merges && recipe->previous ? arsenal_find(recipe->previous, kind, name) : NULL;
    return old ? tuned_source(b, kind, old, change) : change;
}

static bool add_draft(builder *b, def_kind kind, definition draft)
{
    definitions *list = &b->arsenal->kinds[kind];
    definition *copy = draft.source ? arena_copy(&b->scratch, &draft, 1, sizeof draft) : NULL;
    if (copy)
        list->items[list->count++] = copy;
    return copy != NULL;
}

static bool extends_one_of(const definition *def, const definitions *list)
{
    for (const definition *above = def->parent; above; above = above->parent)
        if (definitions_find(list, above->name))
            return true;
    return false;
}

/* Lists the drafts of one kind: the changes, the previous definitions that those leave alone, and
 * the base's that inherit from any of them. False when memory runs out. */
static bool gather(builder *b, def_kind kind)
{
    const arsenal_recipe *recipe = b->recipe;
    const value_type *map = arsenal_field(kind)->type;
    const value_list changes = field_list(field_value(arsenal_field(kind), recipe->change));
    const definitions old = recipe->previous ? recipe->previous->kinds[kind] : (definitions){0};
    const definitions base = recipe->base ? recipe->base->kinds[kind] : (definitions){0};
    definitions *list = &b->arsenal->kinds[kind];
    if (changes.count + old.count == 0)
        return true;
    list->items = mem_alloc(changes.count + old.count + base.count, sizeof(definition *));
    bool ok = list->items != NULL;
    for (size_t i = 0; ok && i < changes.count; i++) {
        const char *name = *field_key(map, changes, i);
        const void *source = changed_source(b, kind, name, field_item(map, changes, i));
        const definition *same =
            recipe->previous ? arsenal_find(recipe->previous, kind, name) : NULL;
        if (!same || source != same->source)
            ok = add_draft(b, kind, (definition){.name = name, .source = source});
    }
    const definitions changed = *list;
    for (size_t i = 0; ok && i < old.count; i++) {
        const definition *def = old.items[i];
        if (!def->is_rederived && !definitions_find(&changed, def->name))
            ok = add_draft(b, kind, (definition){.name = def->name, .source = def->source});
    }
    if (!ok)
        return false;
    qsort(list->items, list->count, sizeof(definition *), by_name);
    const definitions own = *list;
    for (size_t i = 0; ok && i < base.count; i++) {
        const definition *def = base.items[i];
        if (extends_one_of(def, &own) && !definitions_find(&own, def->name))
            ok = add_draft(b, kind, (definition){def->name, def->source, .is_rederived = true});
    }
    if (list->count > own.count)
        qsort(list->items, list->count, sizeof(definition *), by_name);
    return ok;
}

static bool link_parents(arsenal *a, def_kind kind, const field_path *at, problem *err)
{
    const definitions *own = &a->kinds[kind];
    for (size_t i = 0; i < own->count; i++) {
        definition *def = own->items[i];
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

static void release_definition(definition *def)
{
    shared_definition *shared = (shared_definition *)def;
    if (def->resolved && --shared->references == 0) {
        arena_release(&shared->memory);
        mem_free(shared);
    }
}

/* Returns the definition of `other` that the draft would resolve to, retained, or NULL. */
static definition *share(const arsenal *other, def_kind kind, const definition *draft)
{
    definition **place = other ? place_of(&other->kinds[kind], draft->name) : NULL;
    definition *def = place ? *place : NULL;
    if (!def || def->parent != draft->parent || def->is_rederived != draft->is_rederived ||
        (def->source != draft->source && !message_equal(type_of(kind), def->source, draft->source)))
        return NULL;
    ((shared_definition *)def)->references++;
    return def;
}

/* Returns the draft with `extends` applied, in memory of its own, or NULL when that runs out. */
static definition *create_definition(def_kind kind, const definition *draft)
{
    const message_type *type = type_of(kind);
    const size_t name_size = strlen(draft->name) + 1;
    shared_definition *made = mem_alloc(1, sizeof *made + 2 * type->size + name_size);
    if (!made)
        return NULL;
    void *source = made->bytes, *resolved = made->bytes + type->size;
    made->references = 1;
    made->def = *draft;
    made->def.name = memcpy(made->bytes + 2 * type->size, draft->name, name_size);
    made->def.source = source;
    made->def.resolved = resolved;
    arena scratch = {0};
    const void *whole = draft->parent
                            ? merged(&scratch, type, draft->parent->resolved, draft->source)
                            : draft->source;
    const bool ok = whole && message_copy(type, source, draft->source, &made->memory) &&
                    message_copy(type, resolved, whole, &made->memory);
    arena_release(&scratch);
    if (!ok) {
        release_definition(&made->def);
        return NULL;
    }
    message_settle(type, source); /* It is hashed, so no default may be left in it. */
    return &made->def;
}

/* Replaces the draft at `place`, whose parent has been resolved. */
static bool resolve_one(builder *b, def_kind kind, definition **place, const field_path *at)
{
    definition *draft = *place;
    if (draft->parent)
        draft->parent = arsenal_find(b->arsenal, kind, draft->parent->name);
    /* No name is ever taken away, so what the previous arsenal checked still holds. */
    definition *def = share(b->recipe->previous, kind, draft);
    const bool is_checked = def != NULL;
    if (!def && !(def = share(b->recipe->sibling, kind, draft)) &&
        !(def = create_definition(kind, draft)))
        return problem_no_memory(b->err);
    *place = def;
    return is_checked ||
           definition_finish(def, kind, b->arsenal, b->recipe, PATH_KEY(at, draft->name), b->err);
}

/* Resolves a draft and its unresolved ancestors, eldest first. `line` has room for every one. */
static bool resolve(builder *b, def_kind kind, const definition *def, size_t *line)
{
    const definitions *own = &b->arsenal->kinds[kind];
    const field_path *at = PATH_KEY(b->recipe->at, arsenal_field(kind)->name);
    size_t depth = 0;
    for (; def && !def->resolved; def = def->parent) {
        const size_t index = definitions_index(own, def->name);
        if (own->items[index]->resolved)
            break;
        if (depth == own->count)
            return refuse_loop(def, at, b->err);
        line[depth++] = index;
    }
    while (depth--)
        if (!resolve_one(b, kind, &own->items[line[depth]], at))
            return false;
    return true;
}

static bool resolve_all(builder *b, def_kind kind)
{
    const definitions *own = &b->arsenal->kinds[kind];
    if (own->count == 0)
        return true;
    size_t *line = arena_alloc(&b->scratch, own->count, sizeof *line);
    if (!line)
        return problem_no_memory(b->err);
    const field_path *at = PATH_KEY(b->recipe->at, arsenal_field(kind)->name);
    bool ok = link_parents(b->arsenal, kind, at, b->err);
    for (size_t i = 0; ok && i < own->count; i++)
        ok = resolve(b, kind, own->items[i], line);
    return ok;
}

static bool build(builder *b)
{
    const arsenal_recipe *recipe = b->recipe;
    size_t total = 0;
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++) {
        if (!gather(b, kind))
            return problem_no_memory(b->err);
        total += b->arsenal->kinds[kind].count;
    }
    if (total > (size_t)recipe->limits->max_definitions)
        return problem_fail(b->err, PROBLEM_TOO_LARGE, recipe->at,
                            "%zu definitions are more than max_definitions, %lld", total,
                            (long long)recipe->limits->max_definitions);
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++)
        if (!resolve_all(b, kind))
            return false;
    const definitions *bullets = &b->arsenal->kinds[DEF_BULLET];
    b->arsenal->has_reflectors = recipe->base && recipe->base->has_reflectors;
    for (size_t i = 0; i < bullets->count; i++)
        b->arsenal->has_reflectors |= bullets->items[i]->bullet->attack.reflect;
    return arsenal_check_chains(b->arsenal, recipe->limits, PATH_KEY(recipe->at, "bullets"),
                                b->err);
}

arsenal *arsenal_create(const arsenal_recipe *recipe, problem *err)
{
    arsenal *a = mem_alloc(1, sizeof *a);
    if (!a) {
        problem_no_memory(err);
        return NULL;
    }
    *a = (arsenal){.base = recipe->base, .references = 1};
    builder b = {.arsenal = a, .recipe = recipe, .err = err};
    if (!build(&b)) {
        arsenal_release(a);
        a = NULL;
    }
    arena_release(&b.scratch);
    return a;
}

bool arsenal_is_same(const arsenal *a, const arsenal *b)
{
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++) {
        const definitions *first = &a->kinds[kind], *second = &b->kinds[kind];
        if (first->count != second->count)
            return false;
        for (size_t i = 0; i < first->count; i++)
            if (first->items[i] != second->items[i])
                return false;
    }
    return true;
}

arsenal *arsenal_retain(arsenal *a)
{
    a->references++;
    return a;
}

void arsenal_release(arsenal *a)
{
    if (!a || --a->references > 0)
        return;
    for (def_kind kind = 0; kind < DEF_KIND_COUNT; kind++) {
        for (size_t i = 0; i < a->kinds[kind].count; i++)
            release_definition(a->kinds[kind].items[i]);
        mem_free(a->kinds[kind].items);
    }
    mem_free(a);
}
