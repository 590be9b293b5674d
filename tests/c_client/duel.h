/* What the client's tests share: the world "w", in which actor 1, with 30 rounds, faces actor 2. */
#pragma once
#include "clients/c/include/downrange/downrange.h"

/* A timeout that only a hang can reach. */
enum { PATIENT_MS = 60000 };

#define EXPECT_STATUS(client, call, wanted)                                                        \
    do {                                                                                           \
        const dr_status got = (call);                                                              \
        ck_assert_msg(got == (wanted), "status %d: %s", got, dr_error(client));                    \
    } while (0)

/* A client of a loopback port. Timeouts that `config` leaves 0 are patient. */
dr_client *duel_client(int port, dr_config config);

/* These use a client of their own. */
void duel_create(int port);
int duel_rounds_left(int port);

dr_command duel_shot(void);
