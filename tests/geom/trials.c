#include "tests/geom/trials.h"

#include <stdlib.h>

double random_between(rng *r, double low, double high)
{
    return low + (high - low) * rng_uniform(r);
}

dvec3 random_point(rng *r, double half_size)
{
    const double x = random_between(r, -1, 1), y = random_between(r, -1, 1);
    return vec_scale((dvec3){x, y, random_between(r, -1, 1)}, half_size);
}

dvec3 random_direction(rng *r)
{
    return vec_unit_or(random_point(r, 1), (dvec3){1, 0, 0});
}

sweep ray_through(dvec3 from, dvec3 to)
{
    return (sweep){.origin = from,
                   .direction = vec_unit_or(vec_sub(to, from), (dvec3){1, 0, 0}),
                   .range = 2 * vec_distance(from, to)};
}

descent follow_gap(double (*gap)(const void *context, double at), const void *context, double end)
{
    double low = 0, high = end;
    for (int i = 0; i < 100; i++) {
        const double third = (high - low) / 3;
        if (gap(context, low + third) <= gap(context, high - third))
            high -= third;
        else
            low += third;
    }
    const double least = gap(context, high);
    low = 0;
    for (int i = 0; i < 60; i++) {
        const double middle = (low + high) / 2;
        *(gap(context, middle) > 0 ? &low : &high) = middle;
    }
    return (descent){least, high};
}

level *level_of(const dvec3 *corners, size_t triangle_count)
{
    static const char *const materials[] = {"stone", "glass"};
    mesh_triangle *triangles = calloc(triangle_count + 1, sizeof *triangles);
    ck_assert_ptr_nonnull(triangles);
    for (uint32_t i = 0; i < triangle_count; i++)
        triangles[i] = (mesh_triangle){{3 * i, 3 * i + 1, 3 * i + 2}, i % 2};
    level *l =
        level_create(&(mesh){corners, 3 * triangle_count, triangles, triangle_count, materials, 2});
    free(triangles);
    ck_assert_ptr_nonnull(l);
    return l;
}
