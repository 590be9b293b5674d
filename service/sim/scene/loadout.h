/* What an actor carries, and the state of the weapon in its hands. */
#pragma once
#include "proto/generated/state.h"
#include "service/base/mem.h"
#include "service/sim/defs/arsenal.h"

enum {
    MAX_MODES = 8,
    MAX_WEAPONS = 64,
    MAX_PREDICTIONS = 16, /* Unanswered, for one actor; one more denies the oldest. */
};

typedef enum { AIM_ACTOR, AIM_DIRECTION, AIM_POINT, AIM_TARGET } aim_kind;

/* What a press or spawn asked for. It rules every shot of that press. */
typedef struct {
    SHOT_OPTIONS_STATE;
    msg_command_result *result; /* Of the press, until the call that made it ends; then NULL. */
} shot_options;

/* One mode's trigger, and the fire that it is asking for. */
typedef struct {
    TRIGGER_STATE;
} trigger;

typedef enum { CYCLE_IDLE, CYCLE_WINDUP, CYCLE_BURST, CYCLE_CHARGE, CYCLE_BEAM, CYCLE_COUNT } phase;

/* What a mode is in the middle of. */
typedef struct {
    CYCLE_STATE;
} cycle;

/* The recoil and bloom that shots have built up. */
typedef struct {
    RECOIL_STATE;
} recoil_state;

typedef struct {
    const definition *def; /* In the world's present arsenal. */
    WEAPON_SLOT_STATE;
    int64_t ready_ns[MAX_MODES]; /* When each mode's own cooldown ends. */
    int64_t spun[MAX_MODES];     /* How many of its spin-up gaps each has been through. */
    recoil_state kick;
} weapon_slot;

typedef struct {
    PREDICTION_STATE;
} prediction;

typedef ARRAY_OF(weapon_slot) weapon_slots;

typedef struct {
    weapon_slots slots;
    weapon_slots dropped; /* Those that were still cooling, in case they are taken again. */
    LOADOUT_STATE;
    trigger triggers[MAX_MODES];
    cycle cycles[MAX_MODES];
    prediction predictions[MAX_PREDICTIONS]; /* Oldest first. */
    size_t prediction_count;
} loadout;

void loadout_release(loadout *a);

/* The held weapon, or NULL if it carries none. */
static inline weapon_slot *loadout_held(const loadout *a)
{
    return a->slots.count ? &a->slots.items[a->held] : NULL;
}

weapon_slot *loadout_find(const loadout *a, const char *weapon);

/* Makes room to carry these weapons instead. False when memory runs out. */
bool loadout_reserve(loadout *a, const msg_name_list *weapons);

/* Replaces what is carried with weapons that are all in `from`, for which room was reserved. One
 * that stays keeps its state, and one that comes back its cooldowns. Returns false if the held
 * weapon went; `held` is then the first. */
bool loadout_carry(loadout *a, const msg_name_list *weapons, const arsenal *from, int64_t now_ns);

/* Gives every weapon the ammunition that it came with. */
void loadout_refill(loadout *a);

/* The same, and ends its cooldowns, spin, recoil and bloom. */
void loadout_restock(loadout *a, int64_t now_ns);

/* Sets a weapon's reserve, and so that of every weapon in its pool. */
void loadout_set_reserve(loadout *a, weapon_slot *slot, int64_t reserve);

/* Moves rounds from the reserve to the magazine, as many as one `reload_time` does. */
void loadout_load(loadout *a, weapon_slot *slot);

/* These follow the definitions into a new arsenal: of what was dropped, and of what is carried. */
void loadout_retune_dropped(loadout *a, const arsenal *to);
void loadout_retune(loadout *a, const arsenal *to);
