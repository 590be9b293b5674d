#include "tests/speed/rival.h"

#include <string.h>

#include "service/base/vec.h"

static peer_mesh translate_mesh(const level *l)
{
    const mesh *m = level_mesh(l);
    peer_vector *vertices = measure_alloc(m->vertex_count, sizeof *vertices);
    uint32_t *corners = measure_alloc(3 * m->triangle_count, sizeof *corners);
    for (size_t i = 0; i < m->vertex_count; i++)
        vertices[i] = rival_vector(m->vertices[i]);
    for (size_t i = 0; i < m->triangle_count; i++)
        memcpy(corners + 3 * i, m->triangles[i].corners, sizeof m->triangles[i].corners);
    return (peer_mesh){vertices, m->vertex_count, corners, m->triangle_count};
}

static void release_mesh(const peer_mesh *m)
{
    mem_free((void *)m->vertices);
    mem_free((void *)m->corners);
}

rival rival_create(const peer *p, const level *l, size_t actors)
{
    if (!p)
        return (rival){0};
    const peer_mesh m = translate_mesh(l);
    void *scene = p->create(&m, actors);
    release_mesh(&m);
    return (rival){p, scene};
}

void rival_add_bodies(const rival *r, const peer_body *bodies, size_t count, const level *shape)
{
    if (!r->library)
        return;
    const peer_mesh m = translate_mesh(shape);
    r->library->add_bodies(r->scene, bodies, count, &m);
    release_mesh(&m);
}

void rival_destroy(rival *r)
{
    if (r->library)
        r->library->destroy(r->scene);
}

peer_vector rival_vector(dvec3 v)
{
    return (peer_vector){(float)v.x, (float)v.y, (float)v.z};
}

void rival_feet(const crowd *c, int ticks, peer_vector feet[CROWD_FULL])
{
    for (size_t i = 0; i < CROWD_FULL; i++)
        feet[i] = rival_vector(crowd_feet(c, i, ticks));
}

peer_cast rival_step(const msg_live_bullet *bullet)
{
    return (peer_cast){
        rival_vector(bullet->position), rival_vector(vec_scale(bullet->velocity, TICK_SECONDS)),
        (float)PROJECTILE_RADIUS, bullet->has.owner ? (int32_t)bullet->owner - 1 : PEER_NOTHING};
}

int32_t rival_fate(msg_event_list events, int64_t bullet_id)
{
    for (const msg_event *e = events.items; e < events.items + events.count; e++) {
        if (e->type == EVENT_TYPE_HIT && e->hit.bullet_id == bullet_id)
            return (int32_t)e->hit.victim - 1;
        if (e->type == EVENT_TYPE_IMPACT && e->impact.bullet_id == bullet_id)
            return PEER_LEVEL;
    }
    return PEER_NOTHING;
}

void agreement_add(agreement *a, bool agrees)
{
    a->compared++;
    a->agreed += agrees;
}

void agreement_add_contact(agreement *a, int32_t ours, int32_t theirs)
{
    if (ours != PEER_NOTHING || theirs != PEER_NOTHING)
        agreement_add(a, ours == theirs);
}

double agreement_require(const agreement *a, double least, const char *peer_name,
                         const char *subject)
{
    const double percent = 100 * (double)a->agreed / (double)a->compared;
    REQUIRE(percent >= least, "%s agrees on only %zu of %zu: %s", peer_name, a->agreed, a->compared,
            subject);
    return percent;
}
