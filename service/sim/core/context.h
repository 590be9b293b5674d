/* All that changes while time passes in a scene: bullets, effects, timers and events.
 *
 * The world has a live run. A preview and a flight check are the same code on a scratch run over
 * the same scene, which is why they cannot disagree with the real thing. */
#pragma once
#include "service/base/pool.h"
#include "service/sim/core/bullet_cull.h"

typedef enum {
    CONTEXT_LIVE,
    CONTEXT_PREVIEW, /* Raises events, and harms copies of the actors' vitals. */
    CONTEXT_CHECK,   /* Harms nobody, follows every future, and stops at the first harm to a friend.
                      */
} context_kind;

/* The last of each that was handed out. */
typedef struct {
    int64_t seq, shot, batch, bullet, effect, prediction, life;
    int64_t ownerless_spawn;
} id_counters;

/* What a check asks and what it found. */
typedef struct {
    bool allow_self_damage;
    dvec3 owner_shift;   /* The shooter stands this far from where he is. */
    msg_int_list ignore; /* Actors who are left out. */
    bool found_harm;
    msg_cause cause;
    int64_t victim;
} friendly_fire_check;

enum { CONTEXT_RECENT_TERMS = 64 };

typedef struct sim_context {
    context_kind kind;
    scene *scene;
    int64_t now_ns;
    int64_t horizon_ns; /* Bullets know whom they will touch up to this time. */
    int64_t
        character_step_ns; /* When driven actors next change course. The horizon never passes it. */
    id_counters last_ids;
    msg_stats stats;

    int64_t work_left;
    bool is_out_of_memory;
    bool owes_overload;  /* Memory ran out in a call that cannot raise events. */
    bool has_full_lists; /* It has met `max_hit_entries`, which spends it. */
    bool is_overloaded;  /* Its allowance ran out in this call, and all fire has been stopped. */

    pool bullets, extras, batches, shots, terms, hit_entries, crossings, effects;
    uint32_t recent_terms[CONTEXT_RECENT_TERMS]; /* Slots of `terms` that may be worth sharing. */
    bullet_cull cull;
    timers bullet_timers; /* By pool slot, of those due by the horizon. The lookout has the rest. */
    timers effect_timers; /* By pool slot. */
    timers weapon_timers; /* By actor index. */

    arena *memory; /* This call's, where its events go. NULL in a check. */
    msg_event_list events;
    size_t event_capacity;
    msg_event discarded;

    vitals *vitals;   /* If not NULL, copies by actor index that stand in for the actors' own. */
    loadout *loadout; /* In a preview, a copy of the shooter's. */
    const actor *shooter; /* Whose. */
    friendly_fire_check check;
    struct sim_context *checker; /* Scratch for flight checks. */
    struct lane_watch *watch;    /* Where lanes are noted; NULL unless someone is watching. */
} sim_context;

/* Starts a call whose events go to `memory`. */
void context_begin(sim_context *ctx, arena *memory, int64_t allowance);

/* Empties a scratch run, and sets it going from where `parent` is. */
void context_branch(sim_context *scratch, const sim_context *parent, int64_t now_ns);

/* Frees its pools, and lets go of the arsenals that its shots hold. */
void context_release(sim_context *ctx);

/* Work is counted, never timed, so that a limit falls at the same place on every machine. */
static inline void context_spend(sim_context *ctx, int64_t work)
{
    ctx->work_left -= work;
}

static inline bool context_is_spent(const sim_context *ctx)
{
    return ctx->work_left < 0 || ctx->is_out_of_memory;
}

/* A pooled item, or NULL, which leaves the run spent. */
void *context_take(sim_context *ctx, pool *from);

/* Raises an event now, for the caller to fill in before it raises another. Never NULL. */
msg_event *context_event(sim_context *ctx, msg_event_type type);
void context_report_limit(sim_context *ctx, const char *limit, int64_t dropped, int64_t shot_id);

static inline vitals *context_vitals(const sim_context *ctx, actor *a)
{
    return ctx->vitals ? &ctx->vitals[a->index] : &a->vitals;
}

static inline bool context_is_alive(const sim_context *ctx, const actor *a)
{
    return ctx->vitals ? ctx->vitals[a->index].is_alive : a->vitals.is_alive;
}

/* NULL in a scratch run for anyone but the shooter. */
static inline loadout *context_arms(const sim_context *ctx, actor *a)
{
    return ctx->kind == CONTEXT_LIVE ? &a->loadout : a == ctx->shooter ? ctx->loadout : NULL;
}

static inline bool id_listed(const msg_int_list *ids, int64_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}
