/* Generated from proto/schema by `make generate`. Do not edit. */
/* clang-format off */
#include "clients/c/include/downrange/records.h"

#include "clients/c/src/tables.h"

static const value_type a_real = {.kind = VALUE_REAL, .size = sizeof(double), .packed_size = 8};
static const value_type a_bool = {.kind = VALUE_BOOL, .size = sizeof(bool), .packed_size = 1};
static const message_field lane_overrides_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_lane_overrides, radius), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_lane_overrides, graze_margin), .packed_offset = 24},
    {.type = &a_real, .offset = offsetof(dr_lane_overrides, muzzle_clearance), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_lane_overrides, overshoot), .packed_offset = 40},
    {.type = &a_real, .offset = offsetof(dr_lane_overrides, lookahead), .packed_offset = 48},
    {.type = &a_real, .offset = offsetof(dr_lane_overrides, max_sidestep), .packed_offset = 56},
    {.type = &a_real, .offset = offsetof(dr_lane_overrides, sidestep_clearance), .packed_offset = 64},
    {.type = &a_bool, .offset = offsetof(dr_lane_overrides, allow_grazing), .packed_offset = 72},
    {.type = &a_bool, .offset = offsetof(dr_lane_overrides, allow_self_damage), .packed_offset = 73},
    {.type = &a_bool, .offset = offsetof(dr_lane_overrides, check_geometry), .packed_offset = 74},
};
static const message_type lane_overrides_record = {.size = sizeof(dr_lane_overrides),
    .fields = lane_overrides_fields, .field_count = 10,
    .has_offset = offsetof(dr_lane_overrides, has), .packed.unset_offset = 8, .merges = true,
    .unset_offset = offsetof(dr_lane_overrides, unset)};

static const value_type a_vec3 = {.kind = VALUE_VEC3, .size = sizeof(dr_vec3), .packed_size = 24};
static const message_field capsule_fields[] = {
    {.type = &a_vec3, .offset = offsetof(dr_capsule, a), .packed_offset = 8},
    {.type = &a_vec3, .offset = offsetof(dr_capsule, b), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_capsule, radius), .packed_offset = 56},
};
static const message_type capsule_record = {.size = sizeof(dr_capsule), .fields = capsule_fields,
    .field_count = 3, .has_offset = offsetof(dr_capsule, has), .packed.required = 0x7,
    .packed.written = 0x7};

static const message_field sphere_fields[] = {
    {.type = &a_vec3, .offset = offsetof(dr_sphere, center), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_sphere, radius), .packed_offset = 32},
};
static const message_type sphere_record = {.size = sizeof(dr_sphere), .fields = sphere_fields,
    .field_count = 2, .has_offset = offsetof(dr_sphere, has), .packed.required = 0x2,
    .packed.written = 0x3};

static const value_type a_quat = {.kind = VALUE_QUAT, .size = sizeof(dr_quat), .packed_size = 32};
static const message_field box_fields[] = {
    {.type = &a_vec3, .offset = offsetof(dr_box, center), .packed_offset = 8},
    {.type = &a_vec3, .offset = offsetof(dr_box, half_size), .packed_offset = 32},
    {.type = &a_quat, .offset = offsetof(dr_box, rotation), .packed_offset = 56},
};
static const message_type box_record = {.size = sizeof(dr_box), .fields = box_fields,
    .field_count = 3, .has_offset = offsetof(dr_box, has), .packed.required = 0x2,
    .packed.written = 0x3};

static const value_type a_text = {.kind = VALUE_TEXT, .size = sizeof(const char *),
    .packed_size = 4};
static const value_type a_capsule = {.kind = VALUE_MESSAGE, .size = sizeof(dr_capsule),
    .packed_size = 4, .message = &capsule_record};
static const value_type a_sphere = {.kind = VALUE_MESSAGE, .size = sizeof(dr_sphere),
    .packed_size = 4, .message = &sphere_record};
static const value_type a_box = {.kind = VALUE_MESSAGE, .size = sizeof(dr_box), .packed_size = 4,
    .message = &box_record};
static const value_type a_int = {.kind = VALUE_INT, .size = sizeof(int64_t), .packed_size = 8};
static const message_field shape_fields[] = {
    {.type = &a_text, .offset = offsetof(dr_shape, zone), .packed_offset = 8},
    {.type = &a_capsule, .offset = offsetof(dr_shape, capsule), .packed_offset = 12},
    {.type = &a_sphere, .offset = offsetof(dr_shape, sphere), .packed_offset = 16},
    {.type = &a_box, .offset = offsetof(dr_shape, box), .packed_offset = 20},
    {.type = &a_int, .offset = offsetof(dr_shape, bone), .packed_offset = 24},
    {.type = &a_real, .offset = offsetof(dr_shape, damage_scale), .packed_offset = 32},
};
static const message_type shape_record = {.size = sizeof(dr_shape), .fields = shape_fields,
    .field_count = 6, .has_offset = offsetof(dr_shape, has)};

static const message_field stock_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_stock, ammo), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_stock, reserve), .packed_offset = 16},
};
static const message_type stock_record = {.size = sizeof(dr_stock), .fields = stock_fields,
    .field_count = 2, .has_offset = offsetof(dr_stock, has)};

const char *dr_weapon_state_name(dr_weapon_state value)
{
    static const char *const names[] = {"inactive", "equipping", "active", "charging", "firing",
        "reloading", "unequipping"};
    return value < 7 ? names[value] : "unknown";
}

const char *dr_verdict_name(dr_verdict value)
{
    static const char *const names[] = {"clear", "grazing", "blocked_by_friendly",
        "blocked_by_geometry", "muzzle_blocked"};
    return value < 5 ? names[value] : "unknown";
}

const char *dr_cause_name(dr_cause value)
{
    static const char *const names[] = {"friend", "self", "allowance", "margin"};
    return value < 4 ? names[value] : "unknown";
}

const char *dr_reason_name(dr_reason value)
{
    static const char *const names[] = {"invalid", "unknown_actor", "unknown_target",
        "unknown_weapon", "unknown_bullet", "unknown_body", "unreachable", "dead", "disabled",
        "emoting", "feigning_death", "no_weapon", "no_mode", "no_ammo", "cooldown", "reloading",
        "switching", "magazine_full", "lane_blocked", "over_budget", "over_limit", "timeout",
        "resync", "overload", "unknown_zone", "not_driven", "unknown_bone", "unknown_mesh",
        "target_dead", "overheated"};
    return value < 30 ? names[value] : "unknown";
}

static const value_type a_verdict = {.kind = VALUE_ENUM, .size = sizeof(dr_verdict),
    .packed_size = 4};
static const value_type a_cause = {.kind = VALUE_ENUM, .size = sizeof(dr_cause), .packed_size = 4};
static const value_type a_reason = {.kind = VALUE_ENUM, .size = sizeof(dr_reason),
    .packed_size = 4};
static const message_field lane_result_fields[] = {
    {.type = &a_verdict, .offset = offsetof(dr_lane_result, verdict), .packed_offset = 8},
    {.type = &a_bool, .offset = offsetof(dr_lane_result, can_fire), .packed_offset = 12},
    {.type = &a_int, .offset = offsetof(dr_lane_result, blocker), .packed_offset = 13},
    {.type = &a_cause, .offset = offsetof(dr_lane_result, cause), .packed_offset = 21},
    {.type = &a_real, .offset = offsetof(dr_lane_result, closest_approach), .packed_offset = 25},
    {.type = &a_vec3, .offset = offsetof(dr_lane_result, sidestep), .packed_offset = 33},
    {.type = &a_real, .offset = offsetof(dr_lane_result, seconds_until_clear), .packed_offset = 57},
    {.type = &a_real, .offset = offsetof(dr_lane_result, seconds_until_fire), .packed_offset = 65},
    {.type = &a_bool, .offset = offsetof(dr_lane_result, geometry_checked), .packed_offset = 73},
    {.type = &a_bool, .offset = offsetof(dr_lane_result, cached), .packed_offset = 74},
    {.type = &a_reason, .offset = offsetof(dr_lane_result, reason), .packed_offset = 75},
    {.type = &a_text, .offset = offsetof(dr_lane_result, detail), .packed_offset = 79},
};
static const message_type lane_result_record = {.size = sizeof(dr_lane_result),
    .fields = lane_result_fields, .field_count = 12, .has_offset = offsetof(dr_lane_result, has),
    .packed.required = 0x2, .packed.written = 0x2};

static const message_field movement_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_movement, walk_speed), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_movement, run_speed), .packed_offset = 24},
    {.type = &a_real, .offset = offsetof(dr_movement, acceleration), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_movement, braking), .packed_offset = 40},
    {.type = &a_real, .offset = offsetof(dr_movement, air_control), .packed_offset = 48},
    {.type = &a_real, .offset = offsetof(dr_movement, jump_speed), .packed_offset = 56},
    {.type = &a_real, .offset = offsetof(dr_movement, step_height), .packed_offset = 64},
    {.type = &a_real, .offset = offsetof(dr_movement, max_slope), .packed_offset = 72},
    {.type = &a_real, .offset = offsetof(dr_movement, impulse_scale), .packed_offset = 80},
    {.type = &a_real, .offset = offsetof(dr_movement, kill_height), .packed_offset = 88},
};
static const message_type movement_record = {.size = sizeof(dr_movement), .fields = movement_fields,
    .field_count = 10, .has_offset = offsetof(dr_movement, has), .packed.unset_offset = 8,
    .packed.written = 0x3ff, .merges = true, .unset_offset = offsetof(dr_movement, unset)};

static const message_field bone_fields[] = {
    {.type = &a_vec3, .offset = offsetof(dr_bone, position), .packed_offset = 0,
     .default_value = (const double[]){0, 0, 0}},
    {.type = &a_quat, .offset = offsetof(dr_bone, rotation), .packed_offset = 12,
     .default_value = (const double[]){0, 0, 0, 1}},
};
static const message_type bone_record = {.size = sizeof(dr_bone), .fields = bone_fields,
    .field_count = 2, .has_offset = offsetof(dr_bone, has), .packed.flat_size = 28};

static const message_field shield_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_shield, max), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_shield, delay), .packed_offset = 24},
    {.type = &a_real, .offset = offsetof(dr_shield, rate), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_shield, value), .packed_offset = 40},
};
static const message_type shield_record = {.size = sizeof(dr_shield), .fields = shield_fields,
    .field_count = 4, .has_offset = offsetof(dr_shield, has), .packed.unset_offset = 8,
    .packed.written = 0x7, .merges = true, .unset_offset = offsetof(dr_shield, unset)};

static const value_type a_lane_overrides = {.kind = VALUE_MESSAGE,
    .size = sizeof(dr_lane_overrides), .packed_size = 4, .message = &lane_overrides_record};
static const value_type a_name = {.kind = VALUE_NAME, .size = sizeof(const char *),
    .packed_size = 4};
static const value_type a_shape = {.kind = VALUE_MESSAGE, .size = sizeof(dr_shape),
    .packed_size = 4, .message = &shape_record};
static const value_type a_shape_list = {.kind = VALUE_LIST, .size = sizeof(dr_shape_list),
    .packed_size = 4, .item = &a_shape, .stride = sizeof(dr_shape)};
static const value_type a_name_list = {.kind = VALUE_LIST, .size = sizeof(dr_name_list),
    .packed_size = 4, .item = &a_name, .stride = sizeof(const char *)};
static const value_type a_stock = {.kind = VALUE_MESSAGE, .size = sizeof(dr_stock),
    .packed_size = 4, .message = &stock_record};
static const value_type a_stock_map = {.kind = VALUE_MAP, .size = sizeof(dr_stock_map),
    .packed_size = 4, .item = &a_stock, .stride = sizeof(dr_stock_entry),
    .value_offset = offsetof(dr_stock_entry, value)};
static const value_type a_movement = {.kind = VALUE_MESSAGE, .size = sizeof(dr_movement),
    .packed_size = 4, .message = &movement_record};
static const value_type a_bone = {.kind = VALUE_MESSAGE, .size = sizeof(dr_bone), .packed_size = 4,
    .message = &bone_record};
static const value_type a_bone_list = {.kind = VALUE_LIST, .size = sizeof(dr_bone_list),
    .packed_size = 4, .item = &a_bone, .stride = sizeof(dr_bone)};
static const value_type a_real_map = {.kind = VALUE_MAP, .size = sizeof(dr_real_map),
    .packed_size = 4, .item = &a_real, .stride = sizeof(dr_real_entry),
    .value_offset = offsetof(dr_real_entry, value)};
static const value_type a_text_list = {.kind = VALUE_LIST, .size = sizeof(dr_text_list),
    .packed_size = 4, .item = &a_text, .stride = sizeof(const char *)};
static const value_type a_shield = {.kind = VALUE_MESSAGE, .size = sizeof(dr_shield),
    .packed_size = 4, .message = &shield_record};
static const message_field actor_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_actor, id), .packed_offset = 8},
    {.type = &a_text, .offset = offsetof(dr_actor, name), .packed_offset = 96},
    {.type = &a_int, .offset = offsetof(dr_actor, team), .packed_offset = 100},
    {.type = &a_bool, .offset = offsetof(dr_actor, ai), .packed_offset = 108},
    {.type = &a_lane_overrides, .offset = offsetof(dr_actor, lane), .packed_offset = 109},
    {.type = &a_real, .offset = offsetof(dr_actor, rewind), .packed_offset = 113},
    {.type = &a_vec3, .offset = offsetof(dr_actor, position), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_actor, velocity), .packed_offset = 64},
    {.type = &a_vec3, .offset = offsetof(dr_actor, aim), .packed_offset = 40},
    {.type = &a_quat, .offset = offsetof(dr_actor, rotation), .packed_offset = 121},
    {.type = &a_name, .offset = offsetof(dr_actor, body), .packed_offset = 153},
    {.type = &a_shape_list, .offset = offsetof(dr_actor, shapes), .packed_offset = 157},
    {.type = &a_int, .offset = offsetof(dr_actor, mount), .packed_offset = 161},
    {.type = &a_bool, .offset = offsetof(dr_actor, teleport), .packed_offset = 169},
    {.type = &a_real, .offset = offsetof(dr_actor, health), .packed_offset = 170},
    {.type = &a_real, .offset = offsetof(dr_actor, max_health), .packed_offset = 178},
    {.type = &a_real, .offset = offsetof(dr_actor, armor), .packed_offset = 186},
    {.type = &a_bool, .offset = offsetof(dr_actor, alive), .packed_offset = 194},
    {.type = &a_bool, .offset = offsetof(dr_actor, respawn), .packed_offset = 195},
    {.type = &a_bool, .offset = offsetof(dr_actor, is_protected), .packed_offset = 196},
    {.type = &a_name_list, .offset = offsetof(dr_actor, weapons), .packed_offset = 197},
    {.type = &a_name, .offset = offsetof(dr_actor, held), .packed_offset = 201},
    {.type = &a_stock_map, .offset = offsetof(dr_actor, inventory), .packed_offset = 205},
    {.type = &a_vec3, .offset = offsetof(dr_actor, muzzle), .packed_offset = 209},
    {.type = &a_vec3, .offset = offsetof(dr_actor, muzzle_local), .packed_offset = 233},
    {.type = &a_real, .offset = offsetof(dr_actor, fire_rate_scale), .packed_offset = 257},
    {.type = &a_real, .offset = offsetof(dr_actor, damage_scale), .packed_offset = 265},
    {.type = &a_bool, .offset = offsetof(dr_actor, firing_disabled), .packed_offset = 273},
    {.type = &a_bool, .offset = offsetof(dr_actor, emoting), .packed_offset = 274},
    {.type = &a_bool, .offset = offsetof(dr_actor, feigning_death), .packed_offset = 275},
    {0},
    {0},
    {0},
    {.type = &a_bool, .offset = offsetof(dr_actor, driven), .packed_offset = 308},
    {.type = &a_movement, .offset = offsetof(dr_actor, movement), .packed_offset = 309},
    {0},
    {.type = &a_bone_list, .offset = offsetof(dr_actor, bones), .packed_offset = 314},
    {.type = &a_real_map, .offset = offsetof(dr_actor, resist), .packed_offset = 318},
    {.type = &a_text_list, .offset = offsetof(dr_actor, armor_zones), .packed_offset = 322},
    {.type = &a_shield, .offset = offsetof(dr_actor, shield), .packed_offset = 326},
    {.type = &a_real, .offset = offsetof(dr_actor, spread_scale), .packed_offset = 330},
    {0},
    {0},
};
static const message_type actor_record = {.size = sizeof(dr_actor), .fields = actor_fields,
    .field_count = 43, .has_offset = offsetof(dr_actor, has), .packed.unset_offset = 88,
    .packed.required = 0x1, .packed.read_only = 0x609c0000000, .packed.written = 0x3e1b4469,
    .merges = true, .unset_offset = offsetof(dr_actor, unset)};

static const message_field obstacle_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_obstacle, id), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_obstacle, min), .packed_offset = 24},
    {.type = &a_vec3, .offset = offsetof(dr_obstacle, max), .packed_offset = 48},
    {.type = &a_vec3, .offset = offsetof(dr_obstacle, center), .packed_offset = 72},
    {.type = &a_vec3, .offset = offsetof(dr_obstacle, half_size), .packed_offset = 96},
    {.type = &a_quat, .offset = offsetof(dr_obstacle, rotation), .packed_offset = 120},
    {.type = &a_text, .offset = offsetof(dr_obstacle, material), .packed_offset = 152},
    {.type = &a_bool, .offset = offsetof(dr_obstacle, teleport), .packed_offset = 156},
    {.type = &a_name, .offset = offsetof(dr_obstacle, mesh), .packed_offset = 157},
    {.type = &a_text, .offset = offsetof(dr_obstacle, mesh_digest), .packed_offset = 161},
    {.type = &a_shape_list, .offset = offsetof(dr_obstacle, shapes), .packed_offset = 165},
    {.type = &a_real, .offset = offsetof(dr_obstacle, health), .packed_offset = 169},
    {.type = &a_name, .offset = offsetof(dr_obstacle, on_break), .packed_offset = 177},
    {.type = &a_int, .offset = offsetof(dr_obstacle, team), .packed_offset = 181},
};
static const message_type obstacle_record = {.size = sizeof(dr_obstacle), .fields = obstacle_fields,
    .field_count = 14, .has_offset = offsetof(dr_obstacle, has), .packed.unset_offset = 8,
    .packed.required = 0x1, .packed.written = 0x1, .merges = true,
    .unset_offset = offsetof(dr_obstacle, unset)};

const char *dr_action_name(dr_action value)
{
    static const char *const names[] = {"press", "release", "fire", "reload", "switch", "give",
        "damage", "spawn", "move", "detonate"};
    return value < 10 ? names[value] : "unknown";
}

const char *dr_arc_name(dr_arc value)
{
    static const char *const names[] = {"low", "high"};
    return value < 2 ? names[value] : "unknown";
}

static const value_type a_action = {.kind = VALUE_ENUM, .size = sizeof(dr_action),
    .packed_size = 4};
static const value_type a_arc = {.kind = VALUE_ENUM, .size = sizeof(dr_arc), .packed_size = 4};
static const message_field command_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_command, actor), .packed_offset = 8},
    {.type = &a_action, .offset = offsetof(dr_command, action), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_command, at), .packed_offset = 20},
    {.type = &a_int, .offset = offsetof(dr_command, mode), .packed_offset = 28},
    {.type = &a_name, .offset = offsetof(dr_command, weapon), .packed_offset = 36},
    {.type = &a_int, .offset = offsetof(dr_command, ammo), .packed_offset = 40},
    {.type = &a_real, .offset = offsetof(dr_command, amount), .packed_offset = 48},
    {.type = &a_name, .offset = offsetof(dr_command, bullet), .packed_offset = 56},
    {.type = &a_vec3, .offset = offsetof(dr_command, origin), .packed_offset = 60},
    {.type = &a_vec3, .offset = offsetof(dr_command, aim), .packed_offset = 84},
    {.type = &a_vec3, .offset = offsetof(dr_command, point), .packed_offset = 108},
    {.type = &a_int, .offset = offsetof(dr_command, target), .packed_offset = 132},
    {.type = &a_arc, .offset = offsetof(dr_command, arc), .packed_offset = 140},
    {.type = &a_int, .offset = offsetof(dr_command, lock), .packed_offset = 144},
    {.type = &a_real, .offset = offsetof(dr_command, rewind), .packed_offset = 152},
    {.type = &a_int, .offset = offsetof(dr_command, prediction), .packed_offset = 160},
    {.type = &a_bool, .offset = offsetof(dr_command, only_if_clear), .packed_offset = 168},
    {.type = &a_text, .offset = offsetof(dr_command, zone), .packed_offset = 169},
    {.type = &a_vec3, .offset = offsetof(dr_command, direction), .packed_offset = 173},
    {.type = &a_bool, .offset = offsetof(dr_command, run), .packed_offset = 197},
    {.type = &a_bool, .offset = offsetof(dr_command, jump), .packed_offset = 198},
    {.type = &a_int, .offset = offsetof(dr_command, if_epoch), .packed_offset = 199},
    {.type = &a_bool, .offset = offsetof(dr_command, advice), .packed_offset = 207},
    {.type = &a_int, .offset = offsetof(dr_command, bullet_id), .packed_offset = 208},
};
static const message_type command_record = {.size = sizeof(dr_command), .fields = command_fields,
    .field_count = 24, .has_offset = offsetof(dr_command, has), .packed.written = 0x411008};

static const value_type a_int_list = {.kind = VALUE_LIST, .size = sizeof(dr_int_list),
    .packed_size = 4, .item = &a_int, .stride = sizeof(int64_t)};
static const message_field lane_query_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_lane_query, shooter), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_lane_query, target), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_lane_query, point), .packed_offset = 24},
    {.type = &a_vec3, .offset = offsetof(dr_lane_query, origin), .packed_offset = 48},
    {.type = &a_name, .offset = offsetof(dr_lane_query, weapon), .packed_offset = 72},
    {.type = &a_int, .offset = offsetof(dr_lane_query, mode), .packed_offset = 76},
    {.type = &a_arc, .offset = offsetof(dr_lane_query, arc), .packed_offset = 84},
    {.type = &a_bool, .offset = offsetof(dr_lane_query, flight), .packed_offset = 88},
    {.type = &a_bool, .offset = offsetof(dr_lane_query, advice), .packed_offset = 89},
    {.type = &a_lane_overrides, .offset = offsetof(dr_lane_query, lane), .packed_offset = 90},
    {.type = &a_int_list, .offset = offsetof(dr_lane_query, ignore), .packed_offset = 94},
    {.type = &a_text, .offset = offsetof(dr_lane_query, zone), .packed_offset = 98},
};
static const message_type lane_query_record = {.size = sizeof(dr_lane_query),
    .fields = lane_query_fields, .field_count = 12, .has_offset = offsetof(dr_lane_query, has),
    .packed.required = 0x1, .packed.written = 0x161};

const char *dr_event_type_name(dr_event_type value)
{
    static const char *const names[] = {"shot", "bullet_spawn", "hit", "impact", "explosion",
        "bullet_end", "death", "weapon_state", "shot_held", "prediction", "multi_press", "dry_fire",
        "heal", "effect", "overload", "damage", "obstacle_hit", "obstacle_broken", "reflect",
        "effect_end"};
    return value < 20 ? names[value] : "unknown";
}

static const message_field sight_query_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_sight_query, actor), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_sight_query, fov), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_sight_query, range), .packed_offset = 24},
    {.type = &a_vec3, .offset = offsetof(dr_sight_query, aim), .packed_offset = 32},
    {.type = &a_vec3, .offset = offsetof(dr_sight_query, origin), .packed_offset = 56},
};
static const message_type sight_query_record = {.size = sizeof(dr_sight_query),
    .fields = sight_query_fields, .field_count = 5, .has_offset = offsetof(dr_sight_query, has),
    .packed.required = 0x1, .packed.written = 0x7};

static const message_field odds_query_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_odds_query, shooter), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_odds_query, target), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_odds_query, point), .packed_offset = 24},
    {.type = &a_vec3, .offset = offsetof(dr_odds_query, origin), .packed_offset = 48},
    {.type = &a_name, .offset = offsetof(dr_odds_query, weapon), .packed_offset = 72},
    {.type = &a_int, .offset = offsetof(dr_odds_query, mode), .packed_offset = 76},
    {.type = &a_arc, .offset = offsetof(dr_odds_query, arc), .packed_offset = 84},
    {.type = &a_text, .offset = offsetof(dr_odds_query, zone), .packed_offset = 88},
    {.type = &a_int, .offset = offsetof(dr_odds_query, samples), .packed_offset = 92},
    {.type = &a_int, .offset = offsetof(dr_odds_query, shots), .packed_offset = 100},
};
static const message_type odds_query_record = {.size = sizeof(dr_odds_query),
    .fields = odds_query_fields, .field_count = 10, .has_offset = offsetof(dr_odds_query, has),
    .packed.required = 0x1, .packed.written = 0x161};

static const message_field threat_query_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_threat_query, actor), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_threat_query, horizon), .packed_offset = 16},
    {.type = &a_bool, .offset = offsetof(dr_threat_query, advice), .packed_offset = 24},
};
static const message_type threat_query_record = {.size = sizeof(dr_threat_query),
    .fields = threat_query_fields, .field_count = 3, .has_offset = offsetof(dr_threat_query, has),
    .packed.required = 0x1, .packed.written = 0x7};

static const value_type a_actor = {.kind = VALUE_MESSAGE, .size = sizeof(dr_actor),
    .packed_size = 4, .message = &actor_record};
static const value_type a_actor_list = {.kind = VALUE_LIST, .size = sizeof(dr_actor_list),
    .packed_size = 4, .item = &a_actor, .stride = sizeof(dr_actor)};
static const value_type a_obstacle = {.kind = VALUE_MESSAGE, .size = sizeof(dr_obstacle),
    .packed_size = 4, .message = &obstacle_record};
static const value_type a_obstacle_list = {.kind = VALUE_LIST, .size = sizeof(dr_obstacle_list),
    .packed_size = 4, .item = &a_obstacle, .stride = sizeof(dr_obstacle)};
static const value_type a_command = {.kind = VALUE_MESSAGE, .size = sizeof(dr_command),
    .packed_size = 4, .message = &command_record};
static const value_type a_command_list = {.kind = VALUE_LIST, .size = sizeof(dr_command_list),
    .packed_size = 4, .item = &a_command, .stride = sizeof(dr_command)};
static const value_type a_lane_query = {.kind = VALUE_MESSAGE, .size = sizeof(dr_lane_query),
    .packed_size = 4, .message = &lane_query_record};
static const value_type a_lane_query_list = {.kind = VALUE_LIST, .size = sizeof(dr_lane_query_list),
    .packed_size = 4, .item = &a_lane_query, .stride = sizeof(dr_lane_query)};
static const value_type a_event_type_flags = {.kind = VALUE_FLAGS, .size = sizeof(uint32_t),
    .packed_size = 4};
static const value_type a_sight_query = {.kind = VALUE_MESSAGE, .size = sizeof(dr_sight_query),
    .packed_size = 4, .message = &sight_query_record};
static const value_type a_sight_query_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_sight_query_list), .packed_size = 4, .item = &a_sight_query,
    .stride = sizeof(dr_sight_query)};
static const value_type a_odds_query = {.kind = VALUE_MESSAGE, .size = sizeof(dr_odds_query),
    .packed_size = 4, .message = &odds_query_record};
static const value_type a_odds_query_list = {.kind = VALUE_LIST, .size = sizeof(dr_odds_query_list),
    .packed_size = 4, .item = &a_odds_query, .stride = sizeof(dr_odds_query)};
static const value_type a_threat_query = {.kind = VALUE_MESSAGE, .size = sizeof(dr_threat_query),
    .packed_size = 4, .message = &threat_query_record};
static const value_type a_threat_query_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_threat_query_list), .packed_size = 4, .item = &a_threat_query,
    .stride = sizeof(dr_threat_query)};
static const message_field tick_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_tick, time), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_tick, dt), .packed_offset = 16},
    {.type = &a_actor_list, .offset = offsetof(dr_tick, actors), .packed_offset = 24},
    {.type = &a_int_list, .offset = offsetof(dr_tick, remove_actors), .packed_offset = 28},
    {.type = &a_obstacle_list, .offset = offsetof(dr_tick, obstacles), .packed_offset = 32},
    {.type = &a_int_list, .offset = offsetof(dr_tick, remove_obstacles), .packed_offset = 36},
    {.type = &a_command_list, .offset = offsetof(dr_tick, commands), .packed_offset = 40},
    {.type = &a_lane_query_list, .offset = offsetof(dr_tick, lanes), .packed_offset = 44},
    {.type = &a_int, .offset = offsetof(dr_tick, after), .packed_offset = 48},
    {.type = &a_bool, .offset = offsetof(dr_tick, resync), .packed_offset = 56},
    {.type = &a_event_type_flags, .offset = offsetof(dr_tick, event_types), .packed_offset = 57},
    {.type = &a_int, .offset = offsetof(dr_tick, if_epoch), .packed_offset = 61},
    {.type = &a_bool, .offset = offsetof(dr_tick, continuous), .packed_offset = 69},
    {.type = &a_sight_query_list, .offset = offsetof(dr_tick, sights), .packed_offset = 70},
    {.type = &a_odds_query_list, .offset = offsetof(dr_tick, odds), .packed_offset = 74},
    {.type = &a_threat_query_list, .offset = offsetof(dr_tick, threats), .packed_offset = 78},
    {.type = &a_int_list, .offset = offsetof(dr_tick, statuses), .packed_offset = 82},
};
static const message_type tick_record = {.size = sizeof(dr_tick), .fields = tick_fields,
    .field_count = 17, .has_offset = offsetof(dr_tick, has), .packed.written = 0x200};

static const value_type a_angles = {.kind = VALUE_ANGLES, .size = sizeof(dr_angles),
    .packed_size = 16};
static const message_field shot_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_shot_event, shot_id), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_shot_event, actor), .packed_offset = 16},
    {.type = &a_name, .offset = offsetof(dr_shot_event, weapon), .packed_offset = 24},
    {.type = &a_int, .offset = offsetof(dr_shot_event, mode), .packed_offset = 28},
    {.type = &a_vec3, .offset = offsetof(dr_shot_event, origin), .packed_offset = 36},
    {.type = &a_vec3, .offset = offsetof(dr_shot_event, direction), .packed_offset = 60},
    {.type = &a_int, .offset = offsetof(dr_shot_event, ammo), .packed_offset = 84},
    {.type = &a_angles, .offset = offsetof(dr_shot_event, recoil), .packed_offset = 92},
    {.type = &a_real, .offset = offsetof(dr_shot_event, rewind), .packed_offset = 108},
    {.type = &a_real, .offset = offsetof(dr_shot_event, spread), .packed_offset = 116},
    {.type = &a_int, .offset = offsetof(dr_shot_event, rounds), .packed_offset = 124},
};
static const message_type shot_event_record = {.size = sizeof(dr_shot_event),
    .fields = shot_event_fields, .field_count = 11, .has_offset = offsetof(dr_shot_event, has),
    .packed.required = 0x7ff, .packed.written = 0x7ff};

static const message_field bullet_spawn_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_bullet_spawn_event, bullet_id), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_bullet_spawn_event, bullet), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_bullet_spawn_event, shot_id), .packed_offset = 20},
    {.type = &a_int, .offset = offsetof(dr_bullet_spawn_event, batch_id), .packed_offset = 28},
    {.type = &a_int, .offset = offsetof(dr_bullet_spawn_event, owner), .packed_offset = 36},
    {.type = &a_int, .offset = offsetof(dr_bullet_spawn_event, parent_id), .packed_offset = 44},
    {.type = &a_int, .offset = offsetof(dr_bullet_spawn_event, depth), .packed_offset = 52},
    {.type = &a_vec3, .offset = offsetof(dr_bullet_spawn_event, position), .packed_offset = 60},
    {.type = &a_vec3, .offset = offsetof(dr_bullet_spawn_event, velocity), .packed_offset = 84},
    {.type = &a_real, .offset = offsetof(dr_bullet_spawn_event, age), .packed_offset = 108},
};
static const message_type bullet_spawn_event_record = {.size = sizeof(dr_bullet_spawn_event),
    .fields = bullet_spawn_event_fields, .field_count = 10,
    .has_offset = offsetof(dr_bullet_spawn_event, has), .packed.required = 0x1cf,
    .packed.written = 0x1cf};

const char *dr_hit_kind_name(dr_hit_kind value)
{
    static const char *const names[] = {"direct", "splash", "effect"};
    return value < 3 ? names[value] : "unknown";
}

static const message_field factors_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_factors, falloff), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_factors, zone), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_factors, penetration), .packed_offset = 24},
    {.type = &a_real, .offset = offsetof(dr_factors, charge), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_factors, friendly), .packed_offset = 40},
    {.type = &a_real, .offset = offsetof(dr_factors, self), .packed_offset = 48},
    {.type = &a_real, .offset = offsetof(dr_factors, damage_scale), .packed_offset = 56},
    {.type = &a_real, .offset = offsetof(dr_factors, beam), .packed_offset = 64},
    {.type = &a_real, .offset = offsetof(dr_factors, is_protected), .packed_offset = 72},
    {.type = &a_real, .offset = offsetof(dr_factors, hitbox), .packed_offset = 80},
    {.type = &a_real, .offset = offsetof(dr_factors, resist), .packed_offset = 88},
    {.type = &a_real, .offset = offsetof(dr_factors, damage_taken), .packed_offset = 96},
    {.type = &a_real, .offset = offsetof(dr_factors, stacks), .packed_offset = 104},
};
static const message_type factors_record = {.size = sizeof(dr_factors), .fields = factors_fields,
    .field_count = 13, .has_offset = offsetof(dr_factors, has), .packed.required = 0xf,
    .packed.written = 0xf};

static const value_type a_hit_kind = {.kind = VALUE_ENUM, .size = sizeof(dr_hit_kind),
    .packed_size = 4};
static const value_type a_factors = {.kind = VALUE_MESSAGE, .size = sizeof(dr_factors),
    .packed_size = 4, .message = &factors_record};
static const message_field hit_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_hit_event, bullet_id), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_hit_event, bullet), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_hit_event, shot_id), .packed_offset = 20},
    {.type = &a_int, .offset = offsetof(dr_hit_event, attacker), .packed_offset = 28},
    {.type = &a_int, .offset = offsetof(dr_hit_event, victim), .packed_offset = 36},
    {.type = &a_hit_kind, .offset = offsetof(dr_hit_event, kind), .packed_offset = 44},
    {.type = &a_text, .offset = offsetof(dr_hit_event, zone), .packed_offset = 48},
    {.type = &a_vec3, .offset = offsetof(dr_hit_event, position), .packed_offset = 52},
    {.type = &a_vec3, .offset = offsetof(dr_hit_event, direction), .packed_offset = 76},
    {.type = &a_real, .offset = offsetof(dr_hit_event, distance), .packed_offset = 100},
    {.type = &a_real, .offset = offsetof(dr_hit_event, damage), .packed_offset = 108},
    {.type = &a_text, .offset = offsetof(dr_hit_event, damage_type), .packed_offset = 116},
    {.type = &a_real, .offset = offsetof(dr_hit_event, absorbed), .packed_offset = 120},
    {.type = &a_real, .offset = offsetof(dr_hit_event, health), .packed_offset = 128},
    {.type = &a_bool, .offset = offsetof(dr_hit_event, friendly), .packed_offset = 136},
    {.type = &a_vec3, .offset = offsetof(dr_hit_event, impulse), .packed_offset = 137},
    {.type = &a_real, .offset = offsetof(dr_hit_event, base_damage), .packed_offset = 161},
    {.type = &a_factors, .offset = offsetof(dr_hit_event, factors), .packed_offset = 169},
    {.type = &a_name, .offset = offsetof(dr_hit_event, effect), .packed_offset = 173},
    {.type = &a_real, .offset = offsetof(dr_hit_event, rewind), .packed_offset = 177},
    {.type = &a_real, .offset = offsetof(dr_hit_event, shielded), .packed_offset = 185},
};
static const message_type hit_event_record = {.size = sizeof(dr_hit_event),
    .fields = hit_event_fields, .field_count = 21, .has_offset = offsetof(dr_hit_event, has),
    .packed.required = 0x3f7b7, .packed.written = 0x3f7b7};

const char *dr_outcome_name(dr_outcome value)
{
    static const char *const names[] = {"stop", "bounce", "penetrate", "stick"};
    return value < 4 ? names[value] : "unknown";
}

static const value_type a_outcome = {.kind = VALUE_ENUM, .size = sizeof(dr_outcome),
    .packed_size = 4};
static const message_field impact_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_impact_event, bullet_id), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_impact_event, bullet), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_impact_event, position), .packed_offset = 20},
    {.type = &a_vec3, .offset = offsetof(dr_impact_event, normal), .packed_offset = 44},
    {.type = &a_text, .offset = offsetof(dr_impact_event, material), .packed_offset = 68},
    {.type = &a_int, .offset = offsetof(dr_impact_event, obstacle), .packed_offset = 72},
    {.type = &a_outcome, .offset = offsetof(dr_impact_event, outcome), .packed_offset = 80},
    {.type = &a_vec3, .offset = offsetof(dr_impact_event, velocity), .packed_offset = 84},
    {.type = &a_vec3, .offset = offsetof(dr_impact_event, rebound), .packed_offset = 108},
};
static const message_type impact_event_record = {.size = sizeof(dr_impact_event),
    .fields = impact_event_fields, .field_count = 9, .has_offset = offsetof(dr_impact_event, has),
    .packed.required = 0xcf, .packed.written = 0xcf};

static const message_field explosion_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_explosion_event, bullet_id), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_explosion_event, bullet), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_explosion_event, position), .packed_offset = 20},
    {.type = &a_real, .offset = offsetof(dr_explosion_event, radius), .packed_offset = 44},
};
static const message_type explosion_event_record = {.size = sizeof(dr_explosion_event),
    .fields = explosion_event_fields, .field_count = 4,
    .has_offset = offsetof(dr_explosion_event, has), .packed.required = 0xf, .packed.written = 0xf};

const char *dr_ending_name(dr_ending value)
{
    static const char *const names[] = {"actor", "map", "expired", "resync", "overload", "bullet",
        "shot_down", "detonated", "swallowed"};
    return value < 9 ? names[value] : "unknown";
}

static const value_type a_ending = {.kind = VALUE_ENUM, .size = sizeof(dr_ending),
    .packed_size = 4};
static const message_field bullet_end_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_bullet_end_event, bullet_id), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_bullet_end_event, bullet), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_bullet_end_event, position), .packed_offset = 20},
    {.type = &a_ending, .offset = offsetof(dr_bullet_end_event, reason), .packed_offset = 44},
    {.type = &a_int, .offset = offsetof(dr_bullet_end_event, attacker), .packed_offset = 48},
    {.type = &a_int, .offset = offsetof(dr_bullet_end_event, by_shot), .packed_offset = 56},
};
static const message_type bullet_end_event_record = {.size = sizeof(dr_bullet_end_event),
    .fields = bullet_end_event_fields, .field_count = 6,
    .has_offset = offsetof(dr_bullet_end_event, has), .packed.required = 0xf,
    .packed.written = 0xf};

static const message_field death_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_death_event, victim), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_death_event, attacker), .packed_offset = 16},
};
static const message_type death_event_record = {.size = sizeof(dr_death_event),
    .fields = death_event_fields, .field_count = 2, .has_offset = offsetof(dr_death_event, has),
    .packed.required = 0x1, .packed.written = 0x1};

static const value_type a_weapon_state = {.kind = VALUE_ENUM, .size = sizeof(dr_weapon_state),
    .packed_size = 4};
static const message_field weapon_state_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_weapon_state_event, actor), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_weapon_state_event, weapon), .packed_offset = 16},
    {.type = &a_weapon_state, .offset = offsetof(dr_weapon_state_event, state), .packed_offset = 20},
};
static const message_type weapon_state_event_record = {.size = sizeof(dr_weapon_state_event),
    .fields = weapon_state_event_fields, .field_count = 3,
    .has_offset = offsetof(dr_weapon_state_event, has), .packed.required = 0x7,
    .packed.written = 0x7};

static const value_type a_lane_result = {.kind = VALUE_MESSAGE, .size = sizeof(dr_lane_result),
    .packed_size = 4, .message = &lane_result_record};
static const message_field shot_held_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_shot_held_event, actor), .packed_offset = 8},
    {.type = &a_lane_result, .offset = offsetof(dr_shot_held_event, lane_result), .packed_offset = 16},
};
static const message_type shot_held_event_record = {.size = sizeof(dr_shot_held_event),
    .fields = shot_held_event_fields, .field_count = 2,
    .has_offset = offsetof(dr_shot_held_event, has), .packed.required = 0x3, .packed.written = 0x3};

static const message_field prediction_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_prediction_event, actor), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_prediction_event, prediction), .packed_offset = 16},
    {.type = &a_bool, .offset = offsetof(dr_prediction_event, confirmed), .packed_offset = 24},
    {.type = &a_int, .offset = offsetof(dr_prediction_event, batch_id), .packed_offset = 25},
    {.type = &a_reason, .offset = offsetof(dr_prediction_event, reason), .packed_offset = 33},
};
static const message_type prediction_event_record = {.size = sizeof(dr_prediction_event),
    .fields = prediction_event_fields, .field_count = 5,
    .has_offset = offsetof(dr_prediction_event, has), .packed.required = 0x6,
    .packed.written = 0x6};

static const message_field multi_press_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_multi_press_event, actor), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_multi_press_event, weapon), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_multi_press_event, mode), .packed_offset = 20},
    {.type = &a_int, .offset = offsetof(dr_multi_press_event, busy_mode), .packed_offset = 28},
};
static const message_type multi_press_event_record = {.size = sizeof(dr_multi_press_event),
    .fields = multi_press_event_fields, .field_count = 4,
    .has_offset = offsetof(dr_multi_press_event, has), .packed.required = 0xf,
    .packed.written = 0xf};

static const message_field dry_fire_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_dry_fire_event, actor), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_dry_fire_event, weapon), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_dry_fire_event, mode), .packed_offset = 20},
};
static const message_type dry_fire_event_record = {.size = sizeof(dr_dry_fire_event),
    .fields = dry_fire_event_fields, .field_count = 3,
    .has_offset = offsetof(dr_dry_fire_event, has), .packed.required = 0x7, .packed.written = 0x7};

static const message_field heal_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_heal_event, bullet_id), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_heal_event, shot_id), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_heal_event, attacker), .packed_offset = 24},
    {.type = &a_int, .offset = offsetof(dr_heal_event, victim), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_heal_event, amount), .packed_offset = 40},
    {.type = &a_real, .offset = offsetof(dr_heal_event, health), .packed_offset = 48},
};
static const message_type heal_event_record = {.size = sizeof(dr_heal_event),
    .fields = heal_event_fields, .field_count = 6, .has_offset = offsetof(dr_heal_event, has),
    .packed.required = 0x3b, .packed.written = 0x3b};

static const message_field effect_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_effect_event, bullet_id), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_effect_event, shot_id), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_effect_event, attacker), .packed_offset = 24},
    {.type = &a_int, .offset = offsetof(dr_effect_event, victim), .packed_offset = 32},
    {.type = &a_name, .offset = offsetof(dr_effect_event, name), .packed_offset = 40},
    {.type = &a_real, .offset = offsetof(dr_effect_event, duration), .packed_offset = 44},
    {.type = &a_bool, .offset = offsetof(dr_effect_event, renewed), .packed_offset = 52},
};
static const message_type effect_event_record = {.size = sizeof(dr_effect_event),
    .fields = effect_event_fields, .field_count = 7, .has_offset = offsetof(dr_effect_event, has),
    .packed.required = 0x7b, .packed.written = 0x7b};

static const message_field overload_event_fields[] = {
    {.type = &a_text, .offset = offsetof(dr_overload_event, limit), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_overload_event, dropped), .packed_offset = 12},
    {.type = &a_int, .offset = offsetof(dr_overload_event, shot_id), .packed_offset = 20},
};
static const message_type overload_event_record = {.size = sizeof(dr_overload_event),
    .fields = overload_event_fields, .field_count = 3,
    .has_offset = offsetof(dr_overload_event, has), .packed.required = 0x3, .packed.written = 0x3};

static const message_field damage_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_damage_event, victim), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_damage_event, amount), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_damage_event, health), .packed_offset = 24},
};
static const message_type damage_event_record = {.size = sizeof(dr_damage_event),
    .fields = damage_event_fields, .field_count = 3, .has_offset = offsetof(dr_damage_event, has),
    .packed.required = 0x7, .packed.written = 0x7};

static const message_field obstacle_hit_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_obstacle_hit_event, bullet_id), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_obstacle_hit_event, bullet), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_obstacle_hit_event, shot_id), .packed_offset = 20},
    {.type = &a_int, .offset = offsetof(dr_obstacle_hit_event, attacker), .packed_offset = 28},
    {.type = &a_int, .offset = offsetof(dr_obstacle_hit_event, obstacle), .packed_offset = 36},
    {.type = &a_hit_kind, .offset = offsetof(dr_obstacle_hit_event, kind), .packed_offset = 44},
    {.type = &a_vec3, .offset = offsetof(dr_obstacle_hit_event, position), .packed_offset = 48},
    {.type = &a_real, .offset = offsetof(dr_obstacle_hit_event, damage), .packed_offset = 72},
    {.type = &a_text, .offset = offsetof(dr_obstacle_hit_event, damage_type), .packed_offset = 80},
    {.type = &a_real, .offset = offsetof(dr_obstacle_hit_event, health), .packed_offset = 84},
    {.type = &a_real, .offset = offsetof(dr_obstacle_hit_event, base_damage), .packed_offset = 92},
    {.type = &a_factors, .offset = offsetof(dr_obstacle_hit_event, factors), .packed_offset = 100},
};
static const message_type obstacle_hit_event_record = {.size = sizeof(dr_obstacle_hit_event),
    .fields = obstacle_hit_event_fields, .field_count = 12,
    .has_offset = offsetof(dr_obstacle_hit_event, has), .packed.required = 0xef7,
    .packed.written = 0xef7};

static const message_field obstacle_broken_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_obstacle_broken_event, bullet_id), .packed_offset = 8},
    {.type = &a_int, .offset = offsetof(dr_obstacle_broken_event, shot_id), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_obstacle_broken_event, attacker), .packed_offset = 24},
    {.type = &a_int, .offset = offsetof(dr_obstacle_broken_event, obstacle), .packed_offset = 32},
    {.type = &a_vec3, .offset = offsetof(dr_obstacle_broken_event, position), .packed_offset = 40},
};
static const message_type obstacle_broken_event_record = {.size = sizeof(dr_obstacle_broken_event),
    .fields = obstacle_broken_event_fields, .field_count = 5,
    .has_offset = offsetof(dr_obstacle_broken_event, has), .packed.required = 0x1b,
    .packed.written = 0x1b};

static const message_field reflect_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_reflect_event, bullet_id), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_reflect_event, bullet), .packed_offset = 16},
    {.type = &a_int, .offset = offsetof(dr_reflect_event, shot_id), .packed_offset = 20},
    {.type = &a_int, .offset = offsetof(dr_reflect_event, owner), .packed_offset = 28},
    {.type = &a_vec3, .offset = offsetof(dr_reflect_event, position), .packed_offset = 36},
    {.type = &a_vec3, .offset = offsetof(dr_reflect_event, velocity), .packed_offset = 60},
};
static const message_type reflect_event_record = {.size = sizeof(dr_reflect_event),
    .fields = reflect_event_fields, .field_count = 6, .has_offset = offsetof(dr_reflect_event, has),
    .packed.required = 0x37, .packed.written = 0x37};

static const message_field effect_end_event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_effect_end_event, victim), .packed_offset = 8},
    {.type = &a_name, .offset = offsetof(dr_effect_end_event, name), .packed_offset = 16},
};
static const message_type effect_end_event_record = {.size = sizeof(dr_effect_end_event),
    .fields = effect_end_event_fields, .field_count = 2,
    .has_offset = offsetof(dr_effect_end_event, has), .packed.required = 0x3,
    .packed.written = 0x3};

static const value_type a_event_type = {.kind = VALUE_ENUM, .size = sizeof(dr_event_type),
    .packed_size = 4};
static const message_field event_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_event, seq), .packed_offset = 12},
    {.type = &a_real, .offset = offsetof(dr_event, time), .packed_offset = 20},
    {.type = &a_event_type, .offset = offsetof(dr_event, type), .packed_offset = 28},
};
static const message_variant event_variants[] = {
    {&shot_event_record, offsetof(dr_event, shot)},
    {&bullet_spawn_event_record, offsetof(dr_event, bullet_spawn)},
    {&hit_event_record, offsetof(dr_event, hit)},
    {&impact_event_record, offsetof(dr_event, impact)},
    {&explosion_event_record, offsetof(dr_event, explosion)},
    {&bullet_end_event_record, offsetof(dr_event, bullet_end)},
    {&death_event_record, offsetof(dr_event, death)},
    {&weapon_state_event_record, offsetof(dr_event, weapon_state)},
    {&shot_held_event_record, offsetof(dr_event, shot_held)},
    {&prediction_event_record, offsetof(dr_event, prediction)},
    {&multi_press_event_record, offsetof(dr_event, multi_press)},
    {&dry_fire_event_record, offsetof(dr_event, dry_fire)},
    {&heal_event_record, offsetof(dr_event, heal)},
    {&effect_event_record, offsetof(dr_event, effect)},
    {&overload_event_record, offsetof(dr_event, overload)},
    {&damage_event_record, offsetof(dr_event, damage)},
    {&obstacle_hit_event_record, offsetof(dr_event, obstacle_hit)},
    {&obstacle_broken_event_record, offsetof(dr_event, obstacle_broken)},
    {&reflect_event_record, offsetof(dr_event, reflect)},
    {&effect_end_event_record, offsetof(dr_event, effect_end)},
};
static const message_type event_record = {.size = sizeof(dr_event), .fields = event_fields,
    .field_count = 3, .has_offset = offsetof(dr_event, has), .packed.required = 0x7,
    .packed.written = 0x7, .tag = &event_fields[2], .variants = event_variants,
    .variant_count = 20};

static const message_field command_result_fields[] = {
    {.type = &a_bool, .offset = offsetof(dr_command_result, accepted), .packed_offset = 8},
    {.type = &a_reason, .offset = offsetof(dr_command_result, reason), .packed_offset = 9},
    {.type = &a_text, .offset = offsetof(dr_command_result, detail), .packed_offset = 13},
    {.type = &a_real, .offset = offsetof(dr_command_result, ready_in), .packed_offset = 17},
    {.type = &a_lane_result, .offset = offsetof(dr_command_result, lane_result), .packed_offset = 25},
    {.type = &a_int, .offset = offsetof(dr_command_result, shot_id), .packed_offset = 29},
};
static const message_type command_result_record = {.size = sizeof(dr_command_result),
    .fields = command_result_fields, .field_count = 6,
    .has_offset = offsetof(dr_command_result, has), .packed.required = 0x1, .packed.written = 0x1};

static const message_field rejection_fields[] = {
    {.type = &a_text, .offset = offsetof(dr_rejection, pointer), .packed_offset = 8},
    {.type = &a_reason, .offset = offsetof(dr_rejection, reason), .packed_offset = 12},
    {.type = &a_text, .offset = offsetof(dr_rejection, detail), .packed_offset = 16},
};
static const message_type rejection_record = {.size = sizeof(dr_rejection),
    .fields = rejection_fields, .field_count = 3, .has_offset = offsetof(dr_rejection, has),
    .packed.required = 0x7, .packed.written = 0x7};

static const message_field driven_pose_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_driven_pose, id), .packed_offset = 8},
    {.type = &a_vec3, .offset = offsetof(dr_driven_pose, position), .packed_offset = 16},
    {.type = &a_vec3, .offset = offsetof(dr_driven_pose, velocity), .packed_offset = 40},
    {.type = &a_bool, .offset = offsetof(dr_driven_pose, on_ground), .packed_offset = 64},
};
static const message_type driven_pose_record = {.size = sizeof(dr_driven_pose),
    .fields = driven_pose_fields, .field_count = 4, .has_offset = offsetof(dr_driven_pose, has),
    .packed.required = 0xf, .packed.written = 0xf};

static const message_field sighting_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_sighting, actor), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_sighting, distance), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_sighting, exposure), .packed_offset = 24},
};
static const message_type sighting_record = {.size = sizeof(dr_sighting), .fields = sighting_fields,
    .field_count = 3, .has_offset = offsetof(dr_sighting, has), .packed.required = 0x7,
    .packed.written = 0x7};

static const value_type a_sighting = {.kind = VALUE_MESSAGE, .size = sizeof(dr_sighting),
    .packed_size = 4, .message = &sighting_record};
static const value_type a_sighting_list = {.kind = VALUE_LIST, .size = sizeof(dr_sighting_list),
    .packed_size = 4, .item = &a_sighting, .stride = sizeof(dr_sighting)};
static const message_field sight_result_fields[] = {
    {.type = &a_sighting_list, .offset = offsetof(dr_sight_result, seen), .packed_offset = 8},
    {.type = &a_reason, .offset = offsetof(dr_sight_result, reason), .packed_offset = 12},
    {.type = &a_text, .offset = offsetof(dr_sight_result, detail), .packed_offset = 16},
};
static const message_type sight_result_record = {.size = sizeof(dr_sight_result),
    .fields = sight_result_fields, .field_count = 3, .has_offset = offsetof(dr_sight_result, has)};

static const message_field odds_result_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_odds_result, hit_chance), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_odds_result, kill_chance), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_odds_result, friend_chance), .packed_offset = 24},
    {.type = &a_real, .offset = offsetof(dr_odds_result, self_chance), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_odds_result, damage), .packed_offset = 40},
    {.type = &a_reason, .offset = offsetof(dr_odds_result, reason), .packed_offset = 48},
    {.type = &a_text, .offset = offsetof(dr_odds_result, detail), .packed_offset = 52},
};
static const message_type odds_result_record = {.size = sizeof(dr_odds_result),
    .fields = odds_result_fields, .field_count = 7, .has_offset = offsetof(dr_odds_result, has)};

static const message_field threat_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_threat, seconds), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_threat, damage), .packed_offset = 16},
    {.type = &a_hit_kind, .offset = offsetof(dr_threat, kind), .packed_offset = 24},
    {.type = &a_name, .offset = offsetof(dr_threat, bullet), .packed_offset = 28},
    {.type = &a_int, .offset = offsetof(dr_threat, bullet_id), .packed_offset = 32},
    {.type = &a_int, .offset = offsetof(dr_threat, shot_id), .packed_offset = 40},
    {.type = &a_int, .offset = offsetof(dr_threat, attacker), .packed_offset = 48},
    {.type = &a_vec3, .offset = offsetof(dr_threat, direction), .packed_offset = 56},
};
static const message_type threat_record = {.size = sizeof(dr_threat), .fields = threat_fields,
    .field_count = 8, .has_offset = offsetof(dr_threat, has), .packed.required = 0xaf,
    .packed.written = 0xaf};

static const value_type a_threat = {.kind = VALUE_MESSAGE, .size = sizeof(dr_threat),
    .packed_size = 4, .message = &threat_record};
static const value_type a_threat_list = {.kind = VALUE_LIST, .size = sizeof(dr_threat_list),
    .packed_size = 4, .item = &a_threat, .stride = sizeof(dr_threat)};
static const message_field threat_result_fields[] = {
    {.type = &a_threat_list, .offset = offsetof(dr_threat_result, incoming), .packed_offset = 8},
    {.type = &a_vec3, .offset = offsetof(dr_threat_result, dodge), .packed_offset = 12},
    {.type = &a_reason, .offset = offsetof(dr_threat_result, reason), .packed_offset = 36},
    {.type = &a_text, .offset = offsetof(dr_threat_result, detail), .packed_offset = 40},
};
static const message_type threat_result_record = {.size = sizeof(dr_threat_result),
    .fields = threat_result_fields, .field_count = 4,
    .has_offset = offsetof(dr_threat_result, has)};

static const message_field actor_status_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_actor_status, id), .packed_offset = 8},
    {.type = &a_bool, .offset = offsetof(dr_actor_status, alive), .packed_offset = 16},
    {.type = &a_real, .offset = offsetof(dr_actor_status, health), .packed_offset = 17},
    {.type = &a_real, .offset = offsetof(dr_actor_status, armor), .packed_offset = 25},
    {.type = &a_name, .offset = offsetof(dr_actor_status, held), .packed_offset = 33},
    {.type = &a_int, .offset = offsetof(dr_actor_status, ammo), .packed_offset = 37},
    {.type = &a_int, .offset = offsetof(dr_actor_status, reserve), .packed_offset = 45},
    {.type = &a_real, .offset = offsetof(dr_actor_status, ready_in), .packed_offset = 53},
    {.type = &a_reason, .offset = offsetof(dr_actor_status, reason), .packed_offset = 61},
};
static const message_type actor_status_record = {.size = sizeof(dr_actor_status),
    .fields = actor_status_fields, .field_count = 9, .has_offset = offsetof(dr_actor_status, has),
    .packed.required = 0x1, .packed.written = 0x1};

static const value_type a_event = {.kind = VALUE_MESSAGE, .size = sizeof(dr_event),
    .packed_size = 4, .message = &event_record};
static const value_type a_event_list = {.kind = VALUE_LIST, .size = sizeof(dr_event_list),
    .packed_size = 4, .item = &a_event, .stride = sizeof(dr_event)};
static const value_type a_command_result = {.kind = VALUE_MESSAGE,
    .size = sizeof(dr_command_result), .packed_size = 4, .message = &command_result_record};
static const value_type a_command_result_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_command_result_list), .packed_size = 4, .item = &a_command_result,
    .stride = sizeof(dr_command_result)};
static const value_type a_lane_result_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_lane_result_list), .packed_size = 4, .item = &a_lane_result,
    .stride = sizeof(dr_lane_result)};
static const value_type a_rejection = {.kind = VALUE_MESSAGE, .size = sizeof(dr_rejection),
    .packed_size = 4, .message = &rejection_record};
static const value_type a_rejection_list = {.kind = VALUE_LIST, .size = sizeof(dr_rejection_list),
    .packed_size = 4, .item = &a_rejection, .stride = sizeof(dr_rejection)};
static const value_type a_driven_pose = {.kind = VALUE_MESSAGE, .size = sizeof(dr_driven_pose),
    .packed_size = 4, .message = &driven_pose_record};
static const value_type a_driven_pose_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_driven_pose_list), .packed_size = 4, .item = &a_driven_pose,
    .stride = sizeof(dr_driven_pose)};
static const value_type a_sight_result = {.kind = VALUE_MESSAGE, .size = sizeof(dr_sight_result),
    .packed_size = 4, .message = &sight_result_record};
static const value_type a_sight_result_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_sight_result_list), .packed_size = 4, .item = &a_sight_result,
    .stride = sizeof(dr_sight_result)};
static const value_type a_odds_result = {.kind = VALUE_MESSAGE, .size = sizeof(dr_odds_result),
    .packed_size = 4, .message = &odds_result_record};
static const value_type a_odds_result_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_odds_result_list), .packed_size = 4, .item = &a_odds_result,
    .stride = sizeof(dr_odds_result)};
static const value_type a_threat_result = {.kind = VALUE_MESSAGE, .size = sizeof(dr_threat_result),
    .packed_size = 4, .message = &threat_result_record};
static const value_type a_threat_result_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_threat_result_list), .packed_size = 4, .item = &a_threat_result,
    .stride = sizeof(dr_threat_result)};
static const value_type a_actor_status = {.kind = VALUE_MESSAGE, .size = sizeof(dr_actor_status),
    .packed_size = 4, .message = &actor_status_record};
static const value_type a_actor_status_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_actor_status_list), .packed_size = 4, .item = &a_actor_status,
    .stride = sizeof(dr_actor_status)};
static const message_field tick_reply_fields[] = {
    {.type = &a_real, .offset = offsetof(dr_tick_reply, time), .packed_offset = 8},
    {.type = &a_event_list, .offset = offsetof(dr_tick_reply, events), .packed_offset = 16},
    {.type = &a_command_result_list, .offset = offsetof(dr_tick_reply, commands), .packed_offset = 20},
    {.type = &a_lane_result_list, .offset = offsetof(dr_tick_reply, lanes), .packed_offset = 24},
    {.type = &a_rejection_list, .offset = offsetof(dr_tick_reply, rejected), .packed_offset = 28},
    {.type = &a_int, .offset = offsetof(dr_tick_reply, missed), .packed_offset = 32},
    {.type = &a_int, .offset = offsetof(dr_tick_reply, seq), .packed_offset = 40},
    {.type = &a_driven_pose_list, .offset = offsetof(dr_tick_reply, poses), .packed_offset = 48},
    {.type = &a_int, .offset = offsetof(dr_tick_reply, epoch), .packed_offset = 52},
    {.type = &a_sight_result_list, .offset = offsetof(dr_tick_reply, sights), .packed_offset = 60},
    {.type = &a_odds_result_list, .offset = offsetof(dr_tick_reply, odds), .packed_offset = 64},
    {.type = &a_threat_result_list, .offset = offsetof(dr_tick_reply, threats), .packed_offset = 68},
    {.type = &a_actor_status_list, .offset = offsetof(dr_tick_reply, statuses), .packed_offset = 72},
};
static const message_type tick_reply_record = {.size = sizeof(dr_tick_reply),
    .fields = tick_reply_fields, .field_count = 13, .has_offset = offsetof(dr_tick_reply, has),
    .packed.required = 0x5f, .packed.written = 0x5f};

static const message_field command_reply_fields[] = {
    {.type = &a_command_result, .offset = offsetof(dr_command_reply, result), .packed_offset = 8},
    {.type = &a_event_list, .offset = offsetof(dr_command_reply, events), .packed_offset = 12},
};
static const message_type command_reply_record = {.size = sizeof(dr_command_reply),
    .fields = command_reply_fields, .field_count = 2, .has_offset = offsetof(dr_command_reply, has),
    .packed.required = 0x3, .packed.written = 0x3};

static const message_field lanes_fields[] = {
    {.type = &a_lane_query_list, .offset = offsetof(dr_lanes, lanes), .packed_offset = 8},
};
static const message_type lanes_record = {.size = sizeof(dr_lanes), .fields = lanes_fields,
    .field_count = 1, .has_offset = offsetof(dr_lanes, has)};

static const message_field lanes_reply_fields[] = {
    {.type = &a_lane_result_list, .offset = offsetof(dr_lanes_reply, lanes), .packed_offset = 8},
};
static const message_type lanes_reply_record = {.size = sizeof(dr_lanes_reply),
    .fields = lanes_reply_fields, .field_count = 1, .has_offset = offsetof(dr_lanes_reply, has),
    .packed.required = 0x1, .packed.written = 0x1};

const char *dr_layer_name(dr_layer value)
{
    static const char *const names[] = {"map", "actors"};
    return value < 2 ? names[value] : "unknown";
}

static const value_type a_layer_flags = {.kind = VALUE_FLAGS, .size = sizeof(uint32_t),
    .packed_size = 4};
static const message_field ray_fields[] = {
    {.type = &a_vec3, .offset = offsetof(dr_ray, origin), .packed_offset = 8},
    {.type = &a_vec3, .offset = offsetof(dr_ray, direction), .packed_offset = 32},
    {.type = &a_real, .offset = offsetof(dr_ray, range), .packed_offset = 56},
    {.type = &a_real, .offset = offsetof(dr_ray, radius), .packed_offset = 64},
    {.type = &a_real, .offset = offsetof(dr_ray, rewind), .packed_offset = 72},
    {.type = &a_int_list, .offset = offsetof(dr_ray, ignore), .packed_offset = 80},
    {.type = &a_layer_flags, .offset = offsetof(dr_ray, against), .packed_offset = 84},
};
static const message_type ray_record = {.size = sizeof(dr_ray), .fields = ray_fields,
    .field_count = 7, .has_offset = offsetof(dr_ray, has), .packed.required = 0x3,
    .packed.written = 0x5f};

static const value_type a_ray = {.kind = VALUE_MESSAGE, .size = sizeof(dr_ray), .packed_size = 4,
    .message = &ray_record};
static const value_type a_ray_list = {.kind = VALUE_LIST, .size = sizeof(dr_ray_list),
    .packed_size = 4, .item = &a_ray, .stride = sizeof(dr_ray)};
static const message_field trace_fields[] = {
    {.type = &a_ray_list, .offset = offsetof(dr_trace, rays), .packed_offset = 8},
};
static const message_type trace_record = {.size = sizeof(dr_trace), .fields = trace_fields,
    .field_count = 1, .has_offset = offsetof(dr_trace, has)};

const char *dr_trace_kind_name(dr_trace_kind value)
{
    static const char *const names[] = {"none", "map", "actor"};
    return value < 3 ? names[value] : "unknown";
}

static const value_type a_trace_kind = {.kind = VALUE_ENUM, .size = sizeof(dr_trace_kind),
    .packed_size = 4};
static const message_field ray_hit_fields[] = {
    {.type = &a_trace_kind, .offset = offsetof(dr_ray_hit, kind), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_ray_hit, distance), .packed_offset = 12},
    {.type = &a_vec3, .offset = offsetof(dr_ray_hit, position), .packed_offset = 20},
    {.type = &a_vec3, .offset = offsetof(dr_ray_hit, normal), .packed_offset = 44},
    {.type = &a_text, .offset = offsetof(dr_ray_hit, material), .packed_offset = 68},
    {.type = &a_int, .offset = offsetof(dr_ray_hit, obstacle), .packed_offset = 72},
    {.type = &a_int, .offset = offsetof(dr_ray_hit, actor), .packed_offset = 80},
    {.type = &a_text, .offset = offsetof(dr_ray_hit, zone), .packed_offset = 88},
    {.type = &a_reason, .offset = offsetof(dr_ray_hit, reason), .packed_offset = 92},
    {.type = &a_text, .offset = offsetof(dr_ray_hit, detail), .packed_offset = 96},
};
static const message_type ray_hit_record = {.size = sizeof(dr_ray_hit), .fields = ray_hit_fields,
    .field_count = 10, .has_offset = offsetof(dr_ray_hit, has), .packed.required = 0x1,
    .packed.written = 0x1};

static const value_type a_ray_hit = {.kind = VALUE_MESSAGE, .size = sizeof(dr_ray_hit),
    .packed_size = 4, .message = &ray_hit_record};
static const value_type a_ray_hit_list = {.kind = VALUE_LIST, .size = sizeof(dr_ray_hit_list),
    .packed_size = 4, .item = &a_ray_hit, .stride = sizeof(dr_ray_hit)};
static const message_field trace_reply_fields[] = {
    {.type = &a_ray_hit_list, .offset = offsetof(dr_trace_reply, hits), .packed_offset = 8},
};
static const message_type trace_reply_record = {.size = sizeof(dr_trace_reply),
    .fields = trace_reply_fields, .field_count = 1, .has_offset = offsetof(dr_trace_reply, has),
    .packed.required = 0x1, .packed.written = 0x1};

static const message_field sight_fields[] = {
    {.type = &a_sight_query_list, .offset = offsetof(dr_sight, sights), .packed_offset = 8},
};
static const message_type sight_record = {.size = sizeof(dr_sight), .fields = sight_fields,
    .field_count = 1, .has_offset = offsetof(dr_sight, has)};

static const message_field sight_reply_fields[] = {
    {.type = &a_sight_result_list, .offset = offsetof(dr_sight_reply, sights), .packed_offset = 8},
};
static const message_type sight_reply_record = {.size = sizeof(dr_sight_reply),
    .fields = sight_reply_fields, .field_count = 1, .has_offset = offsetof(dr_sight_reply, has),
    .packed.required = 0x1, .packed.written = 0x1};

static const message_field odds_fields[] = {
    {.type = &a_odds_query_list, .offset = offsetof(dr_odds, odds), .packed_offset = 8},
};
static const message_type odds_record = {.size = sizeof(dr_odds), .fields = odds_fields,
    .field_count = 1, .has_offset = offsetof(dr_odds, has)};

static const message_field odds_reply_fields[] = {
    {.type = &a_odds_result_list, .offset = offsetof(dr_odds_reply, odds), .packed_offset = 8},
};
static const message_type odds_reply_record = {.size = sizeof(dr_odds_reply),
    .fields = odds_reply_fields, .field_count = 1, .has_offset = offsetof(dr_odds_reply, has),
    .packed.required = 0x1, .packed.written = 0x1};

static const message_field threats_fields[] = {
    {.type = &a_threat_query_list, .offset = offsetof(dr_threats, threats), .packed_offset = 8},
};
static const message_type threats_record = {.size = sizeof(dr_threats), .fields = threats_fields,
    .field_count = 1, .has_offset = offsetof(dr_threats, has)};

static const message_field threats_reply_fields[] = {
    {.type = &a_threat_result_list, .offset = offsetof(dr_threats_reply, threats), .packed_offset = 8},
};
static const message_type threats_reply_record = {.size = sizeof(dr_threats_reply),
    .fields = threats_reply_fields, .field_count = 1, .has_offset = offsetof(dr_threats_reply, has),
    .packed.required = 0x1, .packed.written = 0x1};

static const message_field batch_tick_fields[] = {
    {.type = &a_text, .offset = offsetof(dr_batch_tick, world), .packed_offset = 8},
    {.type = &a_real, .offset = offsetof(dr_batch_tick, time), .packed_offset = 12},
    {.type = &a_real, .offset = offsetof(dr_batch_tick, dt), .packed_offset = 20},
    {.type = &a_actor_list, .offset = offsetof(dr_batch_tick, actors), .packed_offset = 28},
    {.type = &a_int_list, .offset = offsetof(dr_batch_tick, remove_actors), .packed_offset = 32},
    {.type = &a_obstacle_list, .offset = offsetof(dr_batch_tick, obstacles), .packed_offset = 36},
    {.type = &a_int_list, .offset = offsetof(dr_batch_tick, remove_obstacles), .packed_offset = 40},
    {.type = &a_command_list, .offset = offsetof(dr_batch_tick, commands), .packed_offset = 44},
    {.type = &a_lane_query_list, .offset = offsetof(dr_batch_tick, lanes), .packed_offset = 48},
    {.type = &a_int, .offset = offsetof(dr_batch_tick, after), .packed_offset = 52},
    {.type = &a_bool, .offset = offsetof(dr_batch_tick, resync), .packed_offset = 60},
    {.type = &a_event_type_flags, .offset = offsetof(dr_batch_tick, event_types), .packed_offset = 61},
    {.type = &a_int, .offset = offsetof(dr_batch_tick, if_epoch), .packed_offset = 65},
    {.type = &a_bool, .offset = offsetof(dr_batch_tick, continuous), .packed_offset = 73},
    {.type = &a_sight_query_list, .offset = offsetof(dr_batch_tick, sights), .packed_offset = 74},
    {.type = &a_odds_query_list, .offset = offsetof(dr_batch_tick, odds), .packed_offset = 78},
    {.type = &a_threat_query_list, .offset = offsetof(dr_batch_tick, threats), .packed_offset = 82},
    {.type = &a_int_list, .offset = offsetof(dr_batch_tick, statuses), .packed_offset = 86},
};
static const message_type batch_tick_record = {.size = sizeof(dr_batch_tick),
    .fields = batch_tick_fields, .field_count = 18, .has_offset = offsetof(dr_batch_tick, has),
    .packed.required = 0x1, .packed.written = 0x401};

static const value_type a_batch_tick = {.kind = VALUE_MESSAGE, .size = sizeof(dr_batch_tick),
    .packed_size = 4, .message = &batch_tick_record};
static const value_type a_batch_tick_list = {.kind = VALUE_LIST, .size = sizeof(dr_batch_tick_list),
    .packed_size = 4, .item = &a_batch_tick, .stride = sizeof(dr_batch_tick)};
static const message_field ticks_fields[] = {
    {.type = &a_batch_tick_list, .offset = offsetof(dr_ticks, ticks), .packed_offset = 8},
};
static const message_type ticks_record = {.size = sizeof(dr_ticks), .fields = ticks_fields,
    .field_count = 1, .has_offset = offsetof(dr_ticks, has)};

static const message_field problem_fields[] = {
    {.type = &a_int, .offset = offsetof(dr_problem, status), .packed_offset = 8},
    {.type = &a_text, .offset = offsetof(dr_problem, code), .packed_offset = 16},
    {.type = &a_text, .offset = offsetof(dr_problem, title), .packed_offset = 20},
    {.type = &a_text, .offset = offsetof(dr_problem, detail), .packed_offset = 24},
    {.type = &a_text, .offset = offsetof(dr_problem, pointer), .packed_offset = 28},
};
static const message_type problem_record = {.size = sizeof(dr_problem), .fields = problem_fields,
    .field_count = 5, .has_offset = offsetof(dr_problem, has), .packed.required = 0xf,
    .packed.written = 0xf};

static const value_type a_tick_reply = {.kind = VALUE_MESSAGE, .size = sizeof(dr_tick_reply),
    .packed_size = 4, .message = &tick_reply_record};
static const value_type a_problem = {.kind = VALUE_MESSAGE, .size = sizeof(dr_problem),
    .packed_size = 4, .message = &problem_record};
static const message_field batch_outcome_fields[] = {
    {.type = &a_text, .offset = offsetof(dr_batch_outcome, world), .packed_offset = 8},
    {.type = &a_tick_reply, .offset = offsetof(dr_batch_outcome, result), .packed_offset = 12},
    {.type = &a_problem, .offset = offsetof(dr_batch_outcome, error), .packed_offset = 16},
};
static const message_type batch_outcome_record = {.size = sizeof(dr_batch_outcome),
    .fields = batch_outcome_fields, .field_count = 3,
    .has_offset = offsetof(dr_batch_outcome, has)};

static const value_type a_batch_outcome = {.kind = VALUE_MESSAGE, .size = sizeof(dr_batch_outcome),
    .packed_size = 4, .message = &batch_outcome_record};
static const value_type a_batch_outcome_list = {.kind = VALUE_LIST,
    .size = sizeof(dr_batch_outcome_list), .packed_size = 4, .item = &a_batch_outcome,
    .stride = sizeof(dr_batch_outcome)};
static const message_field ticks_reply_fields[] = {
    {.type = &a_batch_outcome_list, .offset = offsetof(dr_ticks_reply, ticks), .packed_offset = 8},
};
static const message_type ticks_reply_record = {.size = sizeof(dr_ticks_reply),
    .fields = ticks_reply_fields, .field_count = 1, .has_offset = offsetof(dr_ticks_reply, has),
    .packed.required = 0x1, .packed.written = 0x1};

const operation downrange_tick = {.method = "tick", .request = &tick_record,
    .reply = &tick_reply_record, .changes = true, .packed = 1};
const operation downrange_fire = {.method = "fire", .request = &command_record,
    .reply = &command_reply_record, .changes = true, .packed = 2};
const operation downrange_lanes = {.method = "lanes", .request = &lanes_record,
    .reply = &lanes_reply_record, .changes = false, .packed = 3};
const operation downrange_trace = {.method = "trace", .request = &trace_record,
    .reply = &trace_reply_record, .changes = false, .packed = 4};
const operation downrange_sight = {.method = "sight", .request = &sight_record,
    .reply = &sight_reply_record, .changes = false, .packed = 5};
const operation downrange_odds = {.method = "odds", .request = &odds_record,
    .reply = &odds_reply_record, .changes = false, .packed = 6};
const operation downrange_threats = {.method = "threats", .request = &threats_record,
    .reply = &threats_reply_record, .changes = false, .packed = 7};
const operation downrange_ticks = {.method = "ticks", .request = &ticks_record,
    .reply = &ticks_reply_record, .changes = true, .packed = 8};
const message_type *const downrange_problem = &problem_record;
const char *const downrange_queries[] = {"aim", "arsenal.get", "bullet.list", "dump", "events",
    "info", "lanes", "level.get", "level.list", "odds", "preview", "rules.classify_lane",
    "rules.distance_to_lane", "rules.project_position", "rules.seconds_until_lane_clears",
    "rules.sidestep_offset", "rules.within_muzzle_clearance", "sight", "threats", "trace", "view",
    "world.get", "world.list", NULL};
const char *const downrange_guarded[] = {"world.update", "world.delete", "tick", "fire",
    "bullet.spawn", "world.fork", NULL};
const http_route downrange_routes[] = {
    {"world.create", "POST", "/v1/worlds"},
    {"world.list", "GET", "/v1/worlds"},
    {"world.get", "GET", "/v1/worlds/{world}"},
    {"world.update", "PATCH", "/v1/worlds/{world}"},
    {"world.delete", "DELETE", "/v1/worlds/{world}"},
    {"arsenal.get", "GET", "/v1/worlds/{world}/arsenal"},
    {"tick", "POST", "/v1/worlds/{world}/tick"},
    {"fire", "POST", "/v1/worlds/{world}/fire"},
    {"bullet.spawn", "POST", "/v1/worlds/{world}/bullets"},
    {"bullet.list", "GET", "/v1/worlds/{world}/bullets"},
    {"lanes", "POST", "/v1/worlds/{world}/lanes"},
    {"trace", "POST", "/v1/worlds/{world}/trace"},
    {"sight", "POST", "/v1/worlds/{world}/sight"},
    {"odds", "POST", "/v1/worlds/{world}/odds"},
    {"threats", "POST", "/v1/worlds/{world}/threats"},
    {"preview", "POST", "/v1/worlds/{world}/preview"},
    {"aim", "POST", "/v1/worlds/{world}/aim"},
    {"events", "GET", "/v1/worlds/{world}/events"},
    {"dump", "GET", "/v1/worlds/{world}/dump"},
    {"level.list", "GET", "/v1/levels"},
    {"rules.project_position", "POST", "/v1/rules/project_position"},
    {"rules.distance_to_lane", "POST", "/v1/rules/distance_to_lane"},
    {"rules.classify_lane", "POST", "/v1/rules/classify_lane"},
    {"rules.sidestep_offset", "POST", "/v1/rules/sidestep_offset"},
    {"rules.within_muzzle_clearance", "POST", "/v1/rules/within_muzzle_clearance"},
    {"rules.seconds_until_lane_clears", "POST", "/v1/rules/seconds_until_lane_clears"},
    {"dump", "GET", "/v1/dump"},
    {"info", "GET", "/v1/info"},
    {"world.fork", "POST", "/v1/worlds/{world}/fork"},
    {"ticks", "POST", "/v1/ticks"},
    {"view", "POST", "/v1/worlds/{world}/view"},
    {"drain", "POST", "/v1/drain"},
    {NULL, NULL, NULL},
};
