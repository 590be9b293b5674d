#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "clients/cli/commands/command.h"
#include "clients/cli/output/event_text.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/messages.h"
#include "proto/generated/operations.h"

typedef struct {
    json_int_t after; /* Everything up to this `seq` has been dealt with. */
    json_t *latest;   /* The event with that `seq`, if it was printed. Owned. */
    bool has_started, is_world_gone;
} cursor;

static void print_event(const invocation *in, const json_t *event)
{
    if (in->options[OPTION_JSON]) {
        show_json(event);
        return;
    }
    buffer line = {0};
    buffer_format(&line, "%6" JSON_INTEGER_FORMAT " %9.3f s  ",
                  json_integer_value(json_object_get(event, "seq")),
                  json_number_value(json_object_get(event, "time")));
    event_text_write(&line, event);
    output_line(&line);
    buffer_release(&line);
}

static void print_gap(const invocation *in, json_int_t missed)
{
    if (in->options[OPTION_JSON])
        output_print("{\"missed\":%" JSON_INTEGER_FORMAT "}", missed);
    output_error("missed %" JSON_INTEGER_FORMAT " event%s, which the world no longer keeps", missed,
                 missed == 1 ? "" : "s");
}

/* Each request asks for the latest event again. A world that neither has it nor has let it go is
 * another under the same id, whose `seq` would mislead. */
static void take(const invocation *in, const json_t *reply, cursor *at)
{
    const json_t *events = json_object_get(reply, "events");
    json_int_t missed = json_integer_value(json_object_get(reply, "missed"));
    size_t first = 0;
    if (at->latest && missed > 0)
        missed--;
    else if (at->latest)
        at->is_world_gone = !json_equal(json_array_get(events, first++), at->latest);
    if (at->is_world_gone)
        return;

    if (missed > 0) {
        print_gap(in, missed);
        at->after += missed;
        json_decref(at->latest);
        at->latest = NULL;
    }
    for (size_t i = first; i < json_array_size(events); i++) {
        json_decref(at->latest);
        at->latest = json_incref(json_array_get(events, i));
        at->after = json_integer_value(json_object_get(at->latest, "seq"));
        print_event(in, at->latest);
    }
}

static status fetch(const invocation *in, cursor *at)
{
    if (json_object_set_new(in->fields, "after", json_integer(at->after - (at->latest != NULL))))
        return output_no_memory();
    const remote_request request = {.op = &operations[OP_EVENTS],
                                    .parameters = in->operands,
                                    .fields = in->fields,
                                    .may_be_gone = at->has_started};
    remote_reply reply = {0};
    const status result = remote_call(&in->daemon, &request, &reply);
    at->has_started = true;
    at->is_world_gone = result == STATUS_OK && !reply.message;
    if (reply.message)
        take(in, reply.message, at);
    remote_reply_release(&reply);
    return result;
}

static void stop(int signal_number)
{
    (void)signal_number;
    _exit(STATUS_OK);
}

/* Lines go out whole as they are made, so a signal can end the program wherever it is waiting. */
static void stop_on_signals(void)
{
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    const struct sigaction action = {.sa_handler = stop};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
}

/* Returns false as soon as nobody reads the output, even if the world is quiet. */
static bool wait_while_read(double seconds)
{
    return !ferror(stdout) &&
           poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, (int)(seconds * 1000)) <= 0;
}

static status run(const invocation *in)
{
    const bool follows = in->options[OPTION_FOLLOW] != NULL;
    const double interval = strtod(in->options[OPTION_INTERVAL], NULL);
    if (follows)
        stop_on_signals();
    cursor at = {.after = json_integer_value(json_object_get(in->fields, "after"))};
    status result = fetch(in, &at);
    while (follows && result == STATUS_OK && !at.is_world_gone && wait_while_read(interval))
        result = fetch(in, &at);
    if (at.is_world_gone)
        output_error("world %s was deleted or replaced", in->operands[0]);
    json_decref(at.latest);
    return result;
}

const command command_events = {
    .name = "events",
    .operands = "WORLD",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Prints the events that a world has kept, and can follow new ones.",
    .notes = "Following ends with Ctrl-C, a closed pipe, or the world's deletion or replacement.\n",
    .options = OPTION_BIT(OPTION_FOLLOW) | OPTION_BIT(OPTION_INTERVAL),
    .menu = {.type = &msg_events_query_type},
    .run = run,
};
