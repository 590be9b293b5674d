/* The fuzz targets, and what they share. One thread at a time. */
#pragma once
#include "service/base/rng.h"
#include "service/codec/tagged/chunk.h"
#include "service/host/state/host.h"

typedef struct {
    const char *name;
    /* Aborts on a fault. */
    void (*run)(byte_span input);
    /* Appends a variant that is still well formed, or nothing. It may be NULL. */
    void (*mutate)(byte_span input, rng *random, buffer *out);
} fuzz_target;

extern const fuzz_target fuzz_request, fuzz_packed, fuzz_obj, fuzz_gltf, fuzz_snapshot,
    fuzz_journal, fuzz_simulation;

/* NULL if there is none of that name. */
const fuzz_target *fuzz_find(const char *name);

/* Reports on standard output, because a fuzzer silences the log on standard error. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : fuzz_fail(#condition, __VA_ARGS__))
_Noreturn void fuzz_fail(const char *condition, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* These last as long as the process. The limits are low, so that no input may take long. */
const settings *fuzz_settings(void);
const base_arsenal *fuzz_library(void);
level *fuzz_level(void);

/* The OBJ file of that level, which the stored samples use too, and the creation of a world on it.
 */
extern const char fuzz_level_file[], fuzz_world_json[];

/* Requires JSON with no null outside a `meta`: that is how a number that is not finite is written.
 */
void fuzz_check_json(byte_span text);

/* Makes a few fixed calls of every kind, and requires what every world promises. */
void fuzz_exercise(world *w, level *stage);

/* Appends an input of fuzz_request with fields drawn at random. */
void fuzz_draw_request(const operation *op, bool is_envelope, rng *random, buffer *out);

/* A copy of exactly that size, to be freed, so that a sanitizer sees any read past it. */
char *fuzz_copy(byte_span bytes);
