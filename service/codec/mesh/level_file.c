#include "service/codec/mesh/level_file.h"

#include <stdio.h>
#include <string.h>

#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/tagged/little_endian.h"

enum { WORD = 4, NUMBER = 8, VERTEX_SIZE = 3 * NUMBER, TRIANGLE_SIZE = 4 * WORD };

static void put_vertex(char *out, dvec3 vertex)
{
    uint64_t bits[3];
    memcpy(bits, (double[]){vertex.x, vertex.y, vertex.z}, sizeof bits);
    for (size_t i = 0; i < 3; i++)
        little_endian_put(out + i * NUMBER, bits[i], NUMBER);
}

static dvec3 get_vertex(const char *bytes)
{
    uint64_t bits[3];
    double parts[3];
    for (size_t i = 0; i < 3; i++)
        bits[i] = little_endian_get(bytes + i * NUMBER, NUMBER);
    memcpy(parts, bits, sizeof parts);
    return (dvec3){parts[0], parts[1], parts[2]};
}

static void put_triangle(char *out, const mesh_triangle *t)
{
    for (size_t i = 0; i < 3; i++)
        little_endian_put(out + i * WORD, t->corners[i], WORD);
    little_endian_put(out + 3 * WORD, t->material, WORD);
}

bool level_file_write(buffer *out, const level *l, const level_label *label, problem *err)
{
    const mesh *m = level_mesh(l);
    const msg_level_head head = {.digest = label->digest,
                                 .frame = label->frame,
                                 .materials = {(const char **)m->materials, m->material_count},
                                 .has = {.digest = true, .frame = true, .materials = true}};
    chunk_write_heading(out, FORMAT_LEVEL);
    const size_t start = chunk_open(out, CHUNK_MESH);
    chunk_add_message(out, &msg_level_head_type, &head);
    char *room = chunk_add_room(out, m->vertex_count * VERTEX_SIZE);
    for (size_t i = 0; room && i < m->vertex_count; i++)
        put_vertex(room + i * VERTEX_SIZE, m->vertices[i]);
    room = chunk_add_room(out, m->triangle_count * TRIANGLE_SIZE);
    for (size_t i = 0; room && i < m->triangle_count; i++)
        put_triangle(room + i * TRIANGLE_SIZE, &m->triangles[i]);
    chunk_close(out, start);
    return !out->failed || problem_no_memory(err);
}

static bool refuse(const char *cause, problem *err)
{
    return problem_fail(err, PROBLEM_MALFORMED, NULL, "the stored level %s", cause);
}

static bool read_head(byte_span part, mesh_draft *draft, level_label *label, problem *err)
{
    msg_level_head head = {0};
    if (!chunk_read_note(part, &msg_level_head_type, &head, &draft->names, err))
        return false;
    if (!head.has.digest)
        return refuse("has no digest", err);
    (void)snprintf(label->digest, sizeof label->digest, "%s", head.digest);
    label->frame = head.frame;
    for (size_t i = 0; i < head.materials.count; i++) {
        uint32_t material = 0;
        if (!mesh_draft_material(draft, head.materials.items[i], &material, err))
            return false;
        if (material != i)
            return refuse("lists a material twice", err);
    }
    return true;
}

static bool read_mesh(byte_span vertices, byte_span triangles, mesh_draft *draft, problem *err)
{
    if (vertices.size % VERTEX_SIZE != 0 || triangles.size % TRIANGLE_SIZE != 0)
        return refuse("has part of a vertex or triangle", err);
    for (size_t at = 0; at < vertices.size; at += VERTEX_SIZE)
        if (!mesh_draft_add_vertex(draft, get_vertex(vertices.bytes + at), err))
            return false;
    for (size_t at = 0; at < triangles.size; at += TRIANGLE_SIZE) {
        uint32_t words[4];
        for (size_t i = 0; i < 4; i++) {
            words[i] = (uint32_t)little_endian_get(triangles.bytes + at + i * WORD, WORD);
            if (words[i] >= (i < 3 ? draft->vertices.count : draft->materials.count))
                return refuse("has an index out of range", err);
        }
        if (!mesh_draft_add_face(draft, words, 3, words[3], err))
            return false;
    }
    return true;
}

level *level_file_read(byte_span file, size_t max_triangles, level_label *label, problem *err)
{
    chunk_reader reader;
    chunk found;
    mesh_draft draft = mesh_draft_begin(max_triangles);
    const bool ok = chunk_begin(&reader, FORMAT_LEVEL, file, err) &&
                    chunk_expect(&reader, &found, err) &&
                    (found.kind == CHUNK_MESH || chunk_refuse(&found, err)) &&
                    (reader.at == file.size || refuse("goes on past its end", err)) &&
                    read_head(found.parts[0], &draft, label, err) &&
                    read_mesh(found.parts[1], found.parts[2], &draft, err);
    level *built = ok ? mesh_draft_build(&draft, err) : NULL;
    mesh_draft_release(&draft);
    if (!built && err->code == PROBLEM_INVALID)
        err->code = PROBLEM_MALFORMED;
    return built;
}
