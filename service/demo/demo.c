#include "service/demo/demo.h"

#include "service/api/call.h"
#include "service/base/mem.h"
#include "service/demo/script.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/condition.h"
#include "service/host/runtime/log.h"

enum { TICK_NS = 1000000000 / SCRIPT_TICKS_A_SECOND };

extern const unsigned char range_obj[];
extern const size_t range_obj_size;

struct demo {
    call call;
    script script;
    char world_id[HOSTED_ID_SIZE];

    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool stopping;
};

static bool already_read(call *c)
{
    (void)c;
    return true;
}

/* Of all that a reply borrows from its world, the demo needs only the id. */
static void encode_id(buffer *out, const operation *op, const message_type *type,
                      const void *message)
{
    (void)op;
    if (type == &msg_world_summary_type)
        buffer_text(out, ((const msg_world_summary *)message)->id);
}

static bool ask(demo *d, const operation *op, void *request, const buffer *upload, problem *err)
{
    call *c = &d->call;
    c->op = op;
    c->world_id = d->world_id;
    c->encode = encode_id;
    c->x.request = request;
    c->x.upload = upload;
    call_run(c);
    *err = c->x.err;
    if (err->code == PROBLEM_NONE && op == &operations[OP_TICK])
        script_hear(&d->script, c->x.reply);
    if (err->code == PROBLEM_NONE && op == &operations[OP_WORLD_CREATE])
        (void)snprintf(d->world_id, sizeof d->world_id, "%.*s", (int)c->answer.body.size,
                       c->answer.body.bytes);
    call_reset(c);
    return err->code == PROBLEM_NONE;
}

/* False if it is told to stop first. */
static bool rest_until(demo *d, int64_t due_ns)
{
    pthread_mutex_lock(&d->lock);
    while (!d->stopping && condition_wait(&d->changed, &d->lock, due_ns))
        continue;
    const bool goes_on = !d->stopping;
    pthread_mutex_unlock(&d->lock);
    return goes_on;
}

static void *play(void *context)
{
    demo *d = context;
    for (int64_t due_ns = clock_steady_ns(); rest_until(d, due_ns);) {
        msg_tick request = script_tick(&d->script);
        problem err;
        if (!ask(d, &operations[OP_TICK], &request, NULL, &err) &&
            !problem_is_transient(err.code)) {
            log_line(LOG_LEVEL_INFO, "the demo has ended: %s", err.detail);
            break;
        }
        /* On a busy machine the game slows down instead of catching up. */
        const int64_t now_ns = clock_steady_ns();
        due_ns = due_ns + TICK_NS > now_ns ? due_ns + TICK_NS : now_ns;
    }
    return NULL;
}

static bool set_stage(demo *d, problem *err)
{
    const buffer mesh = {.bytes = (char *)range_obj, .size = range_obj_size};
    msg_level_upload level = {.name = SCRIPT_LEVEL, .has = {.name = true}};
    msg_world_create world = script_create(&d->script);
    problem cause;
    return (ask(d, &operations[OP_LEVEL_PUT], &level, &mesh, &cause) &&
            ask(d, &operations[OP_WORLD_CREATE], &world, NULL, &cause)) ||
           problem_fail(err, cause.code, NULL, "cannot start the demo: %s", cause.detail);
}

static void destroy(demo *d)
{
    call_release(&d->call);
    pthread_cond_destroy(&d->changed);
    mem_free(d);
}

demo *demo_start(host *h, problem *err)
{
    static const call_source source = {.read = already_read};
    demo *d = mem_alloc(1, sizeof *d);
    if (!d || !condition_init(&d->changed)) {
        mem_free(d);
        problem_no_memory(err);
        return NULL;
    }
    d->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    call_init(&d->call, h, &source, d);
    d->call.is_internal = true;
    if (set_stage(d, err)) {
        if (pthread_create(&d->thread, NULL, play, d) == 0)
            return d;
        problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot start the demo's thread");
    }
    destroy(d);
    return NULL;
}

void demo_stop(demo *d)
{
    if (!d)
        return;
    pthread_mutex_lock(&d->lock);
    d->stopping = true;
    pthread_cond_signal(&d->changed);
    pthread_mutex_unlock(&d->lock);
    pthread_join(d->thread, NULL);
    destroy(d);
}
