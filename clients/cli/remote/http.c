#include "clients/cli/remote/http.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "service/base/mem.h"
#include "service/host/config/settings.h"

struct http {
    CURL *curl;
    char *url;
    bool is_local, is_secure;
    http_settings settings;
    char error[CURL_ERROR_SIZE];
    int percent_shown; /* -1 before the first. */
};

/* `host` is as libcurl normalises it: IPv4 in dotted decimal, and IPv6 in brackets. */
static bool is_this_machine(const char *host)
{
    char bare[INET6_ADDRSTRLEN];
    struct in6_addr v6;
    unsigned char v4[4];
    if (inet_pton(AF_INET, host, v4) == 1)
        return v4[0] == 127 || v4[0] == 0;
    if (sscanf(host, "[%45[^]]", bare) == 1 && inet_pton(AF_INET6, bare, &v6) == 1)
        return IN6_IS_ADDR_LOOPBACK(&v6) || IN6_IS_ADDR_UNSPECIFIED(&v6) ||
               (IN6_IS_ADDR_V4MAPPED(&v6) && v6.s6_addr[12] == 127);

    size_t end = strlen(host);
    end -= end > 0 && host[end - 1] == '.';
    size_t start = end;
    while (start > 0 && host[start - 1] != '.')
        start--;
    return end - start == strlen("localhost") &&
           strncasecmp(host + start, "localhost", end - start) == 0;
}

static bool read_url(http *h, const char *url)
{
    CURLU *parts = curl_url();
    char *scheme = NULL, *host = NULL;
    const bool ok =
        parts && !strpbrk(url, "?#") &&
        !curl_url_set(parts, CURLUPART_URL, url, CURLU_GUESS_SCHEME | CURLU_DISALLOW_USER) &&
        !curl_url_get(parts, CURLUPART_SCHEME, &scheme, 0) &&
        (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0) &&
        !curl_url_get(parts, CURLUPART_HOST, &host, 0) &&
        !curl_url_get(parts, CURLUPART_URL, &h->url, 0);
    if (ok) {
        h->is_local = is_this_machine(host);
        h->is_secure = strcmp(scheme, "https") == 0;
        for (size_t end = strlen(h->url); h->url[end - 1] == '/'; end--)
            h->url[end - 1] = '\0';
    }
    curl_free(scheme);
    curl_free(host);
    curl_url_cleanup(parts);
    return ok;
}

static status check_tls_files(const http_settings *settings)
{
    if (settings->client_key && !settings->client_cert)
        return output_failure(STATUS_USAGE, "--client-key needs --client-cert");
    const char *paths[] = {settings->ca_file, settings->client_cert, settings->client_key};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        if (paths[i] && access(paths[i], R_OK) != 0)
            return output_failure(STATUS_LOCAL, "cannot read %s: %s", paths[i], strerror(errno));
    return STATUS_OK;
}

status http_create(const http_settings *settings, http **made)
{
    http *h = *made = mem_alloc(1, sizeof *h);
    if (!h || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return output_no_memory();
    h->settings = *settings;
    h->curl = curl_easy_init();
    if (!h->curl)
        return output_no_memory();
    if (!read_url(h, settings->url))
        return output_failure(STATUS_USAGE,
                              "\"%s\" is not the daemon's HTTP address, which looks like "
                              "http://127.0.0.1:7420",
                              settings->url);
    if (!h->is_secure && !h->is_local && (settings->ca_file || settings->client_cert))
        return output_failure(
            STATUS_USAGE, "--ca-file and --client-cert need an https:// address, not %s", h->url);
    return h->is_secure ? check_tls_files(settings) : STATUS_OK;
}

status http_create_like(const http *model, const char *url, http **made)
{
    http_settings settings = model->settings;
    settings.url = url;
    return http_create(&settings, made);
}

void http_destroy(http *h)
{
    if (!h)
        return;
    curl_easy_cleanup(h->curl);
    curl_free(h->url);
    curl_global_cleanup();
    mem_free(h);
}

const char *http_url(const http *h)
{
    return h->url;
}

typedef struct {
    CURL *curl;
    const int *spool;
    http_answer *answer;
} receiver;

static size_t receive(char *bytes, size_t one, size_t size, void *context)
{
    (void)one;
    const receiver *to = context;
    curl_easy_getinfo(to->curl, CURLINFO_RESPONSE_CODE, &to->answer->code);
    if (to->spool && to->answer->code / 100 == 2) {
        to->answer->spool_error = files_append(*to->spool, bytes, size);
        return to->answer->spool_error ? 0 : size;
    }
    buffer *body = &to->answer->body;
    if (body->size + size > FILES_MAX_BYTES)
        return 0;
    buffer_append(body, bytes, size);
    return body->failed ? 0 : size;
}

static int draw_progress(void *context, curl_off_t down_total, curl_off_t down, curl_off_t total,
                         curl_off_t sent)
{
    (void)down_total;
    (void)down;
    http *h = context;
    const int percent = total > 0 ? (int)(100 * sent / total) : -1;
    if (percent > h->percent_shown) {
        h->percent_shown = percent;
        (void)fprintf(stderr, "\rSending %.1f MiB: %3d%%%s", (double)total / (1 << 20), percent,
                      sent == total ? ", waiting for the daemon" : "");
        (void)fflush(stderr);
    }
    return 0;
}

static void set_waiting(http *h, const http_request *request)
{
    const long timeout_ms = (long)ceil(h->settings.timeout_seconds * 1000);
    curl_easy_setopt(h->curl, CURLOPT_CONNECTTIMEOUT_MS, timeout_ms);
    if (request->moves_file) {
        curl_easy_setopt(h->curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
        curl_easy_setopt(h->curl, CURLOPT_LOW_SPEED_TIME, (long)ceil(h->settings.timeout_seconds));
    } else {
        curl_easy_setopt(h->curl, CURLOPT_TIMEOUT_MS, timeout_ms);
    }
    h->percent_shown = -1;
    if (request->shows_progress && isatty(STDERR_FILENO)) {
        curl_easy_setopt(h->curl, CURLOPT_NOPROGRESS, 0L);
        curl_easy_setopt(h->curl, CURLOPT_XFERINFOFUNCTION, draw_progress);
        curl_easy_setopt(h->curl, CURLOPT_XFERINFODATA, h);
    }
}

/* False if memory runs out. A NULL `value` adds nothing. */
static bool add_header(struct curl_slist **headers, const char *name, const char *value)
{
    if (!value)
        return true;
    buffer line = {0};
    buffer_format(&line, "%s: %s%c", name, value, '\0');
    struct curl_slist *longer = line.failed ? NULL : curl_slist_append(*headers, line.bytes);
    buffer_release(&line);
    *headers = longer ? longer : *headers;
    return longer != NULL;
}

/* libcurl verifies the chain and the host's name unless it is told not to. */
static bool set_credentials(http *h)
{
    const http_settings *s = &h->settings;
    if (s->ca_file)
        curl_easy_setopt(h->curl, CURLOPT_CAPATH, NULL);
    return !(s->ca_file && curl_easy_setopt(h->curl, CURLOPT_CAINFO, s->ca_file)) &&
           !curl_easy_setopt(h->curl, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2) &&
           !curl_easy_setopt(h->curl, CURLOPT_SSLCERT, s->client_cert) &&
           !curl_easy_setopt(h->curl, CURLOPT_SSLKEY, s->client_key) &&
           !curl_easy_setopt(h->curl, CURLOPT_KEYPASSWD, "") && /* Or it would ask for one. */
           !(*s->token && (curl_easy_setopt(h->curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER) ||
                           curl_easy_setopt(h->curl, CURLOPT_XOAUTH2_BEARER, s->token)));
}

static bool set_request(http *h, const http_request *request, struct curl_slist **headers)
{
    const buffer *body = request->body;
    if (body) {
        curl_easy_setopt(h->curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body->size);
        curl_easy_setopt(h->curl, CURLOPT_POSTFIELDS, body->size ? body->bytes : "");
    }
    curl_easy_setopt(h->curl, CURLOPT_PATH_AS_IS, 1L);
    buffer url = {0};
    buffer_format(&url, "%s%s%c", h->url, request->target, '\0');
    const bool ok = !url.failed && set_credentials(h) &&
                    !curl_easy_setopt(h->curl, CURLOPT_URL, url.bytes) &&
                    !curl_easy_setopt(h->curl, CURLOPT_CUSTOMREQUEST, request->verb) &&
                    !(h->is_local && curl_easy_setopt(h->curl, CURLOPT_PROXY, "")) &&
                    add_header(headers, "User-Agent", "downrange/" DOWNRANGE_VERSION) &&
                    add_header(headers, "Idempotency-Key", request->key) &&
                    add_header(headers, "Content-Type", body ? request->body_type : NULL) &&
                    !curl_easy_setopt(h->curl, CURLOPT_HTTPHEADER, *headers);
    buffer_release(&url);
    return ok;
}

static bool is_tls_failure(const http *h, CURLcode result)
{
    switch (result) {
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_SSL_CERTPROBLEM:
        return true;
    /* These cover a broken connection too. Only the text tells of the TLS library's own verdict,
     * which under TLS 1.3 can follow the handshake. */
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        return strstr(h->error, "SSL routines") && !strstr(h->error, "unexpected eof");
    default:
        return false;
    }
}

static const char *failure_of(http *h, CURLcode result)
{
    long error = 0;
    curl_easy_getinfo(h->curl, CURLINFO_OS_ERRNO, &error);
    switch (result) {
    case CURLE_OK:
        return NULL;
    case CURLE_COULDNT_CONNECT:
        return error ? strerror((int)error) : curl_easy_strerror(result);
    case CURLE_OPERATION_TIMEDOUT:
        return "it took longer than --timeout";
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        return "the connection was closed";
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
        return "the answer is not HTTP";
    case CURLE_WRITE_ERROR:
        return "the answer is too large";
    default:
        return curl_easy_strerror(result);
    }
}

http_answer http_exchange(http *h, const http_request *request)
{
    http_answer answer = {0};
    const int *spool = request->spool;
    if (spool && (lseek(*spool, 0, SEEK_SET) != 0 || ftruncate(*spool, 0) != 0))
        return (http_answer){.failure = "the spool failed", .spool_error = errno, .type = ""};
    receiver to = {h->curl, spool, &answer};
    struct curl_slist *headers = NULL;
    curl_easy_reset(h->curl);
    curl_easy_setopt(h->curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(h->curl, CURLOPT_WRITEDATA, &to);
    curl_easy_setopt(h->curl, CURLOPT_ERRORBUFFER, h->error);
    set_waiting(h, request);
    const CURLcode result =
        set_request(h, request, &headers) ? curl_easy_perform(h->curl) : CURLE_OUT_OF_MEMORY;
    curl_slist_free_all(headers);
    if (h->percent_shown >= 0) {
        (void)fputs("\r\033[K", stderr);
        (void)fflush(stderr);
    }

    long sent_bytes = 0;
    char *type = NULL;
    curl_easy_getinfo(h->curl, CURLINFO_REQUEST_SIZE, &sent_bytes);
    curl_easy_getinfo(h->curl, CURLINFO_RESPONSE_CODE, &answer.code);
    curl_easy_getinfo(h->curl, CURLINFO_CONTENT_TYPE, &type);
    answer.is_tls_failure = is_tls_failure(h, result);
    answer.failure = answer.is_tls_failure ? h->error : failure_of(h, result);
    answer.was_sent = sent_bytes > 0;
    answer.type = type ? type : "";
    return answer;
}
