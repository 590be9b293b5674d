#include "clients/cli/convert/glb.h"

#include <curl/curl.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/codec/mesh/gltf/gltf_file.h"
#include "service/codec/tagged/little_endian.h"

enum { WORD = 4, GLB_OVERHEAD = 28, COMPONENT_INDEX = 5125, COMPONENT_FLOAT = 5126 };

bool glb_open(glb *g, const buffer *file)
{
    byte_span text, binary = {0};
    problem ignored;
    if (!gltf_file_split((byte_span){file->bytes, file->size}, &text, &binary, &ignored))
        return false;
    g->root = json_read_text(text.bytes, text.size, &ignored);
    if (binary.size > 0)
        buffer_append(&g->binary, binary.bytes, binary.size);
    return json_is_array(json_object_get(g->root, "buffers"));
}

void glb_release(glb *g)
{
    json_decref(g->root);
    buffer_release(&g->binary);
}

static const char *outside_uri(const json_t *source)
{
    const char *uri = json_string_value(json_object_get(source, "uri"));
    return uri && strncasecmp(uri, "data:", strlen("data:")) != 0 ? uri : NULL;
}

bool glb_has_outside_buffers(const glb *g)
{
    const json_t *buffers = json_object_get(g->root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++)
        if (outside_uri(json_array_get(buffers, i)))
            return true;
    return false;
}

static void pad(buffer *b, char with)
{
    while (!b->failed && b->size % WORD != 0)
        buffer_append(b, &with, 1);
}

static bool stays_below(const char *name)
{
    return *name != '/' && !strchr(name, ':') && strncmp(name, "../", 3) != 0 &&
           !strstr(name, "/../");
}

static status append_file(glb *g, const char *path, const char *uri)
{
    char *name = curl_easy_unescape(NULL, uri, 0, NULL);
    if (!name)
        return output_no_memory();
    for (char *at = strchr(name, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    const char *slash = strrchr(path, '/');
    buffer full = {0};
    buffer_format(&full, "%.*s%s%c", slash ? (int)(slash - path) + 1 : 2, slash ? path : "./", name,
                  0);
    struct stat facts;
    status result;
    if (full.failed)
        result = output_no_memory();
    else if (!stays_below(name) || (stat(full.bytes, &facts) == 0 && !S_ISREG(facts.st_mode)))
        result = output_failure(STATUS_LOCAL,
                                "%s names the buffer \"%s\", which is not a file in its folder or "
                                "below; export it again, as one .glb",
                                path, uri);
    else
        result = files_read(full.bytes, FILES_MAX_BYTES, &g->binary);
    buffer_release(&full);
    curl_free(name);
    return result;
}

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* Gives each buffer that is now in `binary` the `start` and `size` that it has there. */
static status gather_buffers(glb *g, const char *path, json_t *buffers)
{
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        const json_t *source = json_array_get(buffers, i);
        const char *uri = outside_uri(source);
        if (!uri && (i > 0 || json_object_get(source, "uri")))
            continue;
        pad(&g->binary, 0);
        const size_t start = uri ? g->binary.size : 0;
        const status result = uri ? append_file(g, path, uri) : STATUS_OK;
        if (result != STATUS_OK)
            return result;
        json_t *place = json_pack("{sIsI}", "start", (json_int_t)start, "size",
                                  (json_int_t)(g->binary.size - start));
        if (json_array_set_new(buffers, i, place) != 0)
            return output_no_memory();
    }
    return STATUS_OK;
}

static status move_view(json_t *view, const json_t *buffers, const char *path)
{
    const double index = number_of(view, "buffer"), offset = number_of(view, "byteOffset");
    if (index < 0 || index >= (double)json_array_size(buffers))
        return output_failure(STATUS_LOCAL, "%s names a buffer that it lacks; export it again",
                              path);
    const json_t *place = json_array_get(buffers, (size_t)index);
    const bool is_gathered = json_object_get(place, "start");
    const double end = offset + number_of(view, "byteLength");
    if (is_gathered && (offset < 0 || end < offset || end > number_of(place, "size")))
        return output_failure(STATUS_LOCAL,
                              "buffer %.0f of %s has %.0f bytes and needs %.0f; the .bin is cut "
                              "short, or is from another export",
                              index, path, number_of(place, "size"), end);
    const bool ok =
        json_object_set_new(view, "buffer",
                            json_integer(is_gathered ? 0 : (json_int_t)index + 1)) == 0 &&
        (!is_gathered ||
         json_object_set_new(view, "byteOffset",
                             json_integer((json_int_t)(number_of(place, "start") + offset))) == 0);
    return ok ? STATUS_OK : output_failure(STATUS_LOCAL, "%s has a damaged buffer view", path);
}

status glb_gather(glb *g, const char *path)
{
    json_t *buffers = json_object_get(g->root, "buffers");
    const json_t *views = json_object_get(g->root, "bufferViews");
    status result = gather_buffers(g, path, buffers);
    for (size_t i = 0; result == STATUS_OK && i < json_array_size(views); i++)
        result = move_view(json_array_get(views, i), buffers, path);
    if (result == STATUS_OK && json_array_insert_new(buffers, 0, json_object()) != 0)
        return output_no_memory();
    return result;
}

json_t *glb_add_accessor(glb *g, const void *words, size_t count, size_t width, bool is_index)
{
    json_t *views = json_object_get(g->root, "bufferViews");
    json_t *accessors = json_object_get(g->root, "accessors");
    const size_t size = count * width * WORD;
    pad(&g->binary, 0);
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)g->binary.size,
                             "byteLength", (json_int_t)size);
    json_t *accessor = json_pack("{sIsIsiss}", "bufferView", (json_int_t)json_array_size(views),
                                 "count", (json_int_t)count, "componentType",
                                 is_index ? COMPONENT_INDEX : COMPONENT_FLOAT, "type",
                                 width == 1   ? "SCALAR"
                                 : width == 3 ? "VEC3"
                                              : "VEC4");
    buffer_append(&g->binary, words, size);
    const int failures =
        json_array_append_new(views, view) + json_array_append_new(accessors, accessor);
    return failures == 0 ? json_integer((json_int_t)json_array_size(accessors) - 1) : NULL;
}

static void append_word(buffer *out, size_t value)
{
    char word[WORD];
    little_endian_put(word, value, WORD);
    buffer_append(out, word, WORD);
}

status glb_write(json_t *root, const buffer *binary, buffer *out)
{
    buffer text = {0};
    const size_t padded = (binary->size + WORD - 1) / WORD * WORD;
    json_t *first = json_array_get(json_object_get(root, "buffers"), 0);
    const bool ok = json_object_set_new(first, "byteLength", json_integer((json_int_t)padded)) == 0;
    json_write_tree(&text, root);
    pad(&text, ' ');
    out->size = 0;
    buffer_text(out, "glTF");
    append_word(out, 2);
    append_word(out, GLB_OVERHEAD + text.size + padded);
    append_word(out, text.size);
    buffer_text(out, "JSON");
    buffer_append(out, text.bytes, text.size);
    append_word(out, padded);
    buffer_append(out, "BIN", WORD);
    if (binary->size > 0)
        buffer_append(out, binary->bytes, binary->size);
    pad(out, 0);
    const bool has_failed = !ok || text.failed || binary->failed || out->failed;
    buffer_release(&text);
    if (has_failed)
        return output_no_memory();
    return out->size <= UINT_MAX ? STATUS_OK
                                 : output_failure(STATUS_LOCAL, "the mesh is over 4 GiB");
}
