"""A database of every released format opens, whole, and its unfinished work can be finished."""
import shutil

from harness import ROOT, Scratch

# Released views and columns may be added to, but never taken away.
CONTRACT = {
    "queens": "n, state, first, solutions, solutions_exact, distinct_solutions, distinct_exact, "
              "seconds, job_id",
    "knights": "m, n, k, state, solutions, solutions_exact, stored_boards, stored_bytes, job_id",
    "knight_totals": "m, n, max_knights, solutions, solutions_exact",
    "knight_triangle": "position, n, k, solutions_exact",
    "tours": "id, state, board, knights, pawns, possible, moves, path",
    "input_cases": "dataset, name, position, puzzle, state, tour_id, m, n, k",
    "mismatches": "dataset, name, position, puzzle, expected, actual",
    "jobs": "id, puzzle, description, state, progress, seconds, finished_at, error, version, "
            "kernel, host",
    "knight_chunks": "m, n, k, first_board, boards, encoding, data",
}
WRONG_ON_PURPOSE = "mismatch: mistakes/wrong.csv, case 1: expected '91', but the answer is '92'\n"


class Formats(Scratch):
    def views(self):
        return {view: self.rows(f"SELECT {columns} FROM {view}")
                for view, columns in CONTRACT.items()}

    def open_fixture(self, number):
        shutil.copyfile(ROOT / f"tests/fixtures/format-{number}.db", self.db)
        self.assertEqual(self.rows("PRAGMA user_version"), [(number,)])
        before = self.views()
        self.assertEqual(self.pz("verify", status=1).out, WRONG_ON_PURPOSE)
        for view, rows in self.views().items():
            self.assertTrue(rows, view)
            self.assertCountEqual(rows, before[view], view)

    def test_every_format_has_its_fixture(self):
        for number in range(1, len(list(ROOT.glob("migrations/*.sql"))) + 1):
            self.open_fixture(number)

    def test_a_migrated_file_has_the_schema_of_a_new_one(self):
        """Which fails if a released migration is edited."""
        self.open_fixture(1)
        self.pz("sweep", "queens", "n=4", "--db", "new.db")
        schema = "SELECT name, sql FROM sqlite_schema"
        self.assertCountEqual(self.rows(schema), self.rows(schema, db=self.dir / "new.db"))

    def test_the_work_of_format_1_is_finished(self):
        self.open_fixture(1)
        self.assertEqual(self.rows("SELECT count(*) FROM jobs WHERE progress > 0 AND progress < 1"),
                         [(5,)])
        self.pz("crunch", "--retry-failed")
        self.assertEqual(self.rows("SELECT DISTINCT state FROM input_cases"), [("done",)])
        self.assertEqual(self.pz("verify", status=1).out, WRONG_ON_PURPOSE)

        # OEIS A000170 and A141243.
        self.assertEqual(self.rows("SELECT solutions FROM queens WHERE n = 17"), [(95815104,)])
        self.assertEqual(self.rows("SELECT solutions_exact FROM knight_totals WHERE n > 11 "
                                   "AND m = n ORDER BY n"),
                         [("375615195988659173454092",), ("2933480442104347575000834468",)])
        for target in ["knights m=12 n=5000 k=24 --format count",
                       "knights n=5000 k=10 --format count",
                       "knights n=8 k=6 --offset 20202290", "knights n=5 k=7"]:
            self.assertEqual(self.pz("query", *target.split()).out,
                             self.pz("solve", *target.split()).out)

    def test_the_same_inputs_again_change_nothing(self):
        self.open_fixture(1)
        before = self.views()
        self.pz("sweep", "knights", "n=0..5")
        self.pz("ingest", self.write("wrong.csv", "n,expected\n8,91\n"), "--dataset", "mistakes")
        self.assertEqual(self.views(), before)
