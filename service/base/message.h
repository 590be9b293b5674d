/* What can be done with any message, from its field table alone. */
#pragma once
#include "proto/describe.h"
#include "service/base/arena.h"
#include "service/base/problem.h"

/* Gives every absent field its default, lengths in a unit of which `per_metre` make a metre and
 * rounded so that they print short. Goes into blocks (absent ones too), lists and maps, but not
 * into deferred fields. `has` is left alone, so it still tells what was given. */
void message_fill_defaults(const message_type *type, void *message, double per_metre);

/* Checks what is present: finiteness, bounds, names, directions, sizes and needed fields. Passes
 * over deferred fields. Fails with PROBLEM_INVALID, pointing at the value. */
bool message_check(const message_type *type, const void *message, double per_metre,
                   const field_path *at, problem *err);

/* Fills defaults, then checks. */
bool message_prepare(const message_type *type, void *message, double per_metre,
                     const field_path *at, problem *err);

/* Makes `copy` share no memory with `message`. False when memory runs out. */
bool message_copy(const message_type *type, void *copy, const void *message, arena *into);

/* Applies `change` to `target`. Fields in the change's `unset` become zeroed and absent, and are
 * added to the target's `unset`; then blocks and maps merge and anything else present replaces.
 * The target comes to share memory with the change, and what it pointed to before is never written:
 * only a merged map takes memory from `into`. False when that runs out. */
bool message_merge(const message_type *type, void *target, const void *change, arena *into);

/* Takes out of `change`, which is the caller's own copy, whatever only repeats what a reader of
 * `in_force` is shown. Both have their defaults filled in. Returns whether anything is left. */
bool message_prune(const message_type *type, void *change, const void *in_force);

/* Rewrites a message for another frame: present lengths are multiplied by `length_scale` and
 * rounded as defaults are, and directions become x * axes[0] + y * axes[1] + z * axes[2]. Other
 * vectors are taken as local offsets and only scale. */
void message_convert(const message_type *type, void *message, double length_scale,
                     const dvec3 axes[3]);

/* `metres` in a unit of which `per_metre` make a metre, rounded as defaults are. */
double message_scale_length(double metres, double per_metre);

/* Whether `text` is 1 to 64 of A-Z a-z 0-9 _ -. */
bool message_is_name(const char *text);

/* Makes a message from a file that may be hostile say only what a check will see: required fields
 * count as present, required texts that are missing become empty, and every other absent field is
 * zeroed. Goes into deferred fields too. */
void message_settle(const message_type *type, void *message);

/* Whether two messages have the same fields present and unset, with the same values. */
bool message_equal(const message_type *type, const void *a, const void *b);
bool message_same_value(const value_type *type, const void *a, const void *b);

/* Whether no field that is present holds a NaN or an infinity. */
bool message_is_finite(const message_type *type, const void *message);
