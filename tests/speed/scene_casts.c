/* Rays and sphere sweeps against the level alone. */
#include "service/base/vec.h"
#include "tests/speed/rival.h"
#include "tests/speed/scenes.h"

#define TOLERANCE_METRES 0.01
enum { EMBREE, JOLT, BULLET, PEERS };
enum { ROUNDS = 48, QUERIES = 10000, BATCH = 250 };

static const struct {
    const char *name;
    const peer *library;
    size_t queries; /* Of each round. */
    double least_agreement;
} peers[PEERS] = {
    [EMBREE] = {"Embree, robust", &embree_peer, QUERIES, 99.9},
    [JOLT] = {"Jolt", &jolt_peer, QUERIES, 99.5},
    [BULLET] = {"Bullet", &bullet_peer, QUERIES / 20, 99},
};

typedef struct {
    const char *name;
    double range, radius;
    bool any_will_do;
    double bounds[PEERS];
} cast_kind;

static const cast_kind ray_kinds[] = {
    {"Closest-hit ray", RAY_RANGE, 0, false, {[EMBREE] = 0.9}},
    {"Any-hit ray", RAY_RANGE, 0, true, {[EMBREE] = 0.9}},
};
static const cast_kind sweep_kinds[] = {
    {"Sphere sweep, 0.5 m", 0.5, PROJECTILE_RADIUS, false, {[JOLT] = 3.5}},
    {"Sphere sweep, 30 m", 30, PROJECTILE_RADIUS, false, {[JOLT] = 3.5}},
};

typedef struct {
    const cast_kind *kind;
    sweep paths[QUERIES];
    peer_cast casts[QUERIES];
    peer_hit ours[QUERIES], theirs[QUERIES];
    samples our_times, their_times[PEERS];
    agreement agreements[PEERS];
} contest;

static bool takes_part(int who, const cast_kind *kind)
{
    return who != EMBREE || kind->radius == 0;
}

static void draw_queries(contest *c, const level *l, rng *r)
{
    for (size_t i = 0; i < QUERIES; i++) {
        const sweep path = c->paths[i] = stage_random_path(l, r, c->kind->range, c->kind->radius);
        c->casts[i] = (peer_cast){rival_vector(path.origin),
                                  rival_vector(vec_scale(path.direction, path.range)),
                                  (float)path.radius, PEER_NOTHING};
    }
}

static void run_ours(contest *c, const level *l)
{
    level_hit hit = {0};
    for (size_t first = 0; first < QUERIES; first += BATCH) {
        const double start = measure_cpu_ns();
        for (size_t i = first; i < first + BATCH; i++) {
            const bool found = c->kind->any_will_do
                                   ? level_blocks(l, &c->paths[i], (level_filter){0})
                                   : level_cast(l, &c->paths[i], (level_filter){0}, &hit);
            c->ours[i] = (peer_hit){found ? PEER_LEVEL : PEER_NOTHING,
                                    (float)(hit.touch.distance / c->kind->range)};
        }
        samples_add(&c->our_times, (measure_cpu_ns() - start) / BATCH);
    }
}

static void run_theirs(contest *c, int who, const rival *r)
{
    peer_query *query = c->kind->any_will_do ? r->library->any_hits : r->library->first_hits;
    for (size_t first = 0; first < peers[who].queries; first += BATCH) {
        const double start = measure_cpu_ns();
        query(r->scene, c->casts + first, BATCH, c->theirs + first);
        samples_add(&c->their_times[who], (measure_cpu_ns() - start) / BATCH);
    }
    for (size_t i = 0; i < peers[who].queries; i++) {
        const peer_hit ours = c->ours[i], theirs = c->theirs[i];
        if (who == BULLET && c->kind->radius > 0 && ours.what != PEER_NOTHING && ours.share == 0)
            continue; /* It does not report what a sphere starts out touching. */
        const bool has_distance = !c->kind->any_will_do && ours.what != PEER_NOTHING;
        const double apart = has_distance ? fabsf(ours.share - theirs.share) * c->kind->range : 0;
        agreement_add(&c->agreements[who], ours.what == theirs.what && apart <= TOLERANCE_METRES);
    }
}

static void add_rows(bench *b, contest *c)
{
    const figure ours = samples_finish(&c->our_times);
    buffer agreed = {0};
    for (int who = 0; who < PEERS; who++) {
        if (!takes_part(who, c->kind))
            continue;
        report_add(&b->report,
                   (row){c->kind->name, ours, peers[who].name, samples_finish(&c->their_times[who]),
                         GOAL_AT_LEAST, .bound = c->kind->bounds[who]});
        if (peers[who].library)
            buffer_format(&agreed, "%s%.2f%% (%s)", agreed.size ? ", " : "",
                          agreement_require(&c->agreements[who], peers[who].least_agreement,
                                            peers[who].name, c->kind->name),
                          peers[who].name);
    }
    if (agreed.size > 0)
        report_note(&b->report, "%s: answers agree for %.*s.", c->kind->name, (int)agreed.size,
                    agreed.bytes);
    buffer_release(&agreed);
}

static void measure(bench *b, const cast_kind *kinds, size_t count)
{
    const level *l = b->stage->level;
    rival rivals[PEERS];
    for (int who = 0; who < PEERS; who++)
        rivals[who] = rival_create(takes_part(who, kinds) ? peers[who].library : NULL, l, 0);
    for (const cast_kind *kind = kinds; kind < kinds + count; kind++) {
        contest *c = measure_alloc(1, sizeof *c);
        c->kind = kind;
        rng r = {2};
        for (int round = bench_rounds(b, ROUNDS); round > 0; round--) {
            draw_queries(c, l, &r);
            run_ours(c, l);
            for (int who = 0; who < PEERS; who++)
                if (rivals[who].library)
                    run_theirs(c, who, &rivals[who]);
        }
        add_rows(b, c);
        mem_free(c);
    }
    for (int who = 0; who < PEERS; who++)
        rival_destroy(&rivals[who]);
}

void scene_rays(bench *b)
{
    measure(b, ray_kinds, COUNT_OF(ray_kinds));
}

void scene_sweeps(bench *b)
{
    measure(b, sweep_kinds, COUNT_OF(sweep_kinds));
}
