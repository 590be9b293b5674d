#include "tests/speed/town.h"

#include "proto/values.h"
#include "service/base/maths.h"
#include "service/base/rng.h"

enum { SIDE_METRES = 96, BUILDINGS = 400 };

static void write_ground(buffer *obj)
{
    const int row = SIDE_METRES + 1;
    for (int y = 0; y < row; y++)
        for (int x = 0; x < row; x++)
            buffer_format(obj, "v %d %d %.4f\n", x, y,
                          0.4 * (maths_sin_cos(0.15 * x).sin + maths_sin_cos(0.1 * y).cos));
    for (int first = 1; first < SIDE_METRES * row; first++)
        if (first % row != 0)
            buffer_format(obj, "f %d %d %d %d\n", first, first + 1, first + row + 1, first + row);
}

static void write_walls(buffer *obj, dvec3 min, dvec3 max)
{
    for (int corner = 0; corner < 8; corner++)
        buffer_format(obj, "v %.4f %.4f %.4f\n", corner & 1 ? max.x : min.x,
                      corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z);
    buffer_text(obj, "f -8 -7 -3 -4\nf -7 -5 -1 -3\nf -5 -6 -2 -1\nf -6 -8 -4 -2\n");
}

void town_write(buffer *obj)
{
    write_ground(obj);
    write_walls(obj, (dvec3){0, 0, -2}, (dvec3){SIDE_METRES, SIDE_METRES, 12});
    rng r = {1};
    for (int i = 0; i < BUILDINGS; i++) {
        const double width = 0.5 + 2 * rng_uniform(&r), height = 3 + 9 * rng_uniform(&r);
        const double x = (SIDE_METRES - width) * rng_uniform(&r);
        const double y = (SIDE_METRES - width) * rng_uniform(&r);
        write_walls(obj, (dvec3){x, y, -2}, (dvec3){x + width, y + width, height});
        buffer_text(obj, "f -4 -3 -1 -2\n");
    }
}
