#include "service/sim/shot.h"

shot *shot_open(run *r, int64_t id, const shot_terms *terms)
{
    shot *s = run_take(r, &r->shots);
    if (!s)
        return NULL;
    s->id = id;
    s->references = 1;
    s->terms = *terms;
    s->arsenal = r->scene->arsenal;
    if (r->kind == RUN_LIVE) /* A scratch run is over before the arsenal can change. */
        arsenal_retain(s->arsenal);
    return s;
}

batch *batch_open(run *r, shot *of, const definition *def)
{
    batch *b = run_take(r, &r->batches);
    if (!b)
        return NULL;
    b->id = ++r->serials.batch;
    b->references = 1;
    b->shot = of;
    b->def = def;
    of->references++;
    return b;
}

void shot_release(run *r, shot *s)
{
    if (--s->references)
        return;
    if (r->kind == RUN_LIVE)
        arsenal_release(s->arsenal);
    marks_release(r, s->friends_harmed);
    pool_give(&r->shots, s);
}

void batch_release(run *r, batch *b)
{
    if (--b->references)
        return;
    marks_release(r, b->hits);
    shot_release(r, b->shot);
    pool_give(&r->batches, b);
}
