/* The shape of the tables that describe every message and operation. The tables themselves are
 * generated from proto/schema and never change, so any thread may read them. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "proto/values.h"

typedef enum {
    VALUE_BOOL,    /* bool */
    VALUE_INT,     /* int64_t */
    VALUE_REAL,    /* double */
    VALUE_NAME,    /* const char *: 1 to 64 of A-Z a-z 0-9 _ - */
    VALUE_TEXT,    /* const char *: UTF-8 */
    VALUE_JSON,    /* const char *: one JSON value, as text */
    VALUE_VEC3,    /* dvec3 */
    VALUE_QUAT,    /* dquat */
    VALUE_ANGLES,  /* yaw_pitch */
    VALUE_ENUM,    /* An enum the size of a uint32_t. */
    VALUE_FLAGS,   /* uint32_t of 1 << value */
    VALUE_LIST,    /* Laid out as a value_list. */
    VALUE_MAP,     /* A value_list of entries sorted by key; an entry starts with its key. */
    VALUE_MESSAGE, /* The struct itself, not a pointer to it. */
} value_kind;

/* What a number measures. Tables hold lengths in metres. */
typedef enum {
    UNIT_NONE,
    UNIT_SECONDS,
    UNIT_PER_SECOND,
    UNIT_DEGREES,
    UNIT_DEGREES_PER_SECOND,
    UNIT_BYTES,
    UNIT_LENGTH,
    UNIT_SPEED,
    UNIT_ACCELERATION,
    UNIT_DEGREES_PER_SPEED,
    UNIT_DIRECTION,
} value_unit;

typedef struct {
    void *items;
    size_t count;
} value_list;

typedef struct {
    const char *name;
    const char *const *names;
    uint32_t count;
} enum_type;

typedef struct message_type message_type;

typedef struct value_type {
    value_kind kind;
    size_t size;
    size_t packed_size;            /* In a packed record. */
    const enum_type *choices;      /* Enums and flags. */
    const message_type *message;   /* Messages. */
    const struct value_type *item; /* Lists and maps. */
    size_t max_items;              /* Lists and maps; 0 is no limit. */
    size_t stride;                 /* Lists and maps: the size of an item or entry. */
    size_t value_offset;           /* Maps: where an entry holds its value. */
    value_kind key;                /* Maps: VALUE_NAME or VALUE_TEXT. */
} value_type;

/* proto/schema/model.py says what each flag means. */
typedef struct {
    const char *name;
    size_t name_length;
    const char *help;
    const value_type *type;
    size_t offset;
    size_t packed_offset;      /* In its packed record, if a packed call can reach it. */
    const void *default_value; /* Of the field's own C type, or NULL. */
    double low, high;          /* Inclusive; infinite where there is no bound. */
    value_unit unit;
    bool positive, required, needed, always, read_only, inherits, takes_bool, deferred, is_inline;
    bool as_written;
    bool holds_defaults; /* Some field inside this block, list or map has a default. */
} message_field;

/* The further fields that one value of a message's tag brings. */
typedef struct {
    const message_type *type;
    size_t offset;
} message_variant;

struct message_type {
    const char *name;
    const char *help;
    size_t size;
    const message_field *fields;
    size_t field_count;
    size_t has_offset;   /* Of one bool a field, in the order of `fields`. */
    size_t unset_offset; /* The same, if the message `merges`. */
    bool merges;
    bool has_needed; /* Some field is `needed`. */
    /* Gives absent fields those defaults that are the same in every frame. May be NULL. */
    void (*fill_fixed_defaults)(void *message);
    const uint16_t *other_defaults; /* The places in `fields` of the rest that have or hold any. */
    size_t other_default_count;
    const message_field *tag;        /* The enum field that picks a variant, or NULL. */
    const message_variant *variants; /* One for each of the tag's values. */
    size_t variant_count;
    /* If a packed call can reach it. The masks have a bit for each field. */
    struct {
        size_t unset_offset;
        uint64_t required, read_only;
        uint64_t written; /* Even when absent. */
        size_t flat_size; /* Of its record, if that is a run of floats with no mask; else 0. */
    } packed;
};

/* The least access that an operation needs; each includes those before it. */
typedef enum { SCOPE_OPEN, SCOPE_READ, SCOPE_PLAY, SCOPE_ADMIN } operation_scope;

typedef struct {
    const char *name;   /* Unique. */
    const char *method; /* Over nng; operations may share one. */
    const char *verb;
    const char *path; /* With parameters in braces: /v1/worlds/{world}/tick. */
    const char *help;
    const message_type *request; /* Or NULL. */
    const message_type *reply;   /* Or NULL. */
    int status;                  /* Of success, over HTTP. */
    operation_scope scope;
    bool changes;         /* Takes an idempotency key. */
    bool in_world;        /* The path has {world}. */
    const char *upload;   /* The body's media type if it is a file, else NULL. */
    const char *download; /* The reply's media type if it is not a message, else NULL. */
    bool http_only;
    uint16_t packed; /* Its number in a packed frame, or 0 if it has no packed form. */
} operation;
