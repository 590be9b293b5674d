/* What an actor carries, and the state of the weapon in its hands. */
#pragma once
#include "service/base/mem.h"
#include "service/sim/defs/arsenal.h"

enum {
    MAX_MODES = 8,
    MAX_WEAPONS = 64,
    MAX_PREDICTIONS = 16, /* Unanswered, for one actor; one more denies the oldest. */
};

typedef enum { AIM_ACTOR, AIM_DIRECTION, AIM_POINT, AIM_TARGET } aim_kind;

/* What a press or spawn asked for; it rules every shot of that press. */
typedef struct {
    aim_kind aim;
    msg_arc arc;
    dvec3 vector; /* The direction or the point. */
    int64_t target, lock;
    const char *zone;   /* Of the target, or NULL for its centre. */
    int64_t rewind_ns;  /* Negative: the actor's own. */
    int64_t prediction; /* A pending prediction's serial, or 0. */
    bool only_if_clear;
} shot_options;

/* One mode's pending fire. */
typedef struct {
    shot_options options;
    int64_t pressed_ns;
    int64_t retry_ns; /* A withheld shot is not tried again before this. */
    bool is_held;
    bool is_queued; /* A `fire` was accepted within the grace, and is owed. */
    bool is_spent;  /* A `single` press has had its shot. */
    bool is_wound;  /* This press has had its wind-up. */
    bool is_dry;    /* This press has had its `dry_fire`. */
} trigger;

typedef enum { CYCLE_IDLE, CYCLE_WINDUP, CYCLE_BURST, CYCLE_CHARGE, CYCLE_BEAM, CYCLE_COUNT } phase;

/* What a mode is in the middle of. */
typedef struct {
    shot_options options;
    phase phase;
    int64_t began_ns, due_ns;
    int64_t shots; /* Of this burst. */
} cycle;

/* The recoil and spread that shots have built up, as of `time_ns`. */
typedef struct {
    int64_t time_ns;
    yaw_pitch recoil;
    double recoil_recovery;
    double bloom, bloom_recovery;
} recoil_state;

typedef struct {
    const definition *def; /* In the world's present arsenal. */
    int64_t ammo, reserve;
    int64_t shared_ready_ns; /* When the exclusive modes' cooldown ends. */
    int64_t shared_mode;     /* Which of them started it. */
    int64_t ready_ns[MAX_MODES];
    int64_t spun[MAX_MODES]; /* How many of its spin-up gaps each has been through. */
    recoil_state kick;
} weapon_slot;

typedef struct {
    int64_t serial, id, deadline_ns;
} prediction;

typedef struct {
    ARRAY_OF(weapon_slot) slots;
    size_t held, next; /* `next` is what a switch will raise; otherwise the same. */
    msg_weapon_state state;
    int64_t state_ends_ns; /* While equipping, unequipping or reloading. */
    int64_t due_ns;        /* When the weapon next needs attention. */
    bool wants_reload;
    int64_t shots_fired, spawns; /* They seed its randomness. */
    trigger triggers[MAX_MODES];
    cycle cycles[MAX_MODES];
    prediction predictions[MAX_PREDICTIONS]; /* Oldest first. */
    size_t prediction_count;
} loadout;

/* The held weapon, or NULL if it carries none. */
static inline weapon_slot *loadout_held(const loadout *a)
{
    return a->slots.count ? &a->slots.items[a->held] : NULL;
}

weapon_slot *loadout_find(const loadout *a, const char *weapon);

/* Replaces what is carried with weapons that are all in `from`, for which room was reserved. One
 * that stays keeps its state. Returns false if the held weapon went; `held` is then the first. */
bool loadout_carry(loadout *a, const msg_name_list *weapons, const arsenal *from, int64_t now_ns);

/* Gives every weapon the ammunition that it came with. */
void loadout_refill(loadout *a);

/* The same, and ends its cooldowns, spin and unrest. */
void loadout_restock(loadout *a, int64_t now_ns);

/* Sets a weapon's reserve, and so that of every weapon in its pool. */
void loadout_set_reserve(loadout *a, weapon_slot *slot, int64_t reserve);

/* Moves rounds from the reserve to the magazine. */
void loadout_load(loadout *a, weapon_slot *slot);

/* Follows the definitions into a new arsenal. */
void loadout_retune(loadout *a, const arsenal *to);
