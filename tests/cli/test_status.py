"""What `status` shows, to people and to programs."""
import json
import os

from night import ENDLESS, Night


def counts(puzzle, pending=0, running=0, done=0, failed=0):
    return dict(puzzle=puzzle, pending=pending, running=running, done=done, failed=failed)


class Status(Night):
    def test_cases_in_every_state(self):
        self.pz("sweep", "knights", "n=8", "k=30..32", "want=count", "--dataset", "large")
        self.pz("sweep", "queens", "n=1..4", "want=first", "--dataset", "small")
        self.pz("crunch", "--memory", "1K", status=4)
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
        self.assertIn("--memory", status["first_failures"][0]["error"])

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
        self.refused("status", "--since", "yesterday", saying=["--since", "yesterday"])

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
