/* The sieve's arithmetic, compiled once for each width of `floats`.
 *
 * Every sure answer is a comparison that holds, so a NaN from a lane with no length is unsure. */
#pragma once
#include "service/geom/floats.h"
#include "service/sim/lanes/simd_filter.h"

/* Keeps a division by a motion of zero from being one. */
#define NEXT_TO_NOTHING 1e-30f

/* Upright axes at the muzzle, which face along the lane. */
typedef struct {
    floats ahead, aside, above;
} bearings;

typedef struct {
    bearings foot, drift; /* The drift is over the lookahead. */
    floats rise, radius;
    floats cos, sin, length; /* The lane's, with its overshoot. */
    floats margin;
} sighting;

typedef struct {
    floats squared;  /* The least distance from the axis to the lane's endless line, squared. */
    masks is_beside; /* That is between the lane's ends. */
    masks is_past;   /* The axis stays beyond one of them, and the hull never holds it. */
} approach;

/* How a hull stands to the muzzle, now. */
typedef struct {
    masks crowds, leaves_room, is_behind, is_ahead;
    masks holds_muzzle; /* And not the far end too: so its gap is negative. */
} station;

FLOATS_INLINE floats sum_of_products(floats a, floats b, floats c, floats d)
{
    return floats_mul_add(a, b, c * d);
}

FLOATS_INLINE floats share_of(floats part, floats whole)
{
    return floats_min(floats_max(part / (whole + NEXT_TO_NOTHING), floats_all(0)), floats_all(1));
}

FLOATS_INLINE masks is_nearer(floats squared, floats distance)
{
    return squared < distance * floats_abs(distance);
}

FLOATS_INLINE masks is_further(floats squared, floats distance)
{
    return squared > distance * distance;
}

FLOATS_INLINE floats choose(masks condition, floats a, floats b)
{
    return (floats)((condition & (masks)a) | (~condition & (masks)b));
}

FLOATS_INLINE bearings turned_to(floats x, floats y, floats z, floats heading_x, floats heading_y)
{
    return (bearings){sum_of_products(x, heading_x, y, heading_y),
                      floats_mul_sub(y, heading_x, x * heading_y), z};
}

FLOATS_INLINE floats along_lane(const sighting *s, const bearings *b)
{
    return sum_of_products(b->ahead, s->cos, b->above, s->sin);
}

FLOATS_INLINE floats over_lane(const sighting *s, const bearings *b)
{
    return floats_mul_sub(b->above, s->cos, b->ahead * s->sin);
}

/* Of the axis, now. */
FLOATS_INLINE floats furthest_along(const sighting *s)
{
    return along_lane(s, &s->foot) + floats_max(s->rise * s->sin, floats_all(0));
}

/* Looking down the lane, the axis is an upright stroke that drifts. Take the moment when it is
 * least to the side, then its point that is nearest in height, then that point's nearest moment. */
FLOATS_INLINE approach approach_of(const sighting *s)
{
    const floats zero = floats_all(0);
    const floats x = along_lane(s, &s->foot), y = s->foot.aside, z = over_lane(s, &s->foot);
    const floats dx = along_lane(s, &s->drift), dy = s->drift.aside, dz = over_lane(s, &s->drift);
    const floats rise_x = s->rise * s->sin, rise_z = s->rise * s->cos;
    const floats first = share_of(-y * dy, dy * dy);
    const floats height = floats_min(floats_max(-floats_mul_add(first, dz, z), zero), rise_z);
    const floats when =
        share_of(-sum_of_products(y, dy, z + height, dz), sum_of_products(dy, dy, dz, dz));
    const floats aside = floats_mul_add(when, dy, y), foot_over = floats_mul_add(when, dz, z);
    const floats over = floats_min(floats_max(foot_over, zero), foot_over + rise_z);

    const floats low = x + floats_min(rise_x, zero), high = x + floats_max(rise_x, zero);
    const floats squared = sum_of_products(aside, aside, over, over);
    /* Beyond an end, only a hull that the line goes through can hold that end. */
    const floats skin =
        choose(is_further(squared, s->radius + s->margin), s->margin, s->radius + s->margin);
    return (approach){squared,
                      (floats_mul_add(when, dx, low) > s->margin) &
                          (floats_mul_add(when, dx, high) < s->length - s->margin),
                      (high + floats_max(dx, zero) < -skin) |
                          (low + floats_min(dx, zero) > s->length + skin)};
}

/* tube_muzzle_gap and tube_has_behind. */
FLOATS_INLINE station station_of(const sighting *s, const filter_terms *terms)
{
    const floats zero = floats_all(0), m = s->margin;
    bearings nearest = s->foot;
    nearest.above = floats_min(floats_max(nearest.above, zero), nearest.above + s->rise);
    const floats distance = floats_sqrt(floats_mul_add(
        nearest.above, nearest.above,
        sum_of_products(nearest.ahead, nearest.ahead, nearest.aside, nearest.aside)));
    const floats gap = distance - s->radius;
    const floats in_cone = along_lane(s, &nearest) - distance * 0.70710678f;
    const floats furthest = furthest_along(s);
    const masks yes = zero == 0;
    station at = {~yes, yes, ~yes, yes, (gap < -m) & (s->length > s->radius + m)};
    if (terms->clearance > 0) {
        at.crowds = (gap < terms->clearance - m) & (in_cone > 2 * m);
        at.leaves_room = (gap > terms->clearance + m) | (in_cone < -2 * m);
    }
    if (terms->behind >= 0) {
        const masks is_at_back = (s->foot.ahead * s->cos < -m) & (gap < terms->behind - m);
        const masks is_beside = floats_abs(s->foot.aside) > s->radius + m;
        at.is_behind = ((furthest < -m) & (gap > m)) | (is_at_back & is_beside);
        at.is_ahead = ((furthest > m) & (s->foot.ahead > m)) | at.holds_muzzle;
    }
    return at;
}

/* Whether it is beside the lane and within `room` of it now, though it may yet come nearer beyond
 * an end. */
FLOATS_INLINE masks is_near_now(const sighting *s, floats room)
{
    const floats z = over_lane(s, &s->foot);
    const floats height = floats_min(floats_max(-z, floats_all(0)), s->rise);
    const floats over = floats_mul_add(height, s->cos, z);
    const floats x = floats_mul_add(height, s->sin, along_lane(s, &s->foot));
    return is_nearer(sum_of_products(s->foot.aside, s->foot.aside, over, over), room - s->margin) &
           (x > s->margin) & (x < s->length - s->margin);
}

FLOATS_INLINE filter_verdicts hit_list_of(const sighting *s, const filter_terms *terms)
{
    const approach a = approach_of(s);
    const floats room = s->radius + terms->bound;
    const masks is_near = is_nearer(a.squared, room - s->margin) & a.is_beside;
    const masks is_far = is_further(a.squared, room + s->margin) | a.is_past;
    /* As a rule all are well ahead of the muzzle, and nothing more need be asked. */
    const masks is_away = (s->foot.ahead > s->radius + s->margin + terms->clearance) &
                          (along_lane(s, &s->foot) > s->margin);
    if (!masks_bits(~(is_away & (is_near | is_far))))
        return (filter_verdicts){masks_bits(is_near), masks_bits(is_far)};
    const station at = station_of(s, terms);
    return (filter_verdicts){
        masks_bits((is_near | is_near_now(s, room) | at.crowds | at.holds_muzzle) & at.is_ahead),
        masks_bits((is_far & at.leaves_room) | at.is_behind)};
}

FLOATS_INLINE floats moved_by(const float v[3], const float rate[3], int axis, floats amount)
{
    return floats_mul_add(amount, floats_all(rate[axis]), floats_all(v[axis]));
}

FLOATS_INLINE floats pack_row(const void *row, size_t first)
{
    floats items;
    memcpy(&items, (const float *)row + first, sizeof items);
    return items;
}

FLOATS_INLINE sighting sight_track(const filter_track *t, const filter_terms *terms, floats amount)
{
    const floats x = moved_by(t->line, t->line_rate, 0, amount);
    const floats y = moved_by(t->line, t->line_rate, 1, amount);
    const floats z = moved_by(t->line, t->line_rate, 2, amount);
    const floats level_squared = sum_of_products(x, x, y, y);
    const floats level = floats_sqrt(level_squared), per_level = 1 / level;
    const floats length = floats_sqrt(floats_mul_add(z, z, level_squared)), per_length = 1 / length;
    const floats heading_x = x * per_level, heading_y = y * per_level;

    /* An error in the line turns it, the more the shorter it is, and that moves what is far off. */
    const floats reach = amount * t->reach_rate + t->reach;
    const floats line_error = amount * t->error_rate + t->error;
    return (sighting){
        turned_to(moved_by(t->foot, t->foot_rate, 0, amount),
                  moved_by(t->foot, t->foot_rate, 1, amount),
                  moved_by(t->foot, t->foot_rate, 2, amount), heading_x, heading_y),
        turned_to(floats_all(t->drift[0]), floats_all(t->drift[1]), floats_all(t->drift[2]),
                  heading_x, heading_y),
        floats_all(t->rise),
        floats_all(t->radius),
        level * per_length,
        z * per_length,
        length + terms->overshoot,
        floats_mul_add(reach, floats_mul_add(line_error, per_level, floats_all(FLOAT_MARGIN)),
                       line_error)};
}

FLOATS_TARGET static filter_verdicts filter_follow(const filter_track *track,
                                                   const filter_terms *terms, float first,
                                                   float stride, float last)
{
    static const float counts[FILTER_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
    filter_verdicts all = {0};
    for (size_t i = 0; i < FILTER_WIDTH; i += FLOATS_WIDTH) {
        const floats amount = floats_min(pack_row(counts, i) * stride + first, floats_all(last));
        const sighting s = sight_track(track, terms, amount);
        const filter_verdicts some = hit_list_of(&s, terms);
        all.in_the_way |= some.in_the_way << i;
        all.clear |= some.clear << i;
    }
    return all;
}

/* Of the hulls from `place` on, counting through the packs. `counts` leaves out the shooter. */
FLOATS_INLINE sighting sight_pack(const hull_pack *packs, size_t place, const filter_lane *l,
                                  const filter_terms *terms, masks *counts)
{
    const hull_pack *pack = &packs[place / FILTER_WIDTH];
    const size_t first = place % FILTER_WIDTH;
    const floats wait = floats_all(l->wait);
    const floats vx = pack_row(pack->velocity[0], first), vy = pack_row(pack->velocity[1], first),
                 vz = pack_row(pack->velocity[2], first);
    const floats heading_x = floats_all(l->heading[0]), heading_y = floats_all(l->heading[1]);
    const masks index = (masks)pack_row(pack->index, first);
    *counts = (index >= 0) & (index != l->shooter);
    return (sighting){
        turned_to(floats_mul_add(vx, wait, pack_row(pack->foot[0], first) - l->muzzle[0]),
                  floats_mul_add(vy, wait, pack_row(pack->foot[1], first) - l->muzzle[1]),
                  floats_mul_add(vz, wait, pack_row(pack->foot[2], first) - l->muzzle[2]),
                  heading_x, heading_y),
        turned_to(vx * terms->lookahead, vy * terms->lookahead, vz * terms->lookahead, heading_x,
                  heading_y),
        pack_row(pack->rise, first),
        pack_row(pack->radius, first),
        floats_all(l->cos),
        floats_all(l->sin),
        floats_all(l->length + terms->overshoot),
        floats_all(l->margin)};
}

/* Most hulls are plainly clear when seen from above. */
FLOATS_INLINE masks is_out_of_reach(const sighting *s, const filter_terms *terms)
{
    const float widest = terms->bound > terms->clearance ? terms->bound : terms->clearance;
    const floats room = s->radius + s->margin + widest, half = s->length * s->cos * 0.5f;
    const floats aside = s->drift.aside * 0.5f, ahead = s->drift.ahead * 0.5f;
    return (floats_abs(s->foot.aside + aside) > room + floats_abs(aside)) |
           (floats_abs(s->foot.ahead + ahead - half) > room + floats_abs(ahead) + half);
}

FLOATS_TARGET static filter_verdicts filter_hulls(const hull_pack *packs, size_t count,
                                                  const filter_lane *lane,
                                                  const filter_terms *terms)
{
    uint32_t in_the_way = 0, not_clear = 0;
    for (size_t place = 0; place < count * FILTER_WIDTH; place += FLOATS_WIDTH) {
        masks counts;
        const sighting s = sight_pack(packs, place, lane, terms, &counts);
        const unsigned near = masks_bits(counts & ~is_out_of_reach(&s, terms));
        if (!near)
            continue;
        const filter_verdicts some = hit_list_of(&s, terms);
        in_the_way |= (near & some.in_the_way) << place;
        not_clear |= (near & ~some.clear) << place;
    }
    return (filter_verdicts){in_the_way, ~not_clear};
}

FLOATS_TARGET static void filter_measure(const hull_pack *packs, size_t count,
                                         const filter_lane *lane, const filter_terms *terms,
                                         float *restrict least_gaps)
{
    for (size_t place = 0; place < count * FILTER_WIDTH; place += FLOATS_WIDTH) {
        masks counts;
        const sighting s = sight_pack(packs, place, lane, terms, &counts);
        const approach a = approach_of(&s);
        /* Less is asked than station_of does: those few who are near the muzzle are left unsure. */
        const masks leaves_room =
            is_further(sum_of_products(s.foot.ahead, s.foot.ahead, s.foot.aside, s.foot.aside),
                       s.radius + s.margin + terms->clearance);
        const masks is_behind = furthest_along(&s) < -s.margin;
        const floats gap = floats_sqrt(a.squared) - s.radius - s.margin;
        const floats least =
            choose(~counts | (leaves_room & (is_behind | a.is_past)), floats_all(FILTER_NEVER),
                   choose(leaves_room & (gap > 0) & (gap < FILTER_NEVER), gap, floats_all(0)));
        memcpy(least_gaps + place, &least, sizeof least);
    }
}
