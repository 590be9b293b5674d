/* Levels from mesh files, which may be hostile. Any thread may call. */
#pragma once
#include <stddef.h>

#include "proto/generated/messages.h"
#include "service/base/problem.h"
#include "service/geom/level.h"

enum { LEVEL_DIGEST_SIZE = 33 };

/* Zeroed, it asks for the default frame from the format's own: glTF's, or for OBJ the level's. */
typedef struct {
    msg_frame frame; /* The level's. */
    bool has_from;
    msg_file_frame from;
} mesh_frames;

/* Returns a level with one reference, or NULL with `err` filled. The format is told from the
 * content; Wavefront OBJ and glTF 2.0 are read. Bad content is PROBLEM_INVALID, with the cause, the
 * place where there is one and the way out. More than `max_triangles` is PROBLEM_TOO_LARGE. */
level *mesh_file_import(const void *bytes, size_t size, mesh_frames frames, size_t max_triangles,
                        problem *err);

/* The same with zeroed frames. */
level *mesh_file_load(const void *bytes, size_t size, size_t max_triangles, problem *err);

/* Names what mesh_file_import would make, without reading the mesh. */
void mesh_file_digest(const void *bytes, size_t size, mesh_frames frames,
                      char digest[LEVEL_DIGEST_SIZE]);
