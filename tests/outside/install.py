"""bpstep installed from a clone's release archive, with clang, and used without the sources."""

import re
import shutil
import unittest

from harness import SOURCE, Case


class Install(Case):
    def install(self):
        self.tool("git", "clone", "--quiet", SOURCE.as_uri(), "clone")
        self.tool("meson", "setup", "clone/build", "clone")
        self.tool("meson", "dist", "-C", "clone/build", "--no-tests", "--formats", "gztar")
        archive, = (self.folder / "clone/build/meson-dist").glob("*.tar.gz")
        shutil.unpack_archive(archive, self.folder / "unpacked")
        source, = (self.folder / "unpacked").iterdir()
        prefix = self.folder / "a prefix"
        self.tool("meson", "setup", source / "build", source, "--prefix", prefix, "--libdir=lib",
                  "--buildtype=debug", "-Dwerror=true", env={"CC": "clang"})
        self.tool("meson", "install", "-C", source / "build")
        shutil.rmtree(self.folder / "clone")
        shutil.rmtree(source)
        return prefix

    def check_program(self, prefix):
        self.tool(prefix / "bin/bpstep", "build", "xor", "-o", "out", "--lang", "zh")
        self.assertIn("反向传播", self.read("out/xor/trace.md"))
        self.tool(prefix / "bin/bpstep", "train", prefix / "share/bpstep/lessons/iris.yaml")
        self.assertTrue((prefix / "share/bpstep/lesson.schema.json").is_file())

    def check_library(self, prefix):
        page = (SOURCE / "docs/library.md").read_text()
        self.write("step.c", re.search(r'title="step.c"\n(.*?)```', page, re.S)[1])
        self.tool("sh", "-c", 'eval "cc -Wall -Werror step.c $(pkg-config --cflags --libs bpstep)"',
                  env={"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")})
        done = self.tool("./a.out", env={"LD_LIBRARY_PATH": str(prefix / "lib")})
        self.assertEqual(done.stdout, "0.35891648\n")
        headers = "".join(path.read_text() for path in (prefix / "include/bpstep").iterdir())
        exported = self.tool("nm", "-D", "--defined-only", prefix / "lib/libbpstep.so").stdout
        self.assertEqual(set(re.findall(r" T (\w+)", exported)),
                         set(re.findall(r"^BP_PUBLIC [^(]*?(\w+)\(", headers, re.M)))

    def check_manual(self, share):
        page = self.tool("groff", "-man", "-Tutf8", "-P-cbou", "-ww", share / "man/man1/bpstep.1")
        self.assertEqual(page.stderr, "")
        self.assertIn("--gradient-check", page.stdout)
        for words, completion in ("tra", "trace train"), ("trace --rou", "--round"), \
                ("trace maz", "mazur"), ("trace xor --notation nie", "nielsen"):
            script = (f'. "$0"; COMP_WORDS=(bpstep {words}); COMP_CWORD={len(words.split())}; '
                      '_bpstep; echo "${COMPREPLY[@]}"')
            done = self.tool("bash", "-c", script, share / "bash-completion/completions/bpstep")
            self.assertEqual(done.stdout.strip(), completion)
        self.tool("zsh", "-n", share / "zsh/site-functions/_bpstep")
        done = self.tool("fish", "--no-config", "-c",
                         "source $argv; complete -C 'bpstep trace --rou'",
                         share / "fish/vendor_completions.d/bpstep.fish",
                         env={"HOME": str(self.folder)})
        self.assertRegex(done.stdout, "^--round\t")

    def test_installation(self):
        prefix = self.install()
        self.check_program(prefix)
        self.check_library(prefix)
        self.check_manual(prefix / "share")


unittest.main()
