/* Whom an actor sees. */
#include <stdlib.h>

#include "service/base/maths.h"
#include "service/sim/aim/exposure.h"
#include "service/sim/world/tactics.h"

static int by_distance(const void *a, const void *b)
{
    const msg_sighting *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->actor < second->actor ? -1 : 1;
}

/* `found` has room for everyone. Returns how many he sees. */
static size_t look(sim_context *ctx, const actor *who, const msg_sight_query *query,
                   msg_sighting *found)
{
    scene *s = ctx->scene;
    const frame *f = s->frame;
    const dvec3 eye = query->has.origin ? query->origin
                                        : vec_along(actor_position(who, ctx->now_ns), f->axes.up,
                                                    who->body->body->eye);
    viewpoint view;
    viewpoint_init(&view, ctx, &who->side, eye, ctx->now_ns);
    const dvec3 aim = query->has.aim ? vec_unit_or(query->aim, who->pose.aim) : who->pose.aim;
    const double least_cos = maths_sin_cos_degrees(query->fov / 2).cos - 1e-12;
    const actor_set near = scene_near(s, eye, eye, query->range, ctx->now_ns, ctx->now_ns);
    size_t count = 0;
    for (size_t i = 0; i < near.count; i++) {
        const actor *other = s->actors.items[near.indices[i]];
        if (!other->vitals.is_alive || scene_relation(s, &who->side, other) != RELATION_ENEMY ||
            scene_rides_with(&who->side, other))
            continue;
        const dvec3 offset = vec_sub(actor_center(other, f, ctx->now_ns), eye);
        const double distance = vec_length(offset);
        if (distance > query->range || vec_dot(offset, aim) < least_cos * distance)
            continue;
        budget_spend(&ctx->budget, 1);
        const posed_body body = actor_posed_body(other, ctx->now_ns);
        const double exposure = exposure_of(&view, &body, NULL);
        if (exposure > 0)
            found[count++] = (msg_sighting){other->side.id, distance, exposure, .has = {0}};
    }
    qsort(found, count, sizeof *found, by_distance);
    return count;
}

void sight_query_answer_all(sim_context *ctx, msg_sight_query_list *queries,
                            msg_sight_result *results)
{
    if (queries->count == 0)
        return;
    arena *memory = ctx->events.memory;
    msg_sighting *found = arena_alloc(memory, ctx->scene->actors.count, sizeof *found);
    budget_note_memory(&ctx->budget, found != NULL);
    for (size_t i = 0; i < queries->count; i++) {
        msg_sight_query *query = &queries->items[i];
        refusal no = {0};
        const actor *who = tactics_admit(ctx, &msg_sight_query_type, query, &query->actor, &no);
        const size_t count = who && found ? look(ctx, who, query, found) : 0;
        msg_sighting *seen = who ? arena_copy(memory, found, count, sizeof *found) : NULL;
        if (who && !seen)
            no.reason = REASON_OVER_BUDGET;
        results[i] = seen ? (msg_sight_result){{seen, count}, .has.seen = true}
                          : REFUSED(msg_sight_result, no);
    }
}
