#include "clients/cli/remote/remote.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

#include "clients/cli/input/files.h"
#include "clients/cli/input/options.h"
#include "clients/cli/input/url_target.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "service/codec/json/json_write.h"

enum { FIRST_PAUSE_MS = 50, LONGEST_PAUSE_MS = 2000, KEY_SIZE = 40 };
/* A proxy needs a second to notice a draining node, and the default retries must outlast that. */
enum { DRAINING_PAUSE_MS = 500 };

/* What came of sending a request once. With no `failure` and no `problem` it succeeded. */
typedef struct {
    char failure[256];
    json_t *problem;
    bool may_have_run, is_tls_failure;
    int spool_error;
    remote_reply reply;
} attempt;

void remote_reply_release(remote_reply *reply)
{
    json_decref(reply->message);
    buffer_release(&reply->file);
    reply->message = NULL;
}

void remote_failure_release(remote_failure *failure)
{
    json_decref(failure->problem);
    buffer_release(&failure->text);
    buffer_release(&failure->key);
    failure->problem = NULL;
}

static bool is_type(const char *given, const char *wanted)
{
    return strncasecmp(given, wanted, strcspn(wanted, ";")) == 0;
}

static attempt send_once(http *link, const operation *op, const http_request *request)
{
    http_answer answer = http_exchange(link, request);
    const bool is_success = !answer.failure && answer.code / 100 == 2;
    if (is_success && op->download && is_type(answer.type, op->download))
        return (attempt){.reply.file = answer.body};

    attempt made = {.spool_error = answer.spool_error};
    json_t *body = answer.failure ? NULL : json_loadb(answer.body.bytes, answer.body.size, 0, NULL);
    if (is_success && !op->download && json_is_object(body)) {
        made.reply.message = json_incref(body);
    } else if (is_type(answer.type, "application/problem+json") && *show_text_of(body, "code")) {
        made.problem = json_incref(body);
        /* These are a proxy's, which passed the request on. */
        made.may_have_run = answer.code == 502 || answer.code == 504;
    } else if (!answer.failure && (answer.code == 401 || answer.code == 403)) {
        made.problem = json_pack("{si ss ss}", "status", (int)answer.code, "code",
                                 answer.code == 401 ? "unauthorized" : "forbidden", "detail",
                                 "something in front of the daemon refused the request");
        if (!made.problem)
            (void)snprintf(made.failure, sizeof made.failure, "out of memory");
    } else {
        made.is_tls_failure = answer.is_tls_failure;
        made.may_have_run = answer.was_sent && !answer.is_tls_failure;
        if (answer.failure)
            (void)snprintf(made.failure, sizeof made.failure, "%s", answer.failure);
        else
            (void)snprintf(made.failure, sizeof made.failure,
                           "something else answered, with HTTP status %ld", answer.code);
    }
    json_decref(body);
    buffer_release(&answer.body);
    return made;
}

static bool has_code(const attempt *a, const char *code)
{
    return strcmp(show_text_of(a->problem, "code"), code) == 0;
}

static bool is_passing(const attempt *a)
{
    return (a->failure[0] && !a->is_tls_failure && !a->spool_error) || has_code(a, "busy") ||
           has_code(a, "unavailable") || has_code(a, "draining");
}

/* These say nothing of whether an earlier attempt ran. Any other answer settles the call. */
static bool is_unsettled(const attempt *a)
{
    return is_passing(a) || a->is_tls_failure || has_code(a, "unauthorized") ||
           has_code(a, "forbidden");
}

static attempt send_until_settled(const remote *daemon, const operation *op,
                                  const http_request *request)
{
    attempt last = send_once(daemon->link, op, request);
    int pause_ms = FIRST_PAUSE_MS;
    for (int retry = 0; retry < daemon->retries && is_passing(&last); retry++) {
        (void)poll(NULL, 0, has_code(&last, "draining") ? DRAINING_PAUSE_MS : pause_ms);
        pause_ms = 2 * pause_ms < LONGEST_PAUSE_MS ? 2 * pause_ms : LONGEST_PAUSE_MS;
        const bool may_have_run = last.may_have_run;
        json_decref(last.problem);
        last = send_once(daemon->link, op, request);
        last.may_have_run = last.may_have_run || may_have_run;
    }
    return last;
}

static status explain(const remote *daemon, const attempt *last, const char *key,
                      remote_failure *out)
{
    const char *url = http_url(daemon->link);
    const char *detail = show_text_of(last->problem, "detail");
    if (key && last->may_have_run && is_unsettled(last)) {
        buffer_format(&out->text, "no answer came from %s (%s). The request may have run", url,
                      last->problem ? detail : last->failure);
        buffer_append(&out->key, key, strlen(key) + 1);
        return STATUS_UNANSWERED;
    }
    if (last->is_tls_failure) {
        buffer_format(&out->text,
                      "TLS with %s failed (%s). Check the address, --ca-file and "
                      "--client-cert",
                      url, last->failure);
        return STATUS_NO_DAEMON;
    }
    if (!last->problem) {
        buffer_format(&out->text, "no daemon answers at %s (%s)", url, last->failure);
        if (!daemon->is_one_of_many)
            buffer_text(&out->text,
                        ". Start downranged, or give its address in --url or DOWNRANGE_URL");
        return STATUS_NO_DAEMON;
    }
    out->problem = json_incref(last->problem);
    if (daemon->is_one_of_many)
        buffer_format(&out->text, "%s: ", url);
    const char *pointer = show_text_of(last->problem, "pointer");
    buffer_format(&out->text, "%s%s%s (%s)", pointer, *pointer ? ": " : "", detail,
                  show_text_of(last->problem, "code"));
    if (has_code(last, "unauthorized"))
        buffer_text(&out->text, ". Give a token in " OPTION_TOKEN_VARIABLE " or --token-file");
    return has_code(last, "answer_expired") ? STATUS_UNANSWERED : STATUS_PROBLEM;
}

static status make_key(char key[KEY_SIZE])
{
    uint64_t bits[2];
    if (getrandom(bits, sizeof bits, 0) != sizeof bits)
        return output_failure(STATUS_LOCAL, "cannot make an idempotency key: %s", strerror(errno));
    (void)snprintf(key, KEY_SIZE, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
    return STATUS_OK;
}

static status deliver(const remote *daemon, const remote_request *request, const char *target,
                      const buffer *body, const int *spool, remote_reply *reply,
                      remote_failure *failure)
{
    const operation *op = request->op;
    char fresh_key[KEY_SIZE] = "";
    if (op->changes && !daemon->key && make_key(fresh_key) != STATUS_OK)
        return STATUS_LOCAL;
    const char *key = daemon->key ? daemon->key : fresh_key;
    const http_request sent = {.verb = op->verb,
                               .target = target,
                               .key = op->changes ? key : NULL,
                               .body = op->upload || !target_takes_query(op) ? body : NULL,
                               .body_type = op->upload ? op->upload : "application/json",
                               .moves_file = op->upload || op->download,
                               .shows_progress = op->upload != NULL,
                               .spool = spool};
    attempt last = send_until_settled(daemon, op, &sent);
    if (last.spool_error)
        return files_refuse_write(request->download_path, last.spool_error);
    const bool is_gone = request->may_be_gone && has_code(&last, "not_found");
    const bool failed = last.failure[0] || (last.problem && !is_gone);
    const status result = failed ? explain(daemon, &last, sent.key, failure) : STATUS_OK;
    if (failed)
        buffer_append(&failure->text, "", 1);
    json_decref(last.problem);
    *reply = last.reply;
    if (!failure->text.failed && !failure->key.failed)
        return result;
    remote_failure_release(failure);
    return output_no_memory();
}

static status download(const remote *daemon, const remote_request *request, const char *target,
                       const buffer *body, remote_reply *reply, remote_failure *failure)
{
    int spool = -1;
    status result = files_open_spool(request->download_path, &spool);
    if (result != STATUS_OK)
        return result;
    result = deliver(daemon, request, target, body, &spool, reply, failure);
    if (result == STATUS_OK) {
        reply->saved_bytes = (size_t)lseek(spool, 0, SEEK_END);
        result = files_write_spool(request->download_path, spool);
    }
    (void)close(spool);
    return result;
}

status remote_try(const remote *daemon, const remote_request *request, remote_reply *reply,
                  remote_failure *failure)
{
    buffer target = {0}, body = {0};
    status result = STATUS_OK;
    target_write(&target, request->op, request->parameters, request->fields);
    if (request->op->upload && !request->upload)
        result = files_read(request->upload_path, FILES_MAX_BYTES, &body);
    else if (!request->upload && request->fields)
        json_write_tree(&body, request->fields);
    if (result == STATUS_OK && (target.failed || body.failed))
        result = output_no_memory();
    const buffer *sent = request->upload ? request->upload : &body;
    if (result == STATUS_OK)
        result = request->download_path
                     ? download(daemon, request, target.bytes, sent, reply, failure)
                     : deliver(daemon, request, target.bytes, sent, NULL, reply, failure);
    buffer_release(&target);
    buffer_release(&body);
    return result;
}

status remote_call(const remote *daemon, const remote_request *request, remote_reply *reply)
{
    remote_failure failure = {0};
    const status result = remote_try(daemon, request, reply, &failure);
    if (failure.problem && daemon->shows_problems)
        show_json(failure.problem);
    if (failure.key.size > 0)
        output_error("%s; to repeat it safely, add --idempotency-key %s", failure.text.bytes,
                     failure.key.bytes);
    else if (failure.text.size > 0)
        output_error("%s", failure.text.bytes);
    remote_failure_release(&failure);
    return result;
}
