/* A bot's other queries. Each answers in order while the live context's budget lasts, takes what
 * its answers point to from the memory of that context's call, and changes nothing. */
#pragma once
#include "service/sim/core/context.h"

void sight_query_answer_all(sim_context *ctx, msg_sight_query_list *queries,
                            msg_sight_result *results);
void odds_query_answer_all(sim_context *ctx, msg_odds_query_list *queries,
                           msg_odds_result *results);
void threat_query_answer_all(sim_context *ctx, msg_threat_query_list *queries,
                             msg_threat_result *results);

/* Why an item of a batch gets no answer. */
typedef struct {
    msg_reason reason;
    const char *detail; /* May be NULL. */
} refusal;

/* An answer of any of those types that holds only a refusal. */
#define REFUSED(type, no)                                                                          \
    ((type){.reason = (no).reason,                                                                 \
            .detail = (no).detail,                                                                 \
            .has = {.reason = true, .detail = (no).detail != NULL}})

/* Returns false. */
static inline bool refuse(refusal *no, msg_reason reason)
{
    no->reason = reason;
    return false;
}

/* Checks an item and fills in its defaults, and gives the living actor whom `id`, a member of it,
 * names. Otherwise NULL. */
actor *tactics_admit(sim_context *ctx, const message_type *type, void *item, const int64_t *id,
                     refusal *no);
