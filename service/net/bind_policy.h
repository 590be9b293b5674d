/* What the settings may open to whom. */
#pragma once
#include "service/host/config/settings.h"

/* Without listening: refuses an address that is not well formed, and a listener that would be open
 * to strangers. Logs a warning for what is allowed but unwise. */
bool bind_policy_check(const settings *chosen, problem *err);
