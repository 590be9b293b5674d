/* Fits the daemon into the memory that the system allows it. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/problem.h"

enum { MEMORY_LEAST_BUDGET = 16 << 20 };

/* Chooses `max_memory_bytes` if it is 0, and refuses one that is too small to work in. Lowers
 * `max_connections` to the threads that a limit on addresses has room for. */
bool memory_settle(msg_process_limits *limits, problem *err);

/* Puts the budget in force, and keeps stacks and malloc's arenas modest. Call before any thread
 * starts. */
void memory_start(const msg_process_limits *limits);

/* The least limit of the control groups that the file `membership` names, and of those above them,
 * in the tree mounted at `root`. SIZE_MAX if there is none. */
size_t memory_cgroup_limit(const char *membership, const char *root);
