"""Reading the cells of an .xlsx file."""

import collections
import re
import zipfile
from xml.etree import ElementTree

Cell = collections.namedtuple("Cell", "value formula")


def text_of(item):
    text = "".join(run.text or "" for run in item.iterfind(".//{*}t"))
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)


def read_cell(cell, strings):
    value = cell.findtext("{*}v")
    kind = cell.get("t", "n")
    value = strings[int(value)] if kind == "s" else float(value) if kind == "n" else value
    return Cell(value, cell.findtext("{*}f"))


def read_sheet(sheet, strings):
    return {cell.get("r"): read_cell(cell, strings) for cell in sheet.iterfind(".//{*}c[{*}v]")}


def read_workbook(path):
    """By the sheet's name and then the cell's, such as book["Step 1"]["C7"]."""
    with zipfile.ZipFile(path) as archive:
        def part(name):
            return ElementTree.fromstring(archive.read(f"xl/{name}.xml"))

        strings = [text_of(item) for item in part("sharedStrings")]
        return {sheet.get("name"): read_sheet(part(f"worksheets/sheet{number}"), strings)
                for number, sheet in enumerate(part("workbook").iterfind(".//{*}sheet"), 1)}


def numbers(sheet):
    return {name: cell for name, cell in sheet.items() if isinstance(cell.value, float)}


def address_of(sheet, name):
    """What the number in a cell is, which stands two columns to its left."""
    return sheet[chr(ord(name[0]) - 2) + name[1:]].value
