/* Plays the same skirmishes under each way of asking "is a friend in the way?": `make bench-lanes`.
 * ARGS is the number of skirmishes. The figures are counts, and the same on every machine. */
#include <stdio.h>
#include <stdlib.h>

#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "service/persist/arsenal_file.h"
#include "tests/sim/skirmish.h"

enum { SKIRMISHES = 200 };

static const char *const gate_names[GATE_COUNT] = {
    [GATE_NONE] = "No gate",
    [GATE_RAY] = "A single ray",
    [GATE_INSTANT] = "A tube at one future instant",
    [GATE_TUBE] = "A lane query",
    [GATE_ONLY_IF_CLEAR] = "`only_if_clear`",
};

/* A preview knows what a shot would have done only if everyone walks on as he is. */
static void print_table(const base_arsenal *standard, uint64_t skirmishes, bool turns)
{
    printf("\n| %s | Shots fired | Friendly hits | Enemy damage |%s\n|---|--:|--:|--:|%s\n",
           turns ? "Turning at random" : "Steady walkers", turns ? "" : " Harmless pulls fired |",
           turns ? "" : "--:|");
    for (skirmish_gate gate = 0; gate < GATE_COUNT; gate++) {
        skirmish_tally tally = {0};
        for (uint64_t seed = 0; seed < skirmishes; seed++)
            skirmish_play(standard, seed, (skirmish_style){.gate = gate, .turns = turns}, &tally);
        printf("| %s | %lld | %lld | %.0f |", gate_names[gate], (long long)tally.shots,
               (long long)tally.friendly_hits, tally.enemy_damage);
        if (!turns)
            printf(" %.1f%% |", 100.0 * (double)tally.harmless_fired / (double)tally.harmless);
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    const uint64_t skirmishes = argc > 1 ? strtoull(argv[1], NULL, 10) : SKIRMISHES;
    if (skirmishes == 0) {
        (void)fputs("usage: lanes [SKIRMISHES]\n", stderr);
        return EXIT_FAILURE;
    }
    json_read_setup();
    msg_sim_limits limits = {0};
    message_fill_defaults(&msg_sim_limits_type, &limits, 1);
    problem err;
    base_arsenal *standard = arsenal_file_load(NULL, 0, &limits, &err);
    if (!standard) {
        (void)fprintf(stderr, "%s\n", err.detail);
        return EXIT_FAILURE;
    }
    printf("%llu skirmishes\n", (unsigned long long)skirmishes);
    print_table(standard, skirmishes, false);
    print_table(standard, skirmishes, true);
    base_arsenal_destroy(standard);
    return EXIT_SUCCESS;
}
