/* What is kept of a bullet.
 *
 * Most bullets only fly until a wall of the level stops them. What the others need besides is in a
 * second record, the extras, which a bullet takes when something first happens to it. */
#pragma once
#include "service/sim/core/trajectory.h"
#include "service/sim/defs/definition.h"
#include "service/sim/shots/crossing.h"
#include "service/sim/shots/shot.h"

typedef enum { HITS_NOTHING, HITS_MAP, HITS_ACTOR, HITS_BULLET } next_hit_kind;

/* Names a bullet that may end in the meantime. */
typedef struct {
    int64_t id;
    uint32_t slot;
} bullet_handle;

/* The next thing that a bullet will touch on its present segment. The level is searched to the
 * segment's end. Everything else is searched only to the horizon, so between ticks no bullet
 * refers to one. */
typedef struct {
    next_hit_kind kind;
    bool is_moving; /* An obstacle that is. */
    int64_t due_ns;
    sweep_hit touch;   /* Its distance is along the segment. */
    const char *label; /* The material or the zone. */
    union {
        surface surface;
        struct {
            actor *actor;
            double damage_scale; /* Of his hitbox. */
        };
        bullet_handle other;
    };
} next_hit;

typedef struct {
    pool_link link;
    next_hit next;
    hit_entry *hits;
    crossing *crossings;
    crossing_index crossed;
    double swept_from; /* A hitscan bullet's `met_ns`, as a distance along its segment. */
    BULLET_EXTRAS_STATE;
    bool is_interactive; /* It is in the store's list of those. */
    bool is_ghost;
    bool follows_break; /* In a check: in its future, all that may have broken has. */
    bool is_detonated;  /* It ends in this instant. */
} bullet_extras;

/* The extras of a bullet to which nothing has happened. */
extern const bullet_extras bullet_no_extras;

enum { BULLET_FACE_BITS = 29 };

typedef struct bullet {
    pool_link link;
    bool is_waiting : 1; /* For its turn in a staggered launch. */
    bool is_reused : 1;
    /* Without extras, the next hit can only be on a triangle of the level, and the triangle and
     * its distance are enough to work out the rest. */
    bool has_face : 1;
    unsigned face : BULLET_FACE_BITS;
    double face_distance;
    BULLET_STATE;
    batch *batch;
    bullet_extras *extras; /* May be NULL, but not while it meets something, emits or ends. */
} bullet;

static inline const msg_bullet *bullet_def(const bullet *b)
{
    return b->batch->def->bullet;
}

static inline const shot_terms *bullet_terms(const bullet *b)
{
    return batch_shot(b->batch)->terms;
}

/* Its lag compensation. A hitscan bullet sees the world that long ago, and a projectile was
 * launched that long ago. Children have none of their own. */
static inline int64_t bullet_rewind(const bullet *b)
{
    return batch_depth(b->batch) == 0 ? bullet_terms(b)->rewind_ns : 0;
}

/* The moment that it sees, and the map as it sees it, when its own time is `time_ns`. */
static inline map_view bullet_view(const bullet *b, int64_t time_ns)
{
    const int64_t rewind_ns = bullet_rewind(b);
    if (rewind_ns == 0)
        return map_view_at(time_ns);
    const int64_t carrier = bullet_terms(b)->carrier;
    return bullet_def(b)->hitscan
               ? (map_view){time_ns - rewind_ns, carrier, time_ns}
               : (map_view){time_ns, carrier, b->trajectory.launch_ns + rewind_ns};
}

/* What stands in its way, and in the way of its sight and splash. */
static inline map_filter bullet_filter(const sim_context *ctx, const bullet *b)
{
    const shot_terms *terms = bullet_terms(b);
    return context_filter(ctx, terms->arsenal, BLOCKS_BULLETS, &terms->owner, ctx->flight_ns);
}

static inline bullet_handle bullet_handle_of(const bullet *b)
{
    return (bullet_handle){b->id, b->link.slot};
}

/* NULL if it has ended. */
static inline bullet *bullet_by_handle(const sim_context *ctx, bullet_handle handle)
{
    bullet *b = pool_item(&ctx->store.bullets, handle.slot);
    return b && b->id == handle.id ? b : NULL;
}

static inline trajectory_rules bullet_rules(const sim_context *ctx, const msg_bullet *def)
{
    return (trajectory_rules){def, ctx->scene->frame, ctx->scene->rules.gravity, NULL};
}

/* The time from which it is swept against actors and obstacles. See the scene's `motion_ns`. */
static inline int64_t bullet_swept_from(const sim_context *ctx, const bullet *b)
{
    return clock_later(trajectory_piece_at(&b->trajectory, ctx->flight_ns).starts_ns,
                       clock_earlier(ctx->scene->motion_ns, ctx->flight_ns));
}

/* For reading anything but `next`. */
static inline const bullet_extras *bullet_extras_of(const bullet *b)
{
    return b->extras ? b->extras : &bullet_no_extras;
}

/* Gives it extras, unless it has them. False when memory runs out, which spends the budget. */
bool bullet_extend(sim_context *ctx, bullet *b);

/* Puts a projectile in the store's list of interactive ones, if it belongs there and is not in it
 * yet. Running out of memory spends the budget. */
void bullet_enlist(sim_context *ctx, bullet *b);
void bullet_delist(sim_context *ctx, bullet *b);

/* Its next hit. The three after this give parts of that more cheaply. */
next_hit bullet_next(const sim_context *ctx, const bullet *b);

static inline next_hit_kind bullet_next_kind(const bullet *b)
{
    return b->extras ? b->extras->next.kind : b->has_face ? HITS_MAP : HITS_NOTHING;
}

/* For a bullet that has a next hit. */
static inline double bullet_next_distance(const bullet *b)
{
    return b->extras ? b->extras->next.touch.distance : b->face_distance;
}

/* The time of its next hit, or else of its segment's end. */
static inline int64_t bullet_clear_until(const bullet *b)
{
    if (bullet_next_kind(b) == HITS_NOTHING)
        return b->trajectory.ends_ns;
    return b->extras ? b->extras->next.due_ns
                     : trajectory_time_at(&b->trajectory, b->face_distance);
}

/* What it sweeps the map with, along its whole segment. */
static inline sweep bullet_sweep(const sim_context *ctx, const bullet *b)
{
    const trajectory *f = &b->trajectory;
    return (sweep){f->origin, f->direction, f->length + frame_skin(ctx->scene->frame),
                   bullet_def(b)->map_radius, true};
}

/* Each sets the next hit. The distance of `wall` is along the segment. */
void bullet_expect_wall(sim_context *ctx, bullet *b, const map_hit *wall, int64_t due_ns);

static inline void bullet_expect_nothing(bullet *b)
{
    b->has_face = false;
    if (b->extras)
        b->extras->next.kind = HITS_NOTHING;
}
