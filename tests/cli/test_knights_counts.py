"""Knights counts through the real program: the corners of the limits, and the jobs behind them."""
import resource
import unittest
from math import comb

from harness import SANITIZED, Scratch


def two_rows(n, k):
    """Two rows are four paths, and a path of L cells takes j knights in C(L+1-j, j) ways."""
    counts = [1] + [0] * k
    for cells in [n // 2, n - n // 2] * 2:
        path = [comb(max(cells + 1 - j, 0), j) for j in range(k + 1)]
        counts = [sum(counts[i - j] * path[j] for j in range(i + 1)) for i in range(k + 1)]
    return counts


def three_knights(n):
    """Inclusion and exclusion on a square board: there are no triangles, so degrees are enough."""
    leaps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
    lines = {0: 2, 1: 2, 2: n - 4}  # how many lie that far from the nearest edge
    degrees = [(sum(row + a >= 0 and column + b >= 0 for a, b in leaps), rows * columns)
               for row, rows in lines.items() for column, columns in lines.items()]
    attacks = sum(degree * cells for degree, cells in degrees) // 2
    forks = sum(comb(degree, 2) * cells for degree, cells in degrees)
    return comb(n * n, 3) - attacks * (n * n - 2) + forks


class Counts(Scratch):
    def counts(self, *selector, command="solve"):
        done = self.pz(command, "knights", *selector, "--format", "count")
        return [int(line) for line in done.out.split()]

    def jobs(self):
        return self.rows("SELECT description, state FROM jobs ORDER BY id")

    def test_two_rows_at_the_limits(self):
        self.assertEqual(self.counts("m=2", "n=1250", "k=all"), two_rows(1250, 1252))
        self.assertEqual(self.counts("m=1000000", "n=2", "k=0..50"), two_rows(1000000, 50))
        self.assertEqual(self.counts("m=2", "n=1000000", "k=max"), [250001 ** 4])

    def test_one_row_and_none(self):
        self.assertEqual(self.counts("m=1", "n=2500"), [comb(2500, k) for k in range(2501)])
        self.assertEqual(self.counts("m=0", "n=0,1000000", "k=0..1"), [1, 0, 1, 0])

    def test_the_largest_board(self):
        self.assertEqual(self.counts("n=1000000", "k=3..8")[0], three_knights(1000000))
        self.assertEqual(self.counts("n=999999,1000000", "k=max"), [1, 2])

    def test_the_plane_agrees_with_a_pass_over_a_wider_board(self):
        by_plane = self.counts("n=13,1000", "k=3..8")[:6]
        self.assertEqual(by_plane, self.counts("n=13", "k=3..13")[:6])

    def test_a_finished_job_answers_later_cases(self):
        self.pz("sweep", "knights", "n=1000", "k=6", "want=count")
        self.pz("sweep", "knights", "m=8", "n=9", "k=20", "want=count")
        self.pz("crunch")
        jobs = [("knights on any board k=0..6", "done"), ("knights m=8 n=9 k=0..20", "done")]
        self.assertEqual(self.jobs(), jobs)

        self.pz("sweep", "knights", "n=20", "k=5", "want=count")
        self.pz("sweep", "knights", "m=9", "n=8", "k=15", "want=count")
        self.assertEqual(self.jobs(), jobs)
        self.assertEqual(self.counts("n=20", "k=5", command="query"), [69954580804])  # A172136
        self.assertEqual(self.counts("m=9", "n=8", "k=15", command="query"),
                         self.counts("m=8", "n=9", "k=15"))

    @unittest.skipIf(SANITIZED, "sanitizers need all the address space")
    def test_a_table_that_the_system_refuses(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (230 << 20, 230 << 20))
        for board in ("n=17", "n=19"):  # a unit's tables, and the shared ones
            self.refused("solve", "knights", board, "k=120", "--format", "count", "-j", 1,
                         saying="cannot allocate", status=4, preexec_fn=limit)
