#!/usr/bin/python3
"""Turns a Quake III map (IBSP 46) into Wavefront OBJ, in metres with Z up.

It writes the drawn, solid faces of the static world. Doors, lifts and undrawn brush sides are left
out, so the mesh is not closed. Fronts are wound counter-clockwise.
"""

import argparse
import struct
import sys
import zipfile
from pathlib import Path
from typing import Iterator, Sequence

Point = tuple[float, ...]
Triangle = tuple[Point, Point, Point]

METRES_A_UNIT = 0.0254
PATCH_SEGMENTS = 4
LEAST_SQUARED_NORMAL = 1e-11
SHADERS, MODELS, VERTICES, INDICES, FACES = 1, 7, 10, 11, 13
POLYGON, PATCH, MESH = 1, 2, 3
CONTENTS_SOLID, SURFACE_NONSOLID = 0x1, 0x4000


def read_map(source: str) -> bytes:
    archive, separator, member = source.partition(".pk3:")
    if not separator:
        return Path(source).read_bytes()
    with zipfile.ZipFile(archive + ".pk3") as files:
        return files.read(member)


def lump(data: bytes, number: int) -> bytes:
    offset, size = struct.unpack_from("<ii", data, 8 + 8 * number)
    if offset < 0 or size < 0 or offset + size > len(data):
        raise ValueError(f"lump {number} lies outside the file")
    return data[offset:offset + size]


def curve(controls: Sequence[Point]) -> list[Point]:
    """The sum is symmetric, so patches that walk one border in opposite ways get the same bits."""
    n = PATCH_SEGMENTS
    return [
        tuple((((n - i) ** 2 * a + i * i * c) + 2 * i * (n - i) * b) / (n * n)
              for a, b, c in zip(*controls))
        for i in range(n + 1)
    ]


def patch_triangles(controls: Sequence[Point], width: int, height: int) -> Iterator[Triangle]:
    for y in range(0, height - 2, 2):
        for x in range(0, width - 2, 2):
            starts = [(y + row) * width + x for row in range(3)]
            rows = [curve(controls[start:start + 3]) for start in starts]
            grid = list(zip(*map(curve, zip(*rows))))
            for near, far in zip(grid, grid[1:]):
                for i in range(PATCH_SEGMENTS):
                    yield near[i], far[i], near[i + 1]
                    yield near[i + 1], far[i], far[i + 1]


def solid_triangles(data: bytes) -> Iterator[Triangle]:
    """As the map has them: in its units, and clockwise."""
    if data[:8] != b"IBSP" + struct.pack("<i", 46):
        raise ValueError("not an IBSP file of version 46")
    shaders = list(struct.iter_unpack("<64xii", lump(data, SHADERS)))
    points = list(struct.iter_unpack("<3f32x", lump(data, VERTICES)))
    indices = [index for (index,) in struct.iter_unpack("<i", lump(data, INDICES))]
    first, count = struct.unpack_from("<ii", lump(data, MODELS), 24)
    faces = list(struct.iter_unpack("<i4x5i68x2i", lump(data, FACES)))[first:first + count]
    for shader, kind, first_point, point_count, first_index, index_count, width, height in faces:
        flags, contents = shaders[shader]
        if not contents & CONTENTS_SOLID or flags & SURFACE_NONSOLID:
            continue
        own = points[first_point:first_point + point_count]
        if kind == PATCH:
            yield from patch_triangles(own, width, height)
        elif kind in (POLYGON, MESH):
            for i in range(first_index, first_index + index_count, 3):
                yield own[indices[i]], own[indices[i + 1]], own[indices[i + 2]]


def in_metres(point: Point) -> Point:
    return tuple(round(x * METRES_A_UNIT, 5) + 0.0 for x in point)  # The sum turns -0 into 0.


def has_area(a: Point, b: Point, c: Point) -> bool:
    u, v = [b[k] - a[k] for k in range(3)], [c[k] - a[k] for k in range(3)]
    normal = [u[k - 2] * v[k - 1] - u[k - 1] * v[k - 2] for k in range(3)]
    return sum(x * x for x in normal) >= LEAST_SQUARED_NORMAL


def obj_lines(data: bytes) -> list[str]:
    """Without repeated vertices, repeated triangles, or triangles that have no area."""
    numbers: dict[Point, int] = {}
    faces: dict[Triangle, str] = {}
    for triangle in solid_triangles(data):
        a, c, b = map(in_metres, triangle)
        key = min((a, b, c), (b, c, a), (c, a, b))
        if has_area(a, b, c) and key not in faces:
            corners = [numbers.setdefault(point, len(numbers) + 1) for point in (a, b, c)]
            faces[key] = "f {} {} {}".format(*corners)
    return ["v {:.5f} {:.5f} {:.5f}".format(*point) for point in numbers] + list(faces.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="MAP.bsp, or ARCHIVE.pk3:maps/MAP.bsp")
    parser.add_argument("output", type=Path, help="the OBJ file to write")
    arguments = parser.parse_args()
    heading = f"# from {Path(arguments.source).name}; metres, Z up"
    try:
        lines = [heading, *obj_lines(read_map(arguments.source))]
        arguments.output.write_text("\n".join(lines) + "\n", encoding="utf-8")
    except (OSError, ValueError, LookupError, struct.error, zipfile.BadZipFile) as error:
        sys.exit(f"bsp2obj: {arguments.source}: {error}")


if __name__ == "__main__":
    main()
