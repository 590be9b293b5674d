/* The one place where the bytes of a file or a request become text. Any thread may call. */
#pragma once
#include "service/base/problem.h"

typedef struct {
    const char *bytes; /* A NUL follows them if one followed the input. */
    size_t size;
    char *converted; /* What `bytes` points to, unless it points into the input. */
} decoded_text;

/* Gives `bytes` as UTF-8, without a byte order mark. UTF-16 and UTF-32 are converted. Anything else
 * is taken for UTF-8, is not copied, and is left for its parser to validate. Fails with
 * PROBLEM_MALFORMED, or for lack of memory. Release `text` either way. */
bool text_decode(const void *bytes, size_t size, decoded_text *text, problem *err);
void text_decode_release(decoded_text *text);

/* The size of the byte order mark that starts `bytes`, or 0. */
size_t text_decode_mark_size(const void *bytes, size_t size);
