#include "service/sim/lanes/watch.h"

#include <string.h>

#include "service/sim/lanes/friends.h"

#define NEARBY_METRES 1.5 /* Beyond the graze margin. */

struct lane_note {
    msg_lane_view view; /* Its lists count what is in the arrays below, and point nowhere. */
    dvec3 path[POLYLINE_MAX_SEGMENTS + 1];
    msg_friend_view friends[LANE_WATCH_MOST_FRIENDS];
};

bool lane_watch_open(lane_watch *watch, size_t capacity)
{
    if (!watch->notes && (watch->notes = mem_alloc(capacity, sizeof *watch->notes)))
        watch->capacity = capacity;
    return watch->notes != NULL;
}

void lane_watch_close(lane_watch *watch)
{
    mem_free(watch->notes);
    *watch = (lane_watch){.seq = watch->seq};
}

static void note_path(lane_note *note, const lane *l)
{
    const size_t count = note->view.path.count = l->path.count;
    memcpy(note->path, l->path.points, count * sizeof *note->path);
    dvec3 *end = &note->path[count - 1];
    const dvec3 heading = vec_unit_or(vec_sub(*end, note->path[count - 2]), l->path.direction);
    *end = vec_along(*end, heading, l->is_walled ? 0 : l->question->settings.overshoot);
}

static msg_friend_view view_friend(const lane *l, const actor *who, double of_interest)
{
    const double seconds = l->question->settings.lookahead;
    const double gap = friends_gaps(l, who, of_interest).to_lane;
    const dvec3 feet = actor_position(who, l->time_ns);
    return (msg_friend_view){who->side.id, feet,
                             rule_project_position(feet, who->velocity, seconds), gap,
                             .has.closest_approach = isfinite(gap)};
}

static bool is_nearer(const msg_friend_view *a, const msg_friend_view *b)
{
    return a->closest_approach < b->closest_approach ||
           (a->closest_approach == b->closest_approach && a->actor < b->actor);
}

/* Keeps the friends from `first` on in order of their gaps, dropping the furthest for room. */
static void insert_friend(lane_note *note, size_t first, msg_friend_view added)
{
    size_t at = note->view.friends.count;
    note->view.friends.count += at < LANE_WATCH_MOST_FRIENDS;
    for (; at > first && is_nearer(&added, &note->friends[at - 1]); at--)
        if (at < LANE_WATCH_MOST_FRIENDS)
            note->friends[at] = note->friends[at - 1];
    if (at < LANE_WATCH_MOST_FRIENDS)
        note->friends[at] = added;
}

static void note_friends(lane_note *note, const lane *l)
{
    const scene *s = l->ctx->scene;
    const msg_lane_view *view = &note->view;
    const actor *blocker = view->result.has.blocker ? scene_actor(s, view->result.blocker) : NULL;
    if (blocker)
        insert_friend(note, 0, view_friend(l, blocker, INFINITY));
    const double reach = view->radius + view->graze_margin + NEARBY_METRES * s->frame->per_metre;
    team_search search;
    friends_search(l, &search);
    for (const actor *other; (other = friends_next(l, &search, reach));) {
        if (other == blocker)
            continue;
        const msg_friend_view seen = view_friend(l, other, reach);
        if (seen.closest_approach <= reach)
            insert_friend(note, blocker ? 1 : 0, seen);
    }
}

void lane_watch_note(lane_watch *watch, const lane *l, const msg_lane_result *result)
{
    lane_note *note = &watch->notes[(size_t)watch->seq++ % watch->capacity];
    watch->count += watch->count < watch->capacity;
    const lane_question *q = l->question;
    const actor *target = l->plan.line.target;
    note->view = (msg_lane_view){.time = clock_seconds(l->time_ns),
                                 .shooter = q->req.who->side.id,
                                 .target = target ? target->side.id : 0,
                                 .weapon = q->req.weapon ? q->req.weapon->name : NULL,
                                 .flight = q->is_flight,
                                 .only_if_clear = q->req.options->only_if_clear,
                                 .elsewhere = q->is_elsewhere,
                                 .radius = q->settings.radius,
                                 .graze_margin = q->settings.graze_margin,
                                 .flare = l->path.flare,
                                 .lookahead = q->settings.lookahead,
                                 .result = *result,
                                 .has = {.target = target != NULL, .weapon = q->req.weapon}};
    note_path(note, l);
    note_friends(note, l);
}

bool lane_watch_read(const lane_watch *watch, int64_t seq, arena *memory, msg_lane_view_list *out)
{
    const size_t newer = seq < watch->seq ? (size_t)(watch->seq - seq) : 0;
    const size_t count = newer < watch->count ? newer : watch->count;
    *out = (msg_lane_view_list){arena_alloc(memory, count, sizeof *out->items), count};
    for (size_t i = 0; out->items && i < count; i++) {
        const lane_note *note = &watch->notes[((size_t)watch->seq - count + i) % watch->capacity];
        msg_lane_view *view = &out->items[i];
        *view = note->view;
        view->path.items = arena_copy(memory, note->path, view->path.count, sizeof *note->path);
        view->friends.items =
            arena_copy(memory, note->friends, view->friends.count, sizeof *note->friends);
        if (!view->path.items || !view->friends.items)
            return false;
    }
    return out->items != NULL;
}
