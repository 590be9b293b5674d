/* What an operator can set. Every source of settings goes through settings_set, by name. */
#pragma once
#include <stdio.h>

#include "proto/generated/messages.h"
#include "service/base/problem.h"

#define DOWNRANGE_VERSION "0.1.0"

enum { SETTINGS_MAX_NNG = 16 };

/* Texts are borrowed from whoever set them. */
typedef struct {
    const char *http;
    const char *nng[SETTINGS_MAX_NNG];
    size_t nng_count;
    const char *nng_pub;                     /* Or NULL. */
    const char *arsenal, *data_dir, *replay; /* Paths, or NULL. */
    msg_fsync fsync;
    bool has_fsync;
    size_t workers;
    msg_limits limits;
} settings;

/* Starts with nothing set; settings_finish fills in the rest, and refuses what does not go
 * together. */
void settings_begin(settings *s);
bool settings_finish(settings *s, problem *err);

/* `name` is spelled as a flag without its dashes, such as "max-worlds". A NULL `value` fails, with
 * a message that says what the setting takes. */
bool settings_set(settings *s, const char *name, const char *value, problem *err);

/* Lists every setting with its default. */
void settings_print_help(FILE *out);
