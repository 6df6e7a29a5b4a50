"""`grade`: a class's folders, however they were named and packed."""
import csv
import io
import json
import shutil
import zipfile

from answers import QUEENS
from harness import SAMPLE, SAMPLE_ANSWER, Scratch


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Grading(Scratch):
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
        self.said = done.err
        self.assertTrue(all(row["reason"] for row in self.graded))
        return [row["verdict"] for row in self.graded]

    def summary(self, *words, status=1):
        """Returns the marks, and keeps the reviews that are not empty."""
        done = self.pz("grade", "judge", *words, "--summary", "--format", "json", status=status)
        self.said, self.summed = done.err, json.loads(done.out)
        self.assertEqual({(*row,) for row in self.summed},
                         {("student", "accepted", "tests", "id", "review")})
        self.reviews = {row["student"]: row["review"] for row in self.summed if row["review"]}
        self.assertEqual("by hand" in self.said, bool(self.reviews))
        return [(row["student"], row["accepted"]) for row in self.summed]


class Grade(Grading):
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
                    "output/output{}.txt", "grader_test{}.ok", "{}.txt", "work/{}.out.txt",
                    "{}_output.txt", "solution/{}.out", "Test {} Output.TXT"]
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
                self.assertEqual(self.grade(f"{jurys}{i}", status=1), ["missing"], own)
                self.assertIn("differ", self.said)
            self.put(f"1.ans{i}", {"1.in": "4\n"})
            self.assertEqual(self.grade(f"1.ans{i}", status=1), ["wrong"], own)
        self.put("eve", {"t/1.ans": QUEENS[4], "mine/output1.txt": QUEENS[5]})
        self.assertEqual(self.grade("eve", status=1), ["missing"])
        self.assertRegex(self.graded[0]["reason"], "output1.txt .wrong. and .*1.ans .accepted.")

    def test_a_file_that_equals_the_input_is_no_output(self):
        self.load({"1.in": "4\n", "2.in": "5\n"})
        for i, (theirs, mine) in enumerate([("input/{}.txt", "output/{}.txt"), ("{}.txt", "{}.out"),
                                            ("data/{}.txt", "hand in/{}.txt"),
                                            ("first try/{}.out", "{}.out")]):
            for test in 1, 2:
                self.put(f"class/s{i}", {theirs.format(test): f"{test + 3}\r\n",
                                         mine.format(test): QUEENS[test + 3]})
        self.assertEqual(self.summary("--class", "class", status=0),
                         [(f"s{i}", 2) for i in range(4)])
        self.put("copy", {"1.out": "4\n", "2.txt": "5\n"})
        self.assertEqual(self.grade("copy", status=1), ["missing"] * 2)
        self.assertEqual(self.graded[0]["reason"], "copy/1.out is a copy of the input")

    def test_folders_tell_tests_apart_and_a_tie_is_not_guessed(self):
        self.load({"small/1.in": "4\n", "large/1.in": "5\n"})
        self.put("class/ann", {"x/small/1.out": QUEENS[4], "large/01.out": QUEENS[5]})
        self.put("class/bob", {"large/1.out": QUEENS[4]})
        self.put("cem", {"1.out": QUEENS[4]})
        self.assertEqual(self.grade("class/ann", "class/bob", "cem", status=1),
                         ["accepted"] * 2 + ["wrong"] + ["missing"] * 3)
        self.assertIn("review cem: cem/1.out fits several tests", self.said)
        self.assertEqual(self.grade("class", status=1)[0], "missing")
        self.assertRegex(self.graded[0]["reason"], "ann.* and .*bob.* differ")

    def test_a_whole_class_is_not_taken_for_one_student(self):
        self.load({"1.in": "4\n", "2.in": "5\n"})
        self.put("class/ann", {"1.out": QUEENS[4], "output2.txt": "wrong\n"})
        self.put("class/bob", {"01.ans": "wrong\n", "2.ans": QUEENS[5], "2.out": QUEENS[5]})
        self.assertEqual(self.grade("class", status=1), ["missing", "missing"])
        self.assertRegex(self.graded[1]["reason"], "ann.* and .*bob.* differ")
        self.assertIn("to --class", self.said)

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

    def test_names_that_differ_in_a_word_for_input_and_output(self):
        self.load({"3_input.txt": "4\n", "board.in.1": "5\n", "impossible.in": "6\n"})
        self.put("ann", {"3_output.txt": QUEENS[4], "board.out.1": QUEENS[5],
                         "impossible.txt": QUEENS[6]})
        self.put("bob", {"03_input.txt": "4\n", "board.in.1": "5\n", "impossible.in.txt": "6\n"})
        self.assertEqual(self.grade("ann", "bob", status=1), ["accepted"] * 3 + ["missing"] * 3)

    def test_tests_that_differ_only_in_such_a_word_stay_apart(self):
        self.load({"in_corner1.in": "4\n", "out_corner1.in": "5\n"})
        self.put("ann", {"in_corner1.out": QUEENS[4], "out_corner1.out": QUEENS[5]})
        self.assertEqual(self.grade("ann", status=0), ["accepted"] * 2)

    def test_a_zero_width_joiner_is_optional(self):
        self.load({"ab.in": "4\n", "c\u200cd.in": "5\n"})
        self.put("ann", {"a\u200cb.out": QUEENS[4], "cd.out": QUEENS[5]})
        self.assertEqual(self.grade("ann", status=0), ["accepted"] * 2)

    def test_a_folder_for_each_test(self):
        self.load({f"t{n}/input.txt": f"{n}\n" for n in QUEENS})
        self.put("ann", {f"work/t{n}/output.txt": QUEENS[n] for n in (4, 6)})
        self.put("bob", {"t5/output.txt": QUEENS[5], "t9/output.txt": QUEENS[4]})
        self.assertEqual(self.grade("ann", "bob", status=1),
                         ["accepted", "missing", "accepted", "missing", "accepted", "missing"])
        self.assertIn("such as t5/output.txt", self.graded[1]["reason"])
        self.assertIn("review bob: bob/t9/output.txt fits several tests", self.said)

    def test_the_count_alone_is_accepted_only_where_it_was_asked_for(self):
        self.load({"1.in": "1\n", "2.in": "5\n"})
        self.put("ann", {"1.out": "1\n", "2.out": "10\n"})
        self.assertEqual(self.grade("ann", status=1), ["missing", "malformed"])
        self.assertEqual(self.grade("ann", "--style", "count", status=0), ["accepted"] * 2)
        self.load({"3.in": "3\n"})
        self.put("bob", {"1.out": "1\n1\n", "2.out": QUEENS[5], "3.out": "\n0\n"})
        self.assertEqual(self.grade("bob", status=0), ["accepted"] * 3)

    def test_counts_are_graded_as_they_are_exported(self):
        self.load({"1.in": SAMPLE, "2.in": "8\n"})
        self.pz("sweep", "knights n=10 k=12 want=count", "--dataset", "judge")
        self.pz("crunch")
        options = "--layout", "polygon"
        self.pz("export", "judge", "jury", "--format", "count", *options)
        right = [(self.dir / f"jury/tests/0{test}.a").read_text() for test in (1, 2, 3)]
        self.put("ann", {f"{test}.out": " " + text.replace("\n", " \r\n\r\n")
                         for test, text in enumerate(right, 1)})
        self.put("bob", {"1.out": right[0] + "7\n", "2.out": "91\n", "3.out": "Count: " + right[2]})
        self.assertEqual(self.grade("ann", "bob", "--counts", *options, status=1),
                         ["accepted"] * 3 + ["malformed", "wrong", "malformed"])
        self.assertEqual(self.graded[4]["reason"], "bob/2.out:1: the count is 92, not 91")

    def test_counts_that_are_graded_as_answers_point_to_the_option(self):
        self.load({"1.in": SAMPLE, "2.in": "8\n", "3.in": "3 3 2\n"})
        self.pz("export", "judge", "ann", "--format", "count")
        self.put("bob", {"2.out": "91\n"})
        self.assertEqual(self.summary("ann", "bob"), [("ann", 0), ("bob", 0)])
        self.assertEqual(self.reviews, {"ann": "the outputs fit the tests better with --counts"})
        self.assertEqual(self.summary("ann", "--counts", status=0), [("ann", 3)])

    def test_the_answer_file_or_the_option_sets_the_style(self):
        usaco = "2 4 1 3\n3 1 4 2\n2\n"
        self.load({"1.in": "4\n", "1.ans": usaco, "2.in": "4\n", "2.ans": QUEENS[4], "3.in": "4\n"})
        for student, output in ("ann", usaco), ("bob", QUEENS[4]):
            self.put(student, {f"{test}.out": output for test in (1, 2, 3)})
        self.assertEqual(self.grade("ann", "bob", status=1),
                         ["accepted", "wrong", "accepted", "wrong", "accepted", "accepted"])
        self.assertEqual(self.grade("ann", "bob", "--style", "usaco", status=1),
                         ["accepted"] * 3 + ["wrong"] * 3)


class Layouts(Grading):
    def test_the_answers_to_a_handout_get_full_marks_with_its_layout(self):
        self.load({"big.in": "6\n", "sample/x.in": "4\n", "small.in": "5\n"})
        self.pz("sweep", "knights m=2 n=2..3 k=1", "--dataset", "judge")
        self.pz("crunch")
        for layout in "kattis", "infoarena", "polygon":
            self.pz("export", "judge", layout, "--layout", layout)
            self.pz("export", "judge", "inputs", "--layout", layout, "--handout")
            for path in list((self.dir / "inputs").rglob("*")):
                if path.is_file() and path.suffix in (".in", ""):
                    (self.dir / layout / path.relative_to(self.dir / "inputs")).unlink()
            shutil.rmtree(self.dir / "inputs")
            self.assertEqual(self.grade(layout, "--layout", layout, status=0), ["accepted"] * 5)
            self.assertNotIn("warning", self.said)
            self.assertEqual(self.grade(layout, status=1), ["missing"] * 3)
            self.assertIn(f"--layout {layout}", self.said)

    def test_a_number_that_a_sample_shares_costs_no_mark(self):
        self.load({"a.in": "5\n", "b.in": "6\n", "sample/x.in": "4\n"})
        secrets = {"01.out": QUEENS[5], "02.out": QUEENS[6]}
        self.put("class/flat", secrets)
        self.put("class/folders", {"sample/01.out": QUEENS[4], **{
            f"secret/{name}": text for name, text in secrets.items()}})
        self.put("class/half", {"01.out": QUEENS[5]})
        self.put("class/named", {**secrets, "sample01.out": QUEENS[4]})
        self.put("class/sample only", {"01.out": QUEENS[4]})
        self.put("class/slip", {**secrets, "sample/01.out": QUEENS[5]})
        self.put("class/unsure", {**secrets, "01.out": "1\n1\n"})
        self.assertEqual(self.summary("--class", "class", "--layout", "kattis"),
                         [("flat", 3), ("folders", 3), ("half", 2), ("named", 3),
                          ("sample only", 1), ("slip", 2), ("unsure", 1)])
        self.assertEqual(list(self.reviews), ["sample only", "unsure"])

    def test_a_samples_answer_counts_only_with_all_the_secret_tests(self):
        self.load({"a.in": "5\n", "b.in": "6\n", "sample/x.in": "4\n"})
        for student in "all", "half", "lazy", "slip":
            self.pz("export", "judge", f"class/{student}", "--layout", "kattis", "--handout")
        secrets = {"data/secret/01.ans": QUEENS[5], "data/secret/02.ans": QUEENS[6]}
        self.put("class/all", secrets)
        self.put("class/half", {"data/secret/01.ans": QUEENS[5]})
        self.put("class/slip", {**secrets, "data/sample/01.ans": QUEENS[5]})
        self.assertEqual(self.summary("--class", "class", "--layout", "kattis", "--handout"),
                         [("all", 3), ("half", 1), ("lazy", 0), ("slip", 2)])
        self.assertEqual(list(self.reviews), ["half", "lazy"])
        self.assertEqual(self.summary("class/all", "--layout", "kattis"), [("class/all", 0)])
        self.assertIn("give --handout", self.reviews["class/all"])

    def test_the_sample_that_a_package_made_of_a_test_is_marked_as_one(self):
        self.load({"a.in": "5\n", "b.in": "4\n", "c.in": "6\n"})
        for student in "all", "half", "lazy":
            self.pz("export", "judge", f"class/{student}", "--package")
            for answer in list(self.dir.glob(f"class/{student}/data/secret/*.ans")):
                answer.unlink()
        self.put("class/all", {"01.out": QUEENS[5], "03.out": QUEENS[6]})
        self.put("class/half", {"01.out": QUEENS[5], "02.out": QUEENS[4]})
        self.pz("export", "judge", "class/handout", "--layout", "kattis", "--handout")
        self.assertEqual(list(self.dir.glob("class/handout/**/*.ans")), [])
        self.put("class/handout", {"data/secret/02.ans": QUEENS[4]})
        self.assertEqual(self.summary("--class", "class", "--layout", "kattis", "--handout"),
                         [("all", 3), ("half", 2), ("handout", 1), ("lazy", 0)])
        self.assertEqual(list(self.reviews), ["lazy"])
        self.assertRegex(self.reviews["lazy"], "sample/02.ans .* the jury's answer$")

    def test_the_example_that_a_package_added_needs_no_review(self):
        self.load({"a.in": "5\n"})
        self.pz("export", "judge", "ann", "--package")
        self.put("ann", {"example.out": QUEENS[4]})
        self.assertEqual(self.summary("ann", "--layout", "kattis", "--handout", status=0),
                         [("ann", 1)])

    def test_names_that_match_the_wrong_tests_point_to_it_too(self):
        self.load({"0.in": "4\n", "1.in": "5\n", "2.in": "6\n"})
        self.put("ann", {"1.out": QUEENS[4], "2.out": QUEENS[5]})
        self.put("bob", {"0.out": QUEENS[4], "1.out": QUEENS[5], "2.out": "1\n1\n"})
        self.assertEqual(self.grade("ann", status=1), ["missing", "wrong", "wrong"])
        self.assertIn("better with --layout", self.said)
        self.assertEqual(self.grade("bob", status=1), ["accepted", "accepted", "wrong"])
        self.assertNotIn("--layout", self.said)


class WholeClass(Grading):
    BOTH = {"1.out": QUEENS[4], "2.out": QUEENS[5]}

    def setUp(self):
        super().setUp()
        self.load({"1.in": "4\n", "2.in": "5\n"})

    def marks(self, path, status=1):
        marks = self.summary("--class", path, status=status)
        self.assertEqual({row["tests"] for row in self.summed}, {2})
        return marks

    def forms(self, files, has_ids=False):
        """The class as a folder and as a zip, each with and without a top folder. In a folder,
        only a platform's names tell a top folder from a student's."""
        for name, top in ("flat", ""), ("deep", "Week 3/submissions/"):
            self.put(name, {top + path: content for path, content in files.items()})
            self.write(f"{name}.zip", zipped({"__MACOSX/._x": "", ".DS_Store": "", **{
                top + path: content for path, content in files.items()}}))
            yield from [name] * (has_ids or not top) + [f"{name}.zip"]

    def test_moodles_download(self):
        for form in self.forms({
                "Ann Lee_12_assignsubmission_file_/1.out": QUEENS[4],
                "Ann Lee_12_assignsubmission_onlinetext_/onlinetext.html": "",
                "Ann Lee_123_assignsubmission_file/2_output.txt": QUEENS[5],
                "Bob_B_7_assignsubmission_file_1.out": QUEENS[4],
                "Bob_B_7_assignsubmission_file_output2.txt": QUEENS[5],
                "Cem_8_assignsubmission_file_/hw.zip": zipped({"hw/in.zip": zipped(self.BOTH)}),
                "Dan_9_assignsubmission_file_a.zip": zipped({"1.out": QUEENS[4]}),
                "Dan_9_assignsubmission_file_b.zip": zipped({"2.out": QUEENS[5]}),
                "Əli_10_assignsubmission_file_/hw.zip": zipped(self.BOTH)[:50]}, has_ids=True):
            self.assertEqual(self.marks(form), [("Ann Lee_12", 1), ("Ann Lee_123", 1), ("Bob_B", 2),
                                                ("Cem", 2), ("Dan", 2), ("Əli", 0)], form)
            self.assertEqual([row["id"] for row in self.summed], ["12", "123", "7", "8", "9", "10"])
            self.assertEqual(list(self.reviews), ["Əli"])
            self.assertRegex(self.reviews["Əli"], "hw.zip: .*damaged")
            self.grade("--class", form, status=1)
            self.assertRegex(self.graded[6]["reason"], f"^{form}/.*hw.zip/hw/in.zip/1.out$")
            self.assertRegex(self.graded[-1]["reason"], "hw.zip: .*damaged")
            self.grade(form, status=1)
            self.assertIn("to --class", self.said)

    def test_canvass_download(self):
        for form in self.forms({
                "leeann_11_9001_1.out": QUEENS[4], "leeann_11_9002_2-1.out": QUEENS[5],
                "leeann_12_9003_hw.zip": zipped(self.BOTH),
                "o_neil_LATE_13_9004_output1.txt": QUEENS[4], "typed_late_14_text.html": "",
                "twice_15_9005_1.out": QUEENS[5], "twice_15_9006_1-1.out": QUEENS[4]},
                has_ids=True):
            self.assertEqual(self.marks(form), [("leeann_11", 2), ("leeann_12", 2), ("o_neil", 1),
                                                ("twice", 0), ("typed", 0)], form)
            self.assertEqual([row["id"] for row in self.summed], ["11", "12", "13", "15", "14"])
            self.assertEqual(list(self.reviews), ["twice", "typed"])
            self.grade(form, status=1)
            self.assertIn("to --class", self.said)
        self.put("own", {f"hw_3_{100 + i}_s{i}.zip": zipped(self.BOTH) for i in range(2)})
        self.assertEqual(self.marks("own"), [("hw", 2)])
        self.assertIn("named as one student's files from Canvas", self.reviews["hw"])

    def test_canvass_quiz_download(self):
        """Canvas drops the letters of a name that are not ASCII, which may be all of them."""
        for form in self.forms({
                "lee_ann12_question_55_3456_1.out": QUEENS[4],
                "lee_ann12_question_56_3457_2.out": QUEENS[5],
                "lee_ann13_question_55_3458_1.out": QUEENS[4],
                "14_question_55_3459_hw.zip": zipped(self.BOTH),
                "noquestion_15_3460_q1_question_2_100_1.out": QUEENS[4]}, has_ids=True):
            self.assertEqual(self.marks(form), [("_14", 2), ("lee_ann_12", 2), ("lee_ann_13", 1),
                                                ("noquestion", 1)], form)
            self.assertEqual([row["id"] for row in self.summed], ["14", "12", "13", "15"])
            self.assertEqual(self.reviews, {})

    def test_every_name_has_a_row(self):
        owners = [". Kumar_7_assignsubmission_file/", "Default group_assignsubmission_file_",
                  ".ann/.ann/", "_bob/", "-cem/", "submissions/", "output/"]
        for form in self.forms({owner + name: text for owner in owners
                                for name, text in self.BOTH.items()}, has_ids=True):
            self.assertCountEqual(self.marks(form, status=0), [(name, 2) for name in (
                ". Kumar", "Default group", ".ann", "_bob", "-cem", "submissions", "output")], form)
        done = self.pz("grade", "judge", "--class", "flat", "--summary", "--format", "csv")
        self.assertEqual(done.out.splitlines()[0], "student,accepted,tests,id,review")
        self.assertIn("\n. Kumar,2,2,7,\n", done.out)

    def test_names_in_a_code_page_are_readable(self):
        """In Big5 the first two names differ only after a byte that is also a backslash."""
        names = ["\u8a31\u5fd7\u660e", "\u8a31\u7f8e\u73b2", "\u9673\u5927\u6587"]
        packed = zipped({f"{str(i) * 6}/{test}": text for i in range(3)
                         for test, text in list(self.BOTH.items())[:i] + [("readme.md", "")]})
        for i, name in enumerate(names):
            packed = packed.replace(str(i).encode() * 6 + b"/", name.encode("big5") + b"/")
        self.assertEqual(self.marks(self.write("class.zip", packed)), list(zip(names, range(3))))

    def test_a_class_of_one(self):
        parts = {"Debug/1.out": QUEENS[4], "Release/2.out": QUEENS[5]}
        self.put("class/ann", parts)
        self.write("zip.zip", zipped({f"ann/{name}": text for name, text in self.BOTH.items()}))
        self.write("moodle.zip", zipped({f"ann_1_assignsubmission_file_/{name}": text
                                         for name, text in parts.items()}))
        for form in "class", "zip.zip", "moodle.zip":
            self.assertEqual((self.marks(form, status=0), self.said), ([("ann", 2)], ""))

    def test_a_class_that_is_taken_for_one_student_gets_a_hint(self):
        self.put("week/class", {f"{student}/{name}": text for student in ("ann", "bob")
                                for name, text in self.BOTH.items()})
        self.put("zips", {"ann.zip": zipped(self.BOTH), "bob.zip": zipped(self.BOTH)})
        self.put("moodle", {"A_1_assignsubmission_file/1.out": QUEENS[4],
                            ". B_2_assignsubmission_file/2.out": QUEENS[5]})
        for words in ["week/class"], ["--class", "week"], ["zips"]:
            self.assertIn("to --class", self.pz("grade", "judge", *words, "--quiet").err)
        self.assertIn("to --class", self.pz("grade", "judge", "moodle", "--quiet", status=1).err)

    def test_a_class_of_loose_files_is_never_marked_in_silence(self):
        classes = [("ann_1.out", "ann_2.out", "bob_1.out"), ("ann_1.out", "bob_2.out"),
                   ("hw3_s1_1.out", "hw3_s2_2.out"), ("7-1.txt", "8-2.txt")]
        for i, names in enumerate(classes):
            self.put(f"c{i}", {name: QUEENS[3 + int(name[-5])] for name in names})
            self.assertEqual(self.summary(f"c{i}", "--quiet", status=0), [(f"c{i}", 2)])
            self.assertRegex(self.said, "graded as one student; .* needs a folder, .* for each")
            self.refused("grade", "judge", "--class", f"c{i}",
                         saying="put each student's files in a folder")
            files = [f"c{i}/{name}" for name in names]
            self.assertEqual(self.summary(*files), [(file, 1) for file in files])
            for file in files:
                self.assertIn("put each student's files in a folder", self.reviews[file])
        self.put("ann", {"ann_1.out": QUEENS[4], "Ann-02 (1).out": QUEENS[5], "2.out": QUEENS[5]})
        self.assertEqual((self.summary("ann", status=0), self.said), ([("ann", 2)], ""))

    def test_a_folder_or_a_zip_for_each_student(self):
        for form in self.forms({
                "s10/1.out": QUEENS[4], "s2.zip": zipped(self.BOTH), "s3/main.c": "",
                "s4/2.out": QUEENS[5], "s4.zip": zipped({"1.out": QUEENS[4]}), "list.csv": "",
                "s5/hw.zip": zipped({"solution/1.out": QUEENS[4]}), "s5/2.out": QUEENS[5]}):
            self.assertEqual(self.marks(form), [("s2", 2), ("s3", 0), ("s4/", 1), ("s4.zip", 1),
                                                ("s5", 2), ("s10", 1), ("(nobody)", 0)], form)
            self.assertRegex(self.reviews.pop("(nobody)"),
                             "1 file in no student's folder, such as .*list.csv")
            self.assertRegex(self.reviews.pop("s3"), "no output among 1 file, such as .*main.c")
            self.assertEqual(self.reviews, {})

    def test_a_student_who_handed_in_nothing_has_a_row(self):
        self.put("class/ann", self.BOTH)
        self.assertEqual(self.marks("class", status=0), [("ann", 2)])
        (self.dir / "class/bob").mkdir()
        self.write("class.zip", zipped({"c/": "", "c/ann/": "", "c/bob/": "", **{
            f"c/ann/{name}": text for name, text in self.BOTH.items()}}))
        for form in "class", "class.zip":
            self.assertEqual(self.marks(form), [("ann", 2), ("bob", 0)])
        self.grade("--class", "class", status=1)
        self.assertEqual(self.graded[-1]["reason"], "no files were handed in")

    def test_nothing_in_a_students_folder_is_taken_for_another_author(self):
        parts = [("Debug", "Release"), ("part1", "part2"), ("Task A", "Task B"), (".", "extra"),
                 ("me/queens", "me/hw3_outputs"), ("student1", "student2"), ("7", "8"),
                 ("hw1_ann", "hw1_bob"), ("output", "bob"), ("test1", "test2/out")]
        for i, (one, two) in enumerate(parts):
            self.put(f"class/s{i}", {f"{one}/1.out": QUEENS[4], f"{two}/2.out": QUEENS[5]})
        self.put("class/zips", {"cem.zip": zipped({"1.out": QUEENS[4]}),
                                "dan.zip": zipped({"2.out": QUEENS[5]})})
        students = [f"s{i}" for i in range(len(parts))] + ["zips"]
        self.assertEqual(self.marks("class", status=0), [(name, 2) for name in students])
        self.assertEqual(self.grade(*(f"class/{name}" for name in students), status=0),
                         ["accepted"] * 2 * len(students))
        self.assertNotIn("warning", self.said)

    def test_names_of_a_students_own_are_matched_by_their_number(self):
        patterns = ["result{}.txt", "hw3/ann_{}.out", "{} (1).out", "test{}/output.txt",
                    "{}/out.txt", "submissions/{}.out", "my_output0{}.txt"]
        for i, pattern in enumerate(patterns):
            self.put(f"class/s{i}", {pattern.format(1): QUEENS[4], pattern.format(2): QUEENS[5],
                                     "report2.txt": "", "input1.txt": "", "input2.txt": ""})
        self.assertEqual(self.marks("class", status=0), [(f"s{i}", 2) for i in range(7)])
        self.put("half", {"r1.txt": QUEENS[4], "r2.txt": QUEENS[4]})
        self.assertEqual(self.grade("half", status=1), ["accepted", "wrong"])
        self.assertEqual(self.graded[0]["reason"], "half/r1.txt")

    def test_what_the_rules_cannot_decide_is_put_before_the_teacher(self):
        locked = bytearray(zipped({"1.out": QUEENS[4]}))
        locked[6] |= 1
        locked[locked.index(b"PK\1\2") + 8] |= 1
        students = [
            ({**self.BOTH, "old/2.out": QUEENS[4]}, 1, r"2.out \(accepted\) and .*old/2.out \(wr"),
            ({"1.out": QUEENS[5], "old/1.out": QUEENS[6]}, 0, "differ"),
            ({"0.out": QUEENS[4], "1.out": QUEENS[5]}, 0, "0.out .*numbered from 0"),
            ({"r0.txt": QUEENS[4], "r1.txt": QUEENS[5]}, 0, "r0.txt .*numbered from 0"),
            ({**self.BOTH, "3.out": QUEENS[6]}, 2, "3.out fits no test"),
            ({"1.out": QUEENS[4], "second.log": QUEENS[5]}, 1, "second.log fits no test"),
            ({"1.out": QUEENS[4], "2.zip": b"PK\3\4"}, 1, "2.zip"),
            ({"hw.zip": bytes(locked), "2.out": QUEENS[5]}, 1, "needs a password"),
            ({"1.out": QUEENS[4], "2.pdf": b"%PDF\0"}, 1, "2.pdf .*may be meant for 2.in"),
            ({"1.out": QUEENS[4], "r2.txt": "Answer: " + QUEENS[5]}, 1, "r2.txt .*meant for 2.in"),
            ({"1.out": QUEENS[4], "a.out": b"\x7fELF\2\1\1\0", "notes1.txt": "To do\n"}, 1, "^$"),
            ({"1.out": QUEENS[5], "copy/1.out": QUEENS[5].replace("\n", "\r\n")}, 0, "^$"),
            ({**self.BOTH, ".ipynb_checkpoints/1.out": "", "._2.out": ""}, 2, "^$")]
        for i, (files, _, _) in enumerate(students):
            self.put(f"class/s{i}", files)
        self.marks("class")
        for row, (files, mark, review) in zip(self.summed, students, strict=True):
            self.assertEqual(row["accepted"], mark, files)
            self.assertRegex(row["review"], review)
        self.assertEqual(self.grade("class/s4", "--quiet", status=1), ["accepted"] * 2)
        self.assertIn("warning: review class/s4: class/s4/3.out fits no test", self.said)

    def test_two_copies_are_accepted_if_both_are_right(self):
        packed, stale = zipped(self.BOTH), zipped({**self.BOTH, "2.out": QUEENS[4]})
        self.put("class/Ann_1_assignsubmission_file_", {**self.BOTH, "hw.zip": packed})
        self.put("class/Bob_2_assignsubmission_file_", {**self.BOTH, "hw.zip": stale})
        self.put("class/Cem_3_assignsubmission_file_",
                 {**self.BOTH, "a.zip": packed, "b.zip": stale})
        self.put("class/dan", {"hw.zip": packed, "hw/1.out": QUEENS[4], "hw/2.out": QUEENS[5]})
        self.put("class/eve", {f"{test}.zip": zipped({f"{test}.out": QUEENS[3 + test]})
                               for test in (1, 2)})
        self.put("class/fay", {**self.BOTH, "output/1.out": QUEENS[4], "output/2.txt": QUEENS[5]})
        self.assertEqual(self.marks("class"), [("Ann", 2), ("Bob", 1), ("Cem", 1), ("dan", 2),
                                               ("eve", 2), ("fay", 2)])
        self.assertEqual(list(self.reviews), ["Bob", "Cem"])
        self.assertEqual(self.grade("--class", "class", status=1)[3], "missing")
        self.assertRegex(self.graded[3]["reason"], "differ; keep one$")

    def test_a_handout_that_comes_back_neither_hides_outputs_nor_earns_marks(self):
        for layout in "kattis", "infoarena", "polygon":
            for student in "beside", "lazy", "mine", "wrong":
                self.pz("export", "judge", f"{layout}/{student}/handout", "--layout", layout)
            self.put(f"{layout}/beside", self.BOTH)
            self.put(f"{layout}/mine/out", self.BOTH)
            self.put(f"{layout}/wrong", {**self.BOTH, "2.out": QUEENS[4]})
            for option in ["--layout", layout], []:
                self.assertEqual(self.summary("--class", layout, *option),
                                 [("beside", 2), ("lazy", 0), ("mine", 2), ("wrong", 1)])
                self.assertEqual(list(self.reviews), ["lazy"])
                self.assertRegex(self.reviews["lazy"], "jury's answer.*and 1 more test")

    def test_the_jurys_own_names_never_earn_marks_in_silence(self):
        conventions = [("{}.in", "{}.out"), ("input/input{}.txt", "output/output{}.txt"),
                       ("{}.txt", "{}_expected.txt"), ("cases/{}.in", "answers/{}.ans")]
        for dataset, (question, answer) in enumerate(conventions):
            inputs = {question.format(test): f"{test + 3}\n" for test in (1, 2)}
            for files in inputs, {answer.format(test): QUEENS[test + 3] for test in (1, 2)}:
                self.put(f"{dataset}/judge", files)
                self.pz("ingest", f"{dataset}/judge", "--replace")
                self.pz("crunch")
                for student, answers in ("apart", "apart/key"), ("beside", "beside"):
                    shutil.rmtree(self.dir / "class" / student, ignore_errors=True)
                    self.put(f"class/{student}", inputs)
                    self.pz("export", "judge", f"class/{answers}")
                for option in [], ["--layout", "kattis"]:
                    self.summary("--class", "class", *option)
                    for student in "apart", "beside":
                        self.assertIn("jury's answer; give --handout", self.reviews[student])
            self.assertEqual(self.summary("--class", "class", "--handout", status=0),
                             [("apart", 2), ("beside", 2)])
            self.db.unlink()

    def test_an_output_of_the_students_own_settles_that_doubt(self):
        self.put("class/ann", {"1.in": "4\n", "2.in": "5\n", **self.BOTH, "result1.txt": QUEENS[4]})
        self.assertEqual(self.marks("class"), [("ann", 2)])
        self.assertRegex(self.reviews["ann"], "^class/ann/2.out came with .*have it$")

    def test_an_archive_that_may_be_one_students_parts_is_reviewed(self):
        self.write("ann.zip", zipped({"ann/Debug/1.out": QUEENS[4], "ann/new/2.out": QUEENS[5]}))
        self.assertEqual(self.marks("ann.zip"), [("Debug", 1), ("new", 1)])
        for folder in "Debug", "new":
            self.assertIn("leave out --class", self.reviews[folder])
        self.assertEqual(self.summary("ann.zip", status=0), [("ann.zip", 2)])

    def test_two_students_of_a_platform_never_share_a_row_in_silence(self):
        self.put("class", {"ann.zip": zipped(self.BOTH), "group.zip": zipped({
            "A_1_assignsubmission_file/1.out": QUEENS[4],
            "B_2_assignsubmission_file/2.out": QUEENS[5]})})
        self.marks("class")
        self.assertEqual(list(self.reviews), ["group"])
        self.assertIn("named as two students' files", self.reviews["group"])

    def test_names_that_decode_alike_are_two_students(self):
        packed = zipped({"A1/hw/1.out": QUEENS[4], "A1/empty/": "", "A2/hw/2.out": QUEENS[5]})
        self.write("cp866.zip", packed.replace(b"A1/", b"A\x81/").replace(b"A2/", b"A\x8f/"))
        self.grade("--class", "cp866.zip", status=1)
        self.assertEqual([row["folder"] for row in self.graded if row["verdict"] == "accepted"],
                         ["A%8F", "A%81"])
        self.assertEqual(len(self.graded), 4)

    def test_a_stray_output_or_a_rar_hides_no_student(self):
        for form in self.forms({"1.out": QUEENS[4], "ann/2.out": QUEENS[5], "bob.rar": "Rar!"}):
            self.assertEqual(self.marks(form), [("ann", 1), ("bob", 0), ("(nobody)", 0)], form)
            self.assertRegex(self.reviews["(nobody)"], "no student's folder, such as .*1.out")
            self.grade("--class", form, status=1)
            self.assertIn("bob.rar: not a zip, 7z or tar", self.graded[3]["reason"])

    def test_archives_are_opened_only_so_deep_and_so_many(self):
        nested = zipped(self.BOTH)
        for depth in range(1, 5):
            self.write(f"class/d{depth}/x.zip", nested)
            nested = zipped({"x.zip": nested})
        self.write("class/many.zip", zipped({**{f"{i}.zip": zipped({"a": ""}) for i in range(99)},
                                             "last.zip": zipped(self.BOTH)}))
        self.assertEqual(self.marks("class"),
                         [("d1", 2), ("d2", 2), ("d3", 2), ("d4", 0), ("many", 0)])
        self.grade("--class", "class", status=1)
        self.assertIn("last.zip was not opened: the limit", self.graded[-1]["reason"])

    def test_refusals(self):
        self.put("ann", self.BOTH)
        self.refused("grade", "judge", "--class", "ann", saying="holds no students")
        self.refused("grade", "judge", "--class", "absent", saying="absent")
        self.refused("grade", "judge", "--class", self.write("cut.zip", zipped(self.BOTH)[:50]),
                     saying="damaged")
        for words in [], ["--class", ".", "ann"], ["--class", ".", "--class", "."]:
            self.refused("grade", "judge", *words, saying="usage")
