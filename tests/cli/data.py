"""Data files as people save them: the same samples, or a message that names the cause."""

import statistics
import unittest

import yaml
from harness import rows
from training import TrainingCase

TABLE = [["a", "b", "kind"], ["1.5", "-2", "dog"], ["0.25", "4", "cat"], ["3", "1e-2", "eel"],
         ["2.125", "7", "cat"]]
SAMPLES = [[1.5, -2, 0, 1, 0], [0.25, 4, 1, 0, 0], [3, 0.01, 0, 0, 1], [2.125, 7, 1, 0, 0]]
ARFF = """% A comment
@RELATION pets
@attribute 'a' REAL
@attribute "b" numeric
@attribute kind{cat, 'dog', eel} % three

@DATA
1.5, -2, dog % the first
0.25\t4\t'cat'
% between
3,1e-2,"e\\el"
2.125,7,cat
"""


def text_of(table=TABLE, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in table)


CLEAN = text_of()


class Data(TrainingCase):
    def lesson(self, content, keys="", layers="[2, 3]", more=""):
        self.write("in/d.csv", content)
        return self.write("in/l.yaml", f"layers: {layers}\nrate: 0\nshuffle: no\n{more}\n"
                                       f"data: {{file: d.csv, {keys}}}\n")

    def test_large_unscaled_inputs_draw_a_warning(self):
        large = CLEAN.replace("1.5", "150")
        self.assertIn("as large as 150", self.bpstep("train", self.lesson(large)).stderr)
        self.assertEqual(self.bpstep("train", self.lesson(large, "scale: none")).stderr, "")

    def samples(self, *arguments, **options):
        """Each sample's inputs and targets, as the trace has them."""
        text = self.bpstep("trace", self.lesson(*arguments, **options), "--steps", "all", "-f",
                           "csv").stdout
        found, outputs = {}, {}
        for row in rows(text):
            value = float(row["value"])
            if row["quantity"] == "a" and row["node"].startswith("x"):
                found.setdefault(row["step"], []).append(value)
            elif row["quantity"] == "a":
                outputs[row["node"]] = value
            elif row["quantity"] == "diff":
                found[row["step"]].append(round(value + outputs[row["node"]], 9))
        return list(found.values())

    def test_every_form_reads_alike(self):
        forms = {
            "clean": CLEAN,
            "tabs": text_of(separator="\t"),
            "semicolons": text_of(separator=";"),
            "decimal commas": text_of(separator=";").replace(".", ","),
            "Excel's hint": "sep=|\n" + text_of(separator="|"),
            "Windows": "\ufeff" + text_of(end="\r\n"),
            "old Mac": text_of(end="\r"),
            "UTF-16": text_of(separator="\t").encode("utf-16"),
            "titles": "Pets, by size\nSurvey 2024,,\n\n" + CLEAN,
            "a title with a number": "Pets\nYear,2024\n" + CLEAN,
            "pandas' index": text_of([[str(k or ""), *row] for k, row in enumerate(TABLE)]),
            "blank rows": text_of(end="\n,,\n\n"),
            "no header": text_of(TABLE[1:]),
            "a title but no header": "Pets\n" + text_of(TABLE[1:]),
            "margins": text_of([["", *row, "", ""] for row in TABLE]),
            "quotes": text_of([[f' "{cell}" ' for cell in row] for row in TABLE]),
            "two forms of é": CLEAN.replace("cat", "cat\u00e9", 1).replace("cat\n", "cate\u0301\n"),
            "no last line end": CLEAN.strip(),
            "ARFF": ARFF,
            "ARFF with spaces": ARFF.replace(", ", " ").replace("3,1e-2,", "3  1e-2 "),
            "ARFF weights of 1": ARFF.replace("7,cat", "7,cat,{1}"),
            "spaces": text_of(separator=" "),
            "lined up": "Pets\n\n" + "".join(f"{a:>7} {b:>6}\t'{c}' \n".replace("'", '"')
                                             for a, b, c in TABLE),
            "NumPy": "# a b kind\n" + text_of(TABLE[1:], " ") + "# 4 rows\n",
            "notes": "# weighed in May, 2024\n# by us all\n" + text_of(separator="  "),
            "spaced commas": text_of(separator=" , "),
            "a second tab": text_of(separator="\t").replace("3\t", "3\t\t"),
            "pandas' header": CLEAN.replace("a,b,kind", "0,1,2"),
            "pandas' header and index": ",0,1,2\n" + text_of(
                [[str(k), *row] for k, row in enumerate(TABLE[1:])]),
            "pandas' index, saved twice": ",Unnamed: 0,a,b,kind\n" + text_of(
                [[str(k), str(k), *row] for k, row in enumerate(TABLE[1:])]),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.samples(content), SAMPLES)

    def test_keys_choose_and_explain(self):
        moved = text_of([[kind, "id" if a == "a" else "?", b, a] for a, b, kind in TABLE])
        self.assertEqual(self.samples(moved, "target: KIND, inputs: [a, 3]"), SAMPLES)
        self.assertEqual(self.samples(text_of([["id", *row] for row in TABLE]), "ignore: id"),
                         SAMPLES)
        self.assertEqual(self.samples(CLEAN.replace("a,b", "0,1"), "header: true"), SAMPLES)
        self.assertEqual(self.samples(CLEAN.replace("a,b", "甲,乙").encode("gbk"),
                                      "encoding: GBK, inputs: [甲, 乙]"), SAMPLES)
        self.assertEqual(self.samples(CLEAN, "classes: [dog, eel, cat]")[0], [1.5, -2, 1, 0, 0])
        self.assertEqual(self.samples("1,234;1\n", "decimal: comma", "[1, 1]"), [[1.234, 1]])

    def test_a_sample_that_counts_up_is_kept(self):
        self.assertEqual(self.samples("0,1,1\n1,0,0.5\n", layers="[2, 1]"),
                         [[0, 1, 1], [1, 0, 0.5]])
        self.assertEqual(self.samples("0,1\n1,0\n", layers="[1, 1]"), [[0, 1], [1, 0]])

    def test_a_leading_class_of_numbers_is_pointed_out(self):
        for keys, warned in ("", True), ("target: label", False), ("target: b", False):
            done = self.bpstep("train", self.lesson("label,a,b\n1,0,1\n0,1,0\n", keys, "[2, 1]"))
            self.assertEqual("'label' is taken for an input" in done.stderr, warned)

    def test_summaries_are_left_out(self):
        expected = [[1, 0.1], [2, 0.2], [4, 0.2]]
        numbered = "id,x,y\n1,1,0.1\n2,2,0.2\n3,4,0.2\n"
        named = "id,x,y\nRex,1,0.1\nMax,2,0.2\nBo,4,0.2\n"
        tables = [numbered + f"{label},9,0.9\n" for label in ("Sum", "TOTAL:", "Median", "合计")]
        tables += [named + f"{label},7,0.5\n" for label in ("Total", "Grand Total", "总计")]
        tables += [named + "Mean,2.33,0.167\n", named + "平均值,2.3,0.2\n",
                   numbered + "Sum,7,0.5\nStd,1.5,0.06\nMax,4,0.2\n",
                   named.replace("Bo", "Subtotal,3,0.3\nBo") + "Total,7,\n"]
        for table in tables:
            with self.subTest(table):
                self.assertEqual(self.samples(table, "ignore: id", "[1, 1]"), expected)
                self.assertRegex(self.bpstep("train", "in/l.yaml").stderr,
                                 r"d.csv:[45]: warning: totals and other summaries are left out")

    def test_what_may_be_a_summary_is_refused(self):
        named = "Rex,1,0.1\nAl,2,0.2\nBo,4,0.2\nCy,3,0.1\n"
        for table, line in [(named + "Total,9,0.9\n", 6), (named + ",10,0.6\n", 6),
                            ("Total,10,0.6\n" + named, 2),
                            (named.replace("Al", "Max") + "Std,1.3,0.06\nMax,4,0.2\n", 6)]:
            done = self.bpstep("train", self.lesson("id,x,y\n" + table, "ignore: id", "[1, 1]"),
                               status=2)
            self.assertIn(f"d.csv:{line}: this row could be a sample, or a total", done.stderr)

    def test_no_row_of_a_footer_is_trained_on(self):
        named = "n,a,b,y\nAl,1,2,3\nBo,2,5,1\nCy,4,1,7\nDi,3,3,2\n"
        numbered = "n,a,b,y\n1,1,2,3\n2,2,5,1\n3,4,1,7\n4,3,3,2\n"
        mean, below = "Mean,2.5,2.75,3.25\n", "d.csv:7: this row lies below a total"
        for table, message in [(named + "最高分,4,5,7\n最低分,1,1,1\n", "d.csv:6: this row could be"),
                               (named + "Highest,4,5,7\n", "d.csv:6: this row could be"),
                               (named + mean + "SD,1.3,1.7,2.6\nN,4,4,4\n", below),
                               (numbered + mean + "N,4,4,4\nMax,4,5,7\n", below)]:
            with self.subTest(table):
                done = self.bpstep("train", self.lesson(table, "ignore: n", "[2, 1]"), status=2)
                self.assertIn(message, done.stderr)
        groups = numbered.replace("\n3,", "\nMean,1.5,3.5,2\n3,") + "Mean,3.5,2,4.5\n"
        for table in groups, numbered + "最高分,4,5,7\n最低分,1,1,1\n":
            self.assertEqual(self.samples(table, "ignore: n", "[2, 1]"),
                             [[1, 2, 3], [2, 5, 1], [4, 1, 7], [3, 3, 2]])

    def test_a_spoilt_first_number_is_not_taken_for_a_class(self):
        for cell in "#DIV/0!", "inf", "-Infinity":
            for table in (f"a,b,y\n{cell},2,3\n2,5,1\n", f"{cell},2,3\n{cell},5,1\n1,1,2\n",
                          f"a,b,y\n1,2,{cell}\n2,5,1\n", f"a b y\n{cell} 2 3\n2 5 1\n4 1 7\n"):
                with self.subTest(table):
                    done = self.bpstep("train", self.lesson(table, layers="[2, 1]"), status=2)
                    self.assertIn(f"'{cell}' is not a number. Write a plain number", done.stderr)
        done = self.bpstep("train", self.lesson(CLEAN.replace("1.5", "1.5kg")), status=2)
        self.assertIn("'1.5kg' is not a number. Write a plain number", done.stderr)
        self.assertEqual(self.samples("1,inf\n2,well\n", layers="[1, 1]"), [[1, 0], [2, 1]])

    def test_a_second_tab_may_stand_in_any_row(self):
        seeds = [["15.26", "14.84", "1"], ["14.88", "14.57", "1"], ["14.29", "14.09", "2"]]
        for header in "", "a\tb\ty\n":
            for padded in seeds:
                table = header + text_of(seeds, "\t").replace(padded[0], padded[0] + "\t")
                with self.subTest(table):
                    self.assertEqual(self.samples(table, layers="[2, 1]"),
                                     [[float(cell) for cell in row] for row in seeds])

    def test_samples_that_sound_like_summaries_are_kept(self):
        grades = "average,2\npoor,1\ngood,3\naverage,2\n"
        self.assertEqual(len(self.samples(grades, "target: 1", "[1, 3]")), 4)
        dogs = "Max,1,0.1\nRex,2,0.2\nMin,7,0.2\nBo,3,0.5\n"
        self.assertEqual(len(self.samples(dogs, "ignore: 1", "[1, 1]")), 4)
        one_hot = "0,0,0,0\n0,0,1,0\n0,1,0,0\n1,0,0,1\n1,1,1,1\n"
        self.assertEqual(len(self.samples(one_hot, layers="[3, 1]")), 5)

    def test_a_file_to_predict_for_is_read_on_its_own_terms(self):
        lesson = self.lesson("甲;乙;y\n0,5;1;1\n1;0;0\n".encode("gbk"),
                             "encoding: GBK, decimal: comma, header: true", "[2, 1]")
        self.bpstep("train", lesson, "--save", "s.yaml")
        expected = self.predictions("s.yaml", "0.5,2")
        for content, options in [("乙,甲\n2,0.5\n", ()), ("0.5 2\n", ()),
                                 ("甲,乙\n0.5,2\n".encode("big5"), ("--encoding", "Big5"))]:
            self.assertEqual(self.predictions("s.yaml", self.write("p.csv", content),
                                              settings=options), expected)
        self.assertIn("--encoding",
                      self.bpstep("train", "s.yaml", "--predict", "p.csv", status=2).stderr)
        self.assertEqual(self.predictions("xor", self.write("p.csv", ",0,1\n0,1,0\n")),
                         self.predictions("xor", "1,0"))

    def test_a_saved_lesson_remembers_pandas_header(self):
        self.bpstep("train", self.lesson(CLEAN.replace("a,b,kind", "0,1,2")), "--save", "s.yaml")
        self.assertEqual(self.predictions("s.yaml", self.write("p.csv", "1,0\n5,7\n")),
                         self.predictions("s.yaml", "7,5"))

    def test_other_yaml_readers_get_what_was_saved(self):
        classes = ["no", "yes", "On", "N", "TRUE", "1", "0x1F", "1_0", "1:30", "2024-05-01", ".inf"]
        table = "off,010,kind\n" + "".join(f"1,2,{name}\n" for name in classes)
        layers = "[2, {nodes: 11, bias: 0.00001}]"
        self.bpstep("train", self.lesson(table, "header: true", layers), "--save", "s.yaml")
        saved = yaml.safe_load(self.read("s.yaml"))
        self.assertCountEqual(saved["data"]["classes"], classes)
        self.assertEqual(saved["data"]["inputs"], ["off", "010"])
        self.assertEqual(saved["layers"][1]["bias"], [0.00001] * 11)
        self.assertIs(saved["data"]["header"], True)

    def test_advice_on_encodings_suits_anyone(self):
        western = self.write("w.csv", "id,name\n1,Zoë\n".encode("cp1252"))
        for command, option in [(["train", self.lesson(b"\xe9,b\n1,2\n")], "data.encoding"),
                                (["check", "xor", western], "--encoding"),
                                (["exercise", "xor", "--roster", western, "-o", "h"],
                                 "--encoding")]:
            self.assertRegex(self.bpstep(*command, status=2).stderr,
                             f"use {option} to .* windows-1252 .* GB18030 .* garble")

    def test_a_file_alone_is_enough(self):
        whole = self.bpstep("train", self.lesson(CLEAN, "test: 0.25"), "-f", "csv").stdout
        self.write("in/l.yaml", "layers: [2, 3]\nrate: 0\nshuffle: no\ndata: d.csv\n")
        self.assertEqual(whole, self.bpstep("train", "in/l.yaml", "-f", "csv", "--set",
                                            "data.test=0.25", "--save", "saved.yaml").stdout)
        self.assertIn("eel", self.bpstep("train", "saved.yaml").stdout)

    def test_targets(self):
        self.assertEqual(self.samples("1,+\n2,-\n", "classes: ['-', '+']", "[1, 1]"),
                         [[1, 1], [2, 0]])
        self.assertEqual(self.samples("1,10\n2,9.0\n3,9\n", layers="[1, 2]"),
                         [[1, 0, 1], [2, 1, 0], [3, 1, 0]])
        self.assertEqual(self.samples("1,yes\n2,no\n", layers="[1, 1]"), [[1, 1], [2, 0]])
        self.assertEqual(self.samples("1,TRUE,0\n2,no,Yes\n", layers="[1, 2]"),
                         [[1, 1, 0], [2, 0, 1]])

    def test_faults_name_their_place_and_cause(self):
        faults = [
            (CLEAN.replace("0.25", ""), "", "d.csv:3: row 3, column 1 (a): the value is missing"),
            (CLEAN.replace("1.5,-2", "NA,?"), "", "row 2, column 1 (a): the value is missing"),
            (CLEAN.replace("1.5", "#DIV/0!"), "", "row 2, column 1 (a): '#DIV/0!' is not a"),
            (CLEAN.replace(",eel", ""), "", "row 4, column 3 (kind): the value is missing"),
            (CLEAN.replace(",7", ",7kg"), "", "row 5, column 2 (b): '7kg' is not a number"),
            (CLEAN.replace(",7", ",1e999"), "", "'1e999' is too large"),
            (CLEAN.replace("0.25", "0,25"), "", "d.csv:3: this row has 4 cells"),
            (CLEAN.replace("0.25", '"0,25"'), "", "row 3, column 1 (a): '0,25' does not have"),
            (CLEAN.replace("0.25", '"0.25'), "", "d.csv:3: a quotation mark opens"),
            ("1;1,234;a\n1;2;b\n1;2;c\n", "", "'1,234' could have a decimal mark or a thousands"),
            ("1;1.234;a\n1;2;b\n1;2;c\n", "", "'1.234' could have"),
            (CLEAN + "1,1,eel\n1,1,dog\n1,1,cta\n", "", "d.csv:8: the output layer's width is 3"),
            (CLEAN.replace("kind\n", "kind\ncm,kg,\n"), "", "d.csv:2: this row lies below"),
            ("0,1,2,3,4\n", "", "could be a header or a sample"),
            ("town,2019,2020\nx,1,2\n", "ignore: 1", "could be a header or a sample"),
            (CLEAN.replace("a,b", "a,5"), "", "'a' is not a number. If this row is the header"),
            ("1,,cat\n" + text_of(TABLE[1:]), "", "row 1, column 2: the value is missing"),
            ("", "", "no row of numbers"),
            ("a|b|kind\n1|2|cat\n", "", "no row of numbers"),
            ("1 2 cat\n3 dog\n4 5 eel\n", "", "d.csv:2: spaces part this row into 2 cells"),
            ("1 cat\n3 4 dog\n4 5 eel\n", "", "d.csv:1: spaces part this row into 2 cells"),
            ("a b pet kind\n3 4 dog\n4 5 eel\n", "", "d.csv:1: spaces part this row into 4"),
            ("a kind\n1 4 dog\n2 5 eel\n", "", "d.csv:1: spaces part this row into 2"),
            ("0,1,2\n0,0,0\n0,1,1\n", "", "could be a header or a sample"),
            (CLEAN.replace("a,b", "0,1"), "", "could be a header or a sample"),
            (text_of([row[::-1] for row in TABLE]), "", "add 'target: kind' under 'data'"),
            (text_of([row[::-1] for row in TABLE[1:]]), "", "add 'target: 1' under 'data'"),
            ("1,5,0.1\n2,6,0.2\n3,7,0.3\n1,8,0.4\n", "", "another column, name it with 'target'"),
            (ARFF.replace("7,cat", "7,cat,{2}"), "", "d.csv:12: {2} is an instance weight"),
            (b"1,2,\xe9\n", "", "d.csv:1: this is not UTF-8"),
            (CLEAN, "encoding: ANSI", "the encoding 'ANSI' is not known"),
            ("1," * 20000, "", "at most 16384 columns"),
            (CLEAN, "target: knid", "has no column 'knid'. Did you mean 'kind'?"),
            (text_of(TABLE[1:]), "target: kind", "has no header"),
            (CLEAN.replace("a,b", "a,a"), "ignore: a", "two columns named 'a'"),
            (CLEAN, "target: a, ignore: 1", "named twice"),
            (CLEAN, "ignore: a", "input layer's width is 2"),
            ("1,2,3,5\n", "target: [3, 4]", "output layer's width is 3"),
            (CLEAN, "classes: [cat, dog, elk]", "d.csv:4: 'eel' in column kind is not one of"),
            (CLEAN, "test: 30", "share of the rows"),
            (CLEAN, "test: 0.9", "no row to train on"),
            (CLEAN, "scale: {x1: [0, 0]}", "a spread other than 0"),
            (CLEAN.replace(",7", ",1e300"), "scale: standard", "'b' are too large to scale"),
            (ARFF.replace("0.25", "?"), "", "d.csv:9: row 9, column 1 (a): the value is missing"),
            (ARFF.replace("'cat'", "'cat"), "", "d.csv:9: expected values parted by commas"),
            (ARFF.replace("2.125,7,cat", "{0 1}"), "", "sparse"),
            (ARFF.replace("eel}", "eel"), "", "d.csv:5: expected '@attribute"),
            (ARFF.replace("@DATA", ""), "", "and then '@data'"),
        ]
        for content, keys, message in faults:
            with self.subTest(message):
                done = self.bpstep("train", self.lesson(content, keys), status=2)
                self.assertIn(message, done.stderr)

    def test_scaling_is_fitted_on_the_training_part_alone(self):
        content = text_of([[str(k * k), "0.1", str(100 * (3 * k % 20))] for k in range(20)])
        layers = "[2, {nodes: 1, activation: linear}]"
        raw = self.samples(content, "test: 0.25", layers)
        self.assertEqual(len(raw), 15)
        self.assertEqual(raw, sorted(raw))
        self.assertNotEqual(raw, self.samples(content, "test: 0.25", layers, "seed: 2"))
        standard = self.samples(content, "test: 0.25, scale: standard", layers)
        ranged = self.samples(content, "test: 0.25, scale: range", layers)
        for column in (0, 2):
            values = [sample[column] for sample in raw]
            mean, deviation = statistics.mean(values), statistics.pstdev(values)
            for value, one, other in zip(values, standard, ranged):
                self.assertAlmostEqual(one[column], (value - mean) / deviation)
                self.assertAlmostEqual(other[column],
                                       (value - min(values)) / (max(values) - min(values)))
        self.assertEqual({sample[1] for sample in standard}, {0})

    def test_each_class_gives_up_its_share_and_training_is_shuffled(self):
        figures = self.figures("iris", "--set", "epochs=1")
        for name in ("setosa", "versicolor", "virginica"):
            self.assertEqual(15, sum(int(row["value"]) for row in figures if row["of"] == name
                                     and row["to"] and row["part"] == "held-out"))
        text = self.bpstep("trace", "iris", "--steps", "1-4", "-f", "csv").stdout
        self.assertNotEqual({row["sample"] for row in rows(text)}, {"", "1", "2", "3", "4"})

    def test_a_large_file_is_read_as_a_small_one_is(self):
        """Rows of many lengths, so that characters and line ends straddle the reader's blocks."""
        count = 70000
        for end, encoding, keys, fault in [("\r\n", "utf-8-sig", "", b"\xff"),
                                           ("\r", "gb18030", "encoding: GB18030", b"\x81"),
                                           ("\r\n", "utf-16", "", b"\0\xd8")]:
            text = "x,类" + end + "".join(f"{k}.0625,{'猫𠮷'[k % 2]}{end}" for k in range(count))
            lesson = self.lesson(text.encode(encoding), keys, "[1, 1]")
            self.assertEqual(self.traced(lesson, count)["a", "", "x1"], count - 1 + 0.0625)
            for content, message in [((text + "x,猫").encode(encoding), "row 70002, column 1"),
                                     (text.encode(encoding) + fault, "d.csv:70002: this is not")]:
                lesson = self.lesson(content, keys, "[1, 1]")
                self.assertIn(message, self.bpstep("train", lesson, status=2).stderr)
        endless = self.lesson("1" * (18 << 20))
        self.assertIn("over the limit", self.bpstep("train", endless, status=2).stderr)

    def test_a_copy_of_a_shipped_lesson_finds_its_data(self):
        self.write("mine.yaml", self.bpstep("lessons", "iris").stdout)
        done = self.bpstep("train", "mine.yaml")
        self.assertIn("shipped copy", done.stderr)
        self.assertEqual(done.stdout, self.bpstep("train", "iris").stdout)


unittest.main()
