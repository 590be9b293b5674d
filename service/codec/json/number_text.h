/* Numbers as JSON text. Any thread may call. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* Room for any number. */
enum { NUMBER_TEXT_MAX = 32 };

/* Both return the length, and write no NUL. */
size_t number_text_whole(char out[NUMBER_TEXT_MAX], int64_t number);

/* Writes the fewest digits that read back as `number`, which must be finite. A whole number has no
 * point, -0 is 0, and there is an exponent only below 1e-6 and from 1e16. */
size_t number_text_real(char out[NUMBER_TEXT_MAX], double number);
