"""bpstep train: its figures, variants, saving, predicting and stopping."""

import json
import math
import re
import signal
import subprocess
import time
import unittest

from harness import BPSTEP, HOSTILE, SOURCE
from training import TrainingCase

# The outputs equal the inputs and never change, so every figure can be worked by hand.
MIRROR = """layers: [2, {nodes: 2, activation: linear, weights: {x1: [1, 0], x2: [0, 1]}}]
rate: 0
samples:
"""
IRIS = (SOURCE / "lessons" / "iris.csv").read_text()


def ticks_of(job):
    """The processor time that it has had, which a busy machine does not stretch."""
    with open(f"/proc/{job.pid}/stat") as stat:
        return int(stat.read().rsplit(")", 1)[1].split()[11])


def heed_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Train(TrainingCase):
    def mirror(self, *samples):
        return self.write("l.yaml", MIRROR + "".join(f"- {{input: {input}, target: {target}}}\n"
                                                     for input, target in samples))

    def test_regression(self):
        lesson = self.mirror(([1, 0], [2, 0]), ([7, 3], [4, 3]))
        figures = self.figures(lesson)
        self.assertEqual(self.figure(figures, "loss"), (0.5 + 4.5) / 2)
        self.assertEqual(self.figure(figures, "rmse"), math.sqrt(10 / 4))
        self.assertEqual([self.figure(figures, name, of="o1") for name in ("rmse", "mae", "r2")],
                         [math.sqrt(5), 2, 1 - 10 / 2])
        gradients = {row["value"] for row in figures if row["measure"] == "gradient"}
        self.assertEqual(gradients, {str((1 / 4 + 30 / 4) / 2)})
        self.assertRegex(self.bpstep("train", lesson).stdout, r"o1 +2.2361 +2.0000 +−4.0000")

    def test_classes(self):
        lesson = self.mirror(([1, 0], [1, 0]), ([0, 1], [1, 0]), ([0, 1], [0, 1]),
                             ([0.1, 0.2], [0, 1]))
        figures = self.figures(lesson)
        self.assertEqual([self.figure(figures, "confusion", of=true, to=predicted)
                          for true in ("o1", "o2") for predicted in ("o1", "o2")], [1, 1, 0, 2])
        self.assertEqual(self.figure(figures, "accuracy"), 0.75)
        self.assertEqual(self.figure(figures, "precision", of="o2"), 2 / 3)
        self.assertEqual(self.figure(figures, "recall", of="o1"), 0.5)
        self.assertRegex(self.bpstep("train", lesson).stdout, r"75.0%[\s\S]*o1 +1 +1\n +o2 +0 +2")

    def test_labels(self):
        figures = self.figures(self.mirror(([0.5, 0.6], [1, 1]), ([0.9, 0.4], [0, 0])))
        self.assertEqual([self.figure(figures, "accuracy", of=of) for of in ("", "o1", "o2")],
                         [0.5, 0.5, 1])
        signed = self.mirror(([0.1, 0.2], [1, 1]), ([-0.1, -0.4], [-1, -1]))
        self.assertEqual(self.figure(self.figures(signed), "accuracy"), 1)
        self.assertEqual(self.figure(self.figures(signed, "--set", "cut=0.15"), "accuracy"), 0.5)

    def test_json_and_csv_agree_and_text_stays_text(self):
        variants = json.dumps([{"label": HOSTILE, "rate": 1}, {"rate": 2, "layers": [2, 3, 1]}])
        arguments = ("xor", "--set", f"compare={variants}", "--set", "epochs=3")
        runs = json.loads(self.bpstep("train", *arguments, "-f", "json").stdout)["runs"]
        self.assertEqual([run["variant"] for run in runs], [HOSTILE, "rate 2, layers [2, 3, 1]"])
        self.assertEqual([(run["variant"], figure["value"]) for run in runs
                          for figure in run["figures"]],
                         [(row["variant"], float(row["value"]) if row["value"] else None)
                          for row in self.figures(*arguments)])
        self.bpstep("train", *arguments, "-o", "report.md")
        self.assertRegex(self.read("report.md"), r"\| Variant +\|")

    def test_a_variant_is_the_lesson_with_its_keys_set(self):
        both = self.figures("iris", "--set", "compare={seed: [3, 4]}", "--set", "epochs=5")
        alone = self.figures("iris", "--set", "seed=4", "--set", "epochs=5")
        self.assertEqual([row["value"] for row in both if row["variant"] == "seed 4"],
                         [row["value"] for row in alone])

    def test_faulty_keys(self):
        for assignment, message in [
            ("compare={rate: [1]}", "lists 2 to 8 variants"),
            ("compare={rate: [1, fast]}", "'fast' is not a number"),
            ("plots=[fit]", "needs 'task: regression'"),
            ("plots=[{weights: 'w(x1,o1)'}]", "not a weight"),
            ("plots=[{activations: x1}]", "not a hidden or output node"),
            ("plots=[{loss: 1}]", "take a detail"),
            ("data={file: d.csv}", "not both"),
        ]:
            done = self.bpstep("train", "xor", "--set", assignment, status=2)
            self.assertIn(message, done.stderr)

    def test_divergence(self):
        wild = ("linear-layers", "--set", "rate=9")
        done = self.bpstep("train", *wild, "--save", "s.yaml", status=1)
        self.assertEqual(done.stderr, self.bpstep("trace", *wild, status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
        done = self.bpstep("train", "linear-layers", "--set", "compare={rate: [9, 0.2]}", status=1)
        self.assertRegex(done.stdout, r"rate 9 · The run diverged[\s\S]*rate 0.2 +4000 +0.125")

    def test_divergence_of_a_batch_too_large_to_record(self):
        done = self.bpstep("train", "iris", "--set", "layers=[4, 500, 500, 3]", "--set",
                           "batch=105", "--set", "activation=linear", "--set", "rate=1e200",
                           status=1)
        self.assertIn("diverged by step", done.stderr)

    def test_variants_read_data_from_the_lessons_folder(self):
        self.write("in/few.csv", "1,0\n")
        self.write("in/more.csv", "1,0\n2,1\n")
        lesson = self.write("in/l.yaml", "layers: [1, 1]\nrate: 1\ndata: {file: few.csv}\n"
                                         "compare: {data.file: [few.csv, more.csv]}")
        self.assertEqual([row["value"] for row in self.figures(lesson)
                          if row["measure"] == "samples"], ["1", "2"])

    def test_a_header_of_numbers_is_never_predicted_for(self):
        self.write("d.csv", "2023,2024,y\n0,1,1\n1,0,0\n")
        self.write("l.yaml", "layers: [2, 1]\nrate: 1\ndata: {file: d.csv, header: true}")
        self.bpstep("train", "l.yaml", "--save", "s.yaml")
        self.assertEqual(self.predictions("s.yaml", self.write("new.csv", "2024,2023\n5,7\n")),
                         self.predictions("s.yaml", "7,5"))

    def test_any_step_of_a_run_is_traced_with_the_same_numbers(self):
        for steps, batch in ((1, 1), (4321, 1), (777, 8)):
            options = ("--set", f"batch={batch}")
            self.bpstep("train", "iris", *options, "--set", f"steps={steps}", "--save", "s.yaml",
                        "--force")
            traced = self.traced("iris", steps, *options)
            reloaded = self.traced("s.yaml", 1, "--set", "rate=0")
            weights = [key for key in traced if key[0] == "w"]
            self.assertEqual(len(weights), 51)
            self.assertEqual([reloaded[key] for key in weights], [traced[key] for key in weights])

    def test_a_late_step_is_checked_and_drawn_with_the_same_numbers(self):
        self.bpstep("train", "xor", "--set", "steps=4321", "--save", "s.yaml")
        weight = float(re.search(r"h2: \[(.+)\]", self.read("s.yaml"))[1])
        for value, status in ((weight, 0), (weight + 1e-6, 1)):
            self.write("sheet.txt", f"Step 4321\nw(h2,o1) = {value:.10f}\n")
            self.bpstep("check", "xor", "sheet.txt", status=status)
        drawn = self.bpstep("draw", "xor", "--steps", 4321, "--at", "w(h2,o1)", "-f", "dot",
                            "--decimals", 8).stdout
        self.assertIn(f"{weight:.8f}", drawn)

    def test_build_writes_the_report(self):
        self.bpstep("build", "linear-layers", "--set", "epochs=5")
        self.assertIn("this one matrix", self.read("out/linear-layers/training.md"))

    def test_a_saved_network_works_anywhere_and_without_its_data(self):
        self.write("a/iris.csv", IRIS)
        self.write("a/l.yaml", self.bpstep("lessons", "iris").stdout)
        self.write("new.csv", "note;petal width;Sepal Length;sepal width;petal length\n"
                              "x;0,2;5,1;3,5;1,4\ny;2,5;6,3;3,3;6\n")
        (self.folder / "b").mkdir()
        report = self.figures("a/l.yaml", "--save", "b/s.yaml")
        expected = self.predictions("a/l.yaml", "5.1,3.5,1.4,0.2", "6,3; 3,3; 6; 2,5")
        self.assertEqual([row["prediction"] for row in expected], ["setosa", "virginica"])
        (self.folder / "b/s.yaml").rename(self.folder / "s.yaml")
        self.assertEqual(self.figure(self.figures("s.yaml"), "loss", "held-out"),
                         self.figure(report, "loss", "held-out"))
        self.bpstep("train", "s.yaml", "--set", "steps=5", "--save", "further.yaml")
        self.assertIn("saved after step 10505", self.bpstep("train", "further.yaml").stdout)
        (self.folder / "a/iris.csv").unlink()
        self.assertEqual(self.predictions("s.yaml", "new.csv"), expected)
        text = self.bpstep("train", "s.yaml", "--predict", "new.csv", "-f", "json").stdout
        self.assertEqual(json.loads(text)["predictions"][1]["output"][2],
                         float(expected[1]["virginica"]))

    def test_a_regression_answers_in_the_datas_own_units(self):
        self.write("d.csv", "area,price\n" + "".join(f"{k},{900 * k + 5000}\n" for k in range(50)))
        self.write("l.yaml", "layers: [1, 1]\nactivation: linear\nrate: 0.1\nepochs: 20\n"
                             "data: {file: d.csv, scale: standard, test: 0.2}")
        self.bpstep("train", "l.yaml", "--save", "s.yaml")
        self.assertIn("file: d.csv", self.read("s.yaml"))
        [row] = self.predictions("s.yaml", "100")
        self.assertAlmostEqual(float(row["price"]), 95000, places=3)

    def test_inputs_that_do_not_fit(self):
        for source, message in [
            ("1,2,3", "a number for each input"),
            ("nowhere.csv", "is neither"),
            (self.write("short.csv", "1,2,3\n"), "columns number 3"),
            (self.write("other.csv", "a,b,c,d\n1,2,3,4\n"), "name the column 'sepal length'"),
        ]:
            done = self.bpstep("train", "iris", "--predict", source, status=2)
            self.assertIn(message, done.stderr)

    def test_nothing_is_saved_over_an_input(self):
        files = {"iris.csv": IRIS, "l.yaml": self.bpstep("lessons", "iris").stdout, "new.csv": IRIS}
        for name, content in files.items():
            self.write(name, content)
        for name in files:
            self.bpstep("train", "l.yaml", "--predict", "new.csv", "--save", name, "--force",
                        status=2)
        self.bpstep("train", "l.yaml", "--save", "new.csv", status=2)
        self.bpstep("train", "l.yaml", "--save", "s.txt", "-o", "./s.txt", status=2)
        self.bpstep("train", "l.yaml", "--save", "s.yaml")
        self.bpstep("train", "s.yaml", "--predict", "new.csv", "-o", "iris.csv", status=2)
        self.assertEqual({name: self.read(name) for name in files}, files)

    def test_ctrl_c_keeps_the_results_so_far(self):
        command = [BPSTEP, "train", "xor", "--set", "steps=1e9", "--save", "s.yaml", "-f", "json"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True,
                              stderr=subprocess.PIPE, preexec_fn=heed_interrupts) as job:
            while not any(self.folder.iterdir()) and job.poll() is None:
                time.sleep(0.01)
            begun = ticks_of(job)
            while job.poll() is None and ticks_of(job) < begun + 5:
                time.sleep(0.01)
            job.send_signal(signal.SIGINT)
            output, messages = job.communicate()
        [run] = json.loads(output)["runs"]
        self.assertEqual((job.returncode, run["end"]), (0, "stopped"))
        self.assertIn("Interrupted", messages)
        as_long = ("--set", f"steps={run['steps']}")
        self.assertEqual(self.predictions("s.yaml", "0,1"),
                         self.predictions("xor", "0,1", settings=as_long))


unittest.main()
