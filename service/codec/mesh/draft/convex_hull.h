/* Convex hulls, for the colliders that engines make of a mesh's vertices. */
#pragma once
#include "service/codec/mesh/draft/mesh_draft.h"

/* Replaces the draft's triangles from `first_triangle` on by the hull of its vertices from
 * `first_vertex` on, in the material of the first. Flat ones stay as they are. The hull is right to
 * about 4e-6 of its size. */
bool convex_hull_wrap(mesh_draft *draft, size_t first_vertex, size_t first_triangle, problem *err);
