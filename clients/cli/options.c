#include "clients/cli/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "clients/cli/say.h"

const option options[OPTION_COUNT] = {
    [OPTION_FOLLOW] = {.name = "follow", .help = "Go on printing events as they happen."},
    [OPTION_INTERVAL] = {.name = "interval",
                         .value = "SECONDS",
                         .help = "How often --follow asks.",
                         .preset = "0.1",
                         .low = 0.001,
                         .high = 3600},
    [OPTION_REPLACE] = {.name = "replace",
                        .value = "WORLD",
                        .help = "Restore in place of this world, and not as a new one."},
    [OPTION_FRAME] = {.name = "frame",
                      .value = "FRAME",
                      .help = "Check it as the own arsenal of a world in this frame."},
    [OPTION_DATA] = {.name = "data",
                     .value = "JSON|@FILE",
                     .help = "The request. Fields given as options are merged into it."},
    [OPTION_FILE] = {.name = "file", .value = "FILE", .help = "What to upload."},
    [OPTION_OUTPUT] = {.name = "output",
                       .value = "FILE",
                       .help = "Where a download goes, if not to standard output."},
    [OPTION_URL] = {.name = "url",
                    .value = "URL",
                    .help = "The daemon; else $DOWNRANGE_URL, else " OPTION_DEFAULT_URL ".",
                    .is_common = true},
    [OPTION_JSON] = {.name = "json", .help = "Print JSON, one value a line.", .is_common = true},
    [OPTION_TIMEOUT] = {.name = "timeout",
                        .value = "SECONDS",
                        .help = "How long an attempt may take, or a file may stall.",
                        .preset = "10",
                        .low = 0.001,
                        .high = 86400,
                        .is_common = true},
    [OPTION_RETRIES] = {.name = "retries",
                        .value = "N",
                        .help = "Further attempts, if the daemon is silent or busy.",
                        .preset = "3",
                        .high = 1000,
                        .is_whole = true,
                        .is_common = true},
    [OPTION_KEY] = {.name = "key",
                    .value = "KEY",
                    .help = "The idempotency key of a change; else a fresh one.",
                    .is_common = true},
    [OPTION_HELP] = {.name = "help", .help = "Describe the command.", .is_common = true},
    [OPTION_VERSION] = {.name = "version", .help = "Print the release.", .is_common = true},
};

static bool is_graphic(const char *text)
{
    while (isgraph((unsigned char)*text))
        text++;
    return *text == '\0';
}

bool option_accepts(option_id id, const char *value)
{
    const option *o = &options[id];
    if (!*value)
        return say_failure(false, "--%s needs a value: %s", o->name, o->value);
    if (id == OPTION_KEY && !is_graphic(value))
        return say_failure(false, "--key takes ASCII letters, digits and punctuation");
    if (o->high == 0)
        return true;
    char *end;
    const double number = strtod(value, &end);
    if (!*end && number >= o->low && number <= o->high && (!o->is_whole || number == floor(number)))
        return true;
    return say_failure(false, "--%s takes a %snumber from %g to %g, not \"%s\"", o->name,
                       o->is_whole ? "whole " : "", o->low, o->high, value);
}
