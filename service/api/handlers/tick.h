/* Handlers for what a game does with its world. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_tick(exchange *x);
bool api_fire(exchange *x);
bool api_bullet_spawn(exchange *x);
bool api_bullet_list(exchange *x);
bool api_lanes(exchange *x);
bool api_trace(exchange *x);
bool api_sight(exchange *x);
bool api_odds(exchange *x);
bool api_threats(exchange *x);
bool api_preview(exchange *x);
bool api_aim(exchange *x);
bool api_events(exchange *x);
bool api_events_stream(exchange *x);
