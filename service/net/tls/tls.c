#include "service/net/tls/tls.h"

#include <gnutls/x509.h>
#include <string.h>
#include <time.h>

#include "service/base/mem.h"
#include "service/host/runtime/log.h"
#include "service/host/runtime/whole_file.h"

static gnutls_datum_t datum(const buffer *text)
{
    return (gnutls_datum_t){(unsigned char *)text->bytes, (unsigned)text->size};
}

static bool refuse(problem *err, const char *flag, const char *path, const char *cause)
{
    return problem_fail(err, PROBLEM_INVALID, NULL, "cannot use %s %s: %s", flag, path, cause);
}

static bool read_pem(const char *flag, const char *path, const char *label, buffer *text,
                     problem *err)
{
    problem cause;
    if (!whole_file_read_small(path, text, &cause))
        return refuse(err, flag, path, cause.detail);
    return strstr(text->bytes, label) ||
           problem_fail(err, PROBLEM_INVALID, NULL,
                        "cannot use %s %s: it must be PEM text, with a line that ends in \"%s\"",
                        flag, path, label);
}

static bool check_certificate(const char *path, const buffer *text, problem *err)
{
    gnutls_x509_crt_t certificate;
    if (gnutls_x509_crt_init(&certificate) < 0)
        return problem_no_memory(err);
    const gnutls_datum_t pem = datum(text);
    const int result = gnutls_x509_crt_import(certificate, &pem, GNUTLS_X509_FMT_PEM);
    if (result >= 0 && (gnutls_x509_crt_get_expiration_time(certificate) < time(NULL) ||
                        gnutls_x509_crt_get_activation_time(certificate) > time(NULL)))
        log_line(LOG_LEVEL_WARNING, "%s has expired or is not valid yet; clients will refuse it",
                 path);
    gnutls_x509_crt_deinit(certificate);
    return result >= 0 || refuse(err, "--tls-cert", path, gnutls_strerror(result));
}

static bool load_identity(tls_files *tls, const settings *chosen, problem *err)
{
    if (!read_pem("--tls-cert", chosen->tls_cert, "BEGIN CERTIFICATE-----", &tls->cert, err) ||
        !check_certificate(chosen->tls_cert, &tls->cert, err) ||
        !read_pem("--tls-key", chosen->tls_key, "PRIVATE KEY-----", &tls->key, err))
        return false;
    if (strstr(tls->key.bytes, "ENCRYPTED PRIVATE") || strstr(tls->key.bytes, ",ENCRYPTED"))
        return refuse(err, "--tls-key", chosen->tls_key,
                      "it has a passphrase; remove that with `openssl pkey`");
    const gnutls_datum_t cert = datum(&tls->cert), key = datum(&tls->key);
    const int result =
        gnutls_certificate_set_x509_key_mem(tls->credentials, &cert, &key, GNUTLS_X509_FMT_PEM);
    return result >= 0 || refuse(err, "--tls-key", chosen->tls_key, gnutls_strerror(result));
}

static bool load_authorities(tls_files *tls, const char *path, problem *err)
{
    if (!read_pem("--tls-client-ca", path, "BEGIN CERTIFICATE-----", &tls->client_ca, err))
        return false;
    const gnutls_datum_t pem = datum(&tls->client_ca);
    return gnutls_certificate_set_x509_trust_mem(tls->credentials, &pem, GNUTLS_X509_FMT_PEM) > 0 ||
           refuse(err, "--tls-client-ca", path, "a certificate in it is damaged");
}

tls_files *tls_load(const settings *chosen, problem *err)
{
    tls_files *tls = mem_alloc(1, sizeof *tls);
    if (!tls || gnutls_certificate_allocate_credentials(&tls->credentials) < 0)
        problem_no_memory(err);
    else if (load_identity(tls, chosen, err) &&
             (!chosen->tls_client_ca || load_authorities(tls, chosen->tls_client_ca, err)))
        return tls;
    tls_destroy(tls);
    return NULL;
}

void tls_destroy(tls_files *tls)
{
    if (!tls)
        return;
    if (tls->credentials)
        gnutls_certificate_free_credentials(tls->credentials);
    buffer_release(&tls->cert);
    buffer_release(&tls->key);
    buffer_release(&tls->client_ca);
    mem_free(tls);
}

bool tls_client_is_trusted(gnutls_session_t session)
{
    gnutls_typed_vdata_st purpose = {.type = GNUTLS_DT_KEY_PURPOSE_OID,
                                     .data = (unsigned char *)GNUTLS_KP_TLS_WWW_CLIENT};
    unsigned faults = 0;
    return gnutls_certificate_verify_peers(session, &purpose, 1, &faults) == 0 && faults == 0;
}
