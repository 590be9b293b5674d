/* The ways that a call can arrive. */
#pragma once

typedef enum { TRANSPORT_HTTP, TRANSPORT_NNG, TRANSPORT_COUNT } transport;
