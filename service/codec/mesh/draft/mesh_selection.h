/* Which parts of a mesh file an engine would collide with, going by their names and flags.
 * proto/docs/levels.md has the rules. One thread at a time. */
#pragma once
#include <stdint.h>

#include "service/base/problem.h"
#include "service/codec/mesh/draft/mesh_options.h"

#define MESH_NO_PART SIZE_MAX

/* A glTF node, or an OBJ object or group. */
typedef struct {
    const char *name;
    size_t parent; /* An earlier part, or MESH_NO_PART. */
    bool is_hidden, has_mesh, has_collider;

    /* What mesh_select decides. */
    bool takes_mesh, takes_collider;
    bool is_hull;    /* The mesh stands for its convex hull. */
    size_t replaces; /* The part whose mesh this one is the collision of, or MESH_NO_PART. */
} mesh_part;

typedef struct {
    const char *include, *exclude;
    bool is_raw;
    mesh_report *report;   /* These four are as in mesh_options. */
    bool differs_from_raw; /* Set by whoever makes the level other than every mesh as modelled. */
} mesh_selection;

/* Fails if the rules leave nothing of a file that has something. */
bool mesh_select(mesh_selection *selection, mesh_part *parts, size_t count, problem *err);
