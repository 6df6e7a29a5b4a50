"""First queens solutions beyond plain backtracking: open-ended searches, and their proofs."""
import csv
import re
import shutil
import signal

from forgery import forge
from harness import ROOT
from night import ENDLESS, Night

# Row 33 of OEIS A141843.
FIRST_33 = ("1 3 5 2 4 9 11 13 15 6 8 25 27 33 31 23 28 26 29 32 30 16 18 12 10 17 7 14 21 19 24 "
            "22 20")
HARD = ("queens", "n=48", "want=first")  # its first rows fall at once, and row 15 takes minutes


class Searches(Night):
    def rows_fixed(self):
        settled = self.status()["searches"][0]["settled"]
        return int(match[1]) if (match := re.search(r"first (\d+) rows", settled)) else 0

    def crunch_until_fixed(self, rows, *options, number=signal.SIGKILL):
        child = self.start("crunch", *options)
        self.until(lambda: self.rows_fixed() >= rows, child)
        child.send_signal(number)
        return self.ends(child, -number if number == signal.SIGKILL else 128 + number)

    def test_any_threads_and_kernel_give_the_published_solution(self):
        for threads, env in (1, {}), (3, {"PUZZLEDB_ISA": "scalar"}):
            self.assertEqual(
                self.pz("solve", "queens", "n=33", "want=first", "-j", threads, env=env).out,
                FIRST_33 + "\n")

    def test_a_stored_solution_is_drawn_and_proved(self):
        self.pz("sweep", "queens", "n=33", "want=first")
        self.pz("crunch")
        self.assertEqual(self.rows("SELECT first FROM queens"), [(FIRST_33,)])
        query = ("query", "queens", "n=33", "want=first")
        board = self.pz(*query, "--format", "board").out.splitlines()[2:]
        self.assertEqual([str(row.split().index("Q")) for row in board], FIRST_33.split())
        self.assertEqual(self.pz(*query, "--format", "svg").out.count('fill="#ffd45e"'), 33)
        self.refused(*query, "--style", "usaco", saying="limit of n=32 for --style usaco")
        self.assertIn("answer by a proof that it is the first",
                      self.pz("verify", "queens", "n=33", "--recompute").out)
        self.assertEqual(self.rows("SELECT n FROM checks"), [(33,)])

        forge(self, f"first = '{' '.join(reversed(FIRST_33.split()))}'", "n = 33")
        self.pz("verify")
        self.assertIn("an earlier solution has the queen of row 1 in column",
                      self.pz("verify", "--recompute", status=1).out)

    def test_a_proof_that_is_cut_short_is_not_stored_and_says_so(self):
        self.pz("sweep", "queens", "n=33", "want=first")
        self.pz("crunch")
        with open(ROOT / "datasets/records/queens-first.csv") as records:
            first = next(row["first"] for row in csv.DictReader(records) if row["n"] == "48")
        forge(self, f"n = 48, first = '{first}'", "puzzle = 'queens'")
        done = self.pz("verify", *HARD[:2], "--recompute", "--for", "0.5s")
        self.assertIn("a proof that it is the first: it needs more time than --for", done.out)
        self.assertIn("Left 1 result for lack of time. An unfinished check is not saved", done.err)
        self.assertEqual(self.rows("SELECT * FROM checks"), [])

    def test_limits_are_refused_before_any_search(self):
        self.refused("solve", "queens", "n=129", "want=first", saying="up to n=128")
        self.refused("solve", "queens", "n=128", "want=first", "--style", "usaco", saying="n=32")
        self.refused("solve", "queens", "n=128", "want=first", "--style", "all", saying="n=32")

    def test_its_time_is_not_forecast(self):
        self.assertIn("1 search, whose time cannot be forecast", self.pz("sweep", *HARD).err)
        self.assertRegex(self.pz("sweep", "queens", "n=20,33", "want=first").err,
                         "in under a second .*, and then 1 search, whose time")
        said = self.pz("crunch", "--dry-run").out
        self.assertIn("1 job will take about", said)
        self.assertIn("2 searches will run after that", said)
        self.assertIn("queens n=48 want=first: no row is fixed yet", self.pz("status").out)
        self.assertIn("queens n=48 want=first: no row is fixed yet",
                      self.pz("report", "-o", "-").out)
        self.assertLess(self.status()["pending_seconds"], 1)
        self.assertRegex(self.pz("oeis").out, "A141843 .* unknown")

    def test_progress_is_shown_as_rows_and_survives_a_kill(self):
        self.pz("sweep", *HARD)
        self.crunch_until_fixed(9, "-j", 2)
        self.assertGreaterEqual(self.rows_fixed(), 9)
        self.pz("verify")
        self.rows("UPDATE unit SET seconds = 1e6")
        child = self.start("crunch", "-j", 2)
        self.assertRegex(self.line_with("time unknown", child),
                         r"n=48 want=first: the first (9|1\d) rows are fixed, time unknown")
        self.until(lambda: self.value("SELECT sum(threads) FROM running_job") == 2, child)
        self.assertIsNone(self.status()["cruncher"]["jobs"][0]["seconds_left"])
        self.assertIn("Time left in all: unknown", self.pz("status").out)
        self.until(lambda: self.status()["searches"][0]["seconds"] > 1e6, child)
        child.terminate()
        self.assertIn("The time of 1 search cannot be forecast", self.ends(child, 128 + 15))

    def test_a_hard_search_holds_up_neither_other_jobs_nor_the_next_search(self):
        self.pz("sweep", "queens", "n=64", "want=first")
        child = self.start("crunch", "-j", 1)
        self.until_running("queens n=64 want=first", child)
        self.pz("sweep", "queens", "n=33", "want=first")
        self.until(lambda: self.value("SELECT first FROM queens WHERE n = 33") == FIRST_33, child)
        self.pz("sweep", *ENDLESS)
        self.until_running("queens n=24", child)
        self.assertEqual(self.rows("SELECT state FROM queens WHERE n = 64"), [("pending",)])

    def test_shards_merge_in_any_order_and_keep_the_most(self):
        self.pz("sweep", *HARD)
        self.crunch_until_fixed(2, "--shard", "1/2", number=signal.SIGTERM)
        shutil.copy(self.db, self.dir / "other.db")
        self.rows("DELETE FROM unit")
        shutil.copy(self.db, self.dir / "fresh.db")
        self.crunch_until_fixed(10, "--shard", "2/2", number=signal.SIGTERM)
        shutil.copy(self.db, self.dir / "own.db")
        own = self.rows_fixed()
        self.pz("ingest", "other.db")
        merged = self.rows_fixed()
        self.assertGreaterEqual(merged, own)
        shutil.copy(self.dir / "fresh.db", self.db)
        said = [self.pz("ingest", name).err for name in ("other.db", "own.db") * 2]
        self.assertIn("Added the progress of open searches", said[0])
        self.assertNotIn("Added", said[2] + said[3])
        self.assertNotIn("saved unit", "".join(said))
        self.assertEqual(self.rows_fixed(), merged)

        # A merge into a running search is not overwritten by its next checkpoint.
        shutil.copy(self.dir / "fresh.db", self.db)
        child = self.start("crunch", "-j", 1)
        self.until_running("queens n=48 want=first", child)
        self.pz("ingest", "own.db")
        child.terminate()
        self.ends(child, 128 + 15)
        self.assertGreaterEqual(self.rows_fixed(), own)

    def test_damaged_work_is_done_again(self):
        self.pz("sweep", *HARD)
        self.crunch_until_fixed(2)
        self.rows("UPDATE unit SET result = substr(result, 2)")
        self.assertEqual(self.rows_fixed(), 0)
        self.assertIn("are damaged, and will be done again",
                      self.crunch_until_fixed(2, number=signal.SIGTERM))
