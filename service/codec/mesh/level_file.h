/* A level as it was imported, for the data folder and for recordings: no later reader of mesh files
 * has a say in it. proto/docs/formats.md gives the layout. Any thread may call. */
#pragma once
#include "service/codec/mesh/mesh_file.h"
#include "service/codec/tagged/chunk.h"

typedef struct {
    char digest[LEVEL_DIGEST_SIZE];
    msg_frame frame;
} level_label;

/* Appends the file. */
bool level_file_write(buffer *out, const level *l, const level_label *label, problem *err);

/* Returns a level with one reference, or NULL. The file may be hostile; a bad one is
 * PROBLEM_MALFORMED.*/
level *level_file_read(byte_span file, size_t max_triangles, level_label *label, problem *err);
