/* What actor and obstacle entries have in common: being refused. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/problem.h"

/* A tick lists a refused entry and goes on; a creation fails with its problem. */
typedef struct {
    const field_path *at; /* Of the entry. */
    msg_reason reason;
    problem problem;
} entry_fault;

/* Whether an entry names a field, to set it or to restore its default. */
#define ENTRY_NAMES(entry, field) ((entry)->has.field || (entry)->unset.field)

/* Fills `fault`, pointing at `path`, and is false. */
#define ENTRY_REFUSE(fault, why, path, ...)                                                        \
    ((fault)->reason = (why), problem_fail(&(fault)->problem, PROBLEM_INVALID, (path), __VA_ARGS__))
