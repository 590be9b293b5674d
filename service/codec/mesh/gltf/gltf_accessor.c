#include "service/codec/mesh/gltf/gltf_accessor.h"

#include <string.h>

#include "service/base/vec.h"
#include "service/codec/tagged/little_endian.h"

typedef enum { SIGNED, UNSIGNED, FLOATING } component_kind;

struct gltf_component {
    size_t code, size;
    component_kind kind;
    double unit; /* What stands for 1 when it is normalized. */
};

static const gltf_component components[] = {
    {5120, 1, SIGNED, INT8_MAX},     {5121, 1, UNSIGNED, UINT8_MAX},  {5122, 2, SIGNED, INT16_MAX},
    {5123, 2, UNSIGNED, UINT16_MAX}, {5125, 4, UNSIGNED, UINT32_MAX}, {5126, 4, FLOATING, 1},
};

static const char *const type_names[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};

static double number_at(const gltf_column *column, size_t element, size_t part)
{
    if (!column->bytes)
        return 0;
    const gltf_component *c = column->component;
    const uint32_t bits = (uint32_t)little_endian_get(
        column->bytes + element * column->stride + part * c->size, c->size);
    if (c->kind != FLOATING)
        return c->kind == SIGNED && bits > c->unit ? bits - 2 * (c->unit + 1) : bits;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static bool read_component(gltf_file *f, const json_t *object, const field_path *at, bool is_index,
                           gltf_column *column)
{
    size_t code = 0;
    if (!gltf_whole(f, object, at, "componentType", &code))
        return false;
    for (size_t i = 0; i < sizeof components / sizeof *components; i++) {
        column->component = &components[i];
        if (components[i].code == code && (!is_index || components[i].kind == UNSIGNED))
            return true;
    }
    return problem_fail(f->err, PROBLEM_INVALID, PATH_KEY(at, "componentType"),
                        "%zu is no type for %s; " GLTF_REPAIR, code,
                        is_index ? "indices" : "coordinates");
}

/* `column` has its component already. */
static bool find_column(gltf_file *f, const json_t *object, const field_path *at, size_t count,
                        size_t width, gltf_column *column)
{
    byte_span bytes;
    if (!gltf_view(f, object, at, &bytes, &column->stride))
        return false;
    const size_t size = width * column->component->size;
    column->bytes = bytes.bytes;
    column->stride = column->stride > 0 ? column->stride : size;
    if (column->stride < size)
        return problem_fail(f->err, PROBLEM_INVALID, at,
                            "its elements have %zu bytes, and its view's stride only "
                            "%zu; " GLTF_REPAIR,
                            size, column->stride);
    return count == 0 || (count - 1) * column->stride + size <= bytes.size ||
           problem_fail(f->err, PROBLEM_INVALID, at,
                        "its %zu elements run past the end of its view; " GLTF_REPAIR, count);
}

static bool check_places(gltf_accessors *all, const gltf_accessor *a, const field_path *at)
{
    gltf_file *f = all->file;
    /* Accessors may share a list, so the file's size alone would not bound the work. */
    all->sparse_checked += a->sparse_count;
    if (all->sparse_checked > f->size)
        return problem_fail(f->err, PROBLEM_INVALID, at,
                            "the sparse accessors have more entries than the file has bytes; "
                            "export it without sparse accessors");
    double before = -1;
    for (size_t i = 0; i < a->sparse_count; i++) {
        const double place = number_at(&a->sparse_places, i, 0);
        if (place <= before || place >= (double)a->count)
            return problem_fail(f->err, PROBLEM_INVALID, at,
                                "the index %.0f is out of range or out of order; " GLTF_REPAIR,
                                place);
        before = place;
    }
    return true;
}

static bool read_sparse(gltf_accessors *all, const json_t *sparse, const field_path *at,
                        gltf_accessor *a)
{
    gltf_file *f = all->file;
    const json_t *places = json_object_get(sparse, "indices");
    const field_path *places_at = PATH_KEY(at, "indices");
    a->sparse_values.component = a->dense.component;
    return gltf_whole(f, sparse, at, "count", &a->sparse_count) &&
           read_component(f, places, places_at, true, &a->sparse_places) &&
           find_column(f, places, places_at, a->sparse_count, 1, &a->sparse_places) &&
           find_column(f, json_object_get(sparse, "values"), PATH_KEY(at, "values"),
                       a->sparse_count, a->width, &a->sparse_values) &&
           check_places(all, a, places_at);
}

static bool read_accessor(gltf_accessors *all, const gltf_item *item, size_t width,
                          gltf_accessor *a)
{
    gltf_file *f = all->file;
    const char *type = json_string_value(json_object_get(item->json, "type"));
    if (!type || strcmp(type, type_names[width]) != 0)
        return problem_fail(f->err, PROBLEM_INVALID, PATH_KEY(&item->at, "type"),
                            "expected %s; " GLTF_REPAIR, type_names[width]);
    const json_t *sparse = json_object_get(item->json, "sparse");
    a->width = width;
    a->is_normalized = width > 1 && json_is_true(json_object_get(item->json, "normalized"));
    return gltf_whole(f, item->json, &item->at, "count", &a->count) &&
           read_component(f, item->json, &item->at, width == 1, &a->dense) &&
           (!json_object_get(item->json, "bufferView") ||
            find_column(f, item->json, &item->at, a->count, width, &a->dense)) &&
           (!sparse || read_sparse(all, sparse, PATH_KEY(&item->at, "sparse"), a));
}

const gltf_accessor *gltf_accessor_open(gltf_accessors *all, const json_t *object,
                                        const field_path *from, const char *key, size_t width)
{
    gltf_file *f = all->file;
    gltf_item item;
    if (!gltf_follow_key(f, object, from, key, "accessors", &item))
        return NULL;
    if (!all->items)
        all->items = arena_alloc(&f->memory, json_array_size(json_object_get(f->root, "accessors")),
                                 sizeof *all->items);
    if (!all->items) {
        problem_no_memory(f->err);
        return NULL;
    }
    gltf_accessor *a = &all->items[item.at.index];
    return a->width == width || read_accessor(all, &item, width, a) ? a : NULL;
}

/* Where `element` is among the sparse places, or their count. */
static size_t find_sparse(const gltf_accessor *a, size_t element)
{
    for (size_t low = 0, high = a->sparse_count; low < high;) {
        const size_t middle = (low + high) / 2;
        const size_t place = (size_t)number_at(&a->sparse_places, middle, 0);
        if (place == element)
            return middle;
        if (place > element)
            high = middle;
        else
            low = middle + 1;
    }
    return a->sparse_count;
}

void gltf_accessor_read(const gltf_accessor *a, size_t element, double *numbers)
{
    const size_t entry = find_sparse(a, element);
    const gltf_component *c = a->dense.component;
    for (size_t i = 0; i < a->width; i++) {
        numbers[i] = entry < a->sparse_count ? number_at(&a->sparse_values, entry, i)
                                             : number_at(&a->dense, element, i);
        if (a->is_normalized && c->kind != FLOATING)
            numbers[i] = max_of(numbers[i] / c->unit, -1);
    }
}
