/* Moving lengths and directions from one frame to another. */
#include <math.h>

#include "service/base/field.h"
#include "service/base/message.h"

typedef struct {
    double length_scale;
    const dvec3 *axes;
} conversion;

/* Rounds to twelve significant digits. The whole number and the power of ten are both exact, so
 * their quotient is the very double that the short decimal reads as. */
double message_scale_length(double metres, double per_metre)
{
    const double length = metres * per_metre;
    const double size = fabs(length);
    if (per_metre == 1 || !(size >= 1e-10 && size < 1e12))
        return length;
    double power = size < 1e4 ? 1e8 : 1;
    while (size * power < 1e11)
        power *= 10;
    return copysign((double)(int64_t)(size * power + 0.5) / power, length);
}

static dvec3 convert_vector(dvec3 v, value_unit unit, const conversion *how)
{
    if (unit == UNIT_DIRECTION) {
        const dvec3 *axes = how->axes;
        return (dvec3){v.x * axes[0].x + v.y * axes[1].x + v.z * axes[2].x,
                       v.x * axes[0].y + v.y * axes[1].y + v.z * axes[2].y,
                       v.x * axes[0].z + v.y * axes[1].z + v.z * axes[2].z};
    }
    const double scale = field_unit_scale(unit, how->length_scale);
    return (dvec3){message_scale_length(v.x, scale), message_scale_length(v.y, scale),
                   message_scale_length(v.z, scale)};
}

static void convert_value(const value_type *type, value_unit unit, void *value,
                          const conversion *how)
{
    if (type->kind == VALUE_REAL) {
        double *number = value;
        *number = message_scale_length(*number, field_unit_scale(unit, how->length_scale));
    } else if (type->kind == VALUE_VEC3) {
        dvec3 *vector = value;
        *vector = convert_vector(*vector, unit, how);
    } else if (type->kind == VALUE_MESSAGE) {
        message_convert(type->message, value, how->length_scale, how->axes);
    } else if (type->item) {
        const value_list list = field_list(value);
        for (size_t i = 0; i < list.count; i++)
            convert_value(type->item, unit, field_item(type, list, i), how);
    }
}

void message_convert(const message_type *type, void *message, double length_scale,
                     const dvec3 axes[3])
{
    const conversion how = {length_scale, axes};
    const bool *has = field_has_flags(type, message);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (has[i])
            convert_value(field->type, field->unit, field_value(field, message), &how);
    }
    const message_variant *variant = field_variant(type, message);
    if (variant)
        message_convert(variant->type, field_variant_value(variant, message), length_scale, axes);
}
