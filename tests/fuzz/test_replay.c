/* Runs each fuzz target on its seeds and on everything that fuzzing has found.
 *
 * With $FUZZ_FOLDER set it also leaves them there, as NAME/seed-N beside a NAME.dict. */
#include <stdlib.h>
#include <sys/stat.h>

#include "tests/fuzz/seeds.h"
#include "tests/host/worlds/rig.h"

enum { MAX_INPUTS = 512 };

static buffer inputs[MAX_INPUTS];
static size_t input_count;

static void keep(byte_span input)
{
    ck_assert_uint_lt(input_count, MAX_INPUTS);
    inputs[input_count++] = (buffer){.bytes = fuzz_copy(input), .size = input.size};
}

static void write_out(const seed_bed *bed, const char *folder)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, bed->target->name);
    mkdir(path, 0777);
    for (size_t i = 0; i < input_count; i++) {
        snprintf(path, sizeof path, "%s/%s/seed-%zu", folder, bed->target->name, i);
        rig_write_file(path, SPAN(inputs[i]));
    }
    buffer dictionary = {0};
    seeds_write_dictionary(bed, &dictionary);
    snprintf(path, sizeof path, "%s/%s.dict", folder, bed->target->name);
    rig_write_file(path, SPAN(dictionary));
    buffer_release(&dictionary);
}

START_TEST(a_target_survives_its_seeds_and_finds)
{
    const seed_bed *bed = &seed_beds[_i];
    ck_assert_ptr_eq(fuzz_find(bed->target->name), bed->target);
    fuzz_settings();
    input_count = 0;
    bed->make(keep);
    rig_text finds;
    snprintf(finds.text, sizeof finds.text, "tests/fuzz/finds/%s/*", bed->target->name);
    seeds_from_files(finds.text, keep);
    const char *folder = getenv("FUZZ_FOLDER");
    if (folder)
        write_out(bed, folder);
    for (size_t i = 0; i < input_count; i++) {
        bed->target->run(SPAN(inputs[i]));
        free(inputs[i].bytes);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_target_survives_its_seeds_and_finds, 0, seed_bed_count);
}
