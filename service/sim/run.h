/* All that changes while time passes in a scene: bullets, effects, timers and events.
 *
 * The world has a live run. A preview and a flight check are the same code on a scratch run over
 * the same scene, which is why they cannot disagree with the real thing. */
#pragma once
#include "service/base/pool.h"
#include "service/sim/lookout.h"

typedef enum {
    RUN_LIVE,
    RUN_PREVIEW, /* Raises events, and harms copies of the actors' vitals. */
    RUN_CHECK,   /* Harms nobody, follows every future, and stops at the first harm to a friend. */
} run_kind;

/* The last of each that was handed out. */
typedef struct {
    int64_t seq, shot, batch, bullet, effect, prediction, life;
    int64_t ownerless_spawn;
} serials;

/* What a check asks and what it found. */
typedef struct {
    bool allow_self_damage;
    dvec3 owner_shift;   /* The shooter stands this far from where he is. */
    msg_int_list ignore; /* Actors who are left out. */
    bool found_harm;
    msg_cause cause;
    int64_t victim;
} inquiry;

enum { RUN_RECENT_TERMS = 64 };

typedef struct run {
    run_kind kind;
    scene *scene;
    int64_t now_ns;
    int64_t horizon_ns; /* Bullets know whom they will touch up to this time. */
    int64_t stride_ns;  /* When driven actors next change course. The horizon never passes it. */
    serials serials;
    msg_stats stats;

    int64_t work_left;
    bool is_out_of_memory;
    bool owes_overload;  /* Memory ran out in a call that cannot raise events. */
    bool has_full_lists; /* It has met `max_hit_entries`, which spends it. */
    bool is_overloaded;  /* Its allowance ran out in this call, and all fire has been stopped. */

    pool bullets, extras, batches, shots, terms, marks, crossings, effects;
    uint32_t recent_terms[RUN_RECENT_TERMS]; /* Slots of `terms` that may be worth sharing. */
    lookout lookout;
    timers bullet_timers; /* By pool slot, of those due by the horizon. The lookout has the rest. */
    timers effect_timers; /* By pool slot. */
    timers weapon_timers; /* By actor index. */

    arena *memory; /* This call's, where its events go. NULL in a check. */
    msg_event_list events;
    size_t event_capacity;
    msg_event discarded;

    vitals *vitals; /* If not NULL, copies by actor index that stand in for the actors' own. */
    arms *arms;     /* In a preview, a copy of the shooter's. */
    const actor *shooter; /* Whose. */
    inquiry inquiry;
    struct run *checker;      /* Scratch for flight checks. */
    struct lane_watch *watch; /* Where lanes are noted; NULL unless someone is watching. */
} run;

/* Starts a call whose events go to `memory`. */
void run_begin(run *r, arena *memory, int64_t allowance);

/* Empties a scratch run, and sets it going from where `parent` is. */
void run_branch(run *scratch, const run *parent, int64_t now_ns);

/* Frees its pools, and lets go of the arsenals that its shots hold. */
void run_release(run *r);

/* Work is counted, never timed, so that a limit falls at the same place on every machine. */
static inline void run_spend(run *r, int64_t work)
{
    r->work_left -= work;
}

static inline bool run_is_spent(const run *r)
{
    return r->work_left < 0 || r->is_out_of_memory;
}

/* A pooled item, or NULL, which leaves the run spent. */
void *run_take(run *r, pool *from);

/* Raises an event now, for the caller to fill in before it raises another. Never NULL. */
msg_event *run_event(run *r, msg_event_type type);
void run_report_limit(run *r, const char *limit, int64_t dropped, int64_t shot_id);

static inline vitals *run_vitals(const run *r, actor *a)
{
    return r->vitals ? &r->vitals[a->index] : &a->vitals;
}

static inline bool run_is_alive(const run *r, const actor *a)
{
    return r->vitals ? r->vitals[a->index].is_alive : a->vitals.is_alive;
}

/* NULL in a scratch run for anyone but the shooter. */
static inline arms *run_arms(const run *r, actor *a)
{
    return r->kind == RUN_LIVE ? &a->arms : a == r->shooter ? r->arms : NULL;
}

static inline bool id_listed(const msg_int_list *ids, int64_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}
