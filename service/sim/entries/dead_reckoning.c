#include "service/sim/entries/dead_reckoning.h"

#include "service/sim/entries/entry.h"
#include "service/sim/movement/character_state.h"

#define LONGEST_GAP_NS                                                                             \
    (500 * CLOCK_MILLISECOND) /* Places further apart in time give no velocity. */
#define GRACE_NS (50 * CLOCK_MILLISECOND)

void dead_reckoning_note(const scene *s, actor *a, const msg_actor *entry, int64_t now_ns)
{
    if (actor_is_driven(a) || ENTRY_NAMES(entry, velocity)) {
        a->is_reported = false;
        return;
    }
    if (!ENTRY_NAMES(entry, position))
        return;
    const int64_t gap_ns = now_ns - a->reported_ns;
    dvec3 velocity = {0};
    if (!a->is_reported || entry->teleport || entry->respawn || gap_ns > LONGEST_GAP_NS) {
        a->reported_velocity = velocity;
    } else if (gap_ns == 0) {
        velocity = now_ns < a->overdue_ns ? a->reported_velocity : velocity;
    } else {
        const dvec3 move =
            vec_scale(vec_sub(entry->position, a->reported_position), 1 / clock_seconds(gap_ns));
        const bool is_jump = scene_is_teleport(s, move, a->reported_velocity);
        velocity = is_jump ? velocity : move;
        a->reported_velocity = move;
        a->overdue_ns = is_jump ? now_ns : now_ns + gap_ns + gap_ns / 2 + GRACE_NS;
    }
    actor_move(a, now_ns, entry->position, velocity);
    a->is_derived = a->is_reported = true;
    a->reported_position = entry->position;
    a->reported_ns = now_ns;
}

void dead_reckoning_lapse(actor *a, bool is_continuous, int64_t now_ns)
{
    a->is_reported &= is_continuous;
    if (!a->is_derived || (a->is_reported && now_ns < a->overdue_ns))
        return;
    const bool has_strayed = a->is_reported && !vec_is_zero(a->velocity);
    actor_move(a, now_ns, has_strayed ? a->reported_position : actor_position(a, now_ns),
               (dvec3){0});
    if (has_strayed)
        actor_record_position(a, now_ns);
    a->is_derived = false;
}
