"""The oeis command: our b-files, and the comparison with files as people save them."""
import gzip

from harness import Scratch

QUEENS = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680]  # A000170


def bfile(values, first=0, line="{} {}\n"):
    return "".join(line.format(index, value) for index, value in enumerate(values, first))


class Oeis(Scratch):
    def solve(self, *selectors):
        for selector in selectors:
            self.pz("sweep", *selector.split())
        self.pz("crunch")

    def compare(self, content, number="A000170", status=0):
        return self.pz("oeis", number, self.write("b.txt", content), status=status).out

    def test_no_number_lists_the_sequences_with_no_database(self):
        self.assertEqual([line.split()[:2] for line in self.pz("oeis").out.splitlines()[1:]],
                         [["A000170", "0"], ["A002562", "1"], ["A141243", "0"], ["A201540", "1"],
                          ["A244081", "0"]])
        self.assertFalse(self.db.exists())

    def test_each_sequence_runs_from_its_offset_to_the_first_gap(self):
        self.solve("queens n=0..8,10", "knights n=0..6,8 k=all want=count",
                   "knights n=7 k=0..2 want=count")
        self.pz("sweep", "queens", "n=9")
        done = self.pz("oeis", "A000170")
        self.assertEqual(done.out, bfile(QUEENS[:9]))
        self.assertIn("the next needs queens n=9", done.err)
        self.assertEqual(self.pz("oeis", "a2562").out, bfile([1, 0, 0, 1, 2, 1, 6, 12], 1))
        done = self.pz("oeis", "141243")
        self.assertEqual(done.out, bfile([1, 2, 16, 94, 1365, 55213, 3368146]))
        self.assertIn("needs knights m=7 n=7 k=0..25.", done.err)
        self.assertEqual(self.pz("oeis", "A201540").out, bfile([1, 6, 36, 412, 9386, 257318], 1))
        triangle = self.pz("oeis", "A244081").out
        self.assertTrue(triangle.startswith(bfile([1, 1, 1, 1, 4, 6, 4, 1, 1, 9, 28, 36, 18, 2])))
        self.assertEqual(triangle, "".join(f"{index} {value}\n" for index, value in self.rows(
            "SELECT position, solutions_exact FROM knight_triangle WHERE n < 8 ORDER BY 1")))

    def test_a_far_term_of_the_triangle_is_where_the_view_puts_it(self):
        self.solve("knights n=999999..1000000 k=0,2 want=count")
        terms = self.rows("SELECT position, solutions_exact FROM knight_triangle")
        self.assertEqual(
            self.compare("".join(f"{i} {value}\n" for i, value in [*terms, (2**63 - 1, 1)]),
                         "A244081"), "A244081: 4 agree, 0 differ, 0 new, 1 only in the file\n")

    def test_a_comparison_names_what_differs_and_what_is_new(self):
        self.solve("queens n=0..5,7..11")
        self.assertEqual(self.compare(bfile(QUEENS[1:8] + [91, 352], 1), status=1),
                         "new: 0\ndiffers: 8 (queens n=8): the file has 91, but ours is 92\n"
                         "new: 10..11\nA000170: 7 agree, 1 differ, 3 new, 1 only in the file\n")
        self.assertIn("11 agree", self.pz("oeis", "A000170", "-", stdin=bfile(QUEENS)).out)

    def test_files_as_people_save_them(self):
        self.solve("queens n=0..11")
        clean = bfile(QUEENS)
        forms = ["{}\t{}\r\n", "  {}   {}  # a note\n\n", "{},{},,\n", '"{}";"{:,}"\n', "{} {:,}\n",
                 '{},"{:,}"\n', "{}.0 {}.00\n", "{:03} +{:05}\n", "{},{},checked\n",
                 "{:.1E},{:.3E}\n"]
        for content in [*(bfile(QUEENS, line=form) for form in forms), "n,a(n)\n" + clean,
                        "# A000170\n" + clean.rstrip(), clean.encode("utf-8-sig"), clean + clean,
                        clean.encode("utf-16"), gzip.compress(clean.encode()), f"```\n{clean}```",
                        "\n".join(reversed(clean.splitlines())), clean.replace("2680", "2.680"),
                        "Table of n, a(n) for n = 0..11\n" + clean,
                        "a(n);n\n" + bfile(QUEENS, line="{1};{0}\n"),
                        "| n | a(n) |\n|--|--|\n" + bfile(QUEENS, line="| {} | {} |\n")]:
            with self.subTest(content):
                self.assertEqual(self.compare(content),
                                 "A000170: 12 agree, 0 differ, 0 new, 0 only in the file\n")

    def test_nothing_is_guessed(self):
        self.solve("queens n=0..4")
        for content, phrase in [
                ("0 1\n11 2.68E+03\n", "b.txt:2: the value '2.68E+03': a spreadsheet has rounded"),
                ("11 2.68\n", "a whole number"), ("11 2.000\n", "ambiguous"),
                ("11;2,000\n", "ambiguous"), ("#REF!,1\n1,1\n", "b.txt:1: expected an index"),
                ("0,1\n1,#REF!\n", "b.txt:2: expected an index"), ("8 92 million\n", "one integer"),
                ('0 1\n"1 1\n', "b.txt:2: expected an index"),
                ("11,2,680\n", "one integer"), ("11 2 680\n", "one integer"),
                ("1\n1\n", "an index and a value"), ("0 1\nl 1\n", "b.txt:2: expected an index"),
                ("4 2\n5 10\n4 3\n", "b.txt:3: index 4 has another value on line 1"),
                ("n/a,1\n1,1\n", "b.txt:1: expected an index"),
                ("n,a(n)\nabout 0,1\n1,1\n", "b.txt:2: expected an index"),
                ("Queens 2027\n0 1\n", "start a comment with #"),
                ("# nothing\n", "no term"), ("<html>\n0 1\n", "web page"),
                ("-1 1\n0 1\n", "starts at 0"), (f"{2**63} 1\n", "an index")]:
            with self.subTest(content):
                self.refused("oeis", "A000170", self.write("b.txt", content), saying=phrase)
        self.refused("oeis", "A000171", saying="A000170, A002562")
        self.refused("oeis", "b.txt", saying="before the file")

    def test_a_missing_or_damaged_term_is_never_printed(self):
        self.solve("queens n=1..4")
        self.refused("oeis", "A000170", saying="'puzzledb sweep queens n=0'", status=3)
        self.refused("oeis", "A201540", self.write("b.txt", "1 1\n"), saying="not known", status=3)
        self.rows("UPDATE puzzle_case SET distinct_solutions = '2' WHERE n = 4")
        self.refused("oeis", "A002562", saying="queens n=4 is damaged", status=4)
