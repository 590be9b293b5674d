#include "service/sim/movement/forecast.h"

#include "service/sim/bullets/effect.h"
#include "service/sim/movement/character_state.h"
#include "service/sim/movement/move_and_slide.h"

/* Half a second goes in the controller's own steps, and three more in steps four times as long.
 * After that he keeps his velocity. */
enum { FINE_STEPS = 32, COARSE_STEPS = 48, COARSENESS = 4, STEP_WORK = 1000 };

#define SLIDE_ALLOWANCE 1.25 /* Slopes turn a fall into speed across the ground. */

typedef struct {
    dvec3 position, velocity;
} span;

struct course {
    /* What it began from, of the things that can change while the scene's window stays. */
    dvec3 push;
    bool is_alive;

    int64_t starts_ns; /* The end of his present step. */
    move_input next;
    bool is_complete; /* The last span never ends. */
    int64_t count;
    span spans[FINE_STEPS + COARSE_STEPS];
};

static double pace_of(const actor *a)
{
    const character *c = a->character;
    if (!c->is_on || c->is_resting)
        return -1;
    const double wanted = vec_is_zero(c->heading) ? 0
                          : c->runs               ? c->rules.run_speed
                                                  : c->rules.walk_speed;
    const double own = max_of(vec_length(a->velocity), vec_length(c->end_velocity));
    return SLIDE_ALLOWANCE * (max_of(own, wanted * effects_scales(NULL, a).speed) +
                              vec_length(c->ground_velocity)) +
           vec_length(c->push) + (c->ends_grounded && !c->wants_jump ? 0 : c->rules.jump_speed);
}

static void refresh(forecast *f)
{
    const scene *s = f->scratch.scene;
    if (f->windows == s->windows)
        return;
    f->windows = s->windows;
    f->hits = -1;
    if (f->courses)
        arena_reset(&f->memory);
    f->courses = NULL;
}

static double stray(foresight *hooks, int64_t time_ns)
{
    forecast *f = (forecast *)hooks;
    const scene *s = f->scratch.scene;
    if (s->driven_count == 0 || time_ns <= s->motion_ns)
        return 0;
    refresh(f);
    if (f->hits != f->live->stats.hits) {
        f->hits = f->live->stats.hits;
        f->top_pace = -1;
        for (size_t i = 0; i < s->actors.count; i++)
            if (s->actors.items[i]->character)
                f->top_pace = max_of(f->top_pace, pace_of(s->actors.items[i]));
    }
    const double pace = f->top_pace;
    const double seconds = clock_seconds(time_ns - s->motion_ns);
    return pace < 0 ? 0
                    : s->frame->per_metre + (2 * pace + fabs(s->rules.gravity) * seconds) * seconds;
}

static void begin_course(course *way, const actor *a, const frame *in)
{
    const character *c = a->character;
    const bool obeys = a->vitals.is_alive;
    way->push = c->push;
    way->is_alive = obeys;
    way->starts_ns = character_step_end(a->anchor_ns);
    way->next = (move_input){.feet = actor_position(a, way->starts_ns),
                             .velocity = vec_add(c->end_velocity, c->push),
                             .ground_velocity = c->ground_velocity,
                             .is_grounded = c->ends_grounded && !character_lifts_off(in, c->push),
                             .heading = obeys ? c->heading : (dvec3){0},
                             .runs = c->runs,
                             .jumps = obeys && c->wants_jump,
                             .is_forecast = true,
                             .speed_scale = effects_scales(NULL, a).speed};
    way->is_complete = false;
    way->count = 0;
}

/* NULL when memory runs out. */
static course *course_of(forecast *f, const actor *a)
{
    const scene *s = f->scratch.scene;
    refresh(f);
    if (!f->courses && !(f->courses = arena_alloc(&f->memory, s->actors.count, sizeof(course *))))
        return NULL;
    course *way = f->courses[a->index];
    if (way && vec_equal(way->push, a->character->push) && way->is_alive == a->vitals.is_alive)
        return way;
    if (way || (way = f->courses[a->index] = arena_alloc(&f->memory, 1, sizeof *way)))
        begin_course(way, a, s->frame);
    return way;
}

static int64_t span_start(const course *way, int64_t index)
{
    const int64_t coarse = index > FINE_STEPS ? index - FINE_STEPS : 0;
    return way->starts_ns + (index + coarse * (COARSENESS - 1)) * CHARACTER_STEP_NS;
}

static void extend(forecast *f, course *way, const actor *a)
{
    move_input *now = &way->next;
    const int64_t starts_ns = span_start(way, way->count);
    now->seconds = clock_seconds(span_start(way, way->count + 1) - starts_ns);
    f->scratch.budget = budget_of(STEP_WORK, "forecast");
    context_set_time(&f->scratch, starts_ns);
    const bool has_fallen_out =
        vec_dot(now->feet, f->scratch.scene->frame->axes.up) < a->character->rules.kill_height;
    const move_step step =
        has_fallen_out ? (move_step){.from = now->feet} : move_and_slide(&f->scratch, a, now);
    way->spans[way->count++] = (span){step.from, vec_scale(step.shift, 1 / now->seconds)};
    now->feet = vec_add(step.from, step.shift);
    now->velocity = step.end_velocity;
    now->ground_velocity = step.ground_velocity;
    now->is_grounded = step.ends_grounded;
    now->jumps &= !step.has_jumped;
    way->is_complete = has_fallen_out || way->count == FINE_STEPS + COARSE_STEPS ||
                       (step.is_grounded && vec_is_zero(now->heading) && vec_is_zero(step.shift) &&
                        vec_is_zero(step.velocity));
}

static void correct(foresight *hooks, const actor *a, int64_t time_ns, posed_body *body)
{
    const int64_t starts_ns = character_step_end(a->anchor_ns);
    if (time_ns < starts_ns) {
        body->until_ns = clock_earlier(body->until_ns, starts_ns);
        return;
    }
    course *way = course_of((forecast *)hooks, a);
    if (!way)
        return;
    int64_t index = (time_ns - starts_ns) / CHARACTER_STEP_NS;
    if (index > FINE_STEPS)
        index = FINE_STEPS + (index - FINE_STEPS) / COARSENESS;
    while (way->count <= index && !way->is_complete)
        extend((forecast *)hooks, way, a);
    if (way->is_complete && index >= way->count - 1)
        index = way->count - 1;
    else
        body->until_ns = clock_earlier(body->until_ns, span_start(way, index + 1));
    body->velocity = way->spans[index].velocity;
    body->position = vec_along(way->spans[index].position, body->velocity,
                               clock_seconds(time_ns - span_start(way, index)));
}

void forecast_init(forecast *f, const sim_context *live)
{
    f->hooks = (foresight){pace_of, correct, stray};
    f->live = live;
    f->scratch.scene = live->scene;
}

void forecast_release(forecast *f)
{
    arena_release(&f->memory);
}
