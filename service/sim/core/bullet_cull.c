#include "service/sim/core/bullet_cull.h"

#include <string.h>

/* A track lasts at most this long, since its margin grows with the way that it covers. */
#define LONGEST_TRACK_NS (INT64_C(1) << 34)
#define VACANT (-1.0f)
#define INSISTENT (-2.0f)

enum {
    FEWEST_REMINDED = 1024, /* Fewer slots stay in the cache, and make a small enough heap. */
    REMINDERS_A_BUCKET = 32,
    MOST_BUCKETS = 1024,
};

typedef union track {
    struct {
        float place[3]; /* Where its line takes it by the beat at which it `wakes`. */
        float reach;    /* With the margin; or VACANT, or INSISTENT. */
        float velocity[3];
        uint32_t wakes;
    };
    float4 halves[2];
    cull_entry lent;
} track;

bool cull_reserve(bullet_cull *l, size_t slots)
{
    if (slots <= l->capacity)
        return true;
    /* Doubling would waste up to a twelfth of what a bullet costs. */
    const size_t capacity = slots + slots / 16 + 15;
    track *tracks = mem_resize(l->tracks, capacity, sizeof *tracks);
    if (!tracks)
        return false;
    l->tracks = tracks;
    l->capacity = capacity;
    return true;
}

void cull_release(bullet_cull *l)
{
    mem_free(l->tracks);
    mem_free(l->reminders.items);
    *l = (bullet_cull){0};
}

static uint32_t beat_of(int64_t time_ns)
{
    return (uint32_t)(time_ns / CULL_BEAT_NS);
}

void cull_follow(bullet_cull *l, uint32_t slot, const trajectory *f, double reach, int64_t now_ns,
                 int64_t due_ns)
{
    const int64_t wakes_ns =
        clock_earlier(due_ns, now_ns + LONGEST_TRACK_NS) / CULL_BEAT_NS * CULL_BEAT_NS;
    const dvec3 at = trajectory_point(f, f->speed * 1e-9 * (double)(wakes_ns - f->starts_ns));
    const dvec3 velocity = vec_scale(f->direction, f->speed);
    reach += trajectory_lag(f);
    /* The scan and scene_near's search each err by less than FLOAT_MARGIN of their largest number,
     * and the search adds as much again. The scan allows in the same way for the way from `at`. */
    const double size = fabs(at.x) + fabs(at.y) + fabs(at.z) + reach;
    l->tracks[slot] = (track){{{(float)at.x, (float)at.y, (float)at.z},
                               (float)(reach + 4 * FLOAT_MARGIN * size),
                               {(float)velocity.x, (float)velocity.y, (float)velocity.z},
                               beat_of(wakes_ns)}};
}

void cull_always_report(bullet_cull *l, uint32_t slot)
{
    l->tracks[slot] = (track){.reach = INSISTENT};
}

void cull_forget(bullet_cull *l, uint32_t slot)
{
    l->tracks[slot].reach = VACANT;
}

/* Where the line of each track, whether or not it wakes first, takes it during the window. */
static void sweep_tracks(const track *tracks, uint32_t count, const scene *s, float_box *swept)
{
    const uint32_t last_beat = beat_of(s->window_ends_ns);
    /* A bullet is tested for a nanosecond past the window's end. */
    const float past_beat = (float)clock_seconds(s->window_ends_ns % CULL_BEAT_NS + 1);
    const float window = (float)clock_seconds(s->window_ends_ns + 1 - s->window_starts_ns);
    const float margin = (float)(2 * scene_margin(s));
    for (uint32_t i = 0; i < count; i++) {
        const track *t = &tracks[i];
        const float4 velocity = (float4)((mask4)t->halves[1] & (mask4){-1, -1, -1, 0});
        const float early =
            (float)(int32_t)(t->wakes - last_beat) * (CULL_BEAT_NS * 1e-9f) - past_beat;
        const float4 left = velocity * early, way = velocity * window;
        const float4 to = t->halves[0] - left, from = to - way;
        const float4 reach =
            (float4_abs(left) + float4_abs(way)) * (4 * FLOAT_MARGIN) + (t->halves[0][3] + margin);
        swept[i] = (float_box){float4_min(from, to) - reach, float4_max(from, to) + reach};
    }
}

void cull_scan(bullet_cull *l, scene *s, uint32_t first, uint32_t end, cull_report *report)
{
    const uint32_t count = end - first < CULL_BLOCK ? end - first : CULL_BLOCK;
    report->count = 0;
    if (count == 0)
        return;
    const track *tracks = l->tracks + first;
    float_box swept[CULL_BLOCK];
    bool is_near[CULL_BLOCK];
    sweep_tracks(tracks, count, s, swept);
    scene_cull(s, swept, count, is_near);

    const uint32_t last_beat = beat_of(s->window_ends_ns);
    uint32_t noted[CULL_BLOCK] = {0}, noted_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const track *t = &tracks[i];
        const bool is_taken = t->reach != VACANT;
        noted[noted_count] = i;
        noted_count +=
            is_taken & (is_near[i] | (t->reach < 0) | ((int32_t)(t->wakes - last_beat) <= 0));
    }
    if (l->reminded > 0)
        l->reminders.count = l->reminded = 0;
    const bool reminds = end >= FEWEST_REMINDED &&
                         ARRAY_RESERVE(&l->reminders, 2 * (l->reminders.count + noted_count));
    const uint32_t first_beat = beat_of(s->window_starts_ns);
    for (uint32_t n = 0; n < noted_count; n++) {
        const uint32_t i = noted[n];
        const int32_t beats = (int32_t)(tracks[i].wakes - first_beat);
        if (reminds && !is_near[i] && tracks[i].reach >= 0)
            l->reminders.items[l->reminders.count++] =
                (cull_reminder){first + i, beats > 0 ? (uint32_t)beats : 0};
        else
            report->slots[report->count++] = first + i;
    }
}

/* Sorts by counting, into buckets of equal time. A reminder moves up to the start of its bucket. */
void cull_sort_reminders(bullet_cull *l, const scene *s)
{
    const size_t count = l->reminders.count;
    if (l->reminded == count)
        return;
    l->first_beat_ns = s->window_starts_ns / CULL_BEAT_NS * CULL_BEAT_NS;
    const uint32_t span = beat_of(s->window_ends_ns) - beat_of(s->window_starts_ns);
    unsigned shift = 0;
    while (span >> shift >= MOST_BUCKETS || span >> shift > count / REMINDERS_A_BUCKET)
        shift++;
    cull_reminder *sorted = l->reminders.items;
    const cull_reminder *all = memcpy(sorted + count, sorted, count * sizeof *sorted);
    uint32_t starts[MOST_BUCKETS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(all[i].beats >> shift) + 1]++;
    for (uint32_t bucket = 0; bucket < span >> shift; bucket++)
        starts[bucket + 1] += starts[bucket];
    for (size_t i = 0; i < count; i++) {
        const uint32_t bucket = all[i].beats >> shift;
        sorted[starts[bucket]++] = (cull_reminder){all[i].slot, bucket << shift};
    }
}

cull_entry *cull_lend(bullet_cull *l)
{
    l->reminders.count = l->reminded = 0;
    return (cull_entry *)l->tracks;
}
