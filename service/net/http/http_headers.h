/* What HTTP's standards make of a request's target and headers. Any thread may call. */
#pragma once
#include "service/net/http/http_request.h"

/* Sets the request's `path` and `host`. An absolute target has both, and overrules the Host header.
 */
void http_headers_read_target(http_request *r, const char *target);

/* Whether Accept names `type`, and wants it no less than JSON. */
bool http_headers_prefer(const http_request *r, const char *type);

/* Sets the call's idempotency key, without the blanks around it. */
bool http_headers_read_key(http_request *r);

/* Nothing here has an ETag or a date, so a condition that rests on one fails, with 412. */
bool http_headers_check_conditions(http_request *r);

/* In a merge patch a null member means removal, and to us it means absence. So if the Content-Type
 * says that `body` is one, any null member is refused. */
bool http_headers_check_merge_patch(http_request *r, json_t *body);
