/* The JSON that wraps a call of any method, and its answer. */
#pragma once
#include "clients/c/include/downrange/client.h"
#include "clients/c/src/pack.h"

/* Fills the empty `out`, or leaves it failed. `params` may be NULL. */
void downrange_envelope_write(bytes *out, const char *method, request_labels labels,
                              const char *params);

/* Returns DR_OK with `result` set, DR_REFUSED with `problem` set, or DR_BAD_REPLY. Both point into
 * `text`, which is rewritten. */
dr_status downrange_envelope_read(char *text, size_t size, const char **result,
                                  dr_problem *problem);

/* The same for the body of an HTTP answer, which has no envelope and is followed by a NUL. */
dr_status downrange_envelope_read_bare(int status, char *text, size_t size, const char **result,
                                       dr_problem *problem);
