#include "service/sim/shots/hit_list.h"

static void set(sim_context *ctx, hit_entry **list, int64_t target, int64_t life, int64_t until_ns)
{
    while (*list && (*list)->target < target)
        list = &(*list)->next;
    if (!*list || (*list)->target != target) {
        hit_entry *added = context_take(ctx, &ctx->store.hit_entries);
        if (!added)
            return;
        added->next = *list;
        added->target = target;
        *list = added;
    }
    (*list)->life = life;
    (*list)->until_ns = until_ns;
}

void hit_list_set(sim_context *ctx, hit_entry **list, const actor *who, int64_t until_ns)
{
    set(ctx, list, who->side.id, who->life, until_ns);
}

void hit_list_add_bullet(sim_context *ctx, hit_entry **list, int64_t bullet_id)
{
    set(ctx, list, -bullet_id, 0, TIMER_NEVER);
}

bool hit_list_has_bullet(const hit_entry *list, int64_t bullet_id)
{
    while (list && list->target < -bullet_id)
        list = list->next;
    return list && list->target == -bullet_id;
}

int64_t hit_list_until(const hit_entry **cursor, const actor *who)
{
    const hit_entry *m = *cursor;
    while (m && m->target < who->side.id)
        m = m->next;
    *cursor = m;
    return m && m->life == who->life ? m->until_ns : INT64_MIN;
}

hit_entry *hit_list_copy(sim_context *ctx, const hit_entry *list)
{
    hit_entry *first = NULL;
    for (hit_entry **tail = &first; list && (*tail = context_take(ctx, &ctx->store.hit_entries));
         list = list->next) {
        const pool_link link = (*tail)->link;
        **tail = *list;
        (*tail)->link = link;
        (*tail)->next = NULL;
        tail = &(*tail)->next;
        budget_spend(&ctx->budget, 1);
    }
    return first;
}

void hit_list_release(sim_context *ctx, hit_entry *list)
{
    while (list) {
        hit_entry *next = list->next;
        pool_give(&ctx->store.hit_entries, list);
        list = next;
    }
}
