/* If an allocation fails while jansson is collecting a token, it drops that character and carries
 * on: a number changes, or a string loses its closing quote and is read past its end. So during a
 * parse the allocator never returns NULL. It jumps out instead, and what was built is freed from a
 * list. */
#include "service/codec/json/json_parse.h"

#include <setjmp.h>

#include "service/base/mem.h"
#include "service/codec/json/json_read.h"

/* A shorter text would leave most of a slab empty. */
enum { LEAST_CARVED_TEXT_BYTES = 1 << 10 };

/* At the end of each block of a parse, so that mem_free suits it like any other. */
typedef struct {
    void *older, *newer;
} links;

static _Thread_local struct {
    jmp_buf *escape; /* NULL outside a parse. */
    void *newest;
    bool carves;
    mem_slab *slab;
} parsing;

static links *links_of(void *block)
{
    return (links *)((char *)block + mem_size(block)) - 1;
}

static void *allocate(size_t size)
{
    if (!parsing.escape)
        return mem_resize(NULL, size, 1);
    const size_t linked =
        (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *) + sizeof(links);
    void *block = parsing.carves ? mem_carve(&parsing.slab, linked) : mem_resize(NULL, linked, 1);
    if (!block)
        longjmp(*parsing.escape, 1);
    *links_of(block) = (links){.older = parsing.newest};
    if (parsing.newest)
        links_of(parsing.newest)->newer = block;
    parsing.newest = block;
    return block;
}

/* A parse frees only its own blocks. */
static void release(void *block)
{
    if (block && parsing.escape) {
        const links around = *links_of(block);
        if (around.older)
            links_of(around.older)->newer = around.newer;
        *(around.newer ? &links_of(around.newer)->older : &parsing.newest) = around.older;
    }
    mem_free(block);
}

void json_read_setup(void)
{
    json_set_alloc_funcs(allocate, release);
    json_object_seed(0);
}

static void end_parse(void)
{
    mem_slab_leave(parsing.slab);
    parsing.slab = NULL;
    parsing.escape = NULL;
    parsing.newest = NULL;
}

json_t *json_parse(const char *text, size_t size, size_t flags, json_error_t *error)
{
    jmp_buf escape;
    if (setjmp(escape)) {
        while (parsing.newest)
            release(parsing.newest);
        end_parse();
        if (error)
            *error = (json_error_t){0};
        return NULL;
    }
    parsing.escape = &escape;
    parsing.carves = size >= LEAST_CARVED_TEXT_BYTES;
    json_t *value = json_loadb(text, size, flags, error);
    end_parse();
    return value;
}
