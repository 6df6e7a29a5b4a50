"""The man page and the bash completion say what --help says."""
import re
import subprocess

from harness import BUILD, Scratch


class Described(Scratch):
    def commands(self):
        listing = self.pz("--help").out.split("Commands:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  (\w+)", listing, re.M)
        self.assertIn("crunch", names)
        return names

    def options(self, command):
        listing = self.pz(command, "--help").out.split("Options:\n")[1]
        return sorted(re.findall(r"^  (?:-\w, )?(--[\w-]+)", listing, re.M))

    def complete(self, *words):
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _puzzledb "$1"; '
                  'echo "${COMPREPLY[@]}"')
        done = subprocess.run(["bash", "-uc", script, BUILD / "puzzledb.bash", *words],
                              cwd=self.dir, capture_output=True, text=True)
        self.assertEqual(done.stderr, "")
        return sorted(done.stdout.split())

    def test_the_man_page(self):
        done = subprocess.run(["groff", "-man", "-Tascii", "-P-cbou", "-ww", "-rLL=200n",
                               BUILD / "puzzledb.1"], capture_output=True, text=True, check=True)
        self.assertEqual(done.stderr, "")
        parts = dict(re.findall(r"^   (\w+)(.*?)(?=^ {0,3}\w)", done.stdout, re.M | re.S))
        self.assertEqual(list(parts), self.commands())
        for command, text in parts.items():
            for option in set(self.options(command)) - {"--db", "--quiet", "--help"}:
                self.assertIn(option, text)
            for example in re.findall(r"^  (puzzledb .*)", self.pz(command, "-h").out, re.M):
                self.assertIn(example, text)

    def test_every_command_and_option_completes(self):
        self.assertEqual(self.complete("puzzledb", ""), sorted(self.commands() + ["help"]))
        for command in self.commands():
            self.assertEqual(self.complete("puzzledb", command, "--"), self.options(command))
        self.assertEqual(self.complete("puzzledb-mpi", "--"), self.options("crunch"))

    def test_completion_follows_the_line(self):
        self.write("quiz.in", "8\n")
        for words, offered in [
            (["--db", "query", "cr"], ["crunch"]),
            (["--db", "=", "x.db", "cr"], ["crunch"]),
            (["help", "sw"], ["sweep"]),
            (["sql", "--format", "t"], ["table", "tsv"]),
            (["sql", "--format", "=", "b"], ["bfile"]),
            (["query", "--format", "b"], ["board"]),
            (["sweep", "k"], ["knights"]),
            (["generate", "t"], ["tour"]),
            (["solve", "-j", "2", "qu"], ["queens", "quiz.in"]),
            (["solve", "queens", "qu"], []),
            (["solve", "-o", "qu"], []),
            (["ingest", "qu"], []),
        ]:
            with self.subTest(words):
                self.assertEqual(self.complete("puzzledb", *words), offered)
