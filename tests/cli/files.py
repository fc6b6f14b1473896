"""Building, and what happens to files when things go wrong."""

import os
import resource
import signal
import subprocess
import time
import unittest

from harness import BPSTEP, SOURCE, Case

FIRST = (SOURCE / "lessons" / "first-step.yaml").read_text()
DIVERGING = FIRST.replace("rate: 0.5", "rate: 50\nactivation: linear\nsteps: 500")
ENDLESS = ["trace", "xor", "--steps", "1-100000000"]


class Files(Case):
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_build_goes_on_past_a_bad_lesson_and_keeps_namesakes_apart(self):
        self.write("a/l.yaml", FIRST)
        self.write("b/L.yaml", FIRST.replace("rate: 0.5", "rate: 0.25"))
        self.write("bad.yaml", "rate: x")
        done = self.bpstep("build", "a/l.yaml", "bad.yaml", "b/L.yaml", "-o", "my out", status=2)
        self.assertIn("bad.yaml:1:1", done.stderr)
        self.assertIn("my out/L-2/", done.stdout)
        self.assertIn("η = 0.5", self.read("my out/l/trace.txt"))
        self.assertIn("η = 0.25", self.read("my out/L-2/trace.txt"))

    def test_the_same_lesson_gives_the_same_bytes(self):
        self.bpstep("build", "mazur", "-o", "one")
        time.sleep(1.1)  # so that a time stamp would differ
        self.bpstep("build", "mazur", "-o", "two", env={"TZ": "Asia/Shanghai"})
        files = [path for path in (self.folder / "one").rglob("*") if path.is_file()]
        self.assertGreaterEqual(len(files), 5)
        for path in files:
            twin = self.folder / "two" / path.relative_to(self.folder / "one")
            self.assertTrue(path.read_bytes() == twin.read_bytes(), path.name)

    def test_divergence_names_the_first_overflow(self):
        self.write("l.yaml", DIVERGING)
        message = self.bpstep("trace", "l.yaml", "-o", "t.csv", status=1).stderr
        self.assertRegex(message, r"diverged: \w+\(.+\) overflowed in step \d+\.")
        self.assertEqual(self.names(), ["l.yaml"])
        step = int(message.split("step ")[1].split(".")[0])
        before = self.bpstep("trace", "l.yaml", "--steps", step - 1, "-f", "csv").stdout
        self.assertNotRegex(before, "inf|nan")
        self.assertEqual(self.bpstep("trace", "l.yaml", "--steps", "all", status=1).stderr, message)

    def test_an_input_is_never_overwritten(self):
        self.write("l.txt", FIRST)
        os.symlink("l.txt", self.folder / "link.txt")
        for name in "l.txt", "./link.txt":
            self.assertIn("is an input", self.bpstep("trace", "l.txt", "-o", name, status=2).stderr)
        self.assertEqual(self.read("l.txt"), FIRST)

    def test_a_link_is_written_through(self):
        self.write("real.txt", "old")
        os.symlink("real.txt", self.folder / "link.txt")
        self.bpstep("trace", "mazur", "-o", "link.txt")
        self.assertIn("net_h1", self.read("real.txt"))

    def test_a_failed_write_keeps_the_old_file(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        self.write("t.md", "old")
        done = self.bpstep("trace", "mazur", "-o", "t.md", status=2, preexec_fn=small_disk,
                           env={"GCOV_PREFIX": str(self.folder / "t.md")})
        self.assertIn("cannot write t.md", done.stderr)
        self.assertEqual((self.names(), self.read("t.md")), (["t.md"], "old"))

    def test_unwritable_places(self):
        self.assertIn("no space", self.bpstep("trace", "mazur", "-o", "/dev/full", status=2).stderr)
        self.assertIn("no such", self.bpstep("trace", "mazur", "-o", "no/t.md", status=2).stderr)
        self.assertIn("folder", self.bpstep("trace", "mazur", "-o", ".", status=2).stderr)
        with open("/dev/full", "w") as full:
            for command in ["trace", "mazur"], ["lessons"], ["--help"], ["new", "2-1"]:
                done = subprocess.run([BPSTEP, *command], stdout=full, stderr=subprocess.DEVNULL)
                self.assertEqual(done.returncode, 2)

    def test_an_interrupt_leaves_no_half_file(self):
        def as_at_a_terminal():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen([BPSTEP, *ENDLESS, "-o", "t.csv"], cwd=self.folder,
                              preexec_fn=as_at_a_terminal) as run:
            while run.poll() is None and not any(p.stat().st_size for p in self.folder.iterdir()):
                time.sleep(0.01)
            run.send_signal(signal.SIGINT)
        self.assertEqual((run.returncode, self.names()), (-signal.SIGINT, []))

    def test_a_closed_pipe_ends_the_run_quietly(self):
        with subprocess.Popen([BPSTEP, *ENDLESS], stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as run:
            run.stdout.readline()
            run.stdout.close()
            self.assertEqual(run.stderr.read(), b"")
        self.assertEqual(run.returncode, -signal.SIGPIPE)

    def test_usage_errors_say_what_to_do(self):
        for arguments, advice in [([], "--help"), (["trcae"], "'trace'"), (["trace"], "LESSON"),
                                  (["trace", "xor", "--rond", "2"], "'--round'"),
                                  (["trace", "xor", "-Z"], "trace --help"),
                                  (["trace", "xor", "--round"], "needs a value"),
                                  (["trace", "xor", "--round", "x"], "whole number"),
                                  (["trace", "xor", "mazur"], "too many"),
                                  (["train", "xor", "--save", "a.md", "-o", "./a.md"], "its own"),
                                  (["trace", "xor", "-o", "t.doc"], "--format"),
                                  (["trace", "xor", "-f", "doc"], "markdown"),
                                  (["trace", "mazr"], "'mazur'"), (["lessons", "mazr"], "'mazur'"),
                                  (["trace", "xor", "--lang", "fr"], "en or zh")]:
            self.assertIn(advice, self.bpstep(*arguments, status=2).stderr)

    def test_a_lesson_can_come_from_a_pipe(self):
        printed = self.bpstep("lessons", "first-step").stdout
        self.assertEqual(printed, FIRST)
        self.assertEqual(self.bpstep("trace", "-", input=printed).stdout,
                         self.bpstep("trace", "first-step").stdout)


unittest.main()
