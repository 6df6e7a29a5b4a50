import random

from forgery import forge
from harness import SAMPLE, SAMPLE_ANSWER, Scratch

LIST = ["knights", "n=5", "k=4"]


class Verify(Scratch):
    def setUp(self):
        super().setUp()
        self.write("judge/1.in", SAMPLE)
        self.write("judge/1.ans", SAMPLE_ANSWER)
        self.write("judge/sweep.csv", "puzzle,m,n,k\nqueens,,6..8,\nknights,4..5,4..5,all\n")
        self.pz("ingest", "judge")
        self.pz("crunch")

    def findings(self, *options):
        return self.pz("verify", *options, status=1).out

    def test_a_valid_database_passes(self):
        done = self.pz("verify", "--recompute")
        self.assertEqual(done.out, "")
        self.assertIn("Checked 50 results and 45 stored lists", done.err)
        self.assertIn("Solved 50 again", done.err)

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
        self.assertIn("1 beyond", self.pz("verify", "--recompute", "--for", "10m").err)
        self.refused("verify", "--for", "1m", saying="--recompute")

    def test_a_slow_reference_solver_does_not_use_up_the_time_of_the_quick(self):
        self.pz("sweep", "queens", "n=15")
        self.pz("crunch")
        self.assertRegex(self.pz("verify", "--recompute", "--for", "0.5s").err,
                         r"Solved [1-9]\d* again.*\nLeft \d+ beyond")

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
