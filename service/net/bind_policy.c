#include "service/net/bind_policy.h"

#include "service/host/runtime/log.h"
#include "service/net/http/cors.h"
#include "service/net/nng/rep_listen.h"

static bool check_listener(const settings *chosen, const char *flag, const char *address,
                           listen_reach reach, problem *err)
{
    if (reach.is_local)
        return true;
    if (!chosen->token_file && !chosen->insecure)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "%s %s is beyond loopback, where anyone could call; give --token-file, "
                            "or --insecure if you trust the whole network",
                            flag, address);
    if (!chosen->token_file)
        log_line(LOG_LEVEL_WARNING, "%s %s asks for no token (--insecure)", flag, address);
    else if (!reach.is_tls)
        log_line(LOG_LEVEL_WARNING, "%s %s has no TLS, so tokens cross the network unencrypted",
                 flag, address);
    if (chosen->tls_client_ca && !reach.is_tls)
        log_line(LOG_LEVEL_WARNING, "%s %s asks for no client certificate; use tls+tcp://", flag,
                 address);
    return true;
}

static bool check_nng(const settings *chosen, const char *flag, const char *url,
                      listen_reach *reach, problem *err)
{
    if (!rep_listen_check(flag, url, reach, err))
        return false;
    if (reach->is_tls && !chosen->tls_cert)
        return problem_fail(err, PROBLEM_INVALID, NULL, "%s %s needs --tls-cert and --tls-key",
                            flag, url);
    return true;
}

static bool check_publisher(const settings *chosen, problem *err)
{
    listen_reach reach;
    if (!check_nng(chosen, "--nng-pub", chosen->nng_pub, &reach, err))
        return false;
    if (chosen->token_file && !reach.is_ipc && !(reach.is_tls && chosen->tls_client_ca))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "--nng-pub %s cannot check tokens, and would show every world; use "
                            "ipc://, or tls+tcp:// with --tls-client-ca",
                            chosen->nng_pub);
    return check_listener(chosen, "--nng-pub", chosen->nng_pub, reach, err);
}

bool bind_policy_check(const settings *chosen, problem *err)
{
    listen_reach reach = {.is_tls = chosen->tls_cert != NULL};
    if (!listen_check(chosen->http, &reach.is_local, err) ||
        !check_listener(chosen, "--http", chosen->http, reach, err))
        return false;
    for (size_t i = 0; i < chosen->nng.count; i++) {
        const char *url = chosen->nng.items[i];
        if (!check_nng(chosen, "--nng", url, &reach, err) ||
            !check_listener(chosen, "--nng", url, reach, err))
            return false;
    }
    return (!chosen->nng_pub || check_publisher(chosen, err)) && cors_check_settings(chosen, err);
}
