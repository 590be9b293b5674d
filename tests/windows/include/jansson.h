/* Only so that tests/daemon/wire.h compiles. The client's tests use none of jansson. */
#pragma once

typedef struct json_t json_t;
typedef long long json_int_t;
