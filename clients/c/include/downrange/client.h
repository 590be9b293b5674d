/* Calls to one daemon. A client has one call in progress at a time, belongs to one thread at a
 * time, and must not be used on both sides of a fork. It starts no thread and raises no signal. */
#pragma once
#include "records.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    DR_OK,
    DR_PENDING,      /* No answer yet. */
    DR_REFUSED,      /* The daemon answered with the reply's `problem`. */
    DR_TIMEOUT,      /* No answer came in time. The call may have run; see dr_resend. */
    DR_BAD_REPLY,    /* The answer could not be read. The call may have run. */
    DR_NO_MEMORY,    /* From dr_poll or dr_wait, the call may have run. */
    DR_IN_CALL,      /* Another call is in progress. */
    DR_NO_CALL,      /* None is. */
    DR_BAD_ARGUMENT, /* An argument or setting cannot be used. */
    /* One side does not trust the other, or the peer has no TLS. The call has not run, unless an
     * earlier connection took it and was lost. */
    DR_TLS_FAILED,
} dr_status;

/* Zero and NULL ask for the defaults. Nothing in it need outlive dr_client_create but
 * `allocator_context`. */
typedef struct {
    /* [tls+]tcp://HOST:PORT, ipc://PATH, or a proxy's http[s]://; tcp://127.0.0.1:7421. */
    const char *url;
    const char *token;      /* Sent with every call; none. */
    uint32_t timeout_ms;    /* For a whole call, with its retries; 5000. */
    uint32_t attempt_ms;    /* A connection that has not answered by then is replaced; 1000. */
    size_t max_reply_bytes; /* 64 MiB. */
    /* As realloc, and with a size of 0 as free. All memory but OpenSSL's comes from it. */
    void *(*reallocate)(void *context, void *memory, size_t size);
    void *allocator_context;
    /* Paths of PEM files, for TLS. The daemon's chain and host name are always verified. */
    const char *ca_file;     /* The authorities to trust; the system's. */
    const char *client_cert; /* A certificate to show the daemon; none. */
    const char *client_key;  /* Its key, without a passphrase; in `client_cert`. */
    bool stay_at_url;        /* Call no world at its own node, but all through the proxy. */
} dr_config;

/* After DR_OK the member for the call is set, and after DR_REFUSED `problem`; the others are NULL.
 * All that they point to is the client's, and lasts until its next call starts. */
typedef struct {
    const dr_tick_reply *tick;
    const dr_command_reply *fire;
    const dr_lanes_reply *lanes;
    const dr_trace_reply *trace;
    const char *json; /* The result, as text. */
    const dr_problem *problem;
    const dr_sight_reply *sight;
    const dr_odds_reply *odds;
    const dr_threats_reply *threats;
    const dr_ticks_reply *ticks;
} dr_reply;

#ifdef _WIN32
typedef intptr_t dr_socket; /* A SOCKET. */
#else
typedef int dr_socket;
#endif

/* What a pending call is waiting for, as poll or WSAPoll takes it. Any dr_poll can change it. */
typedef struct {
    dr_socket fd;   /* -1 between connections. */
    short events;   /* POLLIN, POLLOUT or both. */
    int timeout_ms; /* Call dr_poll by then in any case. -1 with no call in progress. */
} dr_waiting;

typedef struct dr_client dr_client;

enum { DR_ERROR_SIZE = 512 };

/* Returns a client, or NULL with the cause in `error`, which has DR_ERROR_SIZE bytes. Either
 * argument may be NULL. A host name is looked up here, once, and files are read, which can block;
 * the first call connects. Behind a proxy, the call that learns of a node looks its host name up. A
 * library with other records than these headers' refuses. */
#define dr_client_create(...) dr_client_create_for(DR_RECORDS_ID, __VA_ARGS__)
DR_API dr_client *dr_client_create_for(uint32_t records_id, const dr_config *config, char *error);
DR_API void dr_client_destroy(dr_client *client);

/* Each starts a call and returns without waiting; DR_OK means that it has started. The arguments
 * are copied. A call that changes anything gets a fresh idempotency key, so it runs at most once
 * however often the client has to send it. A change to a world also gets the epoch that the client
 * knows for it, unless it has an `if_epoch` of its own. After the refusal `replaced`, a call of
 * "world.get" takes up the new epoch. */
DR_API dr_status dr_send_tick(dr_client *client, const char *world, const dr_tick *tick);
DR_API dr_status dr_send_fire(dr_client *client, const char *world, const dr_command *command);
DR_API dr_status dr_send_lanes(dr_client *client, const char *world, const dr_lanes *lanes);
DR_API dr_status dr_send_trace(dr_client *client, const char *world, const dr_trace *trace);
DR_API dr_status dr_send_sight(dr_client *client, const char *world, const dr_sight *sight);
DR_API dr_status dr_send_odds(dr_client *client, const char *world, const dr_odds *odds);
DR_API dr_status dr_send_threats(dr_client *client, const char *world, const dr_threats *threats);
DR_API dr_status dr_send_ticks(dr_client *client, const dr_ticks *ticks);
/* Any method. `params` is the text of a JSON object; it and `world` may be NULL. */
DR_API dr_status dr_send_json(dr_client *client, const char *method, const char *world,
                              const char *params);

/* Takes the call as far as it can go without waiting. Anything but DR_PENDING ends it. */
DR_API dr_status dr_poll(dr_client *client, dr_reply *reply);
/* Waits until the call ends. */
DR_API dr_status dr_wait(dr_client *client, dr_reply *reply);
DR_API dr_waiting dr_waiting_for(const dr_client *client);

/* Each is its dr_send_ function, then dr_wait. */
DR_API dr_status dr_call_tick(dr_client *client, const char *world, const dr_tick *tick,
                              dr_reply *reply);
DR_API dr_status dr_call_fire(dr_client *client, const char *world, const dr_command *command,
                              dr_reply *reply);
DR_API dr_status dr_call_lanes(dr_client *client, const char *world, const dr_lanes *lanes,
                               dr_reply *reply);
DR_API dr_status dr_call_trace(dr_client *client, const char *world, const dr_trace *trace,
                               dr_reply *reply);
DR_API dr_status dr_call_sight(dr_client *client, const char *world, const dr_sight *sight,
                               dr_reply *reply);
DR_API dr_status dr_call_odds(dr_client *client, const char *world, const dr_odds *odds,
                              dr_reply *reply);
DR_API dr_status dr_call_threats(dr_client *client, const char *world, const dr_threats *threats,
                                 dr_reply *reply);
DR_API dr_status dr_call_ticks(dr_client *client, const dr_ticks *ticks, dr_reply *reply);
DR_API dr_status dr_call_json(dr_client *client, const char *method, const char *world,
                              const char *params, dr_reply *reply);

/* Stops waiting for the call in progress, if any. It may run all the same. */
DR_API void dr_cancel(dr_client *client);

/* Starts the latest call again, under the same key: if it has run, this fetches its answer. */
DR_API dr_status dr_resend(dr_client *client);

/* Why the latest function that failed did so, in words. */
DR_API const char *dr_error(const dr_client *client);

#ifdef __cplusplus
}
#endif
