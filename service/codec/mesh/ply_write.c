#include "service/codec/mesh/ply_write.h"

#include <string.h>

#include "service/codec/tagged/little_endian.h"

enum { WORD = 4, VERTEX_SIZE = 3 * WORD, FACE_SIZE = 1 + 4 * WORD };

static char *put_word(char *at, uint32_t word)
{
    little_endian_put(at, word, WORD);
    return at + WORD;
}

static char *put_float(char *at, double value)
{
    const float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return put_word(at, bits);
}

void ply_write(buffer *out, const mesh *source)
{
    buffer_format(out,
                  "ply\nformat binary_little_endian 1.0\n"
                  "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n"
                  "element face %zu\nproperty list uchar uint vertex_indices\n"
                  "property uint material\nend_header\n",
                  source->vertex_count, source->triangle_count);
    const size_t size = source->vertex_count * VERTEX_SIZE + source->triangle_count * FACE_SIZE;
    char *at = buffer_reserve(out, size);
    if (!at)
        return;
    for (size_t i = 0; i < source->vertex_count; i++) {
        const dvec3 vertex = source->vertices[i];
        at = put_float(put_float(put_float(at, vertex.x), vertex.y), vertex.z);
    }
    for (size_t i = 0; i < source->triangle_count; i++) {
        *at++ = 3;
        for (size_t corner = 0; corner < 3; corner++)
            at = put_word(at, source->triangles[i].corners[corner]);
        at = put_word(at, source->triangles[i].material);
    }
    out->size += size;
}
