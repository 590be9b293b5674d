/* The requests that alter a world, run the same way live, from a journal and from a recording. A
 * change is known by its kind of chunk. The world's owner may call. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/sim/world.h"

/* A change that has run. All of it is in the memory of the call that ran it. */
typedef struct {
    chunk_kind kind;
    const void *request, *reply; /* An update has no reply. */
    msg_event_list raised;       /* Whichever of them the reply carries. */
} change_outcome;

/* NULL if chunks of this kind are not changes. */
const message_type *change_request_type(uint32_t kind);

/* Runs `request` as world.h says. `reply` is the call's own, and is not used by an update. */
bool change_apply(world *w, chunk_kind kind, void *request, arena *memory, void *reply,
                  change_outcome *outcome, problem *err);

/* Returns the request that is the first part of a change's chunk, or NULL. */
void *change_read(const chunk *stored, arena *memory, problem *err);

/* Runs such a request, with a reply of its own. */
bool change_replay(world *w, chunk_kind kind, void *request, arena *memory, change_outcome *outcome,
                   problem *err);

/* Whether change_replay failed because the rules refuse the request, and not for a bad file or for
 * want of memory. */
bool change_was_refused(const problem *err);

/* What a check holds for these tagged bytes. */
int64_t change_digest_bytes(byte_span tagged);

/* Fills the empty `events` with the change's events in tagged bytes, and `check` with the digests
 * of what it led to. False when memory runs out. */
bool change_digest(const change_outcome *outcome, buffer *events, msg_step_check *check);

/* How a change that was run again differs from the `stored` check, in words, or NULL if it does
 * not.
 */
const char *change_difference(const msg_step_check *stored, const msg_step_check *now);
