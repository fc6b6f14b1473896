"""The Chinese catalogue holds every message of the source, and nothing else."""

import gettext
import json
import re
import unittest

from harness import SOURCE, Case

PARTS = sorted((SOURCE / "src" / "engine" / "po" / "zh_CN").glob("*.po"))


class Catalogue(Case):
    def message_ids(self, path):
        flat = self.tool("msgcat", "--no-wrap", "--force-po", path).stdout.replace('"\n"', "")
        return {json.loads(text) for text in re.findall(r'^msgid (".+")$', flat, re.M)}

    def setUp(self):
        super().setUp()
        self.tool("xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-kP_:1,2", "-o", "source.pot",
                  "--flag=_:1:pass-c-format", *sorted((SOURCE / "src").rglob("*.[ch]")))
        template = self.read("source.pot").replace("charset=CHARSET", "charset=UTF-8")
        self.wanted = self.message_ids(self.write("source.pot", template))
        self.maxDiff = None

    def test_every_message_is_translated(self):
        self.tool("msgcat", "--use-first", "-o", "all.po", *PARTS)
        self.tool("msgfmt", "-o", "all.mo", "all.po")
        with open(self.folder / "all.mo", "rb") as file:
            chinese = gettext.GNUTranslations(file)
        missing = [text for text in sorted(self.wanted)
                   if text == chinese.gettext(text) == chinese.ngettext(text, text, 1)]
        self.assertGreater(len(self.wanted), 100)
        self.assertEqual(missing, [])

    def test_translations_keep_their_placeholders(self):
        self.tool("msgcat", "--use-first", "-o", "all.po", *PARTS)
        self.tool("msgmerge", "-q", "-N", "-o", "flagged.po", "all.po", "source.pot")
        self.tool("msgfmt", "--check-format", "-o", "flagged.mo", "flagged.po")

    def test_no_message_is_stale_or_repeated(self):
        seen = set()
        for part in PARTS:
            ids = self.message_ids(part)
            with self.subTest(part.name):
                self.assertEqual(ids - self.wanted, set(), "no longer in the source")
                self.assertEqual(ids & seen, set(), "already in another part")
            seen |= ids


unittest.main()
