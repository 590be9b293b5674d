#include "clients/cli/commands/arguments.h"

#include <ctype.h>
#include <string.h>

#include "clients/cli/commands/help.h"
#include "clients/cli/input/values.h"
#include "clients/cli/output/output.h"
#include "proto/generated/operations.h"
#include "service/base/did_you_mean.h"

/* A known word that is further than this from a mistyped one is no guess worth making. */
enum { NEAR_ENOUGH = 3, ONE_LETTER = 2 };

static status refuse_unknown(const char *what, const char *dashes, const did_you_mean *search)
{
    if (search->word && search->distance <= NEAR_ENOUGH)
        return output_failure(STATUS_USAGE, "there is no %s %s%s; did you mean %s%s?", what, dashes,
                              search->typed, dashes, search->word);
    return output_failure(STATUS_USAGE, "there is no %s %s%s; --help lists them", what, dashes,
                          search->typed);
}

/* What has no command of its own may still be a method. */
static status refuse_command(const invocation *in, const did_you_mean *search)
{
    char method[FIELDS_NAME_SIZE];
    (void)snprintf(method, sizeof method, "%s%s%s", in->group ? in->group : "",
                   in->group ? "." : "", search->typed);
    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (strcmp(op->method, method) == 0 && search->distance > ONE_LETTER)
            return output_failure(STATUS_USAGE, "there is no command %s; use `downrange call %s`",
                                  search->typed, method);
    return refuse_unknown("command", "", search);
}

static status take_name(invocation *in, const char *word)
{
    if (!in->group && strcmp(word, "help") == 0) {
        in->options[OPTION_HELP] = "";
        return STATUS_OK;
    }
    did_you_mean search = {.typed = word};
    for (const command *const *each = commands; *each; each++) {
        const command *c = *each;
        if (in->group && !(c->group && strcmp(c->group, in->group) == 0))
            continue;
        const bool is_last_word = in->group || !c->group;
        const char *known = is_last_word ? c->name : c->group;
        if (strcmp(known, word) == 0) {
            in->group = c->group;
            in->command = is_last_word ? c : NULL;
            in->menu = is_last_word ? c->menu : (field_menu){0};
            return STATUS_OK;
        }
        did_you_mean_offer(&search, known);
    }
    return refuse_command(in, &search);
}

static status take_method(invocation *in, const char *word)
{
    did_you_mean search = {.typed = word};
    for (const operation *op = operations; op < operations + OP_COUNT; op++) {
        if (strcmp(op->method, word) == 0) {
            in->method = word;
            in->menu = (field_menu){.type = op->request, .op = op};
            return STATUS_OK;
        }
        did_you_mean_offer(&search, op->method);
    }
    return refuse_unknown("method", "", &search);
}

static status take_word(invocation *in, const char *word)
{
    if (!in->command)
        return take_name(in, word);
    if (in->command->takes_method && !in->method)
        return take_method(in, word);
    if (!*word)
        return output_failure(STATUS_USAGE, "an operand is empty");
    if (in->operand_count == in->command->most_operands)
        return help_refuse_operands(in);
    in->operands[in->operand_count++] = word;
    return STATUS_OK;
}

static bool takes_option(const invocation *in, option_id id)
{
    return options[id].is_common || (in->command && (in->command->options & OPTION_BIT(id)));
}

static status refuse_option(const invocation *in, const char *name)
{
    if (strcmp(name, "token") == 0)
        return output_failure(STATUS_USAGE,
                              "other users can see a command line, so a token goes in "
                              "$" OPTION_TOKEN_VARIABLE " or in --token-file");
    if (strcmp(name, "key") == 0)
        return output_failure(STATUS_USAGE, "--key could be --client-key or --idempotency-key");
    did_you_mean search = {.typed = name};
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (takes_option(in, id))
            did_you_mean_offer(&search, options[id].name);
    const bool is_early = !in->command || (in->command->takes_method && !in->method);
    if (is_early && search.distance > NEAR_ENOUGH)
        return output_failure(STATUS_USAGE, "there is no option --%s before the %s's name", name,
                              in->command ? "method" : "command");

    char best[FIELDS_NAME_SIZE], spelled[FIELDS_NAME_SIZE];
    for (size_t i = 0; in->menu.type && i < in->menu.type->field_count; i++) {
        if (!fields_offers(&in->menu, &in->menu.type->fields[i]))
            continue;
        fields_option_name(&in->menu.type->fields[i], spelled);
        did_you_mean_offer(&search, spelled);
        if (search.word == spelled)
            search.word = memcpy(best, spelled, sizeof best);
    }
    return refuse_unknown("option", "--", &search);
}

/* An option's value is what follows its equals sign, or else the next word, whatever that is. */
static const char *value_of(const char *attached, char *const **rest)
{
    return attached ? attached : **rest ? *(*rest)++ : NULL;
}

static status take_own(invocation *in, option_id id, const char *attached, char *const **rest)
{
    if (!options[id].value) {
        in->options[id] = "";
        return attached ? output_failure(STATUS_USAGE, "--%s takes no value", options[id].name)
                        : STATUS_OK;
    }
    const char *value = value_of(attached, rest);
    in->options[id] = value;
    return option_accepts(id, value ? value : "") ? STATUS_OK : STATUS_USAGE;
}

static status take_field(invocation *in, const char *name, const char *attached, char *const **rest)
{
    const value_type *type = fields_find(&in->menu, name);
    if (!type && !attached && strncmp(name, "no-", 3) == 0) {
        const value_type *denied = fields_find(&in->menu, name + 3);
        if (denied && denied->kind == VALUE_BOOL)
            return fields_set(&in->menu, name + 3, "false", in->fields);
    }
    if (!type)
        return refuse_option(in, name);
    const char *value = type->kind == VALUE_BOOL && !attached ? "true" : value_of(attached, rest);
    if (!value)
        return output_failure(STATUS_USAGE, "--%s needs a value: %s", name, values_form(type));
    return fields_set(&in->menu, name, value, in->fields);
}

static status take_option(invocation *in, const char *word, char *const **rest)
{
    if (strcmp(word, "-h") == 0)
        word = "--help";
    if (word[1] != '-')
        return output_failure(STATUS_USAGE, "there is no option %s; options start with --", word);
    const char *equals = strchr(word, '='), *attached = equals ? equals + 1 : NULL;
    char name[FIELDS_NAME_SIZE];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (takes_option(in, id) && strcmp(options[id].name, name) == 0)
            return take_own(in, id, attached, rest);
    return take_field(in, name, attached, rest);
}

static status finish(invocation *in)
{
    const bool has_url = in->options[OPTION_URL] != NULL;
    if (has_url && in->options[OPTION_NODES])
        return output_failure(STATUS_USAGE, "give --url or --nodes, and not both");
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (!in->options[id] && !(id == OPTION_NODES && has_url))
            in->options[id] = option_fallback(id);
    if (in->options[OPTION_HELP] || in->options[OPTION_VERSION])
        return STATUS_OK;
    if (!in->command || in->operand_count < in->command->least_operands ||
        (in->command->takes_method && !in->method))
        return help_refuse_operands(in);
    return STATUS_OK;
}

status arguments_read(char *const *words, invocation *in)
{
    in->fields = json_object();
    status result = in->fields ? STATUS_OK : output_no_memory();
    bool options_ended = false;
    while (result == STATUS_OK && *words) {
        const char *word = *words++;
        if (options_ended || word[0] != '-' || !word[1] || isdigit((unsigned char)word[1]))
            result = take_word(in, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            result = take_option(in, word, &words);
    }
    return result == STATUS_OK ? finish(in) : result;
}
