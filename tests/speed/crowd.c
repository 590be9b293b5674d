#include "tests/speed/crowd.h"

#include "service/base/vec.h"
#include "tests/speed/measure.h"

#define NEAREST_FIGHT 12.0
#define FARTHEST_FIGHT 30.0
#define SQUAD_REACH 7.0
#define BEAT_LENGTH 3.0
#define LEAST_ELBOW_ROOM 3.0
enum { TRIES_A_BEAT = 200, TRIES_A_FIGHT = 100000 };

static dvec3 level_step(rng *r, double length)
{
    const dvec3 any = stage_random_direction(r);
    return vec_scale(vec_unit_or((dvec3){any.x, any.y, 0}, (dvec3){1, 0, 0}), length);
}

static dvec3 middle_of(const beat *b)
{
    return vec_lerp(b->from, b->to, 0.5);
}

static bool has_elbow_room(const beat *beats, size_t actor)
{
    for (size_t i = 0; i < actor; i++)
        if (vec_distance(middle_of(&beats[actor]), middle_of(&beats[i])) < LEAST_ELBOW_ROOM)
            return false;
    return true;
}

static bool find_beat(const stage *s, rng *r, dvec3 post, beat *beats, size_t actor)
{
    beat *b = &beats[actor];
    for (int tries = 0; tries < TRIES_A_BEAT; tries++) {
        b->from = vec_add(post, level_step(r, SQUAD_REACH * sqrt(rng_uniform(r))));
        b->to = vec_add(b->from, level_step(r, BEAT_LENGTH));
        b->beats_a_second = (2 + 3 * rng_uniform(r)) / BEAT_LENGTH;
        b->phase = 2 * rng_uniform(r);
        if (stage_settle(s, &b->from) && stage_settle(s, &b->to) && has_elbow_room(beats, actor) &&
            stage_is_open(s, post, b->from, 0) && stage_is_open(s, b->from, b->to, 0.4))
            return true;
    }
    return false;
}

/* The two squads' posts are in sight of each other. Their members may not be. */
static bool find_fight(const stage *s, rng *r, beat *beats, size_t first)
{
    dvec3 posts[2];
    posts[0] = stage_random_place(s, r);
    posts[1] = stage_random_place(s, r);
    const double apart = vec_distance(posts[0], posts[1]);
    bool found = apart >= NEAREST_FIGHT && apart <= FARTHEST_FIGHT &&
                 stage_is_open(s, posts[0], posts[1], 0.5);
    for (size_t i = first; found && i < first + CROWD_FIGHT; i++)
        found = find_beat(s, r, posts[i % 2], beats, i);
    return found;
}

static size_t least_screened_enemy(const beat *beats, size_t actor)
{
    const size_t first = actor - actor % CROWD_FIGHT;
    size_t best = 0;
    double widest = -1;
    for (size_t enemy = first + (actor + 1) % 2; enemy < first + CROWD_FIGHT; enemy += 2) {
        double gap = INFINITY;
        for (size_t mate = first + actor % 2; mate < first + CROWD_FIGHT; mate += 2) {
            const dvec3 place = middle_of(&beats[mate]);
            const dvec3 nearest =
                vec_nearest_on_segment(middle_of(&beats[actor]), middle_of(&beats[enemy]), place);
            gap = mate == actor ? gap : min_of(gap, vec_distance(place, nearest));
        }
        if (gap > widest) {
            widest = gap;
            best = enemy;
        }
    }
    return best;
}

crowd crowd_create(const stage *s, size_t count)
{
    crowd c = {measure_alloc(count, sizeof *c.beats), .count = count};
    rng r = {3};
    for (size_t first = 0; first < count && first < CROWD_FULL; first += CROWD_FIGHT)
        for (int tries = 0; !find_fight(s, &r, c.beats, first); tries++)
            REQUIRE(tries < TRIES_A_FIGHT, "the level has no room for %zu actors to fight", count);
    for (size_t i = CROWD_FULL; i < count; i++) {
        const dvec3 offset = stage_tile_offset(s, (int)(i / CROWD_FULL));
        c.beats[i] = c.beats[i % CROWD_FULL];
        c.beats[i].from = vec_add(c.beats[i].from, offset);
        c.beats[i].to = vec_add(c.beats[i].to, offset);
    }
    for (size_t i = 0; i < count; i++)
        c.beats[i].enemy = least_screened_enemy(c.beats, i);
    return c;
}

void crowd_destroy(crowd *c)
{
    mem_free(c->beats);
}

dvec3 crowd_feet(const crowd *c, size_t actor, int ticks)
{
    const beat *b = &c->beats[actor];
    const double run = b->phase + b->beats_a_second * TICK_SECONDS * ticks;
    return vec_lerp(b->from, b->to, fabs(run - 2 * floor(run / 2) - 1));
}

void crowd_pose(const crowd *c, int ticks, msg_actor *entries)
{
    for (size_t i = 0; i < c->count; i++)
        entries[i] = (msg_actor){.id = (int64_t)i + 1,
                                 .position = crowd_feet(c, i, ticks),
                                 .has = {.id = true, .position = true, .aim = true}};
    for (size_t i = 0; i < c->count; i++) {
        dvec3 gaze = vec_sub(entries[c->beats[i].enemy].position, entries[i].position);
        gaze.z -= 0.5; /* From the eye to the chest. */
        entries[i].aim = vec_unit_or(gaze, (dvec3){1, 0, 0});
    }
}

void crowd_write(const crowd *c, buffer *json)
{
    buffer_text(json, "\"actors\":[");
    for (size_t i = 0; i < c->count; i++) {
        const dvec3 feet = crowd_feet(c, i, 0);
        buffer_format(json,
                      "%s{\"id\":%zu,\"team\":%zu,\"position\":[%.17g,%.17g,%.17g],"
                      "\"weapons\":[\"rifle\",\"rocket_launcher\"]}",
                      i ? "," : "", i + 1, i % 2, feet.x, feet.y, feet.z);
    }
    buffer_text(json, "]");
}
