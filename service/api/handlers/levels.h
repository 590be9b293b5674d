/* Handlers for levels. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_level_put(exchange *x);
bool api_level_list(exchange *x);
bool api_level_get(exchange *x);
bool api_level_delete(exchange *x);
