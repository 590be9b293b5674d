/* Another library's answers to the same questions. C and C++ both read this. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* The standard body, an upright capsule. */
#define PEER_ACTOR_RADIUS 0.34f
#define PEER_ACTOR_HEIGHT 1.8f

enum { PEER_NOTHING = -2, PEER_LEVEL = -1 };

typedef struct {
    float x, y, z;
} peer_vector;

typedef struct {
    const peer_vector *vertices;
    size_t vertex_count;
    const uint32_t *corners; /* Three for each two-sided triangle. */
    size_t triangle_count;
} peer_mesh;

typedef struct {
    peer_vector origin, step;
    float radius;  /* 0 is a ray. */
    int32_t owner; /* The actor that it passes through, or PEER_NOTHING. */
} peer_cast;

typedef struct {
    int32_t what; /* An actor, counted from 0, or PEER_LEVEL or PEER_NOTHING. */
    float share;  /* Of the step. */
} peer_hit;

typedef enum { PEER_CAPSULE, PEER_BOX, PEER_MESH } peer_shape;

/* A hitbox or a mover. A capsule has the radius x, and reaches z each way along z. */
typedef struct {
    peer_shape shape;
    peer_vector half_size;
    int32_t what; /* As in a hit. */
} peer_body;

typedef struct {
    peer_vector position;
    float rotation[4];
} peer_place;

typedef void peer_query(void *scene, const peer_cast *casts, size_t count, peer_hit *hits);

typedef struct {
    const char *(*version)(void);
    /* Copies the mesh. Only a peer with `move` takes actors. One scene at a time. */
    void *(*create)(const peer_mesh *mesh, size_t actors);
    void (*destroy)(void *scene);
    void (*move)(void *scene, const peer_vector *feet);
    peer_query *first_hits;
    peer_query *any_hits; /* For rays against the level. Sets only `what`. */
    /* For a scene without actors, once. Either may be NULL, as `move` may. */
    void (*add_bodies)(void *scene, const peer_body *bodies, size_t count, const peer_mesh *mesh);
    void (*place_bodies)(void *scene, const peer_place *places);
} peer;

#ifdef __cplusplus
extern "C" {
#endif

/* The address of one that was not built in is NULL. Embree casts only rays. */
extern const peer jolt_peer __attribute__((weak));
extern const peer embree_peer __attribute__((weak));
extern const peer bullet_peer __attribute__((weak));

#ifdef __cplusplus
}
#endif
