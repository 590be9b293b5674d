#include "service/persist/stored_answer.h"

#include <string.h>

#include "proto/generated/operations.h"
#include "proto/packed.h"
#include "service/codec/json/json_parse.h"
#include "service/codec/json/json_write.h"
#include "service/codec/packed/packed_write.h"

static bool is_part_of(json_t *old, const json_t *now)
{
    if (json_is_object(old)) {
        for (void *at = json_object_iter(old); at; at = json_object_iter_next(old, at))
            if (!is_part_of(json_object_iter_value(at),
                            json_object_get(now, json_object_iter_key(at))))
                return false;
        return true;
    }
    if (!json_is_array(old))
        return json_equal(old, now);
    for (size_t i = 0; i < json_array_size(old); i++)
        if (!is_part_of(json_array_get(old, i), json_array_get(now, i)))
            return false;
    return json_array_size(old) == json_array_size(now);
}

static bool agrees_in_json(byte_span answer, const buffer *text)
{
    json_t *old = json_parse(answer.bytes, answer.size, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *now = json_parse(text->bytes, text->size, JSON_DECODE_INT_AS_REAL, NULL);
    static const char *const queries[] = {"lanes", "sights", "odds", "threats"};
    for (size_t i = 0; i < sizeof queries / sizeof queries[0]; i++)
        json_object_del(old, queries[i]);
    const bool agrees = old && now && is_part_of(old, now);
    json_decref(old);
    json_decref(now);
    return agrees;
}

static bool hides_events(const change_outcome *outcome)
{
    const msg_tick *tick = outcome->kind == CHUNK_TICK ? outcome->request : NULL;
    for (size_t i = 0; tick && tick->has.event_types && i < outcome->raised.count; i++)
        if (!(tick->event_types >> outcome->raised.items[i].type & 1))
            return true;
    return false;
}

bool stored_answer_confirms(byte_span answer, const change_outcome *outcome)
{
    /* An update that is accepted only stores what it says. */
    if (outcome->kind == CHUNK_UPDATE)
        return outcome->raised.count == 0;
    if (answer.size == 0 || hides_events(outcome))
        return false;
    const operation *op = &operations[outcome->kind == CHUNK_TICK ? OP_TICK : OP_FIRE];
    const bool is_packed = packed_has_magic(answer.bytes, answer.size);
    buffer now = {0};
    if (is_packed)
        packed_write(&now, op, op->reply, outcome->reply);
    else
        json_write_message(&now, op->reply, outcome->reply);
    const bool agrees =
        !now.failed &&
        (is_packed ? now.size == answer.size && memcmp(now.bytes, answer.bytes, now.size) == 0
                   : agrees_in_json(answer, &now));
    buffer_release(&now);
    return agrees;
}
