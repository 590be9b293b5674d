/* `--demo`: a thread that plays a small game against the daemon that it is in. */
#pragma once
#include "service/host/state/host.h"

typedef struct demo demo;

/* The level and the world exist once this returns. It plays until the world is deleted. */
demo *demo_start(host *h, problem *err);
void demo_stop(demo *d); /* NULL is allowed. */
