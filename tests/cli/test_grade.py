"""`grade`: a class's folders, however they were named and packed."""
import csv
import io
import json
import zipfile

from answers import QUEENS
from harness import SAMPLE, SAMPLE_ANSWER, Scratch


class Grade(Scratch):
    def put(self, folder, files):
        for name, text in files.items():
            self.write(f"{folder}/{name}", text)

    def load(self, files):
        self.put("judge", files)
        self.pz("ingest", "judge")
        self.pz("crunch")

    def grade(self, *folders, status):
        done = self.pz("grade", "judge", *folders, "--format", "csv", status=status)
        self.graded = list(csv.DictReader(io.StringIO(done.out)))
        return [row["verdict"] for row in self.graded]

    def test_one_row_for_each_folder_and_test(self):
        self.load({"2.in": "4\n", "10.in": SAMPLE, "10.ans": SAMPLE_ANSWER.replace("b2", "b1")})
        self.put("ann", {"2.out": QUEENS[4], "10.out": SAMPLE_ANSWER})
        self.put("bob", {"2.out": "3 1 4 2\n2\n", "main.c": ""})
        self.put("cem", {"2.out": "", "10.out": SAMPLE_ANSWER.replace("b2", "b1")})
        self.assertEqual(self.grade("ann/", "bob", "cem", status=1),
                         ["accepted", "accepted", "wrong", "missing", "malformed", "wrong"])
        self.assertEqual([(row["folder"], row["test"]) for row in self.graded[:3]],
                         [("ann", "2.in"), ("ann", "10.in"), ("bob", "2.in")])
        self.assertRegex(self.graded[2]["reason"], "^bob/2.out: .*not the first in order")
        self.assertIn("ann: 2 of 2 accepted", self.pz("grade", "judge", "ann").err)
        done = self.pz("grade", "judge", "ann", "--format", "json", "--quiet")
        self.assertEqual((json.loads(done.out)[0], done.err), (
            {"folder": "ann", "test": "2.in", "verdict": "accepted", "reason": "ann/2.out"}, ""))

    def test_outputs_in_any_convention(self):
        self.load({"data/secret/03.in": "4\n", "data/secret/30.in": "5\n"})
        patterns = ["data/secret/{:02}.ans", "secret/{}.out", "{:03}.OUT", "tests/{:02}.a", "O.{}",
                    "output/output{}.txt", "grader_test{}.ok", "{}.txt", "work/{}.out.txt"]
        for i, pattern in enumerate(patterns):
            self.put(f"s{i}", {pattern.format(3): QUEENS[4], pattern.format(30): QUEENS[5]})
        self.assertEqual(self.grade(*(f"s{i}" for i in range(len(patterns))), status=0),
                         ["accepted"] * 2 * len(patterns))

    def test_case_and_separators_do_not_matter(self):
        self.load({"small-1.in": "4\n", "small-10.in": "5\n"})
        self.put("ann", {"Small_01.out": QUEENS[4], "small-100.out": QUEENS[5]})
        self.assertEqual(self.grade("ann", status=1), ["accepted", "missing"])

    def test_copies_of_the_package_are_not_outputs(self):
        self.load({"1.in": "4\n", "input2.txt": "5\n"})
        self.put("ann", {"1.in": "4\n", "1.ans": QUEENS[4], "1.out": QUEENS[5],
                         "input2.txt": "5\n"})
        self.assertEqual(self.grade("ann", status=1), ["wrong", "missing"])

    def test_the_jury_answer_never_replaces_an_output(self):
        self.load({"t/1.in": "4\n", "t/1.out": QUEENS[4]})
        for i, own in enumerate(["output1.txt", "out1.txt", "1.txt", "01.out", "test1.out"]):
            for jurys in "1.ans", "1.out":
                self.put(f"{jurys}{i}", {jurys: QUEENS[4], own: QUEENS[5]})
                self.assertEqual(self.grade(f"{jurys}{i}", status=1), ["wrong"], own)
        self.put("eve", {"t/1.ans": QUEENS[4], "mine/output1.txt": QUEENS[5]})
        self.assertEqual(self.grade("eve", status=1), ["missing"])
        self.assertRegex(self.graded[0]["reason"], "both .*1.ans and .*output1.txt")

    def test_folders_tell_tests_apart_and_a_tie_is_not_guessed(self):
        self.load({"sample/1.in": "4\n", "secret/1.in": "5\n"})
        self.put("class/ann", {"x/sample/1.out": QUEENS[4], "secret/01.out": QUEENS[5]})
        self.put("class/bob", {"sample/1.out": QUEENS[4]})
        self.put("cem", {"1.out": QUEENS[4]})
        self.assertEqual(self.grade("class/ann", "class/bob", "cem", status=1),
                         ["accepted"] * 3 + ["missing"] * 3)
        self.assertIn("several tests", self.graded[-1]["reason"])
        self.assertEqual(self.grade("class", status=1)[0], "missing")
        self.assertRegex(self.graded[0]["reason"], "both .*ann.* and .*bob")

    def test_a_whole_class_is_not_taken_for_one_student(self):
        self.load({"1.in": "4\n", "2.in": "5\n"})
        self.put("class/ann", {"1.out": QUEENS[4], "output2.txt": "wrong\n"})
        self.put("class/bob", {"01.ans": "wrong\n", "2.ans": QUEENS[5], "2.out": QUEENS[5]})
        self.assertEqual(self.grade("class", status=1), ["missing", "missing"])
        self.assertRegex(self.graded[1]["reason"], "both .*ann.* and .*bob.*each folder separately")

    def test_a_cut_zip_costs_only_its_owner(self):
        self.load({"1.in": "4\n"})
        with zipfile.ZipFile(self.dir / "ann.zip", "w") as archive:
            archive.writestr("ann/1.out", QUEENS[4])
            archive.writestr("__MACOSX/ann/._1.out", "\0")
        self.write("bob.zip", (self.dir / "ann.zip").read_bytes()[:44])
        self.assertEqual(self.grade("bob.zip", "ann.zip", status=1), ["missing", "accepted"])
        self.assertIn("bob.zip", self.graded[0]["reason"])

    def test_a_name_is_never_a_formula(self):
        self.load({"1.in": "4\n"})
        self.put("=1+1", {"1.out": ""})
        self.grade("=1+1", status=1)
        self.assertFalse([cell for cell in self.graded[0].values() if cell.startswith("=")])

    def test_refusals(self):
        self.load({"1.in": "4\n"})
        self.put("ann", {"1.out": QUEENS[4]})
        self.refused("grade", "judge", "ann", "absent", "--format", "csv", saying="absent")
        self.refused("grade", "judge", "ann", "--format", "bfile", saying="two columns")
        self.pz("sweep", "queens n=27", "--dataset", "judge")
        self.assertEqual(self.grade("ann", status=0), ["accepted"])
        self.pz("sweep", "queens n=4")
        self.refused("grade", "sweeps", "ann", saying="only sweeps")
        self.pz("ingest", self.write("judge/2.in", "5\n"))
        self.refused("grade", "judge", "ann", status=3, saying="puzzledb crunch")

    def test_an_output_that_cannot_be_opened_is_the_students_fault(self):
        self.load({"1.in": "4\n", "2.in": "5\n"})
        self.put("ann", {"2.out": QUEENS[5]})
        (self.dir / "ann/1.out").symlink_to("gone")
        self.assertEqual(self.grade("ann", status=1), ["malformed", "accepted"])
