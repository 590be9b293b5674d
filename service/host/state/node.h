/* The daemon as one of several: its name, which starts the id of each of its worlds, and where
 * callers can reach it. It knows of no other node. Any thread may call. */
#pragma once
#include "service/host/state/host.h"

/* Takes the URL on which a transport listens, to advertise unless the settings give another. `url`
 * must last as long as calls do. */
void node_note_listener(host *h, transport via, const char *url);

/* False if there is nothing to tell. The texts last as long as calls do. */
bool node_describe(host *h, msg_node *description);

/* Fills `err` for an id that no world here has: with PROBLEM_MISDIRECTED if it is another node's.
 */
bool node_refuse_id(const host *h, const char *id, problem *err);
