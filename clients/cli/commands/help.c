#include "clients/cli/commands/help.h"

#include <ctype.h>
#include <string.h>

#include "clients/cli/input/values.h"
#include "clients/cli/output/output.h"
#include "proto/generated/operations.h"

enum { TERM_WIDTH = 32, WIDTH = 100 };

static const char exit_statuses[] =
    "\nExit status:\n"
    "  0  success                        4  no daemon answers, or TLS fails\n"
    "  1  refused by the game            5  a change got no answer, and may have run\n"
    "  2  a mistake in the command line  6  a file cannot be read or written\n"
    "  3  a problem from the daemon, or a bad arsenal\n";

/* Writes the term that is in `line`, and beside it `text`, wrapped. */
static void print_entry(buffer *line, const char *text)
{
    if (line->size + 2 > TERM_WIDTH)
        output_line(line);
    while (*text) {
        const size_t size = strcspn(text, " ");
        if (line->size + size >= WIDTH)
            output_line(line);
        const size_t gap = line->size < TERM_WIDTH ? TERM_WIDTH - line->size : 1;
        buffer_format(line, "%*s%.*s", (int)gap, "", (int)size, text);
        text += size + strspn(text + size, " ");
    }
    output_line(line);
}

static void write_command(buffer *line, const command *c)
{
    buffer_format(line, "%s%s%s%s%s", c->group ? c->group : "", c->group ? " " : "", c->name,
                  *c->operands ? " " : "", c->operands);
}

static void write_method(buffer *line, const operation *op)
{
    buffer_text(line, op->method);
    for (const char *at = strchr(op->path, '{'); at; at = strchr(at, '{')) {
        buffer_text(line, " ");
        while (*++at != '}')
            buffer_format(line, "%c", toupper((unsigned char)*at));
    }
    buffer_text(line, op->upload ? " --file FILE" : "");
}

static bool is_in_group(const command *c, const char *group)
{
    return !group || (c->group && strcmp(c->group, group) == 0);
}

/* Those in `own`, or without any the common ones. */
static void print_options(buffer *line, unsigned own)
{
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *o = &options[id];
        if (own ? !(own & OPTION_BIT(id)) : !o->is_common)
            continue;
        char text[256];
        if (o->variable)
            (void)snprintf(text, sizeof text, "%s By default $%s%s%s.", o->help, o->variable,
                           o->preset ? ", else " : "", o->preset ? o->preset : "");
        else if (o->preset)
            (void)snprintf(text, sizeof text, "%s By default %s.", o->help, o->preset);
        else
            (void)snprintf(text, sizeof text, "%s", o->help);
        buffer_format(line, "  --%s %s", o->name, o->value ? o->value : "");
        print_entry(line, text);
    }
}

static void print_field(buffer *line, const message_field *field)
{
    const value_type *type = field->type;
    const bool is_on =
        type->kind == VALUE_BOOL && field->default_value && *(const bool *)field->default_value;
    char name[FIELDS_NAME_SIZE];
    fields_option_name(field, name);
    buffer_format(line, "  --%s%s", is_on ? "[no-]" : "", name);
    if (type->kind == VALUE_ENUM)
        for (uint32_t i = 0; i < type->choices->count; i++)
            buffer_format(line, "%c%s", i > 0 ? '|' : ' ', type->choices->names[i]);
    else if (type->kind != VALUE_BOOL)
        buffer_format(line, " %s", values_form(type));
    print_entry(line, field->help);
}

static void print_commands(buffer *line, const char *group)
{
    (void)fputs("Usage: downrange COMMAND [OPERAND]... [OPTION]...\n"
                "Calls a Downrange daemon. `downrange COMMAND --help` describes a command.\n"
                "\nCommands:\n",
                stdout);
    for (const command *const *each = commands; *each; each++) {
        if (!is_in_group(*each, group))
            continue;
        buffer_text(line, "  ");
        write_command(line, *each);
        print_entry(line, (*each)->summary);
    }
}

static void print_methods(buffer *line, const char *method)
{
    for (const operation *op = operations; op < operations + OP_COUNT; op++) {
        if (method && strcmp(op->method, method) != 0)
            continue;
        buffer_text(line, method ? "Usage: downrange call " : "  ");
        write_method(line, op);
        if (method) {
            buffer_text(line, " [OPTION]...");
            output_line(line);
            output_print("%s", op->help);
        } else {
            print_entry(line, op->help);
        }
    }
}

static unsigned options_out_of_place(const operation *op)
{
    return (op && !op->upload ? OPTION_BIT(OPTION_FILE) : 0) |
           (op && !op->download ? OPTION_BIT(OPTION_OUTPUT) : 0);
}

static void print_command(buffer *line, const invocation *in)
{
    const command *c = in->command;
    if (!in->method) {
        buffer_text(line, "Usage: downrange ");
        write_command(line, c);
        buffer_text(line, " [OPTION]...");
        output_line(line);
        (void)printf("%s\n%s", c->summary, c->notes ? c->notes : "");
    }
    if (c->takes_method) {
        (void)fputs(in->method ? "" : "\nMethods:\n", stdout);
        print_methods(line, in->method);
    }
    const char *heading = "\nOptions:\n";
    const unsigned own = c->options & ~options_out_of_place(in->menu.op);
    if (own) {
        (void)fputs(heading, stdout);
        heading = "";
        print_options(line, own);
    }
    for (size_t i = 0; in->menu.type && i < in->menu.type->field_count; i++) {
        if (!fields_offers(&in->menu, &in->menu.type->fields[i]))
            continue;
        (void)fputs(heading, stdout);
        heading = "";
        print_field(line, &in->menu.type->fields[i]);
    }
}

void help_print(const invocation *in)
{
    buffer line = {0};
    if (in->command)
        print_command(&line, in);
    else
        print_commands(&line, in->group);
    (void)fputs("\nOptions of every command:\n", stdout);
    print_options(&line, 0);
    (void)fputs(in->command ? "" : exit_statuses, stdout);
    buffer_release(&line);
}

/* Appends each form that the words so far could take, and a NUL. */
static void write_forms(buffer *line, const invocation *in)
{
    for (const operation *op = operations; in->method && op < operations + OP_COUNT; op++) {
        if (strcmp(op->method, in->method) == 0) {
            buffer_text(line, line->size ? ", or downrange call " : "downrange call ");
            write_method(line, op);
        }
    }
    for (const command *const *each = commands; !in->method && *each; each++) {
        if (in->command ? *each == in->command : is_in_group(*each, in->group)) {
            buffer_text(line, line->size ? ", or downrange " : "downrange ");
            write_command(line, *each);
        }
    }
    buffer_append(line, "", 1);
}

status help_refuse_operands(const invocation *in)
{
    if (!in->command && !in->group)
        return output_failure(STATUS_USAGE, "name a command; --help lists them");
    buffer forms = {0};
    write_forms(&forms, in);
    if (forms.failed)
        output_error("out of memory");
    else
        output_error("expected %s; --help says more", forms.bytes);
    buffer_release(&forms);
    return STATUS_USAGE;
}
