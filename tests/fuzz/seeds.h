/* The inputs that each target starts from, made inside a Check test. */
#pragma once
#include "tests/fuzz/fuzz.h"

typedef struct {
    const fuzz_target *target;
    /* Passes each seed to `sow`. */
    void (*make)(void (*sow)(byte_span seed));
    const char *words; /* For its dictionary, with commas between; NULL for the schema's. */
} seed_bed;

extern const seed_bed seed_beds[];
extern const int seed_bed_count;

/* Passes each file that matches a pattern to `sow`, and returns how many there were. */
size_t seeds_from_files(const char *pattern, void (*sow)(byte_span seed));

/* Appends a libFuzzer dictionary. */
void seeds_write_dictionary(const seed_bed *bed, buffer *out);
