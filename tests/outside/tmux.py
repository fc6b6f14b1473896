"""The stepper inside tmux, judged by what is on the screen."""

import re
import shlex
import time
import unittest

from harness import BPSTEP, DATA, Case, rows

CHINESE = """
title: 身高与体重
layers: [[身高, 体重], {nodes: [甲, 乙]}, {nodes: [结果]}]
rate: 0.5
samples: [{input: [1.7, 0.6], target: [1]}]
"""

# The address and the result of the value on show.
WORKING = re.compile(r"─ (\S+) ─$.*= (-?\d+\.\d+) *\n *Operand", re.MULTILINE | re.DOTALL)


class Tmux(Case):
    def tmux(self, *arguments):
        return self.tool("tmux", "-u", "-S", self.folder / "socket", "-f", "/dev/null", *arguments,
                         env={"LC_ALL": "C.UTF-8", "SHELL": "/bin/sh"}).stdout

    def start(self, *arguments):
        command = shlex.join(["env", "-u", "LINES", "-u", "COLUMNS", "LC_ALL=C", BPSTEP, "step",
                              *map(str, arguments)])
        self.tmux("new-session", "-d", "-x", 80, "-y", 24,
                  f"echo before; {command}; echo status $?; cat")
        self.addCleanup(self.tmux, "kill-server")

    def see(self, keys, *texts, until=lambda screen: True):
        """Presses the keys, and returns the screen once it shows all that is expected of it.
        Until then it may be partly the screen before."""
        if keys:
            self.tmux("send-keys", *keys.split())
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            screen = self.tmux("capture-pane", "-p")
            if all(text in screen for text in texts) and until(screen):
                return screen
            time.sleep(0.03)
        self.fail(f"What was expected, with {texts}, never showed in\n{screen}")

    def test_a_whole_step(self):
        folder = DATA / "reference" / "2-2-1"
        expected, shown = {}, set()
        for row in rows((folder / "expected.csv").read_text()):
            nodes = ",".join(filter(None, [row["from"], row["node"]]))
            if row["step"] == "1":
                expected[row["quantity"] + (f"({nodes})" if nodes else "")] = float(row["value"])
        self.start(folder / "lesson.yaml", "--decimals", 6)

        def is_next(screen):
            match = WORKING.search(screen.replace("−", "-"))
            if not match or match[1] in shown:
                return False
            address, value = match[1], float(match[2])
            if abs(value - expected.get(address, value)) > 5.1e-7:
                return False
            shown.add(address)
            return True

        for count in range(1, 32):
            self.see("Right" if count > 1 else "", f" {count}/31", "q quit", until=is_next)
        self.assertEqual((len(expected), set(expected) - shown), (24, set()))
        self.see("Right", "Step 2,", " 1/31")
        self.assertNotIn("Forward", self.see("q", "before\nstatus 0"))

    def test_why(self):
        self.start("two-steps", "--at", "2:z(h1)")
        self.see("", "Step 2, sample 2")
        self.see("Tab w", "w_x1,h1^new of step 1", "= 0.5 + 0.0100 = 0.5100")
        self.see("Escape", "[Forward pass]", "Step 2, sample 2")

    def test_quiz(self):
        self.start("first-step", "--quiz")
        self.assertNotIn("0.86", self.see("", "Your answer:"))
        screen = self.see("0 . 0 6 Enter", "✗ 0.06", "0 of 1 right",
                          until=lambda screen: "bias" in screen.split("✗")[1])
        self.assertNotIn("0.86", screen)
        self.see("0 . 8 6 Enter", "✓ 0.86", "= 0.8600")

    def test_resize(self):
        self.start("5-8-6-2")
        self.assertNotIn("h1_8", self.see("", "q quit"))
        self.tmux("resize-window", "-x", 160, "-y", 50)
        self.see("", "h1_8", "Output layer", until=lambda screen: (
            len(screen.splitlines()[0]) == 159 and "q quit" in screen.splitlines()[49]))
        self.tmux("resize-window", "-x", 30, "-y", 10)
        self.see("", "Make the window")
        self.tmux("resize-window", "-x", 44, "-y", 14)
        self.see("Right", "z(h1_2)", "q quit")

    def test_chinese_names(self):
        self.start(self.write("lesson.yaml", CHINESE), "--lang", "zh")
        self.see("", "身高与体重", "加权和", "w_身高,甲 · 身高")
        self.see("g e ( 乙 ) Enter", " e(乙) ─", "[反向传播]")


unittest.main()
