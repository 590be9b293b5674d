/* A glTF file that is being put together as one .glb. A failure has been told to the user. */
#pragma once
#include <jansson.h>

#include "clients/cli/output/status.h"
#include "service/base/buffer.h"

typedef struct {
    json_t *root;
    buffer binary;
} glb;

/* Fills the zeroed `g` from a .gltf or a .glb. False, silently, for anything else: the daemon
 * explains a bad file. Release `g` either way. */
bool glb_open(glb *g, const buffer *file);
void glb_release(glb *g);

bool glb_has_outside_buffers(const glb *g);

/* Makes `binary` the first buffer, and moves into it those that are files. They must be in the
 * folder of `path` or below, so that a stranger's file cannot upload any other. */
status glb_gather(glb *g, const char *path);

/* After glb_gather: adds 32-bit floats or indices, and returns their accessor's index or NULL. */
json_t *glb_add_accessor(glb *g, const void *words, size_t count, size_t width, bool is_index);

/* Replaces the content of `out`. */
status glb_write(json_t *root, const buffer *binary, buffer *out);
