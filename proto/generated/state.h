/* Generated from proto/schema by `make generate`. Do not edit. */
/* For a struct whose members proto/schema/saved.py declares: NAME_STATE stands for those
 * members; NAME_SAVE(live, saved) and NAME_LOAD(live, saved, from) copy them between pointers to
 * the struct and to its saved message; NAME_EQUAL(one, other) is whether two would be saved
 * alike; and NAME_INITIAL initialises those that do not start as zero. A text is loaded by
 * `restore_name(from, text)`. */
#pragma once
#include <string.h>

#include "proto/generated/messages.h"

static inline bool state_same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static inline bool state_same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

#define ACTOR_STATE \
    /* His id, team and mount. */ allegiance side; \
    /* When he was at `position`. */ int64_t anchor_ns; \
    /* When this life began. */ int64_t born_ns; \
    /* Since `anchor_ns`. */ dvec3 velocity; \
    /* From the feet, in world axes. */ dvec3 muzzle; \
    /* From the eye: [forward, right, up]. */ dvec3 muzzle_local; \
    /* Unique in the world, to each life of each actor. */ int64_t life; \
    /* His lag compensation. */ int64_t rewind_ns; \
    /* It bounds healing. */ double max_health; \
    /* For his shots. */ double damage_scale; \
    /* It divides the time between shots. */ double fire_rate_scale; \
    /* The velocity of his latest move, even if it was taken as a jump. */ dvec3 last_move; \
    /* That place. */ dvec3 reported_position; \
    /* Of the move to it, even if it was taken as a jump. */ dvec3 reported_velocity; \
    /* When it came. */ int64_t reported_ns; \
    /* When he stops going on from it. */ int64_t overdue_ns; \
    /* For his shots. */ double spread_scale; \
    /* `velocity` came from a move, and lapses. */ bool is_derived; \
    /* `muzzle` applies. */ bool has_muzzle; \
    /* `muzzle_local` applies. */ bool has_muzzle_local; \
    /* He gets no `prediction` events. */ bool is_ai; \
    /* His firing is. */ bool is_disabled; \
    /* Whether he is. */ bool is_emoting; \
    /* His last place came between a clock's ticks, and the rest apply. */ bool is_reported
#define ACTOR_SAVE(live, saved) do { \
    ALLEGIANCE_SAVE(&(live)->side, &(saved)->side); \
    (saved)->anchor_ns = (live)->anchor_ns; \
    (saved)->born_ns = (live)->born_ns; \
    (saved)->velocity = (live)->velocity; \
    (saved)->muzzle = (live)->muzzle; \
    (saved)->muzzle_local = (live)->muzzle_local; \
    (saved)->life = (live)->life; \
    (saved)->rewind_ns = (live)->rewind_ns; \
    (saved)->max_health = (live)->max_health; \
    (saved)->damage_scale = (live)->damage_scale; \
    (saved)->fire_rate_scale = (live)->fire_rate_scale; \
    (saved)->is_derived = (live)->is_derived; \
    (saved)->has_muzzle = (live)->has_muzzle; \
    (saved)->has_muzzle_local = (live)->has_muzzle_local; \
    (saved)->is_ai = (live)->is_ai; \
    (saved)->is_disabled = (live)->is_disabled; \
    (saved)->is_emoting = (live)->is_emoting; \
    (saved)->last_move = (live)->last_move; \
    (saved)->is_reported = (live)->is_reported; \
    (saved)->reported_position = (live)->reported_position; \
    (saved)->reported_velocity = (live)->reported_velocity; \
    (saved)->reported_ns = (live)->reported_ns; \
    (saved)->overdue_ns = (live)->overdue_ns; \
    (saved)->spread_scale = (live)->spread_scale, (saved)->has.spread_scale = true; } while (0)
#define ACTOR_LOAD(live, saved, from) do { \
    ALLEGIANCE_LOAD(&(live)->side, &(saved)->side, from); \
    (live)->anchor_ns = (saved)->anchor_ns; \
    (live)->born_ns = (saved)->born_ns; \
    (live)->velocity = (saved)->velocity; \
    (live)->muzzle = (saved)->muzzle; \
    (live)->muzzle_local = (saved)->muzzle_local; \
    (live)->life = (saved)->life; \
    (live)->rewind_ns = (saved)->rewind_ns; \
    (live)->max_health = (saved)->max_health; \
    (live)->damage_scale = (saved)->damage_scale; \
    (live)->fire_rate_scale = (saved)->fire_rate_scale; \
    (live)->is_derived = (saved)->is_derived; \
    (live)->has_muzzle = (saved)->has_muzzle; \
    (live)->has_muzzle_local = (saved)->has_muzzle_local; \
    (live)->is_ai = (saved)->is_ai; \
    (live)->is_disabled = (saved)->is_disabled; \
    (live)->is_emoting = (saved)->is_emoting; \
    (live)->last_move = (saved)->last_move; \
    (live)->is_reported = (saved)->is_reported; \
    (live)->reported_position = (saved)->reported_position; \
    (live)->reported_velocity = (saved)->reported_velocity; \
    (live)->reported_ns = (saved)->reported_ns; \
    (live)->overdue_ns = (saved)->overdue_ns; \
    (live)->spread_scale = (saved)->spread_scale; } while (0)
#define ACTOR_EQUAL(one, other) ( \
    ALLEGIANCE_EQUAL(&(one)->side, &(other)->side) && \
    (one)->anchor_ns == (other)->anchor_ns && \
    (one)->born_ns == (other)->born_ns && \
    state_same_bits(&(one)->velocity, &(other)->velocity, sizeof (one)->velocity) && \
    state_same_bits(&(one)->muzzle, &(other)->muzzle, sizeof (one)->muzzle) && \
    state_same_bits(&(one)->muzzle_local, &(other)->muzzle_local, sizeof (one)->muzzle_local) && \
    (one)->life == (other)->life && \
    (one)->rewind_ns == (other)->rewind_ns && \
    state_same_bits(&(one)->max_health, &(other)->max_health, sizeof (one)->max_health) && \
    state_same_bits(&(one)->damage_scale, &(other)->damage_scale, sizeof (one)->damage_scale) && \
    state_same_bits(&(one)->fire_rate_scale, &(other)->fire_rate_scale, sizeof (one)->fire_rate_scale) && \
    (one)->is_derived == (other)->is_derived && \
    (one)->has_muzzle == (other)->has_muzzle && \
    (one)->has_muzzle_local == (other)->has_muzzle_local && \
    (one)->is_ai == (other)->is_ai && \
    (one)->is_disabled == (other)->is_disabled && \
    (one)->is_emoting == (other)->is_emoting && \
    state_same_bits(&(one)->last_move, &(other)->last_move, sizeof (one)->last_move) && \
    (one)->is_reported == (other)->is_reported && \
    state_same_bits(&(one)->reported_position, &(other)->reported_position, sizeof (one)->reported_position) && \
    state_same_bits(&(one)->reported_velocity, &(other)->reported_velocity, sizeof (one)->reported_velocity) && \
    (one)->reported_ns == (other)->reported_ns && \
    (one)->overdue_ns == (other)->overdue_ns && \
    state_same_bits(&(one)->spread_scale, &(other)->spread_scale, sizeof (one)->spread_scale))
#define ACTOR_INITIAL .spread_scale = 1

#define ALLEGIANCE_STATE \
    /* 0 for a shot without an owner, or whose owner has left. */ int64_t id; \
    /* 0 if on foot. */ int64_t mount; \
    /* If it has one. */ int64_t team; \
    /* Without one it is nobody's friend. */ bool has_team
#define ALLEGIANCE_SAVE(live, saved) do { \
    (saved)->id = (live)->id; \
    (saved)->mount = (live)->mount; \
    (saved)->team = (live)->team; \
    (saved)->has_team = (live)->has_team; } while (0)
#define ALLEGIANCE_LOAD(live, saved, from) do { \
    (live)->id = (saved)->id; \
    (live)->mount = (saved)->mount; \
    (live)->team = (saved)->team; \
    (live)->has_team = (saved)->has_team; } while (0)
#define ALLEGIANCE_EQUAL(one, other) ( \
    (one)->id == (other)->id && \
    (one)->mount == (other)->mount && \
    (one)->team == (other)->team && \
    (one)->has_team == (other)->has_team)
#define ALLEGIANCE_INITIAL

#define BULLET_STATE \
    /* Its `bullet_id`. */ int64_t id; \
    /* All of its randomness follows from this. */ uint64_t seed; \
    /* Its present segment. */ trajectory trajectory
#define BULLET_SAVE(live, saved) do { \
    (saved)->id = (live)->id; \
    (saved)->seed = (int64_t)(live)->seed; \
    TRAJECTORY_SAVE(&(live)->trajectory, &(saved)->trajectory); } while (0)
#define BULLET_LOAD(live, saved, from) do { \
    (live)->id = (saved)->id; \
    (live)->seed = (uint64_t)(saved)->seed; \
    TRAJECTORY_LOAD(&(live)->trajectory, &(saved)->trajectory, from); } while (0)
#define BULLET_EQUAL(one, other) ( \
    (one)->id == (other)->id && \
    (one)->seed == (other)->seed && \
    TRAJECTORY_EQUAL(&(one)->trajectory, &(other)->trajectory))
#define BULLET_INITIAL

#define BULLET_EXTRAS_STATE \
    /* The obstacle that it lies on or is stuck to, or 0. */ int64_t rests_on; \
    /* When its emitter next launches. */ int64_t emits_ns; \
    /* What passing actors has left of its damage. */ double actor_scale; \
    /* On walls. */ double power_spent; \
    /* Where it is, in the space of what it rests on. */ dvec3 perch; \
    /* Of the surface, in that space; zero if it is not known. */ dvec3 perch_normal; \
    /* The path length at its latest bounce. */ double bounced_at; \
    /* When it last forgot a wall that it had passed; never if it has not. */ int64_t met_ns; \
    /* Against its `shootable.health`. */ double damage_taken; \
    /* The actor that it is stuck to, or 0. */ int64_t stuck_to; \
    /* His life. */ int64_t stuck_life; \
    /* Launches by its emitter. */ uint32_t emitted; \
    /* Launches by its chain. */ uint32_t chained; \
    /* Directly. */ uint32_t actors_hit; \
    /* All of them, against `max_bounces`. */ uint32_t bounces; \
    /* Bounces in a row that got it nowhere. */ uint32_t stalls; \
    /* How many chains with a `repeat` led to it. */ uint32_t repeats; \
    /* It came to rest once, so `bounce.count` no longer applies. */ bool has_rested; \
    /* It was aimed by a `seek`. */ bool was_sought
#define BULLET_EXTRAS_SAVE(live, saved) do { \
    (saved)->rests_on = (live)->rests_on; \
    (saved)->has.emits_ns = (live)->emits_ns != INT64_MAX, (saved)->emits_ns = (saved)->has.emits_ns ? (live)->emits_ns : 0; \
    (saved)->actor_scale = (live)->actor_scale, (saved)->has.actor_scale = true; \
    (saved)->power_spent = (live)->power_spent; \
    (saved)->emitted = (int64_t)(live)->emitted; \
    (saved)->chained = (int64_t)(live)->chained; \
    (saved)->actors_hit = (int64_t)(live)->actors_hit; \
    (saved)->bounces = (int64_t)(live)->bounces; \
    (saved)->perch = (live)->perch; \
    (saved)->perch_normal = (live)->perch_normal; \
    (saved)->has_rested = (live)->has_rested; \
    (saved)->stalls = (int64_t)(live)->stalls; \
    (saved)->bounced_at = (live)->bounced_at; \
    (saved)->has.met_ns = (live)->met_ns != INT64_MAX, (saved)->met_ns = (saved)->has.met_ns ? (live)->met_ns : 0; \
    (saved)->damage_taken = (live)->damage_taken; \
    (saved)->stuck_to = (live)->stuck_to; \
    (saved)->stuck_life = (live)->stuck_life; \
    (saved)->repeats = (int64_t)(live)->repeats; \
    (saved)->was_sought = (live)->was_sought; } while (0)
#define BULLET_EXTRAS_LOAD(live, saved, from) do { \
    (live)->rests_on = (saved)->rests_on; \
    (live)->emits_ns = (saved)->has.emits_ns ? (saved)->emits_ns : INT64_MAX; \
    (live)->actor_scale = (saved)->actor_scale; \
    (live)->power_spent = (saved)->power_spent; \
    (live)->emitted = (uint32_t)(saved)->emitted; \
    (live)->chained = (uint32_t)(saved)->chained; \
    (live)->actors_hit = (uint32_t)(saved)->actors_hit; \
    (live)->bounces = (uint32_t)(saved)->bounces; \
    (live)->perch = (saved)->perch; \
    (live)->perch_normal = (saved)->perch_normal; \
    (live)->has_rested = (saved)->has_rested; \
    (live)->stalls = (uint32_t)(saved)->stalls; \
    (live)->bounced_at = (saved)->bounced_at; \
    (live)->met_ns = (saved)->has.met_ns ? (saved)->met_ns : INT64_MAX; \
    (live)->damage_taken = (saved)->damage_taken; \
    (live)->stuck_to = (saved)->stuck_to; \
    (live)->stuck_life = (saved)->stuck_life; \
    (live)->repeats = (uint32_t)(saved)->repeats; \
    (live)->was_sought = (saved)->was_sought; } while (0)
#define BULLET_EXTRAS_EQUAL(one, other) ( \
    (one)->rests_on == (other)->rests_on && \
    (one)->emits_ns == (other)->emits_ns && \
    state_same_bits(&(one)->actor_scale, &(other)->actor_scale, sizeof (one)->actor_scale) && \
    state_same_bits(&(one)->power_spent, &(other)->power_spent, sizeof (one)->power_spent) && \
    (one)->emitted == (other)->emitted && \
    (one)->chained == (other)->chained && \
    (one)->actors_hit == (other)->actors_hit && \
    (one)->bounces == (other)->bounces && \
    state_same_bits(&(one)->perch, &(other)->perch, sizeof (one)->perch) && \
    state_same_bits(&(one)->perch_normal, &(other)->perch_normal, sizeof (one)->perch_normal) && \
    (one)->has_rested == (other)->has_rested && \
    (one)->stalls == (other)->stalls && \
    state_same_bits(&(one)->bounced_at, &(other)->bounced_at, sizeof (one)->bounced_at) && \
    (one)->met_ns == (other)->met_ns && \
    state_same_bits(&(one)->damage_taken, &(other)->damage_taken, sizeof (one)->damage_taken) && \
    (one)->stuck_to == (other)->stuck_to && \
    (one)->stuck_life == (other)->stuck_life && \
    (one)->repeats == (other)->repeats && \
    (one)->was_sought == (other)->was_sought)
#define BULLET_EXTRAS_INITIAL .emits_ns = INT64_MAX, .actor_scale = 1, .met_ns = INT64_MAX

#define CHARACTER_STATE \
    /* Level and of unit length, or zero to stand. */ dvec3 heading; \
    /* At the start of the step, less `ground_velocity`. */ dvec3 velocity; \
    /* The same, at its end. */ dvec3 end_velocity; \
    /* From hits. It joins the velocity when the step ends. */ dvec3 push; \
    /* Of the mover that it stands on. */ dvec3 ground_velocity; \
    /* A body that there is no headroom for yet, or NULL. */ const char *wanted_body; \
    /* The actor is driven. */ bool is_on; \
    /* It was told to run. */ bool runs; \
    /* It will jump once it is on the ground. */ bool wants_jump; \
    /* At the start of the step. */ bool is_grounded; \
    /* At its end. */ bool ends_grounded; \
    /* Its steps are skipped, since they would change nothing. */ bool is_resting
#define CHARACTER_SAVE(live, saved) do { \
    (saved)->heading = (live)->heading; \
    (saved)->velocity = (live)->velocity; \
    (saved)->end_velocity = (live)->end_velocity; \
    (saved)->push = (live)->push; \
    (saved)->is_on = (live)->is_on; \
    (saved)->runs = (live)->runs; \
    (saved)->wants_jump = (live)->wants_jump; \
    (saved)->is_grounded = (live)->is_grounded; \
    (saved)->ends_grounded = (live)->ends_grounded; \
    (saved)->is_resting = (live)->is_resting; \
    (saved)->ground_velocity = (live)->ground_velocity; \
    (saved)->wanted_body = (live)->wanted_body, (saved)->has.wanted_body = (live)->wanted_body != NULL; } while (0)
#define CHARACTER_LOAD(live, saved, from) do { \
    (live)->heading = (saved)->heading; \
    (live)->velocity = (saved)->velocity; \
    (live)->end_velocity = (saved)->end_velocity; \
    (live)->push = (saved)->push; \
    (live)->is_on = (saved)->is_on; \
    (live)->runs = (saved)->runs; \
    (live)->wants_jump = (saved)->wants_jump; \
    (live)->is_grounded = (saved)->is_grounded; \
    (live)->ends_grounded = (saved)->ends_grounded; \
    (live)->is_resting = (saved)->is_resting; \
    (live)->ground_velocity = (saved)->ground_velocity; \
    (live)->wanted_body = restore_name(from, (saved)->wanted_body); } while (0)
#define CHARACTER_EQUAL(one, other) ( \
    state_same_bits(&(one)->heading, &(other)->heading, sizeof (one)->heading) && \
    state_same_bits(&(one)->velocity, &(other)->velocity, sizeof (one)->velocity) && \
    state_same_bits(&(one)->end_velocity, &(other)->end_velocity, sizeof (one)->end_velocity) && \
    state_same_bits(&(one)->push, &(other)->push, sizeof (one)->push) && \
    (one)->is_on == (other)->is_on && \
    (one)->runs == (other)->runs && \
    (one)->wants_jump == (other)->wants_jump && \
    (one)->is_grounded == (other)->is_grounded && \
    (one)->ends_grounded == (other)->ends_grounded && \
    (one)->is_resting == (other)->is_resting && \
    state_same_bits(&(one)->ground_velocity, &(other)->ground_velocity, sizeof (one)->ground_velocity) && \
    state_same_text((one)->wanted_body, (other)->wanted_body))
#define CHARACTER_INITIAL

#define CROSSING_STATE \
    /* The path length at which its centre enters. */ double enters; \
    /* And leaves. */ double leaves; \
    /* And at which all of it is out. */ double clears; \
    /* For a moving mesh, when it is out, in place of `clears`. */ int64_t clears_ns
#define CROSSING_SAVE(live, saved) do { \
    (saved)->enters = (live)->enters; \
    (saved)->leaves = (live)->leaves; \
    (saved)->clears = (live)->clears; \
    (saved)->has.clears_ns = (live)->clears_ns != INT64_MAX, (saved)->clears_ns = (saved)->has.clears_ns ? (live)->clears_ns : 0; } while (0)
#define CROSSING_LOAD(live, saved, from) do { \
    (live)->enters = (saved)->enters; \
    (live)->leaves = (saved)->leaves; \
    (live)->clears = (saved)->clears; \
    (live)->clears_ns = (saved)->has.clears_ns ? (saved)->clears_ns : INT64_MAX; } while (0)
#define CROSSING_EQUAL(one, other) ( \
    state_same_bits(&(one)->enters, &(other)->enters, sizeof (one)->enters) && \
    state_same_bits(&(one)->leaves, &(other)->leaves, sizeof (one)->leaves) && \
    state_same_bits(&(one)->clears, &(other)->clears, sizeof (one)->clears) && \
    (one)->clears_ns == (other)->clears_ns)
#define CROSSING_INITIAL .clears_ns = INT64_MAX

#define CYCLE_STATE \
    /* Of the press that began it. */ shot_options options; \
    /* When a charge began. */ int64_t began_ns; \
    /* When the phase moves on. */ int64_t due_ns; \
    /* How many of a burst have been fired. */ int64_t shots; \
    /* What it is in the middle of. */ phase phase
#define CYCLE_SAVE(live, saved) do { \
    SHOT_OPTIONS_SAVE(&(live)->options, &(saved)->options); \
    (saved)->phase = (int64_t)(live)->phase; \
    (saved)->began_ns = (live)->began_ns; \
    (saved)->has.due_ns = (live)->due_ns != INT64_MAX, (saved)->due_ns = (saved)->has.due_ns ? (live)->due_ns : 0; \
    (saved)->shots = (live)->shots; } while (0)
#define CYCLE_LOAD(live, saved, from) do { \
    SHOT_OPTIONS_LOAD(&(live)->options, &(saved)->options, from); \
    (live)->phase = (phase)(saved)->phase; \
    (live)->began_ns = (saved)->began_ns; \
    (live)->due_ns = (saved)->has.due_ns ? (saved)->due_ns : INT64_MAX; \
    (live)->shots = (saved)->shots; } while (0)
#define CYCLE_EQUAL(one, other) ( \
    SHOT_OPTIONS_EQUAL(&(one)->options, &(other)->options) && \
    (one)->phase == (other)->phase && \
    (one)->began_ns == (other)->began_ns && \
    (one)->due_ns == (other)->due_ns && \
    (one)->shots == (other)->shots)
#define CYCLE_INITIAL .due_ns = INT64_MAX

#define EFFECT_STATE \
    /* It orders effects that are due together. */ int64_t id; \
    /* The bullet that applied it. */ int64_t bullet_id; \
    /* Among that attack's effects. */ size_t index; \
    /* When it next ticks. */ int64_t ticks_ns; \
    /* When it ends. */ int64_t ends_ns; \
    /* How many it has. */ int64_t stacks
#define EFFECT_SAVE(live, saved) do { \
    (saved)->id = (live)->id; \
    (saved)->bullet_id = (live)->bullet_id; \
    (saved)->index = (int64_t)(live)->index; \
    (saved)->ticks_ns = (live)->ticks_ns; \
    (saved)->ends_ns = (live)->ends_ns; \
    (saved)->stacks = (live)->stacks, (saved)->has.stacks = true; } while (0)
#define EFFECT_LOAD(live, saved, from) do { \
    (live)->id = (saved)->id; \
    (live)->bullet_id = (saved)->bullet_id; \
    (live)->index = (size_t)(saved)->index; \
    (live)->ticks_ns = (saved)->ticks_ns; \
    (live)->ends_ns = (saved)->ends_ns; \
    (live)->stacks = (saved)->stacks; } while (0)
#define EFFECT_EQUAL(one, other) ( \
    (one)->id == (other)->id && \
    (one)->bullet_id == (other)->bullet_id && \
    (one)->index == (other)->index && \
    (one)->ticks_ns == (other)->ticks_ns && \
    (one)->ends_ns == (other)->ends_ns && \
    (one)->stacks == (other)->stacks)
#define EFFECT_INITIAL .stacks = 1

#define HITBOX_STATE \
    /* One end of a capsule, or a box's centre: [forward, right, up]. */ dvec3 a; \
    /* The other end, or the box's half size. */ dvec3 b; \
    /* Of a capsule. A sphere is one whose ends are equal. */ double radius; \
    /* What a hit here is called. */ const char *zone; \
    /* Of a box, about its centre. */ dquat rotation; \
    /* What its offsets count from; -1 is the feet. */ int64_t bone; \
    /* Of a direct hit here. */ double damage_scale; \
    /* Otherwise it is a capsule. */ bool is_box
#define HITBOX_SAVE(live, saved) do { \
    (saved)->a = (live)->a; \
    (saved)->b = (live)->b; \
    (saved)->radius = (live)->radius; \
    (saved)->is_box = (live)->is_box; \
    (saved)->zone = (live)->zone, (saved)->has.zone = (live)->zone != NULL; \
    (saved)->rotation = (live)->rotation, (saved)->has.rotation = true; \
    (saved)->bone = (live)->bone, (saved)->has.bone = true; \
    (saved)->damage_scale = (live)->damage_scale, (saved)->has.damage_scale = true; } while (0)
#define HITBOX_LOAD(live, saved, from) do { \
    (live)->a = (saved)->a; \
    (live)->b = (saved)->b; \
    (live)->radius = (saved)->radius; \
    (live)->is_box = (saved)->is_box; \
    (live)->zone = restore_name(from, (saved)->zone); \
    (live)->rotation = (saved)->rotation; \
    (live)->bone = (saved)->bone; \
    (live)->damage_scale = (saved)->damage_scale; } while (0)
#define HITBOX_EQUAL(one, other) ( \
    state_same_bits(&(one)->a, &(other)->a, sizeof (one)->a) && \
    state_same_bits(&(one)->b, &(other)->b, sizeof (one)->b) && \
    state_same_bits(&(one)->radius, &(other)->radius, sizeof (one)->radius) && \
    (one)->is_box == (other)->is_box && \
    state_same_text((one)->zone, (other)->zone) && \
    state_same_bits(&(one)->rotation, &(other)->rotation, sizeof (one)->rotation) && \
    (one)->bone == (other)->bone && \
    state_same_bits(&(one)->damage_scale, &(other)->damage_scale, sizeof (one)->damage_scale))
#define HITBOX_INITIAL .rotation = {0, 0, 0, 1}, .bone = -1, .damage_scale = 1

#define HIT_ENTRY_STATE \
    /* An actor's id, or a bullet's negated. */ int64_t target; \
    /* In which of his lives. */ int64_t life; \
    /* He may be touched again from this time on. */ int64_t until_ns
#define HIT_ENTRY_SAVE(live, saved) do { \
    (saved)->target = (live)->target; \
    (saved)->life = (live)->life; \
    (saved)->has.until_ns = (live)->until_ns != INT64_MAX, (saved)->until_ns = (saved)->has.until_ns ? (live)->until_ns : 0; } while (0)
#define HIT_ENTRY_LOAD(live, saved, from) do { \
    (live)->target = (saved)->target; \
    (live)->life = (saved)->life; \
    (live)->until_ns = (saved)->has.until_ns ? (saved)->until_ns : INT64_MAX; } while (0)
#define HIT_ENTRY_EQUAL(one, other) ( \
    (one)->target == (other)->target && \
    (one)->life == (other)->life && \
    (one)->until_ns == (other)->until_ns)
#define HIT_ENTRY_INITIAL .until_ns = INT64_MAX

#define HULL_STATE \
    /* Of the capsule. */ double radius; \
    /* From the feet. */ double height; \
    /* A hit below this height is on the legs. */ double legs_below; \
    /* A hit above this height is on the head. */ double head_above
#define HULL_SAVE(live, saved) do { \
    (saved)->radius = (live)->radius; \
    (saved)->height = (live)->height; \
    (saved)->legs_below = (live)->legs_below; \
    (saved)->head_above = (live)->head_above; } while (0)
#define HULL_LOAD(live, saved, from) do { \
    (live)->radius = (saved)->radius; \
    (live)->height = (saved)->height; \
    (live)->legs_below = (saved)->legs_below; \
    (live)->head_above = (saved)->head_above; } while (0)
#define HULL_EQUAL(one, other) ( \
    state_same_bits(&(one)->radius, &(other)->radius, sizeof (one)->radius) && \
    state_same_bits(&(one)->height, &(other)->height, sizeof (one)->height) && \
    state_same_bits(&(one)->legs_below, &(other)->legs_below, sizeof (one)->legs_below) && \
    state_same_bits(&(one)->head_above, &(other)->head_above, sizeof (one)->head_above))
#define HULL_INITIAL

#define ID_COUNTERS_STATE \
    /* The latest. */ int64_t seq; \
    /* The latest. */ int64_t shot; \
    /* The latest. */ int64_t batch; \
    /* The latest. */ int64_t bullet; \
    /* The latest. */ int64_t effect; \
    /* The latest. */ int64_t prediction; \
    /* The latest. */ int64_t life; \
    /* How many there were; it seeds the next. */ int64_t ownerless_spawn
#define ID_COUNTERS_SAVE(live, saved) do { \
    (saved)->seq = (live)->seq; \
    (saved)->shot = (live)->shot; \
    (saved)->batch = (live)->batch; \
    (saved)->bullet = (live)->bullet; \
    (saved)->effect = (live)->effect; \
    (saved)->prediction = (live)->prediction; \
    (saved)->life = (live)->life; \
    (saved)->ownerless_spawn = (live)->ownerless_spawn; } while (0)
#define ID_COUNTERS_LOAD(live, saved, from) do { \
    (live)->seq = (saved)->seq; \
    (live)->shot = (saved)->shot; \
    (live)->batch = (saved)->batch; \
    (live)->bullet = (saved)->bullet; \
    (live)->effect = (saved)->effect; \
    (live)->prediction = (saved)->prediction; \
    (live)->life = (saved)->life; \
    (live)->ownerless_spawn = (saved)->ownerless_spawn; } while (0)
#define ID_COUNTERS_EQUAL(one, other) ( \
    (one)->seq == (other)->seq && \
    (one)->shot == (other)->shot && \
    (one)->batch == (other)->batch && \
    (one)->bullet == (other)->bullet && \
    (one)->effect == (other)->effect && \
    (one)->prediction == (other)->prediction && \
    (one)->life == (other)->life && \
    (one)->ownerless_spawn == (other)->ownerless_spawn)
#define ID_COUNTERS_INITIAL

#define LOADOUT_STATE \
    /* An index into the slots. */ size_t held; \
    /* What a switch will raise; otherwise `held`. */ size_t next; \
    /* While equipping, unequipping or reloading. */ int64_t state_ends_ns; \
    /* When the weapon next needs attention. */ int64_t due_ns; \
    /* It seeds the next shot's randomness. */ int64_t shots_fired; \
    /* It seeds the next spawn's. */ int64_t spawns; \
    /* Of the held weapon. */ msg_weapon_state state; \
    /* A reload waits for the weapon to come to rest. */ bool wants_reload
#define LOADOUT_SAVE(live, saved) do { \
    (saved)->held = (int64_t)(live)->held; \
    (saved)->next = (int64_t)(live)->next; \
    (saved)->state = (live)->state; \
    (saved)->state_ends_ns = (live)->state_ends_ns; \
    (saved)->has.due_ns = (live)->due_ns != INT64_MAX, (saved)->due_ns = (saved)->has.due_ns ? (live)->due_ns : 0; \
    (saved)->wants_reload = (live)->wants_reload; \
    (saved)->shots_fired = (live)->shots_fired; \
    (saved)->spawns = (live)->spawns; } while (0)
#define LOADOUT_LOAD(live, saved, from) do { \
    (live)->held = (size_t)(saved)->held; \
    (live)->next = (size_t)(saved)->next; \
    (live)->state = (saved)->state; \
    (live)->state_ends_ns = (saved)->state_ends_ns; \
    (live)->due_ns = (saved)->has.due_ns ? (saved)->due_ns : INT64_MAX; \
    (live)->wants_reload = (saved)->wants_reload; \
    (live)->shots_fired = (saved)->shots_fired; \
    (live)->spawns = (saved)->spawns; } while (0)
#define LOADOUT_EQUAL(one, other) ( \
    (one)->held == (other)->held && \
    (one)->next == (other)->next && \
    (one)->state == (other)->state && \
    (one)->state_ends_ns == (other)->state_ends_ns && \
    (one)->due_ns == (other)->due_ns && \
    (one)->wants_reload == (other)->wants_reload && \
    (one)->shots_fired == (other)->shots_fired && \
    (one)->spawns == (other)->spawns)
#define LOADOUT_INITIAL .due_ns = INT64_MAX

#define OBSTACLE_STATE \
    /* When it appeared with this shape. */ int64_t born_ns; \
    /* When it was removed or changed its shape. */ int64_t gone_ns; \
    /* When it was last given a place. */ int64_t placed_ns; \
    /* Of its latest move, even if that was taken as a jump. */ dvec3 last_velocity; \
    /* Of the same. */ dvec3 last_spin
#define OBSTACLE_SAVE(live, saved) do { \
    (saved)->born_ns = (live)->born_ns; \
    (saved)->has.gone_ns = (live)->gone_ns != INT64_MAX, (saved)->gone_ns = (saved)->has.gone_ns ? (live)->gone_ns : 0; \
    (saved)->placed_ns = (live)->placed_ns; \
    (saved)->last_velocity = (live)->last_velocity; \
    (saved)->last_spin = (live)->last_spin; } while (0)
#define OBSTACLE_LOAD(live, saved, from) do { \
    (live)->born_ns = (saved)->born_ns; \
    (live)->gone_ns = (saved)->has.gone_ns ? (saved)->gone_ns : INT64_MAX; \
    (live)->placed_ns = (saved)->placed_ns; \
    (live)->last_velocity = (saved)->last_velocity; \
    (live)->last_spin = (saved)->last_spin; } while (0)
#define OBSTACLE_EQUAL(one, other) ( \
    (one)->born_ns == (other)->born_ns && \
    (one)->gone_ns == (other)->gone_ns && \
    (one)->placed_ns == (other)->placed_ns && \
    state_same_bits(&(one)->last_velocity, &(other)->last_velocity, sizeof (one)->last_velocity) && \
    state_same_bits(&(one)->last_spin, &(other)->last_spin, sizeof (one)->last_spin))
#define OBSTACLE_INITIAL .gone_ns = INT64_MAX

#define POSE_STATE \
    /* Of unit length. */ dvec3 aim; \
    /* Its hitboxes came from the game, and not from its body. */ bool is_posed
#define POSE_SAVE(live, saved) do { \
    (saved)->aim = (live)->aim; \
    (saved)->is_posed = (live)->is_posed; } while (0)
#define POSE_LOAD(live, saved, from) do { \
    (live)->aim = (saved)->aim; \
    (live)->is_posed = (saved)->is_posed; } while (0)
#define POSE_EQUAL(one, other) ( \
    state_same_bits(&(one)->aim, &(other)->aim, sizeof (one)->aim) && \
    (one)->is_posed == (other)->is_posed)
#define POSE_INITIAL

#define PREDICTION_STATE \
    /* By which shot options refer to it. */ int64_t serial; \
    /* The client's. */ int64_t id; \
    /* When it times out. */ int64_t deadline_ns
#define PREDICTION_SAVE(live, saved) do { \
    (saved)->serial = (live)->serial; \
    (saved)->id = (live)->id; \
    (saved)->deadline_ns = (live)->deadline_ns; } while (0)
#define PREDICTION_LOAD(live, saved, from) do { \
    (live)->serial = (saved)->serial; \
    (live)->id = (saved)->id; \
    (live)->deadline_ns = (saved)->deadline_ns; } while (0)
#define PREDICTION_EQUAL(one, other) ( \
    (one)->serial == (other)->serial && \
    (one)->id == (other)->id && \
    (one)->deadline_ns == (other)->deadline_ns)
#define PREDICTION_INITIAL

#define RECOIL_STATE \
    /* The rest is as of this time. */ int64_t time_ns; \
    /* The total of the kicks. */ yaw_pitch recoil; \
    /* How fast that decays. */ double recoil_recovery; \
    /* The spread that shots have added. */ double bloom; \
    /* How fast that drains away. */ double bloom_recovery
#define RECOIL_SAVE(live, saved) do { \
    (saved)->time_ns = (live)->time_ns; \
    (saved)->recoil = (live)->recoil; \
    (saved)->recoil_recovery = (live)->recoil_recovery; \
    (saved)->bloom = (live)->bloom; \
    (saved)->bloom_recovery = (live)->bloom_recovery; } while (0)
#define RECOIL_LOAD(live, saved, from) do { \
    (live)->time_ns = (saved)->time_ns; \
    (live)->recoil = (saved)->recoil; \
    (live)->recoil_recovery = (saved)->recoil_recovery; \
    (live)->bloom = (saved)->bloom; \
    (live)->bloom_recovery = (saved)->bloom_recovery; } while (0)
#define RECOIL_EQUAL(one, other) ( \
    (one)->time_ns == (other)->time_ns && \
    state_same_bits(&(one)->recoil, &(other)->recoil, sizeof (one)->recoil) && \
    state_same_bits(&(one)->recoil_recovery, &(other)->recoil_recovery, sizeof (one)->recoil_recovery) && \
    state_same_bits(&(one)->bloom, &(other)->bloom, sizeof (one)->bloom) && \
    state_same_bits(&(one)->bloom_recovery, &(other)->bloom_recovery, sizeof (one)->bloom_recovery))
#define RECOIL_INITIAL

#define SCENE_STATE \
    /* All of the world's randomness follows from this. */ uint64_t seed; \
    /* Nothing rewinds past this. */ int64_t history_starts_ns
#define SCENE_SAVE(live, saved) do { \
    (saved)->seed = (int64_t)(live)->seed; \
    (saved)->history_starts_ns = (live)->history_starts_ns; } while (0)
#define SCENE_LOAD(live, saved, from) do { \
    (live)->seed = (uint64_t)(saved)->seed; \
    (live)->history_starts_ns = (saved)->history_starts_ns; } while (0)
#define SCENE_EQUAL(one, other) ( \
    (one)->seed == (other)->seed && \
    (one)->history_starts_ns == (other)->history_starts_ns)
#define SCENE_INITIAL

#define SHOT_STATE \
    /* Its `shot_id`. */ int64_t id; \
    /* So far, against `max_chain_bullets`. */ int64_t bullets_made; \
    /* Where it left from. */ dvec3 origin; \
    /* Which way. */ dvec3 direction
#define SHOT_SAVE(live, saved) do { \
    (saved)->id = (live)->id; \
    (saved)->bullets_made = (live)->bullets_made; \
    (saved)->origin = (live)->origin; \
    (saved)->direction = (live)->direction; } while (0)
#define SHOT_LOAD(live, saved, from) do { \
    (live)->id = (saved)->id; \
    (live)->bullets_made = (saved)->bullets_made; \
    (live)->origin = (saved)->origin; \
    (live)->direction = (saved)->direction; } while (0)
#define SHOT_EQUAL(one, other) ( \
    (one)->id == (other)->id && \
    (one)->bullets_made == (other)->bullets_made && \
    state_same_bits(&(one)->origin, &(other)->origin, sizeof (one)->origin) && \
    state_same_bits(&(one)->direction, &(other)->direction, sizeof (one)->direction))
#define SHOT_INITIAL

#define SHOT_OPTIONS_STATE \
    /* The direction or the point. */ dvec3 vector; \
    /* An actor, or 0. */ int64_t target; \
    /* Whom to home on, or 0. */ int64_t lock; \
    /* A pending prediction's serial, or 0. */ int64_t prediction; \
    /* Negative for the actor's own. */ int64_t rewind_ns; \
    /* Of the target, or NULL for its centre. */ const char *zone; \
    /* Which of the others says where to shoot. */ aim_kind aim; \
    /* For a point or a target. */ msg_arc arc; \
    /* Each shot needs a flight check. */ bool only_if_clear; \
    /* A withheld shot says how long to wait and where to step. */ bool wants_advice
#define SHOT_OPTIONS_SAVE(live, saved) do { \
    (saved)->aim = (int64_t)(live)->aim; \
    (saved)->arc = (live)->arc; \
    (saved)->vector = (live)->vector; \
    (saved)->target = (live)->target; \
    (saved)->lock = (live)->lock; \
    (saved)->prediction = (live)->prediction; \
    (saved)->rewind_ns = (live)->rewind_ns; \
    (saved)->only_if_clear = (live)->only_if_clear; \
    (saved)->zone = (live)->zone, (saved)->has.zone = (live)->zone != NULL; \
    (saved)->wants_advice = (live)->wants_advice; } while (0)
#define SHOT_OPTIONS_LOAD(live, saved, from) do { \
    (live)->aim = (aim_kind)(saved)->aim; \
    (live)->arc = (saved)->arc; \
    (live)->vector = (saved)->vector; \
    (live)->target = (saved)->target; \
    (live)->lock = (saved)->lock; \
    (live)->prediction = (saved)->prediction; \
    (live)->rewind_ns = (saved)->rewind_ns; \
    (live)->only_if_clear = (saved)->only_if_clear; \
    (live)->zone = restore_name(from, (saved)->zone); \
    (live)->wants_advice = (saved)->wants_advice; } while (0)
#define SHOT_OPTIONS_EQUAL(one, other) ( \
    (one)->aim == (other)->aim && \
    (one)->arc == (other)->arc && \
    state_same_bits(&(one)->vector, &(other)->vector, sizeof (one)->vector) && \
    (one)->target == (other)->target && \
    (one)->lock == (other)->lock && \
    (one)->prediction == (other)->prediction && \
    (one)->rewind_ns == (other)->rewind_ns && \
    (one)->only_if_clear == (other)->only_if_clear && \
    state_same_text((one)->zone, (other)->zone) && \
    (one)->wants_advice == (other)->wants_advice)
#define SHOT_OPTIONS_INITIAL

#define SHOT_TERMS_STATE \
    /* The life in which the owner fired it. */ int64_t owner_life; \
    /* Whom it homes on, or 0. */ int64_t lock; \
    /* His life. */ int64_t lock_life; \
    /* As he was at launch. */ allegiance owner; \
    /* The damage scale of its charge. */ double charge; \
    /* The owner's. */ double damage_scale; \
    /* A beam's period over its interval; otherwise 1. */ double beam_share; \
    /* The lag compensation of its first batch. */ int64_t rewind_ns; \
    /* The obstacle under the owner, which is not rewound; or 0. */ int64_t carrier; \
    /* For a staggered launch. */ volley volley; \
    /* It passed `only_if_clear`. */ bool was_cleared; \
    /* It was not given an `origin`. */ bool is_from_muzzle
#define SHOT_TERMS_SAVE(live, saved) do { \
    (saved)->owner_life = (live)->owner_life; \
    (saved)->lock = (live)->lock; \
    (saved)->lock_life = (live)->lock_life; \
    ALLEGIANCE_SAVE(&(live)->owner, &(saved)->owner); \
    (saved)->charge = (live)->charge; \
    (saved)->damage_scale = (live)->damage_scale; \
    (saved)->beam_share = (live)->beam_share; \
    (saved)->rewind_ns = (live)->rewind_ns; \
    (saved)->was_cleared = (live)->was_cleared; \
    (saved)->carrier = (live)->carrier; \
    (saved)->is_from_muzzle = (live)->is_from_muzzle; \
    VOLLEY_SAVE(&(live)->volley, &(saved)->volley); } while (0)
#define SHOT_TERMS_LOAD(live, saved, from) do { \
    (live)->owner_life = (saved)->owner_life; \
    (live)->lock = (saved)->lock; \
    (live)->lock_life = (saved)->lock_life; \
    ALLEGIANCE_LOAD(&(live)->owner, &(saved)->owner, from); \
    (live)->charge = (saved)->charge; \
    (live)->damage_scale = (saved)->damage_scale; \
    (live)->beam_share = (saved)->beam_share; \
    (live)->rewind_ns = (saved)->rewind_ns; \
    (live)->was_cleared = (saved)->was_cleared; \
    (live)->carrier = (saved)->carrier; \
    (live)->is_from_muzzle = (saved)->is_from_muzzle; \
    VOLLEY_LOAD(&(live)->volley, &(saved)->volley, from); } while (0)
#define SHOT_TERMS_EQUAL(one, other) ( \
    (one)->owner_life == (other)->owner_life && \
    (one)->lock == (other)->lock && \
    (one)->lock_life == (other)->lock_life && \
    ALLEGIANCE_EQUAL(&(one)->owner, &(other)->owner) && \
    state_same_bits(&(one)->charge, &(other)->charge, sizeof (one)->charge) && \
    state_same_bits(&(one)->damage_scale, &(other)->damage_scale, sizeof (one)->damage_scale) && \
    state_same_bits(&(one)->beam_share, &(other)->beam_share, sizeof (one)->beam_share) && \
    (one)->rewind_ns == (other)->rewind_ns && \
    (one)->was_cleared == (other)->was_cleared && \
    (one)->carrier == (other)->carrier && \
    (one)->is_from_muzzle == (other)->is_from_muzzle && \
    VOLLEY_EQUAL(&(one)->volley, &(other)->volley))
#define SHOT_TERMS_INITIAL

#define SURFACE_STATE \
    /* 0 for the level. */ int64_t obstacle; \
    /* A mesh's material, or an index among an obstacle's solids. */ uint32_t part
#define SURFACE_SAVE(live, saved) do { \
    (saved)->obstacle = (live)->obstacle; \
    (saved)->part = (int64_t)(live)->part; } while (0)
#define SURFACE_LOAD(live, saved, from) do { \
    (live)->obstacle = (saved)->obstacle; \
    (live)->part = (uint32_t)(saved)->part; } while (0)
#define SURFACE_EQUAL(one, other) ( \
    (one)->obstacle == (other)->obstacle && \
    (one)->part == (other)->part)
#define SURFACE_INITIAL

#define TRAJECTORY_STATE \
    /* Where the segment starts. */ dvec3 origin; \
    /* Of unit length, even at rest. */ dvec3 direction; \
    /* The true one, at the segment's start. */ dvec3 velocity; \
    /* And at its end. */ dvec3 end_velocity; \
    /* The mean along the segment; 0 for a hitscan bullet. */ double speed; \
    /* Of the segment. */ double length; \
    /* The path length before it. */ double travelled; \
    /* How far along it the bullet last met something. */ double settled; \
    /* When the segment starts. */ int64_t starts_ns; \
    /* When it ends. */ int64_t ends_ns; \
    /* When the bullet was launched, or will be. */ int64_t launch_ns; \
    /* Of equal time, if its speed changes along the segment. */ uint8_t pieces; \
    /* The bullet expires where the segment ends. */ bool is_last; \
    /* It lies on something, or is stuck to it. */ bool is_resting; \
    /* It came within `stop_within`, and homes no more. */ bool is_locked_out
#define TRAJECTORY_SAVE(live, saved) do { \
    (saved)->origin = (live)->origin; \
    (saved)->direction = (live)->direction; \
    (saved)->velocity = (live)->velocity; \
    (saved)->end_velocity = (live)->end_velocity; \
    (saved)->speed = (live)->speed; \
    (saved)->length = (live)->length; \
    (saved)->travelled = (live)->travelled; \
    (saved)->settled = (live)->settled; \
    (saved)->starts_ns = (live)->starts_ns; \
    (saved)->ends_ns = (live)->ends_ns; \
    (saved)->launch_ns = (live)->launch_ns; \
    (saved)->is_last = (live)->is_last; \
    (saved)->is_resting = (live)->is_resting; \
    (saved)->is_locked_out = (live)->is_locked_out; \
    (saved)->pieces = (int64_t)(live)->pieces, (saved)->has.pieces = true; } while (0)
#define TRAJECTORY_LOAD(live, saved, from) do { \
    (live)->origin = (saved)->origin; \
    (live)->direction = (saved)->direction; \
    (live)->velocity = (saved)->velocity; \
    (live)->end_velocity = (saved)->end_velocity; \
    (live)->speed = (saved)->speed; \
    (live)->length = (saved)->length; \
    (live)->travelled = (saved)->travelled; \
    (live)->settled = (saved)->settled; \
    (live)->starts_ns = (saved)->starts_ns; \
    (live)->ends_ns = (saved)->ends_ns; \
    (live)->launch_ns = (saved)->launch_ns; \
    (live)->is_last = (saved)->is_last; \
    (live)->is_resting = (saved)->is_resting; \
    (live)->is_locked_out = (saved)->is_locked_out; \
    (live)->pieces = (uint8_t)(saved)->pieces; } while (0)
#define TRAJECTORY_EQUAL(one, other) ( \
    state_same_bits(&(one)->origin, &(other)->origin, sizeof (one)->origin) && \
    state_same_bits(&(one)->direction, &(other)->direction, sizeof (one)->direction) && \
    state_same_bits(&(one)->velocity, &(other)->velocity, sizeof (one)->velocity) && \
    state_same_bits(&(one)->end_velocity, &(other)->end_velocity, sizeof (one)->end_velocity) && \
    state_same_bits(&(one)->speed, &(other)->speed, sizeof (one)->speed) && \
    state_same_bits(&(one)->length, &(other)->length, sizeof (one)->length) && \
    state_same_bits(&(one)->travelled, &(other)->travelled, sizeof (one)->travelled) && \
    state_same_bits(&(one)->settled, &(other)->settled, sizeof (one)->settled) && \
    (one)->starts_ns == (other)->starts_ns && \
    (one)->ends_ns == (other)->ends_ns && \
    (one)->launch_ns == (other)->launch_ns && \
    (one)->is_last == (other)->is_last && \
    (one)->is_resting == (other)->is_resting && \
    (one)->is_locked_out == (other)->is_locked_out && \
    (one)->pieces == (other)->pieces)
#define TRAJECTORY_INITIAL .pieces = 0

#define TRIGGER_STATE \
    /* What the press asked for. */ shot_options pending; \
    /* When it was pressed. */ int64_t pressed_ns; \
    /* A withheld shot is not tried again before this. */ int64_t retry_ns; \
    /* It has not been released. */ bool is_held; \
    /* A `fire` was accepted within the grace, and is owed. */ bool is_queued; \
    /* A `single` press has had its shot. */ bool is_spent; \
    /* This press has had its wind-up. */ bool is_wound; \
    /* This press has had its `dry_fire`. */ bool is_dry
#define TRIGGER_SAVE(live, saved) do { \
    SHOT_OPTIONS_SAVE(&(live)->pending, &(saved)->pending); \
    (saved)->pressed_ns = (live)->pressed_ns; \
    (saved)->retry_ns = (live)->retry_ns; \
    (saved)->is_held = (live)->is_held; \
    (saved)->is_queued = (live)->is_queued; \
    (saved)->is_spent = (live)->is_spent; \
    (saved)->is_wound = (live)->is_wound; \
    (saved)->is_dry = (live)->is_dry; } while (0)
#define TRIGGER_LOAD(live, saved, from) do { \
    SHOT_OPTIONS_LOAD(&(live)->pending, &(saved)->pending, from); \
    (live)->pressed_ns = (saved)->pressed_ns; \
    (live)->retry_ns = (saved)->retry_ns; \
    (live)->is_held = (saved)->is_held; \
    (live)->is_queued = (saved)->is_queued; \
    (live)->is_spent = (saved)->is_spent; \
    (live)->is_wound = (saved)->is_wound; \
    (live)->is_dry = (saved)->is_dry; } while (0)
#define TRIGGER_EQUAL(one, other) ( \
    SHOT_OPTIONS_EQUAL(&(one)->pending, &(other)->pending) && \
    (one)->pressed_ns == (other)->pressed_ns && \
    (one)->retry_ns == (other)->retry_ns && \
    (one)->is_held == (other)->is_held && \
    (one)->is_queued == (other)->is_queued && \
    (one)->is_spent == (other)->is_spent && \
    (one)->is_wound == (other)->is_wound && \
    (one)->is_dry == (other)->is_dry)
#define TRIGGER_INITIAL

#define VITALS_STATE \
    /* Positive while he lives. */ double health; \
    /* What is left of it. */ double armor; \
    /* Who last pushed him, if he has not been at rest since; or 0. */ int64_t pushed_by; \
    /* What was left of it at `shield_ns`. */ double shield; \
    /* When it starts to come back. */ int64_t shield_ns; \
    /* Whether he is. */ bool is_alive; \
    /* Hits do nothing to him. */ bool is_protected; \
    /* He is feigning death. */ bool is_feigning
#define VITALS_SAVE(live, saved) do { \
    (saved)->health = (live)->health; \
    (saved)->armor = (live)->armor; \
    (saved)->is_alive = (live)->is_alive; \
    (saved)->is_protected = (live)->is_protected; \
    (saved)->is_feigning = (live)->is_feigning; \
    (saved)->pushed_by = (live)->pushed_by; \
    (saved)->shield = (live)->shield; \
    (saved)->shield_ns = (live)->shield_ns; } while (0)
#define VITALS_LOAD(live, saved, from) do { \
    (live)->health = (saved)->health; \
    (live)->armor = (saved)->armor; \
    (live)->is_alive = (saved)->is_alive; \
    (live)->is_protected = (saved)->is_protected; \
    (live)->is_feigning = (saved)->is_feigning; \
    (live)->pushed_by = (saved)->pushed_by; \
    (live)->shield = (saved)->shield; \
    (live)->shield_ns = (saved)->shield_ns; } while (0)
#define VITALS_EQUAL(one, other) ( \
    state_same_bits(&(one)->health, &(other)->health, sizeof (one)->health) && \
    state_same_bits(&(one)->armor, &(other)->armor, sizeof (one)->armor) && \
    (one)->is_alive == (other)->is_alive && \
    (one)->is_protected == (other)->is_protected && \
    (one)->is_feigning == (other)->is_feigning && \
    (one)->pushed_by == (other)->pushed_by && \
    state_same_bits(&(one)->shield, &(other)->shield, sizeof (one)->shield) && \
    (one)->shield_ns == (other)->shield_ns)
#define VITALS_INITIAL

#define VOLLEY_STATE \
    /* The direction, or the point that it was aimed at. */ dvec3 vector; \
    /* An actor, or 0. */ int64_t target; \
    /* His life. */ int64_t target_life; \
    /* The weapon's own muzzle. */ dvec3 offset; \
    /* The line of sight when the first round left. */ dvec3 sight; \
    /* The shot's. */ double speed_scale; \
    /* As in the shot's options. */ aim_kind aim; \
    /* Otherwise they leave from where the first did. */ bool is_on
#define VOLLEY_SAVE(live, saved) do { \
    (saved)->is_on = (live)->is_on; \
    (saved)->aim = (int64_t)(live)->aim; \
    (saved)->vector = (live)->vector; \
    (saved)->target = (live)->target; \
    (saved)->target_life = (live)->target_life; \
    (saved)->offset = (live)->offset; \
    (saved)->sight = (live)->sight; \
    (saved)->speed_scale = (live)->speed_scale; } while (0)
#define VOLLEY_LOAD(live, saved, from) do { \
    (live)->is_on = (saved)->is_on; \
    (live)->aim = (aim_kind)(saved)->aim; \
    (live)->vector = (saved)->vector; \
    (live)->target = (saved)->target; \
    (live)->target_life = (saved)->target_life; \
    (live)->offset = (saved)->offset; \
    (live)->sight = (saved)->sight; \
    (live)->speed_scale = (saved)->speed_scale; } while (0)
#define VOLLEY_EQUAL(one, other) ( \
    (one)->is_on == (other)->is_on && \
    (one)->aim == (other)->aim && \
    state_same_bits(&(one)->vector, &(other)->vector, sizeof (one)->vector) && \
    (one)->target == (other)->target && \
    (one)->target_life == (other)->target_life && \
    state_same_bits(&(one)->offset, &(other)->offset, sizeof (one)->offset) && \
    state_same_bits(&(one)->sight, &(other)->sight, sizeof (one)->sight) && \
    state_same_bits(&(one)->speed_scale, &(other)->speed_scale, sizeof (one)->speed_scale))
#define VOLLEY_INITIAL

#define WAYPOINT_STATE \
    /* When. */ int64_t time_ns; \
    /* Of the feet. */ dvec3 position
#define WAYPOINT_SAVE(live, saved) do { \
    (saved)->time_ns = (live)->time_ns; \
    (saved)->position = (live)->position; } while (0)
#define WAYPOINT_LOAD(live, saved, from) do { \
    (live)->time_ns = (saved)->time_ns; \
    (live)->position = (saved)->position; } while (0)
#define WAYPOINT_EQUAL(one, other) ( \
    (one)->time_ns == (other)->time_ns && \
    state_same_bits(&(one)->position, &(other)->position, sizeof (one)->position))
#define WAYPOINT_INITIAL

#define WEAPON_SLOT_STATE \
    /* Rounds in the magazine. */ int64_t ammo; \
    /* Spare rounds; -1 is endless. */ int64_t reserve; \
    /* When the exclusive modes' cooldown ends. */ int64_t shared_ready_ns; \
    /* Which of them started it. */ int64_t shared_mode; \
    /* When its `regen` next brings a round. */ int64_t regen_ns; \
    /* How far its recoil pattern has got. */ uint32_t pattern_step; \
    /* It is locked out until it is full. */ bool is_overheated
#define WEAPON_SLOT_SAVE(live, saved) do { \
    (saved)->ammo = (live)->ammo; \
    (saved)->reserve = (live)->reserve; \
    (saved)->shared_ready_ns = (live)->shared_ready_ns; \
    (saved)->shared_mode = (live)->shared_mode; \
    (saved)->pattern_step = (int64_t)(live)->pattern_step; \
    (saved)->has.regen_ns = (live)->regen_ns != INT64_MAX, (saved)->regen_ns = (saved)->has.regen_ns ? (live)->regen_ns : 0; \
    (saved)->is_overheated = (live)->is_overheated; } while (0)
#define WEAPON_SLOT_LOAD(live, saved, from) do { \
    (live)->ammo = (saved)->ammo; \
    (live)->reserve = (saved)->reserve; \
    (live)->shared_ready_ns = (saved)->shared_ready_ns; \
    (live)->shared_mode = (saved)->shared_mode; \
    (live)->pattern_step = (uint32_t)(saved)->pattern_step; \
    (live)->regen_ns = (saved)->has.regen_ns ? (saved)->regen_ns : INT64_MAX; \
    (live)->is_overheated = (saved)->is_overheated; } while (0)
#define WEAPON_SLOT_EQUAL(one, other) ( \
    (one)->ammo == (other)->ammo && \
    (one)->reserve == (other)->reserve && \
    (one)->shared_ready_ns == (other)->shared_ready_ns && \
    (one)->shared_mode == (other)->shared_mode && \
    (one)->pattern_step == (other)->pattern_step && \
    (one)->regen_ns == (other)->regen_ns && \
    (one)->is_overheated == (other)->is_overheated)
#define WEAPON_SLOT_INITIAL .regen_ns = INT64_MAX
