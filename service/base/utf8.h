/* Telling UTF-8 from other bytes. */
#pragma once
#include <stddef.h>

/* The size in bytes of the character that starts the NUL-terminated `text`, or 0 if it is not
 * valid: cut short, overlong, a surrogate, or past U+10FFFF. */
size_t utf8_character_size(const char *text);

/* Replaces each byte that is no part of a valid character with a question mark. */
void utf8_repair(char *text);
