/* Handlers that serve the inspector. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_page(exchange *x);
bool api_page_file(exchange *x);
