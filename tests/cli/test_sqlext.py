"""decimal_* and knight_boards: in the program, and loaded into the sqlite3 shell and Python."""
import decimal
import json
import math
import random
import re
import resource
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from fractions import Fraction

from clients import EXTENSION, host_environment, python
from harness import PATIENCE, ROOT, SANITIZED, Scratch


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
                                  "(VALUES ('1e20'), (1), (NULL), (2), (3))"),
                         [(str(10**20),), (str(10**20 + 1),), (None,), (None,), ("5",)])

    def test_quotients_remainders_and_logarithms(self):
        draw = random.Random(7)
        lengths = [(3, 1), (18, 2), (30, 1), (30, 25), (500, 499), (500, 490), (500, 3), (9, 200)]
        pairs = [(draw.randrange(-10**a, 10**a), draw.randrange(1, 10**b) * draw.choice([1, -1]))
                 for a, b in lengths * 12]
        pairs += [(a * b, b) for a, b in pairs[:16]] + [(10**40 + 1, 10**9), (5, 2000), (-5, 2000)]
        rows = self.ask(
            "SELECT decimal_div(column1, column2), decimal_div(column1, column2, 3), "
            "decimal_mod(column1, column2), typeof(decimal_mod(column1, column2)), "
            "decimal_log(column1) FROM (VALUES "
            + ", ".join(f"('{a}', '{b}')" for a, b in pairs) + ")")
        for (a, b), (quotient, rounded, remainder, kind, log) in zip(pairs, rows, strict=True):
            exact = Fraction(a, b)
            if exact.denominator == 1:
                self.assertEqual(str(quotient), str(exact))
            elif abs(exact) < 2**63:
                self.assertEqual(quotient, float(exact))
            else:
                self.assertRegex(quotient, r"\.\d{6}$")
                self.assertLessEqual(abs(Fraction(quotient) - exact), Fraction(1, 2 * 10**6))
            self.assertRegex(rounded, r"\.\d{3}$")
            self.assertEqual(Fraction(rounded) * 1000,
                             math.floor(abs(exact) * 1000 + Fraction(1, 2))
                             * (1 if exact > 0 else -1))
            self.assertEqual(int(remainder), a - b * math.trunc(exact))
            self.assertEqual(kind, "integer" if abs(int(remainder)) < 2**63 else "text")
            self.assertEqual(log and round(log, 9), round(math.log10(a), 9) if a > 0 else None)

    def test_the_edges_of_division_and_logarithms(self):
        self.assertEqual(
            self.ask("SELECT decimal_div(1, 0), decimal_div(1, 0, 2), decimal_mod(1, 0), "
                     "decimal_log(1, 5), decimal_log(-2, 8), decimal_div(1, 2, NULL)"),
            [(None,) * 6])
        self.assertEqual(
            self.ask("SELECT decimal_div('0.5', '.25'), decimal_div(7, 2, 0), decimal_mod(5.5, 2), "
                     "decimal_log(1000), decimal_log('1e500'), decimal_log('1e-500'), "
                     "decimal_log(2, 1024)"), [(2, "4", 1.5, 3, 500, -500, 10)])
        for places in "-1", "0.5", "'1e30'":
            self.refused("sql", f"SELECT decimal_div(1, 3, {places})", saying="whole number")

    def test_the_collation_is_an_order_of_any_text(self):
        ordered = ["-1e30", "-10", "-9", "0", "0.5", "007", "9", "10", "1.0e+20", str(10**20 + 1),
                   "", "1a", "Inf", "a"]
        texts = ", ".join(f"('{text}')" for text in sorted(ordered))
        self.assertEqual(self.ask(f"SELECT * FROM (VALUES {texts}) ORDER BY 1 COLLATE decimal"),
                         [(text,) for text in ordered])

    def test_results_sort_and_compare_as_numbers(self):
        table = "(VALUES (9), (10), ('9e30'), ('1e31'))"
        for call in ["decimal_add(column1, 0)", 'DECIMAL_MUL /* ( */ (column1, length(\')\'))',
                     "decimal_div(column1, 1)", "decimal_div(column1, max(0, 1), 0)",
                     '"decimal_sub"(decimal_add(column1, 1), 1)', "decimal_mod(column1, '1e40')",
                     "decimal_sum(column1) FILTER (WHERE 1) OVER (ROWS CURRENT ROW)"]:
            with self.subTest(call):
                rows = self.ask(f"SELECT x FROM (SELECT {call}x FROM {table}) WHERE x > 9 "
                                "ORDER BY x DESC")
                self.assertEqual([int(x) for x, in rows], [10**31, 9 * 10**30, 10])
        query = "SELECT decimal_sum(1) OVER w, 'decimal_add(1, 2)' AS [main.queens] WINDOW w AS ()"
        self.assertEqual(self.pz("sql", query, "--format", "csv").out,
                         'decimal_sum(1) OVER w,main.queens\n1,"decimal_add(1, 2)"\n')

    def test_a_large_negative_quotient_is_never_sorted_wrongly(self):
        query = "SELECT decimal_div(column1, 1{}) FROM (VALUES (5), ('-1e20')) ORDER BY 1"
        self.refused("sql", query.format(""), saying="decimal_div(x, y, places)")
        self.assertEqual(self.ask(query.format(", 0")), [(str(-10**20),), ("5",)])

    def test_sum_and_avg_of_other_values_are_sqlites(self):
        for values in ["1, 2, NULL", "NULL", "1, 2.5", "'1', '2'", "' 7', 'x', x'31', NULL",
                       "9e999, 1", "'1.5', '2'", "4503599627370496, 3"]:
            table = "(VALUES (" + values.replace(", ", "), (") + "))"
            for window in "", "OVER (ROWS UNBOUNDED PRECEDING)":
                query = (f"SELECT quote(sum(column1) {window}), quote(avg(column1) {window}), "
                         f"quote(total(column1) {window}) FROM {table}")
                with self.subTest(query):
                    self.assertEqual(self.ask(query), self.rows(query))
        query = "SELECT sum(column1) OVER (ROWS 1 PRECEDING) FROM (VALUES (1), (NULL), (4), (5))"
        self.assertEqual(self.ask(query), self.rows(query))

    def test_nothing_is_guessed(self):
        for argument in "'1 2'", "'1,000'", "''", "'1e'", "'1e9999999'", "'-'", "char(49, 0, 49)":
            with self.subTest(argument):
                self.refused("sql", f"SELECT decimal_add(1, {argument})", saying="not a decimal")
        self.refused("sql", "SELECT decimal_sum(1e19)", saying=["rounded", "solutions_exact"])


class ExactCounts(WithQueries):
    """The obvious query is right."""

    def setUp(self):
        super().setUp()
        self.pz("sweep", "queens", "n=4..11")
        self.solve("n=3,4,12", "want=count")
        self.counts = [int(x) for x, in self.rows("SELECT solutions_exact FROM knights WHERE n=12")]

    def test_every_exact_column_of_every_view_is_in_numeric_order(self):
        self.rows("CREATE VIEW mine (my_exact) AS SELECT solutions_exact FROM knights")
        columns = self.rows("SELECT v.name, c.name FROM sqlite_schema AS v, pragma_table_info("
                            "v.name) AS c WHERE v.type = 'view' AND c.name GLOB '*_exact'")
        self.assertGreaterEqual(len(columns), 6)
        for view, x in columns:
            with self.subTest(view=view, column=x):
                counts = sorted(int(count) for count, in
                                self.rows(f"SELECT {x} FROM {view} WHERE {x} NOT NULL"))
                for name in view, f"main.{view}":
                    self.assertEqual(self.ask(f"SELECT {x} FROM {name} WHERE {x} > 9 ORDER BY 1"),
                                     [(str(count),) for count in counts if count > 9])

    def test_extremes_and_ranges(self):
        largest = max(self.counts)
        self.assertEqual(
            self.ask("SELECT max(solutions_exact), k FROM knights WHERE n = 12"),
            [(str(largest), self.counts.index(largest))])
        self.assertEqual(
            self.ask("SELECT sum(solutions_exact > 1e20), "
                     "sum(solutions_exact BETWEEN 2 AND 10000), "
                     f"sum(solutions_exact >= '{largest}') FROM knights WHERE n = 12"),
            [(sum(x > 1e20 for x in self.counts), sum(2 <= x <= 10000 for x in self.counts), 1)])
        self.assertEqual(self.ask("SELECT n FROM knights GROUP BY n HAVING "
                                  "decimal_sum(solutions_exact) > 100 "
                                  "ORDER BY decimal_sum(solutions_exact) DESC"), [(12,), (4,)])

    def test_a_count_stays_a_number_through_whatever_passes_it_on(self):
        """The approximate column says what is right, since no two of these counts are close."""
        for query in [
            "SELECT n FROM knights GROUP BY n HAVING max({x}) > 100 ORDER BY max({x}) DESC",
            "SELECT n FROM knights GROUP BY n HAVING max(knights.{x}) = 36",
            "SELECT n FROM (SELECT n, MAX(DISTINCT {x}) top FROM knights GROUP BY n) "
            "WHERE top > 99",
            "SELECT max(c) > 3000, min(c) < 3 "
            "FROM (SELECT b AS c FROM (SELECT {x} b FROM queens))",
            "SELECT n FROM (SELECT n, lag({x}) OVER (ORDER BY n) AS p FROM queens) ORDER BY p",
            "SELECT n FROM queens ORDER BY coalesce(nullif({x}, 92), 0), n",
            "SELECT n FROM queens ORDER BY iif(n % 2, {x}, 50) -- a comment\n, n",
            "SELECT n, max(CASE WHEN k > 1 THEN {x} END) > 400 FROM knights GROUP BY n",
            "SELECT n FROM queens AS q WHERE (SELECT {x} FROM queens WHERE n = q.n - 1) > 50",
            "SELECT n, (SELECT max({x}) FROM knights WHERE k = q.n) < 1e10 FROM queens AS q",
            "SELECT n, {x} % 3, 1000 / [{x}], length({x}) % 2 FROM queens "
            "ORDER BY min(n * 9, {x})--",
            "SELECT CAST({x} AS INTEGER), ({x} - 1) % 4, max(n, 6) % 4, CAST(n AS INT) % 2, "
            "(SELECT max(k) FROM knights) % 5 FROM queens WHERE (n + 1) % 2 OR n IN (4, 6) % 2",
            "WITH t(a, b) AS (SELECT n, {x} FROM knights) "
            "SELECT a FROM t GROUP BY a HAVING max(b) > 100 ORDER BY max(b) DESC",
            "WITH t(b, a) AS NOT MATERIALIZED (SELECT max({x}), n FROM knights GROUP BY n), "
            "u AS (SELECT a, b FROM t) SELECT max(a), min(b) < 100 FROM u",
            "SELECT (SELECT max({x}) AS top FROM queens) > 3000, "
            "(SELECT {x} first FROM queens WHERE n > 7 ORDER BY n, state) > 100",
            "SELECT filter < 3, over > 3000 "
            "FROM (SELECT min({x}) filter, max({x}) over FROM queens)",
            "SELECT max(({x})) > 3000, max(ALL {x}) > 3000 FROM queens",
            "SELECT {x} & 3, {x} >> 1, mod({x}, 7), printf('%,d%% %s', {x}, n) FROM queens",
            "SELECT (SELECT k FROM knights WHERE n = 3 ORDER BY m, {x})",
            "WITH a AS (SELECT {x} FROM queens), b AS MATERIALIZED (SELECT {x} FROM a) "
            "SELECT count(*) FROM (SELECT {x} FROM a), ((SELECT {x} FROM b)) AS c "
            "JOIN (SELECT {x} FROM b) AS d ON 1, (SELECT {x} FROM a) "
            "WHERE c.{x} IN (SELECT {x} FROM knights) AND EXISTS (SELECT {x} FROM b)",
        ]:
            with self.subTest(query):
                self.assertEqual(self.ask(query.format(x="solutions_exact")),
                                 self.rows(query.format(x="solutions")))

    def assert_as_for_integers(self, query):
        """Queens counts are small, so SQLite's own answer for the INTEGER column is right."""
        def as_text(rows):
            return [[str(value) for value in row] for row in rows]

        with self.subTest(query):
            self.assertEqual(as_text(self.ask(query.format(x="solutions_exact"))),
                             as_text(self.rows(query.format(x="solutions"))))

    def test_whatever_a_count_is_compared_with_is_a_number(self):
        for query in [
            "SELECT n FROM queens WHERE 92 IN ({x}, n) OR +{x} > 1000",
            "SELECT n FROM queens WHERE (8, 92) IN ((n, {x}), (1, 2))",
            "WITH t(bound) AS (VALUES (1000)) SELECT n FROM queens, t WHERE bound < {x}",
            "WITH t(bound) AS (VALUES (1000)) SELECT n FROM queens, t "
            "WHERE ((bound, 0)) < ({x}, n)",
            "SELECT n FROM queens, (SELECT count(*) AS rows FROM knights) WHERE rows < {x}",
            "WITH p(n, total) AS (VALUES (8, 100), (9, 99)), q AS (SELECT n, {x} total "
            "FROM queens) SELECT n, p.total < q.total FROM p JOIN q USING (n)",
            "WITH p(n, {x}) AS (VALUES (8, 92), (9, 351)) "
            "SELECT n, {x} FROM p EXCEPT SELECT n, {x} FROM queens",
            "SELECT n, {x} FROM queens INTERSECT VALUES (8, 92), (9, 351)",
            "SELECT n FROM queens UNION SELECT {x} FROM queens ORDER BY n",
            "WITH p(n, v) AS (VALUES (8, 92), (9, 351)), q AS (SELECT n, {x} FROM queens) "
            "SELECT * FROM q EXCEPT SELECT p.* FROM p",
            "SELECT * FROM (WITH p AS (VALUES (8, 100)) SELECT n, {x} FROM queens "
            "UNION ALL SELECT * FROM p) ORDER BY 2, 1",
            "WITH q AS (SELECT n, {x} FROM queens), t(n, c) AS (SELECT * FROM q) "
            "SELECT n FROM t WHERE coalesce(c, 0) > 1000",
            "SELECT n FROM (SELECT *, solutions * 2 d_exact FROM queens) WHERE d_exact > {x}",
            "SELECT max(c) > 3000 FROM (SELECT max({x}) 'c' FROM queens)",
            'SELECT "max({x})", "{x}%7" FROM (SELECT max({x}), {x}%7 FROM queens)',
            "SELECT count(*) OVER (ORDER BY {x} DESC RANGE 10 PRECEDING) FROM queens",
            "SELECT max(n) > 1000 FROM (SELECT n FROM queens UNION ALL SELECT {x} FROM queens)",
        ]:
            self.assert_as_for_integers(query)
        self.assertEqual(
            self.ask("WITH RECURSIVE f(n, v) AS (SELECT 1, 1 UNION ALL SELECT n + 1, "
                     "decimal_mul(v, n + 1) FROM f WHERE n < 30) SELECT n FROM f ORDER BY v"),
            [(n,) for n in range(1, 31)])
        self.assertEqual(self.ask("SELECT CAST(max(solutions_exact) AS TEXT) > 3e3 FROM queens"),
                         [(0,)])
        self.assertEqual(self.ask("SELECT 7 UNION ALL SELECT max(solutions_exact) FROM queens"),
                         [(7,), ("2680",)])
        self.refused("sql", "SELECT * FROM (SELECT 90 + 2) EXCEPT SELECT solutions_exact "
                     "FROM queens", saying="name the columns")

    def test_random_expressions_are_as_for_integers(self):
        draw = random.Random(26)
        forms = ["+ {}", "- {}", "({})", "NOT {}", "{} + {}", "{} - {}", "{} * 3", "{} % 7",
                 "{} / 2", "{} & 255", "{} < {}", "{} >= {}", "{} = {}", "{} <> {}", "{} AND {}",
                 "{} IS NOT {}", "{} IS NULL", "({}) BETWEEN ({}) AND {}", "{} NOT IN ({}, {})",
                 "{} IN (SELECT {})", "(({}, {}) > ({}, {}))", "max({}, {})", "min({}, {})",
                 "coalesce({}, {})", "nullif({}, {})", "iif({} > 50, {}, {})", "(SELECT {})",
                 "CASE {} WHEN {} THEN {} ELSE {} END", "CAST({} AS INTEGER)",
                 "(SELECT {} AS v UNION SELECT {} ORDER BY v)"]

        def expression(depth):
            if depth == 0 or draw.random() < 0.2:
                return draw.choice(["{x}", "q.{x}", "top", "bound", "n", "92", "1000", "NULL"])
            form = draw.choice(forms)
            return form.format(*(expression(depth - 1) for _ in range(form.count("{}"))))

        for _ in range(60):
            columns = ", ".join(f"{expression(3)} AS c{i}" for i in range(8))
            self.assert_as_for_integers(
                "WITH t(bound) AS (VALUES (92), (100)), u AS (SELECT max({x}) top FROM queens) "
                f"SELECT n, bound, {columns} FROM queens AS q, t, u "
                f"ORDER BY 0 + ({expression(2)}), c0, n, bound")

    def test_a_long_number_keeps_its_digits(self):
        largest = max(self.counts)
        for condition, found in [
            (f"solutions_exact = {largest}", 1), (f"solutions_exact >= {largest + 1}", 0),
            (f"decimal_sub(solutions_exact, {largest}) = 0", 1),
            (f"solutions_exact IN (SELECT v FROM (SELECT 5 AS v UNION SELECT {largest}))", 1),
            ("decimal_div(solutions_exact, 1) > 3.5e+22", 1), ("solutions_exact + 0 = 144", 1),
            (f"solutions = {largest}", 1), ("solutions <> solutions_exact", 0),
            ("solutions = (SELECT max(solutions_exact) FROM knights)", 1),
            ("solutions_exact >= (SELECT max(solutions) FROM knights)", 1),
            (f"solutions_exact > 0.5 * {largest}", sum(2 * x > largest for x in self.counts)),
            ("k = 1 AND decimal_mul(1 << 25, 1 << 25) = pow(2, 50)", 1),
            (f"EXISTS (SELECT 1 FROM (SELECT '{largest + 1}' AS solutions) AS p "
             "WHERE p.solutions = solutions_exact)", 0),
            ("solutions > -9223372036854775808 AND k = 1", 1),
        ]:
            with self.subTest(condition):
                self.assertEqual(
                    self.ask(f"SELECT count(*) FROM knights WHERE n = 12 AND {condition}"),
                    [(found,)])

    def test_an_alternating_sum_is_exact_or_is_refused(self):
        query = "SELECT decimal_sum(iif(k % 2, {}, solutions_exact)) FROM knights WHERE n = 12"
        self.refused("sql", query.format("-solutions_exact"), saying="may be rounded")
        self.assertEqual(self.ask(query.format("decimal_sub(0, solutions_exact)")),
                         [(str(sum(self.counts[::2]) - sum(self.counts[1::2])),)])

    def test_what_is_right_as_typed_stays_so(self):
        for query in [
            "SELECT a.*, b.solutions AS b FROM queens a JOIN queens b ON a.n = b.n + 1 ORDER BY n",
            "SELECT n, solutions_exact AS solutions FROM knights WHERE solutions < 1000",
            "SELECT round(sum(1.0 * k * solutions_exact) / total(solutions), 6) FROM knights",
            "SELECT * FROM (SELECT n, solutions AS root FROM queens) JOIN json_each('[4]') "
            "ON n = value",
        ]:
            with self.subTest(query):
                self.assertEqual(self.ask(query), self.rows(query))

    def test_an_alias_leaves_the_column_of_its_name_alone(self):
        self.assertEqual(
            self.ask("SELECT max(solutions) AS rounded, max(solutions_exact) AS solutions "
                     "FROM knights"), [(float(max(self.counts)), str(max(self.counts)))])
        join = ("EXPLAIN QUERY PLAN SELECT max(a.solutions_exact) AS {} FROM knights AS a "
                "JOIN knights AS b ON b.m = a.m AND b.n = a.n AND b.k = a.k + 1")
        self.assertEqual(*([step[-1] for step in self.ask(join.format(alias))] for alias in "mx"))

    def test_an_operator_refuses_a_count_that_is_too_large_for_it(self):
        self.solve("m=1", "n=2000", "k=500", "want=count")
        for expression, function in [("solutions_exact % 7", "decimal_mod"),
                                     ("decimal_sum(solutions_exact)%2", "decimal_mod"),
                                     ("(solutions_exact - 1) % 2", "decimal_mod"),
                                     ("knights.solutions % 2", "decimal_mod"),
                                     ("solutions_exact * 2 % 7", "decimal_mod"),
                                     ("abs(max(solutions)) % 7", "decimal_mod"),
                                     ("solutions_exact - decimal_sub(solutions_exact, 1)",
                                      "decimal_sub"),
                                     ("solutions_exact * 2 = decimal_mul(solutions_exact, 2)",
                                      "decimal_mul"),
                                     ("CAST(solutions + 1 AS INTEGER)", "leave out the CAST"),
                                     ("sum(solutions_exact * (1 - k % 2 * 2))", "decimal_mul"),
                                     ("total(iif(k % 2, -solutions, solutions))", "decimal_mul"),
                                     ("-solutions_exact + solutions_exact", "decimal_sub"),
                                     ("solutions_exact = pow(2, n)", "passes 1e308"),
                                     ("iif(k % 2, -solutions_exact, solutions_exact)",
                                      "decimal_sub"),
                                     ("solutions_exact - 10 * floor(solutions_exact / 10)",
                                      "decimal_sub"),
                                     ("-solutions_exact", "passes 1e308"),
                                     ("solutions_exact * 2 > solutions_exact", "passes 1e308"),
                                     ("printf('%*d', 30, solutions_exact)", "use %s"),
                                     ("printf('%.0f', solutions_exact)", "use %s"),
                                     ("CAST(solutions AS UNSIGNED BIG INT)", "leave out the CAST"),
                                     ("solutions_exact | 1", "bitwise"),
                                     ("~solutions_exact", "bitwise"),
                                     ("CAST(solutions_exact AS INTEGER)", "leave out the CAST"),
                                     ("CAST(solutions AS INTEGER)", "leave out the CAST"),
                                     ("solutions_exact & 1", "decimal_mod"),
                                     ("solutions >> 1", "decimal_div"),
                                     ("mod(solutions_exact, 7)", "decimal_mod"),
                                     ("printf('%s%% %,d', n, solutions_exact)", "use %s"),
                                     ("1e300 / knights.solutions_exact", "decimal_div")]:
            self.refused("sql", f"SELECT {expression} FROM knights", saying=function)
        self.assertEqual(self.ask("SELECT 1e300 / solutions FROM knights WHERE m = 1"), [(None,)])
        self.refused("sql", "SELECT mod(solutions, 7) FROM knights WHERE n = 12 AND "
                     "length(solutions_exact) = 18", saying="decimal_mod")
        self.assertEqual(self.ask("SELECT printf('%d: %s', n, max(solutions_exact)) FROM knights "
                                  "WHERE n = 12"), [(f"12: {max(self.counts)}",)])

    def test_sum_and_avg_never_round(self):
        self.assertEqual(self.ask("SELECT sum(solutions_exact), avg(solutions_exact) FROM knights "
                                  "WHERE n = 3"), [(94, 94 / 6)])
        for function, advice in ("sum", "decimal_sum(x)"), ("avg", "decimal_div(decimal_sum(x)"):
            for rows in "n = 12", "k = 30", "length(solutions_exact) = 19":
                self.refused("sql", f"SELECT {function}(solutions_exact) FROM knights WHERE {rows}",
                             saying=advice)

    def test_a_sum_with_a_pending_count_is_null(self):
        self.pz("sweep", "knights", "m=4", "n=30", "k=20", "want=count")
        self.assertEqual(
            self.ask("SELECT decimal_sum(solutions_exact), sum(solutions_exact), "
                     "avg(solutions_exact) IS NULL FROM knights WHERE m < 5 GROUP BY m ORDER BY m"),
            [("94", 94, 0), (None, None, 1)])
        self.refused("sql", "SELECT m, decimal_sum(solutions_exact) FROM knights WHERE m < 5 "
                     "GROUP BY m", "--format", "bfile", saying="index 4 is NULL")

    def test_lookups_keep_their_indexes(self):
        for lookup in ["queens WHERE n = 8", "knights WHERE m = 3 AND n = 3 AND k = 2",
                       "knight_totals WHERE m = 3 AND n = 3", "knight_triangle WHERE position = 9",
                       "knight_triangle WHERE n = 3 AND k = 1", "tours WHERE id = 1",
                       "tours WHERE board = ''", "jobs WHERE id = 1",
                       "input_cases WHERE dataset = 'a' AND name = 'b' AND position = 1",
                       "input_cases WHERE tour_id = 1",
                       "input_cases WHERE m = 3 AND n = 3 AND k = 1",
                       "tours JOIN input_cases ON tour_id = id WHERE board = ''",
                       "mismatches WHERE dataset = 'a' AND name = 'b' AND position = 1",
                       "knight_chunks WHERE m = 3 AND n = 3 AND k = 1 AND first_board = 1"]:
            with self.subTest(lookup):
                query = f"EXPLAIN QUERY PLAN SELECT * FROM {lookup}"
                wrapped, stored = (
                    Counter(re.findall(r"SCAN|MATERIALIZE|USING [^']*", str(plan).replace(
                        "COVERING ", "")))
                    for plan in (self.ask(query), self.rows(query)))
                self.assertRegex(str(stored), "USING")
                self.assertEqual(stored - wrapped, {})
                self.assertNotRegex(str(wrapped - stored), "SCAN|MATERIALIZE|AUTOMATIC")

    def test_a_left_join_looks_its_rows_up(self):
        for join in ["knights a LEFT JOIN knights b ON b.m = a.m AND b.n = a.n AND b.k = a.k + 1",
                     "queens a LEFT JOIN queens b ON b.n = a.n + 1",
                     "tours a LEFT JOIN tours b ON b.id = a.id + 1"]:
            query = f"EXPLAIN QUERY PLAN SELECT * FROM {join}"
            for plan in self.ask(query), self.rows(query):
                self.assertRegex(str(plan), r"SEARCH [^']*(n=\?|rowid=\?)[^']* LEFT-JOIN", join)
                self.assertNotIn("MATERIALIZE", str(plan), join)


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

    def test_exact_counts_are_numbers_and_are_checked(self):
        self.solve("n=12", "want=count")
        load, largest = f".load '{EXTENSION}'", "SELECT max(solutions_exact) FROM knights"
        for start, db in [([load], "puzzles.db"), ([load, load], "file:puzzles.db?mode=ro"),
                          ([f"SELECT load_extension('{EXTENSION}')"] * 2, "puzzles.db"),
                          (["ATTACH 'puzzles.db' AS p", load], "")]:
            with self.subTest(start):
                done = self.shell(*start, largest, largest.replace("max", "sum"), db=db)
                self.assertEqual(done.stdout.strip(), "35019182545676051841949")
                self.assertIn("use decimal_sum", done.stderr)
        self.assertEqual(self.shell("PRAGMA query_only = ON", load, "PRAGMA query_only",
                                    "SELECT decimal_sum(column1) IS NULL FROM (VALUES (1), (NULL))"
                                    ).stdout, "1\n1\n")
        self.rows("UPDATE puzzle_case SET solutions = '3' WHERE n = 3")
        self.assertIn("knights m=3 n=3 k=5 is damaged", self.shell(load, largest).stderr)

    def test_a_query_is_right_or_is_refused_with_a_remedy(self):
        self.solve("n=3,4,5,12", "want=count")
        load, boards = f".load '{EXTENSION}'", "FROM knights GROUP BY n"
        for query, value, rows in [
            (f"SELECT n {boards} HAVING {{}} > 1000", "max(solutions_exact)", "5 12"),
            (f"SELECT n {boards} HAVING {{}} = 94", "decimal_sum(solutions_exact)", "3"),
            (f"SELECT n FROM (SELECT n, {{}} AS t {boards}) ORDER BY t",
             "decimal_sum(solutions_exact)", "3 4 5 12"),
        ]:
            with self.subTest(query):
                done = self.shell(load, query.format(value))
                self.assertEqual(done.stdout, "")
                self.assertIn("CAST(... AS TEXT) COLLATE decimal", done.stderr)
                done = self.shell(load, query.format(f"CAST({value} AS TEXT) COLLATE decimal"))
                self.assertEqual(done.stdout.split(), rows.split(), done.stderr)
        later = "SELECT 0 UNION ALL SELECT min(solutions_exact) > 9 FROM knights"
        self.assertIn("would be wrong", self.shell(load, later).stderr)
        self.assertIn("use decimal_mod",
                      self.shell(load, "SELECT solutions_exact % 2 FROM knights").stderr)
        for right in [f"SELECT n {boards} HAVING decimal_sum(solutions_exact) = '94'",
                      "SELECT solutions_exact % 5 + 2 FROM knights WHERE n = 3 AND k = 3",
                      "SELECT 3, max(solutions_exact), random() FROM knights"]:
            self.assertRegex(self.shell(load, right).stdout, r"^3\b", right)

    def test_a_query_that_fills_a_table_is_checked_and_runs_once(self):
        self.solve("n=3,4,5,12", "want=count")
        start = f".load '{EXTENSION}'", "CREATE TEMP TABLE old (n)"
        query = "SELECT n FROM knights GROUP BY n HAVING {} > 1000"
        wrong = query.format("max(solutions_exact)")
        right = query.format("CAST(max(solutions_exact) AS TEXT) COLLATE decimal")
        for write, table in [("CREATE TEMP TABLE new AS {}", "new"), ("INSERT INTO old {}", "old"),
                             ("INSERT INTO old WITH t AS ({}) SELECT * FROM t", "old")]:
            self.assertIn("would be wrong", self.shell(*start, write.format(wrong)).stderr)
            done = self.shell(*start, write.format(right), f"SELECT * FROM {table}")
            self.assertEqual(done.stdout.split(), ["5", "12"], done.stderr)
        done = self.shell(*start, f"WITH t AS ({right}) INSERT INTO old SELECT * FROM t",
                          "SELECT * FROM old")
        self.assertEqual(done.stdout.split(), ["5", "12"], done.stderr)

    def test_a_query_within_any_statement_or_view_is_checked(self):
        self.solve("n=3,4,5,12", "want=count")
        start = (f".load '{EXTENSION}'", "CREATE TEMP TABLE mine (side UNIQUE, big)",
                 "INSERT INTO mine VALUES (3, 0), (4, 0), (5, 0)")
        value = "(SELECT max(solutions_exact) FROM knights WHERE n = side)"
        for statement, rows in [
            ("DELETE FROM mine WHERE {} > 1000", "3|0 4|0"),
            ("UPDATE OR IGNORE mine SET side = side, big = {} > 1000 -- ,\n;", "3|0 4|0 5|1"),
            ("UPDATE mine SET big = v FROM (SELECT 7 AS v) WHERE {} > 1000", "3|0 4|0 5|7"),
            ("UPDATE mine SET (side, big) = (side, 7) WHERE {} > 1000", "3|0 4|0 5|7"),
            ("WITH t AS (SELECT side FROM mine WHERE {} > 1000) INSERT INTO mine SELECT side, 1 "
             "FROM t WHERE 1 ON CONFLICT DO UPDATE SET big = 2", "3|0 4|0 5|2"),
            ("INSERT INTO mine VALUES (6, (SELECT sum({} > 1000) FROM mine))", "3|0 4|0 5|0 6|1"),
            ("CREATE TEMP VIEW v (a, b) AS SELECT side, {} FROM mine;"
             "DELETE FROM mine WHERE side IN (SELECT a FROM v WHERE b > 1000)", "3|0 4|0"),
        ]:
            with self.subTest(statement):
                self.assertIn("would be wrong", self.shell(*start, statement.format(value)).stderr)
                right = statement.format(f"CAST({value} AS TEXT) COLLATE decimal")
                done = self.shell(*start, right, "SELECT * FROM mine ORDER BY side")
                self.assertEqual(done.stdout.split(), rows.split(), done.stderr)
        done = self.shell(*start, f"UPDATE mine SET big = {value}", "SELECT big FROM mine LIMIT 1")
        self.assertEqual(done.stdout, "36\n", done.stderr)

    def test_each_run_of_a_statement_is_checked_with_its_parameters(self):
        self.solve("n=3,4", "want=count")
        done = self.host(python(), "-c", f"""if True:
            import sqlite3
            db = sqlite3.connect("puzzles.db")
            db.enable_load_extension(True)
            db.load_extension({str(EXTENSION)!r})
            query = "SELECT max(solutions_exact) > ? FROM knights WHERE n = ?"
            for n, _ in db.execute("SELECT n, max(solutions_exact) FROM knights GROUP BY n"):
                for bound in 10, 100:
                    try:
                        print(*db.execute(query, (bound, n)).fetchone())
                    except sqlite3.OperationalError:
                        print("refused")
            db.close()""")
        self.assertEqual(done.stdout.split(), ["1", "refused", "1", "1"], done.stderr)

    def test_a_view_in_the_file_gains_no_rights(self):
        with closing(sqlite3.connect(self.db)) as db:
            db.executescript("DROP VIEW queens; CREATE VIEW queens AS SELECT writefile('x', 'x')")
        done = self.shell(f".load '{EXTENSION}'", self.QUERY, "SELECT * FROM queens")
        self.assertEqual(done.stdout, self.ROW)
        self.assertIn("unsafe use", done.stderr)
        self.assertFalse((self.dir / "x").exists())

    def test_files_of_every_format_are_read_as_they_are(self):
        for fixture in ROOT.glob("tests/fixtures/format-*.db"):
            self.write("old.db", fixture.read_bytes())
            counts = self.rows("SELECT solutions_exact FROM knights WHERE solutions NOT NULL",
                               db=self.dir / "old.db")
            done = self.shell(f".load '{EXTENSION}'", "SELECT max(solutions_exact) FROM knights",
                              db="old.db")
            self.assertEqual(done.stdout, f"{max(int(x) for x, in counts)}\n", done.stderr)
            self.assertEqual((self.dir / "old.db").read_bytes(), fixture.read_bytes())

    def test_in_python(self):
        done = self.host(python(), "-c", f"""if True:
            import sqlite3
            db = sqlite3.connect("puzzles.db")
            db.enable_load_extension(True)
            db.load_extension({str(EXTENSION)!r})
            print(*db.execute({self.QUERY!r}).fetchone(), sep="|")
            print(*db.execute("SELECT count(*) FROM knights WHERE solutions_exact < 10").fetchone())
            try:
                db.execute("SELECT * FROM knight_boards(3, 3, 4)")
            except sqlite3.OperationalError as error:
                print(error)
            db.close()""")
        self.assertEqual(done.stderr, "")
        self.assertRegex(done.stdout, re.escape(self.ROW) + "1\n.*want=boards")

    def test_it_takes_the_hosts_sqlite_and_exports_only_its_entry(self):
        symbols = self.host("nm", "-D", EXTENSION).stdout.split()
        self.assertEqual([name for name in symbols if re.match("sqlite3|pz_", name)],
                         ["sqlite3_puzzledb_init"])
