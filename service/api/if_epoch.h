/* `if_epoch`, by which a caller makes sure that the world is still the one that it has played in.
 */
#pragma once
#include "service/api/handlers/exchange.h"

/* Fails with PROBLEM_REPLACED if the request names another epoch than its world's. Otherwise takes
 * the field out, so that no simulation, journal or recording sees it. `type` may be NULL. */
bool if_epoch_check(exchange *x, const message_type *type);
