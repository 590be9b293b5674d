#include "service/sim/lookout.h"

/* Tracks count time in beats of about a millisecond, in 32 bits that wrap. */
#define BEAT_NS (INT64_C(1) << 20)
/* A track lasts at most this long, since its margin grows with the way that it covers. */
#define LONGEST_TRACK_NS (16384 * BEAT_NS)
#define VACANT (-1.0f)

typedef union track {
    struct {
        float place[3]; /* Where its line takes it by the beat at which it `wakes`. */
        float reach;    /* With the margin; or VACANT. */
        float velocity[3];
        uint32_t wakes;
    };
    float4 halves[2];
    lookout_entry lent;
} track;

bool lookout_reserve(lookout *l, size_t slots)
{
    if (slots <= l->capacity)
        return true;
    /* Doubling would waste up to a twelfth of what a bullet costs. */
    const size_t capacity = slots + slots / 16 + 15;
    track *tracks = mem_resize(l->tracks, capacity, sizeof *tracks);
    if (tracks)
        *l = (lookout){tracks, capacity};
    return tracks != NULL;
}

void lookout_release(lookout *l)
{
    mem_free(l->tracks);
    *l = (lookout){0};
}

static uint32_t beat_of(int64_t time_ns)
{
    return (uint32_t)(time_ns / BEAT_NS);
}

void lookout_follow(lookout *l, uint32_t slot, const flight *f, double reach, int64_t now_ns,
                    int64_t due_ns)
{
    const int64_t wakes_ns = clock_earlier(due_ns, now_ns + LONGEST_TRACK_NS) / BEAT_NS * BEAT_NS;
    const dvec3 at = flight_point(f, f->speed * 1e-9 * (double)(wakes_ns - f->starts_ns));
    const dvec3 velocity = vec_scale(f->direction, f->speed);
    /* No number in the scan, or in scene_near's search, is larger than this. Each of the two errs
     * by less than FLOAT_MARGIN of it, and the search adds as much again. */
    const double size = fabs(at.x) + fabs(at.y) + fabs(at.z) + reach +
                        f->speed * 1e-9 * (double)(wakes_ns + 2 * BEAT_NS - now_ns);
    l->tracks[slot] = (track){{{(float)at.x, (float)at.y, (float)at.z},
                               (float)(reach + 4 * FLOAT_MARGIN * size),
                               {(float)velocity.x, (float)velocity.y, (float)velocity.z},
                               beat_of(wakes_ns)}};
}

void lookout_insist(lookout *l, uint32_t slot, int64_t now_ns)
{
    l->tracks[slot] = (track){.wakes = beat_of(now_ns)};
}

void lookout_forget(lookout *l, uint32_t slot)
{
    l->tracks[slot].reach = VACANT;
}

void lookout_scan(const lookout *l, scene *s, uint32_t first, uint32_t end, lookout_report *report)
{
    const uint32_t count = end - first < LOOKOUT_BLOCK ? end - first : LOOKOUT_BLOCK;
    report->count = report->undisturbed = 0;
    if (count == 0)
        return;
    const track *tracks = l->tracks + first;
    const uint32_t last_beat = beat_of(s->window_ends_ns);
    /* A bullet is tested for a nanosecond past the window's end. */
    const float past_beat = (float)clock_seconds(s->window_ends_ns % BEAT_NS + 1);
    const float window = (float)clock_seconds(s->window_ends_ns + 1 - s->window_starts_ns);
    const float margin = (float)(2 * scene_margin(s));

    float_box swept[LOOKOUT_BLOCK];
    for (uint32_t i = 0; i < count; i++) {
        const track *t = &tracks[i];
        const float4 velocity = (float4)((mask4)t->halves[1] & (mask4){-1, -1, -1, 0});
        const float early = (float)(int32_t)(t->wakes - last_beat) * (BEAT_NS * 1e-9f) - past_beat;
        const float4 to = t->halves[0] - velocity * early, from = to - velocity * window;
        const float4 reach = float4_all(t->halves[0][3]) + margin;
        swept[i] = (float_box){float4_min(from, to) - reach, float4_max(from, to) + reach};
    }
    bool is_near[LOOKOUT_BLOCK];
    scene_sift(s, swept, count, is_near);

    uint32_t reported = 0, taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_taken = tracks[i].reach >= 0;
        const bool wakes = (int32_t)(tracks[i].wakes - last_beat) <= 0;
        report->slots[reported] = first + i;
        reported += is_taken & (wakes | is_near[i]);
        taken += is_taken;
    }
    report->count = reported;
    report->undisturbed = taken - reported;
}

lookout_entry *lookout_lend(lookout *l)
{
    return (lookout_entry *)l->tracks;
}
