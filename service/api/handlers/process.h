/* Handlers that report on the daemon itself. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_process_dump(exchange *x);
bool api_info(exchange *x);
bool api_drain(exchange *x);
bool api_health(exchange *x);
bool api_readiness(exchange *x);
bool api_metrics(exchange *x);
bool api_openapi(exchange *x);
