#include "tests/support/golden.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

golden_frame golden_load(const char *name)
{
    char path[256];
    (void)snprintf(path, sizeof path, "proto/golden/%s.hex", name);
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot open %s", path);
    golden_frame frame = {0};
    for (char pair[3]; frame.size < sizeof frame.bytes && fscanf(file, " %2[0-9a-f]", pair) == 1;)
        frame.bytes[frame.size++] = (unsigned char)strtoul(pair, NULL, 16);
    ck_assert_msg(feof(file), "%s is too long, or is not hexadecimal", path);
    (void)fclose(file);
    return frame;
}

unsigned char *golden_copy(const golden_frame *frame, size_t size)
{
    unsigned char *copy = malloc(size > 0 ? size : 1);
    if (!copy)
        abort();
    return memcpy(copy, frame->bytes, size);
}
