"""`check`: verdicts for a person, and the calls and exit statuses of the judge systems."""
import gzip
import re
import socket
import subprocess
from xml.etree import ElementTree

from answers import QUEENS, knights_answer, knights_boards
from harness import BUILD, PATIENCE, ROOT, SAMPLE, SAMPLE_ANSWER, Scratch

WRONG = "3 1 4 2\n2\n"
MALFORMED = "2 4 1 3 2\n"
USACO = "2 4 1 3\n3 1 4 2\n2\n"


class Outputs(Scratch):
    def verdict(self, test, output, status):
        self.write("1.in", test)
        self.write("1.out", output)
        done = self.pz("check", "1.in", "1.out", status=status)
        self.assertEqual(done.err, "")
        self.assertFalse(self.db.exists())
        return done.out

    def test_what_never_makes_an_answer_wrong(self):
        for test, answer in ((SAMPLE, SAMPLE_ANSWER), ("4\n", QUEENS[4]), ("2\n", "\n0\n"),
                             ("3 3 4\n2 2 1\n", knights_answer(3, 3, 4) + knights_answer(2, 2, 1))):
            for saved in (answer.replace("\n", " \r\n\r\n"), answer.rstrip(),
                          re.sub("\n+", "\n", answer), answer.encode("utf-16")):
                self.assertRegex(self.verdict(test, saved, 0), "^accepted")

    def test_the_first_fault_is_explained_with_its_place(self):
        both = SAMPLE_ANSWER.replace("h8h2e5d4b2", "h8e5").replace("impossible", "f3")
        self.assertRegex(self.verdict(SAMPLE, both, 1), "^wrong: 1.out:2: case 1: move 1.*f6")
        self.assertIn("1.out:5: case 2", self.verdict(SAMPLE, SAMPLE_ANSWER[:-12] + "f3\n", 1))
        self.assertIn("not the first in order", self.verdict("4\n", WRONG, 1))
        self.assertIn("is 2, not 3", self.verdict("4\n", "2 4 1 3\n3\n", 1))
        boards = knights_boards(3, 3, 4)
        for listed, fault in ((boards[:-1], "missing"), (boards[:3] + boards[2:], "repeat")):
            self.assertIn(fault, self.verdict("3 3 4\n", knights_answer(3, 3, 4, listed), 1))

    def test_text_that_is_no_answer(self):
        for output in ("", MALFORMED, QUEENS[4] + "done\n", b"\x7fELF\0\1\2\3" * 99,
                       b"\x1f\x8b\x08"):
            self.assertRegex(self.verdict("4\n", output, 1), "^malformed: .*1.out")
        self.assertIn("scenario 2", self.verdict(SAMPLE, SAMPLE_ANSWER[:24], 1))

    def test_a_students_text_cannot_reach_the_terminal(self):
        self.assertNotIn("\x1b", self.verdict("4\n", "\x1b[2Jaccepted\n", 1))

    def test_stdin_and_usage_errors(self):
        self.write("1.in", "4\n")
        self.pz("check", "1.in", "-", stdin=QUEENS[4])
        self.refused("check", "1.in", "absent.out", saying="absent.out")
        self.refused("check", self.write("1.ans", QUEENS[4]), "1.in", saying="input comes first")
        self.refused("check", "1.in", ".", saying="folder")
        self.refused("check", "-", "-", saying="both be stdin")
        self.refused("check", "1.in", "1.out", "1.ans", saying="--protocol")
        self.refused("check", saying="INPUT")


class Inputs(Scratch):
    def test_the_judges_own_layout_is_valid(self):
        for test, said in ((SAMPLE, "2 cases of tour"), ("13\n", "1 case of queens"),
                           ("M =3, N =3, K =5\n", "1 case of knights")):
            self.assertEqual(self.pz("check", "-", stdin=test).out, f"valid: {said}\n")

    def test_the_last_board_needs_no_empty_line(self):
        self.assertEqual(self.pz("check", "-", stdin=SAMPLE[:-1]).out, "valid: 2 cases of tour\n")
        self.refused("check", "-", stdin=SAMPLE + "\n", saying="an extra empty line")

    def test_a_call_of_the_wrong_shape_gives_no_verdict(self):
        self.refused("check", "--protocol", "kattis", "1.in", "1.ans", saying="FEEDBACK_DIR")
        self.refused("check", "--protocol", "testlib", "1.in", "1.out", "1.ans", "-appes",
                     status=3, saying="[REPORT [-appes]]")
        self.refused("check", "--protocol", "testlib", "--tests", status=3, saying="unknown option")
        self.refused("check", "1.in", "--group", "1", saying="--protocol testlib")

    def test_an_endless_output_of_nothing_gets_a_verdict(self):
        said = self.pz("check", self.write("1.in", "4\n"), "/dev/zero", status=1).out
        self.assertRegex(said, "^malformed: .*16 MiB")

    def test_what_ingest_forgives_is_not_valid(self):
        for test, fault in ((SAMPLE.replace("\n", "\r\n"), ":1: "), (SAMPLE.lower(), "lower-case"),
                            ("14\n", "limits"), (SAMPLE.replace("N", ".", 1), "case 1"),
                            ("101 100 1\n", "limits"), ("n\n4\n", "sweep"), ("", "empty")):
            self.refused("check", "-", stdin=test, saying=fault)

    def test_gzip_and_extra_empty_lines_are_not_valid(self):
        for test in SAMPLE, "4\n", "3 3 5\n2 2 1\n":
            self.pz("check", "--protocol", "kattis", stdin=test, status=42)
            for damaged, fault in ((gzip.compress(test.encode()), "compressed"),
                                   ("\n" + test, "empty"), (test + "\n", "empty"),
                                   (test.replace("\n", "\n\n", 1), "empty")):
                self.refused("check", "--protocol", "kattis", stdin=damaged, status=43,
                             saying=fault)

    def test_a_cut_tour_file_passes_for_queens_unless_the_puzzle_is_named(self):
        self.pz("check", "-", stdin="5\n")
        self.refused("check", "-", "--puzzle", "tour", stdin="5\n", saying=":1:")


class Protocols(Scratch):
    """Through the wrappers that the manual gives."""

    def setUp(self):
        super().setUp()
        manual = (ROOT / "docs/judging.md").read_text()
        for script, names in re.findall(r"```sh\n(#!/bin/sh\n# ([^\n]+)\n.*?)```", manual, re.S):
            for name in names.split():
                self.write(name, script.replace("tour", "queens")).chmod(0o755)
        self.write("input", "4\n")
        self.write("answer", QUEENS[4])
        (self.dir / "feedback").mkdir()

    def call(self, script, *words, stdin=""):
        done = subprocess.run([self.dir / script, *words], cwd=self.dir, input=stdin, text=True,
                              env={**self.env, "PATH": f"{BUILD}:{self.env['PATH']}"},
                              capture_output=True)
        self.assertEqual(done.stdout, "")
        self.said = done.stderr
        return done.returncode

    def kattis(self, output, *flags):
        status = self.call("output_validator/run", "input", "answer", "feedback/", *flags,
                           stdin=output)
        return status, (self.dir / "feedback/judgemessage.txt").read_text().split(":")[0]

    def as_testlib(self, output, *report):
        self.write("output", output)
        return self.call("check.sh", "input", "output", "answer", *report)

    def test_kattis(self):
        self.assertEqual(self.kattis(QUEENS[4], "case_sensitive", "--flag"), (42, "accepted"))
        self.assertEqual(self.kattis(WRONG), (43, "wrong"))
        self.assertEqual(self.kattis(MALFORMED), (43, "malformed"))
        self.assertEqual(self.kattis(""), (43, "malformed"))

    def test_testlib(self):
        self.assertEqual([self.as_testlib(text) for text in (QUEENS[4], MALFORMED, WRONG)],
                         [0, 2, 1])
        self.assertIn("not the first in order", self.said)
        self.assertEqual(self.as_testlib(WRONG, "report"), 1)
        self.assertIn("not the first in order", (self.dir / "report").read_text())
        self.assertEqual(self.call("check.sh", "input", "absent", "answer"), 2)

    def test_a_wrong_jury_fails_the_checker_and_blames_no_contestant(self):
        self.write("answer", WRONG)
        for output in (QUEENS[4], WRONG):
            self.assertEqual(self.kattis(output), (1, "the checker failed"))
            self.assertEqual(self.as_testlib(output), 3)
            self.assertIn("the jury's answer is wrong", self.said)

    def test_an_empty_jury_answer_is_no_answer(self):
        self.write("answer", "")
        self.assertEqual([self.as_testlib(text) for text in (QUEENS[4], WRONG)], [0, 1])

    def test_a_broken_package_is_never_a_verdict(self):
        self.assertEqual(self.call("check.sh", "input", "answer"), 3)
        self.assertEqual(self.call("check.sh", "input", "answer", "absent"), 3)
        self.assertEqual(self.call("output_validator/run", "input", "answer", "absent/",
                                   stdin=QUEENS[4]), 2)
        self.write("input", "four\n")
        self.assertEqual(self.kattis(QUEENS[4]), (2, "the checker failed"))
        self.assertEqual(self.as_testlib(QUEENS[4]), 3)

    def test_every_run_has_a_build_beside_it(self):
        runs = list(self.dir.rglob("run"))
        self.assertEqual(len(runs), 2)
        for run in runs:
            subprocess.run([run.with_name("build")], env={"PATH": BUILD}, capture_output=True,
                           check=True)

    def test_testlibs_options_through_the_wrapper_and_directly(self):
        words = ["--testset", "tests", "--group", "2", "input", "output", "answer", "report"]
        for output, status, outcome in ((QUEENS[4], 0, "accepted"), (WRONG, 1, "wrong-answer"),
                                        (b"<a&\xff>", 2, "presentation-error")):
            self.write("output", output)
            for call in (lambda: self.assertEqual(self.call("check.sh", *words, "-appes"), status),
                         lambda: self.pz("check", "--protocol", "testlib", *words, "-APPES",
                                         status=status)):
                self.write("report", "")
                call()
                result = ElementTree.parse(self.dir / "report").getroot()
                self.assertEqual((result.tag, result.attrib), ("result", {"outcome": outcome}))
        self.assertIn("'<a&", result.text)
        self.write("answer", WRONG)
        self.assertEqual(self.call("check.sh", *words, "-appes"), 3)
        self.assertEqual(ElementTree.parse(self.dir / "report").getroot().get("outcome"), "fail")
        self.pz("check", "--protocol", "testlib", *words[:4], stdin="4\n")

    def test_stderr_may_be_a_socket_or_a_log(self):
        words = "check", "--protocol", "testlib", "input", "answer", "answer"
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self.assertEqual(self.start(*words, stderr=theirs).wait(PATIENCE), 0)
            self.assertEqual(ours.recv(99), b"accepted: 1 case\n")
        with self.write("log", "earlier\n").open("a") as log:
            self.assertEqual(self.start(*words, stderr=log).wait(PATIENCE), 0)
        self.assertEqual((self.dir / "log").read_text(), "earlier\naccepted: 1 case\n")

    def test_a_contestant_may_not_compress_the_output(self):
        self.assertEqual(self.as_testlib(gzip.compress(QUEENS[4].encode())), 2)
        self.pz("check", "input", "output")

    def test_the_jurys_answer_or_the_option_sets_the_style(self):
        for answer, statuses in (QUEENS[4], [0, 1]), (USACO, [1, 0]), ("", [0, 0]):
            self.write("answer", answer)
            self.assertEqual([self.as_testlib(text) for text in (QUEENS[4], USACO)], statuses)
        self.pz("check", "input", "output", "--style", "usaco")
        self.assertIn("this test expects only the first",
                      self.pz("check", "input", "output", "--style", "plain", status=1).out)

    def test_input_validators(self):
        for test, kattis, testlib in (("4\n", 42, 0), ("3\n", 43, 3), (SAMPLE, 43, 3)):
            self.assertEqual(self.call("input_validators/puzzledb/run", "big", stdin=test), kattis)
            self.assertEqual(self.call("validate.sh", "--group", "1", stdin=test), testlib)
