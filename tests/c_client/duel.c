#include "tests/c_client/duel.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "tests/daemon/wire.h"

dr_client *duel_client(int port, dr_config config)
{
    char error[DR_ERROR_SIZE];
    config.url = TEXT("tcp://127.0.0.1:%d", port);
    config.timeout_ms = config.timeout_ms ? config.timeout_ms : PATIENT_MS;
    config.attempt_ms = config.attempt_ms ? config.attempt_ms : PATIENT_MS;
    dr_client *client = dr_client_create(&config, error);
    ck_assert_msg(client, "%s", error);
    return client;
}

void duel_create(int port)
{
    /* The long grace lets a second shot queue behind the first, so only a key can stop it. */
    char *world = wire_quote("{'name': 'w', " DUEL ", 'rules': {'fire_grace': 1}}");
    dr_client *client = duel_client(port, (dr_config){0});
    EXPECT_STATUS(client, dr_call_json(client, "world.create", NULL, world, &(dr_reply){0}), DR_OK);
    dr_client_destroy(client);
    free(world);
}

int duel_rounds_left(int port)
{
    dr_client *client = duel_client(port, (dr_config){0});
    dr_reply answer;
    /* A shot that was accepted to wait out the cooldown goes off now. */
    EXPECT_STATUS(client, dr_call_json(client, "tick", "w", "{\"dt\": 1}", &answer), DR_OK);
    EXPECT_STATUS(client, dr_call_json(client, "world.get", "w", NULL, &answer), DR_OK);
    const char *status = strstr(answer.json, "\"weapon_status\":");
    const char *ammo = status ? strstr(status, "\"ammo\":") : NULL;
    const int rounds = ammo ? (int)strtol(strchr(ammo, ':') + 1, NULL, 10) : -1;
    dr_client_destroy(client);
    return rounds;
}

dr_command duel_shot(void)
{
    dr_command shot = {0};
    DR_SET(shot, actor, 1);
    DR_SET(shot, action, DR_ACTION_FIRE);
    return shot;
}
