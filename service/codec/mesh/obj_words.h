/* The lines, words and numbers of an OBJ file. Nothing here depends on the locale, needs a NUL at
 * the end, or limits a line's length. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *at, *end;
    size_t line; /* Of `at`, from 1. Lines end at LF, CRLF or CR. */
} obj_cursor;

typedef struct {
    const char *text;
    size_t size;
} obj_word;

/* Takes the statement's next word, following a backslash onto the next line. False at a comment or
 * the end of the line. */
bool obj_next_word(obj_cursor *cursor, obj_word *word);

/* Takes the rest of the statement as a name, which may hold spaces and, as in `Material #25`, a #
 * that does not stand alone. Its words are joined by single spaces, and cut to fit with a NUL. */
void obj_take_name(obj_cursor *cursor, char *name, size_t capacity);

/* Passes whatever is left of the line. False if no text follows it. */
bool obj_next_line(obj_cursor *cursor);

/* Reads a whole word as a decimal number, to the nearest double; too large a one is infinite. */
bool obj_word_number(obj_word word, double *number);

/* Reads the vertex of `v`, `v/vt`, `v//vn` or `v/vt/vn`. Too large an index stops at about 1e17. */
bool obj_word_index(obj_word word, long long *index);
