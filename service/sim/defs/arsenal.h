/* Definitions by name: weapons, bullets, bodies and materials.
 *
 * An arsenal never changes. A world's holds only what the world defined, over a base that all
 * worlds of its frame share; tuning makes a new one, and shots in flight keep the old. The two
 * share each definition that the tuning left alone. */
#pragma once
#include "service/base/arena.h"
#include "service/base/names.h"
#include "service/base/problem.h"
#include "service/geom/frame.h"

typedef enum { DEF_WEAPON, DEF_BULLET, DEF_BODY, DEF_MATERIAL, DEF_KIND_COUNT } def_kind;

typedef struct definition {
    const char *name;
    const void *source; /* The message as it was written. */
    union {             /* With `extends` applied and every default filled in. */
        void *resolved;
        const msg_weapon *weapon;
        const msg_bullet *bullet;
        const msg_body *body;
        const msg_material *material;
    };
    const struct definition *parent;
    bool is_rederived; /* The base's, here only because it extends something that is not. */
} definition;

typedef struct {
    definition **items; /* In order of name. */
    size_t count;
} definitions;

typedef struct arsenal {
    const struct arsenal *base;
    definitions kinds[DEF_KIND_COUNT];
    size_t references;   /* Only its world's owner counts them. */
    bool has_reflectors; /* Some bullet of its own, or of its base, has `attack.reflect`. */
    bool is_tallied;     /* Scratch, for counting those that shots keep. */
} arsenal;

typedef struct {
    const arsenal *base;     /* Shared underneath; it has no base of its own. May be NULL. */
    const arsenal *previous; /* Its own definitions are carried over. May be NULL. */
    const msg_arsenal *change;
    bool merges; /* A change merges into the definition of its name instead of replacing it. */
    const frame *frame;
    const msg_sim_limits *limits;
    names *names; /* Keeps the names that events carry. NULL if the arsenal outlives them. */
    const field_path *at; /* Where `change` sits in its request. */
    /* Another arsenal of the same world. Definitions that come out the same are shared with it, as
     * they are with `previous`. May be NULL. */
    const arsenal *sibling;
} arsenal_recipe;

/* Returns an arsenal with one reference, or NULL if any definition is bad. */
arsenal *arsenal_create(const arsenal_recipe *recipe, problem *err);
arsenal *arsenal_retain(arsenal *a);
void arsenal_release(arsenal *a); /* NULL is allowed. */

/* For one that was made from the other: whether the change left every definition alone. */
bool arsenal_is_same(const arsenal *a, const arsenal *b);

/* NULL if there is none. The first looks in one list, the second in an arsenal and then its base.
 */
const definition *definitions_find(const definitions *list, const char *name);
const definition *arsenal_find(const arsenal *a, def_kind kind, const char *name);

/* The place of a name in a list, or the list's count if it is not there. */
size_t definitions_index(const definitions *list, const char *name);

/* The member of a msg_arsenal that holds a kind. */
const message_field *arsenal_field(def_kind kind);
