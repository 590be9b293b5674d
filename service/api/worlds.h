/* Handlers that create, read, change and delete worlds. */
#pragma once
#include "service/api/handlers.h"

bool api_world_create(exchange *x);
bool api_world_list(exchange *x);
bool api_world_get(exchange *x);
bool api_world_update(exchange *x);
bool api_world_delete(exchange *x);
bool api_arsenal_get(exchange *x);
bool api_world_dump(exchange *x);
