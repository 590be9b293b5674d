/* A game's loop at 60 frames a second that never waits for the daemon. A player holds fire while a
 * friend walks across his lane, then shoots an enemy, drawing each shot before it is confirmed.
 *
 *     game_loop [URL]
 */
#include <downrange/downrange.h>
#include <stdio.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

#define WORLD "game-loop"
#define FRAME_SECONDS (1.0 / 60)

enum { PLAYER = 1, FRIEND, ENEMY, MAX_FRAMES = 3600 };

typedef struct {
    double now, next_shot;
    bool asked, lane_known, can_fire, won;
    dr_verdict verdict;
    dr_predictor predictor;
} game;

static bool send_tick(game *g, dr_client *client)
{
    dr_actor walker = {.id = FRIEND};
    DR_SET(walker, position, (dr_vec3){5, 5 * g->now, 0});

    dr_lane_query lane = {.shooter = PLAYER};
    DR_SET(lane, target, ENEMY);

    dr_tick tick = {.actors = {&walker, 1}, .lanes = {&lane, 1}};
    DR_SET(tick, time, g->now);

    dr_command shot = {0};
    if (g->can_fire && g->now >= g->next_shot) {
        DR_SET(shot, actor, PLAYER);
        DR_SET(shot, action, DR_ACTION_FIRE);
        DR_SET(shot, target, ENEMY);
        /* A game would start the muzzle flash here, and pass it in place of NULL. */
        DR_SET(shot, prediction, dr_predictor_begin(&g->predictor, g->now, NULL));
        tick.commands = (dr_command_list){&shot, 1};
        g->next_shot = g->now + 0.1;
    }
    g->asked = dr_send_tick(client, WORLD, &tick) == DR_OK;
    return g->asked;
}

static void apply_event(game *g, const dr_event *event)
{
    dr_prediction shot;
    if (dr_predictor_settle(&g->predictor, event, &shot))
        printf("%.2f  shot %d %s\n", event->time, (int)shot.id,
               shot.state == DR_PREDICTION_CONFIRMED ? "confirmed" : dr_reason_name(shot.reason));
    if (event->type == DR_EVENT_TYPE_HIT)
        printf("%.2f  actor %d is hit, and has %g health\n", event->time, (int)event->hit.victim,
               event->hit.health);
    if (event->type == DR_EVENT_TYPE_DEATH) {
        printf("%.2f  actor %d dies\n", event->time, (int)event->death.victim);
        g->won = event->death.victim == ENEMY;
    }
}

static void apply_reply(game *g, const dr_tick_reply *reply)
{
    for (size_t i = 0; i < reply->events.count; i++)
        apply_event(g, &reply->events.items[i]);
    const dr_lane_result *lane = &reply->lanes.items[0];
    if (lane->has.verdict && (!g->lane_known || lane->verdict != g->verdict))
        printf("%.2f  the lane is %s\n", reply->time, dr_verdict_name(lane->verdict));
    g->lane_known = true;
    g->verdict = lane->verdict;
    g->can_fire = lane->can_fire;
}

/* If the last tick has not been answered, this frame sends none, and the next covers both. */
static bool run_frame(game *g, dr_client *client)
{
    for (dr_prediction lost; dr_predictor_expire(&g->predictor, g->now, &lost);)
        printf("%.2f  shot %d timed out\n", g->now, (int)lost.id);
    if (g->asked) {
        dr_reply reply;
        const dr_status status = dr_poll(client, &reply);
        if (status != DR_OK)
            return status == DR_PENDING;
        apply_reply(g, reply.tick);
    }
    return g->won || send_tick(g, client);
}

static bool play(dr_client *client)
{
    static const char world[] = "{\"name\": \"" WORLD "\", \"actors\": ["
                                "{\"id\": 1, \"team\": 1, \"weapons\": [\"ak47\"]},"
                                "{\"id\": 2, \"team\": 1, \"position\": [5, 0, 0]},"
                                "{\"id\": 3, \"team\": 2, \"position\": [10, 0, 0]}]}";
    dr_reply reply;
    if (dr_call_json(client, "world.create", NULL, world, &reply) != DR_OK)
        return false;
    game g = {.predictor = {.actor = PLAYER, .timeout = 1.5}};
    for (int frame = 0; frame < MAX_FRAMES && !g.won; frame++) {
        g.now = frame * FRAME_SECONDS;
        if (!run_frame(&g, client))
            return false;
            /* The rest of the frame: physics, rendering, sound. */
#ifdef _WIN32
        Sleep((DWORD)(FRAME_SECONDS * 1e3));
#else
        nanosleep(&(struct timespec){.tv_nsec = (long)(FRAME_SECONDS * 1e9)}, NULL);
#endif
    }
    dr_cancel(client);
    return dr_call_json(client, "world.delete", WORLD, NULL, &reply) == DR_OK;
}

int main(int argc, char **argv)
{
    char error[DR_ERROR_SIZE];
    dr_client *client = dr_client_create(&(dr_config){.url = argc > 1 ? argv[1] : NULL}, error);
    const bool played = client && play(client);
    if (!played)
        (void)fprintf(stderr, "%s\n", client ? dr_error(client) : error);
    dr_client_destroy(client);
    return played ? 0 : 1;
}
