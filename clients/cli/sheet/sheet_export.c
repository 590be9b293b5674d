#include <stdlib.h>
#include <string.h>

#include "clients/cli/sheet/cell.h"
#include "clients/cli/sheet/sheet.h"
#include "service/base/mem.h"

enum { MAX_SPREAD_KEY_BYTES = 64 };

/* A column's path, and a text that sorts it into the schema's order. */
typedef struct {
    char path[COLUMN_PATH_SIZE], order[COLUMN_PATH_SIZE];
} place;

typedef struct {
    json_t *paths; /* Of every column so far, by its order. */
    json_t *row;   /* The texts of the latest definition, by path. */
} spreader;

static place inside(const place *outer, const char *key, size_t rank)
{
    place inner = *outer;
    const size_t path_size = strlen(inner.path), order_size = strlen(inner.order);
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", rank);
    (void)snprintf(inner.path + path_size, sizeof inner.path - path_size, "%s%s",
                   path_size ? "." : "", key ? key : digits);
    (void)snprintf(inner.order + order_size, sizeof inner.order - order_size, "%04zu%s ", rank,
                   key ? key : "");
    return inner;
}

static void add_cell(spreader *s, const place *at, const json_t *value, const value_type *type)
{
    buffer text = {0};
    cell_write(&text, value, type);
    json_object_set_new(s->row, at->path, json_stringn(text.bytes, text.size));
    json_object_set_new(s->paths, at->order, json_string(at->path));
    buffer_release(&text);
}

static bool keys_suit_a_header(json_t *map)
{
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at))
        if (!cell_is_word(json_object_iter_key(at)) ||
            strlen(json_object_iter_key(at)) > MAX_SPREAD_KEY_BYTES)
            return false;
    return true;
}

static void spread(spreader *s, const place *at, json_t *value, const value_type *type);

static void spread_part(spreader *s, place at, json_t *value, const value_type *type)
{
    if (value && !json_is_null(value))
        spread(s, &at, value, type);
}

static void spread_fields(spreader *s, const place *at, json_t *value, const message_type *type)
{
    const message_field *field;
    for (size_t i = 0; (field = column_field_at(type, i)); i++)
        if (!field->read_only)
            spread_part(s, inside(at, field->name, i), json_object_get(value, field->name),
                        field->type);
}

/* Blocks, maps, vectors and lists of blocks get a column for each part. Anything else is one cell,
 * and so is what has no parts. */
static void spread(spreader *s, const place *at, json_t *value, const value_type *type)
{
    const size_t cells_before = json_object_size(s->row);
    const value_type *item = column_item_type(type);
    if (type->kind == VALUE_MESSAGE) {
        spread_fields(s, at, value, type->message);
    } else if (type->kind == VALUE_MAP && keys_suit_a_header(value)) {
        const char *key;
        json_t *member;
        json_object_foreach (value, key, member)
            spread_part(s, inside(at, key, 0), member, type->item);
    } else if (item && (item->kind == VALUE_MESSAGE || column_component_count(type) > 0)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            spread_part(s, inside(at, NULL, i), json_array_get(value, i), item);
    }
    if (json_object_size(s->row) == cells_before)
        add_cell(s, at, value, type);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Returns the paths in order, from mem_alloc. */
static const char **sort_columns(json_t *paths)
{
    const char **sorted = mem_alloc(json_object_size(paths), sizeof *sorted);
    size_t count = 0;
    for (void *at = json_object_iter(paths); sorted && at; at = json_object_iter_next(paths, at))
        sorted[count++] = json_object_iter_key(at);
    if (sorted)
        qsort(sorted, count, sizeof *sorted, compare_texts);
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_string_value(json_object_get(paths, sorted[i]));
    return sorted;
}

static void write_rows(buffer *out, const char **columns, size_t width, const json_t *rows)
{
    buffer text = {0};
    for (size_t i = 0; i < width; i++)
        table_write_cell(&text, columns[i], i + 1 == width);
    for (size_t row = 0; row < json_array_size(rows); row++)
        for (size_t i = 0; i < width; i++) {
            const char *cell =
                json_string_value(json_object_get(json_array_get(rows, row), columns[i]));
            table_write_cell(&text, cell ? cell : "", i + 1 == width);
        }
    /* Without a mark, Excel takes anything beyond ASCII for the local code page. */
    bool is_ascii = true;
    for (size_t i = 0; i < text.size; i++)
        is_ascii &= (text.bytes[i] & 0x80) == 0;
    buffer_text(out, is_ascii ? "" : "\uFEFF");
    buffer_append(out, text.bytes, text.size);
    buffer_release(&text);
}

bool sheet_export(const message_field *kind, json_t *arsenal, buffer *out, problem *err)
{
    static const value_type text_type = {.kind = VALUE_TEXT}, any_type = {.kind = VALUE_JSON};
    static const place name_place = {SHEET_NAME, " 0"}, frame_place = {SHEET_FRAME, " 1"};
    const size_t failures = mem_failures();
    spreader s = {.paths = json_pack("{ss}", name_place.order, name_place.path)};
    json_t *rows = json_array(), *definition;
    const char *name;
    json_object_foreach (json_object_get(arsenal, kind->name), name, definition) {
        if (json_is_null(definition) || json_array_append_new(rows, json_object()) != 0)
            continue;
        s.row = json_array_get(rows, json_array_size(rows) - 1);
        json_t *key = json_string(name);
        spread_part(&s, name_place, key, sheet_is_total(name) ? &any_type : &text_type);
        json_decref(key);
        spread_part(&s, frame_place, json_object_get(arsenal, SHEET_FRAME), &text_type);
        spread_fields(&s, &(place){0}, definition, kind->type->item->message);
    }
    const size_t width = json_object_size(s.paths);
    const char **columns = sort_columns(s.paths);
    if (columns && width <= TABLE_MAX_COLUMNS)
        write_rows(out, columns, width, rows);
    mem_free(columns);
    json_decref(s.paths);
    json_decref(rows);
    if (width > TABLE_MAX_COLUMNS)
        return problem_fail(err, PROBLEM_TOO_LARGE, NULL,
                            "`%s` needs %zu columns, and a sheet has %d", kind->name, width,
                            TABLE_MAX_COLUMNS);
    return mem_failures() == failures || problem_no_memory(err);
}
