#include "tests/speed/report.h"

#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NAME, OURS, OURS_P99, AGAINST, THEIRS, THEIRS_P99, RATIO, TARGET, VERDICT, COLUMNS };
enum { CELL_SIZE = 96, NOTE_SIZE = 512 };

typedef struct {
    char cells[COLUMNS][CELL_SIZE];
} line;

static const line heading = {
    {"Scene", "Median", "p99", "Against", "Median", "p99", "Ratio", "Target", "Result"}};

void report_add(report *r, row added)
{
    REQUIRE(ARRAY_RESERVE(&r->rows, r->rows.count + 1), "out of memory");
    r->rows.items[r->rows.count++] = added;
}

void report_note(report *r, const char *format, ...)
{
    char text[NOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_format(&r->notes, "%s\n", text);
    REQUIRE(!r->notes.failed, "out of memory");
}

/* 0 if there is nothing to compare with. */
static double ratio_of(const row *r)
{
    const double ours = r->by_p99 ? r->ours.p99 : r->ours.median;
    const double theirs = r->by_p99 ? r->theirs.p99 : r->theirs.median;
    if (theirs == 0 || ours == 0)
        return 0;
    return r->goal == GOAL_AT_LEAST ? theirs / ours : ours / theirs;
}

static const char *verdict_of(const row *r)
{
    if (r->against && r->theirs.median == 0)
        return "skipped";
    if (r->bound == 0)
        return "";
    const double ratio = ratio_of(r);
    return (r->goal == GOAL_AT_MOST ? ratio <= r->bound : ratio >= r->bound) ? "met" : "missed";
}

static void spell_amount(char cell[CELL_SIZE], double value, bool in_bytes)
{
    static const char *const units[2][4] = {{"ns", "µs", "ms", "s"}, {"B", "KiB", "MiB", "GiB"}};
    const double step = in_bytes ? 1024 : 1000;
    int unit = 0;
    for (; unit < 3 && value >= step; unit++)
        value /= step;
    const int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
    if (value > 0)
        (void)snprintf(cell, CELL_SIZE, "%.*f %s", decimals, value, units[in_bytes][unit]);
}

static line spell_row(const row *r)
{
    line l = {0};
    (void)snprintf(l.cells[NAME], CELL_SIZE, "%s", r->name);
    spell_amount(l.cells[OURS], r->ours.median, r->in_bytes);
    spell_amount(l.cells[OURS_P99], r->ours.p99, r->in_bytes);
    (void)snprintf(l.cells[AGAINST], CELL_SIZE, "%s", r->against ? r->against : "");
    spell_amount(l.cells[THEIRS], r->theirs.median, r->in_bytes);
    spell_amount(l.cells[THEIRS_P99], r->theirs.p99, r->in_bytes);
    /* Enough to show which side of its bound it is on. */
    const int ratio_decimals = fabs(ratio_of(r) - r->bound) < 0.01 ? 3 : 2;
    if (ratio_of(r) > 0)
        (void)snprintf(l.cells[RATIO], CELL_SIZE, "%.*f%s", ratio_decimals, ratio_of(r),
                       r->goal == GOAL_AT_LEAST ? "× as fast" : "×");
    if (r->bound > 0)
        (void)snprintf(l.cells[TARGET], CELL_SIZE, "%s %g", r->goal == GOAL_AT_MOST ? "≤" : "≥",
                       r->bound);
    (void)snprintf(l.cells[VERDICT], CELL_SIZE, "%s", verdict_of(r));
    return l;
}

static int width_of(const char *utf8)
{
    int width = 0;
    for (; *utf8; utf8++)
        width += (*utf8 & 0xC0) != 0x80;
    return width;
}

static void print_line(const line *l, const int widths[COLUMNS], bool as_markdown)
{
    for (int column = 0; column < COLUMNS; column++) {
        const char *cell = l->cells[column];
        const int padding = widths[column] - width_of(cell);
        if (as_markdown)
            printf("| %s ", cell);
        else if (column == NAME || column == AGAINST || column >= RATIO)
            printf("%s%*s", cell, column == VERDICT ? 0 : padding + 2, "");
        else
            printf("%*s%s  ", padding, "", cell);
    }
    puts(as_markdown ? "|" : "");
}

/* Returns the length of the note that starts at `offset`. */
static size_t note_length(const report *r, size_t offset)
{
    const char *start = r->notes.bytes + offset;
    return (size_t)((const char *)memchr(start, '\n', r->notes.size - offset) - start);
}

void report_print(const report *r, bool as_markdown)
{
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i <= r->rows.count; i++) {
        const line l = i < r->rows.count ? spell_row(&r->rows.items[i]) : heading;
        for (int column = 0; column < COLUMNS; column++)
            if (width_of(l.cells[column]) > widths[column])
                widths[column] = width_of(l.cells[column]);
    }
    print_line(&heading, widths, as_markdown);
    if (as_markdown)
        puts("|---|--:|--:|---|--:|--:|---|---|---|");
    for (size_t i = 0; i < r->rows.count; i++) {
        const line l = spell_row(&r->rows.items[i]);
        print_line(&l, widths, as_markdown);
    }
    putchar('\n');
    for (size_t at = 0; at < r->notes.size; at += note_length(r, at) + 1)
        printf("- %.*s\n", (int)note_length(r, at), r->notes.bytes + at);
}

static json_t *number_or_nothing(double value)
{
    return value > 0 ? json_real(value) : NULL;
}

static json_t *describe_row(const row *r)
{
    const char *verdict = verdict_of(r);
    return json_pack(
        "{ss ss so* so* ss* so* so* so* so* ss*}", "scene", r->name, "unit",
        r->in_bytes ? "bytes" : "ns", "median", number_or_nothing(r->ours.median), "p99",
        number_or_nothing(r->ours.p99), "against", r->against, "their_median",
        number_or_nothing(r->theirs.median), "their_p99", number_or_nothing(r->theirs.p99),
        r->goal == GOAL_AT_LEAST ? "throughput_ratio" : "ratio", number_or_nothing(ratio_of(r)),
        r->goal == GOAL_AT_LEAST ? "at_least" : "at_most", number_or_nothing(r->bound), "result",
        *verdict ? verdict : NULL);
}

void report_save(const report *r, const char *json_path)
{
    json_t *rows = json_array(), *notes = json_array();
    for (size_t i = 0; i < r->rows.count; i++)
        json_array_append_new(rows, describe_row(&r->rows.items[i]));
    for (size_t at = 0; at < r->notes.size; at += note_length(r, at) + 1)
        json_array_append_new(notes, json_stringn(r->notes.bytes + at, note_length(r, at)));
    json_t *all = json_pack("{so so}", "rows", rows, "notes", notes);
    REQUIRE(all && json_dump_file(all, json_path, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0,
            "cannot write %s", json_path);
    json_decref(all);
}

void report_release(report *r)
{
    mem_free(r->rows.items);
    buffer_release(&r->notes);
}
