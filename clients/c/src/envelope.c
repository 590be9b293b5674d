#include "clients/c/src/envelope.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/c/src/json_scanner.h"

static void write_member(bytes *out, const char *opening, const char *value)
{
    if (!value)
        return;
    downrange_bytes_text(out, opening);
    downrange_bytes_text(out, "\"");
    for (; *value; value++) {
        char piece[8] = {*value};
        if ((unsigned char)*value < ' ' || *value == '"' || *value == '\\')
            (void)snprintf(piece, sizeof piece, "\\u%04x", (unsigned char)*value);
        downrange_bytes_text(out, piece);
    }
    downrange_bytes_text(out, "\"");
}

void downrange_envelope_write(bytes *out, const char *method, request_labels labels,
                              const char *params)
{
    write_member(out, "{\"method\":", method);
    write_member(out, ",\"world\":", labels.world);
    write_member(out, ",\"key\":", labels.key);
    write_member(out, ",\"token\":", labels.token);
    if (params && *params) {
        downrange_bytes_text(out, ",\"params\":");
        downrange_bytes_text(out, params);
    }
    downrange_bytes_text(out, "}");
}

static dr_status read_problem(span object, dr_problem *problem)
{
    span status, code, title, detail, pointer;
    *problem =
        (dr_problem){.has = {.status = downrange_span_member(object, "\"status\"", &status),
                             .code = downrange_span_member(object, "\"code\"", &code),
                             .title = downrange_span_member(object, "\"title\"", &title),
                             .detail = downrange_span_member(object, "\"detail\"", &detail),
                             .pointer = downrange_span_member(object, "\"pointer\"", &pointer)}};
    if (!status.start)
        return DR_BAD_REPLY;
    *status.end = '\0';
    problem->status = strtol(status.start, NULL, 10);
    problem->code = downrange_span_text(code);
    problem->title = downrange_span_text(title);
    problem->detail = downrange_span_text(detail);
    problem->pointer = pointer.start ? downrange_span_text(pointer) : NULL;
    return DR_REFUSED;
}

dr_status downrange_envelope_read(char *text, size_t size, const char **result, dr_problem *problem)
{
    const span envelope = {text, text + size};
    span value;
    if (downrange_span_member(envelope, "\"result\"", &value)) {
        *value.end = '\0';
        *result = value.start;
        return DR_OK;
    }
    return downrange_span_member(envelope, "\"error\"", &value) ? read_problem(value, problem)
                                                                : DR_BAD_REPLY;
}

dr_status downrange_envelope_read_bare(int status, char *text, size_t size, const char **result,
                                       dr_problem *problem)
{
    if (status < 300) {
        *result = *text == '{' ? text : NULL;
        return *result ? DR_OK : DR_BAD_REPLY;
    }
    if (read_problem((span){text, text + size}, problem) == DR_REFUSED)
        return DR_REFUSED;
    /* Another proxy words its refusals in its own way. */
    *problem = (dr_problem){.status = status,
                            .code = status >= 502 && status <= 504 ? "unavailable" : "",
                            .title = "",
                            .detail = "something in front of the daemon refused the request",
                            .has = {.status = true, .code = true, .detail = true}};
    return DR_REFUSED;
}
