"""bpstep replaces only what it wrote, and leaves nothing stale."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import time
import unittest
import zipfile

from harness import BPSTEP, DATA, SOURCE, Case

FIRST = (SOURCE / "lessons" / "first-step.yaml").read_text()
XOR = (SOURCE / "lessons" / "xor.yaml").read_text()
SHEET = "z_h1 = 0.86\na_h1 = 0.7027\n"


class OneFile(Case):
    def assert_kept(self, name, content, *command):
        before = (self.folder / self.write(name, content)).read_bytes()
        self.assertIn("--force", self.bpstep(*command, status=2).stderr)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_typed_sheets_and_lessons_are_kept(self):
        typed = [path.read_bytes() for path in DATA.glob("sheets/*/*")
                 if "expected" not in path.name]
        typed += [SHEET, SHEET.encode("utf-16"), "误差 e_h1 = 0.02\n".encode("gbk"), "my_own = 0.5\n",
                  "Activation function: sigmoid\nLoss function: squared\n" + SHEET,
                  "step,sample,quantity,from,node,value\n1,1,z,,h1,0.86\n",
                  FIRST, "Layers: [2, 2\n", json.dumps({"layers": [2, 1], "rate": 1}, indent=2)]
        self.write("b.txt", SHEET)
        for content in typed:
            with self.subTest(content[:40]):
                self.assert_kept("a.txt", content, "check", "first-step", "-o", "a.txt", "b.txt")

    def test_every_command_keeps_them_unless_forced(self):
        self.write("b.txt", SHEET)
        for command in [["trace", "xor", "-o"], ["draw", "xor", "-o"], ["slides", "mazur", "-o"],
                        ["plot", "xor", "-o"], ["train", "xor", "--plot"],
                        ["check", "first-step", "b.txt", "--draw"],
                        ["train", "xor", "-f", "text", "-o"], ["new", "2-1", "-o"]]:
            with self.subTest(command):
                self.assert_kept("mine.tex", SHEET, *command, "mine.tex")
                self.bpstep(*command, "mine.tex", "--force")
                self.assertNotEqual(self.read("mine.tex"), SHEET)

    def test_a_workbook_that_someone_saved_is_kept(self):
        self.bpstep("trace", "mazur", "-o", "t.xlsx")
        with zipfile.ZipFile(self.folder / "t.xlsx") as ours:
            with zipfile.ZipFile(self.folder / "saved.xlsx", "w", zipfile.ZIP_DEFLATED) as saved:
                for name in ours.namelist():
                    saved.writestr(name, ours.read(name))
        self.assert_kept("t.xlsx", (self.folder / "saved.xlsx").read_bytes(),
                         "trace", "mazur", "-o", "t.xlsx")

    def test_its_own_output_is_replaced_wherever_it_was_written(self):
        self.write("b.txt", SHEET)
        self.write("l.yaml", XOR.replace("notes:", "names: {w9: 'w(h1,o1)'}\nnotes:"))
        for language in "en", "zh":
            for command, endings in [
                    (["trace", "l.yaml"], "txt md tex csv json html xlsx pdf"),
                    (["trace", "mazur", "--matrix", "--fragment", "--round", 3], "txt md tex csv"),
                    (["trace", "iris", "--steps", 7], "txt csv"),
                    (["check", "first-step", "b.txt"], "txt md csv json"),
                    (["check", "first-step", "b.txt", "b.txt", "--hint"], "txt md"),
                    (["train", "momentum", "--set", "notes=x = 0.5"], "txt md csv json"),
                    (["train", "xor", "--predict", "0,1"], "txt md csv json"),
                    (["draw", "mazur"], "dot svg tex png"),
                    (["slides", "single-layer"], "tex pptx")]:
                for ending in endings.split():
                    with self.subTest(language, command=command, ending=ending):
                        self.bpstep(*command, "--lang", language, "-o", f"first.{ending}")
                        shutil.copyfile(self.folder / f"first.{ending}", self.folder / "copy.txt")
                        self.bpstep("trace", "first-step", "-o", "copy.txt")


class Folders(Case):
    def files(self, folder):
        return {str(path.relative_to(self.folder / folder)): path.read_bytes()
                for path in (self.folder / folder).rglob("*") if path.is_file()}

    def exercise(self, folder, count, seed, *options, **keywords):
        return self.bpstep("exercise", "first-step", "-n", count, "--seed", seed, "-o", folder,
                           *options, **keywords)

    def test_build_keeps_what_is_not_its_own(self):
        self.write("week.yaml", FIRST)
        for name in "week/slides.pdf", "index.html":
            self.write(name, "mine")
            self.assertRegex(self.bpstep("build", "week.yaml", "-o", ".", status=2).stderr,
                             f"{name}.*--force")
            self.assertEqual(self.read(name), "mine")
            (self.folder / name).unlink()
        self.write("week/notes.txt", "mine")
        self.assertEqual(self.bpstep("build", "week.yaml", "-o", ".", "--set", "rate=1").stderr, "")
        self.assertNotIn("notes.txt", self.read("index.html"))
        self.write("week/trace.md", "edited")
        before = self.files("week")
        self.bpstep("build", "week.yaml", "-o", ".", status=2)
        self.assertEqual(self.files("week"), before)
        self.bpstep("build", "week.yaml", "-o", ".", "--force")
        self.assertIn("η = 0.5", self.read("week/trace.txt"))
        self.assertEqual(self.read("week/notes.txt"), "mine")
        for line in self.read("week/.bpstep-build.sha256").splitlines():
            digest, name = line.split("  ")
            self.assertEqual(hashlib.sha256(self.files("week")[name]).hexdigest(), digest)

    def test_a_changed_lesson_leaves_nothing_stale(self):
        self.bpstep("build", self.write("l.yaml", XOR), "--set", "plots=[loss, regions]")
        self.write("out/l/plot-loss.svg", "edited")
        self.write("l.yaml", FIRST)
        self.assertRegex(self.bpstep("build", "l.yaml").stderr, "plot-loss.svg.*--force")
        self.bpstep("build", "l.yaml", "-o", "fresh")
        self.assertEqual(set(self.files("out")) - set(self.files("fresh")), {"l/plot-loss.svg"})
        self.assertNotRegex(self.read("out/index.html"), r"plot-|training\.md")
        self.bpstep("build", "l.yaml", "--force")
        self.assertEqual(self.files("out"), self.files("fresh"))

    def test_a_shorter_deck_leaves_no_later_frames(self):
        self.bpstep("slides", "first-step", "-f", "svg", "-o", "a")
        for folder in "a", "b":
            self.bpstep("slides", "first-step", "-f", "svg", "-o", folder, "--by", "phase")
        self.assertEqual(self.files("a"), self.files("b"))

    def test_a_record_removes_nothing_outside_its_folder(self):
        digest = hashlib.sha256(b"mine").hexdigest()
        self.write("mine.txt", "mine")
        self.write("a/.bpstep-svg.sha256", f"{digest}  ../mine.txt\n{digest}  up/mine.txt\n")
        self.write("a/.bpstep-new/plan", "-1 ../mine.txt\n-1 up/mine.txt\n")
        os.symlink("..", self.folder / "a/up")
        self.bpstep("slides", "single-layer", "-f", "svg", "-o", "a", "--force")
        self.assertEqual(self.read("mine.txt"), "mine")

    def test_mark_keeps_a_summary_of_ones_own(self):
        self.exercise("hw", 1, 1)
        self.write("m/summary.md", "mine")
        self.assertIn("--force",
                      self.bpstep("mark", "hw", "hw/handouts", "-o", "m", status=2).stderr)
        self.assertEqual(self.files("m"), {"summary.md": b"mine"})

    def test_a_forced_exercise_is_as_a_fresh_one(self):
        self.exercise("hw", 3, 1)
        self.exercise("hw", 2, 5, "--force")
        self.exercise("fresh", 2, 5)
        self.assertEqual(self.files("hw"), self.files("fresh"))

    def start(self, seed, count):
        return subprocess.Popen(
            [BPSTEP, "exercise", "first-step", "-n", str(count), "--seed", str(seed), "-o", "hw",
             "--force"], cwd=self.folder, stdout=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def test_two_runs_at_once_leave_one_of_them_whole(self):
        runs = [self.start(seed, 8) for seed in (2, 3)]
        self.assertEqual([run.wait() for run in runs], [0, 0])
        self.exercise("fresh", 8, self.read("hw/exercise.yaml").split()[3])
        self.assertEqual(self.files("hw"), self.files("fresh"))

    def test_an_interrupted_run_changes_nothing(self):
        self.exercise("hw", 2, 1)
        before = self.files("hw")
        for stop in signal.SIGINT, signal.SIGKILL:
            with self.start(2, 5000) as run:
                while run.poll() is None and len(list(self.folder.glob("hw/.bpstep-new/*"))) < 9:
                    time.sleep(0.01)
                run.send_signal(stop)
            self.assertEqual(run.returncode, -stop)
            if stop == signal.SIGKILL:
                self.exercise("hw", 2, 1)
            self.assertEqual(self.files("hw"), before)

    def test_a_run_that_died_among_its_moves_is_finished(self):
        self.exercise("hw", 2, 1)
        self.exercise("fresh", 2, 2)
        new = self.files("fresh")
        for number, (name, content) in enumerate(new.items()):
            self.write(f"hw/{name}" if number < 3 else f"hw/.bpstep-new/{number:08}", content)
        self.write("hw/.bpstep-new/plan", "".join(f"{k} {name}\n" for k, name in enumerate(new)))
        self.bpstep("mark", "hw", "fresh/handouts", "-o", "m", status=1)
        self.assertEqual(self.files("hw"), new)


unittest.main()
