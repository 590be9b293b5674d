/* Levels from mesh files, which may be hostile. Any thread may call. */
#pragma once
#include <stddef.h>

#include "service/base/problem.h"
#include "service/geom/level.h"

/* Returns a level with one reference, or NULL with `err` filled. The format is told from the
 * content; Wavefront OBJ is read. Bad content is PROBLEM_INVALID, with the cause, the line where
 * there is one and the way out. More than `max_triangles` triangles is PROBLEM_TOO_LARGE. */
level *mesh_file_load(const void *bytes, size_t size, size_t max_triangles, problem *err);
