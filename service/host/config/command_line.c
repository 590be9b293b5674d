#include "service/host/config/command_line.h"

#include <string.h>

#include "service/base/text.h"
#include "service/host/config/settings_file.h"
#include "service/host/runtime/log.h"

#define VARIABLE_PREFIX "DOWNRANGE_"

static void print_help(void)
{
    (void)fputs("Usage: downranged [OPTION]...\n"
                "Decides shots, bullets and lines of fire for game servers, over HTTP and nng.\n\n"
                "An option such as --max-worlds overrules the variable DOWNRANGE_MAX_WORLDS,\n"
                "which overrules \"max_worlds\" in the file that --config names.\n\n"
                "  --help\n      Print this and exit.\n"
                "  --version\n      Print the version and exit.\n"
                "  --config-schema\n      Print the JSON Schema of a --config file and exit.\n",
                stdout);
    settings_print_help(stdout);
}

/* Splits NAME=VALUE. Returns the value, or NULL if there is no equals sign. */
static const char *split(const char *word, char name[SETTING_NAME_SIZE])
{
    const size_t size = strcspn(word, "=");
    (void)snprintf(name, SETTING_NAME_SIZE, "%.*s", (int)size, word);
    return word[size] ? word + size + 1 : NULL;
}

/* Takes --name=value, or --name and the next argument. Moves `at` past what it took. */
static bool read_flag(char *const **at, settings *chosen, problem *err)
{
    const char *word = *(*at)++;
    if (!text_starts_with(word, "--"))
        return problem_fail(err, PROBLEM_INVALID, NULL, "\"%s\" is not an option", word);
    char name[SETTING_NAME_SIZE];
    const char *value = split(word + 2, name);
    setting which;
    if (!settings_find(name, &which))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "there is no option --%s; the nearest is --%s", name, which.name);
    if (!value && which.kind != SETTING_SWITCH && **at && !text_starts_with(**at, "--"))
        value = *(*at)++;
    return settings_set(chosen, &which, FROM_FLAG, value, err);
}

/* The clients' own, and those that Kubernetes makes for a service whose name starts like ours. */
static bool is_anothers_variable(const char *name, bool in_kubernetes)
{
    if (in_kubernetes && (strstr(name, "PORT") || strstr(name, "SERVICE_")))
        return true;
    return strcmp(name, "URL") == 0 || strcmp(name, "TOKEN") == 0 || strcmp(name, "CA_FILE") == 0 ||
           strcmp(name, "CLIENT_CERT") == 0 || strcmp(name, "CLIENT_KEY") == 0 ||
           strcmp(name, "NODES") == 0;
}

/* A list's items have commas between them. */
static bool set_items(settings *chosen, const setting *which, const char *value, arena *memory,
                      problem *err)
{
    char *items = arena_text(memory, value), *rest = NULL;
    if (!items)
        return problem_no_memory(err);
    for (const char *item = strtok_r(items, ",", &rest); item; item = strtok_r(NULL, ",", &rest))
        if (!settings_set(chosen, which, FROM_VARIABLE, item + strspn(item, " "), err))
            return false;
    return true;
}

static bool read_variables(char *const *variables, settings *chosen, arena *memory, problem *err)
{
    bool in_kubernetes = false, ok = true;
    for (char *const *at = variables; *at; at++)
        in_kubernetes |= text_starts_with(*at, "KUBERNETES_SERVICE_HOST=") && strchr(*at, '=')[1];
    for (char *const *at = variables; ok && *at; at++) {
        if (!text_starts_with(*at, VARIABLE_PREFIX))
            continue;
        char name[SETTING_NAME_SIZE];
        const char *value = split(*at + strlen(VARIABLE_PREFIX), name);
        setting which;
        if (!value || !value[0])
            continue;
        if (settings_find(name, &which))
            ok = which.kind == SETTING_LIST
                     ? set_items(chosen, &which, value, memory, err)
                     : settings_set(chosen, &which, FROM_VARIABLE, value, err);
        else if (!is_anothers_variable(name, in_kubernetes))
            log_line(LOG_LEVEL_WARNING,
                     "ignoring " VARIABLE_PREFIX "%s, which is no setting; the nearest is %s", name,
                     settings_spell(&which, FROM_VARIABLE).text);
    }
    return ok;
}

asked command_line_read(char *const *arguments, char *const *variables, settings *chosen,
                        arena *memory)
{
    settings_begin(chosen);
    problem err;
    bool ok = true;
    while (ok && *arguments) {
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0) {
            print_help();
            return ASKED_AND_ANSWERED;
        }
        if (strcmp(*arguments, "--version") == 0) {
            (void)puts("downranged " DOWNRANGE_VERSION);
            return ASKED_AND_ANSWERED;
        }
        if (strcmp(*arguments, "--config-schema") == 0)
            return settings_file_print_schema(stdout) ? ASKED_AND_ANSWERED : ASKED_WRONGLY;
        ok = read_flag(&arguments, chosen, &err);
    }
    if (ok && read_variables(variables, chosen, memory, &err) &&
        (!chosen->config || settings_file_read(chosen, memory, &err)) &&
        settings_finish(chosen, &err))
        return ASKED_TO_RUN;
    log_line(LOG_LEVEL_ERROR, "%s; see downranged --help", err.detail);
    return ASKED_WRONGLY;
}
