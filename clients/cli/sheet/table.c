#include "clients/cli/sheet/table.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "service/base/text_decode.h"
#include "service/codec/json/json_hints.h"

#define SAVE_AS "save the sheet as CSV UTF-8"

typedef struct {
    json_t *rows, *row;
    int last_end; /* The character that ended the row before. */
} parser;

static void on_cell(void *bytes, size_t size, void *context)
{
    const char *text = bytes;
    for (; size > 0 && isspace((unsigned char)*text); size--)
        text++;
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    json_array_append_new(((parser *)context)->row, json_stringn_nocheck(size ? text : "", size));
}

/* Empty rows are kept, so that the others keep their numbers. libcsv reports CRLF as two ends. */
static void on_row_end(int end, void *context)
{
    parser *p = context;
    if (end != '\n' || p->last_end != '\r' || json_array_size(p->row) > 0) {
        json_array_append_new(p->rows, p->row);
        p->row = json_array();
    }
    p->last_end = end;
}

static void find_header(table *t, const char *key)
{
    for (t->header = 0; t->header < json_array_size(t->rows); t->header++)
        for (t->key_column = 0; t->key_column < table_width(t, t->header); t->key_column++)
            if (strcasecmp(table_cell(t, t->header, t->key_column), key) == 0)
                return;
}

/* After a fault `t` has the rows before it. */
static bool parse(const decoded_text *text, const char *key, table *t, problem *err)
{
    parser p = {.rows = json_array(), .row = json_array()};
    struct csv_parser csv;
    csv_init(&csv, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&csv, (unsigned char)t->separator);
    const bool ok =
        csv_parse(&csv, text->bytes, text->size, on_cell, on_row_end, &p) == text->size &&
        csv_fini(&csv, on_cell, on_row_end, &p) == 0;
    t->rows = p.rows;
    find_header(t, key);
    if (!ok) {
        problem_fail(err, PROBLEM_MALFORMED, NULL, "%s",
                     csv_error(&csv) != CSV_EPARSE
                         ? csv_strerror(csv_error(&csv))
                         : "a quote is out of place or never closed; a cell that has quotes goes "
                           "in quotes, with each of its own doubled");
        table_locate(t, json_array_size(p.rows), json_array_size(p.row), err);
    }
    csv_free(&csv);
    json_decref(p.row);
    return ok;
}

static bool refuse_headless(const decoded_text *text, const char *key, problem *err)
{
    const char *format = text->bytes[0] == '{' ? "JSON" : json_hint_format(text->bytes, text->size);
    if (format)
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "this is %s, not CSV", format);
    return problem_fail(err, PROBLEM_MALFORMED, NULL,
                        "no row has a cell `%s`; the header needs that, and a field's path over "
                        "each other column",
                        key);
}

/* The right separator is the one that gives the widest header. */
static bool read_text(const decoded_text *text, const char *key, table *t, problem *err)
{
    if (text->size == 0)
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "the file is empty");
    const char *zero = memchr(text->bytes, '\0', text->size);
    if (zero)
        return problem_fail(
            err, PROBLEM_MALFORMED, NULL,
            "byte %td is a NUL, so this is a workbook or another binary file; " SAVE_AS,
            zero - text->bytes + 1);
    bool ok = false;
    for (const char *separator = ",;\t"; *separator; separator++) {
        table tried = {.separator = *separator};
        problem fault = {0};
        const bool is_whole = parse(text, key, &tried, &fault);
        if (table_width(&tried, tried.header) > table_width(t, t->header)) {
            table_release(t);
            *t = tried;
            *err = fault;
            ok = is_whole;
        } else {
            table_release(&tried);
        }
    }
    if (table_width(t, t->header) > TABLE_MAX_COLUMNS)
        return problem_fail(err, PROBLEM_TOO_LARGE, NULL, "a sheet may have only %d columns",
                            TABLE_MAX_COLUMNS);
    return t->rows ? ok : refuse_headless(text, key, err);
}

bool table_read(const buffer *file, const char *key, table *t, problem *err)
{
    *t = (table){0};
    decoded_text text;
    const bool ok =
        text_decode(file->bytes, file->size, &text, err) && read_text(&text, key, t, err);
    text_decode_release(&text);
    return ok;
}

void table_release(table *t)
{
    json_decref(t->rows);
    t->rows = NULL;
}

size_t table_width(const table *t, size_t row)
{
    return json_array_size(json_array_get(t->rows, row));
}

const char *table_cell(const table *t, size_t row, size_t column)
{
    const char *text = json_string_value(json_array_get(json_array_get(t->rows, row), column));
    return text ? text : "";
}

bool table_locate(const table *t, size_t row, size_t column, problem *err)
{
    char letters[16] = "", *first = letters + sizeof letters - 1;
    for (size_t left = column + 1; left > 0; left = (left - 1) / 26)
        *--first = (char)('A' + (left - 1) % 26);
    const char *name = table_cell(t, t->header, column);
    return problem_fail(err, err->code, NULL, "row %zu, column %s%s%.80s%s: %s", row + 1, first,
                        *name ? " (" : "", name, *name ? ")" : "", err->detail);
}

void table_write_cell(buffer *out, const char *text, bool is_last)
{
    const size_t size = strlen(text), most = 2 * size + 2;
    char *room = strpbrk(text, ",;\"\t\r\n") ? buffer_reserve(out, most) : NULL;
    if (room)
        out->size += csv_write(room, most, text, size);
    else
        buffer_text(out, text);
    buffer_text(out, is_last ? "\r\n" : ",");
}
