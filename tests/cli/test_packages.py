"""ingest: folders and archives as judges give them."""
import gzip
import io
import lzma
import os
import struct
import tarfile
import zipfile

from harness import Scratch

BOARD = "........\n.N......\n........\n...P....\n......N.\n........\n.B......\n....Q...\n\n"
ANSWER = "2 4 1 3\n2\n"
PAIRS = {
    "data/secret/a.in": "data/secret/a.ans",
    "eolymp/1-2.in": "eolymp/1-2.out",
    "eolymp/big": "eolymp/big.a",
    "eolymp/x.dat": "eolymp/x.sol",
    "grader_test2.in": "grader_test2.ok",
    "grader_test10.in": "grader_test10.ok",
    "I.1": "O.1",
    "input/input0.txt": "output/output0.txt",
    "input.0": "output.0",
    "tests/01": "tests/01.a",
    "t\u0259st.in": "t\u0259st.out",
}
CLUTTER = {
    "problem.yaml": "name: queens\n",
    "README": "Place N queens.\n",
    "VERSION": "3\n",
    "notes.txt": f"For example:\n1\n{BOARD}",
    "scores.csv": "name,score\nAda,3\n",
    "checker": b"\x7fELF\x02\x01\x01\0",
    "__MACOSX/._1.in": b"\0\x05\x16\x07",
    "data/.DS_Store": b"\0\0\0\x01",
    "data/invalid_input/1.in": "-1\n",
    "data/invalid_answer/1.in": "5\n",
    "attachments/Makefile.in": "all:\n",
    "stresses/001": "gen 1 2\n",
    "gen/GEN": "3 3 5\n#ST: 10\n",
    "scores.txt": "30 30 40\n",
}
PACKAGE = {**dict.fromkeys(PAIRS.values(), ANSWER), **dict.fromkeys(PAIRS, "4\n"), **CLUTTER,
           "data/secret/a.out": "stale\n", "lost.ans": ANSWER}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tar_member(name, content=b"", **fields):
    member = tarfile.TarInfo(name)
    member.size = len(content)
    for field, value in fields.items():
        setattr(member, field, value)
    return member.tobuf() + content + bytes(-len(content) % 512)


def tarred(files):
    return b"".join(tar_member(name, as_bytes(files[name])) for name in files) + bytes(1024)


class Packages(Scratch):
    def inputs(self, dataset):
        return self.rows("SELECT name, answer_name FROM input WHERE dataset = ? ORDER BY id",
                         dataset)

    def test_every_container_gives_the_same_pairs_in_natural_order(self):
        for name, content in PACKAGE.items():
            self.write(f"folder/{name}", content)
        self.write("z.zip", zipped(PACKAGE))
        self.write("t.tar", tarred(PACKAGE))
        self.write("g.tar.gz", gzip.compress(tarred(PACKAGE)))
        sources = [("folder", "folder", b""), ("z", "z.zip", b""), ("t", "t.tar", b""),
                   ("g", "g.tar.gz", b""), ("stdin", "-", zipped(PACKAGE)),
                   ("stdin", "-", gzip.compress(tarred(PACKAGE)))]
        for dataset, path, stdin in sources:
            with self.subTest(path):
                said = self.pz("ingest", path, stdin=stdin, env={"LC_ALL": "C"}).err
                self.assertEqual(self.inputs(dataset), list(PAIRS.items()))
                self.assertIn(f"Skipped {len(CLUTTER)} other files", said)
                self.assertIn("Skipped 1 answer with no input: lost.ans", said)
                self.assertIn("Skipped 1 second answer: data/secret/a.out", said)

    def test_the_summary_points_at_doubtful_tests(self):
        crowded = BOARD.replace("........\n", "NNNNNNNN\n", 2)
        self.write("d/1.in", "1\n" + BOARD)
        self.write("d/2.in", "1\n" + BOARD.lower())
        self.write("d/3.in", "2\n" + BOARD + crowded)
        self.write("d/4.in", "5\n")
        said = self.pz("ingest", "d").err
        self.assertIn("d/2.in repeats d/1.in\n", said)
        self.assertEqual(said.count("repeats"), 1)
        self.assertIn("d/3.in is outside the judge's limits in case 2", said)
        self.assertEqual(said.count("outside"), 1)
        self.assertIn("d/4.in reads as queens, but the rest of its folder as tour",
                      self.pz("ingest", "d", "--quiet").err)

    def test_a_long_summary_is_cut(self):
        self.write("d.zip", zipped({f"{i}.in": "4\n" for i in range(100)}))
        said = self.pz("ingest", "d.zip").err
        self.assertIn("... and 60 more inputs (60 queens), 0 with answers", said)
        self.assertLess(said.count("\n"), 60)

    def test_an_unclear_name_is_judged_by_its_content(self):
        self.write("d/boards.txt", "1\n" + BOARD)
        self.write("d/night.csv", "n\n4..6\n")
        self.pz("ingest", "d")
        self.assertEqual(self.inputs("d"), [("boards.txt", None), ("night.csv", None)])
        for name, content in [("more.txt", "2\n" + BOARD), ("day.csv", "n\n6..4\n"), ("07", "?")]:
            path = self.write(f"d/{name}", content)
            self.refused("ingest", "d", saying=f"d/{name}:")
            path.unlink()

    def test_bare_numbers_are_a_test_unless_real_tests_lie_beside_them(self):
        self.write("d/cases.txt", "3 3 5\n")
        self.write("d/labelled.txt", "M=3 N=3 K=4\n")
        self.write("d/round2.txt", "3 3 2\n")
        self.assertIn("store 3 inputs", self.pz("ingest", "d", "--dry-run").err)
        self.write("d/test1", "3 3 1\n")
        self.assertIn("Skipped 1 other file: cases.txt", self.pz("ingest", "d").err)
        self.assertEqual([name for name, _ in self.inputs("d")],
                         ["labelled.txt", "round2.txt", "test1"])

    def test_loose_files_that_are_left_out_are_named(self):
        for name, content in {"s.csv.in": "n\n4\n", "s.csv.out": ANSWER, "x.in": "?"}.items():
            self.write(name, content)
        said = self.pz("ingest", "s.csv.in", "x.in", "--exclude", "x.*").err
        self.assertIn("Skipped 1 excluded file: x.in", said)
        self.assertIn("Skipped 1 answer with no input: s.csv.out", said)

    def test_folders_and_devices_in_an_archive_are_no_tests(self):
        self.write("a.tar", tar_member("1.in", type=tarfile.DIRTYPE)
                   + tar_member("2.in", type=tarfile.FIFOTYPE) + tarred({"3.in": "4\n"}))
        self.assertIn("Skipped 1 other file: 2.in", self.pz("ingest", "a.tar").err)
        self.assertEqual(self.inputs("a"), [("3.in", None)])

    def test_what_cannot_be_unpacked_says_why(self):
        locked = bytearray(zipped({"1.in": "4\n" * 50}))
        locked[6] |= 1
        locked[locked.index(b"PK\1\2") + 8] |= 1
        for name, content, words in [
                ("a.zip", bytes(locked), "a.zip/1.in: needs a password"),
                ("a.tar", tarred({"x/" * 3000 + "1.in": "4\n"}), "too long"),
                ("a.tar.xz", lzma.compress(tarred({"1.in": "4\n"})), "unpack it first"),
                ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "save it as CSV"),
                ("a.db.gz", gzip.compress(b"SQLite format 3\0"), "an SQLite database")]:
            with self.subTest(name):
                self.refused("ingest", self.write(name, content).name, saying=words)

    def test_a_package_with_no_test_is_refused(self):
        self.write("d/main.c", "int main;\n")
        self.refused("ingest", "d", saying="no test or sweep")
        self.write("e.zip", zipped({}))
        self.refused("ingest", "e.zip", saying="no test or sweep")

    def test_names_from_an_archive_are_made_safe(self):
        names = ["../../up.in", "/root.in", "win\\sub\\1.in", "esc\x1b[31m.in"]
        self.write("a.zip", zipped(dict.fromkeys(names, "4\n")))
        self.assertNotIn("\x1b", self.pz("ingest", "a.zip").err)
        self.assertEqual([name for name, _ in self.inputs("a")],
                         ["esc\x1b[31m.in", "root.in", "up.in", "win/sub/1.in"])

    def test_links_and_gzip_within_an_archive(self):
        members = (tar_member("s/1.in.gz", gzip.compress(b"4\n")) + tar_member("s/2.in", b"5\n")
                   + tar_member("t/3.in", type=tarfile.SYMTYPE, linkname="../s/2.in")
                   + tar_member("t/4.in", type=tarfile.LNKTYPE, linkname="s/2.in"))
        self.write("a.tar", members + bytes(1024))
        self.pz("ingest", "a.tar")
        self.assertEqual(self.rows("SELECT name, n FROM input_cases ORDER BY name"),
                         [("s/1.in", 4), ("s/2.in", 5), ("t/3.in", 5), ("t/4.in", 5)])
        for target in [str(self.write("outside.in", "6\n")), "5.in"]:
            link = tar_member("5.in", type=tarfile.SYMTYPE, linkname=target)
            self.write("b.tar", members + link + bytes(1024))
            self.refused("ingest", "b.tar", saying="b.tar/5.in: a link that leads to no test")

    def test_a_cut_or_damaged_archive_is_refused(self):
        files = {"1.in": "4\n", "2.in": "12\n"}
        plain, packed = tarred(files), gzip.compress(tarred(files))
        stored = zipped(files, zipfile.ZIP_STORED)
        broken = [("a.zip", stored[:-10]), ("a.zip", stored[:40]),
                  ("a.zip", stored.replace(b"12\n", b"13\n")), ("a.tar", plain[:1024]),
                  ("a.tar", plain[:1537]), ("a.tar.gz", packed[:-3]), ("a.tar.gz", packed[:60])]
        for number, (name, content) in enumerate(broken):
            with self.subTest(number):
                self.write(name, content)
                self.refused("ingest", name, saying=[name, "truncated"])

    def test_a_workbook_is_named(self):
        self.write("a.xlsx", zipped({"[Content_Types].xml": "<Types/>"}))
        self.refused("ingest", "a.xlsx", saying=[".xlsx", "save it as CSV"])
        self.refused("solve", "a.xlsx", saying=".xlsx")


class Limits(Scratch):
    def test_an_archive_that_announces_too_much_is_refused_unread(self):
        self.write("a.tar", tar_member("1.in", size=2**40))
        self.refused("ingest", "a.tar", saying=["a.tar/1.in", "1 GiB"])
        self.write("b.tar", tar_member("film.mp4", size=2**40))
        self.refused("ingest", "b.tar", saying="4 GiB")
        small = zipped({f"{i}.in": "4\n" * 50 for i in range(2000)})
        self.write("c.zip", small.replace(struct.pack("<IH", 100, 7), struct.pack("<IH", 2**30, 7)))
        self.refused("ingest", "c.zip", saying="4 GiB")

    def test_padding_that_would_take_seconds_to_unpack_is_refused_early(self):
        gibibyte = gzip.compress(bytes(2**22)) * 256
        bomb = b"".join(gzip.compress(tar_member(f"{i}.in", size=2**30)) + gibibyte
                        for i in range(6))
        self.write("a.tar.gz", bomb)
        self.refused("ingest", "a.tar.gz", saying=["on course", "4 GiB"])
        comments = gzip.compress((b"#" * 50000 + b"\n") * 100)
        self.refused("ingest", "-", stdin=gzip.compress(b"n\n4\n") + comments * 20,
                     saying=["on course", "1 GiB"])
        self.write("a.csv.gz", gzip.compress(b"n\n4\n") + comments * 20)
        self.pz("ingest", "a.csv.gz")

    def test_too_many_members_are_refused(self):
        self.write("a.tar.gz", gzip.compress(tar_member("x.c") * 1000) * 101)
        self.refused("ingest", "a.tar.gz", saying="100,000 archive members")

    def test_symbolic_links_are_followed_but_not_in_a_loop(self):
        self.write("real/1.in", "4\n")
        self.write("d/2.in", "5\n")
        os.symlink("../real", self.dir / "d/linked")
        os.mkfifo(self.dir / "d/3.in")
        self.assertIn("Stored 2 inputs", self.pz("ingest", "d").err)
        for target in ["..", "loop"]:
            os.symlink(target, self.dir / "d/loop")
            self.refused("ingest", "d", saying="symbolic link loop")
            self.pz("ingest", "d", "--exclude", "loop")
            os.unlink(self.dir / "d/loop")

    def test_links_that_multiply_a_tree_are_refused(self):
        for level in range(12):
            (self.dir / str(level)).mkdir()
            for name in range(10):
                os.symlink(f"../{level + 1}", self.dir / f"{level}/{name}")
        self.refused("ingest", "0", saying="behind symbolic links")
