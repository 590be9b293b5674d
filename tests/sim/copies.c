#include "tests/sim/copies.h"

#include "service/codec/tagged/tagged.h"
#include "service/persist/world_hash.h"
#include "service/sim/world_save.h"

const char *hash_of(const game *g)
{
    char hash[WORLD_HASH_SIZE];
    problem err;
    ck_assert(world_hash(g->world, NULL, hash, &err));
    return text("%s", hash);
}

buffer saved_bytes(const game *g)
{
    arena memory = {0};
    msg_saved_world saved = {0};
    buffer bytes = {0};
    problem err;
    ck_assert(world_save(g->world, SAVE_EVERYTHING, &memory, &saved, &err));
    tagged_write(&bytes, &msg_saved_world_type, &saved);
    arena_release(&memory);
    return bytes;
}

world *world_from_bytes(const buffer *bytes, problem *err)
{
    arena memory = {0};
    msg_saved_world saved = {0};
    level *map = game_level();
    world *w =
        tagged_read(bytes->bytes, bytes->size, 1 << 20, &msg_saved_world_type, &saved, &memory, err)
            ? world_restore(&saved, map, &game_meshes, game_library(), err)
            : NULL;
    level_release(map);
    arena_release(&memory);
    return w;
}

static game *adopt(world *w, const problem *err)
{
    ck_assert_msg(w, "%s: %s", err->pointer, err->detail);
    return game_adopt(w);
}

game *restored(const game *g)
{
    buffer bytes = saved_bytes(g);
    problem err = {0};
    world *w = world_from_bytes(&bytes, &err);
    buffer_release(&bytes);
    return adopt(w, &err);
}

game *forked(const game *g, const int64_t *seed)
{
    problem err = {0};
    return adopt(world_fork(g->world, seed, &err), &err);
}
