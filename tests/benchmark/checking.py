"""`bpstep check` against `bpstep trace`, each as a whole process; and the simulated students."""

import subprocess
import tempfile
from pathlib import Path

import students
from harness import BPSTEP, race


def speed(folder):
    def sheet(name, *options):
        subprocess.run([BPSTEP, "trace", "3-4-2", "--round", "4", "-o", folder / name, *options],
                       check=True)
        return folder / name

    check = [BPSTEP, "check", "3-4-2"]
    honest, mistaken = sheet("honest.csv"), sheet("mistaken.csv", "--set", "rate=1")
    trace, *others = race([BPSTEP, "trace", "3-4-2"], [*check, honest], [*check, mistaken],
                          rounds=41)
    for name, seconds in zip(["an honest sheet", "26 wrong lines"], others):
        print(f"3-4-2, {name}: {seconds / trace:.2f} times the time of tracing it")
    hundred, thousand = race([*check, *[mistaken] * 100], [*check, *[mistaken] * 1000], rounds=3)
    print(f"1,000 sheets: {thousand / hundred:.1f} times the time of 100")


def accuracy(folder):
    counts = students.count(students.simulate(BPSTEP, folder, seed=8191, lessons=250))
    for name, count in zip(["full sheets", "partial sheets"], counts):
        print(name)
        for part, whole in [("flagged", "honest"), ("caught", "mistaken"), ("named", "mistaken"),
                            ("alone", "mistaken"), ("misnamed", "mistaken"),
                            ("blamed", "unknown")]:
            print(f"  {part}: {count[part]} of {count[whole]} {whole}, "
                  f"{count[part] / count[whole]:.2%}")


with tempfile.TemporaryDirectory() as scratch:
    speed(Path(scratch))
    accuracy(scratch)
