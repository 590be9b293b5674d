#include "service/host/config/settings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "service/base/did_you_mean.h"
#include "service/base/message.h"
#include "service/host/config/node_settings.h"

#define DEFAULT_HTTP "127.0.0.1:7420"
#define DEFAULT_NNG "tcp://127.0.0.1:7421"
#define KEPT_IN(member, its_kind) .offset = offsetof(settings, member), .kind = SETTING_##its_kind

enum { MIN_WORKERS = 4, MAX_WORKERS = 1024 };

static const setting plain_settings[] = {
    {"config", "FILE", "Read further settings from this JSON object.", KEPT_IN(config, PATH),
     .lowest = FROM_VARIABLE},
    {"check-config", NULL, "Serve nothing: check the settings and their files, and print them.",
     KEPT_IN(check_config, SWITCH), .lowest = FROM_FLAG},
    {"http", "HOST:PORT", "Where to serve HTTP; port 0 picks a free one. Default " DEFAULT_HTTP ".",
     KEPT_IN(http, TEXT)},
    {"nng", "URL",
     "Where to serve nng, tcp://, tls+tcp:// or ipc://; repeatable. Default " DEFAULT_NNG ".",
     KEPT_IN(nng, LIST)},
    {"nng-pub", "URL",
     "Where to publish every world's events, tcp://, tls+tcp:// or ipc://. By default nowhere.",
     KEPT_IN(nng_pub, TEXT)},
    {"token-file", "FILE",
     "Ask every caller for a token. Lines are TOKEN read|play|admin [WORLD_PREFIX...]; SIGHUP "
     "reloads them.",
     KEPT_IN(token_file, PATH)},
    {"tls-cert", "FILE", "Serve HTTPS, and tls+tcp:// URLs, with this PEM certificate chain.",
     KEPT_IN(tls_cert, PATH)},
    {"tls-key", "FILE", "That certificate's private key, in PEM.", KEPT_IN(tls_key, PATH)},
    {"tls-client-ca", "FILE", "Ask TLS clients for a certificate from one of these authorities.",
     KEPT_IN(tls_client_ca, PATH)},
    {"insecure", NULL, "Listen beyond loopback without tokens.", KEPT_IN(insecure, SWITCH)},
    {"allow-origin", "ORIGIN", "Let web pages from this origin call; repeatable.",
     KEPT_IN(allow_origin, LIST)},
    {"allow-host", "NAME", "Answer to this name too, on loopback without tokens; repeatable.",
     KEPT_IN(allow_host, LIST)},
    {"node", "NAME", "Be one daemon of several: the ids of its worlds start with NAME and a dot.",
     KEPT_IN(node, TEXT)},
    {"advertise-http", "URL",
     "Tell those who create a world to call this, or `none`. With --node, by default --http.",
     KEPT_IN(advertise_http, TEXT)},
    {"advertise-nng", "URL", "The same for nng; by default the first --nng that names one host.",
     KEPT_IN(advertise_nng, TEXT)},
    {"arsenal", "FILE", "JSON definitions that every world starts with, over the standard ones.",
     KEPT_IN(arsenal, PATH)},
    {"data-dir", "DIR",
     "Where to keep worlds and levels through a stop or a crash. By default nowhere.",
     KEPT_IN(data_dir, PATH)},
    {"fsync", "always|interval|never",
     "When changes are forced to the disk: before their answer, within a second, or never. "
     "Default always.",
     KEPT_IN(fsync, FSYNC)},
    {"replay", "FILE", "Serve nothing: run a recording, print its events, and verify it.",
     KEPT_IN(replay, PATH), .lowest = FROM_FLAG},
    {"demo", NULL, "Run a world that plays by itself, to look at in the inspector.",
     KEPT_IN(demo, SWITCH)},
    {"workers", "N",
     "Threads kept ready for calls, batches and recovery. Default two a core, at least 4.",
     KEPT_IN(workers, WORKERS)},
};

static void replace_all(char *text, char old, char new)
{
    for (char *at = strchr(text, old); at; at = strchr(at, old))
        *at = new;
}

/* There is a setting for each limit in the schema. */
static bool describe_limit(size_t place, setting *found)
{
    for (size_t i = 0; i < msg_limits_type.field_count; i++) {
        const message_field *group = &msg_limits_type.fields[i];
        if (place >= group->type->message->field_count) {
            place -= group->type->message->field_count;
            continue;
        }
        const message_field *field = &group->type->message->fields[place];
        *found = (setting){.argument = "N",
                           .help = field->help,
                           .kind = SETTING_LIMIT,
                           .field = field,
                           .offset = offsetof(settings, limits) + group->offset + field->offset};
        (void)snprintf(found->name, sizeof found->name, "%s", field->name);
        replace_all(found->name, '_', '-');
        return true;
    }
    return false;
}

bool settings_describe(size_t index, setting *found)
{
    const size_t plain_count = sizeof plain_settings / sizeof *plain_settings;
    if (index < plain_count)
        *found = plain_settings[index];
    else if (index >= SETTINGS_MAX_COUNT || !describe_limit(index - plain_count, found))
        return false;
    found->index = index;
    return true;
}

bool settings_find(const char *name, setting *found)
{
    char wanted[SETTING_NAME_SIZE];
    (void)snprintf(wanted, sizeof wanted, "%s", name);
    replace_all(wanted, '_', '-');
    size_t least = SIZE_MAX;
    setting each;
    *found = plain_settings[0];
    for (size_t i = 0; least > 0 && settings_describe(i, &each); i++) {
        const size_t distance = did_you_mean_distance(wanted, each.name);
        if (distance < least) {
            least = distance;
            *found = each;
        }
    }
    return strcasecmp(wanted, found->name) == 0;
}

setting_spelling settings_spell(const setting *which, setting_source source)
{
    setting_spelling word;
    const char *start = source == FROM_FLAG ? "--" : source == FROM_VARIABLE ? "DOWNRANGE_" : "";
    (void)snprintf(word.text, sizeof word.text, "%s%s", start, which->name);
    if (source != FROM_FLAG)
        replace_all(word.text, '-', '_');
    for (char *at = word.text; *at && source == FROM_VARIABLE; at++)
        *at = (char)toupper((unsigned char)*at);
    return word;
}

/* One value on its way into `settings`. */
typedef struct {
    const char *name, *value;
    void *place;
    problem *err;
} assignment;

static bool read_number(const assignment *a, double low, double high, bool whole, double *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtod(a->value, &end);
    if (end != a->value && *end == '\0' && errno == 0 && *number >= low && *number <= high &&
        (!whole || *number == floor(*number)))
        return true;
    return problem_fail(a->err, PROBLEM_INVALID, NULL,
                        "%s takes a %snumber from %.16g to %.16g, not \"%s\"", a->name,
                        whole ? "whole " : "", low, high, a->value);
}

static bool set_text(const assignment *a)
{
    const char **text = a->place;
    if (*text)
        return problem_fail(a->err, PROBLEM_INVALID, NULL, "give %s only once", a->name);
    *text = a->value;
    return true;
}

static bool add_to_list(const assignment *a)
{
    setting_list *list = a->place;
    if (list->count == SETTINGS_MAX_REPEATS)
        return problem_fail(a->err, PROBLEM_INVALID, NULL, "give %s at most %d times", a->name,
                            SETTINGS_MAX_REPEATS);
    list->items[list->count++] = a->value;
    return true;
}

static bool set_switch(const assignment *a)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(a->value ? a->value : "true", words[i]) == 0) {
            *(bool *)a->place = i % 2 == 1;
            return true;
        }
    }
    return problem_fail(a->err, PROBLEM_INVALID, NULL, "%s takes true or false, not \"%s\"",
                        a->name, a->value);
}

static bool set_fsync(const assignment *a, const char *choices)
{
    for (msg_fsync choice = 0; choice < FSYNC_COUNT; choice++) {
        if (strcasecmp(a->value, msg_fsync_names[choice]) == 0) {
            *(msg_fsync *)a->place = choice;
            return true;
        }
    }
    return problem_fail(a->err, PROBLEM_INVALID, NULL, "%s takes %s, not \"%s\"", a->name, choices,
                        a->value);
}

static bool set_workers(const assignment *a)
{
    double number = 0;
    if (!read_number(a, 1, MAX_WORKERS, true, &number))
        return false;
    *(size_t *)a->place = (size_t)number;
    return true;
}

static bool set_limit(const assignment *a, const message_field *field)
{
    const bool whole = field->type->kind == VALUE_INT;
    double number = 0;
    if (!read_number(a, field->low, field->high, whole, &number))
        return false;
    if (whole)
        *(int64_t *)a->place = (int64_t)number;
    else
        *(double *)a->place = number;
    return true;
}

bool settings_set(settings *s, const setting *which, setting_source source, const char *value,
                  problem *err)
{
    const setting_spelling name = settings_spell(which, source);
    if (source < which->lowest)
        return problem_fail(err, PROBLEM_INVALID, NULL, "%s cannot be set here; use --%s",
                            name.text, which->name);
    if (which->kind != SETTING_SWITCH && (!value || !value[0]))
        return problem_fail(err, PROBLEM_INVALID, NULL, "%s needs a value: %s %s", name.text,
                            name.text, which->argument);
    settings overruled = {0};
    if (source < s->sources[which->index])
        s = &overruled;
    s->sources[which->index] = source;
    const assignment a = {name.text, value, (char *)s + which->offset, err};
    switch (which->kind) {
    case SETTING_LIST:
        return add_to_list(&a);
    case SETTING_SWITCH:
        return set_switch(&a);
    case SETTING_FSYNC:
        s->has_fsync = true;
        return set_fsync(&a, which->argument);
    case SETTING_WORKERS:
        return set_workers(&a);
    case SETTING_LIMIT:
        return set_limit(&a, which->field);
    default:
        return set_text(&a);
    }
}

void settings_begin(settings *s)
{
    *s = (settings){.fsync = FSYNC_ALWAYS};
    message_fill_defaults(&msg_limits_type, &s->limits, 1);
}

bool settings_finish(settings *s, problem *err)
{
    if (s->has_fsync && !s->data_dir)
        return problem_fail(err, PROBLEM_INVALID, NULL, "--fsync keeps nothing without --data-dir");
    if (s->demo && s->data_dir)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "--demo would replace a kept level or world named demo; leave out "
                            "--data-dir");
    if (!s->tls_cert != !s->tls_key || (s->tls_client_ca && !s->tls_cert))
        return problem_fail(err, PROBLEM_INVALID, NULL, "TLS needs both --tls-cert and --tls-key");
    if (!s->http)
        s->http = DEFAULT_HTTP;
    if (s->nng.count == 0)
        s->nng.items[s->nng.count++] = DEFAULT_NNG;
    if (s->workers == 0) {
        const long wanted = 2 * sysconf(_SC_NPROCESSORS_ONLN);
        s->workers = wanted > MIN_WORKERS ? (size_t)wanted : MIN_WORKERS;
    }
    return node_check_settings(s, err);
}

static void print_limit(const message_field *field, const void *value, FILE *out)
{
    if (field->type->kind == VALUE_INT)
        (void)fprintf(out, "%" PRId64, *(const int64_t *)value);
    else
        (void)fprintf(out, "%.15g", *(const double *)value);
}

void settings_print_help(FILE *out)
{
    setting each;
    for (size_t i = 0; settings_describe(i, &each); i++) {
        (void)fprintf(out, "  --%s%s%s\n      %s", each.name, each.argument ? " " : "",
                      each.argument ? each.argument : "", each.help);
        if (each.field) {
            (void)fputs(" Default ", out);
            print_limit(each.field, each.field->default_value, out);
            (void)fputc('.', out);
        }
        (void)fputc('\n', out);
    }
}

static void print_texts(const char *const *texts, size_t count, FILE *out)
{
    if (count == 0 || !texts[0])
        (void)fputs("none", out);
    for (size_t i = 0; i < count && texts[i]; i++) {
        (void)fputs(i > 0 ? ", " : "", out);
        for (const unsigned char *at = (const unsigned char *)texts[i]; *at; at++)
            (void)fprintf(out, iscntrl(*at) ? "\\x%02x" : "%c", *at);
    }
}

static void print_value(const setting *which, const void *value, FILE *out)
{
    switch (which->kind) {
    case SETTING_LIST:
        print_texts(((const setting_list *)value)->items, ((const setting_list *)value)->count,
                    out);
        break;
    case SETTING_SWITCH:
        (void)fputs(*(const bool *)value ? "true" : "false", out);
        break;
    case SETTING_FSYNC:
        (void)fputs(msg_fsync_names[*(const msg_fsync *)value], out);
        break;
    case SETTING_WORKERS:
        (void)fprintf(out, "%zu", *(const size_t *)value);
        break;
    case SETTING_LIMIT:
        print_limit(which->field, value, out);
        break;
    default:
        print_texts(value, 1, out);
    }
}

void settings_print(const settings *s, FILE *out)
{
    static const char *const sources[] = {"default", "file", "variable", "flag"};
    setting each;
    for (size_t i = 0; settings_describe(i, &each); i++) {
        if (each.lowest == FROM_FLAG)
            continue;
        (void)fprintf(out, "%s = ", settings_spell(&each, FROM_FILE).text);
        print_value(&each, (const char *)s + each.offset, out);
        (void)fprintf(out, " (%s)\n", sources[s->sources[i]]);
    }
}
