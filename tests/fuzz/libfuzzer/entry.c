/* What libFuzzer calls. $FUZZ_TARGET names the target. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static const fuzz_target *target(void)
{
    static const fuzz_target *chosen;
    if (!chosen) {
        const char *name = getenv("FUZZ_TARGET");
        chosen = fuzz_find(name ? name : "");
        REQUIRE(chosen, "set FUZZ_TARGET to a target's name");
        fuzz_library();
    }
    return chosen;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target()->run((byte_span){(const char *)data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    rng random = {seed};
    buffer variant = {0};
    if (target()->mutate && rng_next(&random) % 2 == 0)
        target()->mutate((byte_span){(const char *)data, size}, &random, &variant);
    const size_t new_size = variant.size <= max_size ? variant.size : 0;
    if (new_size > 0)
        memcpy(data, variant.bytes, new_size);
    buffer_release(&variant);
    return new_size > 0 ? new_size : LLVMFuzzerMutate(data, size, max_size);
}
