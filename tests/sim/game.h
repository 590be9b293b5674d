/* A world driven in JSON, through world.h and the codec, so that a test reads like a game's calls.
 *
 * Requests are printf formats in which ' stands for ". Everything returned lasts until the test
 * ends. A path such as "events.0.time" picks a value out of a reply. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

#include "service/sim/world.h"
#include "tests/support/suite.h"

#define JSON_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))

/* A level shot from the eye, 1.6 m up, meets a human's top sphere sqrt(0.34² - 0.14²) before its
 * axis. */
#define AT_EYE 0.3098386677

#define FLOOR "{'id':99,'min':[-500,-500,-1],'max':[500,500,0]}"

typedef struct {
    world *world;
    json_t *log; /* Every event of every tick, fire and spawn so far. */
} game;

/* What the next game is created with. Each test starts from the defaults. */
typedef struct {
    msg_sim_limits limits;
    const char *obj;     /* The text of a level, or NULL. */
    const char *mesh;    /* The text of the mesh that every `mesh_digest` finds, or NULL. */
    const char *arsenal; /* The JSON of an operator's arsenal file, or NULL. */
} game_setup;

game_setup *setup(void);

/* What that setup loads. The level is a new reference, or NULL. */
const base_arsenal *game_library(void);
level *game_level(void);
extern const mesh_source game_meshes;

/* Fails the test if the request is refused. */
game *game_create(const char *format, ...) JSON_FORMAT(1);

/* Actor 1, of team 1, stands at the origin and holds `gun`, whose mode fires `round`. Each part is
 * JSON members, or for `actors` and `obstacles` array items, and may be left out. */
typedef struct {
    const char *bullet; /* By default a hitscan of 10 damage. */
    const char *mode, *weapon, *shooter;
    const char *actors, *obstacles;
    const char *bullets, *weapons, *bodies, *materials; /* Further definitions. */
    const char *world;
} armed_parts;

game *game_armed(armed_parts parts);
#define ARMED(...) game_armed((armed_parts){__VA_ARGS__})

/* Takes charge of a world made some other way. */
game *game_adopt(world *w);

/* Frees a game and its replies early, for tests that make many. */
void game_end(game *g);

/* `method` is tick, fire, spawn, preview, lanes, trace, aim, events, view, update, or one that
 * takes no request: get, arsenal, bullets, dump. Fails the test if the request is refused. */
json_t *call(game *g, const char *method, const char *format, ...) JSON_FORMAT(3);

/* The same for a request that must be refused: returns {code, pointer, detail}. With a NULL game
 * the method is create. */
json_t *refused(game *g, const char *method, const char *format, ...) JSON_FORMAT(3);

/* A tick to `time`, with these commands, which may be "". */
json_t *tick(game *g, double time, const char *commands);

/* Ticks from now to `until`, `rate` times a second. */
void run_until(game *g, double until, double rate);

/* One query of actor 1's, given as JSON members; returns its result. */
json_t *lane(game *g, const char *format, ...) JSON_FORMAT(2);

json_t *actor_of(game *g, int id);

/* The logged events whose members equal these, such as "'type':'hit','victim':2". */
json_t *events(game *g, const char *format, ...) JSON_FORMAT(2);
double damage_to(game *g, int victim);

/* Formats into memory that lasts until the test ends. */
const char *text(const char *format, ...) JSON_FORMAT(1);
const char *json_text(const json_t *value);

/* `pick` is NULL if there is no such value; the others fail the test. */
json_t *pick(const json_t *value, const char *path);
double number(const json_t *value, const char *path);
const char *string(const json_t *value, const char *path);
dvec3 vector(const json_t *value, const char *path);

/* The array of `path` in each item. */
json_t *each(const json_t *array, const char *path);

/* Whether `value` holds `wanted`: objects as subsets, in which null means absent; arrays item by
 * item; numbers to within `tolerance`. */
bool holds(const json_t *value, const char *wanted, double tolerance);

#define EXPECT_NEAR(value, tolerance, wanted)                                                      \
    do {                                                                                           \
        const json_t *got_ = (value);                                                              \
        const char *wanted_ = (wanted);                                                            \
        ck_assert_msg(holds(got_, wanted_, (tolerance)), "wanted %.900s\n     got %.2500s",        \
                      wanted_, json_text(got_));                                                   \
    } while (0)
#define EXPECT(value, wanted) EXPECT_NEAR(value, 1e-6, wanted)
