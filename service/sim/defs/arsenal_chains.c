#include "service/sim/defs/arsenal_chains.h"

#include <stdio.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/nanoseconds.h"

#define COUNTLESS 1e18

typedef enum { UNSEEN, OPEN, COUNTED } progress;

typedef struct node {
    const definition *def;
    struct node *caller; /* While OPEN: the node that is waiting for this one. */
    double unhindered;   /* Bullets made by a launch that meets nothing. */
    double worst;
    double next_unhindered, next_worst; /* The same, after one more `repeat`. */
    progress state;
} node;

typedef struct {
    const arsenal *arsenal;
    node *nodes; /* The arsenal's own bullets, then its base's. */
    size_t count;
    int64_t repeats; /* The counts are for a bullet that this many chains with a `repeat` led to. */
} graph;

void loop_text_add(loop_text *text, const char *name)
{
    const size_t used = strlen(text->names), room = sizeof text->names - used;
    if (room > 80)
        (void)snprintf(text->names + used, room, "%s -> %s", name,
                       room - strlen(name) <= 84 ? "... -> " : "");
}

static node *node_of(const graph *g, const char *name)
{
    if (!name)
        return NULL;
    const definitions *list = &g->arsenal->kinds[DEF_BULLET];
    size_t index = definitions_index(list, name);
    node *first = g->nodes;
    if (index == list->count) {
        first += list->count;
        list = &g->arsenal->base->kinds[DEF_BULLET];
        index = definitions_index(list, name);
    }
    node *found = first + index;
    found->def = list->items[index];
    return found;
}

/* The longest that a bullet can live, and the least that it does if it meets nothing. */
static double longest_life(const msg_bullet *bullet)
{
    const bool steady = bullet->gravity_scale == 0 && bullet->acceleration == 0 &&
                        bullet->drag == 0 && bullet->inherit_velocity == 0 && !bullet->has.late &&
                        !bullet->has.ballistics && !bullet->stick && !bullet->has.bounce &&
                        !bullet->has.max_speed && bullet->speed > 0;
    if (bullet->hitscan)
        return 0;
    return steady ? min_of(bullet->lifetime, bullet->range / bullet->speed) : bullet->lifetime;
}

static double emissions(const msg_bullet *bullet)
{
    const int64_t span_ns = clock_ns(longest_life(bullet)) - clock_ns(bullet->emitter.delay);
    const int64_t count = span_ns < 0 ? 0 : span_ns / clock_ns(bullet->emitter.interval) + 1;
    return (double)count;
}

static double most_chained(const msg_bullet *bullet)
{
    const msg_when when = bullet->chain.when;
    if (!bullet->chain.each_hit || when == WHEN_EXPIRY || when == WHEN_NO_ACTOR_HIT)
        return 1;
    const msg_penetrate *passes = &bullet->penetrate;
    const double hits =
        passes->actors < 0 || bullet->bounce.actors ? COUNTLESS : (double)passes->actors + 1;
    if (when != WHEN_IMPACT)
        return hits;
    if (passes->map || passes->power > 0 || bullet->stick ||
        (bullet->has.bounce && bullet->bounce.count < 0))
        return COUNTLESS;
    return hits + (bullet->has.bounce ? (double)bullet->bounce.count : 0);
}

static void count(const graph *g, node *n, const node *chained, const node *emitted)
{
    const msg_bullet *bullet = n->def->bullet;
    const bool loops = bullet->chain.has.repeat;
    double unhindered = 1, worst = 1;
    if (chained && (!loops || g->repeats < bullet->chain.repeat)) {
        const msg_when when = bullet->chain.when;
        if (when == WHEN_EXPIRY || when == WHEN_NO_ACTOR_HIT ||
            (when == WHEN_ALWAYS && !bullet->chain.each_hit))
            unhindered += loops ? chained->next_unhindered : chained->unhindered;
        worst += most_chained(bullet) * (loops ? chained->next_worst : chained->worst);
    }
    if (emitted) {
        unhindered += emissions(bullet) * emitted->unhindered;
        worst += emissions(bullet) * emitted->worst;
    }
    n->unhindered = min_of(unhindered * (double)bullet->count, COUNTLESS);
    n->worst = min_of(worst * (double)bullet->count, COUNTLESS);
    n->state = COUNTED;
}

/* `last` leads back to `first`, which is among its callers. */
static bool refuse_loop(node *first, node *last, const char *block, const field_path *at,
                        problem *err)
{
    node *onward = NULL;
    for (node *n = last; onward != first;) { /* Turn the callers round, to read them in order. */
        node *caller = n->caller;
        n->caller = onward;
        onward = n;
        n = caller;
    }
    loop_text text = {0};
    for (const node *n = first; n; n = n->caller)
        loop_text_add(&text, n->def->name);
    return problem_fail(err, PROBLEM_INVALID,
                        PATH_KEY(PATH_KEY(PATH_KEY(at, last->def->name), block), "bullet"),
                        "bullets launch each other in a loop: %s%s", text.names, first->def->name);
}

/* Counts `n` and all that it leads to. A chain may be thousands deep, so this does not recurse. */
static bool visit(const graph *g, node *n, const field_path *at, problem *err)
{
    while (n && n->state != COUNTED) {
        n->state = OPEN;
        node *chained = node_of(g, n->def->bullet->chain.bullet);
        node *emitted = node_of(g, n->def->bullet->emitter.bullet);
        const bool awaits_chain =
            chained && chained->state != COUNTED && !n->def->bullet->chain.has.repeat;
        node *next = awaits_chain ? chained : emitted;
        if (!next || next->state == COUNTED) {
            count(g, n, chained, emitted);
            n = n->caller;
        } else if (next->state == OPEN) {
            return refuse_loop(next, n, awaits_chain ? "chain" : "emitter", at, err);
        } else {
            next->caller = n;
            n = next;
        }
    }
    return true;
}

static graph graph_create(const arsenal *a)
{
    const size_t shared = a->base ? a->base->kinds[DEF_BULLET].count : 0;
    const size_t count = a->kinds[DEF_BULLET].count + shared;
    return (graph){a, mem_alloc(count + 1, sizeof(node)), count, 0};
}

static const definition *definition_at(const graph *g, size_t index)
{
    const definitions *own = &g->arsenal->kinds[DEF_BULLET];
    return index < own->count ? own->items[index]
                              : g->arsenal->base->kinds[DEF_BULLET].items[index - own->count];
}

/* Unrolls the loops: counts everything once for each number of repeats but 0, the most first. */
static bool count_repeats(graph *g, const field_path *at, problem *err)
{
    for (size_t i = 0; i < g->count; i++)
        if (definition_at(g, i)->bullet->chain.repeat > g->repeats)
            g->repeats = definition_at(g, i)->bullet->chain.repeat;
    for (; g->repeats > 0; g->repeats--) {
        for (size_t i = 0; i < g->count; i++)
            if (!visit(g, node_of(g, definition_at(g, i)->name), at, err))
                return false;
        for (node *n = g->nodes; n < g->nodes + g->count; n++)
            *n = (node){.next_unhindered = n->unhindered, .next_worst = n->worst};
    }
    return true;
}

static bool check_list(const graph *g, const definitions *list, const msg_sim_limits *limits,
                       const field_path *at, problem *err)
{
    for (size_t i = 0; i < list->count; i++) {
        node *n = node_of(g, list->items[i]->name);
        if (!visit(g, n, at, err))
            return false;
        if (n->unhindered > (double)limits->max_chain_bullets)
            return problem_fail(err, PROBLEM_INVALID, PATH_KEY(at, n->def->name),
                                "one launch of `%s` makes %.0f bullets, children included, which "
                                "is more than max_chain_bullets, %lld",
                                n->def->name, n->unhindered, (long long)limits->max_chain_bullets);
    }
    return true;
}

bool arsenal_check_chains(const arsenal *a, const msg_sim_limits *limits, const field_path *at,
                          problem *err)
{
    const definitions *own = &a->kinds[DEF_BULLET];
    if (own->count == 0)
        return true;
    graph g = graph_create(a);
    if (!g.nodes)
        return problem_no_memory(err);
    bool replaces = false; /* If not, the base's bullets are as sound as they were. */
    for (size_t i = 0; a->base && i < own->count && !replaces; i++)
        replaces = arsenal_find(a->base, DEF_BULLET, own->items[i]->name);
    const bool ok = count_repeats(&g, at, err) && check_list(&g, own, limits, at, err) &&
                    (!replaces || check_list(&g, &a->base->kinds[DEF_BULLET], limits, at, err));
    mem_free(g.nodes);
    return ok;
}

bool arsenal_count_chains(const arsenal *a, const msg_sim_limits *limits, msg_bullet_map *bullets,
                          problem *err)
{
    graph g = graph_create(a);
    if (!g.nodes)
        return problem_no_memory(err);
    count_repeats(&g, NULL, err); /* The arsenal was checked, so this finds no fault. */
    for (size_t i = 0; i < bullets->count; i++) {
        msg_bullet *bullet = &bullets->items[i].value;
        node *n = node_of(&g, bullets->items[i].key);
        bullet->has.worst_case_count = visit(&g, n, NULL, err);
        bullet->worst_case_count = (int64_t)min_of(n->worst, (double)limits->max_chain_bullets);
    }
    mem_free(g.nodes);
    return true;
}
