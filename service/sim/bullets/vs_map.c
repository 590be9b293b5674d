#include "service/sim/bullets/vs_map.h"

enum { CROWD = 8 }; /* A bullet that is in this many obstacles keeps its sweep. */

/* A sweep of the bullet that starts at some path length. */
typedef struct {
    const bullet *bullet;
    double path_length;
} sweeper;

static bool is_passed(const void *context, surface what, double distance)
{
    const sweeper *s = context;
    const bullet_extras *extras = bullet_extras_of(s->bullet);
    if (what.obstacle && what.obstacle == extras->rests_on)
        return true;
    const crossing *c = crossing_find(&extras->crossed, what);
    return c && s->path_length + distance <= c->clears;
}

static map_filter filter_of(const sim_context *ctx, const sweeper *s)
{
    map_filter filter = bullet_filter(ctx, s->bullet);
    filter.sees_doubtful = !bullet_extras_of(s->bullet)->follows_break;
    filter.passes = is_passed;
    filter.context = s;
    return filter;
}

/* The level is always swept from the segment's origin, so that no face can slip between sweeps. */
void vs_map_find_level(sim_context *ctx, bullet *b)
{
    const trajectory *f = &b->trajectory;
    bullet_expect_nothing(b);
    if (f->length == 0 || !ctx->scene->map.level)
        return;
    const sweep path = bullet_sweep(ctx, b);
    const sweeper whole = {b, f->travelled};
    const map_filter filter = filter_of(ctx, &whole);
    map_hit wall;
    if (map_cast_level(&ctx->scene->map, &path, &filter, &wall))
        bullet_expect_wall(ctx, b, &wall, trajectory_time_at(f, wall.touch.distance));
}

/* A sweep starts after the walls that the bullet has forgotten, or rather just before it forgot
 * them, in case another touches those. */
static int64_t obstacles_from(const sim_context *ctx, const bullet *b)
{
    const int64_t from_ns = bullet_swept_from(ctx, b), met_ns = bullet_extras_of(b)->met_ns;
    return met_ns == TIMER_NEVER ? from_ns : clock_later(from_ns, met_ns - 2);
}

static bool is_same_sweep(const kept_sweep *a, const kept_sweep *b)
{
    return a->bullet_id == b->bullet_id && a->from_ns == b->from_ns && a->until_ns == b->until_ns &&
           a->map_version == b->map_version && vec_equal(a->path.origin, b->path.origin) &&
           vec_equal(a->path.direction, b->path.direction) && a->path.range == b->path.range;
}

/* The first of its hits that the bullet has not entered since. False if the sweep cannot tell. */
static bool recall(kept_sweep *kept, const sweeper *s, map_hit *hit)
{
    for (; kept->next < kept->hits.count; kept->next++) {
        *hit = kept->hits.items[kept->next];
        const crossing *c = crossing_find(&s->bullet->extras->crossed, hit->surface);
        if (!c || c->clears != ANY_PATH_LENGTH || c->clears_ns != TIMER_NEVER)
            return !c; /* A mesh may have further faces. */
    }
    return false;
}

/* As map_cast_obstacles. `key` has the path, and what else tells this sweep from any other. */
static bool cast_in_crowd(sim_context *ctx, const sweeper *s, const kept_sweep *key,
                          const sweep_timing *timing, const map_filter *filter, map_hit *hit)
{
    bullet_store *store = &ctx->store;
    if (!store->sweeps && !(store->sweeps = mem_alloc(STORE_SWEEPS, sizeof *store->sweeps)))
        return budget_note_memory(&ctx->budget, false);
    kept_sweep *kept = &store->sweeps[key->bullet_id % STORE_SWEEPS];
    if (is_same_sweep(kept, key) && recall(kept, s, hit)) {
        /* A dry run breaks an obstacle without a new version of the map. */
        const obstacle *o = collision_obstacle(&ctx->scene->map, hit->surface.obstacle);
        if (!o || !map_filter_omits(filter, o))
            return true;
    }
    const map_view view = bullet_view(s->bullet, key->from_ns);
    const map_hits room = kept->hits;
    *kept = *key;
    kept->hits = room;
    if (!budget_note_memory(&ctx->budget, map_cast_obstacles_on(&ctx->scene->map, &view, &key->path,
                                                                timing, filter, &kept->hits)) ||
        kept->hits.count == 0)
        return false;
    *hit = kept->hits.items[0];
    return true;
}

/* Sweeps one piece of the segment, from a time in it. Returns whether it touches an obstacle. */
static bool find_obstacle(sim_context *ctx, bullet *b, const trajectory_piece *piece,
                          int64_t from_ns, int64_t last_ns)
{
    const trajectory *f = &b->trajectory;
    const bool is_instant = bullet_def(b)->hitscan;
    const double skin = frame_skin(ctx->scene->frame);
    const int64_t until_ns = clock_earlier(last_ns, piece->ends_ns);
    const double flown = is_instant ? max_of(bullet_extras_of(b)->swept_from - skin, 0)
                                    : trajectory_flown(f, from_ns);
    const double clear = bullet_next_kind(b) == HITS_NOTHING ? INFINITY : bullet_next_distance(b);

    sweep path = bullet_sweep(ctx, b);
    path.origin = trajectory_point(f, flown);
    path.range = max_of(min_of(piece->to + skin, clear) - flown, 0);
    const sweep_timing timing = {piece->speed, clock_seconds(piece->ends_ns - from_ns),
                                 clock_seconds(until_ns + 1 - from_ns), skin};
    const sweeper rest = {b, f->travelled + flown};
    const map_filter filter = filter_of(ctx, &rest);
    const map_view view = bullet_view(b, from_ns);
    map_hit wall;
    const sweep_timing *when = is_instant ? NULL : &timing;
    if (bullet_extras_of(b)->crossed.obstacles < CROWD
            ? !map_cast_obstacles(&ctx->scene->map, &view, &path, when, &filter, &wall)
            : !cast_in_crowd(
                  ctx, &rest,
                  &(kept_sweep){b->id, from_ns, until_ns, ctx->scene->map.version, path, .next = 0},
                  when, &filter, &wall))
        return false;
    wall.touch.distance += flown;
    const int64_t due_ns = wall.is_moving ? from_ns + clock_ns(wall.seconds)
                                          : trajectory_time_at(f, wall.touch.distance);
    if (due_ns <= last_ns && wall.touch.distance < clear)
        bullet_expect_wall(ctx, b, &wall, due_ns);
    return true;
}

void vs_map_find_obstacles(sim_context *ctx, bullet *b)
{
    const trajectory *f = &b->trajectory;
    if (!collision_has_obstacles(&ctx->scene->map) || (bullet_def(b)->hitscan && f->length == 0))
        return;
    const int64_t last_ns = clock_earlier(ctx->horizon_ns, bullet_clear_until(b));
    for (int64_t from_ns = obstacles_from(ctx, b);;) {
        const trajectory_piece piece = trajectory_piece_at(f, from_ns);
        if (find_obstacle(ctx, b, &piece, from_ns, last_ns) || piece.ends_ns > last_ns ||
            piece.ends_ns == f->ends_ns)
            return;
        from_ns = piece.ends_ns;
    }
}

void vs_map_find(sim_context *ctx, bullet *b)
{
    vs_map_find_level(ctx, b);
    vs_map_find_obstacles(ctx, b);
}

bool vs_map_find_pusher(sim_context *ctx, const bullet *b, double seconds, map_hit *hit)
{
    const trajectory *f = &b->trajectory;
    const sweep here = {trajectory_position(f, ctx->now_ns), f->direction, 0,
                        bullet_def(b)->map_radius, true};
    const sweep_timing standing = {0, seconds, seconds, frame_skin(ctx->scene->frame)};
    const sweeper now = {b, f->travelled + trajectory_flown(f, ctx->now_ns)};
    const map_filter filter = filter_of(ctx, &now);
    const map_view view = map_view_at(ctx->now_ns);
    return map_cast_obstacles(&ctx->scene->map, &view, &here, &standing, &filter, hit);
}

static bool is_under_way(const void *context, surface what, double distance)
{
    (void)distance;
    const obstacle *o = what.obstacle ? collision_obstacle(context, what.obstacle) : NULL;
    return o && o->is_under_way;
}

bool vs_map_limit_shift(sim_context *ctx, const bullet *b, dvec3 from, dvec3 *shift)
{
    scene *s = ctx->scene;
    const map_view view = map_view_at(ctx->now_ns);
    map_filter still = bullet_filter(ctx, b);
    still.passes = is_under_way;
    still.context = &s->map;
    const sweep path = {from, vec_unit_or(*shift, s->frame->axes.up),
                        vec_length(*shift) + frame_skin(s->frame), bullet_def(b)->map_radius, true};
    map_hit wall;
    if (!map_cast(&s->map, &view, &path, &still, &wall))
        return false;
    *shift = vec_scale(path.direction, max_of(wall.touch.distance - frame_skin(s->frame), 0));
    return true;
}

dvec3 vs_map_surface_velocity(const sim_context *ctx, const bullet *b)
{
    const next_hit *wall = &b->extras->next;
    const map_view view = bullet_view(b, ctx->flight_ns);
    motion now;
    const obstacle *o = wall->surface.obstacle
                            ? map_obstacle(&ctx->scene->map, &view, wall->surface.obstacle, &now)
                            : NULL;
    return o && !bullet_def(b)->hitscan ? obstacle_velocity_at(o, &now, wall->touch.point)
                                        : (dvec3){0};
}
