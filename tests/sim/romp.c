#include "tests/sim/romp.h"

enum { BOXES = 24, STAIRS = 8 };

/* The order in which arguments are evaluated differs between compilers, so draws are made first. */
static void draw(firefight *f, int *numbers, size_t count, int low, int high)
{
    for (size_t i = 0; i < count; i++)
        numbers[i] = low + (int)(rng_next(&f->random) % (uint64_t)(high - low + 1));
}

static void put_obstacles(firefight *f)
{
    buffer_text(&f->text, "{'id':1,'min':[-23,-23,8],'max':[23,23,8]}");
    for (int i = 1; i <= STAIRS; i++)
        buffer_format(&f->text, ",{'id':%d,'min':[%de-1,-4,0],'max':[12,-1,%de-1]}", 10 + i,
                      40 + 3 * i, 2 * i);
    for (int i = 0; i < BOXES; i++) {
        int place[2], size[3], turn[3];
        draw(f, place, 2, -12, 12);
        draw(f, size, 3, 1, 20);
        draw(f, turn, 3, -9, 9);
        buffer_format(&f->text,
                      ",{'id':%d,'center':[%d,%d,0],'half_size':[%de-1,%de-1,%de-1],"
                      "'rotation':[%d,%d,%d,12]}",
                      20 + i, place[0], place[1], size[0], size[1], size[2] / (1 + i % 3),
                      i % 2 * turn[0], i % 2 * turn[1], turn[2]);
    }
}

const char *romp_begin(firefight *f, uint64_t seed)
{
    static const char *const weapons[] = {"rocket_launcher", "shotgun", "railgun", "longbow"};
    *f = (firefight){.random = {seed}};
    buffer_format(&f->text, "{'seed':%d,'obstacles':[", (int)(seed % 1000));
    put_obstacles(f);
    buffer_text(&f->text, "],'actors':[");
    for (int id = 1; id <= ROMP_ACTORS; id++)
        buffer_format(&f->text,
                      "%s{'id':%d,'team':%d,'driven':true,'health':1e6,'position':[%d,%d,5],"
                      "'weapons':['%s'],'rewind':0.%02d,'movement':{'run_speed':%d}}",
                      id > 1 ? "," : "", id, id % 2, 2 * id - 9, id % 3 * 3 - 3, weapons[id % 4],
                      id * 3, 4 + id);
    buffer_append(&f->text, "]}", 3);
    return f->text.bytes;
}

static void put_command(firefight *f, int at_ms)
{
    int who[2], way[2], choices[3];
    draw(f, who, 2, 1, ROMP_ACTORS);
    draw(f, way, 2, -3, 3);
    draw(f, choices, 3, 0, 3);
    buffer_format(&f->text, "{'actor':%d,'at':%de-3,", who[0], at_ms);
    if (choices[0] == 0)
        buffer_format(&f->text, "'do':'fire','target':%d}", who[1]);
    else
        buffer_format(&f->text, "'do':'move','direction':[%d,%d,0],'run':%s,'jump':%s}", way[0],
                      way[1], choices[1] ? "true" : "false", choices[2] ? "false" : "true");
}

/* Every other shove is at up to 90 km/s, and is undone by the next tick. */
static void put_shove(firefight *f)
{
    int way[3] = {0};
    if (f->calls % 5 == 0)
        draw(f, way, 3, -9, 9);
    const int power = f->calls % 10 < 5 ? f->calls / 10 % 4 + 1 : 0;
    if (f->calls % 5 == 0 || f->calls % 10 == 1)
        buffer_format(&f->text, "{'id':%d,'velocity':[%de%d,%de%d,%de%d]}",
                      1 + f->calls / 5 % ROMP_ACTORS, way[0], power, way[1], power, way[2], power);
}

const char *romp_next(firefight *f)
{
    int gaps[4];
    draw(f, gaps, 4, 1, 60);
    f->calls++;
    f->text.size = 0;
    buffer_text(&f->text, "{'commands':[");
    for (size_t i = 0; i < 3; i++) {
        buffer_text(&f->text, i ? "," : "");
        put_command(f, f->milliseconds += gaps[i]);
    }
    buffer_format(&f->text, "],'time':%de-3,'actors':[", f->milliseconds += gaps[3]);
    put_shove(f);
    buffer_append(&f->text, "]}", 3);
    return f->text.bytes;
}
