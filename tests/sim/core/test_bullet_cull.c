/* The cull passes over only those bullets that need nothing. */
#include "service/sim/core/bullet_cull.h"
#include "tests/support/suite.h"

enum { BULLETS = 200, WINDOWS = 60 };
#define REACH 0.1

typedef struct {
    trajectory trajectory;
    int64_t due_ns;
} followed;

static double between(rng *r, double low, double high)
{
    return low + (high - low) * rng_uniform(r);
}

static dvec3 within(rng *r, double size)
{
    return (dvec3){between(r, -size, size), between(r, -size, size), between(r, -size, size)};
}

static actor *add_actor(scene *s, dvec3 position)
{
    actor *a = mem_alloc(1, sizeof *a);
    ck_assert(a && scene_reserve(s));
    a->side.id = (int64_t)s->actors.count + 1;
    a->position = position;
    a->pose = (pose){.hull = {0.3, 1.8}, .reach = 0.9};
    scene_add(s, a);
    return a;
}

static cull_report scan(bullet_cull *l, scene *s, int64_t from_ns, int64_t to_ns, uint32_t slots)
{
    cull_report report;
    scene_open_window(s, from_ns, to_ns);
    cull_scan(l, s, 0, slots, &report);
    return report;
}

START_TEST(a_bullet_is_reported_when_it_is_near_someone_or_due)
{
    scene s = {.frame = frame_of(FRAME_DEFAULT)};
    bullet_cull l = {0};
    add_actor(&s, (dvec3){10, 0, 0});
    ck_assert(cull_reserve(&l, 2));
    const trajectory f = {.origin = {0, 0, 1}, .direction = {1, 0, 0}, .speed = 2};
    cull_follow(&l, 0, &f, REACH, 0, clock_ns(8));
    cull_follow(&l, 1, &f, REACH, 0, clock_ns(8));
    cull_forget(&l, 1);

    /* It is within his bounds from 9.6 m to 10.4 m: from 4.8 s to 5.2 s. */
    const struct {
        double from, to;
        uint32_t reported;
    } windows[] = {{0, 4.79, 0}, {4.79, 4.81, 1}, {5.19, 5.21, 1}, {5.21, 7.99, 0}, {7.99, 8, 1}};
    for (size_t i = 0; i < sizeof windows / sizeof windows[0]; i++) {
        const cull_report report =
            scan(&l, &s, clock_ns(windows[i].from), clock_ns(windows[i].to), 2);
        ck_assert_uint_eq(report.count, windows[i].reported);
    }
    cull_release(&l);
    scene_release(&s);
}
END_TEST

/* One that will skim the side of someone's bounds, up to 20 s from now. */
static followed skimmer(rng *r, const scene *s, int64_t now_ns)
{
    const actor *a = s->actors.items[rng_next(r) % s->actors.count];
    const double speed = rng_next(r) % 2 ? between(r, 0, 5) : between(r, 0, 3000);
    const double seconds = between(r, 0, rng_next(r) % 2 ? 1 : 20);
    const dvec3 direction = vec_unit_or(
        vec_add(vec_flatten(within(r, 1), (dvec3){1, 0, 0}), within(r, 1e-7)), (dvec3){0, 1, 0});
    const double aside = 0.3 + REACH + scene_margin(s) + between(r, -1e-5, 1e-5);
    const dvec3 passes = vec_add(a->position, (dvec3){aside, 0, 1});
    return (followed){{.origin = vec_along(passes, direction, -speed * seconds),
                       .direction = direction,
                       .speed = speed,
                       .starts_ns = now_ns},
                      now_ns + 1 + clock_ns(between(r, 0, 2 * seconds))};
}

static bool needs_attention(scene *s, const followed *b, int64_t from_ns, int64_t to_ns)
{
    const trajectory *f = &b->trajectory;
    return b->due_ns <= to_ns ||
           scene_near(s, trajectory_point(f, f->speed * clock_seconds(from_ns - f->starts_ns)),
                      trajectory_point(f, f->speed * clock_seconds(to_ns + 1 - f->starts_ns)),
                      REACH, from_ns, to_ns)
                   .count > 0;
}

/* By seed: with few actors, a match's and a crowd; at the origin and 100 km out; and with a clock
 * that is young, or about to wrap the tracks' count of time. */
START_TEST(no_bullet_that_needs_attention_is_passed_over)
{
    rng r = {(uint64_t)_i};
    scene s = {.frame = frame_of(FRAME_DEFAULT)};
    for (int i = (int[]){5, 64, 300}[_i % 3]; i > 0; i--)
        add_actor(&s, vec_add((dvec3){_i % 2 * 1e5, _i % 2 * -1e5, 0}, within(&r, 40)));
    int64_t now_ns = _i < 6 ? 0 : (INT64_C(1) << 48) - clock_ns(3);
    bullet_cull l = {0};
    ck_assert(cull_reserve(&l, BULLETS));
    followed all[BULLETS] = {0};
    for (uint32_t slot = 0; slot < BULLETS; slot++)
        cull_always_report(&l, slot);

    uint32_t passed_over = 0;
    for (int window = 0; window < WINDOWS; window++) {
        const int64_t ends_ns = now_ns + clock_ns(between(&r, 0, window % 8 ? 0.03 : 4));
        const cull_report report = scan(&l, &s, now_ns, ends_ns, BULLETS);
        passed_over += BULLETS - report.count;
        for (uint32_t slot = 0, next = 0; slot < BULLETS; slot++) {
            followed *b = &all[slot];
            if (next < report.count && report.slots[next] == slot) {
                next++;
                *b = b->due_ns <= ends_ns ? skimmer(&r, &s, ends_ns) : *b;
                cull_follow(&l, slot, &b->trajectory, REACH, ends_ns, b->due_ns);
            } else if (needs_attention(&s, b, now_ns, ends_ns)) {
                ck_abort_msg("seed %d, window %d, slot %u", _i, window, slot);
            }
        }
        now_ns = ends_ns;
    }
    ck_assert_uint_gt(passed_over, BULLETS * WINDOWS / 2);
    cull_release(&l);
    scene_release(&s);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_bullet_is_reported_when_it_is_near_someone_or_due);
    tcase_add_loop_test(tests, no_bullet_that_needs_attention_is_passed_over, 0, 12);
}
