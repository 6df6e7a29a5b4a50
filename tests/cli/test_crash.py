"""Kills and failing disks. Whatever happens, a later run ends with an undisturbed run's results."""
import random
import resource
import shutil
import signal
import time
import unittest

from harness import SANITIZED
from night import Night

KILLED = -signal.SIGKILL


class Crash(Night):
    def setUp(self):
        super().setUp()
        self.env.update(self.fault("none", 0))  # which skips the syncs

    def attempt(self, *words, fault):
        """Runs a command under a fault. Returns its exit status, and its stderr if it fired."""
        child = self.start(*words, env=self.fault(*fault))
        said = child.communicate()[1].decode()
        return child.returncode, said if "fault\n" in said else None

    def prepare(self):
        self.work = self.write_mixed_work()
        self.expected = self.undisturbed(self.work)
        self.pz("ingest", self.work, "--db", "fresh.db")

    def restore(self, source="fresh.db"):
        self.assertFalse((self.dir / "puzzles.db-journal").exists())
        shutil.copy(self.dir / source, self.db)

    def assert_nothing_wrong_is_shown(self):
        """Our own reader comes first, so that it is the one to meet a hot journal."""
        self.pz("status")
        for view, found, final in zip(("queens", "knights"), self.results(), self.expected):
            self.assertLessEqual({row for row in found if "done" in row}, set(final), view)
        self.assertEqual(self.rows("PRAGMA integrity_check"), [("ok",)])


class Kills(Crash):
    def test_crunch_killed_within_its_commits(self):
        self.prepare()
        rng, kills = random.Random(1), 0
        while kills < 40:
            self.restore()
            for reach in range(40, 10**6, 25):
                status, _ = self.attempt("crunch", "-j", rng.randint(1, 3),
                                         fault=("kill", rng.randint(1, reach)))
                if status != KILLED:
                    break
                kills += 1
                if rng.random() < 0.3:
                    self.assert_nothing_wrong_is_shown()
            self.assertEqual(status, 0)
            self.assert_results(self.expected)

    def killed_while_running(self, rng):
        """Whether the kill found a cruncher that had started its workers and had work left."""
        child = self.start("crunch", "-j", rng.randint(1, 3))
        self.line_with("Crunching", child)
        time.sleep(rng.uniform(0, 0.12) * rng.random())
        child.kill()
        self.assertIn(child.wait(), (0, KILLED))
        pending = any(puzzle["pending"] for puzzle in self.status()["puzzles"])
        return child.returncode == KILLED and pending

    def test_crunch_killed_at_any_moment(self):
        self.prepare()
        rng, hits = random.Random(2), 0
        for _ in range(24):
            if hits >= 16:
                break
            self.restore()
            for _ in range(8):
                if not self.killed_while_running(rng):
                    break
                hits += 1
            self.assert_nothing_wrong_is_shown()
            self.pz("crunch")
            self.assert_results(self.expected)
        self.assertGreaterEqual(hits, 16)
        self.assertIn("the database is not damaged", self.pz("verify", status=1).err)

    def test_ingest_killed_stores_all_or_nothing(self):
        self.prepare()
        self.pz("sweep", "queens", "n=8", "--db", "old.db")
        before, rng = self.results(self.dir / "old.db"), random.Random(3)
        self.restore("old.db")
        self.pz("ingest", self.work)
        after, moment, kills = self.results(), 0, 0
        while True:
            self.restore("old.db")
            moment += rng.randint(1, 24)
            status, _ = self.attempt("ingest", self.work, fault=("kill", moment))
            if status != KILLED:
                break
            kills += 1
            self.pz("status")
            self.assertTrue(self.results() in (before, after), moment)
            self.pz("ingest", self.work)
            self.assert_results(after)
        self.assertEqual(status, 0)
        self.assertGreater(kills, 5)

    def test_the_first_ingest_killed_again_and_again(self):
        self.prepare()
        rng, moment = random.Random(4), 1
        while self.attempt("ingest", self.work, fault=("kill", moment))[0] == KILLED:
            moment += rng.randint(1, 20)
        self.assertGreater(moment, 1)
        self.pz("crunch")
        self.assert_results(self.expected)


class Failures(Crash):
    def crunch_through(self, kind, moments, saying):
        self.prepare()
        self.restore()
        stopped = 0
        for moment in moments:
            status, said = self.attempt("crunch", fault=(kind, moment))
            self.assertIn(status, (0, 4) if said else (0,), said)
            if status == 4:  # SQLite lets the failed sync of a folder pass
                stopped += 1
                self.assertIn(saying, said)
                self.assertIn("committed is intact", said)
            self.assert_nothing_wrong_is_shown()
            self.assertEqual(self.rows("SELECT * FROM jobs WHERE state = 'failed'"), [])
        self.assertGreaterEqual(stopped, 2)
        self.pz("crunch")
        self.assert_results(self.expected)

    def test_a_full_disk(self):
        self.crunch_through("full", (1, 4, 9, 30, 60, 120), "the disk is full")

    def test_failing_writes(self):
        self.crunch_through("write", (1, 4, 9, 30, 60, 120), "cannot write to 'puzzles.db'")

    def test_failing_syncs(self):
        self.crunch_through("sync", (1, 3, 4, 7, 12), "cannot write to 'puzzles.db'")

    def test_a_limit_on_file_size(self):
        self.prepare()
        self.restore()
        size = self.db.stat().st_size
        done = self.pz("crunch", status=4,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
        self.assertIn("cannot write to 'puzzles.db': File too large", done.err)
        self.pz("crunch")
        self.assert_results(self.expected)

    def test_an_ingest_on_a_full_disk(self):
        self.pz("sweep", "queens", "n=8")
        before = self.results()
        for moment in 1, 20, 60:
            status, said = self.attempt("ingest", self.write_mixed_work(), fault=("full", moment))
            self.assertEqual(status, 4)
            self.assertIn("the disk is full", said)
            self.assert_results(before)

    def test_a_table_that_cannot_be_allocated(self):
        self.pz("sweep", "knights", "n=11", "k=all", "want=count")
        self.pz("sweep", "queens", "n=8", "want=first")
        done = self.pz("crunch", status=4, env=self.fault("table", 100000))
        self.assertRegex(done.err, "Failed: knights .*cannot allocate")
        self.assertEqual(self.value("SELECT state FROM queens"), "done")
        self.pz("crunch", "--retry-failed")
        self.assertEqual(self.value("SELECT solutions FROM knights WHERE k = 61"), 1)

    @unittest.skipIf(SANITIZED, "such builds cannot take RLIMIT_AS")
    def test_threads_that_cannot_be_started(self):
        self.pz("sweep", "queens", "n=8")
        self.refused("crunch", "-j", 4096, status=4, saying="try a smaller -j",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (256 << 20,) * 2))
        self.pz("crunch")

    def test_a_list_too_large_for_the_disk_is_not_begun(self):
        self.pz("sweep", "knights", "n=10", "k=12", "want=boards")
        self.pz("sweep", "knights", "n=4", "k=3")
        done = self.pz("crunch", status=4, env=self.fault("room", 1 << 26))
        self.assertRegex(done.err, r"needs about .* more, but the disk has 64(\.\d)? MiB free")
        self.assertEqual(self.rows("SELECT n, state, solutions > 0 FROM knights ORDER BY n"),
                         [(4, "done", 1), (10, "failed", 1)])
        self.assertEqual(self.value("SELECT count(*) FROM chunk"), 1)
