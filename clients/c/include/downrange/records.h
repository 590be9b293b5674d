/* Generated from proto/schema by `make generate`. Do not edit. */
/* clang-format off */
#pragma once
#include "values.h"

/* Changes whenever one of these structs does. */
#define DR_RECORDS_ID 0xcbde906bU

#ifdef __cplusplus
extern "C" {
#endif

/* Lane settings of a query, actor or mode. One that is absent or -1 is inherited. */
typedef struct {
    /* A friend's body this near the lane blocks it. [length] */
    double radius;
    /* A friend within this much more is grazed. [length] */
    double graze_margin;
    /* A friend this near, in front, blocks the muzzle; 0 is off. [length] */
    double muzzle_clearance;
    /* How far the lane runs on past its target. [length] */
    double overshoot;
    /* How far ahead friends' motion is followed. [s] */
    double lookahead;
    /* The longest step that advice may ask for. [length] */
    double max_sidestep;
    /* Room beyond `radius` that a sidestep must win. [length] */
    double sidestep_clearance;
    /* Whether a grazing lane may be fired along. */
    bool allow_grazing;
    /* Whether a flight check lets the shooter be hurt. */
    bool allow_self_damage;
    /* Whether the map is traced. */
    bool check_geometry;
    struct {
        bool radius;
        bool graze_margin;
        bool muzzle_clearance;
        bool overshoot;
        bool lookahead;
        bool max_sidestep;
        bool sidestep_clearance;
        bool allow_grazing;
        bool allow_self_damage;
        bool check_geometry;
    } has, unset;
} dr_lane_overrides;

/* A capsule. */
typedef struct {
    /* One end of its axis, [forward, right, up] from the feet. [length] Always present. */
    dr_vec3 a;
    /* The other end. [length] Always present. */
    dr_vec3 b;
    /* Its radius. [length] Always present. */
    double radius;
    struct {
        bool a;
        bool b;
        bool radius;
    } has;
} dr_capsule;

/* A sphere. */
typedef struct {
    /* [forward, right, up] from the feet. [length] Default [0, 0, 0] m. */
    dr_vec3 center;
    /* Its radius. [length] Always present. */
    double radius;
    struct {
        bool center;
        bool radius;
    } has;
} dr_sphere;

/* A box. */
typedef struct {
    /* [forward, right, up] from the feet. [length] Default [0, 0, 0] m. */
    dr_vec3 center;
    /* Half its extent on each axis. [length] Always present. */
    dr_vec3 half_size;
    /* Turns it about its centre, in the frame's axes. */
    dr_quat rotation;
    struct {
        bool center;
        bool half_size;
        bool rotation;
    } has;
} dr_box;

/* A hitbox: exactly one of `capsule`, `sphere` and `box`. */
typedef struct {
    /* What a hit here is called; by default `torso`. */
    const char *zone;
    /* A capsule. */
    dr_capsule capsule;
    /* A sphere. */
    dr_sphere sphere;
    /* A box. */
    dr_box box;
    /* An index into the actor's `bones`, from which its offsets then count. */
    int64_t bone;
    /* Scales a direct hit here: a guard or a weak spot. */
    double damage_scale;
    struct {
        bool zone;
        bool capsule;
        bool sphere;
        bool box;
        bool bone;
        bool damage_scale;
    } has;
} dr_shape;

typedef struct {
    const dr_shape *items;
    size_t count;
} dr_shape_list;

typedef struct {
    const char *const *items;
    size_t count;
} dr_name_list;

/* One weapon's ammunition. */
typedef struct {
    /* Rounds in the magazine. */
    int64_t ammo;
    /* Spare rounds; -1 is endless. */
    int64_t reserve;
    struct {
        bool ammo;
        bool reserve;
    } has;
} dr_stock;

typedef struct {
    const char *key;
    dr_stock value;
} dr_stock_entry;

typedef struct {
    const dr_stock_entry *items;
    size_t count;
} dr_stock_map;

/* What a weapon is doing. */
typedef uint32_t dr_weapon_state;
enum {
    DR_WEAPON_STATE_INACTIVE,
    DR_WEAPON_STATE_EQUIPPING,
    DR_WEAPON_STATE_ACTIVE,
    DR_WEAPON_STATE_CHARGING,
    DR_WEAPON_STATE_FIRING,
    DR_WEAPON_STATE_RELOADING,
    DR_WEAPON_STATE_UNEQUIPPING,
};
DR_API const char *dr_weapon_state_name(dr_weapon_state value);

/* What a lane check found. */
typedef uint32_t dr_verdict;
enum {
    DR_VERDICT_CLEAR,
    DR_VERDICT_GRAZING,
    DR_VERDICT_BLOCKED_BY_FRIENDLY,
    DR_VERDICT_BLOCKED_BY_GEOMETRY,
    DR_VERDICT_MUZZLE_BLOCKED,
};
DR_API const char *dr_verdict_name(dr_verdict value);

/* Why a flight check denied a shot. */
typedef uint32_t dr_cause;
enum {
    DR_CAUSE_FRIEND,
    DR_CAUSE_SELF,
    DR_CAUSE_ALLOWANCE,
    DR_CAUSE_MARGIN,
};
DR_API const char *dr_cause_name(dr_cause value);

/* Why a command, query, ray or entry was not carried out. */
typedef uint32_t dr_reason;
enum {
    DR_REASON_INVALID,
    DR_REASON_UNKNOWN_ACTOR,
    DR_REASON_UNKNOWN_TARGET,
    DR_REASON_UNKNOWN_WEAPON,
    DR_REASON_UNKNOWN_BULLET,
    DR_REASON_UNKNOWN_BODY,
    DR_REASON_UNREACHABLE,
    DR_REASON_DEAD,
    DR_REASON_DISABLED,
    DR_REASON_EMOTING,
    DR_REASON_FEIGNING_DEATH,
    DR_REASON_NO_WEAPON,
    DR_REASON_NO_MODE,
    DR_REASON_NO_AMMO,
    DR_REASON_COOLDOWN,
    DR_REASON_RELOADING,
    DR_REASON_SWITCHING,
    DR_REASON_MAGAZINE_FULL,
    DR_REASON_LANE_BLOCKED,
    DR_REASON_OVER_BUDGET,
    DR_REASON_OVER_LIMIT,
    DR_REASON_TIMEOUT,
    DR_REASON_RESYNC,
    DR_REASON_OVERLOAD,
    DR_REASON_UNKNOWN_ZONE,
    DR_REASON_NOT_DRIVEN,
    DR_REASON_UNKNOWN_BONE,
    DR_REASON_UNKNOWN_MESH,
    DR_REASON_TARGET_DEAD,
    DR_REASON_OVERHEATED,
};
DR_API const char *dr_reason_name(dr_reason value);

/* A verdict, or the `reason` that there is none. */
typedef struct {
    /* The first that applies. */
    dr_verdict verdict;
    /* Clear, or grazing with `allow_grazing`. Always present. */
    bool can_fire;
    /* The friend behind the verdict. */
    int64_t blocker;
    /* Why a flight check denies the shot, unless the map does. */
    dr_cause cause;
    /* The least gap between the lane and a friend's body over the lookahead; absent if no friend
     * counts. [length] */
    double closest_approach;
    /* A step that opens a lane that friends deny; zero if none was found. [length] */
    dr_vec3 sidestep;
    /* When the blocker will have left `radius`; -1 if he stands still or is coming further in.
     * [s] */
    double seconds_until_clear;
    /* The least wait after which no friend denies `can_fire`; -1 if over 10 s or unknown. [s] */
    double seconds_until_fire;
    /* Whether the map had its say. */
    bool geometry_checked;
    /* Whether the map's answer was reused. */
    bool cached;
    /* Why it was not carried out; absent if it was. */
    dr_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool verdict;
        bool can_fire;
        bool blocker;
        bool cause;
        bool closest_approach;
        bool sidestep;
        bool seconds_until_clear;
        bool seconds_until_fire;
        bool geometry_checked;
        bool cached;
        bool reason;
        bool detail;
    } has;
} dr_lane_result;

/* How a driven actor moves. */
typedef struct {
    /* As seen from above. [length/s] Default 3 m/s. */
    double walk_speed;
    /* The same, with `run`. [length/s] Default 6 m/s. */
    double run_speed;
    /* On the ground, towards the velocity that it was told. [length/s²] Default 40 m/s². */
    double acceleration;
    /* On the ground, with nowhere to go. [length/s²] Default 40 m/s². */
    double braking;
    /* The share of `acceleration` that it has in the air. Default 0.25. */
    double air_control;
    /* What a jump adds upwards. [length/s] Default 4.5 m/s. */
    double jump_speed;
    /* The tallest step that it walks up or down. [length] Default 0.45 m. */
    double step_height;
    /* The steepest ground that it stands on. [degrees] Default 45. */
    double max_slope;
    /* The share of a hit's `impulse` that joins its velocity. Default 1. */
    double impulse_scale;
    /* Below this height it dies and stops. [length] Default -1000 m. */
    double kill_height;
    struct {
        bool walk_speed;
        bool run_speed;
        bool acceleration;
        bool braking;
        bool air_control;
        bool jump_speed;
        bool step_height;
        bool max_slope;
        bool impulse_scale;
        bool kill_height;
    } has, unset;
} dr_movement;

/* A bone in model space: the frame's x, y and z, from the actor's feet. */
typedef struct {
    /* Of its origin. [length] Default [0, 0, 0] m. */
    dr_vec3 position;
    /* Turns the frame's axes into its own. Default [0, 0, 0, 1]. */
    dr_quat rotation;
    struct {
        bool position;
        bool rotation;
    } has;
} dr_bone;

typedef struct {
    const dr_bone *items;
    size_t count;
} dr_bone_list;

typedef struct {
    const char *key;
    double value;
} dr_real_entry;

typedef struct {
    const dr_real_entry *items;
    size_t count;
} dr_real_map;

typedef struct {
    const char *const *items;
    size_t count;
} dr_text_list;

/* It takes damage before armour and health do, and comes back. */
typedef struct {
    /* When full. Default 0. */
    double max;
    /* From the latest damage until it starts to come back. [s] Default 0. */
    double delay;
    /* How much comes back each second. Default 0. */
    double rate;
    /* What is left; at first, `max`. */
    double value;
    struct {
        bool max;
        bool delay;
        bool rate;
        bool value;
    } has, unset;
} dr_shield;

/* Someone who shoots or is shot. An entry creates the actor or updates the fields it names. */
typedef struct {
    /* Chosen by the caller. Always present. */
    int64_t id;
    /* For people to read. */
    const char *name;
    /* With none it is nobody's friend. */
    int64_t team;
    /* It has no client, so it gets no `prediction` events. Default false. */
    bool ai;
    /* Lane settings for this shooter. */
    dr_lane_overrides lane;
    /* How long ago its shots see the world, for lag compensation. [s] Default 0. */
    double rewind;
    /* Of the feet. [length] Default [0, 0, 0] m. */
    dr_vec3 position;
    /* It keeps this while it is given no position. [length/s] */
    dr_vec3 velocity;
    /* By default the frame's forward. [direction] */
    dr_vec3 aim;
    /* Turns its hitboxes; with none it faces its aim. */
    dr_quat rotation;
    /* Its hull and hitboxes. Default "human". */
    const char *body;
    /* Posed hitboxes, which replace the body's. */
    dr_shape_list shapes;
    /* The actor that it rides. */
    int64_t mount;
    /* It jumps to `position` instead of moving there. */
    bool teleport;
    /* 0 or less kills. Default 100. */
    double health;
    /* By default 100, or more if it was created with more. */
    double max_health;
    /* Absorbs a share of damage while it lasts. Default 0. */
    double armor;
    /* False kills. Only `respawn` revives. Default true. */
    bool alive;
    /* Begins a new life, with full health and ammunition. */
    bool respawn;
    /* Hits do 0, until its first shot. Default false. */
    bool is_protected;
    /* What it carries. */
    dr_name_list weapons;
    /* The weapon in hand, at once and ready; at first, the first. */
    const char *held;
    /* Ammunition by weapon. */
    dr_stock_map inventory;
    /* Where shots leave: an offset from `position`, in world axes. [length] */
    dr_vec3 muzzle;
    /* Or [forward, right, up] from the eye. [length] */
    dr_vec3 muzzle_local;
    /* Divides the time between shots. Default 1. */
    double fire_rate_scale;
    /* Scales the damage of its shots. Default 1. */
    double damage_scale;
    /* Refuses fire and cancels what the weapon was doing. Default false. */
    bool firing_disabled;
    /* Refuses fire. Default false. */
    bool emoting;
    /* Refuses one press, which ends the feint. Default false. */
    bool feigning_death;
    /* The service moves it, as `move` commands tell it to. */
    bool driven;
    /* How it moves while it is driven. */
    dr_movement movement;
    /* Its skeleton's pose, for shapes with a `bone`. */
    dr_bone_list bones;
    /* Damage scale by damage type; 1 if absent. */
    dr_real_map resist;
    /* The zones that armour covers from direct hits; absent is all. */
    dr_text_list armor_zones;
    /* It takes damage before armour and health do, and comes back. */
    dr_shield shield;
    /* Scales the spread of its shots, as for a crouch or a scope. */
    double spread_scale;
    struct {
        bool id;
        bool name;
        bool team;
        bool ai;
        bool lane;
        bool rewind;
        bool position;
        bool velocity;
        bool aim;
        bool rotation;
        bool body;
        bool shapes;
        bool mount;
        bool teleport;
        bool health;
        bool max_health;
        bool armor;
        bool alive;
        bool respawn;
        bool is_protected;
        bool weapons;
        bool held;
        bool inventory;
        bool muzzle;
        bool muzzle_local;
        bool fire_rate_scale;
        bool damage_scale;
        bool firing_disabled;
        bool emoting;
        bool feigning_death;
        bool reserved_30;
        bool reserved_31;
        bool reserved_32;
        bool driven;
        bool movement;
        bool reserved_35;
        bool bones;
        bool resist;
        bool armor_zones;
        bool shield;
        bool spread_scale;
        bool reserved_41;
        bool reserved_42;
    } has, unset;
} dr_actor;

typedef struct {
    const dr_actor *items;
    size_t count;
} dr_actor_list;

typedef struct {
    const int64_t *items;
    size_t count;
} dr_int_list;

/* A box by `min` and `max`; or a `half_size`, `mesh` or `shapes`, at `center` and `rotation`. */
typedef struct {
    /* Chosen by the caller. Always present. */
    int64_t id;
    /* Its least corner. [length] */
    dr_vec3 min;
    /* Its greatest corner. [length] */
    dr_vec3 max;
    /* A box's centre, or the origin of its `mesh` or `shapes`. [length] */
    dr_vec3 center;
    /* Half its extent on each axis. [length] */
    dr_vec3 half_size;
    /* Turns the frame's axes into its own. */
    dr_quat rotation;
    /* What it is made of, where its `mesh` does not say. */
    const char *material;
    /* It jumps to its new place instead of moving there. */
    bool teleport;
    /* An uploaded level to take as its shape, which it pins by digest. */
    const char *mesh;
    /* The level that `mesh` pinned. Sent back, it stands in for a name that has gone. */
    const char *mesh_digest;
    /* Solids, with offsets from `center`. */
    dr_shape_list shapes;
    /* What it has left. With none it cannot be broken. */
    double health;
    /* A bullet that it launches from its centre when it breaks. */
    const char *on_break;
    /* Makes it a barrier, which this team's bullets, splash and lanes pass. */
    int64_t team;
    struct {
        bool id;
        bool min;
        bool max;
        bool center;
        bool half_size;
        bool rotation;
        bool material;
        bool teleport;
        bool mesh;
        bool mesh_digest;
        bool shapes;
        bool health;
        bool on_break;
        bool team;
    } has, unset;
} dr_obstacle;

typedef struct {
    const dr_obstacle *items;
    size_t count;
} dr_obstacle_list;

/* What a command does. */
typedef uint32_t dr_action;
enum {
    DR_ACTION_PRESS,
    DR_ACTION_RELEASE,
    DR_ACTION_FIRE,
    DR_ACTION_RELOAD,
    DR_ACTION_SWITCH,
    DR_ACTION_GIVE,
    DR_ACTION_DAMAGE,
    DR_ACTION_SPAWN,
    DR_ACTION_MOVE,
    DR_ACTION_DETONATE,
};
DR_API const char *dr_action_name(dr_action value);

/* Which of two ballistic paths to take. */
typedef uint32_t dr_arc;
enum {
    DR_ARC_LOW,
    DR_ARC_HIGH,
};
DR_API const char *dr_arc_name(dr_arc value);

/* Something for an actor to do. */
typedef struct {
    /* Who does it. A `spawn` or a `detonate` needs none. */
    int64_t actor;
    /* What. A tick's commands must say. */
    dr_action action;
    /* When, within the tick; by default at its end. [s] */
    double at;
    /* The weapon's mode. Default 0. */
    int64_t mode;
    /* For `switch` and `give`. */
    const char *weapon;
    /* For `give`: rounds to add to the reserve. */
    int64_t ammo;
    /* For `damage`: health to take. */
    double amount;
    /* For `spawn`: what to launch. For `detonate`: only these. */
    const char *bullet;
    /* For `spawn`: where; by default the actor's muzzle. [length] */
    dr_vec3 origin;
    /* Shoot this way instead of along the actor's aim. [direction] */
    dr_vec3 aim;
    /* Or at this place, allowing for gravity. [length] */
    dr_vec3 point;
    /* Or at this actor's centre, led and allowing for gravity. */
    int64_t target;
    /* The ballistic path to `point` or `target`. Default "low". */
    dr_arc arc;
    /* Whom to home on; by default `target`. */
    int64_t lock;
    /* Replaces the actor's `rewind`. [s] */
    double rewind;
    /* The client's id for what it has drawn. */
    int64_t prediction;
    /* Make a flight check before every shot. Default false. */
    bool only_if_clear;
    /* Aim at this zone of `target` instead of its centre. */
    const char *zone;
    /* For `move`: which way, as seen from above. Zero or none stops. */
    dr_vec3 direction;
    /* For `move`: at `run_speed` instead of `walk_speed`. */
    bool run;
    /* For `move`: jump once, as soon as it is on the ground. */
    bool jump;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    /* A withheld shot also gets `seconds_until_fire` and a `sidestep`. Default false. */
    bool advice;
    /* For `detonate`: only this one. */
    int64_t bullet_id;
    struct {
        bool actor;
        bool action;
        bool at;
        bool mode;
        bool weapon;
        bool ammo;
        bool amount;
        bool bullet;
        bool origin;
        bool aim;
        bool point;
        bool target;
        bool arc;
        bool lock;
        bool rewind;
        bool prediction;
        bool only_if_clear;
        bool zone;
        bool direction;
        bool run;
        bool jump;
        bool if_epoch;
        bool advice;
        bool bullet_id;
    } has;
} dr_command;

typedef struct {
    const dr_command *items;
    size_t count;
} dr_command_list;

/* Is one of the shooter's own people in this shot? */
typedef struct {
    /* Who would fire. Always present. */
    int64_t shooter;
    /* The actor to shoot at. Give this or `point`. */
    int64_t target;
    /* The place to shoot at. [length] */
    dr_vec3 point;
    /* Replaces the muzzle, to ask about a place where the shooter might stand. [length] */
    dr_vec3 origin;
    /* By default the one held. */
    const char *weapon;
    /* The weapon's mode. Default 0. */
    int64_t mode;
    /* The ballistic path of a flight check. Default "low". */
    dr_arc arc;
    /* True follows the weapon's real shot, and false is a bare straight tube. By default the
     * weapon decides. */
    bool flight;
    /* Whether to look for `seconds_until_fire` and a `sidestep`. Default true. */
    bool advice;
    /* Settings for this query alone. */
    dr_lane_overrides lane;
    /* Actors to leave out. */
    dr_int_list ignore;
    /* Aim at this zone of the target, or at what is `exposed`, not its centre. */
    const char *zone;
    struct {
        bool shooter;
        bool target;
        bool point;
        bool origin;
        bool weapon;
        bool mode;
        bool arc;
        bool flight;
        bool advice;
        bool lane;
        bool ignore;
        bool zone;
    } has;
} dr_lane_query;

typedef struct {
    const dr_lane_query *items;
    size_t count;
} dr_lane_query_list;

/* What happened. */
typedef uint32_t dr_event_type;
enum {
    DR_EVENT_TYPE_SHOT,
    DR_EVENT_TYPE_BULLET_SPAWN,
    DR_EVENT_TYPE_HIT,
    DR_EVENT_TYPE_IMPACT,
    DR_EVENT_TYPE_EXPLOSION,
    DR_EVENT_TYPE_BULLET_END,
    DR_EVENT_TYPE_DEATH,
    DR_EVENT_TYPE_WEAPON_STATE,
    DR_EVENT_TYPE_SHOT_HELD,
    DR_EVENT_TYPE_PREDICTION,
    DR_EVENT_TYPE_MULTI_PRESS,
    DR_EVENT_TYPE_DRY_FIRE,
    DR_EVENT_TYPE_HEAL,
    DR_EVENT_TYPE_EFFECT,
    DR_EVENT_TYPE_OVERLOAD,
    DR_EVENT_TYPE_DAMAGE,
    DR_EVENT_TYPE_OBSTACLE_HIT,
    DR_EVENT_TYPE_OBSTACLE_BROKEN,
    DR_EVENT_TYPE_REFLECT,
    DR_EVENT_TYPE_EFFECT_END,
};
DR_API const char *dr_event_type_name(dr_event_type value);

/* Whom does an actor see? */
typedef struct {
    /* Who looks. Always present. */
    int64_t actor;
    /* The whole angle of his cone of view. [degrees] Default 360. */
    double fov;
    /* How far he sees. [length] Default 1000 m. */
    double range;
    /* Which way he looks; by default along his aim. [direction] */
    dr_vec3 aim;
    /* Replaces his eye. [length] */
    dr_vec3 origin;
    struct {
        bool actor;
        bool fov;
        bool range;
        bool aim;
        bool origin;
    } has;
} dr_sight_query;

typedef struct {
    const dr_sight_query *items;
    size_t count;
} dr_sight_query_list;

/* What would a pull of the trigger do? */
typedef struct {
    /* Who would fire. Always present. */
    int64_t shooter;
    /* The actor to shoot at. Give this or `point`. */
    int64_t target;
    /* The place to shoot at. [length] */
    dr_vec3 point;
    /* Replaces the muzzle. [length] */
    dr_vec3 origin;
    /* By default the one held. */
    const char *weapon;
    /* The weapon's mode. Default 0. */
    int64_t mode;
    /* The ballistic path. Default "low". */
    dr_arc arc;
    /* Aim at this zone of the target instead of its centre. */
    const char *zone;
    /* How many draws of spread and recoil. Default 100. */
    int64_t samples;
    /* Shots in a row in each draw; by default a burst's, or 1. */
    int64_t shots;
    struct {
        bool shooter;
        bool target;
        bool point;
        bool origin;
        bool weapon;
        bool mode;
        bool arc;
        bool zone;
        bool samples;
        bool shots;
    } has;
} dr_odds_query;

typedef struct {
    const dr_odds_query *items;
    size_t count;
} dr_odds_query_list;

/* Which of the bullets in flight will harm an actor? */
typedef struct {
    /* Who. Always present. */
    int64_t actor;
    /* How far ahead to look. [s] Default 2. */
    double horizon;
    /* Whether to look for a `dodge`. Default true. */
    bool advice;
    struct {
        bool actor;
        bool horizon;
        bool advice;
    } has;
} dr_threat_query;

typedef struct {
    const dr_threat_query *items;
    size_t count;
} dr_threat_query_list;

/* Poses and commands for one span of time. */
typedef struct {
    /* Advance to this time. [s] */
    double time;
    /* Or by this much. With neither, the clock stands. [s] */
    double dt;
    /* Actors to create or update. */
    dr_actor_list actors;
    /* Ids of actors that leave; unknown ones are ignored. */
    dr_int_list remove_actors;
    /* Obstacles to create or update. */
    dr_obstacle_list obstacles;
    /* Ids of obstacles that go; unknown ones are ignored. */
    dr_int_list remove_obstacles;
    /* Each runs at its `at`. */
    dr_command_list commands;
    /* Answered last. */
    dr_lane_query_list lanes;
    /* Return every event after this `seq`, not only this call's. */
    int64_t after;
    /* Jump the clock without simulating. Default false. */
    bool resync;
    /* The events that the reply carries; by default all. A set of 1U << dr_event_type. */
    uint32_t event_types;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    /* The clock is moved by other ticks, so a new place ends a move made since the last one, and
     * is no jump. A realtime world sets this itself. */
    bool continuous;
    /* Answered last. */
    dr_sight_query_list sights;
    /* Answered last. */
    dr_odds_query_list odds;
    /* Answered last. */
    dr_threat_query_list threats;
    /* Ids of actors whose health and weapon the reply tells. */
    dr_int_list statuses;
    struct {
        bool time;
        bool dt;
        bool actors;
        bool remove_actors;
        bool obstacles;
        bool remove_obstacles;
        bool commands;
        bool lanes;
        bool after;
        bool resync;
        bool event_types;
        bool if_epoch;
        bool continuous;
        bool sights;
        bool odds;
        bool threats;
        bool statuses;
    } has;
} dr_tick;

/* A weapon fired. */
typedef struct {
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* Whose weapon it is. Always present. */
    int64_t actor;
    /* The weapon. Always present. */
    const char *weapon;
    /* The weapon's mode. Always present. */
    int64_t mode;
    /* Where the shot left from. [length] Always present. */
    dr_vec3 origin;
    /* With recoil and spread. [direction] Always present. */
    dr_vec3 direction;
    /* Rounds left in the magazine. Always present. */
    int64_t ammo;
    /* The total after this shot. [degrees] Always present. */
    dr_angles recoil;
    /* As used. [s] Always present. */
    double rewind;
    /* The half-angle that the direction was drawn from. [degrees] Always present. */
    double spread;
    /* How many rounds left together. Always present. */
    int64_t rounds;
    struct {
        bool shot_id;
        bool actor;
        bool weapon;
        bool mode;
        bool origin;
        bool direction;
        bool ammo;
        bool recoil;
        bool rewind;
        bool spread;
        bool rounds;
    } has;
} dr_shot_event;

/* A bullet was launched. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* Shared by the bullets of one launch. Always present. */
    int64_t batch_id;
    /* Who fired it. */
    int64_t owner;
    /* The bullet that chained or emitted it. */
    int64_t parent_id;
    /* 0 for the first batch. Always present. */
    int64_t depth;
    /* Where it happened. [length] Always present. */
    dr_vec3 position;
    /* For a hitscan bullet, its direction. [length/s] Always present. */
    dr_vec3 velocity;
    /* For a projectile with a `rewind`: how long ago it was at `position`. [s] */
    double age;
    struct {
        bool bullet_id;
        bool bullet;
        bool shot_id;
        bool batch_id;
        bool owner;
        bool parent_id;
        bool depth;
        bool position;
        bool velocity;
        bool age;
    } has;
} dr_bullet_spawn_event;

/* How an actor was reached. */
typedef uint32_t dr_hit_kind;
enum {
    DR_HIT_KIND_DIRECT,
    DR_HIT_KIND_SPLASH,
    DR_HIT_KIND_EFFECT,
};
DR_API const char *dr_hit_kind_name(dr_hit_kind value);

/* A hit's `damage` is its `base_damage` times all of these. */
typedef struct {
    /* For path length, or for distance from a blast. Always present. */
    double falloff;
    /* For the zone hit. Always present. */
    double zone;
    /* For the actors and walls passed. Always present. */
    double penetration;
    /* For the shot's charge. Always present. */
    double charge;
    /* `friendly_fire`, on a friend. */
    double friendly;
    /* `self_damage`, on the attacker. */
    double self;
    /* The attacker's, if it was not 1. */
    double damage_scale;
    /* A beam's period over its interval. */
    double beam;
    /* 0 on a protected victim. */
    double is_protected;
    /* The hitbox's `damage_scale`, if it was not 1. */
    double hitbox;
    /* The victim's, for this damage type, if it was not 1. */
    double resist;
    /* For the victim's effects, if it was not 1. */
    double damage_taken;
    /* Of the effect that ticked, if it had several. */
    double stacks;
    struct {
        bool falloff;
        bool zone;
        bool penetration;
        bool charge;
        bool friendly;
        bool self;
        bool damage_scale;
        bool beam;
        bool is_protected;
        bool hitbox;
        bool resist;
        bool damage_taken;
        bool stacks;
    } has;
} dr_factors;

/* An actor was hit. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* Who it happened to. Always present. */
    int64_t victim;
    /* How he was reached. Always present. */
    dr_hit_kind kind;
    /* Where a direct hit landed. */
    const char *zone;
    /* Where it happened. [length] Always present. */
    dr_vec3 position;
    /* Which way the bullet or blast went. [direction] Always present. */
    dr_vec3 direction;
    /* The bullet's path length, or the distance from a blast. [length] Always present. */
    double distance;
    /* Before shield and armour. Always present. */
    double damage;
    /* The attack's `type`. */
    const char *damage_type;
    /* What armour took. Always present. */
    double absorbed;
    /* The victim's health afterwards. Always present. */
    double health;
    /* Whether the victim is a friend of the attacker's team. Always present. */
    bool friendly;
    /* A push for the game to apply, unless the victim is driven. [length/s] Always present. */
    dr_vec3 impulse;
    /* Before `factors`. Always present. */
    double base_damage;
    /* What scaled the damage. Always present. */
    dr_factors factors;
    /* The effect that ticked. */
    const char *effect;
    /* How long before the event the victim was where he was hit. [s] */
    double rewind;
    /* What his shield took, if he has one. */
    double shielded;
    struct {
        bool bullet_id;
        bool bullet;
        bool shot_id;
        bool attacker;
        bool victim;
        bool kind;
        bool zone;
        bool position;
        bool direction;
        bool distance;
        bool damage;
        bool damage_type;
        bool absorbed;
        bool health;
        bool friendly;
        bool impulse;
        bool base_damage;
        bool factors;
        bool effect;
        bool rewind;
        bool shielded;
    } has;
} dr_hit_event;

/* What a bullet did at the map. */
typedef uint32_t dr_outcome;
enum {
    DR_OUTCOME_STOP,
    DR_OUTCOME_BOUNCE,
    DR_OUTCOME_PENETRATE,
    DR_OUTCOME_STICK,
};
DR_API const char *dr_outcome_name(dr_outcome value);

/* A bullet met the map. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* On the surface. [length] Always present. */
    dr_vec3 position;
    /* Facing the bullet. [direction] Always present. */
    dr_vec3 normal;
    /* The surface's material, if it has one. */
    const char *material;
    /* The obstacle, if it was not the level. */
    int64_t obstacle;
    /* What the bullet did. Always present. */
    dr_outcome outcome;
    /* As it arrived; for a hitscan bullet, its direction. [length/s] Always present. */
    dr_vec3 velocity;
    /* Its velocity after a bounce; zero if it came to rest. [length/s] */
    dr_vec3 rebound;
    struct {
        bool bullet_id;
        bool bullet;
        bool position;
        bool normal;
        bool material;
        bool obstacle;
        bool outcome;
        bool velocity;
        bool rebound;
    } has;
} dr_impact_event;

/* A splash went off. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* Where it happened. [length] Always present. */
    dr_vec3 position;
    /* Its reach. [length] Always present. */
    double radius;
    struct {
        bool bullet_id;
        bool bullet;
        bool position;
        bool radius;
    } has;
} dr_explosion_event;

/* Why a bullet ended. */
typedef uint32_t dr_ending;
enum {
    DR_ENDING_ACTOR,
    DR_ENDING_MAP,
    DR_ENDING_EXPIRED,
    DR_ENDING_RESYNC,
    DR_ENDING_OVERLOAD,
    DR_ENDING_BULLET,
    DR_ENDING_SHOT_DOWN,
    DR_ENDING_DETONATED,
    DR_ENDING_SWALLOWED,
};
DR_API const char *dr_ending_name(dr_ending value);

/* A bullet ended. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* Where it happened. [length] Always present. */
    dr_vec3 position;
    /* Why. Always present. */
    dr_ending reason;
    /* For `shot_down`: whose shot did it. */
    int64_t attacker;
    /* For `shot_down`: that shot. */
    int64_t by_shot;
    struct {
        bool bullet_id;
        bool bullet;
        bool position;
        bool reason;
        bool attacker;
        bool by_shot;
    } has;
} dr_bullet_end_event;

/* An actor died. */
typedef struct {
    /* Who it happened to. Always present. */
    int64_t victim;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    struct {
        bool victim;
        bool attacker;
    } has;
} dr_death_event;

/* A weapon changed state. */
typedef struct {
    /* Whose weapon it is. Always present. */
    int64_t actor;
    /* The weapon. Always present. */
    const char *weapon;
    /* Its new state. Always present. */
    dr_weapon_state state;
    struct {
        bool actor;
        bool weapon;
        bool state;
    } has;
} dr_weapon_state_event;

/* `only_if_clear` withheld a shot. */
typedef struct {
    /* Whose weapon it is. Always present. */
    int64_t actor;
    /* What the check found. Always present. */
    dr_lane_result lane_result;
    struct {
        bool actor;
        bool lane_result;
    } has;
} dr_shot_held_event;

/* The one answer to a client's prediction. */
typedef struct {
    /* Whose command it was. */
    int64_t actor;
    /* The client's id. Always present. */
    int64_t prediction;
    /* Whether it was fired. Always present. */
    bool confirmed;
    /* The batch that was launched. */
    int64_t batch_id;
    /* Why it was denied. */
    dr_reason reason;
    struct {
        bool actor;
        bool prediction;
        bool confirmed;
        bool batch_id;
        bool reason;
    } has;
} dr_prediction_event;

/* A mode was pressed while another had the shared cooldown. */
typedef struct {
    /* Whose weapon it is. Always present. */
    int64_t actor;
    /* The weapon. Always present. */
    const char *weapon;
    /* The weapon's mode. Always present. */
    int64_t mode;
    /* The mode that has the cooldown. Always present. */
    int64_t busy_mode;
    struct {
        bool actor;
        bool weapon;
        bool mode;
        bool busy_mode;
    } has;
} dr_multi_press_event;

/* A trigger met a weapon that cannot pay for a shot. */
typedef struct {
    /* Whose weapon it is. Always present. */
    int64_t actor;
    /* The weapon. Always present. */
    const char *weapon;
    /* The weapon's mode. Always present. */
    int64_t mode;
    struct {
        bool actor;
        bool weapon;
        bool mode;
    } has;
} dr_dry_fire_event;

/* An actor was healed. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* Who it happened to. Always present. */
    int64_t victim;
    /* The health gained. Always present. */
    double amount;
    /* The victim's health afterwards. Always present. */
    double health;
    struct {
        bool bullet_id;
        bool shot_id;
        bool attacker;
        bool victim;
        bool amount;
        bool health;
    } has;
} dr_heal_event;

/* An effect was applied. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* Who it happened to. Always present. */
    int64_t victim;
    /* The effect. Always present. */
    const char *name;
    /* How long it lasts from now. [s] Always present. */
    double duration;
    /* Whether the victim had it already. Always present. */
    bool renewed;
    struct {
        bool bullet_id;
        bool shot_id;
        bool attacker;
        bool victim;
        bool name;
        bool duration;
        bool renewed;
    } has;
} dr_effect_event;

/* A limit was reached. */
typedef struct {
    /* Its name among the limits. Always present. */
    const char *limit;
    /* How many launches or effects it cost. Always present. */
    int64_t dropped;
    /* The shot that lost them. */
    int64_t shot_id;
    struct {
        bool limit;
        bool dropped;
        bool shot_id;
    } has;
} dr_overload_event;

/* A `damage` command took health. */
typedef struct {
    /* Who it happened to. Always present. */
    int64_t victim;
    /* As commanded. Always present. */
    double amount;
    /* The victim's health afterwards. Always present. */
    double health;
    struct {
        bool victim;
        bool amount;
        bool health;
    } has;
} dr_damage_event;

/* An obstacle with `health` was hit. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* The obstacle. Always present. */
    int64_t obstacle;
    /* How it was reached. Always present. */
    dr_hit_kind kind;
    /* Where it happened. [length] Always present. */
    dr_vec3 position;
    /* After `factors`. Always present. */
    double damage;
    /* The attack's `type`. */
    const char *damage_type;
    /* What it has left. Always present. */
    double health;
    /* Before `factors`. Always present. */
    double base_damage;
    /* What scaled the damage. Always present. */
    dr_factors factors;
    struct {
        bool bullet_id;
        bool bullet;
        bool shot_id;
        bool attacker;
        bool obstacle;
        bool kind;
        bool position;
        bool damage;
        bool damage_type;
        bool health;
        bool base_damage;
        bool factors;
    } has;
} dr_obstacle_hit_event;

/* An obstacle ran out of health, and is gone. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* The obstacle. Always present. */
    int64_t obstacle;
    /* Its centre. [length] Always present. */
    dr_vec3 position;
    struct {
        bool bullet_id;
        bool shot_id;
        bool attacker;
        bool obstacle;
        bool position;
    } has;
} dr_obstacle_broken_event;

/* A projectile was taken over, and sent another way. */
typedef struct {
    /* Never reused. Always present. */
    int64_t bullet_id;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* The shot that it is now part of. Always present. */
    int64_t shot_id;
    /* Whose it is now. */
    int64_t owner;
    /* Where it happened. [length] Always present. */
    dr_vec3 position;
    /* From here on. [length/s] Always present. */
    dr_vec3 velocity;
    struct {
        bool bullet_id;
        bool bullet;
        bool shot_id;
        bool owner;
        bool position;
        bool velocity;
    } has;
} dr_reflect_event;

/* An effect ended. */
typedef struct {
    /* Who it happened to. Always present. */
    int64_t victim;
    /* The effect. Always present. */
    const char *name;
    struct {
        bool victim;
        bool name;
    } has;
} dr_effect_end_event;

/* Something that happened, with the fields of its `type`. */
typedef struct {
    /* From 1, without gaps. Always present. */
    int64_t seq;
    /* When, exactly. [s] Always present. */
    double time;
    /* What. Always present. */
    dr_event_type type;
    /* Chosen by `type`. */
    union {
        dr_shot_event shot;
        dr_bullet_spawn_event bullet_spawn;
        dr_hit_event hit;
        dr_impact_event impact;
        dr_explosion_event explosion;
        dr_bullet_end_event bullet_end;
        dr_death_event death;
        dr_weapon_state_event weapon_state;
        dr_shot_held_event shot_held;
        dr_prediction_event prediction;
        dr_multi_press_event multi_press;
        dr_dry_fire_event dry_fire;
        dr_heal_event heal;
        dr_effect_event effect;
        dr_overload_event overload;
        dr_damage_event damage;
        dr_obstacle_hit_event obstacle_hit;
        dr_obstacle_broken_event obstacle_broken;
        dr_reflect_event reflect;
        dr_effect_end_event effect_end;
    };
    struct {
        bool seq;
        bool time;
        bool type;
    } has;
} dr_event;

typedef struct {
    const dr_event *items;
    size_t count;
} dr_event_list;

/* Whether a command was taken. */
typedef struct {
    /* Whether it was. Always present. */
    bool accepted;
    /* Why it was not carried out; absent if it was. */
    dr_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    /* How long until the weapon can shoot, if it cannot now. [s] */
    double ready_in;
    /* For `lane_blocked`: what the check found. */
    dr_lane_result lane_result;
    /* The first shot that it let off, if that was within this call. */
    int64_t shot_id;
    struct {
        bool accepted;
        bool reason;
        bool detail;
        bool ready_in;
        bool lane_result;
        bool shot_id;
    } has;
} dr_command_result;

typedef struct {
    const dr_command_result *items;
    size_t count;
} dr_command_result_list;

typedef struct {
    const dr_lane_result *items;
    size_t count;
} dr_lane_result_list;

/* An entry of a tick that was skipped. */
typedef struct {
    /* The JSON Pointer of the value at fault. Always present. */
    const char *pointer;
    /* Why. Always present. */
    dr_reason reason;
    /* What it may hold. Always present. */
    const char *detail;
    struct {
        bool pointer;
        bool reason;
        bool detail;
    } has;
} dr_rejection;

typedef struct {
    const dr_rejection *items;
    size_t count;
} dr_rejection_list;

/* Where a driven actor is. */
typedef struct {
    /* The actor. Always present. */
    int64_t id;
    /* Of the feet. [length] Always present. */
    dr_vec3 position;
    /* Now. [length/s] Always present. */
    dr_vec3 velocity;
    /* Whether it stands on something. Always present. */
    bool on_ground;
    struct {
        bool id;
        bool position;
        bool velocity;
        bool on_ground;
    } has;
} dr_driven_pose;

typedef struct {
    const dr_driven_pose *items;
    size_t count;
} dr_driven_pose_list;

/* Someone who is seen. */
typedef struct {
    /* Who. Always present. */
    int64_t actor;
    /* From the eye to his centre. [length] Always present. */
    double distance;
    /* The share of him that shows. Always present. */
    double exposure;
    struct {
        bool actor;
        bool distance;
        bool exposure;
    } has;
} dr_sighting;

typedef struct {
    const dr_sighting *items;
    size_t count;
} dr_sighting_list;

/* Whom an actor sees, or the `reason` for no answer. */
typedef struct {
    /* Living non-friends, nearest first. */
    dr_sighting_list seen;
    /* Why it was not carried out; absent if it was. */
    dr_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool seen;
        bool reason;
        bool detail;
    } has;
} dr_sight_result;

typedef struct {
    const dr_sight_result *items;
    size_t count;
} dr_sight_result_list;

/* A shot's odds, or the `reason` that there are none. */
typedef struct {
    /* That the target is hit or, with a `point`, that any non-friend is. */
    double hit_chance;
    /* That he is killed. */
    double kill_chance;
    /* That a friend is harmed. */
    double friend_chance;
    /* That the shooter is. */
    double self_chance;
    /* The mean damage to the target or those non-friends, before armour. */
    double damage;
    /* Why it was not carried out; absent if it was. */
    dr_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool hit_chance;
        bool kill_chance;
        bool friend_chance;
        bool self_chance;
        bool damage;
        bool reason;
        bool detail;
    } has;
} dr_odds_result;

typedef struct {
    const dr_odds_result *items;
    size_t count;
} dr_odds_result_list;

/* A hit that is coming. */
typedef struct {
    /* From now. [s] Always present. */
    double seconds;
    /* Before armour. Always present. */
    double damage;
    /* How he is hit. Always present. */
    dr_hit_kind kind;
    /* The bullet's definition. Always present. */
    const char *bullet;
    /* Absent for a child that has yet to be launched. */
    int64_t bullet_id;
    /* The shot or spawn that began it. Always present. */
    int64_t shot_id;
    /* Who fired it. */
    int64_t attacker;
    /* The way that the hit will travel. [direction] Always present. */
    dr_vec3 direction;
    struct {
        bool seconds;
        bool damage;
        bool kind;
        bool bullet;
        bool bullet_id;
        bool shot_id;
        bool attacker;
        bool direction;
    } has;
} dr_threat;

typedef struct {
    const dr_threat *items;
    size_t count;
} dr_threat_list;

/* What is coming, or the `reason` for no answer. */
typedef struct {
    /* Soonest first. */
    dr_threat_list incoming;
    /* If anything is: a step after which nothing harms him; zero if none was found. [length] */
    dr_vec3 dodge;
    /* Why it was not carried out; absent if it was. */
    dr_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool incoming;
        bool dodge;
        bool reason;
        bool detail;
    } has;
} dr_threat_result;

typedef struct {
    const dr_threat_result *items;
    size_t count;
} dr_threat_result_list;

/* How an actor stands, or the `reason` for no answer. */
typedef struct {
    /* As given. Always present. */
    int64_t id;
    /* Whether he is. */
    bool alive;
    /* Now. */
    double health;
    /* Now. */
    double armor;
    /* The weapon in hand. Without one, the rest are absent. */
    const char *held;
    /* Rounds in its magazine. */
    int64_t ammo;
    /* Spare rounds; -1 is endless. */
    int64_t reserve;
    /* How long until its first mode can shoot; absent if it never can as things stand. [s] */
    double ready_in;
    /* Why it was not carried out; absent if it was. */
    dr_reason reason;
    struct {
        bool id;
        bool alive;
        bool health;
        bool armor;
        bool held;
        bool ammo;
        bool reserve;
        bool ready_in;
        bool reason;
    } has;
} dr_actor_status;

typedef struct {
    const dr_actor_status *items;
    size_t count;
} dr_actor_status_list;

/* What happened in a tick. */
typedef struct {
    /* The clock now. [s] Always present. */
    double time;
    /* In order of `seq`. Always present. */
    dr_event_list events;
    /* One for each command, in order. Always present. */
    dr_command_result_list commands;
    /* One for each query, in order. Always present. */
    dr_lane_result_list lanes;
    /* Actor and obstacle entries that were skipped. Always present. */
    dr_rejection_list rejected;
    /* How many events after `after` are no longer retained. */
    int64_t missed;
    /* Of the world's latest event, carried or not: the next `after`. Always present. */
    int64_t seq;
    /* Of the driven actors, in order of id; absent if there are none. */
    dr_driven_pose_list poses;
    /* The world's: the next `if_epoch`. */
    int64_t epoch;
    /* One for each query, in order. */
    dr_sight_result_list sights;
    /* One for each query, in order. */
    dr_odds_result_list odds;
    /* One for each query, in order. */
    dr_threat_result_list threats;
    /* One for each id, in order, as the tick left them. */
    dr_actor_status_list statuses;
    struct {
        bool time;
        bool events;
        bool commands;
        bool lanes;
        bool rejected;
        bool missed;
        bool seq;
        bool poses;
        bool epoch;
        bool sights;
        bool odds;
        bool threats;
        bool statuses;
    } has;
} dr_tick_reply;

/* One command's result and what it caused. */
typedef struct {
    /* Its result. Always present. */
    dr_command_result result;
    /* In order of `seq`. Always present. */
    dr_event_list events;
    struct {
        bool result;
        bool events;
    } has;
} dr_command_reply;

/* Lane queries. */
typedef struct {
    /* Each is answered alone. */
    dr_lane_query_list lanes;
    struct {
        bool lanes;
    } has;
} dr_lanes;

/* Verdicts. */
typedef struct {
    /* One for each query, in order. Always present. */
    dr_lane_result_list lanes;
    struct {
        bool lanes;
    } has;
} dr_lanes_reply;

/* A kind of thing that can be hit. */
typedef uint32_t dr_layer;
enum {
    DR_LAYER_MAP,
    DR_LAYER_ACTORS,
};
DR_API const char *dr_layer_name(dr_layer value);

/* A ray, or with a radius a swept sphere. */
typedef struct {
    /* Where it starts. [length] Always present. */
    dr_vec3 origin;
    /* Which way it goes. [direction] Always present. */
    dr_vec3 direction;
    /* How far. [length] Default 1000 m. */
    double range;
    /* Of the sphere. [length] Default 0 m. */
    double radius;
    /* See actors and obstacles as they were this long ago. [s] Default 0. */
    double rewind;
    /* Actors to leave out. */
    dr_int_list ignore;
    /* What it can meet. A set of 1U << dr_layer. Default ["map", "actors"]. */
    uint32_t against;
    struct {
        bool origin;
        bool direction;
        bool range;
        bool radius;
        bool rewind;
        bool ignore;
        bool against;
    } has;
} dr_ray;

typedef struct {
    const dr_ray *items;
    size_t count;
} dr_ray_list;

/* Rays, which harm nobody. */
typedef struct {
    /* Each is answered alone. */
    dr_ray_list rays;
    struct {
        bool rays;
    } has;
} dr_trace;

/* What a ray met. */
typedef uint32_t dr_trace_kind;
enum {
    DR_TRACE_KIND_NONE,
    DR_TRACE_KIND_MAP,
    DR_TRACE_KIND_ACTOR,
};
DR_API const char *dr_trace_kind_name(dr_trace_kind value);

/* The first thing that a ray met. */
typedef struct {
    /* What it was. Always present. */
    dr_trace_kind kind;
    /* How far the ray, or the sphere's centre, went. [length] */
    double distance;
    /* The point touched. [length] */
    dr_vec3 position;
    /* Facing the ray. [direction] */
    dr_vec3 normal;
    /* The surface's material, if it has one. */
    const char *material;
    /* The obstacle, if it was not the level. */
    int64_t obstacle;
    /* The actor. */
    int64_t actor;
    /* Where on the actor. */
    const char *zone;
    /* Why it was not carried out; absent if it was. */
    dr_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool kind;
        bool distance;
        bool position;
        bool normal;
        bool material;
        bool obstacle;
        bool actor;
        bool zone;
        bool reason;
        bool detail;
    } has;
} dr_ray_hit;

typedef struct {
    const dr_ray_hit *items;
    size_t count;
} dr_ray_hit_list;

/* What the rays met. */
typedef struct {
    /* One for each ray, in order. Always present. */
    dr_ray_hit_list hits;
    struct {
        bool hits;
    } has;
} dr_trace_reply;

/* Sight queries. */
typedef struct {
    /* Each is answered alone. */
    dr_sight_query_list sights;
    struct {
        bool sights;
    } has;
} dr_sight;

/* Who is seen. */
typedef struct {
    /* One for each query, in order. Always present. */
    dr_sight_result_list sights;
    struct {
        bool sights;
    } has;
} dr_sight_reply;

/* Odds queries. */
typedef struct {
    /* Each is answered alone. */
    dr_odds_query_list odds;
    struct {
        bool odds;
    } has;
} dr_odds;

/* The odds. */
typedef struct {
    /* One for each query, in order. Always present. */
    dr_odds_result_list odds;
    struct {
        bool odds;
    } has;
} dr_odds_reply;

/* Threat queries. */
typedef struct {
    /* Each is answered alone. */
    dr_threat_query_list threats;
    struct {
        bool threats;
    } has;
} dr_threats;

/* What is coming. */
typedef struct {
    /* One for each query, in order. Always present. */
    dr_threat_result_list threats;
    struct {
        bool threats;
    } has;
} dr_threats_reply;

/* A tick, and the world that it is for. */
typedef struct {
    /* The world's `id`. Always present. */
    const char *world;
    /* Advance to this time. [s] */
    double time;
    /* Or by this much. With neither, the clock stands. [s] */
    double dt;
    /* Actors to create or update. */
    dr_actor_list actors;
    /* Ids of actors that leave; unknown ones are ignored. */
    dr_int_list remove_actors;
    /* Obstacles to create or update. */
    dr_obstacle_list obstacles;
    /* Ids of obstacles that go; unknown ones are ignored. */
    dr_int_list remove_obstacles;
    /* Each runs at its `at`. */
    dr_command_list commands;
    /* Answered last. */
    dr_lane_query_list lanes;
    /* Return every event after this `seq`, not only this call's. */
    int64_t after;
    /* Jump the clock without simulating. Default false. */
    bool resync;
    /* The events that the reply carries; by default all. A set of 1U << dr_event_type. */
    uint32_t event_types;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    /* The clock is moved by other ticks, so a new place ends a move made since the last one, and
     * is no jump. A realtime world sets this itself. */
    bool continuous;
    /* Answered last. */
    dr_sight_query_list sights;
    /* Answered last. */
    dr_odds_query_list odds;
    /* Answered last. */
    dr_threat_query_list threats;
    /* Ids of actors whose health and weapon the reply tells. */
    dr_int_list statuses;
    struct {
        bool world;
        bool time;
        bool dt;
        bool actors;
        bool remove_actors;
        bool obstacles;
        bool remove_obstacles;
        bool commands;
        bool lanes;
        bool after;
        bool resync;
        bool event_types;
        bool if_epoch;
        bool continuous;
        bool sights;
        bool odds;
        bool threats;
        bool statuses;
    } has;
} dr_batch_tick;

typedef struct {
    const dr_batch_tick *items;
    size_t count;
} dr_batch_tick_list;

/* Ticks for any number of worlds. */
typedef struct {
    /* Those for one world run in order. */
    dr_batch_tick_list ticks;
    struct {
        bool ticks;
    } has;
} dr_ticks;

/* Why a request was refused (RFC 9457). */
typedef struct {
    /* The HTTP status, over nng too. Always present. */
    int64_t status;
    /* What a program should test, such as `not_found`. Always present. */
    const char *code;
    /* The code in words. Always present. */
    const char *title;
    /* What was wrong with this request. Always present. */
    const char *detail;
    /* The JSON Pointer of the field at fault. */
    const char *pointer;
    struct {
        bool status;
        bool code;
        bool title;
        bool detail;
        bool pointer;
    } has;
} dr_problem;

/* What a call of its own would have answered. */
typedef struct {
    /* As given. */
    const char *world;
    /* If the tick ran. */
    dr_tick_reply result;
    /* If it was refused. A `pointer` starts inside the item. */
    dr_problem error;
    struct {
        bool world;
        bool result;
        bool error;
    } has;
} dr_batch_outcome;

typedef struct {
    const dr_batch_outcome *items;
    size_t count;
} dr_batch_outcome_list;

/* What happened in each tick. */
typedef struct {
    /* One for each item, in order. Always present. */
    dr_batch_outcome_list ticks;
    struct {
        bool ticks;
    } has;
} dr_ticks_reply;

#ifdef __cplusplus
}
#endif
