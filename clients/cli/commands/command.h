/* What a command is, and what it is run with. */
#pragma once
#include "clients/cli/input/fields.h"
#include "clients/cli/input/options.h"
#include "clients/cli/remote/remote.h"
#include "proto/generated/operations.h"

enum { COMMAND_MAX_OPERANDS = 8 };

typedef struct command command;

/* A command line, taken apart. Texts are the program's arguments. */
typedef struct {
    const command *command; /* NULL until it has been named in full. */
    const char *group;      /* The first of a name's two words, or NULL. */
    const char *method;     /* For `call`. */
    field_menu menu;
    const char *operands[COMMAND_MAX_OPERANDS];
    size_t operand_count;
    const char *options[OPTION_COUNT]; /* NULL if absent, and "" for one that takes no value. */
    json_t *fields;                    /* Owned. */
    remote daemon;
} invocation;

struct command {
    const char *group, *name; /* As in "level put"; `group` may be NULL. */
    const char *operands;     /* As help shows them. */
    size_t least_operands, most_operands;
    const char *summary;
    const char *notes; /* Lines for its own help, each ending in a line break; or NULL. */
    unsigned options;  /* OPTION_BITs, besides the common ones. */
    field_menu menu;
    bool takes_method; /* A method follows its name, and decides the menu. */
    bool is_offline;
    status (*run)(const invocation *in);
};

/* In the order of the help, and then NULL. */
extern const command *const commands[];

extern const command command_worlds, command_level_put, command_fire, command_lane, command_preview,
    command_events, command_dump, command_snapshot_save, command_snapshot_restore, command_move,
    command_drain, command_arsenal_check, command_arsenal_import, command_arsenal_export,
    command_call, command_sight, command_odds, command_threats, command_mcp;

/* Makes the call and prints the reply: as JSON if that was asked for, or else by `describe`. If
 * `verdict` names a member of the reply, the game has refused when that is false. */
status command_ask(const invocation *in, const remote_request *request,
                   void (*describe)(const json_t *reply), const char *verdict);

/* The same for a batch's call, with the fields as the one item of its `list`. It prints that item's
 * answer, and the game has also refused if that has a `reason`. */
status command_ask_one(const invocation *in, operation_id id, const char *list,
                       void (*describe)(const json_t *answer), const char *verdict);

/* Puts the operand at `index`, if there is one, into the request as the actor's id `field`. */
status command_take_id(const invocation *in, size_t index, const char *field);
