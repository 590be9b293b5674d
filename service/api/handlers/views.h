/* Handlers for those who only watch a world. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_view(exchange *x);
bool api_mesh_get(exchange *x);
