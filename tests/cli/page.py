"""The HTML page and the index, read as files. tests/outside/page.py runs them in a browser."""

import json
import math
import re
import unittest
import urllib.parse
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from harness import DATA, HOSTILE, Case, rows

NAMES = ["<img src=x>", "a\"b'&amp;", "</script>", "身高 (m), x"]
AWKWARD = json.dumps({"title": HOSTILE, "notes": "<!-- <b>", "rate": 0.5,
                      "layers": [NAMES[:2], NAMES[2:3], NAMES[3:]],
                      "samples": [{"input": [1, 2], "target": [1]}]})
FIELDS = ["index", "slot", "from", "node", "group", "at", "kind", "working", "result"]


class Page(HTMLParser):
    """Insists that every element is closed, in order."""

    def __init__(self, text):
        super().__init__()
        self.tree, self.open = TreeBuilder(), []
        self.feed(text)
        self.root = self.tree.close()
        script = self.root.find(".//script[@id='data']")
        self.data = None if script is None else json.loads(script.text)
        for step in self.data["steps"] if self.data else []:
            step["values"] = [dict(zip(FIELDS, value), **value[-1]) for value in step["values"]]

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        self.open.append(tag)
        if tag in ("meta", "link", "input", "wbr"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag, tag
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)

    def section(self, step):
        return self.root.find(f".//section[@data-step='{step['number']}']")

    def numbers(self):
        return [step["number"] for step in self.data["steps"]]

    def values(self, place=0):
        return {value["at"]: value for value in self.data["steps"][place]["values"]}

    def text(self):
        return "".join(self.root.find(".//main").itertext())


def python_of(element):
    """MathML as Python's arithmetic."""
    parts = [python_of(part) for part in element]
    shapes = {"mfrac": "(({})/({}))", "msup": "({})**({})"}
    if element.tag in shapes:
        return shapes[element.tag].format(*parts)
    return "".join(parts) or (element.text or "").replace("−", "-").replace("×", "*")


def value_of(cell):
    return eval(python_of(cell).lstrip("=").replace("\xa0", " ").replace(", else", " else"),
                {"exp": math.exp, "ln": math.log, "tanh": math.tanh})


def network(layers, samples=1, **keys):
    sample = {"input": [0.5] * layers[0], "target": [1] * layers[-1]}
    return json.dumps({"layers": layers, "rate": 0.1, "samples": [sample] * samples, **keys})


class Pages(Case):
    def page(self, *arguments):
        self.bpstep("trace", *arguments, "-o", "page.html")
        return Page(self.read("page.html"))

    def size(self):
        return (self.folder / "page.html").stat().st_size

    def assert_linked(self, page):
        """Whatever can be clicked has data, and one row that explains it."""
        for step in page.data["steps"]:
            section = page.section(step)
            known = sorted(value["index"] for value in step["values"])
            lines = sorted(int(row.get("data-line")) for row in section.findall(".//*[@data-line]"))
            self.assertEqual(lines, known)
            self.assertEqual({int(part.get("data-v")) for part in section.findall(".//*[@data-v]")},
                             set(known))

    def test_the_mathematics_adds_up(self):
        for lesson in (["two-steps"], ["5-8-6-2"], ["hagan", "--every-value"],
                       [DATA / "published/softmax-notes/lesson.yaml"],
                       ["first-step", "--set", "rate=1e-12", "--set", "activation=relu"]):
            page = self.page(*lesson, "--decimals", 10)
            lines = [row for row in page.root.iter("tr") if row.get("data-line") and len(row[2])]
            self.assertGreater(len(lines), 15)
            for row in lines:
                self.assertAlmostEqual(value_of(row[2]), value_of(row[3]), 8, python_of(row))

    def test_questions_hold_the_reference_values(self):
        folder = DATA / "reference/5-8-6-2"
        values = self.page(folder / "lesson.yaml", "--every-value", "--steps", 1).values()
        expected = [row for row in rows((folder / "expected.csv").read_text())
                    if row["step"] == "1" and row["quantity"] in ("z", "e", "dw", "w")]
        self.assertGreater(len(expected), 200)
        for row in expected:
            ends = ",".join(filter(None, (row["from"], row["node"])))
            exact, _, (low, high), *_ = values[f"{row['quantity']}({ends})"]["question"]
            self.assertAlmostEqual(exact, float(row["value"]), 12)
            self.assertTrue(low <= exact <= high)

    def test_a_known_mistake_has_a_narrow_range(self):
        with_new_weight = 0.2089 * 0.1380 * -0.7515
        question = self.page("first-step").values()["e(h1)"]["question"]
        ranges = [(trap[2], trap[-1]) for trap in question[3:]]
        widths = [high - low for low, high in ranges if low <= with_new_weight <= high]
        self.assertEqual(len(widths), 1)
        self.assertLess(widths[0], 0.0005)

    def test_every_number_is_linked(self):
        for options in ([], ["--matrix"], ["--round", 3], ["--notation", "nielsen"],
                        ["--set", "batch=2", "--set", "l2=0.1"], ["--set", "bias-update=frozen"],
                        ["--set", "bias-update=shared", "--set", "layers.2.bias=0.1"],
                        ["--gradient-check"], ["--steps", "3,7-8"]):
            with self.subTest(options):
                self.assert_linked(self.page("two-steps", *options))

    def test_options_reach_the_page(self):
        self.assertEqual(self.page("xor", "--steps", "2-3,9").numbers(), [2, 3, 9])
        self.assertIn("5 steps are taken here", Page(self.read("page.html")).text())
        rounded = self.page("first-step", "--round", 2).values()["a(h1)"]
        self.assertEqual((rounded["result"], rounded["question"][0]), ("0.70", 0.7))
        matrix = self.page("first-step", "--matrix").root.find(".//mtable")
        self.assertEqual([[value_of(cell) for cell in row] for row in matrix], [[0.8], [-0.6]])
        self.assertEqual(self.page("han-kamber").values()["e(6)"]["working"][:4], "Err6")
        chinese = self.page("first-step", "--lang", "zh")
        self.assertEqual(chinese.root.get("lang"), "zh-CN")
        self.assertEqual(chinese.data["words"]["practice"], "练习")

    def test_a_weight_leads_to_the_step_before(self):
        page = self.page("two-steps")
        for name in ("w", "dw"):
            before, after = page.values(0)[f"{name}(x1,h2)"], page.values(1)[f"old_{name}(x1,h2)"]
            self.assertEqual((after["renewal"], after["result"]),
                             (before["index"], before["result"]))

    def test_the_script_has_its_words_and_no_more(self):
        page = self.page("first-step")
        asked = {element.get(key) for element in page.root.iter()
                 for key in ("data-text", "data-label")} - {None}
        script = page.root.find("head/script").text
        words = set(page.data["words"])
        self.assertEqual((asked | set(re.findall(r'say\("(.+?)"', script))) - words, set())
        self.assertEqual({key for key in words - asked if f'"{key}"' not in script}, set())

    def test_text_stays_text(self):
        page = self.page(self.write("awkward.json", AWKWARD))
        self.assertEqual([page.root.find(path).text for path in (".//title", ".//h1")],
                         [HOSTILE] * 2)
        self.assertIn("<!-- <b>", page.text())
        self.assertEqual([len(list(page.root.iter(tag))) for tag in ("script", "img", "b")],
                         [2, 0, 0])
        self.assertIn(f"w({NAMES[1]},{NAMES[2]})", page.values())
        self.assert_linked(page)

    def test_a_small_page_is_small_and_always_the_same(self):
        self.write("small.json", network([2, 2, 2], samples=4))
        first = self.bpstep("trace", "small.json", "--format", "html").stdout
        self.page("small.json")
        self.assertEqual(self.read("page.html"), first)
        self.assertLess(self.size(), 400_000)

    def test_a_large_network_is_shortened(self):
        self.assert_linked(self.page(self.write("wide.json", network([784, 30, 10]))))
        self.assertLess(self.size(), 1_500_000)
        refusal = self.bpstep("trace", "wide.json", "--all", "-o", "all.html", status=2)
        self.assertIn("too many for a page", refusal.stderr)
        self.assertFalse((self.folder / "all.html").exists())

    def test_a_large_batch_is_shortened(self):
        page = self.page(self.write("batch.json", network([2, 3, 1], samples=200, batch=200)))
        self.assert_linked(page)
        slots = [figure.get("data-slot") for figure in page.root.findall(".//*[@data-slot]")]
        self.assertEqual(slots, ["0", "1", "2", "199"])
        self.assertEqual(page.text().count("196 more samples"), 1)
        self.assertIn("the whole batch", page.text())

    def test_a_deep_network_keeps_its_outer_layers(self):
        page = self.page(self.write("deep.json", network([12] * 30)))
        self.assert_linked(page)
        captions = " ".join(caption.text for caption in page.root.iter("h4"))
        self.assertEqual(set(re.findall(r"Hidden layer (\d+)", captions)), {"1", "2", "28"})
        self.assertEqual(page.text().count("25 more layers"), 4)  # the setup, and three phases
        values = page.values()
        self.assertEqual([key for key in ("question", "omitted") if key in values["a(h27_1)"]],
                         ["omitted"])
        self.assertIn("question", values["z(h28_1)"])
        self.assertNotIn("z(h20_1)", values)
        self.assertNotIn("more layers", self.page("vanishing", "--steps", 1).text())

    def test_a_long_run_keeps_its_start_and_its_end(self):
        self.bpstep("trace", "xor", "--steps", "1-5000", "-o", "page.html")
        numbers = list(map(int, re.findall(r'data-step="(\d+)"', self.read("page.html"))))
        self.assertEqual(numbers, [*range(1, len(numbers)), 5000])
        self.assertGreater(len(numbers), 20)
        self.assertLess(self.size(), 4_500_000)
        self.assertEqual(self.read("page.html").count("has reached 4 MB"), 1)

    def test_plots_and_diagrams_have_dark_colours(self):
        page = self.page("xor", "--steps", 1)
        titles = [title.text for title in page.root.findall(".//*[@id='plots']//svg/title")]
        self.assertIn("Loss by epoch", titles)
        rules = page.root.find("body/style").text
        for paint in ("fill", "stroke"):
            used = {part.get(paint, "none").lower() for part in page.root.iter()} - {"none"}
            self.assertEqual(used - set(re.findall(paint + '="(#.{6})"', rules)), set())

    def test_a_diverged_run_leaves_no_page(self):
        self.bpstep("trace", "first-step", "--set", "activation=linear", "--set", "rate=1e9",
                    "--steps", "1,99", "-o", "page.html", status=1)
        self.assertEqual(list(self.folder.iterdir()), [])


class Index(Case):
    def test_it_links_every_file_of_every_lesson(self):
        self.bpstep("build", "first-step", self.write("a #1 课%.json", AWKWARD), "-o", "out")
        index = Page(self.read("out/index.html")).root
        links = {urllib.parse.unquote(urllib.parse.urlsplit(link.get("href")).path)
                 for link in index.iter("a")}
        out = self.folder / "out"
        self.assertEqual(links, {str(path.relative_to(out)) for path in out.glob("*/[!.]*")})
        self.assertIn("first-step/lesson.html", links)
        self.assertEqual([title.text for title in index.iter("h2")],
                         ["One step through a 2-2-1 network", HOSTILE])
        self.assertEqual(len(index.findall(".//a/div/svg")), 2)

    def test_it_replaces_only_its_own(self):
        self.bpstep("build", "missing.yaml", status=2)
        self.assertFalse((self.folder / "out/index.html").exists())
        self.bpstep("build", "first-step")
        self.bpstep("build", "hagan", "missing.yaml", status=2)
        self.assertIn("hagan/lesson.html", self.read("out/index.html"))
        self.write("out/index.html", "<h1>My course</h1>")
        self.assertIn("--force", self.bpstep("build", "first-step", status=2).stderr)
        self.assertEqual(self.read("out/index.html"), "<h1>My course</h1>")


unittest.main()
