/* A request's fields as options, straight from its description: `only_if_clear` is --only-if-clear,
 * and dots lead into blocks and maps, as in --lane.radius. */
#pragma once
#include <jansson.h>

#include "clients/cli/output/status.h"
#include "proto/describe.h"

enum { FIELDS_NAME_SIZE = 256 };

/* The fields that a command offers. */
typedef struct {
    const message_type *type; /* NULL for none. */
    const operation *op;      /* If set, those in its path are left out. */
    const char *withheld;     /* More to leave out, as " one two "; or NULL. */
} field_menu;

bool fields_offers(const field_menu *menu, const message_field *field);

/* Spells a field's name as its option's, without the leading dashes. */
void fields_option_name(const message_field *field, char name[FIELDS_NAME_SIZE]);

/* The type of the value that the option `name` sets, or NULL if there is no such option. */
const value_type *fields_find(const field_menu *menu, const char *name);

/* Puts `word` into `request` for an option that fields_find knows, or tells the user why not. */
status fields_set(const field_menu *menu, const char *name, const char *word, json_t *request);
