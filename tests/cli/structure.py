"""The project's parts keep in step: the schema with the reader, the includes with the design."""

import json
import os
import re
import unittest
from pathlib import Path

import jsonschema
import yaml

from harness import DATA, SOURCE, Case

SCHEMA = json.loads(Path(os.environ["BPSTEP_SCHEMA"]).read_text())
ORDER = ("base net trace lesson graph formula check train stepper homework "
         "figure report plot page screen classroom write files terminal cli manual").split()


def alternatives(schema):
    if "$ref" in schema:
        yield from alternatives(SCHEMA["definitions"][schema["$ref"].split("/")[-1]])
    for other in schema.get("anyOf", []) + schema.get("allOf", []):
        yield from alternatives(other)
    yield schema


def closed_sets(schema, path=()):
    """Each place where the schema lists all the keys, or all the words, that it allows."""
    for option in alternatives(schema):
        if option.get("additionalProperties") is False:
            yield path + ("qqqqqqqq",), set(option["properties"])
            for key, inner in option["properties"].items():
                yield from closed_sets(inner, path + (key,))
        elif all(isinstance(word, str) for word in option.get("enum", [0])):
            yield path, set(option["enum"])
        elif path == ("layers",):
            yield from closed_sets(option["items"], path + (-1,))


class Structure(Case):
    def test_the_schema_accepts_real_lessons(self):
        lessons = [path.read_text() for path in (SOURCE / "lessons").glob("*.yaml")]
        lessons += [path.read_text() for path in DATA.glob("*/*/lesson.yaml")]
        self.bpstep("train", "iris", "--set", "epochs=1", "--save", "saved.yaml")
        lessons += [self.read("saved.yaml"), self.bpstep("new", "3-2-2").stdout]
        for page in (SOURCE / "docs").glob("*.md"):
            lessons += re.findall(r'^```yaml title=.*?\n(.*?)^```', page.read_text(), re.M | re.S)
        self.assertGreater(len(lessons), 40)
        validator = jsonschema.Draft7Validator(SCHEMA)
        for text in lessons:
            validator.validate(yaml.safe_load(text))

    def test_the_reader_offers_the_choices_that_the_schema_does(self):
        places = list(closed_sets(SCHEMA))
        self.assertGreater(len(places), 20)
        for path, allowed in places:
            lesson = {"layers": [2, {"nodes": 2}], "rate": 1}
            if path[0] == "data":
                lesson["data"] = {"file": self.write("d.csv", "a,b,c,d\n1,2,0,1\n3,4,1,0\n")}
            else:
                lesson["samples"] = {"input": [1, 0], "target": [1, 0]}
            inner = lesson
            for key in path[:-1]:
                inner = inner[key] if key == -1 else inner.setdefault(key, {})
            inner[path[-1]] = "qqqqqqqq"
            with self.subTest(path):
                self.write("l.json", json.dumps(lesson))
                message = self.bpstep("trace", "l.json", status=2).stderr
                offered = re.search(r"The choices are: (.*)\.$", message)
                self.assertTrue(offered, message)
                self.assertEqual(set(offered[1].split(", ")) - {"true", "false"}, allowed)

    def test_dependencies_run_one_way(self):
        for path in (SOURCE / "src").rglob("*.[ch]"):
            storey, folder = path.relative_to(SOURCE / "src").parts[:2]
            text = path.read_text()
            for used in re.findall(r'^#include "(\w+)/', text, re.M):
                self.assertLessEqual(ORDER.index(used), ORDER.index(folder), f"{path}: {used}")
            if storey != "apps":
                self.assertNotRegex(text, r"\b(printf|puts|exit|g_print|g_printerr)\(", path)


unittest.main()
