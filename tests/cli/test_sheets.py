#!/usr/bin/python3
"""Arsenals as designers keep them: files with comments, a schema for editors, and spreadsheets."""

import csv
import io
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator
from servers import PATIENCE, Daemon

TOP = Path(__file__).resolve().parents[2]
CLI = Path(os.environ["DOWNRANGED"]).resolve().with_name("downrange")
STANDARD = json.loads((TOP / "service/persist/standard_arsenal.json").read_text("utf-8"))
KINDS = "weapons", "bullets", "bodies", "materials"
SHEETS = [word for kind in KINDS for word in (f"--{kind}", f"{kind}.csv")]
USAGE, PROBLEM = 2, 3


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def arsenal(self, *words, given="", status=0):
        done = subprocess.run([CLI, "arsenal", *words], cwd=self.folder, timeout=PATIENCE,
                              input=given if isinstance(given, bytes) else given.encode(),
                              capture_output=True)
        self.assertEqual(done.returncode, status, (given, done.stderr))
        self.assertEqual(done.stdout if status else done.stderr, b"")
        return (done.stderr if status else done.stdout).decode()

    def rows(self, text, kind="bullets"):
        return json.loads(self.arsenal("import", f"--{kind}", "-", given=text))[kind]

    def filled(self):
        """Every standard definition with all its defaults, as a daemon gives them."""
        daemon = Daemon()
        self.addCleanup(daemon.stop)
        daemon.call("POST", "/worlds", {"name": "w"})
        return daemon.call("GET", "/worlds/w/arsenal")


class Files(Case):
    def test_a_fault_after_comments_has_the_place_that_an_editor_shows(self):
        text = '{"$schema": "s", // Ours\n"bullets": {/* é */ "a": {"sped": 1,},},}'
        self.assertIn("(line 2, column 27)", self.arsenal("check", "-", given=text, status=PROBLEM))
        self.assertIn("is a valid", self.arsenal("check", "-", given=text.replace("sped", "speed")))

    def test_the_schema_takes_real_arsenals_and_flags_mistakes(self):
        schema = json.loads((TOP / "proto/generated/arsenal.schema.json").read_text("utf-8"))
        Draft202012Validator.check_schema(schema)
        editor = Draft202012Validator(schema)
        editor.validate(STANDARD | {"$schema": "arsenal.schema.json"})
        editor.validate(self.filled())
        editor.validate({"weapons": {"a": {"modes": [{"lane": {"check_geometry": -1}}]}}})
        for bullet in {"sped": 1}, {"attack": {"damage": -5}}, {"affects": ["all"]}:
            self.assertFalse(editor.is_valid({"bullets": {"a": bullet}}), bullet)


class Export(Case):
    def round_trip(self, arsenal):
        self.arsenal("export", "-", *SHEETS, given=json.dumps(arsenal))
        return json.loads(self.arsenal("import", *SHEETS))

    def test_the_standard_arsenal_comes_back_as_written_and_with_every_default(self):
        self.arsenal("export", *SHEETS)
        self.assertEqual(json.loads(self.arsenal("import", *SHEETS)), STANDARD)
        filled = self.filled()
        back = self.round_trip(filled)
        for bullet in filled["bullets"].values():
            del bullet["worst_case_count"]
        self.assertEqual(back, filled)

    def test_columns_follow_the_schema(self):
        bullets = {"b": {"attack": {"damage": 2.5}, "affects": ["enemy", "self"]},
                   "a": {"speed": 9, "launch": {"offset": [0, -1, 2]}}}
        text = self.arsenal("export", "-", "--bullets", "-", given=json.dumps({"bullets": bullets}))
        self.assertEqual(text.split("\r\n"), [
            "name,speed,launch.offset.0,launch.offset.1,launch.offset.2,affects,attack.damage",
            "b,,,,,enemy self,2.5", "a,9,0,-1,2,,", ""])

    def test_awkward_values_come_back_and_none_is_a_formula(self):
        texts = ["=1+1", "@a", "+a", "-a", " a ", "007", '"a"', "a,b;\r\n", "béton", "#N/A",
                 "total"]
        arsenal = {
            "materials": {text: {"meta": text} for text in texts},
            "weapons": {"-a": {"modes": [{}, {"lane": {"check_geometry": -1}}], "muzzle": {
                "x": 1, "y": 2, "z": 3}}, "b": {"extends": "ak47", "modes": [], "unset": ["meta"]}},
            "bullets": {"a": {"inherit_velocity": True, "bounce": {}, "affects": [], "speed": 1.125,
                              "attack": {"type": "=1+1", "zones": {"left.arm": 2}}},
                        "b": {"attack": {"zones": {"Head": 1e-7}}, "meta": [1, {"a": None}]}},
            "bodies": {}}
        self.assertEqual(self.round_trip(arsenal), arsenal)
        for kind in KINDS:
            text = (self.folder / f"{kind}.csv").read_bytes().decode("utf-8-sig")
            for row in csv.reader(io.StringIO(text, newline="")):
                for cell in row:
                    self.assertNotRegex(cell, r"\A([=@+\s]|-\D)")

    def test_a_sheet_overwrites_neither_another_nor_its_source(self):
        self.arsenal("export", "--weapons", "a.csv", "--bullets", "a.csv", status=USAGE)
        self.arsenal("export", "a.json", "--weapons", "a.json", status=USAGE)
        self.assertIn("empty", self.arsenal("export", "-", "--weapons", "a.csv", status=PROBLEM))
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIn("name a sheet", self.arsenal("export", status=USAGE))


class Import(Case):
    def test_each_way_of_saving_a_sheet_gives_the_same_bullets(self):
        clean = "name,speed,attack.damage,hitscan\nslug,1200.5,25,false\n"
        for text in [
                clean, clean.replace("\n", "\r").rstrip(),
                clean.replace(",", "\t").encode("utf-16"),
                "\ufeffsep=;\r\nName;Speed;Attack.Damage;HITSCAN\r\nslug;1.200,5;25,0;FALSE\r\n;;;",
                'Bullets\n\nhitscan, name ,"speed",attack.damage,\n\n0,slug," 1,200.5",2.5E1,\n',
                "name;speed;attack.damage;hitscan;Notes;#dps\nslug;1\u00a0200,5;25;no;a,b;9\n;;;;c"
        ]:
            self.assertEqual(self.rows(text), {
                "slug": {"speed": 1200.5, "attack": {"damage": 25}, "hitscan": False}}, text)

    def test_three_decimals_need_the_sheet_to_show_its_mark(self):
        for text in "name,speed\na,1.125", "name;speed;drag\na;1,125;0,5", "name;speed\na;1,1250":
            self.assertEqual(self.rows(text)["a"]["speed"], 1.125)
        for text in "name;speed\na;1.125", 'name,speed\na,"1,125"', "name;speed;drag\na;1.125;0,5":
            self.assertIn("could be 1125 or 1.125",
                          self.arsenal("import", "--bullets", "-", given=text, status=PROBLEM))

    def test_lists_and_the_games_own_data_may_be_typed_plainly(self):
        text = ("name;muzzle;modes.0.spinup.gaps;unset;meta.price;meta.code;meta.rare;reload time\n"
                "a;0,0.5,1;0.2, 0.1;reserve, magazine;9,5;007;TRUE;3")
        self.assertEqual(self.rows(text, "weapons")["a"], {
            "muzzle": [0, 0.5, 1], "modes": [{"spinup": {"gaps": [0.2, 0.1]}}], "reload_time": 3,
            "unset": ["reserve", "magazine"], "meta": {"price": 9.5, "code": "007", "rare": True}})

    def test_rows_are_added_to_a_file_and_checked_with_it(self):
        (self.folder / "own.json").write_text('{"bullets": {"dart": {}}, // Ours\n}')
        text = "name,modes.0.bullet\ngun,dart"
        self.assertEqual(
            json.loads(self.arsenal("import", "own.json", "--weapons", "-", given=text)),
            {"bullets": {"dart": {}}, "weapons": {"gun": {"modes": [{"bullet": "dart"}]}}})
        self.assertIn("row 2, column B (modes.0.bullet): ",
                      self.arsenal("import", "--weapons", "-", given=text, status=PROBLEM))

    def test_a_fault_has_its_row_column_and_cause(self):
        for text, fault in {
            "name,damage\na,1": r"row 1, column B \(damage\): .*nearest is `attack.damage`",
            "name,speed,Speed": r"row 1, column C .*earlier column",
            "name,traces.16.radius": r"row 1, column B .*from 0 to 15",
            "NAME,ATTACK.ZONES.HEAD": r"row 1, column B .*letter case",
            ",grow\nname,radius": r"row 1, column B .*`grow.radius`",
            'name,meta,speed\r\n\r\na,"x\r\ny",1\r\nb,,12 m/s': r"row 4, column C .*not a number",
            "name,speed\na,#DIV/0!": r"row 2, column B .*formula",
            "name,speed\na,40,5": r"row 2, column C: the row has 3 cells",
            "name,,speed\na,1,2": r"row 2, column B: .*no name",
            'name,speed\na,"40\nb,2': r"row 2, column B .*never closed",
            "name,hitscan\na,maybe": r"row 2, column B .*true or false",
            "name,count\na,1.5": r"row 2, column B .*whole number",
            "name,range,attack.damage\na,1,1\nb,1,-5": r"row 3, column C \(attack.damage\): .*-5",
            "name,attack.splash.damage\na,1": r"row 2, no column \(attack.splash.radius\)",
            "name,traces.0.radius,traces.1.radius\na,,1": r"row 2, column B .*`traces.0` is empty",
            "name,launch.offset.0\na,1": r"row 2, column B .*\[x, y, z\]",
            'name,attack,attack.heal\na,"{""heal"":1}",2': r"row 2, column C .*same field",
            "name\na\n\na": r"row 4, column A .*row 2 has this name",
            "name,speed\n,1": r"row 2, column A .*no name",
            "name,speed\na,1\nTotal,1": r"row 3, column A .*totals",
            "name\na b": r"row 2, column A .*a name is",
            "name,frame\na,unreal\nb,unity": r"row 3, column B .*one frame",
            "name,attack.type\na,é".encode("cp1252"): r"row 2, column B .*CSV UTF-8",
            b"PK\3\4\x14\0\6\0": "workbook", "": "empty", "speed\n1": "no row has a cell `name`",
            "bullets:\n  a: {}": "this is YAML", "[bullets.a]\nspeed = 1": "this is TOML",
        }.items():
            self.assertRegex(self.arsenal("import", "--bullets", "-", given=text, status=PROBLEM),
                             rf"\Adownrange: -: .*{fault}")


if __name__ == "__main__":
    unittest.main()
