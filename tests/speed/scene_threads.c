/* Two matches on two threads, against one on one. They share the level and the arsenal. */
#include <pthread.h>
#include <string.h>

#include "service/persist/world_hash.h"
#include "tests/speed/match.h"
#include "tests/speed/scenes.h"

enum { ROUNDS = 24, ROUND_TICKS = 200, CACHE_LINE = 64 };
enum { ALONE, FIRST, SECOND, PLAYERS };

typedef struct {
    _Alignas(CACHE_LINE) match match;
    world *world;
    arena memory;
    int ticks;
} player;

static void *play_round(void *context)
{
    player *p = context;
    for (int i = 0; i < ROUND_TICKS; i++) {
        msg_tick request =
            match_request(&p->match, ++p->ticks, match_shortfall(&p->match, p->world));
        bench_tick(p->world, &request, &p->memory);
    }
    return NULL;
}

/* Returns the time that passed for each tick played. */
static double play_together(player *players, int count)
{
    pthread_t threads[PLAYERS];
    const double start = measure_wall_ns();
    for (int i = 0; i < count; i++)
        REQUIRE(pthread_create(&threads[i], NULL, play_round, &players[i]) == 0, "no thread");
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    return (measure_wall_ns() - start) / (count * ROUND_TICKS);
}

void scene_threads(bench *b)
{
    player players[PLAYERS] = {0};
    for (player *p = players; p < players + PLAYERS; p++) {
        p->match = match_create(b->stage, CROWD_FULL, true);
        p->world = bench_create_world(b, b->stage->level, &p->match.crowd, MATCH_BOLT);
        play_round(p);
    }
    samples one = {0}, two = {0};
    for (int round = bench_rounds(b, ROUNDS); round > 0; round--) {
        samples_add(&one, play_together(&players[ALONE], 1));
        samples_add(&two, play_together(&players[FIRST], 2));
    }
    report_add(&b->report, (row){"Two matches on two threads, a tick", samples_finish(&two),
                                 "One on one", samples_finish(&one), GOAL_AT_LEAST, .bound = 1.7});
    char hashes[PLAYERS][WORLD_HASH_SIZE];
    for (int i = 0; i < PLAYERS; i++) {
        problem err;
        REQUIRE(world_hash(players[i].world, NULL, hashes[i], &err) &&
                    strcmp(hashes[i], hashes[ALONE]) == 0,
                "a match went differently beside another");
        world_destroy(players[i].world);
        match_destroy(&players[i].match);
        arena_release(&players[i].memory);
    }
}
