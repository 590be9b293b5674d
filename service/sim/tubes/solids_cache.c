#include "service/sim/tubes/solids_cache.h"

void solids_cache_release(solids_cache *cache)
{
    mem_free(cache->actors.items);
    mem_free(cache->packs.items);
    mem_free(cache->solids.items);
}

static const convex *pose_solids(const scene *s, const actor *a, int64_t time_ns, convex *solids)
{
    posed_body body = actor_posed_body(a, time_ns);
    body.position = (dvec3){0};
    posed_body_solids(&body, s->frame, solids);
    return solids;
}

const convex *solids_cache_get(solids_cache *cache, const scene *s, const actor *a, int64_t time_ns,
                               convex spare[MAX_HITBOXES], const solid_pack **packs)
{
    *packs = NULL;
    if (cache->windows != s->windows)
        cache->packs.count = 0;
    cache->windows = s->windows;
    if (a->index >= cache->actors.count && !ARRAY_RESERVE(&cache->actors, s->actors.count))
        return pose_solids(s, a, time_ns, spare);
    while (a->index >= cache->actors.count)
        cache->actors.items[cache->actors.count++] = (posed_solids){0};

    posed_solids *kept = &cache->actors.items[a->index];
    const int64_t phase_ns = actor_is_changing(a) ? clock_earlier(time_ns, a->becoming.ends_ns) : 0;
    const size_t count = a->pose.hitboxes->count, groups = (count + 3) / 4;
    if (kept->windows != s->windows) {
        if (!ARRAY_RESERVE(&cache->packs, cache->packs.count + groups) ||
            !ARRAY_RESERVE(&cache->solids, 4 * (cache->packs.count + groups)))
            return pose_solids(s, a, time_ns, spare);
        kept->first = cache->packs.count;
        cache->packs.count += groups;
    }
    convex *solids = &cache->solids.items[4 * kept->first];
    if (kept->windows != s->windows || kept->time_ns != phase_ns)
        solid_packs_fill(&cache->packs.items[kept->first], pose_solids(s, a, time_ns, solids),
                         count);
    kept->windows = s->windows;
    kept->time_ns = phase_ns;
    *packs = &cache->packs.items[kept->first];
    return solids;
}
