/* Generated from proto/schema by `make generate`. Do not edit. */
#include "proto/generated/messages.h"

#include <math.h>

_Static_assert(sizeof(msg_toward) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_toward_names[TOWARD_COUNT] = {"lock", "aim"};

_Static_assert(sizeof(msg_relation) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_relation_names[RELATION_COUNT] = {"enemy", "friend", "self"};

_Static_assert(sizeof(msg_when) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_when_names[WHEN_COUNT] = {"always", "hit_actor", "no_actor_hit", "impact",
    "expiry"};

_Static_assert(sizeof(msg_pose) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_pose_names[POSE_COUNT] = {"hit", "normal", "reflect", "source",
    "hit_owner_forward"};

_Static_assert(sizeof(msg_source) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_source_names[SOURCE_COUNT] = {"parent", "shooter", "target"};

_Static_assert(sizeof(msg_layer) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_layer_names[LAYER_COUNT] = {"map", "actors"};

_Static_assert(sizeof(msg_drag_model) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_drag_model_names[DRAG_MODEL_COUNT] = {"g1", "g7"};

_Static_assert(sizeof(msg_frame) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_frame_names[FRAME_COUNT] = {"default", "unreal", "unity", "godot", "quake"};

_Static_assert(sizeof(msg_trigger) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_trigger_names[TRIGGER_COUNT] = {"auto", "single", "burst", "spinup",
    "charged", "beam"};

_Static_assert(sizeof(msg_blocks) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_blocks_names[BLOCKS_COUNT] = {"bullets", "lanes"};

_Static_assert(sizeof(msg_arc) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_arc_names[ARC_COUNT] = {"low", "high"};

_Static_assert(sizeof(msg_reason) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_reason_names[REASON_COUNT] = {"invalid", "unknown_actor", "unknown_target",
    "unknown_weapon", "unknown_bullet", "unknown_body", "unreachable", "dead", "disabled",
    "emoting", "feigning_death", "no_weapon", "no_mode", "no_ammo", "cooldown", "reloading",
    "switching", "magazine_full", "lane_blocked", "over_budget", "over_limit", "timeout", "resync",
    "overload", "unknown_zone", "not_driven", "unknown_bone", "unknown_mesh", "target_dead",
    "overheated"};

_Static_assert(sizeof(msg_verdict) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_verdict_names[VERDICT_COUNT] = {"clear", "grazing", "blocked_by_friendly",
    "blocked_by_geometry", "muzzle_blocked"};

_Static_assert(sizeof(msg_cause) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_cause_names[CAUSE_COUNT] = {"friend", "self", "allowance", "margin"};

_Static_assert(sizeof(msg_weapon_state) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_weapon_state_names[WEAPON_STATE_COUNT] = {"inactive", "equipping", "active",
    "charging", "firing", "reloading", "unequipping"};

_Static_assert(sizeof(msg_hit_kind) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_hit_kind_names[HIT_KIND_COUNT] = {"direct", "splash", "effect"};

_Static_assert(sizeof(msg_outcome) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_outcome_names[OUTCOME_COUNT] = {"stop", "bounce", "penetrate", "stick"};

_Static_assert(sizeof(msg_ending) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_ending_names[ENDING_COUNT] = {"actor", "map", "expired", "resync", "overload",
    "bullet", "shot_down", "detonated", "swallowed"};

_Static_assert(sizeof(msg_event_type) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_event_type_names[EVENT_TYPE_COUNT] = {"shot", "bullet_spawn", "hit", "impact",
    "explosion", "bullet_end", "death", "weapon_state", "shot_held", "prediction", "multi_press",
    "dry_fire", "heal", "effect", "overload", "damage", "obstacle_hit", "obstacle_broken",
    "reflect", "effect_end"};

_Static_assert(sizeof(msg_clock_mode) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_clock_mode_names[CLOCK_MODE_COUNT] = {"manual", "realtime"};

_Static_assert(sizeof(msg_fsync) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_fsync_names[FSYNC_COUNT] = {"always", "interval", "never"};

_Static_assert(sizeof(msg_action) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_action_names[ACTION_COUNT] = {"press", "release", "fire", "reload", "switch",
    "give", "damage", "spawn", "move", "detonate"};

_Static_assert(sizeof(msg_trace_kind) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_trace_kind_names[TRACE_KIND_COUNT] = {"none", "map", "actor"};

_Static_assert(sizeof(msg_file_frame) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_file_frame_names[FILE_FRAME_COUNT] = {"gltf", "default", "unreal", "unity",
    "godot", "quake", "blender"};

_Static_assert(sizeof(msg_omission) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_omission_names[OMISSION_COUNT] = {"excluded", "not_included", "helper",
    "hidden", "replaced", "not_collision"};

_Static_assert(sizeof(msg_stream_ending) == sizeof(uint32_t), "walkers read 32 bits");
const char *const msg_stream_ending_names[STREAM_ENDING_COUNT] = {"deleted", "restored", "reloaded",
    "stopping", "revoked"};

static const value_type a_real = {.kind = VALUE_REAL, .size = sizeof(double), .packed_size = 8};
static const message_field grow_fields[] = {
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_grow, radius),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .needed = true,
     .help = "The radius that it reaches."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_grow, time),
     .low = 0.001, .high = 86400.0, .unit = UNIT_SECONDS, .needed = true,
     .help = "How long that takes."},
};
const message_type msg_grow_type = {.name = "grow", .size = sizeof(msg_grow),
    .has_offset = offsetof(msg_grow, has), .fields = grow_fields, .field_count = 2,
    .has_needed = true, .merges = true, .unset_offset = offsetof(msg_grow, unset),
    .help = "`radius` changes linearly from launch."};

static const value_type a_vec3 = {.kind = VALUE_VEC3, .size = sizeof(dvec3), .packed_size = 24};
static const message_field extra_trace_fields[] = {
    {.name = "offset", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_extra_trace, offset), .low = -100000.0, .high = 100000.0,
     .default_value = &(const dvec3){0, 0, 0}, .unit = UNIT_LENGTH,
     .help = "[forward, right, up] from the bullet's centre."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_extra_trace, radius), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0}, .unit = UNIT_LENGTH, .help = "Its radius."},
};
static void fill_extra_trace(void *message)
{
    msg_extra_trace *m = message;
    if (!m->has.offset)
        m->offset = (const dvec3){0, 0, 0};
    if (!m->has.radius)
        m->radius = (const double){0};
}
const message_type msg_extra_trace_type = {.name = "extra_trace", .size = sizeof(msg_extra_trace),
    .has_offset = offsetof(msg_extra_trace, has), .fields = extra_trace_fields, .field_count = 2,
    .fill_fixed_defaults = fill_extra_trace, .help = "One more sphere that hits actors."};

static const message_field late_fields[] = {
    {.name = "after", .name_length = 5, .type = &a_real, .offset = offsetof(msg_late, after),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .needed = true,
     .help = "The path length at which they start."},
    {.name = "gravity_scale", .name_length = 13, .type = &a_real,
     .offset = offsetof(msg_late, gravity_scale), .low = -1000.0, .high = 1000.0,
     .help = "Its share of gravity."},
    {.name = "acceleration", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_late, acceleration), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_ACCELERATION, .help = "Along its heading; absent leaves it as it was."},
};
const message_type msg_late_type = {.name = "late", .size = sizeof(msg_late),
    .has_offset = offsetof(msg_late, has), .fields = late_fields, .field_count = 3,
    .has_needed = true, .merges = true, .unset_offset = offsetof(msg_late, unset),
    .help = "Other forces past a distance."};

static const enum_type toward_choices = {"toward", msg_toward_names, TOWARD_COUNT};
static const value_type a_toward = {.kind = VALUE_ENUM, .size = sizeof(msg_toward),
    .packed_size = 4, .choices = &toward_choices};
static const message_field homing_fields[] = {
    {.name = "turn_rate", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_homing, turn_rate), .low = 0.0, .high = 1000000.0,
     .unit = UNIT_DEGREES_PER_SECOND, .needed = true, .help = "Its fastest turn."},
    {.name = "start_after", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_homing, start_after), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "It flies unguided for this long."},
    {.name = "stop_within", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_homing, stop_within), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0}, .unit = UNIT_LENGTH,
     .help = "Once this near its lock's centre it turns no more."},
    {.name = "toward", .name_length = 6, .type = &a_toward, .offset = offsetof(msg_homing, toward),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const msg_toward){TOWARD_LOCK},
     .help = "With `aim`, the point that its owner aims at."},
};
static void fill_homing(void *message)
{
    msg_homing *m = message;
    if (!m->has.start_after)
        m->start_after = (const double){0};
    if (!m->has.stop_within)
        m->stop_within = (const double){0};
    if (!m->has.toward)
        m->toward = (const msg_toward){TOWARD_LOCK};
}
const message_type msg_homing_type = {.name = "homing", .size = sizeof(msg_homing),
    .has_offset = offsetof(msg_homing, has), .fields = homing_fields, .field_count = 4,
    .fill_fixed_defaults = fill_homing, .has_needed = true, .merges = true,
    .unset_offset = offsetof(msg_homing, unset),
    .help = "It turns towards its lock, or its owner's aim."};

static const value_type a_int = {.kind = VALUE_INT, .size = sizeof(int64_t), .packed_size = 8};
static const value_type a_bool = {.kind = VALUE_BOOL, .size = sizeof(bool), .packed_size = 1};
static const message_field bounce_fields[] = {
    {.name = "count", .name_length = 5, .type = &a_int, .offset = offsetof(msg_bounce, count),
     .low = -1.0, .high = 1000000000.0, .default_value = &(const int64_t){-1},
     .help = "How many times; -1 is endless."},
    {.name = "restitution", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_bounce, restitution), .low = 0.0, .high = 10.0,
     .default_value = &(const double){0.5}, .help = "Scales the whole velocity."},
    {.name = "rest_speed", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_bounce, rest_speed), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.1}, .unit = UNIT_SPEED,
     .help = "A bounce that leaves it no faster brings it to rest."},
    {.name = "actors", .name_length = 6, .type = &a_bool, .offset = offsetof(msg_bounce, actors),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "It also bounces off an actor whom it would end on."},
};
static void fill_bounce(void *message)
{
    msg_bounce *m = message;
    if (!m->has.count)
        m->count = (const int64_t){-1};
    if (!m->has.restitution)
        m->restitution = (const double){0.5};
    if (!m->has.actors)
        m->actors = (const bool){false};
}
static const uint16_t bounce_other_defaults[] = {2};
const message_type msg_bounce_type = {.name = "bounce", .size = sizeof(msg_bounce),
    .has_offset = offsetof(msg_bounce, has), .fields = bounce_fields, .field_count = 4,
    .fill_fixed_defaults = fill_bounce, .other_defaults = bounce_other_defaults,
    .other_default_count = 1, .merges = true, .unset_offset = offsetof(msg_bounce, unset),
    .help = "It bounces off the map."};

static const message_field launch_fields[] = {
    {.name = "offset", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_launch, offset),
     .low = -100000.0, .high = 100000.0, .default_value = &(const dvec3){0, 0, 0},
     .unit = UNIT_LENGTH, .help = "[forward, right, up] from the launch point."},
    {.name = "yaw", .name_length = 3, .type = &a_real, .offset = offsetof(msg_launch, yaw),
     .low = -360.0, .high = 360.0, .default_value = &(const double){0}, .unit = UNIT_DEGREES,
     .help = "The fan's centre, to the right."},
    {.name = "yaw_step", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_launch, yaw_step), .low = -360.0, .high = 360.0,
     .default_value = &(const double){0}, .unit = UNIT_DEGREES, .help = "Between neighbours."},
    {.name = "pitch", .name_length = 5, .type = &a_real, .offset = offsetof(msg_launch, pitch),
     .low = -360.0, .high = 360.0, .default_value = &(const double){0}, .unit = UNIT_DEGREES,
     .help = "The fan's centre, upwards."},
    {.name = "pitch_step", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_launch, pitch_step), .low = -360.0, .high = 360.0,
     .default_value = &(const double){0}, .unit = UNIT_DEGREES, .help = "Between neighbours."},
    {.name = "spread", .name_length = 6, .type = &a_real, .offset = offsetof(msg_launch, spread),
     .low = 0.0, .high = 180.0, .default_value = &(const double){0}, .unit = UNIT_DEGREES,
     .help = "Each bullet's own random cone, as a half-angle."},
    {.name = "interval", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_launch, interval), .low = 0.0, .high = 60.0,
     .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "Time between the bullets."},
};
static void fill_launch(void *message)
{
    msg_launch *m = message;
    if (!m->has.offset)
        m->offset = (const dvec3){0, 0, 0};
    if (!m->has.yaw)
        m->yaw = (const double){0};
    if (!m->has.yaw_step)
        m->yaw_step = (const double){0};
    if (!m->has.pitch)
        m->pitch = (const double){0};
    if (!m->has.pitch_step)
        m->pitch_step = (const double){0};
    if (!m->has.spread)
        m->spread = (const double){0};
    if (!m->has.interval)
        m->interval = (const double){0};
}
const message_type msg_launch_type = {.name = "launch", .size = sizeof(msg_launch),
    .has_offset = offsetof(msg_launch, has), .fields = launch_fields, .field_count = 7,
    .fill_fixed_defaults = fill_launch, .merges = true, .unset_offset = offsetof(msg_launch, unset),
    .help = "How a launch's bullets fan out."};

static const message_field penetrate_fields[] = {
    {.name = "actors", .name_length = 6, .type = &a_int, .offset = offsetof(msg_penetrate, actors),
     .low = -1.0, .high = 1000000000.0, .default_value = &(const int64_t){0},
     .help = "How many actors it passes; -1 is endless."},
    {.name = "map", .name_length = 3, .type = &a_bool, .offset = offsetof(msg_penetrate, map),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Without `power`, it passes every wall freely."},
    {.name = "power", .name_length = 5, .type = &a_real, .offset = offsetof(msg_penetrate, power),
     .low = 0.0, .high = 1000000000000.0, .default_value = &(const double){0},
     .help = "What it can spend on crossing materials."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_penetrate, damage_scale), .low = 0.0, .high = 10.0,
     .default_value = &(const double){1}, .help = "Scales damage for each actor passed."},
};
static void fill_penetrate(void *message)
{
    msg_penetrate *m = message;
    if (!m->has.actors)
        m->actors = (const int64_t){0};
    if (!m->has.map)
        m->map = (const bool){false};
    if (!m->has.power)
        m->power = (const double){0};
    if (!m->has.damage_scale)
        m->damage_scale = (const double){1};
}
const message_type msg_penetrate_type = {.name = "penetrate", .size = sizeof(msg_penetrate),
    .has_offset = offsetof(msg_penetrate, has), .fields = penetrate_fields, .field_count = 4,
    .fill_fixed_defaults = fill_penetrate, .merges = true,
    .unset_offset = offsetof(msg_penetrate, unset), .help = "What it passes through."};

static const value_type a_real_list = {.kind = VALUE_LIST, .size = sizeof(msg_real_list),
    .packed_size = 4, .item = &a_real, .max_items = 2, .stride = sizeof(double)};
static const value_type a_real_list_list = {.kind = VALUE_LIST, .size = sizeof(msg_real_list_list),
    .packed_size = 4, .item = &a_real_list, .max_items = 32, .stride = sizeof(msg_real_list)};
static const message_field falloff_fields[] = {
    {.name = "start", .name_length = 5, .type = &a_real, .offset = offsetof(msg_falloff, start),
     .low = 0.0, .high = 100000.0, .default_value = &(const double){0}, .unit = UNIT_LENGTH,
     .help = "Full damage up to here."},
    {.name = "end", .name_length = 3, .type = &a_real, .offset = offsetof(msg_falloff, end),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .help = "`min_scale` from here on."},
    {.name = "min_scale", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_falloff, min_scale), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){0}, .help = "The scale at `end`."},
    {.name = "points", .name_length = 6, .type = &a_real_list_list,
     .offset = offsetof(msg_falloff, points), .low = 0.0, .high = 1000000000.0,
     .help = "A curve in place of those: [length, scale] pairs, in order, joined by straight lines."},
    {.name = "splash", .name_length = 6, .type = &a_bool, .offset = offsetof(msg_falloff, splash),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "It scales the splash too."},
};
static void fill_falloff(void *message)
{
    msg_falloff *m = message;
    if (!m->has.start)
        m->start = (const double){0};
    if (!m->has.min_scale)
        m->min_scale = (const double){0};
    if (!m->has.splash)
        m->splash = (const bool){false};
}
const message_type msg_falloff_type = {.name = "falloff", .size = sizeof(msg_falloff),
    .has_offset = offsetof(msg_falloff, has), .fields = falloff_fields, .field_count = 5,
    .fill_fixed_defaults = fill_falloff, .merges = true,
    .unset_offset = offsetof(msg_falloff, unset), .help = "Damage changes with path length."};

static const message_field splash_fields[] = {
    {.name = "damage", .name_length = 6, .type = &a_real, .offset = offsetof(msg_splash, damage),
     .low = 0.0, .high = 1000000000000.0, .default_value = &(const double){0},
     .help = "Within `inner_radius`."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_splash, radius),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .needed = true,
     .help = "Its reach, to a body's surface."},
    {.name = "inner_radius", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_splash, inner_radius), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0}, .unit = UNIT_LENGTH, .help = "Full damage up to here."},
    {.name = "min_damage", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_splash, min_damage), .low = 0.0, .high = 1000000000000.0,
     .default_value = &(const double){0}, .help = "At `radius`."},
};
static void fill_splash(void *message)
{
    msg_splash *m = message;
    if (!m->has.damage)
        m->damage = (const double){0};
    if (!m->has.inner_radius)
        m->inner_radius = (const double){0};
    if (!m->has.min_damage)
        m->min_damage = (const double){0};
}
const message_type msg_splash_type = {.name = "splash", .size = sizeof(msg_splash),
    .has_offset = offsetof(msg_splash, has), .fields = splash_fields, .field_count = 4,
    .fill_fixed_defaults = fill_splash, .has_needed = true, .merges = true,
    .unset_offset = offsetof(msg_splash, unset), .help = "A blast wherever the bullet ends."};

static const value_type a_name = {.kind = VALUE_NAME, .size = sizeof(const char *),
    .packed_size = 4};
static const message_field effect_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_effect, name),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "An actor has one effect of a name at a time."},
    {.name = "damage", .name_length = 6, .type = &a_real, .offset = offsetof(msg_effect, damage),
     .low = 0.0, .high = 1000000000000.0, .default_value = &(const double){0},
     .help = "Dealt at each tick."},
    {.name = "period", .name_length = 6, .type = &a_real, .offset = offsetof(msg_effect, period),
     .low = 0.001, .high = 86400.0, .default_value = &(const double){1}, .unit = UNIT_SECONDS,
     .help = "Time between ticks."},
    {.name = "duration", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_effect, duration), .low = 0.0, .high = 3600.0, .unit = UNIT_SECONDS,
     .required = true, .help = "How long it lasts from its latest application."},
    {.name = "heal", .name_length = 4, .type = &a_real, .offset = offsetof(msg_effect, heal),
     .low = 0.0, .high = 1000000000000.0, .default_value = &(const double){0},
     .help = "Health given at each tick."},
    {.name = "speed_scale", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_effect, speed_scale), .low = 0.0, .high = 10.0,
     .default_value = &(const double){1}, .help = "Scales his walking and running."},
    {.name = "damage_taken", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_effect, damage_taken), .low = 0.0, .high = 100.0,
     .default_value = &(const double){1}, .help = "Scales the damage of hits on him."},
    {.name = "max_stacks", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_effect, max_stacks), .low = 1.0, .high = 100.0,
     .default_value = &(const int64_t){1},
     .help = "Each application adds a stack, up to this many."},
};
static void fill_effect(void *message)
{
    msg_effect *m = message;
    if (!m->has.damage)
        m->damage = (const double){0};
    if (!m->has.period)
        m->period = (const double){1};
    if (!m->has.heal)
        m->heal = (const double){0};
    if (!m->has.speed_scale)
        m->speed_scale = (const double){1};
    if (!m->has.damage_taken)
        m->damage_taken = (const double){1};
    if (!m->has.max_stacks)
        m->max_stacks = (const int64_t){1};
}
const message_type msg_effect_type = {.name = "effect", .size = sizeof(msg_effect),
    .has_offset = offsetof(msg_effect, has), .fields = effect_fields, .field_count = 8,
    .fill_fixed_defaults = fill_effect, .help = "Something that lasts on an actor."};

static const value_type a_text = {.kind = VALUE_TEXT, .size = sizeof(const char *),
    .packed_size = 4};
static const value_type a_real_map = {.kind = VALUE_MAP, .size = sizeof(msg_real_map),
    .packed_size = 4, .item = &a_real, .max_items = 64, .stride = sizeof(msg_real_entry),
    .value_offset = offsetof(msg_real_entry, value), .key = VALUE_TEXT};
static const value_type a_falloff = {.kind = VALUE_MESSAGE, .size = sizeof(msg_falloff),
    .packed_size = 4, .message = &msg_falloff_type};
static const value_type a_splash = {.kind = VALUE_MESSAGE, .size = sizeof(msg_splash),
    .packed_size = 4, .message = &msg_splash_type};
static const value_type a_effect = {.kind = VALUE_MESSAGE, .size = sizeof(msg_effect),
    .packed_size = 4, .message = &msg_effect_type};
static const value_type a_effect_list = {.kind = VALUE_LIST, .size = sizeof(msg_effect_list),
    .packed_size = 4, .item = &a_effect, .max_items = 8, .stride = sizeof(msg_effect)};
static const message_field attack_fields[] = {
    {.name = "damage", .name_length = 6, .type = &a_real, .offset = offsetof(msg_attack, damage),
     .low = 0.0, .high = 1000000000000.0, .default_value = &(const double){0},
     .help = "For a direct hit, before every factor."},
    {.name = "heal", .name_length = 4, .type = &a_real, .offset = offsetof(msg_attack, heal),
     .low = 0.0, .high = 1000000000000.0, .default_value = &(const double){0},
     .help = "Health given to each actor hit, up to `max_health`."},
    {.name = "type", .name_length = 4, .type = &a_text, .offset = offsetof(msg_attack, type),
     .low = -INFINITY, .high = 256.0, .help = "Passed on as a hit's `damage_type`."},
    {.name = "impulse", .name_length = 7, .type = &a_real, .offset = offsetof(msg_attack, impulse),
     .low = -1000000000.0, .high = 1000000000.0, .default_value = &(const double){0},
     .unit = UNIT_SPEED, .help = "A change of velocity; negative pulls."},
    {.name = "zones", .name_length = 5, .type = &a_real_map, .offset = offsetof(msg_attack, zones),
     .low = 0.0, .high = 1000000.0, .help = "Damage scale by zone; 1 if absent."},
    {.name = "falloff", .name_length = 7, .type = &a_falloff,
     .offset = offsetof(msg_attack, falloff), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "Damage changes with path length."},
    {.name = "splash", .name_length = 6, .type = &a_splash, .offset = offsetof(msg_attack, splash),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "A blast wherever the bullet ends."},
    {.name = "effects", .name_length = 7, .type = &a_effect_list,
     .offset = offsetof(msg_attack, effects), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "Applied to each actor hit."},
    {.name = "armor_absorb", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_attack, armor_absorb), .low = 0.0, .high = 1.0,
     .help = "Replaces the rule of this name."},
    {.name = "reflect", .name_length = 7, .type = &a_bool, .offset = offsetof(msg_attack, reflect),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "It takes over the projectiles that it touches."},
};
static void fill_attack(void *message)
{
    msg_attack *m = message;
    if (!m->has.damage)
        m->damage = (const double){0};
    if (!m->has.heal)
        m->heal = (const double){0};
    if (!m->has.impulse)
        m->impulse = (const double){0};
    if (!m->has.reflect)
        m->reflect = (const bool){false};
}
static const uint16_t attack_other_defaults[] = {5, 6, 7};
const message_type msg_attack_type = {.name = "attack", .size = sizeof(msg_attack),
    .has_offset = offsetof(msg_attack, has), .fields = attack_fields, .field_count = 10,
    .fill_fixed_defaults = fill_attack, .other_defaults = attack_other_defaults,
    .other_default_count = 3, .merges = true, .unset_offset = offsetof(msg_attack, unset),
    .help = "What a hit does."};

static const enum_type when_choices = {"when", msg_when_names, WHEN_COUNT};
static const value_type a_when = {.kind = VALUE_ENUM, .size = sizeof(msg_when), .packed_size = 4,
    .choices = &when_choices};
static const enum_type pose_choices = {"pose", msg_pose_names, POSE_COUNT};
static const value_type a_pose = {.kind = VALUE_ENUM, .size = sizeof(msg_pose), .packed_size = 4,
    .choices = &pose_choices};
static const message_field chain_fields[] = {
    {.name = "bullet", .name_length = 6, .type = &a_name, .offset = offsetof(msg_chain, bullet),
     .low = -INFINITY, .high = INFINITY, .needed = true, .help = "The child."},
    {.name = "when", .name_length = 4, .type = &a_when, .offset = offsetof(msg_chain, when),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const msg_when){WHEN_ALWAYS},
     .help = "The condition."},
    {.name = "pose", .name_length = 4, .type = &a_pose, .offset = offsetof(msg_chain, pose),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const msg_pose){POSE_HIT},
     .help = "Where the child starts."},
    {.name = "each_hit", .name_length = 8, .type = &a_bool, .offset = offsetof(msg_chain, each_hit),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Test the condition at every hit instead."},
    {.name = "seek", .name_length = 4, .type = &a_real, .offset = offsetof(msg_chain, seek),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH,
     .help = "Aim each child at the nearest actor within this whom the shot has not hit."},
    {.name = "repeat", .name_length = 6, .type = &a_int, .offset = offsetof(msg_chain, repeat),
     .low = 1.0, .high = 64.0, .help = "Lets the chain loop, and follows it this many times."},
};
static void fill_chain(void *message)
{
    msg_chain *m = message;
    if (!m->has.when)
        m->when = (const msg_when){WHEN_ALWAYS};
    if (!m->has.pose)
        m->pose = (const msg_pose){POSE_HIT};
    if (!m->has.each_hit)
        m->each_hit = (const bool){false};
}
const message_type msg_chain_type = {.name = "chain", .size = sizeof(msg_chain),
    .has_offset = offsetof(msg_chain, has), .fields = chain_fields, .field_count = 6,
    .fill_fixed_defaults = fill_chain, .has_needed = true, .merges = true,
    .unset_offset = offsetof(msg_chain, unset), .help = "What it launches when it ends."};

static const enum_type source_choices = {"source", msg_source_names, SOURCE_COUNT};
static const value_type a_source = {.kind = VALUE_ENUM, .size = sizeof(msg_source),
    .packed_size = 4, .choices = &source_choices};
static const message_field emitter_fields[] = {
    {.name = "bullet", .name_length = 6, .type = &a_name, .offset = offsetof(msg_emitter, bullet),
     .low = -INFINITY, .high = INFINITY, .needed = true, .help = "The child."},
    {.name = "interval", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_emitter, interval), .low = 0.001, .high = 86400.0, .unit = UNIT_SECONDS,
     .needed = true, .help = "Time between launches."},
    {.name = "delay", .name_length = 5, .type = &a_real, .offset = offsetof(msg_emitter, delay),
     .low = 0.0, .high = 86400.0, .unit = UNIT_SECONDS,
     .help = "Time to the first; by default `interval`."},
    {.name = "from", .name_length = 4, .type = &a_source, .offset = offsetof(msg_emitter, from),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const msg_source){SOURCE_PARENT},
     .help = "Where children start."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_emitter, radius),
     .low = 0.0, .high = 100000.0, .default_value = &(const double){0}, .unit = UNIT_LENGTH,
     .help = "They are scattered horizontally within this."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_emitter, direction), .low = -1000000000000000.0,
     .high = 1000000000000000.0, .unit = UNIT_DIRECTION,
     .help = "Their heading in world axes; by default the parent's."},
    {.name = "seek", .name_length = 4, .type = &a_real, .offset = offsetof(msg_emitter, seek),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH,
     .help = "Aim each child at the nearest actor within this whom the shot has not hit."},
};
static void fill_emitter(void *message)
{
    msg_emitter *m = message;
    if (!m->has.from)
        m->from = (const msg_source){SOURCE_PARENT};
    if (!m->has.radius)
        m->radius = (const double){0};
}
const message_type msg_emitter_type = {.name = "emitter", .size = sizeof(msg_emitter),
    .has_offset = offsetof(msg_emitter, has), .fields = emitter_fields, .field_count = 7,
    .fill_fixed_defaults = fill_emitter, .has_needed = true, .merges = true,
    .unset_offset = offsetof(msg_emitter, unset), .help = "What it launches while it lives."};

static const value_type a_text_list = {.kind = VALUE_LIST, .size = sizeof(msg_text_list),
    .packed_size = 4, .item = &a_text, .max_items = 16, .stride = sizeof(const char *)};
static const message_field shootable_fields[] = {
    {.name = "health", .name_length = 6, .type = &a_real, .offset = offsetof(msg_shootable, health),
     .low = 0.0, .high = 1000000000000.0, .default_value = &(const double){1}, .positive = true,
     .help = "The damage that it takes."},
    {.name = "by", .name_length = 2, .type = &a_text_list, .offset = offsetof(msg_shootable, by),
     .low = -INFINITY, .high = 256.0, .help = "The damage types that can; absent is all."},
    {.name = "bullet", .name_length = 6, .type = &a_name, .offset = offsetof(msg_shootable, bullet),
     .low = -INFINITY, .high = INFINITY,
     .help = "Launched in its place, as part of the attacker's shot."},
};
static void fill_shootable(void *message)
{
    msg_shootable *m = message;
    if (!m->has.health)
        m->health = (const double){1};
}
const message_type msg_shootable_type = {.name = "shootable", .size = sizeof(msg_shootable),
    .has_offset = offsetof(msg_shootable, has), .fields = shootable_fields, .field_count = 3,
    .fill_fixed_defaults = fill_shootable, .merges = true,
    .unset_offset = offsetof(msg_shootable, unset), .help = "Other shots can shoot it down."};

static const enum_type drag_model_choices = {"drag_model", msg_drag_model_names, DRAG_MODEL_COUNT};
static const value_type a_drag_model = {.kind = VALUE_ENUM, .size = sizeof(msg_drag_model),
    .packed_size = 4, .choices = &drag_model_choices};
static const message_field ballistics_fields[] = {
    {.name = "model", .name_length = 5, .type = &a_drag_model,
     .offset = offsetof(msg_ballistics, model), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_drag_model){DRAG_MODEL_G1}, .help = "The standard projectile."},
    {.name = "coefficient", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_ballistics, coefficient), .low = 0.001, .high = 100.0, .needed = true,
     .help = "Its ballistic coefficient for that model."},
};
static void fill_ballistics(void *message)
{
    msg_ballistics *m = message;
    if (!m->has.model)
        m->model = (const msg_drag_model){DRAG_MODEL_G1};
}
const message_type msg_ballistics_type = {.name = "ballistics", .size = sizeof(msg_ballistics),
    .has_offset = offsetof(msg_ballistics, has), .fields = ballistics_fields, .field_count = 2,
    .fill_fixed_defaults = fill_ballistics, .has_needed = true, .merges = true,
    .unset_offset = offsetof(msg_ballistics, unset),
    .help = "The drag of a real bullet, in standard air."};

static const value_type a_json = {.kind = VALUE_JSON, .size = sizeof(const char *),
    .packed_size = 4};
static const value_type a_grow = {.kind = VALUE_MESSAGE, .size = sizeof(msg_grow), .packed_size = 4,
    .message = &msg_grow_type};
static const value_type a_extra_trace = {.kind = VALUE_MESSAGE, .size = sizeof(msg_extra_trace),
    .packed_size = 4, .message = &msg_extra_trace_type};
static const value_type a_extra_trace_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_extra_trace_list), .packed_size = 4, .item = &a_extra_trace, .max_items = 16,
    .stride = sizeof(msg_extra_trace)};
static const value_type a_late = {.kind = VALUE_MESSAGE, .size = sizeof(msg_late), .packed_size = 4,
    .message = &msg_late_type};
static const value_type a_homing = {.kind = VALUE_MESSAGE, .size = sizeof(msg_homing),
    .packed_size = 4, .message = &msg_homing_type};
static const value_type a_bounce = {.kind = VALUE_MESSAGE, .size = sizeof(msg_bounce),
    .packed_size = 4, .message = &msg_bounce_type};
static const value_type a_launch = {.kind = VALUE_MESSAGE, .size = sizeof(msg_launch),
    .packed_size = 4, .message = &msg_launch_type};
static const value_type a_penetrate = {.kind = VALUE_MESSAGE, .size = sizeof(msg_penetrate),
    .packed_size = 4, .message = &msg_penetrate_type};
static const enum_type relation_choices = {"relation", msg_relation_names, RELATION_COUNT};
static const value_type a_relation_flags = {.kind = VALUE_FLAGS, .size = sizeof(uint32_t),
    .packed_size = 4, .choices = &relation_choices};
static const value_type a_attack = {.kind = VALUE_MESSAGE, .size = sizeof(msg_attack),
    .packed_size = 4, .message = &msg_attack_type};
static const value_type a_chain = {.kind = VALUE_MESSAGE, .size = sizeof(msg_chain),
    .packed_size = 4, .message = &msg_chain_type};
static const value_type a_emitter = {.kind = VALUE_MESSAGE, .size = sizeof(msg_emitter),
    .packed_size = 4, .message = &msg_emitter_type};
static const value_type a_shootable = {.kind = VALUE_MESSAGE, .size = sizeof(msg_shootable),
    .packed_size = 4, .message = &msg_shootable_type};
static const enum_type layer_choices = {"layer", msg_layer_names, LAYER_COUNT};
static const value_type a_layer_flags = {.kind = VALUE_FLAGS, .size = sizeof(uint32_t),
    .packed_size = 4, .choices = &layer_choices};
static const value_type a_ballistics = {.kind = VALUE_MESSAGE, .size = sizeof(msg_ballistics),
    .packed_size = 4, .message = &msg_ballistics_type};
static const message_field bullet_fields[] = {
    {.name = "extends", .name_length = 7, .type = &a_name, .offset = offsetof(msg_bullet, extends),
     .low = -INFINITY, .high = INFINITY, .help = "A definition whose fields this one starts from."},
    {.name = "meta", .name_length = 4, .type = &a_json, .offset = offsetof(msg_bullet, meta),
     .low = -INFINITY, .high = 65536.0, .help = "The game's own data, kept and returned."},
    {.name = "hitscan", .name_length = 7, .type = &a_bool, .offset = offsetof(msg_bullet, hitscan),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Covers its whole path in one instant."},
    {.name = "range", .name_length = 5, .type = &a_real, .offset = offsetof(msg_bullet, range),
     .low = 0.0, .high = 400000.0, .default_value = &(const double){1000}, .unit = UNIT_LENGTH,
     .help = "The longest path."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_bullet, radius),
     .low = 0.0, .high = 100000.0, .default_value = &(const double){0}, .unit = UNIT_LENGTH,
     .help = "Of the sphere that hits actors."},
    {.name = "map_radius", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_bullet, map_radius), .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH,
     .help = "Of the sphere that hits the map; by default `radius`."},
    {.name = "grow", .name_length = 4, .type = &a_grow, .offset = offsetof(msg_bullet, grow),
     .low = -INFINITY, .high = INFINITY, .help = "`radius` changes linearly from launch."},
    {.name = "traces", .name_length = 6, .type = &a_extra_trace_list,
     .offset = offsetof(msg_bullet, traces), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "More spheres that hit actors."},
    {.name = "speed", .name_length = 5, .type = &a_real, .offset = offsetof(msg_bullet, speed),
     .low = 0.0, .high = 100000.0, .default_value = &(const double){50}, .unit = UNIT_SPEED,
     .help = "At launch."},
    {.name = "lifetime", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_bullet, lifetime), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){3}, .unit = UNIT_SECONDS,
     .help = "It expires after this long."},
    {.name = "gravity_scale", .name_length = 13, .type = &a_real,
     .offset = offsetof(msg_bullet, gravity_scale), .low = -1000.0, .high = 1000.0,
     .default_value = &(const double){0}, .help = "Its share of gravity."},
    {.name = "acceleration", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_bullet, acceleration), .low = -100000.0, .high = 100000.0,
     .default_value = &(const double){0}, .unit = UNIT_ACCELERATION,
     .help = "Along its heading; negative slows it."},
    {.name = "min_speed", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_bullet, min_speed), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0}, .unit = UNIT_SPEED, .help = "It flies no slower."},
    {.name = "max_speed", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_bullet, max_speed), .low = 0.0, .high = 100000.0, .unit = UNIT_SPEED,
     .help = "It flies no faster; absent is no cap."},
    {.name = "drag", .name_length = 4, .type = &a_real, .offset = offsetof(msg_bullet, drag),
     .low = 0.0, .high = 1000.0, .default_value = &(const double){0}, .unit = UNIT_PER_SECOND,
     .help = "Speed decays as exp(-drag × t)."},
    {.name = "inherit_velocity", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_bullet, inherit_velocity), .low = -10.0, .high = 10.0,
     .default_value = &(const double){0}, .takes_bool = true,
     .help = "The share of its launcher's velocity that it takes; true is 1."},
    {.name = "late", .name_length = 4, .type = &a_late, .offset = offsetof(msg_bullet, late),
     .low = -INFINITY, .high = INFINITY, .help = "Other forces past a distance."},
    {.name = "homing", .name_length = 6, .type = &a_homing, .offset = offsetof(msg_bullet, homing),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "It turns towards its lock, or its owner's aim."},
    {.name = "bounce", .name_length = 6, .type = &a_bounce, .offset = offsetof(msg_bullet, bounce),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true, .help = "It bounces off the map."},
    {.name = "count", .name_length = 5, .type = &a_int, .offset = offsetof(msg_bullet, count),
     .low = 1.0, .high = 1000000000.0, .default_value = &(const int64_t){1},
     .help = "Bullets in one launch."},
    {.name = "launch", .name_length = 6, .type = &a_launch, .offset = offsetof(msg_bullet, launch),
     .low = -INFINITY, .high = INFINITY, .always = true, .holds_defaults = true,
     .help = "How a launch's bullets fan out."},
    {.name = "penetrate", .name_length = 9, .type = &a_penetrate,
     .offset = offsetof(msg_bullet, penetrate), .low = -INFINITY, .high = INFINITY, .always = true,
     .holds_defaults = true, .help = "What it passes through."},
    {.name = "shared_hit_list", .name_length = 15, .type = &a_bool,
     .offset = offsetof(msg_bullet, shared_hit_list), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false}, .help = "A batch hits each actor as one bullet would."},
    {.name = "hit_cooldown", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_bullet, hit_cooldown), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "It hits an actor again this often; 0 is once only."},
    {.name = "needs_sight", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_bullet, needs_sight), .low = -INFINITY, .high = INFINITY,
     .help = "It needs a clear line from its centre to what it touches. By default it does if it reaches wider than `map_radius` and lacks `penetrate.map`."},
    {.name = "affects", .name_length = 7, .type = &a_relation_flags,
     .offset = offsetof(msg_bullet, affects), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const uint32_t){1U << RELATION_ENEMY | 1U << RELATION_FRIEND | 1U << RELATION_SELF},
     .help = "Others are passed."},
    {.name = "attack", .name_length = 6, .type = &a_attack, .offset = offsetof(msg_bullet, attack),
     .low = -INFINITY, .high = INFINITY, .always = true, .holds_defaults = true,
     .help = "What a hit does."},
    {.name = "chain", .name_length = 5, .type = &a_chain, .offset = offsetof(msg_bullet, chain),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "What it launches when it ends."},
    {.name = "emitter", .name_length = 7, .type = &a_emitter,
     .offset = offsetof(msg_bullet, emitter), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "What it launches while it lives."},
    {.name = "worst_case_count", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_bullet, worst_case_count), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "The most bullets that one launch can make, children included."},
    {.name = "catch_up", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_bullet, catch_up), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){true},
     .help = "With a `rewind`, a projectile is launched that long ago."},
    {.name = "shootable", .name_length = 9, .type = &a_shootable,
     .offset = offsetof(msg_bullet, shootable), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "Other shots can shoot it down."},
    {.name = "stick", .name_length = 5, .type = &a_layer_flags,
     .offset = offsetof(msg_bullet, stick), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const uint32_t){0}, .help = "What it sticks to instead of ending."},
    {.name = "hits_owner_after", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_bullet, hits_owner_after), .low = 0.0, .high = 86400.0,
     .unit = UNIT_SECONDS, .help = "It can hit its owner from this age on; absent is never."},
    {.name = "prestep", .name_length = 7, .type = &a_real, .offset = offsetof(msg_bullet, prestep),
     .low = 0.0, .high = 0.25, .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "It flies this much of its path at once."},
    {.name = "blocks_sight", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_bullet, blocks_sight), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false},
     .help = "It is smoke: lanes cannot see through its `radius`."},
    {.name = "ballistics", .name_length = 10, .type = &a_ballistics,
     .offset = offsetof(msg_bullet, ballistics), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "The drag of a real bullet, in standard air."},
};
static void fill_bullet(void *message)
{
    msg_bullet *m = message;
    if (!m->has.hitscan)
        m->hitscan = (const bool){false};
    if (!m->has.radius)
        m->radius = (const double){0};
    if (!m->has.lifetime)
        m->lifetime = (const double){3};
    if (!m->has.gravity_scale)
        m->gravity_scale = (const double){0};
    if (!m->has.acceleration)
        m->acceleration = (const double){0};
    if (!m->has.min_speed)
        m->min_speed = (const double){0};
    if (!m->has.drag)
        m->drag = (const double){0};
    if (!m->has.inherit_velocity)
        m->inherit_velocity = (const double){0};
    if (!m->has.count)
        m->count = (const int64_t){1};
    if (!m->has.shared_hit_list)
        m->shared_hit_list = (const bool){false};
    if (!m->has.hit_cooldown)
        m->hit_cooldown = (const double){0};
    if (!m->has.affects)
        m->affects = (const uint32_t){1U << RELATION_ENEMY | 1U << RELATION_FRIEND | 1U << RELATION_SELF};
    if (!m->has.catch_up)
        m->catch_up = (const bool){true};
    if (!m->has.stick)
        m->stick = (const uint32_t){0};
    if (!m->has.prestep)
        m->prestep = (const double){0};
    if (!m->has.blocks_sight)
        m->blocks_sight = (const bool){false};
}
static const uint16_t bullet_other_defaults[] = {3, 7, 8, 17, 18, 20, 21, 26, 27, 28, 31, 36};
const message_type msg_bullet_type = {.name = "bullet", .size = sizeof(msg_bullet),
    .has_offset = offsetof(msg_bullet, has), .fields = bullet_fields, .field_count = 37,
    .fill_fixed_defaults = fill_bullet, .other_defaults = bullet_other_defaults,
    .other_default_count = 12, .merges = true, .unset_offset = offsetof(msg_bullet, unset),
    .help = "A bullet's definition."};

static const message_field lane_overrides_fields[] = {
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_lane_overrides, radius), .low = 0.0, .high = 100000.0,
     .packed_offset = 16, .unit = UNIT_LENGTH, .inherits = true,
     .help = "A friend's body this near the lane blocks it."},
    {.name = "graze_margin", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_lane_overrides, graze_margin), .low = 0.0, .high = 100000.0,
     .packed_offset = 24, .unit = UNIT_LENGTH, .inherits = true,
     .help = "A friend within this much more is grazed."},
    {.name = "muzzle_clearance", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_lane_overrides, muzzle_clearance), .low = 0.0, .high = 100000.0,
     .packed_offset = 32, .unit = UNIT_LENGTH, .inherits = true,
     .help = "A friend this near, in front, blocks the muzzle; 0 is off."},
    {.name = "overshoot", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_lane_overrides, overshoot), .low = 0.0, .high = 100000.0,
     .packed_offset = 40, .unit = UNIT_LENGTH, .inherits = true,
     .help = "How far the lane runs on past its target."},
    {.name = "lookahead", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_lane_overrides, lookahead), .low = 0.0, .high = 60.0,
     .packed_offset = 48, .unit = UNIT_SECONDS, .inherits = true,
     .help = "How far ahead friends' motion is followed."},
    {.name = "max_sidestep", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_lane_overrides, max_sidestep), .low = 0.0, .high = 100000.0,
     .packed_offset = 56, .unit = UNIT_LENGTH, .inherits = true,
     .help = "The longest step that advice may ask for."},
    {.name = "sidestep_clearance", .name_length = 18, .type = &a_real,
     .offset = offsetof(msg_lane_overrides, sidestep_clearance), .low = 0.0, .high = 100000.0,
     .packed_offset = 64, .unit = UNIT_LENGTH, .inherits = true,
     .help = "Room beyond `radius` that a sidestep must win."},
    {.name = "allow_grazing", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_lane_overrides, allow_grazing), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 72, .inherits = true, .help = "Whether a grazing lane may be fired along."},
    {.name = "allow_self_damage", .name_length = 17, .type = &a_bool,
     .offset = offsetof(msg_lane_overrides, allow_self_damage), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 73, .inherits = true,
     .help = "Whether a flight check lets the shooter be hurt."},
    {.name = "check_geometry", .name_length = 14, .type = &a_bool,
     .offset = offsetof(msg_lane_overrides, check_geometry), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 74, .inherits = true, .help = "Whether the map is traced."},
};
const message_type msg_lane_overrides_type = {.name = "lane_overrides",
    .size = sizeof(msg_lane_overrides), .has_offset = offsetof(msg_lane_overrides, has),
    .fields = lane_overrides_fields, .field_count = 10, .merges = true,
    .unset_offset = offsetof(msg_lane_overrides, unset), .packed.unset_offset = 8,
    .help = "Lane settings of a query, actor or mode. One that is absent or -1 is inherited."};

static const message_field spread_fields[] = {
    {.name = "base", .name_length = 4, .type = &a_real, .offset = offsetof(msg_spread, base),
     .low = 0.0, .high = 180.0, .default_value = &(const double){0}, .unit = UNIT_DEGREES,
     .help = "At rest."},
    {.name = "per_shot", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_spread, per_shot), .low = 0.0, .high = 180.0,
     .default_value = &(const double){0}, .unit = UNIT_DEGREES, .help = "Added by each shot."},
    {.name = "per_speed", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_spread, per_speed), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){0}, .unit = UNIT_DEGREES_PER_SPEED,
     .help = "Added by the shooter's speed."},
    {.name = "max", .name_length = 3, .type = &a_real, .offset = offsetof(msg_spread, max),
     .low = 0.0, .high = 180.0, .unit = UNIT_DEGREES, .help = "The widest; absent is no cap."},
    {.name = "recovery", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_spread, recovery), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){0}, .unit = UNIT_DEGREES_PER_SECOND,
     .help = "How fast what shots added drains away."},
};
static void fill_spread(void *message)
{
    msg_spread *m = message;
    if (!m->has.base)
        m->base = (const double){0};
    if (!m->has.per_shot)
        m->per_shot = (const double){0};
    if (!m->has.per_speed)
        m->per_speed = (const double){0};
    if (!m->has.recovery)
        m->recovery = (const double){0};
}
const message_type msg_spread_type = {.name = "spread", .size = sizeof(msg_spread),
    .has_offset = offsetof(msg_spread, has), .fields = spread_fields, .field_count = 5,
    .fill_fixed_defaults = fill_spread, .merges = true, .unset_offset = offsetof(msg_spread, unset),
    .help = "The random cone of a shot, as a half-angle."};

static const value_type a_angles = {.kind = VALUE_ANGLES, .size = sizeof(yaw_pitch),
    .packed_size = 16};
static const value_type a_angles_list = {.kind = VALUE_LIST, .size = sizeof(msg_angles_list),
    .packed_size = 4, .item = &a_angles, .max_items = 256, .stride = sizeof(yaw_pitch)};
static const message_field recoil_fields[] = {
    {.name = "mean", .name_length = 4, .type = &a_angles, .offset = offsetof(msg_recoil, mean),
     .low = -180.0, .high = 180.0, .default_value = &(const yaw_pitch){0, 0}, .unit = UNIT_DEGREES,
     .help = "The mean kick."},
    {.name = "deviation", .name_length = 9, .type = &a_angles,
     .offset = offsetof(msg_recoil, deviation), .low = 0.0, .high = 180.0,
     .default_value = &(const yaw_pitch){0, 0}, .unit = UNIT_DEGREES,
     .help = "Its standard deviation."},
    {.name = "bounded", .name_length = 7, .type = &a_bool, .offset = offsetof(msg_recoil, bounded),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Keeps each kick within one deviation."},
    {.name = "max", .name_length = 3, .type = &a_real, .offset = offsetof(msg_recoil, max),
     .low = 0.0, .high = 180.0, .unit = UNIT_DEGREES,
     .help = "Caps the total on each axis; absent is no cap."},
    {.name = "recovery", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_recoil, recovery), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){0}, .unit = UNIT_PER_SECOND,
     .help = "The total decays as exp(-recovery × t)."},
    {.name = "apply", .name_length = 5, .type = &a_bool, .offset = offsetof(msg_recoil, apply),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){true},
     .help = "False only reports the total, for the game to apply."},
    {.name = "pattern", .name_length = 7, .type = &a_angles_list,
     .offset = offsetof(msg_recoil, pattern), .low = -180.0, .high = 180.0, .unit = UNIT_DEGREES,
     .help = "A fixed kick for each shot of a spray, under the Gaussian one. The last repeats."},
    {.name = "reset", .name_length = 5, .type = &a_real, .offset = offsetof(msg_recoil, reset),
     .low = 0.0, .high = 86400.0, .default_value = &(const double){0.3}, .unit = UNIT_SECONDS,
     .help = "Standing ready and idle this long starts the pattern over, with a total of 0."},
};
static void fill_recoil(void *message)
{
    msg_recoil *m = message;
    if (!m->has.mean)
        m->mean = (const yaw_pitch){0, 0};
    if (!m->has.deviation)
        m->deviation = (const yaw_pitch){0, 0};
    if (!m->has.bounded)
        m->bounded = (const bool){false};
    if (!m->has.recovery)
        m->recovery = (const double){0};
    if (!m->has.apply)
        m->apply = (const bool){true};
    if (!m->has.reset)
        m->reset = (const double){0.3};
}
const message_type msg_recoil_type = {.name = "recoil", .size = sizeof(msg_recoil),
    .has_offset = offsetof(msg_recoil, has), .fields = recoil_fields, .field_count = 8,
    .fill_fixed_defaults = fill_recoil, .merges = true, .unset_offset = offsetof(msg_recoil, unset),
    .help = "A Gaussian kick after each shot, which turns later ones."};

static const message_field burst_fields[] = {
    {.name = "count", .name_length = 5, .type = &a_int, .offset = offsetof(msg_burst, count),
     .low = 1.0, .high = 10000.0, .default_value = &(const int64_t){3},
     .help = "Shots in a burst."},
    {.name = "gap", .name_length = 3, .type = &a_real, .offset = offsetof(msg_burst, gap),
     .low = 0.001, .high = 86400.0, .default_value = &(const double){0.15}, .unit = UNIT_SECONDS,
     .help = "Time between them."},
    {.name = "spread_step", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_burst, spread_step), .low = 0.0, .high = 180.0,
     .default_value = &(const double){0}, .unit = UNIT_DEGREES,
     .help = "Spread added for each earlier shot of the burst."},
};
static void fill_burst(void *message)
{
    msg_burst *m = message;
    if (!m->has.count)
        m->count = (const int64_t){3};
    if (!m->has.gap)
        m->gap = (const double){0.15};
    if (!m->has.spread_step)
        m->spread_step = (const double){0};
}
const message_type msg_burst_type = {.name = "burst", .size = sizeof(msg_burst),
    .has_offset = offsetof(msg_burst, has), .fields = burst_fields, .field_count = 3,
    .fill_fixed_defaults = fill_burst, .merges = true, .unset_offset = offsetof(msg_burst, unset),
    .help = "For the `burst` trigger."};

static const value_type a_real_list_other = {.kind = VALUE_LIST, .size = sizeof(msg_real_list),
    .packed_size = 4, .item = &a_real, .max_items = 256, .stride = sizeof(double)};
static const message_field spinup_fields[] = {
    {.name = "gaps", .name_length = 4, .type = &a_real_list_other,
     .offset = offsetof(msg_spinup, gaps), .low = 0.001, .high = 86400.0, .unit = UNIT_SECONDS,
     .always = true, .help = "The first gaps between shots; then `interval`."},
    {.name = "spindown", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_spinup, spindown), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "Standing ready and idle this long starts it over."},
};
static void fill_spinup(void *message)
{
    msg_spinup *m = message;
    if (!m->has.spindown)
        m->spindown = (const double){0};
}
const message_type msg_spinup_type = {.name = "spinup", .size = sizeof(msg_spinup),
    .has_offset = offsetof(msg_spinup, has), .fields = spinup_fields, .field_count = 2,
    .fill_fixed_defaults = fill_spinup, .merges = true, .unset_offset = offsetof(msg_spinup, unset),
    .help = "For the `spinup` trigger."};

static const message_field charge_fields[] = {
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_charge, time),
     .low = 0.001, .high = 86400.0, .default_value = &(const double){1}, .unit = UNIT_SECONDS,
     .help = "How long a full charge takes."},
    {.name = "max_hold", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_charge, max_hold), .low = 0.0, .high = 86400.0, .unit = UNIT_SECONDS,
     .help = "It shoots by itself after this long; absent is never."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_charge, damage_scale), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){1}, .help = "At full charge."},
    {.name = "speed_scale", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_charge, speed_scale), .low = 0.0, .high = 1000.0,
     .default_value = &(const double){1}, .help = "At full charge."},
    {.name = "rounds", .name_length = 6, .type = &a_int, .offset = offsetof(msg_charge, rounds),
     .low = 1.0, .high = 10000.0, .default_value = &(const int64_t){1},
     .help = "Rounds launched together at full charge."},
    {.name = "ammo_cost", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_charge, ammo_cost), .low = 0.0, .high = 1000000000.0,
     .help = "What each round costs at full charge; by default the mode's."},
};
static void fill_charge(void *message)
{
    msg_charge *m = message;
    if (!m->has.time)
        m->time = (const double){1};
    if (!m->has.damage_scale)
        m->damage_scale = (const double){1};
    if (!m->has.speed_scale)
        m->speed_scale = (const double){1};
    if (!m->has.rounds)
        m->rounds = (const int64_t){1};
}
const message_type msg_charge_type = {.name = "charge", .size = sizeof(msg_charge),
    .has_offset = offsetof(msg_charge, has), .fields = charge_fields, .field_count = 6,
    .fill_fixed_defaults = fill_charge, .merges = true, .unset_offset = offsetof(msg_charge, unset),
    .help = "For the `charged` trigger."};

static const message_field beam_fields[] = {
    {.name = "period", .name_length = 6, .type = &a_real, .offset = offsetof(msg_beam, period),
     .low = 0.001, .high = 86400.0, .default_value = &(const double){0.02}, .unit = UNIT_SECONDS,
     .help = "Time between traces."},
};
static void fill_beam(void *message)
{
    msg_beam *m = message;
    if (!m->has.period)
        m->period = (const double){0.02};
}
const message_type msg_beam_type = {.name = "beam", .size = sizeof(msg_beam),
    .has_offset = offsetof(msg_beam, has), .fields = beam_fields, .field_count = 1,
    .fill_fixed_defaults = fill_beam, .merges = true, .unset_offset = offsetof(msg_beam, unset),
    .help = "For the `beam` trigger."};

static const enum_type trigger_choices = {"trigger", msg_trigger_names, TRIGGER_COUNT};
static const value_type a_trigger = {.kind = VALUE_ENUM, .size = sizeof(msg_trigger),
    .packed_size = 4, .choices = &trigger_choices};
static const value_type a_spread = {.kind = VALUE_MESSAGE, .size = sizeof(msg_spread),
    .packed_size = 4, .message = &msg_spread_type};
static const value_type a_recoil = {.kind = VALUE_MESSAGE, .size = sizeof(msg_recoil),
    .packed_size = 4, .message = &msg_recoil_type};
static const value_type a_lane_overrides = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_lane_overrides), .packed_size = 4, .message = &msg_lane_overrides_type};
static const value_type a_burst = {.kind = VALUE_MESSAGE, .size = sizeof(msg_burst),
    .packed_size = 4, .message = &msg_burst_type};
static const value_type a_spinup = {.kind = VALUE_MESSAGE, .size = sizeof(msg_spinup),
    .packed_size = 4, .message = &msg_spinup_type};
static const value_type a_charge = {.kind = VALUE_MESSAGE, .size = sizeof(msg_charge),
    .packed_size = 4, .message = &msg_charge_type};
static const value_type a_beam = {.kind = VALUE_MESSAGE, .size = sizeof(msg_beam), .packed_size = 4,
    .message = &msg_beam_type};
static const message_field mode_fields[] = {
    {.name = "bullet", .name_length = 6, .type = &a_name, .offset = offsetof(msg_mode, bullet),
     .low = -INFINITY, .high = INFINITY,
     .help = "What it launches; with none, the game deals with the `shot` event."},
    {.name = "trigger", .name_length = 7, .type = &a_trigger, .offset = offsetof(msg_mode, trigger),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const msg_trigger){TRIGGER_AUTO},
     .help = "How it answers a press."},
    {.name = "interval", .name_length = 8, .type = &a_real, .offset = offsetof(msg_mode, interval),
     .low = 0.001, .high = 86400.0, .default_value = &(const double){0.1}, .unit = UNIT_SECONDS,
     .help = "The cooldown after a shot."},
    {.name = "ammo_cost", .name_length = 9, .type = &a_int, .offset = offsetof(msg_mode, ammo_cost),
     .low = 0.0, .high = 1000000000.0, .default_value = &(const int64_t){1},
     .help = "Rounds that a shot spends."},
    {.name = "windup", .name_length = 6, .type = &a_real, .offset = offsetof(msg_mode, windup),
     .low = 0.0, .high = 86400.0, .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "Delay before a press's first shot; release does not cancel it."},
    {.name = "exclusive", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_mode, exclusive), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){true}, .help = "Exclusive modes share one cooldown."},
    {.name = "spread", .name_length = 6, .type = &a_spread, .offset = offsetof(msg_mode, spread),
     .low = -INFINITY, .high = INFINITY, .always = true, .holds_defaults = true,
     .help = "The random cone of a shot, as a half-angle."},
    {.name = "recoil", .name_length = 6, .type = &a_recoil, .offset = offsetof(msg_mode, recoil),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "A Gaussian kick after each shot, which turns later ones."},
    {.name = "lane", .name_length = 4, .type = &a_lane_overrides,
     .offset = offsetof(msg_mode, lane), .low = -INFINITY, .high = INFINITY,
     .help = "Lane settings for this mode."},
    {.name = "burst", .name_length = 5, .type = &a_burst, .offset = offsetof(msg_mode, burst),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "For the `burst` trigger."},
    {.name = "spinup", .name_length = 6, .type = &a_spinup, .offset = offsetof(msg_mode, spinup),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "For the `spinup` trigger."},
    {.name = "charge", .name_length = 6, .type = &a_charge, .offset = offsetof(msg_mode, charge),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "For the `charged` trigger."},
    {.name = "beam", .name_length = 4, .type = &a_beam, .offset = offsetof(msg_mode, beam),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true, .help = "For the `beam` trigger."},
};
static void fill_mode(void *message)
{
    msg_mode *m = message;
    if (!m->has.trigger)
        m->trigger = (const msg_trigger){TRIGGER_AUTO};
    if (!m->has.interval)
        m->interval = (const double){0.1};
    if (!m->has.ammo_cost)
        m->ammo_cost = (const int64_t){1};
    if (!m->has.windup)
        m->windup = (const double){0};
    if (!m->has.exclusive)
        m->exclusive = (const bool){true};
}
static const uint16_t mode_other_defaults[] = {6, 7, 9, 10, 11, 12};
const message_type msg_mode_type = {.name = "mode", .size = sizeof(msg_mode),
    .has_offset = offsetof(msg_mode, has), .fields = mode_fields, .field_count = 13,
    .fill_fixed_defaults = fill_mode, .other_defaults = mode_other_defaults,
    .other_default_count = 6, .merges = true, .unset_offset = offsetof(msg_mode, unset),
    .help = "One way of firing a weapon."};

static const message_field regen_fields[] = {
    {.name = "rate", .name_length = 4, .type = &a_real, .offset = offsetof(msg_regen, rate),
     .low = 0.0001, .high = 1000.0, .unit = UNIT_PER_SECOND, .needed = true,
     .help = "Rounds a second."},
    {.name = "delay", .name_length = 5, .type = &a_real, .offset = offsetof(msg_regen, delay),
     .low = 0.0, .high = 86400.0, .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "The pause after a shot."},
    {.name = "lockout", .name_length = 7, .type = &a_bool, .offset = offsetof(msg_regen, lockout),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Once emptied it is overheated, until it is full."},
};
static void fill_regen(void *message)
{
    msg_regen *m = message;
    if (!m->has.delay)
        m->delay = (const double){0};
    if (!m->has.lockout)
        m->lockout = (const bool){false};
}
const message_type msg_regen_type = {.name = "regen", .size = sizeof(msg_regen),
    .has_offset = offsetof(msg_regen, has), .fields = regen_fields, .field_count = 3,
    .fill_fixed_defaults = fill_regen, .has_needed = true, .merges = true,
    .unset_offset = offsetof(msg_regen, unset),
    .help = "The magazine refills by itself, at no cost to the reserve."};

static const value_type a_mode = {.kind = VALUE_MESSAGE, .size = sizeof(msg_mode), .packed_size = 4,
    .message = &msg_mode_type};
static const value_type a_mode_list = {.kind = VALUE_LIST, .size = sizeof(msg_mode_list),
    .packed_size = 4, .item = &a_mode, .max_items = 8, .stride = sizeof(msg_mode)};
static const value_type a_regen = {.kind = VALUE_MESSAGE, .size = sizeof(msg_regen),
    .packed_size = 4, .message = &msg_regen_type};
static const message_field weapon_fields[] = {
    {.name = "extends", .name_length = 7, .type = &a_name, .offset = offsetof(msg_weapon, extends),
     .low = -INFINITY, .high = INFINITY, .help = "A definition whose fields this one starts from."},
    {.name = "meta", .name_length = 4, .type = &a_json, .offset = offsetof(msg_weapon, meta),
     .low = -INFINITY, .high = 65536.0, .help = "The game's own data, kept and returned."},
    {.name = "magazine", .name_length = 8, .type = &a_int, .offset = offsetof(msg_weapon, magazine),
     .low = 0.0, .high = 1000000000.0, .default_value = &(const int64_t){0},
     .help = "Rounds that it holds; 0 needs no ammunition."},
    {.name = "reserve", .name_length = 7, .type = &a_int, .offset = offsetof(msg_weapon, reserve),
     .low = -1.0, .high = 1000000000.0, .default_value = &(const int64_t){-1},
     .help = "Spare rounds that it comes with; -1 is endless."},
    {.name = "ammo_pool", .name_length = 9, .type = &a_name,
     .offset = offsetof(msg_weapon, ammo_pool), .low = -INFINITY, .high = INFINITY,
     .help = "An actor's weapons that name the same pool share a reserve."},
    {.name = "reload_time", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_weapon, reload_time), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){2}, .unit = UNIT_SECONDS, .help = "How long a reload takes."},
    {.name = "auto_reload", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_weapon, auto_reload), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){true},
     .help = "It reloads by itself when it runs short; with `regen`, only if this is given."},
    {.name = "equip_time", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_weapon, equip_time), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0.37}, .unit = UNIT_SECONDS,
     .help = "How long raising it takes."},
    {.name = "unequip_time", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_weapon, unequip_time), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0.3}, .unit = UNIT_SECONDS,
     .help = "How long lowering it takes."},
    {.name = "switch_waits", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_weapon, switch_waits), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){true}, .help = "Lowering it ends no sooner than its cooldown."},
    {.name = "muzzle", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_weapon, muzzle),
     .low = -100000.0, .high = 100000.0, .default_value = &(const dvec3){0, 0, 0},
     .unit = UNIT_LENGTH, .help = "[forward, right, up] from the eye."},
    {.name = "modes", .name_length = 5, .type = &a_mode_list, .offset = offsetof(msg_weapon, modes),
     .low = -INFINITY, .high = INFINITY, .always = true, .holds_defaults = true,
     .help = "Its ways of firing, from mode 0."},
    {.name = "reload_rounds", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_weapon, reload_rounds), .low = 1.0, .high = 1000000000.0,
     .help = "Loads this many each `reload_time`, until a shot interrupts."},
    {.name = "regen", .name_length = 5, .type = &a_regen, .offset = offsetof(msg_weapon, regen),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "The magazine refills by itself, at no cost to the reserve."},
};
static void fill_weapon(void *message)
{
    msg_weapon *m = message;
    if (!m->has.magazine)
        m->magazine = (const int64_t){0};
    if (!m->has.reserve)
        m->reserve = (const int64_t){-1};
    if (!m->has.reload_time)
        m->reload_time = (const double){2};
    if (!m->has.auto_reload)
        m->auto_reload = (const bool){true};
    if (!m->has.equip_time)
        m->equip_time = (const double){0.37};
    if (!m->has.unequip_time)
        m->unequip_time = (const double){0.3};
    if (!m->has.switch_waits)
        m->switch_waits = (const bool){true};
    if (!m->has.muzzle)
        m->muzzle = (const dvec3){0, 0, 0};
}
static const uint16_t weapon_other_defaults[] = {11, 13};
const message_type msg_weapon_type = {.name = "weapon", .size = sizeof(msg_weapon),
    .has_offset = offsetof(msg_weapon, has), .fields = weapon_fields, .field_count = 14,
    .fill_fixed_defaults = fill_weapon, .other_defaults = weapon_other_defaults,
    .other_default_count = 2, .merges = true, .unset_offset = offsetof(msg_weapon, unset),
    .help = "A weapon's definition."};

static const message_field capsule_fields[] = {
    {.name = "a", .name_length = 1, .type = &a_vec3, .offset = offsetof(msg_capsule, a),
     .low = -100000.0, .high = 100000.0, .packed_offset = 8, .unit = UNIT_LENGTH, .required = true,
     .help = "One end of its axis, [forward, right, up] from the feet."},
    {.name = "b", .name_length = 1, .type = &a_vec3, .offset = offsetof(msg_capsule, b),
     .low = -100000.0, .high = 100000.0, .packed_offset = 32, .unit = UNIT_LENGTH, .required = true,
     .help = "The other end."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_capsule, radius),
     .low = 0.0, .high = 100000.0, .packed_offset = 56, .unit = UNIT_LENGTH, .required = true,
     .help = "Its radius."},
};
const message_type msg_capsule_type = {.name = "capsule", .size = sizeof(msg_capsule),
    .has_offset = offsetof(msg_capsule, has), .fields = capsule_fields, .field_count = 3,
    .packed.required = 0x7, .packed.written = 0x7, .help = "A capsule."};

static const message_field sphere_fields[] = {
    {.name = "center", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_sphere, center),
     .low = -100000.0, .high = 100000.0, .packed_offset = 8,
     .default_value = &(const dvec3){0, 0, 0}, .unit = UNIT_LENGTH,
     .help = "[forward, right, up] from the feet."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_sphere, radius),
     .low = 0.0, .high = 100000.0, .packed_offset = 32, .unit = UNIT_LENGTH, .required = true,
     .help = "Its radius."},
};
static void fill_sphere(void *message)
{
    msg_sphere *m = message;
    if (!m->has.center)
        m->center = (const dvec3){0, 0, 0};
}
const message_type msg_sphere_type = {.name = "sphere", .size = sizeof(msg_sphere),
    .has_offset = offsetof(msg_sphere, has), .fields = sphere_fields, .field_count = 2,
    .fill_fixed_defaults = fill_sphere, .packed.required = 0x2, .packed.written = 0x3,
    .help = "A sphere."};

static const value_type a_quat = {.kind = VALUE_QUAT, .size = sizeof(dquat), .packed_size = 32};
static const message_field box_fields[] = {
    {.name = "center", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_box, center),
     .low = -100000.0, .high = 100000.0, .packed_offset = 8,
     .default_value = &(const dvec3){0, 0, 0}, .unit = UNIT_LENGTH,
     .help = "[forward, right, up] from the feet."},
    {.name = "half_size", .name_length = 9, .type = &a_vec3, .offset = offsetof(msg_box, half_size),
     .low = 0.0, .high = 100000.0, .packed_offset = 32, .unit = UNIT_LENGTH, .required = true,
     .help = "Half its extent on each axis."},
    {.name = "rotation", .name_length = 8, .type = &a_quat, .offset = offsetof(msg_box, rotation),
     .low = -1000000.0, .high = 1000000.0, .packed_offset = 56,
     .help = "Turns it about its centre, in the frame's axes."},
};
static void fill_box(void *message)
{
    msg_box *m = message;
    if (!m->has.center)
        m->center = (const dvec3){0, 0, 0};
}
const message_type msg_box_type = {.name = "box", .size = sizeof(msg_box),
    .has_offset = offsetof(msg_box, has), .fields = box_fields, .field_count = 3,
    .fill_fixed_defaults = fill_box, .packed.required = 0x2, .packed.written = 0x3,
    .help = "A box."};

static const value_type a_capsule = {.kind = VALUE_MESSAGE, .size = sizeof(msg_capsule),
    .packed_size = 4, .message = &msg_capsule_type};
static const value_type a_sphere = {.kind = VALUE_MESSAGE, .size = sizeof(msg_sphere),
    .packed_size = 4, .message = &msg_sphere_type};
static const value_type a_box = {.kind = VALUE_MESSAGE, .size = sizeof(msg_box), .packed_size = 4,
    .message = &msg_box_type};
static const message_field shape_fields[] = {
    {.name = "zone", .name_length = 4, .type = &a_text, .offset = offsetof(msg_shape, zone),
     .low = -INFINITY, .high = 256.0, .packed_offset = 8,
     .help = "What a hit here is called; by default `torso`."},
    {.name = "capsule", .name_length = 7, .type = &a_capsule,
     .offset = offsetof(msg_shape, capsule), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 12, .help = "A capsule."},
    {.name = "sphere", .name_length = 6, .type = &a_sphere, .offset = offsetof(msg_shape, sphere),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 16, .holds_defaults = true,
     .help = "A sphere."},
    {.name = "box", .name_length = 3, .type = &a_box, .offset = offsetof(msg_shape, box),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 20, .holds_defaults = true,
     .help = "A box."},
    {.name = "bone", .name_length = 4, .type = &a_int, .offset = offsetof(msg_shape, bone),
     .low = 0.0, .high = 255.0, .packed_offset = 24,
     .help = "An index into the actor's `bones`, from which its offsets then count."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_shape, damage_scale), .low = 0.0, .high = 1000000.0,
     .packed_offset = 32, .help = "Scales a direct hit here: a guard or a weak spot."},
};
static const uint16_t shape_other_defaults[] = {2, 3};
const message_type msg_shape_type = {.name = "shape", .size = sizeof(msg_shape),
    .has_offset = offsetof(msg_shape, has), .fields = shape_fields, .field_count = 6,
    .other_defaults = shape_other_defaults, .other_default_count = 2,
    .help = "A hitbox: exactly one of `capsule`, `sphere` and `box`."};

static const value_type a_shape = {.kind = VALUE_MESSAGE, .size = sizeof(msg_shape),
    .packed_size = 4, .message = &msg_shape_type};
static const value_type a_shape_list = {.kind = VALUE_LIST, .size = sizeof(msg_shape_list),
    .packed_size = 4, .item = &a_shape, .max_items = 64, .stride = sizeof(msg_shape)};
static const message_field body_fields[] = {
    {.name = "meta", .name_length = 4, .type = &a_json, .offset = offsetof(msg_body, meta),
     .low = -INFINITY, .high = 65536.0, .help = "The game's own data, kept and returned."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_body, radius),
     .low = 0.0, .high = 1000.0, .default_value = &(const double){0.34}, .unit = UNIT_LENGTH,
     .positive = true, .help = "Of the hull."},
    {.name = "height", .name_length = 6, .type = &a_real, .offset = offsetof(msg_body, height),
     .low = 0.0, .high = 1000.0, .default_value = &(const double){1.8}, .unit = UNIT_LENGTH,
     .positive = true, .help = "Of the hull, from the feet."},
    {.name = "eye", .name_length = 3, .type = &a_real, .offset = offsetof(msg_body, eye),
     .low = 0.0, .high = 1000.0, .unit = UNIT_LENGTH,
     .help = "Height of the eye; by default 8/9 of `height`."},
    {.name = "shapes", .name_length = 6, .type = &a_shape_list,
     .offset = offsetof(msg_body, shapes), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "Hitboxes; without them the hull is hit."},
    {.name = "legs_below", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_body, legs_below), .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH,
     .help = "A hit on the hull below this height is in the zone `legs`."},
    {.name = "head_above", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_body, head_above), .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH,
     .help = "A hit on the hull above this height is in the zone `head`."},
};
static const uint16_t body_other_defaults[] = {1, 2, 4};
const message_type msg_body_type = {.name = "body", .size = sizeof(msg_body),
    .has_offset = offsetof(msg_body, has), .fields = body_fields, .field_count = 7,
    .other_defaults = body_other_defaults, .other_default_count = 3, .merges = true,
    .unset_offset = offsetof(msg_body, unset),
    .help = "An upright capsule, the hull, with optional hitboxes."};

static const enum_type blocks_choices = {"blocks", msg_blocks_names, BLOCKS_COUNT};
static const value_type a_blocks_flags = {.kind = VALUE_FLAGS, .size = sizeof(uint32_t),
    .packed_size = 4, .choices = &blocks_choices};
static const message_field material_fields[] = {
    {.name = "meta", .name_length = 4, .type = &a_json, .offset = offsetof(msg_material, meta),
     .low = -INFINITY, .high = 65536.0, .help = "The game's own data, kept and returned."},
    {.name = "resistance", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_material, resistance), .low = 0.0, .high = 1000000000000.0,
     .help = "Power spent on each metre crossed; absent stops every bullet."},
    {.name = "sheet_thickness", .name_length = 15, .type = &a_real,
     .offset = offsetof(msg_material, sheet_thickness), .low = 0.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .help = "Each face counts as this thick, instead of being measured."},
    {.name = "blocks", .name_length = 6, .type = &a_blocks_flags,
     .offset = offsetof(msg_material, blocks), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const uint32_t){1U << BLOCKS_BULLETS | 1U << BLOCKS_LANES},
     .help = "What it stands in the way of."},
    {.name = "solid", .name_length = 5, .type = &a_bool, .offset = offsetof(msg_material, solid),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){true},
     .help = "False lets driven actors through."},
    {.name = "swallows", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_material, swallows), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false},
     .help = "A bullet ends here with no impact, splash or chain, as in a sky."},
};
static void fill_material(void *message)
{
    msg_material *m = message;
    if (!m->has.blocks)
        m->blocks = (const uint32_t){1U << BLOCKS_BULLETS | 1U << BLOCKS_LANES};
    if (!m->has.solid)
        m->solid = (const bool){true};
    if (!m->has.swallows)
        m->swallows = (const bool){false};
}
const message_type msg_material_type = {.name = "material", .size = sizeof(msg_material),
    .has_offset = offsetof(msg_material, has), .fields = material_fields, .field_count = 6,
    .fill_fixed_defaults = fill_material, .merges = true,
    .unset_offset = offsetof(msg_material, unset),
    .help = "What a level's or an obstacle's surface does to bullets and lanes."};

static const value_type a_weapon = {.kind = VALUE_MESSAGE, .size = sizeof(msg_weapon),
    .packed_size = 4, .message = &msg_weapon_type};
static const value_type a_weapon_map = {.kind = VALUE_MAP, .size = sizeof(msg_weapon_map),
    .packed_size = 4, .item = &a_weapon, .max_items = 0, .stride = sizeof(msg_weapon_entry),
    .value_offset = offsetof(msg_weapon_entry, value), .key = VALUE_NAME};
static const value_type a_bullet = {.kind = VALUE_MESSAGE, .size = sizeof(msg_bullet),
    .packed_size = 4, .message = &msg_bullet_type};
static const value_type a_bullet_map = {.kind = VALUE_MAP, .size = sizeof(msg_bullet_map),
    .packed_size = 4, .item = &a_bullet, .max_items = 0, .stride = sizeof(msg_bullet_entry),
    .value_offset = offsetof(msg_bullet_entry, value), .key = VALUE_NAME};
static const value_type a_body = {.kind = VALUE_MESSAGE, .size = sizeof(msg_body), .packed_size = 4,
    .message = &msg_body_type};
static const value_type a_body_map = {.kind = VALUE_MAP, .size = sizeof(msg_body_map),
    .packed_size = 4, .item = &a_body, .max_items = 0, .stride = sizeof(msg_body_entry),
    .value_offset = offsetof(msg_body_entry, value), .key = VALUE_NAME};
static const value_type a_material = {.kind = VALUE_MESSAGE, .size = sizeof(msg_material),
    .packed_size = 4, .message = &msg_material_type};
static const value_type a_material_map = {.kind = VALUE_MAP, .size = sizeof(msg_material_map),
    .packed_size = 4, .item = &a_material, .max_items = 0, .stride = sizeof(msg_material_entry),
    .value_offset = offsetof(msg_material_entry, value), .key = VALUE_TEXT};
static const enum_type frame_choices = {"frame", msg_frame_names, FRAME_COUNT};
static const value_type a_frame = {.kind = VALUE_ENUM, .size = sizeof(msg_frame), .packed_size = 4,
    .choices = &frame_choices};
static const message_field arsenal_fields[] = {
    {.name = "weapons", .name_length = 7, .type = &a_weapon_map,
     .offset = offsetof(msg_arsenal, weapons), .low = -INFINITY, .high = INFINITY, .always = true,
     .holds_defaults = true, .help = "Weapons."},
    {.name = "bullets", .name_length = 7, .type = &a_bullet_map,
     .offset = offsetof(msg_arsenal, bullets), .low = -INFINITY, .high = INFINITY, .always = true,
     .holds_defaults = true, .help = "Bullets."},
    {.name = "bodies", .name_length = 6, .type = &a_body_map,
     .offset = offsetof(msg_arsenal, bodies), .low = -INFINITY, .high = INFINITY, .always = true,
     .holds_defaults = true, .help = "Bodies."},
    {.name = "materials", .name_length = 9, .type = &a_material_map,
     .offset = offsetof(msg_arsenal, materials), .low = -INFINITY, .high = INFINITY, .always = true,
     .holds_defaults = true, .help = "Materials, named as levels name them."},
    {.name = "frame", .name_length = 5, .type = &a_frame, .offset = offsetof(msg_arsenal, frame),
     .low = -INFINITY, .high = INFINITY,
     .help = "The frame that these are written in, if not the world's own."},
};
static const uint16_t arsenal_other_defaults[] = {0, 1, 2, 3};
const message_type msg_arsenal_type = {.name = "arsenal", .size = sizeof(msg_arsenal),
    .has_offset = offsetof(msg_arsenal, has), .fields = arsenal_fields, .field_count = 5,
    .other_defaults = arsenal_other_defaults, .other_default_count = 4,
    .help = "Definitions by name."};

static const enum_type verdict_choices = {"verdict", msg_verdict_names, VERDICT_COUNT};
static const value_type a_verdict = {.kind = VALUE_ENUM, .size = sizeof(msg_verdict),
    .packed_size = 4, .choices = &verdict_choices};
static const enum_type cause_choices = {"cause", msg_cause_names, CAUSE_COUNT};
static const value_type a_cause = {.kind = VALUE_ENUM, .size = sizeof(msg_cause), .packed_size = 4,
    .choices = &cause_choices};
static const enum_type reason_choices = {"reason", msg_reason_names, REASON_COUNT};
static const value_type a_reason = {.kind = VALUE_ENUM, .size = sizeof(msg_reason),
    .packed_size = 4, .choices = &reason_choices};
static const message_field lane_result_fields[] = {
    {.name = "verdict", .name_length = 7, .type = &a_verdict,
     .offset = offsetof(msg_lane_result, verdict), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .help = "The first that applies."},
    {.name = "can_fire", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_lane_result, can_fire), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 12, .required = true, .help = "Clear, or grazing with `allow_grazing`."},
    {.name = "blocker", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_lane_result, blocker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 13, .help = "The friend behind the verdict."},
    {.name = "cause", .name_length = 5, .type = &a_cause,
     .offset = offsetof(msg_lane_result, cause), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 21, .help = "Why a flight check denies the shot, unless the map does."},
    {.name = "closest_approach", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_lane_result, closest_approach), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 25, .unit = UNIT_LENGTH,
     .help = "The least gap between the lane and a friend's body over the lookahead; absent if no friend counts."},
    {.name = "sidestep", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_lane_result, sidestep), .low = -100000.0, .high = 100000.0,
     .packed_offset = 33, .unit = UNIT_LENGTH,
     .help = "A step that opens a lane that friends deny; zero if none was found."},
    {.name = "seconds_until_clear", .name_length = 19, .type = &a_real,
     .offset = offsetof(msg_lane_result, seconds_until_clear), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 57, .unit = UNIT_SECONDS,
     .help = "When the blocker will have left `radius`; -1 if he stands still or is coming further in."},
    {.name = "seconds_until_fire", .name_length = 18, .type = &a_real,
     .offset = offsetof(msg_lane_result, seconds_until_fire), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 65, .unit = UNIT_SECONDS,
     .help = "The least wait after which no friend denies `can_fire`; -1 if over 10 s or unknown."},
    {.name = "geometry_checked", .name_length = 16, .type = &a_bool,
     .offset = offsetof(msg_lane_result, geometry_checked), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 73, .help = "Whether the map had its say."},
    {.name = "cached", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_lane_result, cached), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 74, .help = "Whether the map's answer was reused."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_lane_result, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 75, .help = "Why it was not carried out; absent if it was."},
    {.name = "detail", .name_length = 6, .type = &a_text,
     .offset = offsetof(msg_lane_result, detail), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 79, .help = "For an impossible value: which field, and what it may hold."},
};
const message_type msg_lane_result_type = {.name = "lane_result", .size = sizeof(msg_lane_result),
    .has_offset = offsetof(msg_lane_result, has), .fields = lane_result_fields, .field_count = 12,
    .packed.required = 0x2, .packed.written = 0x2,
    .help = "A verdict, or the `reason` that there is none."};

static const message_field factors_fields[] = {
    {.name = "falloff", .name_length = 7, .type = &a_real, .offset = offsetof(msg_factors, falloff),
     .low = 0.0, .high = 1000000.0, .packed_offset = 8, .required = true,
     .help = "For path length, or for distance from a blast."},
    {.name = "zone", .name_length = 4, .type = &a_real, .offset = offsetof(msg_factors, zone),
     .low = 0.0, .high = 1000000.0, .packed_offset = 16, .required = true,
     .help = "For the zone hit."},
    {.name = "penetration", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_factors, penetration), .low = 0.0, .high = 1000000.0,
     .packed_offset = 24, .required = true, .help = "For the actors and walls passed."},
    {.name = "charge", .name_length = 6, .type = &a_real, .offset = offsetof(msg_factors, charge),
     .low = 0.0, .high = 1000000.0, .packed_offset = 32, .required = true,
     .help = "For the shot's charge."},
    {.name = "friendly", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_factors, friendly), .low = 0.0, .high = 1000000.0, .packed_offset = 40,
     .help = "`friendly_fire`, on a friend."},
    {.name = "self", .name_length = 4, .type = &a_real, .offset = offsetof(msg_factors, self),
     .low = 0.0, .high = 1000000.0, .packed_offset = 48, .help = "`self_damage`, on the attacker."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_factors, damage_scale), .low = 0.0, .high = 1000000.0,
     .packed_offset = 56, .help = "The attacker's, if it was not 1."},
    {.name = "beam", .name_length = 4, .type = &a_real, .offset = offsetof(msg_factors, beam),
     .low = 0.0, .high = 1000000.0, .packed_offset = 64,
     .help = "A beam's period over its interval."},
    {.name = "protected", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_factors, is_protected), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 72, .help = "0 on a protected victim."},
    {.name = "hitbox", .name_length = 6, .type = &a_real, .offset = offsetof(msg_factors, hitbox),
     .low = 0.0, .high = 1000000.0, .packed_offset = 80,
     .help = "The hitbox's `damage_scale`, if it was not 1."},
    {.name = "resist", .name_length = 6, .type = &a_real, .offset = offsetof(msg_factors, resist),
     .low = 0.0, .high = 1000000.0, .packed_offset = 88,
     .help = "The victim's, for this damage type, if it was not 1."},
    {.name = "damage_taken", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_factors, damage_taken), .low = 0.0, .high = 1000000.0,
     .packed_offset = 96, .help = "For the victim's effects, if it was not 1."},
    {.name = "stacks", .name_length = 6, .type = &a_real, .offset = offsetof(msg_factors, stacks),
     .low = 0.0, .high = 1000000.0, .packed_offset = 104,
     .help = "Of the effect that ticked, if it had several."},
};
const message_type msg_factors_type = {.name = "factors", .size = sizeof(msg_factors),
    .has_offset = offsetof(msg_factors, has), .fields = factors_fields, .field_count = 13,
    .packed.required = 0xf, .packed.written = 0xf,
    .help = "A hit's `damage` is its `base_damage` times all of these."};

static const message_field shot_event_fields[] = {
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_shot_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "The shot or spawn that began it."},
    {.name = "actor", .name_length = 5, .type = &a_int, .offset = offsetof(msg_shot_event, actor),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 16, .required = true,
     .help = "Whose weapon it is."},
    {.name = "weapon", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_shot_event, weapon), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 24, .required = true, .help = "The weapon."},
    {.name = "mode", .name_length = 4, .type = &a_int, .offset = offsetof(msg_shot_event, mode),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 28, .required = true,
     .help = "The weapon's mode."},
    {.name = "origin", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_shot_event, origin), .low = -100000.0, .high = 100000.0,
     .packed_offset = 36, .unit = UNIT_LENGTH, .required = true,
     .help = "Where the shot left from."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_shot_event, direction), .low = -1000000000000000.0,
     .high = 1000000000000000.0, .packed_offset = 60, .unit = UNIT_DIRECTION, .required = true,
     .help = "With recoil and spread."},
    {.name = "ammo", .name_length = 4, .type = &a_int, .offset = offsetof(msg_shot_event, ammo),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 84, .required = true,
     .help = "Rounds left in the magazine."},
    {.name = "recoil", .name_length = 6, .type = &a_angles,
     .offset = offsetof(msg_shot_event, recoil), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 92, .unit = UNIT_DEGREES, .required = true,
     .help = "The total after this shot."},
    {.name = "rewind", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_shot_event, rewind), .low = 0.0, .high = 86400.0, .packed_offset = 108,
     .unit = UNIT_SECONDS, .required = true, .help = "As used."},
    {.name = "spread", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_shot_event, spread), .low = 0.0, .high = 180.0, .packed_offset = 116,
     .unit = UNIT_DEGREES, .required = true,
     .help = "The half-angle that the direction was drawn from."},
    {.name = "rounds", .name_length = 6, .type = &a_int, .offset = offsetof(msg_shot_event, rounds),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 124, .required = true,
     .help = "How many rounds left together."},
};
const message_type msg_shot_event_type = {.name = "shot_event", .size = sizeof(msg_shot_event),
    .has_offset = offsetof(msg_shot_event, has), .fields = shot_event_fields, .field_count = 11,
    .packed.required = 0x7ff, .packed.written = 0x7ff, .help = "A weapon fired."};

static const message_field bullet_spawn_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_bullet_spawn_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_bullet_spawn_event, bullet), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The bullet's definition."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_bullet_spawn_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 20, .required = true, .help = "The shot or spawn that began it."},
    {.name = "batch_id", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_bullet_spawn_event, batch_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 28, .required = true, .help = "Shared by the bullets of one launch."},
    {.name = "owner", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_bullet_spawn_event, owner), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 36, .help = "Who fired it."},
    {.name = "parent_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_bullet_spawn_event, parent_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 44, .help = "The bullet that chained or emitted it."},
    {.name = "depth", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_bullet_spawn_event, depth), .low = 0.0, .high = 1000000000.0,
     .packed_offset = 52, .required = true, .help = "0 for the first batch."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_bullet_spawn_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 60, .unit = UNIT_LENGTH, .required = true, .help = "Where it happened."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_bullet_spawn_event, velocity), .low = -100000.0, .high = 100000.0,
     .packed_offset = 84, .unit = UNIT_SPEED, .required = true,
     .help = "For a hitscan bullet, its direction."},
    {.name = "age", .name_length = 3, .type = &a_real,
     .offset = offsetof(msg_bullet_spawn_event, age), .low = 0.0, .high = 86400.0,
     .packed_offset = 108, .unit = UNIT_SECONDS,
     .help = "For a projectile with a `rewind`: how long ago it was at `position`."},
};
const message_type msg_bullet_spawn_event_type = {.name = "bullet_spawn_event",
    .size = sizeof(msg_bullet_spawn_event), .has_offset = offsetof(msg_bullet_spawn_event, has),
    .fields = bullet_spawn_event_fields, .field_count = 10, .packed.required = 0x1cf,
    .packed.written = 0x1cf, .help = "A bullet was launched."};

static const enum_type hit_kind_choices = {"hit_kind", msg_hit_kind_names, HIT_KIND_COUNT};
static const value_type a_hit_kind = {.kind = VALUE_ENUM, .size = sizeof(msg_hit_kind),
    .packed_size = 4, .choices = &hit_kind_choices};
static const value_type a_factors = {.kind = VALUE_MESSAGE, .size = sizeof(msg_factors),
    .packed_size = 4, .message = &msg_factors_type};
static const message_field hit_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_hit_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name, .offset = offsetof(msg_hit_event, bullet),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 16, .required = true,
     .help = "The bullet's definition."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_hit_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 20, .required = true, .help = "The shot or spawn that began it."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_hit_event, attacker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 28, .help = "The bullet's owner, if it has one."},
    {.name = "victim", .name_length = 6, .type = &a_int, .offset = offsetof(msg_hit_event, victim),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 36, .required = true,
     .help = "Who it happened to."},
    {.name = "kind", .name_length = 4, .type = &a_hit_kind, .offset = offsetof(msg_hit_event, kind),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 44, .required = true,
     .help = "How he was reached."},
    {.name = "zone", .name_length = 4, .type = &a_text, .offset = offsetof(msg_hit_event, zone),
     .low = -INFINITY, .high = 256.0, .packed_offset = 48, .help = "Where a direct hit landed."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_hit_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 52, .unit = UNIT_LENGTH, .required = true, .help = "Where it happened."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_hit_event, direction), .low = -1000000000000000.0,
     .high = 1000000000000000.0, .packed_offset = 76, .unit = UNIT_DIRECTION, .required = true,
     .help = "Which way the bullet or blast went."},
    {.name = "distance", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_hit_event, distance), .low = 0.0, .high = 100000.0,
     .packed_offset = 100, .unit = UNIT_LENGTH, .required = true,
     .help = "The bullet's path length, or the distance from a blast."},
    {.name = "damage", .name_length = 6, .type = &a_real, .offset = offsetof(msg_hit_event, damage),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 108, .required = true,
     .help = "Before shield and armour."},
    {.name = "damage_type", .name_length = 11, .type = &a_text,
     .offset = offsetof(msg_hit_event, damage_type), .low = -INFINITY, .high = 256.0,
     .packed_offset = 116, .help = "The attack's `type`."},
    {.name = "absorbed", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_hit_event, absorbed), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 120, .required = true, .help = "What armour took."},
    {.name = "health", .name_length = 6, .type = &a_real, .offset = offsetof(msg_hit_event, health),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 128, .required = true,
     .help = "The victim's health afterwards."},
    {.name = "friendly", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_hit_event, friendly), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 136, .required = true,
     .help = "Whether the victim is a friend of the attacker's team."},
    {.name = "impulse", .name_length = 7, .type = &a_vec3,
     .offset = offsetof(msg_hit_event, impulse), .low = -100000.0, .high = 100000.0,
     .packed_offset = 137, .unit = UNIT_SPEED, .required = true,
     .help = "A push for the game to apply, unless the victim is driven."},
    {.name = "base_damage", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_hit_event, base_damage), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 161, .required = true, .help = "Before `factors`."},
    {.name = "factors", .name_length = 7, .type = &a_factors,
     .offset = offsetof(msg_hit_event, factors), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 169, .required = true, .help = "What scaled the damage."},
    {.name = "effect", .name_length = 6, .type = &a_name, .offset = offsetof(msg_hit_event, effect),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 173, .help = "The effect that ticked."},
    {.name = "rewind", .name_length = 6, .type = &a_real, .offset = offsetof(msg_hit_event, rewind),
     .low = 0.0, .high = 86400.0, .packed_offset = 177, .unit = UNIT_SECONDS,
     .help = "How long before the event the victim was where he was hit."},
    {.name = "shielded", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_hit_event, shielded), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 185, .help = "What his shield took, if he has one."},
};
const message_type msg_hit_event_type = {.name = "hit_event", .size = sizeof(msg_hit_event),
    .has_offset = offsetof(msg_hit_event, has), .fields = hit_event_fields, .field_count = 21,
    .packed.required = 0x3f7b7, .packed.written = 0x3f7b7, .help = "An actor was hit."};

static const enum_type outcome_choices = {"outcome", msg_outcome_names, OUTCOME_COUNT};
static const value_type a_outcome = {.kind = VALUE_ENUM, .size = sizeof(msg_outcome),
    .packed_size = 4, .choices = &outcome_choices};
static const message_field impact_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_impact_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_impact_event, bullet), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The bullet's definition."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_impact_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 20, .unit = UNIT_LENGTH, .required = true, .help = "On the surface."},
    {.name = "normal", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_impact_event, normal), .low = -1000000000000000.0,
     .high = 1000000000000000.0, .packed_offset = 44, .unit = UNIT_DIRECTION, .required = true,
     .help = "Facing the bullet."},
    {.name = "material", .name_length = 8, .type = &a_text,
     .offset = offsetof(msg_impact_event, material), .low = -INFINITY, .high = 256.0,
     .packed_offset = 68, .help = "The surface's material, if it has one."},
    {.name = "obstacle", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_impact_event, obstacle), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 72, .help = "The obstacle, if it was not the level."},
    {.name = "outcome", .name_length = 7, .type = &a_outcome,
     .offset = offsetof(msg_impact_event, outcome), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 80, .required = true, .help = "What the bullet did."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_impact_event, velocity), .low = -100000.0, .high = 100000.0,
     .packed_offset = 84, .unit = UNIT_SPEED, .required = true,
     .help = "As it arrived; for a hitscan bullet, its direction."},
    {.name = "rebound", .name_length = 7, .type = &a_vec3,
     .offset = offsetof(msg_impact_event, rebound), .low = -100000.0, .high = 100000.0,
     .packed_offset = 108, .unit = UNIT_SPEED,
     .help = "Its velocity after a bounce; zero if it came to rest."},
};
const message_type msg_impact_event_type = {.name = "impact_event",
    .size = sizeof(msg_impact_event), .has_offset = offsetof(msg_impact_event, has),
    .fields = impact_event_fields, .field_count = 9, .packed.required = 0xcf,
    .packed.written = 0xcf, .help = "A bullet met the map."};

static const message_field explosion_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_explosion_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_explosion_event, bullet), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The bullet's definition."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_explosion_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 20, .unit = UNIT_LENGTH, .required = true, .help = "Where it happened."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_explosion_event, radius), .low = 0.0, .high = 100000.0,
     .packed_offset = 44, .unit = UNIT_LENGTH, .required = true, .help = "Its reach."},
};
const message_type msg_explosion_event_type = {.name = "explosion_event",
    .size = sizeof(msg_explosion_event), .has_offset = offsetof(msg_explosion_event, has),
    .fields = explosion_event_fields, .field_count = 4, .packed.required = 0xf,
    .packed.written = 0xf, .help = "A splash went off."};

static const enum_type ending_choices = {"ending", msg_ending_names, ENDING_COUNT};
static const value_type a_ending = {.kind = VALUE_ENUM, .size = sizeof(msg_ending),
    .packed_size = 4, .choices = &ending_choices};
static const message_field bullet_end_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_bullet_end_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_bullet_end_event, bullet), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The bullet's definition."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_bullet_end_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 20, .unit = UNIT_LENGTH, .required = true, .help = "Where it happened."},
    {.name = "reason", .name_length = 6, .type = &a_ending,
     .offset = offsetof(msg_bullet_end_event, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 44, .required = true, .help = "Why."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_bullet_end_event, attacker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 48, .help = "For `shot_down`: whose shot did it."},
    {.name = "by_shot", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_bullet_end_event, by_shot), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 56, .help = "For `shot_down`: that shot."},
};
const message_type msg_bullet_end_event_type = {.name = "bullet_end_event",
    .size = sizeof(msg_bullet_end_event), .has_offset = offsetof(msg_bullet_end_event, has),
    .fields = bullet_end_event_fields, .field_count = 6, .packed.required = 0xf,
    .packed.written = 0xf, .help = "A bullet ended."};

static const message_field death_event_fields[] = {
    {.name = "victim", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_death_event, victim), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Who it happened to."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_death_event, attacker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 16, .help = "The bullet's owner, if it has one."},
};
const message_type msg_death_event_type = {.name = "death_event", .size = sizeof(msg_death_event),
    .has_offset = offsetof(msg_death_event, has), .fields = death_event_fields, .field_count = 2,
    .packed.required = 0x1, .packed.written = 0x1, .help = "An actor died."};

static const enum_type weapon_state_choices = {"weapon_state", msg_weapon_state_names,
    WEAPON_STATE_COUNT};
static const value_type a_weapon_state = {.kind = VALUE_ENUM, .size = sizeof(msg_weapon_state),
    .packed_size = 4, .choices = &weapon_state_choices};
static const message_field weapon_state_event_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_weapon_state_event, actor), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Whose weapon it is."},
    {.name = "weapon", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_weapon_state_event, weapon), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The weapon."},
    {.name = "state", .name_length = 5, .type = &a_weapon_state,
     .offset = offsetof(msg_weapon_state_event, state), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 20, .required = true, .help = "Its new state."},
};
const message_type msg_weapon_state_event_type = {.name = "weapon_state_event",
    .size = sizeof(msg_weapon_state_event), .has_offset = offsetof(msg_weapon_state_event, has),
    .fields = weapon_state_event_fields, .field_count = 3, .packed.required = 0x7,
    .packed.written = 0x7, .help = "A weapon changed state."};

static const value_type a_lane_result = {.kind = VALUE_MESSAGE, .size = sizeof(msg_lane_result),
    .packed_size = 4, .message = &msg_lane_result_type};
static const message_field shot_held_event_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_shot_held_event, actor), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Whose weapon it is."},
    {.name = "lane_result", .name_length = 11, .type = &a_lane_result,
     .offset = offsetof(msg_shot_held_event, lane_result), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "What the check found."},
};
const message_type msg_shot_held_event_type = {.name = "shot_held_event",
    .size = sizeof(msg_shot_held_event), .has_offset = offsetof(msg_shot_held_event, has),
    .fields = shot_held_event_fields, .field_count = 2, .packed.required = 0x3,
    .packed.written = 0x3, .help = "`only_if_clear` withheld a shot."};

static const message_field prediction_event_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_prediction_event, actor), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .help = "Whose command it was."},
    {.name = "prediction", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_prediction_event, prediction), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The client's id."},
    {.name = "confirmed", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_prediction_event, confirmed), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 24, .required = true, .help = "Whether it was fired."},
    {.name = "batch_id", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_prediction_event, batch_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 25, .help = "The batch that was launched."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_prediction_event, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 33, .help = "Why it was denied."},
};
const message_type msg_prediction_event_type = {.name = "prediction_event",
    .size = sizeof(msg_prediction_event), .has_offset = offsetof(msg_prediction_event, has),
    .fields = prediction_event_fields, .field_count = 5, .packed.required = 0x6,
    .packed.written = 0x6, .help = "The one answer to a client's prediction."};

static const message_field multi_press_event_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_multi_press_event, actor), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Whose weapon it is."},
    {.name = "weapon", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_multi_press_event, weapon), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The weapon."},
    {.name = "mode", .name_length = 4, .type = &a_int,
     .offset = offsetof(msg_multi_press_event, mode), .low = 0.0, .high = 1000000000.0,
     .packed_offset = 20, .required = true, .help = "The weapon's mode."},
    {.name = "busy_mode", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_multi_press_event, busy_mode), .low = 0.0, .high = 1000000000.0,
     .packed_offset = 28, .required = true, .help = "The mode that has the cooldown."},
};
const message_type msg_multi_press_event_type = {.name = "multi_press_event",
    .size = sizeof(msg_multi_press_event), .has_offset = offsetof(msg_multi_press_event, has),
    .fields = multi_press_event_fields, .field_count = 4, .packed.required = 0xf,
    .packed.written = 0xf, .help = "A mode was pressed while another had the shared cooldown."};

static const message_field dry_fire_event_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_dry_fire_event, actor), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Whose weapon it is."},
    {.name = "weapon", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_dry_fire_event, weapon), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The weapon."},
    {.name = "mode", .name_length = 4, .type = &a_int, .offset = offsetof(msg_dry_fire_event, mode),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 20, .required = true,
     .help = "The weapon's mode."},
};
const message_type msg_dry_fire_event_type = {.name = "dry_fire_event",
    .size = sizeof(msg_dry_fire_event), .has_offset = offsetof(msg_dry_fire_event, has),
    .fields = dry_fire_event_fields, .field_count = 3, .packed.required = 0x7,
    .packed.written = 0x7, .help = "A trigger met a weapon that cannot pay for a shot."};

static const message_field heal_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_heal_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_heal_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 16, .required = true, .help = "The shot or spawn that began it."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_heal_event, attacker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 24, .help = "The bullet's owner, if it has one."},
    {.name = "victim", .name_length = 6, .type = &a_int, .offset = offsetof(msg_heal_event, victim),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 32, .required = true,
     .help = "Who it happened to."},
    {.name = "amount", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_heal_event, amount), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 40, .required = true, .help = "The health gained."},
    {.name = "health", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_heal_event, health), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 48, .required = true, .help = "The victim's health afterwards."},
};
const message_type msg_heal_event_type = {.name = "heal_event", .size = sizeof(msg_heal_event),
    .has_offset = offsetof(msg_heal_event, has), .fields = heal_event_fields, .field_count = 6,
    .packed.required = 0x3b, .packed.written = 0x3b, .help = "An actor was healed."};

static const message_field effect_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_effect_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_effect_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 16, .required = true, .help = "The shot or spawn that began it."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_effect_event, attacker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 24, .help = "The bullet's owner, if it has one."},
    {.name = "victim", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_effect_event, victim), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 32, .required = true, .help = "Who it happened to."},
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_effect_event, name),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 40, .required = true,
     .help = "The effect."},
    {.name = "duration", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_effect_event, duration), .low = 0.0, .high = 86400.0,
     .packed_offset = 44, .unit = UNIT_SECONDS, .required = true,
     .help = "How long it lasts from now."},
    {.name = "renewed", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_effect_event, renewed), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 52, .required = true, .help = "Whether the victim had it already."},
};
const message_type msg_effect_event_type = {.name = "effect_event",
    .size = sizeof(msg_effect_event), .has_offset = offsetof(msg_effect_event, has),
    .fields = effect_event_fields, .field_count = 7, .packed.required = 0x7b,
    .packed.written = 0x7b, .help = "An effect was applied."};

static const message_field overload_event_fields[] = {
    {.name = "limit", .name_length = 5, .type = &a_text,
     .offset = offsetof(msg_overload_event, limit), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "Its name among the limits."},
    {.name = "dropped", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_overload_event, dropped), .low = 0.0, .high = 1000000000.0,
     .packed_offset = 12, .required = true, .help = "How many launches or effects it cost."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_overload_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 20, .help = "The shot that lost them."},
};
const message_type msg_overload_event_type = {.name = "overload_event",
    .size = sizeof(msg_overload_event), .has_offset = offsetof(msg_overload_event, has),
    .fields = overload_event_fields, .field_count = 3, .packed.required = 0x3,
    .packed.written = 0x3, .help = "A limit was reached."};

static const message_field damage_event_fields[] = {
    {.name = "victim", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_damage_event, victim), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Who it happened to."},
    {.name = "amount", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_damage_event, amount), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 16, .required = true, .help = "As commanded."},
    {.name = "health", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_damage_event, health), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 24, .required = true, .help = "The victim's health afterwards."},
};
const message_type msg_damage_event_type = {.name = "damage_event",
    .size = sizeof(msg_damage_event), .has_offset = offsetof(msg_damage_event, has),
    .fields = damage_event_fields, .field_count = 3, .packed.required = 0x7, .packed.written = 0x7,
    .help = "A `damage` command took health."};

static const message_field obstacle_hit_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_obstacle_hit_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_obstacle_hit_event, bullet), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The bullet's definition."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_obstacle_hit_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 20, .required = true, .help = "The shot or spawn that began it."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_obstacle_hit_event, attacker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 28, .help = "The bullet's owner, if it has one."},
    {.name = "obstacle", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_obstacle_hit_event, obstacle), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 36, .required = true, .help = "The obstacle."},
    {.name = "kind", .name_length = 4, .type = &a_hit_kind,
     .offset = offsetof(msg_obstacle_hit_event, kind), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 44, .required = true, .help = "How it was reached."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_obstacle_hit_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 48, .unit = UNIT_LENGTH, .required = true, .help = "Where it happened."},
    {.name = "damage", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_obstacle_hit_event, damage), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 72, .required = true, .help = "After `factors`."},
    {.name = "damage_type", .name_length = 11, .type = &a_text,
     .offset = offsetof(msg_obstacle_hit_event, damage_type), .low = -INFINITY, .high = 256.0,
     .packed_offset = 80, .help = "The attack's `type`."},
    {.name = "health", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_obstacle_hit_event, health), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 84, .required = true, .help = "What it has left."},
    {.name = "base_damage", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_obstacle_hit_event, base_damage), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 92, .required = true, .help = "Before `factors`."},
    {.name = "factors", .name_length = 7, .type = &a_factors,
     .offset = offsetof(msg_obstacle_hit_event, factors), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 100, .required = true, .help = "What scaled the damage."},
};
const message_type msg_obstacle_hit_event_type = {.name = "obstacle_hit_event",
    .size = sizeof(msg_obstacle_hit_event), .has_offset = offsetof(msg_obstacle_hit_event, has),
    .fields = obstacle_hit_event_fields, .field_count = 12, .packed.required = 0xef7,
    .packed.written = 0xef7, .help = "An obstacle with `health` was hit."};

static const message_field obstacle_broken_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_obstacle_broken_event, bullet_id), .low = 1.0,
     .high = 9007199254740991.0, .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_obstacle_broken_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 16, .required = true, .help = "The shot or spawn that began it."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_obstacle_broken_event, attacker), .low = 1.0,
     .high = 9007199254740991.0, .packed_offset = 24, .help = "The bullet's owner, if it has one."},
    {.name = "obstacle", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_obstacle_broken_event, obstacle), .low = 1.0,
     .high = 9007199254740991.0, .packed_offset = 32, .required = true, .help = "The obstacle."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_obstacle_broken_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 40, .unit = UNIT_LENGTH, .required = true, .help = "Its centre."},
};
const message_type msg_obstacle_broken_event_type = {.name = "obstacle_broken_event",
    .size = sizeof(msg_obstacle_broken_event),
    .has_offset = offsetof(msg_obstacle_broken_event, has), .fields = obstacle_broken_event_fields,
    .field_count = 5, .packed.required = 0x1b, .packed.written = 0x1b,
    .help = "An obstacle ran out of health, and is gone."};

static const message_field reflect_event_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_reflect_event, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_reflect_event, bullet), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The bullet's definition."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_reflect_event, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 20, .required = true, .help = "The shot that it is now part of."},
    {.name = "owner", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_reflect_event, owner), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 28, .help = "Whose it is now."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_reflect_event, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 36, .unit = UNIT_LENGTH, .required = true, .help = "Where it happened."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_reflect_event, velocity), .low = -100000.0, .high = 100000.0,
     .packed_offset = 60, .unit = UNIT_SPEED, .required = true, .help = "From here on."},
};
const message_type msg_reflect_event_type = {.name = "reflect_event",
    .size = sizeof(msg_reflect_event), .has_offset = offsetof(msg_reflect_event, has),
    .fields = reflect_event_fields, .field_count = 6, .packed.required = 0x37,
    .packed.written = 0x37, .help = "A projectile was taken over, and sent another way."};

static const message_field effect_end_event_fields[] = {
    {.name = "victim", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_effect_end_event, victim), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Who it happened to."},
    {.name = "name", .name_length = 4, .type = &a_name,
     .offset = offsetof(msg_effect_end_event, name), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "The effect."},
};
const message_type msg_effect_end_event_type = {.name = "effect_end_event",
    .size = sizeof(msg_effect_end_event), .has_offset = offsetof(msg_effect_end_event, has),
    .fields = effect_end_event_fields, .field_count = 2, .packed.required = 0x3,
    .packed.written = 0x3, .help = "An effect ended."};

static const enum_type event_type_choices = {"event_type", msg_event_type_names, EVENT_TYPE_COUNT};
static const value_type a_event_type = {.kind = VALUE_ENUM, .size = sizeof(msg_event_type),
    .packed_size = 4, .choices = &event_type_choices};
static const message_field event_fields[] = {
    {.name = "seq", .name_length = 3, .type = &a_int, .offset = offsetof(msg_event, seq),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 12, .required = true,
     .help = "From 1, without gaps."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_event, time),
     .low = -4000000000.0, .high = 4000000000.0, .packed_offset = 20, .unit = UNIT_SECONDS,
     .required = true, .help = "When, exactly."},
    {.name = "type", .name_length = 4, .type = &a_event_type, .offset = offsetof(msg_event, type),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 28, .required = true, .help = "What."},
};
static const message_variant event_variants[] = {
    {&msg_shot_event_type, offsetof(msg_event, shot)},
    {&msg_bullet_spawn_event_type, offsetof(msg_event, bullet_spawn)},
    {&msg_hit_event_type, offsetof(msg_event, hit)},
    {&msg_impact_event_type, offsetof(msg_event, impact)},
    {&msg_explosion_event_type, offsetof(msg_event, explosion)},
    {&msg_bullet_end_event_type, offsetof(msg_event, bullet_end)},
    {&msg_death_event_type, offsetof(msg_event, death)},
    {&msg_weapon_state_event_type, offsetof(msg_event, weapon_state)},
    {&msg_shot_held_event_type, offsetof(msg_event, shot_held)},
    {&msg_prediction_event_type, offsetof(msg_event, prediction)},
    {&msg_multi_press_event_type, offsetof(msg_event, multi_press)},
    {&msg_dry_fire_event_type, offsetof(msg_event, dry_fire)},
    {&msg_heal_event_type, offsetof(msg_event, heal)},
    {&msg_effect_event_type, offsetof(msg_event, effect)},
    {&msg_overload_event_type, offsetof(msg_event, overload)},
    {&msg_damage_event_type, offsetof(msg_event, damage)},
    {&msg_obstacle_hit_event_type, offsetof(msg_event, obstacle_hit)},
    {&msg_obstacle_broken_event_type, offsetof(msg_event, obstacle_broken)},
    {&msg_reflect_event_type, offsetof(msg_event, reflect)},
    {&msg_effect_end_event_type, offsetof(msg_event, effect_end)},
};
const message_type msg_event_message_type = {.name = "event", .size = sizeof(msg_event),
    .has_offset = offsetof(msg_event, has), .fields = event_fields, .field_count = 3,
    .packed.required = 0x7, .packed.written = 0x7, .tag = &event_fields[2],
    .variants = event_variants, .variant_count = 20,
    .help = "Something that happened, with the fields of its `type`."};

static const message_field events_query_fields[] = {
    {.name = "after", .name_length = 5, .type = &a_int, .offset = offsetof(msg_events_query, after),
     .low = 0.0, .high = INFINITY, .help = "Return the events after this `seq`."},
};
const message_type msg_events_query_type = {.name = "events_query",
    .size = sizeof(msg_events_query), .has_offset = offsetof(msg_events_query, has),
    .fields = events_query_fields, .field_count = 1, .help = "Which retained events to return."};

static const value_type a_event = {.kind = VALUE_MESSAGE, .size = sizeof(msg_event),
    .packed_size = 4, .message = &msg_event_message_type};
static const value_type a_event_list = {.kind = VALUE_LIST, .size = sizeof(msg_event_list),
    .packed_size = 4, .item = &a_event, .max_items = 0, .stride = sizeof(msg_event)};
static const message_field events_reply_fields[] = {
    {.name = "events", .name_length = 6, .type = &a_event_list,
     .offset = offsetof(msg_events_reply, events), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "In order of `seq`."},
    {.name = "missed", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_events_reply, missed), .low = 0.0, .high = 1000000000.0,
     .required = true, .help = "How many events after `after` are no longer retained."},
};
const message_type msg_events_reply_type = {.name = "events_reply",
    .size = sizeof(msg_events_reply), .has_offset = offsetof(msg_events_reply, has),
    .fields = events_reply_fields, .field_count = 2, .help = "Retained events."};

static const message_field recording_state_fields[] = {
    {.name = "bytes", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_recording_state, bytes), .low = -INFINITY, .high = INFINITY,
     .unit = UNIT_BYTES, .required = true, .help = "Its size, which `max_recording_bytes` limits."},
    {.name = "stopped", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_recording_state, stopped), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It takes no more changes, and the world goes on unrecorded."},
};
const message_type msg_recording_state_type = {.name = "recording_state",
    .size = sizeof(msg_recording_state), .has_offset = offsetof(msg_recording_state, has),
    .fields = recording_state_fields, .field_count = 2, .help = "How far a recording has come."};

static const enum_type clock_mode_choices = {"clock_mode", msg_clock_mode_names, CLOCK_MODE_COUNT};
static const value_type a_clock_mode = {.kind = VALUE_ENUM, .size = sizeof(msg_clock_mode),
    .packed_size = 4, .choices = &clock_mode_choices};
static const message_field hosting_fields[] = {
    {.name = "record", .name_length = 6, .type = &a_bool, .offset = offsetof(msg_hosting, record),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Keep every change, for a replay."},
    {.name = "idle_timeout", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_hosting, idle_timeout), .low = 0.0, .high = 31622400.0,
     .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "Delete it once no call has named it for this long; 0 is never."},
    {.name = "clock", .name_length = 5, .type = &a_clock_mode,
     .offset = offsetof(msg_hosting, clock), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_clock_mode){CLOCK_MODE_MANUAL},
     .help = "`realtime`: the daemon advances it, and callers cannot."},
    {.name = "tick_rate", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_hosting, tick_rate), .low = 1.0, .high = 1000.0,
     .default_value = &(const double){60}, .unit = UNIT_PER_SECOND,
     .help = "Ticks a second under a `realtime` clock."},
};
static void fill_hosting(void *message)
{
    msg_hosting *m = message;
    if (!m->has.record)
        m->record = (const bool){false};
    if (!m->has.idle_timeout)
        m->idle_timeout = (const double){0};
    if (!m->has.clock)
        m->clock = (const msg_clock_mode){CLOCK_MODE_MANUAL};
    if (!m->has.tick_rate)
        m->tick_rate = (const double){60};
}
const message_type msg_hosting_type = {.name = "hosting", .size = sizeof(msg_hosting),
    .has_offset = offsetof(msg_hosting, has), .fields = hosting_fields, .field_count = 4,
    .fill_fixed_defaults = fill_hosting, .help = "How the daemon keeps a world."};

static const message_field world_copy_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_world_copy, name),
     .low = -INFINITY, .high = INFINITY,
     .help = "Its id; by default a fresh one. In place, it can only stay the same."},
    {.name = "seed", .name_length = 4, .type = &a_int, .offset = offsetof(msg_world_copy, seed),
     .low = -INFINITY, .high = INFINITY,
     .help = "Shots from now on take their randomness from this."},
    {.name = "record", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_world_copy, record), .low = -INFINITY, .high = INFINITY,
     .help = "Keep every change, for a replay."},
    {.name = "idle_timeout", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_world_copy, idle_timeout), .low = 0.0, .high = 31622400.0,
     .unit = UNIT_SECONDS,
     .help = "Delete it once no call has named it for this long; 0 is never."},
    {.name = "clock", .name_length = 5, .type = &a_clock_mode,
     .offset = offsetof(msg_world_copy, clock), .low = -INFINITY, .high = INFINITY,
     .help = "`realtime`: the daemon advances it, and callers cannot."},
    {.name = "tick_rate", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_world_copy, tick_rate), .low = 1.0, .high = 1000.0,
     .unit = UNIT_PER_SECOND, .help = "Ticks a second under a `realtime` clock."},
    {.name = "if_epoch", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_world_copy, if_epoch), .low = 1.0, .high = 9007199254740991.0,
     .help = "Only if this is still the world's `epoch`; otherwise 409 `replaced`."},
};
const message_type msg_world_copy_type = {.name = "world_copy", .size = sizeof(msg_world_copy),
    .has_offset = offsetof(msg_world_copy, has), .fields = world_copy_fields, .field_count = 7,
    .help = "How a copy differs from its original. It inherits what is left out, except `record`."};

static const message_field lane_settings_fields[] = {
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_lane_settings, radius), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.55}, .unit = UNIT_LENGTH, .inherits = true,
     .help = "A friend's body this near the lane blocks it."},
    {.name = "graze_margin", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_lane_settings, graze_margin), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.45}, .unit = UNIT_LENGTH, .inherits = true,
     .help = "A friend within this much more is grazed."},
    {.name = "muzzle_clearance", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_lane_settings, muzzle_clearance), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.9}, .unit = UNIT_LENGTH, .inherits = true,
     .help = "A friend this near, in front, blocks the muzzle; 0 is off."},
    {.name = "overshoot", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_lane_settings, overshoot), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0}, .unit = UNIT_LENGTH, .inherits = true,
     .help = "How far the lane runs on past its target."},
    {.name = "lookahead", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_lane_settings, lookahead), .low = 0.0, .high = 60.0,
     .default_value = &(const double){0.35}, .unit = UNIT_SECONDS, .inherits = true,
     .help = "How far ahead friends' motion is followed."},
    {.name = "max_sidestep", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_lane_settings, max_sidestep), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){4}, .unit = UNIT_LENGTH, .inherits = true,
     .help = "The longest step that advice may ask for."},
    {.name = "sidestep_clearance", .name_length = 18, .type = &a_real,
     .offset = offsetof(msg_lane_settings, sidestep_clearance), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.3}, .unit = UNIT_LENGTH, .inherits = true,
     .help = "Room beyond `radius` that a sidestep must win."},
    {.name = "allow_grazing", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_lane_settings, allow_grazing), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false}, .inherits = true,
     .help = "Whether a grazing lane may be fired along."},
    {.name = "allow_self_damage", .name_length = 17, .type = &a_bool,
     .offset = offsetof(msg_lane_settings, allow_self_damage), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false}, .inherits = true,
     .help = "Whether a flight check lets the shooter be hurt."},
    {.name = "check_geometry", .name_length = 14, .type = &a_bool,
     .offset = offsetof(msg_lane_settings, check_geometry), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){true}, .inherits = true, .help = "Whether the map is traced."},
    {.name = "max_traces_per_tick", .name_length = 19, .type = &a_int,
     .offset = offsetof(msg_lane_settings, max_traces_per_tick), .low = -1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){-1},
     .help = "Map traces until the clock moves; -1 is no cap."},
    {.name = "stale_after", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_lane_settings, stale_after), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0.1}, .unit = UNIT_SECONDS,
     .help = "How long the map's answer is reused."},
};
static void fill_lane_settings(void *message)
{
    msg_lane_settings *m = message;
    if (!m->has.overshoot)
        m->overshoot = (const double){0};
    if (!m->has.lookahead)
        m->lookahead = (const double){0.35};
    if (!m->has.allow_grazing)
        m->allow_grazing = (const bool){false};
    if (!m->has.allow_self_damage)
        m->allow_self_damage = (const bool){false};
    if (!m->has.check_geometry)
        m->check_geometry = (const bool){true};
    if (!m->has.max_traces_per_tick)
        m->max_traces_per_tick = (const int64_t){-1};
    if (!m->has.stale_after)
        m->stale_after = (const double){0.1};
}
static const uint16_t lane_settings_other_defaults[] = {0, 1, 2, 5, 6};
const message_type msg_lane_settings_type = {.name = "lane_settings",
    .size = sizeof(msg_lane_settings), .has_offset = offsetof(msg_lane_settings, has),
    .fields = lane_settings_fields, .field_count = 12, .fill_fixed_defaults = fill_lane_settings,
    .other_defaults = lane_settings_other_defaults, .other_default_count = 5, .merges = true,
    .unset_offset = offsetof(msg_lane_settings, unset), .help = "A world's lane settings."};

static const enum_type arc_choices = {"arc", msg_arc_names, ARC_COUNT};
static const value_type a_arc = {.kind = VALUE_ENUM, .size = sizeof(msg_arc), .packed_size = 4,
    .choices = &arc_choices};
static const value_type a_int_list = {.kind = VALUE_LIST, .size = sizeof(msg_int_list),
    .packed_size = 4, .item = &a_int, .max_items = 256, .stride = sizeof(int64_t)};
static const message_field lane_query_fields[] = {
    {.name = "shooter", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_lane_query, shooter), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Who would fire."},
    {.name = "target", .name_length = 6, .type = &a_int, .offset = offsetof(msg_lane_query, target),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 16,
     .help = "The actor to shoot at. Give this or `point`."},
    {.name = "point", .name_length = 5, .type = &a_vec3, .offset = offsetof(msg_lane_query, point),
     .low = -100000.0, .high = 100000.0, .packed_offset = 24, .unit = UNIT_LENGTH,
     .help = "The place to shoot at."},
    {.name = "origin", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_lane_query, origin), .low = -100000.0, .high = 100000.0,
     .packed_offset = 48, .unit = UNIT_LENGTH,
     .help = "Replaces the muzzle, to ask about a place where the shooter might stand."},
    {.name = "weapon", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_lane_query, weapon), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 72, .help = "By default the one held."},
    {.name = "mode", .name_length = 4, .type = &a_int, .offset = offsetof(msg_lane_query, mode),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 76, .default_value = &(const int64_t){0},
     .help = "The weapon's mode."},
    {.name = "arc", .name_length = 3, .type = &a_arc, .offset = offsetof(msg_lane_query, arc),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 84,
     .default_value = &(const msg_arc){ARC_LOW}, .help = "The ballistic path of a flight check."},
    {.name = "flight", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_lane_query, flight), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 88,
     .help = "True follows the weapon's real shot, and false is a bare straight tube. By default the weapon decides."},
    {.name = "advice", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_lane_query, advice), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 89, .default_value = &(const bool){true},
     .help = "Whether to look for `seconds_until_fire` and a `sidestep`."},
    {.name = "lane", .name_length = 4, .type = &a_lane_overrides,
     .offset = offsetof(msg_lane_query, lane), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 90, .help = "Settings for this query alone."},
    {.name = "ignore", .name_length = 6, .type = &a_int_list,
     .offset = offsetof(msg_lane_query, ignore), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 94, .help = "Actors to leave out."},
    {.name = "zone", .name_length = 4, .type = &a_text, .offset = offsetof(msg_lane_query, zone),
     .low = -INFINITY, .high = 256.0, .packed_offset = 98,
     .help = "Aim at this zone of the target, or at what is `exposed`, not its centre."},
};
static void fill_lane_query(void *message)
{
    msg_lane_query *m = message;
    if (!m->has.mode)
        m->mode = (const int64_t){0};
    if (!m->has.arc)
        m->arc = (const msg_arc){ARC_LOW};
    if (!m->has.advice)
        m->advice = (const bool){true};
}
const message_type msg_lane_query_type = {.name = "lane_query", .size = sizeof(msg_lane_query),
    .has_offset = offsetof(msg_lane_query, has), .fields = lane_query_fields, .field_count = 12,
    .fill_fixed_defaults = fill_lane_query, .packed.required = 0x1, .packed.written = 0x161,
    .help = "Is one of the shooter's own people in this shot?"};

static const value_type a_lane_query = {.kind = VALUE_MESSAGE, .size = sizeof(msg_lane_query),
    .packed_size = 4, .message = &msg_lane_query_type};
static const value_type a_lane_query_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_lane_query_list), .packed_size = 4, .item = &a_lane_query, .max_items = 0,
    .stride = sizeof(msg_lane_query)};
static const message_field lanes_fields[] = {
    {.name = "lanes", .name_length = 5, .type = &a_lane_query_list,
     .offset = offsetof(msg_lanes, lanes), .low = -INFINITY, .high = INFINITY, .packed_offset = 8,
     .deferred = true, .holds_defaults = true, .help = "Each is answered alone."},
};
const message_type msg_lanes_type = {.name = "lanes", .size = sizeof(msg_lanes),
    .has_offset = offsetof(msg_lanes, has), .fields = lanes_fields, .field_count = 1,
    .help = "Lane queries."};

static const value_type a_lane_result_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_lane_result_list), .packed_size = 4, .item = &a_lane_result, .max_items = 0,
    .stride = sizeof(msg_lane_result)};
static const message_field lanes_reply_fields[] = {
    {.name = "lanes", .name_length = 5, .type = &a_lane_result_list,
     .offset = offsetof(msg_lanes_reply, lanes), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "One for each query, in order."},
};
const message_type msg_lanes_reply_type = {.name = "lanes_reply", .size = sizeof(msg_lanes_reply),
    .has_offset = offsetof(msg_lanes_reply, has), .fields = lanes_reply_fields, .field_count = 1,
    .packed.required = 0x1, .packed.written = 0x1, .help = "Verdicts."};

static const message_field aim_reply_fields[] = {
    {.name = "reachable", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_aim_reply, reachable), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Whether the bullet can get there. The map is not consulted."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_aim_reply, direction), .low = -1000000000000000.0,
     .high = 1000000000000000.0, .unit = UNIT_DIRECTION, .help = "Of unit length."},
    {.name = "flight_time", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_aim_reply, flight_time), .low = 0.0, .high = 86400.0,
     .unit = UNIT_SECONDS, .help = "Zero for a hitscan bullet."},
    {.name = "origin", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_aim_reply, origin),
     .low = -100000.0, .high = 100000.0, .unit = UNIT_LENGTH,
     .help = "Where the shot leaves from."},
    {.name = "point", .name_length = 5, .type = &a_vec3, .offset = offsetof(msg_aim_reply, point),
     .low = -100000.0, .high = 100000.0, .unit = UNIT_LENGTH, .help = "Where it meets the target."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_aim_reply, reason), .low = -INFINITY, .high = INFINITY,
     .help = "Why it was not carried out; absent if it was."},
    {.name = "detail", .name_length = 6, .type = &a_text, .offset = offsetof(msg_aim_reply, detail),
     .low = -INFINITY, .high = INFINITY,
     .help = "For an impossible value: which field, and what it may hold."},
};
const message_type msg_aim_reply_type = {.name = "aim_reply", .size = sizeof(msg_aim_reply),
    .has_offset = offsetof(msg_aim_reply, has), .fields = aim_reply_fields, .field_count = 7,
    .help = "Where to point a weapon so that its bullet meets the target."};

static const message_field project_position_fields[] = {
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_project_position, position), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Where he is."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_project_position, velocity), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_SPEED, .required = true, .help = "How he moves."},
    {.name = "seconds", .name_length = 7, .type = &a_real,
     .offset = offsetof(msg_project_position, seconds), .low = -86400.0, .high = 86400.0,
     .unit = UNIT_SECONDS, .required = true, .help = "A negative time counts as 0."},
};
const message_type msg_project_position_type = {.name = "project_position",
    .size = sizeof(msg_project_position), .has_offset = offsetof(msg_project_position, has),
    .fields = project_position_fields, .field_count = 3, .help = "Where someone will be."};

static const message_field distance_to_lane_fields[] = {
    {.name = "point", .name_length = 5, .type = &a_vec3,
     .offset = offsetof(msg_distance_to_lane, point), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "The point."},
    {.name = "muzzle", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_distance_to_lane, muzzle), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Where the lane starts."},
    {.name = "target", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_distance_to_lane, target), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Where it is aimed."},
    {.name = "overshoot", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_distance_to_lane, overshoot), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0}, .unit = UNIT_LENGTH,
     .help = "How far the lane runs on past its target."},
};
static void fill_distance_to_lane(void *message)
{
    msg_distance_to_lane *m = message;
    if (!m->has.overshoot)
        m->overshoot = (const double){0};
}
const message_type msg_distance_to_lane_type = {.name = "distance_to_lane",
    .size = sizeof(msg_distance_to_lane), .has_offset = offsetof(msg_distance_to_lane, has),
    .fields = distance_to_lane_fields, .field_count = 4,
    .fill_fixed_defaults = fill_distance_to_lane, .help = "How far a point is from a lane."};

static const message_field classify_lane_fields[] = {
    {.name = "closest_approach", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_classify_lane, closest_approach), .low = -100000.0, .high = 400000.0,
     .unit = UNIT_LENGTH, .help = "A friend's gap to the lane."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_classify_lane, radius), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.55}, .unit = UNIT_LENGTH,
     .help = "A friend's body this near the lane blocks it."},
    {.name = "graze_margin", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_classify_lane, graze_margin), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.45}, .unit = UNIT_LENGTH,
     .help = "A friend within this much more is grazed."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_classify_lane, frame), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_frame){FRAME_DEFAULT},
     .help = "Gives the unit of the defaults, and which way is up."},
};
static void fill_classify_lane(void *message)
{
    msg_classify_lane *m = message;
    if (!m->has.frame)
        m->frame = (const msg_frame){FRAME_DEFAULT};
}
static const uint16_t classify_lane_other_defaults[] = {1, 2};
const message_type msg_classify_lane_type = {.name = "classify_lane",
    .size = sizeof(msg_classify_lane), .has_offset = offsetof(msg_classify_lane, has),
    .fields = classify_lane_fields, .field_count = 4, .fill_fixed_defaults = fill_classify_lane,
    .other_defaults = classify_lane_other_defaults, .other_default_count = 2,
    .help = "The verdict that a gap earns; without one, `clear`."};

static const message_field sidestep_offset_fields[] = {
    {.name = "muzzle", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_sidestep_offset, muzzle), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Where the lane starts."},
    {.name = "target", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_sidestep_offset, target), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Where it is aimed."},
    {.name = "friend", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_sidestep_offset, friend), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "The point to clear."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_sidestep_offset, radius), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.55}, .unit = UNIT_LENGTH,
     .help = "A friend's body this near the lane blocks it."},
    {.name = "clearance", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_sidestep_offset, clearance), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.3}, .unit = UNIT_LENGTH,
     .help = "Room to win beyond `radius`."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_sidestep_offset, frame), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_frame){FRAME_DEFAULT},
     .help = "Gives the unit of the defaults, and which way is up."},
};
static void fill_sidestep_offset(void *message)
{
    msg_sidestep_offset *m = message;
    if (!m->has.frame)
        m->frame = (const msg_frame){FRAME_DEFAULT};
}
static const uint16_t sidestep_offset_other_defaults[] = {3, 4};
const message_type msg_sidestep_offset_type = {.name = "sidestep_offset",
    .size = sizeof(msg_sidestep_offset), .has_offset = offsetof(msg_sidestep_offset, has),
    .fields = sidestep_offset_fields, .field_count = 6, .fill_fixed_defaults = fill_sidestep_offset,
    .other_defaults = sidestep_offset_other_defaults, .other_default_count = 2,
    .help = "The step that pivots a lane clear of a point."};

static const message_field within_muzzle_clearance_fields[] = {
    {.name = "distance", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_within_muzzle_clearance, distance), .low = -100000.0, .high = 400000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "From the muzzle to a hull."},
    {.name = "clearance", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_within_muzzle_clearance, clearance), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.9}, .unit = UNIT_LENGTH, .help = "0 turns the rule off."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_within_muzzle_clearance, frame), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_frame){FRAME_DEFAULT},
     .help = "Gives the unit of the defaults, and which way is up."},
};
static void fill_within_muzzle_clearance(void *message)
{
    msg_within_muzzle_clearance *m = message;
    if (!m->has.frame)
        m->frame = (const msg_frame){FRAME_DEFAULT};
}
static const uint16_t within_muzzle_clearance_other_defaults[] = {1};
const message_type msg_within_muzzle_clearance_type = {.name = "within_muzzle_clearance",
    .size = sizeof(msg_within_muzzle_clearance),
    .has_offset = offsetof(msg_within_muzzle_clearance, has),
    .fields = within_muzzle_clearance_fields, .field_count = 3,
    .fill_fixed_defaults = fill_within_muzzle_clearance,
    .other_defaults = within_muzzle_clearance_other_defaults, .other_default_count = 1,
    .help = "Whether a gap crowds the muzzle."};

static const message_field seconds_until_lane_clears_fields[] = {
    {.name = "closest_approach", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_seconds_until_lane_clears, closest_approach), .low = -100000.0,
     .high = 400000.0, .unit = UNIT_LENGTH, .required = true,
     .help = "A friend's gap to the lane."},
    {.name = "rate", .name_length = 4, .type = &a_real,
     .offset = offsetof(msg_seconds_until_lane_clears, rate), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_SPEED, .required = true, .help = "How fast the gap grows."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_seconds_until_lane_clears, radius), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){0.55}, .unit = UNIT_LENGTH,
     .help = "A friend's body this near the lane blocks it."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_seconds_until_lane_clears, frame), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_frame){FRAME_DEFAULT},
     .help = "Gives the unit of the defaults, and which way is up."},
};
static void fill_seconds_until_lane_clears(void *message)
{
    msg_seconds_until_lane_clears *m = message;
    if (!m->has.frame)
        m->frame = (const msg_frame){FRAME_DEFAULT};
}
static const uint16_t seconds_until_lane_clears_other_defaults[] = {2};
const message_type msg_seconds_until_lane_clears_type = {.name = "seconds_until_lane_clears",
    .size = sizeof(msg_seconds_until_lane_clears),
    .has_offset = offsetof(msg_seconds_until_lane_clears, has),
    .fields = seconds_until_lane_clears_fields, .field_count = 4,
    .fill_fixed_defaults = fill_seconds_until_lane_clears,
    .other_defaults = seconds_until_lane_clears_other_defaults, .other_default_count = 1,
    .help = "When a friend will be out."};

static const message_field vector_value_fields[] = {
    {.name = "value", .name_length = 5, .type = &a_vec3,
     .offset = offsetof(msg_vector_value, value), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "A vector."},
};
const message_type msg_vector_value_type = {.name = "vector_value",
    .size = sizeof(msg_vector_value), .has_offset = offsetof(msg_vector_value, has),
    .fields = vector_value_fields, .field_count = 1, .help = "A rule's answer."};

static const message_field verdict_value_fields[] = {
    {.name = "value", .name_length = 5, .type = &a_verdict,
     .offset = offsetof(msg_verdict_value, value), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "A verdict."},
};
const message_type msg_verdict_value_type = {.name = "verdict_value",
    .size = sizeof(msg_verdict_value), .has_offset = offsetof(msg_verdict_value, has),
    .fields = verdict_value_fields, .field_count = 1, .help = "A rule's answer."};

static const message_field bool_value_fields[] = {
    {.name = "value", .name_length = 5, .type = &a_bool, .offset = offsetof(msg_bool_value, value),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Yes or no."},
};
const message_type msg_bool_value_type = {.name = "bool_value", .size = sizeof(msg_bool_value),
    .has_offset = offsetof(msg_bool_value, has), .fields = bool_value_fields, .field_count = 1,
    .help = "A rule's answer."};

static const message_field seconds_value_fields[] = {
    {.name = "value", .name_length = 5, .type = &a_real,
     .offset = offsetof(msg_seconds_value, value), .low = -INFINITY, .high = INFINITY,
     .unit = UNIT_SECONDS, .required = true, .help = "0 if outside already, -1 if never."},
};
const message_type msg_seconds_value_type = {.name = "seconds_value",
    .size = sizeof(msg_seconds_value), .has_offset = offsetof(msg_seconds_value, has),
    .fields = seconds_value_fields, .field_count = 1, .help = "A rule's answer."};

static const message_field distance_value_fields[] = {
    {.name = "value", .name_length = 5, .type = &a_real,
     .offset = offsetof(msg_distance_value, value), .low = 0.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .help = "From the lane; absent outside its end planes."},
    {.name = "along", .name_length = 5, .type = &a_real,
     .offset = offsetof(msg_distance_value, along), .low = -INFINITY, .high = INFINITY,
     .unit = UNIT_LENGTH, .required = true, .help = "From the muzzle, along the lane."},
    {.name = "in_lane", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_distance_value, in_lane), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Whether it lies between the end planes."},
};
const message_type msg_distance_value_type = {.name = "distance_value",
    .size = sizeof(msg_distance_value), .has_offset = offsetof(msg_distance_value, has),
    .fields = distance_value_fields, .field_count = 3, .help = "A point's place beside a lane."};

static const message_field sim_limits_fields[] = {
    {.name = "max_actors", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_actors), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){4096}, .help = "Actors in a world."},
    {.name = "max_obstacles", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_obstacles), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){65536}, .help = "Obstacles in a world."},
    {.name = "max_bullets", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_bullets), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){262144}, .help = "Live bullets in a world."},
    {.name = "max_chain_bullets", .name_length = 17, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_chain_bullets), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){10000}, .help = "Bullets that one shot's chain may make."},
    {.name = "max_definitions", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_definitions), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){65536}, .help = "Definitions that one arsenal adds."},
    {.name = "max_names", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_names), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){262144},
     .help = "Different names that a world meets in its life."},
    {.name = "max_bounces", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_bounces), .low = 0.0, .high = 1000000000.0,
     .default_value = &(const int64_t){1000},
     .help = "Bounces of one bullet; the next impact stops it."},
    {.name = "max_effects", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_effects), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){32}, .help = "Effects on one actor at a time."},
    {.name = "max_history", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_history), .low = 4.0, .high = 1000000000.0,
     .default_value = &(const int64_t){2048},
     .help = "Poses kept of one actor or obstacle for rewinding."},
    {.name = "max_tick_seconds", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_sim_limits, max_tick_seconds), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){60}, .unit = UNIT_SECONDS,
     .help = "The longest tick, unless it is a resync."},
    {.name = "max_bullet_seconds", .name_length = 18, .type = &a_real,
     .offset = offsetof(msg_sim_limits, max_bullet_seconds), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){60}, .unit = UNIT_SECONDS, .help = "The longest `lifetime`."},
    {.name = "max_tick_work", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_tick_work), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){16000000},
     .help = "Work in one tick: a flight's segment, a driven actor's step or a check is 1, an event 16."},
    {.name = "max_query_work", .name_length = 14, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_query_work), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){4000000}, .help = "Work for the queries of one request."},
    {.name = "max_check_work", .name_length = 14, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_check_work), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){200000},
     .help = "Work for the dry run of one flight check."},
    {.name = "max_event_bytes", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_event_bytes), .low = 4096.0, .high = 1000000000.0,
     .default_value = &(const int64_t){1048576}, .help = "Memory for a world's retained events."},
    {.name = "max_hit_entries", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_hit_entries), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){1048576},
     .help = "Actors and walls that a world's bullets remember having met."},
    {.name = "max_old_arsenals", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_sim_limits, max_old_arsenals), .low = 0.0, .high = 1000000000.0,
     .default_value = &(const int64_t){256}, .help = "Earlier arsenals that shots in flight keep."},
};
static void fill_sim_limits(void *message)
{
    msg_sim_limits *m = message;
    if (!m->has.max_actors)
        m->max_actors = (const int64_t){4096};
    if (!m->has.max_obstacles)
        m->max_obstacles = (const int64_t){65536};
    if (!m->has.max_bullets)
        m->max_bullets = (const int64_t){262144};
    if (!m->has.max_chain_bullets)
        m->max_chain_bullets = (const int64_t){10000};
    if (!m->has.max_definitions)
        m->max_definitions = (const int64_t){65536};
    if (!m->has.max_names)
        m->max_names = (const int64_t){262144};
    if (!m->has.max_bounces)
        m->max_bounces = (const int64_t){1000};
    if (!m->has.max_effects)
        m->max_effects = (const int64_t){32};
    if (!m->has.max_history)
        m->max_history = (const int64_t){2048};
    if (!m->has.max_tick_seconds)
        m->max_tick_seconds = (const double){60};
    if (!m->has.max_bullet_seconds)
        m->max_bullet_seconds = (const double){60};
    if (!m->has.max_tick_work)
        m->max_tick_work = (const int64_t){16000000};
    if (!m->has.max_query_work)
        m->max_query_work = (const int64_t){4000000};
    if (!m->has.max_check_work)
        m->max_check_work = (const int64_t){200000};
    if (!m->has.max_event_bytes)
        m->max_event_bytes = (const int64_t){1048576};
    if (!m->has.max_hit_entries)
        m->max_hit_entries = (const int64_t){1048576};
    if (!m->has.max_old_arsenals)
        m->max_old_arsenals = (const int64_t){256};
}
const message_type msg_sim_limits_type = {.name = "sim_limits", .size = sizeof(msg_sim_limits),
    .has_offset = offsetof(msg_sim_limits, has), .fields = sim_limits_fields, .field_count = 17,
    .fill_fixed_defaults = fill_sim_limits, .help = "Limits fixed in a world when it is created."};

static const message_field movement_fields[] = {
    {.name = "walk_speed", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_movement, walk_speed), .low = 0.0, .high = 100000.0,
     .packed_offset = 16, .default_value = &(const double){3}, .unit = UNIT_SPEED,
     .help = "As seen from above."},
    {.name = "run_speed", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_movement, run_speed), .low = 0.0, .high = 100000.0, .packed_offset = 24,
     .default_value = &(const double){6}, .unit = UNIT_SPEED, .help = "The same, with `run`."},
    {.name = "acceleration", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_movement, acceleration), .low = 0.0, .high = 100000.0,
     .packed_offset = 32, .default_value = &(const double){40}, .unit = UNIT_ACCELERATION,
     .help = "On the ground, towards the velocity that it was told."},
    {.name = "braking", .name_length = 7, .type = &a_real,
     .offset = offsetof(msg_movement, braking), .low = 0.0, .high = 100000.0, .packed_offset = 40,
     .default_value = &(const double){40}, .unit = UNIT_ACCELERATION,
     .help = "On the ground, with nowhere to go."},
    {.name = "air_control", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_movement, air_control), .low = 0.0, .high = 1.0, .packed_offset = 48,
     .default_value = &(const double){0.25},
     .help = "The share of `acceleration` that it has in the air."},
    {.name = "jump_speed", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_movement, jump_speed), .low = 0.0, .high = 100000.0,
     .packed_offset = 56, .default_value = &(const double){4.5}, .unit = UNIT_SPEED,
     .help = "What a jump adds upwards."},
    {.name = "step_height", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_movement, step_height), .low = 0.0, .high = 100.0, .packed_offset = 64,
     .default_value = &(const double){0.45}, .unit = UNIT_LENGTH,
     .help = "The tallest step that it walks up or down."},
    {.name = "max_slope", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_movement, max_slope), .low = 0.0, .high = 80.0, .packed_offset = 72,
     .default_value = &(const double){45}, .unit = UNIT_DEGREES,
     .help = "The steepest ground that it stands on."},
    {.name = "impulse_scale", .name_length = 13, .type = &a_real,
     .offset = offsetof(msg_movement, impulse_scale), .low = 0.0, .high = 1000000.0,
     .packed_offset = 80, .default_value = &(const double){1},
     .help = "The share of a hit's `impulse` that joins its velocity."},
    {.name = "kill_height", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_movement, kill_height), .low = -100000.0, .high = 100000.0,
     .packed_offset = 88, .default_value = &(const double){-1000}, .unit = UNIT_LENGTH,
     .help = "Below this height it dies and stops."},
};
static void fill_movement(void *message)
{
    msg_movement *m = message;
    if (!m->has.air_control)
        m->air_control = (const double){0.25};
    if (!m->has.max_slope)
        m->max_slope = (const double){45};
    if (!m->has.impulse_scale)
        m->impulse_scale = (const double){1};
}
static const uint16_t movement_other_defaults[] = {0, 1, 2, 3, 5, 6, 9};
const message_type msg_movement_type = {.name = "movement", .size = sizeof(msg_movement),
    .has_offset = offsetof(msg_movement, has), .fields = movement_fields, .field_count = 10,
    .fill_fixed_defaults = fill_movement, .other_defaults = movement_other_defaults,
    .other_default_count = 7, .merges = true, .unset_offset = offsetof(msg_movement, unset),
    .packed.unset_offset = 8, .packed.written = 0x3ff, .help = "How a driven actor moves."};

static const message_field driven_pose_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_driven_pose, id),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 8, .required = true,
     .help = "The actor."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_driven_pose, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 16, .unit = UNIT_LENGTH, .required = true, .help = "Of the feet."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_driven_pose, velocity), .low = -100000.0, .high = 100000.0,
     .packed_offset = 40, .unit = UNIT_SPEED, .required = true, .help = "Now."},
    {.name = "on_ground", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_driven_pose, on_ground), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 64, .required = true, .help = "Whether it stands on something."},
};
const message_type msg_driven_pose_type = {.name = "driven_pose", .size = sizeof(msg_driven_pose),
    .has_offset = offsetof(msg_driven_pose, has), .fields = driven_pose_fields, .field_count = 4,
    .packed.required = 0xf, .packed.written = 0xf, .help = "Where a driven actor is."};

static const message_field node_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_node, name),
     .low = -INFINITY, .high = INFINITY,
     .help = "With a dot, it starts the `id` of each of its worlds."},
    {.name = "http", .name_length = 4, .type = &a_text, .offset = offsetof(msg_node, http),
     .low = -INFINITY, .high = INFINITY, .help = "The URL that it advertises for HTTP."},
    {.name = "nng", .name_length = 3, .type = &a_text, .offset = offsetof(msg_node, nng),
     .low = -INFINITY, .high = INFINITY, .help = "The URL that it advertises for nng."},
};
const message_type msg_node_type = {.name = "node", .size = sizeof(msg_node),
    .has_offset = offsetof(msg_node, has), .fields = node_fields, .field_count = 3,
    .help = "One daemon of several, and how to call it without a proxy."};

static const message_field drain_fields[] = {
    {.name = "seconds", .name_length = 7, .type = &a_real, .offset = offsetof(msg_drain, seconds),
     .low = 0.0, .high = 31622400.0, .default_value = &(const double){3600}, .unit = UNIT_SECONDS,
     .help = "The daemon stops by then, whatever is left."},
};
static void fill_drain(void *message)
{
    msg_drain *m = message;
    if (!m->has.seconds)
        m->seconds = (const double){3600};
}
const message_type msg_drain_type = {.name = "drain", .size = sizeof(msg_drain),
    .has_offset = offsetof(msg_drain, has), .fields = drain_fields, .field_count = 1,
    .fill_fixed_defaults = fill_drain, .help = "How long a daemon's worlds have to end."};

static const message_field drain_reply_fields[] = {
    {.name = "worlds", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_drain_reply, worlds), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its worlds, now."},
};
const message_type msg_drain_reply_type = {.name = "drain_reply", .size = sizeof(msg_drain_reply),
    .has_offset = offsetof(msg_drain_reply, has), .fields = drain_reply_fields, .field_count = 1,
    .help = "What a draining daemon waits for."};

static const message_field problem_fields[] = {
    {.name = "status", .name_length = 6, .type = &a_int, .offset = offsetof(msg_problem, status),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 8, .required = true,
     .help = "The HTTP status, over nng too."},
    {.name = "code", .name_length = 4, .type = &a_text, .offset = offsetof(msg_problem, code),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 16, .required = true,
     .help = "What a program should test, such as `not_found`."},
    {.name = "title", .name_length = 5, .type = &a_text, .offset = offsetof(msg_problem, title),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 20, .required = true,
     .help = "The code in words."},
    {.name = "detail", .name_length = 6, .type = &a_text, .offset = offsetof(msg_problem, detail),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 24, .required = true,
     .help = "What was wrong with this request."},
    {.name = "pointer", .name_length = 7, .type = &a_text, .offset = offsetof(msg_problem, pointer),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 28,
     .help = "The JSON Pointer of the field at fault."},
};
const message_type msg_problem_type = {.name = "problem", .size = sizeof(msg_problem),
    .has_offset = offsetof(msg_problem, has), .fields = problem_fields, .field_count = 5,
    .packed.required = 0xf, .packed.written = 0xf, .help = "Why a request was refused (RFC 9457)."};

static const value_type a_int_list_other = {.kind = VALUE_LIST, .size = sizeof(msg_int_list),
    .packed_size = 4, .item = &a_int, .max_items = 64, .stride = sizeof(int64_t)};
static const value_type a_int_list_list = {.kind = VALUE_LIST, .size = sizeof(msg_int_list_list),
    .packed_size = 4, .item = &a_int_list_other, .max_items = 64, .stride = sizeof(msg_int_list)};
static const message_field rules_fields[] = {
    {.name = "gravity", .name_length = 7, .type = &a_real, .offset = offsetof(msg_rules, gravity),
     .low = -100000.0, .high = 100000.0, .default_value = &(const double){9.81},
     .unit = UNIT_ACCELERATION, .help = "Downwards."},
    {.name = "friendly_fire", .name_length = 13, .type = &a_real,
     .offset = offsetof(msg_rules, friendly_fire), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){1}, .help = "Scales damage to friends."},
    {.name = "self_damage", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_rules, self_damage), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){1}, .help = "Scales damage to the attacker."},
    {.name = "armor_absorb", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_rules, armor_absorb), .low = 0.0, .high = 1.0,
     .default_value = &(const double){0.66}, .help = "The share of damage that armour takes."},
    {.name = "track_health", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_rules, track_health), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){true}, .help = "False: hits report damage and take no health."},
    {.name = "max_rewind", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_rules, max_rewind), .low = 0.0, .high = 60.0,
     .default_value = &(const double){0.5}, .unit = UNIT_SECONDS, .help = "The longest rewind."},
    {.name = "fire_grace", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_rules, fire_grace), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0.05}, .unit = UNIT_SECONDS,
     .help = "`fire` is accepted this long before the weapon is ready."},
    {.name = "teleport_speed", .name_length = 14, .type = &a_real,
     .offset = offsetof(msg_rules, teleport_speed), .low = 0.0, .high = 100000.0,
     .default_value = &(const double){100}, .unit = UNIT_SPEED,
     .help = "A sudden move that is faster is a jump."},
    {.name = "prediction_timeout", .name_length = 18, .type = &a_real,
     .offset = offsetof(msg_rules, prediction_timeout), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){1}, .unit = UNIT_SECONDS,
     .help = "A prediction unfired for this long is denied."},
    {.name = "allies", .name_length = 6, .type = &a_int_list_list,
     .offset = offsetof(msg_rules, allies), .low = -9007199254740991.0, .high = 9007199254740991.0,
     .always = true, .help = "Groups of teams that are friends."},
    {.name = "wind", .name_length = 4, .type = &a_vec3, .offset = offsetof(msg_rules, wind),
     .low = -100000.0, .high = 100000.0, .unit = UNIT_SPEED,
     .help = "The air's velocity, for bullets with `ballistics` or `drag`."},
};
static void fill_rules(void *message)
{
    msg_rules *m = message;
    if (!m->has.friendly_fire)
        m->friendly_fire = (const double){1};
    if (!m->has.self_damage)
        m->self_damage = (const double){1};
    if (!m->has.armor_absorb)
        m->armor_absorb = (const double){0.66};
    if (!m->has.track_health)
        m->track_health = (const bool){true};
    if (!m->has.max_rewind)
        m->max_rewind = (const double){0.5};
    if (!m->has.fire_grace)
        m->fire_grace = (const double){0.05};
    if (!m->has.prediction_timeout)
        m->prediction_timeout = (const double){1};
}
static const uint16_t rules_other_defaults[] = {0, 7};
const message_type msg_rules_type = {.name = "rules", .size = sizeof(msg_rules),
    .has_offset = offsetof(msg_rules, has), .fields = rules_fields, .field_count = 11,
    .fill_fixed_defaults = fill_rules, .other_defaults = rules_other_defaults,
    .other_default_count = 2, .merges = true, .unset_offset = offsetof(msg_rules, unset),
    .help = "A world's rules."};

static const message_field stock_fields[] = {
    {.name = "ammo", .name_length = 4, .type = &a_int, .offset = offsetof(msg_stock, ammo),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 8, .help = "Rounds in the magazine."},
    {.name = "reserve", .name_length = 7, .type = &a_int, .offset = offsetof(msg_stock, reserve),
     .low = -1.0, .high = 1000000000.0, .packed_offset = 16,
     .help = "Spare rounds; -1 is endless."},
};
const message_type msg_stock_type = {.name = "stock", .size = sizeof(msg_stock),
    .has_offset = offsetof(msg_stock, has), .fields = stock_fields, .field_count = 2,
    .help = "One weapon's ammunition."};

static const message_field weapon_status_fields[] = {
    {.name = "state", .name_length = 5, .type = &a_weapon_state,
     .offset = offsetof(msg_weapon_status, state), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "What it is doing."},
    {.name = "ammo", .name_length = 4, .type = &a_int, .offset = offsetof(msg_weapon_status, ammo),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 12, .required = true,
     .help = "Rounds in the magazine."},
    {.name = "reserve", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_weapon_status, reserve), .low = -1.0, .high = 1000000000.0,
     .packed_offset = 20, .required = true, .help = "Spare rounds; -1 is endless."},
    {.name = "held_for", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_weapon_status, held_for), .low = 0.0, .high = 86400.0,
     .packed_offset = 28, .unit = UNIT_SECONDS, .required = true,
     .help = "How long a charge, or else a trigger, has been held."},
    {.name = "ready_in", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_weapon_status, ready_in), .low = 0.0, .high = 86400.0,
     .packed_offset = 36, .unit = UNIT_SECONDS,
     .help = "Until its soonest mode could shoot; absent if none ever could."},
};
const message_type msg_weapon_status_type = {.name = "weapon_status",
    .size = sizeof(msg_weapon_status), .has_offset = offsetof(msg_weapon_status, has),
    .fields = weapon_status_fields, .field_count = 5, .packed.required = 0xf, .packed.written = 0xf,
    .help = "The held weapon, now."};

static const message_field bone_fields[] = {
    {.name = "position", .name_length = 8, .type = &a_vec3, .offset = offsetof(msg_bone, position),
     .low = -100000.0, .high = 100000.0, .packed_offset = 0,
     .default_value = &(const dvec3){0, 0, 0}, .unit = UNIT_LENGTH, .help = "Of its origin."},
    {.name = "rotation", .name_length = 8, .type = &a_quat, .offset = offsetof(msg_bone, rotation),
     .low = -1000000.0, .high = 1000000.0, .packed_offset = 12,
     .default_value = &(const dquat){0, 0, 0, 1}, .help = "Turns the frame's axes into its own."},
};
static void fill_bone(void *message)
{
    msg_bone *m = message;
    if (!m->has.position)
        m->position = (const dvec3){0, 0, 0};
    if (!m->has.rotation)
        m->rotation = (const dquat){0, 0, 0, 1};
}
const message_type msg_bone_type = {.name = "bone", .size = sizeof(msg_bone),
    .has_offset = offsetof(msg_bone, has), .fields = bone_fields, .field_count = 2,
    .fill_fixed_defaults = fill_bone, .packed.flat_size = 28,
    .help = "A bone in model space: the frame's x, y and z, from the actor's feet."};

static const message_field shield_fields[] = {
    {.name = "max", .name_length = 3, .type = &a_real, .offset = offsetof(msg_shield, max),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 16, .default_value = &(const double){0},
     .help = "When full."},
    {.name = "delay", .name_length = 5, .type = &a_real, .offset = offsetof(msg_shield, delay),
     .low = 0.0, .high = 86400.0, .packed_offset = 24, .default_value = &(const double){0},
     .unit = UNIT_SECONDS, .help = "From the latest damage until it starts to come back."},
    {.name = "rate", .name_length = 4, .type = &a_real, .offset = offsetof(msg_shield, rate),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 32, .default_value = &(const double){0},
     .help = "How much comes back each second."},
    {.name = "value", .name_length = 5, .type = &a_real, .offset = offsetof(msg_shield, value),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 40,
     .help = "What is left; at first, `max`."},
};
static void fill_shield(void *message)
{
    msg_shield *m = message;
    if (!m->has.max)
        m->max = (const double){0};
    if (!m->has.delay)
        m->delay = (const double){0};
    if (!m->has.rate)
        m->rate = (const double){0};
}
const message_type msg_shield_type = {.name = "shield", .size = sizeof(msg_shield),
    .has_offset = offsetof(msg_shield, has), .fields = shield_fields, .field_count = 4,
    .fill_fixed_defaults = fill_shield, .merges = true, .unset_offset = offsetof(msg_shield, unset),
    .packed.unset_offset = 8, .packed.written = 0x7,
    .help = "It takes damage before armour and health do, and comes back."};

static const message_field active_effect_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_active_effect, name),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 8, .required = true,
     .help = "The effect."},
    {.name = "remaining", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_active_effect, remaining), .low = 0.0, .high = 86400.0,
     .packed_offset = 12, .unit = UNIT_SECONDS, .required = true, .help = "Until it ends."},
    {.name = "stacks", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_active_effect, stacks), .low = 0.0, .high = 1000000000.0,
     .packed_offset = 20, .required = true, .help = "How many it has."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_active_effect, attacker), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 28, .help = "Who last applied it."},
};
const message_type msg_active_effect_type = {.name = "active_effect",
    .size = sizeof(msg_active_effect), .has_offset = offsetof(msg_active_effect, has),
    .fields = active_effect_fields, .field_count = 4, .packed.required = 0x7, .packed.written = 0x7,
    .help = "An effect that is on an actor."};

static const value_type a_name_list = {.kind = VALUE_LIST, .size = sizeof(msg_name_list),
    .packed_size = 4, .item = &a_name, .max_items = 64, .stride = sizeof(const char *)};
static const value_type a_stock = {.kind = VALUE_MESSAGE, .size = sizeof(msg_stock),
    .packed_size = 4, .message = &msg_stock_type};
static const value_type a_stock_map = {.kind = VALUE_MAP, .size = sizeof(msg_stock_map),
    .packed_size = 4, .item = &a_stock, .max_items = 64, .stride = sizeof(msg_stock_entry),
    .value_offset = offsetof(msg_stock_entry, value), .key = VALUE_NAME};
static const value_type a_weapon_status = {.kind = VALUE_MESSAGE, .size = sizeof(msg_weapon_status),
    .packed_size = 4, .message = &msg_weapon_status_type};
static const value_type a_movement = {.kind = VALUE_MESSAGE, .size = sizeof(msg_movement),
    .packed_size = 4, .message = &msg_movement_type};
static const value_type a_bone = {.kind = VALUE_MESSAGE, .size = sizeof(msg_bone), .packed_size = 4,
    .message = &msg_bone_type};
static const value_type a_bone_list = {.kind = VALUE_LIST, .size = sizeof(msg_bone_list),
    .packed_size = 4, .item = &a_bone, .max_items = 256, .stride = sizeof(msg_bone)};
static const value_type a_text_list_other = {.kind = VALUE_LIST, .size = sizeof(msg_text_list),
    .packed_size = 4, .item = &a_text, .max_items = 64, .stride = sizeof(const char *)};
static const value_type a_shield = {.kind = VALUE_MESSAGE, .size = sizeof(msg_shield),
    .packed_size = 4, .message = &msg_shield_type};
static const value_type a_active_effect = {.kind = VALUE_MESSAGE, .size = sizeof(msg_active_effect),
    .packed_size = 4, .message = &msg_active_effect_type};
static const value_type a_active_effect_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_active_effect_list), .packed_size = 4, .item = &a_active_effect,
    .max_items = 0, .stride = sizeof(msg_active_effect)};
static const message_field actor_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_actor, id), .low = 1.0,
     .high = 9007199254740991.0, .packed_offset = 8, .required = true,
     .help = "Chosen by the caller."},
    {.name = "name", .name_length = 4, .type = &a_text, .offset = offsetof(msg_actor, name),
     .low = -INFINITY, .high = 256.0, .packed_offset = 96, .help = "For people to read."},
    {.name = "team", .name_length = 4, .type = &a_int, .offset = offsetof(msg_actor, team),
     .low = -9007199254740991.0, .high = 9007199254740991.0, .packed_offset = 100,
     .help = "With none it is nobody's friend."},
    {.name = "ai", .name_length = 2, .type = &a_bool, .offset = offsetof(msg_actor, ai),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 108,
     .default_value = &(const bool){false},
     .help = "It has no client, so it gets no `prediction` events."},
    {.name = "lane", .name_length = 4, .type = &a_lane_overrides,
     .offset = offsetof(msg_actor, lane), .low = -INFINITY, .high = INFINITY, .packed_offset = 109,
     .help = "Lane settings for this shooter."},
    {.name = "rewind", .name_length = 6, .type = &a_real, .offset = offsetof(msg_actor, rewind),
     .low = 0.0, .high = 86400.0, .packed_offset = 113, .default_value = &(const double){0},
     .unit = UNIT_SECONDS, .help = "How long ago its shots see the world, for lag compensation."},
    {.name = "position", .name_length = 8, .type = &a_vec3, .offset = offsetof(msg_actor, position),
     .low = -100000.0, .high = 100000.0, .packed_offset = 16,
     .default_value = &(const dvec3){0, 0, 0}, .unit = UNIT_LENGTH, .help = "Of the feet."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3, .offset = offsetof(msg_actor, velocity),
     .low = -100000.0, .high = 100000.0, .packed_offset = 64, .unit = UNIT_SPEED,
     .help = "It keeps this while it is given no position."},
    {.name = "aim", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_actor, aim),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .packed_offset = 40,
     .unit = UNIT_DIRECTION, .help = "By default the frame's forward."},
    {.name = "rotation", .name_length = 8, .type = &a_quat, .offset = offsetof(msg_actor, rotation),
     .low = -1000000.0, .high = 1000000.0, .packed_offset = 121,
     .help = "Turns its hitboxes; with none it faces its aim."},
    {.name = "body", .name_length = 4, .type = &a_name, .offset = offsetof(msg_actor, body),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 153,
     .default_value = &(const char *const){"human"}, .help = "Its hull and hitboxes."},
    {.name = "shapes", .name_length = 6, .type = &a_shape_list,
     .offset = offsetof(msg_actor, shapes), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 157, .holds_defaults = true,
     .help = "Posed hitboxes, which replace the body's."},
    {.name = "mount", .name_length = 5, .type = &a_int, .offset = offsetof(msg_actor, mount),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 161,
     .help = "The actor that it rides."},
    {.name = "teleport", .name_length = 8, .type = &a_bool, .offset = offsetof(msg_actor, teleport),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 169,
     .help = "It jumps to `position` instead of moving there."},
    {.name = "health", .name_length = 6, .type = &a_real, .offset = offsetof(msg_actor, health),
     .low = -1000000000000.0, .high = 1000000000000.0, .packed_offset = 170,
     .default_value = &(const double){100}, .help = "0 or less kills."},
    {.name = "max_health", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_actor, max_health), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 178, .positive = true,
     .help = "By default 100, or more if it was created with more."},
    {.name = "armor", .name_length = 5, .type = &a_real, .offset = offsetof(msg_actor, armor),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 186, .default_value = &(const double){0},
     .help = "Absorbs a share of damage while it lasts."},
    {.name = "alive", .name_length = 5, .type = &a_bool, .offset = offsetof(msg_actor, alive),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 194, .default_value = &(const bool){true},
     .help = "False kills. Only `respawn` revives."},
    {.name = "respawn", .name_length = 7, .type = &a_bool, .offset = offsetof(msg_actor, respawn),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 195,
     .help = "Begins a new life, with full health and ammunition."},
    {.name = "protected", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_actor, is_protected), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 196, .default_value = &(const bool){false},
     .help = "Hits do 0, until its first shot."},
    {.name = "weapons", .name_length = 7, .type = &a_name_list,
     .offset = offsetof(msg_actor, weapons), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 197, .always = true, .help = "What it carries."},
    {.name = "held", .name_length = 4, .type = &a_name, .offset = offsetof(msg_actor, held),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 201,
     .help = "The weapon in hand, at once and ready; at first, the first."},
    {.name = "inventory", .name_length = 9, .type = &a_stock_map,
     .offset = offsetof(msg_actor, inventory), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 205, .help = "Ammunition by weapon."},
    {.name = "muzzle", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_actor, muzzle),
     .low = -100000.0, .high = 100000.0, .packed_offset = 209, .unit = UNIT_LENGTH,
     .help = "Where shots leave: an offset from `position`, in world axes."},
    {.name = "muzzle_local", .name_length = 12, .type = &a_vec3,
     .offset = offsetof(msg_actor, muzzle_local), .low = -100000.0, .high = 100000.0,
     .packed_offset = 233, .unit = UNIT_LENGTH, .help = "Or [forward, right, up] from the eye."},
    {.name = "fire_rate_scale", .name_length = 15, .type = &a_real,
     .offset = offsetof(msg_actor, fire_rate_scale), .low = 0.001, .high = 1000.0,
     .packed_offset = 257, .default_value = &(const double){1},
     .help = "Divides the time between shots."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_actor, damage_scale), .low = 0.0, .high = 1000000.0,
     .packed_offset = 265, .default_value = &(const double){1},
     .help = "Scales the damage of its shots."},
    {.name = "firing_disabled", .name_length = 15, .type = &a_bool,
     .offset = offsetof(msg_actor, firing_disabled), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 273, .default_value = &(const bool){false},
     .help = "Refuses fire and cancels what the weapon was doing."},
    {.name = "emoting", .name_length = 7, .type = &a_bool, .offset = offsetof(msg_actor, emoting),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 274,
     .default_value = &(const bool){false}, .help = "Refuses fire."},
    {.name = "feigning_death", .name_length = 14, .type = &a_bool,
     .offset = offsetof(msg_actor, feigning_death), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 275, .default_value = &(const bool){false},
     .help = "Refuses one press, which ends the feint."},
    {.name = "derived_velocity", .name_length = 16, .type = &a_vec3,
     .offset = offsetof(msg_actor, derived_velocity), .low = -100000.0, .high = 100000.0,
     .packed_offset = 276, .unit = UNIT_SPEED, .read_only = true,
     .help = "Taken from its last move."},
    {.name = "weapon_status", .name_length = 13, .type = &a_weapon_status,
     .offset = offsetof(msg_actor, weapon_status), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 300, .read_only = true, .help = "The held weapon, now."},
    {.name = "last_lane", .name_length = 9, .type = &a_lane_result,
     .offset = offsetof(msg_actor, last_lane), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 304, .read_only = true, .help = "The answer to its latest lane query."},
    {.name = "driven", .name_length = 6, .type = &a_bool, .offset = offsetof(msg_actor, driven),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 308,
     .help = "The service moves it, as `move` commands tell it to."},
    {.name = "movement", .name_length = 8, .type = &a_movement,
     .offset = offsetof(msg_actor, movement), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 309, .deferred = true, .holds_defaults = true,
     .help = "How it moves while it is driven."},
    {.name = "on_ground", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_actor, on_ground), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 313, .read_only = true,
     .help = "Whether a driven actor stands on something."},
    {.name = "bones", .name_length = 5, .type = &a_bone_list, .offset = offsetof(msg_actor, bones),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 314, .holds_defaults = true,
     .help = "Its skeleton's pose, for shapes with a `bone`."},
    {.name = "resist", .name_length = 6, .type = &a_real_map, .offset = offsetof(msg_actor, resist),
     .low = 0.0, .high = 1000000.0, .packed_offset = 318,
     .help = "Damage scale by damage type; 1 if absent."},
    {.name = "armor_zones", .name_length = 11, .type = &a_text_list_other,
     .offset = offsetof(msg_actor, armor_zones), .low = -INFINITY, .high = 256.0,
     .packed_offset = 322, .help = "The zones that armour covers from direct hits; absent is all."},
    {.name = "shield", .name_length = 6, .type = &a_shield, .offset = offsetof(msg_actor, shield),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 326, .holds_defaults = true,
     .help = "It takes damage before armour and health do, and comes back."},
    {.name = "spread_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_actor, spread_scale), .low = 0.0, .high = 1000000.0,
     .packed_offset = 330, .help = "Scales the spread of its shots, as for a crouch or a scope."},
    {.name = "effects", .name_length = 7, .type = &a_active_effect_list,
     .offset = offsetof(msg_actor, effects), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 338, .read_only = true, .help = "Absent if it has none."},
    {.name = "speed_scale", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_actor, speed_scale), .low = 0.0, .high = 1000000.0,
     .packed_offset = 342, .read_only = true, .help = "For its effects, if it is not 1."},
};
static void fill_actor(void *message)
{
    msg_actor *m = message;
    if (!m->has.ai)
        m->ai = (const bool){false};
    if (!m->has.rewind)
        m->rewind = (const double){0};
    if (!m->has.position)
        m->position = (const dvec3){0, 0, 0};
    if (!m->has.body)
        m->body = (const char *const){"human"};
    if (!m->has.health)
        m->health = (const double){100};
    if (!m->has.armor)
        m->armor = (const double){0};
    if (!m->has.alive)
        m->alive = (const bool){true};
    if (!m->has.is_protected)
        m->is_protected = (const bool){false};
    if (!m->has.fire_rate_scale)
        m->fire_rate_scale = (const double){1};
    if (!m->has.damage_scale)
        m->damage_scale = (const double){1};
    if (!m->has.firing_disabled)
        m->firing_disabled = (const bool){false};
    if (!m->has.emoting)
        m->emoting = (const bool){false};
    if (!m->has.feigning_death)
        m->feigning_death = (const bool){false};
}
static const uint16_t actor_other_defaults[] = {11, 36, 39};
const message_type msg_actor_type = {.name = "actor", .size = sizeof(msg_actor),
    .has_offset = offsetof(msg_actor, has), .fields = actor_fields, .field_count = 43,
    .fill_fixed_defaults = fill_actor, .other_defaults = actor_other_defaults,
    .other_default_count = 3, .merges = true, .unset_offset = offsetof(msg_actor, unset),
    .packed.unset_offset = 88, .packed.required = 0x1, .packed.read_only = 0x609c0000000,
    .packed.written = 0x3e1b4469,
    .help = "Someone who shoots or is shot. An entry creates the actor or updates the fields it names."};

static const message_field obstacle_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_obstacle, id),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 16, .required = true,
     .help = "Chosen by the caller."},
    {.name = "min", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_obstacle, min),
     .low = -100000.0, .high = 100000.0, .packed_offset = 24, .unit = UNIT_LENGTH,
     .help = "Its least corner."},
    {.name = "max", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_obstacle, max),
     .low = -100000.0, .high = 100000.0, .packed_offset = 48, .unit = UNIT_LENGTH,
     .help = "Its greatest corner."},
    {.name = "center", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_obstacle, center),
     .low = -100000.0, .high = 100000.0, .packed_offset = 72, .unit = UNIT_LENGTH,
     .help = "A box's centre, or the origin of its `mesh` or `shapes`."},
    {.name = "half_size", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_obstacle, half_size), .low = 0.0, .high = 100000.0, .packed_offset = 96,
     .unit = UNIT_LENGTH, .help = "Half its extent on each axis."},
    {.name = "rotation", .name_length = 8, .type = &a_quat,
     .offset = offsetof(msg_obstacle, rotation), .low = -1000000.0, .high = 1000000.0,
     .packed_offset = 120, .help = "Turns the frame's axes into its own."},
    {.name = "material", .name_length = 8, .type = &a_text,
     .offset = offsetof(msg_obstacle, material), .low = -INFINITY, .high = 256.0,
     .packed_offset = 152, .help = "What it is made of, where its `mesh` does not say."},
    {.name = "teleport", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_obstacle, teleport), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 156, .help = "It jumps to its new place instead of moving there."},
    {.name = "mesh", .name_length = 4, .type = &a_name, .offset = offsetof(msg_obstacle, mesh),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 157,
     .help = "An uploaded level to take as its shape, which it pins by digest."},
    {.name = "mesh_digest", .name_length = 11, .type = &a_text,
     .offset = offsetof(msg_obstacle, mesh_digest), .low = -INFINITY, .high = 32.0,
     .packed_offset = 161,
     .help = "The level that `mesh` pinned. Sent back, it stands in for a name that has gone."},
    {.name = "shapes", .name_length = 6, .type = &a_shape_list,
     .offset = offsetof(msg_obstacle, shapes), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 165, .holds_defaults = true, .help = "Solids, with offsets from `center`."},
    {.name = "health", .name_length = 6, .type = &a_real, .offset = offsetof(msg_obstacle, health),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 169, .positive = true,
     .help = "What it has left. With none it cannot be broken."},
    {.name = "on_break", .name_length = 8, .type = &a_name,
     .offset = offsetof(msg_obstacle, on_break), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 177, .help = "A bullet that it launches from its centre when it breaks."},
    {.name = "team", .name_length = 4, .type = &a_int, .offset = offsetof(msg_obstacle, team),
     .low = -9007199254740991.0, .high = 9007199254740991.0, .packed_offset = 181,
     .help = "Makes it a barrier, which this team's bullets, splash and lanes pass."},
};
static const uint16_t obstacle_other_defaults[] = {10};
const message_type msg_obstacle_type = {.name = "obstacle", .size = sizeof(msg_obstacle),
    .has_offset = offsetof(msg_obstacle, has), .fields = obstacle_fields, .field_count = 14,
    .other_defaults = obstacle_other_defaults, .other_default_count = 1, .merges = true,
    .unset_offset = offsetof(msg_obstacle, unset), .packed.unset_offset = 8, .packed.required = 0x1,
    .packed.written = 0x1,
    .help = "A box by `min` and `max`; or a `half_size`, `mesh` or `shapes`, at `center` and `rotation`."};

static const value_type a_rules = {.kind = VALUE_MESSAGE, .size = sizeof(msg_rules),
    .packed_size = 4, .message = &msg_rules_type};
static const value_type a_lane_settings = {.kind = VALUE_MESSAGE, .size = sizeof(msg_lane_settings),
    .packed_size = 4, .message = &msg_lane_settings_type};
static const value_type a_arsenal = {.kind = VALUE_MESSAGE, .size = sizeof(msg_arsenal),
    .packed_size = 4, .message = &msg_arsenal_type};
static const value_type a_actor = {.kind = VALUE_MESSAGE, .size = sizeof(msg_actor),
    .packed_size = 4, .message = &msg_actor_type};
static const value_type a_actor_list = {.kind = VALUE_LIST, .size = sizeof(msg_actor_list),
    .packed_size = 4, .item = &a_actor, .max_items = 0, .stride = sizeof(msg_actor)};
static const value_type a_obstacle = {.kind = VALUE_MESSAGE, .size = sizeof(msg_obstacle),
    .packed_size = 4, .message = &msg_obstacle_type};
static const value_type a_obstacle_list = {.kind = VALUE_LIST, .size = sizeof(msg_obstacle_list),
    .packed_size = 4, .item = &a_obstacle, .max_items = 0, .stride = sizeof(msg_obstacle)};
static const value_type a_node = {.kind = VALUE_MESSAGE, .size = sizeof(msg_node), .packed_size = 4,
    .message = &msg_node_type};
static const value_type a_recording_state = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_recording_state), .packed_size = 4, .message = &msg_recording_state_type};
static const message_field world_create_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_world_create, name),
     .low = -INFINITY, .high = INFINITY,
     .help = "Its id, after any `NODE.`; by default a fresh one."},
    {.name = "seed", .name_length = 4, .type = &a_int, .offset = offsetof(msg_world_create, seed),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const int64_t){0},
     .help = "All of its randomness follows from this."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_world_create, time),
     .low = -4000000000.0, .high = 4000000000.0, .default_value = &(const double){0},
     .unit = UNIT_SECONDS, .help = "Where its clock starts."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_world_create, frame), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_frame){FRAME_DEFAULT},
     .help = "The unit and axes of everything sent and received."},
    {.name = "level", .name_length = 5, .type = &a_name,
     .offset = offsetof(msg_world_create, level), .low = -INFINITY, .high = INFINITY,
     .help = "The level, which it pins by digest."},
    {.name = "rules", .name_length = 5, .type = &a_rules,
     .offset = offsetof(msg_world_create, rules), .low = -INFINITY, .high = INFINITY,
     .always = true, .holds_defaults = true, .help = "Its rules."},
    {.name = "lane", .name_length = 4, .type = &a_lane_settings,
     .offset = offsetof(msg_world_create, lane), .low = -INFINITY, .high = INFINITY, .always = true,
     .holds_defaults = true, .help = "Its lane settings."},
    {.name = "arsenal", .name_length = 7, .type = &a_arsenal,
     .offset = offsetof(msg_world_create, arsenal), .low = -INFINITY, .high = INFINITY,
     .deferred = true, .holds_defaults = true,
     .help = "Adds definitions, or replaces them by name."},
    {.name = "actors", .name_length = 6, .type = &a_actor_list,
     .offset = offsetof(msg_world_create, actors), .low = -INFINITY, .high = INFINITY,
     .deferred = true, .holds_defaults = true, .help = "Actors to create or update."},
    {.name = "obstacles", .name_length = 9, .type = &a_obstacle_list,
     .offset = offsetof(msg_world_create, obstacles), .low = -INFINITY, .high = INFINITY,
     .deferred = true, .holds_defaults = true, .help = "Obstacles to create or update."},
    {.name = "id", .name_length = 2, .type = &a_text, .offset = offsetof(msg_world_create, id),
     .low = -INFINITY, .high = INFINITY, .read_only = true,
     .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "epoch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_world_create, epoch),
     .low = -INFINITY, .high = INFINITY, .read_only = true,
     .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "hash", .name_length = 4, .type = &a_text, .offset = offsetof(msg_world_create, hash),
     .low = -INFINITY, .high = INFINITY, .read_only = true,
     .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "level_digest", .name_length = 12, .type = &a_text,
     .offset = offsetof(msg_world_create, level_digest), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "sim_version", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_world_create, sim_version), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "record", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_world_create, record), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false}, .help = "Keep every change, for a replay."},
    {.name = "idle_timeout", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_world_create, idle_timeout), .low = 0.0, .high = 31622400.0,
     .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "Delete it once no call has named it for this long; 0 is never."},
    {.name = "clock", .name_length = 5, .type = &a_clock_mode,
     .offset = offsetof(msg_world_create, clock), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_clock_mode){CLOCK_MODE_MANUAL},
     .help = "`realtime`: the daemon advances it, and callers cannot."},
    {.name = "tick_rate", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_world_create, tick_rate), .low = 1.0, .high = 1000.0,
     .default_value = &(const double){60}, .unit = UNIT_PER_SECOND,
     .help = "Ticks a second under a `realtime` clock."},
    {.name = "node", .name_length = 4, .type = &a_node, .offset = offsetof(msg_world_create, node),
     .low = -INFINITY, .high = INFINITY, .read_only = true, .help = "Ignored."},
    {.name = "recording", .name_length = 9, .type = &a_recording_state,
     .offset = offsetof(msg_world_create, recording), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored."},
};
static void fill_world_create(void *message)
{
    msg_world_create *m = message;
    if (!m->has.seed)
        m->seed = (const int64_t){0};
    if (!m->has.time)
        m->time = (const double){0};
    if (!m->has.frame)
        m->frame = (const msg_frame){FRAME_DEFAULT};
    if (!m->has.record)
        m->record = (const bool){false};
    if (!m->has.idle_timeout)
        m->idle_timeout = (const double){0};
    if (!m->has.clock)
        m->clock = (const msg_clock_mode){CLOCK_MODE_MANUAL};
    if (!m->has.tick_rate)
        m->tick_rate = (const double){60};
}
static const uint16_t world_create_other_defaults[] = {5, 6};
const message_type msg_world_create_type = {.name = "world_create",
    .size = sizeof(msg_world_create), .has_offset = offsetof(msg_world_create, has),
    .fields = world_create_fields, .field_count = 21, .fill_fixed_defaults = fill_world_create,
    .other_defaults = world_create_other_defaults, .other_default_count = 2,
    .help = "A new world."};

static const message_field world_summary_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_text, .offset = offsetof(msg_world_summary, id),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Its name in every call."},
    {.name = "epoch", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_world_summary, epoch), .low = 1.0, .high = 9007199254740991.0,
     .required = true, .help = "Differs each time the world is replaced."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_world_summary, time),
     .low = -4000000000.0, .high = 4000000000.0, .unit = UNIT_SECONDS, .required = true,
     .help = "Its clock."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_world_summary, frame), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The unit and axes of everything sent and received."},
    {.name = "level", .name_length = 5, .type = &a_name,
     .offset = offsetof(msg_world_summary, level), .low = -INFINITY, .high = INFINITY,
     .help = "The name that its level had."},
    {.name = "level_digest", .name_length = 12, .type = &a_text,
     .offset = offsetof(msg_world_summary, level_digest), .low = -INFINITY, .high = INFINITY,
     .help = "The level that it pinned."},
    {.name = "actor_count", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_world_summary, actor_count), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its actors."},
    {.name = "bullet_count", .name_length = 12, .type = &a_int,
     .offset = offsetof(msg_world_summary, bullet_count), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its bullets in flight."},
    {.name = "sim_version", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_world_summary, sim_version), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Rises with each release that can alter an outcome."},
    {.name = "unavailable", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_world_summary, unavailable), .low = -INFINITY, .high = INFINITY,
     .help = "It was set aside or cannot be written, and answers 503."},
    {.name = "node", .name_length = 4, .type = &a_node, .offset = offsetof(msg_world_summary, node),
     .low = -INFINITY, .high = INFINITY,
     .help = "The daemon that holds it, if that has a name or advertises a URL."},
};
const message_type msg_world_summary_type = {.name = "world_summary",
    .size = sizeof(msg_world_summary), .has_offset = offsetof(msg_world_summary, has),
    .fields = world_summary_fields, .field_count = 11,
    .help = "A world in brief, as its latest call left it."};

static const value_type a_world_summary = {.kind = VALUE_MESSAGE, .size = sizeof(msg_world_summary),
    .packed_size = 4, .message = &msg_world_summary_type};
static const value_type a_world_summary_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_world_summary_list), .packed_size = 4, .item = &a_world_summary,
    .max_items = 0, .stride = sizeof(msg_world_summary)};
static const message_field worlds_reply_fields[] = {
    {.name = "worlds", .name_length = 6, .type = &a_world_summary_list,
     .offset = offsetof(msg_worlds_reply, worlds), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "In order of id."},
};
const message_type msg_worlds_reply_type = {.name = "worlds_reply",
    .size = sizeof(msg_worlds_reply), .has_offset = offsetof(msg_worlds_reply, has),
    .fields = worlds_reply_fields, .field_count = 1, .help = "The worlds."};

static const value_type a_hosting = {.kind = VALUE_MESSAGE, .size = sizeof(msg_hosting),
    .packed_size = 4, .message = &msg_hosting_type};
static const message_field world_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_text, .offset = offsetof(msg_world, id),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Its name in every call."},
    {.name = "epoch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_world, epoch),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Differs each time the world is replaced."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_world, time),
     .low = -4000000000.0, .high = 4000000000.0, .unit = UNIT_SECONDS, .required = true,
     .help = "Its clock."},
    {.name = "seed", .name_length = 4, .type = &a_int, .offset = offsetof(msg_world, seed),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const int64_t){0},
     .help = "All of its randomness follows from this."},
    {.name = "frame", .name_length = 5, .type = &a_frame, .offset = offsetof(msg_world, frame),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const msg_frame){FRAME_DEFAULT},
     .help = "The unit and axes of everything sent and received."},
    {.name = "level", .name_length = 5, .type = &a_name, .offset = offsetof(msg_world, level),
     .low = -INFINITY, .high = INFINITY, .help = "The level, which it pins by digest."},
    {.name = "level_digest", .name_length = 12, .type = &a_text,
     .offset = offsetof(msg_world, level_digest), .low = -INFINITY, .high = INFINITY,
     .help = "The level that it pinned."},
    {.name = "rules", .name_length = 5, .type = &a_rules, .offset = offsetof(msg_world, rules),
     .low = -INFINITY, .high = INFINITY, .always = true, .holds_defaults = true,
     .help = "Its rules."},
    {.name = "lane", .name_length = 4, .type = &a_lane_settings,
     .offset = offsetof(msg_world, lane), .low = -INFINITY, .high = INFINITY, .always = true,
     .holds_defaults = true, .help = "Its lane settings."},
    {.name = "actors", .name_length = 6, .type = &a_actor_list,
     .offset = offsetof(msg_world, actors), .low = -INFINITY, .high = INFINITY, .required = true,
     .holds_defaults = true, .help = "In order of id."},
    {.name = "obstacles", .name_length = 9, .type = &a_obstacle_list,
     .offset = offsetof(msg_world, obstacles), .low = -INFINITY, .high = INFINITY, .required = true,
     .holds_defaults = true, .help = "In order of id."},
    {.name = "hash", .name_length = 4, .type = &a_text, .offset = offsetof(msg_world, hash),
     .low = -INFINITY, .high = INFINITY,
     .help = "Worlds that share it will behave the same, under one `sim_version`."},
    {.name = "sim_version", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_world, sim_version), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Rises with each release that can alter an outcome."},
    {.name = "hosting", .name_length = 7, .type = &a_hosting,
     .offset = offsetof(msg_world, hosting), .low = -INFINITY, .high = INFINITY, .required = true,
     .is_inline = true, .holds_defaults = true, .help = "How the daemon keeps it."},
    {.name = "node", .name_length = 4, .type = &a_node, .offset = offsetof(msg_world, node),
     .low = -INFINITY, .high = INFINITY,
     .help = "The daemon that holds it, if that has a name or advertises a URL."},
    {.name = "recording", .name_length = 9, .type = &a_recording_state,
     .offset = offsetof(msg_world, recording), .low = -INFINITY, .high = INFINITY,
     .help = "Absent without `record`."},
    {.name = "arsenal", .name_length = 7, .type = &a_arsenal,
     .offset = offsetof(msg_world, arsenal), .low = -INFINITY, .high = INFINITY, .as_written = true,
     .holds_defaults = true, .help = "Its own definitions, as they were written."},
};
static void fill_world(void *message)
{
    msg_world *m = message;
    if (!m->has.seed)
        m->seed = (const int64_t){0};
    if (!m->has.frame)
        m->frame = (const msg_frame){FRAME_DEFAULT};
}
static const uint16_t world_other_defaults[] = {7, 8, 9, 10, 13, 16};
const message_type msg_world_type = {.name = "world", .size = sizeof(msg_world),
    .has_offset = offsetof(msg_world, has), .fields = world_fields, .field_count = 17,
    .fill_fixed_defaults = fill_world, .other_defaults = world_other_defaults,
    .other_default_count = 6, .help = "A world as it is now."};

static const message_field world_update_fields[] = {
    {.name = "rules", .name_length = 5, .type = &a_rules,
     .offset = offsetof(msg_world_update, rules), .low = -INFINITY, .high = INFINITY,
     .deferred = true, .holds_defaults = true, .help = "Merged into its rules."},
    {.name = "lane", .name_length = 4, .type = &a_lane_settings,
     .offset = offsetof(msg_world_update, lane), .low = -INFINITY, .high = INFINITY,
     .deferred = true, .holds_defaults = true, .help = "Merged into its lane settings."},
    {.name = "arsenal", .name_length = 7, .type = &a_arsenal,
     .offset = offsetof(msg_world_update, arsenal), .low = -INFINITY, .high = INFINITY,
     .deferred = true, .holds_defaults = true, .help = "Merged into its definitions."},
    {.name = "id", .name_length = 2, .type = &a_text, .offset = offsetof(msg_world_update, id),
     .low = -INFINITY, .high = INFINITY, .read_only = true,
     .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "epoch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_world_update, epoch),
     .low = -INFINITY, .high = INFINITY, .read_only = true,
     .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "hash", .name_length = 4, .type = &a_text, .offset = offsetof(msg_world_update, hash),
     .low = -INFINITY, .high = INFINITY, .read_only = true,
     .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "level_digest", .name_length = 12, .type = &a_text,
     .offset = offsetof(msg_world_update, level_digest), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "sim_version", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_world_update, sim_version), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored, so that a world that was read can be sent again."},
    {.name = "seed", .name_length = 4, .type = &a_int, .offset = offsetof(msg_world_update, seed),
     .low = -INFINITY, .high = INFINITY, .read_only = true, .help = "Ignored here."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_world_update, time),
     .low = -4000000000.0, .high = 4000000000.0, .unit = UNIT_SECONDS, .read_only = true,
     .help = "Ignored here."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_world_update, frame), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored here."},
    {.name = "level", .name_length = 5, .type = &a_name,
     .offset = offsetof(msg_world_update, level), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored here."},
    {.name = "actors", .name_length = 6, .type = &a_actor_list,
     .offset = offsetof(msg_world_update, actors), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .holds_defaults = true, .help = "Ignored here."},
    {.name = "obstacles", .name_length = 9, .type = &a_obstacle_list,
     .offset = offsetof(msg_world_update, obstacles), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .holds_defaults = true, .help = "Ignored here."},
    {.name = "record", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_world_update, record), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored here."},
    {.name = "idle_timeout", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_world_update, idle_timeout), .low = 0.0, .high = 31622400.0,
     .unit = UNIT_SECONDS, .read_only = true, .help = "Ignored here."},
    {.name = "clock", .name_length = 5, .type = &a_clock_mode,
     .offset = offsetof(msg_world_update, clock), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored here."},
    {.name = "tick_rate", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_world_update, tick_rate), .low = 1.0, .high = 1000.0,
     .unit = UNIT_PER_SECOND, .read_only = true, .help = "Ignored here."},
    {.name = "node", .name_length = 4, .type = &a_node, .offset = offsetof(msg_world_update, node),
     .low = -INFINITY, .high = INFINITY, .read_only = true, .help = "Ignored."},
    {.name = "recording", .name_length = 9, .type = &a_recording_state,
     .offset = offsetof(msg_world_update, recording), .low = -INFINITY, .high = INFINITY,
     .read_only = true, .help = "Ignored."},
    {.name = "if_epoch", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_world_update, if_epoch), .low = 1.0, .high = 9007199254740991.0,
     .help = "Only if this is still the world's `epoch`; otherwise 409 `replaced`."},
    {.name = "if_tuning_hash", .name_length = 14, .type = &a_text,
     .offset = offsetof(msg_world_update, if_tuning_hash), .low = -INFINITY, .high = 32.0,
     .help = "Only if this is still a view's `tuning_hash`; otherwise 409 `changed`."},
};
static const uint16_t world_update_other_defaults[] = {12, 13};
const message_type msg_world_update_type = {.name = "world_update",
    .size = sizeof(msg_world_update), .has_offset = offsetof(msg_world_update, has),
    .fields = world_update_fields, .field_count = 22, .other_defaults = world_update_other_defaults,
    .other_default_count = 2, .merges = true, .unset_offset = offsetof(msg_world_update, unset),
    .help = "Changes to a running world."};

static const message_field world_delete_fields[] = {
    {.name = "if_hash", .name_length = 7, .type = &a_text,
     .offset = offsetof(msg_world_delete, if_hash), .low = -INFINITY, .high = 32.0,
     .help = "Only if this is still its `hash`; otherwise 409 `changed`."},
    {.name = "if_epoch", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_world_delete, if_epoch), .low = 1.0, .high = 9007199254740991.0,
     .help = "Only if this is still the world's `epoch`; otherwise 409 `replaced`."},
    {.name = "brief", .name_length = 5, .type = &a_bool,
     .offset = offsetof(msg_world_delete, brief), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false},
     .help = "Answer faster, with no `hash`, actors or obstacles, and zeros for its `seed`, `rules` and `lane`."},
};
static void fill_world_delete(void *message)
{
    msg_world_delete *m = message;
    if (!m->has.brief)
        m->brief = (const bool){false};
}
const message_type msg_world_delete_type = {.name = "world_delete",
    .size = sizeof(msg_world_delete), .has_offset = offsetof(msg_world_delete, has),
    .fields = world_delete_fields, .field_count = 3, .fill_fixed_defaults = fill_world_delete,
    .help = "When a world may be deleted, and what is answered."};

static const enum_type action_choices = {"action", msg_action_names, ACTION_COUNT};
static const value_type a_action = {.kind = VALUE_ENUM, .size = sizeof(msg_action),
    .packed_size = 4, .choices = &action_choices};
static const message_field command_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int, .offset = offsetof(msg_command, actor),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 8,
     .help = "Who does it. A `spawn` or a `detonate` needs none."},
    {.name = "do", .name_length = 2, .type = &a_action, .offset = offsetof(msg_command, action),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 16,
     .help = "What. A tick's commands must say."},
    {.name = "at", .name_length = 2, .type = &a_real, .offset = offsetof(msg_command, at),
     .low = -4000000000.0, .high = 4000000000.0, .packed_offset = 20, .unit = UNIT_SECONDS,
     .help = "When, within the tick; by default at its end."},
    {.name = "mode", .name_length = 4, .type = &a_int, .offset = offsetof(msg_command, mode),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 28, .default_value = &(const int64_t){0},
     .help = "The weapon's mode."},
    {.name = "weapon", .name_length = 6, .type = &a_name, .offset = offsetof(msg_command, weapon),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 36, .help = "For `switch` and `give`."},
    {.name = "ammo", .name_length = 4, .type = &a_int, .offset = offsetof(msg_command, ammo),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 40,
     .help = "For `give`: rounds to add to the reserve."},
    {.name = "amount", .name_length = 6, .type = &a_real, .offset = offsetof(msg_command, amount),
     .low = 0.0, .high = 1000000000000.0, .packed_offset = 48,
     .help = "For `damage`: health to take."},
    {.name = "bullet", .name_length = 6, .type = &a_name, .offset = offsetof(msg_command, bullet),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 56,
     .help = "For `spawn`: what to launch. For `detonate`: only these."},
    {.name = "origin", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_command, origin),
     .low = -100000.0, .high = 100000.0, .packed_offset = 60, .unit = UNIT_LENGTH,
     .help = "For `spawn`: where; by default the actor's muzzle."},
    {.name = "aim", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_command, aim),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .packed_offset = 84,
     .unit = UNIT_DIRECTION, .help = "Shoot this way instead of along the actor's aim."},
    {.name = "point", .name_length = 5, .type = &a_vec3, .offset = offsetof(msg_command, point),
     .low = -100000.0, .high = 100000.0, .packed_offset = 108, .unit = UNIT_LENGTH,
     .help = "Or at this place, allowing for gravity."},
    {.name = "target", .name_length = 6, .type = &a_int, .offset = offsetof(msg_command, target),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 132,
     .help = "Or at this actor's centre, led and allowing for gravity."},
    {.name = "arc", .name_length = 3, .type = &a_arc, .offset = offsetof(msg_command, arc),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 140,
     .default_value = &(const msg_arc){ARC_LOW},
     .help = "The ballistic path to `point` or `target`."},
    {.name = "lock", .name_length = 4, .type = &a_int, .offset = offsetof(msg_command, lock),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 144,
     .help = "Whom to home on; by default `target`."},
    {.name = "rewind", .name_length = 6, .type = &a_real, .offset = offsetof(msg_command, rewind),
     .low = 0.0, .high = 86400.0, .packed_offset = 152, .unit = UNIT_SECONDS,
     .help = "Replaces the actor's `rewind`."},
    {.name = "prediction", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_command, prediction), .low = -9007199254740991.0,
     .high = 9007199254740991.0, .packed_offset = 160,
     .help = "The client's id for what it has drawn."},
    {.name = "only_if_clear", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_command, only_if_clear), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 168, .default_value = &(const bool){false},
     .help = "Make a flight check before every shot."},
    {.name = "zone", .name_length = 4, .type = &a_text, .offset = offsetof(msg_command, zone),
     .low = -INFINITY, .high = 256.0, .packed_offset = 169,
     .help = "Aim at this zone of `target` instead of its centre."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_command, direction), .low = -1000000000000000.0,
     .high = 1000000000000000.0, .packed_offset = 173,
     .help = "For `move`: which way, as seen from above. Zero or none stops."},
    {.name = "run", .name_length = 3, .type = &a_bool, .offset = offsetof(msg_command, run),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 197,
     .help = "For `move`: at `run_speed` instead of `walk_speed`."},
    {.name = "jump", .name_length = 4, .type = &a_bool, .offset = offsetof(msg_command, jump),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 198,
     .help = "For `move`: jump once, as soon as it is on the ground."},
    {.name = "if_epoch", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_command, if_epoch), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 199,
     .help = "Only if this is still the world's `epoch`; otherwise 409 `replaced`."},
    {.name = "advice", .name_length = 6, .type = &a_bool, .offset = offsetof(msg_command, advice),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 207,
     .default_value = &(const bool){false},
     .help = "A withheld shot also gets `seconds_until_fire` and a `sidestep`."},
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_command, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 208, .help = "For `detonate`: only this one."},
};
static void fill_command(void *message)
{
    msg_command *m = message;
    if (!m->has.mode)
        m->mode = (const int64_t){0};
    if (!m->has.arc)
        m->arc = (const msg_arc){ARC_LOW};
    if (!m->has.only_if_clear)
        m->only_if_clear = (const bool){false};
    if (!m->has.advice)
        m->advice = (const bool){false};
}
const message_type msg_command_type = {.name = "command", .size = sizeof(msg_command),
    .has_offset = offsetof(msg_command, has), .fields = command_fields, .field_count = 24,
    .fill_fixed_defaults = fill_command, .packed.written = 0x411008,
    .help = "Something for an actor to do."};

static const message_field sight_query_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int, .offset = offsetof(msg_sight_query, actor),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 8, .required = true,
     .help = "Who looks."},
    {.name = "fov", .name_length = 3, .type = &a_real, .offset = offsetof(msg_sight_query, fov),
     .low = 0.0, .high = 360.0, .packed_offset = 16, .default_value = &(const double){360},
     .unit = UNIT_DEGREES, .help = "The whole angle of his cone of view."},
    {.name = "range", .name_length = 5, .type = &a_real, .offset = offsetof(msg_sight_query, range),
     .low = 0.0, .high = 400000.0, .packed_offset = 24, .default_value = &(const double){1000},
     .unit = UNIT_LENGTH, .help = "How far he sees."},
    {.name = "aim", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_sight_query, aim),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .packed_offset = 32,
     .unit = UNIT_DIRECTION, .help = "Which way he looks; by default along his aim."},
    {.name = "origin", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_sight_query, origin), .low = -100000.0, .high = 100000.0,
     .packed_offset = 56, .unit = UNIT_LENGTH, .help = "Replaces his eye."},
};
static void fill_sight_query(void *message)
{
    msg_sight_query *m = message;
    if (!m->has.fov)
        m->fov = (const double){360};
}
static const uint16_t sight_query_other_defaults[] = {2};
const message_type msg_sight_query_type = {.name = "sight_query", .size = sizeof(msg_sight_query),
    .has_offset = offsetof(msg_sight_query, has), .fields = sight_query_fields, .field_count = 5,
    .fill_fixed_defaults = fill_sight_query, .other_defaults = sight_query_other_defaults,
    .other_default_count = 1, .packed.required = 0x1, .packed.written = 0x7,
    .help = "Whom does an actor see?"};

static const message_field odds_query_fields[] = {
    {.name = "shooter", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_odds_query, shooter), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 8, .required = true, .help = "Who would fire."},
    {.name = "target", .name_length = 6, .type = &a_int, .offset = offsetof(msg_odds_query, target),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 16,
     .help = "The actor to shoot at. Give this or `point`."},
    {.name = "point", .name_length = 5, .type = &a_vec3, .offset = offsetof(msg_odds_query, point),
     .low = -100000.0, .high = 100000.0, .packed_offset = 24, .unit = UNIT_LENGTH,
     .help = "The place to shoot at."},
    {.name = "origin", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_odds_query, origin), .low = -100000.0, .high = 100000.0,
     .packed_offset = 48, .unit = UNIT_LENGTH, .help = "Replaces the muzzle."},
    {.name = "weapon", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_odds_query, weapon), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 72, .help = "By default the one held."},
    {.name = "mode", .name_length = 4, .type = &a_int, .offset = offsetof(msg_odds_query, mode),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 76, .default_value = &(const int64_t){0},
     .help = "The weapon's mode."},
    {.name = "arc", .name_length = 3, .type = &a_arc, .offset = offsetof(msg_odds_query, arc),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 84,
     .default_value = &(const msg_arc){ARC_LOW}, .help = "The ballistic path."},
    {.name = "zone", .name_length = 4, .type = &a_text, .offset = offsetof(msg_odds_query, zone),
     .low = -INFINITY, .high = 256.0, .packed_offset = 88,
     .help = "Aim at this zone of the target instead of its centre."},
    {.name = "samples", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_odds_query, samples), .low = 1.0, .high = 100000.0, .packed_offset = 92,
     .default_value = &(const int64_t){100}, .help = "How many draws of spread and recoil."},
    {.name = "shots", .name_length = 5, .type = &a_int, .offset = offsetof(msg_odds_query, shots),
     .low = 1.0, .high = 10000.0, .packed_offset = 100,
     .help = "Shots in a row in each draw; by default a burst's, or 1."},
};
static void fill_odds_query(void *message)
{
    msg_odds_query *m = message;
    if (!m->has.mode)
        m->mode = (const int64_t){0};
    if (!m->has.arc)
        m->arc = (const msg_arc){ARC_LOW};
    if (!m->has.samples)
        m->samples = (const int64_t){100};
}
const message_type msg_odds_query_type = {.name = "odds_query", .size = sizeof(msg_odds_query),
    .has_offset = offsetof(msg_odds_query, has), .fields = odds_query_fields, .field_count = 10,
    .fill_fixed_defaults = fill_odds_query, .packed.required = 0x1, .packed.written = 0x161,
    .help = "What would a pull of the trigger do?"};

static const message_field threat_query_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int, .offset = offsetof(msg_threat_query, actor),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 8, .required = true, .help = "Who."},
    {.name = "horizon", .name_length = 7, .type = &a_real,
     .offset = offsetof(msg_threat_query, horizon), .low = 0.0, .high = 60.0, .packed_offset = 16,
     .default_value = &(const double){2}, .unit = UNIT_SECONDS, .help = "How far ahead to look."},
    {.name = "advice", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_threat_query, advice), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 24, .default_value = &(const bool){true},
     .help = "Whether to look for a `dodge`."},
};
static void fill_threat_query(void *message)
{
    msg_threat_query *m = message;
    if (!m->has.horizon)
        m->horizon = (const double){2};
    if (!m->has.advice)
        m->advice = (const bool){true};
}
const message_type msg_threat_query_type = {.name = "threat_query",
    .size = sizeof(msg_threat_query), .has_offset = offsetof(msg_threat_query, has),
    .fields = threat_query_fields, .field_count = 3, .fill_fixed_defaults = fill_threat_query,
    .packed.required = 0x1, .packed.written = 0x7,
    .help = "Which of the bullets in flight will harm an actor?"};

static const value_type a_int_list_other_other = {.kind = VALUE_LIST, .size = sizeof(msg_int_list),
    .packed_size = 4, .item = &a_int, .max_items = 0, .stride = sizeof(int64_t)};
static const value_type a_command = {.kind = VALUE_MESSAGE, .size = sizeof(msg_command),
    .packed_size = 4, .message = &msg_command_type};
static const value_type a_command_list = {.kind = VALUE_LIST, .size = sizeof(msg_command_list),
    .packed_size = 4, .item = &a_command, .max_items = 0, .stride = sizeof(msg_command)};
static const value_type a_event_type_flags = {.kind = VALUE_FLAGS, .size = sizeof(uint32_t),
    .packed_size = 4, .choices = &event_type_choices};
static const value_type a_sight_query = {.kind = VALUE_MESSAGE, .size = sizeof(msg_sight_query),
    .packed_size = 4, .message = &msg_sight_query_type};
static const value_type a_sight_query_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_sight_query_list), .packed_size = 4, .item = &a_sight_query, .max_items = 0,
    .stride = sizeof(msg_sight_query)};
static const value_type a_odds_query = {.kind = VALUE_MESSAGE, .size = sizeof(msg_odds_query),
    .packed_size = 4, .message = &msg_odds_query_type};
static const value_type a_odds_query_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_odds_query_list), .packed_size = 4, .item = &a_odds_query, .max_items = 0,
    .stride = sizeof(msg_odds_query)};
static const value_type a_threat_query = {.kind = VALUE_MESSAGE, .size = sizeof(msg_threat_query),
    .packed_size = 4, .message = &msg_threat_query_type};
static const value_type a_threat_query_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_threat_query_list), .packed_size = 4, .item = &a_threat_query,
    .max_items = 0, .stride = sizeof(msg_threat_query)};
static const message_field tick_fields[] = {
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_tick, time),
     .low = -4000000000.0, .high = 4000000000.0, .packed_offset = 8, .unit = UNIT_SECONDS,
     .help = "Advance to this time."},
    {.name = "dt", .name_length = 2, .type = &a_real, .offset = offsetof(msg_tick, dt),
     .low = -4000000000.0, .high = 4000000000.0, .packed_offset = 16, .unit = UNIT_SECONDS,
     .help = "Or by this much. With neither, the clock stands."},
    {.name = "actors", .name_length = 6, .type = &a_actor_list,
     .offset = offsetof(msg_tick, actors), .low = -INFINITY, .high = INFINITY, .packed_offset = 24,
     .deferred = true, .holds_defaults = true, .help = "Actors to create or update."},
    {.name = "remove_actors", .name_length = 13, .type = &a_int_list_other_other,
     .offset = offsetof(msg_tick, remove_actors), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 28, .help = "Ids of actors that leave; unknown ones are ignored."},
    {.name = "obstacles", .name_length = 9, .type = &a_obstacle_list,
     .offset = offsetof(msg_tick, obstacles), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 32, .deferred = true, .holds_defaults = true,
     .help = "Obstacles to create or update."},
    {.name = "remove_obstacles", .name_length = 16, .type = &a_int_list_other_other,
     .offset = offsetof(msg_tick, remove_obstacles), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 36, .help = "Ids of obstacles that go; unknown ones are ignored."},
    {.name = "commands", .name_length = 8, .type = &a_command_list,
     .offset = offsetof(msg_tick, commands), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 40, .deferred = true, .holds_defaults = true,
     .help = "Each runs at its `at`."},
    {.name = "lanes", .name_length = 5, .type = &a_lane_query_list,
     .offset = offsetof(msg_tick, lanes), .low = -INFINITY, .high = INFINITY, .packed_offset = 44,
     .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "after", .name_length = 5, .type = &a_int, .offset = offsetof(msg_tick, after),
     .low = 0.0, .high = INFINITY, .packed_offset = 48,
     .help = "Return every event after this `seq`, not only this call's."},
    {.name = "resync", .name_length = 6, .type = &a_bool, .offset = offsetof(msg_tick, resync),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 56, .default_value = &(const bool){false},
     .help = "Jump the clock without simulating."},
    {.name = "event_types", .name_length = 11, .type = &a_event_type_flags,
     .offset = offsetof(msg_tick, event_types), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 57, .help = "The events that the reply carries; by default all."},
    {.name = "if_epoch", .name_length = 8, .type = &a_int, .offset = offsetof(msg_tick, if_epoch),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 61,
     .help = "Only if this is still the world's `epoch`; otherwise 409 `replaced`."},
    {.name = "continuous", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_tick, continuous), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 69,
     .help = "The clock is moved by other ticks, so a new place ends a move made since the last one, and is no jump. A realtime world sets this itself."},
    {.name = "sights", .name_length = 6, .type = &a_sight_query_list,
     .offset = offsetof(msg_tick, sights), .low = -INFINITY, .high = INFINITY, .packed_offset = 70,
     .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "odds", .name_length = 4, .type = &a_odds_query_list,
     .offset = offsetof(msg_tick, odds), .low = -INFINITY, .high = INFINITY, .packed_offset = 74,
     .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "threats", .name_length = 7, .type = &a_threat_query_list,
     .offset = offsetof(msg_tick, threats), .low = -INFINITY, .high = INFINITY, .packed_offset = 78,
     .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "statuses", .name_length = 8, .type = &a_int_list_other_other,
     .offset = offsetof(msg_tick, statuses), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 82, .help = "Ids of actors whose health and weapon the reply tells."},
};
static void fill_tick(void *message)
{
    msg_tick *m = message;
    if (!m->has.resync)
        m->resync = (const bool){false};
}
const message_type msg_tick_type = {.name = "tick", .size = sizeof(msg_tick),
    .has_offset = offsetof(msg_tick, has), .fields = tick_fields, .field_count = 17,
    .fill_fixed_defaults = fill_tick, .packed.written = 0x200,
    .help = "Poses and commands for one span of time."};

static const message_field command_result_fields[] = {
    {.name = "accepted", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_command_result, accepted), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "Whether it was."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_command_result, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 9, .help = "Why it was not carried out; absent if it was."},
    {.name = "detail", .name_length = 6, .type = &a_text,
     .offset = offsetof(msg_command_result, detail), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 13, .help = "For an impossible value: which field, and what it may hold."},
    {.name = "ready_in", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_command_result, ready_in), .low = 0.0, .high = 86400.0,
     .packed_offset = 17, .unit = UNIT_SECONDS,
     .help = "How long until the weapon can shoot, if it cannot now."},
    {.name = "lane_result", .name_length = 11, .type = &a_lane_result,
     .offset = offsetof(msg_command_result, lane_result), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 25, .help = "For `lane_blocked`: what the check found."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_command_result, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 29, .help = "The first shot that it let off, if that was within this call."},
};
const message_type msg_command_result_type = {.name = "command_result",
    .size = sizeof(msg_command_result), .has_offset = offsetof(msg_command_result, has),
    .fields = command_result_fields, .field_count = 6, .packed.required = 0x1,
    .packed.written = 0x1, .help = "Whether a command was taken."};

static const message_field rejection_fields[] = {
    {.name = "pointer", .name_length = 7, .type = &a_text,
     .offset = offsetof(msg_rejection, pointer), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "The JSON Pointer of the value at fault."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_rejection, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 12, .required = true, .help = "Why."},
    {.name = "detail", .name_length = 6, .type = &a_text, .offset = offsetof(msg_rejection, detail),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 16, .required = true,
     .help = "What it may hold."},
};
const message_type msg_rejection_type = {.name = "rejection", .size = sizeof(msg_rejection),
    .has_offset = offsetof(msg_rejection, has), .fields = rejection_fields, .field_count = 3,
    .packed.required = 0x7, .packed.written = 0x7, .help = "An entry of a tick that was skipped."};

static const message_field sighting_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int, .offset = offsetof(msg_sighting, actor),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 8, .required = true, .help = "Who."},
    {.name = "distance", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_sighting, distance), .low = 0.0, .high = 400000.0, .packed_offset = 16,
     .unit = UNIT_LENGTH, .required = true, .help = "From the eye to his centre."},
    {.name = "exposure", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_sighting, exposure), .low = 0.0, .high = 1.0, .packed_offset = 24,
     .required = true, .help = "The share of him that shows."},
};
const message_type msg_sighting_type = {.name = "sighting", .size = sizeof(msg_sighting),
    .has_offset = offsetof(msg_sighting, has), .fields = sighting_fields, .field_count = 3,
    .packed.required = 0x7, .packed.written = 0x7, .help = "Someone who is seen."};

static const value_type a_sighting = {.kind = VALUE_MESSAGE, .size = sizeof(msg_sighting),
    .packed_size = 4, .message = &msg_sighting_type};
static const value_type a_sighting_list = {.kind = VALUE_LIST, .size = sizeof(msg_sighting_list),
    .packed_size = 4, .item = &a_sighting, .max_items = 0, .stride = sizeof(msg_sighting)};
static const message_field sight_result_fields[] = {
    {.name = "seen", .name_length = 4, .type = &a_sighting_list,
     .offset = offsetof(msg_sight_result, seen), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .help = "Living non-friends, nearest first."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_sight_result, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 12, .help = "Why it was not carried out; absent if it was."},
    {.name = "detail", .name_length = 6, .type = &a_text,
     .offset = offsetof(msg_sight_result, detail), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .help = "For an impossible value: which field, and what it may hold."},
};
const message_type msg_sight_result_type = {.name = "sight_result",
    .size = sizeof(msg_sight_result), .has_offset = offsetof(msg_sight_result, has),
    .fields = sight_result_fields, .field_count = 3,
    .help = "Whom an actor sees, or the `reason` for no answer."};

static const message_field odds_result_fields[] = {
    {.name = "hit_chance", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_odds_result, hit_chance), .low = 0.0, .high = 1.0, .packed_offset = 8,
     .help = "That the target is hit or, with a `point`, that any non-friend is."},
    {.name = "kill_chance", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_odds_result, kill_chance), .low = 0.0, .high = 1.0, .packed_offset = 16,
     .help = "That he is killed."},
    {.name = "friend_chance", .name_length = 13, .type = &a_real,
     .offset = offsetof(msg_odds_result, friend_chance), .low = 0.0, .high = 1.0,
     .packed_offset = 24, .help = "That a friend is harmed."},
    {.name = "self_chance", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_odds_result, self_chance), .low = 0.0, .high = 1.0, .packed_offset = 32,
     .help = "That the shooter is."},
    {.name = "damage", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_odds_result, damage), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 40,
     .help = "The mean damage to the target or those non-friends, before armour."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_odds_result, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 48, .help = "Why it was not carried out; absent if it was."},
    {.name = "detail", .name_length = 6, .type = &a_text,
     .offset = offsetof(msg_odds_result, detail), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 52, .help = "For an impossible value: which field, and what it may hold."},
};
const message_type msg_odds_result_type = {.name = "odds_result", .size = sizeof(msg_odds_result),
    .has_offset = offsetof(msg_odds_result, has), .fields = odds_result_fields, .field_count = 7,
    .help = "A shot's odds, or the `reason` that there are none."};

static const message_field threat_fields[] = {
    {.name = "seconds", .name_length = 7, .type = &a_real, .offset = offsetof(msg_threat, seconds),
     .low = 0.0, .high = 86400.0, .packed_offset = 8, .unit = UNIT_SECONDS, .required = true,
     .help = "From now."},
    {.name = "damage", .name_length = 6, .type = &a_real, .offset = offsetof(msg_threat, damage),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 16, .required = true,
     .help = "Before armour."},
    {.name = "kind", .name_length = 4, .type = &a_hit_kind, .offset = offsetof(msg_threat, kind),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 24, .required = true,
     .help = "How he is hit."},
    {.name = "bullet", .name_length = 6, .type = &a_name, .offset = offsetof(msg_threat, bullet),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 28, .required = true,
     .help = "The bullet's definition."},
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_threat, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 32, .help = "Absent for a child that has yet to be launched."},
    {.name = "shot_id", .name_length = 7, .type = &a_int, .offset = offsetof(msg_threat, shot_id),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 40, .required = true,
     .help = "The shot or spawn that began it."},
    {.name = "attacker", .name_length = 8, .type = &a_int, .offset = offsetof(msg_threat, attacker),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 48, .help = "Who fired it."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_threat, direction), .low = -1000000000000000.0,
     .high = 1000000000000000.0, .packed_offset = 56, .unit = UNIT_DIRECTION, .required = true,
     .help = "The way that the hit will travel."},
};
const message_type msg_threat_type = {.name = "threat", .size = sizeof(msg_threat),
    .has_offset = offsetof(msg_threat, has), .fields = threat_fields, .field_count = 8,
    .packed.required = 0xaf, .packed.written = 0xaf, .help = "A hit that is coming."};

static const value_type a_threat = {.kind = VALUE_MESSAGE, .size = sizeof(msg_threat),
    .packed_size = 4, .message = &msg_threat_type};
static const value_type a_threat_list = {.kind = VALUE_LIST, .size = sizeof(msg_threat_list),
    .packed_size = 4, .item = &a_threat, .max_items = 0, .stride = sizeof(msg_threat)};
static const message_field threat_result_fields[] = {
    {.name = "incoming", .name_length = 8, .type = &a_threat_list,
     .offset = offsetof(msg_threat_result, incoming), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .help = "Soonest first."},
    {.name = "dodge", .name_length = 5, .type = &a_vec3,
     .offset = offsetof(msg_threat_result, dodge), .low = -100000.0, .high = 100000.0,
     .packed_offset = 12, .unit = UNIT_LENGTH,
     .help = "If anything is: a step after which nothing harms him; zero if none was found."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_threat_result, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 36, .help = "Why it was not carried out; absent if it was."},
    {.name = "detail", .name_length = 6, .type = &a_text,
     .offset = offsetof(msg_threat_result, detail), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 40, .help = "For an impossible value: which field, and what it may hold."},
};
const message_type msg_threat_result_type = {.name = "threat_result",
    .size = sizeof(msg_threat_result), .has_offset = offsetof(msg_threat_result, has),
    .fields = threat_result_fields, .field_count = 4,
    .help = "What is coming, or the `reason` for no answer."};

static const message_field actor_status_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_actor_status, id),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 8, .required = true, .help = "As given."},
    {.name = "alive", .name_length = 5, .type = &a_bool,
     .offset = offsetof(msg_actor_status, alive), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .help = "Whether he is."},
    {.name = "health", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_actor_status, health), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 17, .help = "Now."},
    {.name = "armor", .name_length = 5, .type = &a_real,
     .offset = offsetof(msg_actor_status, armor), .low = 0.0, .high = 1000000000000.0,
     .packed_offset = 25, .help = "Now."},
    {.name = "held", .name_length = 4, .type = &a_name, .offset = offsetof(msg_actor_status, held),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 33,
     .help = "The weapon in hand. Without one, the rest are absent."},
    {.name = "ammo", .name_length = 4, .type = &a_int, .offset = offsetof(msg_actor_status, ammo),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 37, .help = "Rounds in its magazine."},
    {.name = "reserve", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_actor_status, reserve), .low = -1.0, .high = 1000000000.0,
     .packed_offset = 45, .help = "Spare rounds; -1 is endless."},
    {.name = "ready_in", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_actor_status, ready_in), .low = 0.0, .high = 86400.0,
     .packed_offset = 53, .unit = UNIT_SECONDS,
     .help = "How long until its first mode can shoot; absent if it never can as things stand."},
    {.name = "reason", .name_length = 6, .type = &a_reason,
     .offset = offsetof(msg_actor_status, reason), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 61, .help = "Why it was not carried out; absent if it was."},
};
const message_type msg_actor_status_type = {.name = "actor_status",
    .size = sizeof(msg_actor_status), .has_offset = offsetof(msg_actor_status, has),
    .fields = actor_status_fields, .field_count = 9, .packed.required = 0x1, .packed.written = 0x1,
    .help = "How an actor stands, or the `reason` for no answer."};

static const value_type a_command_result = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_command_result), .packed_size = 4, .message = &msg_command_result_type};
static const value_type a_command_result_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_command_result_list), .packed_size = 4, .item = &a_command_result,
    .max_items = 0, .stride = sizeof(msg_command_result)};
static const value_type a_rejection = {.kind = VALUE_MESSAGE, .size = sizeof(msg_rejection),
    .packed_size = 4, .message = &msg_rejection_type};
static const value_type a_rejection_list = {.kind = VALUE_LIST, .size = sizeof(msg_rejection_list),
    .packed_size = 4, .item = &a_rejection, .max_items = 0, .stride = sizeof(msg_rejection)};
static const value_type a_driven_pose = {.kind = VALUE_MESSAGE, .size = sizeof(msg_driven_pose),
    .packed_size = 4, .message = &msg_driven_pose_type};
static const value_type a_driven_pose_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_driven_pose_list), .packed_size = 4, .item = &a_driven_pose, .max_items = 0,
    .stride = sizeof(msg_driven_pose)};
static const value_type a_sight_result = {.kind = VALUE_MESSAGE, .size = sizeof(msg_sight_result),
    .packed_size = 4, .message = &msg_sight_result_type};
static const value_type a_sight_result_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_sight_result_list), .packed_size = 4, .item = &a_sight_result,
    .max_items = 0, .stride = sizeof(msg_sight_result)};
static const value_type a_odds_result = {.kind = VALUE_MESSAGE, .size = sizeof(msg_odds_result),
    .packed_size = 4, .message = &msg_odds_result_type};
static const value_type a_odds_result_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_odds_result_list), .packed_size = 4, .item = &a_odds_result, .max_items = 0,
    .stride = sizeof(msg_odds_result)};
static const value_type a_threat_result = {.kind = VALUE_MESSAGE, .size = sizeof(msg_threat_result),
    .packed_size = 4, .message = &msg_threat_result_type};
static const value_type a_threat_result_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_threat_result_list), .packed_size = 4, .item = &a_threat_result,
    .max_items = 0, .stride = sizeof(msg_threat_result)};
static const value_type a_actor_status = {.kind = VALUE_MESSAGE, .size = sizeof(msg_actor_status),
    .packed_size = 4, .message = &msg_actor_status_type};
static const value_type a_actor_status_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_actor_status_list), .packed_size = 4, .item = &a_actor_status,
    .max_items = 0, .stride = sizeof(msg_actor_status)};
static const message_field tick_reply_fields[] = {
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_tick_reply, time),
     .low = -4000000000.0, .high = 4000000000.0, .packed_offset = 8, .unit = UNIT_SECONDS,
     .required = true, .help = "The clock now."},
    {.name = "events", .name_length = 6, .type = &a_event_list,
     .offset = offsetof(msg_tick_reply, events), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .required = true, .help = "In order of `seq`."},
    {.name = "commands", .name_length = 8, .type = &a_command_result_list,
     .offset = offsetof(msg_tick_reply, commands), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 20, .required = true, .help = "One for each command, in order."},
    {.name = "lanes", .name_length = 5, .type = &a_lane_result_list,
     .offset = offsetof(msg_tick_reply, lanes), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 24, .required = true, .help = "One for each query, in order."},
    {.name = "rejected", .name_length = 8, .type = &a_rejection_list,
     .offset = offsetof(msg_tick_reply, rejected), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 28, .required = true,
     .help = "Actor and obstacle entries that were skipped."},
    {.name = "missed", .name_length = 6, .type = &a_int, .offset = offsetof(msg_tick_reply, missed),
     .low = 0.0, .high = 1000000000.0, .packed_offset = 32,
     .help = "How many events after `after` are no longer retained."},
    {.name = "seq", .name_length = 3, .type = &a_int, .offset = offsetof(msg_tick_reply, seq),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 40, .required = true,
     .help = "Of the world's latest event, carried or not: the next `after`."},
    {.name = "poses", .name_length = 5, .type = &a_driven_pose_list,
     .offset = offsetof(msg_tick_reply, poses), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 48,
     .help = "Of the driven actors, in order of id; absent if there are none."},
    {.name = "epoch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_tick_reply, epoch),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 52,
     .help = "The world's: the next `if_epoch`."},
    {.name = "sights", .name_length = 6, .type = &a_sight_result_list,
     .offset = offsetof(msg_tick_reply, sights), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 60, .help = "One for each query, in order."},
    {.name = "odds", .name_length = 4, .type = &a_odds_result_list,
     .offset = offsetof(msg_tick_reply, odds), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 64, .help = "One for each query, in order."},
    {.name = "threats", .name_length = 7, .type = &a_threat_result_list,
     .offset = offsetof(msg_tick_reply, threats), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 68, .help = "One for each query, in order."},
    {.name = "statuses", .name_length = 8, .type = &a_actor_status_list,
     .offset = offsetof(msg_tick_reply, statuses), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 72, .help = "One for each id, in order, as the tick left them."},
};
const message_type msg_tick_reply_type = {.name = "tick_reply", .size = sizeof(msg_tick_reply),
    .has_offset = offsetof(msg_tick_reply, has), .fields = tick_reply_fields, .field_count = 13,
    .packed.required = 0x5f, .packed.written = 0x5f, .help = "What happened in a tick."};

static const message_field command_reply_fields[] = {
    {.name = "result", .name_length = 6, .type = &a_command_result,
     .offset = offsetof(msg_command_reply, result), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .is_inline = true, .help = "Its result."},
    {.name = "events", .name_length = 6, .type = &a_event_list,
     .offset = offsetof(msg_command_reply, events), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 12, .required = true, .help = "In order of `seq`."},
};
const message_type msg_command_reply_type = {.name = "command_reply",
    .size = sizeof(msg_command_reply), .has_offset = offsetof(msg_command_reply, has),
    .fields = command_reply_fields, .field_count = 2, .packed.required = 0x3, .packed.written = 0x3,
    .help = "One command's result and what it caused."};

static const message_field live_bullet_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_live_bullet, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .required = true, .help = "Never reused."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_live_bullet, bullet), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The bullet's definition."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_live_bullet, position), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Now."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_live_bullet, velocity), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_SPEED, .required = true, .help = "Now."},
    {.name = "age", .name_length = 3, .type = &a_real, .offset = offsetof(msg_live_bullet, age),
     .low = 0.0, .high = 86400.0, .unit = UNIT_SECONDS, .required = true,
     .help = "Time since its launch, by which a late client fast-forwards."},
    {.name = "shot_id", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_live_bullet, shot_id), .low = 1.0, .high = 9007199254740991.0,
     .required = true, .help = "The shot or spawn that began it."},
    {.name = "owner", .name_length = 5, .type = &a_int, .offset = offsetof(msg_live_bullet, owner),
     .low = 1.0, .high = 9007199254740991.0, .help = "Who fired it."},
};
const message_type msg_live_bullet_type = {.name = "live_bullet", .size = sizeof(msg_live_bullet),
    .has_offset = offsetof(msg_live_bullet, has), .fields = live_bullet_fields, .field_count = 7,
    .help = "A bullet in flight."};

static const value_type a_live_bullet = {.kind = VALUE_MESSAGE, .size = sizeof(msg_live_bullet),
    .packed_size = 4, .message = &msg_live_bullet_type};
static const value_type a_live_bullet_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_live_bullet_list), .packed_size = 4, .item = &a_live_bullet, .max_items = 0,
    .stride = sizeof(msg_live_bullet)};
static const message_field bullets_reply_fields[] = {
    {.name = "bullets", .name_length = 7, .type = &a_live_bullet_list,
     .offset = offsetof(msg_bullets_reply, bullets), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "In order of `bullet_id`."},
};
const message_type msg_bullets_reply_type = {.name = "bullets_reply",
    .size = sizeof(msg_bullets_reply), .has_offset = offsetof(msg_bullets_reply, has),
    .fields = bullets_reply_fields, .field_count = 1, .help = "The bullets in flight."};

static const message_field ray_fields[] = {
    {.name = "origin", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_ray, origin),
     .low = -100000.0, .high = 100000.0, .packed_offset = 8, .unit = UNIT_LENGTH, .required = true,
     .help = "Where it starts."},
    {.name = "direction", .name_length = 9, .type = &a_vec3, .offset = offsetof(msg_ray, direction),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .packed_offset = 32,
     .unit = UNIT_DIRECTION, .required = true, .help = "Which way it goes."},
    {.name = "range", .name_length = 5, .type = &a_real, .offset = offsetof(msg_ray, range),
     .low = 0.0, .high = 400000.0, .packed_offset = 56, .default_value = &(const double){1000},
     .unit = UNIT_LENGTH, .help = "How far."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_ray, radius),
     .low = 0.0, .high = 100000.0, .packed_offset = 64, .default_value = &(const double){0},
     .unit = UNIT_LENGTH, .help = "Of the sphere."},
    {.name = "rewind", .name_length = 6, .type = &a_real, .offset = offsetof(msg_ray, rewind),
     .low = 0.0, .high = 86400.0, .packed_offset = 72, .default_value = &(const double){0},
     .unit = UNIT_SECONDS, .help = "See actors and obstacles as they were this long ago."},
    {.name = "ignore", .name_length = 6, .type = &a_int_list, .offset = offsetof(msg_ray, ignore),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 80, .help = "Actors to leave out."},
    {.name = "against", .name_length = 7, .type = &a_layer_flags,
     .offset = offsetof(msg_ray, against), .low = -INFINITY, .high = INFINITY, .packed_offset = 84,
     .default_value = &(const uint32_t){1U << LAYER_MAP | 1U << LAYER_ACTORS},
     .help = "What it can meet."},
};
static void fill_ray(void *message)
{
    msg_ray *m = message;
    if (!m->has.radius)
        m->radius = (const double){0};
    if (!m->has.rewind)
        m->rewind = (const double){0};
    if (!m->has.against)
        m->against = (const uint32_t){1U << LAYER_MAP | 1U << LAYER_ACTORS};
}
static const uint16_t ray_other_defaults[] = {2};
const message_type msg_ray_type = {.name = "ray", .size = sizeof(msg_ray),
    .has_offset = offsetof(msg_ray, has), .fields = ray_fields, .field_count = 7,
    .fill_fixed_defaults = fill_ray, .other_defaults = ray_other_defaults, .other_default_count = 1,
    .packed.required = 0x3, .packed.written = 0x5f,
    .help = "A ray, or with a radius a swept sphere."};

static const value_type a_ray = {.kind = VALUE_MESSAGE, .size = sizeof(msg_ray), .packed_size = 4,
    .message = &msg_ray_type};
static const value_type a_ray_list = {.kind = VALUE_LIST, .size = sizeof(msg_ray_list),
    .packed_size = 4, .item = &a_ray, .max_items = 0, .stride = sizeof(msg_ray)};
static const message_field trace_fields[] = {
    {.name = "rays", .name_length = 4, .type = &a_ray_list, .offset = offsetof(msg_trace, rays),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 8, .deferred = true,
     .holds_defaults = true, .help = "Each is answered alone."},
};
const message_type msg_trace_type = {.name = "trace", .size = sizeof(msg_trace),
    .has_offset = offsetof(msg_trace, has), .fields = trace_fields, .field_count = 1,
    .help = "Rays, which harm nobody."};

static const enum_type trace_kind_choices = {"trace_kind", msg_trace_kind_names, TRACE_KIND_COUNT};
static const value_type a_trace_kind = {.kind = VALUE_ENUM, .size = sizeof(msg_trace_kind),
    .packed_size = 4, .choices = &trace_kind_choices};
static const message_field ray_hit_fields[] = {
    {.name = "kind", .name_length = 4, .type = &a_trace_kind, .offset = offsetof(msg_ray_hit, kind),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 8, .required = true,
     .help = "What it was."},
    {.name = "distance", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_ray_hit, distance), .low = 0.0, .high = 100000.0, .packed_offset = 12,
     .unit = UNIT_LENGTH, .help = "How far the ray, or the sphere's centre, went."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_ray_hit, position), .low = -100000.0, .high = 100000.0,
     .packed_offset = 20, .unit = UNIT_LENGTH, .help = "The point touched."},
    {.name = "normal", .name_length = 6, .type = &a_vec3, .offset = offsetof(msg_ray_hit, normal),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .packed_offset = 44,
     .unit = UNIT_DIRECTION, .help = "Facing the ray."},
    {.name = "material", .name_length = 8, .type = &a_text,
     .offset = offsetof(msg_ray_hit, material), .low = -INFINITY, .high = 256.0,
     .packed_offset = 68, .help = "The surface's material, if it has one."},
    {.name = "obstacle", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_ray_hit, obstacle), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 72, .help = "The obstacle, if it was not the level."},
    {.name = "actor", .name_length = 5, .type = &a_int, .offset = offsetof(msg_ray_hit, actor),
     .low = 1.0, .high = 9007199254740991.0, .packed_offset = 80, .help = "The actor."},
    {.name = "zone", .name_length = 4, .type = &a_text, .offset = offsetof(msg_ray_hit, zone),
     .low = -INFINITY, .high = 256.0, .packed_offset = 88, .help = "Where on the actor."},
    {.name = "reason", .name_length = 6, .type = &a_reason, .offset = offsetof(msg_ray_hit, reason),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 92,
     .help = "Why it was not carried out; absent if it was."},
    {.name = "detail", .name_length = 6, .type = &a_text, .offset = offsetof(msg_ray_hit, detail),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 96,
     .help = "For an impossible value: which field, and what it may hold."},
};
const message_type msg_ray_hit_type = {.name = "ray_hit", .size = sizeof(msg_ray_hit),
    .has_offset = offsetof(msg_ray_hit, has), .fields = ray_hit_fields, .field_count = 10,
    .packed.required = 0x1, .packed.written = 0x1, .help = "The first thing that a ray met."};

static const value_type a_ray_hit = {.kind = VALUE_MESSAGE, .size = sizeof(msg_ray_hit),
    .packed_size = 4, .message = &msg_ray_hit_type};
static const value_type a_ray_hit_list = {.kind = VALUE_LIST, .size = sizeof(msg_ray_hit_list),
    .packed_size = 4, .item = &a_ray_hit, .max_items = 0, .stride = sizeof(msg_ray_hit)};
static const message_field trace_reply_fields[] = {
    {.name = "hits", .name_length = 4, .type = &a_ray_hit_list,
     .offset = offsetof(msg_trace_reply, hits), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "One for each ray, in order."},
};
const message_type msg_trace_reply_type = {.name = "trace_reply", .size = sizeof(msg_trace_reply),
    .has_offset = offsetof(msg_trace_reply, has), .fields = trace_reply_fields, .field_count = 1,
    .packed.required = 0x1, .packed.written = 0x1, .help = "What the rays met."};

static const message_field sight_fields[] = {
    {.name = "sights", .name_length = 6, .type = &a_sight_query_list,
     .offset = offsetof(msg_sight, sights), .low = -INFINITY, .high = INFINITY, .packed_offset = 8,
     .deferred = true, .holds_defaults = true, .help = "Each is answered alone."},
};
const message_type msg_sight_type = {.name = "sight", .size = sizeof(msg_sight),
    .has_offset = offsetof(msg_sight, has), .fields = sight_fields, .field_count = 1,
    .help = "Sight queries."};

static const message_field sight_reply_fields[] = {
    {.name = "sights", .name_length = 6, .type = &a_sight_result_list,
     .offset = offsetof(msg_sight_reply, sights), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "One for each query, in order."},
};
const message_type msg_sight_reply_type = {.name = "sight_reply", .size = sizeof(msg_sight_reply),
    .has_offset = offsetof(msg_sight_reply, has), .fields = sight_reply_fields, .field_count = 1,
    .packed.required = 0x1, .packed.written = 0x1, .help = "Who is seen."};

static const message_field odds_fields[] = {
    {.name = "odds", .name_length = 4, .type = &a_odds_query_list,
     .offset = offsetof(msg_odds, odds), .low = -INFINITY, .high = INFINITY, .packed_offset = 8,
     .deferred = true, .holds_defaults = true, .help = "Each is answered alone."},
};
const message_type msg_odds_type = {.name = "odds", .size = sizeof(msg_odds),
    .has_offset = offsetof(msg_odds, has), .fields = odds_fields, .field_count = 1,
    .help = "Odds queries."};

static const message_field odds_reply_fields[] = {
    {.name = "odds", .name_length = 4, .type = &a_odds_result_list,
     .offset = offsetof(msg_odds_reply, odds), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "One for each query, in order."},
};
const message_type msg_odds_reply_type = {.name = "odds_reply", .size = sizeof(msg_odds_reply),
    .has_offset = offsetof(msg_odds_reply, has), .fields = odds_reply_fields, .field_count = 1,
    .packed.required = 0x1, .packed.written = 0x1, .help = "The odds."};

static const message_field threats_fields[] = {
    {.name = "threats", .name_length = 7, .type = &a_threat_query_list,
     .offset = offsetof(msg_threats, threats), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .deferred = true, .holds_defaults = true,
     .help = "Each is answered alone."},
};
const message_type msg_threats_type = {.name = "threats", .size = sizeof(msg_threats),
    .has_offset = offsetof(msg_threats, has), .fields = threats_fields, .field_count = 1,
    .help = "Threat queries."};

static const message_field threats_reply_fields[] = {
    {.name = "threats", .name_length = 7, .type = &a_threat_result_list,
     .offset = offsetof(msg_threats_reply, threats), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "One for each query, in order."},
};
const message_type msg_threats_reply_type = {.name = "threats_reply",
    .size = sizeof(msg_threats_reply), .has_offset = offsetof(msg_threats_reply, has),
    .fields = threats_reply_fields, .field_count = 1, .packed.required = 0x1, .packed.written = 0x1,
    .help = "What is coming."};

static const message_field lane_stats_fields[] = {
    {.name = "checks", .name_length = 6, .type = &a_int, .offset = offsetof(msg_lane_stats, checks),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "Queries that got a verdict."},
    {.name = "clear", .name_length = 5, .type = &a_int, .offset = offsetof(msg_lane_stats, clear),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Verdicts of `clear`."},
    {.name = "grazing", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_lane_stats, grazing), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Verdicts of `grazing`."},
    {.name = "blocked_by_friendly", .name_length = 19, .type = &a_int,
     .offset = offsetof(msg_lane_stats, blocked_by_friendly), .low = 0.0,
     .high = 4.611686018427388e+18, .required = true, .help = "Verdicts of `blocked_by_friendly`."},
    {.name = "blocked_by_geometry", .name_length = 19, .type = &a_int,
     .offset = offsetof(msg_lane_stats, blocked_by_geometry), .low = 0.0,
     .high = 4.611686018427388e+18, .required = true, .help = "Verdicts of `blocked_by_geometry`."},
    {.name = "muzzle_blocked", .name_length = 14, .type = &a_int,
     .offset = offsetof(msg_lane_stats, muzzle_blocked), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Verdicts of `muzzle_blocked`."},
    {.name = "traces", .name_length = 6, .type = &a_int, .offset = offsetof(msg_lane_stats, traces),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "Checks that traced the map."},
    {.name = "without_trace", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_lane_stats, without_trace), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Checks that the budget denied a trace."},
    {.name = "cache_hits", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_lane_stats, cache_hits), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Checks that reused the map's answer."},
    {.name = "registered", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_lane_stats, registered), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Actors with a team, now."},
};
const message_type msg_lane_stats_type = {.name = "lane_stats", .size = sizeof(msg_lane_stats),
    .has_offset = offsetof(msg_lane_stats, has), .fields = lane_stats_fields, .field_count = 10,
    .help = "Lane queries."};

static const message_field bullet_stats_fields[] = {
    {.name = "live", .name_length = 4, .type = &a_int, .offset = offsetof(msg_bullet_stats, live),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "Bullets in flight, now."},
    {.name = "spawned", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_bullet_stats, spawned), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Bullets launched."},
    {.name = "reused", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_bullet_stats, reused), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Launches that took a pooled bullet."},
    {.name = "dropped", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_bullet_stats, dropped), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Launches lost to a limit."},
};
const message_type msg_bullet_stats_type = {.name = "bullet_stats",
    .size = sizeof(msg_bullet_stats), .has_offset = offsetof(msg_bullet_stats, has),
    .fields = bullet_stats_fields, .field_count = 4, .help = "Bullets."};

static const value_type a_lane_stats = {.kind = VALUE_MESSAGE, .size = sizeof(msg_lane_stats),
    .packed_size = 4, .message = &msg_lane_stats_type};
static const value_type a_bullet_stats = {.kind = VALUE_MESSAGE, .size = sizeof(msg_bullet_stats),
    .packed_size = 4, .message = &msg_bullet_stats_type};
static const message_field stats_fields[] = {
    {.name = "lanes", .name_length = 5, .type = &a_lane_stats, .offset = offsetof(msg_stats, lanes),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Lane queries."},
    {.name = "shots", .name_length = 5, .type = &a_int, .offset = offsetof(msg_stats, shots),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Shots fired."},
    {.name = "shots_held", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_stats, shots_held), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Shots that `only_if_clear` withheld."},
    {.name = "hits", .name_length = 4, .type = &a_int, .offset = offsetof(msg_stats, hits),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Hits on actors."},
    {.name = "friendly_hits", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_stats, friendly_hits), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Hits on friends by attacks that do damage."},
    {.name = "friendly_hits_after_clear", .name_length = 25, .type = &a_int,
     .offset = offsetof(msg_stats, friendly_hits_after_clear), .low = 0.0,
     .high = 4.611686018427388e+18, .required = true,
     .help = "Friends harmed by a shot that had passed its check."},
    {.name = "deaths", .name_length = 6, .type = &a_int, .offset = offsetof(msg_stats, deaths),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Deaths."},
    {.name = "bullets", .name_length = 7, .type = &a_bullet_stats,
     .offset = offsetof(msg_stats, bullets), .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Bullets."},
    {.name = "actors", .name_length = 6, .type = &a_int, .offset = offsetof(msg_stats, actors),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Actors, now."},
    {.name = "ticks", .name_length = 5, .type = &a_int, .offset = offsetof(msg_stats, ticks),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Ticks run."},
    {.name = "events", .name_length = 6, .type = &a_int, .offset = offsetof(msg_stats, events),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Events raised."},
    {.name = "overloads", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_stats, overloads), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Limits reached while simulating."},
};
const message_type msg_stats_type = {.name = "stats", .size = sizeof(msg_stats),
    .has_offset = offsetof(msg_stats, has), .fields = stats_fields, .field_count = 12,
    .help = "Counts since the start, unless they say now."};

static const enum_type file_frame_choices = {"file_frame", msg_file_frame_names, FILE_FRAME_COUNT};
static const value_type a_file_frame = {.kind = VALUE_ENUM, .size = sizeof(msg_file_frame),
    .packed_size = 4, .choices = &file_frame_choices};
static const message_field level_upload_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_level_upload, name),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "The level's name."},
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_level_upload, frame), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const msg_frame){FRAME_DEFAULT},
     .help = "The level's, which the worlds that use it must have."},
    {.name = "from", .name_length = 4, .type = &a_file_frame,
     .offset = offsetof(msg_level_upload, from), .low = -INFINITY, .high = INFINITY,
     .help = "The file's. By default glTF lands where the engine shows it, and OBJ is in `frame`."},
    {.name = "include", .name_length = 7, .type = &a_text,
     .offset = offsetof(msg_level_upload, include), .low = -INFINITY, .high = 4096.0,
     .help = "Only nodes with these names: patterns between commas."},
    {.name = "exclude", .name_length = 7, .type = &a_text,
     .offset = offsetof(msg_level_upload, exclude), .low = -INFINITY, .high = 4096.0,
     .help = "No nodes with these names: patterns between commas."},
    {.name = "raw", .name_length = 3, .type = &a_bool, .offset = offsetof(msg_level_upload, raw),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Takes every mesh as it was modelled, and glTF `from` its own axes."},
};
static void fill_level_upload(void *message)
{
    msg_level_upload *m = message;
    if (!m->has.frame)
        m->frame = (const msg_frame){FRAME_DEFAULT};
    if (!m->has.raw)
        m->raw = (const bool){false};
}
const message_type msg_level_upload_type = {.name = "level_upload",
    .size = sizeof(msg_level_upload), .has_offset = offsetof(msg_level_upload, has),
    .fields = level_upload_fields, .field_count = 6, .fill_fixed_defaults = fill_level_upload,
    .help = "How to take a mesh file."};

static const message_field bounds_fields[] = {
    {.name = "min", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_bounds, min),
     .low = -100000.0, .high = 100000.0, .unit = UNIT_LENGTH, .required = true,
     .help = "Its least corner."},
    {.name = "max", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_bounds, max),
     .low = -100000.0, .high = 100000.0, .unit = UNIT_LENGTH, .required = true,
     .help = "Its greatest corner."},
};
const message_type msg_bounds_type = {.name = "bounds", .size = sizeof(msg_bounds),
    .has_offset = offsetof(msg_bounds, has), .fields = bounds_fields, .field_count = 2,
    .help = "A box along the axes."};

static const enum_type omission_choices = {"omission", msg_omission_names, OMISSION_COUNT};
static const value_type a_omission = {.kind = VALUE_ENUM, .size = sizeof(msg_omission),
    .packed_size = 4, .choices = &omission_choices};
static const message_field left_out_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_text, .offset = offsetof(msg_left_out, name),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Its name in the file, or its path in glTF if it has none."},
    {.name = "why", .name_length = 3, .type = &a_omission, .offset = offsetof(msg_left_out, why),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "The rule that left it out."},
};
const message_type msg_left_out_type = {.name = "left_out", .size = sizeof(msg_left_out),
    .has_offset = offsetof(msg_left_out, has), .fields = left_out_fields, .field_count = 2,
    .help = "A node, object or group whose geometry was not taken."};

static const value_type a_bounds = {.kind = VALUE_MESSAGE, .size = sizeof(msg_bounds),
    .packed_size = 4, .message = &msg_bounds_type};
static const value_type a_text_list_other_other = {.kind = VALUE_LIST,
    .size = sizeof(msg_text_list), .packed_size = 4, .item = &a_text, .max_items = 0,
    .stride = sizeof(const char *)};
static const value_type a_left_out = {.kind = VALUE_MESSAGE, .size = sizeof(msg_left_out),
    .packed_size = 4, .message = &msg_left_out_type};
static const value_type a_left_out_list = {.kind = VALUE_LIST, .size = sizeof(msg_left_out_list),
    .packed_size = 4, .item = &a_left_out, .max_items = 0, .stride = sizeof(msg_left_out)};
static const message_field level_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_level, name),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "The level's name."},
    {.name = "digest", .name_length = 6, .type = &a_text, .offset = offsetof(msg_level, digest),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Names its geometry and frame, in hexadecimal."},
    {.name = "triangles", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_level, triangles), .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Triangles kept."},
    {.name = "degenerate", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_level, degenerate), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Triangles without area, which were left out."},
    {.name = "bounds", .name_length = 6, .type = &a_bounds, .offset = offsetof(msg_level, bounds),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Around every triangle."},
    {.name = "materials", .name_length = 9, .type = &a_text_list_other_other,
     .offset = offsetof(msg_level, materials), .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "The material names that the file uses."},
    {.name = "frame", .name_length = 5, .type = &a_frame, .offset = offsetof(msg_level, frame),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "The unit and axes of the level, and of its worlds."},
    {.name = "left_out", .name_length = 8, .type = &a_left_out_list,
     .offset = offsetof(msg_level, left_out), .low = -INFINITY, .high = INFINITY,
     .help = "In the reply to an upload: the first 1,000."},
    {.name = "left_out_count", .name_length = 14, .type = &a_int,
     .offset = offsetof(msg_level, left_out_count), .low = -INFINITY, .high = INFINITY,
     .help = "In the reply to an upload: how many there were."},
};
const message_type msg_level_type = {.name = "level", .size = sizeof(msg_level),
    .has_offset = offsetof(msg_level, has), .fields = level_fields, .field_count = 9,
    .help = "A static mesh that worlds share."};

static const value_type a_level = {.kind = VALUE_MESSAGE, .size = sizeof(msg_level),
    .packed_size = 4, .message = &msg_level_type};
static const value_type a_level_list = {.kind = VALUE_LIST, .size = sizeof(msg_level_list),
    .packed_size = 4, .item = &a_level, .max_items = 0, .stride = sizeof(msg_level)};
static const message_field levels_reply_fields[] = {
    {.name = "levels", .name_length = 6, .type = &a_level_list,
     .offset = offsetof(msg_levels_reply, levels), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "In order of name."},
};
const message_type msg_levels_reply_type = {.name = "levels_reply",
    .size = sizeof(msg_levels_reply), .has_offset = offsetof(msg_levels_reply, has),
    .fields = levels_reply_fields, .field_count = 1, .help = "The levels."};

static const message_field level_query_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_name, .offset = offsetof(msg_level_query, name),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "The level's name."},
};
const message_type msg_level_query_type = {.name = "level_query", .size = sizeof(msg_level_query),
    .has_offset = offsetof(msg_level_query, has), .fields = level_query_fields, .field_count = 1,
    .help = "Which level."};

static const message_field memory_stats_fields[] = {
    {.name = "allocated_bytes", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_memory_stats, allocated_bytes), .low = -INFINITY, .high = INFINITY,
     .unit = UNIT_BYTES, .required = true, .help = "Held for worlds, levels and calls."},
    {.name = "resident_bytes", .name_length = 14, .type = &a_int,
     .offset = offsetof(msg_memory_stats, resident_bytes), .low = -INFINITY, .high = INFINITY,
     .unit = UNIT_BYTES, .required = true, .help = "The whole process, as the system counts it."},
};
const message_type msg_memory_stats_type = {.name = "memory_stats",
    .size = sizeof(msg_memory_stats), .has_offset = offsetof(msg_memory_stats, has),
    .fields = memory_stats_fields, .field_count = 2, .help = "Memory, now."};

static const value_type a_stats = {.kind = VALUE_MESSAGE, .size = sizeof(msg_stats),
    .packed_size = 4, .message = &msg_stats_type};
static const value_type a_memory_stats = {.kind = VALUE_MESSAGE, .size = sizeof(msg_memory_stats),
    .packed_size = 4, .message = &msg_memory_stats_type};
static const message_field process_dump_fields[] = {
    {.name = "stats", .name_length = 5, .type = &a_stats,
     .offset = offsetof(msg_process_dump, stats), .low = -INFINITY, .high = INFINITY,
     .required = true, .is_inline = true, .help = "As in a world's dump."},
    {.name = "worlds", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_process_dump, worlds), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Worlds, now."},
    {.name = "levels", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_process_dump, levels), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Named levels, now."},
    {.name = "memory", .name_length = 6, .type = &a_memory_stats,
     .offset = offsetof(msg_process_dump, memory), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Memory, now."},
};
const message_type msg_process_dump_type = {.name = "process_dump",
    .size = sizeof(msg_process_dump), .has_offset = offsetof(msg_process_dump, has),
    .fields = process_dump_fields, .field_count = 4,
    .help = "Totals over all worlds, deleted ones included."};

static const message_field process_limits_fields[] = {
    {.name = "max_request_bytes", .name_length = 17, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_request_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){4194304}, .unit = UNIT_BYTES,
     .help = "The size of a request."},
    {.name = "max_file_bytes", .name_length = 14, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_file_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){268435456}, .unit = UNIT_BYTES,
     .help = "The size of an uploaded file."},
    {.name = "max_triangles", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_triangles), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){5000000}, .help = "Triangles in a level."},
    {.name = "max_worlds", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_worlds), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){4096}, .help = "Worlds at a time."},
    {.name = "max_levels", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_levels), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){1024}, .help = "Named levels at a time."},
    {.name = "max_queued_calls", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_queued_calls), .low = 0.0, .high = 1000000000.0,
     .default_value = &(const int64_t){64},
     .help = "Calls that wait for one world, or for one key."},
    {.name = "max_connections", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_connections), .low = 1.0, .high = 65536.0,
     .default_value = &(const int64_t){1024}, .help = "Connections to each transport."},
    {.name = "max_stall_seconds", .name_length = 17, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_stall_seconds), .low = 1.0, .high = 86400.0,
     .default_value = &(const int64_t){60},
     .help = "How long a client may trickle, leave an answer unread, or idle over HTTP."},
    {.name = "max_keys", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_keys), .low = 1.0, .high = 1048576.0,
     .default_value = &(const int64_t){1024},
     .help = "Idempotency keys that a world, or the process, keeps with their answers."},
    {.name = "max_key_bytes", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_key_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){255}, .unit = UNIT_BYTES,
     .help = "The length of an idempotency key."},
    {.name = "max_answer_bytes", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_answer_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){1048576}, .unit = UNIT_BYTES,
     .help = "The answers kept for those keys."},
    {.name = "max_journal_bytes", .name_length = 17, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_journal_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){4194304}, .unit = UNIT_BYTES,
     .help = "Changes in a journal before a snapshot replaces them."},
    {.name = "max_recording_bytes", .name_length = 19, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_recording_bytes), .low = 1.0,
     .high = 1099511627776.0, .default_value = &(const int64_t){2147483648}, .unit = UNIT_BYTES,
     .help = "The compressed size at which a recording stops."},
    {.name = "max_batch_ticks", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_batch_ticks), .low = 1.0, .high = 1000000000.0,
     .default_value = &(const int64_t){16384}, .help = "Ticks in one batch."},
    {.name = "max_batch_bytes", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_batch_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){268435456}, .unit = UNIT_BYTES,
     .help = "The size of a batch's reply past which no tick starts."},
    {.name = "max_streams", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_streams), .low = 1.0, .high = 65536.0,
     .default_value = &(const int64_t){256},
     .help = "Open event streams, and likewise nng subscribers."},
    {.name = "max_stream_bytes", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_stream_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){4194304}, .unit = UNIT_BYTES,
     .help = "Memory for the events that a world's streams have yet to send."},
    {.name = "max_pub_bytes", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_pub_bytes), .low = 1.0, .high = 1099511627776.0,
     .default_value = &(const int64_t){33554432}, .unit = UNIT_BYTES,
     .help = "Memory for the events that wait to be published."},
    {.name = "max_pub_messages", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_pub_messages), .low = 1.0, .high = 8192.0,
     .default_value = &(const int64_t){4096}, .help = "Messages that wait for one nng subscriber."},
    {.name = "max_silence_seconds", .name_length = 19, .type = &a_real,
     .offset = offsetof(msg_process_limits, max_silence_seconds), .low = 0.01, .high = 86400.0,
     .default_value = &(const double){5}, .unit = UNIT_SECONDS,
     .help = "How long a listener goes without a sign of life."},
    {.name = "max_memory_bytes", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_memory_bytes), .low = 0.0,
     .high = 1125899906842624.0, .default_value = &(const int64_t){0}, .unit = UNIT_BYTES,
     .help = "The memory budget. 0 is half of what the system allows."},
    {.name = "max_json_depth", .name_length = 14, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_json_depth), .low = 16.0, .high = 64.0,
     .default_value = &(const int64_t){64},
     .help = "How deep a request's arrays and objects nest."},
    {.name = "max_json_objects", .name_length = 16, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_json_objects), .low = 16.0, .high = 1000000000.0,
     .default_value = &(const int64_t){131072}, .help = "Objects in a request's JSON."},
    {.name = "max_json_values", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_json_values), .low = 16.0, .high = 1000000000.0,
     .default_value = &(const int64_t){1048576}, .help = "Values of any kind in a request's JSON."},
    {.name = "max_drain_seconds", .name_length = 17, .type = &a_real,
     .offset = offsetof(msg_process_limits, max_drain_seconds), .low = 0.0, .high = 31622400.0,
     .default_value = &(const double){0}, .unit = UNIT_SECONDS,
     .help = "How long SIGTERM drains before the stop; 0 is not at all."},
    {.name = "max_threads", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_threads), .low = 1.0, .high = 65536.0,
     .default_value = &(const int64_t){256},
     .help = "Threads to which the workers grow while all are busy."},
    {.name = "max_key_digests", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_process_limits, max_key_digests), .low = 0.0, .high = 16777216.0,
     .default_value = &(const int64_t){65536},
     .help = "Older keys, of which it is still known that they have run."},
    {.name = "max_replay_seconds", .name_length = 18, .type = &a_real,
     .offset = offsetof(msg_process_limits, max_replay_seconds), .low = 0.0, .high = 86400.0,
     .default_value = &(const double){0.5}, .unit = UNIT_SECONDS,
     .help = "Processor time that a journal's changes took, before a snapshot replaces them."},
    {.name = "max_cpu_seconds", .name_length = 15, .type = &a_real,
     .offset = offsetof(msg_process_limits, max_cpu_seconds), .low = 0.001, .high = 86400.0,
     .default_value = &(const double){1.5}, .unit = UNIT_SECONDS,
     .help = "The CPU time of one call, or of one tick of a realtime clock."},
};
static void fill_process_limits(void *message)
{
    msg_process_limits *m = message;
    if (!m->has.max_request_bytes)
        m->max_request_bytes = (const int64_t){4194304};
    if (!m->has.max_file_bytes)
        m->max_file_bytes = (const int64_t){268435456};
    if (!m->has.max_triangles)
        m->max_triangles = (const int64_t){5000000};
    if (!m->has.max_worlds)
        m->max_worlds = (const int64_t){4096};
    if (!m->has.max_levels)
        m->max_levels = (const int64_t){1024};
    if (!m->has.max_queued_calls)
        m->max_queued_calls = (const int64_t){64};
    if (!m->has.max_connections)
        m->max_connections = (const int64_t){1024};
    if (!m->has.max_stall_seconds)
        m->max_stall_seconds = (const int64_t){60};
    if (!m->has.max_keys)
        m->max_keys = (const int64_t){1024};
    if (!m->has.max_key_bytes)
        m->max_key_bytes = (const int64_t){255};
    if (!m->has.max_answer_bytes)
        m->max_answer_bytes = (const int64_t){1048576};
    if (!m->has.max_journal_bytes)
        m->max_journal_bytes = (const int64_t){4194304};
    if (!m->has.max_recording_bytes)
        m->max_recording_bytes = (const int64_t){2147483648};
    if (!m->has.max_batch_ticks)
        m->max_batch_ticks = (const int64_t){16384};
    if (!m->has.max_batch_bytes)
        m->max_batch_bytes = (const int64_t){268435456};
    if (!m->has.max_streams)
        m->max_streams = (const int64_t){256};
    if (!m->has.max_stream_bytes)
        m->max_stream_bytes = (const int64_t){4194304};
    if (!m->has.max_pub_bytes)
        m->max_pub_bytes = (const int64_t){33554432};
    if (!m->has.max_pub_messages)
        m->max_pub_messages = (const int64_t){4096};
    if (!m->has.max_silence_seconds)
        m->max_silence_seconds = (const double){5};
    if (!m->has.max_memory_bytes)
        m->max_memory_bytes = (const int64_t){0};
    if (!m->has.max_json_depth)
        m->max_json_depth = (const int64_t){64};
    if (!m->has.max_json_objects)
        m->max_json_objects = (const int64_t){131072};
    if (!m->has.max_json_values)
        m->max_json_values = (const int64_t){1048576};
    if (!m->has.max_drain_seconds)
        m->max_drain_seconds = (const double){0};
    if (!m->has.max_threads)
        m->max_threads = (const int64_t){256};
    if (!m->has.max_key_digests)
        m->max_key_digests = (const int64_t){65536};
    if (!m->has.max_replay_seconds)
        m->max_replay_seconds = (const double){0.5};
    if (!m->has.max_cpu_seconds)
        m->max_cpu_seconds = (const double){1.5};
}
const message_type msg_process_limits_type = {.name = "process_limits",
    .size = sizeof(msg_process_limits), .has_offset = offsetof(msg_process_limits, has),
    .fields = process_limits_fields, .field_count = 29, .fill_fixed_defaults = fill_process_limits,
    .help = "Limits of the whole daemon."};

static const value_type a_process_limits = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_process_limits), .packed_size = 4, .message = &msg_process_limits_type};
static const value_type a_sim_limits = {.kind = VALUE_MESSAGE, .size = sizeof(msg_sim_limits),
    .packed_size = 4, .message = &msg_sim_limits_type};
static const message_field limits_fields[] = {
    {.name = "process", .name_length = 7, .type = &a_process_limits,
     .offset = offsetof(msg_limits, process), .low = -INFINITY, .high = INFINITY, .required = true,
     .is_inline = true, .holds_defaults = true, .help = "Of the daemon."},
    {.name = "world", .name_length = 5, .type = &a_sim_limits,
     .offset = offsetof(msg_limits, world), .low = -INFINITY, .high = INFINITY, .required = true,
     .is_inline = true, .holds_defaults = true, .help = "Of each world."},
};
static const uint16_t limits_other_defaults[] = {0, 1};
const message_type msg_limits_type = {.name = "limits", .size = sizeof(msg_limits),
    .has_offset = offsetof(msg_limits, has), .fields = limits_fields, .field_count = 2,
    .other_defaults = limits_other_defaults, .other_default_count = 2,
    .help = "Every limit. The flag `--max-worlds` sets `max_worlds`, and so on."};

static const value_type a_limits = {.kind = VALUE_MESSAGE, .size = sizeof(msg_limits),
    .packed_size = 4, .message = &msg_limits_type};
static const enum_type fsync_choices = {"fsync", msg_fsync_names, FSYNC_COUNT};
static const value_type a_fsync = {.kind = VALUE_ENUM, .size = sizeof(msg_fsync), .packed_size = 4,
    .choices = &fsync_choices};
static const message_field info_fields[] = {
    {.name = "name", .name_length = 4, .type = &a_text, .offset = offsetof(msg_info, name),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Always `downrange`."},
    {.name = "version", .name_length = 7, .type = &a_text, .offset = offsetof(msg_info, version),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "The release."},
    {.name = "workers", .name_length = 7, .type = &a_int, .offset = offsetof(msg_info, workers),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Threads kept ready for calls, batches and recovery."},
    {.name = "limits", .name_length = 6, .type = &a_limits, .offset = offsetof(msg_info, limits),
     .low = -INFINITY, .high = INFINITY, .required = true, .holds_defaults = true,
     .help = "As set at start-up."},
    {.name = "sim_version", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_info, sim_version), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Rises with each release that can alter an outcome."},
    {.name = "fsync", .name_length = 5, .type = &a_fsync, .offset = offsetof(msg_info, fsync),
     .low = -INFINITY, .high = INFINITY, .help = "Absent if everything is in memory."},
    {.name = "node", .name_length = 4, .type = &a_node, .offset = offsetof(msg_info, node),
     .low = -INFINITY, .high = INFINITY, .help = "Absent if it has no name and advertises no URL."},
    {.name = "draining", .name_length = 8, .type = &a_bool, .offset = offsetof(msg_info, draining),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "It takes no new world, and stops with its last."},
};
static const uint16_t info_other_defaults[] = {3};
const message_type msg_info_type = {.name = "info", .size = sizeof(msg_info),
    .has_offset = offsetof(msg_info, has), .fields = info_fields, .field_count = 8,
    .other_defaults = info_other_defaults, .other_default_count = 1, .help = "What is running."};

static const message_field health_fields[] = {
    {.name = "status", .name_length = 6, .type = &a_text, .offset = offsetof(msg_health, status),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Always `ok`."},
};
const message_type msg_health_type = {.name = "health", .size = sizeof(msg_health),
    .has_offset = offsetof(msg_health, has), .fields = health_fields, .field_count = 1,
    .help = "A probe's answer."};

static const message_field batch_tick_fields[] = {
    {.name = "world", .name_length = 5, .type = &a_text, .offset = offsetof(msg_batch_tick, world),
     .low = -INFINITY, .high = INFINITY, .packed_offset = 8, .required = true,
     .help = "The world's `id`."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_batch_tick, time),
     .low = -4000000000.0, .high = 4000000000.0, .packed_offset = 12, .unit = UNIT_SECONDS,
     .help = "Advance to this time."},
    {.name = "dt", .name_length = 2, .type = &a_real, .offset = offsetof(msg_batch_tick, dt),
     .low = -4000000000.0, .high = 4000000000.0, .packed_offset = 20, .unit = UNIT_SECONDS,
     .help = "Or by this much. With neither, the clock stands."},
    {.name = "actors", .name_length = 6, .type = &a_actor_list,
     .offset = offsetof(msg_batch_tick, actors), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 28, .deferred = true, .holds_defaults = true,
     .help = "Actors to create or update."},
    {.name = "remove_actors", .name_length = 13, .type = &a_int_list_other_other,
     .offset = offsetof(msg_batch_tick, remove_actors), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 32, .help = "Ids of actors that leave; unknown ones are ignored."},
    {.name = "obstacles", .name_length = 9, .type = &a_obstacle_list,
     .offset = offsetof(msg_batch_tick, obstacles), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 36, .deferred = true, .holds_defaults = true,
     .help = "Obstacles to create or update."},
    {.name = "remove_obstacles", .name_length = 16, .type = &a_int_list_other_other,
     .offset = offsetof(msg_batch_tick, remove_obstacles), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 40, .help = "Ids of obstacles that go; unknown ones are ignored."},
    {.name = "commands", .name_length = 8, .type = &a_command_list,
     .offset = offsetof(msg_batch_tick, commands), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 44, .deferred = true, .holds_defaults = true,
     .help = "Each runs at its `at`."},
    {.name = "lanes", .name_length = 5, .type = &a_lane_query_list,
     .offset = offsetof(msg_batch_tick, lanes), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 48, .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "after", .name_length = 5, .type = &a_int, .offset = offsetof(msg_batch_tick, after),
     .low = 0.0, .high = INFINITY, .packed_offset = 52,
     .help = "Return every event after this `seq`, not only this call's."},
    {.name = "resync", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_batch_tick, resync), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 60, .default_value = &(const bool){false},
     .help = "Jump the clock without simulating."},
    {.name = "event_types", .name_length = 11, .type = &a_event_type_flags,
     .offset = offsetof(msg_batch_tick, event_types), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 61, .help = "The events that the reply carries; by default all."},
    {.name = "if_epoch", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_batch_tick, if_epoch), .low = 1.0, .high = 9007199254740991.0,
     .packed_offset = 65,
     .help = "Only if this is still the world's `epoch`; otherwise 409 `replaced`."},
    {.name = "continuous", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_batch_tick, continuous), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 73,
     .help = "The clock is moved by other ticks, so a new place ends a move made since the last one, and is no jump. A realtime world sets this itself."},
    {.name = "sights", .name_length = 6, .type = &a_sight_query_list,
     .offset = offsetof(msg_batch_tick, sights), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 74, .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "odds", .name_length = 4, .type = &a_odds_query_list,
     .offset = offsetof(msg_batch_tick, odds), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 78, .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "threats", .name_length = 7, .type = &a_threat_query_list,
     .offset = offsetof(msg_batch_tick, threats), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 82, .deferred = true, .holds_defaults = true, .help = "Answered last."},
    {.name = "statuses", .name_length = 8, .type = &a_int_list_other_other,
     .offset = offsetof(msg_batch_tick, statuses), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 86, .help = "Ids of actors whose health and weapon the reply tells."},
};
static void fill_batch_tick(void *message)
{
    msg_batch_tick *m = message;
    if (!m->has.resync)
        m->resync = (const bool){false};
}
const message_type msg_batch_tick_type = {.name = "batch_tick", .size = sizeof(msg_batch_tick),
    .has_offset = offsetof(msg_batch_tick, has), .fields = batch_tick_fields, .field_count = 18,
    .fill_fixed_defaults = fill_batch_tick, .packed.required = 0x1, .packed.written = 0x401,
    .help = "A tick, and the world that it is for."};

static const value_type a_batch_tick = {.kind = VALUE_MESSAGE, .size = sizeof(msg_batch_tick),
    .packed_size = 4, .message = &msg_batch_tick_type};
static const value_type a_batch_tick_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_batch_tick_list), .packed_size = 4, .item = &a_batch_tick, .max_items = 0,
    .stride = sizeof(msg_batch_tick)};
static const message_field ticks_fields[] = {
    {.name = "ticks", .name_length = 5, .type = &a_batch_tick_list,
     .offset = offsetof(msg_ticks, ticks), .low = -INFINITY, .high = INFINITY, .packed_offset = 8,
     .deferred = true, .holds_defaults = true, .help = "Those for one world run in order."},
};
const message_type msg_ticks_type = {.name = "ticks", .size = sizeof(msg_ticks),
    .has_offset = offsetof(msg_ticks, has), .fields = ticks_fields, .field_count = 1,
    .help = "Ticks for any number of worlds."};

static const value_type a_tick_reply = {.kind = VALUE_MESSAGE, .size = sizeof(msg_tick_reply),
    .packed_size = 4, .message = &msg_tick_reply_type};
static const value_type a_problem = {.kind = VALUE_MESSAGE, .size = sizeof(msg_problem),
    .packed_size = 4, .message = &msg_problem_type};
static const message_field batch_outcome_fields[] = {
    {.name = "world", .name_length = 5, .type = &a_text,
     .offset = offsetof(msg_batch_outcome, world), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .help = "As given."},
    {.name = "result", .name_length = 6, .type = &a_tick_reply,
     .offset = offsetof(msg_batch_outcome, result), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 12, .help = "If the tick ran."},
    {.name = "error", .name_length = 5, .type = &a_problem,
     .offset = offsetof(msg_batch_outcome, error), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 16, .help = "If it was refused. A `pointer` starts inside the item."},
};
const message_type msg_batch_outcome_type = {.name = "batch_outcome",
    .size = sizeof(msg_batch_outcome), .has_offset = offsetof(msg_batch_outcome, has),
    .fields = batch_outcome_fields, .field_count = 3,
    .help = "What a call of its own would have answered."};

static const value_type a_batch_outcome = {.kind = VALUE_MESSAGE, .size = sizeof(msg_batch_outcome),
    .packed_size = 4, .message = &msg_batch_outcome_type};
static const value_type a_batch_outcome_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_batch_outcome_list), .packed_size = 4, .item = &a_batch_outcome,
    .max_items = 0, .stride = sizeof(msg_batch_outcome)};
static const message_field ticks_reply_fields[] = {
    {.name = "ticks", .name_length = 5, .type = &a_batch_outcome_list,
     .offset = offsetof(msg_ticks_reply, ticks), .low = -INFINITY, .high = INFINITY,
     .packed_offset = 8, .required = true, .help = "One for each item, in order."},
};
const message_type msg_ticks_reply_type = {.name = "ticks_reply", .size = sizeof(msg_ticks_reply),
    .has_offset = offsetof(msg_ticks_reply, has), .fields = ticks_reply_fields, .field_count = 1,
    .packed.required = 0x1, .packed.written = 0x1, .help = "What happened in each tick."};

static const message_field stream_query_fields[] = {
    {.name = "after", .name_length = 5, .type = &a_int, .offset = offsetof(msg_stream_query, after),
     .low = 0.0, .high = INFINITY,
     .help = "After this `seq`; by default now. `Last-Event-ID` overrules it."},
};
const message_type msg_stream_query_type = {.name = "stream_query",
    .size = sizeof(msg_stream_query), .has_offset = offsetof(msg_stream_query, has),
    .fields = stream_query_fields, .field_count = 1, .help = "Where a stream begins."};

static const value_type a_lane_query_list_other = {.kind = VALUE_LIST,
    .size = sizeof(msg_lane_query_list), .packed_size = 4, .item = &a_lane_query, .max_items = 64,
    .stride = sizeof(msg_lane_query)};
static const message_field view_fields[] = {
    {.name = "after", .name_length = 5, .type = &a_int, .offset = offsetof(msg_view, after),
     .low = 0.0, .high = INFINITY, .help = "Return the events after this `seq`."},
    {.name = "max_events", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_view, max_events), .low = 0.0, .high = 100000.0,
     .default_value = &(const int64_t){1000}, .help = "Only the latest, if there are more."},
    {.name = "max_bullets", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_view, max_bullets), .low = 0.0, .high = 100000.0,
     .default_value = &(const int64_t){5000}, .help = "Only some, if there are more."},
    {.name = "record_lanes", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_view, record_lanes), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false},
     .help = "Record the lanes that anyone checks in the next 10 seconds."},
    {.name = "lanes_after", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_view, lanes_after), .low = 0.0, .high = 9007199254740991.0,
     .default_value = &(const int64_t){0},
     .help = "Return the recorded lanes after this `lane_seq`."},
    {.name = "lanes", .name_length = 5, .type = &a_lane_query_list_other,
     .offset = offsetof(msg_view, lanes), .low = -INFINITY, .high = INFINITY, .deferred = true,
     .holds_defaults = true,
     .help = "Queries that are neither counted, cached, rationed nor recorded."},
    {.name = "preview", .name_length = 7, .type = &a_command, .offset = offsetof(msg_view, preview),
     .low = -INFINITY, .high = INFINITY, .deferred = true, .holds_defaults = true,
     .help = "A `fire` or `spawn` command to preview."},
    {.name = "arsenal", .name_length = 7, .type = &a_bool, .offset = offsetof(msg_view, arsenal),
     .low = -INFINITY, .high = INFINITY, .default_value = &(const bool){false},
     .help = "Whether to return the arsenal."},
    {.name = "record_rewinds", .name_length = 14, .type = &a_bool,
     .offset = offsetof(msg_view, record_rewinds), .low = -INFINITY, .high = INFINITY,
     .default_value = &(const bool){false},
     .help = "Record the rewound hits of the next 10 seconds."},
    {.name = "rewinds_after", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_view, rewinds_after), .low = 0.0, .high = 9007199254740991.0,
     .default_value = &(const int64_t){0},
     .help = "Return the recorded hits after this `rewind_seq`."},
};
static void fill_view(void *message)
{
    msg_view *m = message;
    if (!m->has.max_events)
        m->max_events = (const int64_t){1000};
    if (!m->has.max_bullets)
        m->max_bullets = (const int64_t){5000};
    if (!m->has.record_lanes)
        m->record_lanes = (const bool){false};
    if (!m->has.lanes_after)
        m->lanes_after = (const int64_t){0};
    if (!m->has.arsenal)
        m->arsenal = (const bool){false};
    if (!m->has.record_rewinds)
        m->record_rewinds = (const bool){false};
    if (!m->has.rewinds_after)
        m->rewinds_after = (const int64_t){0};
}
const message_type msg_view_type = {.name = "view", .size = sizeof(msg_view),
    .has_offset = offsetof(msg_view, has), .fields = view_fields, .field_count = 10,
    .fill_fixed_defaults = fill_view, .help = "What to look at."};

static const message_field axes_fields[] = {
    {.name = "forward", .name_length = 7, .type = &a_vec3, .offset = offsetof(msg_axes, forward),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .unit = UNIT_DIRECTION,
     .required = true, .help = "Where a new actor aims."},
    {.name = "right", .name_length = 5, .type = &a_vec3, .offset = offsetof(msg_axes, right),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .unit = UNIT_DIRECTION,
     .required = true, .help = "On his right hand."},
    {.name = "up", .name_length = 2, .type = &a_vec3, .offset = offsetof(msg_axes, up),
     .low = -1000000000000000.0, .high = 1000000000000000.0, .unit = UNIT_DIRECTION,
     .required = true, .help = "Against gravity."},
    {.name = "per_metre", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_axes, per_metre), .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Units in a metre."},
};
const message_type msg_axes_type = {.name = "axes", .size = sizeof(msg_axes),
    .has_offset = offsetof(msg_axes, has), .fields = axes_fields, .field_count = 4,
    .help = "A frame's directions and unit."};

static const message_field hull_view_fields[] = {
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_hull_view, radius),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .required = true, .help = "Its radius."},
    {.name = "height", .name_length = 6, .type = &a_real, .offset = offsetof(msg_hull_view, height),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .required = true, .help = "From the feet."},
    {.name = "eye", .name_length = 3, .type = &a_real, .offset = offsetof(msg_hull_view, eye),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .required = true,
     .help = "The height of the eye."},
    {.name = "hitboxes", .name_length = 8, .type = &a_shape_list,
     .offset = offsetof(msg_hull_view, hitboxes), .low = -INFINITY, .high = INFINITY,
     .always = true, .holds_defaults = true,
     .help = "Posed, in the world's x, y and z, with no `bone`. A box's `half_size` is along the x, y and z that its `rotation` turns."},
};
static const uint16_t hull_view_other_defaults[] = {3};
const message_type msg_hull_view_type = {.name = "hull_view", .size = sizeof(msg_hull_view),
    .has_offset = offsetof(msg_hull_view, has), .fields = hull_view_fields, .field_count = 4,
    .other_defaults = hull_view_other_defaults, .other_default_count = 1,
    .help = "An actor's upright capsule, and his hitboxes."};

static const message_field bullet_view_fields[] = {
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_bullet_view, bullet_id), .low = 1.0, .high = 9007199254740991.0,
     .required = true, .help = "Never reused."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_bullet_view, position), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Now."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_bullet_view, velocity), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_SPEED, .required = true, .help = "Now."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_bullet_view, radius), .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH,
     .required = true, .help = "Of the sphere that hits actors, now."},
    {.name = "blocks_sight", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_bullet_view, blocks_sight), .low = -INFINITY, .high = INFINITY,
     .help = "True if it is smoke."},
};
const message_type msg_bullet_view_type = {.name = "bullet_view", .size = sizeof(msg_bullet_view),
    .has_offset = offsetof(msg_bullet_view, has), .fields = bullet_view_fields, .field_count = 5,
    .help = "A bullet in flight, for drawing."};

static const message_field friend_view_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int, .offset = offsetof(msg_friend_view, actor),
     .low = 1.0, .high = 9007199254740991.0, .required = true, .help = "Who."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_friend_view, position), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Of his feet, when the lane was checked."},
    {.name = "projected", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_friend_view, projected), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "And at the end of the lookahead."},
    {.name = "closest_approach", .name_length = 16, .type = &a_real,
     .offset = offsetof(msg_friend_view, closest_approach), .low = -INFINITY, .high = INFINITY,
     .unit = UNIT_LENGTH,
     .help = "His least gap to the lane; absent if he is in danger only beyond its ends."},
};
const message_type msg_friend_view_type = {.name = "friend_view", .size = sizeof(msg_friend_view),
    .has_offset = offsetof(msg_friend_view, has), .fields = friend_view_fields, .field_count = 4,
    .help = "A friend near a lane."};

static const value_type a_vec3_list = {.kind = VALUE_LIST, .size = sizeof(msg_vec3_list),
    .packed_size = 4, .item = &a_vec3, .max_items = 0, .stride = sizeof(dvec3)};
static const value_type a_friend_view = {.kind = VALUE_MESSAGE, .size = sizeof(msg_friend_view),
    .packed_size = 4, .message = &msg_friend_view_type};
static const value_type a_friend_view_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_friend_view_list), .packed_size = 4, .item = &a_friend_view, .max_items = 0,
    .stride = sizeof(msg_friend_view)};
static const message_field lane_view_fields[] = {
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_lane_view, time),
     .low = -4000000000.0, .high = 4000000000.0, .unit = UNIT_SECONDS, .required = true,
     .help = "When."},
    {.name = "shooter", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_lane_view, shooter), .low = 1.0, .high = 9007199254740991.0,
     .required = true, .help = "Who would fire."},
    {.name = "target", .name_length = 6, .type = &a_int, .offset = offsetof(msg_lane_view, target),
     .low = 1.0, .high = 9007199254740991.0, .help = "At whom, if at an actor."},
    {.name = "weapon", .name_length = 6, .type = &a_name, .offset = offsetof(msg_lane_view, weapon),
     .low = -INFINITY, .high = INFINITY, .help = "With what."},
    {.name = "flight", .name_length = 6, .type = &a_bool, .offset = offsetof(msg_lane_view, flight),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Whether it followed the weapon's real shot."},
    {.name = "only_if_clear", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_lane_view, only_if_clear), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Whether a shot hung on it, and not a query."},
    {.name = "elsewhere", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_lane_view, elsewhere), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Whether the query gave an `origin`."},
    {.name = "path", .name_length = 4, .type = &a_vec3_list,
     .offset = offsetof(msg_lane_view, path), .low = -INFINITY, .high = INFINITY,
     .unit = UNIT_LENGTH, .required = true,
     .help = "Its corners from the muzzle on, with `overshoot`; none if there is no verdict."},
    {.name = "radius", .name_length = 6, .type = &a_real, .offset = offsetof(msg_lane_view, radius),
     .low = 0.0, .high = 100000.0, .unit = UNIT_LENGTH, .required = true, .help = "As it applied."},
    {.name = "graze_margin", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_lane_view, graze_margin), .low = 0.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "As it applied."},
    {.name = "flare", .name_length = 5, .type = &a_real, .offset = offsetof(msg_lane_view, flare),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "What spread adds to both, for each unit of path."},
    {.name = "lookahead", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_lane_view, lookahead), .low = 0.0, .high = 86400.0,
     .unit = UNIT_SECONDS, .required = true, .help = "As it applied."},
    {.name = "result", .name_length = 6, .type = &a_lane_result,
     .offset = offsetof(msg_lane_view, result), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The answer."},
    {.name = "friends", .name_length = 7, .type = &a_friend_view_list,
     .offset = offsetof(msg_lane_view, friends), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The blocker, then the nearest: 6 at most."},
    {.name = "not_ready", .name_length = 9, .type = &a_reason,
     .offset = offsetof(msg_lane_view, not_ready), .low = -INFINITY, .high = INFINITY,
     .help = "Why `fire` would be refused, whatever the lane. Only in the answer to a query about the held weapon."},
    {.name = "ready_in", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_lane_view, ready_in), .low = 0.0, .high = 86400.0, .unit = UNIT_SECONDS,
     .help = "How long that lasts, if it ends by itself."},
};
const message_type msg_lane_view_type = {.name = "lane_view", .size = sizeof(msg_lane_view),
    .has_offset = offsetof(msg_lane_view, has), .fields = lane_view_fields, .field_count = 16,
    .help = "A lane as it was checked."};

static const message_field obstacle_view_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_obstacle_view, id),
     .low = 1.0, .high = 9007199254740991.0, .required = true, .help = "Which."},
    {.name = "center", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_obstacle_view, center), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true,
     .help = "Of a box, or the origin of a mesh or of shapes."},
    {.name = "rotation", .name_length = 8, .type = &a_quat,
     .offset = offsetof(msg_obstacle_view, rotation), .low = -1000000.0, .high = 1000000.0,
     .help = "Of a mesh."},
    {.name = "mesh_digest", .name_length = 11, .type = &a_text,
     .offset = offsetof(msg_obstacle_view, mesh_digest), .low = -INFINITY, .high = INFINITY,
     .help = "Its mesh, if it has one."},
    {.name = "solids", .name_length = 6, .type = &a_shape_list,
     .offset = offsetof(msg_obstacle_view, solids), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "Posed, as `hitboxes` are."},
};
static const uint16_t obstacle_view_other_defaults[] = {4};
const message_type msg_obstacle_view_type = {.name = "obstacle_view",
    .size = sizeof(msg_obstacle_view), .has_offset = offsetof(msg_obstacle_view, has),
    .fields = obstacle_view_fields, .field_count = 5,
    .other_defaults = obstacle_view_other_defaults, .other_default_count = 1,
    .help = "An obstacle where it stands."};

static const value_type a_obstacle_view = {.kind = VALUE_MESSAGE, .size = sizeof(msg_obstacle_view),
    .packed_size = 4, .message = &msg_obstacle_view_type};
static const value_type a_obstacle_view_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_obstacle_view_list), .packed_size = 4, .item = &a_obstacle_view,
    .max_items = 0, .stride = sizeof(msg_obstacle_view)};
static const message_field scene_view_fields[] = {
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_scene_view, position), .low = -100000.0, .high = 100000.0,
     .unit = UNIT_LENGTH, .required = true, .help = "Of his feet."},
    {.name = "solids", .name_length = 6, .type = &a_shape_list,
     .offset = offsetof(msg_scene_view, solids), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "His hitboxes, or else his hull."},
    {.name = "movers", .name_length = 6, .type = &a_obstacle_view_list,
     .offset = offsetof(msg_scene_view, movers), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true,
     .help = "Obstacles that moved, came or went between the two times: the nearest 8 within 10 m of the shot."},
};
static const uint16_t scene_view_other_defaults[] = {1, 2};
const message_type msg_scene_view_type = {.name = "scene_view", .size = sizeof(msg_scene_view),
    .has_offset = offsetof(msg_scene_view, has), .fields = scene_view_fields, .field_count = 3,
    .other_defaults = scene_view_other_defaults, .other_default_count = 2,
    .help = "A victim, and the movers near the shot, at one time."};

static const value_type a_scene_view = {.kind = VALUE_MESSAGE, .size = sizeof(msg_scene_view),
    .packed_size = 4, .message = &msg_scene_view_type};
static const message_field rewind_view_fields[] = {
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_rewind_view, time),
     .low = -4000000000.0, .high = 4000000000.0, .unit = UNIT_SECONDS, .required = true,
     .help = "Of the `hit` events."},
    {.name = "attacker", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_rewind_view, attacker), .low = 1.0, .high = 9007199254740991.0,
     .help = "Theirs."},
    {.name = "victim", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_rewind_view, victim), .low = 1.0, .high = 9007199254740991.0,
     .required = true, .help = "Theirs."},
    {.name = "rewind", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_rewind_view, rewind), .low = 0.0, .high = 86400.0, .unit = UNIT_SECONDS,
     .required = true, .help = "Theirs."},
    {.name = "seen", .name_length = 4, .type = &a_scene_view,
     .offset = offsetof(msg_rewind_view, seen), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true,
     .help = "As the shot met them, `rewind` before `time`."},
    {.name = "actual", .name_length = 6, .type = &a_scene_view,
     .offset = offsetof(msg_rewind_view, actual), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "As they were at `time`."},
};
static const uint16_t rewind_view_other_defaults[] = {4, 5};
const message_type msg_rewind_view_type = {.name = "rewind_view", .size = sizeof(msg_rewind_view),
    .has_offset = offsetof(msg_rewind_view, has), .fields = rewind_view_fields, .field_count = 6,
    .other_defaults = rewind_view_other_defaults, .other_default_count = 2,
    .help = "What lag compensation did for the hits on one victim."};

static const value_type a_world = {.kind = VALUE_MESSAGE, .size = sizeof(msg_world),
    .packed_size = 4, .message = &msg_world_type};
static const value_type a_axes = {.kind = VALUE_MESSAGE, .size = sizeof(msg_axes), .packed_size = 4,
    .message = &msg_axes_type};
static const value_type a_hull_view = {.kind = VALUE_MESSAGE, .size = sizeof(msg_hull_view),
    .packed_size = 4, .message = &msg_hull_view_type};
static const value_type a_hull_view_list = {.kind = VALUE_LIST, .size = sizeof(msg_hull_view_list),
    .packed_size = 4, .item = &a_hull_view, .max_items = 0, .stride = sizeof(msg_hull_view)};
static const value_type a_bullet_view = {.kind = VALUE_MESSAGE, .size = sizeof(msg_bullet_view),
    .packed_size = 4, .message = &msg_bullet_view_type};
static const value_type a_bullet_view_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_bullet_view_list), .packed_size = 4, .item = &a_bullet_view, .max_items = 0,
    .stride = sizeof(msg_bullet_view)};
static const value_type a_lane_view = {.kind = VALUE_MESSAGE, .size = sizeof(msg_lane_view),
    .packed_size = 4, .message = &msg_lane_view_type};
static const value_type a_lane_view_list = {.kind = VALUE_LIST, .size = sizeof(msg_lane_view_list),
    .packed_size = 4, .item = &a_lane_view, .max_items = 0, .stride = sizeof(msg_lane_view)};
static const value_type a_command_reply = {.kind = VALUE_MESSAGE, .size = sizeof(msg_command_reply),
    .packed_size = 4, .message = &msg_command_reply_type};
static const value_type a_rewind_view = {.kind = VALUE_MESSAGE, .size = sizeof(msg_rewind_view),
    .packed_size = 4, .message = &msg_rewind_view_type};
static const value_type a_rewind_view_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_rewind_view_list), .packed_size = 4, .item = &a_rewind_view, .max_items = 0,
    .stride = sizeof(msg_rewind_view)};
static const message_field view_reply_fields[] = {
    {.name = "world", .name_length = 5, .type = &a_world, .offset = offsetof(msg_view_reply, world),
     .low = -INFINITY, .high = INFINITY, .required = true, .holds_defaults = true,
     .help = "Without its `hash`."},
    {.name = "axes", .name_length = 4, .type = &a_axes, .offset = offsetof(msg_view_reply, axes),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Of its frame."},
    {.name = "hulls", .name_length = 5, .type = &a_hull_view_list,
     .offset = offsetof(msg_view_reply, hulls), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "One for each of its actors, in order."},
    {.name = "bullets", .name_length = 7, .type = &a_bullet_view_list,
     .offset = offsetof(msg_view_reply, bullets), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "In no order."},
    {.name = "events", .name_length = 6, .type = &a_event_list,
     .offset = offsetof(msg_view_reply, events), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "In order of `seq`."},
    {.name = "missed", .name_length = 6, .type = &a_int, .offset = offsetof(msg_view_reply, missed),
     .low = 0.0, .high = 1000000000.0, .required = true,
     .help = "How many events after `after` are left out."},
    {.name = "seq", .name_length = 3, .type = &a_int, .offset = offsetof(msg_view_reply, seq),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "Of the latest event: the next `after`."},
    {.name = "recorded_lanes", .name_length = 14, .type = &a_lane_view_list,
     .offset = offsetof(msg_view_reply, recorded_lanes), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Oldest first; the latest 1,024 at most."},
    {.name = "lane_seq", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_view_reply, lane_seq), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "How many have been recorded: the next `lanes_after`."},
    {.name = "lanes", .name_length = 5, .type = &a_lane_view_list,
     .offset = offsetof(msg_view_reply, lanes), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "One for each query, in order."},
    {.name = "stats", .name_length = 5, .type = &a_stats, .offset = offsetof(msg_view_reply, stats),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "As in its dump."},
    {.name = "preview", .name_length = 7, .type = &a_command_reply,
     .offset = offsetof(msg_view_reply, preview), .low = -INFINITY, .high = INFINITY,
     .help = "If it was asked for."},
    {.name = "arsenal", .name_length = 7, .type = &a_arsenal,
     .offset = offsetof(msg_view_reply, arsenal), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "If it was asked for."},
    {.name = "obstacles", .name_length = 9, .type = &a_obstacle_view_list,
     .offset = offsetof(msg_view_reply, obstacles), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "Those that are a `mesh` or `shapes`."},
    {.name = "rewinds", .name_length = 7, .type = &a_rewind_view_list,
     .offset = offsetof(msg_view_reply, rewinds), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "Oldest first; the latest 64 at most."},
    {.name = "rewind_seq", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_view_reply, rewind_seq), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "How many have been recorded: the next `rewinds_after`."},
    {.name = "tuning_hash", .name_length = 11, .type = &a_text,
     .offset = offsetof(msg_view_reply, tuning_hash), .low = -INFINITY, .high = INFINITY,
     .help = "With `arsenal`: a hash of that, the rules and the lane settings."},
};
static const uint16_t view_reply_other_defaults[] = {0, 2, 12, 13, 14};
const message_type msg_view_reply_type = {.name = "view_reply", .size = sizeof(msg_view_reply),
    .has_offset = offsetof(msg_view_reply, has), .fields = view_reply_fields, .field_count = 17,
    .other_defaults = view_reply_other_defaults, .other_default_count = 5,
    .help = "A world at one moment."};

static const message_field mesh_query_fields[] = {
    {.name = "digest", .name_length = 6, .type = &a_text,
     .offset = offsetof(msg_mesh_query, digest), .low = -INFINITY, .high = 32.0,
     .help = "An obstacle's `mesh_digest`; by default the world's level."},
};
const message_type msg_mesh_query_type = {.name = "mesh_query", .size = sizeof(msg_mesh_query),
    .has_offset = offsetof(msg_mesh_query, has), .fields = mesh_query_fields, .field_count = 1,
    .help = "Which of a world's meshes."};

static const message_field page_file_fields[] = {
    {.name = "file", .name_length = 4, .type = &a_text, .offset = offsetof(msg_page_file, file),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Its name."},
};
const message_type msg_page_file_type = {.name = "page_file", .size = sizeof(msg_page_file),
    .has_offset = offsetof(msg_page_file, has), .fields = page_file_fields, .field_count = 1,
    .help = "A part of the inspector."};

static const message_field saved_allegiance_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_saved_allegiance, id),
     .low = 0.0, .high = 9007199254740991.0, .required = true,
     .help = "0 for a shot without an owner, or whose owner has left."},
    {.name = "mount", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_saved_allegiance, mount), .low = 0.0, .high = 9007199254740991.0,
     .required = true, .help = "0 if on foot."},
    {.name = "team", .name_length = 4, .type = &a_int,
     .offset = offsetof(msg_saved_allegiance, team), .low = -9007199254740991.0,
     .high = 9007199254740991.0, .required = true, .help = "If it has one."},
    {.name = "has_team", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_saved_allegiance, has_team), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Without one it is nobody's friend."},
};
const message_type msg_saved_allegiance_type = {.name = "saved_allegiance",
    .size = sizeof(msg_saved_allegiance), .has_offset = offsetof(msg_saved_allegiance, has),
    .fields = saved_allegiance_fields, .field_count = 4, .help = "Whose side someone is on."};

static const message_field saved_hitbox_fields[] = {
    {.name = "a", .name_length = 1, .type = &a_vec3, .offset = offsetof(msg_saved_hitbox, a),
     .low = -100000000.0, .high = 100000000.0, .required = true,
     .help = "One end of a capsule, or a box's centre: [forward, right, up]."},
    {.name = "b", .name_length = 1, .type = &a_vec3, .offset = offsetof(msg_saved_hitbox, b),
     .low = -100000000.0, .high = 100000000.0, .required = true,
     .help = "The other end, or the box's half size."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_hitbox, radius), .low = 0.0, .high = 100000000.0,
     .required = true, .help = "Of a capsule. A sphere is one whose ends are equal."},
    {.name = "is_box", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_saved_hitbox, is_box), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Otherwise it is a capsule."},
    {.name = "zone", .name_length = 4, .type = &a_text, .offset = offsetof(msg_saved_hitbox, zone),
     .low = -INFINITY, .high = 256.0, .help = "What a hit here is called."},
    {.name = "rotation", .name_length = 8, .type = &a_quat,
     .offset = offsetof(msg_saved_hitbox, rotation), .low = -2.0, .high = 2.0,
     .default_value = &(const dquat){0, 0, 0, 1}, .help = "Of a box, about its centre."},
    {.name = "bone", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_hitbox, bone),
     .low = -1.0, .high = 255.0, .default_value = &(const int64_t){-1},
     .help = "What its offsets count from; -1 is the feet."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_saved_hitbox, damage_scale), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){1}, .help = "Of a direct hit here."},
};
static void fill_saved_hitbox(void *message)
{
    msg_saved_hitbox *m = message;
    if (!m->has.rotation)
        m->rotation = (const dquat){0, 0, 0, 1};
    if (!m->has.bone)
        m->bone = (const int64_t){-1};
    if (!m->has.damage_scale)
        m->damage_scale = (const double){1};
}
const message_type msg_saved_hitbox_type = {.name = "saved_hitbox",
    .size = sizeof(msg_saved_hitbox), .has_offset = offsetof(msg_saved_hitbox, has),
    .fields = saved_hitbox_fields, .field_count = 8, .fill_fixed_defaults = fill_saved_hitbox,
    .help = "A hitbox."};

static const message_field saved_transform_fields[] = {
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_saved_transform, position), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "Of its origin."},
    {.name = "rotation", .name_length = 8, .type = &a_quat,
     .offset = offsetof(msg_saved_transform, rotation), .low = -2.0, .high = 2.0, .required = true,
     .help = "Of unit length."},
};
const message_type msg_saved_transform_type = {.name = "saved_transform",
    .size = sizeof(msg_saved_transform), .has_offset = offsetof(msg_saved_transform, has),
    .fields = saved_transform_fields, .field_count = 2, .help = "A place and a rotation."};

static const value_type a_saved_hitbox = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_hitbox),
    .packed_size = 4, .message = &msg_saved_hitbox_type};
static const value_type a_saved_hitbox_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_hitbox_list), .packed_size = 4, .item = &a_saved_hitbox,
    .max_items = 64, .stride = sizeof(msg_saved_hitbox)};
static const value_type a_saved_transform = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_transform), .packed_size = 4, .message = &msg_saved_transform_type};
static const value_type a_saved_transform_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_transform_list), .packed_size = 4, .item = &a_saved_transform,
    .max_items = 256, .stride = sizeof(msg_saved_transform)};
static const message_field saved_pose_fields[] = {
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_saved_pose, position), .low = -1e+18, .high = 1e+18, .required = true,
     .help = "Of the feet. In a keyframe, only if the actor has no `waypoints`."},
    {.name = "aim", .name_length = 3, .type = &a_vec3, .offset = offsetof(msg_saved_pose, aim),
     .low = -2.0, .high = 2.0, .required = true, .help = "Of unit length."},
    {.name = "rotation", .name_length = 8, .type = &a_quat,
     .offset = offsetof(msg_saved_pose, rotation), .low = -2.0, .high = 2.0,
     .help = "Absent if it faces its aim."},
    {.name = "radius", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_pose, radius), .low = 0.0, .high = 1000000.0, .required = true,
     .help = "Of the capsule."},
    {.name = "height", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_pose, height), .low = 0.0, .high = 1000000.0, .required = true,
     .help = "From the feet."},
    {.name = "legs_below", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_saved_pose, legs_below), .low = -1000000000.0, .high = 1000000000.0,
     .required = true, .help = "A hit below this height is on the legs."},
    {.name = "head_above", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_saved_pose, head_above), .low = -1000000000.0, .high = 1000000000.0,
     .required = true, .help = "A hit above this height is on the head."},
    {.name = "is_posed", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_saved_pose, is_posed), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its hitboxes came from the game, and not from its body."},
    {.name = "hitboxes", .name_length = 8, .type = &a_saved_hitbox_list,
     .offset = offsetof(msg_saved_pose, hitboxes), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "None if they are the same as before."},
    {.name = "same_hitboxes", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_saved_pose, same_hitboxes), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "They are the previous keyframe's; the first, the actor's."},
    {.name = "bones", .name_length = 5, .type = &a_saved_transform_list,
     .offset = offsetof(msg_saved_pose, bones), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "In model space."},
};
static const uint16_t saved_pose_other_defaults[] = {8};
const message_type msg_saved_pose_type = {.name = "saved_pose", .size = sizeof(msg_saved_pose),
    .has_offset = offsetof(msg_saved_pose, has), .fields = saved_pose_fields, .field_count = 11,
    .other_defaults = saved_pose_other_defaults, .other_default_count = 1,
    .help = "An actor's form at one moment."};

static const value_type a_saved_pose = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_pose),
    .packed_size = 4, .message = &msg_saved_pose_type};
static const message_field saved_keyframe_fields[] = {
    {.name = "time_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_keyframe, time_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When."},
    {.name = "pose", .name_length = 4, .type = &a_saved_pose,
     .offset = offsetof(msg_saved_keyframe, pose), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "What."},
};
static const uint16_t saved_keyframe_other_defaults[] = {1};
const message_type msg_saved_keyframe_type = {.name = "saved_keyframe",
    .size = sizeof(msg_saved_keyframe), .has_offset = offsetof(msg_saved_keyframe, has),
    .fields = saved_keyframe_fields, .field_count = 2,
    .other_defaults = saved_keyframe_other_defaults, .other_default_count = 1,
    .help = "A past pose."};

static const message_field saved_waypoint_fields[] = {
    {.name = "time_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_waypoint, time_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When."},
    {.name = "position", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_saved_waypoint, position), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "Of the feet."},
};
const message_type msg_saved_waypoint_type = {.name = "saved_waypoint",
    .size = sizeof(msg_saved_waypoint), .has_offset = offsetof(msg_saved_waypoint, has),
    .fields = saved_waypoint_fields, .field_count = 2, .help = "A past position."};

static const message_field saved_shot_options_fields[] = {
    {.name = "aim", .name_length = 3, .type = &a_int,
     .offset = offsetof(msg_saved_shot_options, aim), .low = 0.0, .high = 3.0, .required = true,
     .help = "Which of the others says where to shoot."},
    {.name = "arc", .name_length = 3, .type = &a_arc,
     .offset = offsetof(msg_saved_shot_options, arc), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "For a point or a target."},
    {.name = "vector", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_saved_shot_options, vector), .low = -100000000.0, .high = 100000000.0,
     .required = true, .help = "The direction or the point."},
    {.name = "target", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_shot_options, target), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "An actor, or 0."},
    {.name = "lock", .name_length = 4, .type = &a_int,
     .offset = offsetof(msg_saved_shot_options, lock), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Whom to home on, or 0."},
    {.name = "prediction", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_saved_shot_options, prediction), .low = 0.0,
     .high = 4.611686018427388e+18, .required = true,
     .help = "A pending prediction's serial, or 0."},
    {.name = "rewind_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_shot_options, rewind_ns), .low = -1.0, .high = 1000000000000000.0,
     .required = true, .help = "Negative for the actor's own."},
    {.name = "only_if_clear", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_saved_shot_options, only_if_clear), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Each shot needs a flight check."},
    {.name = "zone", .name_length = 4, .type = &a_text,
     .offset = offsetof(msg_saved_shot_options, zone), .low = -INFINITY, .high = 256.0,
     .help = "Of the target, or NULL for its centre."},
    {.name = "wants_advice", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_saved_shot_options, wants_advice), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "A withheld shot says how long to wait and where to step."},
};
const message_type msg_saved_shot_options_type = {.name = "saved_shot_options",
    .size = sizeof(msg_saved_shot_options), .has_offset = offsetof(msg_saved_shot_options, has),
    .fields = saved_shot_options_fields, .field_count = 10, .help = "What a press asked for."};

static const value_type a_saved_shot_options = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_shot_options), .packed_size = 4,
    .message = &msg_saved_shot_options_type};
static const message_field saved_mode_fields[] = {
    {.name = "pending", .name_length = 7, .type = &a_saved_shot_options,
     .offset = offsetof(msg_saved_mode, pending), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "What the press asked for."},
    {.name = "pressed_ns", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_saved_mode, pressed_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it was pressed."},
    {.name = "retry_ns", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_mode, retry_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "A withheld shot is not tried again before this."},
    {.name = "is_held", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_saved_mode, is_held), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It has not been released."},
    {.name = "is_queued", .name_length = 9, .type = &a_bool,
     .offset = offsetof(msg_saved_mode, is_queued), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "A `fire` was accepted within the grace, and is owed."},
    {.name = "is_spent", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_saved_mode, is_spent), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "A `single` press has had its shot."},
    {.name = "is_wound", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_saved_mode, is_wound), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "This press has had its wind-up."},
    {.name = "is_dry", .name_length = 6, .type = &a_bool,
     .offset = offsetof(msg_saved_mode, is_dry), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "This press has had its `dry_fire`."},
    {.name = "options", .name_length = 7, .type = &a_saved_shot_options,
     .offset = offsetof(msg_saved_mode, options), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Of the press that began it."},
    {.name = "phase", .name_length = 5, .type = &a_int, .offset = offsetof(msg_saved_mode, phase),
     .low = 0.0, .high = 4.0, .required = true, .help = "What it is in the middle of."},
    {.name = "began_ns", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_mode, began_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When a charge began."},
    {.name = "due_ns", .name_length = 6, .type = &a_int, .offset = offsetof(msg_saved_mode, due_ns),
     .low = -4.2e+18, .high = 4.2e+18, .help = "When the phase moves on."},
    {.name = "shots", .name_length = 5, .type = &a_int, .offset = offsetof(msg_saved_mode, shots),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "How many of a burst have been fired."},
};
const message_type msg_saved_mode_type = {.name = "saved_mode", .size = sizeof(msg_saved_mode),
    .has_offset = offsetof(msg_saved_mode, has), .fields = saved_mode_fields, .field_count = 13,
    .help = "One mode's trigger and cycle."};

static const value_type a_int_list_other_other_other = {.kind = VALUE_LIST,
    .size = sizeof(msg_int_list), .packed_size = 4, .item = &a_int, .max_items = 8,
    .stride = sizeof(int64_t)};
static const message_field saved_slot_fields[] = {
    {.name = "weapon", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_saved_slot, weapon), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its definition."},
    {.name = "ammo", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_slot, ammo),
     .low = 0.0, .high = 1000000000.0, .required = true, .help = "Rounds in the magazine."},
    {.name = "reserve", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_slot, reserve), .low = -1.0, .high = 1000000000.0,
     .required = true, .help = "Spare rounds; -1 is endless."},
    {.name = "shared_ready_ns", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_saved_slot, shared_ready_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When the exclusive modes' cooldown ends."},
    {.name = "shared_mode", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_saved_slot, shared_mode), .low = 0.0, .high = 7.0, .required = true,
     .help = "Which of them started it."},
    {.name = "ready_ns", .name_length = 8, .type = &a_int_list_other_other_other,
     .offset = offsetof(msg_saved_slot, ready_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When each mode's cooldown ends."},
    {.name = "spun", .name_length = 4, .type = &a_int_list_other_other_other,
     .offset = offsetof(msg_saved_slot, spun), .low = 0.0, .high = 1000000000.0, .required = true,
     .help = "Spin-up gaps that each has been through."},
    {.name = "time_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_slot, time_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "The rest is as of this time."},
    {.name = "recoil", .name_length = 6, .type = &a_angles,
     .offset = offsetof(msg_saved_slot, recoil), .low = -1e+18, .high = 1e+18, .required = true,
     .help = "The total of the kicks."},
    {.name = "recoil_recovery", .name_length = 15, .type = &a_real,
     .offset = offsetof(msg_saved_slot, recoil_recovery), .low = 0.0, .high = 1e+18,
     .required = true, .help = "How fast that decays."},
    {.name = "bloom", .name_length = 5, .type = &a_real, .offset = offsetof(msg_saved_slot, bloom),
     .low = 0.0, .high = 1e+18, .required = true, .help = "The spread that shots have added."},
    {.name = "bloom_recovery", .name_length = 14, .type = &a_real,
     .offset = offsetof(msg_saved_slot, bloom_recovery), .low = 0.0, .high = 1e+18,
     .required = true, .help = "How fast that drains away."},
    {.name = "pattern_step", .name_length = 12, .type = &a_int,
     .offset = offsetof(msg_saved_slot, pattern_step), .low = 0.0, .high = 4294967295.0,
     .required = true, .help = "How far its recoil pattern has got."},
    {.name = "regen_ns", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_slot, regen_ns), .low = -4.2e+18, .high = 4.2e+18,
     .help = "When its `regen` next brings a round."},
    {.name = "is_overheated", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_saved_slot, is_overheated), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It is locked out until it is full."},
};
const message_type msg_saved_slot_type = {.name = "saved_slot", .size = sizeof(msg_saved_slot),
    .has_offset = offsetof(msg_saved_slot, has), .fields = saved_slot_fields, .field_count = 15,
    .help = "A weapon that is carried."};

static const message_field saved_prediction_fields[] = {
    {.name = "serial", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_prediction, serial), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "By which shot options refer to it."},
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_saved_prediction, id),
     .low = -9007199254740991.0, .high = 9007199254740991.0, .required = true,
     .help = "The client's."},
    {.name = "deadline_ns", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_saved_prediction, deadline_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it times out."},
};
const message_type msg_saved_prediction_type = {.name = "saved_prediction",
    .size = sizeof(msg_saved_prediction), .has_offset = offsetof(msg_saved_prediction, has),
    .fields = saved_prediction_fields, .field_count = 3,
    .help = "A prediction that awaits its answer."};

static const value_type a_saved_slot = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_slot),
    .packed_size = 4, .message = &msg_saved_slot_type};
static const value_type a_saved_slot_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_slot_list), .packed_size = 4, .item = &a_saved_slot, .max_items = 64,
    .stride = sizeof(msg_saved_slot)};
static const value_type a_saved_mode = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_mode),
    .packed_size = 4, .message = &msg_saved_mode_type};
static const value_type a_saved_mode_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_mode_list), .packed_size = 4, .item = &a_saved_mode, .max_items = 8,
    .stride = sizeof(msg_saved_mode)};
static const value_type a_saved_prediction = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_prediction), .packed_size = 4, .message = &msg_saved_prediction_type};
static const value_type a_saved_prediction_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_prediction_list), .packed_size = 4, .item = &a_saved_prediction,
    .max_items = 16, .stride = sizeof(msg_saved_prediction)};
static const message_field saved_loadout_fields[] = {
    {.name = "slots", .name_length = 5, .type = &a_saved_slot_list,
     .offset = offsetof(msg_saved_loadout, slots), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "What he carries."},
    {.name = "held", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_loadout, held),
     .low = 0.0, .high = 63.0, .required = true, .help = "An index into the slots."},
    {.name = "next", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_loadout, next),
     .low = 0.0, .high = 63.0, .required = true,
     .help = "What a switch will raise; otherwise `held`."},
    {.name = "state", .name_length = 5, .type = &a_weapon_state,
     .offset = offsetof(msg_saved_loadout, state), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Of the held weapon."},
    {.name = "state_ends_ns", .name_length = 13, .type = &a_int,
     .offset = offsetof(msg_saved_loadout, state_ends_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "While equipping, unequipping or reloading."},
    {.name = "due_ns", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_loadout, due_ns), .low = -4.2e+18, .high = 4.2e+18,
     .help = "When the weapon next needs attention."},
    {.name = "wants_reload", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_saved_loadout, wants_reload), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "A reload waits for the weapon to come to rest."},
    {.name = "shots_fired", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_saved_loadout, shots_fired), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "It seeds the next shot's randomness."},
    {.name = "spawns", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_loadout, spawns), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "It seeds the next spawn's."},
    {.name = "modes", .name_length = 5, .type = &a_saved_mode_list,
     .offset = offsetof(msg_saved_loadout, modes), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "As far as the last that is in use."},
    {.name = "predictions", .name_length = 11, .type = &a_saved_prediction_list,
     .offset = offsetof(msg_saved_loadout, predictions), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Oldest first."},
    {.name = "dropped", .name_length = 7, .type = &a_saved_slot_list,
     .offset = offsetof(msg_saved_loadout, dropped), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Weapons that were dropped while cooling."},
};
const message_type msg_saved_loadout_type = {.name = "saved_loadout",
    .size = sizeof(msg_saved_loadout), .has_offset = offsetof(msg_saved_loadout, has),
    .fields = saved_loadout_fields, .field_count = 12, .help = "An actor's weapons."};

static const message_field saved_effect_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_saved_effect, id),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "It orders effects that are due together."},
    {.name = "batch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_saved_effect, batch),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "Whose attack applied it."},
    {.name = "bullet_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_effect, bullet_id), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The bullet that applied it."},
    {.name = "index", .name_length = 5, .type = &a_int, .offset = offsetof(msg_saved_effect, index),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "Among that attack's effects."},
    {.name = "ticks_ns", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_effect, ticks_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it next ticks."},
    {.name = "ends_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_effect, ends_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it ends."},
    {.name = "stacks", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_effect, stacks), .low = 1.0, .high = 100.0,
     .default_value = &(const int64_t){1}, .help = "How many it has."},
};
static void fill_saved_effect(void *message)
{
    msg_saved_effect *m = message;
    if (!m->has.stacks)
        m->stacks = (const int64_t){1};
}
const message_type msg_saved_effect_type = {.name = "saved_effect",
    .size = sizeof(msg_saved_effect), .has_offset = offsetof(msg_saved_effect, has),
    .fields = saved_effect_fields, .field_count = 7, .fill_fixed_defaults = fill_saved_effect,
    .help = "An effect on an actor."};

static const message_field saved_character_fields[] = {
    {.name = "rules", .name_length = 5, .type = &a_movement,
     .offset = offsetof(msg_saved_character, rules), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .holds_defaults = true, .help = "As given."},
    {.name = "heading", .name_length = 7, .type = &a_vec3,
     .offset = offsetof(msg_saved_character, heading), .low = -2.0, .high = 2.0, .required = true,
     .help = "Level and of unit length, or zero to stand."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_saved_character, velocity), .low = -10000000.0, .high = 10000000.0,
     .required = true, .help = "At the start of the step, less `ground_velocity`."},
    {.name = "end_velocity", .name_length = 12, .type = &a_vec3,
     .offset = offsetof(msg_saved_character, end_velocity), .low = -10000000.0, .high = 10000000.0,
     .required = true, .help = "The same, at its end."},
    {.name = "push", .name_length = 4, .type = &a_vec3,
     .offset = offsetof(msg_saved_character, push), .low = -10000000.0, .high = 10000000.0,
     .required = true, .help = "From hits. It joins the velocity when the step ends."},
    {.name = "is_on", .name_length = 5, .type = &a_bool,
     .offset = offsetof(msg_saved_character, is_on), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The actor is driven."},
    {.name = "runs", .name_length = 4, .type = &a_bool,
     .offset = offsetof(msg_saved_character, runs), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It was told to run."},
    {.name = "wants_jump", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_character, wants_jump), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It will jump once it is on the ground."},
    {.name = "is_grounded", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_saved_character, is_grounded), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "At the start of the step."},
    {.name = "ends_grounded", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_saved_character, ends_grounded), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "At its end."},
    {.name = "is_resting", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_character, is_resting), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its steps are skipped, since they would change nothing."},
    {.name = "ground_velocity", .name_length = 15, .type = &a_vec3,
     .offset = offsetof(msg_saved_character, ground_velocity), .low = -10000000.0,
     .high = 10000000.0, .required = true, .help = "Of the mover that it stands on."},
    {.name = "wanted_body", .name_length = 11, .type = &a_text,
     .offset = offsetof(msg_saved_character, wanted_body), .low = -INFINITY, .high = 256.0,
     .help = "A body that there is no headroom for yet, or NULL."},
};
const message_type msg_saved_character_type = {.name = "saved_character",
    .size = sizeof(msg_saved_character), .has_offset = offsetof(msg_saved_character, has),
    .fields = saved_character_fields, .field_count = 13, .help = "How the service moves an actor."};

static const message_field defense_fields[] = {
    {.name = "resist", .name_length = 6, .type = &a_real_map,
     .offset = offsetof(msg_defense, resist), .low = 0.0, .high = 1000000.0,
     .help = "Damage scale by damage type; 1 if absent."},
    {.name = "armor_zones", .name_length = 11, .type = &a_text_list_other,
     .offset = offsetof(msg_defense, armor_zones), .low = -INFINITY, .high = 256.0,
     .help = "The zones that armour covers from direct hits; absent is all."},
    {.name = "shield", .name_length = 6, .type = &a_shield, .offset = offsetof(msg_defense, shield),
     .low = -INFINITY, .high = INFINITY, .holds_defaults = true,
     .help = "It takes damage before armour and health do, and comes back."},
};
static const uint16_t defense_other_defaults[] = {2};
const message_type msg_defense_type = {.name = "defense", .size = sizeof(msg_defense),
    .has_offset = offsetof(msg_defense, has), .fields = defense_fields, .field_count = 3,
    .other_defaults = defense_other_defaults, .other_default_count = 1, .merges = true,
    .unset_offset = offsetof(msg_defense, unset), .help = "What protects an actor."};

static const value_type a_saved_allegiance = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_allegiance), .packed_size = 4, .message = &msg_saved_allegiance_type};
static const value_type a_saved_loadout = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_loadout),
    .packed_size = 4, .message = &msg_saved_loadout_type};
static const value_type a_saved_keyframe = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_keyframe), .packed_size = 4, .message = &msg_saved_keyframe_type};
static const value_type a_saved_keyframe_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_keyframe_list), .packed_size = 4, .item = &a_saved_keyframe,
    .max_items = 0, .stride = sizeof(msg_saved_keyframe)};
static const value_type a_saved_effect = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_effect),
    .packed_size = 4, .message = &msg_saved_effect_type};
static const value_type a_saved_effect_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_effect_list), .packed_size = 4, .item = &a_saved_effect,
    .max_items = 0, .stride = sizeof(msg_saved_effect)};
static const value_type a_saved_character = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_character), .packed_size = 4, .message = &msg_saved_character_type};
static const value_type a_saved_waypoint = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_waypoint), .packed_size = 4, .message = &msg_saved_waypoint_type};
static const value_type a_saved_waypoint_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_waypoint_list), .packed_size = 4, .item = &a_saved_waypoint,
    .max_items = 0, .stride = sizeof(msg_saved_waypoint)};
static const value_type a_defense = {.kind = VALUE_MESSAGE, .size = sizeof(msg_defense),
    .packed_size = 4, .message = &msg_defense_type};
static const message_field saved_actor_fields[] = {
    {.name = "side", .name_length = 4, .type = &a_saved_allegiance,
     .offset = offsetof(msg_saved_actor, side), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "His id, team and mount."},
    {.name = "name", .name_length = 4, .type = &a_text, .offset = offsetof(msg_saved_actor, name),
     .low = -INFINITY, .high = 256.0, .help = "Absent if he has none."},
    {.name = "body", .name_length = 4, .type = &a_name, .offset = offsetof(msg_saved_actor, body),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Its definition."},
    {.name = "pose", .name_length = 4, .type = &a_saved_pose,
     .offset = offsetof(msg_saved_actor, pose), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "Now."},
    {.name = "anchor_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_actor, anchor_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When he was at `position`."},
    {.name = "born_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_actor, born_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When this life began."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_saved_actor, velocity), .low = -100000000.0, .high = 100000000.0,
     .required = true, .help = "Since `anchor_ns`."},
    {.name = "muzzle", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_saved_actor, muzzle), .low = -100000000.0, .high = 100000000.0,
     .required = true, .help = "From the feet, in world axes."},
    {.name = "muzzle_local", .name_length = 12, .type = &a_vec3,
     .offset = offsetof(msg_saved_actor, muzzle_local), .low = -100000000.0, .high = 100000000.0,
     .required = true, .help = "From the eye: [forward, right, up]."},
    {.name = "life", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_actor, life),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "Unique in the world, to each life of each actor."},
    {.name = "rewind_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_actor, rewind_ns), .low = 0.0, .high = 1000000000000000.0,
     .required = true, .help = "His lag compensation."},
    {.name = "health", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_actor, health), .low = 0.0, .high = 1e+18, .required = true,
     .help = "Positive while he lives."},
    {.name = "armor", .name_length = 5, .type = &a_real, .offset = offsetof(msg_saved_actor, armor),
     .low = 0.0, .high = 1e+18, .required = true, .help = "What is left of it."},
    {.name = "max_health", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_saved_actor, max_health), .low = 0.0, .high = 1e+18, .required = true,
     .help = "It bounds healing."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_saved_actor, damage_scale), .low = 0.0, .high = 1e+18, .required = true,
     .help = "For his shots."},
    {.name = "fire_rate_scale", .name_length = 15, .type = &a_real,
     .offset = offsetof(msg_saved_actor, fire_rate_scale), .low = 0.001, .high = 1000.0,
     .required = true, .help = "It divides the time between shots."},
    {.name = "is_alive", .name_length = 8, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, is_alive), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Whether he is."},
    {.name = "is_protected", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, is_protected), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Hits do nothing to him."},
    {.name = "is_feigning", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, is_feigning), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "He is feigning death."},
    {.name = "is_derived", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, is_derived), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "`velocity` came from a move, and lapses."},
    {.name = "has_muzzle", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, has_muzzle), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "`muzzle` applies."},
    {.name = "has_muzzle_local", .name_length = 16, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, has_muzzle_local), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "`muzzle_local` applies."},
    {.name = "is_ai", .name_length = 5, .type = &a_bool, .offset = offsetof(msg_saved_actor, is_ai),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "He gets no `prediction` events."},
    {.name = "is_disabled", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, is_disabled), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "His firing is."},
    {.name = "is_emoting", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, is_emoting), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Whether he is."},
    {.name = "lane", .name_length = 4, .type = &a_lane_overrides,
     .offset = offsetof(msg_saved_actor, lane), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "As given."},
    {.name = "loadout", .name_length = 7, .type = &a_saved_loadout,
     .offset = offsetof(msg_saved_actor, loadout), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "His weapons."},
    {.name = "history", .name_length = 7, .type = &a_saved_keyframe_list,
     .offset = offsetof(msg_saved_actor, history), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "Oldest first."},
    {.name = "effects", .name_length = 7, .type = &a_saved_effect_list,
     .offset = offsetof(msg_saved_actor, effects), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "In the order that they were applied."},
    {.name = "character", .name_length = 9, .type = &a_saved_character,
     .offset = offsetof(msg_saved_actor, character), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "Absent unless he is driven or has `movement`."},
    {.name = "waypoints", .name_length = 9, .type = &a_saved_waypoint_list,
     .offset = offsetof(msg_saved_actor, waypoints), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Oldest first."},
    {.name = "last_move", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_saved_actor, last_move), .low = -1e+18, .high = 1e+18, .required = true,
     .help = "The velocity of his latest move, even if it was taken as a jump."},
    {.name = "pushed_by", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_actor, pushed_by), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Who last pushed him, if he has not been at rest since; or 0."},
    {.name = "is_reported", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_saved_actor, is_reported), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "His last place came between a clock's ticks, and the rest apply."},
    {.name = "reported_position", .name_length = 17, .type = &a_vec3,
     .offset = offsetof(msg_saved_actor, reported_position), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "That place."},
    {.name = "reported_velocity", .name_length = 17, .type = &a_vec3,
     .offset = offsetof(msg_saved_actor, reported_velocity), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "Of the move to it, even if it was taken as a jump."},
    {.name = "reported_ns", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_saved_actor, reported_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it came."},
    {.name = "overdue_ns", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_saved_actor, overdue_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When he stops going on from it."},
    {.name = "defense", .name_length = 7, .type = &a_defense,
     .offset = offsetof(msg_saved_actor, defense), .low = -INFINITY, .high = INFINITY,
     .holds_defaults = true, .help = "Absent if he has none."},
    {.name = "shield", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_actor, shield), .low = 0.0, .high = 1e+18, .required = true,
     .help = "What was left of it at `shield_ns`."},
    {.name = "shield_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_actor, shield_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it starts to come back."},
    {.name = "spread_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_saved_actor, spread_scale), .low = 0.0, .high = 1000000.0,
     .default_value = &(const double){1}, .help = "For his shots."},
};
static void fill_saved_actor(void *message)
{
    msg_saved_actor *m = message;
    if (!m->has.spread_scale)
        m->spread_scale = (const double){1};
}
static const uint16_t saved_actor_other_defaults[] = {3, 27, 28, 29, 38};
const message_type msg_saved_actor_type = {.name = "saved_actor", .size = sizeof(msg_saved_actor),
    .has_offset = offsetof(msg_saved_actor, has), .fields = saved_actor_fields, .field_count = 42,
    .fill_fixed_defaults = fill_saved_actor, .other_defaults = saved_actor_other_defaults,
    .other_default_count = 5, .help = "An actor."};

static const message_field saved_motion_span_fields[] = {
    {.name = "starts_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_motion_span, starts_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it began."},
    {.name = "start", .name_length = 5, .type = &a_saved_transform,
     .offset = offsetof(msg_saved_motion_span, start), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Where it was then."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_saved_motion_span, velocity), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "Of its origin."},
    {.name = "spin", .name_length = 4, .type = &a_vec3,
     .offset = offsetof(msg_saved_motion_span, spin), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "About its origin."},
};
const message_type msg_saved_motion_span_type = {.name = "saved_motion_span",
    .size = sizeof(msg_saved_motion_span), .has_offset = offsetof(msg_saved_motion_span, has),
    .fields = saved_motion_span_fields, .field_count = 4,
    .help = "How an obstacle moved from one time on."};

static const value_type a_saved_motion_span = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_motion_span), .packed_size = 4,
    .message = &msg_saved_motion_span_type};
static const value_type a_saved_motion_span_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_motion_span_list), .packed_size = 4, .item = &a_saved_motion_span,
    .max_items = 0, .stride = sizeof(msg_saved_motion_span)};
static const message_field saved_obstacle_fields[] = {
    {.name = "given", .name_length = 5, .type = &a_obstacle,
     .offset = offsetof(msg_saved_obstacle, given), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .holds_defaults = true, .help = "As given."},
    {.name = "born_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_obstacle, born_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it appeared with this shape."},
    {.name = "gone_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_obstacle, gone_ns), .low = -4.2e+18, .high = 4.2e+18,
     .help = "When it was removed or changed its shape."},
    {.name = "placed_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_obstacle, placed_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it was last given a place."},
    {.name = "last_velocity", .name_length = 13, .type = &a_vec3,
     .offset = offsetof(msg_saved_obstacle, last_velocity), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "Of its latest move, even if that was taken as a jump."},
    {.name = "last_spin", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_saved_obstacle, last_spin), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "Of the same."},
    {.name = "spans", .name_length = 5, .type = &a_saved_motion_span_list,
     .offset = offsetof(msg_saved_obstacle, spans), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Oldest first; the last is the present one."},
};
const message_type msg_saved_obstacle_type = {.name = "saved_obstacle",
    .size = sizeof(msg_saved_obstacle), .has_offset = offsetof(msg_saved_obstacle, has),
    .fields = saved_obstacle_fields, .field_count = 7,
    .help = "An obstacle, or one that has gone but that a rewind can still meet."};

static const message_field saved_hit_entry_fields[] = {
    {.name = "target", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_hit_entry, target), .low = -4.611686018427388e+18,
     .high = 4.611686018427388e+18, .required = true,
     .help = "An actor's id, or a bullet's negated."},
    {.name = "life", .name_length = 4, .type = &a_int,
     .offset = offsetof(msg_saved_hit_entry, life), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "In which of his lives."},
    {.name = "until_ns", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_hit_entry, until_ns), .low = -4.2e+18, .high = 4.2e+18,
     .help = "He may be touched again from this time on."},
};
const message_type msg_saved_hit_entry_type = {.name = "saved_hit_entry",
    .size = sizeof(msg_saved_hit_entry), .has_offset = offsetof(msg_saved_hit_entry, has),
    .fields = saved_hit_entry_fields, .field_count = 3, .help = "An entry of a hit list."};

static const message_field saved_volley_fields[] = {
    {.name = "is_on", .name_length = 5, .type = &a_bool,
     .offset = offsetof(msg_saved_volley, is_on), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Otherwise they leave from where the first did."},
    {.name = "aim", .name_length = 3, .type = &a_int, .offset = offsetof(msg_saved_volley, aim),
     .low = 0.0, .high = 3.0, .required = true, .help = "As in the shot's options."},
    {.name = "vector", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_saved_volley, vector), .low = -1000000000.0, .high = 1000000000.0,
     .required = true, .help = "The direction, or the point that it was aimed at."},
    {.name = "target", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_volley, target), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "An actor, or 0."},
    {.name = "target_life", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_saved_volley, target_life), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "His life."},
    {.name = "offset", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_saved_volley, offset), .low = -100000000.0, .high = 100000000.0,
     .required = true, .help = "The weapon's own muzzle."},
    {.name = "sight", .name_length = 5, .type = &a_vec3,
     .offset = offsetof(msg_saved_volley, sight), .low = -2.0, .high = 2.0, .required = true,
     .help = "The line of sight when the first round left."},
    {.name = "speed_scale", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_saved_volley, speed_scale), .low = 0.0, .high = 10000.0,
     .required = true, .help = "The shot's."},
};
const message_type msg_saved_volley_type = {.name = "saved_volley",
    .size = sizeof(msg_saved_volley), .has_offset = offsetof(msg_saved_volley, has),
    .fields = saved_volley_fields, .field_count = 8,
    .help = "How the later rounds of a weapon's staggered launch find the muzzle and the aim."};

static const value_type a_saved_hit_entry = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_hit_entry), .packed_size = 4, .message = &msg_saved_hit_entry_type};
static const value_type a_saved_hit_entry_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_hit_entry_list), .packed_size = 4, .item = &a_saved_hit_entry,
    .max_items = 0, .stride = sizeof(msg_saved_hit_entry)};
static const value_type a_saved_volley = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_volley),
    .packed_size = 4, .message = &msg_saved_volley_type};
static const message_field saved_shot_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_saved_shot, id),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Its `shot_id`."},
    {.name = "arsenal", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_shot, arsenal), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "An index into the world's."},
    {.name = "bullets_made", .name_length = 12, .type = &a_int,
     .offset = offsetof(msg_saved_shot, bullets_made), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "So far, against `max_chain_bullets`."},
    {.name = "owner_life", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_saved_shot, owner_life), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The life in which the owner fired it."},
    {.name = "lock", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_shot, lock),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true,
     .help = "Whom it homes on, or 0."},
    {.name = "lock_life", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_shot, lock_life), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "His life."},
    {.name = "owner", .name_length = 5, .type = &a_saved_allegiance,
     .offset = offsetof(msg_saved_shot, owner), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "As he was at launch."},
    {.name = "origin", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_saved_shot, origin), .low = -1e+18, .high = 1e+18, .required = true,
     .help = "Where it left from."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_saved_shot, direction), .low = -2.0, .high = 2.0, .required = true,
     .help = "Which way."},
    {.name = "charge", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_shot, charge), .low = 0.0, .high = 1e+18, .required = true,
     .help = "The damage scale of its charge."},
    {.name = "damage_scale", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_saved_shot, damage_scale), .low = 0.0, .high = 1e+18, .required = true,
     .help = "The owner's."},
    {.name = "beam_share", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_saved_shot, beam_share), .low = 0.0, .high = 1e+18, .required = true,
     .help = "A beam's period over its interval; otherwise 1."},
    {.name = "rewind_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_shot, rewind_ns), .low = 0.0, .high = 1000000000000000.0,
     .required = true, .help = "The lag compensation of its first batch."},
    {.name = "was_cleared", .name_length = 11, .type = &a_bool,
     .offset = offsetof(msg_saved_shot, was_cleared), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It passed `only_if_clear`."},
    {.name = "struck", .name_length = 6, .type = &a_saved_hit_entry_list,
     .offset = offsetof(msg_saved_shot, struck), .low = -INFINITY, .high = INFINITY,
     .required = true,
     .help = "Whom its bullets that `seek` have hit and, if it was cleared, the friends harmed."},
    {.name = "carrier", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_shot, carrier), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The obstacle under the owner, which is not rewound; or 0."},
    {.name = "is_from_muzzle", .name_length = 14, .type = &a_bool,
     .offset = offsetof(msg_saved_shot, is_from_muzzle), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It was not given an `origin`."},
    {.name = "volley", .name_length = 6, .type = &a_saved_volley,
     .offset = offsetof(msg_saved_shot, volley), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "For a staggered launch."},
};
const message_type msg_saved_shot_type = {.name = "saved_shot", .size = sizeof(msg_saved_shot),
    .has_offset = offsetof(msg_saved_shot, has), .fields = saved_shot_fields, .field_count = 18,
    .help = "A shot that still has bullets or effects."};

static const message_field saved_batch_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_saved_batch, id),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Its `batch_id`."},
    {.name = "shot", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_batch, shot),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "What it is part of."},
    {.name = "parent_id", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_batch, parent_id), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The bullet that launched it, or 0."},
    {.name = "depth", .name_length = 5, .type = &a_int, .offset = offsetof(msg_saved_batch, depth),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "0 for a shot's first."},
    {.name = "bullet", .name_length = 6, .type = &a_name,
     .offset = offsetof(msg_saved_batch, bullet), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its definition."},
    {.name = "hits", .name_length = 4, .type = &a_saved_hit_entry_list,
     .offset = offsetof(msg_saved_batch, hits), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "If it shares one."},
};
const message_type msg_saved_batch_type = {.name = "saved_batch", .size = sizeof(msg_saved_batch),
    .has_offset = offsetof(msg_saved_batch, has), .fields = saved_batch_fields, .field_count = 6,
    .help = "A launch that still has bullets or effects."};

static const message_field saved_trajectory_fields[] = {
    {.name = "origin", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_saved_trajectory, origin), .low = -1e+18, .high = 1e+18,
     .required = true, .help = "Where the segment starts."},
    {.name = "direction", .name_length = 9, .type = &a_vec3,
     .offset = offsetof(msg_saved_trajectory, direction), .low = -2.0, .high = 2.0,
     .required = true, .help = "Of unit length, even at rest."},
    {.name = "velocity", .name_length = 8, .type = &a_vec3,
     .offset = offsetof(msg_saved_trajectory, velocity), .low = -10000000000.0,
     .high = 10000000000.0, .required = true, .help = "The true one, at the segment's start."},
    {.name = "end_velocity", .name_length = 12, .type = &a_vec3,
     .offset = offsetof(msg_saved_trajectory, end_velocity), .low = -10000000000.0,
     .high = 10000000000.0, .required = true, .help = "And at its end."},
    {.name = "speed", .name_length = 5, .type = &a_real,
     .offset = offsetof(msg_saved_trajectory, speed), .low = 0.0, .high = 10000000000.0,
     .required = true, .help = "The mean along the segment; 0 for a hitscan bullet."},
    {.name = "length", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_trajectory, length), .low = 0.0, .high = 1000000000.0,
     .required = true, .help = "Of the segment."},
    {.name = "travelled", .name_length = 9, .type = &a_real,
     .offset = offsetof(msg_saved_trajectory, travelled), .low = 0.0, .high = 1000000000.0,
     .required = true, .help = "The path length before it."},
    {.name = "settled", .name_length = 7, .type = &a_real,
     .offset = offsetof(msg_saved_trajectory, settled), .low = 0.0, .high = 1000000000.0,
     .required = true, .help = "How far along it the bullet last met something."},
    {.name = "starts_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_trajectory, starts_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When the segment starts."},
    {.name = "ends_ns", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_trajectory, ends_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When it ends."},
    {.name = "launch_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_trajectory, launch_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "When the bullet was launched, or will be."},
    {.name = "is_last", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_saved_trajectory, is_last), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The bullet expires where the segment ends."},
    {.name = "is_resting", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_trajectory, is_resting), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It lies on something, or is stuck to it."},
    {.name = "is_locked_out", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_saved_trajectory, is_locked_out), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It came within `stop_within`, and homes no more."},
    {.name = "pieces", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_trajectory, pieces), .low = 0.0, .high = 64.0,
     .default_value = &(const int64_t){0},
     .help = "Of equal time, if its speed changes along the segment."},
};
static void fill_saved_trajectory(void *message)
{
    msg_saved_trajectory *m = message;
    if (!m->has.pieces)
        m->pieces = (const int64_t){0};
}
const message_type msg_saved_trajectory_type = {.name = "saved_trajectory",
    .size = sizeof(msg_saved_trajectory), .has_offset = offsetof(msg_saved_trajectory, has),
    .fields = saved_trajectory_fields, .field_count = 15,
    .fill_fixed_defaults = fill_saved_trajectory, .help = "A bullet's present segment."};

static const message_field saved_wall_fields[] = {
    {.name = "obstacle", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_wall, obstacle), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "0 for the level."},
    {.name = "part", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_wall, part),
     .low = 0.0, .high = 4294967295.0, .required = true,
     .help = "A mesh's material, or an index among an obstacle's solids."},
    {.name = "due_ns", .name_length = 6, .type = &a_int, .offset = offsetof(msg_saved_wall, due_ns),
     .low = -4.2e+18, .high = 4.2e+18, .required = true, .help = "When."},
    {.name = "distance", .name_length = 8, .type = &a_real,
     .offset = offsetof(msg_saved_wall, distance), .low = 0.0, .high = 1000000000.0,
     .required = true, .help = "Along the segment."},
    {.name = "point", .name_length = 5, .type = &a_vec3, .offset = offsetof(msg_saved_wall, point),
     .low = -1e+18, .high = 1e+18, .required = true, .help = "On the wall."},
    {.name = "normal", .name_length = 6, .type = &a_vec3,
     .offset = offsetof(msg_saved_wall, normal), .low = -2.0, .high = 2.0, .required = true,
     .help = "Facing the bullet."},
    {.name = "material", .name_length = 8, .type = &a_text,
     .offset = offsetof(msg_saved_wall, material), .low = -INFINITY, .high = 256.0,
     .help = "Absent if it has none."},
};
const message_type msg_saved_wall_type = {.name = "saved_wall", .size = sizeof(msg_saved_wall),
    .has_offset = offsetof(msg_saved_wall, has), .fields = saved_wall_fields, .field_count = 7,
    .help = "The wall that a bullet will meet."};

static const message_field saved_crossing_fields[] = {
    {.name = "obstacle", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_crossing, obstacle), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "0 for the level."},
    {.name = "part", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_crossing, part),
     .low = 0.0, .high = 4294967295.0, .required = true,
     .help = "A mesh's material, or an index among an obstacle's solids."},
    {.name = "enters", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_crossing, enters), .low = 0.0, .high = 1e+18, .required = true,
     .help = "The path length at which its centre enters."},
    {.name = "leaves", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_crossing, leaves), .low = 0.0, .high = 1e+18, .required = true,
     .help = "And leaves."},
    {.name = "clears", .name_length = 6, .type = &a_real,
     .offset = offsetof(msg_saved_crossing, clears), .low = 0.0, .high = 1e+18, .required = true,
     .help = "And at which all of it is out."},
    {.name = "clears_ns", .name_length = 9, .type = &a_int,
     .offset = offsetof(msg_saved_crossing, clears_ns), .low = -4.2e+18, .high = 4.2e+18,
     .help = "For a moving mesh, when it is out, in place of `clears`."},
};
const message_type msg_saved_crossing_type = {.name = "saved_crossing",
    .size = sizeof(msg_saved_crossing), .has_offset = offsetof(msg_saved_crossing, has),
    .fields = saved_crossing_fields, .field_count = 6,
    .help = "A wall that a bullet is passing through."};

static const value_type a_saved_trajectory = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_trajectory), .packed_size = 4, .message = &msg_saved_trajectory_type};
static const value_type a_saved_wall = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_wall),
    .packed_size = 4, .message = &msg_saved_wall_type};
static const value_type a_saved_crossing = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_crossing), .packed_size = 4, .message = &msg_saved_crossing_type};
static const value_type a_saved_crossing_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_crossing_list), .packed_size = 4, .item = &a_saved_crossing,
    .max_items = 0, .stride = sizeof(msg_saved_crossing)};
static const message_field saved_bullet_fields[] = {
    {.name = "id", .name_length = 2, .type = &a_int, .offset = offsetof(msg_saved_bullet, id),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Its `bullet_id`."},
    {.name = "batch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_saved_bullet, batch),
     .low = 0.0, .high = 4.611686018427388e+18, .required = true, .help = "Its launch."},
    {.name = "rests_on", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, rests_on), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The obstacle that it lies on or is stuck to, or 0."},
    {.name = "seed", .name_length = 4, .type = &a_int, .offset = offsetof(msg_saved_bullet, seed),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "All of its randomness follows from this."},
    {.name = "trajectory", .name_length = 10, .type = &a_saved_trajectory,
     .offset = offsetof(msg_saved_bullet, trajectory), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "Its present segment."},
    {.name = "wall", .name_length = 4, .type = &a_saved_wall,
     .offset = offsetof(msg_saved_bullet, wall), .low = -INFINITY, .high = INFINITY,
     .help = "Absent if the level is clear of its segment."},
    {.name = "hits", .name_length = 4, .type = &a_saved_hit_entry_list,
     .offset = offsetof(msg_saved_bullet, hits), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Whom it has touched."},
    {.name = "crossings", .name_length = 9, .type = &a_saved_crossing_list,
     .offset = offsetof(msg_saved_bullet, crossings), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "What it is passing through."},
    {.name = "emits_ns", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, emits_ns), .low = -4.2e+18, .high = 4.2e+18,
     .help = "When its emitter next launches."},
    {.name = "actor_scale", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_saved_bullet, actor_scale), .low = 0.0, .high = 1e+18,
     .default_value = &(const double){1}, .help = "What passing actors has left of its damage."},
    {.name = "power_spent", .name_length = 11, .type = &a_real,
     .offset = offsetof(msg_saved_bullet, power_spent), .low = 0.0, .high = 1e+18, .required = true,
     .help = "On walls."},
    {.name = "emitted", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, emitted), .low = 0.0, .high = 4294967295.0,
     .required = true, .help = "Launches by its emitter."},
    {.name = "chained", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, chained), .low = 0.0, .high = 4294967295.0,
     .required = true, .help = "Launches by its chain."},
    {.name = "actors_hit", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, actors_hit), .low = 0.0, .high = 4294967295.0,
     .required = true, .help = "Directly."},
    {.name = "bounces", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, bounces), .low = 0.0, .high = 4294967295.0,
     .required = true, .help = "All of them, against `max_bounces`."},
    {.name = "is_waiting", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_bullet, is_waiting), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "For its turn in a staggered launch."},
    {.name = "perch", .name_length = 5, .type = &a_vec3,
     .offset = offsetof(msg_saved_bullet, perch), .low = -1e+18, .high = 1e+18, .required = true,
     .help = "Where it is, in the space of what it rests on."},
    {.name = "perch_normal", .name_length = 12, .type = &a_vec3,
     .offset = offsetof(msg_saved_bullet, perch_normal), .low = -2.0, .high = 2.0, .required = true,
     .help = "Of the surface, in that space; zero if it is not known."},
    {.name = "has_rested", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_bullet, has_rested), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It came to rest once, so `bounce.count` no longer applies."},
    {.name = "stalls", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, stalls), .low = 0.0, .high = 4294967295.0,
     .required = true, .help = "Bounces in a row that got it nowhere."},
    {.name = "bounced_at", .name_length = 10, .type = &a_real,
     .offset = offsetof(msg_saved_bullet, bounced_at), .low = 0.0, .high = 1000000000.0,
     .required = true, .help = "The path length at its latest bounce."},
    {.name = "met_ns", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, met_ns), .low = -4.2e+18, .high = 4.2e+18,
     .help = "When it last forgot a wall that it had passed; never if it has not."},
    {.name = "damage_taken", .name_length = 12, .type = &a_real,
     .offset = offsetof(msg_saved_bullet, damage_taken), .low = 0.0, .high = 1e+18,
     .required = true, .help = "Against its `shootable.health`."},
    {.name = "stuck_to", .name_length = 8, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, stuck_to), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The actor that it is stuck to, or 0."},
    {.name = "stuck_life", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, stuck_life), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "His life."},
    {.name = "repeats", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_saved_bullet, repeats), .low = 0.0, .high = 4294967295.0,
     .required = true, .help = "How many chains with a `repeat` led to it."},
    {.name = "was_sought", .name_length = 10, .type = &a_bool,
     .offset = offsetof(msg_saved_bullet, was_sought), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "It was aimed by a `seek`."},
};
static void fill_saved_bullet(void *message)
{
    msg_saved_bullet *m = message;
    if (!m->has.actor_scale)
        m->actor_scale = (const double){1};
}
static const uint16_t saved_bullet_other_defaults[] = {4};
const message_type msg_saved_bullet_type = {.name = "saved_bullet",
    .size = sizeof(msg_saved_bullet), .has_offset = offsetof(msg_saved_bullet, has),
    .fields = saved_bullet_fields, .field_count = 27, .fill_fixed_defaults = fill_saved_bullet,
    .other_defaults = saved_bullet_other_defaults, .other_default_count = 1,
    .help = "A bullet. State that only some bullets use belongs in `extras`."};

static const message_field saved_id_counters_fields[] = {
    {.name = "seq", .name_length = 3, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, seq), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The latest."},
    {.name = "shot", .name_length = 4, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, shot), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The latest."},
    {.name = "batch", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, batch), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The latest."},
    {.name = "bullet", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, bullet), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The latest."},
    {.name = "effect", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, effect), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The latest."},
    {.name = "prediction", .name_length = 10, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, prediction), .low = 0.0,
     .high = 4.611686018427388e+18, .required = true, .help = "The latest."},
    {.name = "life", .name_length = 4, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, life), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The latest."},
    {.name = "ownerless_spawn", .name_length = 15, .type = &a_int,
     .offset = offsetof(msg_saved_id_counters, ownerless_spawn), .low = 0.0,
     .high = 4.611686018427388e+18, .required = true,
     .help = "How many there were; it seeds the next."},
};
const message_type msg_saved_id_counters_type = {.name = "saved_id_counters",
    .size = sizeof(msg_saved_id_counters), .has_offset = offsetof(msg_saved_id_counters, has),
    .fields = saved_id_counters_fields, .field_count = 8,
    .help = "The last of each that was handed out."};

static const value_type a_saved_id_counters = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_id_counters), .packed_size = 4,
    .message = &msg_saved_id_counters_type};
static const value_type a_arsenal_list = {.kind = VALUE_LIST, .size = sizeof(msg_arsenal_list),
    .packed_size = 4, .item = &a_arsenal, .max_items = 0, .stride = sizeof(msg_arsenal)};
static const value_type a_saved_actor = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_actor),
    .packed_size = 4, .message = &msg_saved_actor_type};
static const value_type a_saved_actor_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_actor_list), .packed_size = 4, .item = &a_saved_actor, .max_items = 0,
    .stride = sizeof(msg_saved_actor)};
static const value_type a_saved_shot = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_shot),
    .packed_size = 4, .message = &msg_saved_shot_type};
static const value_type a_saved_shot_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_shot_list), .packed_size = 4, .item = &a_saved_shot, .max_items = 0,
    .stride = sizeof(msg_saved_shot)};
static const value_type a_saved_batch = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_batch),
    .packed_size = 4, .message = &msg_saved_batch_type};
static const value_type a_saved_batch_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_batch_list), .packed_size = 4, .item = &a_saved_batch, .max_items = 0,
    .stride = sizeof(msg_saved_batch)};
static const value_type a_saved_bullet = {.kind = VALUE_MESSAGE, .size = sizeof(msg_saved_bullet),
    .packed_size = 4, .message = &msg_saved_bullet_type};
static const value_type a_saved_bullet_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_bullet_list), .packed_size = 4, .item = &a_saved_bullet,
    .max_items = 0, .stride = sizeof(msg_saved_bullet)};
static const value_type a_saved_obstacle = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_obstacle), .packed_size = 4, .message = &msg_saved_obstacle_type};
static const value_type a_saved_obstacle_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_obstacle_list), .packed_size = 4, .item = &a_saved_obstacle,
    .max_items = 0, .stride = sizeof(msg_saved_obstacle)};
static const message_field saved_simulation_fields[] = {
    {.name = "frame", .name_length = 5, .type = &a_frame,
     .offset = offsetof(msg_saved_simulation, frame), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its unit and axes."},
    {.name = "seed", .name_length = 4, .type = &a_int,
     .offset = offsetof(msg_saved_simulation, seed), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "All of the world's randomness follows from this."},
    {.name = "now_ns", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_simulation, now_ns), .low = -4e+18, .high = 4e+18,
     .required = true, .help = "Its clock."},
    {.name = "history_starts_ns", .name_length = 17, .type = &a_int,
     .offset = offsetof(msg_saved_simulation, history_starts_ns), .low = -4.2e+18, .high = 4.2e+18,
     .required = true, .help = "Nothing rewinds past this."},
    {.name = "last_ids", .name_length = 8, .type = &a_saved_id_counters,
     .offset = offsetof(msg_saved_simulation, last_ids), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Its id counters."},
    {.name = "rules", .name_length = 5, .type = &a_rules,
     .offset = offsetof(msg_saved_simulation, rules), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .holds_defaults = true, .help = "As given."},
    {.name = "lane", .name_length = 4, .type = &a_lane_settings,
     .offset = offsetof(msg_saved_simulation, lane), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .holds_defaults = true, .help = "As given."},
    {.name = "arsenals", .name_length = 8, .type = &a_arsenal_list,
     .offset = offsetof(msg_saved_simulation, arsenals), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .holds_defaults = true,
     .help = "The world's own definitions as written: the present ones, then those that shots in flight still use, oldest first. After the oldest, each need only hold what differs from the one before."},
    {.name = "still_obstacles", .name_length = 15, .type = &a_obstacle_list,
     .offset = offsetof(msg_saved_simulation, still_obstacles), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .holds_defaults = true,
     .help = "Those that have no past and no motion."},
    {.name = "actors", .name_length = 6, .type = &a_saved_actor_list,
     .offset = offsetof(msg_saved_simulation, actors), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "All of them."},
    {.name = "shots", .name_length = 5, .type = &a_saved_shot_list,
     .offset = offsetof(msg_saved_simulation, shots), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Those that are not over."},
    {.name = "batches", .name_length = 7, .type = &a_saved_batch_list,
     .offset = offsetof(msg_saved_simulation, batches), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Those that are not over."},
    {.name = "bullets", .name_length = 7, .type = &a_saved_bullet_list,
     .offset = offsetof(msg_saved_simulation, bullets), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "In flight or waiting."},
    {.name = "obstacles", .name_length = 9, .type = &a_saved_obstacle_list,
     .offset = offsetof(msg_saved_simulation, obstacles), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "The others."},
    {.name = "names", .name_length = 5, .type = &a_text_list_other_other,
     .offset = offsetof(msg_saved_simulation, names), .low = -INFINITY, .high = 256.0,
     .required = true, .help = "Those that count towards `max_names`, sorted."},
    {.name = "format", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_saved_simulation, format), .low = 0.0, .high = 2.0, .required = true,
     .help = "What its fields mean; 0 stands for 1. See save/migrate.c."},
};
static const uint16_t saved_simulation_other_defaults[] = {9, 12, 13};
const message_type msg_saved_simulation_type = {.name = "saved_simulation",
    .size = sizeof(msg_saved_simulation), .has_offset = offsetof(msg_saved_simulation, has),
    .fields = saved_simulation_fields, .field_count = 16,
    .other_defaults = saved_simulation_other_defaults, .other_default_count = 3,
    .help = "All that a world's requests have decided. Every list is in order of id."};

static const message_field saved_last_lane_fields[] = {
    {.name = "actor", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_saved_last_lane, actor), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "Whose."},
    {.name = "result", .name_length = 6, .type = &a_lane_result,
     .offset = offsetof(msg_saved_last_lane, result), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The verdict."},
};
const message_type msg_saved_last_lane_type = {.name = "saved_last_lane",
    .size = sizeof(msg_saved_last_lane), .has_offset = offsetof(msg_saved_last_lane, has),
    .fields = saved_last_lane_fields, .field_count = 2, .help = "An actor's latest verdict."};

static const value_type a_saved_simulation = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_simulation), .packed_size = 4, .message = &msg_saved_simulation_type};
static const value_type a_saved_last_lane = {.kind = VALUE_MESSAGE,
    .size = sizeof(msg_saved_last_lane), .packed_size = 4, .message = &msg_saved_last_lane_type};
static const value_type a_saved_last_lane_list = {.kind = VALUE_LIST,
    .size = sizeof(msg_saved_last_lane_list), .packed_size = 4, .item = &a_saved_last_lane,
    .max_items = 0, .stride = sizeof(msg_saved_last_lane)};
static const message_field saved_world_fields[] = {
    {.name = "simulation", .name_length = 10, .type = &a_saved_simulation,
     .offset = offsetof(msg_saved_world, simulation), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "What its hash is taken of."},
    {.name = "limits", .name_length = 6, .type = &a_sim_limits,
     .offset = offsetof(msg_saved_world, limits), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "Those that it was created with."},
    {.name = "shared", .name_length = 6, .type = &a_arsenal,
     .offset = offsetof(msg_saved_world, shared), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .holds_defaults = true,
     .help = "The definitions that it started with, as written."},
    {.name = "stats", .name_length = 5, .type = &a_stats,
     .offset = offsetof(msg_saved_world, stats), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "As in its dump."},
    {.name = "events", .name_length = 6, .type = &a_event_list,
     .offset = offsetof(msg_saved_world, events), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .help = "Its retained events."},
    {.name = "last_lanes", .name_length = 10, .type = &a_saved_last_lane_list,
     .offset = offsetof(msg_saved_world, last_lanes), .low = -INFINITY, .high = INFINITY,
     .required = true, .deferred = true, .help = "What actors last asked."},
};
static const uint16_t saved_world_other_defaults[] = {0, 1};
const message_type msg_saved_world_type = {.name = "saved_world", .size = sizeof(msg_saved_world),
    .has_offset = offsetof(msg_saved_world, has), .fields = saved_world_fields, .field_count = 6,
    .other_defaults = saved_world_other_defaults, .other_default_count = 2,
    .help = "A world, whole but for its level and meshes."};

static const message_field snapshot_head_fields[] = {
    {.name = "sim_version", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_snapshot_head, sim_version), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Of the release that saved it."},
    {.name = "level", .name_length = 5, .type = &a_name,
     .offset = offsetof(msg_snapshot_head, level), .low = -INFINITY, .high = INFINITY,
     .help = "The name that its level had."},
    {.name = "level_digest", .name_length = 12, .type = &a_text,
     .offset = offsetof(msg_snapshot_head, level_digest), .low = -INFINITY, .high = 32.0,
     .help = "The level that it pinned."},
    {.name = "hosting", .name_length = 7, .type = &a_hosting,
     .offset = offsetof(msg_snapshot_head, hosting), .low = -INFINITY, .high = INFINITY,
     .required = true, .holds_defaults = true, .help = "How the daemon kept it."},
    {.name = "meshes", .name_length = 6, .type = &a_text_list_other_other,
     .offset = offsetof(msg_snapshot_head, meshes), .low = -INFINITY, .high = 32.0,
     .help = "The digests of the levels that its obstacles pinned."},
};
static const uint16_t snapshot_head_other_defaults[] = {3};
const message_type msg_snapshot_head_type = {.name = "snapshot_head",
    .size = sizeof(msg_snapshot_head), .has_offset = offsetof(msg_snapshot_head, has),
    .fields = snapshot_head_fields, .field_count = 5,
    .other_defaults = snapshot_head_other_defaults, .other_default_count = 1,
    .help = "What a saved world needs around it."};

static const message_field key_memo_fields[] = {
    {.name = "key", .name_length = 3, .type = &a_text, .offset = offsetof(msg_key_memo, key),
     .low = -INFINITY, .high = INFINITY, .help = "In hexadecimal, since a key may be any bytes."},
    {.name = "fingerprint", .name_length = 11, .type = &a_int,
     .offset = offsetof(msg_key_memo, fingerprint), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Of the request."},
    {.name = "status", .name_length = 6, .type = &a_int, .offset = offsetof(msg_key_memo, status),
     .low = 200.0, .high = 599.0, .required = true, .help = "Of the answer."},
    {.name = "expired", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_key_memo, expired), .low = -INFINITY, .high = INFINITY,
     .help = "The answer is gone."},
    {.name = "bulky", .name_length = 5, .type = &a_bool, .offset = offsetof(msg_key_memo, bulky),
     .low = -INFINITY, .high = INFINITY,
     .help = "It is of a tick or a deletion, whose answers are kept apart from the rest."},
};
const message_type msg_key_memo_type = {.name = "key_memo", .size = sizeof(msg_key_memo),
    .has_offset = offsetof(msg_key_memo, has), .fields = key_memo_fields, .field_count = 5,
    .help = "An idempotency key. Its answer's bytes follow it."};

static const message_field step_check_fields[] = {
    {.name = "events", .name_length = 6, .type = &a_int, .offset = offsetof(msg_step_check, events),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "The XXH3-64 of its events in tagged bytes."},
    {.name = "hash", .name_length = 4, .type = &a_text, .offset = offsetof(msg_step_check, hash),
     .low = -INFINITY, .high = 32.0, .help = "The world's hash afterwards, at some steps."},
    {.name = "results", .name_length = 7, .type = &a_int,
     .offset = offsetof(msg_step_check, results), .low = -INFINITY, .high = INFINITY,
     .help = "Likewise of a tick's `commands`, `rejected` and `poses`."},
    {.name = "events_follow", .name_length = 13, .type = &a_bool,
     .offset = offsetof(msg_step_check, events_follow), .low = -INFINITY, .high = INFINITY,
     .help = "The chunk's next part holds the events."},
    {.name = "unrepeatable", .name_length = 12, .type = &a_bool,
     .offset = offsetof(msg_step_check, unrepeatable), .low = -INFINITY, .high = INFINITY,
     .help = "It was cut short, so a World with its outcome follows."},
    {.name = "unknown", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_step_check, unknown), .low = -INFINITY, .high = INFINITY,
     .help = "What it led to was never written down."},
};
const message_type msg_step_check_type = {.name = "step_check", .size = sizeof(msg_step_check),
    .has_offset = offsetof(msg_step_check, has), .fields = step_check_fields, .field_count = 6,
    .help = "What a recorded change led to."};

static const message_field recording_end_fields[] = {
    {.name = "steps", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_recording_end, steps), .low = 0.0, .high = 4.611686018427388e+18,
     .required = true, .help = "The changes in it."},
    {.name = "time", .name_length = 4, .type = &a_real, .offset = offsetof(msg_recording_end, time),
     .low = -4000000000.0, .high = 4000000000.0, .unit = UNIT_SECONDS, .required = true,
     .help = "The world's clock after the last."},
    {.name = "hash", .name_length = 4, .type = &a_text, .offset = offsetof(msg_recording_end, hash),
     .low = -INFINITY, .high = 32.0, .help = "The world's hash after the last."},
    {.name = "stopped", .name_length = 7, .type = &a_bool,
     .offset = offsetof(msg_recording_end, stopped), .low = -INFINITY, .high = INFINITY,
     .help = "The world went on unrecorded."},
    {.name = "file", .name_length = 4, .type = &a_text, .offset = offsetof(msg_recording_end, file),
     .low = -INFINITY, .high = 100.0,
     .help = "In a journal: the file in `recordings` that holds it."},
    {.name = "bytes", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_recording_end, bytes), .low = 0.0, .high = 4.611686018427388e+18,
     .help = "How much of that file."},
};
const message_type msg_recording_end_type = {.name = "recording_end",
    .size = sizeof(msg_recording_end), .has_offset = offsetof(msg_recording_end, has),
    .fields = recording_end_fields, .field_count = 6, .help = "Where a recording ends."};

static const message_field catalog_entry_fields[] = {
    {.name = "level", .name_length = 5, .type = &a_name,
     .offset = offsetof(msg_catalog_entry, level), .low = -INFINITY, .high = INFINITY,
     .help = "A level's name."},
    {.name = "level_digest", .name_length = 12, .type = &a_text,
     .offset = offsetof(msg_catalog_entry, level_digest), .low = -INFINITY, .high = 32.0,
     .help = "What it names from now on; absent if it was deleted."},
    {.name = "arriving", .name_length = 8, .type = &a_text,
     .offset = offsetof(msg_catalog_entry, arriving), .low = -INFINITY, .high = 100.0,
     .help = "A world's file that takes its place."},
    {.name = "leaving", .name_length = 7, .type = &a_text,
     .offset = offsetof(msg_catalog_entry, leaving), .low = -INFINITY, .high = 100.0,
     .help = "A world's file that is removed."},
};
const message_type msg_catalog_entry_type = {.name = "catalog_entry",
    .size = sizeof(msg_catalog_entry), .has_offset = offsetof(msg_catalog_entry, has),
    .fields = catalog_entry_fields, .field_count = 4,
    .help = "One change to the names in a data folder."};

static const message_field level_head_fields[] = {
    {.name = "digest", .name_length = 6, .type = &a_text,
     .offset = offsetof(msg_level_head, digest), .low = -INFINITY, .high = 32.0,
     .help = "Of the upload that it was imported from."},
    {.name = "frame", .name_length = 5, .type = &a_frame, .offset = offsetof(msg_level_head, frame),
     .low = -INFINITY, .high = INFINITY, .help = "The unit and axes of its vertices."},
    {.name = "materials", .name_length = 9, .type = &a_text_list_other_other,
     .offset = offsetof(msg_level_head, materials), .low = -INFINITY, .high = INFINITY,
     .help = "The names that its triangles number."},
};
const message_type msg_level_head_type = {.name = "level_head", .size = sizeof(msg_level_head),
    .has_offset = offsetof(msg_level_head, has), .fields = level_head_fields, .field_count = 3,
    .help = "What a stored level has besides its vertices and triangles."};

static const message_field stream_start_fields[] = {
    {.name = "world", .name_length = 5, .type = &a_text,
     .offset = offsetof(msg_stream_start, world), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The world's `id`."},
    {.name = "epoch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_stream_start, epoch),
     .low = 1.0, .high = 9007199254740991.0, .required = true,
     .help = "The world's. Numbers of another epoch do not carry over."},
    {.name = "after", .name_length = 5, .type = &a_int, .offset = offsetof(msg_stream_start, after),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "The stream goes on from this `seq`."},
    {.name = "seq", .name_length = 3, .type = &a_int, .offset = offsetof(msg_stream_start, seq),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Of the world's latest event."},
};
const message_type msg_stream_start_type = {.name = "stream_start",
    .size = sizeof(msg_stream_start), .has_offset = offsetof(msg_stream_start, has),
    .fields = stream_start_fields, .field_count = 4, .help = "The server-sent `start` notice."};

static const message_field stream_missed_fields[] = {
    {.name = "missed", .name_length = 6, .type = &a_int,
     .offset = offsetof(msg_stream_missed, missed), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "How many events are left out here."},
    {.name = "after", .name_length = 5, .type = &a_int,
     .offset = offsetof(msg_stream_missed, after), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "The `seq` before the first of them."},
};
const message_type msg_stream_missed_type = {.name = "stream_missed",
    .size = sizeof(msg_stream_missed), .has_offset = offsetof(msg_stream_missed, has),
    .fields = stream_missed_fields, .field_count = 2, .help = "The server-sent `missed` notice."};

static const enum_type stream_ending_choices = {"stream_ending", msg_stream_ending_names,
    STREAM_ENDING_COUNT};
static const value_type a_stream_ending = {.kind = VALUE_ENUM, .size = sizeof(msg_stream_ending),
    .packed_size = 4, .choices = &stream_ending_choices};
static const message_field stream_end_fields[] = {
    {.name = "reason", .name_length = 6, .type = &a_stream_ending,
     .offset = offsetof(msg_stream_end, reason), .low = -INFINITY, .high = INFINITY,
     .required = true, .help = "Why."},
    {.name = "seq", .name_length = 3, .type = &a_int, .offset = offsetof(msg_stream_end, seq),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "Of the world's last event."},
};
const message_type msg_stream_end_type = {.name = "stream_end", .size = sizeof(msg_stream_end),
    .has_offset = offsetof(msg_stream_end, has), .fields = stream_end_fields, .field_count = 2,
    .help = "The server-sent `end` notice."};

static const message_field bulletin_fields[] = {
    {.name = "world", .name_length = 5, .type = &a_text, .offset = offsetof(msg_bulletin, world),
     .low = -INFINITY, .high = INFINITY, .required = true, .help = "The world's `id`."},
    {.name = "epoch", .name_length = 5, .type = &a_int, .offset = offsetof(msg_bulletin, epoch),
     .low = 1.0, .high = 9007199254740991.0, .required = true,
     .help = "The world's. Numbers of another epoch do not carry over."},
    {.name = "after", .name_length = 5, .type = &a_int, .offset = offsetof(msg_bulletin, after),
     .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "The `seq` before these events. If you have not seen it, you have missed some."},
    {.name = "events", .name_length = 6, .type = &a_event_list,
     .offset = offsetof(msg_bulletin, events), .low = -INFINITY, .high = INFINITY, .required = true,
     .help = "In order of `seq`."},
    {.name = "end", .name_length = 3, .type = &a_stream_ending,
     .offset = offsetof(msg_bulletin, end), .low = -INFINITY, .high = INFINITY,
     .help = "Why this is the world's last message."},
};
const message_type msg_bulletin_type = {.name = "bulletin", .size = sizeof(msg_bulletin),
    .has_offset = offsetof(msg_bulletin, has), .fields = bulletin_fields, .field_count = 5,
    .help = "What follows the topic in a message from `--nng-pub`."};
