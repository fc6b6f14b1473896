"""Plots from the command line: plot, train --plot and build."""

import re
import unittest
from xml.etree import ElementTree

from harness import HOSTILE, Case, rows

DATA_LESSON = """
layers: [2, 3, 1]
rate: 0.5
epochs: 40
data: {file: sizes.csv, target: size, test: 0.25, scale: standard}
plots: [loss, regions, animation]
"""
SIZES = "height,mass,size\n" + "".join(
    f"{150 + k},{40 + k * 7 % 30},{'large' if k > 20 else 'small'}\n" for k in range(40))


class Plot(Case):
    def svg(self, name):
        return ElementTree.parse(self.folder / name).getroot()

    def words(self, name):
        return [" ".join(element.itertext()) for element in self.svg(name).iter()
                if element.tag.endswith("}text")]

    def points(self, name, identity):
        element = self.svg(name).find(f".//*[@data-id='{identity}']")
        numbers = [float(text) for text in re.findall(r"-?[\d.]+", element.get("d"))]
        return list(zip(numbers[::2], numbers[1::2]))

    def pages(self, name):
        return len(re.findall(rb"/MediaBox", (self.folder / name).read_bytes()))

    def data_lesson(self):
        self.write("sizes.csv", SIZES)
        return self.write("sizes.yaml", DATA_LESSON)

    def test_held_out_loss_is_what_train_reports(self):
        report = self.bpstep("train", self.data_lesson(), "-f", "csv", "--set", "rate=0.05",
                             "--plot", "loss.svg").stdout
        losses = [float(row["value"]) for row in rows(report)
                  if "running-loss" in row.values() and row["part"] == "held-out"]
        zero, tenth = (self.points("loss.svg", f"grid-y:{tick}")[0][1] for tick in (0, 0.1))
        drawn = [0.1 * (y - zero) / (tenth - zero) for _, y in self.points("loss.svg", "series:1")]
        self.assertEqual((len(drawn), len(losses)), (41, 41))
        for got, wanted in zip(drawn, losses):
            self.assertAlmostEqual(got, wanted, delta=1e-4)
        self.assertIn("Held out", self.words("loss.svg"))

    def test_regions_are_in_the_data_s_units(self):
        self.bpstep("plot", self.data_lesson(), "regions", "-o", "regions.svg")
        self.assertLessEqual({"height", "mass", "large", "small", "170", "60"},
                             set(self.words("regions.svg")))
        at_160, at_170 = (self.points("regions.svg", f"grid-x:{tick}")[0][0] for tick in (160, 170))
        frame = [x for x, _ in self.points("regions.svg", "frame")]
        boundary = [160 + 10 * (x - at_160) / (at_170 - at_160)
                    for x, _ in self.points("regions.svg", "region:0") if x not in frame]
        self.assertAlmostEqual(sum(boundary) / len(boundary), 170.5, delta=2)

    def test_long_numbers_on_an_axis_stand_apart(self):
        self.write("prices.csv", "a,b,price\n1,2,-150000\n2,1,5400000\n3,3,2000000\n")
        self.write("prices.yaml", "layers: [2, 1]\nrate: 1\ndata: {file: prices.csv, scale: range}")
        self.bpstep("plot", "prices.yaml", "fit", "-o", "fit.svg")
        self.assertEqual(re.findall(r'"grid-x:(.*?)"', self.read("fit.svg")),
                         ["0", "2000000", "4000000"])

    def test_one_picture_is_the_first_that_the_lesson_lists(self):
        self.bpstep("plot", "xor", "--set", "plots=[animation, weights, loss]", "-o", "a.svg")
        self.assertIn("Weights by epoch", self.words("a.svg"))

    def test_build_writes_the_lesson_s_plots(self):
        self.bpstep("build", self.data_lesson(), "first-step")
        self.bpstep("plot", "sizes.yaml", "regions", "-o", "regions.svg")
        self.assertEqual(self.read("regions.svg"), self.read("out/sizes/plot-regions.svg"))
        self.assertEqual(
            {str(path.relative_to(self.folder)) for path in self.folder.glob("out/*/plot-*")},
            {"out/sizes/plot-animation.gif"} | {f"out/sizes/plot-{kind}.{ending}"
                                                for kind in ("loss", "regions")
                                                for ending in ("svg", "pdf", "png")})

    def test_the_format_decides_what_a_file_holds(self):
        lesson = self.data_lesson()
        self.bpstep("plot", lesson, "-o", "all.pdf")
        self.assertEqual(self.pages("all.pdf"), 2)
        self.bpstep("plot", lesson, "animation", "--set", "epochs=1", "-o", "film.pdf")
        self.assertGreater(self.pages("film.pdf"), 15)
        self.bpstep("plot", lesson, "-o", "a.gif", "--pixels", 160)
        self.bpstep("plot", lesson, "regions", "-o", "b.GIF", "--pixels", 160)
        self.assertEqual((self.folder / "a.gif").read_bytes(), (self.folder / "b.GIF").read_bytes())
        self.bpstep("plot", "first-step", "-o", "loss.svg", "--lang", "zh", "--aspect", "4:3")
        self.assertIn("损失随轮数的变化", self.words("loss.svg"))
        self.assertEqual(self.svg("loss.svg").get("viewBox"), "0 0 720 540")

    def test_node_and_weights(self):
        self.bpstep("plot", "two-steps", "--node", "h2", "--steps", 2, "-o", "node.svg")
        self.assertRegex(" ".join(self.words("node.svg")),
                         r"Step 2, sample 2 .* 0\.9895 .*Activation 0\.7290")
        self.bpstep("plot", "xor", "weights", "--weight", "w(x1,h1)", "--weight", "w(bias,o1)",
                    "--node", "h1", "-o", "weights.svg")
        self.assertEqual(re.findall(r'"series:\d"', self.read("weights.svg")),
                         ['"series:0"', '"series:1"'])

    def test_a_saved_network_is_plotted_without_training(self):
        self.bpstep("train", self.data_lesson(), "--save", "saved.yaml")
        self.bpstep("plot", "sizes.yaml", "regions", "-o", "before.svg")
        self.bpstep("plot", "saved.yaml", "regions", "-o", "after.svg")
        self.assertEqual(self.points("after.svg", "region:0"),
                         self.points("before.svg", "region:0"))
        self.bpstep("plot", "saved.yaml", "animation", "-o", "film.pdf")
        self.assertEqual(self.pages("film.pdf"), 1)
        self.bpstep("train", "saved.yaml", "--predict", "160,50", "--plot", "loss.svg")
        self.assertIn("Held out", self.words("loss.svg"))

    def test_title_stays_text(self):
        self.write("lesson.yaml", f"title: '{HOSTILE}'\nlayers: [1, 1]\nrate: 1\n"
                                  "samples: [{input: [1], target: [1]}]")
        self.bpstep("plot", "lesson.yaml", "-o", "loss.svg")
        self.assertIn(HOSTILE, self.words("loss.svg"))

    def test_a_diverged_run_is_plotted_as_far_as_it_got(self):
        done = self.bpstep("plot", "xor", "--set", "activation=linear", "--set", "rate=5",
                           "-o", "loss.svg", status=1)
        self.assertIn("diverged", done.stderr)
        self.assertIn("Training (diverged)", self.words("loss.svg"))

    def test_refusals(self):
        for arguments, message in [
            ("xor", "needs -o FILE"),
            ("xor los -o a.svg", "Did you mean 'loss'?"),
            ("xor -o a.jpg", "must end in"),
            ("xor animation -o a.svg", "needs a .gif"),
            ("xor fit -o a.svg", "task: regression"),
            ("3-4-2 -o a.gif", "two inputs"),
            ("xor --steps 2 -o a.svg", "goes with --node"),
            ("xor --node x1 -o a.svg", "not a hidden or output node"),
            ("xor --weight w(x1,o1) -o a.svg", "not a weight"),
            ("2-10-2 --set layers=[2,{nodes:\t2,activation:\tsoftmax}] activations -o a.svg",
             "no curve"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.bpstep("plot", *arguments.split(" "), status=2).stderr)
                self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIn("must end in", self.bpstep("train", "xor", "--plot", "a", status=2).stderr)


unittest.main()
