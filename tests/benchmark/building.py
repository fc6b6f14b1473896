"""`build` of a long run, against training it once and drawing a short one."""

import tempfile

from harness import BPSTEP, race

LONG = ["--set", "steps=8000000"]

with tempfile.TemporaryDirectory() as scratch:
    for lesson in "xor", "momentum", "regression":
        train, short, long = race([BPSTEP, "train", lesson, *LONG],
                                  [BPSTEP, "build", lesson, "-o", scratch],
                                  [BPSTEP, "build", lesson, "-o", scratch, *LONG], rounds=3)
        print(f"{lesson}: train {train:.2f} s, build {long:.2f} s, of which drawing {short:.2f} s: "
              f"{(long - short) / train:.2f} × train")
