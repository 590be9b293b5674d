/* Hit lists: whom a bullet, a batch or a shot has already touched. */
#pragma once
#include "service/sim/run.h"

/* A list is in order of actor id, so that a search can walk it once beside the actors it found. */
typedef struct mark {
    pool_link link;
    struct mark *next;
    int64_t actor, life;
    int64_t until_ns; /* He may be touched again from this time on. */
} mark;

void marks_set(run *r, mark **list, const actor *who, int64_t until_ns);

/* When `who` may next be touched; INT64_MIN if he is not listed. Moves `cursor` on to him, so the
 * actors must be asked about in order of id. */
int64_t marks_until(const mark **cursor, const actor *who);

mark *marks_copy(run *r, const mark *list);
void marks_release(run *r, mark *list);
