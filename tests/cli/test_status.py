"""What `status` shows, and the forecast that it shares with `sweep` and `crunch --dry-run`."""
import json
import os
import re

from night import ENDLESS, Night

ROW = re.compile(r"(?m)^((?:queens|knights) .*?)  +(\S.*?)  +(\d+)  +(\S.*?)  +(\S.*?)  +(\S.*)$")


def counts(puzzle, pending=0, running=0, done=0, failed=0):
    return dict(puzzle=puzzle, pending=pending, running=running, done=done, failed=failed)


class Status(Night):
    def test_cases_in_every_state(self):
        self.pz("sweep", "knights", "n=8", "k=30..32", "want=count", "--dataset", "large")
        self.pz("sweep", "queens", "n=1..4", "want=first", "--dataset", "small")
        self.pz("crunch", env=self.fault("table", 1 << 16), status=4)
        self.pz("sweep", "queens", "n=4..5", "want=first", "--dataset", "small")
        failed = self.value("SELECT count(*) FROM knights WHERE state = 'failed'")
        self.assertGreater(failed, 0)

        status = self.status()
        self.assertEqual(status["puzzles"], [counts("tour"), counts("queens", pending=1, done=4),
                                             counts("knights", done=3 - failed, failed=failed)])
        self.assertEqual(status["datasets"], [
            dict(dataset="large", inputs=1, cases=3, pending=0, done=3 - failed, failed=failed),
            dict(dataset="small", inputs=2, cases=6, pending=1, done=5, failed=0)])
        self.assertIsNone(status["cruncher"])
        self.assertIn("allocate", status["first_failures"][0]["error"])

        done = self.pz("status", env={"PUZZLEDB_ISA": "scalar"})
        self.assertRegex(done.out, r"\nqueens +1 +0 +4 +0\n")
        self.assertIn("No cruncher is running (the kernel here is scalar)", done.out)
        self.assertIn(f"Failed jobs: {status['failures']}\n", done.out)
        self.assertIn("crunch --retry-failed", done.err)

    def test_mismatches_and_hostile_names(self):
        rows = "".join(f"{n},7\n" for n in range(1, 13))
        name = 'a "b" <c>'
        self.pz("ingest", self.write("wrong.csv", "n,expected\n" + rows), "--dataset", name)
        self.assertEqual(self.status()["mismatches"], 0)
        self.pz("crunch")
        self.rows("UPDATE input SET name = ?", "\033[2J")
        status = self.status()
        self.assertEqual((status["mismatches"], len(status["first_mismatches"])), (12, 10))
        self.assertEqual(status["first_mismatches"][7], dict(
            dataset=name, name="\033[2J", position=8, puzzle="queens", expected="7", actual="92"))
        text = self.pz("status").out
        self.assertIn("Mismatches: 12, of which the first 10", text)
        self.assertNotIn("\033", text)

    def test_what_finished_lately_with_the_largest_results_first(self):
        self.pz("sweep", "queens", "n=5..10")
        self.pz("sweep", "knights", "n=100", "k=7", "want=count")
        self.pz("crunch")
        self.pz("sweep", "queens", "n=11")
        self.rows("UPDATE job SET finished_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-13 hours') "
                  "WHERE description LIKE 'queens n=9%'")
        self.rows("UPDATE job SET seconds = 7200 WHERE description = 'queens n=8'")
        largest = self.value("SELECT solutions_exact FROM knights")

        status = json.loads(self.pz("status", "--since", "12h", "--json").out)
        self.assertEqual([job["largest_count"] for job in status["finished"]],
                         [largest, "724", "92", "40", "10", "4"])
        self.assertEqual(status["finished_jobs"], 11)
        self.assertAlmostEqual(status["finished_seconds"], 7200, delta=100)
        text = self.pz("status", "--since", "12h").out
        self.assertRegex(text, r"\nqueens n=10 +1 +724 .*\nqueens n=8 +1 +92 +2 h")
        self.assertIn(f" {largest[0]}.{largest[1:5]}e+{len(largest) - 1} ", text)
        self.assertNotIn("n=9", text)
        self.assertIn("queens n=9", self.pz("status", "--since", "14h").out)
        self.assertNotIn("finished", self.status())

        self.rows("UPDATE job SET finished_at = '2001-01-01T00:00:00Z' WHERE state = 'done'")
        self.assertRegex(self.pz("status", "--since", "1h").out, "Finished since .*: nothing")
        self.assertRegex(self.pz("status", "--since", "36000d", env={"TZ": "XYZ-2"}).out,
                         "queens n=10 .* 2001-01-01 02:00:00\n")
        self.refused("status", "--since", "yesterday", saying=["--since", "yesterday"])

    def test_the_largest_count_of_a_job_up_to_symmetry(self):
        self.pz("sweep", "knights", "n=4", "k=3..4", "want=distinct")
        self.pz("crunch")
        finished = json.loads(self.pz("status", "--since", "1h", "--json").out)["finished"]
        self.assertEqual([("distinct" in job["description"], job["largest_count"])
                          for job in finished], [(False, "412"), (True, "66")])
        self.rows("UPDATE job SET description = 'a job'")
        finished = json.loads(self.pz("status", "--since", "1h", "--json").out)["finished"]
        self.assertEqual([job["largest_count"] for job in finished], ["412", "66"])

    def test_only_json_lists_every_search(self):
        self.pz("sweep", "queens", "n=62..80", "want=first")
        text = self.pz("status").out
        self.assertEqual(re.findall(r"queens n=(\d+) want=first", text),
                         [str(n) for n in range(62, 72)])
        self.assertIn("and 9 more", text)
        self.assertEqual(len(self.status()["searches"]), 19)

    def test_a_cruncher_alive_and_dead(self):
        self.pz("sweep", *ENDLESS)
        child = self.start("crunch", "-j", 1, "--for", "9h")
        self.until_running("queens n=24", child)
        status = self.status()
        cruncher = status["cruncher"]
        self.assertEqual([cruncher[key] for key in ("pid", "host", "threads", "ranks")],
                         [child.pid, os.uname().nodename, 1, 1])
        self.assertGreater(cruncher["stops_at"], cruncher["started_at"])
        self.assertEqual([job["description"] for job in cruncher["jobs"]], ["queens n=24"])
        self.assertGreater(cruncher["seconds_left"], 0)
        self.assertEqual(status["puzzles"][1], counts("queens", running=1))
        self.assertRegex(self.pz("status").out,
                         rf"Cruncher: process {child.pid} on .*\n  queens n=24: [\d.]+%.* left\n")

        child.kill()
        child.wait()
        status = self.status()
        self.assertIsNone(status["cruncher"])
        self.assertEqual(status["puzzles"][1], counts("queens", pending=1))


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

        self.assertIn("1 job will take", self.dry_run()[0])
        self.pz("crunch", env=self.fault("table", 1 << 16), status=4)
        self.assertIn("1 job failed, and will run only with --retry-failed", self.dry_run()[0])
        number, unit = memory.split()
        one_unit = f"{float(number) * 1.05 + 0.1:.2f}{unit}"
        for memory, threads in (one_unit, "1"), ("8G", "2"):
            (row,) = self.dry_run("--retry-failed", "-j", 2, "--memory", memory)[1].values()
            self.assertEqual(row[1], threads)

    def test_a_job_comes_after_the_one_that_it_waits_for(self):
        self.pz("sweep", "knights", "n=18", "k=3..160", "want=distinct")
        count, distinct = self.dry_run()[1]
        self.assertEqual(("distinct" in count, "distinct" in distinct), (False, True))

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

    def test_a_run_counts_the_jobs_that_will_follow(self):
        self.pz("sweep", "queens", "n=27")
        time = re.search("will take about (.*) on", self.dry_run("-j", 1)[0])[1]
        child = self.start("crunch", "-j", 1, env=self.fault("stall", 1))
        self.assertIn("Crunching 2 jobs", self.line_with("Crunching", child))
        self.until(lambda: self.status()["cruncher"].get("threads"), child)
        self.assertIn(f"Time left in all: about {time}.", self.pz("status").out)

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
        self.pz("sweep", "queens", "n=4", "want=first")
        self.assertIn("of processor time).\n", self.dry_run()[0])  # and it needs no tables
        self.pz("crunch")
        self.assertEqual(self.dry_run()[0], "Nothing is pending.\n")
