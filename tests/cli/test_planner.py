"""The planner as users meet it: known counts, memory, many lengths, and saved work."""
import resource
import unittest

from harness import SANITIZED
from night import Night


class Planner(Night):
    def count(self, *selector, **options):
        return self.pz("sweep", "knights", *selector, "want=count", **options)

    def distinct(self, *selector, **options):
        return self.pz("sweep", "knights", *selector, "want=distinct", **options)

    def pending(self):
        return [text for text, in self.rows("SELECT description FROM jobs WHERE state <> 'done'")]

    def assert_as_solved(self, *selector, form="count"):
        words = "knights", *selector, "--format", form
        self.assertEqual(self.pz("query", *words).out, self.pz("solve", *words).out)


class KnownCounts(Planner):
    def assert_known(self, *selector):
        jobs = self.value("SELECT max(id) FROM jobs")
        self.assertIn("Nothing is left to solve", self.count(*selector).err)
        self.assertEqual(self.value("SELECT max(id) FROM jobs"), jobs)
        self.assert_as_solved(*selector)

    def test_a_job_that_counted_every_k_answers_a_larger_one(self):
        self.count("n=12", "k=50")
        self.pz("crunch")
        self.assert_known("n=12", "k=70")
        self.pz("verify")

    def test_a_job_answers_the_lengths_between_its_own_and_their_transposes(self):
        self.count("m=8", "n=8,10", "k=20")
        self.pz("crunch")
        self.assert_known("m=8", "n=9", "k=20")
        self.assert_known("m=9", "n=8", "k=11..19")

    def test_a_job_for_any_board_answers_a_small_one(self):
        self.count("n=100", "k=8")
        self.pz("crunch")
        self.assert_known("n=9", "k=8")
        self.assert_known("m=40", "n=3", "k=5")

    def test_a_dropped_count_is_counted_again_and_the_others_keep_their_total(self):
        self.count("n=8", "k=10..20")
        self.pz("crunch")
        self.pz("drop", "knights", "n=8", "k=12", "--results")
        self.assertIn("sum of its units", self.pz("verify", "knights", "n=8", "k=13").out)
        self.assert_known("n=8", "k=9")
        self.pz("ingest", self.db, "--db", "merged.db")
        self.assertIn("To solve: 1 case", self.count("n=8", "k=12", "--db", "merged.db").err)
        self.count("n=8", "k=12")
        self.assertEqual(len(self.pending()), 1)
        self.pz("crunch")
        self.assert_as_solved("n=8", "k=9..20")
        self.pz("verify")

    def test_a_dropped_count_is_not_taken_from_another_total(self):
        for k in 15, 30:
            self.count("n=9", f"k={k}")
            self.pz("crunch")
        self.pz("drop", "knights", "n=9", "k=15", "--results")
        self.assertIn("To solve: 1 case", self.count("n=9", "k=15").err)

    def test_a_count_up_to_symmetry_is_known_until_it_is_dropped(self):
        self.distinct("m=6", "n=7", "k=9")
        self.pz("crunch")
        self.assertIn("Nothing is left to solve", self.distinct("m=7", "n=6", "k=7..9").err)
        self.pz("drop", "knights", "m=7", "n=6", "k=8", "--results")
        self.distinct("m=7", "n=6", "k=8")
        self.pz("crunch")
        self.assertEqual(
            self.value("SELECT count(*) FROM jobs WHERE description LIKE '%want=distinct'"), 2)
        self.assert_as_solved("m=7", "n=6", "k=7..9", form="distinct")
        self.pz("verify")

    def test_every_k_up_to_symmetry_gives_the_total(self):
        boards = "m=3..6", "n=6..7"
        self.distinct(*boards, "k=all")
        self.pz("crunch")
        self.assertIn("Nothing is left to solve", self.distinct(*boards, "k=any").err)
        self.assert_as_solved(*boards, "k=any", form="distinct")
        self.pz("verify", "--recompute")

    def test_a_merged_job_answers_the_cases_that_wait_here(self):
        self.distinct("m=6", "n=7", "k=9", "--db", "other.db")
        self.pz("crunch", "--db", "other.db")
        self.count("m=7", "n=6", "k=8")
        self.pz("crunch")
        self.distinct("m=7", "n=6", "k=8")
        self.pz("ingest", "other.db")
        self.assertEqual(self.pending(), [])
        self.assert_as_solved("m=7", "n=6", "k=8", form="distinct")
        self.pz("verify")


class Memory(Planner):
    def test_every_job_fits_in_the_largest_memory(self):
        self.count("n=9", "k=10")
        self.pz("crunch", "--memory", "15E")
        self.assertEqual(self.pending(), [])

    def test_only_the_cases_that_fit_in_no_plan_are_left(self):
        self.count("m=11..13", "n=100", "k=0..9")
        said = self.pz("crunch", "--memory", "4M", status=4).err
        self.assertIn("Left pending", said)
        left = self.rows("SELECT m, k, error FROM knights JOIN jobs ON id = job_id "
                         "WHERE knights.state <> 'done'")
        self.assertTrue(left)
        for m, k, reason in left:
            self.assertRegex(reason, r"needs .* \(--memory \d+M\)")
            self.count(f"m={m}", "n=100", f"k={k}", "--db", f"{m}-{k}.db")
            self.pz("crunch", "--memory", "4M", "--db", f"{m}-{k}.db", status=4)
        self.assertEqual(self.value("SELECT count(*) FROM knights WHERE state = 'failed'"), 0)
        self.pz("crunch")
        self.assert_as_solved("m=11..13", "n=100", "k=0..9")
        self.pz("verify")

    def test_a_count_up_to_symmetry_is_not_left_for_a_larger_k(self):
        self.count("n=11", "k=3,40")
        self.pz("crunch")
        self.distinct("n=11", "k=3,40")
        self.pz("crunch", "--memory", "100K", status=4)
        self.assertEqual(self.rows("SELECT k, state FROM knight_distinct ORDER BY k"),
                         [(3, "done"), (40, "pending")])
        self.pz("crunch")
        self.assert_as_solved("n=11", "k=3,40", form="distinct")

    def test_a_count_up_to_symmetry_takes_every_k_if_only_that_fits(self):
        self.count("n=14", "k=50", "--db", "counts.db")
        self.pz("crunch", "--db", "counts.db")
        self.distinct("n=14", "k=50", "--db", "counts.db")
        listed = self.pz("crunch", "--dry-run", "--memory", "30M", "--db", "counts.db").out
        self.assertRegex(listed, r"k=0..98 want=distinct .* will finish")

    @unittest.skipIf(SANITIZED, "such builds cannot take RLIMIT_AS")
    def test_solve_starts_nothing_if_one_job_cannot_fit(self):
        said = self.pz("solve", "knights", "n=17,22", "k=100", "--format", "count", status=4,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2))
        self.assertRegex(said.err, r"\Apuzzledb: knights m=22 n=22 .* of memory")

    @unittest.skipIf(SANITIZED, "such builds cannot take RLIMIT_DATA")
    def test_the_default_memory_fits_under_a_small_limit(self):
        self.count("m=1..400", "n=1..400", "k=8")
        self.count("n=14..16", "k=all")
        said = self.pz("crunch", "-j", 1, status=4, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_DATA, (70 << 20,) * 2)).err
        self.assertIn("raise the ulimit", said)
        self.assertEqual(self.rows("SELECT state, count(*) FROM knights WHERE k = 8 GROUP BY 1"),
                         [("done", 160000)])
        self.assertEqual(self.rows("SELECT error FROM jobs WHERE state = 'failed'"), [])

    def test_a_batch_of_tours_is_split(self):
        boards = self.pz("generate", "tour", "--count", 40, "--knights", "2..20", "--seed", 1).out
        self.pz("ingest", self.write("tours.in", boards))
        self.pz("crunch", "--memory", "4M", status=4)
        self.assertLess(self.value("SELECT max(knights) FROM tours WHERE state = 'done'"),
                        self.value("SELECT min(knights) FROM tours WHERE state = 'pending'"))
        self.pz("crunch")
        self.assertEqual(self.pz("query", "tours.in").out, self.pz("solve", "tours.in").out)

    def test_a_dry_run_plans_as_the_run_will(self):
        self.count("m=14", "n=100", "k=3,30")
        self.assertEqual(len(self.pending()), 1)
        listed = self.pz("crunch", "--dry-run", "--memory", "1M").out
        self.assertRegex(listed, r"any board k=0..3 .* will finish")
        self.assertRegex(listed, r"k=0..30 .* cannot run")

    def test_a_sweep_does_not_replace_a_job_by_one_that_cannot_run(self):
        self.count("m=22", "n=100", "k=3")
        self.count("m=22", "n=100", "k=50")
        self.assertIn("knights on any board k=0..3", self.pending())

    def test_a_sweep_during_a_run_is_planned_for_the_run(self):
        self.pz("sweep", "queens", "n=24")
        child = self.start("crunch", "--memory", "64M")
        self.until_running("queens n=24", child)
        self.count("m=16", "n=100", "k=3,40")
        self.until(lambda: self.value("SELECT solutions FROM knights WHERE k = 3"), child)


class Lengths(Planner):
    def test_one_pass_serves_every_length_and_keeps_only_what_is_asked(self):
        self.count("m=3", "n=1..400", "k=max-1")
        self.assertEqual(len([job for job in self.pending() if "m=3" in job]), 1)
        self.pz("crunch")
        self.assertLess(self.db.stat().st_size, 1 << 20)
        for length in 3, 77, 400:
            self.assert_as_solved("m=3", f"n={length}", "k=max-1")
        self.pz("verify", "--recompute", "knights", "m=3", "n=390..400", "k=max-1")

    def test_a_sweep_forecasts_the_disk(self):
        self.assertRegex(self.count("m=2", "n=1..400", "k=all").err, r"about [\d.]+ MiB of disk")

    def test_a_dry_run_with_no_database_refuses_a_list_that_cannot_fit(self):
        self.refused("sweep", "knights", "n=12", "k=20", "want=boards", "--dry-run",
                     saying=["need at least"])

    def test_a_list_that_cannot_fit_is_refused(self):
        self.count("n=4", "k=4")
        self.refused("sweep", "knights", "n=12", "k=4,20", "want=boards",
                     saying=["need at least", "m=12 n=12 k=20", "want=count"])
        self.assertEqual(self.rows("SELECT n FROM knights"), [(4,)])


class SavedWork(Planner):
    def interrupt(self, *words):
        self.pz("sweep", *words, "--name", "night")
        child = self.start("crunch", "-j", 1, env=self.fault("stall", 4))
        self.until(lambda: self.value("SELECT total(units) FROM unit") >= 2, child)
        child.kill()
        child.wait()
        return self.rows("SELECT * FROM unit")

    def replace(self):
        self.pz("sweep", "queens", "n=4", "want=first", "--name", "night", "--replace")
        self.pz("crunch")
        self.assertEqual(self.pending(), [])
        self.pz("verify")

    def test_a_replaced_sweep_goes_on_from_its_units(self):
        units = self.interrupt("knights", "n=12", "k=50..70", "want=count")
        self.replace()
        self.assertIn("Saved work that no case waits on", self.pz("status").out)
        self.count("n=12", "k=60")
        self.assertEqual(self.rows("SELECT * FROM unit"), units)
        self.assertGreater(self.value("SELECT progress FROM jobs WHERE state = 'pending'"), 0)
        self.pz("crunch")
        self.assert_as_solved("n=12", "k=60")
        self.assertNotIn("Saved work", self.pz("status").out)

    def test_a_replaced_list_goes_on_from_its_chunks(self):
        selector = "knights", "n=8", "k=6"
        self.count(*selector[1:])
        self.pz("crunch")
        units = self.interrupt(*selector, "want=boards")
        self.replace()
        self.pz("sweep", *selector, "want=boards")
        self.assertEqual(self.rows("SELECT * FROM unit"), units)
        self.pz("crunch")
        self.assertEqual(self.value("SELECT stored_boards FROM knights"), 20202298)

    def test_a_replaced_count_up_to_symmetry_goes_on_from_its_units(self):
        self.count("n=7", "k=6")
        self.pz("crunch")
        units = self.interrupt("knights", "n=7", "k=6", "want=distinct")
        self.replace()
        self.distinct("n=7", "k=6")
        self.assertEqual((self.rows("SELECT * FROM unit"), len(self.pending())), (units, 1))
        self.pz("crunch")
        self.assert_as_solved("n=7", "k=6", form="distinct")

    def park_a_list_and_go_on_to_another_job(self):
        self.count("n=8", "k=6")
        self.pz("crunch")
        self.interrupt("knights", "n=8", "k=6", "want=boards")
        self.distinct("n=8", "k=6", "--name", "night", "--replace")
        self.pz("crunch")
        self.assertGreater(self.value("SELECT count(*) FROM chunk"), 0)

    def assert_no_part_of_a_list(self):
        self.assertEqual(self.rows("SELECT 1 FROM unit UNION ALL SELECT 1 FROM chunk"), [])

    def test_the_units_of_a_list_go_with_its_chunks(self):
        self.park_a_list_and_go_on_to_another_job()
        self.pz("drop", "knights", "n=8", "k=6", "--results")
        self.assert_no_part_of_a_list()

    def test_the_chunks_of_a_list_go_with_its_units(self):
        self.park_a_list_and_go_on_to_another_job()
        self.pz("drop", "--unused")
        self.assert_no_part_of_a_list()

    def test_a_case_leaves_a_job_that_it_no_longer_needs(self):
        self.count("n=4", "k=4")
        self.pz("crunch")
        self.distinct("n=4", "k=4", "--name", "mistake")
        self.pz("sweep", "knights", "n=4", "k=4", "want=boards")
        self.pz("drop", "mistake")
        self.assertEqual(self.pending(), ["knights m=4 n=4 k=4 list"])

    def test_a_case_keeps_its_job_when_its_list_is_dropped(self):
        self.pz("sweep", "knights", "n=4", "k=4", "want=boards", "--name", "list")
        self.pz("crunch")
        self.distinct("n=4", "k=4")
        self.pz("drop", "list", "--results")
        self.pz("verify")
        self.pz("crunch")
        self.assert_as_solved("n=4", "k=4", form="distinct")

    def test_a_merge_brings_the_units_that_no_case_waits_on(self):
        selector = "n=12", "k=50..70"
        units = self.interrupt("knights", *selector, "want=count")
        self.replace()
        self.pz("ingest", self.db, "--db", "merged.db")
        self.count(*selector, "--db", "merged.db")
        self.assertEqual(self.rows("SELECT total(units) FROM unit JOIN jobs ON id = job_id",
                                   db=self.dir / "merged.db"), [(sum(row[2] for row in units),)])

    def test_only_drop_deletes_them(self):
        self.interrupt("knights", "n=12", "k=50..70", "want=count")
        self.replace()
        self.pz("crunch", "--retry-failed")
        self.assertRegex(self.pz("drop", "--unused").err,
                         r"Dropped 1 unfinished job that no case waits on.\nDeleted saved units")
        self.assertEqual(self.rows("SELECT * FROM unit"), [])
        self.assertEqual(self.rows("SELECT first FROM queens"), [("2 4 1 3",)])
