/* downrange: the daemon from a shell. proto/docs/cli.md is its manual. */
#include <stdlib.h>

#include "clients/cli/arguments.h"
#include "clients/cli/help.h"
#include "clients/cli/say.h"
#include "service/codec/json_read.h"
#include "service/host/settings.h"

static status prepare_daemon(invocation *in)
{
    const char *url = in->options[OPTION_URL] ? in->options[OPTION_URL] : getenv("DOWNRANGE_URL");
    in->daemon = (remote){.key = in->options[OPTION_KEY],
                          .retries = (int)strtod(in->options[OPTION_RETRIES], NULL),
                          .shows_problems = in->options[OPTION_JSON] != NULL};
    return http_create(url && *url ? url : OPTION_DEFAULT_URL,
                       strtod(in->options[OPTION_TIMEOUT], NULL), &in->daemon.link);
}

static status run(invocation *in)
{
    if (in->options[OPTION_HELP]) {
        help_print(in);
        return STATUS_OK;
    }
    if (in->options[OPTION_VERSION]) {
        say("downrange %s", DOWNRANGE_VERSION);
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
        result = say_failure(STATUS_LOCAL, "cannot write to standard output");
    http_destroy(in.daemon.link);
    json_decref(in.fields);
    return (int)result;
}
