/* The C client as a player; players.py says what one does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/c/include/downrange/downrange.h"

enum { WORD_SIZE = 512 };

static const char *given(const char *word)
{
    return strcmp(word, "-") == 0 ? NULL : word;
}

static void *count_and_reallocate(void *count, void *memory, size_t size)
{
    ++*(size_t *)count;
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

static void play(dr_client *client, const char *method, const char *world, const char *json)
{
    dr_tick tick = {0};
    DR_SET(tick, dt, 1);
    dr_command shot = {0};
    DR_SET(shot, actor, 1);
    dr_reply reply;
    const dr_status status =
        strcmp(method, "tick") == 0   ? dr_call_tick(client, world, &tick, &reply)
        : strcmp(method, "fire") == 0 ? dr_call_fire(client, world, &shot, &reply)
                                      : dr_call_json(client, method, world, json, &reply);
    if (status != DR_OK)
        (void)printf("\"%s\"\n", reply.problem ? reply.problem->code : "silent");
    else if (reply.fire)
        (void)puts("{}");
    else if (reply.tick)
        (void)printf("{\"time\":%g}\n", reply.tick->time);
    else
        (void)printf("%.*s\n", (int)strcspn(reply.json, "\n"), reply.json);
}

int main(void)
{
    char verb[WORD_SIZE], first[WORD_SIZE], second[WORD_SIZE];
    dr_client *client = NULL;
    size_t allocations = 0;
    while (scanf("%511s %511s %511s", verb, first, second) == 3) {
        const bool stays = strcmp(verb, "stay") == 0;
        if (stays || strcmp(verb, "open") == 0) {
            dr_client_destroy(client);
            const dr_config config = {.url = first,
                                      .token = getenv("TOKEN"),
                                      .ca_file = given(second),
                                      .timeout_ms = 20000,
                                      .attempt_ms = 10000,
                                      .reallocate = count_and_reallocate,
                                      .allocator_context = &allocations,
                                      .stay_at_url = stays};
            client = dr_client_create(&config, NULL);
            (void)puts(client ? "true" : "false");
        } else if (strcmp(verb, "allocations") == 0) {
            (void)printf("%zu\n", allocations);
        } else {
            play(client, verb, given(first), second);
        }
        (void)fflush(stdout);
    }
    dr_client_destroy(client);
    return 0;
}
