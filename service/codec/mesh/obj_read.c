/* Two passes, vertices and then faces, because a face may name a vertex that comes later. */
#include "service/codec/mesh/obj_read.h"

#include <string.h>

#include "service/codec/mesh/obj_words.h"

enum { MAX_QUOTED = 40 };

typedef struct {
    obj_cursor cursor;
    mesh_draft *draft;
    problem *err;
    size_t vertices_passed; /* Negative indices count back from here. */
    ARRAY_OF(uint32_t) corners;

    /* A material joins the level only once a face has it. The room to spare keeps a character
     * whole until the draft cuts the name. */
    char material_name[MESH_MAX_NAME_BYTES + 4];
    bool is_material_added;
    uint32_t material;
} reader;

static bool is_word(obj_word word, const char *text)
{
    return word.size == strlen(text) && memcmp(word.text, text, word.size) == 0;
}

static int quoted_size(obj_word word)
{
    return word.size < MAX_QUOTED ? (int)word.size : MAX_QUOTED;
}

/* What follows the third number is a weight or a colour. */
static bool read_vertex(reader *r)
{
    double parts[3];
    for (int i = 0; i < 3; i++) {
        obj_word word;
        if (!obj_next_word(&r->cursor, &word))
            return problem_fail(r->err, PROBLEM_INVALID, NULL,
                                "line %zu: a vertex needs three coordinates and this has %d; if "
                                "the file was cut short, export or send it again",
                                r->cursor.line, i);
        if (!obj_word_number(word, &parts[i]))
            return problem_fail(r->err, PROBLEM_INVALID, NULL,
                                "line %zu: the coordinate \"%.*s\" is not a finite number; %s",
                                r->cursor.line, quoted_size(word), word.text,
                                memchr(word.text, ',', word.size)
                                    ? "write decimals with a point, and only spaces between numbers"
                                    : "repair or delete that vertex and export the mesh again");
    }
    return mesh_draft_add_vertex(r->draft, (dvec3){parts[0], parts[1], parts[2]}, r->err) ||
           mesh_draft_locate(r->err, "line %zu", r->cursor.line);
}

static bool add_corner(reader *r, uint32_t vertex)
{
    if (!ARRAY_RESERVE(&r->corners, r->corners.count + 1))
        return problem_no_memory(r->err);
    r->corners.items[r->corners.count++] = vertex;
    return true;
}

static bool read_corner(reader *r, obj_word word)
{
    long long index;
    if (!obj_word_index(word, &index))
        return problem_fail(r->err, PROBLEM_INVALID, NULL,
                            "line %zu: \"%.*s\" is not a vertex index; write a face as f 1 2 3 or "
                            "f 1/1/1 2/2/2 3/3/3",
                            r->cursor.line, quoted_size(word), word.text);
    const size_t available = index < 0 ? r->vertices_passed : r->draft->vertices.count;
    const long long vertex = index < 0 ? (long long)available + index : index - 1;
    if (vertex < 0 || vertex >= (long long)available)
        return problem_fail(r->err, PROBLEM_INVALID, NULL,
                            "line %zu: the vertex index \"%.*s\" is out of range: %s %zu vertices, "
                            "counted from %s; export the whole mesh again as one file",
                            r->cursor.line, quoted_size(word), word.text,
                            index < 0 ? "before it come" : "the file has", available,
                            index < 0 ? "-1 backwards" : "1");
    return add_corner(r, (uint32_t)vertex);
}

static bool read_face(reader *r)
{
    const size_t line = r->cursor.line;
    r->corners.count = 0;
    /* One corner more than the limit allows is enough for the draft to refuse the face. */
    for (obj_word word;
         r->corners.count < r->draft->max_triangles + 3 && obj_next_word(&r->cursor, &word);)
        if (!read_corner(r, word))
            return false;
    if (r->corners.count == 0)
        return true;
    /* A point or a line becomes a degenerate triangle, and is counted as one. */
    while (r->corners.count < 3)
        if (!add_corner(r, r->corners.items[0]))
            return false;
    if (!r->is_material_added &&
        !mesh_draft_material(r->draft, r->material_name, &r->material, r->err))
        return mesh_draft_locate(r->err, "line %zu", line);
    r->is_material_added = true;
    return mesh_draft_add_face(r->draft, r->corners.items, r->corners.count, r->material, r->err) ||
           mesh_draft_locate(r->err, "line %zu", line);
}

/* Both passes take every word of the statements that either reads, so that they agree on where a
 * continued one ends. */
static bool read_statement(reader *r, bool is_first_pass)
{
    obj_word word;
    if (!obj_next_word(&r->cursor, &word))
        return true;
    if (is_word(word, "usemtl")) {
        obj_take_name(&r->cursor, r->material_name, sizeof r->material_name);
        r->is_material_added = false;
        return true;
    }
    if (is_word(word, "v")) {
        r->vertices_passed++;
        if (is_first_pass && !read_vertex(r))
            return false;
    } else if (!is_word(word, "f")) {
        return true;
    } else if (!is_first_pass) {
        return read_face(r);
    }
    while (obj_next_word(&r->cursor, &word))
        continue;
    return true;
}

static bool read_pass(const char *text, size_t size, bool is_first_pass, mesh_draft *draft,
                      problem *err)
{
    reader r = {.cursor = {text, text + size, 1}, .draft = draft, .err = err};
    bool ok = read_statement(&r, is_first_pass);
    while (ok && obj_next_line(&r.cursor))
        ok = read_statement(&r, is_first_pass);
    mem_free(r.corners.items);
    return ok;
}

bool obj_read(const char *text, size_t size, mesh_draft *draft, problem *err)
{
    return read_pass(text, size, true, draft, err) && read_pass(text, size, false, draft, err);
}
