#include <stdlib.h>
#include <string.h>

#include "service/base/buffer.h"
#include "service/base/maths.h"
#include "service/base/mem.h"
#include "service/base/rng.h"
#include "service/base/vec.h"
#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/mesh/mesh_file.h"
#include "tests/support/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 1.5 0\nv 0 1.5 0\n"

static level *load_bytes(const void *bytes, size_t size)
{
    problem err = {0};
    level *l = mesh_file_load(bytes, size, 100000, &err);
    ck_assert_msg(l, "%s", err.detail);
    return l;
}

static level *load(const char *text)
{
    return load_bytes(text, strlen(text));
}

static void check_refused(const void *bytes, size_t size, size_t max_triangles, problem_code code,
                          const char *words)
{
    problem err = {0};
    const size_t before = mem_in_use();
    ck_assert_ptr_null(mesh_file_load(bytes, size, max_triangles, &err));
    ck_assert_msg(strstr(err.detail, words), "\"%s\" lacks \"%s\"", err.detail, words);
    ck_assert_int_eq(err.code, code);
    ck_assert_uint_eq(mem_in_use(), before);
}

static double area_of(const level *l)
{
    const mesh *m = level_mesh(l);
    double area = 0;
    for (const mesh_triangle *t = m->triangles; t < m->triangles + m->triangle_count; t++) {
        const dvec3 a = m->vertices[t->corners[0]];
        area += vec_length(vec_cross(vec_sub(m->vertices[t->corners[1]], a),
                                     vec_sub(m->vertices[t->corners[2]], a))) /
                2;
    }
    return area;
}

static void check_is_square(level *l, const char *material)
{
    const level_facts *facts = level_describe(l);
    ck_assert(facts->triangles == 2 && facts->degenerate == 0 && area_of(l) == 3);
    ck_assert(vec_is_zero(facts->min) && vec_equal(facts->max, (dvec3){2, 1.5, 0}));
    ck_assert_uint_eq(facts->material_count, 1);
    ck_assert_str_eq(facts->materials[0], material);
    level_release(l);
}

static const char *const spellings[] = {
    SQUARE "f 1 2 3\nf 1 3 4\n",
    SQUARE "f 1 2 3 4",
    SQUARE "f -4 -3 -2 -1\nv 9 9 9\n",
    "f 1 2 3 4\n" SQUARE,
    SQUARE "vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3/1 +4/\n",
    "\xef\xbb\xbf" SQUARE "\xef\xbb\xbf"
    "f 1 2 3 4\n",
    "v 0 0 0\r\nv 2 0 0\r\nv 2 1.5 0\r\nv 0 1.5 0\r\nf 1 2 \\\r\n3 4\r\n",
    "v 0 0 0\rv 2 0 0\rv 2 1.5 0\rv 0 1.5 0\rf 1 2 3 4\r",
    "\tv\t0 0\t 0 \n\n v 2 0\\ \n0\nv 2 1.5 0\nv 0 1.5 0\nf 1\\\n2 3 4 \\",
    "v 0 0 0 1 0.5 0\nv 2 0 0 1\nv 2 1.5 0 255 0 0 255\nv 0 1.5 0\nf 1 2 3 4\n",
    "v -0 .0 0.\nv +2 0e9 1e-999\nv 0.2E+1 15e-1 0\nv 0 1.50000000000000000001 0\nf 1 2 3 4\n",
    "# from C:\\maps\\\n" SQUARE "mtllib a.mtl\no a\ng b\ns off\nl 1 2\np 1\nf 1 2 3 4# 5\n",
};

START_TEST(every_spelling_of_a_square_gives_the_same_level)
{
    check_is_square(load(spellings[_i]), "");
}
END_TEST

START_TEST(a_line_may_be_any_length)
{
    buffer text = {0};
    buffer_format(&text, "#%0100000d\nv 0 0 0\nv %0100000d 0 0\nv 2 1.5%0100000d 0\n", 0, 2, 0);
    buffer_format(&text, "v 0 1.5 0\nf 1 2 3%100000d", 4);
    check_is_square(load_bytes(text.bytes, text.size), "");
    buffer_release(&text);
}
END_TEST

START_TEST(utf16_is_read_in_both_orders_with_or_without_a_mark)
{
    const uint_least16_t text[] =
        u"\ufeff" SQUARE "usemtl b\u00e9ton \u77f3 \U0001f9f1\r\nf 1 2 3 4";
    unsigned char bytes[sizeof text];
    for (int i = 0; i < COUNT(text); i++) {
        bytes[2 * i + _i % 2] = (unsigned char)text[i];
        bytes[2 * i + 1 - _i % 2] = (unsigned char)(text[i] >> 8);
    }
    const size_t skipped = _i < 2 ? 0 : 2;
    check_is_square(load_bytes(bytes + skipped, sizeof bytes - skipped),
                    u8"b\u00e9ton \u77f3 \U0001f9f1");
}
END_TEST

START_TEST(numbers_are_read_to_the_nearest_double)
{
    rng r = {1};
    buffer text = {0};
    double expected[2000];
    for (int i = 0; i < COUNT(expected); i++) {
        const size_t start = text.size + 2;
        buffer_format(&text, i % 2 ? "v %.*f 0 0\n" : "v %.*e 0 0\n", i % 23,
                      ldexp(rng_uniform(&r) - 0.5, i % 70 - 40));
        expected[i] = strtod(text.bytes + start, NULL);
    }
    buffer_text(&text, SQUARE "f -1 -2 -3");
    level *l = load_bytes(text.bytes, text.size);
    for (int i = 0; i < COUNT(expected); i++)
        ck_assert_double_eq(level_mesh(l)->vertices[i].x, expected[i]);
    level_release(l);
    buffer_release(&text);
}
END_TEST

START_TEST(materials_are_listed_once_in_order_of_first_use)
{
    level *l =
        load(SQUARE "f 1 2 3\nusemtl unused\nusemtl  Material #25 \t# note\nf 1 2 3\n"
                    "usemtl b\xe9ton\nf 1 2 3\nusemtl Material #25\nf 1 2 3\nusemtl\nf 1 2 3");
    const mesh *m = level_mesh(l);
    const char *expected[] = {"", "Material #25", "b\xc3\xa9ton", "Material #25", ""};
    ck_assert_uint_eq(m->material_count, 3);
    for (int i = 0; i < COUNT(expected); i++) {
        ck_assert_str_eq(m->materials[m->triangles[i].material], expected[i]);
        ck_assert(i >= 3 || m->triangles[i].material == (uint32_t)i);
    }
    level_release(l);
}
END_TEST

START_TEST(materials_are_bounded_in_length_and_number)
{
    buffer text = {0};
    buffer_text(&text, SQUARE "usemtl ");
    for (int i = 0; i < 1000; i++)
        buffer_text(&text, "\xc3\xa9");
    for (int i = 0; i < MESH_MAX_MATERIALS; i++) {
        buffer_format(&text, "\nf 1 2 3\nusemtl m%d", i);
        if (i > 0)
            continue;
        level *l = load_bytes(text.bytes, text.size);
        ck_assert_uint_eq(strlen(level_describe(l)->materials[0]), 254);
        level_release(l);
    }
    buffer_text(&text, "\nf 1 2 3");
    check_refused(text.bytes, text.size, SIZE_MAX, PROBLEM_INVALID, "at most 16384 materials");
    buffer_release(&text);
}
END_TEST

START_TEST(faces_without_area_are_counted)
{
    level *l = load(SQUARE "v 1 0 0\nf 1 2 3\nf 1 1 2\nf 1 5 2\nf 1 2\nf\nf 1 5 2 5");
    ck_assert_uint_eq(level_describe(l)->triangles, 1);
    ck_assert_uint_eq(level_describe(l)->degenerate, 5);
    level_release(l);
}
END_TEST

/* A cut that strays outside a polygon, or overlaps itself, has too much area. */
START_TEST(a_concave_polygon_is_covered_exactly)
{
    rng r = {(uint64_t)_i};
    const int count = 4 + 3 * _i;
    const double sense = _i % 2 ? 1 : -1;
    buffer text = {0};
    double radii[100], area = 0;
    for (int i = 0; i < count; i++) {
        const sin_cos angle = maths_sin_cos_degrees(sense * 360 * i / count);
        radii[i] = 0.1 + rng_uniform(&r);
        double parts[3] = {7, 7, 7};
        parts[_i % 3] = radii[i] * angle.cos;
        parts[(_i + 1) % 3] = radii[i] * angle.sin;
        buffer_format(&text, "v %.17g %.17g %.17g\n", parts[0], parts[1], parts[2]);
    }
    buffer_text(&text, "f");
    for (int i = 0; i < count; i++) {
        buffer_format(&text, " %d", i + 1);
        area += radii[i] * radii[(i + 1) % count] * maths_sin_cos_degrees(360.0 / count).sin / 2;
    }
    level *l = load_bytes(text.bytes, text.size);
    ck_assert_double_eq_tol(area_of(l), area, 1e-12);
    level_release(l);
    buffer_release(&text);
}
END_TEST

START_TEST(a_doorway_and_a_window_stay_open)
{
    const char *const faces[] = {"1 9 10 8 7 11 12 2 3 4", "1 2 3 4 1 5 8 7 6 5"};
    for (int i = 0; i < 20; i++) {
        /* The same face, begun at each of its corners in turn. */
        buffer text = {0};
        buffer_text(&text,
                    "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 2\nv 1 0 2\n"
                    "v 1 0 0\nv 1 0 1\nv 2 0 1\nv 2 0 0\nf ");
        const char *face = faces[i / 10], *start = face;
        for (int skipped = 0; skipped < i % 10; skipped++)
            start = strchr(start, ' ') + 1;
        buffer_format(&text, "%s %.*s", start, (int)(start - face), face);
        level *l = load_bytes(text.bytes, text.size);
        ck_assert_double_eq(area_of(l), i < 10 ? 7 : 8);
        level_release(l);
        buffer_release(&text);
    }
}
END_TEST

static const struct {
    const char *text, *words;
} mistakes[] = {
    {"", "is empty"},
    {SQUARE, "no triangles: no line is a face"},
    {"# a levelv 0 0 0v 2 0 0v 2 1 0f 1 2 3", "--data-binary"},
    {SQUARE "f 1 1 1", "all 1 are degenerate"},
    {SQUARE "f 1 2 5", "line 5: the vertex index \"5\" is out of range: the file has 4"},
    {SQUARE "f 0 1 2", "line 5: the vertex index \"0\""},
    {"v 0 0 0\r\n\r\nf -1 \\\r\n-2 -3\r\n" SQUARE, "line 4: the vertex index \"-2\""},
    {SQUARE "f 1 2 18446744073709551619", "out of range"},
    {SQUARE "f 1 2 3.5", "line 5: \"3.5\" is not a vertex index"},
    {SQUARE "v 1 2", "line 5: a vertex needs three coordinates and this has 2"},
    {"\rv 0 nan 0", "line 2: the coordinate \"nan\" is not a finite number"},
    {"v -1.#IND 0 0", "line 1: the coordinate \"-1.#IND\""},
    {"v 0 0 1.#INF00", "line 1: the coordinate \"1.#INF00\""},
    {"v 1e 0 0", "not a finite number"},
    {"v 1,5 0 0", "write decimals with a point"},
    {"v 0 0 1e99999999999999999999", "line 1: the vertex has a coordinate beyond"},
    {"v 0 -2e9 0", "beyond 1000000000"},
    {"glTF\x02", "binary glTF"},
    {"\n {\"asset\": {}}", "JSON but not glTF"},
    {"Kaydara FBX Binary  ", "is FBX"},
    {"; FBX 7.4.0 project file", "is FBX"},
    {"solid cube\n", "is STL"},
    {"ply\nformat ascii 1.0\n", "is PLY"},
    {"\x1f\x8b\x08", "gzip, which is not read; unpack it"},
    {"PK\x03\x04", "zip archive"},
};

START_TEST(a_bad_file_is_refused_with_its_cause)
{
    const char *text = mistakes[_i].text;
    check_refused(text, strlen(text), 100, PROBLEM_INVALID, mistakes[_i].words);
}
END_TEST

START_TEST(a_binary_file_is_refused)
{
    const char stl[84 + 50] = {[0] = 1, [80] = 1};
    check_refused(stl, sizeof stl, 100, PROBLEM_INVALID, "is STL");
    check_refused(stl, sizeof stl - 1, 100, PROBLEM_INVALID, "is binary");
    check_refused(NULL, 0, 100, PROBLEM_INVALID, "is empty");
}
END_TEST

START_TEST(the_triangle_limit_is_inclusive_and_named)
{
    const char *text = spellings[1];
    problem err;
    check_is_square(mesh_file_load(text, strlen(text), 2, &err), "");
    check_refused(text, strlen(text), 1, PROBLEM_TOO_LARGE, "max_triangles (1)");

    buffer points = {0};
    for (int i = 0; i < 300; i++)
        buffer_text(&points, SQUARE);
    check_refused(points.bytes, points.size, 1, PROBLEM_TOO_LARGE,
                  "more vertices than max_triangles");
    buffer_release(&points);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_spelling_of_a_square_gives_the_same_level, 0,
                        COUNT(spellings));
    tcase_add_test(tests, a_line_may_be_any_length);
    tcase_add_loop_test(tests, utf16_is_read_in_both_orders_with_or_without_a_mark, 0, 4);
    tcase_add_test(tests, numbers_are_read_to_the_nearest_double);
    tcase_add_test(tests, materials_are_listed_once_in_order_of_first_use);
    tcase_add_test(tests, materials_are_bounded_in_length_and_number);
    tcase_add_test(tests, faces_without_area_are_counted);
    tcase_add_loop_test(tests, a_concave_polygon_is_covered_exactly, 0, 24);
    tcase_add_test(tests, a_doorway_and_a_window_stay_open);
    tcase_add_loop_test(tests, a_bad_file_is_refused_with_its_cause, 0, COUNT(mistakes));
    tcase_add_test(tests, a_binary_file_is_refused);
    tcase_add_test(tests, the_triangle_limit_is_inclusive_and_named);
}
