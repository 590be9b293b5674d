/* Writing a call's answer, for its steps. */
#pragma once
#include "service/api/call.h"

/* Fills `c->answer` with the problem if there is one, or else with the reply. */
void call_encode_answer(call *c);
