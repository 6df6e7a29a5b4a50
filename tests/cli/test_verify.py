"""The verify command: what it finds, what it must not claim, and what it says of each case."""
import random
import subprocess

from forgery import forge, forge_reach
from harness import PROGRAM, SAMPLE, SAMPLE_ANSWER
from night import Night

LIST = ["knights", "n=5", "k=4"]


class WithResults(Night):
    def setUp(self):
        super().setUp()
        self.write("judge/1.in", SAMPLE)
        self.write("judge/1.ans", SAMPLE_ANSWER)
        self.write("judge/sweep.csv", "puzzle,m,n,k\nqueens,,6..8,\nknights,4..5,4..5,all\n")
        self.pz("ingest", "judge")
        self.pz("crunch")

    def findings(self, *options):
        return self.pz("verify", *options, status=1).out


class Verify(WithResults):
    def test_a_valid_database_passes(self):
        done = self.pz("verify", "--recompute")
        self.assertEqual(done.out, "")
        self.assertIn("Recomputing for up to 10 min.", done.err)
        self.assertIn("Checked 50 results and 45 stored lists", done.err)
        self.assertIn("Solved 50 results again", done.err)

    def test_a_changed_value_is_named_never_printed_and_can_be_repaired(self):
        self.rows("UPDATE puzzle_case SET solutions = '93' WHERE puzzle = 'queens' AND n = 8")
        self.assertRegex(self.findings(), r"^damaged: queens n=8: .*checksum\n$")
        self.refused("query", "queens", "n=8", saying="queens n=8 is damaged", status=4)
        self.pz("drop", "queens", "n=8", "--results")
        self.pz("sweep", "queens", "n=8")
        self.pz("crunch")
        self.assertEqual(self.pz("query", "queens", "n=8", "--format", "count").out, "92\n")
        self.pz("verify")

    def test_paths_and_first_solutions_are_replayed(self):
        forge(self, "first = 'h8h2a1'", "id = 1")
        forge(self, "first = '1 2 3 4 5 6 7'", "puzzle = 'queens' AND n = 7")
        findings = self.findings()
        self.assertRegex(findings, "damaged: tour id=1: ")
        self.assertRegex(findings, "damaged: queens n=7: .*attack")
        self.assertNotIn("checksum", findings)

    def test_a_count_is_compared_with_its_units_its_transpose_and_its_total(self):
        forge(self, "solutions = '1420', stored_bytes = NULL, wants = 2",
              "m = 4 AND n = 5 AND k = 4")
        findings = self.findings()
        self.assertIn("m=4 n=5 k=4: the count is '1420', but the sum of its units gives '1416'",
                      findings)
        self.assertIn("transposed", findings)
        self.assertIn("knight_totals", findings)

    def test_a_count_is_compared_with_its_symmetries(self):
        self.rows("UPDATE job SET total = NULL")
        forge(self, "solutions = '93'", "puzzle = 'queens' AND n = 8")
        self.assertRegex(self.findings(), "^damaged: queens n=8: ")

    def test_recomputing_finds_a_legal_answer_that_is_not_the_first(self):
        forge(self, "first = '5 3 1 6 4 2'", "puzzle = 'queens' AND n = 6")
        self.pz("verify")
        self.assertIn("but the reference solver gives '2 4 6 1 3 5'", self.findings("--recompute"))

    def test_recomputing_says_what_it_did_not_reach(self):
        self.pz("sweep", "knights", "n=100000", "k=3")
        self.pz("crunch")
        self.assertIn("Left 1 result that no method can check, or none within --memory",
                      self.pz("verify", "--recompute", "--memory", "1").err)
        self.assertRegex(self.pz("verify", "--recompute", "--again", "--for", "10m").err,
                         r"Solved 50 results again.*\nChecked 1 count .* n=100000 k=3: .*\n"
                         "Found no fault")
        self.refused("verify", "--for", "1m", saying="--recompute")

    def test_a_second_method_finds_a_wrong_count_beyond_the_reference_solver(self):
        case = ["knights", "n=11", "k=30"]
        self.pz("sweep", *case, "want=count")
        self.pz("crunch")
        [(count,)] = self.rows("SELECT solutions_exact FROM knights WHERE n = 11")
        forge(self, f"solutions = '{int(count) + 8}', count_job_id = NULL", "n = 11")
        self.pz("verify", *case)
        self.assertRegex(self.findings(*case, "--recompute", "--seed", "5"),
                         r"^damaged: knights m=11 n=11 k=30: .*\(--seed 5\)\n")

    def test_a_slow_reference_solver_does_not_use_up_the_time_of_the_quick(self):
        self.pz("sweep", "queens", "n=15")
        self.pz("crunch")
        self.assertRegex(self.pz("verify", "--recompute", "--for", "0.5s").err,
                         r"Solved [1-9]\d* results? again.*\n"
                         r"(Left \d+ results? for lack of time|Checked .*n=15: a sample)")

    def test_a_wrong_first_solution_does_not_come_back_after_a_drop(self):
        self.pz("drop", "queens", "n=6", "--results")
        self.pz("sweep", "queens", "n=6", "want=first")
        self.assertEqual(self.rows("SELECT first FROM queens WHERE n = 6"), [(None,)])

    def test_a_damaged_sum_is_not_used_again(self):
        self.rows("UPDATE job SET total = CAST(total || x'01' AS BLOB) WHERE total NOT NULL")
        self.pz("sweep", "knights", "m=4", "n=5", "k=30..31", "want=count")
        self.assertEqual(self.rows("SELECT state FROM knights WHERE k = 30"), [("pending",)])

    def test_damaged_units_are_named(self):
        self.pz("sweep", "queens", "n=9")
        self.rows("INSERT INTO unit SELECT job_id, 0, 1, 1, 0, 0, x'00' FROM queens WHERE n = 9")
        self.assertIn("saved units of queens n=9", self.findings())
        self.pz("crunch")
        self.pz("verify")

    def test_flipped_bytes_in_a_chunk_never_give_a_wrong_board(self):
        right = self.pz("query", *LIST).out
        (row, data), = self.rows("SELECT chunk.rowid, data FROM chunk JOIN puzzle_case AS c "
                                 "ON c.id = case_id WHERE m = 5 AND n = 5 AND k = 4")
        rng = random.Random(1)
        for at in [0, len(data) - 1] + rng.sample(range(2, len(data) - 5), 8):
            flipped = data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1:]
            self.rows("UPDATE chunk SET data = ? WHERE rowid = ?", flipped, row)
            self.assertIn("damaged: knights m=5 n=5 k=4", self.findings())
            self.assertTrue(right.startswith(self.pz("query", *LIST, status=4).out))
        self.rows("DELETE FROM chunk WHERE rowid = ?", row)
        self.assertIn("damaged: knights m=5 n=5 k=4", self.findings())
        self.pz("drop", *LIST, "--results")
        self.pz("sweep", *LIST)
        self.pz("crunch")
        self.pz("verify")
        self.assertEqual(self.pz("query", *LIST).out, right)

    def test_wrong_expected_answers_are_listed(self):
        self.pz("ingest", self.write("judge/more.csv", "n,expected\n8,91\n"))
        self.assertEqual(self.findings(), "mismatch: judge/more.csv, case 1: expected '91', "
                                          "but the answer is '92'\n")

    def test_a_damaged_row_does_not_condemn_its_transpose(self):
        self.rows("UPDATE puzzle_case SET solutions = '1420' WHERE m = 4 AND n = 5 AND k = 4")
        findings = self.findings()
        self.assertIn("damaged: knights m=4 n=5 k=4", findings)
        self.assertNotIn("m=5 n=4", findings)

    def test_a_check_that_breaks_down_is_not_damage(self):
        job = self.value("SELECT job_id FROM provenance WHERE m = 5 AND n = 5 AND k = 7")
        forge_reach(self, job, 2**33)  # which this version cannot read
        self.assertRegex(self.pz("verify", status=4).out,
                         "^(not checked: knights [^:]*: sum of its units: .*\n)+$")
        before = self.rows("SELECT * FROM provenance")
        self.pz("crunch", "--retry-failed")
        self.assertEqual(self.rows("SELECT * FROM provenance"), before)

    def test_a_count_that_refers_to_the_wrong_job_is_damage_and_is_kept(self):
        for case, other in [("n = 8", "n = 7"), ("m = 5 AND n = 5 AND k = 7", "m = 4 AND n = 4")]:
            before = self.results()[1:4], self.value("SELECT count(job_id) FROM provenance") - 1
            self.rows("UPDATE puzzle_case SET count_job_id = (SELECT max(job_id) FROM provenance "
                      f"WHERE {other}) WHERE {case}")
            self.assertRegex(self.findings(), "^damaged: .* did not count it; .*retry-failed.*\n$")
            self.pz("crunch", "--retry-failed")
            self.pz("verify")
            self.assertEqual((self.results()[1:4],
                              self.value("SELECT count(job_id) FROM provenance")), before)

    def test_a_changed_view_is_found(self):
        [(sql,)] = self.rows("SELECT sql FROM sqlite_schema WHERE name = 'mismatches'")
        self.rows("DROP VIEW mismatches")
        self.rows(sql.replace("AS actual", "AS actuel"))
        for selector in [], ["queens", "n=8"]:
            self.assertRegex(self.findings(*selector), "^damaged: the view mismatches [^\n]*\n$")

    def test_a_failed_read_is_never_damage(self):
        for selector in [], LIST:
            for read in range(1, 1000, 4 if selector else 17):
                done = subprocess.run([PROGRAM, "verify", *selector], cwd=self.dir, text=True,
                                      capture_output=True,
                                      env={**self.env, **self.fault("read", read)})
                if not done.stderr.startswith("fault\n"):
                    break
                self.assertEqual((done.returncode, done.stdout), (4, ""), done.stderr)
                self.assertIn("Input/output error", done.stderr)
            self.assertEqual(done.returncode, 0)
            self.assertGreater(read, 10)

    def test_it_runs_beside_a_long_reader(self):
        with self.holding("BEGIN"):
            self.pz("verify")


class Selected(WithResults):
    def lines(self, *words, status=0):
        return self.pz("verify", *words, status=status).out.splitlines()

    def test_each_case_says_what_it_passed(self):
        self.assertEqual(self.lines("tour", "id=1..99", "--recompute"), [
            f"passed: tour id={i}: checksum; rules; expected answer; answer by the reference solver"
            for i in (1, 2)])
        self.assertEqual(self.lines("queens", "n=8..99"), [
            "passed: queens n=8: checksum; rules; count identities; sum of its units"])
        self.assertEqual(self.lines("knights", "m=4", "n=5", "k=3", "--recompute"), [
            "passed: knights m=4 n=5 k=3: checksum; count identities; stored list; "
            "sum of its units; transposed board; count by the reference solver"])

    def test_each_case_says_what_could_not_be_checked(self):
        self.pz("sweep", "knights", "m=100000", "n=100001", "k=3")
        self.pz("crunch")
        self.pz("sweep", "queens", "n=9")
        self.assertEqual(self.lines("queens", "n=8..9")[1:],
                         ["not checked: queens n=9: result: it is not computed yet"])
        lines = self.lines("knights", "m=100000", "n=100001", "k=3", "--recompute")
        for reason in ["transposed board: it is not counted",
                       "count by the reference solver: the case is too large for it"]:
            self.assertIn(f"not checked: knights m=100000 n=100001 k=3: {reason}", lines)
        self.rows("UPDATE puzzle_case SET count_job_id = NULL")
        self.assertIn("not checked: queens n=8: sum of its units: the job that counted it is not "
                      "stored", self.lines("queens", "n=8"))

    def test_a_check_that_runs_out_of_time_is_not_a_fault(self):
        self.pz("sweep", "queens", "n=15")
        self.pz("crunch")
        self.assertIn("not checked: queens n=15: count by the reference solver: it needs more time "
                      "than --for allows",
                      self.lines("queens", "n=15", "--recompute", "--for", "0.1s"))

    def test_only_the_selected_cases_count(self):
        forge(self, "solutions = '1420', stored_bytes = NULL, wants = 2",
              "m = 4 AND n = 5 AND k = 4")
        self.rows("UPDATE puzzle_case SET solutions = '93' WHERE puzzle = 'queens' AND n = 8")
        self.pz("ingest", self.write("judge/more.csv", "n,expected\n7,41\n"))
        self.lines("queens", "n=6")
        self.lines("knights", "m=4", "n=5", "k=0..3")
        self.assertEqual(self.lines("queens", "n=8", status=1),
                         ["damaged: queens n=8: its row does not agree with its checksum"])
        self.assertEqual(self.lines("queens", "n=7", status=1)[0],
                         "mismatch: judge/more.csv, case 1: expected '41', but the answer is '40'")
        self.assertIn("those cases are not damaged",
                      self.pz("verify", "queens", "n=7", status=1).err)
        lines = self.lines("knights", "m=4", "n=5", "k=4", "--recompute", status=1)
        for line, source in zip(lines, ["sum of its units", "transposed", "reference solver"]):
            self.assertRegex(line, f"^damaged: knights m=4 n=5 k=4: .*{source}")
        self.assertEqual(lines[3:], ["passed: knights m=4 n=5 k=4: checksum; count identities"])

    def test_nothing_to_check_is_not_a_pass(self):
        self.refused("verify", "queens", "n=40..99", saying="none of those cases", status=3)
        self.pz("sweep", "queens", "n=9")
        self.assertIn("has a result yet", self.pz("verify", "queens", "n=9", status=3).err)
        self.refused("verify", "quens", "n=8", saying="did you mean 'queens'")
        self.refused("verify", "--seed", "1", saying="--recompute")
