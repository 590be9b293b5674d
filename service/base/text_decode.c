#include "service/base/text_decode.h"

#include <iconv.h>
#include <stdint.h>

#include "service/base/mem.h"

/* How a text in some encoding starts. A `?` stands for any byte but zero. */
typedef struct {
    const char *start;
    size_t size;
    const char *encoding; /* iconv's name for it; NULL for UTF-8. */
    bool is_mark;
} signature;

static const signature signatures[] = {
    {"\xEF\xBB\xBF", 3, NULL, true},       {"\xFF\xFE\0\0", 4, "UTF-32LE", true},
    {"\0\0\xFE\xFF", 4, "UTF-32BE", true}, {"\xFF\xFE", 2, "UTF-16LE", true},
    {"\xFE\xFF", 2, "UTF-16BE", true},     {"?\0?\0", 4, "UTF-16LE", false},
    {"\0?\0?", 4, "UTF-16BE", false},      {"", 0, NULL, false},
};

static const signature *signature_of(const char *bytes, size_t size)
{
    for (const signature *s = signatures;; s++) {
        size_t i = 0;
        while (i < s->size && i < size && (s->start[i] == '?' ? bytes[i] : bytes[i] == s->start[i]))
            i++;
        if (i == s->size)
            return s;
    }
}

size_t text_decode_mark_size(const void *bytes, size_t size)
{
    const signature *found = signature_of(bytes, size);
    return found->is_mark ? found->size : 0;
}

static bool convert(const char *encoding, decoded_text *text, problem *err)
{
    /* Two bytes of UTF-16 become at most three. */
    size_t left = text->size, room = left / 2 * 3;
    text->converted = mem_alloc(room + 1, 1);
    if (!text->converted)
        return problem_no_memory(err);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return problem_fail(err, PROBLEM_MALFORMED, NULL,
                            "the text is %s, which this system cannot convert; save it as UTF-8",
                            encoding);
    char *in = (char *)text->bytes, *out = text->converted;
    const bool ok = iconv(converter, &in, &left, &out, &room) != (size_t)-1;
    (void)iconv_close(converter);
    text->bytes = text->converted;
    text->size = (size_t)(out - text->converted);
    return ok || problem_fail(err, PROBLEM_MALFORMED, NULL,
                              "the text starts as %s does, but is broken %zu bytes from its end; "
                              "save it as UTF-8",
                              encoding, left);
}

bool text_decode(const void *bytes, size_t size, decoded_text *text, problem *err)
{
    const signature *found = signature_of(bytes, size);
    const size_t mark = found->is_mark ? found->size : 0;
    *text = (decoded_text){.bytes = bytes ? (const char *)bytes + mark : "", .size = size - mark};
    return !found->encoding || convert(found->encoding, text, err);
}

void text_decode_release(decoded_text *text)
{
    mem_free(text->converted);
    *text = (decoded_text){0};
}
