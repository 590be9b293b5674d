#include "service/sim/lanes/nearest_friend.h"

#include "service/geom/float4.h"
#include "service/sim/lanes/filter_input.h"

#define FIRST_REACH_METRES 2

/* Each search reaches this many times as far as the last, and so many reach everyone there is. */
enum { WIDENING = 4, MOST_WIDENINGS = 64 };

enum { CLUSTER_ROWS = FILTER_MOST_HULLS / 4 };

static bool beats(double gap, int64_t id, double best, int64_t best_id)
{
    return gap < best || (gap == best && id < best_id);
}

static void consider(const lane *l, const actor *other, double of_interest, nearest_friends *found)
{
    const msg_lane_settings *settings = &l->question->settings;
    if (!lane_is_friend(l, other))
        return;
    const moving_capsule axis = lane_friend_capsule(l, other, 0);
    const double to_beat = min_of(found->closest, of_interest);
    if (to_beat < INFINITY &&
        tube_is_clear_of(&l->tube, &axis, settings->lookahead, to_beat, settings->muzzle_clearance))
        return;
    const int64_t id = other->side.id;
    const double gap = tube_gap(&l->tube, &axis, settings->lookahead, to_beat);
    const double at_muzzle = tube_muzzle_gap(&l->tube, &axis, settings->muzzle_clearance);
    const bool is_closest = beats(gap, id, found->closest, found->closest_id);
    const bool crowds = beats(at_muzzle, id, found->crowding, found->crowding_id) &&
                        rule_within_muzzle_clearance(at_muzzle, settings->muzzle_clearance);
    if ((!is_closest && !crowds) || tube_has_behind(&l->tube, &axis))
        return;
    if (is_closest) {
        found->closest = gap;
        found->closest_id = id;
    }
    if (crowds) {
        found->crowding = at_muzzle;
        found->crowding_id = id;
    }
}

static int64_t work_among(const lane *l, size_t actors)
{
    return 1 + (int64_t)(actors * (l->path.count - 1) / 8);
}

static nearest_friends find_among(const lane *l, actor_set among, double of_interest)
{
    nearest_friends found = {INFINITY, INFINITY, 0, 0};
    context_spend(l->ctx, work_among(l, among.count));
    for (size_t i = 0; i < among.count; i++)
        consider(l, l->ctx->scene->actors.items[among.indices[i]], of_interest, &found);
    return found;
}

/* The search widens until it holds a friend whom nobody outside it could beat. */
static nearest_friends search_scene(const lane *l, double of_interest)
{
    const scene *s = l->ctx->scene;
    double reach = min_of(of_interest, FIRST_REACH_METRES * s->frame->per_metre);
    for (;;) {
        const actor_set among = lane_near(l, &l->tube, reach, 0);
        const nearest_friends found = find_among(l, among, reach);
        const double needed = min_of(found.closest, of_interest);
        if (needed <= reach)
            return found;
        if (among.count == s->actors.count)
            return find_among(l, among, needed);
        reach = min_of(needed, WIDENING * reach);
    }
}

void lane_nearest_spend_most(const lane *l, double needed)
{
    const scene *s = l->ctx->scene;
    double reach = FIRST_REACH_METRES * s->frame->per_metre;
    int searches = 1;
    for (; reach < needed && searches < MOST_WIDENINGS; searches++)
        reach *= WIDENING;
    context_spend(l->ctx, searches * work_among(l, s->actors.count));
}

/* The place of the least number, none of which is negative. */
static inline unsigned place_of_least(const float4 rows[CLUSTER_ROWS])
{
    float4 least = rows[0];
#pragma GCC unroll 8
    for (size_t i = 1; i < CLUSTER_ROWS; i++)
        least = float4_min(least, rows[i]);
    least = float4_min(least, (float4){least[1], least[0], least[3], least[2]});
    least = float4_min(least, (float4){least[2], least[3], least[0], least[1]});
    unsigned places = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < CLUSTER_ROWS; i++)
        places |= mask4_bits(rows[i] == least) << 4 * i;
    return take_lowest_bit(&places);
}

/* Takes a squad's members in order of their estimates, until none is left who could matter. */
static void search_cluster(const lane *l, team_index_probe *p, const cluster *q, double of_interest,
                           nearest_friends *found)
{
    union {
        float each[FILTER_MOST_HULLS];
        float4 rows[CLUSTER_ROWS];
    } least_gaps;
    for (size_t i = q->packs * FILTER_WIDTH / 4; i < CLUSTER_ROWS; i++)
        least_gaps.rows[i] = float4_all(FILTER_NEVER);
    team_index_measure(p, q, least_gaps.each);
    for (;;) {
        const unsigned place = place_of_least(least_gaps.rows);
        const float least = least_gaps.each[place];
        if (least == FILTER_NEVER || least > max_of(min_of(found->closest, of_interest), 0))
            return;
        least_gaps.each[place] = FILTER_NEVER;
        consider(l, team_index_actor(p, q, place), of_interest, found);
    }
}

/* The squads about the lane go first, which leaves few of the others near enough to matter. */
static nearest_friends search_team_index(const lane *l, team_index_probe *p, double of_interest)
{
    nearest_friends found = {INFINITY, INFINITY, 0, 0};
    for (const cluster *q = NULL; (q = team_index_next_cluster(p, q, 0));)
        search_cluster(l, p, q, of_interest, &found);
    for (const cluster *q = NULL;
         (q = team_index_next_cluster(p, q, min_of(found.closest, of_interest)));)
        if (!team_index_reaches(p, q, 0))
            search_cluster(l, p, q, of_interest, &found);
    lane_nearest_spend_most(l, min_of(found.closest, of_interest));
    return found;
}

nearest_friends lane_nearest(const lane *l, double of_interest)
{
    const filter_terms terms = lane_filter_terms(l, 0);
    team_index_probe probe;
    return lane_filter_suits(l) && lane_filter_probe(l, &terms, (tube_shift){0}, 0, &probe)
               ? search_team_index(l, &probe, of_interest)
               : search_scene(l, of_interest);
}
