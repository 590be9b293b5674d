/* What is kept of a bullet.
 *
 * Most bullets only fly until a wall of the level stops them, so what the others need besides is in
 * a second record, which a bullet takes when something first happens to it. */
#pragma once
#include "service/sim/bullets/shot.h"
#include "service/sim/core/trajectory.h"

/* A wall that a bullet has paid for and is passing through. Distances are path lengths. */
typedef struct crossing {
    pool_link link;
    struct crossing *next;
    surface surface;
    double enters, leaves; /* Where its centre does. */
    double clears;         /* Where all of it is out. */
} crossing;

typedef enum { HITS_NOTHING, HITS_MAP, HITS_ACTOR } next_hit_kind;

/* The next thing that a bullet will touch on its present segment. */
typedef struct {
    next_hit_kind kind;
    int64_t due_ns;
    sweep_hit touch;   /* Its distance is along the segment. */
    const char *label; /* The material or the zone. */
    union {
        surface surface;
        actor *actor; /* Only ever found within a window, during which no actor leaves. */
    };
} next_hit;

typedef struct {
    pool_link link;
    next_hit next;
    hit_entry *hits;
    crossing *crossings;
    int64_t emits_ns;
    int64_t rests_on; /* An obstacle, or 0. */
    double actor_scale, power_spent;
    uint32_t emitted, chained, actors_hit, bounces;
} bullet_extras;

/* Those of a bullet to which nothing has happened. */
extern const bullet_extras bullet_no_extras;

enum { BULLET_FACE_BITS = 29 };

typedef struct {
    pool_link link;
    bool is_waiting : 1; /* For its turn in a staggered launch. */
    bool is_reused : 1;
    /* Without extras, the next thing can only be a triangle of the level, and this is enough to
     * work out the rest of that meeting. */
    bool has_face : 1;
    unsigned face : BULLET_FACE_BITS;
    double face_distance;
    trajectory trajectory;
    batch *batch;
    int64_t id;
    uint64_t seed;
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

/* How long ago it sees actors. A shot's children are in the present. */
static inline int64_t bullet_rewind(const bullet *b)
{
    return batch_depth(b->batch) == 0 ? bullet_terms(b)->rewind_ns : 0;
}

/* For reading anything but `next`. */
static inline const bullet_extras *bullet_extras_of(const bullet *b)
{
    return b->extras ? b->extras : &bullet_no_extras;
}

/* Gives it extras, unless it has them. False when memory runs out, which leaves the run spent. */
bool bullet_extend(sim_context *ctx, bullet *b);

/* The next thing that it will touch. The three after this give parts of that more cheaply. */
next_hit bullet_next(const sim_context *ctx, const bullet *b);

static inline next_hit_kind bullet_next_kind(const bullet *b)
{
    return b->extras ? b->extras->next.kind : b->has_face ? HITS_MAP : HITS_NOTHING;
}

/* For a bullet that meets something. */
static inline double bullet_next_distance(const bullet *b)
{
    return b->extras ? b->extras->next.touch.distance : b->face_distance;
}

/* When it meets something, or else reaches its segment's end. */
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

/* Each sets the next thing. `wall` is what bullet_sweep found. */
void bullet_expect_wall(sim_context *ctx, bullet *b, const map_hit *wall);

static inline void bullet_expect_nothing(bullet *b)
{
    b->has_face = false;
    if (b->extras)
        b->extras->next.kind = HITS_NOTHING;
}
