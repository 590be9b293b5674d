/* What protects an actor besides his armour's amount: resistances, its cover, and a shield. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/arena.h"

/* It never changes: an entry makes a new one. The shield's value is among the actor's vitals. */
typedef struct {
    msg_defense given;
    arena memory;
} defense;

/* Makes `old`, which may be NULL, with a change merged in; or NULL if that leaves nothing. False
 * when memory runs out. */
bool defense_create(const defense *old, const msg_defense *change, defense **made);
void defense_destroy(defense *d); /* NULL is allowed. */

/* The scale that a map gives a zone or a damage type, which may be NULL; 1 if it gives none. */
double defense_scale(const msg_real_map *scales, const char *key);

/* Whether armour covers a zone. `d` may be NULL. */
bool defense_covers(const defense *d, const char *zone);

/* What is left of a shield that stood at `value`, `since_ns` after it started to come back. */
double defense_shield(const defense *d, double value, int64_t since_ns);
