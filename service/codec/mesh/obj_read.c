/* Two passes. The first takes vertices, because a face may name one that comes later, and the names
 * of objects and groups. The second takes the faces of those that were selected. */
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

    ARRAY_OF(mesh_part) parts; /* One for the file's start, and one for each `o` and `g`. */
    size_t part, object;       /* Where the cursor is; `object` is 0 before the first `o`. */
    arena part_names;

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

static bool add_part(reader *r, const char *name, size_t parent)
{
    const char *copy = arena_text(&r->part_names, name);
    if (!copy || !ARRAY_RESERVE(&r->parts, r->parts.count + 1))
        return problem_no_memory(r->err);
    r->parts.items[r->parts.count++] = (mesh_part){.name = copy, .parent = parent};
    return true;
}

static bool read_part(reader *r, bool is_object, bool is_first_pass)
{
    char name[MESH_MAX_NAME_BYTES + 4];
    obj_take_name(&r->cursor, name, sizeof name);
    r->part++;
    const size_t parent = is_object || r->object == 0 ? MESH_NO_PART : r->object;
    r->object = is_object ? r->part : r->object;
    return !is_first_pass || add_part(r, name, parent);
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
    if (is_word(word, "o") || is_word(word, "g"))
        return read_part(r, is_word(word, "o"), is_first_pass);
    if (is_word(word, "v")) {
        r->vertices_passed++;
        if (is_first_pass && !read_vertex(r))
            return false;
    } else if (!is_word(word, "f")) {
        return true;
    } else if (is_first_pass) {
        r->parts.items[r->part].has_mesh = true;
    } else if (r->parts.items[r->part].takes_mesh) {
        return read_face(r);
    }
    while (obj_next_word(&r->cursor, &word))
        continue;
    return true;
}

static bool read_pass(reader *r, const char *text, size_t size, bool is_first_pass)
{
    r->cursor = (obj_cursor){text, text + size, 1};
    r->vertices_passed = r->part = r->object = 0;
    r->material_name[0] = '\0';
    bool ok = read_statement(r, is_first_pass);
    while (ok && obj_next_line(&r->cursor))
        ok = read_statement(r, is_first_pass);
    return ok;
}

bool obj_read(const char *text, size_t size, mesh_selection *selection, mesh_draft *draft,
              problem *err)
{
    reader r = {.draft = draft, .err = err};
    const bool ok = add_part(&r, "", MESH_NO_PART) && read_pass(&r, text, size, true) &&
                    mesh_select(selection, r.parts.items, r.parts.count, err) &&
                    read_pass(&r, text, size, false);
    mem_free(r.corners.items);
    mem_free(r.parts.items);
    arena_release(&r.part_names);
    return ok;
}

bool obj_is_from_blender(const char *text, size_t size)
{
    obj_cursor cursor = {text, text + size, 1};
    static const char header[] = "# Blender";
    do {
        const size_t left = (size_t)(cursor.end - cursor.at);
        if (left >= strlen(header) && memcmp(cursor.at, header, strlen(header)) == 0)
            return true;
    } while (!obj_next_word(&cursor, &(obj_word){0}) && obj_next_line(&cursor));
    return false;
}
