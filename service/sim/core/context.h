/* All that changes while time passes in a scene.
 *
 * The world has one live context. A preview and a flight check are dry runs: the same code, in a
 * scratch context over the same scene, which is why they cannot disagree with the real thing. The
 * three differ only in their sinks, and in that a dry run has an overlay. */
#pragma once
#include "service/base/pool.h"
#include "service/sim/core/budget.h"
#include "service/sim/core/bullet_cull.h"
#include "service/sim/core/overlay.h"

typedef struct sim_context sim_context;
struct bullet;
struct damage_info;

/* What becomes of a hit. */
typedef struct {
    /* A bullet is about to hit an actor. Returns the hit list that is to remember him. */
    struct hit_entry **(*on_contact)(sim_context *ctx, struct bullet *b, const actor *who);
    void (*on_damage)(sim_context *ctx, const struct damage_info *hit);
    /* These two follow from damage_deal, so a sink that does not use that has neither. */
    void (*on_push)(sim_context *ctx, actor *who, dvec3 impulse);
    void (*on_death)(sim_context *ctx, actor *who);
    /* A limit has cost a shot some of its bullets or effects. */
    void (*on_drop)(sim_context *ctx, const char *limit, int64_t dropped, int64_t shot_id);
    /* An obstacle has broken, and left the map. Only the live context's sink is told. */
    void (*on_break)(sim_context *ctx);
} hit_sink;

/* Where one call's events go. */
typedef struct {
    arena *memory; /* NULL discards them. */
    msg_event_list list;
    size_t capacity;
    msg_event discarded;
} event_sink;

enum { STORE_RECENT_TERMS = 64, STORE_SWEEPS = 4 };

/* The obstacles that one sweep of a bullet meets, in order. It spares a bullet that is passing
 * through a crowd of them from sweeping again for each, and changes no result. */
typedef struct {
    int64_t bullet_id; /* 0 if it holds nothing. */
    int64_t from_ns, until_ns, map_version;
    sweep path;
    map_hits hits;
    size_t next;
} kept_sweep;

/* Something that a check has taken to break: see shots/doubt.h. */
typedef struct {
    int64_t target, depth, time_ns;
} doubt;

/* Everything that shots are made of. bullets/store.h has its functions. */
typedef struct {
    pool bullets, extras, batches, shots, terms, hit_entries, crossings, effects;
    uint32_t recent_terms[STORE_RECENT_TERMS]; /* Slots of `terms` that may be worth sharing. */
    timers bullet_timers; /* By pool slot, of those due by the horizon. `cull` has the rest. */
    timers effect_timers; /* By pool slot. */
    bullet_cull cull;
    kept_sweep *sweeps; /* STORE_SWEEPS of them, by bullet id, once one has been needed. */
    /* The projectiles that other bullets, lanes or actors' moves can concern, in no order. */
    ARRAY_OF(struct bullet *) interactive;
    ARRAY_OF(doubt) doubts;
    uint32_t ghosts; /* How many of the bullets are: see bullets/ghost.h. */
} bullet_store;

typedef struct {
    ID_COUNTERS_STATE;
} id_counters;

struct sim_context {
    scene *scene;
    int64_t now_ns;
    int64_t flight_ns;  /* The time of the bullet in hand: now, or earlier while it catches up. */
    int64_t horizon_ns; /* Bullets know what they will touch up to this time. */
    int64_t character_step_ns; /* When driven actors next step. The horizon never passes it. */
    id_counters last_ids;
    msg_stats stats;

    budget budget;
    bool is_overloaded; /* The budget ran out in this call, and all fire has been stopped. */
    bool owes_overload; /* Memory ran out in a call that cannot raise events. */

    bullet_store store;
    timers weapon_timers; /* By actor index. */
    event_sink events;
    const hit_sink *hits;
    names *names; /* Keeps a request's texts for later calls. NULL in a dry run, which has none. */
    struct lane_tools *lanes;
    struct rewind_watch *rewinds; /* Where live hits are noted for a viewer, or NULL. */
    struct foresight *foresight;
    ARRAY_OF(int64_t) broken; /* The obstacles that broke in this call. */

    /* A dry run's own. */
    overlay *overlay;
    const sim_context *parent;
    enum { GHOSTS_NONE, GHOSTS_SHOOTABLE, GHOSTS_ALL } has_ghosts;
    vitals unsaved_vitals; /* Stands in for a copy that there was no memory for. */
    msg_int_list ignore;   /* Actors who are left out. */
    dvec3 owner_shift;     /* The shooter is taken to stand this far from where he does. */
    const actor *dodger;   /* Another who is taken to stand elsewhere, or NULL, */
    dvec3 dodge;           /* and how far from where he does. */
};

/* Starts a call, whose events go to `memory` unless that is NULL. */
void context_begin(sim_context *ctx, arena *memory, budget allowed);

static inline void context_set_time(sim_context *ctx, int64_t now_ns)
{
    ctx->now_ns = ctx->flight_ns = now_ns;
}

/* An item of one of the store's pools, or NULL, which leaves the budget spent. */
void *context_take(sim_context *ctx, pool *from);

/* Raises an event now, for the caller to fill in before it raises another. Never NULL. */
msg_event *context_event(sim_context *ctx, msg_event_type type);

/* Raises `overload`. */
void context_report_limit(sim_context *ctx, const char *limit, int64_t dropped, int64_t shot_id);

/* Whether it is a flight check, which harms nobody and so must allow for every future. */
static inline bool context_is_check(const sim_context *ctx)
{
    return !ctx->hits->on_death;
}

/* Whether it is a check that has run on past the present, so that other fire may come first. */
static inline bool context_is_unsure(const sim_context *ctx)
{
    return context_is_check(ctx) && ctx->now_ns > ctx->parent->now_ns;
}

/* What stands in the way of one side's bullets or lanes: not its own barriers, nor what has broken
 * by `seen_ns`. `side` may be NULL. */
map_filter context_filter(const sim_context *ctx, const arsenal *materials, msg_blocks blocks,
                          const allegiance *side, int64_t seen_ns);

/* The health of an obstacle that an unsure check has damaged. It may or may not have broken. */
#define DOUBTFUL_HEALTH (-1.0)

/* What an obstacle with `health` has left. In a dry run it is 0 once it has broken. */
static inline double context_health(const sim_context *ctx, const obstacle *o)
{
    return ctx->overlay ? *(const double *)overlay_read(ctx->overlay, &o->given.health)
                        : o->given.health;
}

static inline const vitals *context_vitals(const sim_context *ctx, const actor *a)
{
    return ctx->overlay ? overlay_read(ctx->overlay, &a->vitals) : &a->vitals;
}

/* For changing them. A dry run's copy starts without his effects, which are the live context's. */
vitals *context_own_vitals(sim_context *ctx, actor *a);

static inline bool context_is_alive(const sim_context *ctx, const actor *a)
{
    return context_vitals(ctx, a)->is_alive;
}

/* Whether he is alive, or was until a bullet killed him in this instant. */
static inline bool context_can_fire(const sim_context *ctx, const actor *a)
{
    const vitals *v = context_vitals(ctx, a);
    return v->is_alive || v->is_dying;
}

/* A dry run may change only a loadout that it has put in its overlay. */
static inline loadout *context_loadout(const sim_context *ctx, actor *a)
{
    return ctx->overlay ? (loadout *)overlay_read(ctx->overlay, &a->loadout) : &a->loadout;
}

static inline bool id_listed(const msg_int_list *ids, int64_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}
