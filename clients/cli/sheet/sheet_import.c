#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "clients/cli/sheet/cell.h"
#include "clients/cli/sheet/sheet.h"
#include "service/base/mem.h"
#include "service/base/text.h"

#define refuse(s, row, column, err, ...)                                                           \
    (problem_fail(err, PROBLEM_INVALID, NULL, __VA_ARGS__) ||                                      \
     table_locate(&(s)->cells, row, column, err))

static const value_type text_type = {.kind = VALUE_TEXT};

static size_t width_of(const sheet *s)
{
    return table_width(&s->cells, s->cells.header);
}

static const char *heading_of(const sheet *s, size_t place)
{
    return table_cell(&s->cells, s->cells.header, place);
}

static bool is_any_of(const char *text, const char *const *words)
{
    while (*words && strcasecmp(text, *words) != 0)
        words++;
    return *words != NULL;
}

static bool is_for_notes(const char *heading)
{
    static const char *const words[] = {"note",   "notes",   "comment",     "comments",
                                        "remark", "remarks", "description", NULL};
    return *heading == '#' || is_any_of(heading, words);
}

bool sheet_is_total(const char *name)
{
    static const char *const words[] = {"total", "totals", "grand total", "sum", "average", NULL};
    return is_any_of(name, words);
}

/* Rows above the header are titles. But `splash` over `radius` would be read as another radius. */
static bool check_titles(const sheet *s, size_t place, problem *err)
{
    const size_t above = s->cells.header - 1;
    column group;
    if (s->cells.header == 0 ||
        !column_find(s->kind->type->item, table_cell(&s->cells, above, place), &group, err) ||
        text_starts_with(s->columns[place].path, group.path))
        return true;
    return refuse(s, above, place, err,
                  "the header is one row; write whole paths in it, such as `%s.%s`", group.path,
                  heading_of(s, place));
}

static bool read_heading(sheet *s, size_t place, problem *err)
{
    const char *heading = heading_of(s, place);
    column *made = &s->columns[place];
    if (!*heading || is_for_notes(heading))
        return true;
    if (strcasecmp(heading, SHEET_NAME) == 0)
        *made = (column){.path = SHEET_NAME};
    else if (strcasecmp(heading, SHEET_FRAME) == 0)
        *made = (column){.path = SHEET_FRAME};
    else if (!cell_check_utf8(heading, err) ||
             !column_find(s->kind->type->item, heading, made, err))
        return table_locate(&s->cells, s->cells.header, place, err);
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    const column *first = *(const column *const *)a, *second = *(const column *const *)b;
    const int order = strcmp(first->path, second->path);
    return order != 0 ? order : (first > second) - (first < second);
}

/* Cells are read in the order of their paths, so that the order of the columns changes nothing. */
static bool sort_columns(sheet *s, problem *err)
{
    for (size_t i = 0; i < width_of(s); i++)
        s->sorted[i] = &s->columns[i];
    qsort(s->sorted, width_of(s), sizeof(column *), compare_paths);
    for (size_t i = 1; i < width_of(s); i++)
        if (s->sorted[i]->path[0] && strcmp(s->sorted[i - 1]->path, s->sorted[i]->path) == 0)
            return refuse(s, s->cells.header, (size_t)(s->sorted[i] - s->columns), err,
                          "an earlier column has this name too");
    return true;
}

static void note_decimal_marks(sheet *s)
{
    s->marks.expects_point = s->cells.separator == ',';
    for (size_t row = s->cells.header + 1; row < json_array_size(s->cells.rows); row++)
        for (size_t i = 0; i < width_of(s) && i < table_width(&s->cells, row); i++)
            if (s->columns[i].target.type && s->columns[i].target.type->kind == VALUE_REAL)
                cell_number_note_mark(table_cell(&s->cells, row, i), &s->marks);
}

/* An item that no column has given yet is null. */
static json_t *child_of(json_t *parent, const char *step, size_t size)
{
    json_t *child = json_is_array(parent) ? json_array_get(parent, strtoul(step, NULL, 10))
                                          : json_object_getn(parent, step, size);
    return json_is_null(child) ? NULL : child;
}

/* Takes over `child`. */
static bool set_child(json_t *parent, const char *step, size_t size, json_t *child)
{
    if (!json_is_array(parent))
        return json_object_setn_new(parent, step, size, child) == 0;
    const size_t index = strtoul(step, NULL, 10);
    for (size_t i = json_array_size(parent); i <= index; i++)
        json_array_append_new(parent, json_null());
    return json_array_set_new(parent, index, child) == 0;
}

/* Takes over `value`. False if another column has given this place, or a value that is in its way.
 */
static bool put(json_t *parent, const column *at, json_t *value)
{
    const char *step = at->path;
    size_t size = strcspn(step, ".");
    for (size_t depth = 1; step[size]; depth++) {
        if (!child_of(parent, step, size))
            set_child(parent, step, size, at->is_index[depth] ? json_array() : json_object());
        parent = child_of(parent, step, size);
        parent =
            (at->is_index[depth] ? json_is_array(parent) : json_is_object(parent)) ? parent : NULL;
        step += size + 1;
        size = strcspn(step, ".");
    }
    if (!child_of(parent, step, size))
        return set_child(parent, step, size, value);
    json_decref(value);
    return false;
}

static bool read_frame(const char *text, json_t *arsenal, problem *err)
{
    const char *earlier = json_string_value(json_object_get(arsenal, SHEET_FRAME));
    if (earlier && strcasecmp(earlier, text) != 0)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "an arsenal has one frame, and other definitions are in \"%s\"",
                            earlier);
    json_t *value = cell_read(text, (column_target){.type = &text_type}, NULL, err);
    return value && json_object_set_new(arsenal, SHEET_FRAME, value) == 0;
}

static bool read_cell(const sheet *s, size_t place, const char *text, json_t *definition,
                      json_t *arsenal, problem *err)
{
    const column *at = &s->columns[place];
    if (!*heading_of(s, place))
        return problem_fail(err, PROBLEM_INVALID, NULL, "this column has a value, but no name");
    if (strcmp(at->path, SHEET_FRAME) == 0)
        return read_frame(text, arsenal, err);
    if (!at->target.type)
        return true;
    json_t *value = cell_read(text, at->target, &s->marks, err);
    return value && (put(definition, at, value) ||
                     problem_fail(err, PROBLEM_INVALID, NULL,
                                  "another column of this row gives the same field"));
}

/* Returns a new reference to the row's name, or NULL. */
static json_t *read_name(const sheet *s, size_t row, problem *err)
{
    const char *text = table_cell(&s->cells, row, s->cells.key_column);
    if (!*text || sheet_is_total(text)) {
        problem_fail(err, PROBLEM_INVALID, NULL,
                     *text ? "this looks like a row of totals; remove it, or rename it"
                           : "the row has values but no name; name it, or remove it");
        return NULL;
    }
    json_t *name = cell_read(text, (column_target){.type = &text_type}, NULL, err);
    const json_t *earlier = name ? json_object_get(s->row_of, json_string_value(name)) : NULL;
    if (!earlier)
        return name;
    json_decref(name);
    problem_fail(err, PROBLEM_INVALID, NULL, "row %" JSON_INTEGER_FORMAT " has this name too",
                 json_integer_value(earlier) + 1);
    return NULL;
}

static bool has_values(const sheet *s, size_t row)
{
    for (size_t i = 0; i < table_width(&s->cells, row); i++)
        if (*table_cell(&s->cells, row, i) && !is_for_notes(heading_of(s, i)))
            return true;
    return false;
}

static bool read_row(sheet *s, size_t row, json_t *arsenal, problem *err)
{
    const size_t width = table_width(&s->cells, row);
    if (width > width_of(s))
        return refuse(s, row, width_of(s), err,
                      "the row has %zu cells, and the header %zu; a cell with a `%c` in it needs "
                      "quotes",
                      width, width_of(s), s->cells.separator);
    json_t *name = read_name(s, row, err);
    if (!name)
        return table_locate(&s->cells, row, s->cells.key_column, err);
    json_t *definition = json_object();
    const bool has_room =
        json_object_set_new(json_object_get(arsenal, s->kind->name), json_string_value(name),
                            definition) == 0 &&
        json_object_set_new(s->row_of, json_string_value(name), json_integer((json_int_t)row)) == 0;
    json_decref(name);
    for (size_t i = 0; has_room && i < width_of(s); i++) {
        const size_t place = (size_t)(s->sorted[i] - s->columns);
        const char *text = table_cell(&s->cells, row, place);
        if (*text && !read_cell(s, place, text, definition, arsenal, err))
            return table_locate(&s->cells, row, place, err);
    }
    return has_room || problem_no_memory(err);
}

bool sheet_import(sheet *s, const buffer *file, json_t *arsenal, problem *err)
{
    if (!table_read(file, SHEET_NAME, &s->cells, err))
        return false;
    s->columns = mem_alloc(width_of(s), sizeof *s->columns);
    s->sorted = mem_alloc(width_of(s), sizeof(column *));
    s->row_of = json_object();
    if (!s->columns || !s->sorted)
        return problem_no_memory(err);
    for (size_t i = 0; i < width_of(s); i++)
        if (!read_heading(s, i, err) || !check_titles(s, i, err))
            return false;
    if (!sort_columns(s, err))
        return false;
    note_decimal_marks(s);
    if (!json_is_object(json_object_get(arsenal, s->kind->name)))
        json_object_set_new(arsenal, s->kind->name, json_object());
    for (size_t row = s->cells.header + 1; row < json_array_size(s->cells.rows); row++)
        if (has_values(s, row) && !read_row(s, row, arsenal, err))
            return false;
    return true;
}

void sheet_release(sheet *s)
{
    table_release(&s->cells);
    mem_free(s->columns);
    mem_free(s->sorted);
    json_decref(s->row_of);
}

/* Whether `inner` is `outer`, or goes on from it after the `separator`. */
static bool is_within(const char *inner, const char *outer, char separator)
{
    const size_t size = strlen(outer);
    return size > 0 && text_starts_with(inner, outer) && (!inner[size] || inner[size] == separator);
}

/* The column of the value at `path`, or of what holds it, or else the first of its parts. */
static void locate_path(const sheet *s, size_t row, const char *path, problem *err)
{
    size_t found = *path ? SIZE_MAX : s->cells.key_column;
    for (size_t i = width_of(s); i-- > 0;) {
        const char *own = s->columns[i].path;
        if (strcmp(own, path) == 0 ||
            (is_within(path, own, '.') && *table_cell(&s->cells, row, i))) {
            found = i;
            break;
        }
        if (is_within(own, path, '.'))
            found = i;
    }
    if (strstr(err->detail, "not null")) /* The decoder has met a gap that set_child left. */
        problem_fail(err, err->code, NULL, "`%s` is empty, but a later item is not", path);
    if (found == SIZE_MAX)
        problem_fail(err, err->code, NULL, "row %zu, no column (%s): %s", row + 1, path,
                     err->detail);
    else
        table_locate(&s->cells, row, found, err);
}

bool sheet_locate(const sheet *s, problem *err)
{
    const char *name;
    json_t *row;
    json_object_foreach (s->row_of, name, row) {
        problem own;
        problem_fail(&own, PROBLEM_INVALID, PATH_KEY(PATH_KEY(NULL, s->kind->name), name), "-");
        if (!is_within(err->pointer, own.pointer, '/'))
            continue;
        const char *rest = err->pointer + strlen(own.pointer);
        char path[sizeof err->pointer];
        (void)snprintf(path, sizeof path, "%s", rest + (*rest == '/'));
        for (char *slash = path; (slash = strchr(slash, '/'));)
            *slash = '.';
        locate_path(s, (size_t)json_integer_value(row), path, err);
        return true;
    }
    return false;
}
