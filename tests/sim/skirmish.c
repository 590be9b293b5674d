#include "tests/sim/skirmish.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/maths.h"
#include "service/base/message.h"
#include "service/sim/tubes/rules.h"
#include "service/sim/tubes/tube.h"

#define TICK 0.05
#define TOP_SPEED 3
enum { FIGHT_TICKS = 120, LANDING_TICKS = 200, COVERS = 6, LEAST_PAUSE_TICKS = 5 };

typedef struct {
    dvec3 position, velocity;
    const char *weapon;
    const msg_mode *mode;
    int64_t mode_index;
    size_t dealt; /* Which of all the arsenal's modes he has. */
    int next_chance;
    bool is_dead, has_harmless_pull;
} fighter;

typedef struct {
    world *world;
    uint64_t seed;
    skirmish_style style;
    skirmish_tally *tally;
    arena lasting, memory;
    msg_lane_settings lane;
    size_t mode_count;
    fighter fighters[SKIRMISH_ACTORS];
    problem err;
} skirmish;

static void require(const skirmish *s, bool went_well)
{
    if (went_well)
        return;
    (void)fprintf(stderr, "skirmish %llu: %s %s\n", (unsigned long long)s->seed, s->err.pointer,
                  s->err.detail);
    abort();
}

static double between(rng *random, double low, double high)
{
    return low + (high - low) * rng_uniform(random);
}

static dvec3 random_walk(rng *random)
{
    const sin_cos heading = maths_sin_cos_degrees(between(random, 0, 360));
    return vec_scale((dvec3){heading.cos, heading.sin, 0}, between(random, 0, TOP_SPEED));
}

static bool are_friends(int64_t a, int64_t b)
{
    return (a <= SKIRMISH_SQUAD) == (b <= SKIRMISH_SQUAD);
}

static void tick(skirmish *s, msg_tick request, msg_tick_reply *reply)
{
    *reply = (msg_tick_reply){0};
    require(s, world_tick(s->world, &request, &s->memory, reply, &s->err));
}

static void deal_modes(skirmish *s)
{
    msg_arsenal all = {0};
    require(s, world_arsenal(s->world, &s->lasting, &all, &s->err));
    fighter deck[SKIRMISH_MOST_MODES];
    for (size_t i = 0; i < all.weapons.count; i++) {
        const msg_mode_list *modes = &all.weapons.items[i].value.modes;
        for (size_t mode = 0; mode < modes->count; mode++, s->mode_count++) {
            require(s, s->mode_count < SKIRMISH_MOST_MODES);
            deck[s->mode_count] = (fighter){.weapon = all.weapons.items[i].key,
                                            .mode = &modes->items[mode],
                                            .mode_index = (int64_t)mode,
                                            .dealt = s->mode_count};
        }
    }
    require(s, s->mode_count > 0);
    for (size_t i = 0; i < SKIRMISH_ACTORS; i++)
        s->fighters[i] = deck[(s->seed * (SKIRMISH_ACTORS + 1) + i) % s->mode_count];
}

static void set_scene(skirmish *s, const base_arsenal *standard)
{
    msg_sim_limits limits = {0};
    message_fill_defaults(&msg_sim_limits_type, &limits, 1);
    message_fill_defaults(&msg_lane_settings_type, &s->lane, 1);
    msg_world_create request = {
        .seed = (int64_t)s->seed,
        .rules = {.track_health = s->style.is_mortal, .has.track_health = true},
        .has = {.seed = true, .rules = true}};
    s->world = world_create(&request, NULL, NULL, standard, &limits, &s->err);
    require(s, s->world != NULL);
    deal_modes(s);

    rng random = {rng_derive(s->seed, 0)};
    msg_actor actors[SKIRMISH_ACTORS];
    for (int i = 0; i < SKIRMISH_ACTORS; i++) {
        fighter *f = &s->fighters[i];
        const int team = i / SKIRMISH_SQUAD;
        f->position.x = between(&random, 1, 13) * (team ? 1 : -1);
        f->position.y = between(&random, -8, 8);
        f->velocity = random_walk(&random);
        f->next_chance = (int)between(&random, 0, 10);
        actors[i] = (msg_actor){
            .id = i + 1,
            .team = team,
            .position = f->position,
            .velocity = f->velocity,
            .weapons = {&f->weapon, 1},
            .has = {.id = true, .team = true, .position = true, .velocity = true, .weapons = true}};
    }
    msg_obstacle boxes[1 + COVERS];
    for (int i = 0; i <= COVERS; i++) {
        const bool is_fence = i % 2;
        boxes[i] = (msg_obstacle){
            .id = i + 1,
            .center = {0, 0, -1},
            .half_size = {500, 500, 1},
            .material = "plywood",
            .has = {.id = true, .center = true, .half_size = true, .material = is_fence}};
        if (!is_fence)
            boxes[i].material = NULL;
        if (i == 0)
            continue;
        boxes[i].center.x = between(&random, -16, 16);
        boxes[i].center.y = between(&random, -12, 12);
        boxes[i].center.z = 0;
        boxes[i].half_size = is_fence ? (dvec3){0.025, 1.5, 2.5} : (dvec3){0.6, 0.6, 1.2};
    }
    msg_tick_reply reply;
    tick(s,
         (msg_tick){.actors = {actors, SKIRMISH_ACTORS},
                    .obstacles = {boxes, 1 + COVERS},
                    .has = {.actors = true, .obstacles = true}},
         &reply);
    require(s, reply.rejected.count == 0);
}

world *skirmish_scene(const base_arsenal *standard, uint64_t seed, int64_t modes[SKIRMISH_ACTORS])
{
    skirmish s = {.seed = seed};
    set_scene(&s, standard);
    for (size_t i = 0; i < SKIRMISH_ACTORS; i++)
        modes[i] = s.fighters[i].mode_index;
    arena_release(&s.memory);
    arena_release(&s.lasting);
    return s.world;
}

static dvec3 above(const skirmish *s, int64_t id, double height)
{
    return vec_add(s->fighters[id - 1].position, (dvec3){0, 0, height});
}

/* What a ray from the shooter's eye to the target's centre meets first. */
static msg_ray_hit look(skirmish *s, int64_t shooter, int64_t target, bool sees_actors)
{
    int64_t ignored[SKIRMISH_ACTORS];
    for (int64_t i = 0; i < SKIRMISH_ACTORS; i++)
        ignored[i] = sees_actors ? shooter : i + 1;
    const dvec3 eye = above(s, shooter, 1.6), line = vec_sub(above(s, target, 0.9), eye);
    msg_ray ray = {.origin = eye,
                   .direction = line,
                   .range = vec_length(line),
                   .ignore = {ignored, SKIRMISH_ACTORS},
                   .has = {.origin = true, .direction = true, .range = true, .ignore = true}};
    msg_trace_reply reply = {0};
    require(s, world_trace(s->world, &(msg_trace){{&ray, 1}, .has.rays = true}, &s->memory, &reply,
                           &s->err));
    return reply.hits.items[0];
}

static bool ray_passes(skirmish *s, const msg_command *shot)
{
    const msg_ray_hit met = look(s, shot->actor, shot->target, true);
    return met.kind != TRACE_KIND_ACTOR || !are_friends(met.actor, shot->actor);
}

static bool instant_passes(skirmish *s, const msg_command *shot)
{
    const msg_lane_overrides *own = &s->fighters[shot->actor - 1].mode->lane;
    const polyline path = {
        {above(s, shot->actor, 1.6), above(s, shot->target, 0.9)}, 2, {1, 0, 0}, 0};
    tube shape;
    tube_lay(&shape, frame_of(FRAME_DEFAULT), &path, 0);
    double gap = INFINITY;
    for (int64_t id = 1; id <= SKIRMISH_ACTORS; id++) {
        const fighter *f = &s->fighters[id - 1];
        const moving_capsule then = {
            rule_project_position(above(s, id, 0.34), f->velocity, s->lane.lookahead),
            {0, 0, 1.12},
            .radius = 0.34};
        if (id != shot->actor && are_friends(id, shot->actor) && !f->is_dead)
            gap = min_of(gap, tube_gap(&shape, &then, 0, INFINITY));
    }
    return rule_classify_lane(gap, own->has.radius ? own->radius : s->lane.radius,
                              s->lane.graze_margin) == VERDICT_CLEAR;
}

static bool tube_passes(skirmish *s, const msg_command *shot)
{
    msg_lane_query query = {.shooter = shot->actor,
                            .target = shot->target,
                            .mode = shot->mode,
                            .has = {.shooter = true, .target = true, .mode = true, .advice = true}};
    msg_lanes_reply reply = {0};
    require(s, world_lanes(s->world, &(msg_lanes){{&query, 1}, .has.lanes = true}, &s->memory,
                           &reply, &s->err));
    return reply.lanes.items[0].can_fire;
}

static void vary(const skirmish *s, msg_command *shot, rng *random)
{
    const int64_t target = shot->target;
    const double kind = rng_uniform(random);
    shot->arc = rng_uniform(random) < 0.2 ? ARC_HIGH : ARC_LOW;
    shot->lock = target;
    shot->point = above(s, target, 0);
    shot->aim = vec_sub(above(s, target, 0.9), above(s, shot->actor, 1.6));
    shot->has.arc = shot->has.lock = true;
    shot->has.point = kind < 0.2;
    shot->has.aim = kind > 0.7;
    shot->has.target = !shot->has.point && !shot->has.aim;
    shot->target = shot->has.target ? target : 0;
}

/* Whether the weapon could fire that shot now, and whether it would harm a friend. */
static bool preview(skirmish *s, msg_command shot, bool *is_harmless)
{
    msg_command_reply reply = {0};
    require(s, world_preview(s->world, &shot, &s->memory, &reply, &s->err));
    *is_harmless = true;
    for (size_t i = 0; i < reply.events.count; i++) {
        const msg_event *e = &reply.events.items[i];
        *is_harmless &= !(e->type == EVENT_TYPE_HIT && e->hit.friendly && e->hit.damage > 0);
    }
    return reply.result.accepted;
}

/* A straight shot is fired even if it falls short, which would flatter a gate with harmless shots.
 * A spell need not get to its target to matter. */
static bool is_in_reach(skirmish *s, const msg_command *shot)
{
    msg_lane_query query = {.shooter = shot->actor,
                            .target = shot->target,
                            .mode = shot->mode,
                            .has = {.shooter = true, .target = true, .mode = true}};
    msg_aim_reply reply = {0};
    require(s, world_aim(s->world, &query, &s->memory, &reply, &s->err));
    return reply.reachable || strcmp(s->fighters[shot->actor - 1].weapon, "spell_staff") == 0;
}

/* Picks an enemy who is in sight and in reach, and asks the gate. True if the trigger is pulled. */
static bool take_chance(skirmish *s, int64_t id, int now, msg_command *shot)
{
    static bool (*const gates[GATE_COUNT])(skirmish *, const msg_command *) = {
        [GATE_RAY] = ray_passes, [GATE_INSTANT] = instant_passes, [GATE_TUBE] = tube_passes};
    fighter *f = &s->fighters[id - 1];
    rng random = {rng_derive(rng_derive(s->seed, (uint64_t)id), (uint64_t)now)};
    const int64_t first = (int64_t)between(&random, 0, SKIRMISH_SQUAD);
    f->has_harmless_pull = false;
    for (int64_t i = 0; i < SKIRMISH_SQUAD; i++) {
        const int64_t target =
            1 + (first + i) % SKIRMISH_SQUAD + (id <= SKIRMISH_SQUAD ? SKIRMISH_SQUAD : 0);
        *shot = (msg_command){.actor = id,
                              .action = ACTION_FIRE,
                              .mode = f->mode_index,
                              .target = target,
                              .has = {.actor = true, .action = true, .mode = true, .target = true}};
        if (s->fighters[target - 1].is_dead || look(s, id, target, false).kind != TRACE_KIND_NONE)
            continue;
        if (s->style.is_varied)
            vary(s, shot, &random);
        else if (!is_in_reach(s, shot))
            continue;
        bool is_harmless;
        if (!preview(s, *shot, &is_harmless))
            continue;
        s->tally->harmless += is_harmless;
        f->has_harmless_pull = is_harmless;
        shot->only_if_clear = s->style.gate == GATE_ONLY_IF_CLEAR;
        shot->has.only_if_clear = true;
        if (s->style.is_varied && rng_uniform(&random) < 0.5)
            shot->action = ACTION_PRESS;
        return !gates[s->style.gate] || gates[s->style.gate](s, shot);
    }
    return false;
}

static void score(skirmish *s, const msg_event_list *events)
{
    skirmish_tally *tally = s->tally;
    for (size_t i = 0; i < events->count; i++) {
        const msg_event *e = &events->items[i];
        if (e->type == EVENT_TYPE_SHOT) {
            fighter *f = &s->fighters[e->shot.actor - 1];
            tally->shots++;
            tally->shots_by_mode[f->dealt]++;
            tally->harmless_fired += f->has_harmless_pull;
            f->has_harmless_pull = false;
        } else if (e->type == EVENT_TYPE_DEATH) {
            s->fighters[e->death.victim - 1].is_dead = true;
            tally->deaths++;
        } else if (e->type == EVENT_TYPE_HIT && !are_friends(e->hit.attacker, e->hit.victim)) {
            tally->enemy_damage += e->hit.damage;
        } else if (e->type == EVENT_TYPE_HIT && e->hit.damage > 0 &&
                   e->hit.kind != HIT_KIND_EFFECT) {
            ++*(e->hit.attacker == e->hit.victim ? &tally->self_hits : &tally->friendly_hits);
        }
    }
}

/* A chance comes each time that the weapon would be ready again, whether or not the last was taken,
 * so a gate gains no chances by refusing. */
static void shoot(skirmish *s, int now)
{
    msg_command commands[2 * SKIRMISH_ACTORS];
    size_t count = 0;
    for (int64_t id = 1; id <= SKIRMISH_ACTORS; id++) {
        fighter *f = &s->fighters[id - 1];
        const int pause = (int)((f->mode->interval + f->mode->windup) / TICK + 0.5);
        if (now != f->next_chance && now != FIGHT_TICKS)
            continue;
        f->next_chance += pause > LEAST_PAUSE_TICKS ? pause : LEAST_PAUSE_TICKS;
        commands[count++] = (msg_command){.actor = id,
                                          .action = ACTION_RELEASE,
                                          .mode = f->mode_index,
                                          .has = {.actor = true, .action = true, .mode = true}};
        if (now < FIGHT_TICKS && !f->is_dead && take_chance(s, id, now, &commands[count]))
            count++;
    }
    msg_tick_reply reply;
    tick(s, (msg_tick){.commands = {commands, count}, .has.commands = true}, &reply);
    score(s, &reply.events);
}

static void walk(skirmish *s, rng *random)
{
    msg_actor turned[SKIRMISH_ACTORS];
    size_t count = 0;
    for (int i = 0; i < SKIRMISH_ACTORS; i++) {
        fighter *f = &s->fighters[i];
        f->position = vec_along(f->position, f->velocity, TICK);
        if (!s->style.turns || rng_uniform(random) >= TICK)
            continue;
        f->velocity = random_walk(random);
        turned[count++] = (msg_actor){
            .id = i + 1, .velocity = f->velocity, .has = {.id = true, .velocity = true}};
    }
    msg_tick_reply reply;
    tick(s, (msg_tick){.dt = TICK, .actors = {turned, count}, .has = {.dt = true, .actors = true}},
         &reply);
    score(s, &reply.events);
}

void skirmish_play(const base_arsenal *standard, uint64_t seed, skirmish_style style,
                   skirmish_tally *tally)
{
    skirmish s = {.seed = seed, .style = style, .tally = tally};
    rng random = {rng_derive(seed, SKIRMISH_ACTORS + 1)};
    set_scene(&s, standard);
    for (int now = 0; now < FIGHT_TICKS + LANDING_TICKS; now++) {
        if (now <= FIGHT_TICKS)
            shoot(&s, now);
        walk(&s, &random);
        arena_reset(&s.memory);
    }
    tally->mode_count = s.mode_count;
    tally->friendly_hits_after_clear += world_stats(s.world).friendly_hits_after_clear;
    world_destroy(s.world);
    arena_release(&s.memory);
    arena_release(&s.lasting);
}
