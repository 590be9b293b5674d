/* Random weapons under random commands, played once in long ticks and once in short ones. */
#include <math.h>
#include <string.h>

#include "service/base/rng.h"
#include "tests/sim/weapons/test_weapon.h"

enum { WEAPONS = 3, MODES = 2, STEPS = 120, SEEDS_A_TEST = 4, TESTS = 10 };
enum { AUTO, SINGLE, BURST, SPINUP, CHARGED, BEAM, TRIGGERS };

/* Every time is a whole number of these, so that commands often land on a weapon's own timers. */
#define BEAT 0.01
#define SLACK 1e-7

typedef struct {
    int trigger, cost, count;
    double interval, gap; /* The gap is a burst's, a spin-up's first, or a beam's period. */
    bool is_exclusive;
} mode_plan;

typedef struct {
    mode_plan modes[MODES];
    int magazine;
} weapon_plan;

typedef struct {
    double time;
    const char *command, *entry; /* One or the other. */
} step;

typedef struct {
    uint64_t seed;
    rng random;
    weapon_plan weapons[WEAPONS];
    const char *world;
    int rounds; /* In all magazines and reserves, at the start. */
    step steps[STEPS];
} trial;

static int below(rng *random, int limit)
{
    return (int)(rng_next(random) % (uint64_t)limit);
}

static const char *either(rng *random)
{
    return below(random, 4) ? "true" : "false";
}

static const char *plan_mode(rng *random, mode_plan *m)
{
    static const char *const names[] = {"auto", "single", "burst", "spinup", "charged", "beam"};
    m->trigger = below(random, TRIGGERS);
    m->cost = below(random, 3);
    m->count = 1 + below(random, 3);
    m->interval = BEAT * (1 + below(random, 30));
    m->gap = BEAT * (1 + below(random, 10));
    m->is_exclusive = below(random, 4);
    const double windup = BEAT * fmax(below(random, 30) - 20, 0);
    return text("{'bullet':'round','trigger':'%s','ammo_cost':%d,'interval':%g,'exclusive':%s,"
                "'windup':%g,'burst':{'count':%d,'gap':%g},'spinup':{'gaps':[%g],'spindown':0.1},"
                "'charge':{'time':0.2,'max_hold':0.4,'rounds':%d},'beam':{'period':%g},"
                "'spread':{'per_shot':1,'recovery':3},'recoil':{'deviation':[1,1],'recovery':2}}",
                names[m->trigger], m->cost, m->interval, m->is_exclusive ? "true" : "false", windup,
                m->count, m->gap, m->interval + m->gap, m->count, m->gap);
}

/* Weapons 0 and 1 share a pool. */
static const char *plan_weapon(trial *t, int index)
{
    rng *random = &t->random;
    weapon_plan *w = &t->weapons[index];
    w->magazine = 2 + below(random, 8);
    t->rounds += w->magazine + (index ? 10 : 0);
    const char *first = plan_mode(random, &w->modes[0]);
    const char *second = plan_mode(random, &w->modes[1]);
    const char *auto_reload = either(random);
    const int times = below(random, 64);
    return text(
        "'w%d':{'magazine':%d,'reserve':10,'ammo_pool':'p%d','auto_reload':%s,'switch_waits':%s,"
        "'reload_time':%g,'equip_time':%g,'unequip_time':%g,'modes':[%s,%s]}",
        index, w->magazine, index / 2, auto_reload, either(random), 0.1 * (times & 3),
        0.03 * (times >> 2 & 3), 0.02 * (times >> 4), first, second);
}

static step plan_step(rng *random, int number, double time)
{
    static const char *const actions[] = {"press",   "press",   "press", "press", "release",
                                          "release", "release", "fire",  "fire",  "fire",
                                          "reload",  "switch",  "give"};
    static const char *const gates[] = {"firing_disabled", "emoting", "feigning_death"};
    const int kind = below(random, 16), weapon = below(random, WEAPONS),
              mode = below(random, MODES);
    if (kind < 13)
        return (step){
            time,
            .command = text(
                "{'actor':1,'at':%.2f,'do':'%s','mode':%d,'weapon':'w%d','ammo':3,'prediction':%d}",
                time, actions[kind], mode, weapon, number)};
    if (kind == 13)
        return (step){time, .entry = text("'held':'w%d','weapons':['w%d','w2','w%d']", weapon, mode,
                                          1 - mode)};
    if (kind == 14 && mode)
        return (step){time, .entry = text("'%s':true", gates[weapon])};
    return (step){time, .entry = "'firing_disabled':false,'emoting':false,'feigning_death':false"};
}

static void plan(trial *t, uint64_t seed)
{
    *t = (trial){.seed = seed, .random = {seed}};
    const char *weapons = plan_weapon(t, 0);
    for (int i = 1; i < WEAPONS; i++)
        weapons = text("%s,%s", weapons, plan_weapon(t, i));
    t->world = text("{'actors':[{'id':1,'weapons':['w0','w1','w2']}],'arsenal':{"
                    "'bullets':{'round':{'hitscan':true}},'weapons':{%s}}}",
                    weapons);
    for (int i = 0, beats = 0; i < STEPS; i++) {
        beats += 1 + below(&t->random, 12);
        t->steps[i] = plan_step(&t->random, i, beats * BEAT);
    }
}

/* Ends a tick only for an actor entry or, with `cuts`, at random as well. Returns the commands'
 * results. */
static json_t *play(const trial *t, game *g, rng *cuts)
{
    json_t *results = each(NULL, "");
    const char *commands = "";
    for (const step *s = t->steps; s < t->steps + STEPS; s++) {
        const char *commands_before = commands;
        if (s->command)
            commands = text("%s%s%s", commands, *commands ? "," : "", s->command);
        const int cut = cuts ? below(cuts, 3) : 0;
        if (!s->entry && !cut)
            continue;
        /* What an entry changes is judged from its tick's start, so that is made the same. */
        if (s->entry) {
            json_array_extend(results,
                              pick(tick(g, s->time - BEAT / 200, commands_before), "commands"));
            commands = s->command ? s->command : "";
        }
        const double late = !s->entry && cut == 2 ? 0.99 * BEAT * rng_uniform(cuts) : 0;
        json_array_extend(
            results,
            pick(call(g, "tick", "{'time':%.9f,'actors':[{'id':1%s%s}],'commands':[%s]}",
                      s->time + late, s->entry ? "," : "", s->entry ? s->entry : "", commands),
                 "commands"));
        commands = "";
    }
    json_array_extend(results, pick(tick(g, t->steps[STEPS - 1].time + 1.5, commands), "commands"));
    return results;
}

/* What is known of one weapon from its shots so far. */
typedef struct {
    double shared_ready, ready[MODES], last[MODES];
    int in_burst[MODES];
} record;

static bool shot_is_due(const mode_plan *m, record *seen, int mode, double time)
{
    const double since = time - seen->last[mode];
    const bool follows_on =
        fabs(since - m->gap) < SLACK &&
        (m->trigger == BEAM || (m->trigger == BURST && seen->in_burst[mode] < m->count));
    seen->last[mode] = time;
    seen->in_burst[mode] = follows_on ? seen->in_burst[mode] + 1 : 1;
    if (follows_on)
        return true;
    const double ready = fmax(seen->ready[mode], m->is_exclusive ? seen->shared_ready : 0);
    seen->ready[mode] = time + fmax(m->interval, m->trigger == BURST ? m->count * m->gap : 0);
    if (m->is_exclusive)
        seen->shared_ready = seen->ready[mode];
    return time > ready - SLACK && (m->trigger != BEAM || since > m->gap - SLACK);
}

static const mode_plan *mode_of(const trial *t, const json_t *shot)
{
    return &t->weapons[string(shot, "weapon")[1] - '0'].modes[(int)number(shot, "mode")];
}

#define HOLDS(t, condition) ck_assert_msg(condition, "seed %d: %s", (int)(t)->seed, #condition)

static void check_intervals(const trial *t, const json_t *shots)
{
    record seen[WEAPONS];
    for (int i = 0; i < WEAPONS; i++)
        seen[i] = (record){.last = {-9, -9}};
    for (size_t i = 0; i < json_array_size(shots); i++) {
        const json_t *shot = json_array_get(shots, i);
        if (!shot_is_due(mode_of(t, shot), &seen[string(shot, "weapon")[1] - '0'],
                         (int)number(shot, "mode"), number(shot, "time")))
            ck_abort_msg("seed %d: too soon: %s", (int)t->seed, json_text(shot));
    }
}

/* The most that the shots can have cost. Only for a beam, which pays by the interval, is that more
 * than the least. */
static double rounds_spent(const trial *t, const json_t *shots, double *least)
{
    double most = *least = 0;
    for (size_t i = 0; i < json_array_size(shots); i++) {
        const json_t *shot = json_array_get(shots, i);
        const mode_plan *m = mode_of(t, shot);
        const double share = m->gap / m->interval;
        most += m->cost * (m->trigger == BEAM ? ceil(share - SLACK) : number(shot, "rounds"));
        *least += m->cost * (m->trigger == BEAM ? share / (1 + share) : number(shot, "rounds"));
    }
    return most;
}

static void check_ammunition(const trial *t, game *g, const json_t *results)
{
    double supplied = t->rounds, least;
    size_t result = 0;
    for (const step *s = t->steps; s < t->steps + STEPS; s++)
        if (s->command && holds(json_array_get(results, result++), "{'accepted':true}", 0) &&
            strstr(s->command, "'give'"))
            supplied += 3;
    const json_t *stock = pick(actor_of(g, 1), "inventory");
    double left = number(stock, "w0.reserve") + number(stock, "w2.reserve");
    for (int i = 0; i < WEAPONS; i++) {
        const double ammo = number(stock, text("w%d.ammo", i));
        HOLDS(t, ammo >= 0 && ammo <= t->weapons[i].magazine);
        left += ammo;
    }
    const double most = rounds_spent(t, events(g, "'type':'shot'"), &least);
    HOLDS(t, number(stock, "w0.reserve") == number(stock, "w1.reserve"));
    HOLDS(t, supplied - left >= least - SLACK && supplied - left <= most);
}

static void check_predictions(const trial *t, game *g)
{
    int answers[STEPS] = {0};
    const json_t *ids = all(g, "prediction", "prediction");
    for (size_t i = 0; i < json_array_size(ids); i++)
        answers[(int)number(json_array_get(ids, i), "")]++;
    for (int i = 0; i < STEPS; i++) {
        const char *command = t->steps[i].command;
        HOLDS(t,
              answers[i] == (command && (strstr(command, "'press'") || strstr(command, "'fire'"))));
    }
}

/* A result names only a shot that left within its own call. */
static const json_t *without_shot_ids(const json_t *results)
{
    for (size_t i = 0; i < json_array_size(results); i++)
        json_object_del(json_array_get(results, i), "shot_id");
    return results;
}

START_TEST(no_commands_break_the_rules_however_time_is_cut)
{
    size_t shots = 0;
    for (int i = 0; i < SEEDS_A_TEST; i++) {
        trial t;
        plan(&t, (uint64_t)_i * SEEDS_A_TEST + (uint64_t)i);
        game *whole = game_create("%s", t.world), *cut = game_create("%s", t.world);
        const json_t *results = without_shot_ids(play(&t, whole, NULL));
        HOLDS(&t, json_equal(without_shot_ids(play(&t, cut, &t.random)), results));
        HOLDS(&t, json_equal(cut->log, whole->log));
        check_intervals(&t, events(whole, "'type':'shot'"));
        check_ammunition(&t, whole, results);
        check_predictions(&t, whole);
        shots += json_array_size(events(whole, "'type':'shot'"));
        game_end(whole);
        game_end(cut);
    }
    ck_assert_uint_gt(shots, 10 * SEEDS_A_TEST);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_commands_break_the_rules_however_time_is_cut, 0, TESTS);
}
