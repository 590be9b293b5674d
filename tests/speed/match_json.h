/* A request of the match in JSON. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/buffer.h"

/* Appends only the fields that the match sends, with numbers that read back to the same bits. */
void match_json_write(buffer *json, const msg_tick *tick);
