#include "service/geom/level.h"

#include <assert.h>

#include "service/base/mem.h"
#include "service/base/vec.h"
#include "service/geom/level_search.h"

static bool copy_mesh(mesh *copy, const mesh *source, arena *into)
{
    const char **materials = arena_alloc(into, source->material_count, sizeof *materials);
    if (!materials)
        return false;
    for (size_t i = 0; i < source->material_count; i++) {
        materials[i] = arena_text(into, source->materials[i]);
        if (!materials[i])
            return false;
    }
    *copy = *source;
    copy->materials = materials;
    copy->vertices = arena_copy(into, source->vertices, source->vertex_count, sizeof(dvec3));
    copy->triangles =
        arena_copy(into, source->triangles, source->triangle_count, sizeof(mesh_triangle));
    return copy->vertices && copy->triangles;
}

/* Finds the facts, and an origin among the bulk of the triangles. */
static void survey(level *l)
{
    level_facts facts = {.materials = l->source.materials,
                         .material_count = l->source.material_count};
    dvec3 sum = {0, 0, 0};
    for (size_t i = 0; i < l->source.triangle_count; i++) {
        const triangle t = level_triangle(l, i);
        if (!triangle_has_area(&t)) {
            facts.degenerate++;
            continue;
        }
        if (facts.triangles++ == 0)
            facts.min = facts.max = t.a;
        facts.min = vec_min(vec_min(facts.min, t.a), vec_min(t.b, t.c));
        facts.max = vec_max(vec_max(facts.max, t.a), vec_max(t.b, t.c));
        sum = vec_add(sum, t.a);
    }
    const dvec3 far = vec_max(facts.max, vec_scale(facts.min, -1));
    l->facts = facts;
    l->size = max_of(max_of(far.x, far.y), max_of(far.z, 1));
    l->origin = vec_scale(sum, 1 / max_of((double)facts.triangles, 1));
    const dvec3 local = vec_max(vec_sub(facts.max, l->origin), vec_sub(l->origin, facts.min));
    l->vicinity = (float)max_of(max_of(local.x, local.y), local.z);
}

level *level_create(const mesh *source)
{
    assert(source->triangle_count <= LEVEL_MAX_TRIANGLES);
    level *l = mem_alloc(1, sizeof *l);
    if (!l)
        return NULL;
    atomic_init(&l->references, 1);
    const leaf_tester *wide = leaf_tester_avx2();
    l->tester = wide ? wide : &leaf_tester_portable;
    if (copy_mesh(&l->source, source, &l->memory)) {
        survey(l);
        if (l->facts.triangles == 0 || level_build_tree(l))
            return l;
    }
    level_release(l);
    return NULL;
}

level *level_retain(level *l)
{
    atomic_fetch_add_explicit(&l->references, 1, memory_order_relaxed);
    return l;
}

void level_release(level *l)
{
    if (!l || atomic_fetch_sub_explicit(&l->references, 1, memory_order_acq_rel) > 1)
        return;
    arena_release(&l->memory);
    mem_free(l->tree_block);
    mem_free(l);
}

const level_facts *level_describe(const level *l)
{
    return &l->facts;
}

const mesh *level_mesh(const level *l)
{
    return &l->source;
}
