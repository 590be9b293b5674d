/* The program's own options. Those that set a request's fields are in fields.h. */
#pragma once
#include <stdbool.h>

typedef enum {
    OPTION_FOLLOW,
    OPTION_INTERVAL,
    OPTION_REPLACE,
    OPTION_FRAME,
    OPTION_DATA,
    OPTION_FILE,
    OPTION_OUTPUT,
    OPTION_URL,
    OPTION_JSON,
    OPTION_TIMEOUT,
    OPTION_RETRIES,
    OPTION_KEY,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

#define OPTION_BIT(id) (1u << (id))
#define OPTION_DEFAULT_URL "http://127.0.0.1:7420"

typedef struct {
    const char *name;
    const char *value; /* What help calls its value, or NULL if it takes none. */
    const char *help;
    const char *preset; /* Its value if it is not given, or NULL. */
    double low, high;   /* Of a number; both 0 for any other. */
    bool is_whole;
    bool is_common; /* Every command takes it. */
} option;

extern const option options[OPTION_COUNT];

/* Whether the option can have this value. If not, tells the user. */
bool option_accepts(option_id id, const char *value);
