#include "service/net/http/http_access.h"

#include <string.h>
#include <strings.h>

#include "service/api/access.h"
#include "service/net/http/cors.h"
#include "service/net/tls/tls.h"

#define BEARER "Bearer "
#define CHALLENGE BEARER "realm=\"downrange\""

static const settings *settings_of(const http_request *r)
{
    return &r->call.x.host->settings;
}

static bool check_certificate(http_request *r)
{
    if (!settings_of(r)->tls_client_ca || r->is_certified)
        return true;
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(r->connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
    r->is_certified = info && tls_client_is_trusted(info->tls_session);
    return r->is_certified ||
           problem_fail(&r->call.x.err, PROBLEM_FORBIDDEN, NULL,
                        "this daemon needs a valid client certificate from an authority in its "
                        "--tls-client-ca");
}

static bool identify(http_request *r)
{
    const char *value = http_request_header(r, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!value || strncasecmp(value, BEARER, strlen(BEARER)) != 0)
        return access_identify(&r->call, NULL, 0);
    const char *token = value + strlen(BEARER) + strspn(value + strlen(BEARER), " ");
    size_t size = strlen(token);
    while (size > 0 && (token[size - 1] == ' ' || token[size - 1] == '\t'))
        size--;
    return access_identify(&r->call, token, size);
}

bool http_access_check(http_request *r)
{
    call *c = &r->call;
    const settings *chosen = settings_of(r);
    const char *origin = http_request_header(r, MHD_HTTP_HEADER_ORIGIN);
    if ((r->checks_host && !cors_check_host(chosen, r->host, &c->x.err)) ||
        !cors_check_origin(chosen, origin, r->host, &c->x.err))
        return false;
    if (r->is_preflight || (c->op && c->op->scope == SCOPE_OPEN))
        return true;
    return check_certificate(r) && identify(r) && (!c->op || access_check_target(c));
}

static const char *guest_origin(const http_request *r)
{
    if (settings_of(r)->allow_origin.count == 0)
        return NULL;
    const char *origin = http_request_header(r, MHD_HTTP_HEADER_ORIGIN);
    return cors_is_guest(settings_of(r), origin) ? origin : NULL;
}

bool http_access_is_preflight(const http_request *r, const char *verb)
{
    return strcmp(verb, "OPTIONS") == 0 && guest_origin(r);
}

bool http_access_add_headers(const http_request *r, struct MHD_Response *response)
{
    const char *guest = guest_origin(r), *challenge = NULL;
    if (r->call.x.err.code == PROBLEM_UNAUTHORIZED)
        challenge = http_request_header(r, MHD_HTTP_HEADER_AUTHORIZATION) ? CHALLENGE
                        ", error=\"invalid_token\""
                                                                          : CHALLENGE;
    const bool asks = r->is_preflight;
    const http_header headers[] = {
        {MHD_HTTP_HEADER_WWW_AUTHENTICATE, challenge},
        {MHD_HTTP_HEADER_VARY, settings_of(r)->allow_origin.count > 0 ? "Origin" : NULL},
        {"Access-Control-Allow-Origin", guest},
        {"Access-Control-Expose-Headers", guest ? "Idempotent-Replayed, Retry-After" : NULL},
        {"Access-Control-Allow-Methods", asks ? "GET, POST, PUT, PATCH, DELETE" : NULL},
        {"Access-Control-Allow-Headers",
         asks ? "Authorization, Content-Type, Idempotency-Key, Last-Event-ID" : NULL},
        {"Access-Control-Max-Age", asks ? "600" : NULL},
    };
    return http_add_headers(response, headers, sizeof headers / sizeof *headers);
}
