/* The level that scenes are played on, and places in it. It is in metres, with Z up and floors
 * wound counter-clockwise from above. Once loaded, any thread may use it. */
#pragma once
#include "service/base/buffer.h"
#include "service/base/rng.h"
#include "service/geom/level.h"

enum { STAGE_PLACES = 4096, STAGE_TILES = 10 };

typedef struct {
    buffer file;
    level *level;
    dvec3 places[STAGE_PLACES]; /* Spread evenly over the floors where someone can stand. */
} stage;

/* A NULL `path` gives the generated town. */
stage *stage_create(const char *path);
void stage_destroy(stage *s);

/* Appends as OBJ `count` copies of the level side by side, each moved by its stage_tile_offset. */
void stage_write_tiles(const stage *s, int count, buffer *obj);
dvec3 stage_tile_offset(const stage *s, int tile);
level *stage_read(const buffer *obj);

dvec3 stage_random_place(const stage *s, rng *r);
dvec3 stage_random_direction(rng *r);
/* From a metre off a random triangle, in a random direction. */
sweep stage_random_path(const level *l, rng *r, double range, double radius);

/* Moves `feet` up or down to the floor, if there is one within a step with room to stand. */
bool stage_settle(const stage *s, dvec3 *feet);
/* Whether a sphere gets from above one pair of feet to above the other, at chest height. */
bool stage_is_open(const stage *s, dvec3 from, dvec3 to, double radius);
