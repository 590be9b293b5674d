/* What a handler is given: messages, and nothing of transports, JSON or keys. */
#pragma once
#include "service/host/worlds/catalog.h"
#include "service/host/worlds/recorder.h"

typedef struct batch batch;
typedef struct listener listener;

typedef struct {
    host *host;
    const grant *caller; /* NULL if no token was asked for. */
    hosted_world *world; /* The operation's world, if it has one. */
    void *request;       /* Decoded, but with no defaults filled in and no bounds checked. */
    void *reply;         /* Zeroed. It may point into `memory`, the request or `world`. */
    const buffer *upload;
    buffer *download;
    recording_splice splice; /* The part of a download that is too large to hold. */
    const char *page_type;   /* The download's media type, if it is for a browser to show or run. */
    /* What a handler wants changed outside its own world; the call commits it. The exchange owns
     * the arriving world and the level. */
    catalog_change staged;
    batch *batch;       /* The items of a call to many worlds. */
    listener *listener; /* Opened by a handler, for the transport to take over. */
    arena memory;
    problem err;
    bool reply_lost; /* Set by a handler that made its change but had no memory for the reply. */
} exchange;
