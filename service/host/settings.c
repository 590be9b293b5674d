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
    const message_field *field; /* A limit's description. */
    size_t offset;              /* Of a limit or a text, in `settings`. */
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

static bool set_text(settings *s, const option *o, const char *value, problem *err)
{
    const char **text = (const char **)((char *)s + o->offset);
    if (*text)
        return problem_fail(err, PROBLEM_INVALID, NULL, "give --%s only once", o->name);
    *text = value;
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

static bool set_fsync(settings *s, const option *o, const char *value, problem *err)
{
    for (msg_fsync choice = 0; choice < FSYNC_COUNT; choice++) {
        if (strcmp(value, msg_fsync_names[choice]) == 0) {
            s->fsync = choice;
            s->has_fsync = true;
            return true;
        }
    }
    return problem_fail(err, PROBLEM_INVALID, NULL, "--%s takes %s, not \"%s\"", o->name,
                        o->argument, value);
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
     .set = set_text,
     .offset = offsetof(settings, http)},
    {.name = "nng",
     .argument = "URL",
     .help = "Where to serve nng, tcp:// or ipc://; repeatable. Default " DEFAULT_NNG ".",
     .set = add_nng},
    {.name = "nng-pub",
     .argument = "URL",
     .help = "Where to publish every world's events, tcp:// or ipc://. By default nowhere.",
     .set = set_text,
     .offset = offsetof(settings, nng_pub)},
    {.name = "arsenal",
     .argument = "FILE",
     .help = "JSON definitions that every world starts with, over the standard ones.",
     .set = set_text,
     .offset = offsetof(settings, arsenal)},
    {.name = "data-dir",
     .argument = "DIR",
     .help = "Where to keep worlds and levels through a stop or a crash. By default nowhere.",
     .set = set_text,
     .offset = offsetof(settings, data_dir)},
    {.name = "fsync",
     .argument = "always|interval|never",
     .help = "When changes are forced to the disk: before their answer, within a second, or "
             "never. Default interval.",
     .set = set_fsync},
    {.name = "replay",
     .argument = "FILE",
     .help = "Serve nothing: run a recording, print its events, and verify it.",
     .set = set_text,
     .offset = offsetof(settings, replay)},
    {.name = "workers",
     .argument = "N",
     .help = "Threads for batches, and heavy or queued nng calls. Default two a core, at least 4.",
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
    *s = (settings){.fsync = FSYNC_INTERVAL};
    message_fill_defaults(&msg_limits_type, &s->limits, 1);
}

bool settings_finish(settings *s, problem *err)
{
    if (s->has_fsync && !s->data_dir)
        return problem_fail(err, PROBLEM_INVALID, NULL, "--fsync keeps nothing without --data-dir");
    if (!s->http)
        s->http = DEFAULT_HTTP;
    if (s->nng_count == 0)
        s->nng[s->nng_count++] = DEFAULT_NNG;
    if (s->workers == 0) {
        const long wanted = 2 * sysconf(_SC_NPROCESSORS_ONLN);
        s->workers = wanted > MIN_WORKERS ? (size_t)wanted : MIN_WORKERS;
    }
    return true;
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
