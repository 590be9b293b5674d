#include "service/persist/arsenal_file.h"

#include "service/codec/json/json_file.h"
#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"

/* standard_arsenal.json, embedded by the build. */
extern const unsigned char standard_arsenal_json[];
extern const size_t standard_arsenal_json_size;

const char *arsenal_file_standard(void)
{
    return (const char *)standard_arsenal_json;
}

base_arsenal *arsenal_file_over_standard(const msg_arsenal *extra, const msg_sim_limits *limits,
                                         problem *err)
{
    arena memory = {0};
    msg_arsenal standard = {0};
    base_arsenal *shared = NULL;
    if (json_read(arsenal_file_standard(), standard_arsenal_json_size, &msg_arsenal_type, &standard,
                  &memory, err))
        shared = base_arsenal_create(&standard, extra, limits, err);
    arena_release(&memory);
    return shared;
}

base_arsenal *arsenal_file_load(const char *extra, size_t size, const msg_sim_limits *limits,
                                problem *err)
{
    if (!extra)
        return arsenal_file_over_standard(NULL, limits, err);
    arena memory = {0};
    buffer plain = {0};
    msg_arsenal own = {0};
    base_arsenal *shared = NULL;
    if (json_file_to_plain(extra, size, &plain, err) &&
        json_read(plain.bytes, plain.size, &msg_arsenal_type, &own, &memory, err))
        shared = arsenal_file_over_standard(&own, limits, err);
    if (!shared)
        json_place_add(err, plain.bytes, plain.size);
    buffer_release(&plain);
    arena_release(&memory);
    return shared;
}
