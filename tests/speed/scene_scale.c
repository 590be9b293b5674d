/* Time and memory with ten times as much of one thing. */
#include "tests/speed/match.h"
#include "tests/speed/scenes.h"
#include "tests/speed/storm.h"

#define BOUND 13.0
enum { SMALL, LARGE, SIZES };
enum { BLOCKS = 24, BLOCK_TICKS = 10, BUILDS = 7, RAY_BATCHES = 40 };
enum { FEW_WORLDS = 50, WORLD_WARM_UP = 30 };

static const size_t factors[SIZES] = {1, STAGE_TILES};

typedef struct {
    samples times[SIZES];
    double bytes[SIZES];
} growth;

static void add_rows(bench *b, growth *g, const char *time_name, const char *memory_name,
                     const char *against, double bound)
{
    report_add(&b->report, (row){time_name, samples_finish(&g->times[LARGE]), against,
                                 samples_finish(&g->times[SMALL]), GOAL_AT_MOST, .bound = bound});
    report_add(&b->report, (row){memory_name,
                                 {g->bytes[LARGE], 0},
                                 against,
                                 {g->bytes[SMALL], 0},
                                 GOAL_AT_MOST,
                                 bound,
                                 .in_bytes = true});
}

/* Both sizes play on the tiled level: the small match on one tile, the large one on all. */
static growth grow_match(const bench *b, level *tiles, bool has_shooting)
{
    growth g = {0};
    match matches[SIZES];
    world *worlds[SIZES];
    arena memory = {0};
    for (int size = 0; size < SIZES; size++) {
        matches[size] = match_create(b->stage, factors[size] * CROWD_FULL, has_shooting);
        const double before = measure_heap();
        worlds[size] = bench_create_world(b, tiles, &matches[size].crowd, MATCH_BOLT);
        for (int number = 1; number <= MATCH_WARM_UP; number++)
            match_play(&matches[size], worlds[size], number, &memory);
        arena_release(&memory);
        g.bytes[size] = measure_heap() - before;
    }
    int ticks = MATCH_WARM_UP;
    for (int block = bench_rounds(b, BLOCKS); block > 0; block--, ticks += BLOCK_TICKS)
        for (int size = 0; size < SIZES; size++)
            for (int i = 1; i <= BLOCK_TICKS; i++)
                samples_add(&g.times[size],
                            match_play(&matches[size], worlds[size], ticks + i, &memory));
    for (int size = 0; size < SIZES; size++) {
        match_verify(&matches[size], worlds[size], ticks);
        world_destroy(worlds[size]);
        match_destroy(&matches[size]);
    }
    arena_release(&memory);
    return g;
}

static growth grow_storm(const bench *b)
{
    growth g = {0};
    storm *storms[SIZES];
    for (int size = 0; size < SIZES; size++) {
        const size_t bullets = STORM_BULLETS / factors[LARGE] * factors[size];
        storms[size] = storm_create(b, (storm_kind){bullets, 0.005, STORM_STRAIGHT, false});
        g.bytes[size] = storm_bytes(storms[size]);
    }
    for (int block = bench_rounds(b, BLOCKS); block > 0; block--)
        for (int size = 0; size < SIZES; size++)
            for (int i = 0; i < BLOCK_TICKS; i++)
                samples_add(&g.times[size], storm_play(storms[size]));
    for (int size = 0; size < SIZES; size++)
        storm_destroy(storms[size]);
    return g;
}

static growth grow_level(const bench *b, const buffer files[SIZES])
{
    growth g = {0};
    for (int round = bench_rounds(b, BUILDS); round > 0; round--)
        for (int size = 0; size < SIZES; size++) {
            const double before = measure_heap(), start = measure_cpu_ns();
            level *l = stage_read(&files[size]);
            const double spent = measure_cpu_ns() - start;
            g.bytes[size] = measure_heap() - before;
            samples_add(&g.times[size], spent);
            level_release(l);
        }
    return g;
}

static void add_ray_row(bench *b, const level *tiles)
{
    const level *levels[SIZES] = {b->stage->level, tiles};
    samples times[SIZES] = {0};
    rng r = {2};
    for (int block = bench_rounds(b, BLOCKS); block > 0; block--)
        for (int size = 0; size < SIZES; size++)
            for (int i = 0; i < RAY_BATCHES; i++)
                samples_add(&times[size], bench_time_rays(levels[size], &r));
    report_add(&b->report,
               (row){"Ten times the triangles, a ray", samples_finish(&times[LARGE]), "The level",
                     samples_finish(&times[SMALL]), GOAL_AT_MOST, .bound = BOUND});
}

static double tick_each(match *m, world **worlds, size_t count, int number, arena *memory)
{
    double spent = 0;
    for (size_t i = 0; i < count; i++)
        spent += match_play(m, worlds[i], number, memory);
    return spent;
}

/* Each world holds one fight of the match. A sample is one tick of them all. */
static growth grow_worlds(const bench *b)
{
    growth g = {0};
    match m = match_create(b->stage, CROWD_FIGHT, true);
    world *worlds[SIZES][FEW_WORLDS * STAGE_TILES];
    arena memory = {0};
    for (int size = 0; size < SIZES; size++) {
        const double before = measure_heap();
        for (size_t i = 0; i < factors[size] * FEW_WORLDS; i++)
            worlds[size][i] = bench_create_world(b, b->stage->level, &m.crowd, MATCH_BOLT);
        for (int number = 1; number <= WORLD_WARM_UP; number++)
            tick_each(&m, worlds[size], factors[size] * FEW_WORLDS, number, &memory);
        arena_release(&memory);
        g.bytes[size] = measure_heap() - before;
    }
    int ticks = WORLD_WARM_UP;
    for (int block = bench_rounds(b, BLOCKS / 3); block > 0; block--, ticks += BLOCK_TICKS)
        for (int size = 0; size < SIZES; size++)
            for (int i = 1; i <= BLOCK_TICKS; i++)
                samples_add(&g.times[size], tick_each(&m, worlds[size], factors[size] * FEW_WORLDS,
                                                      ticks + i, &memory));
    for (int size = 0; size < SIZES; size++)
        for (size_t i = 0; i < factors[size] * FEW_WORLDS; i++)
            world_destroy(worlds[size][i]);
    arena_release(&memory);
    match_destroy(&m);
    return g;
}

void scene_scale(bench *b)
{
    buffer files[SIZES] = {0};
    for (int size = 0; size < SIZES; size++)
        stage_write_tiles(b->stage, (int)factors[size], &files[size]);
    level *tiles = stage_read(&files[LARGE]);

    growth g = grow_match(b, tiles, false);
    add_rows(b, &g, "640 actors and lanes, tick", "640 actors and lanes, memory", "64", BOUND);
    g = grow_match(b, tiles, true);
    add_rows(b, &g, "Ten matches in one world, tick", "Ten matches in one world, memory", "One", 0);
    g = grow_storm(b);
    add_rows(b, &g, "100,000 bullets, tick", "100,000 bullets, memory", "10,000", BOUND);
    g = grow_level(b, files);
    add_rows(b, &g, "Ten times the triangles, loading", "Ten times the triangles, memory",
             "The level", BOUND);
    add_ray_row(b, tiles);
    g = grow_worlds(b);
    add_rows(b, &g, "500 worlds, a tick of each", "500 worlds, memory", "50", BOUND);

    level_release(tiles);
    for (int size = 0; size < SIZES; size++)
        buffer_release(&files[size]);
}
