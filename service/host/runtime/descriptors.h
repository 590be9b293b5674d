/* The last of the process's file descriptors, kept for what needs them most. New worlds are refused
 * first, so that running ones can still be called; then connections, so that files can still be
 * written. Any thread may call. */
#pragma once
#include "service/base/problem.h"

typedef enum {
    DESCRIPTOR_FOR_WORLD,
    DESCRIPTOR_FOR_CLIENT,
    DESCRIPTOR_FOR_REFUSAL, /* A connection that is kept only to be told why it is not served. */
} descriptor_use;

/* Raises the soft limit to the hard one: the usual 1,024 is less than max_connections needs. */
void descriptors_raise_limit(void);

/* Whether enough are left for this use. */
bool descriptors_allow(descriptor_use use);

/* Fills `err` with the shortage and its cure, and returns false. */
bool descriptors_refuse(problem *err);
