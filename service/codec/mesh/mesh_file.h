/* Levels from mesh files, which may be hostile. Any thread may call. */
#pragma once
#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/mesh/draft/mesh_selection.h"

enum { LEVEL_DIGEST_SIZE = 33 };

/* A file that has been read and converted, short of building its search tree. */
typedef struct {
    mesh_draft draft;
    mesh_selection selection;
    char digest[LEVEL_DIGEST_SIZE];
} mesh_import;

/* The format is told from the content; Wavefront OBJ and glTF 2.0 are read. Bad content is
 * PROBLEM_INVALID, with the cause, the place where there is one and the way out. More than
 * `max_triangles` is PROBLEM_TOO_LARGE. `out` is to be released whatever happens. */
bool mesh_file_read(const void *bytes, size_t size, mesh_options options, size_t max_triangles,
                    mesh_import *out, problem *err);
void mesh_import_release(mesh_import *in);

/* Reads and builds. Returns a level with one reference, or NULL with `err` filled. */
level *mesh_file_import(const void *bytes, size_t size, mesh_options options, size_t max_triangles,
                        problem *err);

/* The same with zeroed options. */
level *mesh_file_load(const void *bytes, size_t size, size_t max_triangles, problem *err);
