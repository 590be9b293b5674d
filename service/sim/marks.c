#include "service/sim/marks.h"

void marks_set(run *r, mark **list, const actor *who, int64_t until_ns)
{
    while (*list && (*list)->actor < who->side.id)
        list = &(*list)->next;
    if (!*list || (*list)->actor != who->side.id) {
        mark *added = run_take(r, &r->marks);
        if (!added)
            return;
        added->next = *list;
        added->actor = who->side.id;
        *list = added;
    }
    (*list)->life = who->life;
    (*list)->until_ns = until_ns;
}

int64_t marks_until(const mark **cursor, const actor *who)
{
    const mark *m = *cursor;
    while (m && m->actor < who->side.id)
        m = m->next;
    *cursor = m;
    return m && m->life == who->life ? m->until_ns : INT64_MIN;
}

mark *marks_copy(run *r, const mark *list)
{
    mark *first = NULL;
    for (mark **tail = &first; list && (*tail = run_take(r, &r->marks)); list = list->next) {
        **tail = (mark){(*tail)->link, NULL, list->actor, list->life, list->until_ns};
        tail = &(*tail)->next;
        run_spend(r, 1);
    }
    return first;
}

void marks_release(run *r, mark *list)
{
    while (list) {
        mark *next = list->next;
        pool_give(&r->marks, list);
        list = next;
    }
}
