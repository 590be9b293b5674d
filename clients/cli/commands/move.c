/* Moving a world by snapshot. Whichever step fails, a whole world is left on one node or on both.
 */
#include <string.h>

#include "clients/cli/commands/nodes.h"
#include "clients/cli/input/files.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "proto/generated/operations.h"

typedef struct {
    const invocation *in;
    const char *id;
    remote from, to;
    remote_reply original; /* Read before the snapshot, so that its hash covers every later step. */
    remote_reply snapshot, copy;
} move;

static const char *name_in(const char *id)
{
    const char *dot = strchr(id, '.');
    return dot ? dot + 1 : id;
}

static status find_nodes(move *m)
{
    if (m->in->options[OPTION_KEY])
        return output_failure(STATUS_USAGE,
                              "a move is several changes, and takes no --idempotency-key");
    const bool is_listed = m->in->options[OPTION_NODES] && name_in(m->id) != m->id;
    buffer owner = {0};
    if (is_listed)
        buffer_format(&owner, "%.*s%c", (int)strcspn(m->id, "."), m->id, '\0');
    const char *word = is_listed ? owner.bytes : http_url(m->in->daemon.link);
    const status result = owner.failed ? output_no_memory() : nodes_find(m->in, word, &m->from);
    buffer_release(&owner);
    return result == STATUS_OK ? nodes_find(m->in, m->in->operands[1], &m->to) : result;
}

static status ask_original(move *m, int op, remote_reply *reply)
{
    return remote_call(&m->from, &(remote_request){.op = &operations[op], .parameters = &m->id},
                       reply);
}

static bool is_recorded(const move *m)
{
    return json_is_true(json_object_get(m->original.message, "record"));
}

static status read_original(move *m)
{
    const status result = ask_original(m, OP_WORLD_GET, &m->original);
    if (result != STATUS_OK)
        return result;
    if (strcmp(show_text_of(m->original.message, "clock"), "realtime") == 0)
        return output_failure(
            STATUS_PROBLEM,
            "%s has a realtime clock, which cannot pause, so a move would lose some "
            "of it. Let it end where it is, or accept that loss with `snapshot save` "
            "and `snapshot restore`",
            m->id);
    if (is_recorded(m) && !m->in->options[OPTION_RECORDING])
        return output_failure(STATUS_PROBLEM,
                              "%s has a recording, which cannot move with it; keep that with "
                              "--recording FILE",
                              m->id);
    return STATUS_OK;
}

/* `user` is the world or an obstacle, and the keys are those of its level's name and digest. */
static status check_level(const move *m, const json_t *levels, const json_t *user,
                          const char *name_key, const char *digest_key)
{
    const char *digest = show_text_of(user, digest_key);
    bool has_it = !*digest;
    for (size_t i = 0; !has_it && i < json_array_size(levels); i++)
        has_it = strcmp(show_text_of(json_array_get(levels, i), "digest"), digest) == 0;
    if (has_it)
        return STATUS_OK;
    return output_failure(STATUS_PROBLEM,
                          "%s lacks the level %s, with digest %s; upload it with `level put`",
                          http_url(m->to.link), show_text_of(user, name_key), digest);
}

static status check_levels(move *m)
{
    const json_t *world = m->original.message, *obstacles = json_object_get(world, "obstacles");
    bool uses_any = *show_text_of(world, "level_digest");
    for (size_t i = 0; !uses_any && i < json_array_size(obstacles); i++)
        uses_any = *show_text_of(json_array_get(obstacles, i), "mesh_digest");
    if (!uses_any)
        return STATUS_OK;
    remote_reply reply = {0};
    status result =
        remote_call(&m->to, &(remote_request){.op = &operations[OP_LEVEL_LIST]}, &reply);
    const json_t *levels = json_object_get(reply.message, "levels");
    if (result == STATUS_OK)
        result = check_level(m, levels, world, "level", "level_digest");
    for (size_t i = 0; result == STATUS_OK && i < json_array_size(obstacles); i++)
        result = check_level(m, levels, json_array_get(obstacles, i), "mesh", "mesh_digest");
    remote_reply_release(&reply);
    return result;
}

static status download(move *m)
{
    const remote_request request = {.op = &operations[OP_RECORDING_GET],
                                    .parameters = &m->id,
                                    .download_path = m->in->options[OPTION_RECORDING]};
    const status result =
        is_recorded(m) ? remote_call(&m->from, &request, &(remote_reply){0}) : STATUS_OK;
    return result == STATUS_OK ? ask_original(m, OP_SNAPSHOT_GET, &m->snapshot) : result;
}

/* As remote_call, but with no advice on --idempotency-key. Takes over the request's fields. */
static status change(const remote *node, remote_request request, remote_reply *reply,
                     remote_failure *failure)
{
    const status result =
        request.fields ? remote_try(node, &request, reply, failure) : output_no_memory();
    json_decref(request.fields);
    if (failure->problem && node->shows_problems)
        show_json(failure->problem);
    if (failure->text.size > 0)
        output_error("%s", failure->text.bytes);
    return result;
}

/* The snapshot brings the other hosting settings. */
static status make_copy(move *m)
{
    const remote_request request = {
        .op = &operations[OP_WORLD_RESTORE],
        .fields = json_pack("{ss sb}", "name", name_in(m->id), "record", is_recorded(m)),
        .upload = &m->snapshot.file};
    remote_failure failure = {0};
    const status result = change(&m->to, request, &m->copy, &failure);
    remote_failure_release(&failure);
    if (result == STATUS_UNANSWERED)
        output_error("%s stays where it is. If %s now has a world named %s, delete that", m->id,
                     http_url(m->to.link), name_in(m->id));
    return result;
}

static void remove_copy(move *m)
{
    const char *id = show_text_of(m->copy.message, "id");
    const remote_request request = {.op = &operations[OP_WORLD_DELETE],
                                    .parameters = &id,
                                    .fields = json_object(),
                                    .may_be_gone = true};
    remote_reply reply = {0};
    remote_failure failure = {0};
    if (change(&m->to, request, &reply, &failure) != STATUS_OK)
        output_error("the copy %s is left over at %s; delete it", id, http_url(m->to.link));
    remote_reply_release(&reply);
    remote_failure_release(&failure);
}

/* The copy goes only when the source has shown that it still has the original. */
static status delete_original(move *m)
{
    const remote_request request = {
        .op = &operations[OP_WORLD_DELETE],
        .parameters = &m->id,
        .fields = json_pack("{ss}", "if_hash", show_text_of(m->original.message, "hash"))};
    remote_reply reply = {0};
    remote_failure failure = {0};
    const status result = change(&m->from, request, &reply, &failure);
    const char *code = show_text_of(failure.problem, "code");
    const bool has_changed = strcmp(code, "changed") == 0;
    const bool is_kept =
        has_changed || strcmp(code, "forbidden") == 0 || strcmp(code, "unauthorized") == 0;
    remote_reply_release(&reply);
    remote_failure_release(&failure);
    if (result == STATUS_OK)
        return result;
    if (!is_kept)
        return output_failure(
            STATUS_UNANSWERED,
            "the copy %s is kept, since it may be the only one. If %s still exists, "
            "delete the copy and move it again; if not, play on in the copy",
            show_text_of(m->copy.message, "id"), m->id);
    remove_copy(m);
    return output_failure(result, "%s was not moved%s", m->id,
                          has_changed ? "; the game must pause its ticks during a move" : "");
}

static status report(move *m)
{
    if (m->in->options[OPTION_JSON]) {
        show_json(m->copy.message);
        return STATUS_OK;
    }
    output_print("Moved %s. Its id is now %s.", m->id, show_text_of(m->copy.message, "id"));
    const json_t *node = json_object_get(m->copy.message, "node");
    if (*show_text_of(node, "http"))
        show_sentence("  http  {http}", node);
    if (*show_text_of(node, "nng"))
        show_sentence("  nng   {nng}", node);
    return STATUS_OK;
}

static status run(const invocation *in)
{
    static status (*const steps[])(move *) = {find_nodes, read_original,   check_levels, download,
                                              make_copy,  delete_original, report};
    move m = {.in = in, .id = in->operands[0]};
    status result = STATUS_OK;
    for (size_t i = 0; result == STATUS_OK && i < sizeof steps / sizeof *steps; i++)
        result = steps[i](&m);
    remote_reply_release(&m.original);
    remote_reply_release(&m.snapshot);
    remote_reply_release(&m.copy);
    http_destroy(m.from.link);
    http_destroy(m.to.link);
    return result;
}

const command command_move = {
    .name = "move",
    .operands = "WORLD NODE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Moves a world to another node, where it gets a new id.",
    .notes = "NODE is a URL, or a name among --nodes or behind the proxy at --url.\n"
             "The game must pause: a world that changes meanwhile stays where it is.\n",
    .options = OPTION_BIT(OPTION_NODES) | OPTION_BIT(OPTION_RECORDING),
    .run = run,
};
