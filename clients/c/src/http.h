/* The little HTTP/1.1 that a proxy needs: whole requests, and answers with a Content-Length. */
#pragma once
#include "clients/c/src/channel.h"
#include "clients/c/src/pack.h"
#include "clients/c/src/tables.h"

/* Returns NULL for a method that has no route, with a world or without as asked. */
const http_route *downrange_http_route(const char *method, bool in_world);

/* Fills the empty `out`, or leaves it failed. `body` is a packed frame or the JSON of the fields,
 * and may be empty. */
void downrange_http_write(bytes *out, const char *url, const http_route *route,
                          request_labels labels, const unsigned char *body, size_t size);

/* Looks for the end of an answer's head. With CHANNEL_DONE, `head` is set. */
channel_result downrange_http_read_head(const bytes *in, http_head *head);
