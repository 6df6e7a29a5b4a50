"""Ingesting another database."""
from forgery import forge
from harness import SAMPLE, SAMPLE_ANSWER, Scratch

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

    def test_a_refused_merge_makes_no_database(self):
        self.solved_there("knights", "n=4", "k=3")
        self.rows("UPDATE chunk SET data = substr(data, 1, 20)", db=self.other)
        self.refused("ingest", self.other, saying="damaged")
        self.assertEqual(list(self.dir.iterdir()), [self.other])

    def test_another_input_under_a_known_name_needs_a_choice(self):
        self.there("sweep", "queens", "n=5", "--name", "mine")
        self.pz("sweep", "queens", "n=4", "--name", "mine")
        self.refused("ingest", self.other, saying=["sweeps/mine", "--replace"])
        self.pz("ingest", self.other, "--dataset", "theirs")
        inputs = "SELECT dataset, n FROM input_cases ORDER BY dataset"
        self.assertEqual(self.rows(inputs), [("sweeps", 4), ("theirs", 5)])
        self.pz("ingest", self.other, "--replace")
        self.assertEqual(self.rows(inputs), [("sweeps", 5), ("theirs", 5)])
        self.assertEqual(self.rows("SELECT n FROM queens"), [(5,)])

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
