/* The ticks of many worlds in one call. Each item becomes a call of its own, with that call's turn,
 * journal entry and key, so a batch never holds two worlds and no thread waits for an item.
 *
 * A batch belongs to its call, except from batch_start until the call is woken. */
#pragma once
#include "service/api/call.h"
#include "service/codec/packed/packed_read.h"

/* Takes the items out of `params`, undecoded so that a bad one fails alone, and sets `x.batch`. */
bool batch_read(call *c, json_t *params);
/* The same for the items of a frame, which must last until the answer. */
bool batch_read_packed(call *c, const packed_batch *items);
void batch_destroy(batch *b); /* NULL is allowed. */

/* Runs the items on the workers, and then the call's `wake`, perhaps before this returns. If the
 * call `is_spent`, they are too. */
void batch_start(batch *b);

/* The handler: writes the items' answers to `download`, as one reply. */
bool api_batch_gather(exchange *x);

/* Whether no item was refused for a cause that may pass. */
bool batch_is_final(const batch *b);

/* Whether every item got the answer of an earlier call. */
bool batch_was_replayed(const batch *b);
