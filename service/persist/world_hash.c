#include "service/persist/world_hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "service/codec/tagged/tagged.h"
#include "service/sim/world_save.h"

/* Releases `bytes`. */
static bool hash_bytes(buffer *bytes, char out[WORLD_HASH_SIZE], problem *err)
{
    const bool ok = !bytes->failed || problem_no_memory(err);
    if (ok) {
        const XXH128_hash_t hash = XXH3_128bits(bytes->bytes, bytes->size);
        (void)snprintf(out, WORLD_HASH_SIZE, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    }
    buffer_release(bytes);
    return ok;
}

bool world_hash(const world *w, const char *level_digest, char out[WORLD_HASH_SIZE], problem *err)
{
    arena memory = {0};
    buffer bytes = {0};
    msg_saved_world saved = {0};
    const bool ok = world_save(w, SAVE_SIMULATION, &memory, &saved, err);
    if (ok) {
        tagged_write(&bytes, &msg_saved_simulation_type, &saved.simulation);
        buffer_text(&bytes, level_digest ? level_digest : "");
    }
    arena_release(&memory);
    return ok && hash_bytes(&bytes, out, err);
}

bool world_hash_tuning(const world *w, char out[WORLD_HASH_SIZE], problem *err)
{
    arena memory = {0};
    buffer bytes = {0};
    msg_world all = {0};
    const bool ok = world_describe(w, &memory, &all, err);
    const msg_world_update tuning = {.rules = all.rules, .lane = all.lane, .arsenal = all.arsenal};
    if (ok)
        tagged_write(&bytes, &msg_world_update_type, &tuning);
    arena_release(&memory);
    return ok && hash_bytes(&bytes, out, err);
}
