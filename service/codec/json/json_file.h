/* JSON as people keep it in files. Any thread may call. */
#pragma once
#include "service/base/buffer.h"
#include "service/base/problem.h"

/* Fills the empty `plain` with the file as plain JSON in UTF-8, and a NUL beyond its size.
 * Comments, trailing commas and the outer `$schema` become spaces, so every line and column stays
 * where the editor shows it. Any other fault is left for the parser. Release `plain` either way. */
bool json_file_to_plain(const void *bytes, size_t size, buffer *plain, problem *err);
