#include "service/host/settings.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "service/base/message.h"
#include "service/base/nearest.h"

#define DEFAULT_HTTP "127.0.0.1:7420"
#define DEFAULT_NNG "tcp://127.0.0.1:7421"

enum { MIN_WORKERS = 4, MAX_WORKERS = 1024, NAME_SIZE = 64 };

typedef struct option option;
struct option {
    const char *name, *argument, *help;
    bool (*set)(settings *s, const option *o, const char *value, problem *err);
    /* A limit's description, and where it is in `settings`. */
    const message_field *field;
    size_t offset;
    char spelling[NAME_SIZE];
};

static bool read_number(const option *o, const char *value, double low, double high, bool whole,
                        double *number, problem *err)
{
    char *end = NULL;
    errno = 0;
    *number = strtod(value, &end);
    if (end != value && *end == '\0' && errno == 0 && *number >= low && *number <= high &&
        (!whole || *number == floor(*number)))
        return true;
    return problem_fail(err, PROBLEM_INVALID, NULL,
                        "--%s takes a %snumber from %.15g to %.15g, not \"%s\"", o->name,
                        whole ? "whole " : "", low, high, value);
}

static bool set_http(settings *s, const option *o, const char *value, problem *err)
{
    if (s->http)
        return problem_fail(err, PROBLEM_INVALID, NULL, "give --%s only once", o->name);
    s->http = value;
    return true;
}

static bool add_nng(settings *s, const option *o, const char *value, problem *err)
{
    if (s->nng_count == SETTINGS_MAX_NNG)
        return problem_fail(err, PROBLEM_INVALID, NULL, "give --%s at most %d times", o->name,
                            SETTINGS_MAX_NNG);
    s->nng[s->nng_count++] = value;
    return true;
}

static bool set_arsenal(settings *s, const option *o, const char *value, problem *err)
{
    if (s->arsenal)
        return problem_fail(err, PROBLEM_INVALID, NULL, "give --%s only once", o->name);
    s->arsenal = value;
    return true;
}

static bool set_workers(settings *s, const option *o, const char *value, problem *err)
{
    double number = 0;
    if (!read_number(o, value, 1, MAX_WORKERS, true, &number, err))
        return false;
    s->workers = (size_t)number;
    return true;
}

static bool set_limit(settings *s, const option *o, const char *value, problem *err)
{
    const bool whole = o->field->type->kind == VALUE_INT;
    double number = 0;
    if (!read_number(o, value, o->field->low, o->field->high, whole, &number, err))
        return false;
    const int64_t integer = (int64_t)number;
    if (whole)
        memcpy((char *)s + o->offset, &integer, sizeof integer);
    else
        memcpy((char *)s + o->offset, &number, sizeof number);
    return true;
}

static const option plain_options[] = {
    {.name = "http",
     .argument = "HOST:PORT",
     .help = "Where to serve HTTP; port 0 picks a free one. Default " DEFAULT_HTTP ".",
     .set = set_http},
    {.name = "nng",
     .argument = "URL",
     .help = "Where to serve nng, tcp:// or ipc://; repeatable. Default " DEFAULT_NNG ".",
     .set = add_nng},
    {.name = "arsenal",
     .argument = "FILE",
     .help = "JSON definitions that every world starts with, over the standard ones.",
     .set = set_arsenal},
    {.name = "workers",
     .argument = "N",
     .help = "Threads for heavy and queued nng calls. Default two a core, at least 4.",
     .set = set_workers},
};

/* The plain options, then one for each limit in the schema. False past the last. */
static bool option_at(size_t index, option *o)
{
    const size_t plain_count = sizeof plain_options / sizeof *plain_options;
    if (index < plain_count) {
        *o = plain_options[index];
        return true;
    }
    index -= plain_count;
    for (size_t i = 0; i < msg_limits_type.field_count; i++) {
        const message_field *group = &msg_limits_type.fields[i];
        if (index >= group->type->message->field_count) {
            index -= group->type->message->field_count;
            continue;
        }
        const message_field *field = &group->type->message->fields[index];
        *o = (option){.name = o->spelling,
                      .argument = "N",
                      .help = field->help,
                      .set = set_limit,
                      .field = field,
                      .offset = offsetof(settings, limits) + group->offset + field->offset};
        (void)snprintf(o->spelling, sizeof o->spelling, "%s", field->name);
        for (char *at = strchr(o->spelling, '_'); at; at = strchr(at, '_'))
            *at = '-';
        return true;
    }
    return false;
}

void settings_begin(settings *s)
{
    *s = (settings){0};
    message_fill_defaults(&msg_limits_type, &s->limits, 1);
}

void settings_finish(settings *s)
{
    if (!s->http)
        s->http = DEFAULT_HTTP;
    if (s->nng_count == 0)
        s->nng[s->nng_count++] = DEFAULT_NNG;
    if (s->workers == 0) {
        const long wanted = 2 * sysconf(_SC_NPROCESSORS_ONLN);
        s->workers = wanted > MIN_WORKERS ? (size_t)wanted : MIN_WORKERS;
    }
}

bool settings_set(settings *s, const char *name, const char *value, problem *err)
{
    char closest[NAME_SIZE] = "";
    size_t least = SIZE_MAX;
    option o;
    for (size_t i = 0; option_at(i, &o); i++) {
        if (strcmp(o.name, name) == 0 && value)
            return o.set(s, &o, value, err);
        if (strcmp(o.name, name) == 0)
            return problem_fail(err, PROBLEM_INVALID, NULL, "--%s needs a value: --%s %s", name,
                                name, o.argument);
        const size_t distance = nearest_distance(name, o.name);
        if (distance < least) {
            least = distance;
            (void)snprintf(closest, sizeof closest, "%s", o.name);
        }
    }
    return problem_fail(err, PROBLEM_INVALID, NULL, "there is no option --%s; the nearest is --%s",
                        name, closest);
}

void settings_print_help(FILE *out)
{
    option o;
    for (size_t i = 0; option_at(i, &o); i++) {
        (void)fprintf(out, "  --%s %s\n      %s", o.name, o.argument, o.help);
        if (o.field && o.field->type->kind == VALUE_INT)
            (void)fprintf(out, " Default %" PRId64 ".", *(const int64_t *)o.field->default_value);
        else if (o.field)
            (void)fprintf(out, " Default %g.", *(const double *)o.field->default_value);
        (void)fputc('\n', out);
    }
}
