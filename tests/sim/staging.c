#include "tests/sim/staging.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/maths.h"

const pacing pacings[PACING_COUNT] = {
    {60, false}, {10, false}, {144, false}, {60, true}, {20, true}};

double random_in(rng *r, double low, double high)
{
    return low + (high - low) * rng_uniform(r);
}

dvec3 random_vector(rng *r, double half_size)
{
    const double x = random_in(r, -1, 1), y = random_in(r, -1, 1);
    return vec_scale((dvec3){x, y, random_in(r, -1, 1)}, half_size);
}

dquat random_rotation(rng *r)
{
    const dvec3 axis = random_vector(r, 1);
    return rotation_unit((dquat){axis.x, axis.y, axis.z, random_in(r, -1, 1)});
}

const char *vector_text(dvec3 v)
{
    return text("[%.17g,%.17g,%.17g]", v.x, v.y, v.z);
}

const char *rotation_text(dquat q)
{
    return text("[%.17g,%.17g,%.17g,%.17g]", q.x, q.y, q.z, q.w);
}

dquat turn_about(dvec3 axis, double degrees)
{
    const double half = degrees * MATHS_RADIANS / 2;
    return (dquat){axis.x * sin(half), axis.y * sin(half), axis.z * sin(half), cos(half)};
}

const char *yawed(double degrees)
{
    return rotation_text(turn_about((dvec3){0, 0, 1}, degrees));
}

static const char *converted(const frame *f, char tag, dvec3 v)
{
    const dvec3 turned = basis_out(&f->axes, (dvec3){v.x, -v.y, v.z});
    const double handedness = vec_dot(vec_cross(f->axes.right, f->axes.forward), f->axes.up);
    if (tag == 'L')
        return text("%.17g", v.x * f->per_metre);
    if (tag == 'R')
        return rotation_text(turn_about(vec_unit_or(turned, v), handedness * vec_length(v)));
    const dvec3 size = vec_max(turned, vec_scale(turned, -1));
    return vector_text(vec_scale(tag == 'P' ? turned : tag == 'S' ? size : v, f->per_metre));
}

const char *in_frame(int index, const char *json)
{
    const char *done = "";
    for (const char *tag; (tag = strpbrk(json, "PSOLRF"));) {
        double v[3] = {0};
        char *end = (char *)tag + 1;
        for (size_t i = 0; *tag != 'F' && i < 3 && *end != ']'; i++)
            v[i] = strtod(end + 1, &end);
        done = text("%s%.*s%s", done, (int)(tag - json), json,
                    *tag == 'F'
                        ? text("'%s'", msg_frame_names[index])
                        : converted(frame_of((msg_frame)index), *tag, (dvec3){v[0], v[1], v[2]}));
        json = end + (*tag != 'F');
    }
    return text("%s%s", done, json);
}

const char *box_obj(dvec3 min, dvec3 max)
{
    const char *corners = "";
    for (int i = 0; i < 8; i++)
        corners = text("%sv %.17g %.17g %.17g\n", corners, i & 1 ? max.x : min.x,
                       i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    return text("%sf -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\n"
                "f -7 -5 -1 -3\n",
                corners);
}

const char *box_as(int form, dvec3 half_size)
{
    if (form == AS_BOX)
        return text("'half_size':%s", vector_text(half_size));
    if (form == AS_SHAPES)
        return text("'shapes':[{'box':{'center':[0,0,0],'half_size':%s}}]", vector_text(half_size));
    setup()->mesh = box_obj(vec_scale(half_size, -1), half_size);
    return "'mesh':'slab','mesh_digest':'0'";
}

void move_obstacle(game *g, motion *m, double until, pacing pace)
{
    const double from = world_time(g->world);
    double time = from;
    for (int step = 1; time < until; step++) {
        time = from + step / pace.rate < until - 1e-9 ? from + step / pace.rate : until;
        const transform place = motion_at(m, time - from);
        if (pace.is_realtime)
            call(g, "tick", "{'time':%.17g,'continuous':true}", time);
        EXPECT(call(g, "tick",
                    "{'time':%.17g,'continuous':%s,'obstacles':[{'id':1,'center':%s,"
                    "'rotation':%s}]}",
                    time, pace.is_realtime ? "true" : "false", vector_text(place.position),
                    rotation_text(place.rotation)),
               "{'rejected':[]}");
    }
    *m = motion_after(m, until - from);
}

motion moving(dvec3 center, dvec3 velocity, double degrees_a_second)
{
    return (motion){
        {center, ROTATION_IDENTITY}, velocity, {0, 0, degrees_a_second * MATHS_RADIANS}};
}

json_t *ray_east(game *g, dvec3 origin, const char *members)
{
    return pick(call(g, "trace", "{'rays':[{'origin':%s,'direction':[1,0,0],'ignore':[1]%s%s}]}",
                     vector_text(origin), *members ? "," : "", members),
                "hits.0");
}

json_t *first_bullet(game *g)
{
    return pick(call(g, "bullets", "{}"), "bullets.0");
}
