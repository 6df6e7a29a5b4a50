"""`export`: names, layouts, zips, and never a file that is cut short or out of place."""
import gzip
import os
import re
import resource
import shutil
import subprocess
import uuid
import zipfile
import zlib

import forgery
from answers import QUEENS, full_disk, knights_answer
from harness import PATIENCE, ROOT, SAMPLE, SAMPLE_ANSWER, Scratch

AZERBAIJANI = SAMPLE_ANSWER.replace("Scenario", "Ssenari")
USACO = "2 4 1 3\n3 1 4 2\n2\n"


class Exporting(Scratch):
    def load(self, files):
        for name, text in files.items():
            self.write(f"judge/{name}", text)
        self.pz("ingest", "judge")
        self.pz("crunch")

    def files(self, folder="out"):
        root = self.dir / folder
        return {str(path.relative_to(root)): path.read_text()
                for path in root.rglob("*") if path.is_file()}

    def forge_input(self, change, *values):
        """As in a database from a stranger, the rows keep valid checksums."""
        self.rows(f"UPDATE input SET {change}", *values)
        for row in self.rows("SELECT id, dataset, name, is_sweep, digest, answer_digest, "
                             "answer_name, language, style FROM input"):
            total = 0
            for value in row:
                total = forgery.word(total, {int: 1, str: 3, type(None): 5}[type(value)])
                total = (forgery.text(total, value) if isinstance(value, str) else
                         forgery.word(total, value or 0))
            self.rows("UPDATE input SET checksum = ? WHERE id = ?",
                      total - (total >> 63 << 64), row[0])

    def assert_refused(self, *words, **options):
        before = sorted(self.dir.rglob("*"))
        self.refused("export", *words, **options)
        self.assertEqual(sorted(self.dir.rglob("*")), before)


class Names(Exporting):
    def test_each_input_keeps_its_convention(self):
        self.load({"a/1.in": "4\n", "b/1.in": "5\n", "b/1.ans": "1 2 3 4 5\n9\n",
                   "tests/01": "6\n", "c/grader_test1.in": "4\n", "input/input0.txt": "3 3 5\n"})
        self.pz("export", "judge/", self.dir / "deep/out/")
        self.assertEqual(self.files("deep/out"), {
            "a/1.out": QUEENS[4], "b/1.ans": QUEENS[5], "tests/01.a": QUEENS[6],
            "c/grader_test1.ok": QUEENS[4], "output/output0.txt": knights_answer(3, 3, 5)})

    def test_the_language_is_the_answer_files_unless_given(self):
        self.load({"1.in": SAMPLE, "1.out": AZERBAIJANI, "2.in": SAMPLE})
        self.pz("export", "judge", "out")
        self.assertEqual(self.files(), {"1.out": AZERBAIJANI, "2.out": SAMPLE_ANSWER})
        self.pz("export", "judge", "en", "--lang", "en")
        self.assertEqual(self.files("en"), {"1.out": SAMPLE_ANSWER, "2.out": SAMPLE_ANSWER})

    def test_layouts_write_clean_inputs_in_natural_order(self):
        self.load({"10.in": "6\r\n", "2.in": "n = 5", "sample/1.in": SAMPLE.lower()})
        texts = ["5\n", QUEENS[5], "6\n", QUEENS[6], SAMPLE, SAMPLE_ANSWER]
        for layout, stems, endings in (
                ("kattis", ["data/secret/01", "data/secret/02", "data/sample/01"], [".in", ".ans"]),
                ("infoarena", ["grader_test1", "grader_test2", "grader_test3"], [".in", ".ok"]),
                ("polygon", ["tests/01", "tests/02", "tests/03"], ["", ".a"])):
            self.pz("export", "judge", layout, "--layout", layout)
            names = [stem + ending for stem in stems for ending in endings]
            self.assertEqual(self.files(layout), dict(zip(names, texts)))

    def test_a_sweep_becomes_one_test_a_case(self):
        self.pz("sweep", "knights m=1 n=1..100 k=0")
        self.pz("crunch")
        self.pz("export", "sweeps", "out.zip", "--layout", "kattis")
        with zipfile.ZipFile(self.dir / "out.zip") as archive:
            self.assertEqual(len(archive.namelist()), 200)
            self.assertEqual(archive.read("data/secret/002.ans").decode(), knights_answer(1, 2, 0))
            seventh = archive.read("data/secret/007.in")
        self.assertEqual(self.pz("solve", "-", stdin=seventh).out, knights_answer(1, 7, 0))

    def test_half_an_answer_is_no_test(self):
        self.pz("sweep", "queens n=4 want=first")
        self.pz("crunch")
        self.assert_refused("sweeps", "out", "--layout", "polygon", saying="want=first")

    def test_a_format_that_needs_a_count_past_the_limit_is_named(self):
        self.pz("sweep", "queens n=62 want=first")
        self.assert_refused("sweeps", "out", "--format", "count",
                            saying="n=30 for counts, so --format count cannot show it")

    def test_colliding_names_are_refused(self):
        self.load({"1.in": "4\n", "1.dat": "5\n"})
        self.assert_refused("judge", "out", saying=["both be named '1.out'", "--layout"])
        self.forge_input("name = '1.out/2.in' WHERE name = '1.dat'")
        self.assert_refused("judge", "out.zip", saying="both a file and a folder")
        self.pz("export", "judge", "out", "--layout", "polygon")


class Styles(Exporting):
    def test_the_style_is_the_answer_files_unless_given(self):
        self.load({"1.in": "4\n", "1.out": USACO, "2.in": "4\n"})
        for style, answers in (([], [USACO, QUEENS[4]]), (["--style", "usaco"], [USACO] * 2),
                               (["--style", "plain"], [QUEENS[4]] * 2)):
            self.pz("export", "judge", "out", "--force", *style)
            self.assertEqual(self.files(), dict(zip(["1.out", "2.out"], answers)))


class Counts(Exporting):
    def test_a_dataset_of_counts_is_written_whatever_the_size_of_its_boards(self):
        self.pz("sweep", "knights n=10 k=1,12 want=count", "--dataset", "judge")
        self.pz("crunch")
        counts = self.pz("query", "knights n=10 k=1,12", "--format", "count").out.splitlines(True)
        self.assertEqual((counts[0], int(counts[1]) > 10 ** 10), ("100\n", True))
        self.assert_refused("judge", "out", saying="--format count")
        self.pz("export", "judge", "out", "--format", "count")
        self.assertEqual(list(self.files().values()), ["".join(counts)])
        self.pz("export", "judge", "tests", "--format", "count", "--layout", "polygon")
        self.assertEqual(self.files("tests/tests"), {
            "01": "10 10 1\n", "01.a": counts[0], "02": "10 10 12\n", "02.a": counts[1]})
        self.assert_refused("judge", "p", "--format", "count", "--package", saying="whole answer")


class Handout(Exporting):
    def test_it_has_the_inputs_and_only_the_samples_answers(self):
        self.load({"1.in": "5\r\n", "1.ans": QUEENS[5], "sample/1.in": "4\n"})
        self.pz("ingest", self.write("judge/2.in", "27\n"))  # its answer is not needed
        self.pz("export", "judge", "out", "--handout")
        self.assertEqual(self.files(), {"1.in": "5\n", "2.in": "27\n", "sample/1.in": "4\n",
                                        "sample/1.out": QUEENS[4]})
        self.pz("export", "judge", "out.zip", "--handout", "--layout", "kattis")
        with zipfile.ZipFile(self.dir / "out.zip") as archive:
            self.assertEqual(archive.namelist(), ["data/secret/01.in", "data/secret/02.in",
                                                  "data/sample/01.in", "data/sample/01.ans"])

    def test_it_is_not_written_among_secret_answers(self):
        self.load({"1.in": "5\n", "1.ans": QUEENS[5]})
        self.assert_refused("judge", "judge", "--handout", "--force", saying="holds 1.ans")
        self.pz("export", "judge", "out", "--layout", "kattis")
        (self.dir / "out/data/secret/01.ans").rename(self.dir / "out/data/secret/001.ans")
        self.assert_refused("judge", "out", "--layout", "kattis", "--handout", saying="001.ans")
        self.assert_refused("judge", "p", "--package", "--handout", saying="--handout")
        self.pz("sweep", "queens n=4,5")
        self.assert_refused("sweeps", "new", "--handout", saying="give a --layout")

    def test_nor_among_the_answers_of_another_layout(self):
        self.load({"input/input1.txt": "5\n", "sample.in": "4\n"})
        layouts = [[]] + [["--layout", name] for name in ("kattis", "infoarena", "polygon")]
        for i, earlier in enumerate(layouts):
            self.pz("export", "judge", f"jury{i}", *earlier)
            for layout in layouts:
                self.assert_refused("judge", f"jury{i}", "--handout", "--force", *layout,
                                    saying="must not give away")
            self.write(f"handout{i}/instructions.pdf", "")
            self.pz("export", "judge", f"handout{i}", "--handout", *earlier)
            self.assertIn("up to date",
                          self.pz("export", "judge", f"handout{i}", "--handout", *earlier).err)


class Warnings(Exporting):
    def warnings(self, dataset, layout):
        return self.pz("export", dataset, layout, "--layout", layout, "--force", "--quiet").err

    def test_mixed_puzzles_and_tests_outside_the_limits(self):
        self.load({"1.in": "4\n", "2.in": "5\n"})
        self.assertEqual(self.warnings("judge", "polygon"), "")
        self.load({"3.in": "3\n", "4.in": "3 3 5\n", "5.in": "2\n"})
        said = self.warnings("judge", "polygon")
        self.assertIn("1.in is queens and 4.in is knights", said)
        self.assertRegex(said, r"2 tests .* limits; the first is tests/03 \(case 1 of 3.in\): N is")
        self.assertEqual(self.pz("export", "judge", "answers", "--quiet").err, "")

    def test_what_a_larger_export_left_is_named_and_kept(self):
        self.load({"1.in": "4\n", "2.in": "5\n", "sample.in": "6\n"})
        self.pz("ingest", "judge/1.in", "--dataset", "small")
        for layout, left in (
                ("kattis", "data/secret/02.ans, data/secret/02.in, data/sample/01.ans, "
                           "data/sample/01.in"),
                ("infoarena", "grader_test2.in, grader_test2.ok, grader_test3.in, grader_test3.ok"),
                ("polygon", "tests/02, tests/02.a, tests/03, tests/03.a")):
            self.assertEqual(self.warnings("judge", layout), "")
            self.write(f"{layout}/tests/notes.txt", "")
            self.assertRegex(self.warnings("small", layout), f"holds 4 files .*: {left}\n$")
            self.assertEqual(len(self.files(layout)), 7)

    def test_numbers_of_another_width_are_left_behind_too(self):
        self.load({"1.in": "4\n"})
        for number in range(1, 24):
            self.write(f"kattis/data/secret/{number:03}.in", "4\n")
        self.assertRegex(self.warnings("judge", "kattis"),
                         "23 files .*: data/secret/001.in, .*020.in and 3 more")


class Safety(Exporting):
    def test_a_stored_name_cannot_lead_outside(self):
        self.load({"1.in": "4\n"})
        for name in ("../1.out", "a/../../1.out", f"{self.dir}/1.out", "..\\1.out", "C:1.out", ""):
            self.forge_input("answer_name = ?", name)
            self.assert_refused("judge", "out", "--force", saying="outside the destination")
        self.assert_refused("judge", "out.zip", saying="outside the destination")

    def test_links_in_the_destination_are_not_followed(self):
        self.load({"a/1.in": "4\n"})
        precious = self.write("elsewhere/1.out", "precious")
        (self.dir / "out").mkdir()
        (self.dir / "out/a").symlink_to("../elsewhere")
        self.assert_refused("judge", "out", "--force", saying="out/a is in the way")
        (self.dir / "out/a").unlink()
        (self.dir / "out/a").mkdir()
        (self.dir / "out/a/1.out").symlink_to(precious)
        self.assert_refused("judge", "out", "--force", saying="symbolic link")
        self.assertEqual(precious.read_text(), "precious")

    def test_the_destination_itself_may_be_a_link(self):
        self.load({"1.in": "4\n"})
        (self.dir / "real").mkdir()
        (self.dir / "out").symlink_to("real")
        self.pz("export", "judge", "out")
        self.assertEqual(self.files("real"), {"1.out": QUEENS[4]})

    def test_a_differing_file_stops_everything_unless_forced(self):
        self.load({"1.in": "4\n", "2.in": "5\n", "3.in": "6\n"})
        same = self.write("out/2.out", QUEENS[5])
        os.utime(same, (0, 0))
        for other in (QUEENS[6][:-1], QUEENS[6] + "\n", QUEENS[6].replace("4\n", "5\n")):
            self.write("out/3.out", other)
            self.assert_refused("judge", "out", saying=["out/3.out", "--force would discard"])
        self.assertIn("Wrote 2 files", self.pz("export", "judge", "out", "--force").err)
        self.assertEqual(self.files(), {f"{n - 3}.out": QUEENS[n] for n in QUEENS})
        self.assertEqual(same.stat().st_mtime, 0)
        self.assertIn("up to date", self.pz("export", "judge", "out").err)

    def test_nothing_is_written_while_anything_is_pending(self):
        self.load({"1.in": "4\n"})
        self.pz("ingest", self.write("judge/2.in", "5\n"))
        self.assert_refused("judge", "out", status=3, saying=["judge/2.in", "puzzledb crunch"])

    def test_max_size_counts_every_input(self):
        self.load({"1.in": "4 4 3\n", "2.in": "4 4 3\n"})
        size = 2 * len(knights_answer(4, 4, 3))
        self.assert_refused("judge", "out", "--max-size", size - 1, saying="--format count")
        self.pz("export", "judge", "out", "--max-size", size)

    def test_a_full_disk_leaves_only_whole_files(self):
        self.load({"1.in": "3 3 5\n", "2.in": "6 6 4\n"})
        for destination in ("out", "out/all.zip"):
            self.refused("export", "judge", destination, preexec_fn=full_disk(4096), status=4,
                         saying="File too large")
            self.assertEqual(self.files(), {"1.out": knights_answer(3, 3, 5)})

    def test_more_files_than_can_be_open_at_once(self):
        self.pz("sweep", "knights", "m=1", "n=1..160", "k=0", "--dataset", "judge")
        self.pz("crunch")
        self.pz("export", "judge", "out", "--layout", "infoarena",
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))
        files = self.files()
        self.assertEqual(len(files), 320)
        for n in range(1, 161):
            self.assertEqual(files[f"grader_test{n}.ok"], knights_answer(1, n, 0))
        self.write("out/grader_test1.ok", "")
        self.write("out/grader_test160.ok", "")
        self.assert_refused("judge", "out", "--layout", "infoarena",
                            saying="grader_test1.ok and 1 more file exist and differ")

    def test_a_disk_that_fills_in_the_middle_of_a_zip(self):
        self.load({"1.in": "7 7 4\n"})
        self.assert_refused("judge", "all.zip", preexec_fn=full_disk(4096), status=4,
                            saying="all.zip: File too large")

    def test_a_name_too_long_for_a_file(self):
        self.pz("ingest", "-", "--name", "x" * 253, stdin="4\n")
        self.pz("crunch")
        self.assert_refused("stdin", "out", saying=["too long", "--layout"])

    def test_bad_arguments(self):
        self.load({"1.in": "4\n"})
        self.assert_refused("jugde", "out", saying="'judge'")
        self.assert_refused("judge", "out.tar.gz", saying=".zip")
        self.assert_refused("judge", "judge/1.in", saying="not a folder")


class Zip(Exporting):
    def test_it_holds_what_a_folder_would(self):
        self.load({"sınaq/1.in": SAMPLE, "2.in": "5 5 4\n"})
        self.pz("export", "judge", "out")
        self.pz("export", "judge", "out.zip")
        with zipfile.ZipFile(self.dir / "out.zip") as archive:
            self.assertEqual({name: archive.read(name).decode() for name in archive.namelist()},
                             self.files())

    def test_it_is_replaced_only_by_force(self):
        self.load({"1.in": SAMPLE})
        self.pz("export", "judge", "out.zip")
        self.assertIn("up to date", self.pz("export", "judge", "out.zip", env={"TZ": "X-9"}).err)
        self.assert_refused("judge", "out.zip", "--lang", "az", saying="--force")
        self.pz("export", "judge", "out.zip", "--lang", "az", "--force")
        with zipfile.ZipFile(self.dir / "out.zip") as archive:
            self.assertEqual(archive.read("1.out").decode(), AZERBAIJANI)

    def test_it_is_compared_by_its_contents(self):
        self.load({"a/1.in": "4\n", "a/2.in": "5\n"})
        path, right = self.dir / "out.zip", {"a/": "", "a/2.out": QUEENS[5], "a/1.out": QUEENS[4]}

        def pack(members):
            with zipfile.ZipFile(path, "w") as archive:
                for name, text in members.items():
                    archive.writestr(name, text)
            return path.read_bytes()

        packed = pack(right)
        self.assertIn("up to date", self.pz("export", "judge", "out.zip").err)
        self.assertEqual(path.read_bytes(), packed)
        crc = zlib.crc32(QUEENS[4].encode()).to_bytes(4, "little")
        for other in (pack({"a/1.out": QUEENS[4]}), pack({**right, "a/3.out": ""}),
                      pack({**right, "a/1.out": QUEENS[4] + "\n"}),
                      pack({**right, "a/1.out": QUEENS[4][:-1]}), packed[:-30],
                      packed.replace(crc, bytes(4)), b"", b"text"):
            path.write_bytes(other)
            self.assert_refused("judge", "out.zip", saying="--force")

    def test_a_package_is_never_replaced_by_less(self):
        self.load({"1.in": SAMPLE})
        for layout, members in ([], ["1.in", "1.out"]), (["--layout", "kattis"], ["problem.yaml"]):
            with zipfile.ZipFile(self.dir / "judge.zip", "w") as archive:
                for name in members:
                    archive.writestr(name, "")
            self.assert_refused("judge", "judge.zip", "--force", *layout,
                                saying=f"such as {members[0]}")

    def test_fixing_one_that_has_a_top_folder(self):
        with zipfile.ZipFile(self.dir / "c.zip", "w") as archive:
            archive.writestr("c/1.in", "4\n")
            archive.writestr("c/1.ans", QUEENS[5])
            archive.extractall(self.dir)
        self.pz("ingest", "c.zip")
        self.pz("crunch")
        self.assert_refused("c", "c", "--force", saying="one folder above c")
        self.pz("export", "c", ".", "--force")
        self.assertEqual(self.files("c"), {"1.in": "4\n", "1.ans": QUEENS[4]})
        self.assertIn("c/1.in does not replace c/c/1.in", self.pz("ingest", "c", "--replace").err)

    def test_every_layout_comes_back_in_with_no_mismatch(self):
        self.load({"t/1.in": SAMPLE, "q/1.in": "6\n", "k/1.in": "2 3 1\n3 2 2\n"})
        for layout in ("kattis", "infoarena", "polygon"):
            self.pz("export", "judge", f"{layout}.zip", "--layout", layout)
            self.pz("ingest", f"{layout}.zip")
        self.assertEqual(self.rows("SELECT count(*), count(answer_name), count(DISTINCT digest) "
                                   "FROM input"), [(12, 9, 3)])
        self.assertEqual(self.rows("SELECT * FROM mismatches"), [])

    def test_a_disk_that_fills_within_a_zip_leaves_the_old_one(self):
        self.load({"1.in": "6 6 4\n"})
        (self.dir / "out").mkdir()
        self.pz("export", "judge", "out/a.zip")
        self.write("judge/2.in", "6 6 3\n")
        self.load({})
        before = (self.dir / "out/a.zip").read_bytes()
        self.refused("export", "judge", "out/a.zip", "--force", status=4,
                     preexec_fn=full_disk(4096), saying="out/a.zip: File too large")
        self.assertEqual(os.listdir(self.dir / "out"), ["a.zip"])
        self.assertEqual((self.dir / "out/a.zip").read_bytes(), before)


def damaged(text):
    """What the judges' tools do to a test, and a little more."""
    yield from (b"", b"\n", b"\0", gzip.compress(text), text[:-1], text.replace(b"\n", b"\r\n"))
    yield from (start + text for start in (b" ", b"0", b"+", b"\n", b"\xef\xbb\xbf"))
    yield from (text + end for end in (b"\n", b" ", b"\0", b"42\n", b"\xff"))
    yield from (text.replace(b"\n", new, 1) for new in (b" \n", b"\n\n", b" 4\n", b"\0\n"))


class Problems(Exporting):
    """--package. Its programs are compiled alone and run on its tests."""

    def export(self, dataset, *options):
        self.pz("export", dataset, "out", "--layout", "kattis", "--package", *options)

    def compile(self, source):
        program = self.dir / source.replace("/", "-").removesuffix(".c")
        subprocess.run(["cc", "-std=c99", "-O1", "-Wall", "-Wextra", "-Werror", "-o", program,
                        self.dir / "out" / source], check=True)
        return lambda text: subprocess.run([program], input=text, capture_output=True,
                                           timeout=PATIENCE)

    def check_solution(self):
        solve = self.compile("submissions/accepted/solution.c")
        tests = sorted(self.dir.glob("out/data/*/*.in"))
        self.assertEqual({test.parent.name for test in tests}, {"sample", "secret"})
        for test in tests:
            done = solve(test.read_bytes())
            self.assertEqual((done.returncode, done.stdout),
                             (0, test.with_suffix(".ans").read_bytes()), test.name)
        return tests

    def check_shipped(self, puzzle, valid, invalid, *sweep):
        self.pz("ingest", ROOT / "datasets/judge" / puzzle)
        if sweep:
            self.pz("sweep", *sweep, "--dataset", puzzle)
        self.pz("crunch")
        self.export(puzzle)
        tests = [test.read_bytes() for test in self.check_solution()]
        validate = self.compile("input_validators/validator.c")
        for text in tests + [text.encode() for text in valid]:
            self.assertEqual(validate(text).returncode, 42, text)
        for text in [*damaged(tests[0]), *(text.encode() for text in invalid)]:
            done = validate(text)
            self.assertEqual((done.returncode, b"expected" in done.stderr), (43, True), text)

    def test_tour(self):
        def board(knights):
            return "1\n" + re.sub("(.{8})", "\\1\n", ("QB" + "N" * knights).ljust(64, ".")) + "\n"

        self.check_shipped("tour", [board(2), board(14)], [
            board(1), board(15), "0\n", "9" * 30 + "\n", "3" + SAMPLE[1:], "1" + SAMPLE[1:],
            SAMPLE.lower(), *(SAMPLE.replace(*change, 1) for change in (
                "Q.", "B.", "PQ", "PB", "PK", ("P", ""), ("P", "PP"), ("\n\n", "\n")))])

    def test_queens(self):
        self.check_shipped("queens", ["4\n", "13\n"], ["3\n", "14\n", "-4\n", "4.0\n", "4\n4\n"])

    def test_knights(self):
        self.check_shipped(
            "knights", ["8 8 0\n", "0 0 32\n"],
            ["8 9 1\n", "3 3 33\n", "8 8 8\n", "3 3 5\n" * 100, f"3 3 {2 ** 63}\n", "3 3\n",
             "3  3 5\n", "3 3 -1\n", "3 03 5\n", "3\t3\t5\n", "4294967296 4294967296 0\n"],
            "knights m=0,2,4 n=0,3,5 k=0,1,7,9")
        self.assertRegex(self.statement(), r"(?s)M \\le 8\$.*N \\le 64\$.*K \\le 32\$")

    def statement(self):
        text = (self.dir / "out/statement/problem.en.tex").read_text()
        self.assertNotIn("<M", text)
        return text

    def check_validator(self):
        validate = self.compile("input_validators/validator.c")
        for test in self.dir.glob("out/data/*/*.in"):
            self.assertEqual(validate(test.read_bytes()).returncode, 42, test.name)
        return lambda text: validate(text.encode()).returncode

    def test_the_limits_follow_the_tests(self):
        self.load({"1.in": "100 100 0\n", "2.in": f"0 0 {2 ** 63 - 1}\n"})
        self.export("judge")
        self.check_solution()
        self.assertEqual(self.check_validator()("100 101 0\n"), 43)
        shutil.rmtree(self.dir / "out")
        self.pz("generate", "tour", "--count", 3, "--knights", 16, "-o", "big.in")
        self.pz("ingest", "big.in", "--dataset", "tour")
        self.pz("crunch")
        self.export("tour")
        self.check_solution()
        self.check_validator()
        self.assertRegex(self.statement(), r"(?s)\$1\$ to \$3\$.*\$2\$ to \$16\$ knights")

    def test_queens_beyond_the_judges_limits(self):
        self.pz("sweep", "queens n=1..3,5")
        self.pz("crunch")
        for style in "plain", "usaco", "all", "count":
            self.export("sweeps", "--style", style, "--force")
            self.check_solution()
        self.assertNotIn("first solution", self.statement())
        self.assertNotIn("limits", (self.dir / "out/problem.yaml").read_text())
        self.pz("sweep", "queens n=15")
        self.pz("crunch")
        self.export("sweeps", "--force")
        self.assertEqual(self.check_validator()("16\n"), 43)
        self.assertIn(r"1 \le N \le 15", self.statement())
        self.assertIn("limits:\n  time_limit: 5\n", (self.dir / "out/problem.yaml").read_text())
        self.pz("ingest", self.write("column.in", "4\n5\n"), "--puzzle", "queens", "--dataset", "c")
        self.pz("crunch")
        self.assert_refused("c", "new", "--package", saying="one case in a file")

    def test_a_test_that_the_solution_is_slow_for_is_exported_with_a_warning(self):
        self.load({"1.in": "17\n"})
        self.assertIn("write a faster one", self.pz("export", "judge", "out", "--package").err)
        self.assertIn("time_limit: 221\n", (self.dir / "out/problem.yaml").read_text())
        self.assertIn(r"N \le 17", self.statement())

    def test_a_test_that_equals_the_example_becomes_the_sample(self):
        self.load({"a.in": "5\n", "b.in": "4\n", "c.in": "6\n"})
        self.pz("export", "judge", "out", "--layout", "kattis")
        self.assert_refused("judge", "out", "--package", saying=["data/secret/02.ans", "--force"])
        self.assertIn("Removed data/secret/02.ans, data/secret/02.in.\n",
                      self.pz("export", "judge", "out", "--package", "--force").err)
        self.assertEqual({name: text for name, text in self.files("out/data").items()
                          if name.endswith(".in")},
                         {"secret/01.in": "5\n", "sample/02.in": "4\n", "secret/03.in": "6\n"})
        self.assertIn("3 of 3",
                      self.pz("grade", "judge", "out", "--layout", "kattis", "--handout").err)

    def test_a_revision_replaces_the_tests_and_keeps_the_setters_edits(self):
        self.load({"b.in": "5\n"})
        self.export("judge")
        first = self.files()
        edits = {"problem.yaml": first["problem.yaml"] + "license: cc0\n",
                 "submissions/accepted/solution.c": first["submissions/accepted/solution.c"]
                 .replace("N queens", "Queens"),
                 "submissions/accepted/mine.py": "", "data/secret/mine.in": "7\n"}
        for name, text in edits.items():
            self.write(f"out/{name}", text)
        self.assertIn("up to date", self.pz("export", "judge", "out", "--package").err)
        self.load({"a.in": "4\n", "c.in": "14\n"})
        self.assert_refused("judge", "out", "--package", saying="--force")
        for option in ["--layout", "kattis"], ["--package"]:
            said = self.pz("export", "judge", "out", "--force", *option).err
            self.assertIn("your version of problem.yaml, submissions/accepted/solution.c", said)
            self.assertNotIn("warning", said)
            self.assertLessEqual(edits.items(), self.files().items())
            self.assertEqual({name: text for name, text in self.files("out/data").items()
                              if name.endswith(".in")},
                             {"sample/01.in": "4\n", "secret/02.in": "5\n", "secret/03.in": "14\n",
                              "secret/mine.in": "7\n"})
            self.assertIn(r"N \le 14", self.statement())
        self.assert_refused("judge", "out", "--package=legacy", "--force", saying="your edits")

    def test_a_package_with_the_setters_own_uuid_is_still_revised(self):
        self.load({"a.in": "4\n", "b.in": "5\n"})
        self.export("judge")
        yaml = self.dir / "out/problem.yaml"
        own = uuid.UUID(int=1, version=4)
        yaml.write_text(re.sub("uuid: .*", f"uuid: {own}", yaml.read_text()))
        self.assertIn("up to date", self.pz("export", "judge", "out", "--layout", "kattis").err)
        self.load({"c.in": "15\n"})
        self.assertEqual(self.uuid_after_export("out"), str(own))
        self.assertIn("time_limit", yaml.read_text())
        yaml.write_text("license: cc0\n" + yaml.read_text())
        self.assertEqual(self.pz("export", "judge", "out", "--package", "--quiet").err, "")

    def test_an_edited_file_that_may_be_outdated_is_named(self):
        self.load({"a.in": "5\n"})
        self.export("judge")
        self.write("out/statement/problem.en.tex", "Once upon a time\n" + self.statement())
        self.write("out/input_validators/validator.c", "int main() { return 42; }\n")
        self.load({"b.in": "3\n"})
        self.assertIn("warning: your statement/problem.en.tex, input_validators/validator.c may",
                      self.pz("export", "judge", "out", "--package", "--force", "--quiet").err)
        self.assertIn("Once upon a time", self.statement())

    def uuid_after_export(self, destination, *options):
        self.pz("export", "judge", destination, "--package", "--force", *options)
        root = self.dir / destination
        if root.is_file():
            root = zipfile.Path(root, f"{root.stem}/")
        return re.search("uuid: (.*)", (root / "problem.yaml").read_text())[1]

    def test_the_uuid_names_a_problem_and_not_its_tests(self):
        self.load({"1.in": "5\n"})
        places = "out", "out.zip", "other/out"
        first = [self.uuid_after_export(place) for place in places]
        self.load({"2.in": "15\n"})  # its time limit changes problem.yaml
        for options in [], ["--style", "usaco"]:
            self.assertEqual([self.uuid_after_export(place, *options) for place in places], first)
        self.assertIn("time_limit", self.files()["problem.yaml"])
        self.write("copy/problem.yaml", self.files()["problem.yaml"])
        self.assertEqual(self.uuid_after_export("copy"), first[0])
        self.db.unlink()
        self.load({})
        self.assertEqual(len({*first, self.uuid_after_export("another setter/out")}), 4)

    def test_a_zipped_package_is_one_folder_with_the_zips_name(self):
        self.load({"1.in": "5\n"})
        for name, option in ("queens.zip", "--package"), ("queens.kpp", "--package=legacy"):
            self.pz("export", "judge", name, option)
            with zipfile.ZipFile(self.dir / name) as archive:
                members = {member: archive.read(member).decode() for member in archive.namelist()}
            self.write("out/problem.yaml", members["queens/problem.yaml"])  # for the same UUID
            self.pz("export", "judge", "out", option, "--force")
            self.assertEqual(members,
                             {f"queens/{path}": text for path, text in self.files().items()})
        members["queens/problem.yaml"] += "license: cc0\n"
        with zipfile.ZipFile(self.dir / name, "w") as archive:
            for member, text in members.items():
                archive.writestr(member, text)
        self.load({"2.in": "6\n"})
        self.pz("export", "judge", name, option, "--force")
        with zipfile.ZipFile(self.dir / name) as archive:
            self.assertIn(b"license: cc0", archive.read("queens/problem.yaml"))
            self.assertEqual(archive.read("queens/data/secret/02.in"), b"6\n")

    def test_the_two_formats(self):
        self.load({"1.in": "5\n"})
        self.export("judge")
        common = ["data/sample/example.ans", "data/sample/example.in", "data/secret/01.ans",
                  "data/secret/01.in", "input_validators/validator.c", "problem.yaml"]
        self.assertEqual(sorted(self.files()), common + ["statement/problem.en.tex",
                                                         "submissions/accepted/solution.c"])
        current = (self.dir / "out/problem.yaml").read_text()
        found = re.fullmatch('problem_format_version: 2025-09\ntype: pass-fail\n'
                             '(name: "N Queens"\nuuid: (.*)\n)#.*\n', current)
        self.assertEqual((uuid.UUID(found[2]).version, str(uuid.UUID(found[2]))), (8, found[2]))
        self.assertRegex(self.pz("export", "judge", "out", "--package").err,
                         "up to date.*\n.*2025-09 format, which BAPCtools reads")
        said = self.pz("export", "judge", "out", "--package=legacy", "--force").err
        self.assertRegex(said, "Removed statement/problem.en.tex.\n.*which problemtools reads")
        self.assertEqual([name for name in self.files() if name.endswith(".tex")],
                         ["problem_statement/problem.en.tex"])
        self.assertRegex((self.dir / "out/problem.yaml").read_text(), f"^{found[1]}#.*\n$")

    def test_everything_follows_the_style_of_the_answer_files(self):
        self.load({"1.in": "4\n", "1.out": USACO, "2.in": "6\n"})
        self.export("judge")
        self.check_solution()
        self.assertEqual((self.dir / "out/data/secret/02.ans").read_text().count("\n"), 4)
        self.assertIn("first three", (self.dir / "out/statement/problem.en.tex").read_text())
        self.load({"3.in": "5\n", "3.out": QUEENS[5]})
        self.refused("export", "judge", "new", "--package", saying=["1.out and 3.out", "--style"])
        self.pz("export", "judge", "new", "--package", "--style", "plain")
        self.assertEqual((self.dir / "new/data/sample/01.ans").read_text(), QUEENS[4])

    def test_small_boards_do_not_hide_the_style(self):
        for style, answer_lines in ("all", 11), ("usaco", 4), ("count", 1):
            for n in range(1, 6):
                self.write(f"{style}/{n}.in", f"{n}\n")
                self.pz("solve", f"queens n={n}", "--style", style, "-o", f"{style}/{n}.ans")
            self.pz("ingest", style)
            self.pz("crunch")
            self.export(style, "--force")
            self.assertEqual(self.files()["data/secret/05.ans"].count("\n"), answer_lines)

    def test_everything_follows_the_language(self):
        self.load({"1.in": SAMPLE, "1.out": SAMPLE_ANSWER.replace("Scenario", "Ssenari")})
        self.export("judge")
        self.check_solution()
        for name in "data/sample/example.ans", "statement/problem.en.tex":
            text = (self.dir / "out" / name).read_text()
            self.assertEqual(set(re.findall("Ssenari|Scenario", text)), {"Ssenari"})

    def test_the_output_limit_holds_twice_the_largest_answer(self):
        self.load({"1.in": "6 6 5\n"})
        self.export("judge")
        limit = re.search(r"limits:\n  output: (\d+)\n",
                          (self.dir / "out/problem.yaml").read_text())
        self.assertEqual(int(limit[1]),
                         2 * (self.dir / "out/data/secret/01.ans").stat().st_size // 2 ** 20 + 1)

    def test_a_zip_with_the_setters_own_files_is_not_replaced(self):
        self.load({"1.in": "4\n"})
        self.pz("export", "judge", "out.zip", "--package")
        self.assertIn("up to date", self.pz("export", "judge", "out.zip", "--package").err)
        with zipfile.ZipFile(self.dir / "out.zip", "a") as archive:
            archive.writestr("out/submissions/accepted/mine.py", "")
        self.refused("export", "judge", "out.zip", "--package", "--force", saying="mine.py")

    def test_refusals(self):
        self.load({"sample/1.in": "4\n"})
        self.refused("export", "judge", "out", "--package", saying="only samples")
        self.refused("export", "judge", "out", "--package", "--layout", "polygon", saying="kattis")
        self.load({"2.in": SAMPLE})
        self.refused("export", "judge", "out", "--package", saying="mixes puzzles")
        self.assertFalse((self.dir / "out").exists())
