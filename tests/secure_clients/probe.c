/* The C client as a probe; test_clients.py says what one does. */
#include <stdio.h>
#include <string.h>

#include "clients/c/include/downrange/downrange.h"

enum { ACTORS = 300, WORD_SIZE = 512 };

static const char *given(const char *word)
{
    return strcmp(word, "-") == 0 ? NULL : word;
}

static const char *outcome(dr_client *client)
{
    static dr_actor actors[ACTORS];
    for (int i = 0; i < ACTORS; i++)
        DR_SET(actors[i], id, i + 1);
    dr_tick tick = {.actors = {.items = actors, .count = ACTORS}};
    DR_SET(tick, dt, 1);
    dr_reply reply;
    dr_status status = dr_call_tick(client, "w", &tick, &reply);
    if (status == DR_OK)
        status = dr_call_json(client, "world.get", "w", NULL, &reply);
    if (status == DR_OK)
        return strstr(reply.json, "\"id\":300") ? "ok" : "short";
    return status == DR_REFUSED ? reply.problem->code : status == DR_TLS_FAILED ? "tls" : "silent";
}

int main(void)
{
    char url[WORD_SIZE], token[WORD_SIZE], ca[WORD_SIZE], cert[WORD_SIZE], key[WORD_SIZE];
    while (scanf("%511s %511s %511s %511s %511s", url, token, ca, cert, key) == 5) {
        const dr_config config = {.url = url,
                                  .token = given(token),
                                  .ca_file = given(ca),
                                  .client_cert = given(cert),
                                  .client_key = given(key),
                                  .timeout_ms = 20000,
                                  .attempt_ms = 20000};
        char error[DR_ERROR_SIZE];
        dr_client *client = dr_client_create(&config, error);
        const char *word = client ? outcome(client) : "setting";
        (void)printf("%s %s\n", word, client ? dr_error(client) : error);
        (void)fflush(stdout);
        dr_client_destroy(client);
    }
    return 0;
}
