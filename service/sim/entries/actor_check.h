/* Whether an actor entry can be applied. */
#pragma once
#include "service/sim/entries/entry.h"
#include "service/sim/scene/scene.h"

/* Fills its defaults, and checks all that does not depend on the actor as it is. */
bool actor_check_entry(const scene *s, msg_actor *entry, entry_fault *fault);

/* Checks the rest. `existing` is NULL for a new actor. */
bool actor_check_fit(const scene *s, const actor *existing, const msg_actor *entry,
                     entry_fault *fault);

/* The body that he has after a checked entry. */
const definition *actor_check_body(const scene *s, const actor *existing, const msg_actor *entry);
