#include "clients/cli/input/token.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/cli/input/files.h"
#include "clients/cli/input/options.h"
#include "clients/cli/output/output.h"
#include "service/base/text_decode.h"

/* Leaves out what an editor or a shell puts around it. */
static status take_text(const char *source, const char *text, size_t size, char token[TOKEN_SIZE])
{
    size_t start = 0;
    while (start < size && isspace((unsigned char)text[start]))
        start++;
    while (size > start && isspace((unsigned char)text[size - 1]))
        size--;
    if (size == start)
        return output_failure(STATUS_USAGE, "%s holds no token", source);
    (void)snprintf(token, TOKEN_SIZE, "%.*s", (int)(size - start), text + start);
    if (strlen(token) == size - start && option_fits_header(token))
        return STATUS_OK;
    return output_failure(STATUS_USAGE,
                          "%s must hold one token and nothing else: up to %d ASCII letters, digits "
                          "and punctuation marks",
                          source, TOKEN_SIZE - 1);
}

static status take(const char *source, const char *bytes, size_t size, char token[TOKEN_SIZE])
{
    decoded_text text;
    problem err;
    status result;
    if (text_decode(bytes, size, &text, &err))
        result = take_text(source, text.bytes, text.size, token);
    else
        result = output_failure(STATUS_USAGE, "%s: %s", source, err.detail);
    text_decode_release(&text);
    return result;
}

status token_find(const char *path, char token[TOKEN_SIZE])
{
    token[0] = '\0';
    if (!path) {
        const char *value = getenv(OPTION_TOKEN_VARIABLE);
        return value && *value ? take(OPTION_TOKEN_VARIABLE, value, strlen(value), token)
                               : STATUS_OK;
    }
    if (strcmp(path, "-") == 0)
        return output_failure(STATUS_USAGE, "--token-file cannot be standard input, which commands "
                                            "read; use " OPTION_TOKEN_VARIABLE);
    buffer content = {0};
    status result = files_read(path, (size_t)2 * TOKEN_SIZE, &content);
    if (result == STATUS_OK)
        result = take(path, content.bytes, content.size, token);
    buffer_release(&content);
    return result;
}
