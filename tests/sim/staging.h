/* Scenes with moving obstacles, and scenes that are written once for every frame. */
#pragma once
#include "service/geom/frame.h"
#include "service/geom/transform.h"
#include "tests/sim/game.h"

double random_in(rng *r, double low, double high);
dvec3 random_vector(rng *r, double half_size);
dquat random_rotation(rng *r);

const char *vector_text(dvec3 v);
const char *rotation_text(dquat q);

/* A rotation of the default frame, anticlockwise about a unit axis. */
dquat turn_about(dvec3 axis, double degrees);
const char *yawed(double degrees);

/* Rewrites JSON from the default frame into frame number `index`, where it is tagged: P[x,y,z] is a
 * point or velocity, S[x,y,z] an obstacle's half size, O[f,r,u] a local offset, L[x] a length, and
 * R[x,y,z] a rotation about that axis by its length in degrees. F stands for the frame's name. */
const char *in_frame(int index, const char *json);

/* The faces of a box, as OBJ text that can follow any other. */
const char *box_obj(dvec3 min, dvec3 max);

typedef enum { AS_BOX, AS_SHAPES, AS_MESH, FORM_COUNT } obstacle_form;

/* An obstacle's members for a box about its origin. AS_MESH sets the setup's mesh. */
const char *box_as(int form, dvec3 half_size);

/* How a game reports its obstacles: at a rate, in the ticks that move the clock or between them. */
typedef struct {
    double rate;
    bool is_realtime;
} pacing;

enum { PACING_COUNT = 5 };
extern const pacing pacings[PACING_COUNT];

/* For a loop test. The first SOME_WAYS indices have each form in both kinds of world, and each
 * pacing; the first 15 have every pair. */
#define FORM (_i % FORM_COUNT)
#define PACE (pacings[_i % PACING_COUNT])
enum { SOME_WAYS = 9 };

/* Moves obstacle 1 from now to `until`, and leaves `m` as the motion from then on. */
void move_obstacle(game *g, motion *m, double until, pacing pace);

/* The motion of something at `center` that is not turned yet, and yaws at a steady rate. */
motion moving(dvec3 center, dvec3 velocity, double degrees_a_second);

/* What a ray from `origin` along +x meets. `members` may be "". */
json_t *ray_east(game *g, dvec3 origin, const char *members);

json_t *first_bullet(game *g);
