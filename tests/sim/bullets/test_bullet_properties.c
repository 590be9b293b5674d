/* What holds for any bullets: none leaves a closed room, a wall costs the same as a mesh and as a
 * box, and slicing time changes nothing. */
#include <math.h>
#include <string.h>

#include "service/base/rng.h"
#include "tests/sim/game.h"

enum { ROOMS = 40, FIGHTS = 24, CROSSINGS = 400 };

/* A cube of half size 4 about the origin. Its walls have no thickness. */
#define ROOM_MESH                                                                                  \
    "v -4 -4 -4\nv 4 -4 -4\nv 4 4 -4\nv -4 4 -4\nv -4 -4 4\nv 4 -4 4\nv 4 4 4\nv -4 4 4\n"         \
    "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
#define ROOM_BOXES                                                                                 \
    "{'id':1,'min':[-4,-4,-4],'max':[-4,4,4]},{'id':2,'min':[4,-4,-4],'max':[4,4,4]},"             \
    "{'id':3,'min':[-4,-4,-4],'max':[4,-4,4]},{'id':4,'min':[-4,4,-4],'max':[4,4,4]},"             \
    "{'id':5,'min':[-4,-4,-4],'max':[4,4,-4]},{'id':6,'min':[-4,-4,4],'max':[4,4,4]},"
#define PARTITION                                                                                  \
    "{'id':7,'center':[1,0,0],'half_size':[0.03,2,2],'rotation':[0,0,1,4],"                        \
    "'material':'plywood'}"

static int roll(rng *r, int sides)
{
    return (int)(rng_next(r) % (uint64_t)sides);
}

/* One of several `|`-separated choices. */
static const char *one_of(rng *r, const char *choices)
{
    int count = 1;
    for (const char *c = choices; *c; c++)
        count += *c == '|';
    for (int skip = roll(r, count); skip > 0; skip--)
        choices = strchr(choices, '|') + 1;
    return text("%.*s", (int)strcspn(choices, "|"), choices);
}

/* Round numbers, so that corners, edges and instants coincide often. */
static const char *random_bullet(rng *r, const char *child)
{
    const char *const traits[] = {
        "'hitscan':true,'range':60|'speed':8|'speed':4|'speed':16|'speed':0|'speed':9000",
        "'gravity_scale':0|'gravity_scale':1|'acceleration':20|'homing':{'turn_rate':200}",
        "'radius':0|'radius':0|'radius':0.25|'radius':1|'radius':0.5,'map_radius':0",
        "'bounce':{'count':0}|'bounce':{'count':6,'restitution':1}|'bounce':{'count':12}",
        "'launch':{}|'launch':{'offset':[5,0,0]}|'launch':{'offset':[0,2,-2],'spread':60}|"
        "'count':2,'launch':{'yaw_step':90,'interval':0.25}",
        "'penetrate':{'actors':0}|'penetrate':{'actors':2,'power':2}|"
        "'penetrate':{'actors':-1},'hit_cooldown':0.3,'needs_sight':true",
        "'attack':{'damage':20}|'attack':{'damage':5,'splash':{'damage':9,'radius':3}}",
    };
    const char *members = "'lifetime':1.05";
    for (size_t i = 0; i < sizeof traits / sizeof traits[0]; i++)
        members = text("%s,%s", members, one_of(r, traits[i]));
    if (!child)
        return members;
    const char *pose = one_of(r, "hit|normal|reflect|hit_owner_forward");
    const char *source = one_of(r, "'radius':0|'radius':0|'radius':9|'from':'target','radius':3");
    return text("%s,'chain':{'bullet':'%s','pose':'%s'},"
                "'emitter':{'bullet':'%s','interval':0.5,%s}",
                members, child, pose, child, source);
}

static game *random_room(uint64_t seed, bool is_mesh)
{
    rng r = {seed};
    const char *first = random_bullet(&r, "second"), *second = random_bullet(&r, "third");
    setup()->obj = is_mesh ? ROOM_MESH : NULL;
    return ARMED(.bullet = first,
                 .bullets = text("'second':{%s},'third':{%s}", second, random_bullet(&r, NULL)),
                 .obstacles = is_mesh ? PARTITION : ROOM_BOXES PARTITION,
                 .actors = "{'id':2,'position':[2.9,-2.1,-1.3],'velocity':[-1.1,0.9,0]},"
                           "{'id':3,'position':[-2.2,1.3,0.1],'body':'human_hitboxes'}",
                 .shooter = "'position':[0,0,-1.6]", .mode = "'interval':0.37");
}

START_TEST(no_bullet_leaves_a_closed_room)
{
    size_t impacts = 0;
    for (int seed = 0; seed < ROOMS; seed++) {
        game *g = random_room((uint64_t)seed, _i);
        const char *const aims[] = {"1,1,1", "-1,0,0", "0,1,-1", "0.3,-0.7,0.2"};
        call(g, "spawn", "{'actor':1,'bullet':'round','lock':2,'aim':[%s]}", aims[seed % 4]);
        tick(g, 4, "");
        for (size_t i = 0; i < json_array_size(g->log); i++) {
            const json_t *event = json_array_get(g->log, i);
            impacts += pick(event, "outcome") != NULL;
            if (!pick(event, "position") || pick(event, "victim"))
                continue;
            const dvec3 at = vector(event, "position");
            if (fmax(fabs(at.x), fmax(fabs(at.y), fabs(at.z))) > 4 + 1e-9)
                ck_abort_msg("seed %d: %s", seed, json_text(event));
        }
        EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':0,'dropped':0}}");
        game_end(g);
    }
    ck_assert_uint_gt(impacts, 10 * ROOMS);
}
END_TEST

/* OBJ text for the plane at `x`, in tiles 2 m square. */
static const char *tiled_face(double x)
{
    const char *obj = "usemtl foam\n";
    for (int y = -12; y < 12; y += 2) {
        const char *row = "";
        for (int z = -16; z < 8; z += 2)
            row = text("%sv %g %d %d\nv %g %d %d\nv %g %d %d\nv %g %d %d\nf -4 -3 -2 -1\n", row, x,
                       y, z, x, y + 2, z, x, y + 2, z + 2, x, y, z + 2);
        obj = text("%s%s", obj, row);
    }
    return obj;
}

/* Throws a seeded bullet through the wall; returns what is left of its damage beyond. */
static double damage_beyond(game *g, int seed)
{
    rng r = {(uint64_t)seed};
    const double speed = 6 + 20 * rng_uniform(&r), radius = roll(&r, 3) * 0.2;
    const double y = 3 * rng_uniform(&r) - 1.5, z = 2 * rng_uniform(&r) - 1;
    call(g, "update", "{'arsenal':{'bullets':{'round':{'speed':%f,'radius':%g}}}}", speed, radius);
    json_array_clear(g->log);
    call(g, "spawn", "{'bullet':'round','origin':[1,0,0],'aim':[1,%f,%f]}", y, z);
    call(g, "tick", "{'dt':3}");
    const json_t *impacts = events(g, "'type':'impact'");
    ck_assert_msg(holds(impacts, "[{'outcome':'penetrate'}]", 0), "seed %d: %s", seed,
                  json_text(impacts));
    return damage_to(g, 2);
}

static game *walled_range(const char *obstacles)
{
    return ARMED(.bullet = "'gravity_scale':1,'penetrate':{'power':10},'attack':{'damage':100}",
                 .obstacles = obstacles, .materials = "'foam':{'resistance':1}",
                 .shooter = "'position':[-9,0,0]", .world = "'rules':{'track_health':false}",
                 .actors = "{'id':2,'shapes':[{'box':{'center':[6,0,0],'half_size':[1,99,99]}}]}");
}

START_TEST(a_wall_is_paid_for_once_and_costs_the_same_as_a_mesh_and_as_a_box)
{
    game *box = walled_range("{'id':1,'min':[2,-12,-16],'max':[2.5,12,8],'material':'foam'}");
    setup()->obj = text("%s%s", tiled_face(2), tiled_face(2.5));
    game *mesh = walled_range("");
    for (int seed = 0; seed < CROSSINGS; seed++) {
        const double through_box = damage_beyond(box, seed),
                     through_mesh = damage_beyond(mesh, seed);
        ck_assert_msg(through_box > 80 && through_box <= 95 &&
                          fabs(through_box - through_mesh) < 1e-6,
                      "seed %d: %f and %f", seed, through_box, through_mesh);
    }
}
END_TEST

/* Actor 3 walks and turns evenly over 4 s, however often he is posed. */
static void play(game *g, rng *cuts, double longest)
{
    tick(g, 0, "{'actor':1,'do':'press','lock':3,'aim':[-0.83,0.41,0.29]}");
    for (double now = 0; now < 4;) {
        const double before = now;
        now = fmin(now + longest * (0.5 + rng_uniform(cuts) / 2), 4);
        call(g, "tick",
             "{'time':%.9f,'actors':[{'id':3,'position':[%.17g,1.3,0.1],"
             "'aim':[%.17g,%.17g,0]}],'commands':[%s]}",
             now, -2.2 + now / 3, cos(now * 0.35), sin(now * 0.35),
             before < 0.5 && now >= 0.5 ? "{'actor':1,'do':'release','at':0.5}" : "");
    }
}

START_TEST(the_events_are_the_same_however_time_is_sliced)
{
    size_t hits = 0;
    for (int seed = 0; seed < FIGHTS; seed++) {
        game *whole = random_room((uint64_t)seed + 1000, seed % 2);
        game *sliced = random_room((uint64_t)seed + 1000, seed % 2);
        rng cuts = {(uint64_t)seed};
        play(whole, &cuts, 99);
        play(sliced, &cuts, 0.2);
        for (size_t i = 0; i < json_array_size(whole->log); i++) {
            json_t *wanted = json_array_get(whole->log, i), *got = json_array_get(sliced->log, i);
            if (json_equal(wanted, got))
                continue;
            ck_assert_msg(holds(got, json_text(wanted), 1e-3) &&
                              fabs(number(got, "time") - number(wanted, "time")) <= 1e-4,
                          "seed %d: wanted %s\n got %s", seed, json_text(wanted), json_text(got));
        }
        ck_assert_uint_eq(json_array_size(sliced->log), json_array_size(whole->log));
        hits += json_array_size(events(whole, "'type':'hit'"));
        game_end(whole);
        game_end(sliced);
    }
    ck_assert_uint_gt(hits, 5 * FIGHTS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_bullet_leaves_a_closed_room, 0, 2);
    tcase_add_test(tests, a_wall_is_paid_for_once_and_costs_the_same_as_a_mesh_and_as_a_box);
    tcase_add_test(tests, the_events_are_the_same_however_time_is_sliced);
}
