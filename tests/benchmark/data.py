"""Loading a file as large as MNIST, and the memory of a long run."""

import os
import random
import subprocess
import tempfile
from pathlib import Path

from harness import BPSTEP

COLUMNS = 784


def cost(*arguments):
    """Processor seconds and peak bytes of one run."""
    job = subprocess.Popen([BPSTEP, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(job.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def write_lesson(folder, count):
    """Synthetic pixels, four in five of them 0."""
    chance = random.Random(1)
    images = [",".join(str(chance.randrange(256) * (chance.random() < 0.2)) for _ in range(COLUMNS))
              for _ in range(100)]
    with open(folder / "pixels.csv", "w") as file:
        file.writelines(f"{row % 10},{chance.choice(images)}\n" for row in range(count))
    lesson = folder / "pixels.yaml"
    lesson.write_text(f"layers: [{COLUMNS}, 10]\nrate: 0.1\n"
                      "data: {file: pixels.csv, target: 1, test: 0.2, scale: range}\n")
    return lesson


with tempfile.TemporaryDirectory() as scratch:
    print(f"Rows of {COLUMNS} columns, read, split and scaled:")
    for count in (15000, 30000, 60000):
        lesson = write_lesson(Path(scratch), count)
        seconds, peak = min(cost("trace", lesson, "--steps", 1) for _ in range(3))
        print(f"  {count:6}  {seconds:5.2f} s  {seconds / count * 1e6:5.1f} µs a row  "
              f"peak memory {peak / (count * COLUMNS * 8):.2f} × its doubles")

print("Training XOR:")
peaks = {steps: cost("train", "xor", "--set", f"steps={steps}")[1]
         for steps in (10**4, 10**6, 10**8)}
for steps, peak in peaks.items():
    print(f"  {steps:11,} steps  peak memory {peak / peaks[10**4]:.2f} × the first")
