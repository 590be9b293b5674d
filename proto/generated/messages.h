/* Generated from proto/schema by `make generate`. Do not edit. */
#pragma once
#include "proto/describe.h"

/* `radius` changes linearly from launch. */
typedef struct {
    /* The radius that it reaches. [length] */
    double radius;
    /* How long that takes. [s] */
    double time;
    struct {
        bool radius;
        bool time;
    } has, unset;
} msg_grow;
extern const message_type msg_grow_type;

/* One more sphere that hits actors. */
typedef struct {
    /* [forward, right, up] from the bullet's centre. [length] Default [0, 0, 0] m. */
    dvec3 offset;
    /* Its radius. [length] Default 0 m. */
    double radius;
    struct {
        bool offset;
        bool radius;
    } has;
} msg_extra_trace;
extern const message_type msg_extra_trace_type;

typedef struct {
    msg_extra_trace *items;
    size_t count;
} msg_extra_trace_list;

/* Other forces past a distance. */
typedef struct {
    /* The path length at which they start. [length] */
    double after;
    /* Its share of gravity. */
    double gravity_scale;
    /* Along its heading; absent leaves it as it was. [length/s²] */
    double acceleration;
    struct {
        bool after;
        bool gravity_scale;
        bool acceleration;
    } has, unset;
} msg_late;
extern const message_type msg_late_type;

/* What a homing bullet steers at. */
typedef enum {
    TOWARD_LOCK,
    TOWARD_AIM,
    TOWARD_COUNT
} msg_toward;
extern const char *const msg_toward_names[TOWARD_COUNT];

/* It turns towards its lock, or its owner's aim. */
typedef struct {
    /* Its fastest turn. [degrees/s] */
    double turn_rate;
    /* It flies unguided for this long. [s] Default 0. */
    double start_after;
    /* Once this near its lock's centre it turns no more. [length] Default 0 m. */
    double stop_within;
    /* With `aim`, the point that its owner aims at. Default "lock". */
    msg_toward toward;
    struct {
        bool turn_rate;
        bool start_after;
        bool stop_within;
        bool toward;
    } has, unset;
} msg_homing;
extern const message_type msg_homing_type;

/* It bounces off the map. */
typedef struct {
    /* How many times; -1 is endless. Default -1. */
    int64_t count;
    /* Scales the whole velocity. Default 0.5. */
    double restitution;
    /* A bounce that leaves it no faster brings it to rest. [length/s] Default 0.1 m/s. */
    double rest_speed;
    /* It also bounces off an actor whom it would end on. Default false. */
    bool actors;
    struct {
        bool count;
        bool restitution;
        bool rest_speed;
        bool actors;
    } has, unset;
} msg_bounce;
extern const message_type msg_bounce_type;

/* How a launch's bullets fan out. */
typedef struct {
    /* [forward, right, up] from the launch point. [length] Default [0, 0, 0] m. */
    dvec3 offset;
    /* The fan's centre, to the right. [degrees] Default 0. */
    double yaw;
    /* Between neighbours. [degrees] Default 0. */
    double yaw_step;
    /* The fan's centre, upwards. [degrees] Default 0. */
    double pitch;
    /* Between neighbours. [degrees] Default 0. */
    double pitch_step;
    /* Each bullet's own random cone, as a half-angle. [degrees] Default 0. */
    double spread;
    /* Time between the bullets. [s] Default 0. */
    double interval;
    struct {
        bool offset;
        bool yaw;
        bool yaw_step;
        bool pitch;
        bool pitch_step;
        bool spread;
        bool interval;
    } has, unset;
} msg_launch;
extern const message_type msg_launch_type;

/* What it passes through. */
typedef struct {
    /* How many actors it passes; -1 is endless. Default 0. */
    int64_t actors;
    /* Without `power`, it passes every wall freely. Default false. */
    bool map;
    /* What it can spend on crossing materials. Default 0. */
    double power;
    /* Scales damage for each actor passed. Default 1. */
    double damage_scale;
    struct {
        bool actors;
        bool map;
        bool power;
        bool damage_scale;
    } has, unset;
} msg_penetrate;
extern const message_type msg_penetrate_type;

/* What an actor is to a bullet's owner. */
typedef enum {
    RELATION_ENEMY,
    RELATION_FRIEND,
    RELATION_SELF,
    RELATION_COUNT
} msg_relation;
extern const char *const msg_relation_names[RELATION_COUNT];

typedef struct {
    const char *key;
    double value;
} msg_real_entry;

/* Sorted by key, as strcmp orders them. */
typedef struct {
    msg_real_entry *items;
    size_t count;
} msg_real_map;

typedef struct {
    double *items;
    size_t count;
} msg_real_list;

typedef struct {
    msg_real_list *items;
    size_t count;
} msg_real_list_list;

/* Damage changes with path length. */
typedef struct {
    /* Full damage up to here. [length] Default 0 m. */
    double start;
    /* `min_scale` from here on. [length] */
    double end;
    /* The scale at `end`. Default 0. */
    double min_scale;
    /* A curve in place of those: [length, scale] pairs, in order, joined by straight lines. */
    msg_real_list_list points;
    /* It scales the splash too. Default false. */
    bool splash;
    struct {
        bool start;
        bool end;
        bool min_scale;
        bool points;
        bool splash;
    } has, unset;
} msg_falloff;
extern const message_type msg_falloff_type;

/* A blast wherever the bullet ends. */
typedef struct {
    /* Within `inner_radius`. Default 0. */
    double damage;
    /* Its reach, to a body's surface. [length] */
    double radius;
    /* Full damage up to here. [length] Default 0 m. */
    double inner_radius;
    /* At `radius`. Default 0. */
    double min_damage;
    struct {
        bool damage;
        bool radius;
        bool inner_radius;
        bool min_damage;
    } has, unset;
} msg_splash;
extern const message_type msg_splash_type;

/* Something that lasts on an actor. */
typedef struct {
    /* An actor has one effect of a name at a time. */
    const char *name;
    /* Dealt at each tick. Default 0. */
    double damage;
    /* Time between ticks. [s] Default 1. */
    double period;
    /* How long it lasts from its latest application. [s] */
    double duration;
    /* Health given at each tick. Default 0. */
    double heal;
    /* Scales his walking and running. Default 1. */
    double speed_scale;
    /* Scales the damage of hits on him. Default 1. */
    double damage_taken;
    /* Each application adds a stack, up to this many. Default 1. */
    int64_t max_stacks;
    struct {
        bool name;
        bool damage;
        bool period;
        bool duration;
        bool heal;
        bool speed_scale;
        bool damage_taken;
        bool max_stacks;
    } has;
} msg_effect;
extern const message_type msg_effect_type;

typedef struct {
    msg_effect *items;
    size_t count;
} msg_effect_list;

/* What a hit does. */
typedef struct {
    /* For a direct hit, before every factor. Default 0. */
    double damage;
    /* Health given to each actor hit, up to `max_health`. Default 0. */
    double heal;
    /* Passed on as a hit's `damage_type`. */
    const char *type;
    /* A change of velocity; negative pulls. [length/s] Default 0 m/s. */
    double impulse;
    /* Damage scale by zone; 1 if absent. */
    msg_real_map zones;
    /* Damage changes with path length. */
    msg_falloff falloff;
    /* A blast wherever the bullet ends. */
    msg_splash splash;
    /* Applied to each actor hit. */
    msg_effect_list effects;
    /* Replaces the rule of this name. */
    double armor_absorb;
    /* It takes over the projectiles that it touches. Default false. */
    bool reflect;
    struct {
        bool damage;
        bool heal;
        bool type;
        bool impulse;
        bool zones;
        bool falloff;
        bool splash;
        bool effects;
        bool armor_absorb;
        bool reflect;
    } has, unset;
} msg_attack;
extern const message_type msg_attack_type;

/* When a chain goes on. */
typedef enum {
    WHEN_ALWAYS,
    WHEN_HIT_ACTOR,
    WHEN_NO_ACTOR_HIT,
    WHEN_IMPACT,
    WHEN_EXPIRY,
    WHEN_COUNT
} msg_when;
extern const char *const msg_when_names[WHEN_COUNT];

/* Where a chained bullet starts, and its heading. */
typedef enum {
    POSE_HIT,
    POSE_NORMAL,
    POSE_REFLECT,
    POSE_SOURCE,
    POSE_HIT_OWNER_FORWARD,
    POSE_COUNT
} msg_pose;
extern const char *const msg_pose_names[POSE_COUNT];

/* What it launches when it ends. */
typedef struct {
    /* The child. */
    const char *bullet;
    /* The condition. Default "always". */
    msg_when when;
    /* Where the child starts. Default "hit". */
    msg_pose pose;
    /* Test the condition at every hit instead. Default false. */
    bool each_hit;
    /* Aim each child at the nearest actor within this whom the shot has not hit. [length] */
    double seek;
    /* Lets the chain loop, and follows it this many times. */
    int64_t repeat;
    struct {
        bool bullet;
        bool when;
        bool pose;
        bool each_hit;
        bool seek;
        bool repeat;
    } has, unset;
} msg_chain;
extern const message_type msg_chain_type;

/* Where an emitted bullet starts. */
typedef enum {
    SOURCE_PARENT,
    SOURCE_SHOOTER,
    SOURCE_TARGET,
    SOURCE_COUNT
} msg_source;
extern const char *const msg_source_names[SOURCE_COUNT];

/* What it launches while it lives. */
typedef struct {
    /* The child. */
    const char *bullet;
    /* Time between launches. [s] */
    double interval;
    /* Time to the first; by default `interval`. [s] */
    double delay;
    /* Where children start. Default "parent". */
    msg_source from;
    /* They are scattered horizontally within this. [length] Default 0 m. */
    double radius;
    /* Their heading in world axes; by default the parent's. [direction] */
    dvec3 direction;
    /* Aim each child at the nearest actor within this whom the shot has not hit. [length] */
    double seek;
    struct {
        bool bullet;
        bool interval;
        bool delay;
        bool from;
        bool radius;
        bool direction;
        bool seek;
    } has, unset;
} msg_emitter;
extern const message_type msg_emitter_type;

typedef struct {
    const char **items;
    size_t count;
} msg_text_list;

/* Other shots can shoot it down. */
typedef struct {
    /* The damage that it takes. Default 1. */
    double health;
    /* The damage types that can; absent is all. */
    msg_text_list by;
    /* Launched in its place, as part of the attacker's shot. */
    const char *bullet;
    struct {
        bool health;
        bool by;
        bool bullet;
    } has, unset;
} msg_shootable;
extern const message_type msg_shootable_type;

/* A kind of thing that can be hit. */
typedef enum {
    LAYER_MAP,
    LAYER_ACTORS,
    LAYER_COUNT
} msg_layer;
extern const char *const msg_layer_names[LAYER_COUNT];

/* A standard projectile's drag curve. */
typedef enum {
    DRAG_MODEL_G1,
    DRAG_MODEL_G7,
    DRAG_MODEL_COUNT
} msg_drag_model;
extern const char *const msg_drag_model_names[DRAG_MODEL_COUNT];

/* The drag of a real bullet, in standard air. */
typedef struct {
    /* The standard projectile. Default "g1". */
    msg_drag_model model;
    /* Its ballistic coefficient for that model. */
    double coefficient;
    struct {
        bool model;
        bool coefficient;
    } has, unset;
} msg_ballistics;
extern const message_type msg_ballistics_type;

/* A bullet's definition. */
typedef struct {
    /* A definition whose fields this one starts from. */
    const char *extends;
    /* The game's own data, kept and returned. */
    const char *meta;
    /* Covers its whole path in one instant. Default false. */
    bool hitscan;
    /* The longest path. [length] Default 1000 m. */
    double range;
    /* Of the sphere that hits actors. [length] Default 0 m. */
    double radius;
    /* Of the sphere that hits the map; by default `radius`. [length] */
    double map_radius;
    /* `radius` changes linearly from launch. */
    msg_grow grow;
    /* More spheres that hit actors. */
    msg_extra_trace_list traces;
    /* At launch. [length/s] Default 50 m/s. */
    double speed;
    /* It expires after this long. [s] Default 3. */
    double lifetime;
    /* Its share of gravity. Default 0. */
    double gravity_scale;
    /* Along its heading; negative slows it. [length/s²] Default 0 m/s². */
    double acceleration;
    /* It flies no slower. [length/s] Default 0 m/s. */
    double min_speed;
    /* It flies no faster; absent is no cap. [length/s] */
    double max_speed;
    /* Speed decays as exp(-drag × t). [1/s] Default 0. */
    double drag;
    /* The share of its launcher's velocity that it takes; true is 1. Default 0. */
    double inherit_velocity;
    /* Other forces past a distance. */
    msg_late late;
    /* It turns towards its lock, or its owner's aim. */
    msg_homing homing;
    /* It bounces off the map. */
    msg_bounce bounce;
    /* Bullets in one launch. Default 1. */
    int64_t count;
    /* How a launch's bullets fan out. */
    msg_launch launch;
    /* What it passes through. */
    msg_penetrate penetrate;
    /* A batch hits each actor as one bullet would. Default false. */
    bool shared_hit_list;
    /* It hits an actor again this often; 0 is once only. [s] Default 0. */
    double hit_cooldown;
    /* It needs a clear line from its centre to what it touches. By default it does if it reaches
     * wider than `map_radius` and lacks `penetrate.map`. */
    bool needs_sight;
    /* Others are passed. A set of 1 << msg_relation. Default ["enemy", "friend", "self"]. */
    uint32_t affects;
    /* What a hit does. */
    msg_attack attack;
    /* What it launches when it ends. */
    msg_chain chain;
    /* What it launches while it lives. */
    msg_emitter emitter;
    /* The most bullets that one launch can make, children included. */
    int64_t worst_case_count;
    /* With a `rewind`, a projectile is launched that long ago. Default true. */
    bool catch_up;
    /* Other shots can shoot it down. */
    msg_shootable shootable;
    /* What it sticks to instead of ending. A set of 1 << msg_layer. Default []. */
    uint32_t stick;
    /* It can hit its owner from this age on; absent is never. [s] */
    double hits_owner_after;
    /* It flies this much of its path at once. [s] Default 0. */
    double prestep;
    /* It is smoke: lanes cannot see through its `radius`. Default false. */
    bool blocks_sight;
    /* The drag of a real bullet, in standard air. */
    msg_ballistics ballistics;
    struct {
        bool extends;
        bool meta;
        bool hitscan;
        bool range;
        bool radius;
        bool map_radius;
        bool grow;
        bool traces;
        bool speed;
        bool lifetime;
        bool gravity_scale;
        bool acceleration;
        bool min_speed;
        bool max_speed;
        bool drag;
        bool inherit_velocity;
        bool late;
        bool homing;
        bool bounce;
        bool count;
        bool launch;
        bool penetrate;
        bool shared_hit_list;
        bool hit_cooldown;
        bool needs_sight;
        bool affects;
        bool attack;
        bool chain;
        bool emitter;
        bool worst_case_count;
        bool catch_up;
        bool shootable;
        bool stick;
        bool hits_owner_after;
        bool prestep;
        bool blocks_sight;
        bool ballistics;
    } has, unset;
} msg_bullet;
extern const message_type msg_bullet_type;

/* A game's unit and axes. */
typedef enum {
    FRAME_DEFAULT,
    FRAME_UNREAL,
    FRAME_UNITY,
    FRAME_GODOT,
    FRAME_QUAKE,
    FRAME_COUNT
} msg_frame;
extern const char *const msg_frame_names[FRAME_COUNT];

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
} msg_lane_overrides;
extern const message_type msg_lane_overrides_type;

/* How a mode answers its trigger. */
typedef enum {
    TRIGGER_AUTO,
    TRIGGER_SINGLE,
    TRIGGER_BURST,
    TRIGGER_SPINUP,
    TRIGGER_CHARGED,
    TRIGGER_BEAM,
    TRIGGER_COUNT
} msg_trigger;
extern const char *const msg_trigger_names[TRIGGER_COUNT];

/* What a material can stop. */
typedef enum {
    BLOCKS_BULLETS,
    BLOCKS_LANES,
    BLOCKS_COUNT
} msg_blocks;
extern const char *const msg_blocks_names[BLOCKS_COUNT];

/* The random cone of a shot, as a half-angle. */
typedef struct {
    /* At rest. [degrees] Default 0. */
    double base;
    /* Added by each shot. [degrees] Default 0. */
    double per_shot;
    /* Added by the shooter's speed. [degrees per length/s] Default 0 degrees per m/s. */
    double per_speed;
    /* The widest; absent is no cap. [degrees] */
    double max;
    /* How fast what shots added drains away. [degrees/s] Default 0. */
    double recovery;
    struct {
        bool base;
        bool per_shot;
        bool per_speed;
        bool max;
        bool recovery;
    } has, unset;
} msg_spread;
extern const message_type msg_spread_type;

typedef struct {
    yaw_pitch *items;
    size_t count;
} msg_angles_list;

/* A Gaussian kick after each shot, which turns later ones. */
typedef struct {
    /* The mean kick. [degrees] Default [0, 0]. */
    yaw_pitch mean;
    /* Its standard deviation. [degrees] Default [0, 0]. */
    yaw_pitch deviation;
    /* Keeps each kick within one deviation. Default false. */
    bool bounded;
    /* Caps the total on each axis; absent is no cap. [degrees] */
    double max;
    /* The total decays as exp(-recovery × t). [1/s] Default 0. */
    double recovery;
    /* False only reports the total, for the game to apply. Default true. */
    bool apply;
    /* A fixed kick for each shot of a spray, under the Gaussian one. The last repeats. [degrees] */
    msg_angles_list pattern;
    /* Standing ready and idle this long starts the pattern over, with a total of 0. [s] Default
     * 0.3. */
    double reset;
    struct {
        bool mean;
        bool deviation;
        bool bounded;
        bool max;
        bool recovery;
        bool apply;
        bool pattern;
        bool reset;
    } has, unset;
} msg_recoil;
extern const message_type msg_recoil_type;

/* For the `burst` trigger. */
typedef struct {
    /* Shots in a burst. Default 3. */
    int64_t count;
    /* Time between them. [s] Default 0.15. */
    double gap;
    /* Spread added for each earlier shot of the burst. [degrees] Default 0. */
    double spread_step;
    struct {
        bool count;
        bool gap;
        bool spread_step;
    } has, unset;
} msg_burst;
extern const message_type msg_burst_type;

/* For the `spinup` trigger. */
typedef struct {
    /* The first gaps between shots; then `interval`. [s] */
    msg_real_list gaps;
    /* Standing ready and idle this long starts it over. [s] Default 0. */
    double spindown;
    struct {
        bool gaps;
        bool spindown;
    } has, unset;
} msg_spinup;
extern const message_type msg_spinup_type;

/* For the `charged` trigger. */
typedef struct {
    /* How long a full charge takes. [s] Default 1. */
    double time;
    /* It shoots by itself after this long; absent is never. [s] */
    double max_hold;
    /* At full charge. Default 1. */
    double damage_scale;
    /* At full charge. Default 1. */
    double speed_scale;
    /* Rounds launched together at full charge. Default 1. */
    int64_t rounds;
    /* What each round costs at full charge; by default the mode's. */
    int64_t ammo_cost;
    struct {
        bool time;
        bool max_hold;
        bool damage_scale;
        bool speed_scale;
        bool rounds;
        bool ammo_cost;
    } has, unset;
} msg_charge;
extern const message_type msg_charge_type;

/* For the `beam` trigger. */
typedef struct {
    /* Time between traces. [s] Default 0.02. */
    double period;
    struct {
        bool period;
    } has, unset;
} msg_beam;
extern const message_type msg_beam_type;

/* One way of firing a weapon. */
typedef struct {
    /* What it launches; with none, the game deals with the `shot` event. */
    const char *bullet;
    /* How it answers a press. Default "auto". */
    msg_trigger trigger;
    /* The cooldown after a shot. [s] Default 0.1. */
    double interval;
    /* Rounds that a shot spends. Default 1. */
    int64_t ammo_cost;
    /* Delay before a press's first shot; release does not cancel it. [s] Default 0. */
    double windup;
    /* Exclusive modes share one cooldown. Default true. */
    bool exclusive;
    /* The random cone of a shot, as a half-angle. */
    msg_spread spread;
    /* A Gaussian kick after each shot, which turns later ones. */
    msg_recoil recoil;
    /* Lane settings for this mode. */
    msg_lane_overrides lane;
    /* For the `burst` trigger. */
    msg_burst burst;
    /* For the `spinup` trigger. */
    msg_spinup spinup;
    /* For the `charged` trigger. */
    msg_charge charge;
    /* For the `beam` trigger. */
    msg_beam beam;
    struct {
        bool bullet;
        bool trigger;
        bool interval;
        bool ammo_cost;
        bool windup;
        bool exclusive;
        bool spread;
        bool recoil;
        bool lane;
        bool burst;
        bool spinup;
        bool charge;
        bool beam;
    } has, unset;
} msg_mode;
extern const message_type msg_mode_type;

typedef struct {
    msg_mode *items;
    size_t count;
} msg_mode_list;

/* The magazine refills by itself, at no cost to the reserve. */
typedef struct {
    /* Rounds a second. [1/s] */
    double rate;
    /* The pause after a shot. [s] Default 0. */
    double delay;
    /* Once emptied it is overheated, until it is full. Default false. */
    bool lockout;
    struct {
        bool rate;
        bool delay;
        bool lockout;
    } has, unset;
} msg_regen;
extern const message_type msg_regen_type;

/* A weapon's definition. */
typedef struct {
    /* A definition whose fields this one starts from. */
    const char *extends;
    /* The game's own data, kept and returned. */
    const char *meta;
    /* Rounds that it holds; 0 needs no ammunition. Default 0. */
    int64_t magazine;
    /* Spare rounds that it comes with; -1 is endless. Default -1. */
    int64_t reserve;
    /* An actor's weapons that name the same pool share a reserve. */
    const char *ammo_pool;
    /* How long a reload takes. [s] Default 2. */
    double reload_time;
    /* It reloads by itself when it runs short; with `regen`, only if this is given. Default
     * true. */
    bool auto_reload;
    /* How long raising it takes. [s] Default 0.37. */
    double equip_time;
    /* How long lowering it takes. [s] Default 0.3. */
    double unequip_time;
    /* Lowering it ends no sooner than its cooldown. Default true. */
    bool switch_waits;
    /* [forward, right, up] from the eye. [length] Default [0, 0, 0] m. */
    dvec3 muzzle;
    /* Its ways of firing, from mode 0. */
    msg_mode_list modes;
    /* Loads this many each `reload_time`, until a shot interrupts. */
    int64_t reload_rounds;
    /* The magazine refills by itself, at no cost to the reserve. */
    msg_regen regen;
    struct {
        bool extends;
        bool meta;
        bool magazine;
        bool reserve;
        bool ammo_pool;
        bool reload_time;
        bool auto_reload;
        bool equip_time;
        bool unequip_time;
        bool switch_waits;
        bool muzzle;
        bool modes;
        bool reload_rounds;
        bool regen;
    } has, unset;
} msg_weapon;
extern const message_type msg_weapon_type;

/* A capsule. */
typedef struct {
    /* One end of its axis, [forward, right, up] from the feet. [length] */
    dvec3 a;
    /* The other end. [length] */
    dvec3 b;
    /* Its radius. [length] */
    double radius;
    struct {
        bool a;
        bool b;
        bool radius;
    } has;
} msg_capsule;
extern const message_type msg_capsule_type;

/* A sphere. */
typedef struct {
    /* [forward, right, up] from the feet. [length] Default [0, 0, 0] m. */
    dvec3 center;
    /* Its radius. [length] */
    double radius;
    struct {
        bool center;
        bool radius;
    } has;
} msg_sphere;
extern const message_type msg_sphere_type;

/* A box. */
typedef struct {
    /* [forward, right, up] from the feet. [length] Default [0, 0, 0] m. */
    dvec3 center;
    /* Half its extent on each axis. [length] */
    dvec3 half_size;
    /* Turns it about its centre, in the frame's axes. */
    dquat rotation;
    struct {
        bool center;
        bool half_size;
        bool rotation;
    } has;
} msg_box;
extern const message_type msg_box_type;

/* A hitbox: exactly one of `capsule`, `sphere` and `box`. */
typedef struct {
    /* What a hit here is called; by default `torso`. */
    const char *zone;
    /* A capsule. */
    msg_capsule capsule;
    /* A sphere. */
    msg_sphere sphere;
    /* A box. */
    msg_box box;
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
} msg_shape;
extern const message_type msg_shape_type;

typedef struct {
    msg_shape *items;
    size_t count;
} msg_shape_list;

/* An upright capsule, the hull, with optional hitboxes. */
typedef struct {
    /* The game's own data, kept and returned. */
    const char *meta;
    /* Of the hull. [length] Default 0.34 m. */
    double radius;
    /* Of the hull, from the feet. [length] Default 1.8 m. */
    double height;
    /* Height of the eye; by default 8/9 of `height`. [length] */
    double eye;
    /* Hitboxes; without them the hull is hit. */
    msg_shape_list shapes;
    /* A hit on the hull below this height is in the zone `legs`. [length] */
    double legs_below;
    /* A hit on the hull above this height is in the zone `head`. [length] */
    double head_above;
    struct {
        bool meta;
        bool radius;
        bool height;
        bool eye;
        bool shapes;
        bool legs_below;
        bool head_above;
    } has, unset;
} msg_body;
extern const message_type msg_body_type;

/* What a level's or an obstacle's surface does to bullets and lanes. */
typedef struct {
    /* The game's own data, kept and returned. */
    const char *meta;
    /* Power spent on each metre crossed; absent stops every bullet. */
    double resistance;
    /* Each face counts as this thick, instead of being measured. [length] */
    double sheet_thickness;
    /* What it stands in the way of. A set of 1 << msg_blocks. Default ["bullets", "lanes"]. */
    uint32_t blocks;
    /* False lets driven actors through. Default true. */
    bool solid;
    /* A bullet ends here with no impact, splash or chain, as in a sky. Default false. */
    bool swallows;
    struct {
        bool meta;
        bool resistance;
        bool sheet_thickness;
        bool blocks;
        bool solid;
        bool swallows;
    } has, unset;
} msg_material;
extern const message_type msg_material_type;

typedef struct {
    const char *key;
    msg_weapon value;
} msg_weapon_entry;

/* Sorted by key, as strcmp orders them. */
typedef struct {
    msg_weapon_entry *items;
    size_t count;
} msg_weapon_map;

typedef struct {
    const char *key;
    msg_bullet value;
} msg_bullet_entry;

/* Sorted by key, as strcmp orders them. */
typedef struct {
    msg_bullet_entry *items;
    size_t count;
} msg_bullet_map;

typedef struct {
    const char *key;
    msg_body value;
} msg_body_entry;

/* Sorted by key, as strcmp orders them. */
typedef struct {
    msg_body_entry *items;
    size_t count;
} msg_body_map;

typedef struct {
    const char *key;
    msg_material value;
} msg_material_entry;

/* Sorted by key, as strcmp orders them. */
typedef struct {
    msg_material_entry *items;
    size_t count;
} msg_material_map;

/* Definitions by name. */
typedef struct {
    /* Weapons. */
    msg_weapon_map weapons;
    /* Bullets. */
    msg_bullet_map bullets;
    /* Bodies. */
    msg_body_map bodies;
    /* Materials, named as levels name them. */
    msg_material_map materials;
    /* The frame that these are written in, if not the world's own. */
    msg_frame frame;
    struct {
        bool weapons;
        bool bullets;
        bool bodies;
        bool materials;
        bool frame;
    } has;
} msg_arsenal;
extern const message_type msg_arsenal_type;

/* Which of two ballistic paths to take. */
typedef enum {
    ARC_LOW,
    ARC_HIGH,
    ARC_COUNT
} msg_arc;
extern const char *const msg_arc_names[ARC_COUNT];

/* Why a command, query, ray or entry was not carried out. */
typedef enum {
    REASON_INVALID,
    REASON_UNKNOWN_ACTOR,
    REASON_UNKNOWN_TARGET,
    REASON_UNKNOWN_WEAPON,
    REASON_UNKNOWN_BULLET,
    REASON_UNKNOWN_BODY,
    REASON_UNREACHABLE,
    REASON_DEAD,
    REASON_DISABLED,
    REASON_EMOTING,
    REASON_FEIGNING_DEATH,
    REASON_NO_WEAPON,
    REASON_NO_MODE,
    REASON_NO_AMMO,
    REASON_COOLDOWN,
    REASON_RELOADING,
    REASON_SWITCHING,
    REASON_MAGAZINE_FULL,
    REASON_LANE_BLOCKED,
    REASON_OVER_BUDGET,
    REASON_OVER_LIMIT,
    REASON_TIMEOUT,
    REASON_RESYNC,
    REASON_OVERLOAD,
    REASON_UNKNOWN_ZONE,
    REASON_NOT_DRIVEN,
    REASON_UNKNOWN_BONE,
    REASON_UNKNOWN_MESH,
    REASON_TARGET_DEAD,
    REASON_OVERHEATED,
    REASON_COUNT
} msg_reason;
extern const char *const msg_reason_names[REASON_COUNT];

/* What a lane check found. */
typedef enum {
    VERDICT_CLEAR,
    VERDICT_GRAZING,
    VERDICT_BLOCKED_BY_FRIENDLY,
    VERDICT_BLOCKED_BY_GEOMETRY,
    VERDICT_MUZZLE_BLOCKED,
    VERDICT_COUNT
} msg_verdict;
extern const char *const msg_verdict_names[VERDICT_COUNT];

/* Why a flight check denied a shot. */
typedef enum {
    CAUSE_FRIEND,
    CAUSE_SELF,
    CAUSE_ALLOWANCE,
    CAUSE_MARGIN,
    CAUSE_COUNT
} msg_cause;
extern const char *const msg_cause_names[CAUSE_COUNT];

/* A verdict, or the `reason` that there is none. */
typedef struct {
    /* The first that applies. */
    msg_verdict verdict;
    /* Clear, or grazing with `allow_grazing`. */
    bool can_fire;
    /* The friend behind the verdict. */
    int64_t blocker;
    /* Why a flight check denies the shot, unless the map does. */
    msg_cause cause;
    /* The least gap between the lane and a friend's body over the lookahead; absent if no friend
     * counts. [length] */
    double closest_approach;
    /* A step that opens a lane that friends deny; zero if none was found. [length] */
    dvec3 sidestep;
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
    msg_reason reason;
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
} msg_lane_result;
extern const message_type msg_lane_result_type;

/* What a weapon is doing. */
typedef enum {
    WEAPON_STATE_INACTIVE,
    WEAPON_STATE_EQUIPPING,
    WEAPON_STATE_ACTIVE,
    WEAPON_STATE_CHARGING,
    WEAPON_STATE_FIRING,
    WEAPON_STATE_RELOADING,
    WEAPON_STATE_UNEQUIPPING,
    WEAPON_STATE_COUNT
} msg_weapon_state;
extern const char *const msg_weapon_state_names[WEAPON_STATE_COUNT];

/* How an actor was reached. */
typedef enum {
    HIT_KIND_DIRECT,
    HIT_KIND_SPLASH,
    HIT_KIND_EFFECT,
    HIT_KIND_COUNT
} msg_hit_kind;
extern const char *const msg_hit_kind_names[HIT_KIND_COUNT];

/* What a bullet did at the map. */
typedef enum {
    OUTCOME_STOP,
    OUTCOME_BOUNCE,
    OUTCOME_PENETRATE,
    OUTCOME_STICK,
    OUTCOME_COUNT
} msg_outcome;
extern const char *const msg_outcome_names[OUTCOME_COUNT];

/* Why a bullet ended. */
typedef enum {
    ENDING_ACTOR,
    ENDING_MAP,
    ENDING_EXPIRED,
    ENDING_RESYNC,
    ENDING_OVERLOAD,
    ENDING_BULLET,
    ENDING_SHOT_DOWN,
    ENDING_DETONATED,
    ENDING_SWALLOWED,
    ENDING_COUNT
} msg_ending;
extern const char *const msg_ending_names[ENDING_COUNT];

/* A hit's `damage` is its `base_damage` times all of these. */
typedef struct {
    /* For path length, or for distance from a blast. */
    double falloff;
    /* For the zone hit. */
    double zone;
    /* For the actors and walls passed. */
    double penetration;
    /* For the shot's charge. */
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
} msg_factors;
extern const message_type msg_factors_type;

/* What happened. */
typedef enum {
    EVENT_TYPE_SHOT,
    EVENT_TYPE_BULLET_SPAWN,
    EVENT_TYPE_HIT,
    EVENT_TYPE_IMPACT,
    EVENT_TYPE_EXPLOSION,
    EVENT_TYPE_BULLET_END,
    EVENT_TYPE_DEATH,
    EVENT_TYPE_WEAPON_STATE,
    EVENT_TYPE_SHOT_HELD,
    EVENT_TYPE_PREDICTION,
    EVENT_TYPE_MULTI_PRESS,
    EVENT_TYPE_DRY_FIRE,
    EVENT_TYPE_HEAL,
    EVENT_TYPE_EFFECT,
    EVENT_TYPE_OVERLOAD,
    EVENT_TYPE_DAMAGE,
    EVENT_TYPE_OBSTACLE_HIT,
    EVENT_TYPE_OBSTACLE_BROKEN,
    EVENT_TYPE_REFLECT,
    EVENT_TYPE_EFFECT_END,
    EVENT_TYPE_COUNT
} msg_event_type;
extern const char *const msg_event_type_names[EVENT_TYPE_COUNT];

/* A weapon fired. */
typedef struct {
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* Whose weapon it is. */
    int64_t actor;
    /* The weapon. */
    const char *weapon;
    /* The weapon's mode. */
    int64_t mode;
    /* Where the shot left from. [length] */
    dvec3 origin;
    /* With recoil and spread. [direction] */
    dvec3 direction;
    /* Rounds left in the magazine. */
    int64_t ammo;
    /* The total after this shot. [degrees] */
    yaw_pitch recoil;
    /* As used. [s] */
    double rewind;
    /* The half-angle that the direction was drawn from. [degrees] */
    double spread;
    /* How many rounds left together. */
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
} msg_shot_event;
extern const message_type msg_shot_event_type;

/* A bullet was launched. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* Shared by the bullets of one launch. */
    int64_t batch_id;
    /* Who fired it. */
    int64_t owner;
    /* The bullet that chained or emitted it. */
    int64_t parent_id;
    /* 0 for the first batch. */
    int64_t depth;
    /* Where it happened. [length] */
    dvec3 position;
    /* For a hitscan bullet, its direction. [length/s] */
    dvec3 velocity;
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
} msg_bullet_spawn_event;
extern const message_type msg_bullet_spawn_event_type;

/* An actor was hit. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* Who it happened to. */
    int64_t victim;
    /* How he was reached. */
    msg_hit_kind kind;
    /* Where a direct hit landed. */
    const char *zone;
    /* Where it happened. [length] */
    dvec3 position;
    /* Which way the bullet or blast went. [direction] */
    dvec3 direction;
    /* The bullet's path length, or the distance from a blast. [length] */
    double distance;
    /* Before shield and armour. */
    double damage;
    /* The attack's `type`. */
    const char *damage_type;
    /* What armour took. */
    double absorbed;
    /* The victim's health afterwards. */
    double health;
    /* Whether the victim is a friend of the attacker's team. */
    bool friendly;
    /* A push for the game to apply, unless the victim is driven. [length/s] */
    dvec3 impulse;
    /* Before `factors`. */
    double base_damage;
    /* What scaled the damage. */
    msg_factors factors;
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
} msg_hit_event;
extern const message_type msg_hit_event_type;

/* A bullet met the map. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* On the surface. [length] */
    dvec3 position;
    /* Facing the bullet. [direction] */
    dvec3 normal;
    /* The surface's material, if it has one. */
    const char *material;
    /* The obstacle, if it was not the level. */
    int64_t obstacle;
    /* What the bullet did. */
    msg_outcome outcome;
    /* As it arrived; for a hitscan bullet, its direction. [length/s] */
    dvec3 velocity;
    /* Its velocity after a bounce; zero if it came to rest. [length/s] */
    dvec3 rebound;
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
} msg_impact_event;
extern const message_type msg_impact_event_type;

/* A splash went off. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* Where it happened. [length] */
    dvec3 position;
    /* Its reach. [length] */
    double radius;
    struct {
        bool bullet_id;
        bool bullet;
        bool position;
        bool radius;
    } has;
} msg_explosion_event;
extern const message_type msg_explosion_event_type;

/* A bullet ended. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* Where it happened. [length] */
    dvec3 position;
    /* Why. */
    msg_ending reason;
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
} msg_bullet_end_event;
extern const message_type msg_bullet_end_event_type;

/* An actor died. */
typedef struct {
    /* Who it happened to. */
    int64_t victim;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    struct {
        bool victim;
        bool attacker;
    } has;
} msg_death_event;
extern const message_type msg_death_event_type;

/* A weapon changed state. */
typedef struct {
    /* Whose weapon it is. */
    int64_t actor;
    /* The weapon. */
    const char *weapon;
    /* Its new state. */
    msg_weapon_state state;
    struct {
        bool actor;
        bool weapon;
        bool state;
    } has;
} msg_weapon_state_event;
extern const message_type msg_weapon_state_event_type;

/* `only_if_clear` withheld a shot. */
typedef struct {
    /* Whose weapon it is. */
    int64_t actor;
    /* What the check found. */
    msg_lane_result lane_result;
    struct {
        bool actor;
        bool lane_result;
    } has;
} msg_shot_held_event;
extern const message_type msg_shot_held_event_type;

/* The one answer to a client's prediction. */
typedef struct {
    /* Whose command it was. */
    int64_t actor;
    /* The client's id. */
    int64_t prediction;
    /* Whether it was fired. */
    bool confirmed;
    /* The batch that was launched. */
    int64_t batch_id;
    /* Why it was denied. */
    msg_reason reason;
    struct {
        bool actor;
        bool prediction;
        bool confirmed;
        bool batch_id;
        bool reason;
    } has;
} msg_prediction_event;
extern const message_type msg_prediction_event_type;

/* A mode was pressed while another had the shared cooldown. */
typedef struct {
    /* Whose weapon it is. */
    int64_t actor;
    /* The weapon. */
    const char *weapon;
    /* The weapon's mode. */
    int64_t mode;
    /* The mode that has the cooldown. */
    int64_t busy_mode;
    struct {
        bool actor;
        bool weapon;
        bool mode;
        bool busy_mode;
    } has;
} msg_multi_press_event;
extern const message_type msg_multi_press_event_type;

/* A trigger met a weapon that cannot pay for a shot. */
typedef struct {
    /* Whose weapon it is. */
    int64_t actor;
    /* The weapon. */
    const char *weapon;
    /* The weapon's mode. */
    int64_t mode;
    struct {
        bool actor;
        bool weapon;
        bool mode;
    } has;
} msg_dry_fire_event;
extern const message_type msg_dry_fire_event_type;

/* An actor was healed. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* Who it happened to. */
    int64_t victim;
    /* The health gained. */
    double amount;
    /* The victim's health afterwards. */
    double health;
    struct {
        bool bullet_id;
        bool shot_id;
        bool attacker;
        bool victim;
        bool amount;
        bool health;
    } has;
} msg_heal_event;
extern const message_type msg_heal_event_type;

/* An effect was applied. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* Who it happened to. */
    int64_t victim;
    /* The effect. */
    const char *name;
    /* How long it lasts from now. [s] */
    double duration;
    /* Whether the victim had it already. */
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
} msg_effect_event;
extern const message_type msg_effect_event_type;

/* A limit was reached. */
typedef struct {
    /* Its name among the limits. */
    const char *limit;
    /* How many launches or effects it cost. */
    int64_t dropped;
    /* The shot that lost them. */
    int64_t shot_id;
    struct {
        bool limit;
        bool dropped;
        bool shot_id;
    } has;
} msg_overload_event;
extern const message_type msg_overload_event_type;

/* A `damage` command took health. */
typedef struct {
    /* Who it happened to. */
    int64_t victim;
    /* As commanded. */
    double amount;
    /* The victim's health afterwards. */
    double health;
    struct {
        bool victim;
        bool amount;
        bool health;
    } has;
} msg_damage_event;
extern const message_type msg_damage_event_type;

/* An obstacle with `health` was hit. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* The obstacle. */
    int64_t obstacle;
    /* How it was reached. */
    msg_hit_kind kind;
    /* Where it happened. [length] */
    dvec3 position;
    /* After `factors`. */
    double damage;
    /* The attack's `type`. */
    const char *damage_type;
    /* What it has left. */
    double health;
    /* Before `factors`. */
    double base_damage;
    /* What scaled the damage. */
    msg_factors factors;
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
} msg_obstacle_hit_event;
extern const message_type msg_obstacle_hit_event_type;

/* An obstacle ran out of health, and is gone. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* The bullet's owner, if it has one. */
    int64_t attacker;
    /* The obstacle. */
    int64_t obstacle;
    /* Its centre. [length] */
    dvec3 position;
    struct {
        bool bullet_id;
        bool shot_id;
        bool attacker;
        bool obstacle;
        bool position;
    } has;
} msg_obstacle_broken_event;
extern const message_type msg_obstacle_broken_event_type;

/* A projectile was taken over, and sent another way. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* The shot that it is now part of. */
    int64_t shot_id;
    /* Whose it is now. */
    int64_t owner;
    /* Where it happened. [length] */
    dvec3 position;
    /* From here on. [length/s] */
    dvec3 velocity;
    struct {
        bool bullet_id;
        bool bullet;
        bool shot_id;
        bool owner;
        bool position;
        bool velocity;
    } has;
} msg_reflect_event;
extern const message_type msg_reflect_event_type;

/* An effect ended. */
typedef struct {
    /* Who it happened to. */
    int64_t victim;
    /* The effect. */
    const char *name;
    struct {
        bool victim;
        bool name;
    } has;
} msg_effect_end_event;
extern const message_type msg_effect_end_event_type;

/* Something that happened, with the fields of its `type`. */
typedef struct {
    /* From 1, without gaps. */
    int64_t seq;
    /* When, exactly. [s] */
    double time;
    /* What. */
    msg_event_type type;
    /* Chosen by `type`. */
    union {
        msg_shot_event shot;
        msg_bullet_spawn_event bullet_spawn;
        msg_hit_event hit;
        msg_impact_event impact;
        msg_explosion_event explosion;
        msg_bullet_end_event bullet_end;
        msg_death_event death;
        msg_weapon_state_event weapon_state;
        msg_shot_held_event shot_held;
        msg_prediction_event prediction;
        msg_multi_press_event multi_press;
        msg_dry_fire_event dry_fire;
        msg_heal_event heal;
        msg_effect_event effect;
        msg_overload_event overload;
        msg_damage_event damage;
        msg_obstacle_hit_event obstacle_hit;
        msg_obstacle_broken_event obstacle_broken;
        msg_reflect_event reflect;
        msg_effect_end_event effect_end;
    };
    struct {
        bool seq;
        bool time;
        bool type;
    } has;
} msg_event;
extern const message_type msg_event_message_type;

typedef struct {
    msg_event *items;
    size_t count;
} msg_event_list;

/* Which retained events to return. */
typedef struct {
    /* Return the events after this `seq`. */
    int64_t after;
    struct {
        bool after;
    } has;
} msg_events_query;
extern const message_type msg_events_query_type;

/* Retained events. */
typedef struct {
    /* In order of `seq`. */
    msg_event_list events;
    /* How many events after `after` are no longer retained. */
    int64_t missed;
    struct {
        bool events;
        bool missed;
    } has;
} msg_events_reply;
extern const message_type msg_events_reply_type;

/* Who advances a world. */
typedef enum {
    CLOCK_MODE_MANUAL,
    CLOCK_MODE_REALTIME,
    CLOCK_MODE_COUNT
} msg_clock_mode;
extern const char *const msg_clock_mode_names[CLOCK_MODE_COUNT];

/* When a journal is forced to the disk. */
typedef enum {
    FSYNC_ALWAYS,
    FSYNC_INTERVAL,
    FSYNC_NEVER,
    FSYNC_COUNT
} msg_fsync;
extern const char *const msg_fsync_names[FSYNC_COUNT];

/* How far a recording has come. */
typedef struct {
    /* Its size, which `max_recording_bytes` limits. [bytes] */
    int64_t bytes;
    /* It takes no more changes, and the world goes on unrecorded. */
    bool stopped;
    struct {
        bool bytes;
        bool stopped;
    } has;
} msg_recording_state;
extern const message_type msg_recording_state_type;

/* How the daemon keeps a world. */
typedef struct {
    /* Keep every change, for a replay. Default false. */
    bool record;
    /* Delete it once no call has named it for this long; 0 is never. [s] Default 0. */
    double idle_timeout;
    /* `realtime`: the daemon advances it, and callers cannot. Default "manual". */
    msg_clock_mode clock;
    /* Ticks a second under a `realtime` clock. [1/s] Default 60. */
    double tick_rate;
    struct {
        bool record;
        bool idle_timeout;
        bool clock;
        bool tick_rate;
    } has;
} msg_hosting;
extern const message_type msg_hosting_type;

/* How a copy differs from its original. It inherits what is left out, except `record`. */
typedef struct {
    /* Its id; by default a fresh one. In place, it can only stay the same. */
    const char *name;
    /* Shots from now on take their randomness from this. */
    int64_t seed;
    /* Keep every change, for a replay. */
    bool record;
    /* Delete it once no call has named it for this long; 0 is never. [s] */
    double idle_timeout;
    /* `realtime`: the daemon advances it, and callers cannot. */
    msg_clock_mode clock;
    /* Ticks a second under a `realtime` clock. [1/s] */
    double tick_rate;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    struct {
        bool name;
        bool seed;
        bool record;
        bool idle_timeout;
        bool clock;
        bool tick_rate;
        bool if_epoch;
    } has;
} msg_world_copy;
extern const message_type msg_world_copy_type;

/* A world's lane settings. */
typedef struct {
    /* A friend's body this near the lane blocks it. [length] Default 0.55 m. */
    double radius;
    /* A friend within this much more is grazed. [length] Default 0.45 m. */
    double graze_margin;
    /* A friend this near, in front, blocks the muzzle; 0 is off. [length] Default 0.9 m. */
    double muzzle_clearance;
    /* How far the lane runs on past its target. [length] Default 0 m. */
    double overshoot;
    /* How far ahead friends' motion is followed. [s] Default 0.35. */
    double lookahead;
    /* The longest step that advice may ask for. [length] Default 4 m. */
    double max_sidestep;
    /* Room beyond `radius` that a sidestep must win. [length] Default 0.3 m. */
    double sidestep_clearance;
    /* Whether a grazing lane may be fired along. Default false. */
    bool allow_grazing;
    /* Whether a flight check lets the shooter be hurt. Default false. */
    bool allow_self_damage;
    /* Whether the map is traced. Default true. */
    bool check_geometry;
    /* Map traces until the clock moves; -1 is no cap. Default -1. */
    int64_t max_traces_per_tick;
    /* How long the map's answer is reused. [s] Default 0.1. */
    double stale_after;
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
        bool max_traces_per_tick;
        bool stale_after;
    } has, unset;
} msg_lane_settings;
extern const message_type msg_lane_settings_type;

typedef struct {
    int64_t *items;
    size_t count;
} msg_int_list;

/* Is one of the shooter's own people in this shot? */
typedef struct {
    /* Who would fire. */
    int64_t shooter;
    /* The actor to shoot at. Give this or `point`. */
    int64_t target;
    /* The place to shoot at. [length] */
    dvec3 point;
    /* Replaces the muzzle, to ask about a place where the shooter might stand. [length] */
    dvec3 origin;
    /* By default the one held. */
    const char *weapon;
    /* The weapon's mode. Default 0. */
    int64_t mode;
    /* The ballistic path of a flight check. Default "low". */
    msg_arc arc;
    /* True follows the weapon's real shot, and false is a bare straight tube. By default the
     * weapon decides. */
    bool flight;
    /* Whether to look for `seconds_until_fire` and a `sidestep`. Default true. */
    bool advice;
    /* Settings for this query alone. */
    msg_lane_overrides lane;
    /* Actors to leave out. */
    msg_int_list ignore;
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
} msg_lane_query;
extern const message_type msg_lane_query_type;

typedef struct {
    msg_lane_query *items;
    size_t count;
} msg_lane_query_list;

/* Lane queries. */
typedef struct {
    /* Each is answered alone. */
    msg_lane_query_list lanes;
    struct {
        bool lanes;
    } has;
} msg_lanes;
extern const message_type msg_lanes_type;

typedef struct {
    msg_lane_result *items;
    size_t count;
} msg_lane_result_list;

/* Verdicts. */
typedef struct {
    /* One for each query, in order. */
    msg_lane_result_list lanes;
    struct {
        bool lanes;
    } has;
} msg_lanes_reply;
extern const message_type msg_lanes_reply_type;

/* Where to point a weapon so that its bullet meets the target. */
typedef struct {
    /* Whether the bullet can get there. The map is not consulted. */
    bool reachable;
    /* Of unit length. [direction] */
    dvec3 direction;
    /* Zero for a hitscan bullet. [s] */
    double flight_time;
    /* Where the shot leaves from. [length] */
    dvec3 origin;
    /* Where it meets the target. [length] */
    dvec3 point;
    /* Why it was not carried out; absent if it was. */
    msg_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool reachable;
        bool direction;
        bool flight_time;
        bool origin;
        bool point;
        bool reason;
        bool detail;
    } has;
} msg_aim_reply;
extern const message_type msg_aim_reply_type;

/* Where someone will be. */
typedef struct {
    /* Where he is. [length] */
    dvec3 position;
    /* How he moves. [length/s] */
    dvec3 velocity;
    /* A negative time counts as 0. [s] */
    double seconds;
    struct {
        bool position;
        bool velocity;
        bool seconds;
    } has;
} msg_project_position;
extern const message_type msg_project_position_type;

/* How far a point is from a lane. */
typedef struct {
    /* The point. [length] */
    dvec3 point;
    /* Where the lane starts. [length] */
    dvec3 muzzle;
    /* Where it is aimed. [length] */
    dvec3 target;
    /* How far the lane runs on past its target. [length] Default 0 m. */
    double overshoot;
    struct {
        bool point;
        bool muzzle;
        bool target;
        bool overshoot;
    } has;
} msg_distance_to_lane;
extern const message_type msg_distance_to_lane_type;

/* The verdict that a gap earns; without one, `clear`. */
typedef struct {
    /* A friend's gap to the lane. [length] */
    double closest_approach;
    /* A friend's body this near the lane blocks it. [length] Default 0.55 m. */
    double radius;
    /* A friend within this much more is grazed. [length] Default 0.45 m. */
    double graze_margin;
    /* Gives the unit of the defaults, and which way is up. Default "default". */
    msg_frame frame;
    struct {
        bool closest_approach;
        bool radius;
        bool graze_margin;
        bool frame;
    } has;
} msg_classify_lane;
extern const message_type msg_classify_lane_type;

/* The step that pivots a lane clear of a point. */
typedef struct {
    /* Where the lane starts. [length] */
    dvec3 muzzle;
    /* Where it is aimed. [length] */
    dvec3 target;
    /* The point to clear. [length] */
    dvec3 friend;
    /* A friend's body this near the lane blocks it. [length] Default 0.55 m. */
    double radius;
    /* Room to win beyond `radius`. [length] Default 0.3 m. */
    double clearance;
    /* Gives the unit of the defaults, and which way is up. Default "default". */
    msg_frame frame;
    struct {
        bool muzzle;
        bool target;
        bool friend;
        bool radius;
        bool clearance;
        bool frame;
    } has;
} msg_sidestep_offset;
extern const message_type msg_sidestep_offset_type;

/* Whether a gap crowds the muzzle. */
typedef struct {
    /* From the muzzle to a hull. [length] */
    double distance;
    /* 0 turns the rule off. [length] Default 0.9 m. */
    double clearance;
    /* Gives the unit of the defaults, and which way is up. Default "default". */
    msg_frame frame;
    struct {
        bool distance;
        bool clearance;
        bool frame;
    } has;
} msg_within_muzzle_clearance;
extern const message_type msg_within_muzzle_clearance_type;

/* When a friend will be out. */
typedef struct {
    /* A friend's gap to the lane. [length] */
    double closest_approach;
    /* How fast the gap grows. [length/s] */
    double rate;
    /* A friend's body this near the lane blocks it. [length] Default 0.55 m. */
    double radius;
    /* Gives the unit of the defaults, and which way is up. Default "default". */
    msg_frame frame;
    struct {
        bool closest_approach;
        bool rate;
        bool radius;
        bool frame;
    } has;
} msg_seconds_until_lane_clears;
extern const message_type msg_seconds_until_lane_clears_type;

/* A rule's answer. */
typedef struct {
    /* A vector. [length] */
    dvec3 value;
    struct {
        bool value;
    } has;
} msg_vector_value;
extern const message_type msg_vector_value_type;

/* A rule's answer. */
typedef struct {
    /* A verdict. */
    msg_verdict value;
    struct {
        bool value;
    } has;
} msg_verdict_value;
extern const message_type msg_verdict_value_type;

/* A rule's answer. */
typedef struct {
    /* Yes or no. */
    bool value;
    struct {
        bool value;
    } has;
} msg_bool_value;
extern const message_type msg_bool_value_type;

/* A rule's answer. */
typedef struct {
    /* 0 if outside already, -1 if never. [s] */
    double value;
    struct {
        bool value;
    } has;
} msg_seconds_value;
extern const message_type msg_seconds_value_type;

/* A point's place beside a lane. */
typedef struct {
    /* From the lane; absent outside its end planes. [length] */
    double value;
    /* From the muzzle, along the lane. [length] */
    double along;
    /* Whether it lies between the end planes. */
    bool in_lane;
    struct {
        bool value;
        bool along;
        bool in_lane;
    } has;
} msg_distance_value;
extern const message_type msg_distance_value_type;

/* Limits fixed in a world when it is created. */
typedef struct {
    /* Actors in a world. Default 4096. */
    int64_t max_actors;
    /* Obstacles in a world. Default 65536. */
    int64_t max_obstacles;
    /* Live bullets in a world. Default 262144. */
    int64_t max_bullets;
    /* Bullets that one shot's chain may make. Default 10000. */
    int64_t max_chain_bullets;
    /* Definitions that one arsenal adds. Default 65536. */
    int64_t max_definitions;
    /* Different names that a world meets in its life. Default 262144. */
    int64_t max_names;
    /* Bounces of one bullet; the next impact stops it. Default 1000. */
    int64_t max_bounces;
    /* Effects on one actor at a time. Default 32. */
    int64_t max_effects;
    /* Poses kept of one actor or obstacle for rewinding. Default 2048. */
    int64_t max_history;
    /* The longest tick, unless it is a resync. [s] Default 60. */
    double max_tick_seconds;
    /* The longest `lifetime`. [s] Default 60. */
    double max_bullet_seconds;
    /* Work in one tick: a flight's segment, a driven actor's step or a check is 1, an event 16.
     * Default 16000000. */
    int64_t max_tick_work;
    /* Work for the queries of one request. Default 4000000. */
    int64_t max_query_work;
    /* Work for the dry run of one flight check. Default 200000. */
    int64_t max_check_work;
    /* Memory for a world's retained events. Default 1048576. */
    int64_t max_event_bytes;
    /* Actors and walls that a world's bullets remember having met. Default 1048576. */
    int64_t max_hit_entries;
    /* Earlier arsenals that shots in flight keep. Default 256. */
    int64_t max_old_arsenals;
    struct {
        bool max_actors;
        bool max_obstacles;
        bool max_bullets;
        bool max_chain_bullets;
        bool max_definitions;
        bool max_names;
        bool max_bounces;
        bool max_effects;
        bool max_history;
        bool max_tick_seconds;
        bool max_bullet_seconds;
        bool max_tick_work;
        bool max_query_work;
        bool max_check_work;
        bool max_event_bytes;
        bool max_hit_entries;
        bool max_old_arsenals;
    } has;
} msg_sim_limits;
extern const message_type msg_sim_limits_type;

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
} msg_movement;
extern const message_type msg_movement_type;

/* Where a driven actor is. */
typedef struct {
    /* The actor. */
    int64_t id;
    /* Of the feet. [length] */
    dvec3 position;
    /* Now. [length/s] */
    dvec3 velocity;
    /* Whether it stands on something. */
    bool on_ground;
    struct {
        bool id;
        bool position;
        bool velocity;
        bool on_ground;
    } has;
} msg_driven_pose;
extern const message_type msg_driven_pose_type;

/* One daemon of several, and how to call it without a proxy. */
typedef struct {
    /* With a dot, it starts the `id` of each of its worlds. */
    const char *name;
    /* The URL that it advertises for HTTP. */
    const char *http;
    /* The URL that it advertises for nng. */
    const char *nng;
    struct {
        bool name;
        bool http;
        bool nng;
    } has;
} msg_node;
extern const message_type msg_node_type;

/* How long a daemon's worlds have to end. */
typedef struct {
    /* The daemon stops by then, whatever is left. [s] Default 3600. */
    double seconds;
    struct {
        bool seconds;
    } has;
} msg_drain;
extern const message_type msg_drain_type;

/* What a draining daemon waits for. */
typedef struct {
    /* Its worlds, now. */
    int64_t worlds;
    struct {
        bool worlds;
    } has;
} msg_drain_reply;
extern const message_type msg_drain_reply_type;

/* Why a request was refused (RFC 9457). */
typedef struct {
    /* The HTTP status, over nng too. */
    int64_t status;
    /* What a program should test, such as `not_found`. */
    const char *code;
    /* The code in words. */
    const char *title;
    /* What was wrong with this request. */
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
} msg_problem;
extern const message_type msg_problem_type;

typedef struct {
    msg_int_list *items;
    size_t count;
} msg_int_list_list;

/* A world's rules. */
typedef struct {
    /* Downwards. [length/s²] Default 9.81 m/s². */
    double gravity;
    /* Scales damage to friends. Default 1. */
    double friendly_fire;
    /* Scales damage to the attacker. Default 1. */
    double self_damage;
    /* The share of damage that armour takes. Default 0.66. */
    double armor_absorb;
    /* False: hits report damage and take no health. Default true. */
    bool track_health;
    /* The longest rewind. [s] Default 0.5. */
    double max_rewind;
    /* `fire` is accepted this long before the weapon is ready. [s] Default 0.05. */
    double fire_grace;
    /* A sudden move that is faster is a jump. [length/s] Default 100 m/s. */
    double teleport_speed;
    /* A prediction unfired for this long is denied. [s] Default 1. */
    double prediction_timeout;
    /* Groups of teams that are friends. */
    msg_int_list_list allies;
    /* The air's velocity, for bullets with `ballistics` or `drag`. [length/s] */
    dvec3 wind;
    struct {
        bool gravity;
        bool friendly_fire;
        bool self_damage;
        bool armor_absorb;
        bool track_health;
        bool max_rewind;
        bool fire_grace;
        bool teleport_speed;
        bool prediction_timeout;
        bool allies;
        bool wind;
    } has, unset;
} msg_rules;
extern const message_type msg_rules_type;

typedef struct {
    const char **items;
    size_t count;
} msg_name_list;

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
} msg_stock;
extern const message_type msg_stock_type;

typedef struct {
    const char *key;
    msg_stock value;
} msg_stock_entry;

/* Sorted by key, as strcmp orders them. */
typedef struct {
    msg_stock_entry *items;
    size_t count;
} msg_stock_map;

/* The held weapon, now. */
typedef struct {
    /* What it is doing. */
    msg_weapon_state state;
    /* Rounds in the magazine. */
    int64_t ammo;
    /* Spare rounds; -1 is endless. */
    int64_t reserve;
    /* How long a charge, or else a trigger, has been held. [s] */
    double held_for;
    /* Until its soonest mode could shoot; absent if none ever could. [s] */
    double ready_in;
    struct {
        bool state;
        bool ammo;
        bool reserve;
        bool held_for;
        bool ready_in;
    } has;
} msg_weapon_status;
extern const message_type msg_weapon_status_type;

/* A bone in model space: the frame's x, y and z, from the actor's feet. */
typedef struct {
    /* Of its origin. [length] Default [0, 0, 0] m. */
    dvec3 position;
    /* Turns the frame's axes into its own. Default [0, 0, 0, 1]. */
    dquat rotation;
    struct {
        bool position;
        bool rotation;
    } has;
} msg_bone;
extern const message_type msg_bone_type;

typedef struct {
    msg_bone *items;
    size_t count;
} msg_bone_list;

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
} msg_shield;
extern const message_type msg_shield_type;

/* An effect that is on an actor. */
typedef struct {
    /* The effect. */
    const char *name;
    /* Until it ends. [s] */
    double remaining;
    /* How many it has. */
    int64_t stacks;
    /* Who last applied it. */
    int64_t attacker;
    struct {
        bool name;
        bool remaining;
        bool stacks;
        bool attacker;
    } has;
} msg_active_effect;
extern const message_type msg_active_effect_type;

typedef struct {
    msg_active_effect *items;
    size_t count;
} msg_active_effect_list;

/* Someone who shoots or is shot. An entry creates the actor or updates the fields it names. */
typedef struct {
    /* Chosen by the caller. */
    int64_t id;
    /* For people to read. */
    const char *name;
    /* With none it is nobody's friend. */
    int64_t team;
    /* It has no client, so it gets no `prediction` events. Default false. */
    bool ai;
    /* Lane settings for this shooter. */
    msg_lane_overrides lane;
    /* How long ago its shots see the world, for lag compensation. [s] Default 0. */
    double rewind;
    /* Of the feet. [length] Default [0, 0, 0] m. */
    dvec3 position;
    /* It keeps this while it is given no position. [length/s] */
    dvec3 velocity;
    /* By default the frame's forward. [direction] */
    dvec3 aim;
    /* Turns its hitboxes; with none it faces its aim. */
    dquat rotation;
    /* Its hull and hitboxes. Default "human". */
    const char *body;
    /* Posed hitboxes, which replace the body's. */
    msg_shape_list shapes;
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
    msg_name_list weapons;
    /* The weapon in hand, at once and ready; at first, the first. */
    const char *held;
    /* Ammunition by weapon. */
    msg_stock_map inventory;
    /* Where shots leave: an offset from `position`, in world axes. [length] */
    dvec3 muzzle;
    /* Or [forward, right, up] from the eye. [length] */
    dvec3 muzzle_local;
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
    /* Taken from its last move. [length/s] */
    dvec3 derived_velocity;
    /* The held weapon, now. */
    msg_weapon_status weapon_status;
    /* The answer to its latest lane query. */
    msg_lane_result last_lane;
    /* The service moves it, as `move` commands tell it to. */
    bool driven;
    /* How it moves while it is driven. */
    msg_movement movement;
    /* Whether a driven actor stands on something. */
    bool on_ground;
    /* Its skeleton's pose, for shapes with a `bone`. */
    msg_bone_list bones;
    /* Damage scale by damage type; 1 if absent. */
    msg_real_map resist;
    /* The zones that armour covers from direct hits; absent is all. */
    msg_text_list armor_zones;
    /* It takes damage before armour and health do, and comes back. */
    msg_shield shield;
    /* Scales the spread of its shots, as for a crouch or a scope. */
    double spread_scale;
    /* Absent if it has none. */
    msg_active_effect_list effects;
    /* For its effects, if it is not 1. */
    double speed_scale;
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
        bool derived_velocity;
        bool weapon_status;
        bool last_lane;
        bool driven;
        bool movement;
        bool on_ground;
        bool bones;
        bool resist;
        bool armor_zones;
        bool shield;
        bool spread_scale;
        bool effects;
        bool speed_scale;
    } has, unset;
} msg_actor;
extern const message_type msg_actor_type;

typedef struct {
    msg_actor *items;
    size_t count;
} msg_actor_list;

/* A box by `min` and `max`; or a `half_size`, `mesh` or `shapes`, at `center` and `rotation`. */
typedef struct {
    /* Chosen by the caller. */
    int64_t id;
    /* Its least corner. [length] */
    dvec3 min;
    /* Its greatest corner. [length] */
    dvec3 max;
    /* A box's centre, or the origin of its `mesh` or `shapes`. [length] */
    dvec3 center;
    /* Half its extent on each axis. [length] */
    dvec3 half_size;
    /* Turns the frame's axes into its own. */
    dquat rotation;
    /* What it is made of, where its `mesh` does not say. */
    const char *material;
    /* It jumps to its new place instead of moving there. */
    bool teleport;
    /* An uploaded level to take as its shape, which it pins by digest. */
    const char *mesh;
    /* The level that `mesh` pinned. Sent back, it stands in for a name that has gone. */
    const char *mesh_digest;
    /* Solids, with offsets from `center`. */
    msg_shape_list shapes;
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
} msg_obstacle;
extern const message_type msg_obstacle_type;

typedef struct {
    msg_obstacle *items;
    size_t count;
} msg_obstacle_list;

/* A new world. */
typedef struct {
    /* Its id, after any `NODE.`; by default a fresh one. */
    const char *name;
    /* All of its randomness follows from this. Default 0. */
    int64_t seed;
    /* Where its clock starts. [s] Default 0. */
    double time;
    /* The unit and axes of everything sent and received. Default "default". */
    msg_frame frame;
    /* The level, which it pins by digest. */
    const char *level;
    /* Its rules. */
    msg_rules rules;
    /* Its lane settings. */
    msg_lane_settings lane;
    /* Adds definitions, or replaces them by name. */
    msg_arsenal arsenal;
    /* Actors to create or update. */
    msg_actor_list actors;
    /* Obstacles to create or update. */
    msg_obstacle_list obstacles;
    /* Ignored, so that a world that was read can be sent again. */
    const char *id;
    /* Ignored, so that a world that was read can be sent again. */
    int64_t epoch;
    /* Ignored, so that a world that was read can be sent again. */
    const char *hash;
    /* Ignored, so that a world that was read can be sent again. */
    const char *level_digest;
    /* Ignored, so that a world that was read can be sent again. */
    int64_t sim_version;
    /* Keep every change, for a replay. Default false. */
    bool record;
    /* Delete it once no call has named it for this long; 0 is never. [s] Default 0. */
    double idle_timeout;
    /* `realtime`: the daemon advances it, and callers cannot. Default "manual". */
    msg_clock_mode clock;
    /* Ticks a second under a `realtime` clock. [1/s] Default 60. */
    double tick_rate;
    /* Ignored. */
    msg_node node;
    /* Ignored. */
    msg_recording_state recording;
    struct {
        bool name;
        bool seed;
        bool time;
        bool frame;
        bool level;
        bool rules;
        bool lane;
        bool arsenal;
        bool actors;
        bool obstacles;
        bool id;
        bool epoch;
        bool hash;
        bool level_digest;
        bool sim_version;
        bool record;
        bool idle_timeout;
        bool clock;
        bool tick_rate;
        bool node;
        bool recording;
    } has;
} msg_world_create;
extern const message_type msg_world_create_type;

/* A world in brief, as its latest call left it. */
typedef struct {
    /* Its name in every call. */
    const char *id;
    /* Differs each time the world is replaced. */
    int64_t epoch;
    /* Its clock. [s] */
    double time;
    /* The unit and axes of everything sent and received. */
    msg_frame frame;
    /* The name that its level had. */
    const char *level;
    /* The level that it pinned. */
    const char *level_digest;
    /* Its actors. */
    int64_t actor_count;
    /* Its bullets in flight. */
    int64_t bullet_count;
    /* Rises with each release that can alter an outcome. */
    int64_t sim_version;
    /* It was set aside or cannot be written, and answers 503. */
    bool unavailable;
    /* The daemon that holds it, if that has a name or advertises a URL. */
    msg_node node;
    struct {
        bool id;
        bool epoch;
        bool time;
        bool frame;
        bool level;
        bool level_digest;
        bool actor_count;
        bool bullet_count;
        bool sim_version;
        bool unavailable;
        bool node;
    } has;
} msg_world_summary;
extern const message_type msg_world_summary_type;

typedef struct {
    msg_world_summary *items;
    size_t count;
} msg_world_summary_list;

/* The worlds. */
typedef struct {
    /* In order of id. */
    msg_world_summary_list worlds;
    struct {
        bool worlds;
    } has;
} msg_worlds_reply;
extern const message_type msg_worlds_reply_type;

/* A world as it is now. */
typedef struct {
    /* Its name in every call. */
    const char *id;
    /* Differs each time the world is replaced. */
    int64_t epoch;
    /* Its clock. [s] */
    double time;
    /* All of its randomness follows from this. Default 0. */
    int64_t seed;
    /* The unit and axes of everything sent and received. Default "default". */
    msg_frame frame;
    /* The level, which it pins by digest. */
    const char *level;
    /* The level that it pinned. */
    const char *level_digest;
    /* Its rules. */
    msg_rules rules;
    /* Its lane settings. */
    msg_lane_settings lane;
    /* In order of id. */
    msg_actor_list actors;
    /* In order of id. */
    msg_obstacle_list obstacles;
    /* Worlds that share it will behave the same, under one `sim_version`. */
    const char *hash;
    /* Rises with each release that can alter an outcome. */
    int64_t sim_version;
    /* How the daemon keeps it. */
    msg_hosting hosting;
    /* The daemon that holds it, if that has a name or advertises a URL. */
    msg_node node;
    /* Absent without `record`. */
    msg_recording_state recording;
    /* Its own definitions, as they were written. */
    msg_arsenal arsenal;
    struct {
        bool id;
        bool epoch;
        bool time;
        bool seed;
        bool frame;
        bool level;
        bool level_digest;
        bool rules;
        bool lane;
        bool actors;
        bool obstacles;
        bool hash;
        bool sim_version;
        bool hosting;
        bool node;
        bool recording;
        bool arsenal;
    } has;
} msg_world;
extern const message_type msg_world_type;

/* Changes to a running world. */
typedef struct {
    /* Merged into its rules. */
    msg_rules rules;
    /* Merged into its lane settings. */
    msg_lane_settings lane;
    /* Merged into its definitions. */
    msg_arsenal arsenal;
    /* Ignored, so that a world that was read can be sent again. */
    const char *id;
    /* Ignored, so that a world that was read can be sent again. */
    int64_t epoch;
    /* Ignored, so that a world that was read can be sent again. */
    const char *hash;
    /* Ignored, so that a world that was read can be sent again. */
    const char *level_digest;
    /* Ignored, so that a world that was read can be sent again. */
    int64_t sim_version;
    /* Ignored here. */
    int64_t seed;
    /* Ignored here. [s] */
    double time;
    /* Ignored here. */
    msg_frame frame;
    /* Ignored here. */
    const char *level;
    /* Ignored here. */
    msg_actor_list actors;
    /* Ignored here. */
    msg_obstacle_list obstacles;
    /* Ignored here. */
    bool record;
    /* Ignored here. [s] */
    double idle_timeout;
    /* Ignored here. */
    msg_clock_mode clock;
    /* Ignored here. [1/s] */
    double tick_rate;
    /* Ignored. */
    msg_node node;
    /* Ignored. */
    msg_recording_state recording;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    /* Only if this is still a view's `tuning_hash`; otherwise 409 `changed`. */
    const char *if_tuning_hash;
    struct {
        bool rules;
        bool lane;
        bool arsenal;
        bool id;
        bool epoch;
        bool hash;
        bool level_digest;
        bool sim_version;
        bool seed;
        bool time;
        bool frame;
        bool level;
        bool actors;
        bool obstacles;
        bool record;
        bool idle_timeout;
        bool clock;
        bool tick_rate;
        bool node;
        bool recording;
        bool if_epoch;
        bool if_tuning_hash;
    } has, unset;
} msg_world_update;
extern const message_type msg_world_update_type;

/* When a world may be deleted, and what is answered. */
typedef struct {
    /* Only if this is still its `hash`; otherwise 409 `changed`. */
    const char *if_hash;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    /* Answer faster, with no `hash`, actors or obstacles, and zeros for its `seed`, `rules` and
     * `lane`. Default false. */
    bool brief;
    struct {
        bool if_hash;
        bool if_epoch;
        bool brief;
    } has;
} msg_world_delete;
extern const message_type msg_world_delete_type;

/* What a command does. */
typedef enum {
    ACTION_PRESS,
    ACTION_RELEASE,
    ACTION_FIRE,
    ACTION_RELOAD,
    ACTION_SWITCH,
    ACTION_GIVE,
    ACTION_DAMAGE,
    ACTION_SPAWN,
    ACTION_MOVE,
    ACTION_DETONATE,
    ACTION_COUNT
} msg_action;
extern const char *const msg_action_names[ACTION_COUNT];

/* Something for an actor to do. */
typedef struct {
    /* Who does it. A `spawn` or a `detonate` needs none. */
    int64_t actor;
    /* What. A tick's commands must say. */
    msg_action action;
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
    dvec3 origin;
    /* Shoot this way instead of along the actor's aim. [direction] */
    dvec3 aim;
    /* Or at this place, allowing for gravity. [length] */
    dvec3 point;
    /* Or at this actor's centre, led and allowing for gravity. */
    int64_t target;
    /* The ballistic path to `point` or `target`. Default "low". */
    msg_arc arc;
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
    dvec3 direction;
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
} msg_command;
extern const message_type msg_command_type;

typedef struct {
    msg_command *items;
    size_t count;
} msg_command_list;

/* Whom does an actor see? */
typedef struct {
    /* Who looks. */
    int64_t actor;
    /* The whole angle of his cone of view. [degrees] Default 360. */
    double fov;
    /* How far he sees. [length] Default 1000 m. */
    double range;
    /* Which way he looks; by default along his aim. [direction] */
    dvec3 aim;
    /* Replaces his eye. [length] */
    dvec3 origin;
    struct {
        bool actor;
        bool fov;
        bool range;
        bool aim;
        bool origin;
    } has;
} msg_sight_query;
extern const message_type msg_sight_query_type;

typedef struct {
    msg_sight_query *items;
    size_t count;
} msg_sight_query_list;

/* What would a pull of the trigger do? */
typedef struct {
    /* Who would fire. */
    int64_t shooter;
    /* The actor to shoot at. Give this or `point`. */
    int64_t target;
    /* The place to shoot at. [length] */
    dvec3 point;
    /* Replaces the muzzle. [length] */
    dvec3 origin;
    /* By default the one held. */
    const char *weapon;
    /* The weapon's mode. Default 0. */
    int64_t mode;
    /* The ballistic path. Default "low". */
    msg_arc arc;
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
} msg_odds_query;
extern const message_type msg_odds_query_type;

typedef struct {
    msg_odds_query *items;
    size_t count;
} msg_odds_query_list;

/* Which of the bullets in flight will harm an actor? */
typedef struct {
    /* Who. */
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
} msg_threat_query;
extern const message_type msg_threat_query_type;

typedef struct {
    msg_threat_query *items;
    size_t count;
} msg_threat_query_list;

/* Poses and commands for one span of time. */
typedef struct {
    /* Advance to this time. [s] */
    double time;
    /* Or by this much. With neither, the clock stands. [s] */
    double dt;
    /* Actors to create or update. */
    msg_actor_list actors;
    /* Ids of actors that leave; unknown ones are ignored. */
    msg_int_list remove_actors;
    /* Obstacles to create or update. */
    msg_obstacle_list obstacles;
    /* Ids of obstacles that go; unknown ones are ignored. */
    msg_int_list remove_obstacles;
    /* Each runs at its `at`. */
    msg_command_list commands;
    /* Answered last. */
    msg_lane_query_list lanes;
    /* Return every event after this `seq`, not only this call's. */
    int64_t after;
    /* Jump the clock without simulating. Default false. */
    bool resync;
    /* The events that the reply carries; by default all. A set of 1 << msg_event_type. */
    uint32_t event_types;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    /* The clock is moved by other ticks, so a new place ends a move made since the last one, and
     * is no jump. A realtime world sets this itself. */
    bool continuous;
    /* Answered last. */
    msg_sight_query_list sights;
    /* Answered last. */
    msg_odds_query_list odds;
    /* Answered last. */
    msg_threat_query_list threats;
    /* Ids of actors whose health and weapon the reply tells. */
    msg_int_list statuses;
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
} msg_tick;
extern const message_type msg_tick_type;

/* Whether a command was taken. */
typedef struct {
    /* Whether it was. */
    bool accepted;
    /* Why it was not carried out; absent if it was. */
    msg_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    /* How long until the weapon can shoot, if it cannot now. [s] */
    double ready_in;
    /* For `lane_blocked`: what the check found. */
    msg_lane_result lane_result;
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
} msg_command_result;
extern const message_type msg_command_result_type;

typedef struct {
    msg_command_result *items;
    size_t count;
} msg_command_result_list;

/* An entry of a tick that was skipped. */
typedef struct {
    /* The JSON Pointer of the value at fault. */
    const char *pointer;
    /* Why. */
    msg_reason reason;
    /* What it may hold. */
    const char *detail;
    struct {
        bool pointer;
        bool reason;
        bool detail;
    } has;
} msg_rejection;
extern const message_type msg_rejection_type;

typedef struct {
    msg_rejection *items;
    size_t count;
} msg_rejection_list;

typedef struct {
    msg_driven_pose *items;
    size_t count;
} msg_driven_pose_list;

/* Someone who is seen. */
typedef struct {
    /* Who. */
    int64_t actor;
    /* From the eye to his centre. [length] */
    double distance;
    /* The share of him that shows. */
    double exposure;
    struct {
        bool actor;
        bool distance;
        bool exposure;
    } has;
} msg_sighting;
extern const message_type msg_sighting_type;

typedef struct {
    msg_sighting *items;
    size_t count;
} msg_sighting_list;

/* Whom an actor sees, or the `reason` for no answer. */
typedef struct {
    /* Living non-friends, nearest first. */
    msg_sighting_list seen;
    /* Why it was not carried out; absent if it was. */
    msg_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool seen;
        bool reason;
        bool detail;
    } has;
} msg_sight_result;
extern const message_type msg_sight_result_type;

typedef struct {
    msg_sight_result *items;
    size_t count;
} msg_sight_result_list;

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
    msg_reason reason;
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
} msg_odds_result;
extern const message_type msg_odds_result_type;

typedef struct {
    msg_odds_result *items;
    size_t count;
} msg_odds_result_list;

/* A hit that is coming. */
typedef struct {
    /* From now. [s] */
    double seconds;
    /* Before armour. */
    double damage;
    /* How he is hit. */
    msg_hit_kind kind;
    /* The bullet's definition. */
    const char *bullet;
    /* Absent for a child that has yet to be launched. */
    int64_t bullet_id;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* Who fired it. */
    int64_t attacker;
    /* The way that the hit will travel. [direction] */
    dvec3 direction;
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
} msg_threat;
extern const message_type msg_threat_type;

typedef struct {
    msg_threat *items;
    size_t count;
} msg_threat_list;

/* What is coming, or the `reason` for no answer. */
typedef struct {
    /* Soonest first. */
    msg_threat_list incoming;
    /* If anything is: a step after which nothing harms him; zero if none was found. [length] */
    dvec3 dodge;
    /* Why it was not carried out; absent if it was. */
    msg_reason reason;
    /* For an impossible value: which field, and what it may hold. */
    const char *detail;
    struct {
        bool incoming;
        bool dodge;
        bool reason;
        bool detail;
    } has;
} msg_threat_result;
extern const message_type msg_threat_result_type;

typedef struct {
    msg_threat_result *items;
    size_t count;
} msg_threat_result_list;

/* How an actor stands, or the `reason` for no answer. */
typedef struct {
    /* As given. */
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
    msg_reason reason;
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
} msg_actor_status;
extern const message_type msg_actor_status_type;

typedef struct {
    msg_actor_status *items;
    size_t count;
} msg_actor_status_list;

/* What happened in a tick. */
typedef struct {
    /* The clock now. [s] */
    double time;
    /* In order of `seq`. */
    msg_event_list events;
    /* One for each command, in order. */
    msg_command_result_list commands;
    /* One for each query, in order. */
    msg_lane_result_list lanes;
    /* Actor and obstacle entries that were skipped. */
    msg_rejection_list rejected;
    /* How many events after `after` are no longer retained. */
    int64_t missed;
    /* Of the world's latest event, carried or not: the next `after`. */
    int64_t seq;
    /* Of the driven actors, in order of id; absent if there are none. */
    msg_driven_pose_list poses;
    /* The world's: the next `if_epoch`. */
    int64_t epoch;
    /* One for each query, in order. */
    msg_sight_result_list sights;
    /* One for each query, in order. */
    msg_odds_result_list odds;
    /* One for each query, in order. */
    msg_threat_result_list threats;
    /* One for each id, in order, as the tick left them. */
    msg_actor_status_list statuses;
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
} msg_tick_reply;
extern const message_type msg_tick_reply_type;

/* One command's result and what it caused. */
typedef struct {
    /* Its result. */
    msg_command_result result;
    /* In order of `seq`. */
    msg_event_list events;
    struct {
        bool result;
        bool events;
    } has;
} msg_command_reply;
extern const message_type msg_command_reply_type;

/* A bullet in flight. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* The bullet's definition. */
    const char *bullet;
    /* Now. [length] */
    dvec3 position;
    /* Now. [length/s] */
    dvec3 velocity;
    /* Time since its launch, by which a late client fast-forwards. [s] */
    double age;
    /* The shot or spawn that began it. */
    int64_t shot_id;
    /* Who fired it. */
    int64_t owner;
    struct {
        bool bullet_id;
        bool bullet;
        bool position;
        bool velocity;
        bool age;
        bool shot_id;
        bool owner;
    } has;
} msg_live_bullet;
extern const message_type msg_live_bullet_type;

typedef struct {
    msg_live_bullet *items;
    size_t count;
} msg_live_bullet_list;

/* The bullets in flight. */
typedef struct {
    /* In order of `bullet_id`. */
    msg_live_bullet_list bullets;
    struct {
        bool bullets;
    } has;
} msg_bullets_reply;
extern const message_type msg_bullets_reply_type;

/* A ray, or with a radius a swept sphere. */
typedef struct {
    /* Where it starts. [length] */
    dvec3 origin;
    /* Which way it goes. [direction] */
    dvec3 direction;
    /* How far. [length] Default 1000 m. */
    double range;
    /* Of the sphere. [length] Default 0 m. */
    double radius;
    /* See actors and obstacles as they were this long ago. [s] Default 0. */
    double rewind;
    /* Actors to leave out. */
    msg_int_list ignore;
    /* What it can meet. A set of 1 << msg_layer. Default ["map", "actors"]. */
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
} msg_ray;
extern const message_type msg_ray_type;

typedef struct {
    msg_ray *items;
    size_t count;
} msg_ray_list;

/* Rays, which harm nobody. */
typedef struct {
    /* Each is answered alone. */
    msg_ray_list rays;
    struct {
        bool rays;
    } has;
} msg_trace;
extern const message_type msg_trace_type;

/* What a ray met. */
typedef enum {
    TRACE_KIND_NONE,
    TRACE_KIND_MAP,
    TRACE_KIND_ACTOR,
    TRACE_KIND_COUNT
} msg_trace_kind;
extern const char *const msg_trace_kind_names[TRACE_KIND_COUNT];

/* The first thing that a ray met. */
typedef struct {
    /* What it was. */
    msg_trace_kind kind;
    /* How far the ray, or the sphere's centre, went. [length] */
    double distance;
    /* The point touched. [length] */
    dvec3 position;
    /* Facing the ray. [direction] */
    dvec3 normal;
    /* The surface's material, if it has one. */
    const char *material;
    /* The obstacle, if it was not the level. */
    int64_t obstacle;
    /* The actor. */
    int64_t actor;
    /* Where on the actor. */
    const char *zone;
    /* Why it was not carried out; absent if it was. */
    msg_reason reason;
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
} msg_ray_hit;
extern const message_type msg_ray_hit_type;

typedef struct {
    msg_ray_hit *items;
    size_t count;
} msg_ray_hit_list;

/* What the rays met. */
typedef struct {
    /* One for each ray, in order. */
    msg_ray_hit_list hits;
    struct {
        bool hits;
    } has;
} msg_trace_reply;
extern const message_type msg_trace_reply_type;

/* Sight queries. */
typedef struct {
    /* Each is answered alone. */
    msg_sight_query_list sights;
    struct {
        bool sights;
    } has;
} msg_sight;
extern const message_type msg_sight_type;

/* Who is seen. */
typedef struct {
    /* One for each query, in order. */
    msg_sight_result_list sights;
    struct {
        bool sights;
    } has;
} msg_sight_reply;
extern const message_type msg_sight_reply_type;

/* Odds queries. */
typedef struct {
    /* Each is answered alone. */
    msg_odds_query_list odds;
    struct {
        bool odds;
    } has;
} msg_odds;
extern const message_type msg_odds_type;

/* The odds. */
typedef struct {
    /* One for each query, in order. */
    msg_odds_result_list odds;
    struct {
        bool odds;
    } has;
} msg_odds_reply;
extern const message_type msg_odds_reply_type;

/* Threat queries. */
typedef struct {
    /* Each is answered alone. */
    msg_threat_query_list threats;
    struct {
        bool threats;
    } has;
} msg_threats;
extern const message_type msg_threats_type;

/* What is coming. */
typedef struct {
    /* One for each query, in order. */
    msg_threat_result_list threats;
    struct {
        bool threats;
    } has;
} msg_threats_reply;
extern const message_type msg_threats_reply_type;

/* Lane queries. */
typedef struct {
    /* Queries that got a verdict. */
    int64_t checks;
    /* Verdicts of `clear`. */
    int64_t clear;
    /* Verdicts of `grazing`. */
    int64_t grazing;
    /* Verdicts of `blocked_by_friendly`. */
    int64_t blocked_by_friendly;
    /* Verdicts of `blocked_by_geometry`. */
    int64_t blocked_by_geometry;
    /* Verdicts of `muzzle_blocked`. */
    int64_t muzzle_blocked;
    /* Checks that traced the map. */
    int64_t traces;
    /* Checks that the budget denied a trace. */
    int64_t without_trace;
    /* Checks that reused the map's answer. */
    int64_t cache_hits;
    /* Actors with a team, now. */
    int64_t registered;
    struct {
        bool checks;
        bool clear;
        bool grazing;
        bool blocked_by_friendly;
        bool blocked_by_geometry;
        bool muzzle_blocked;
        bool traces;
        bool without_trace;
        bool cache_hits;
        bool registered;
    } has;
} msg_lane_stats;
extern const message_type msg_lane_stats_type;

/* Bullets. */
typedef struct {
    /* Bullets in flight, now. */
    int64_t live;
    /* Bullets launched. */
    int64_t spawned;
    /* Launches that took a pooled bullet. */
    int64_t reused;
    /* Launches lost to a limit. */
    int64_t dropped;
    struct {
        bool live;
        bool spawned;
        bool reused;
        bool dropped;
    } has;
} msg_bullet_stats;
extern const message_type msg_bullet_stats_type;

/* Counts since the start, unless they say now. */
typedef struct {
    /* Lane queries. */
    msg_lane_stats lanes;
    /* Shots fired. */
    int64_t shots;
    /* Shots that `only_if_clear` withheld. */
    int64_t shots_held;
    /* Hits on actors. */
    int64_t hits;
    /* Hits on friends by attacks that do damage. */
    int64_t friendly_hits;
    /* Friends harmed by a shot that had passed its check. */
    int64_t friendly_hits_after_clear;
    /* Deaths. */
    int64_t deaths;
    /* Bullets. */
    msg_bullet_stats bullets;
    /* Actors, now. */
    int64_t actors;
    /* Ticks run. */
    int64_t ticks;
    /* Events raised. */
    int64_t events;
    /* Limits reached while simulating. */
    int64_t overloads;
    struct {
        bool lanes;
        bool shots;
        bool shots_held;
        bool hits;
        bool friendly_hits;
        bool friendly_hits_after_clear;
        bool deaths;
        bool bullets;
        bool actors;
        bool ticks;
        bool events;
        bool overloads;
    } has;
} msg_stats;
extern const message_type msg_stats_type;

/* A mesh file's unit and axes. */
typedef enum {
    FILE_FRAME_GLTF,
    FILE_FRAME_DEFAULT,
    FILE_FRAME_UNREAL,
    FILE_FRAME_UNITY,
    FILE_FRAME_GODOT,
    FILE_FRAME_QUAKE,
    FILE_FRAME_BLENDER,
    FILE_FRAME_COUNT
} msg_file_frame;
extern const char *const msg_file_frame_names[FILE_FRAME_COUNT];

/* How to take a mesh file. */
typedef struct {
    /* The level's name. */
    const char *name;
    /* The level's, which the worlds that use it must have. Default "default". */
    msg_frame frame;
    /* The file's. By default glTF lands where the engine shows it, and OBJ is in `frame`. */
    msg_file_frame from;
    /* Only nodes with these names: patterns between commas. */
    const char *include;
    /* No nodes with these names: patterns between commas. */
    const char *exclude;
    /* Takes every mesh as it was modelled, and glTF `from` its own axes. Default false. */
    bool raw;
    struct {
        bool name;
        bool frame;
        bool from;
        bool include;
        bool exclude;
        bool raw;
    } has;
} msg_level_upload;
extern const message_type msg_level_upload_type;

/* A box along the axes. */
typedef struct {
    /* Its least corner. [length] */
    dvec3 min;
    /* Its greatest corner. [length] */
    dvec3 max;
    struct {
        bool min;
        bool max;
    } has;
} msg_bounds;
extern const message_type msg_bounds_type;

/* Why a node's geometry is no part of a level. */
typedef enum {
    OMISSION_EXCLUDED,
    OMISSION_NOT_INCLUDED,
    OMISSION_HELPER,
    OMISSION_HIDDEN,
    OMISSION_REPLACED,
    OMISSION_NOT_COLLISION,
    OMISSION_COUNT
} msg_omission;
extern const char *const msg_omission_names[OMISSION_COUNT];

/* A node, object or group whose geometry was not taken. */
typedef struct {
    /* Its name in the file, or its path in glTF if it has none. */
    const char *name;
    /* The rule that left it out. */
    msg_omission why;
    struct {
        bool name;
        bool why;
    } has;
} msg_left_out;
extern const message_type msg_left_out_type;

typedef struct {
    msg_left_out *items;
    size_t count;
} msg_left_out_list;

/* A static mesh that worlds share. */
typedef struct {
    /* The level's name. */
    const char *name;
    /* Names its geometry and frame, in hexadecimal. */
    const char *digest;
    /* Triangles kept. */
    int64_t triangles;
    /* Triangles without area, which were left out. */
    int64_t degenerate;
    /* Around every triangle. */
    msg_bounds bounds;
    /* The material names that the file uses. */
    msg_text_list materials;
    /* The unit and axes of the level, and of its worlds. */
    msg_frame frame;
    /* In the reply to an upload: the first 1,000. */
    msg_left_out_list left_out;
    /* In the reply to an upload: how many there were. */
    int64_t left_out_count;
    struct {
        bool name;
        bool digest;
        bool triangles;
        bool degenerate;
        bool bounds;
        bool materials;
        bool frame;
        bool left_out;
        bool left_out_count;
    } has;
} msg_level;
extern const message_type msg_level_type;

typedef struct {
    msg_level *items;
    size_t count;
} msg_level_list;

/* The levels. */
typedef struct {
    /* In order of name. */
    msg_level_list levels;
    struct {
        bool levels;
    } has;
} msg_levels_reply;
extern const message_type msg_levels_reply_type;

/* Which level. */
typedef struct {
    /* The level's name. */
    const char *name;
    struct {
        bool name;
    } has;
} msg_level_query;
extern const message_type msg_level_query_type;

/* Memory, now. */
typedef struct {
    /* Held for worlds, levels and calls. [bytes] */
    int64_t allocated_bytes;
    /* The whole process, as the system counts it. [bytes] */
    int64_t resident_bytes;
    struct {
        bool allocated_bytes;
        bool resident_bytes;
    } has;
} msg_memory_stats;
extern const message_type msg_memory_stats_type;

/* Totals over all worlds, deleted ones included. */
typedef struct {
    /* As in a world's dump. */
    msg_stats stats;
    /* Worlds, now. */
    int64_t worlds;
    /* Named levels, now. */
    int64_t levels;
    /* Memory, now. */
    msg_memory_stats memory;
    struct {
        bool stats;
        bool worlds;
        bool levels;
        bool memory;
    } has;
} msg_process_dump;
extern const message_type msg_process_dump_type;

/* Limits of the whole daemon. */
typedef struct {
    /* The size of a request. [bytes] Default 4194304. */
    int64_t max_request_bytes;
    /* The size of an uploaded file. [bytes] Default 268435456. */
    int64_t max_file_bytes;
    /* Triangles in a level. Default 5000000. */
    int64_t max_triangles;
    /* Worlds at a time. Default 4096. */
    int64_t max_worlds;
    /* Named levels at a time. Default 1024. */
    int64_t max_levels;
    /* Calls that wait for one world, or for one key. Default 64. */
    int64_t max_queued_calls;
    /* Connections to each transport. Default 1024. */
    int64_t max_connections;
    /* How long a client may trickle, leave an answer unread, or idle over HTTP. Default 60. */
    int64_t max_stall_seconds;
    /* Idempotency keys that a world, or the process, keeps with their answers. Default 1024. */
    int64_t max_keys;
    /* The length of an idempotency key. [bytes] Default 255. */
    int64_t max_key_bytes;
    /* The answers kept for those keys. [bytes] Default 1048576. */
    int64_t max_answer_bytes;
    /* Changes in a journal before a snapshot replaces them. [bytes] Default 4194304. */
    int64_t max_journal_bytes;
    /* The compressed size at which a recording stops. [bytes] Default 2147483648. */
    int64_t max_recording_bytes;
    /* Ticks in one batch. Default 16384. */
    int64_t max_batch_ticks;
    /* The size of a batch's reply past which no tick starts. [bytes] Default 268435456. */
    int64_t max_batch_bytes;
    /* Open event streams, and likewise nng subscribers. Default 256. */
    int64_t max_streams;
    /* Memory for the events that a world's streams have yet to send. [bytes] Default 4194304. */
    int64_t max_stream_bytes;
    /* Memory for the events that wait to be published. [bytes] Default 33554432. */
    int64_t max_pub_bytes;
    /* Messages that wait for one nng subscriber. Default 4096. */
    int64_t max_pub_messages;
    /* How long a listener goes without a sign of life. [s] Default 5. */
    double max_silence_seconds;
    /* The memory budget. 0 is half of what the system allows. [bytes] Default 0. */
    int64_t max_memory_bytes;
    /* How deep a request's arrays and objects nest. Default 64. */
    int64_t max_json_depth;
    /* Objects in a request's JSON. Default 131072. */
    int64_t max_json_objects;
    /* Values of any kind in a request's JSON. Default 1048576. */
    int64_t max_json_values;
    /* How long SIGTERM drains before the stop; 0 is not at all. [s] Default 0. */
    double max_drain_seconds;
    /* Threads to which the workers grow while all are busy. Default 256. */
    int64_t max_threads;
    /* Older keys, of which it is still known that they have run. Default 65536. */
    int64_t max_key_digests;
    /* Processor time that a journal's changes took, before a snapshot replaces them. [s] Default
     * 0.5. */
    double max_replay_seconds;
    /* The CPU time of one call, or of one tick of a realtime clock. [s] Default 1.5. */
    double max_cpu_seconds;
    struct {
        bool max_request_bytes;
        bool max_file_bytes;
        bool max_triangles;
        bool max_worlds;
        bool max_levels;
        bool max_queued_calls;
        bool max_connections;
        bool max_stall_seconds;
        bool max_keys;
        bool max_key_bytes;
        bool max_answer_bytes;
        bool max_journal_bytes;
        bool max_recording_bytes;
        bool max_batch_ticks;
        bool max_batch_bytes;
        bool max_streams;
        bool max_stream_bytes;
        bool max_pub_bytes;
        bool max_pub_messages;
        bool max_silence_seconds;
        bool max_memory_bytes;
        bool max_json_depth;
        bool max_json_objects;
        bool max_json_values;
        bool max_drain_seconds;
        bool max_threads;
        bool max_key_digests;
        bool max_replay_seconds;
        bool max_cpu_seconds;
    } has;
} msg_process_limits;
extern const message_type msg_process_limits_type;

/* Every limit. The flag `--max-worlds` sets `max_worlds`, and so on. */
typedef struct {
    /* Of the daemon. */
    msg_process_limits process;
    /* Of each world. */
    msg_sim_limits world;
    struct {
        bool process;
        bool world;
    } has;
} msg_limits;
extern const message_type msg_limits_type;

/* What is running. */
typedef struct {
    /* Always `downrange`. */
    const char *name;
    /* The release. */
    const char *version;
    /* Threads kept ready for calls, batches and recovery. */
    int64_t workers;
    /* As set at start-up. */
    msg_limits limits;
    /* Rises with each release that can alter an outcome. */
    int64_t sim_version;
    /* Absent if everything is in memory. */
    msg_fsync fsync;
    /* Absent if it has no name and advertises no URL. */
    msg_node node;
    /* It takes no new world, and stops with its last. */
    bool draining;
    struct {
        bool name;
        bool version;
        bool workers;
        bool limits;
        bool sim_version;
        bool fsync;
        bool node;
        bool draining;
    } has;
} msg_info;
extern const message_type msg_info_type;

/* A probe's answer. */
typedef struct {
    /* Always `ok`. */
    const char *status;
    struct {
        bool status;
    } has;
} msg_health;
extern const message_type msg_health_type;

/* A tick, and the world that it is for. */
typedef struct {
    /* The world's `id`. */
    const char *world;
    /* Advance to this time. [s] */
    double time;
    /* Or by this much. With neither, the clock stands. [s] */
    double dt;
    /* Actors to create or update. */
    msg_actor_list actors;
    /* Ids of actors that leave; unknown ones are ignored. */
    msg_int_list remove_actors;
    /* Obstacles to create or update. */
    msg_obstacle_list obstacles;
    /* Ids of obstacles that go; unknown ones are ignored. */
    msg_int_list remove_obstacles;
    /* Each runs at its `at`. */
    msg_command_list commands;
    /* Answered last. */
    msg_lane_query_list lanes;
    /* Return every event after this `seq`, not only this call's. */
    int64_t after;
    /* Jump the clock without simulating. Default false. */
    bool resync;
    /* The events that the reply carries; by default all. A set of 1 << msg_event_type. */
    uint32_t event_types;
    /* Only if this is still the world's `epoch`; otherwise 409 `replaced`. */
    int64_t if_epoch;
    /* The clock is moved by other ticks, so a new place ends a move made since the last one, and
     * is no jump. A realtime world sets this itself. */
    bool continuous;
    /* Answered last. */
    msg_sight_query_list sights;
    /* Answered last. */
    msg_odds_query_list odds;
    /* Answered last. */
    msg_threat_query_list threats;
    /* Ids of actors whose health and weapon the reply tells. */
    msg_int_list statuses;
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
} msg_batch_tick;
extern const message_type msg_batch_tick_type;

typedef struct {
    msg_batch_tick *items;
    size_t count;
} msg_batch_tick_list;

/* Ticks for any number of worlds. */
typedef struct {
    /* Those for one world run in order. */
    msg_batch_tick_list ticks;
    struct {
        bool ticks;
    } has;
} msg_ticks;
extern const message_type msg_ticks_type;

/* What a call of its own would have answered. */
typedef struct {
    /* As given. */
    const char *world;
    /* If the tick ran. */
    msg_tick_reply result;
    /* If it was refused. A `pointer` starts inside the item. */
    msg_problem error;
    struct {
        bool world;
        bool result;
        bool error;
    } has;
} msg_batch_outcome;
extern const message_type msg_batch_outcome_type;

typedef struct {
    msg_batch_outcome *items;
    size_t count;
} msg_batch_outcome_list;

/* What happened in each tick. */
typedef struct {
    /* One for each item, in order. */
    msg_batch_outcome_list ticks;
    struct {
        bool ticks;
    } has;
} msg_ticks_reply;
extern const message_type msg_ticks_reply_type;

/* Where a stream begins. */
typedef struct {
    /* After this `seq`; by default now. `Last-Event-ID` overrules it. */
    int64_t after;
    struct {
        bool after;
    } has;
} msg_stream_query;
extern const message_type msg_stream_query_type;

/* What to look at. */
typedef struct {
    /* Return the events after this `seq`. */
    int64_t after;
    /* Only the latest, if there are more. Default 1000. */
    int64_t max_events;
    /* Only some, if there are more. Default 5000. */
    int64_t max_bullets;
    /* Record the lanes that anyone checks in the next 10 seconds. Default false. */
    bool record_lanes;
    /* Return the recorded lanes after this `lane_seq`. Default 0. */
    int64_t lanes_after;
    /* Queries that are neither counted, cached, rationed nor recorded. */
    msg_lane_query_list lanes;
    /* A `fire` or `spawn` command to preview. */
    msg_command preview;
    /* Whether to return the arsenal. Default false. */
    bool arsenal;
    /* Record the rewound hits of the next 10 seconds. Default false. */
    bool record_rewinds;
    /* Return the recorded hits after this `rewind_seq`. Default 0. */
    int64_t rewinds_after;
    struct {
        bool after;
        bool max_events;
        bool max_bullets;
        bool record_lanes;
        bool lanes_after;
        bool lanes;
        bool preview;
        bool arsenal;
        bool record_rewinds;
        bool rewinds_after;
    } has;
} msg_view;
extern const message_type msg_view_type;

/* A frame's directions and unit. */
typedef struct {
    /* Where a new actor aims. [direction] */
    dvec3 forward;
    /* On his right hand. [direction] */
    dvec3 right;
    /* Against gravity. [direction] */
    dvec3 up;
    /* Units in a metre. */
    double per_metre;
    struct {
        bool forward;
        bool right;
        bool up;
        bool per_metre;
    } has;
} msg_axes;
extern const message_type msg_axes_type;

/* An actor's upright capsule, and his hitboxes. */
typedef struct {
    /* Its radius. [length] */
    double radius;
    /* From the feet. [length] */
    double height;
    /* The height of the eye. [length] */
    double eye;
    /* Posed, in the world's x, y and z, with no `bone`. A box's `half_size` is along the x, y
     * and z that its `rotation` turns. */
    msg_shape_list hitboxes;
    struct {
        bool radius;
        bool height;
        bool eye;
        bool hitboxes;
    } has;
} msg_hull_view;
extern const message_type msg_hull_view_type;

typedef struct {
    msg_hull_view *items;
    size_t count;
} msg_hull_view_list;

/* A bullet in flight, for drawing. */
typedef struct {
    /* Never reused. */
    int64_t bullet_id;
    /* Now. [length] */
    dvec3 position;
    /* Now. [length/s] */
    dvec3 velocity;
    /* Of the sphere that hits actors, now. [length] */
    double radius;
    /* True if it is smoke. */
    bool blocks_sight;
    struct {
        bool bullet_id;
        bool position;
        bool velocity;
        bool radius;
        bool blocks_sight;
    } has;
} msg_bullet_view;
extern const message_type msg_bullet_view_type;

typedef struct {
    msg_bullet_view *items;
    size_t count;
} msg_bullet_view_list;

typedef struct {
    dvec3 *items;
    size_t count;
} msg_vec3_list;

/* A friend near a lane. */
typedef struct {
    /* Who. */
    int64_t actor;
    /* Of his feet, when the lane was checked. [length] */
    dvec3 position;
    /* And at the end of the lookahead. [length] */
    dvec3 projected;
    /* His least gap to the lane; absent if he is in danger only beyond its ends. [length] */
    double closest_approach;
    struct {
        bool actor;
        bool position;
        bool projected;
        bool closest_approach;
    } has;
} msg_friend_view;
extern const message_type msg_friend_view_type;

typedef struct {
    msg_friend_view *items;
    size_t count;
} msg_friend_view_list;

/* A lane as it was checked. */
typedef struct {
    /* When. [s] */
    double time;
    /* Who would fire. */
    int64_t shooter;
    /* At whom, if at an actor. */
    int64_t target;
    /* With what. */
    const char *weapon;
    /* Whether it followed the weapon's real shot. */
    bool flight;
    /* Whether a shot hung on it, and not a query. */
    bool only_if_clear;
    /* Whether the query gave an `origin`. */
    bool elsewhere;
    /* Its corners from the muzzle on, with `overshoot`; none if there is no verdict. [length] */
    msg_vec3_list path;
    /* As it applied. [length] */
    double radius;
    /* As it applied. [length] */
    double graze_margin;
    /* What spread adds to both, for each unit of path. */
    double flare;
    /* As it applied. [s] */
    double lookahead;
    /* The answer. */
    msg_lane_result result;
    /* The blocker, then the nearest: 6 at most. */
    msg_friend_view_list friends;
    /* Why `fire` would be refused, whatever the lane. Only in the answer to a query about the
     * held weapon. */
    msg_reason not_ready;
    /* How long that lasts, if it ends by itself. [s] */
    double ready_in;
    struct {
        bool time;
        bool shooter;
        bool target;
        bool weapon;
        bool flight;
        bool only_if_clear;
        bool elsewhere;
        bool path;
        bool radius;
        bool graze_margin;
        bool flare;
        bool lookahead;
        bool result;
        bool friends;
        bool not_ready;
        bool ready_in;
    } has;
} msg_lane_view;
extern const message_type msg_lane_view_type;

typedef struct {
    msg_lane_view *items;
    size_t count;
} msg_lane_view_list;

/* An obstacle where it stands. */
typedef struct {
    /* Which. */
    int64_t id;
    /* Of a box, or the origin of a mesh or of shapes. [length] */
    dvec3 center;
    /* Of a mesh. */
    dquat rotation;
    /* Its mesh, if it has one. */
    const char *mesh_digest;
    /* Posed, as `hitboxes` are. */
    msg_shape_list solids;
    struct {
        bool id;
        bool center;
        bool rotation;
        bool mesh_digest;
        bool solids;
    } has;
} msg_obstacle_view;
extern const message_type msg_obstacle_view_type;

typedef struct {
    msg_obstacle_view *items;
    size_t count;
} msg_obstacle_view_list;

/* A victim, and the movers near the shot, at one time. */
typedef struct {
    /* Of his feet. [length] */
    dvec3 position;
    /* His hitboxes, or else his hull. */
    msg_shape_list solids;
    /* Obstacles that moved, came or went between the two times: the nearest 8 within 10 m of the
     * shot. */
    msg_obstacle_view_list movers;
    struct {
        bool position;
        bool solids;
        bool movers;
    } has;
} msg_scene_view;
extern const message_type msg_scene_view_type;

/* What lag compensation did for the hits on one victim. */
typedef struct {
    /* Of the `hit` events. [s] */
    double time;
    /* Theirs. */
    int64_t attacker;
    /* Theirs. */
    int64_t victim;
    /* Theirs. [s] */
    double rewind;
    /* As the shot met them, `rewind` before `time`. */
    msg_scene_view seen;
    /* As they were at `time`. */
    msg_scene_view actual;
    struct {
        bool time;
        bool attacker;
        bool victim;
        bool rewind;
        bool seen;
        bool actual;
    } has;
} msg_rewind_view;
extern const message_type msg_rewind_view_type;

typedef struct {
    msg_rewind_view *items;
    size_t count;
} msg_rewind_view_list;

/* A world at one moment. */
typedef struct {
    /* Without its `hash`. */
    msg_world world;
    /* Of its frame. */
    msg_axes axes;
    /* One for each of its actors, in order. */
    msg_hull_view_list hulls;
    /* In no order. */
    msg_bullet_view_list bullets;
    /* In order of `seq`. */
    msg_event_list events;
    /* How many events after `after` are left out. */
    int64_t missed;
    /* Of the latest event: the next `after`. */
    int64_t seq;
    /* Oldest first; the latest 1,024 at most. */
    msg_lane_view_list recorded_lanes;
    /* How many have been recorded: the next `lanes_after`. */
    int64_t lane_seq;
    /* One for each query, in order. */
    msg_lane_view_list lanes;
    /* As in its dump. */
    msg_stats stats;
    /* If it was asked for. */
    msg_command_reply preview;
    /* If it was asked for. */
    msg_arsenal arsenal;
    /* Those that are a `mesh` or `shapes`. */
    msg_obstacle_view_list obstacles;
    /* Oldest first; the latest 64 at most. */
    msg_rewind_view_list rewinds;
    /* How many have been recorded: the next `rewinds_after`. */
    int64_t rewind_seq;
    /* With `arsenal`: a hash of that, the rules and the lane settings. */
    const char *tuning_hash;
    struct {
        bool world;
        bool axes;
        bool hulls;
        bool bullets;
        bool events;
        bool missed;
        bool seq;
        bool recorded_lanes;
        bool lane_seq;
        bool lanes;
        bool stats;
        bool preview;
        bool arsenal;
        bool obstacles;
        bool rewinds;
        bool rewind_seq;
        bool tuning_hash;
    } has;
} msg_view_reply;
extern const message_type msg_view_reply_type;

/* Which of a world's meshes. */
typedef struct {
    /* An obstacle's `mesh_digest`; by default the world's level. */
    const char *digest;
    struct {
        bool digest;
    } has;
} msg_mesh_query;
extern const message_type msg_mesh_query_type;

/* A part of the inspector. */
typedef struct {
    /* Its name. */
    const char *file;
    struct {
        bool file;
    } has;
} msg_page_file;
extern const message_type msg_page_file_type;

/* Whose side someone is on. */
typedef struct {
    /* 0 for a shot without an owner, or whose owner has left. */
    int64_t id;
    /* 0 if on foot. */
    int64_t mount;
    /* If it has one. */
    int64_t team;
    /* Without one it is nobody's friend. */
    bool has_team;
    struct {
        bool id;
        bool mount;
        bool team;
        bool has_team;
    } has;
} msg_saved_allegiance;
extern const message_type msg_saved_allegiance_type;

/* A hitbox. */
typedef struct {
    /* One end of a capsule, or a box's centre: [forward, right, up]. */
    dvec3 a;
    /* The other end, or the box's half size. */
    dvec3 b;
    /* Of a capsule. A sphere is one whose ends are equal. */
    double radius;
    /* Otherwise it is a capsule. */
    bool is_box;
    /* What a hit here is called. */
    const char *zone;
    /* Of a box, about its centre. Default [0, 0, 0, 1]. */
    dquat rotation;
    /* What its offsets count from; -1 is the feet. Default -1. */
    int64_t bone;
    /* Of a direct hit here. Default 1. */
    double damage_scale;
    struct {
        bool a;
        bool b;
        bool radius;
        bool is_box;
        bool zone;
        bool rotation;
        bool bone;
        bool damage_scale;
    } has;
} msg_saved_hitbox;
extern const message_type msg_saved_hitbox_type;

/* A place and a rotation. */
typedef struct {
    /* Of its origin. */
    dvec3 position;
    /* Of unit length. */
    dquat rotation;
    struct {
        bool position;
        bool rotation;
    } has;
} msg_saved_transform;
extern const message_type msg_saved_transform_type;

typedef struct {
    msg_saved_hitbox *items;
    size_t count;
} msg_saved_hitbox_list;

typedef struct {
    msg_saved_transform *items;
    size_t count;
} msg_saved_transform_list;

/* An actor's form at one moment. */
typedef struct {
    /* Of the feet. In a keyframe, only if the actor has no `waypoints`. */
    dvec3 position;
    /* Of unit length. */
    dvec3 aim;
    /* Absent if it faces its aim. */
    dquat rotation;
    /* Of the capsule. */
    double radius;
    /* From the feet. */
    double height;
    /* A hit below this height is on the legs. */
    double legs_below;
    /* A hit above this height is on the head. */
    double head_above;
    /* Its hitboxes came from the game, and not from its body. */
    bool is_posed;
    /* None if they are the same as before. */
    msg_saved_hitbox_list hitboxes;
    /* They are the previous keyframe's; the first, the actor's. */
    bool same_hitboxes;
    /* In model space. */
    msg_saved_transform_list bones;
    struct {
        bool position;
        bool aim;
        bool rotation;
        bool radius;
        bool height;
        bool legs_below;
        bool head_above;
        bool is_posed;
        bool hitboxes;
        bool same_hitboxes;
        bool bones;
    } has;
} msg_saved_pose;
extern const message_type msg_saved_pose_type;

/* A past pose. */
typedef struct {
    /* When. */
    int64_t time_ns;
    /* What. */
    msg_saved_pose pose;
    struct {
        bool time_ns;
        bool pose;
    } has;
} msg_saved_keyframe;
extern const message_type msg_saved_keyframe_type;

/* A past position. */
typedef struct {
    /* When. */
    int64_t time_ns;
    /* Of the feet. */
    dvec3 position;
    struct {
        bool time_ns;
        bool position;
    } has;
} msg_saved_waypoint;
extern const message_type msg_saved_waypoint_type;

/* What a press asked for. */
typedef struct {
    /* Which of the others says where to shoot. */
    int64_t aim;
    /* For a point or a target. */
    msg_arc arc;
    /* The direction or the point. */
    dvec3 vector;
    /* An actor, or 0. */
    int64_t target;
    /* Whom to home on, or 0. */
    int64_t lock;
    /* A pending prediction's serial, or 0. */
    int64_t prediction;
    /* Negative for the actor's own. */
    int64_t rewind_ns;
    /* Each shot needs a flight check. */
    bool only_if_clear;
    /* Of the target, or NULL for its centre. */
    const char *zone;
    /* A withheld shot says how long to wait and where to step. */
    bool wants_advice;
    struct {
        bool aim;
        bool arc;
        bool vector;
        bool target;
        bool lock;
        bool prediction;
        bool rewind_ns;
        bool only_if_clear;
        bool zone;
        bool wants_advice;
    } has;
} msg_saved_shot_options;
extern const message_type msg_saved_shot_options_type;

/* One mode's trigger and cycle. */
typedef struct {
    /* What the press asked for. */
    msg_saved_shot_options pending;
    /* When it was pressed. */
    int64_t pressed_ns;
    /* A withheld shot is not tried again before this. */
    int64_t retry_ns;
    /* It has not been released. */
    bool is_held;
    /* A `fire` was accepted within the grace, and is owed. */
    bool is_queued;
    /* A `single` press has had its shot. */
    bool is_spent;
    /* This press has had its wind-up. */
    bool is_wound;
    /* This press has had its `dry_fire`. */
    bool is_dry;
    /* Of the press that began it. */
    msg_saved_shot_options options;
    /* What it is in the middle of. */
    int64_t phase;
    /* When a charge began. */
    int64_t began_ns;
    /* When the phase moves on. */
    int64_t due_ns;
    /* How many of a burst have been fired. */
    int64_t shots;
    struct {
        bool pending;
        bool pressed_ns;
        bool retry_ns;
        bool is_held;
        bool is_queued;
        bool is_spent;
        bool is_wound;
        bool is_dry;
        bool options;
        bool phase;
        bool began_ns;
        bool due_ns;
        bool shots;
    } has;
} msg_saved_mode;
extern const message_type msg_saved_mode_type;

/* A weapon that is carried. */
typedef struct {
    /* Its definition. */
    const char *weapon;
    /* Rounds in the magazine. */
    int64_t ammo;
    /* Spare rounds; -1 is endless. */
    int64_t reserve;
    /* When the exclusive modes' cooldown ends. */
    int64_t shared_ready_ns;
    /* Which of them started it. */
    int64_t shared_mode;
    /* When each mode's cooldown ends. */
    msg_int_list ready_ns;
    /* Spin-up gaps that each has been through. */
    msg_int_list spun;
    /* The rest is as of this time. */
    int64_t time_ns;
    /* The total of the kicks. */
    yaw_pitch recoil;
    /* How fast that decays. */
    double recoil_recovery;
    /* The spread that shots have added. */
    double bloom;
    /* How fast that drains away. */
    double bloom_recovery;
    /* How far its recoil pattern has got. */
    int64_t pattern_step;
    /* When its `regen` next brings a round. */
    int64_t regen_ns;
    /* It is locked out until it is full. */
    bool is_overheated;
    struct {
        bool weapon;
        bool ammo;
        bool reserve;
        bool shared_ready_ns;
        bool shared_mode;
        bool ready_ns;
        bool spun;
        bool time_ns;
        bool recoil;
        bool recoil_recovery;
        bool bloom;
        bool bloom_recovery;
        bool pattern_step;
        bool regen_ns;
        bool is_overheated;
    } has;
} msg_saved_slot;
extern const message_type msg_saved_slot_type;

/* A prediction that awaits its answer. */
typedef struct {
    /* By which shot options refer to it. */
    int64_t serial;
    /* The client's. */
    int64_t id;
    /* When it times out. */
    int64_t deadline_ns;
    struct {
        bool serial;
        bool id;
        bool deadline_ns;
    } has;
} msg_saved_prediction;
extern const message_type msg_saved_prediction_type;

typedef struct {
    msg_saved_slot *items;
    size_t count;
} msg_saved_slot_list;

typedef struct {
    msg_saved_mode *items;
    size_t count;
} msg_saved_mode_list;

typedef struct {
    msg_saved_prediction *items;
    size_t count;
} msg_saved_prediction_list;

/* An actor's weapons. */
typedef struct {
    /* What he carries. */
    msg_saved_slot_list slots;
    /* An index into the slots. */
    int64_t held;
    /* What a switch will raise; otherwise `held`. */
    int64_t next;
    /* Of the held weapon. */
    msg_weapon_state state;
    /* While equipping, unequipping or reloading. */
    int64_t state_ends_ns;
    /* When the weapon next needs attention. */
    int64_t due_ns;
    /* A reload waits for the weapon to come to rest. */
    bool wants_reload;
    /* It seeds the next shot's randomness. */
    int64_t shots_fired;
    /* It seeds the next spawn's. */
    int64_t spawns;
    /* As far as the last that is in use. */
    msg_saved_mode_list modes;
    /* Oldest first. */
    msg_saved_prediction_list predictions;
    /* Weapons that were dropped while cooling. */
    msg_saved_slot_list dropped;
    struct {
        bool slots;
        bool held;
        bool next;
        bool state;
        bool state_ends_ns;
        bool due_ns;
        bool wants_reload;
        bool shots_fired;
        bool spawns;
        bool modes;
        bool predictions;
        bool dropped;
    } has;
} msg_saved_loadout;
extern const message_type msg_saved_loadout_type;

/* An effect on an actor. */
typedef struct {
    /* It orders effects that are due together. */
    int64_t id;
    /* Whose attack applied it. */
    int64_t batch;
    /* The bullet that applied it. */
    int64_t bullet_id;
    /* Among that attack's effects. */
    int64_t index;
    /* When it next ticks. */
    int64_t ticks_ns;
    /* When it ends. */
    int64_t ends_ns;
    /* How many it has. Default 1. */
    int64_t stacks;
    struct {
        bool id;
        bool batch;
        bool bullet_id;
        bool index;
        bool ticks_ns;
        bool ends_ns;
        bool stacks;
    } has;
} msg_saved_effect;
extern const message_type msg_saved_effect_type;

/* How the service moves an actor. */
typedef struct {
    /* As given. */
    msg_movement rules;
    /* Level and of unit length, or zero to stand. */
    dvec3 heading;
    /* At the start of the step, less `ground_velocity`. */
    dvec3 velocity;
    /* The same, at its end. */
    dvec3 end_velocity;
    /* From hits. It joins the velocity when the step ends. */
    dvec3 push;
    /* The actor is driven. */
    bool is_on;
    /* It was told to run. */
    bool runs;
    /* It will jump once it is on the ground. */
    bool wants_jump;
    /* At the start of the step. */
    bool is_grounded;
    /* At its end. */
    bool ends_grounded;
    /* Its steps are skipped, since they would change nothing. */
    bool is_resting;
    /* Of the mover that it stands on. */
    dvec3 ground_velocity;
    /* A body that there is no headroom for yet, or NULL. */
    const char *wanted_body;
    struct {
        bool rules;
        bool heading;
        bool velocity;
        bool end_velocity;
        bool push;
        bool is_on;
        bool runs;
        bool wants_jump;
        bool is_grounded;
        bool ends_grounded;
        bool is_resting;
        bool ground_velocity;
        bool wanted_body;
    } has;
} msg_saved_character;
extern const message_type msg_saved_character_type;

typedef struct {
    msg_saved_keyframe *items;
    size_t count;
} msg_saved_keyframe_list;

typedef struct {
    msg_saved_effect *items;
    size_t count;
} msg_saved_effect_list;

typedef struct {
    msg_saved_waypoint *items;
    size_t count;
} msg_saved_waypoint_list;

/* What protects an actor. */
typedef struct {
    /* Damage scale by damage type; 1 if absent. */
    msg_real_map resist;
    /* The zones that armour covers from direct hits; absent is all. */
    msg_text_list armor_zones;
    /* It takes damage before armour and health do, and comes back. */
    msg_shield shield;
    struct {
        bool resist;
        bool armor_zones;
        bool shield;
    } has, unset;
} msg_defense;
extern const message_type msg_defense_type;

/* An actor. */
typedef struct {
    /* His id, team and mount. */
    msg_saved_allegiance side;
    /* Absent if he has none. */
    const char *name;
    /* Its definition. */
    const char *body;
    /* Now. */
    msg_saved_pose pose;
    /* When he was at `position`. */
    int64_t anchor_ns;
    /* When this life began. */
    int64_t born_ns;
    /* Since `anchor_ns`. */
    dvec3 velocity;
    /* From the feet, in world axes. */
    dvec3 muzzle;
    /* From the eye: [forward, right, up]. */
    dvec3 muzzle_local;
    /* Unique in the world, to each life of each actor. */
    int64_t life;
    /* His lag compensation. */
    int64_t rewind_ns;
    /* Positive while he lives. */
    double health;
    /* What is left of it. */
    double armor;
    /* It bounds healing. */
    double max_health;
    /* For his shots. */
    double damage_scale;
    /* It divides the time between shots. */
    double fire_rate_scale;
    /* Whether he is. */
    bool is_alive;
    /* Hits do nothing to him. */
    bool is_protected;
    /* He is feigning death. */
    bool is_feigning;
    /* `velocity` came from a move, and lapses. */
    bool is_derived;
    /* `muzzle` applies. */
    bool has_muzzle;
    /* `muzzle_local` applies. */
    bool has_muzzle_local;
    /* He gets no `prediction` events. */
    bool is_ai;
    /* His firing is. */
    bool is_disabled;
    /* Whether he is. */
    bool is_emoting;
    /* As given. */
    msg_lane_overrides lane;
    /* His weapons. */
    msg_saved_loadout loadout;
    /* Oldest first. */
    msg_saved_keyframe_list history;
    /* In the order that they were applied. */
    msg_saved_effect_list effects;
    /* Absent unless he is driven or has `movement`. */
    msg_saved_character character;
    /* Oldest first. */
    msg_saved_waypoint_list waypoints;
    /* The velocity of his latest move, even if it was taken as a jump. */
    dvec3 last_move;
    /* Who last pushed him, if he has not been at rest since; or 0. */
    int64_t pushed_by;
    /* His last place came between a clock's ticks, and the rest apply. */
    bool is_reported;
    /* That place. */
    dvec3 reported_position;
    /* Of the move to it, even if it was taken as a jump. */
    dvec3 reported_velocity;
    /* When it came. */
    int64_t reported_ns;
    /* When he stops going on from it. */
    int64_t overdue_ns;
    /* Absent if he has none. */
    msg_defense defense;
    /* What was left of it at `shield_ns`. */
    double shield;
    /* When it starts to come back. */
    int64_t shield_ns;
    /* For his shots. Default 1. */
    double spread_scale;
    struct {
        bool side;
        bool name;
        bool body;
        bool pose;
        bool anchor_ns;
        bool born_ns;
        bool velocity;
        bool muzzle;
        bool muzzle_local;
        bool life;
        bool rewind_ns;
        bool health;
        bool armor;
        bool max_health;
        bool damage_scale;
        bool fire_rate_scale;
        bool is_alive;
        bool is_protected;
        bool is_feigning;
        bool is_derived;
        bool has_muzzle;
        bool has_muzzle_local;
        bool is_ai;
        bool is_disabled;
        bool is_emoting;
        bool lane;
        bool loadout;
        bool history;
        bool effects;
        bool character;
        bool waypoints;
        bool last_move;
        bool pushed_by;
        bool is_reported;
        bool reported_position;
        bool reported_velocity;
        bool reported_ns;
        bool overdue_ns;
        bool defense;
        bool shield;
        bool shield_ns;
        bool spread_scale;
    } has;
} msg_saved_actor;
extern const message_type msg_saved_actor_type;

/* How an obstacle moved from one time on. */
typedef struct {
    /* When it began. */
    int64_t starts_ns;
    /* Where it was then. */
    msg_saved_transform start;
    /* Of its origin. */
    dvec3 velocity;
    /* About its origin. */
    dvec3 spin;
    struct {
        bool starts_ns;
        bool start;
        bool velocity;
        bool spin;
    } has;
} msg_saved_motion_span;
extern const message_type msg_saved_motion_span_type;

typedef struct {
    msg_saved_motion_span *items;
    size_t count;
} msg_saved_motion_span_list;

/* An obstacle, or one that has gone but that a rewind can still meet. */
typedef struct {
    /* As given. */
    msg_obstacle given;
    /* When it appeared with this shape. */
    int64_t born_ns;
    /* When it was removed or changed its shape. */
    int64_t gone_ns;
    /* When it was last given a place. */
    int64_t placed_ns;
    /* Of its latest move, even if that was taken as a jump. */
    dvec3 last_velocity;
    /* Of the same. */
    dvec3 last_spin;
    /* Oldest first; the last is the present one. */
    msg_saved_motion_span_list spans;
    struct {
        bool given;
        bool born_ns;
        bool gone_ns;
        bool placed_ns;
        bool last_velocity;
        bool last_spin;
        bool spans;
    } has;
} msg_saved_obstacle;
extern const message_type msg_saved_obstacle_type;

/* An entry of a hit list. */
typedef struct {
    /* An actor's id, or a bullet's negated. */
    int64_t target;
    /* In which of his lives. */
    int64_t life;
    /* He may be touched again from this time on. */
    int64_t until_ns;
    struct {
        bool target;
        bool life;
        bool until_ns;
    } has;
} msg_saved_hit_entry;
extern const message_type msg_saved_hit_entry_type;

typedef struct {
    msg_saved_hit_entry *items;
    size_t count;
} msg_saved_hit_entry_list;

/* How the later rounds of a weapon's staggered launch find the muzzle and the aim. */
typedef struct {
    /* Otherwise they leave from where the first did. */
    bool is_on;
    /* As in the shot's options. */
    int64_t aim;
    /* The direction, or the point that it was aimed at. */
    dvec3 vector;
    /* An actor, or 0. */
    int64_t target;
    /* His life. */
    int64_t target_life;
    /* The weapon's own muzzle. */
    dvec3 offset;
    /* The line of sight when the first round left. */
    dvec3 sight;
    /* The shot's. */
    double speed_scale;
    struct {
        bool is_on;
        bool aim;
        bool vector;
        bool target;
        bool target_life;
        bool offset;
        bool sight;
        bool speed_scale;
    } has;
} msg_saved_volley;
extern const message_type msg_saved_volley_type;

/* A shot that still has bullets or effects. */
typedef struct {
    /* Its `shot_id`. */
    int64_t id;
    /* An index into the world's. */
    int64_t arsenal;
    /* So far, against `max_chain_bullets`. */
    int64_t bullets_made;
    /* The life in which the owner fired it. */
    int64_t owner_life;
    /* Whom it homes on, or 0. */
    int64_t lock;
    /* His life. */
    int64_t lock_life;
    /* As he was at launch. */
    msg_saved_allegiance owner;
    /* Where it left from. */
    dvec3 origin;
    /* Which way. */
    dvec3 direction;
    /* The damage scale of its charge. */
    double charge;
    /* The owner's. */
    double damage_scale;
    /* A beam's period over its interval; otherwise 1. */
    double beam_share;
    /* The lag compensation of its first batch. */
    int64_t rewind_ns;
    /* It passed `only_if_clear`. */
    bool was_cleared;
    /* Whom its bullets that `seek` have hit and, if it was cleared, the friends harmed. */
    msg_saved_hit_entry_list struck;
    /* The obstacle under the owner, which is not rewound; or 0. */
    int64_t carrier;
    /* It was not given an `origin`. */
    bool is_from_muzzle;
    /* For a staggered launch. */
    msg_saved_volley volley;
    struct {
        bool id;
        bool arsenal;
        bool bullets_made;
        bool owner_life;
        bool lock;
        bool lock_life;
        bool owner;
        bool origin;
        bool direction;
        bool charge;
        bool damage_scale;
        bool beam_share;
        bool rewind_ns;
        bool was_cleared;
        bool struck;
        bool carrier;
        bool is_from_muzzle;
        bool volley;
    } has;
} msg_saved_shot;
extern const message_type msg_saved_shot_type;

/* A launch that still has bullets or effects. */
typedef struct {
    /* Its `batch_id`. */
    int64_t id;
    /* What it is part of. */
    int64_t shot;
    /* The bullet that launched it, or 0. */
    int64_t parent_id;
    /* 0 for a shot's first. */
    int64_t depth;
    /* Its definition. */
    const char *bullet;
    /* If it shares one. */
    msg_saved_hit_entry_list hits;
    struct {
        bool id;
        bool shot;
        bool parent_id;
        bool depth;
        bool bullet;
        bool hits;
    } has;
} msg_saved_batch;
extern const message_type msg_saved_batch_type;

/* A bullet's present segment. */
typedef struct {
    /* Where the segment starts. */
    dvec3 origin;
    /* Of unit length, even at rest. */
    dvec3 direction;
    /* The true one, at the segment's start. */
    dvec3 velocity;
    /* And at its end. */
    dvec3 end_velocity;
    /* The mean along the segment; 0 for a hitscan bullet. */
    double speed;
    /* Of the segment. */
    double length;
    /* The path length before it. */
    double travelled;
    /* How far along it the bullet last met something. */
    double settled;
    /* When the segment starts. */
    int64_t starts_ns;
    /* When it ends. */
    int64_t ends_ns;
    /* When the bullet was launched, or will be. */
    int64_t launch_ns;
    /* The bullet expires where the segment ends. */
    bool is_last;
    /* It lies on something, or is stuck to it. */
    bool is_resting;
    /* It came within `stop_within`, and homes no more. */
    bool is_locked_out;
    /* Of equal time, if its speed changes along the segment. Default 0. */
    int64_t pieces;
    struct {
        bool origin;
        bool direction;
        bool velocity;
        bool end_velocity;
        bool speed;
        bool length;
        bool travelled;
        bool settled;
        bool starts_ns;
        bool ends_ns;
        bool launch_ns;
        bool is_last;
        bool is_resting;
        bool is_locked_out;
        bool pieces;
    } has;
} msg_saved_trajectory;
extern const message_type msg_saved_trajectory_type;

/* The wall that a bullet will meet. */
typedef struct {
    /* 0 for the level. */
    int64_t obstacle;
    /* A mesh's material, or an index among an obstacle's solids. */
    int64_t part;
    /* When. */
    int64_t due_ns;
    /* Along the segment. */
    double distance;
    /* On the wall. */
    dvec3 point;
    /* Facing the bullet. */
    dvec3 normal;
    /* Absent if it has none. */
    const char *material;
    struct {
        bool obstacle;
        bool part;
        bool due_ns;
        bool distance;
        bool point;
        bool normal;
        bool material;
    } has;
} msg_saved_wall;
extern const message_type msg_saved_wall_type;

/* A wall that a bullet is passing through. */
typedef struct {
    /* 0 for the level. */
    int64_t obstacle;
    /* A mesh's material, or an index among an obstacle's solids. */
    int64_t part;
    /* The path length at which its centre enters. */
    double enters;
    /* And leaves. */
    double leaves;
    /* And at which all of it is out. */
    double clears;
    /* For a moving mesh, when it is out, in place of `clears`. */
    int64_t clears_ns;
    struct {
        bool obstacle;
        bool part;
        bool enters;
        bool leaves;
        bool clears;
        bool clears_ns;
    } has;
} msg_saved_crossing;
extern const message_type msg_saved_crossing_type;

typedef struct {
    msg_saved_crossing *items;
    size_t count;
} msg_saved_crossing_list;

/* A bullet. State that only some bullets use belongs in `extras`. */
typedef struct {
    /* Its `bullet_id`. */
    int64_t id;
    /* Its launch. */
    int64_t batch;
    /* The obstacle that it lies on or is stuck to, or 0. */
    int64_t rests_on;
    /* All of its randomness follows from this. */
    int64_t seed;
    /* Its present segment. */
    msg_saved_trajectory trajectory;
    /* Absent if the level is clear of its segment. */
    msg_saved_wall wall;
    /* Whom it has touched. */
    msg_saved_hit_entry_list hits;
    /* What it is passing through. */
    msg_saved_crossing_list crossings;
    /* When its emitter next launches. */
    int64_t emits_ns;
    /* What passing actors has left of its damage. Default 1. */
    double actor_scale;
    /* On walls. */
    double power_spent;
    /* Launches by its emitter. */
    int64_t emitted;
    /* Launches by its chain. */
    int64_t chained;
    /* Directly. */
    int64_t actors_hit;
    /* All of them, against `max_bounces`. */
    int64_t bounces;
    /* For its turn in a staggered launch. */
    bool is_waiting;
    /* Where it is, in the space of what it rests on. */
    dvec3 perch;
    /* Of the surface, in that space; zero if it is not known. */
    dvec3 perch_normal;
    /* It came to rest once, so `bounce.count` no longer applies. */
    bool has_rested;
    /* Bounces in a row that got it nowhere. */
    int64_t stalls;
    /* The path length at its latest bounce. */
    double bounced_at;
    /* When it last forgot a wall that it had passed; never if it has not. */
    int64_t met_ns;
    /* Against its `shootable.health`. */
    double damage_taken;
    /* The actor that it is stuck to, or 0. */
    int64_t stuck_to;
    /* His life. */
    int64_t stuck_life;
    /* How many chains with a `repeat` led to it. */
    int64_t repeats;
    /* It was aimed by a `seek`. */
    bool was_sought;
    struct {
        bool id;
        bool batch;
        bool rests_on;
        bool seed;
        bool trajectory;
        bool wall;
        bool hits;
        bool crossings;
        bool emits_ns;
        bool actor_scale;
        bool power_spent;
        bool emitted;
        bool chained;
        bool actors_hit;
        bool bounces;
        bool is_waiting;
        bool perch;
        bool perch_normal;
        bool has_rested;
        bool stalls;
        bool bounced_at;
        bool met_ns;
        bool damage_taken;
        bool stuck_to;
        bool stuck_life;
        bool repeats;
        bool was_sought;
    } has;
} msg_saved_bullet;
extern const message_type msg_saved_bullet_type;

/* The last of each that was handed out. */
typedef struct {
    /* The latest. */
    int64_t seq;
    /* The latest. */
    int64_t shot;
    /* The latest. */
    int64_t batch;
    /* The latest. */
    int64_t bullet;
    /* The latest. */
    int64_t effect;
    /* The latest. */
    int64_t prediction;
    /* The latest. */
    int64_t life;
    /* How many there were; it seeds the next. */
    int64_t ownerless_spawn;
    struct {
        bool seq;
        bool shot;
        bool batch;
        bool bullet;
        bool effect;
        bool prediction;
        bool life;
        bool ownerless_spawn;
    } has;
} msg_saved_id_counters;
extern const message_type msg_saved_id_counters_type;

typedef struct {
    msg_arsenal *items;
    size_t count;
} msg_arsenal_list;

typedef struct {
    msg_saved_actor *items;
    size_t count;
} msg_saved_actor_list;

typedef struct {
    msg_saved_shot *items;
    size_t count;
} msg_saved_shot_list;

typedef struct {
    msg_saved_batch *items;
    size_t count;
} msg_saved_batch_list;

typedef struct {
    msg_saved_bullet *items;
    size_t count;
} msg_saved_bullet_list;

typedef struct {
    msg_saved_obstacle *items;
    size_t count;
} msg_saved_obstacle_list;

/* All that a world's requests have decided. Every list is in order of id. */
typedef struct {
    /* Its unit and axes. */
    msg_frame frame;
    /* All of the world's randomness follows from this. */
    int64_t seed;
    /* Its clock. */
    int64_t now_ns;
    /* Nothing rewinds past this. */
    int64_t history_starts_ns;
    /* Its id counters. */
    msg_saved_id_counters last_ids;
    /* As given. */
    msg_rules rules;
    /* As given. */
    msg_lane_settings lane;
    /* The world's own definitions as written: the present ones, then those that shots in flight
     * still use, oldest first. After the oldest, each need only hold what differs from the one
     * before. */
    msg_arsenal_list arsenals;
    /* Those that have no past and no motion. */
    msg_obstacle_list still_obstacles;
    /* All of them. */
    msg_saved_actor_list actors;
    /* Those that are not over. */
    msg_saved_shot_list shots;
    /* Those that are not over. */
    msg_saved_batch_list batches;
    /* In flight or waiting. */
    msg_saved_bullet_list bullets;
    /* The others. */
    msg_saved_obstacle_list obstacles;
    /* Those that count towards `max_names`, sorted. */
    msg_text_list names;
    /* What its fields mean; 0 stands for 1. See save/migrate.c. */
    int64_t format;
    struct {
        bool frame;
        bool seed;
        bool now_ns;
        bool history_starts_ns;
        bool last_ids;
        bool rules;
        bool lane;
        bool arsenals;
        bool still_obstacles;
        bool actors;
        bool shots;
        bool batches;
        bool bullets;
        bool obstacles;
        bool names;
        bool format;
    } has;
} msg_saved_simulation;
extern const message_type msg_saved_simulation_type;

/* An actor's latest verdict. */
typedef struct {
    /* Whose. */
    int64_t actor;
    /* The verdict. */
    msg_lane_result result;
    struct {
        bool actor;
        bool result;
    } has;
} msg_saved_last_lane;
extern const message_type msg_saved_last_lane_type;

typedef struct {
    msg_saved_last_lane *items;
    size_t count;
} msg_saved_last_lane_list;

/* A world, whole but for its level and meshes. */
typedef struct {
    /* What its hash is taken of. */
    msg_saved_simulation simulation;
    /* Those that it was created with. */
    msg_sim_limits limits;
    /* The definitions that it started with, as written. */
    msg_arsenal shared;
    /* As in its dump. */
    msg_stats stats;
    /* Its retained events. */
    msg_event_list events;
    /* What actors last asked. */
    msg_saved_last_lane_list last_lanes;
    struct {
        bool simulation;
        bool limits;
        bool shared;
        bool stats;
        bool events;
        bool last_lanes;
    } has;
} msg_saved_world;
extern const message_type msg_saved_world_type;

/* What a saved world needs around it. */
typedef struct {
    /* Of the release that saved it. */
    int64_t sim_version;
    /* The name that its level had. */
    const char *level;
    /* The level that it pinned. */
    const char *level_digest;
    /* How the daemon kept it. */
    msg_hosting hosting;
    /* The digests of the levels that its obstacles pinned. */
    msg_text_list meshes;
    struct {
        bool sim_version;
        bool level;
        bool level_digest;
        bool hosting;
        bool meshes;
    } has;
} msg_snapshot_head;
extern const message_type msg_snapshot_head_type;

/* An idempotency key. Its answer's bytes follow it. */
typedef struct {
    /* In hexadecimal, since a key may be any bytes. */
    const char *key;
    /* Of the request. */
    int64_t fingerprint;
    /* Of the answer. */
    int64_t status;
    /* The answer is gone. */
    bool expired;
    /* It is of a tick or a deletion, whose answers are kept apart from the rest. */
    bool bulky;
    struct {
        bool key;
        bool fingerprint;
        bool status;
        bool expired;
        bool bulky;
    } has;
} msg_key_memo;
extern const message_type msg_key_memo_type;

/* What a recorded change led to. */
typedef struct {
    /* The XXH3-64 of its events in tagged bytes. */
    int64_t events;
    /* The world's hash afterwards, at some steps. */
    const char *hash;
    /* Likewise of a tick's `commands`, `rejected` and `poses`. */
    int64_t results;
    /* The chunk's next part holds the events. */
    bool events_follow;
    /* It was cut short, so a World with its outcome follows. */
    bool unrepeatable;
    /* What it led to was never written down. */
    bool unknown;
    struct {
        bool events;
        bool hash;
        bool results;
        bool events_follow;
        bool unrepeatable;
        bool unknown;
    } has;
} msg_step_check;
extern const message_type msg_step_check_type;

/* Where a recording ends. */
typedef struct {
    /* The changes in it. */
    int64_t steps;
    /* The world's clock after the last. [s] */
    double time;
    /* The world's hash after the last. */
    const char *hash;
    /* The world went on unrecorded. */
    bool stopped;
    /* In a journal: the file in `recordings` that holds it. */
    const char *file;
    /* How much of that file. */
    int64_t bytes;
    struct {
        bool steps;
        bool time;
        bool hash;
        bool stopped;
        bool file;
        bool bytes;
    } has;
} msg_recording_end;
extern const message_type msg_recording_end_type;

/* One change to the names in a data folder. */
typedef struct {
    /* A level's name. */
    const char *level;
    /* What it names from now on; absent if it was deleted. */
    const char *level_digest;
    /* A world's file that takes its place. */
    const char *arriving;
    /* A world's file that is removed. */
    const char *leaving;
    struct {
        bool level;
        bool level_digest;
        bool arriving;
        bool leaving;
    } has;
} msg_catalog_entry;
extern const message_type msg_catalog_entry_type;

/* What a stored level has besides its vertices and triangles. */
typedef struct {
    /* Of the upload that it was imported from. */
    const char *digest;
    /* The unit and axes of its vertices. */
    msg_frame frame;
    /* The names that its triangles number. */
    msg_text_list materials;
    struct {
        bool digest;
        bool frame;
        bool materials;
    } has;
} msg_level_head;
extern const message_type msg_level_head_type;

/* Why a stream ended. */
typedef enum {
    STREAM_ENDING_DELETED,
    STREAM_ENDING_RESTORED,
    STREAM_ENDING_RELOADED,
    STREAM_ENDING_STOPPING,
    STREAM_ENDING_REVOKED,
    STREAM_ENDING_COUNT
} msg_stream_ending;
extern const char *const msg_stream_ending_names[STREAM_ENDING_COUNT];

/* The server-sent `start` notice. */
typedef struct {
    /* The world's `id`. */
    const char *world;
    /* The world's. Numbers of another epoch do not carry over. */
    int64_t epoch;
    /* The stream goes on from this `seq`. */
    int64_t after;
    /* Of the world's latest event. */
    int64_t seq;
    struct {
        bool world;
        bool epoch;
        bool after;
        bool seq;
    } has;
} msg_stream_start;
extern const message_type msg_stream_start_type;

/* The server-sent `missed` notice. */
typedef struct {
    /* How many events are left out here. */
    int64_t missed;
    /* The `seq` before the first of them. */
    int64_t after;
    struct {
        bool missed;
        bool after;
    } has;
} msg_stream_missed;
extern const message_type msg_stream_missed_type;

/* The server-sent `end` notice. */
typedef struct {
    /* Why. */
    msg_stream_ending reason;
    /* Of the world's last event. */
    int64_t seq;
    struct {
        bool reason;
        bool seq;
    } has;
} msg_stream_end;
extern const message_type msg_stream_end_type;

/* What follows the topic in a message from `--nng-pub`. */
typedef struct {
    /* The world's `id`. */
    const char *world;
    /* The world's. Numbers of another epoch do not carry over. */
    int64_t epoch;
    /* The `seq` before these events. If you have not seen it, you have missed some. */
    int64_t after;
    /* In order of `seq`. */
    msg_event_list events;
    /* Why this is the world's last message. */
    msg_stream_ending end;
    struct {
        bool world;
        bool epoch;
        bool after;
        bool events;
        bool end;
    } has;
} msg_bulletin;
extern const message_type msg_bulletin_type;
