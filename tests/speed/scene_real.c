/* A real match: the match with skeletons, movers and every shot rewound. Jolt moves the same
 * bodies, and makes the same casts in the present. */
#include "tests/speed/match_casts.h"
#include "tests/speed/remote.h"
#include "tests/speed/scenes.h"

#define LEAST_LANE_AGREEMENT 98.0
enum { BLOCKS = 32, BLOCK_TICKS = 40 };
enum { IN_PROCESS, TCP, JOLT, SERIES };

typedef struct {
    size_t launches;
    int64_t seq;
    match_casts casts;
    peer_place places[RIG_BODIES];
} rehearsed_tick;

typedef struct {
    match match;
    rig rig;
    world *pilot;
    arena memory, listing;
    dr_client *client;
    remote_request request;
    rival jolt;
    int ticks; /* Before this block. */
    rehearsed_tick block[BLOCK_TICKS];
    samples times[SERIES];
    match_agreement agreement;
} contest;

static msg_tick request_for(contest *c, int number, size_t launches)
{
    msg_tick request = match_request(&c->match, number, launches);
    rig_pose(&c->rig, &c->match.crowd, number, RIG_MESH, &request);
    return request;
}

static double rehearse(contest *c, int number, rehearsed_tick *t)
{
    arena_reset(&c->listing);
    const msg_live_bullet_list flying = bench_bullets(c->pilot, &c->listing);
    t->launches = match_shortfall(&c->match, c->pilot);
    msg_tick request = request_for(c, number, t->launches);
    rig_place(&request, t->places);
    const double start = measure_cpu_ns();
    const msg_tick_reply reply = bench_tick(c->pilot, &request, &c->memory);
    const double spent = measure_cpu_ns() - start;
    t->seq = reply.seq;
    match_casts_record(&t->casts, &c->match.crowd, number, flying, &reply);
    return spent;
}

static double send_tick(contest *c, int number, const rehearsed_tick *t)
{
    const msg_tick request = request_for(c, number, t->launches);
    const dr_tick *tick = remote_translate(&request, &c->request);
    const double start = measure_wall_ns();
    const dr_tick_reply *reply = remote_tick(c->client, "real", tick);
    const double spent = measure_wall_ns() - start;
    REQUIRE(reply->seq == t->seq, "the daemon's real match differs from its twin at tick %d",
            number);
    return spent;
}

static void keep(contest *c, int series, double time)
{
    if (c->ticks >= MATCH_WARM_UP)
        samples_add(&c->times[series], time);
}

static void play_block(contest *c)
{
    for (int i = 0; i < BLOCK_TICKS; i++)
        keep(c, IN_PROCESS, rehearse(c, c->ticks + 1 + i, &c->block[i]));
    for (int i = 0; c->jolt.library && i < BLOCK_TICKS; i++)
        keep(c, JOLT,
             match_casts_run(&c->block[i].casts, &c->jolt, c->block[i].places, &c->agreement));
    for (int i = 0; i < BLOCK_TICKS; i++)
        keep(c, TCP, send_tick(c, c->ticks + 1 + i, &c->block[i]));
    c->ticks += BLOCK_TICKS;
}

static void set_up(const bench *b, contest *c, remote *daemon)
{
    buffer mesh_file = {0}, body = {0};
    rig_write_mesh(&mesh_file);
    rig_write_body(1, &body);
    c->match = match_create(b->stage, CROWD_FULL, true);
    web_call(&daemon->http, "PUT /v1/levels/" RIG_MESH, NULL, mesh_file.bytes, mesh_file.size);
    remote_create_world(daemon, "real", &c->match.crowd);
    web_call(&daemon->http, "PATCH /v1/worlds/real", NULL, body.bytes, body.size);
    c->client = remote_client(daemon->daemon.tcp_url);
    c->pilot = bench_create_world(b, b->stage->level, &c->match.crowd, MATCH_BOLT);
    bench_update(c->pilot, &body);
    buffer_release(&mesh_file);

    peer_body *bodies = measure_alloc(RIG_BODIES, sizeof *bodies);
    rig_describe(bodies);
    c->jolt = rival_create(&jolt_peer, b->stage->level, 0);
    rival_add_bodies(&c->jolt, bodies, RIG_BODIES, b->meshes.context);
    mem_free(bodies);
}

void scene_real(bench *b)
{
    contest *c = measure_alloc(1, sizeof *c);
    remote daemon = remote_start(b, NULL);
    set_up(b, c, &daemon);
    while (c->ticks < MATCH_WARM_UP + bench_rounds(b, BLOCKS) * BLOCK_TICKS)
        play_block(c);
    match_verify(&c->match, c->pilot, c->ticks);
    const figure jolt = samples_finish(&c->times[JOLT]);
    report_add(&b->report, (row){"Real match tick, C client, TCP", samples_finish(&c->times[TCP]),
                                 "Jolt in-process", jolt, GOAL_AT_MOST, .bound = 1});
    report_add(&b->report,
               (row){"Real match tick, in-process", samples_finish(&c->times[IN_PROCESS]),
                     "Jolt in-process", jolt, GOAL_AT_MOST, .bound = 0});
    if (c->jolt.library)
        report_note(&b->report, "Real match: Jolt agrees on %.2f%% of lanes.",
                    agreement_require(&c->agreement.lanes, LEAST_LANE_AGREEMENT, "Jolt", "lanes"));
    dr_client_destroy(c->client);
    remote_stop(&daemon);
    rival_destroy(&c->jolt);
    world_destroy(c->pilot);
    match_destroy(&c->match);
    arena_release(&c->memory);
    arena_release(&c->listing);
    mem_free(c);
}
