"""`verify --recompute` remembers what has passed, and says it for a board at a time."""
from forgery import forge
from night import Night
from test_database import ReadOnly

CHECKS = "SELECT puzzle, m, n, k, method FROM checks ORDER BY 1, 2, 3, 4, 5"


class Checks(Night, ReadOnly):
    def setUp(self):
        super().setUp()
        self.pz("sweep", "queens", "n=6")
        self.pz("sweep", "knights", "m=4", "n=5", "k=3..4", "want=count")
        self.pz("sweep", "knights", "n=11", "k=30", "want=count")
        self.pz("crunch")

    def recompute(self, *words, **options):
        return self.pz("verify", "--recompute", *words, **options)

    def test_each_passed_check_has_a_row_and_is_not_made_again(self):
        self.pz("verify")
        self.assertEqual(self.rows(CHECKS), [])
        self.assertIn("Solved 3 results again", self.recompute().err)
        self.assertEqual(self.rows(CHECKS), [
            ("knights", 4, 5, 3, "count by the reference solver"),
            ("knights", 4, 5, 4, "count by the reference solver"),
            ("knights", 11, 11, 30, "count by a second method"),
            ("queens", None, 6, None, "answer by the reference solver"),
            ("queens", None, 6, None, "count by the reference solver")])
        when, version, host = self.rows("SELECT checked_at, version, host FROM checks")[0]
        self.assertRegex(when, r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertEqual([(version, host)], self.rows("SELECT DISTINCT version, host FROM jobs"))
        self.assertRegex(self.recompute().err, "lists.\nSkipped 4 results that passed before")
        self.assertIn("count recomputed earlier", self.recompute("queens", "n=6").out)
        self.assertIn("Solved 3 results again", self.recompute("--again").err)
        self.assertEqual(len(self.rows(CHECKS)), 5)

    def test_the_summary_names_only_the_methods_that_ran(self):
        self.assertRegex(self.recompute("knights", "n=11").err,
                         r"lists.\nChecked 1 count by a second method, .*\nFound no fault.\n$")

    def test_a_check_vouches_only_for_the_value_that_passed(self):
        self.recompute()
        forge(self, "first = '5 3 1 6 4 2'", "puzzle = 'queens'")
        self.assertIn("the reference solver gives", self.recompute(status=1).out)
        self.assertEqual(self.rows("SELECT * FROM checks WHERE puzzle = 'queens'"), [])

    def test_checks_survive_a_merge_and_go_with_their_result(self):
        self.recompute()
        checks = self.rows("SELECT * FROM checks")
        other = self.dir / "other.db"
        self.pz("sweep", "queens", "n=6", "--db", other)
        self.pz("crunch", "--db", other)
        for _ in range(2):
            self.pz("ingest", self.db, "--db", other)
            self.assertCountEqual(self.rows("SELECT * FROM checks", db=other), checks)
        self.pz("ingest", self.write("judge/1.in", "6\n"))
        self.pz("drop", "queens", "n=6", "--results")
        self.pz("drop", "knights", "m=4", "n=5", "k=3", "--results")
        self.pz("drop", "knights", "n=11", "k=30")
        self.assertEqual(self.rows("SELECT n, k FROM checks ORDER BY n"), [(5, 4), (11, 30)])

    def test_a_new_term_that_has_passed_holds_up_no_other_result(self):
        self.pz("sweep", "knights", "m=8", "n=1001", "k=8", "want=count")
        self.pz("crunch")
        child = self.start("verify", "--recompute")
        self.until(lambda: self.rows("SELECT 1 FROM checks WHERE puzzle = 'queens'"), child)
        self.assertEqual(self.rows("SELECT method FROM checks WHERE n = 1001"),
                         [("count by a second method",)])

    def test_a_closed_form_is_not_left_waiting_for_a_check(self):
        self.pz("sweep", "knights", "n=11", "k=max", "want=count")
        self.pz("crunch")
        said = self.recompute().err
        self.assertIn("No check is needed for 1 result that a closed form gives", said)
        self.assertNotIn("Left", said)

    def test_since_takes_only_recent_results(self):
        self.rows("UPDATE job SET finished_at = '2001-01-01T00:00:00Z' WHERE puzzle = 'knights'")
        self.assertIn("older than --since", self.recompute("knights", "n=11", "--since", "1h").out)
        self.assertIn("Skipped 3 results older than --since", self.recompute("--since", "1h").err)
        self.assertEqual(self.rows("SELECT DISTINCT puzzle FROM checks"), [("queens",)])
        self.refused("verify", "--since", "1h", saying="--recompute")

    def test_a_read_only_file_is_checked_and_nothing_is_stored(self):
        self.read_only()
        self.assertRegex(self.recompute().err,
                         "Solved 3 results again(.*\n)+These checks are not stored")
        self.writable()
        self.assertEqual(self.rows(CHECKS), [])

    def test_a_board_has_one_line(self):
        self.pz("sweep", "knights", "n=11", "k=1,2,29,31,40", "want=count")
        self.pz("crunch")
        passed, *others = self.recompute("knights", "n=11").out.splitlines()
        self.assertRegex(passed, r"^passed: knights m=11 n=11 k=1\.\.2,29\.\.31,40: checksum; .*"
                                 r"reference solver \(k=1\.\.2\); .* \(k=29\.\.31,40\)$")
        self.assertEqual(others, ["not checked: knights m=11 n=11 k=29..31,40: count by the "
                                  "reference solver: the case is too large for it"])
