/* Hit lists: whom a bullet, a batch or a shot has already touched. */
#pragma once
#include "service/sim/core/context.h"

/* A list is in order of `target`, so that a search can walk it once beside the actors it found. */
typedef struct hit_entry {
    pool_link link;
    struct hit_entry *next;
    HIT_ENTRY_STATE;
} hit_entry;

void hit_list_set(sim_context *ctx, hit_entry **list, const actor *who, int64_t until_ns);

/* When `who` may next be touched; INT64_MIN if he is not listed. Moves `cursor` on to him, so the
 * actors must be asked about in order of id. */
int64_t hit_list_until(const hit_entry **cursor, const actor *who);

/* A bullet is listed for good. */
void hit_list_add_bullet(sim_context *ctx, hit_entry **list, int64_t bullet_id);
bool hit_list_has_bullet(const hit_entry *list, int64_t bullet_id);

hit_entry *hit_list_copy(sim_context *ctx, const hit_entry *list);
void hit_list_release(sim_context *ctx, hit_entry *list);
