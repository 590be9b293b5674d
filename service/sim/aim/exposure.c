#include "service/sim/aim/exposure.h"

#include "service/sim/scene/silhouette.h"
#include "service/sim/shots/smoke.h"

void viewpoint_init(viewpoint *v, const sim_context *ctx, const allegiance *side, dvec3 eye,
                    int64_t seen_ns)
{
    *v = (viewpoint){ctx, eye, map_view_at(seen_ns),
                     context_filter(ctx, ctx->scene->arsenal, BLOCKS_LANES, side, seen_ns),
                     .packet.open = 0};
}

/* Adds a ray for each cell, from the ray `first` on. */
static void add_rays(ray_packet *packet, unsigned first, const silhouette *s, dvec3 eye)
{
    const float4 center = float4_of(vec_sub(s->center, eye));
    const float4 lengthways = float4_of(s->along), sideways = float4_of(s->across);
    enum { GROUPS = (SILHOUETTE_MOST_ROWS + 3) / 4 };
    float4 along[GROUPS], across[GROUPS];
#pragma GCC unroll 3
    for (unsigned group = 0; group < GROUPS; group++)
        silhouette_rows(s, 4 * group, &along[group], &across[group]);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float4 columns[SILHOUETTE_COLUMNS][GROUPS];
#pragma GCC unroll 3
        for (unsigned group = 0; group < GROUPS; group++) {
            columns[1][group] = center[axis] + along[group] * lengthways[axis];
            columns[0][group] = columns[1][group] - across[group] * sideways[axis];
            columns[2][group] = columns[1][group] + across[group] * sideways[axis];
        }
        /* What is past a column's last row is written over by the next, or falls on spare places.
         */
#pragma GCC unroll 3
        for (unsigned i = 0; i < SILHOUETTE_COLUMNS; i++)
            memcpy(&packet->ends[axis][first + i * s->rows], columns[i], sizeof columns[i]);
    }
    const float4 half =
        float4_abs(lengthways * along[0][0]) + float4_abs(sideways * SILHOUETTE_WIDEST);
    packet->bounds.min = float4_min(packet->bounds.min, center - half);
    packet->bounds.max = float4_max(packet->bounds.max, center + half);
}

/* Looks at as many of the silhouettes as one packet holds, and returns how many that is. Each gets
 * a bit in `shown` for every cell that the map does not hide. */
static size_t look_at(viewpoint *v, const silhouette *outlines, size_t count, uint32_t *shown)
{
    ray_packet *packet = &v->packet;
    packet->bounds = (float_box){float4_all(INFINITY), float4_all(-INFINITY)};
    unsigned rays = 0;
    size_t taken = 0;
    for (; taken < count && rays + silhouette_cells(&outlines[taken]) <= PACKET_RAYS; taken++) {
        add_rays(packet, rays, &outlines[taken], v->eye);
        rays += silhouette_cells(&outlines[taken]);
    }
    packet->open = (uint32_t)((UINT64_C(1) << rays) - 1);
    map_block_packet(&v->ctx->scene->map, &v->view, v->eye, packet, &v->opaque);
    for (size_t i = 0; i < taken; i++) {
        shown[i] = packet->open & ((1u << silhouette_cells(&outlines[i])) - 1);
        packet->open >>= silhouette_cells(&outlines[i]);
    }
    return taken;
}

static uint32_t out_of_smoke(const viewpoint *v, const silhouette *s, uint32_t shown)
{
    if (!smoke_hides(v->ctx, v->eye, s->center, vec_length(vec_add(s->along, s->across))))
        return shown;
    for (unsigned left = shown; left;) {
        const unsigned cell = take_lowest_bit(&left);
        if (smoke_hides(v->ctx, v->eye, silhouette_point(s, cell), 0))
            shown &= ~(1u << cell);
    }
    return shown;
}

/* Of the points that show, the one nearest to their middle. */
static dvec3 best_point(const silhouette *s, uint32_t shown)
{
    dvec3 middle = {0}, best = {0};
    for (unsigned left = shown; left;)
        middle = vec_along(middle, silhouette_point(s, take_lowest_bit(&left)),
                           1.0 / __builtin_popcount(shown));
    double least = INFINITY;
    for (unsigned left = shown; left;) {
        const dvec3 point = silhouette_point(s, take_lowest_bit(&left));
        if (vec_distance(point, middle) < least) {
            least = vec_distance(point, middle);
            best = point;
        }
    }
    return best;
}

double exposure_of(viewpoint *v, const posed_body *body, dvec3 *point)
{
    const frame *f = v->ctx->scene->frame;
    convex solids[MAX_HITBOXES];
    silhouette outlines[MAX_HITBOXES];
    uint32_t shown[MAX_HITBOXES];
    const size_t count = posed_body_solids(body, f, solids);
    for (size_t i = 0; i < count; i++)
        outlines[i] = silhouette_of(&solids[i], f, v->eye);
    for (size_t i = 0; i < count;)
        i += look_at(v, outlines + i, count - i, shown + i);

    if (count == 1 && !shown[0])
        return 0;
    double whole = 0, seen = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        const silhouette *s = &outlines[i];
        const double area = silhouette_area(s);
        whole += area;
        if (!shown[i])
            continue;
        const uint32_t cells = out_of_smoke(v, s, shown[i]);
        const double part = area * ((double)__builtin_popcount(cells) / silhouette_cells(s));
        seen += part;
        if (point && part > most)
            *point = best_point(s, cells);
        most = max_of(most, part);
    }
    return seen / whole;
}
