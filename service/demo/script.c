#include "service/demo/script.h"

#include "service/base/maths.h"
#include "service/base/vec.h"

enum { ADA = 1, BEN, ROOK, CLEO, DEV, ELIN, FINN, WREN, KITE, CROW };
enum { RESPAWN_TICKS = 2 * SCRIPT_TICKS_A_SECOND, SPARE_ROUNDS = 60 };

typedef struct {
    const char *name, *weapon;
    int64_t team, target;
    double health;
    double seconds_a_shot;
    /* He swings from `post` + `reach` to `post` - `reach` and back, in `seconds_a_round`. */
    dvec3 post, reach;
    double seconds_a_round;
} role;

/* By id, from 1. Ben walks through Ada's shot at Rook; the rest fight beyond the low wall. */
static const role cast[SCRIPT_CAST] = {
    {"Ada", "ak47", 1, ROOK, 100, 0.4, {-13, -9, 0}, {0, 0, 0}, 1},
    {"Ben", NULL, 1, 0, 100, 0, {-7, -9, 0}, {0, 2.6, 0}, 14},
    {"Rook", NULL, 2, 0, 400, 0, {1, -9, 0}, {0, 0, 0}, 1},

    {"Cleo", "rocket_launcher", 1, WREN, 300, 3.1, {-14.5, 12.5, 1.5}, {0, 1.2, 0}, 11},
    {"Dev", "burst_rifle", 1, KITE, 300, 1.3, {-11, 6, 0}, {0, 2, 0}, 13},
    {"Elin", "grenade_launcher", 1, CROW, 300, 4.3, {-9, 1.5, 0}, {1.5, 0, 0}, 9},
    {"Finn", "spell_staff", 1, KITE, 300, 3.7, {-5, 8, 0}, {0, 3.5, 0}, 17},
    {"Wren", "longbow", 2, FINN, 300, 1.9, {12, 12, 0}, {1, 1.5, 0}, 10},
    {"Kite", "railgun", 2, DEV, 300, 4.7, {11, 7, 0}, {0, 3, 0}, 12},
    {"Crow", "pistol", 2, ELIN, 300, 1.1, {8, 1.5, 0}, {2, 0.5, 0}, 8},
};

static const struct {
    dvec3 min, max;
    const char *material;
} props[SCRIPT_PROPS] = {
    {{4, -12, 0}, {4.1, -6, 2.4}, "plywood"},
    {{0.5, 12, 0}, {2, 13.5, 1.1}, "sheet_metal"},
    {{1, 3.2, 0}, {2.2, 4.4, 0.9}, "plywood"},
};

static msg_actor pose(int64_t id, int64_t tick)
{
    const role *r = &cast[id - 1];
    const double radians_a_second = 2 * MATHS_PI / r->seconds_a_round;
    const double seconds = (double)tick / SCRIPT_TICKS_A_SECOND;
    const sin_cos swing = maths_sin_cos_degrees(360 * seconds / r->seconds_a_round);
    return (msg_actor){.id = id,
                       .position = vec_along(r->post, r->reach, swing.sin),
                       .velocity = vec_scale(r->reach, swing.cos * radians_a_second),
                       .has = {.id = true, .position = true, .velocity = true}};
}

/* He faces his target, or else the way that he walks. Rook does neither, and faces Ada. */
static msg_actor entry(int64_t id, int64_t tick)
{
    const int64_t faced = id == ROOK ? ADA : cast[id - 1].target;
    msg_actor a = pose(id, tick);
    a.aim = faced ? vec_sub(pose(faced, tick).position, a.position) : a.velocity;
    a.has.aim = vec_dot(a.aim, a.aim) > 0;
    return a;
}

msg_world_create script_create(script *s)
{
    for (int64_t i = 0; i < SCRIPT_CAST; i++) {
        msg_actor *a = &s->actors[i];
        *a = entry(i + 1, 0);
        s->weapons[i] = cast[i].weapon;
        a->name = cast[i].name;
        a->team = cast[i].team;
        a->health = cast[i].health;
        a->weapons = (msg_name_list){.items = &s->weapons[i], .count = cast[i].weapon ? 1 : 0};
        a->ai = a->has.ai = a->has.name = a->has.team = a->has.health = a->has.weapons = true;
    }
    /* Ada looks further ahead than most, which sets Ben's ghost well apart from him. */
    s->actors[ADA - 1].lane = (msg_lane_overrides){.lookahead = 1, .has.lookahead = true};
    s->actors[ADA - 1].has.lane = true;
    for (int64_t i = 0; i < SCRIPT_PROPS; i++)
        s->obstacles[i] =
            (msg_obstacle){.id = i + 1,
                           .min = props[i].min,
                           .max = props[i].max,
                           .material = props[i].material,
                           .has = {.id = true, .min = true, .max = true, .material = true}};
    return (msg_world_create){
        .name = SCRIPT_WORLD,
        .level = SCRIPT_LEVEL,
        .actors = {.items = s->actors, .count = SCRIPT_CAST},
        .obstacles = {.items = s->obstacles, .count = SCRIPT_PROPS},
        .has = {.name = true, .level = true, .actors = true, .obstacles = true}};
}

static void add_command(msg_tick *request, int64_t id, script_player *p, int64_t tick)
{
    const role *r = &cast[id - 1];
    msg_command *c = &request->commands.items[request->commands.count];
    *c = (msg_command){.actor = id, .has = {.actor = true, .action = true}};
    if (p->needs_ammo) {
        c->action = ACTION_GIVE;
        c->weapon = r->weapon;
        c->ammo = SPARE_ROUNDS;
        c->has.weapon = c->has.ammo = true;
    } else if (tick >= p->shoots_at) {
        c->action = ACTION_FIRE;
        c->target = r->target;
        c->only_if_clear = c->has.only_if_clear = c->has.target = true;
        p->shoots_at = tick + (int64_t)(r->seconds_a_shot * SCRIPT_TICKS_A_SECOND);
    } else {
        return;
    }
    request->commands.count++;
}

msg_tick script_tick(script *s)
{
    msg_tick request = {
        .dt = 1.0 / SCRIPT_TICKS_A_SECOND,
        .actors = {.items = s->actors, .count = SCRIPT_CAST},
        .commands = {.items = s->commands},
        .lanes = {.items = s->lanes},
        .after = s->seq, /* To hear of those whom other callers kill, too. */
        .has = {.dt = true, .actors = true, .commands = true, .lanes = true, .after = true}};
    s->tick++;
    for (int64_t id = 1; id <= SCRIPT_CAST; id++) {
        script_player *p = &s->players[id - 1];
        msg_actor *a = &s->actors[id - 1];
        *a = entry(id, s->tick);
        if (p->respawns_at != 0 && s->tick >= p->respawns_at) {
            a->respawn = a->has.respawn = true;
            p->respawns_at = 0;
        }
        if (p->respawns_at != 0) /* The dead lie where they fell. */
            *a = (msg_actor){.id = id, .has = {.id = true, .velocity = true}};
        const int64_t target = cast[id - 1].target;
        if (!target || p->respawns_at != 0 || s->players[target - 1].respawns_at != 0)
            continue;
        s->lanes[request.lanes.count++] = (msg_lane_query){
            .shooter = id, .target = target, .has = {.shooter = true, .target = true}};
        add_command(&request, id, p, s->tick);
    }
    return request;
}

void script_hear(script *s, const msg_tick_reply *reply)
{
    for (size_t i = 0; i < reply->commands.count; i++) {
        const msg_command_result *result = &reply->commands.items[i];
        s->players[s->commands[i].actor - 1].needs_ammo =
            result->has.reason && result->reason == REASON_NO_AMMO;
    }
    for (size_t i = 0; i < reply->events.count; i++) {
        const msg_event *e = &reply->events.items[i];
        if (e->type == EVENT_TYPE_DEATH && e->death.victim <= SCRIPT_CAST)
            s->players[e->death.victim - 1].respawns_at = s->tick + RESPAWN_TICKS;
    }
    s->seq = reply->seq;
}
