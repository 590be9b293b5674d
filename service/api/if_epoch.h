/* `if_epoch`, by which a caller makes sure that the world is still the one that it has played in.
 */
#pragma once
#include "service/api/handlers/exchange.h"

#define IF_EPOCH "if_epoch"

/* Fails with PROBLEM_REPLACED if the request names another epoch than its world's. Otherwise takes
 * the field out, so that no simulation, journal or recording sees it. `type` may be NULL. */
bool if_epoch_check(exchange *x, const message_type *type);

/* Before a key is looked up in its world, so that a caller of an earlier world never gets the
 * answer of another who has used the same key since. It lets the world's `former_epoch` pass, and
 * leaves the field in. */
bool if_epoch_check_for_key(exchange *x, const message_type *type);
