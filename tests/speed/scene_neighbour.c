/* A light world's round trips while another world keeps the daemon busy, against the same while an
 * unrelated process spins. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "tests/speed/remote.h"
#include "tests/speed/scenes.h"

#define HEAVY_TICK_SECONDS 20.0
enum { ROUNDS = 16, ROUND_TICKS = 250, PAUSE_NS = 500000 };

typedef struct {
    match match;
    dr_client *client;
    remote_request request;
    int ticks;
} light_game;

typedef struct {
    dr_client *client;
    atomic_bool should_stop;
    samples times;
} heavy_game;

static void play_light(light_game *g, samples *times)
{
    for (int i = 0; i < ROUND_TICKS; i++) {
        const msg_tick request = match_request(&g->match, ++g->ticks, 0);
        const dr_tick *tick = remote_translate(&request, &g->request);
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
        const double start = measure_wall_ns();
        const dr_tick_reply *reply = remote_tick(g->client, "light", tick);
        samples_add(times, measure_wall_ns() - start);
        REQUIRE(reply->lanes.count == CROWD_FIGHT, "the light world lost a lane");
    }
}

/* Long ticks, back to back, whose events are not sent. */
static void *play_heavy(void *context)
{
    heavy_game *g = context;
    dr_tick tick = {0};
    DR_SET(tick, dt, HEAVY_TICK_SECONDS);
    DR_SET(tick, event_types, 0);
    for (int64_t seq = 0; !atomic_load(&g->should_stop);) {
        const double start = measure_wall_ns();
        const dr_tick_reply *reply = remote_tick(g->client, "heavy", &tick);
        samples_add(&g->times, measure_wall_ns() - start);
        REQUIRE(reply->seq > seq + CROWD_FULL * (int64_t)HEAVY_TICK_SECONDS,
                "the heavy world idled");
        seq = reply->seq;
    }
    return NULL;
}

/* A full crowd, all with the trigger held. */
static void create_heavy(const bench *b, remote *r, heavy_game *g)
{
    crowd c = crowd_create(b->stage, CROWD_FULL);
    remote_create_world(r, "heavy", &c);
    crowd_destroy(&c);
    dr_command presses[CROWD_FULL] = {0};
    for (int i = 0; i < CROWD_FULL; i++) {
        DR_SET(presses[i], actor, i + 1);
        DR_SET(presses[i], action, DR_ACTION_PRESS);
    }
    g->client = remote_client(r->daemon.tcp_url);
    remote_tick(g->client, "heavy", &(dr_tick){.commands = {presses, CROWD_FULL}});
}

/* Returns the cores that the daemon used meanwhile. */
static double play_both(light_game *light, heavy_game *heavy, pid_t daemon, samples *times)
{
    pthread_t thread;
    atomic_store(&heavy->should_stop, false);
    REQUIRE(pthread_create(&thread, NULL, play_heavy, heavy) == 0, "no thread");
    const double start = measure_wall_ns(), used = child_cpu_ns(daemon);
    play_light(light, times);
    const double cores = (child_cpu_ns(daemon) - used) / (measure_wall_ns() - start);
    atomic_store(&heavy->should_stop, true);
    pthread_join(thread, NULL);
    return cores;
}

void scene_neighbour(bench *b)
{
    const pid_t spinner = child_start_spinner();
    remote r = remote_start(b, NULL);
    light_game light = {match_create(b->stage, CROWD_FIGHT, false),
                        .client = remote_client(r.daemon.tcp_url)};
    remote_create_world(&r, "light", &light.match.crowd);
    heavy_game heavy = {0};
    create_heavy(b, &r, &heavy);

    samples beside_world = {0}, beside_process = {0}, cores = {0};
    for (int round = bench_rounds(b, ROUNDS); round > 0; round--) {
        kill(spinner, SIGCONT);
        play_light(&light, &beside_process);
        kill(spinner, SIGSTOP);
        samples_add(&cores, play_both(&light, &heavy, r.daemon.pid, &beside_world));
    }
    report_add(&b->report,
               (row){"Light world beside a saturating one, by p99", samples_finish(&beside_world),
                     "Beside a busy process", samples_finish(&beside_process), GOAL_AT_MOST, 1.5,
                     .by_p99 = true});
    report_note(&b->report, "Saturating world: ticks of %.0f ms; the daemon used %.2f cores.",
                samples_finish(&heavy.times).median / 1e6, samples_finish(&cores).median);
    dr_client_destroy(light.client);
    dr_client_destroy(heavy.client);
    match_destroy(&light.match);
    remote_stop(&r);
    child_end(spinner, SIGKILL);
}
