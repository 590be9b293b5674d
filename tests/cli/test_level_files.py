#!/usr/bin/python3
"""`downrange level put` with the files that the daemon cannot read by itself."""

import base64
import json
import os
import struct
import subprocess
import tempfile
import unittest
from unittest import mock
from pathlib import Path

from servers import PATIENCE, Daemon

CLI = Path(os.environ["DOWNRANGED"]).resolve().with_name("downrange")
LOCAL = 6
DRACO = "KHR_draco_mesh_compression"
WALL = struct.pack("<18f", -2, 0, 0, 2, 0, 0, 2, 3, 0, -2, 0, 0, 2, 3, 0, -2, 3, 0)
# The same wall from Draco's encoder. Its attributes are positions, joints (1, 0, 0, 0) in bytes,
# and weights (1, 0, 0, 0).
DRACO_WALL = base64.b64decode(
    "RFJBQ08CAgEBAAAABAICAgAAAR//ARH/ARH/ARED/wAAAAAAAQAAAQAJAwAAAAEEAgQAAQEBBAkEAAIAAAAAwAAAAA"
    "AAAAAAAAAAQAAAQEAAAAAAAAAAwAAAQEAAAAAAAAAAQAAAAAAAAAAAAQEBAAIDAUABAAEAAAAAAAEAAAAAAIA/AAAA"
    "AAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAA"
)
# Z up and centimetres, as Unreal exports. Each model is the one quad, moved along the file's Y.
FBX = """; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
GlobalSettings:  {
  Properties70:  {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects:  {
  Material: 30, "Material::brick", "" {
    ShadingModel: "phong"
  }
%s}
Connections:  {
  C: "OO",10,0
  C: "OO",11,10
  C: "OO",30,10
  C: "OO",20,0
  C: "OO",21,20
}
""" % "".join("""  Model: %d0, "Model::%s", "Mesh" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,%d,0
    }
  }
  Geometry: %d1, "Geometry::", "Mesh" {
    Vertices: *12 {
      a: 100,0,0,500,0,0,500,0,300,100,0,300
    }
    PolygonVertexIndex: *4 {
      a: 0,1,2,-4
    }
%s  }
""" % (number, name, y, number, layers) for number, name, y, layers in [
    (1, "Wall", -500, """    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement:  {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
"""), (2, "UCX_Wall_00", -1000, "")])


def setUpModule():
    global daemon
    daemon = Daemon()
    unittest.addModuleCleanup(daemon.stop)


def wall_in(*uris):
    """The wall is in the last of the buffers, after four bytes."""
    return {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "translation": [0, 0, -10.125]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6}],
            "bufferViews": [{"buffer": len(uris) - 1, "byteOffset": 4, "byteLength": 72}],
            "buffers": [{"uri": uri} for uri in uris]}


def data_uri(content):
    return "data:application/octet-stream;base64," + base64.b64encode(content).decode()


class LevelFiles(unittest.TestCase):
    def setUp(self):
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.top / "level"
        (self.folder / "parts").mkdir(parents=True)

    def put(self, content, *more):
        path = self.folder / "file"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return subprocess.run([CLI, "--url", daemon.url, "level", "put", "a", path, *more],
                              capture_output=True, text=True, timeout=PATIENCE)

    def level(self, content, frame):
        done = self.put(content, "--frame", frame, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def expect_bounds(self, level, *wanted):
        for got, want in zip(level["bounds"]["min"] + level["bounds"]["max"], wanted, strict=True):
            self.assertAlmostEqual(got, want, delta=1e-3)

    def expect_refusal(self, content, words):
        done = self.put(content)
        self.assertEqual(done.returncode, LOCAL, done.stderr)
        self.assertIn(words, done.stderr)

    def test_buffers_come_from_beside_the_file(self):
        (self.folder / "odd.bin").write_bytes(b"12345")
        (self.folder / "parts" / "my wall.bin").write_bytes(bytes(4) + WALL)
        for last in ("parts/my%20wall.bin", "parts\\my wall.bin", data_uri(bytes(4) + WALL)):
            level = self.level(wall_in("odd.bin", last), "godot")
            self.expect_bounds(level, -2, 0, -10.125, 2, 3, -10.125)

    def test_no_other_file_is_read(self):
        (self.top / "wall.bin").write_bytes(bytes(4) + WALL)
        for uri in ("../wall.bin", "parts/%2e%2e/../wall.bin", str(self.top / "wall.bin"),
                    f"{daemon.url}/wall.bin", "parts"):
            self.expect_refusal(wall_in(uri), "not a file in its folder or below")

    def test_a_missing_or_short_buffer_is_named(self):
        self.expect_refusal(wall_in("gone.bin"), "gone.bin: No such file")
        (self.folder / "short.bin").write_bytes(WALL)
        self.expect_refusal(wall_in("short.bin"), "has 72 bytes and needs 76")

    def draco(self, content):
        names = ["POSITION", "JOINTS_0", "WEIGHTS_0"]
        attributes = {name: i for i, name in enumerate(names)}
        kinds = [(5126, "VEC3", 4), (5121, "VEC4", 4), (5126, "VEC4", 4), (5123, "SCALAR", 6)]
        return {
            "asset": {"version": "2.0"}, "extensionsUsed": [DRACO], "extensionsRequired": [DRACO],
            "nodes": [{"mesh": 0, "skin": 0}, {}, {"translation": [0, 0, -7]},
                      {"name": "Ghost", "mesh": 0,
                       "extensions": {"KHR_node_visibility": {"visible": False}}}],
            "skins": [{"joints": [1, 2]}], "materials": [{"name": "brick"}],
            "meshes": [{"weights": [0.5], "primitives": [{
                "attributes": attributes, "indices": 3, "material": 0, "targets": [{"POSITION": 4}],
                "extensions": {DRACO: {"bufferView": 0, "attributes": attributes}}}]}],
            "accessors": [*({"componentType": c, "type": t, "count": n} for c, t, n in kinds),
                          {"bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 4}],
            "bufferViews": [{"buffer": 0, "byteLength": len(content)},
                            {"buffer": 1, "byteLength": 48}],
            "buffers": [{"uri": data_uri(data), "byteLength": len(data)}
                        for data in (content, struct.pack("<12f", *[2, 0, 0] * 4))]}

    def test_draco_keeps_its_pose_materials_and_extensions(self):
        level = self.level(self.draco(DRACO_WALL), "godot")
        self.expect_bounds(level, -1, 0, -7, 3, 3, -7)
        self.assertEqual((level["triangles"], level["materials"], level["left_out"]),
                         (2, ["brick"], [{"name": "Ghost", "why": "hidden"}]))

    def test_fbx_lands_where_unreal_had_it(self):
        level = self.level(FBX, "unreal")
        self.expect_bounds(level, 100, 1000, 0, 500, 1000, 300)
        self.assertEqual(level["materials"], ["brick"])
        self.assertIn("left out   Wall (replaced)", self.put(FBX).stdout)

    def test_a_damaged_file_is_refused(self):
        self.expect_refusal(self.draco(DRACO_WALL[:20]), "cannot undo the Draco compression")
        with mock.patch.dict(os.environ, LSAN_OPTIONS="detect_leaks=0"):  # Its parser leaks here.
            self.expect_refusal(FBX[:300], "cannot convert the FBX file")


if __name__ == "__main__":
    unittest.main()
