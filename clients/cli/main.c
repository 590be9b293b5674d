/* downrange: the daemon from a shell. proto/docs/cli.md is its manual. */
#include <stdlib.h>

#include "clients/cli/commands/arguments.h"
#include "clients/cli/commands/help.h"
#include "clients/cli/input/token.h"
#include "clients/cli/output/output.h"
#include "service/codec/json/json_read.h"
#include "service/host/config/settings.h"

static status prepare_daemon(invocation *in)
{
    in->daemon = (remote){.key = in->options[OPTION_KEY],
                          .retries = (int)strtod(in->options[OPTION_RETRIES], NULL),
                          .shows_problems = in->options[OPTION_JSON] != NULL};
    http_settings settings = {.url = in->options[OPTION_URL],
                              .timeout_seconds = strtod(in->options[OPTION_TIMEOUT], NULL),
                              .ca_file = in->options[OPTION_CA_FILE],
                              .client_cert = in->options[OPTION_CLIENT_CERT],
                              .client_key = in->options[OPTION_CLIENT_KEY]};
    const status result = token_find(in->options[OPTION_TOKEN_FILE], settings.token);
    return result == STATUS_OK ? http_create(&settings, &in->daemon.link) : result;
}

static status run(invocation *in)
{
    if (in->options[OPTION_HELP]) {
        help_print(in);
        return STATUS_OK;
    }
    if (in->options[OPTION_VERSION]) {
        output_print("downrange %s", DOWNRANGE_VERSION);
        return STATUS_OK;
    }
    const status result = in->command->is_offline ? STATUS_OK : prepare_daemon(in);
    return result == STATUS_OK ? in->command->run(in) : result;
}

int main(int argc, char **argv)
{
    /* A message then reaches a shared terminal or log in one piece. */
    (void)setvbuf(stderr, NULL, _IOLBF, 0);
    json_read_setup();

    invocation in = {0};
    status result = arguments_read(argv + (argc > 0), &in);
    if (result == STATUS_OK)
        result = run(&in);
    if (fflush(stdout) != 0 || ferror(stdout))
        result = output_failure(STATUS_LOCAL, "cannot write to standard output");
    http_destroy(in.daemon.link);
    json_decref(in.fields);
    return (int)result;
}
