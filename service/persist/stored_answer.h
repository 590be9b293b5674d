/* Version 1 of the journal kept no check with a change, but it did keep the answer to one that had
 * a key. Any thread may call. */
#pragma once
#include "service/persist/change.h"

/* Whether `answer`, in JSON or packed, shows all of a change's events and agrees with its outcome
 * now. Fields that have been added since, and lane verdicts in JSON, do not count. `answer` may be
 * empty. False too when memory runs out. */
bool stored_answer_confirms(byte_span answer, const change_outcome *outcome);
