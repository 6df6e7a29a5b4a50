"""`crunch --dry-run`, and the forecast that it shares with `sweep` and `status`."""
import os
import re

from night import Night

ROW = re.compile(r"(?m)^((?:queens|knights) .*?)  +(\S.*?)  +(\d+)  +(\S.*?)  +(\S.*?)  +(\S.*)$")


class DryRun(Night):
    def dry_run(self, *words):
        """The output, and for each job its time, threads, memory, end and outcome."""
        before = self.db.read_bytes()
        text = self.pz("crunch", "--dry-run", *words).out
        self.assertEqual(self.db.read_bytes(), before)
        return text, {job: rest for job, *rest in ROW.findall(text)}

    def test_jobs_in_order_with_what_the_deadline_leaves_of_them(self):
        self.pz("sweep", "queens", "n=27,12,26")
        text, jobs = self.dry_run("-j", 4, "--for", "10m")
        self.assertEqual([(job, row[1], row[4].split(" after")[0]) for job, row in jobs.items()
                          if job in ("queens n=26", "queens n=27")],
                         [("queens n=26", "4", "stops"), ("queens n=27", "4", "will not start")])
        self.assertEqual(jobs["queens n=12"][4], "will finish")
        self.assertRegex(text, "By the deadline, .*, 4 will finish and 2 will not")
        self.assertEqual(self.dry_run()[1]["queens n=27"][4], "will finish")

    def test_what_it_says_of_memory_is_what_a_run_does(self):
        self.pz("sweep", "knights", "n=11", "k=30", "want=count")
        text, jobs = self.dry_run("--memory", "1K")
        (_, threads, memory, _, outcome), = jobs.values()
        self.assertEqual((threads, outcome), ("0", "cannot run: too little memory"))
        self.assertIn(f"1 job cannot run: --memory allows 1.0 KiB, and up to {memory}", text)
        self.assertIn(f"needs {memory} ", self.pz("crunch", "--memory", "1K", status=4).err)

        self.assertIn("1 job failed, and will run only with --retry-failed", self.dry_run()[0])
        number, unit = memory.split()
        one_unit = f"{float(number) * 1.05 + 0.1:.2f}{unit}"
        for memory, threads in (one_unit, "1"), ("8G", "2"):
            (row,) = self.dry_run("--retry-failed", "-j", 2, "--memory", memory)[1].values()
            self.assertEqual(row[1], threads)

    def test_a_list_runs_on_one_thread(self):
        self.pz("sweep", "knights", "n=9", "k=9", "want=boards")
        self.assertIn("Lists come on top", self.dry_run()[0])
        self.pz("crunch", "--shard", "1/1", env=self.fault("room", 1), status=4)
        (time, threads, _, ends, _), = self.dry_run("-j", 8, "--retry-failed")[1].values()
        self.assertEqual((threads, ends), ("1", time))

    def test_a_dataset_and_a_shard_are_forecast_alone(self):
        self.pz("sweep", "queens", "n=26", "want=first", "--dataset", "first")
        self.pz("sweep", "queens", "n=26", "--dataset", "count")
        self.assertEqual(list(self.dry_run("--dataset", "first")[1]), ["queens n=26 want=first"])
        shard, four = (self.dry_run(*words)[1]["queens n=26"][3].split()
                       for words in (("--shard", "2/4", "-j", 1), ("-j", 4)))
        self.assertEqual(shard[1], four[1])
        self.assertAlmostEqual(float(shard[0]), float(four[0]), delta=1)
        self.refused("crunch", "--dry-run", "--dataset", "frist", saying="first")

    def test_every_command_gives_the_same_time(self):
        cpus = len(os.sched_getaffinity(0))
        swept = self.pz("sweep", "queens", "n=4..25").err
        time, memory = re.search(r"That takes about (.*) on \d+ CPUs?, with up to (.*) of memory",
                                 self.pz("status").out).groups()
        self.assertRegex(self.dry_run()[0], f"about {time} on .* with up to {memory} of memory")
        self.assertRegex(swept, f"about {time} on .* with up to {memory} of memory")
        self.assertNotIn(f"about {time} on", self.dry_run("-j", 3 * cpus)[0])

    def test_saved_units_correct_the_model(self):
        self.pz("sweep", "knights", "n=12", "k=70", "want=count")
        child = self.start("crunch", "-j", 1, env=self.fault("stall", 3))
        self.until_saved(2, child)
        progress = self.value("SELECT progress FROM jobs")
        child.kill()
        child.wait()
        self.rows("UPDATE unit SET seconds = ?", 7200 * progress / (1 - progress))
        self.assertAlmostEqual(self.status()["pending_seconds"], 7200, delta=1)
        self.assertIn("(2 h", self.dry_run()[0])

    def test_with_nothing_pending(self):
        self.refused("crunch", "--dry-run", saying="no database")
        self.pz("sweep", "queens", "n=4")
        self.pz("crunch")
        self.assertEqual(self.dry_run()[0], "Nothing is pending.\n")
