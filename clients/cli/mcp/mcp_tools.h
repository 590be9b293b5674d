/* The daemon's operations as the tools of the Model Context Protocol, and `describe`, which
 * explains their types. Functions that return JSON give a new reference, or NULL if memory runs
 * out. */
#pragma once
#include "clients/cli/remote/remote.h"

typedef struct {
    remote daemon;
    json_t *api; /* From mcp_schema_load. */
    bool allows_writes;
    size_t max_result_bytes;
} mcp_tools;

typedef enum { MCP_TOOL_OFFERED, MCP_TOOL_WITHHELD, MCP_TOOL_UNKNOWN } mcp_tool_standing;

/* An array of those that are offered. */
json_t *mcp_tools_list(const mcp_tools *tools);

mcp_tool_standing mcp_tools_standing(const mcp_tools *tools, const char *name);

/* Runs one that is offered, and may change the object `arguments`. Whatever goes wrong is a result
 * too, with `isError`. */
json_t *mcp_tools_call(const mcp_tools *tools, const char *name, json_t *arguments);
