/* A driven actor's hull against the solid parts of the map.
 *
 * A surface stops the hull only if the hull would sink more than frame_skin into it, or further
 * than it is sunk already. So it slides over seams, and can always leave what it overlaps. */
#pragma once
#include "service/geom/triangle.h"
#include "service/sim/core/context.h"

/* Which of the solid things a cast meets. Obstacles stand as they do at this moment. */
typedef enum {
    MEETS_ALL,     /* The map, and the other driven actors. */
    MEETS_MAP,     /* The level, and every obstacle. */
    MEETS_STILL,   /* The level, and the obstacles that are not moving. */
    MEETS_OBSTACLE /* Only `obstacle`. */
} cast_scope;

enum { MAX_NEARBY_FACES = 64 };

typedef struct {
    triangle face;
    aabb bounds;
    double radius; /* Of a capsule, for which the face has no area. */
    const obstacle *obstacle;
    uint64_t rank;
} nearby_face;

/* What the casts of one step are likely to meet, found once. It changes no result. */
typedef struct {
    aabb bounds; /* Of all that was searched. */
    aabb free;   /* No box reaches in here. */
    size_t count;
    nearby_face faces[MAX_NEARBY_FACES];
} nearby_faces;

typedef struct {
    sim_context *ctx; /* Once its budget is spent, nothing moves. */
    const actor *who;
    int64_t ends_ns; /* Of the step. Others who have planned theirs stand where it ends. */
    double radius;
    double low, high; /* Heights of the ends of its axis. */
    double least_up;  /* The upward part of the normal of the steepest ground. */
    cast_scope scope;
    const obstacle *obstacle;
    dvec3 carried;              /* How far the ground takes it during the step, besides. */
    const nearby_faces *nearby; /* May be NULL. */
} cast_capsule;

typedef struct {
    double distance;          /* How far the hull went. */
    dvec3 point;              /* On the surface. */
    dvec3 normal;             /* From there to the hull's axis. */
    bool is_edge;             /* The normal is not that of a face. */
    const obstacle *obstacle; /* NULL unless it is on one. */
} capsule_hit;

typedef enum {
    FOOTING_NONE,
    FOOTING_STEEP, /* It rests on nothing that would hold it. */
    FOOTING_LEDGE, /* It hangs on the edge of ground, too far out to stand there unaided. */
    FOOTING_FIRM,
} footing;

/* Of a driven actor's hull, with `ends_ns` now. */
cast_capsule capsule_cast_prepare(sim_context *ctx, const actor *who, double max_slope_degrees);

/* Speeds up the casts, at this moment, that keep within `travel` of `feet` or go `drop` below that.
 * `nearby` must outlast them. */
void capsule_cast_gather(cast_capsule *h, dvec3 feet, double travel, double drop,
                         nearby_faces *nearby);

/* The first thing that stops the hull as its feet go `range` along the unit `direction`. */
bool capsule_cast(const cast_capsule *h, dvec3 feet, dvec3 direction, double range,
                  capsule_hit *touch);

/* Sweeps it straight down. Of the things that it lands on together, gives the best to stand on. */
footing capsule_cast_down(const cast_capsule *h, dvec3 feet, double range, capsule_hit *touch);

/* The shift that frees it of what it overlaps most deeply. False if it overlaps nothing. */
bool capsule_overlap(const cast_capsule *h, dvec3 feet, dvec3 *way_out);

/* The level shift that frees a hull whose step ends at `feet` of the driven actor whom it overlaps
 * most, or zero. He is woken, since he may have to give way too. */
dvec3 capsule_crowding(const cast_capsule *h, dvec3 feet);
