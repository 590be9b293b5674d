#include "clients/cli/sheet/column.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/did_you_mean.h"

enum { MAX_ITEMS = 1024 }; /* For a list without a limit of its own. */

static const value_type name_type = {.kind = VALUE_NAME}, real_type = {.kind = VALUE_REAL},
                        names_type = {.kind = VALUE_LIST, .item = &name_type};

const message_field *column_field_at(const message_type *type, size_t place)
{
    static const message_field unset = {.name = "unset", .type = &names_type};
    if (place < type->field_count)
        return &type->fields[place];
    return place == type->field_count && type->merges ? &unset : NULL;
}

size_t column_component_count(const value_type *type)
{
    const bool is_tuple =
        type->kind == VALUE_VEC3 || type->kind == VALUE_QUAT || type->kind == VALUE_ANGLES;
    return is_tuple ? type->size / sizeof(double) : 0;
}

const value_type *column_item_type(const value_type *type)
{
    if (column_component_count(type) > 0)
        return &real_type;
    return type->kind == VALUE_FLAGS ? &name_type : type->kind == VALUE_LIST ? type->item : NULL;
}

typedef struct {
    column *made;
    char step[COLUMN_PATH_SIZE];
    bool has_capitals; /* In the name of some field so far. */
    problem *err;
} walk;

static bool has_capitals(const char *text)
{
    while (*text && !isupper((unsigned char)*text))
        text++;
    return *text != '\0';
}

/* Appends the path of the first field called `name` in the blocks under `type`. Someone who writes
 * `damage` means `attack.damage`. */
static bool find_inside(const value_type *type, const char *name, char path[COLUMN_PATH_SIZE])
{
    const size_t used = strlen(path);
    const bool is_list = type->kind == VALUE_LIST;
    const message_type *block = (is_list ? type->item : type)->message;
    const message_field *field;
    for (size_t i = 0; block && (field = column_field_at(block, i)); i++) {
        (void)snprintf(path + used, COLUMN_PATH_SIZE - used, "%s%s%s", used ? "." : "",
                       is_list ? "0." : "", field->name);
        if (strcmp(field->name, name) == 0 || find_inside(field->type, name, path))
            return true;
    }
    return false;
}

static bool enter_field(walk *w, column_target *at)
{
    w->has_capitals |= has_capitals(w->step);
    for (char *c = w->step; *c; c++)
        *c = (char)(*c == ' ' || *c == '-' ? '_' : tolower((unsigned char)*c));
    did_you_mean search = {.typed = w->step};
    const message_field *field;
    for (size_t i = 0; (field = column_field_at(at->type->message, i)); i++) {
        if (strcmp(field->name, w->step) == 0) {
            *at = (column_target){field->type, field};
            return true;
        }
        did_you_mean_offer(&search, field->name);
    }
    char inside[COLUMN_PATH_SIZE] = "";
    return problem_fail(w->err, PROBLEM_INVALID, NULL,
                        "a `%s` has no field `%.80s`; the nearest is `%s`. To have a column "
                        "ignored, start its name with #",
                        at->type->message->name, w->step,
                        find_inside(at->type, w->step, inside) ? inside : search.word);
}

static bool enter_item(walk *w, column_target *at)
{
    size_t count = column_component_count(at->type);
    if (count == 0)
        count = at->type->max_items ? at->type->max_items : MAX_ITEMS;
    const size_t index = strtoul(w->step, NULL, 10);
    if (w->step[strspn(w->step, "0123456789")] || index >= count)
        return problem_fail(w->err, PROBLEM_INVALID, NULL,
                            "`%s` is followed by a number from 0 to %zu, not `%.80s`",
                            w->made->path, count - 1, w->step);
    (void)snprintf(w->step, sizeof w->step, "%zu", index);
    at->type = column_item_type(at->type);
    return true;
}

/* A key of a map or of `meta` is the game's own word, in which letter case matters. */
static bool enter_key(const walk *w, column_target *at)
{
    if (w->has_capitals && has_capitals(w->step))
        return problem_fail(
            w->err, PROBLEM_INVALID, NULL,
            "letter case matters in `%.80s`, and may have been changed; write `%s.` "
            "in lower case, and then the key as the game spells it",
            w->step, w->made->path);
    at->type = at->type->kind == VALUE_MAP ? at->type->item : at->type;
    return true;
}

static bool enter(walk *w, size_t depth)
{
    column_target *at = &w->made->target;
    if (!*w->step)
        return problem_fail(w->err, PROBLEM_INVALID, NULL, "a dot has no name beside it");
    if (at->type->kind == VALUE_MESSAGE)
        return enter_field(w, at);
    if (at->type->kind == VALUE_MAP || at->type->kind == VALUE_JSON)
        return enter_key(w, at);
    w->made->is_index[depth] = true;
    if (column_item_type(at->type))
        return enter_item(w, at);
    return problem_fail(w->err, PROBLEM_INVALID, NULL, "`%s` is one value, and has no `%.80s`",
                        w->made->path, w->step);
}

bool column_find(const value_type *definition, const char *name, column *found, problem *err)
{
    *found = (column){.target.type = definition};
    walk w = {.made = found, .err = err};
    const bool fits = strlen(name) < COLUMN_PATH_SIZE;
    for (size_t depth = 0; fits && depth < COLUMN_MAX_STEPS; depth++) {
        const size_t size = strcspn(name, "."), used = strlen(found->path);
        (void)snprintf(w.step, sizeof w.step, "%.*s", (int)size, name);
        if (!enter(&w, depth))
            return false;
        (void)snprintf(found->path + used, sizeof found->path - used, "%s%s", used ? "." : "",
                       w.step);
        if (!name[size])
            return true;
        name += size + 1;
    }
    return problem_fail(err, PROBLEM_INVALID, NULL, "a path may have only %d steps and %d bytes",
                        COLUMN_MAX_STEPS, COLUMN_PATH_SIZE - 1);
}
