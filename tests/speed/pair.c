#include "tests/speed/pair.h"

enum { SIDES = 2 };

/* Returns the CPU time of the tick. A gated shot may be withheld, so commands are not checked. */
static double play(const bench *b, const pair *p, world *w, int side, int number)
{
    buffer json = {0};
    arena memory = {0};
    msg_tick request = {0};
    msg_tick_reply reply = {0};
    problem err;
    buffer_text(&json, "{");
    p->write_tick(b, side, number, &json);
    buffer_text(&json, "}");
    bench_decode(&json, &msg_tick_type, &request, &memory);
    const double start = measure_cpu_ns();
    const bool has_run = world_tick(w, &request, &memory, &reply, &err);
    const double spent = measure_cpu_ns() - start;
    REQUIRE(has_run, "%s: %s: %s", p->name, err.pointer, err.detail);
    REQUIRE(reply.rejected.count == 0, "%s: %s", p->name, reply.rejected.items[0].detail);
    arena_release(&memory);
    return spent;
}

void pair_measure(bench *b, const pair *p)
{
    world *worlds[SIDES];
    double bytes[SIDES];
    samples times[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        const double before = measure_heap();
        buffer json = {0};
        p->write_world(b, side, &json);
        worlds[side] = bench_world_of(b, p->has_level ? b->stage->level : NULL, &json);
        for (int number = 1; number <= p->warm_up; number++)
            play(b, p, worlds[side], side, number);
        bytes[side] = measure_heap() - before;
    }
    for (int i = 1; i <= bench_rounds(b, p->ticks); i++)
        for (int side = 0; side < SIDES; side++)
            samples_add(&times[side], play(b, p, worlds[side], side, p->warm_up + i));
    for (int side = 0; side < SIDES; side++) {
        const msg_stats stats = world_stats(worlds[side]);
        REQUIRE(stats.overloads == 0, "%s: it reached a limit", p->name);
        p->verify(side, &stats);
        world_destroy(worlds[side]);
    }
    report_add(&b->report, (row){p->name, samples_finish(&times[1]), p->against,
                                 samples_finish(&times[0]), GOAL_AT_MOST, .bound = p->bound});
    if (p->memory_name)
        report_add(&b->report, (row){p->memory_name,
                                     {bytes[1], 0},
                                     p->against,
                                     {bytes[0], 0},
                                     GOAL_AT_MOST,
                                     p->bound,
                                     .in_bytes = true});
}
