/* The character controller, which moves driven actors.
 *
 * A step is planned when the last one ends, and planned again from the present moment when a
 * request changes the actor or what is around him. Either happens only at the bullets' horizon, so
 * no bullet has counted on the motion that it replaces. */
#pragma once
#include "service/sim/core/context.h"
#include "service/sim/movement/character_state.h"

/* Whose steps character_settle plans again, besides those that are stale. */
typedef enum { REPLAN_STALE, REPLAN_NEAR_MOVERS, REPLAN_EVERYONE } replan_scope;

/* False for one that holds nothing, as when the entry that it was reserved for was refused. */
bool character_is_used(const character *c);

/* The service takes over the game's velocity, or the game gets back one who stands still. */
void character_switch(sim_context *ctx, actor *a, bool is_on);

/* Each of these leaves him stale. The first also stops him. */
void character_place(const sim_context *ctx, actor *a, dvec3 position);
void character_set_velocity(const sim_context *ctx, actor *a, dvec3 velocity);

void character_forget_orders(character *c);

/* Whether there is room above him for that body, with his feet there. */
bool character_has_headroom(sim_context *ctx, const actor *a, dvec3 feet, const msg_body *body);

/* Gives him his `wanted_body` if he has one, and there is room for it by now. */
void character_stand_up(sim_context *ctx, actor *a);

void character_settle(sim_context *ctx, replan_scope scope);

/* Sets the live context's `character_step_ns`, for a span of time that begins now. */
void character_begin(sim_context *ctx);

/* Plans everyone's next step, at `character_step_ns`. */
void character_arrive(sim_context *ctx);

/* Moves everyone at once, as far as the obstacles' motions would carry or push him in `seconds`. */
void character_give_way(sim_context *ctx, double seconds);

/* Cancels every `move`, and holds everyone where he is for the rest of the call. */
void character_halt(sim_context *ctx);

/* Carries out a `move`, for a living and driven actor. */
void character_order(sim_context *ctx, actor *a, const msg_command *move);

/* Takes a hit's impulse, for a driven actor. */
void character_push(const sim_context *ctx, actor *a, dvec3 impulse);

/* His momentum, which is what the game is told. */
dvec3 character_velocity(const actor *a, int64_t time_ns);

msg_driven_pose character_pose(const actor *a, int64_t now_ns);

/* Fills in what a read-back shows of an actor who has a character. */
void character_view(const actor *a, int64_t now_ns, msg_actor *out);
