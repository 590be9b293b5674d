/* What the tools add to the daemon's calls about arsenals. */
#pragma once
#include <jansson.h>

#define MCP_ARSENAL_NAMES "names"

/* The schema of the argument that narrows `arsenal_get`. */
json_t *mcp_arsenal_names_schema(void);

/* Removes from `arsenal` every definition that the array `names` does not name. If some name has no
 * definition, returns the text of a refusal instead of NULL. */
json_t *mcp_arsenal_narrow(json_t *arsenal, const json_t *names);

/* The text of a warning if `arsenal`, which a request brought, has modes without a bullet; or NULL.
 */
json_t *mcp_arsenal_warning(json_t *arsenal);
