/* The program's own options. Those that set a request's fields are in fields.h. */
#pragma once
#include <stdbool.h>

typedef enum {
    OPTION_FOLLOW,
    OPTION_INTERVAL,
    OPTION_REPLACE,
    OPTION_FRAME,
    OPTION_WEAPONS,
    OPTION_BULLETS,
    OPTION_BODIES,
    OPTION_MATERIALS,
    OPTION_DATA,
    OPTION_FILE,
    OPTION_OUTPUT,
    OPTION_ALLOW_WRITES,
    OPTION_MAX_RESULT_BYTES,
    OPTION_NODES,
    OPTION_RECORDING,
    OPTION_URL,
    OPTION_TOKEN_FILE,
    OPTION_CA_FILE,
    OPTION_CLIENT_CERT,
    OPTION_CLIENT_KEY,
    OPTION_JSON,
    OPTION_TIMEOUT,
    OPTION_RETRIES,
    OPTION_KEY,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

#define OPTION_BIT(id) (1u << (id))
#define OPTION_TOKEN_VARIABLE "DOWNRANGE_TOKEN"

typedef struct {
    const char *name;
    const char *value; /* What help calls its value, or NULL if it takes none. */
    const char *help;
    const char *preset;   /* Its value if it is not given, or NULL. */
    const char *variable; /* Of the environment, which comes before `preset`; or NULL. */
    double low, high;     /* Of a number; both 0 for any other. */
    bool is_whole;
    bool is_common; /* Every command takes it. */
} option;

extern const option options[OPTION_COUNT];

/* Whether `text` has only ASCII letters, digits and punctuation, as keys and tokens must. */
bool option_fits_header(const char *text);

/* Whether the option can have this value. If not, tells the user. */
bool option_accepts(option_id id, const char *value);

/* What an option is when it is not given, or NULL. An empty variable counts as unset. */
const char *option_fallback(option_id id);
