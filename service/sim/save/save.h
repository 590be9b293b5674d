/* The parts of saving, restoring and checking a world. Each saved_*.c has all three for one entity.
 *
 * Plain members are copied by the macros of proto/generated/state.h, so only lists and references
 * are handled here.
 * - A save_* function returns false when memory runs out.
 * - A restore_* function reads a message that is within its schema's bounds but may be hostile. It
 *   returns false with the problem set, and the world is then fit only to be destroyed.
 * - A *_flaw function names what is wrong with a live entity between calls, or returns NULL. Both a
 *   restore and world_validate ask it. */
#pragma once
#include "service/sim/bullets/bullet.h"
#include "service/sim/world.h"

/* The meaning of the saved fields. migrate.c brings earlier ones up to it. */
enum { SAVE_FORMAT = 2 };

/* Gives a list message `wanted` zeroed items. */
#define SAVE_LIST(memory, list, wanted)                                                            \
    ((list)->count = (wanted),                                                                     \
     (list)->count == 0 ||                                                                         \
         ((list)->items = arena_alloc((memory), (list)->count, sizeof *(list)->items)) != NULL)

typedef struct {
    sim_context *ctx;
    const msg_saved_simulation *saved;
    problem *err;
    const mesh_source *meshes;
    const collision_world *original; /* A fork takes its meshes from here instead. */

    /* One reference each, in the order saved. */
    arsenal **arsenals;
    shot **shots;
    batch **batches;
} restorer;

/* ---- common.c */

/* Copies the fields of some settings that were given, and none that a default filled. */
void save_settings(const message_type *type, const void *live, void *saved);

/* Pool slots depend on history and ids do not, so pooled items are saved in order of id. */
typedef struct {
    int64_t id;
    const void *item;
} numbered;

void save_sort(numbered *all, size_t count);
const numbered *save_in_order(const pool *items, size_t id_offset, arena *memory);

/* Each returns whether all is well; if not, having said what the saved world is damaged in. */
bool restore_require(const restorer *from, bool holds, const char *what);
bool restore_unless(const restorer *from, const char *flaw);

/* Whether `id` is in order after `*previous`, and was handed out. Moves `previous` on. */
bool restore_id(const restorer *from, int64_t id, int64_t *previous, int64_t last,
                const char *what);

/* The world's own copy of a text. NULL for NULL, or when memory runs out. */
const char *restore_name(const restorer *from, const char *text);

/* A pooled item, or NULL with the problem set. */
void *restore_take(const restorer *from, pool *items);

static inline bool is_unit_vector(dvec3 direction)
{
    return fabs(vec_length(direction) - 1) < 1e-6;
}

static inline bool is_unit_rotation(dquat q)
{
    return is_unit_vector((dvec3){vec_length((dvec3){q.x, q.y, q.z}), q.w, 0});
}

/* ---- The entities */

bool save_actors(const scene *s, arena *memory, msg_saved_actor_list *saved);
bool restore_actors(const restorer *from);
const char *actor_flaw(const sim_context *ctx, const actor *a);

/* An actor's position, pose and history. */
bool save_poses(const actor *live, arena *memory, msg_saved_actor *saved);
bool restore_poses(const restorer *from, const msg_saved_actor *saved, actor *live);
const char *poses_flaw(const sim_context *ctx, const actor *a);

bool save_loadout(const loadout *live, arena *memory, msg_saved_loadout *saved);
bool restore_loadout(const restorer *from, const msg_saved_loadout *saved, loadout *live);
const char *loadout_flaw(const sim_context *ctx, const actor *a);

bool save_effects(const actor *victim, arena *memory, msg_saved_effect_list *saved);
bool restore_effects(const restorer *from, const msg_saved_effect_list *saved, actor *victim);
const char *effects_flaw(const sim_context *ctx, const actor *victim);

bool save_obstacles(const collision_world *map, arena *memory, msg_saved_simulation *saved);
bool restore_obstacles(const restorer *from);
const char *obstacle_flaw(const sim_context *ctx, const obstacle *o);

/* Shots and batches, with the present arsenal and those that they use. */
bool save_shots(const sim_context *ctx, arena *memory, msg_saved_simulation *saved);
bool restore_shots(const restorer *from, const arsenal *base);
const char *shot_flaw(const sim_context *ctx, const shot *s);

/* NULL, with the problem set, if none has that id. */
batch *restore_find_batch(const restorer *from, int64_t id);

bool save_hit_list(const hit_entry *live, arena *memory, msg_saved_hit_entry_list *saved);
bool restore_hit_list(const restorer *from, const msg_saved_hit_entry_list *saved,
                      hit_entry **tail);
const char *hit_list_flaw(const hit_entry *list);

bool save_bullets(const sim_context *ctx, arena *memory, msg_saved_bullet_list *saved);
bool restore_bullets(const restorer *from);
const char *bullet_flaw(const sim_context *ctx, const bullet *b);

/* ---- migrate.c. Each does nothing to a world of the present format. */

/* Before anything else reads the message. */
void migrate_message(msg_saved_simulation *saved);

/* Each completes an entity that has just been loaded, before it is checked. */
void migrate_actor(const restorer *from, const msg_saved_actor *saved, actor *a);
void migrate_bullet(const restorer *from, bullet *b);
