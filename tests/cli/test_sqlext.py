"""decimal_* and knight_boards: in the program, and loaded into the sqlite3 shell and Python."""
import decimal
import json
import random
import re
import resource
import subprocess

from clients import EXTENSION, host_environment, python
from harness import PATIENCE, SANITIZED, Scratch


class WithQueries(Scratch):
    def ask(self, query, **options):
        rows = json.loads(self.pz("sql", "-", "--format", "json", stdin=query, **options).out)
        return [tuple(row.values()) for row in rows]

    def solve(self, *selector):
        self.pz("sweep", "knights", *selector)
        self.pz("crunch")


class Decimals(WithQueries):
    def setUp(self):
        super().setUp()
        self.pz("sweep", "queens", "n=4")

    def test_against_pythons_decimal(self):
        draw = random.Random(6)

        def number():
            digits = str(draw.randrange(10 ** draw.randint(1, 60)))
            return draw.choice(["", "", "-", "+"]) + digits + draw.choice(
                ["", "", ".5", ".250", "e7", "E-70", ".01e+1"])

        pairs = [(number(), number()) for _ in range(300)] + [("1.50", "1.5"), ("-0", "0")]
        table = "(VALUES " + ",\n".join(map(str, pairs)) + ")"
        rows = self.ask("SELECT decimal_add(column1, column2), decimal_mul(column1, column2), "
                        "decimal_sub(column1, column2), "
                        f"decimal_cmp(column1, column2) FROM {table}")
        with decimal.localcontext(decimal.Context(prec=400)):
            exact = [tuple(map(decimal.Decimal, pair)) for pair in pairs]
            self.assertEqual([tuple(map(decimal.Decimal, row)) for row in rows],
                             [(a + b, a * b, a - b, a.compare(b)) for a, b in exact])
            [(total,)] = self.ask(f"SELECT decimal_sum(column1) FROM {table}")
            self.assertEqual(decimal.Decimal(total), sum(a for a, _ in exact))

    def test_formatting_and_nulls(self):
        self.assertEqual(self.ask("SELECT decimal_add(9223372036854775807, 1), decimal_mul('1.50', "
                                  "'2.0'), decimal_add(-0.5, '.495'), decimal_add(NULL, 1), "
                                  "decimal_sum(NULL)"),
                         [("9223372036854775808", "3.0", "-0.005", None, None)])

    def test_a_moving_window(self):
        self.assertEqual(self.ask("SELECT decimal_sum(column1) OVER (ROWS 1 PRECEDING) FROM "
                                  "(VALUES ('1e20'), (1), (NULL), (NULL), (2))"),
                         [(str(10**20),), (str(10**20 + 1),), ("1",), (None,), ("2",)])

    def test_nothing_is_guessed(self):
        for argument in "'1 2'", "'1,000'", "''", "'1e'", "'1e9999999'", "'-'", "char(49, 0, 49)":
            with self.subTest(argument):
                self.refused("sql", f"SELECT decimal_add(1, {argument})", saying="not a decimal")
        self.refused("sql", "SELECT decimal_sum(1e19)", saying=["rounded", "solutions_exact"])


class Boards(WithQueries):
    def test_the_boards_are_the_judges(self):
        self.solve("m=4", "n=5", "k=3")
        answer = self.pz("solve", "knights", "m=4", "n=5", "k=3").out
        boards = ["/".join(block.replace("\t", "").split()) for block in answer.split("\n\n")[1:]]
        self.assertGreater(len(boards), 500)
        self.assertEqual(self.ask("SELECT * FROM knight_boards(4, '5', 3.0)"),
                         list(enumerate(boards, 1)))

    def test_the_hidden_columns(self):
        self.solve("m=3", "n=4", "k=2")
        self.assertEqual(self.ask("SELECT list_m, list_n, list_k, rowid "
                                  "FROM knight_boards(3, 4, 2) WHERE number = 7"), [(3, 4, 2, 7)])

    def test_alternatives_between_lists_lose_no_row(self):
        self.solve("n=3", "k=1..2")
        lists = [f"(list_m = 3 AND list_n = 3 AND list_k = {k})" for k in (1, 2, 1)]
        self.assertEqual(self.ask("SELECT list_k, count(*) FROM knight_boards "
                                  f"WHERE {' OR '.join(lists)} GROUP BY 1"), [(1, 9), (2, 28)])

    def test_conditions_on_number_act_as_on_a_table(self):
        self.solve("n=4", "k=2")
        copy = "WITH b AS MATERIALIZED (SELECT * FROM knight_boards(4, 4, 2) LIMIT -1) "
        for rest in ["number = 5", "number = '5'", "number > 90.5", "number < 2.5", "number <= -1",
                     "number BETWEEN 0 AND 3", "number IN (96, 97, 7, 0)", "number = NULL",
                     "number < 'a'", "number > 'a'", "number >= 1e30", "number < 3 OR number > 94",
                     "number > 3 AND number > 93", "number <= 9223372036854775807",
                     "number < 9 ORDER BY number DESC", "number > 9 LIMIT 3 OFFSET 5"]:
            with self.subTest(rest):
                self.assertEqual(
                    sorted(self.ask(f"SELECT * FROM knight_boards(4, 4, 2) WHERE {rest}")),
                    sorted(self.ask(f"{copy} SELECT * FROM b WHERE {rest}")))
        self.assertEqual(self.ask("SELECT number FROM knight_boards(4, 4, 2) "
                                  "ORDER BY number DESC LIMIT 1"), [(96,)])

    def test_a_join_lists_every_case(self):
        self.solve("m=2..3", "n=3..4", "k=0..7")
        listed = "SELECT m, n, k, count(*) FROM knight_boards(m, n, k), knights GROUP BY m, n, k"
        counted = "SELECT m, n, k, solutions FROM knights WHERE solutions > 0 ORDER BY m, n, k"
        self.assertEqual(self.ask(listed), self.rows(counted))

    def test_a_long_list_streams_and_seeks(self):
        self.solve("n=7", "k=6", "want=boards")
        [(count,)] = self.rows("SELECT solutions FROM knights")
        [(second,), (third,)] = self.rows(
            "SELECT first_board FROM knight_chunks ORDER BY 1 LIMIT 2 OFFSET 1")
        self.assertGreater(count * len("K______/") * 7, 100 << 20)
        flat = {} if SANITIZED else {
            "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (48 << 20,) * 2)}
        scan = "SELECT count(board), max(number) FROM knight_boards(7, 7, 6)"
        self.assertEqual(self.ask(scan, **flat), [(count, count)])

        lookup = f"SELECT * FROM knight_boards(7, 7, 6) WHERE number IN ({second - 1}, {third})"
        before = self.ask(lookup)
        self.assertEqual(len(before), 2)
        self.rows("UPDATE chunk SET data = substr(data, 1, 40) WHERE first_board = ?", second)
        self.assertEqual(self.ask(lookup), before)
        self.refused("sql", scan, status=4, saying=["knight_boards(7, 7, 6)", "damaged"])
        self.rows("DELETE FROM chunk WHERE first_board = 1")
        self.refused("sql", lookup, status=4, saying="missing")

    def test_a_list_that_is_not_stored_says_how_to_store_it(self):
        self.solve("n=3", "k=5", "want=count")
        self.pz("sweep", "knights", "n=3", "k=4")
        for k, count in (4, 18), (5, 2), (3, 36):  # pending, only counted, never asked for
            query = f"SELECT count(*) FROM knight_boards(3, 3, {k}) WHERE number > 0"
            advice = self.refused("sql", query, status=3, saying="not stored").err
            for command in re.findall(r"'puzzledb (.*?)'", advice):
                self.pz(*command.split())
            self.assertEqual(self.ask(query), [(count,)])

    def test_bad_arguments(self):
        self.solve("n=3", "k=5")
        for call in "", "(3, 3)", "(3, 3, -1)", "(3, 3, 5.5)", "(3, NULL, 5)", "(4294967299, 3, 5)":
            with self.subTest(call):
                self.refused("sql", f"SELECT * FROM knight_boards{call}", saying="whole numbers")


class Loaded(WithQueries):
    QUERY = ("SELECT board, decimal_mul('99999999999999999999', number) "
             "FROM knight_boards(3, 3, 5) WHERE number = 2")
    ROW = "AKA/KKK/AKA|199999999999999999998\n"

    def setUp(self):
        super().setUp()
        self.solve("n=3", "k=5")

    def host(self, *words):
        return subprocess.run(words, cwd=self.dir, env={**self.env, **host_environment()},
                              capture_output=True, text=True, timeout=PATIENCE)

    def shell(self, *commands, db="puzzles.db"):
        return self.host("sqlite3", "-init", "/dev/null", "-batch", db, *commands)

    def test_in_the_shell(self):
        load = f".load '{EXTENSION}'"
        self.assertEqual(self.shell(load, self.QUERY).stdout, self.ROW)
        self.assertEqual(self.shell(f"SELECT load_extension('{EXTENSION}')", self.QUERY).stdout,
                         "\n" + self.ROW)
        self.assertEqual(self.shell(load, "ATTACH 'puzzles.db' AS p", self.QUERY, db="").stdout,
                         self.ROW)
        self.assertIn("want=boards", self.shell(load, "SELECT * FROM knight_boards(3,3,4)").stderr)
        self.assertIn("is this a puzzledb database?", self.shell(load, self.QUERY, db="").stderr)

    def test_a_list_is_found_in_any_attached_database(self):
        self.pz("sweep", "knights", "n=3", "k=4", "--db", "other.db")
        self.pz("crunch", "--db", "other.db")
        self.rows("CREATE TABLE knights (name)", db=self.dir / "mine.db")
        start = [f".load '{EXTENSION}'", """ATTACH 'other.db' AS "o""ther" """]
        count = 'SELECT count(*) FROM "o""ther".knight_boards(3, 3, 4)'
        self.assertEqual(self.shell(*start, count).stdout, "18\n")
        self.assertEqual(self.shell(*start, count, db="mine.db").stdout, "18\n")
        both = "SELECT count(*) FROM (VALUES (4), (5), (4)), knight_boards(3, 3, column1)"
        self.assertEqual(self.shell(*start, both).stdout, "38\n")
        self.assertIn("not stored", self.shell(*start, count.replace("4", "3")).stderr)

    def test_in_python(self):
        done = self.host(python(), "-c", f"""if True:
            import sqlite3
            db = sqlite3.connect("puzzles.db")
            db.enable_load_extension(True)
            db.load_extension({str(EXTENSION)!r})
            print(*db.execute({self.QUERY!r}).fetchone(), sep="|")
            try:
                db.execute("SELECT * FROM knight_boards(3, 3, 4)")
            except sqlite3.OperationalError as error:
                print(error)
            db.close()""")
        self.assertEqual(done.stderr, "")
        self.assertRegex(done.stdout, re.escape(self.ROW) + ".*want=boards")

    def test_it_takes_the_hosts_sqlite_and_exports_only_its_entry(self):
        symbols = self.host("nm", "-D", EXTENSION).stdout.split()
        self.assertEqual([name for name in symbols if re.match("sqlite3|pz_", name)],
                         ["sqlite3_puzzledb_init"])
