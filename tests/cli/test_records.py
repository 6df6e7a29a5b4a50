"""The table in datasets/records, against what is known by other means."""
import csv

from harness import ROOT, Scratch

# From the OEIS (CC BY-SA 4.0), each from n = 0.
A141243 = [
    1, 2, 16, 94, 1365, 55213, 3368146, 394631712, 101693175442, 50929053498909,
    48988729226134301, 96325314726538906164, 375615195988659173454092,
    2933480442104347575000834468, 45480806737377995771543610802659,
    1422902021111889804120495149240353936,
]
A201540 = [
    1, 1, 6, 36, 412, 9386, 257318, 8891854, 379978716, 19206532478, 1120204619108,
    74113608972922, 5483225594409823, 448414229054798028, 40154319792412218900,
    3906519894750904583838, 410186726434744883544225, 46222944334255681036114218,
    5562960520514440519760706360,
]

ROWS = [[] for _ in range(19)]
with open(ROOT / "datasets/records/knights-squares.csv") as table:
    for entry in csv.DictReader(table):
        assert int(entry["k"]) == len(ROWS[int(entry["n"])])
        ROWS[int(entry["n"])].append(int(entry["solutions"]))


class Records(Scratch):
    def test_the_published_sequences(self):
        self.assertEqual([sum(row) for row in ROWS[:len(A141243)]], A141243)
        self.assertEqual([row[n] for n, row in enumerate(ROWS)], A201540)

    def test_the_sums_that_the_readme_gives(self):
        for n in 16, 17, 18:
            self.assertIn(f"| {n} | {sum(ROWS[n])} |", (ROOT / "datasets/README.md").read_text())

    def test_small_k_by_extrapolation(self):
        self.pz("sweep", "knights", "n=15..18,1000", "k=3..10", "want=count")
        self.pz("crunch")
        self.assertEqual(self.rows("SELECT description FROM jobs"),
                         [("knights on any board k=0..10",)])
        for n, k, count in self.rows("SELECT n, k, solutions_exact FROM knights WHERE n <= 18"):
            self.assertEqual(ROWS[n][k], int(count))

    def test_the_small_boards_are_what_the_program_gives_today(self):
        counts = self.pz("solve", "knights", "n=0..12", "--format", "count").out.split()
        self.assertEqual(list(map(int, counts)), sum(ROWS[:13], []))
