#include "tests/speed/match_casts.h"

#include <string.h>

#include "service/base/vec.h"

#define EYE_HEIGHT 1.6
#define RIFLE_RANGE 100.0

static void record_lanes(match_casts *m, const crowd *c, int number, const msg_tick_reply *reply)
{
    for (size_t i = 0; i < CROWD_FULL; i++) {
        const dvec3 eye = vec_add(crowd_feet(c, i, number), (dvec3){0, 0, EYE_HEIGHT});
        const dvec3 center =
            vec_add(crowd_feet(c, c->beats[i].enemy, number), (dvec3){0, 0, PEER_ACTOR_HEIGHT / 2});
        m->casts[i] =
            (peer_cast){rival_vector(eye), rival_vector(vec_sub(center, eye)), 0, (int32_t)i};
        m->verdicts[i] = reply->lanes.items[i].verdict;
    }
    m->count = CROWD_FULL;
}

static void add(match_casts *m, peer_cast cast, int32_t fate)
{
    REQUIRE(m->count < MATCH_MOST_CASTS, "a tick had too many bullets");
    m->casts[m->count] = cast;
    m->fates[m->count++] = fate;
}

void match_casts_record(match_casts *m, const crowd *c, int number, msg_live_bullet_list flying,
                        const msg_tick_reply *reply)
{
    rival_feet(c, number, m->feet);
    record_lanes(m, c, number, reply);
    for (size_t i = 0; i < flying.count; i++)
        add(m, rival_step(&flying.items[i]), rival_fate(reply->events, flying.items[i].bullet_id));

    size_t projectiles = flying.count;
    for (size_t i = 0; i < reply->events.count; i++) {
        if (reply->events.items[i].type != EVENT_TYPE_BULLET_SPAWN)
            continue;
        const msg_bullet_spawn_event *e = &reply->events.items[i].bullet_spawn;
        peer_cast cast = rival_step(&(msg_live_bullet){.position = e->position,
                                                       .velocity = e->velocity,
                                                       .owner = e->owner,
                                                       .has.owner = true});
        if (strcmp(e->bullet, "bolt") == 0) {
            projectiles++;
        } else {
            cast.step = rival_vector(vec_scale(e->velocity, RIFLE_RANGE));
            cast.radius = 0;
        }
        add(m, cast, rival_fate(reply->events, e->bullet_id));
    }
    REQUIRE(projectiles == MATCH_PROJECTILES, "a tick had %zu projectiles", projectiles);
}

/* A ray cannot tell a friend who is near the lane, or see past anyone who is in it. */
static void compare_lane(agreement *a, size_t shooter, msg_verdict verdict, int32_t what)
{
    const bool is_friend = what >= 0 && (size_t)what % 2 == shooter % 2;
    if (verdict == VERDICT_CLEAR || verdict == VERDICT_GRAZING)
        agreement_add(a, what >= 0 && !is_friend);
    else if (verdict == VERDICT_BLOCKED_BY_GEOMETRY && (what < 0 || is_friend))
        agreement_add(a, what == PEER_LEVEL);
}

double match_casts_run(const match_casts *m, const rival *r, const peer_place *places,
                       match_agreement *tally)
{
    peer_hit hits[MATCH_MOST_CASTS];
    const double start = measure_wall_ns();
    if (places)
        r->library->place_bodies(r->scene, places);
    else
        r->library->move(r->scene, m->feet);
    r->library->first_hits(r->scene, m->casts, m->count, hits);
    const double spent = measure_wall_ns() - start;
    for (size_t i = 0; i < CROWD_FULL; i++)
        compare_lane(&tally->lanes, i, m->verdicts[i], hits[i].what);
    for (size_t i = CROWD_FULL; i < m->count; i++)
        agreement_add_contact(&tally->contacts, m->fates[i], hits[i].what);
    return spent;
}
