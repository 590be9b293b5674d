/* What an operator can set. Every source of settings goes through settings_set. */
#pragma once
#include <stdio.h>

#include "proto/generated/messages.h"
#include "service/base/problem.h"

#define DOWNRANGE_VERSION "0.1.0"

enum { SETTINGS_MAX_REPEATS = 16, SETTINGS_MAX_COUNT = 128, SETTING_NAME_SIZE = 64 };

/* In rising order of precedence. */
typedef enum { FROM_DEFAULT, FROM_FILE, FROM_VARIABLE, FROM_FLAG } setting_source;

typedef struct {
    const char *items[SETTINGS_MAX_REPEATS];
    size_t count;
} setting_list;

/* Texts are borrowed from whoever set them, and are NULL if unset. */
typedef struct {
    const char *config;
    const char *http, *nng_pub;
    setting_list nng, allow_origin, allow_host;
    const char *token_file, *tls_cert, *tls_key, *tls_client_ca;
    const char *node, *advertise_http, *advertise_nng;
    const char *arsenal, *data_dir, *replay;
    msg_fsync fsync;
    bool has_fsync;
    bool insecure, demo, check_config;
    size_t workers;
    msg_limits limits;
    setting_source sources[SETTINGS_MAX_COUNT]; /* By each setting's index. */
} settings;

typedef enum {
    SETTING_TEXT,
    SETTING_PATH,
    SETTING_LIST,
    SETTING_SWITCH,
    SETTING_FSYNC,
    SETTING_WORKERS,
    SETTING_LIMIT,
} setting_kind;

/* The description of one setting. */
typedef struct {
    char name[SETTING_NAME_SIZE]; /* As a flag without its dashes, such as "max-worlds". */
    const char *argument, *help;
    size_t offset;              /* In `settings`. */
    const message_field *field; /* A limit's description. */
    size_t index;
    setting_kind kind;
    setting_source lowest; /* No source below this one may set it. */
} setting;

/* The setting at `index`. False past the last. */
bool settings_describe(size_t index, setting *found);

/* Finds a setting, whatever the letter case, and with _ for -. If there is none, returns false and
 * leaves the nearest in `found`. */
bool settings_find(const char *name, setting *found);

/* A setting's name as that source writes it: --max-worlds, DOWNRANGE_MAX_WORLDS or max_worlds. */
typedef struct {
    char text[SETTING_NAME_SIZE + 16];
} setting_spelling;
setting_spelling settings_spell(const setting *which, setting_source source);

/* Starts with nothing set; settings_finish fills in the rest, and refuses what does not go
 * together. */
void settings_begin(settings *s);
bool settings_finish(settings *s, problem *err);

/* Give the sources from the highest down: a value that one has overruled is only checked. A NULL
 * `value` turns a switch on, and otherwise fails, saying what the setting takes. */
bool settings_set(settings *s, const setting *which, setting_source source, const char *value,
                  problem *err);

/* Lists every setting with its default. */
void settings_print_help(FILE *out);

/* Lists every setting's value, and where that came from. Secrets are in files, and never here. */
void settings_print(const settings *s, FILE *out);
