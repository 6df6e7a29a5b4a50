"""Ingesting another database: its results, and the saved units of `crunch --shard`."""
import random
import re
import shutil

from forgery import forge
from harness import SAMPLE, SAMPLE_ANSWER, Scratch
from night import Night

QUEENS_16 = [(14772512, 1846955)]  # OEIS A000170 and A002562
COUNTS = "SELECT solutions, distinct_solutions FROM queens"
SWEEP = """puzzle,m,n,k,want
queens,,1..14,,
knights,1..4,4,all,
knights,9..10,10,all,count
knights,100,100,4,count
"""

VIEWS = [
    "SELECT n, state, first, solutions_exact, distinct_exact, seconds FROM queens",
    "SELECT m, n, k, state, solutions_exact, stored_boards, stored_bytes FROM knights",
    "SELECT * FROM knight_totals",
    "SELECT * FROM knight_chunks",
    "SELECT * FROM tours",
    "SELECT * FROM input_cases",
    "SELECT * FROM mismatches",
]


class Merge(Scratch):
    def setUp(self):
        super().setUp()
        self.other = self.dir / "other.db"

    def there(self, *words):
        return self.pz(*words, "--db", self.other)

    def solved_there(self, *selector):
        self.there("sweep", *selector)
        self.there("crunch")

    def test_everything_finished_comes_over_once(self):
        self.write("judge/1.in", SAMPLE)
        self.write("judge/1.ans", SAMPLE_ANSWER.replace("impossible", "a1"))
        self.there("ingest", "judge")
        self.there("sweep", "knights", "m=3..4", "n=4")
        self.solved_there("queens", "n=4..8")
        self.there("sweep", "queens", "n=9")
        theirs = self.other.read_bytes()
        self.pz("ingest", self.other)
        for view in VIEWS:
            self.assertTrue(self.rows(view), view)
            self.assertCountEqual(self.rows(view), self.rows(view, db=self.other), view)
        self.assertEqual(self.rows("SELECT count(*) FROM jobs WHERE state <> 'done'"), [(1,)])
        self.assertRegex(self.pz("verify", status=1).out, "^mismatch: [^\n]*\n$")
        ours = self.db.read_bytes()
        self.pz("ingest", self.other)
        self.assertEqual((self.db.read_bytes(), self.other.read_bytes()), (ours, theirs))

    def test_their_results_finish_our_pending_cases(self):
        self.solved_there("queens", "n=8..9")
        self.solved_there("knights", "n=5", "k=4", "want=count")
        self.there("drop", "--dataset", "sweeps")
        self.pz("sweep", "queens", "n=7..8")
        self.pz("sweep", "knights", "n=5", "k=4")
        self.pz("ingest", self.other)
        self.assertEqual(self.rows("SELECT n, solutions FROM queens ORDER BY n"),
                         [(7, None), (8, 92), (9, 352)])
        self.assertEqual(self.rows("SELECT state, solutions FROM knights"), [("pending", 4436)])
        self.assertEqual(self.rows("SELECT count(*) FROM jobs WHERE state <> 'done'"), [(2,)])
        self.pz("crunch")
        self.assertEqual(self.rows("SELECT stored_boards FROM knights"), [(4436,)])
        self.pz("verify")

    def test_a_disagreement_is_reported_and_ours_is_kept(self):
        self.solved_there("queens", "n=6..7")
        forge(self, "first = '5 3 1 6 4 2'", "n = 6", db=self.other)
        self.pz("sweep", "queens", "n=6")
        self.pz("crunch")
        self.assertRegex(self.pz("ingest", self.other, status=1).err,
                         "queens n=6: the answer is '2 4 6 1 3 5', but .* gives '5 3 1 6 4 2'")
        self.assertEqual(self.rows("SELECT first FROM queens ORDER BY n"),
                         [("2 4 6 1 3 5",), ("1 3 5 7 2 4 6",)])

    def test_damage_does_not_spread(self):
        self.solved_there("knights", "n=4", "k=3")
        self.pz("sweep", "queens", "n=4")
        self.rows("UPDATE chunk SET data = substr(data, 1, 20)", db=self.other)
        self.refused("ingest", self.other, saying=["damaged", "knights m=4 n=4 k=3"])

    def test_a_damaged_job_stays_behind_and_its_results_come_over(self):
        self.solved_there("knights", "n=4", "k=3..4")
        self.rows("UPDATE job SET total = x'00' WHERE total NOT NULL", db=self.other)
        self.pz("ingest", self.other)
        self.pz("verify")
        self.assertEqual(self.rows("SELECT k, solutions, p.job_id FROM knights "
                                   "JOIN provenance AS p USING (m, n, k) ORDER BY k"),
                         [(3, 276, None), (4, 412, None)])

    def test_a_refused_merge_makes_no_database(self):
        self.solved_there("knights", "n=4", "k=3")
        self.rows("UPDATE chunk SET data = substr(data, 1, 20)", db=self.other)
        self.refused("ingest", self.other, saying="damaged")
        self.assertEqual(list(self.dir.iterdir()), [self.other])

    def test_another_input_under_a_known_name_needs_a_choice(self):
        self.there("sweep", "queens", "n=5", "--name", "mine")
        self.pz("sweep", "queens", "n=4", "--name", "mine")
        self.refused("ingest", self.other,
                     saying=["sweeps/mine has other cases than sweeps/mine in", "--replace"])
        self.pz("ingest", self.other, "--dataset", "theirs")
        inputs = "SELECT dataset, n FROM input_cases ORDER BY dataset"
        self.assertEqual(self.rows(inputs), [("sweeps", 4), ("theirs", 5)])
        self.pz("ingest", self.other, "--replace")
        self.assertEqual(self.rows(inputs), [("sweeps", 5), ("theirs", 5)])
        self.assertEqual(self.rows("SELECT n FROM queens"), [(5,)])

    def test_two_inputs_that_meet_in_a_merge_are_not_called_ours(self):
        self.there("sweep", "queens", "n=4", "--name", "mine", "--dataset", "a")
        self.there("sweep", "queens", "n=5", "--name", "mine", "--dataset", "b")
        self.pz("sweep", "queens", "n=6")
        self.refused("ingest", self.other, "--dataset", "both", saying=[
            "b/mine differs from another that this command loads, but both would be both/mine",
            "leave out --dataset"])
        self.pz("sweep", "queens", "n=7", "--name", "mine", "--dataset", "a", "--db", "third.db")
        self.refused("ingest", self.other, "third.db",
                     saying=["third.db: its input a/mine differs from another", "separately"])

    def test_it_is_not_merged_with_itself_or_a_foreign_database(self):
        self.pz("sweep", "queens", "n=4")
        self.refused("ingest", self.db, saying="itself")
        self.rows("CREATE TABLE recipes (name)", db=self.other)
        self.refused("ingest", self.other, saying="another program")

    def test_a_result_comes_over_although_its_input_is_replaced(self):
        self.there("sweep", "knights", "n=4", "k=3", "--name", "mine")
        self.there("crunch")
        self.there("sweep", "queens", "n=5", "--name", "mine", "--replace")
        self.pz("sweep", "knights", "n=4", "k=3", "--name", "mine")
        self.pz("ingest", self.other, "--replace")
        self.assertEqual(self.rows("SELECT state, stored_boards FROM knights"), [("done", 276)])

    def test_a_sweep_is_still_itself_after_a_drop(self):
        for run, dropped in (self.pz, "n=4..5"), (self.there, "n=5..6"):
            run("sweep", "queens", "n=4..7", "--name", "mine")
            run("drop", "queens", dropped)
        self.refused("sweep", "queens", "n=9", "--name", "mine", saying="--replace")
        self.pz("ingest", self.other)
        self.assertEqual(self.rows("SELECT position, n FROM input_cases ORDER BY n"),
                         [(1, 4), (3, 6), (4, 7)])
        self.pz("verify")

    def test_expected_answers_join_an_input_and_stay(self):
        self.pz("ingest", self.write("judge/1.in", SAMPLE))
        self.pz("crunch")
        self.write("judge/1.ans", SAMPLE_ANSWER.replace("impossible", "a1"))
        self.there("ingest", "judge")
        self.there("ingest", self.db)
        self.pz("ingest", self.other)
        for db in self.db, self.other:
            self.assertEqual(self.rows("SELECT expected FROM mismatches", db=db), [("a1",)])


def units_of(done):
    found = re.search(r"\(([\d,]+) units?,", done.err)
    return int(found[1].replace(",", "")) if found else 0


class Shards(Night):
    def setUp(self):
        super().setUp()
        self.env.update(self.fault("none", 0))  # which spares the syncs

    def copy(self, *names):
        for name in names:
            shutil.copy(self.db, self.dir / name)
        return names

    def saved(self, db="puzzles.db"):
        return self.rows("SELECT total(units) FROM unit", db=self.dir / db)[0][0]

    def half_do(self, db, units, *words):
        """Starts a cruncher that saves so many more units, and hangs in the next."""
        before = self.saved(db)
        child = self.start("crunch", "-j", 1, "--db", db, *words,
                           env=self.fault("stall", units + 1))
        self.until(lambda: self.saved(db) == before + units, child)
        return child

    def interrupt(self, db, units, *words):
        child = self.half_do(db, units, *words)
        child.kill()
        child.wait()

    def queue_count(self):
        self.pz("sweep", "queens", "n=16", "want=first")
        self.pz("crunch")
        self.pz("sweep", "queens", "n=16")

    def queue_list(self):
        self.pz("sweep", "knights", "n=8", "k=6", "want=count")
        self.pz("crunch")
        self.pz("sweep", "knights", "n=8", "k=6", "want=boards")

    def test_three_shards_leave_nothing_to_compute(self):
        work = self.write_mixed_work()
        self.pz("ingest", work)
        copies = self.copy("1.db", "2.db", "3.db")
        for number, db in enumerate(copies, 1):
            done = self.pz("crunch", "--shard", f"{number}/3", "-j", number, "--db", db,
                           env={"PUZZLEDB_ISA": "scalar"} if number == 2 else {})
            self.assertIn("Nothing is pending in this shard", done.err)
        lists = [self.rows("SELECT m, n, k FROM knights WHERE stored_boards NOT NULL",
                           db=self.dir / db) for db in copies]
        self.assertTrue(all(lists))
        self.assertEqual(len(sum(lists, [])), len(set(sum(lists, []))))

        self.pz("ingest", *copies)
        merged = self.db.read_bytes()
        self.pz("ingest", *copies)
        self.assertEqual(self.db.read_bytes(), merged)
        self.assertEqual(units_of(self.pz("crunch")), 0)
        self.assert_results(self.undisturbed(work))

    def test_shares_are_disjoint_and_merge_into_an_empty_database(self):
        self.queue_count()
        copies = self.copy("1.db", "2.db")
        shares = [units_of(self.pz("crunch", "--shard", f"{number}/2", "--db", db))
                  for number, db in enumerate(copies, 1)]
        self.assertEqual(units_of(self.pz("crunch", "--shard", "1/2", "--db", "1.db")), 0)
        self.assertEqual(sum(shares), units_of(self.pz("crunch")))
        self.assertLess(max(shares), 0.6 * sum(shares))
        self.db.unlink()
        self.assertIn(f"{sum(shares):,} saved units", self.pz("ingest", *copies).err)
        self.assertEqual(self.saved(), sum(shares))
        self.assertEqual(units_of(self.pz("crunch", "--memory", "1K", "--shard", "2/2")), 0)
        self.assertEqual(self.rows(COUNTS), QUEENS_16)

    def test_shards_with_different_memory_run_the_same_jobs(self):
        self.pz("sweep", "knights", "n=13", "k=20", "want=count")
        unlimited = self.value("SELECT description FROM jobs")
        self.pz("crunch", "--memory", "1K", status=4)  # which plans the job that needs the least
        planned, memory = self.rows("SELECT description, table_memory + unit_memory FROM job")[0]
        self.assertNotEqual(planned, unlimited)
        self.copy("other.db")
        self.assertIn(planned, self.pz("crunch", "--shard", "2/2", "--dry-run").out)
        self.pz("crunch", "--shard", "1/2", "--memory", memory)
        self.pz("crunch", "--shard", "2/2", "--db", "other.db")
        self.pz("ingest", "other.db")
        self.assertEqual(units_of(self.pz("crunch")), 0)
        self.assertEqual(self.rows("SELECT state FROM knights"), [("done",)])

    def test_any_history_of_runs_and_merges_gives_the_same_results(self):
        self.write("sweep.csv", SWEEP)
        expected, rng = self.undisturbed("sweep.csv"), random.Random(14)
        for _ in range(3):
            self.db.unlink(missing_ok=True)
            self.pz("ingest", "sweep.csv")
            copies = self.copy("a.db", "b.db", "c.db")
            for _ in range(9):
                db, other = rng.sample(copies, 2)
                count = rng.choice([2, 3, 3, 3, 7])
                run = ("crunch", "--db", db, "--shard", f"{rng.randint(1, count)}/{count}")
                step = rng.choice(["whole", "half", "merge", "merge"])
                if step == "merge":
                    self.pz("ingest", other, "--db", db)
                elif step == "whole":
                    self.pz(*run)
                else:
                    self.start(*run, env=self.fault("kill", rng.randint(20, 120))).communicate()
            self.pz("ingest", *rng.sample(copies, 3), rng.choice(copies))
            self.pz("verify")
            self.pz("crunch")
            self.assert_results(expected)

    def test_half_done_shares_add_up(self):
        self.queue_count()
        self.interrupt("puzzles.db", 2)
        self.copy("1.db", "2.db")
        self.interrupt("1.db", 3, "--shard", "1/2")
        self.interrupt("2.db", 1, "--shard", "2/2")
        self.pz("ingest", "2.db", "--db", "1.db")
        self.interrupt("2.db", 2, "--shard", "2/2")
        self.pz("ingest", "1.db", "2.db", "1.db")
        self.assertEqual(self.saved(), 2 + 3 + 1 + 2)
        self.pz("crunch")
        self.assertEqual(self.rows(COUNTS), QUEENS_16)

    def test_a_running_cruncher_keeps_what_is_merged(self):
        self.pz("sweep", "queens", "n=21", "want=first")
        self.pz("crunch")
        self.pz("sweep", "queens", "n=21")
        self.copy("other.db")
        self.interrupt("other.db", 1, "--shard", "1/2")
        self.rows("UPDATE unit SET seconds = 1e6", db=self.dir / "other.db")
        child = self.start("crunch", "-j", 1, "--shard", "2/2")
        self.until(self.saved, child)
        self.pz("ingest", "other.db")
        for _ in range(2):
            before = self.saved()
            self.until(lambda: self.saved() > before, child)
        self.assertEqual(self.value("SELECT count(*) FROM unit WHERE seconds >= 1e6"), 1)

    def test_a_half_stored_list_goes_on_from_its_chunks(self):
        self.queue_list()
        self.copy("ahead.db", "damaged.db")
        self.interrupt("puzzles.db", 1)
        self.interrupt("ahead.db", 3)
        shutil.copy(self.dir / "ahead.db", self.dir / "damaged.db")
        self.rows("UPDATE chunk SET data = substr(data, 1, 20) WHERE first_board > 1",
                  db=self.dir / "damaged.db")
        self.assertIn("are damaged", self.pz("ingest", "damaged.db").err)
        self.assertEqual((self.saved(), self.value("SELECT count(*) FROM chunk")), (1, 1))
        self.pz("ingest", "ahead.db")
        self.assertEqual((self.saved(), self.value("SELECT count(*) FROM chunk")), (3, 3))
        units = units_of(self.pz("crunch"))
        self.assertEqual(self.value("SELECT count(*) FROM knight_chunks"), 3 + units)
        self.pz("verify")

    def test_damaged_units_and_those_of_another_version_stay_behind(self):
        self.queue_count()
        self.copy("damaged.db")
        self.interrupt("damaged.db", 2)
        shutil.copy(self.dir / "damaged.db", self.dir / "newer.db")
        self.rows("UPDATE unit SET result = x'080000'", db=self.dir / "damaged.db")
        self.rows("UPDATE unit SET kind_version = kind_version + 1", db=self.dir / "newer.db")
        warnings = self.pz("ingest", "damaged.db", "newer.db").err
        self.assertIn("queens n=16: some saved units in damaged.db are damaged", warnings)
        self.assertIn("some saved units in newer.db are from another version", warnings)
        self.assertEqual(self.saved(), 0)

    def test_their_job_is_added_where_the_cases_were_planned_differently(self):
        self.pz("sweep", "knights", "n=12", "k=50..70", "want=count", "--db", "other.db")
        self.interrupt("other.db", 2)
        self.pz("drop", "knights", "n=12", "k=61..70", "--db", "other.db")
        self.pz("ingest", "other.db")
        jobs = "SELECT description, progress FROM jobs"
        self.assertEqual(self.rows(jobs), self.rows(jobs, db=self.dir / "other.db"))
        self.assertEqual(self.saved(), 2)
        self.pz("crunch")
        self.pz("verify")

    def test_a_completed_job_does_not_wait_behind_cheaper_ones(self):
        self.pz("sweep", "knights", "m=1", "n=1..600", "k=1", "want=count")
        self.pz("crunch")
        self.queue_count()
        self.rows("UPDATE job SET estimate = 1e6 WHERE state = 'pending'")
        self.copy("other.db")
        self.pz("crunch", "--shard", "1/2")
        self.pz("crunch", "--shard", "2/2", "--db", "other.db")
        self.pz("ingest", "other.db")
        self.pz("sweep", "knights", "m=1", "n=1..600", "k=1")
        child = self.start("crunch", "-j", 1, env=self.fault("stall", 1))
        self.until(lambda: self.rows(COUNTS) == QUEENS_16, child)

    def test_a_job_that_failed_here_is_finished_from_merged_units(self):
        self.pz("sweep", "knights", "n=10", "k=all", "want=count")
        copies = self.copy("1.db", "2.db")
        self.pz("crunch", "--memory", "1K", status=4)
        for number, db in enumerate(copies, 1):
            self.pz("crunch", "--shard", f"{number}/2", "--db", db)
        self.pz("ingest", *copies)
        self.pz("crunch", "--memory", "1K")
        self.assertEqual(self.rows("SELECT DISTINCT state FROM knights"), [("done",)])
