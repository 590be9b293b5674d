/* A packed call from stock libnng. */
#include <nng/nng.h>
#include <nng/protocol/reqrep0/req.h>

#include "proto/packed.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/golden.h"
#include "tests/support/suite.h"

START_TEST(libnng_sends_a_frame_twice_and_one_round_is_spent)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'arena', " DUEL "}"), 201, "{}");
    golden_frame tick = golden_load("tick_request");
    nng_socket socket;
    ck_assert_int_eq(nng_req0_open(&socket), 0);
    ck_assert_int_eq(nng_dial(socket, TEXT("tcp://127.0.0.1:%d", d.nng_port), NULL, 0), 0);
    for (int i = 0; i < 2; i++) {
        golden_frame answer = {.size = sizeof answer.bytes};
        ck_assert_int_eq(nng_send(socket, tick.bytes, tick.size, 0), 0);
        ck_assert_int_eq(nng_recv(socket, answer.bytes, &answer.size, 0), 0);
        ck_assert(packed_has_magic(answer.bytes, answer.size));
        ck_assert_uint_eq(packed_u32(answer.bytes + PACKED_AT_SIZE), answer.size);
        ck_assert_uint_eq(packed_u16(answer.bytes + PACKED_AT_STATUS), 200);
    }
    EXPECT(
        http(fd, "GET /v1/worlds/arena", NULL), 200,
        "{'time': 0.25, 'actors': [{'weapon_status': {'ammo': 29}}, {'position': [20, 0.5, 0]}]}");
    nng_close(socket);
    nng_fini();
    daemon_stop(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, libnng_sends_a_frame_twice_and_one_round_is_spent);
}
