#include "service/sim/watch/rewind_watch.h"

#include "service/sim/watch/view_solids.h"

#define NEARBY_METRES 10

/* The victim's solids always fit. A mover whose own do not is left out. */
enum { MOST_SOLIDS = 2 * MAX_HITBOXES };

/* Its lists count what is in its arrays, and point nowhere. The solids are the victim's, and then
 * each mover's in turn. */
typedef struct {
    msg_scene_view view;
    msg_obstacle_view movers[REWIND_WATCH_MOST_MOVERS];
    convex solids[MOST_SOLIDS];
    size_t solid_count;
} scene_note;

struct rewind_note {
    int64_t time_ns, rewind_ns, attacker, victim;
    scene_note seen, actual;
};

typedef struct {
    const obstacle *items[REWIND_WATCH_MOST_MOVERS];
    double gaps[REWIND_WATCH_MOST_MOVERS]; /* Rising. */
    size_t count;
} nearest_movers;

bool rewind_watch_open(rewind_watch *watch)
{
    if (!watch->notes)
        watch->notes = mem_alloc(REWIND_WATCH_MOST_NOTES, sizeof *watch->notes);
    return watch->notes != NULL;
}

void rewind_watch_close(rewind_watch *watch)
{
    mem_free(watch->notes);
    *watch = (rewind_watch){.seq = watch->seq};
}

/* `age` is 1 for the latest. */
static rewind_note *note_at(const rewind_watch *watch, size_t age)
{
    return &watch->notes[((size_t)watch->seq - age) % REWIND_WATCH_MOST_NOTES];
}

static void offer(nearest_movers *nearest, const obstacle *o, double gap)
{
    size_t at = nearest->count;
    if (at == REWIND_WATCH_MOST_MOVERS && gap >= nearest->gaps[--at])
        return;
    nearest->count = at + 1;
    for (; at > 0 && gap < nearest->gaps[at - 1]; at--) {
        nearest->items[at] = nearest->items[at - 1];
        nearest->gaps[at] = nearest->gaps[at - 1];
    }
    nearest->items[at] = o;
    nearest->gaps[at] = gap;
}

static double distance_to_segment(dvec3 point, dvec3 from, dvec3 to)
{
    const dvec3 span = vec_sub(to, from);
    const double squared = vec_dot(span, span);
    const double share = squared > 0 ? vec_dot(vec_sub(point, from), span) / squared : 0;
    return vec_distance(point, vec_along(from, span, min_of(max_of(share, 0), 1)));
}

/* It walks the list, because a search of the broad phase may allocate, and would end one that the
 * simulation has under way. */
static nearest_movers find_movers(const scene *s, const map_view when[2], dvec3 from, dvec3 to)
{
    nearest_movers nearest = {0};
    for (size_t i = 0; i < s->map.recent.list.count; i++) {
        const obstacle *o = s->map.recent.list.items[i];
        transform places[2];
        double gap = INFINITY;
        size_t times_there = 0;
        for (size_t t = 0; t < 2; t++) {
            if (!view_place_of(o, &when[t], &places[t]))
                continue;
            times_there++;
            gap = min_of(gap, distance_to_segment(places[t].position, from, to) - o->reach);
        }
        const bool stood_still = times_there == 2 && transform_equal(&places[0], &places[1]);
        if (!stood_still && gap <= NEARBY_METRES * s->frame->per_metre)
            offer(&nearest, o, gap);
    }
    return nearest;
}

static void note_scene(scene_note *note, const scene *s, const actor *victim,
                       const nearest_movers *movers, const map_view *when)
{
    const posed_body body = actor_posed_body(victim, when->time_ns);
    note->solid_count = posed_body_solids(&body, s->frame, note->solids);
    note->view = (msg_scene_view){.position = body.position, .solids.count = note->solid_count};
    for (size_t i = 0; i < movers->count; i++) {
        const obstacle *o = movers->items[i];
        transform place;
        if (note->solid_count + o->solid_count > MOST_SOLIDS || !view_place_of(o, when, &place))
            continue;
        note->movers[note->view.movers.count++] =
            view_obstacle(o, &place, &note->solids[note->solid_count]);
        note->solid_count += o->solid_count;
    }
}

void rewind_watch_note(rewind_watch *watch, const sim_context *ctx, const damage_info *hit)
{
    const scene *s = ctx->scene;
    const shot_terms *terms = batch_shot(hit->from)->terms;
    const int64_t attacker = terms->owner.id, victim = hit->victim->side.id, now_ns = ctx->now_ns;
    for (size_t age = 1; age <= watch->count && note_at(watch, age)->time_ns == now_ns; age++) {
        const rewind_note *earlier = note_at(watch, age);
        if (earlier->attacker == attacker && earlier->victim == victim &&
            earlier->rewind_ns == hit->rewind_ns)
            return;
    }
    watch->seq++;
    watch->count += watch->count < REWIND_WATCH_MOST_NOTES;
    rewind_note *note = note_at(watch, 1);
    note->time_ns = now_ns;
    note->rewind_ns = hit->rewind_ns;
    note->attacker = attacker;
    note->victim = victim;

    const map_view when[2] = {{now_ns - hit->rewind_ns, terms->carrier, now_ns},
                              map_view_at(now_ns)};
    const dvec3 from = vec_along(hit->position, hit->direction, -hit->distance);
    const nearest_movers movers = find_movers(s, when, from, hit->position);
    note_scene(&note->seen, s, hit->victim, &movers, &when[0]);
    note_scene(&note->actual, s, hit->victim, &movers, &when[1]);
}

static bool read_scene(const scene_note *note, arena *memory, msg_scene_view *out)
{
    *out = note->view;
    out->movers.items = arena_copy(memory, note->movers, out->movers.count, sizeof *note->movers);
    size_t done = out->solids.count;
    bool ok = out->movers.items && view_solids(note->solids, done, memory, &out->solids);
    for (size_t i = 0; ok && i < out->movers.count; i++) {
        msg_shape_list *solids = &out->movers.items[i].solids;
        ok = view_solids(&note->solids[done], solids->count, memory, solids);
        done += solids->count;
    }
    return ok;
}

bool rewind_watch_read(const rewind_watch *watch, int64_t seq, arena *memory,
                       msg_rewind_view_list *out)
{
    const size_t newer = seq < watch->seq ? (size_t)(watch->seq - seq) : 0;
    const size_t count = newer < watch->count ? newer : watch->count;
    *out = (msg_rewind_view_list){arena_alloc(memory, count, sizeof *out->items), count};
    for (size_t i = 0; out->items && i < count; i++) {
        const rewind_note *note = note_at(watch, count - i);
        msg_rewind_view *view = &out->items[i];
        *view = (msg_rewind_view){.time = clock_seconds(note->time_ns),
                                  .attacker = note->attacker,
                                  .victim = note->victim,
                                  .rewind = clock_seconds(note->rewind_ns),
                                  .has.attacker = note->attacker != 0};
        if (!read_scene(&note->seen, memory, &view->seen) ||
            !read_scene(&note->actual, memory, &view->actual))
            return false;
    }
    return out->items != NULL;
}
