#include "service/api/handlers/page.h"

#include <string.h>

#include "service/api/handlers/page_files.h"

static const char *media_type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < sizeof types / sizeof *types; i++)
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

static bool serve(exchange *x, const char *name)
{
    for (const page_file *file = page_files; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            x->page_type = media_type_of(name);
            buffer_append(x->download, file->bytes, (size_t)(file->end - file->bytes));
            return true;
        }
    }
    return problem_fail(&x->err, PROBLEM_NOT_FOUND, NULL, "the inspector has no file \"%.64s\"",
                        name);
}

bool api_page(exchange *x)
{
    return serve(x, "index.html");
}

bool api_page_file(exchange *x)
{
    return serve(x, ((const msg_page_file *)x->request)->file);
}
