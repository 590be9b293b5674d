#include <stdlib.h>

#include "service/base/field.h"
#include "service/sim/save/save.h"

void save_settings(const message_type *type, const void *live, void *saved)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (field_has_flags(type, live)[i]) {
            field_has_flags(type, saved)[i] = true;
            memcpy(field_value(field, saved), field_value(field, live), field->type->size);
        }
    }
}

static int by_id(const void *a, const void *b)
{
    return ((const numbered *)a)->id < ((const numbered *)b)->id ? -1 : 1;
}

void save_sort(numbered *all, size_t count)
{
    if (all)
        qsort(all, count, sizeof *all, by_id);
}

const numbered *save_in_order(const pool *items, size_t id_offset, arena *memory)
{
    numbered *all = arena_alloc(memory, items->taken, sizeof *all);
    size_t count = 0;
    for (uint32_t slot = 0; all && slot < items->span; slot++) {
        const char *item = pool_item(items, slot);
        if (item)
            all[count++] = (numbered){*(const int64_t *)(item + id_offset), item};
    }
    save_sort(all, count);
    return all;
}

bool restore_require(const restorer *from, bool holds, const char *what)
{
    return holds ||
           problem_fail(from->err, PROBLEM_INVALID, NULL, "the saved world is damaged in %s", what);
}

bool restore_unless(const restorer *from, const char *flaw)
{
    return restore_require(from, !flaw, flaw);
}

bool restore_id(const restorer *from, int64_t id, int64_t *previous, int64_t last, const char *what)
{
    const bool is_in_order = id > *previous && id <= last;
    *previous = id;
    return restore_require(from, is_in_order, what);
}

const char *restore_name(const restorer *from, const char *text)
{
    if (!text)
        return NULL;
    scene *s = from->ctx->scene;
    const char *counted = names_find(&s->names, text);
    return counted ? counted : names_intern(&s->uncounted_names, text, SIZE_MAX);
}

void *restore_take(const restorer *from, pool *items)
{
    void *item = pool_take(items);
    if (!item)
        problem_no_memory(from->err);
    return item;
}
