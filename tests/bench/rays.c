/* Times queries against a level on one thread: make bench-rays [ARGS=level.obj]. Lengths assume
 * metres. Without a file it makes a town on rolling ground. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "service/base/buffer.h"
#include "service/base/maths.h"
#include "service/base/rng.h"
#include "service/base/vec.h"
#include "service/codec/mesh_file.h"

enum { QUERIES = 200000, ROUNDS = 9, GROUND_CELLS = 80, BUILDINGS = 1000 };

typedef struct {
    const char *name;
    double range, radius;
    bool any_will_do;
} query_kind;

static const query_kind kinds[] = {
    {"ray, 200 m", 200, 0, false},
    {"any hit, 200 m", 200, 0, true},
    {"sweep, 0.5 m, radius 0.1", 0.5, 0.1, false},
    {"sweep, 30 m, radius 0.1", 30, 0.1, false},
};

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void write_town(buffer *obj)
{
    const int row = GROUND_CELLS + 1;
    for (int y = 0; y < row; y++)
        for (int x = 0; x < row; x++)
            buffer_format(obj, "v %d %d %.4f\n", 2 * x, 2 * y,
                          maths_sin_cos(0.3 * x).sin + maths_sin_cos(0.2 * y).cos);
    for (int first = 1; first < GROUND_CELLS * row; first++)
        if (first % row != 0)
            buffer_format(obj, "f %d %d %d %d\n", first, first + 1, first + row + 1, first + row);

    rng r = {1};
    for (int i = 0; i < BUILDINGS; i++) {
        const double x = 2 * GROUND_CELLS * rng_uniform(&r), y = 2 * GROUND_CELLS * rng_uniform(&r);
        const double width = 0.5 + 3 * rng_uniform(&r), height = 3 + 9 * rng_uniform(&r);
        for (int corner = 0; corner < 8; corner++)
            buffer_format(obj, "v %.4f %.4f %.4f\n", corner & 1 ? x + width : x,
                          corner & 2 ? y + width : y, corner & 4 ? height : -2);
        buffer_text(obj, "f -8 -7 -3 -4\nf -7 -5 -1 -3\nf -5 -6 -2 -1\nf -6 -8 -4 -2\n"
                         "f -4 -3 -1 -2\n");
    }
}

static bool read_file(const char *path, buffer *content)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char chunk[65536];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_append(content, chunk, size);
    const bool ok = !ferror(file);
    return fclose(file) == 0 && ok;
}

static dvec3 random_direction(rng *r)
{
    const double x = rng_gaussian(r), y = rng_gaussian(r), z = rng_gaussian(r);
    return vec_unit_or((dvec3){x, y, z}, (dvec3){0, 0, 1});
}

/* From a metre off a random triangle, in a random direction: no two in a row share a cache line or
 * a branch's history. */
static void make_paths(const mesh *m, sweep *paths)
{
    rng r = {2};
    for (size_t i = 0; i < QUERIES; i++) {
        const uint32_t *corners = m->triangles[rng_next(&r) % m->triangle_count].corners;
        const dvec3 a = m->vertices[corners[0]], b = m->vertices[corners[1]];
        const dvec3 center = vec_lerp(vec_lerp(a, b, 0.5), m->vertices[corners[2]], 1.0 / 3);
        paths[i] = (sweep){.origin = vec_add(center, random_direction(&r))};
        paths[i].direction = random_direction(&r);
    }
}

static int compare_doubles(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void measure(const level *l, const query_kind *kind, sweep *paths)
{
    for (size_t i = 0; i < QUERIES; i++) {
        paths[i].range = kind->range;
        paths[i].radius = kind->radius;
    }
    double times[ROUNDS];
    size_t hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = seconds_now();
        level_hit hit;
        for (size_t i = 0; i < QUERIES; i++)
            hits += kind->any_will_do ? level_blocks(l, &paths[i], (level_filter){0})
                                      : level_cast(l, &paths[i], (level_filter){0}, &hit);
        times[round] = seconds_now() - start;
    }
    qsort(times, ROUNDS, sizeof *times, compare_doubles);
    printf("%-26s %6.0f ns a query, %3.0f%% hit\n", kind->name, 1e9 * times[ROUNDS / 2] / QUERIES,
           100.0 * (double)hits / (ROUNDS * QUERIES));
}

int main(int argc, char **argv)
{
    buffer file = {0};
    if (argc < 2) {
        write_town(&file);
    } else if (!read_file(argv[1], &file)) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    problem err = {.detail = "out of memory"};
    const double start = seconds_now();
    level *l = file.failed ? NULL : mesh_file_load(file.bytes, file.size, SIZE_MAX, &err);
    const double load_time = seconds_now() - start;
    buffer_release(&file);
    sweep *paths = l ? calloc(QUERIES, sizeof *paths) : NULL;
    if (!paths) {
        (void)fprintf(stderr, "%s\n", err.detail);
        level_release(l);
        return EXIT_FAILURE;
    }
    printf("%zu triangles, read and built in %.0f ms; medians of %d rounds of %d queries\n",
           level_describe(l)->triangles, 1e3 * load_time, ROUNDS, QUERIES);
    make_paths(level_mesh(l), paths);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        measure(l, &kinds[i], paths);
    free(paths);
    level_release(l);
    return EXIT_SUCCESS;
}
