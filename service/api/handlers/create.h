/* What creating, forking and restoring a world have in common. */
#pragma once
#include "service/api/handlers/exchange.h"
#include "service/host/worlds/hosted_create.h"

/* The fields of msg_hosting, as a request of any type gives them. */
#define CREATE_HOSTING(request)                                                                    \
    ((msg_hosting){.record = (request)->record,                                                    \
                   .idle_timeout = (request)->idle_timeout,                                        \
                   .clock = (request)->clock,                                                      \
                   .tick_rate = (request)->tick_rate,                                              \
                   .has = {.record = (request)->has.record,                                        \
                           .idle_timeout = (request)->has.idle_timeout,                            \
                           .clock = (request)->has.clock,                                          \
                           .tick_rate = (request)->has.tick_rate}})

/* Stages a world under `name` or, for NULL, a fresh id, and fills the reply with its summary. If
 * the exchange has a world leaving, it takes that one's place instead. Takes over the parts either
 * way, and fails if they have no `sim`, leaving `x->err` as it is. */
bool create_stage_world(exchange *x, hosted_parts parts, const char *name, const char *cause);
