"""What is in the workbook's zip. tests/outside/workbook.py has LibreOffice calculate it."""

import json
import os
import pty
import subprocess
import unittest
import zipfile

from harness import BPSTEP, HOSTILE, Case, rows
from xlsx import address_of, numbers, read_workbook


def plain_lesson(layers, **keys):
    sample = {"input": [0.5] * layers[0], "target": [1] + [0] * (layers[-1] - 1)}
    return json.dumps({"layers": layers, "rate": 0.1, "samples": [sample], **keys})


class Workbook(Case):
    def book(self, *arguments):
        self.bpstep("trace", *arguments, "-o", "out.xlsx")
        return read_workbook(self.folder / "out.xlsx")

    def places(self, sheet):
        return {address_of(sheet, name): name for name in numbers(sheet)}

    def assert_formula(self, sheet, address, wanted):
        """`wanted` has addresses in braces where the formula has cells."""
        places = self.places(sheet)
        self.assertEqual(sheet[places[address]].formula, wanted.format_map(places))

    def test_cached_results_are_the_trace(self):
        book = self.book("two-steps", "--every-value")
        self.assertEqual(list(book), ["Step 1", "Step 2"])
        for row in rows(self.bpstep("trace", "two-steps", "-f", "csv").stdout):
            sheet = book["Step " + row["step"]]
            nodes = ",".join(filter(None, [row["from"], row["node"]]))
            address = f"{row['quantity']}({nodes})" if nodes else row["quantity"]
            cell = sheet[self.places(sheet)["loss" if address == "loss(o1)" else address]]
            self.assertAlmostEqual(cell.value, float(row["value"]), delta=1e-15)
            self.assertEqual(cell.formula is None, address in ("a(x1)", "a(x2)"))

    def test_formulas_and_their_symbols(self):
        sheet = self.book("two-steps")["Step 1"]
        self.assert_formula(sheet, "z(o1)",
                            "{old_w(bias,o1)}+{old_w(h1,o1)}*{a(h1)}+{old_w(h2,o1)}*{a(h2)}")
        self.assert_formula(sheet, "a(o1)", "1/(1+EXP(-MAX({z(o1)},-700)))")
        self.assert_formula(sheet, "dw(h1,o1)",
                            "{momentum}*{old_dw(h1,o1)}+{rate}*{e(o1)}*{a(h1)}")
        row = self.places(sheet)["slope(h1)"][1:]
        self.assertEqual(sheet["H" + row].value, "= ah1 · (1 − ah1)")

    def test_long_sums_are_over_ranges(self):
        sheet = self.book(self.write("l.yaml", plain_lesson([1000, 2], l2=0.1)))["Step 1"]
        self.assert_formula(sheet, "z(o2)", "{old_w(bias,o2)}+SUMPRODUCT("
                            "{old_w(x1,o2)}:{old_w(x1000,o2)}*{a(x1)}:{a(x1000)})")
        self.assert_formula(sheet, "loss", "{loss(o1)}+{loss(o2)}+{l2}/2*("
                            "SUMSQ({old_w(x1,o1)}:{old_w(x1000,o1)})+"
                            "SUMSQ({old_w(x1,o2)}:{old_w(x1000,o2)}))")

    def test_signs_are_the_notations(self):
        usual = self.book("two-steps")["Step 1"]
        notation = "notation={error: gradient, bias: subtract}"
        sheet = self.book("two-steps", "--set", notation)["Step 1"]
        for address in "e(o1)", "old_w(bias,o1)", "w(bias,o1)":
            self.assertEqual(sheet[self.places(sheet)["−" + address]].value,
                             -usual[self.places(usual)[address]].value)
        self.assert_formula(sheet, "z(o1)",
                            "{old_w(h1,o1)}*{a(h1)}+{old_w(h2,o1)}*{a(h2)}-{−old_w(bias,o1)}")

    def test_steps_are_chained_until_a_gap(self):
        book = self.book("two-steps", "--steps", "1-3,9", "--set", "bias-update=frozen")
        places = self.places(book["Step 1"])
        for step, address, source in [(2, "old_w(h1,o1)", "w(h1,o1)"), (2, "rate", "rate"),
                                      (2, "old_dw(x1,h2)", "dw(x1,h2)"), (3, "a(x2)", "a(x2)"),
                                      (2, "old_w(bias,o1)", "old_w(bias,o1)"),
                                      (3, "target(o1)", "target(o1)")]:
            self.assert_formula(book[f"Step {step}"], address, "'Step 1'!" + places[source])
        self.assertEqual([cell for name, cell in book["Step 9"].items()
                          if name[0] == "C" and cell.formula], [])
        self.assertIn("plain numbers", book["Step 9"]["A3"].value)

    def test_a_shared_bias_has_one_cell(self):
        self.write("l.yaml", plain_lesson([1, 2], **{"bias-update": "shared", "batch": 2}))
        sheet = self.book("l.yaml")["Step 1"]
        self.assertNotIn("old_w(bias,o2)", self.places(sheet))
        self.assert_formula(sheet, "z(o2)", "{old_w(bias,o1)}+{old_w(x1,o2)}*{a(x1)}")

    def test_rounded_working(self):
        sheet = self.book("two-steps", "--round", "3")["Step 1"]
        self.assert_formula(sheet, "slope(h1)", "ROUND(ROUND({a(h1)}*(1-{a(h1)}),14),3)")
        self.assertEqual(sheet[self.places(sheet)["a(h1)"]].value, 0.622)

    def test_chinese(self):
        book = self.book("two-steps", "--lang", "zh")
        self.assertEqual(book["第 1 步"]["A1"].value, "带动量的两步训练")
        self.assertRegex(book["第 2 步"][self.places(book["第 2 步"])["rate"]].formula, "^'第 1 步'!C")

    def test_text_stays_text(self):
        for title in HOSTILE, "=1+1", "<r><t>x</t></r>", "<r>&</r>", "_x0041_x0042_":
            lesson = json.loads(plain_lesson([1, 1], title=title))
            lesson["layers"] = [["=A1"], {"nodes": ["<b>&"]}]
            sheet = self.book(self.write("l.yaml", json.dumps(lesson)))["Step 1"]
            self.assertEqual(sheet["A1"], (title, None))
            self.assertEqual(sheet["B" + self.places(sheet)["a(=A1)"][1:]], ("=A1", None))
            self.assertEqual(sheet["F" + self.places(sheet)["z(<b>&)"][1:]], ("z<b>&", None))

    def test_the_bytes_depend_on_the_lesson_alone(self):
        self.book("mazur")
        piped = subprocess.run([BPSTEP, "trace", "mazur", "-f", "xlsx"], capture_output=True,
                               env={**os.environ, "TZ": "Asia/Tokyo", "TMPDIR": str(self.folder)})
        self.assertEqual(piped.stdout, (self.folder / "out.xlsx").read_bytes())
        self.assertEqual(os.listdir(self.folder), ["out.xlsx"])
        with zipfile.ZipFile(self.folder / "out.xlsx") as archive:
            self.assertEqual({item.date_time[0] for item in archive.infolist()}, {1980})
            self.assertIn(b">2000-01-01T00:00:00Z<", archive.read("docProps/core.xml"))

    def test_a_wide_softmax_keeps_to_255_arguments(self):
        lesson = json.loads(plain_lesson([1, 256], loss="cross-entropy", activation="softmax"))
        sheet = self.book(self.write("l.yaml", json.dumps(lesson)))["Step 1"]
        self.assertIn("MAX(MAX(", sheet[self.places(sheet)["loss(o1)"]].formula)

    def test_a_large_workbook_has_flat_symbols(self):
        sheet = self.book("two-steps", "--steps", "1-120")["Step 120"]
        self.assertEqual(sheet["F" + self.places(sheet)["z(h1)"][1:]].value, "z_h1")

    def test_refusals_leave_the_old_file(self):
        self.write("out.xlsx", "old")
        for layers, steps, cause in [([1, 1, 900], "1", "formula of e(h1) is longer than the 8192"),
                                     ([300, 300, 2], "1", "at least 181502 values"),
                                     ([200, 200, 2], "1", "100000 values"),
                                     ([1, 1], "1-1001", "1000 steps")]:
            done = self.bpstep("trace", self.write("l.yaml", plain_lesson(layers)),
                               "--steps", steps, "-o", "out.xlsx", status=2)
            self.assertIn(cause, done.stderr)
        done = self.bpstep("trace", "mazur", "-o", "out.xlsx", env={"TMPDIR": "absent"}, status=2)
        self.assertIn("together in absent", done.stderr)
        self.assertEqual(self.read("out.xlsx"), "old")

    def test_a_terminal_gets_no_zip(self):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        done = subprocess.run([BPSTEP, "trace", "mazur", "-f", "xlsx"], stdout=ends[1],
                              stderr=subprocess.PIPE, timeout=60)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"-o lesson.xlsx", done.stderr)

    def test_build_has_it_where_it_fits(self):
        wide = self.write("wide.yaml", plain_lesson([1, 1, 900]))
        done = self.bpstep("build", "first-step", wide)
        self.assertEqual(list(read_workbook(self.folder / "out/first-step/trace.xlsx")), ["Step 1"])
        self.assertIn("wide/trace.xlsx is left out", done.stderr)
        self.assertTrue((self.folder / "out/wide/trace.csv").exists())


unittest.main()
