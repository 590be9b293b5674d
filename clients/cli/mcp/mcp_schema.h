/* JSON Schemas for a model to read, cut down from the OpenAPI document that is built in. Each
 * stands alone, without `$ref`, and has its units and defaults in its help. Where one would pass
 * MCP_SCHEMA_BYTES its inner objects lose their help, and those inside them their fields.
 *
 * Each function returns a new reference, or NULL if memory runs out. */
#pragma once
#include <jansson.h>

#include "proto/describe.h"

enum { MCP_SCHEMA_BYTES = 4500 };

/* The document, which the others take as `api`. */
json_t *mcp_schema_load(void);

/* An operation's arguments: the parameters of its path, and its request's fields. */
json_t *mcp_schema_of_arguments(json_t *api, const operation *op);

/* Every type in the document, by name. Borrowed. */
json_t *mcp_schema_types(json_t *api);

/* One of those, with the fields that only replies have. */
json_t *mcp_schema_of_type(json_t *api, json_t *type);

/* These two are borrowed from the document. */
const char *mcp_schema_operation_id(json_t *api, const operation *op);
const char *mcp_schema_reply_name(json_t *api, const operation *op);
