/* Worlds that are in another frame than their level, which only a stored file can hold. */
#include "service/persist/snapshot.h"
#include "tests/host/worlds/rig.h"

/* Turns the world of a file to Unity's frame. */
static buffer in_unity(byte_span file, file_format format)
{
    arena memory = {0};
    chunk_reader reader;
    chunk found;
    snapshot read = {0};
    problem err;
    ck_assert(chunk_begin(&reader, format, file, &err) && chunk_expect(&reader, &found, &err) &&
              snapshot_read_chunk(&found, &memory, &read, &err));
    read.saved.simulation.frame = FRAME_UNITY;
    buffer out = {0};
    chunk_write_heading(&out, format);
    const size_t start = chunk_open(&out, CHUNK_WORLD);
    chunk_add_message(&out, &msg_snapshot_head_type, &read.head);
    chunk_add_message(&out, &msg_saved_world_type, &read.saved);
    chunk_close(&out, start);
    buffer_append(&out, file.bytes + reader.at, file.size - reader.at);
    arena_release(&memory);
    return out;
}

START_TEST(such_a_world_serves_on_but_is_neither_restored_nor_forked)
{
    static const char refusal[] = "frame is \\'unity\\', but level \\'yard\\' is in \\'default\\'";
    rig *r = rig_create(true);
    rig_start(r);
    CALL(r, 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .upload = TEXT_SPAN(YARD));
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'w', 'level': 'yard'}");
    const rig_text path = rig_world_path(r, "w");
    rig_stop(r);
    buffer file = rig_read_file(path.text), turned = in_unity(SPAN(file), FORMAT_JOURNAL);
    rig_write_file(path.text, SPAN(turned));

    rig_start(r);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    CALL(r, 422, refusal, OP_WORLD_FORK, "w");
    CALL(r, 200, "", OP_SNAPSHOT_GET, "w");
    buffer saved = rig_take_body(r);
    CALL(r, 422, refusal, OP_WORLD_RESTORE, .upload = SPAN(saved));
    CALL(r, 422, refusal, OP_SNAPSHOT_PUT, "w", .upload = SPAN(saved));
    CALL(r, 200, "'time':0.25", OP_WORLD_GET, "w");
    buffer_release(&file);
    buffer_release(&turned);
    buffer_release(&saved);
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, such_a_world_serves_on_but_is_neither_restored_nor_forked);
}
