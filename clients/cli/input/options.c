#include "clients/cli/input/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "clients/cli/output/output.h"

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
    [OPTION_WEAPONS] = {.name = "weapons", .value = "CSV", .help = "The sheet of weapons."},
    [OPTION_BULLETS] = {.name = "bullets", .value = "CSV", .help = "The sheet of bullets."},
    [OPTION_BODIES] = {.name = "bodies", .value = "CSV", .help = "The sheet of bodies."},
    [OPTION_MATERIALS] = {.name = "materials", .value = "CSV", .help = "The sheet of materials."},
    [OPTION_DATA] = {.name = "data",
                     .value = "JSON|@FILE",
                     .help = "The request. Fields given as options are merged into it."},
    [OPTION_FILE] = {.name = "file", .value = "FILE", .help = "What to upload."},
    [OPTION_OUTPUT] = {.name = "output",
                       .value = "FILE",
                       .help = "Where a download goes, if not to standard output."},
    [OPTION_ALLOW_WRITES] = {.name = "allow-writes", .help = "Offer the tools that change things."},
    [OPTION_MAX_RESULT_BYTES] = {.name = "max-result-bytes",
                                 .value = "N",
                                 .help = "A larger answer has its lists cut short.",
                                 .preset = "100000",
                                 .low = 1,
                                 .high = 1e9,
                                 .is_whole = true},
    [OPTION_NODES] = {.name = "nodes",
                      .value = "URL,URL...",
                      .help = "The nodes, in place of --url.",
                      .variable = "DOWNRANGE_NODES"},
    [OPTION_RECORDING] = {.name = "recording",
                          .value = "FILE",
                          .help = "Where a recorded world's recording so far is saved."},
    [OPTION_URL] = {.name = "url",
                    .value = "URL",
                    .help = "The daemon.",
                    .preset = "http://127.0.0.1:7420",
                    .variable = "DOWNRANGE_URL",
                    .is_common = true},
    [OPTION_TOKEN_FILE] =
        {.name = "token-file",
         .value = "FILE",
         .help = "Holds the token to send. By default the token is $" OPTION_TOKEN_VARIABLE ".",
         .is_common = true},
    [OPTION_CA_FILE] = {.name = "ca-file",
                        .value = "FILE",
                        .help = "For https: trust these PEM certificates, and not the system's.",
                        .variable = "DOWNRANGE_CA_FILE",
                        .is_common = true},
    [OPTION_CLIENT_CERT] = {.name = "client-cert",
                            .value = "FILE",
                            .help = "For https: a PEM certificate to show the daemon.",
                            .variable = "DOWNRANGE_CLIENT_CERT",
                            .is_common = true},
    [OPTION_CLIENT_KEY] = {.name = "client-key",
                           .value = "FILE",
                           .help = "Its private key, if that is in another file.",
                           .variable = "DOWNRANGE_CLIENT_KEY",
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
    [OPTION_KEY] = {.name = "idempotency-key",
                    .value = "KEY",
                    .help = "Makes a change safe to repeat. By default a fresh one.",
                    .is_common = true},
    [OPTION_HELP] = {.name = "help", .help = "Describe the command.", .is_common = true},
    [OPTION_VERSION] = {.name = "version", .help = "Print the release.", .is_common = true},
};

bool option_fits_header(const char *text)
{
    while (isgraph((unsigned char)*text))
        text++;
    return *text == '\0';
}

bool option_accepts(option_id id, const char *value)
{
    const option *o = &options[id];
    if (!*value)
        return output_failure(false, "--%s needs a value: %s", o->name, o->value);
    if (id == OPTION_KEY && !option_fits_header(value))
        return output_failure(false,
                              "--idempotency-key takes ASCII letters, digits and punctuation");
    if (o->high == 0)
        return true;
    char *end;
    const double number = strtod(value, &end);
    if (!*end && number >= o->low && number <= o->high && (!o->is_whole || number == floor(number)))
        return true;
    return output_failure(false, "--%s takes a %snumber from %g to %g, not \"%s\"", o->name,
                          o->is_whole ? "whole " : "", o->low, o->high, value);
}

const char *option_fallback(option_id id)
{
    const char *value = options[id].variable ? getenv(options[id].variable) : NULL;
    return value && *value ? value : options[id].preset;
}
