#include "tests/speed/stage.h"

#include <stdint.h>
#include <stdio.h>

#include "service/base/vec.h"
#include "service/codec/mesh/mesh_file.h"
#include "tests/speed/measure.h"
#include "tests/speed/town.h"

#define STEP_HEIGHT 0.5
#define CHEST_HEIGHT 1.2
#define LEAST_FLOOR_NORMAL 0.8
#define TILE_GAP 2.0
enum { TRIES_A_PLACE = 100, TILES_A_ROW = 4 };

static const dvec3 up = {0, 0, 1};

static void read_file(const char *path, buffer *content)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "cannot open %s", path);
    char chunk[65536];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_append(content, chunk, size);
    const bool is_whole = !ferror(file);
    REQUIRE(fclose(file) == 0 && is_whole, "cannot read %s", path);
}

level *stage_read(const buffer *obj)
{
    problem err;
    REQUIRE(!obj->failed, "out of memory");
    level *l = mesh_file_load(obj->bytes, obj->size, SIZE_MAX, &err);
    REQUIRE(l, "the level: %s", err.detail);
    return l;
}

static double floor_area(const mesh *m, size_t triangle)
{
    const uint32_t *corners = m->triangles[triangle].corners;
    const dvec3 a = m->vertices[corners[0]];
    const dvec3 normal =
        vec_cross(vec_sub(m->vertices[corners[1]], a), vec_sub(m->vertices[corners[2]], a));
    return normal.z > LEAST_FLOOR_NORMAL * vec_length(normal) ? normal.z / 2 : 0;
}

/* `areas` holds the floor area up to and including each triangle. */
static dvec3 random_floor_point(const mesh *m, const double *areas, rng *r)
{
    const double wanted = areas[m->triangle_count - 1] * rng_uniform(r);
    size_t low = 0, high = m->triangle_count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (areas[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    const uint32_t *corners = m->triangles[low].corners;
    const dvec3 edge = vec_lerp(m->vertices[corners[1]], m->vertices[corners[2]], rng_uniform(r));
    return vec_lerp(m->vertices[corners[0]], edge, sqrt(rng_uniform(r)));
}

static void find_places(stage *s)
{
    const mesh *m = level_mesh(s->level);
    double *areas = measure_alloc(m->triangle_count, sizeof *areas), total = 0;
    for (size_t i = 0; i < m->triangle_count; i++)
        areas[i] = total += floor_area(m, i);
    rng r = {1};
    for (int found = 0, tries = 0; found < STAGE_PLACES; tries++) {
        REQUIRE(total > 0 && tries < TRIES_A_PLACE * STAGE_PLACES,
                "the level has too little floor to stand on; it must be in metres, with Z up");
        s->places[found] = random_floor_point(m, areas, &r);
        found += stage_settle(s, &s->places[found]);
    }
    mem_free(areas);
}

stage *stage_create(const char *path)
{
    stage *s = measure_alloc(1, sizeof *s);
    if (path)
        read_file(path, &s->file);
    else
        town_write(&s->file);
    s->level = stage_read(&s->file);
    find_places(s);
    return s;
}

void stage_destroy(stage *s)
{
    level_release(s->level);
    buffer_release(&s->file);
    mem_free(s);
}

dvec3 stage_tile_offset(const stage *s, int tile)
{
    const level_facts *facts = level_describe(s->level);
    const dvec3 size = vec_sub(facts->max, facts->min);
    const int column = tile % TILES_A_ROW, row = tile / TILES_A_ROW;
    return (dvec3){column * ceil(size.x + TILE_GAP), row * ceil(size.y + TILE_GAP), 0};
}

void stage_write_tiles(const stage *s, int count, buffer *obj)
{
    const mesh *m = level_mesh(s->level);
    for (int tile = 0; tile < count; tile++) {
        const dvec3 offset = stage_tile_offset(s, tile);
        for (size_t i = 0; i < m->vertex_count; i++) {
            const dvec3 v = vec_add(m->vertices[i], offset);
            buffer_format(obj, "v %.5f %.5f %.5f\n", v.x, v.y, v.z);
        }
        const size_t first = 1 + (size_t)tile * m->vertex_count;
        for (size_t i = 0; i < m->triangle_count; i++) {
            const uint32_t *c = m->triangles[i].corners;
            buffer_format(obj, "f %zu %zu %zu\n", first + c[0], first + c[1], first + c[2]);
        }
    }
}

dvec3 stage_random_place(const stage *s, rng *r)
{
    return s->places[rng_next(r) % STAGE_PLACES];
}

dvec3 stage_random_direction(rng *r)
{
    const double x = rng_gaussian(r), y = rng_gaussian(r), z = rng_gaussian(r);
    return vec_unit_or((dvec3){x, y, z}, up);
}

sweep stage_random_path(const level *l, rng *r, double range, double radius)
{
    const mesh *m = level_mesh(l);
    const uint32_t *corners = m->triangles[rng_next(r) % m->triangle_count].corners;
    const dvec3 edge = vec_lerp(m->vertices[corners[0]], m->vertices[corners[1]], 0.5);
    const dvec3 center = vec_lerp(edge, m->vertices[corners[2]], 1.0 / 3);
    const dvec3 origin = vec_add(center, stage_random_direction(r));
    return (sweep){origin, stage_random_direction(r), range, radius, false};
}

bool stage_settle(const stage *s, dvec3 *feet)
{
    const sweep down = {vec_along(*feet, up, STEP_HEIGHT), {0, 0, -1}, 2 * STEP_HEIGHT, 0, false};
    level_hit ground;
    if (!level_cast(s->level, &down, (level_filter){0}, &ground) ||
        floor_area(level_mesh(s->level), ground.triangle) == 0)
        return false;
    *feet = ground.touch.point;
    const sweep body = {vec_along(*feet, up, 0.7), up, 0.9, 0.4, false};
    return !level_blocks(s->level, &body, (level_filter){0});
}

bool stage_is_open(const stage *s, dvec3 from, dvec3 to, double radius)
{
    const sweep path = {vec_along(from, up, CHEST_HEIGHT), vec_unit_or(vec_sub(to, from), up),
                        vec_distance(from, to), radius, false};
    return !level_blocks(s->level, &path, (level_filter){0});
}
