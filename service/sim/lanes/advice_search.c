#include "service/sim/lanes/advice_search.h"

#include "service/sim/lanes/advice_guess.h"
#include "service/sim/lanes/ballistics.h"
#include "service/sim/lanes/bracket.h"
#include "service/sim/lanes/dry_run.h"
#include "service/sim/lanes/friends.h"

/* A search that has done this much work finds nothing. It is its own budget, so that advice does
 * not depend on what else the request asked. */
enum { SEARCH_WORK = 200000 };

#define SHORTEST_WAIT_STRIDE 0.125

typedef enum { OBJECTS_NOBODY, OBJECTS_TUBE, OBJECTS_DRY_RUN, OBJECTS_WALL, OBJECTS_PLAN } objector;

/* The question as it would be after some amount. */
typedef struct {
    advice_search *search;
    budget callers_budget;
    obstruction in_way; /* Its blocker is whom the objection is about, or NULL. */
    bool only_shifts;   /* Asking again would give the same tube, with its ends so moved. */
    bool steadies;      /* The wait drains recoil or bloom, which narrows the tube. */
    lane_question question;
    lane lane;

    objector objects;
    size_t witness; /* Which of his hitboxes was last in the way. */
} trial;

static void begin(trial *t, advice_search *search)
{
    const lane *l = search->lane;
    const shot_request *req = &l->question->req;
    const sight_line *line = &l->plan.line;
    t->search = search;
    t->callers_budget = l->ctx->budget;
    l->ctx->budget = budget_of(SEARCH_WORK - search->work, "advice");
    t->in_way = (obstruction){l, NULL, search->bound, search->side, {0, 0, 0}};
    if (vec_is_zero(search->side)) {
        t->in_way.start_rate = req->origin ? (dvec3){0} : req->who->velocity;
        if (line->target || !line->has_goal)
            t->in_way.end_rate = line->target ? line->target->velocity : t->in_way.start_rate;
    }
    t->only_shifts = !l->question->is_flight && plan_line_is_rigid(req);
    t->steadies = vec_is_zero(search->side) && l->path.flare > 0 &&
                  plan_stray_degrees(l->ctx, req, l->time_ns + clock_ns(search->limit)) <
                      plan_stray_degrees(l->ctx, req, l->time_ns);
    t->question = *l->question;
    t->lane.ctx = l->ctx;
    t->lane.question = &t->question;
    t->lane.plan.line = *line;
    t->lane.is_walled = false;
    t->lane.tube.frame = l->tube.frame;
    t->lane.tube.flare = l->tube.flare;
}

static void end(const trial *t)
{
    sim_context *ctx = t->lane.ctx;
    t->search->work = SEARCH_WORK - ctx->budget.work_left;
    ctx->budget = t->callers_budget;
}

static double flare_at(const trial *t, int64_t time_ns)
{
    const shot_request *req = &t->question.req;
    return ballistics_flare(req, plan_stray_degrees(t->lane.ctx, req, time_ns));
}

/* Plans the lane after an amount, and lays it if asked. False if there is then no shot. */
static bool move_to(trial *t, double amount, bool needs_tube)
{
    const lane *l = t->search->lane;
    const int64_t time_ns = l->time_ns + (vec_is_zero(t->search->side) ? clock_ns(amount) : 0);
    if (l->ctx->budget.exceeded)
        return false;
    if (t->only_shifts) {
        budget_spend(&l->ctx->budget, 1);
        t->lane.time_ns = time_ns;
        t->lane.plan.line.muzzle = vec_along(l->plan.line.muzzle, t->in_way.start_rate, amount);
        if (t->steadies)
            t->lane.tube.flare = flare_at(t, time_ns);
        tube_lay_straight(&t->lane.tube, t->lane.plan.line.muzzle,
                          vec_along(l->plan.line.goal, t->in_way.end_rate, amount),
                          l->plan.line.direction, t->question.settings.overshoot);
        return true;
    }
    msg_reason why;
    t->question.req.step = vec_scale(t->search->side, amount);
    if (!lane_plan(&t->lane, l->ctx, &t->question, time_ns, &why))
        return false;
    if (needs_tube && t->question.is_flight)
        lane_lay_flight(&t->lane, false);
    else if (needs_tube)
        lane_lay_straight(&t->lane, INFINITY);
    return true;
}

/* For the trial's lane, once it is planned. */
static bool is_walled(trial *t)
{
    if (lane_is_in_smoke(&t->lane))
        return true;
    if (t->question.is_flight)
        return dry_run_path(&t->lane, true, &(polyline){.count = 0}).is_walled;
    sight_line line = t->lane.plan.line;
    line.direction = vec_unit_or(vec_sub(line.goal, line.muzzle), line.direction);
    return flight_path_line_is_walled(t->lane.ctx, &t->question.req.who->side, &line);
}

/* Above 0 if a friend with these gaps is out of the way. */
static double room_left(const trial *t, friend_gaps gaps)
{
    return min_of(gaps.to_lane - t->search->bound,
                  gaps.to_muzzle - t->question.settings.muzzle_clearance) -
           LANE_ROUNDING;
}

/* Notes the first objection to a lane, and returns the room that it leaves. `passed` is known to be
 * out of its tube, and may be NULL. */
static double find_objection(trial *t, const lane *l, const actor *passed)
{
    const nearest_friends near = l == t->search->lane
                                     ? *t->search->nearest
                                     : friends_nearest(l, t->search->bound + LANE_ROUNDING, passed);
    const double room = room_left(t, (friend_gaps){near.gaps.to_lane, INFINITY});
    if (room <= 0 || near.to_muzzle) {
        t->objects = OBJECTS_TUBE;
        t->in_way.blocker = room <= 0 ? near.to_lane : near.to_muzzle;
        return room <= 0 ? room : -INFINITY;
    }
    const dry_run_finding found =
        t->question.is_flight ? dry_run_shot(l, NULL) : (dry_run_finding){0};
    t->objects = found.objects                                             ? OBJECTS_DRY_RUN
                 : t->search->minds_walls && l == &t->lane && is_walled(t) ? OBJECTS_WALL
                                                                           : OBJECTS_NOBODY;
    t->in_way.blocker = found.victim;
    return t->objects == OBJECTS_NOBODY ? INFINITY : -INFINITY;
}

/* The room that the objection in hand leaves after an amount. */
static double room_after(void *context, double amount)
{
    trial *t = context;
    if (!move_to(t, amount, t->objects == OBJECTS_TUBE))
        return -INFINITY;
    if (t->objects == OBJECTS_TUBE) {
        friend_gaps gaps =
            friends_rough_gaps(&t->lane, t->in_way.blocker, t->search->bound, &t->witness);
        /* A step turns the lane. That this tips him just behind the muzzle wins no room. */
        if (isinf(gaps.to_lane) && !vec_is_zero(t->search->side))
            gaps.to_lane = friends_muzzle_distance(&t->lane, t->in_way.blocker);
        return room_left(t, gaps);
    }
    if (t->objects != OBJECTS_DRY_RUN)
        return t->objects == OBJECTS_WALL && is_walled(t) ? -INFINITY : INFINITY;
    const dry_run_finding found = dry_run_shot(&t->lane, t->in_way.blocker);
    return found.objects ? -INFINITY : INFINITY;
}

static double longest_wait_stride(void *context, double wait, double room)
{
    const trial *t = context;
    return max_of(guess_safe_stride(&t->in_way, wait, max_of(-room, 0)), SHORTEST_WAIT_STRIDE);
}

static double guess_end(trial *t, double amount)
{
    const lane *l = t->search->lane;
    if (t->objects != OBJECTS_TUBE)
        return 0;
    if (!vec_is_zero(t->search->side))
        return guess_step(&t->in_way);
    /* The guess is a leap, so it is made only for a lane that moves just as it supposes. */
    if (!t->only_shifts)
        return 0;
    const double guess = guess_wait(&t->in_way, amount, t->lane.tube.flare);
    return t->steadies && guess > 0 && guess < t->search->limit
               ? guess_wait(&t->in_way, amount, flare_at(t, l->time_ns + clock_ns(guess)))
               : guess;
}

/* Where the objection in hand ends. */
static double pass_objection(trial *t, double amount, double room)
{
    const advice_search *search = t->search;
    const bool is_step = !vec_is_zero(search->side);
    const bool is_one_capsule = t->objects == OBJECTS_TUBE && !t->in_way.blocker->pose.hitboxes;
    t->witness = SIZE_MAX;
    if (vec_is_zero(t->in_way.start_rate) && vec_is_zero(t->in_way.end_rate) && !t->steadies &&
        (!t->in_way.blocker || vec_is_zero(t->in_way.blocker->velocity)))
        return -1;
    return bracket_find_end(
        &(bracket_search){room_after, t, search->limit, search->precision,
                          !is_step && t->objects == OBJECTS_TUBE ? longest_wait_stride : NULL,
                          is_one_capsule},
        amount, room, guess_end(t, amount));
}

static double find_objection_after(trial *t, double amount, const actor *passed)
{
    t->objects = OBJECTS_PLAN;
    t->in_way.blocker = NULL;
    return move_to(t, amount, true) ? find_objection(t, &t->lane, passed) : -INFINITY;
}

double advice_search_advance(advice_search *search, double enough)
{
    if (search->is_over || search->amount > enough)
        return search->amount;
    trial t;
    begin(&t, search);
    double amount = search->amount;
    double room = amount > 0 || search->lane->is_walled ? find_objection_after(&t, amount, NULL)
                                                        : find_objection(&t, search->lane, NULL);
    while (t.objects != OBJECTS_NOBODY && (amount = pass_objection(&t, amount, room)) >= 0) {
        const bool is_passed = t.objects == OBJECTS_TUBE && search->margin == 0;
        amount = min_of(amount + search->margin, search->limit);
        if (amount > enough)
            break;
        room = find_objection_after(&t, amount, is_passed ? t.in_way.blocker : NULL);
    }
    end(&t);
    search->is_over = t.objects == OBJECTS_NOBODY || amount < 0;
    return search->amount = amount;
}
