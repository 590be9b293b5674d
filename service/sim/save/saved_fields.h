/* The members that are saved as they are, listed once for both directions. Each list gives
 * X(member of the live struct, field of the saved message). */
#pragma once

/* clang-format off */
#define ALLEGIANCE_FIELDS(X) X(id, id) X(mount, mount) X(team, team) X(has_team, has_team)

#define HITBOX_FIELDS(X) X(a, a) X(b, b) X(radius, radius) X(is_box, is_box)

#define STANCE_FIELDS(X) \
    X(position, position) X(aim, aim) X(is_posed, is_posed) X(has_rotation, has.rotation) \
    X(hull.radius, radius) X(hull.height, height) X(hull.legs_below, legs_below) \
    X(hull.head_above, head_above)

#define ORDERS_FIELDS(X) \
    X(arc, arc) X(vector, vector) X(target, target) X(lock, lock) X(prediction, prediction) \
    X(rewind_ns, rewind_ns) X(only_if_clear, only_if_clear)

#define TRIGGER_FIELDS(X) \
    X(pressed_ns, pressed_ns) X(retry_ns, retry_ns) X(is_held, is_held) X(is_queued, is_queued) \
    X(is_spent, is_spent) X(is_wound, is_wound) X(is_dry, is_dry)

#define SLOT_FIELDS(X) \
    X(ammo, ammo) X(reserve, reserve) X(shared_ready_ns, shared_ready_ns) \
    X(shared_mode, shared_mode) X(kick.time_ns, time_ns) X(kick.recoil, recoil) \
    X(kick.recoil_recovery, recoil_recovery) X(kick.bloom, bloom) \
    X(kick.bloom_recovery, bloom_recovery)

#define PREDICTION_FIELDS(X) X(serial, serial) X(id, id) X(deadline_ns, deadline_ns)

#define ARMS_FIELDS(X) \
    X(state, state) X(state_ends_ns, state_ends_ns) X(wants_reload, wants_reload) \
    X(shots_fired, shots_fired) X(spawns, spawns)

#define EFFECT_FIELDS(X) X(id, id) X(bullet_id, bullet_id) X(ticks_ns, ticks_ns) X(ends_ns, ends_ns)

#define ACTOR_FIELDS(X) \
    X(anchor_ns, anchor_ns) X(born_ns, born_ns) X(velocity, velocity) X(muzzle, muzzle) \
    X(muzzle_local, muzzle_local) X(life, life) X(rewind_ns, rewind_ns) X(vitals.health, health) \
    X(vitals.armor, armor) X(max_health, max_health) X(damage_scale, damage_scale) \
    X(fire_rate_scale, fire_rate_scale) X(vitals.is_alive, is_alive) \
    X(vitals.is_protected, is_protected) X(vitals.is_feigning, is_feigning) \
    X(is_derived, is_derived) X(has_muzzle, has_muzzle) X(has_muzzle_local, has_muzzle_local) \
    X(is_ai, is_ai) X(is_disabled, is_disabled) X(is_emoting, is_emoting)

#define DRIVE_FIELDS(X) \
    X(heading, heading) X(velocity, velocity) X(end_velocity, end_velocity) X(push, push) \
    X(is_on, is_on) X(runs, runs) X(wants_jump, wants_jump) X(is_grounded, is_grounded) \
    X(ends_grounded, ends_grounded) X(is_resting, is_resting)

#define MARK_FIELDS(X) X(actor, actor) X(life, life)

#define TERMS_FIELDS(X) \
    X(owner_life, owner_life) X(lock, lock) X(lock_life, lock_life) X(charge, charge) \
    X(damage_scale, damage_scale) X(beam_share, beam_share) X(rewind_ns, rewind_ns) \
    X(was_cleared, was_cleared)

#define SHOT_FIELDS(X) \
    X(id, id) X(bullets_made, bullets_made) X(origin, origin) X(direction, direction)

#define FLIGHT_FIELDS(X) \
    X(origin, origin) X(direction, direction) X(velocity, velocity) X(end_velocity, end_velocity) \
    X(speed, speed) X(length, length) X(travelled, travelled) X(settled, settled) \
    X(starts_ns, starts_ns) X(ends_ns, ends_ns) X(launch_ns, launch_ns) X(is_last, is_last) \
    X(is_resting, is_resting) X(is_locked_out, is_locked_out)

#define WALL_FIELDS(X) \
    X(surface.obstacle, obstacle) X(due_ns, due_ns) X(touch.distance, distance) \
    X(touch.point, point) X(touch.normal, normal)

#define CROSSING_FIELDS(X) \
    X(surface.obstacle, obstacle) X(enters, enters) X(leaves, leaves) X(clears, clears)

#define BULLET_FIELDS(X) X(id, id) X(is_waiting, is_waiting)

#define EXTRAS_FIELDS(X) \
    X(rests_on, rests_on) X(actor_scale, actor_scale) X(power_spent, power_spent)

/* These are 32 bits in a bullet's extras. */
#define EXTRAS_COUNTS(X) \
    X(emitted, emitted) X(chained, chained) X(actors_hit, actors_hit) X(bounces, bounces)

#define SERIALS_FIELDS(X) \
    X(seq, seq) X(shot, shot) X(batch, batch) X(bullet, bullet) X(effect, effect) \
    X(prediction, prediction) X(life, life) X(ownerless_spawn, ownerless_spawn)
/* clang-format on */

/* Each copies one member between pointers named `live` and `saved`. */
#define SAVE(member, field) saved->field = live->member;
#define LOAD(member, field) live->member = saved->field;

/* A time that may be TIMER_NEVER, which is saved as absent. */
#define SAVE_DUE(member, field)                                                                    \
    (saved->has.field = live->member != TIMER_NEVER,                                               \
     saved->field = saved->has.field ? live->member : 0)
#define LOAD_DUE(member, field) (live->member = saved->has.field ? saved->field : TIMER_NEVER)

#define SAVE_TEXT(member, field)                                                                   \
    (saved->field = live->member, saved->has.field = live->member != NULL)
