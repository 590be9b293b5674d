/* glTF's typed arrays: strided, quantized, sparse, or all zeros. One thread at a time. */
#pragma once
#include "service/codec/mesh/gltf/gltf_file.h"

typedef struct gltf_component gltf_component;

typedef struct {
    const char *bytes; /* NULL if every number is zero. */
    size_t stride;
    const gltf_component *component;
} gltf_column;

/* Every element lies within the file. */
typedef struct {
    size_t count, width; /* Elements, and numbers in each. */
    bool is_normalized;
    gltf_column dense;
    size_t sparse_count;
    gltf_column sparse_places, sparse_values;
} gltf_accessor;

/* Those of a file, each checked once. Zeroed but for `file`, it is ready. */
typedef struct {
    gltf_file *file;
    gltf_accessor *items;
    size_t sparse_checked;
} gltf_accessors;

/* Opens the accessor that the member `key` names, which must have `width` numbers an element: 3, 4,
 * 16, or 1 for indices. It lasts as long as the file. Returns NULL with a problem. */
const gltf_accessor *gltf_accessor_open(gltf_accessors *all, const json_t *object,
                                        const field_path *from, const char *key, size_t width);

/* Writes the numbers of an element below `count`. */
void gltf_accessor_read(const gltf_accessor *a, size_t element, double *numbers);
