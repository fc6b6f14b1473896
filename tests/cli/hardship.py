"""Hard conditions: little memory or disk, odd names and files, and degenerate networks."""

import json
import os
import resource
import subprocess
import unittest
from pathlib import Path

from harness import BPSTEP, HOSTILE, Case

SMALL = {"layers": [2, 2, 1], "rate": 0.5, "samples": [{"input": [1, 0.5], "target": [1]}]}
TABLE = "a,b,c\n1,2,0\n2,1,1\n"
ON_DATA = "{layers: [2, 2, 1], rate: 0.5, data: {file: d.csv}}"
GBK_NAME = os.fsdecode("张三".encode("gbk"))  # as a zip from Windows unpacks


class Hardship(Case):
    def lesson(self, **keys):
        return self.write("l.yaml", json.dumps({**SMALL, **keys}))

    def peak_memory(self, *arguments):
        """In kilobytes. A sanitizer is told not to hold on to what was freed."""
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        with subprocess.Popen([BPSTEP, *arguments], cwd=self.folder, stdout=subprocess.DEVNULL,
                              env={**os.environ, "ASAN_OPTIONS": options}) as run:
            _, status, usage = os.wait4(run.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss

    def test_a_large_batch_is_not_held_whole(self):
        for form in "text", "html":
            peaks = [self.peak_memory("trace", "-f", form,
                                      self.lesson(samples=SMALL["samples"] * count, batch=count))
                     for count in (20, 600)]
            self.assertLess(peaks[1] - peaks[0], 20000, form)

    def test_many_steps_take_no_more_memory(self):
        for form in "markdown", "json":
            peaks = [self.peak_memory("trace", "xor", "-f", form, "--steps", steps)
                     for steps in ("1-10", "1-500")]
            self.assertLess(peaks[1] - peaks[0], 10000, form)

    def test_running_out_of_memory_is_said_and_leaves_no_file(self):
        def little_memory():
            resource.setrlimit(resource.RLIMIT_DATA, (150 << 20, 150 << 20))
        cap = {"preexec_fn": little_memory}
        if b"__asan_init" in Path(BPSTEP).read_bytes():  # which cannot start under that limit
            cap = {"env": {"ASAN_OPTIONS": "allocator_may_return_null=1:max_allocation_size_mb=99"}}
        done = self.bpstep("trace", self.lesson(layers=[2, 1900, 1900, 1]), "-o", "t.csv",
                           status=2, **cap)
        self.assertIn("out of memory", done.stderr)
        self.assertEqual(os.listdir(self.folder), ["l.yaml"])

    def test_too_much_to_spell_out_is_refused(self):
        for layers, activation in ([2, 400, 400, 1], "tanh"), ([2, 800, 1], "softmax"):
            layers[1] = {"nodes": layers[1], "activation": activation}
            done = self.bpstep("trace", self.lesson(layers=layers), "--all", status=2)
            self.assertIn("Leave out --all", done.stderr)
            self.assertEqual(done.stdout, "")

    def test_an_endless_gradient_check_is_refused(self):
        lesson = self.lesson(layers=[2, 400, 400, 1])
        for form in "csv", "json":
            done = self.bpstep("trace", lesson, "--gradient-check", "-f", form, status=2)
            self.assertIn("too long", done.stderr)
            self.assertEqual(done.stdout, "")

    def test_a_table_that_is_left_out_does_not_stay_from_an_earlier_build(self):
        self.bpstep("build", self.lesson())
        done = self.bpstep("build", self.lesson(samples=SMALL["samples"] * 700, batch=700))
        self.assertIn("trace.pdf is left out", done.stderr)
        self.assertFalse((self.folder / "out/l/trace.pdf").exists())

    def test_input_past_a_limit_is_refused(self):
        self.assertIn("'notes'", self.bpstep("trace", self.lesson(title="层" * 5001),
                                             status=2).stderr)
        self.write("rows.csv", "1,2\n" * 600)
        predict = "train", self.lesson(layers=[2, 4096], samples=[
            {"input": [1, 2], "target": [1] * 4096}]), "--predict", "rows.csv"
        self.assertIn("Write CSV", self.bpstep(*predict, status=2).stderr)
        self.write("rows.csv", "1,2\n" * 200001)
        self.lesson()
        self.assertEqual(self.bpstep(*predict, "-f", "csv").stdout.count("\n"), 200002)

    def test_a_disk_that_fills_leaves_no_damaged_file(self):
        for name, command in [("a.xlsx", ["trace", "3-4-2"]), ("a.png", ["draw", "xor"]),
                              ("a.pptx", ["slides", "first-step", "--by", "phase"]),
                              ("a.pdf", ["slides", "first-step", "--by", "phase"])]:
            for room in 2000, 16000:
                def small_disk():
                    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
                self.write(name, "old")
                self.bpstep(*command, "-o", name, status=2, preexec_fn=small_disk,
                            env={"GCOV_PREFIX": str(self.folder / name)})
                self.assertEqual(self.read(name), "old")
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_no_command_writes_over_a_sheet_that_was_handed_out(self):
        for name, language in ("a.txt", "en"), ("b.txt", "zh"), ("c.csv", "en"):
            self.bpstep("trace", "mazur", "--blank", "--lang", language, "-o", name)
            sheet = self.read(name)
            for command in "trace", "train":
                done = self.bpstep(command, "mazur", "-o", name, status=2)
                self.assertIn("an answer sheet", done.stderr)
            self.assertEqual(self.read(name), sheet)
            self.bpstep("trace", "mazur", "-o", name, "--force")
            self.bpstep("trace", "mazur", "-o", name)

    def test_an_empty_option_is_refused(self):
        self.assertIn("empty", self.bpstep("build", "mazur", "-o", "", status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_pasted_table_loses_its_code_fence(self):
        self.write("t.yaml", ON_DATA)
        self.write("d.csv", TABLE)
        clean = self.bpstep("train", "t.yaml").stdout
        self.write("d.csv", f"```csv\n{TABLE}```\n")
        self.assertEqual(self.bpstep("train", "t.yaml").stdout, clean)
        self.write("class.csv", "```csv\nid,name\n7,First Student\n```\n")
        self.bpstep("exercise", "first-step", "--roster", "class.csv", "-o", "set")
        self.assertEqual(sorted(os.listdir(self.folder / "set" / "keys")), ["7.pdf", "7.yaml"])

    def test_a_saved_lesson_can_find_its_data(self):
        self.write(f"{GBK_NAME}/d.csv", TABLE)
        lesson = self.write(f"{GBK_NAME}/t.yaml", ON_DATA)
        self.assertIn("UTF-8", self.bpstep("train", lesson, "--save", "s.yaml", status=2).stderr)
        self.assertFalse((self.folder / "s.yaml").exists())
        self.bpstep("train", lesson, "--save", f"{GBK_NAME}/s.yaml")
        self.bpstep("train", f"{GBK_NAME}/s.yaml")

    def test_a_file_name_that_is_not_utf8_spoils_no_report(self):
        self.bpstep("exercise", "first-step", "--count", 1, "-o", "set")
        filled = self.read("set/handouts/s001.txt").replace("= \n", "= 0.1234\n")
        sheets = [self.write(f"in/{GBK_NAME}{copy}.txt", filled) for copy in (1, 2)]
        for form in "text", "markdown", "csv", "json":
            self.bpstep("check", "first-step", *sheets, "-f", form, "-o", "report", status=1)
            self.assertIn("\ufffd", self.read("report"))
        self.bpstep("mark", "set", "in", "-o", "marked", status=1)
        self.assertIn("\ufffd", self.read("marked/grades.csv"))

    def test_degenerate_networks(self):
        no_edges = [["x", "y"], {"nodes": ["o"], "weights": {"o": [None, None]}}]
        for keys in [{"layers": [1, 1], "samples": [{"input": [1], "target": [0]}]},
                     {"layers": no_edges, "decimals": 0},
                     {"rate": 0, "decimals": 15, "title": HOSTILE},
                     {"samples": [{"input": [1.7e308, 5e-324], "target": [1]}], "init": [0, 0.5]}]:
            lesson = self.lesson(**keys)
            self.assertEqual(self.bpstep("build", lesson, "--set", "plots=[loss]").stderr, "")
            for name in "trace.txt", "trace.json", "diagram.svg", "training.md":
                self.assertNotRegex(self.read(f"out/l/{name}"), r"\b(nan|inf)\b|\(null\)")
            self.bpstep("check", lesson, "out/l/trace.csv", "--strict")


unittest.main()
