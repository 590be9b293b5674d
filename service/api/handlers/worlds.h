/* Handlers that create, read, change and delete worlds. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_world_create(exchange *x);
bool api_world_list(exchange *x);
bool api_world_get(exchange *x);
bool api_world_update(exchange *x);
bool api_world_delete(exchange *x);
bool api_arsenal_get(exchange *x);
bool api_world_dump(exchange *x);

/* Fills what the host knows without reading the simulation. */
void api_describe_hosting(hosted_world *w, msg_world *reply);
