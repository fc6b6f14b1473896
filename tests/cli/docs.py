"""The docs' commands are run, page by page, and must print what the docs show.

In a ```console block, lines that start with "$ " are commands. The lines below one must appear in
its output, in order; "…" skips text. A block marked title="NAME" is first saved as that file.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BPSTEP, SHIPPED, SOURCE, Case

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.M | re.S)


def squeezed(text):
    return " ".join(text.split())


class Docs(Case):
    def check_command(self, folder, command, shown):
        path = f"{Path(BPSTEP).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-c", command], cwd=folder, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, stdin=subprocess.DEVNULL, encoding="utf-8",
                              env={**os.environ, "PATH": path})
        self.assertTrue(done.returncode == 0 or (shown and done.returncode in (1, 2)),
                        f"{command}\n{done.stdout}")
        output, position = squeezed(done.stdout), 0
        for part in filter(None, map(squeezed, re.split("[\n…]", shown))):
            position = output.find(part, position)
            self.assertGreaterEqual(position, 0, f"{command}\nlacks: {part}\n{done.stdout[:3000]}")

    def test_commands(self):
        commands = 0
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                for info, body in BLOCK.findall(page.read_text()):
                    if name := re.search(r'title="(.+)"$', info):
                        (Path(folder) / name[1]).parent.mkdir(parents=True, exist_ok=True)
                        (Path(folder) / name[1]).write_text(body)
                    for entry in re.split(r"^\$ ", body, flags=re.M)[1:] * (info == "console"):
                        command, shown = re.split(r"(?<!\\)\n", entry, maxsplit=1)
                        self.check_command(folder, command, shown)
                        commands += 1
        self.assertGreater(commands, 10)

    def test_links(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text())):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
        for page in PAGES[1:]:
            self.assertIn(f"docs/{page.name}", PAGES[0].read_text(), "the README lists every page")

    def test_every_command_has_an_example_and_every_option_is_documented(self):
        manual = "".join(page.read_text() for page in PAGES)
        listing = self.bpstep("--help").stdout.split("Commands:")[1].split("Examples:")[0]
        for command in re.findall(r"^  (\w+) ", listing, re.M):
            options, examples = self.bpstep(command, "--help").stdout.split("Examples:")
            self.assertIn(f"bpstep {command}", examples)
            for option in re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", options, re.M):
                with self.subTest(f"{command} {option}"):
                    self.assertTrue(option in manual)

    def test_every_lesson_file_is_shipped(self):
        self.assertCountEqual([path.stem for path in (SOURCE / "lessons").glob("*.yaml")], SHIPPED)
        self.assertEqual(re.findall(r"^  (\S+)", self.bpstep("lessons").stdout, re.M)[1:], SHIPPED)


unittest.main()
