/* Whom an HTTP request is from, judged by its head alone. */
#pragma once
#include "service/net/http/http_request.h"

/* Checks Host, Origin, the client's certificate, the token, and its scope. A refusal takes the
 * place of any other problem. Returns whether the request may go on. */
bool http_access_check(http_request *r);

/* Whether it is a browser's question on behalf of a page that --allow-origin names. */
bool http_access_is_preflight(const http_request *r, const char *verb);

/* Adds WWW-Authenticate, and what lets such a page read the answer. */
bool http_access_add_headers(const http_request *r, struct MHD_Response *response);
