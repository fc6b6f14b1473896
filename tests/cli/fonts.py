"""Figures on machines that lack some of the fonts."""

import json
import unittest

from harness import Case


class Fonts(Case):
    def without(self, *families):
        rejected = "".join(f'<pattern><patelt name="family"><string>{family}</string></patelt>'
                           '</pattern>' for family in families)
        return self.configured('<include>/etc/fonts/fonts.conf</include>'
                               f'<selectfont><rejectfont>{rejected}</rejectfont></selectfont>')

    def configured(self, content):
        self.write("fonts.conf", f"<fontconfig>{content}</fontconfig>")
        return {"FONTCONFIG_FILE": str(self.folder / "fonts.conf")}

    def test_no_fonts_at_all(self):
        env = self.configured(f"<cachedir>{self.folder}/cache</cachedir>")
        for name in "a.png", "a.pdf", "a.svg":
            done = self.bpstep("draw", "first-step", "--at", "z(h1)", "-o", name, env=env, status=2)
            self.assertRegex(done.stderr, "package fonts-(inter|lmodern)")
            self.assertFalse((self.folder / name).exists())
        self.bpstep("trace", "first-step", env=env)

    def test_no_chinese_font(self):
        env = self.configured(
            '<include>/etc/fonts/fonts.conf</include><selectfont><rejectfont><pattern>'
            '<patelt name="charset"><charset><int>0x5C42</int></charset></patelt>'
            '</pattern></rejectfont></selectfont>')
        done = self.bpstep("draw", "first-step", "--lang", "zh", "-o", "a.png", env=env, status=2)
        self.assertIn("fonts-noto-cjk", done.stderr)
        self.bpstep("draw", "first-step", "--lang", "zh", "-o", "a.svg", env=env)
        self.assertIn("输入层", self.read("a.svg"))

    def test_a_box_stands_in_for_a_character_that_no_font_has(self):
        pictures = set()
        for title, warnings in ("a\U0010FFF0\U0010FFF1", 1), ("a", 0):
            lesson = self.write("l.yaml", json.dumps({
                "title": title, "layers": [1, 1], "rate": 1,
                "samples": [{"input": [1], "target": [1]}]}, ensure_ascii=False))
            for form in "pdf", "png", "svg", "pptx":
                done = self.bpstep("slides", lesson, "--by", "phase", "-f", form, "-o", form)
                self.assertEqual(done.stderr.count("U+10FFF0"), warnings * (form in "pdf png"))
            pictures.add((self.folder / "png/frame-001.png").read_bytes())
        self.assertEqual(len(pictures), 2)

    def test_another_sans_font_stands_in(self):
        self.bpstep("draw", "first-step", "-o", "usual.png")
        self.bpstep("draw", "first-step", "-o", "other.png", env=self.without("Inter"))
        self.assertNotEqual(*[(self.folder / name).read_bytes()
                              for name in ("usual.png", "other.png")])


unittest.main()
