"""k=any through the real program: its jobs, its place in the views, and its recurrences."""
import json
import re

from forgery import forge
from harness import Scratch
from test_records import A141243


def series(expression, count):
    """The first coefficients of a generating function, as `formula` writes one."""
    def polynomial(text):
        terms = [0] * count
        for sign, factor, x, power in re.findall(r"(-?) ?(?=[\dx])(\d*)\*?(x?)\^?(\d*)", text):
            if int(power or len(x)) < count:
                terms[int(power or len(x))] = int(sign + (factor or "1"))
        return terms

    top, bottom, power = re.fullmatch(r"\((.*?)\)(?:/\((.*)\)\^?(\d*))?", expression).groups()
    terms, divisor = polynomial(top), polynomial(bottom or "1")
    for _ in range(int(power or 1)):
        for n in range(count):
            terms[n] -= sum(divisor[i] * terms[n - i] for i in range(1, n + 1))
    return terms


class Counts(Scratch):
    def counts(self, selector, command="solve"):
        out = self.pz(command, "knights", selector, "--format", "count").out
        return list(map(int, out.split()))


class Totals(Counts):
    def test_a_total_prints_as_its_count(self):
        self.assertEqual(self.pz("solve", "knights n=0..13 k=any").out.split(),
                         list(map(str, A141243[:14])))
        for m, n in (0, 7), (1, 9), (2, 2), (7, 3), (4, 30):
            *each, total = self.counts(f"m={m} n={n} k=any,all")
            self.assertEqual(total, sum(each))
        self.assertEqual(self.csv("solve", "knights n=4 k=any")[0]["k"], "any")

    def test_it_is_in_the_totals_and_in_no_view_of_single_counts(self):
        self.pz("sweep", "knights m=5 n=5..300 k=any")
        self.assertEqual(self.rows("SELECT count(*) FROM jobs"), [(1,)])
        self.refused("query", "knights m=5 n=5 k=any", saying="pending", status=3)
        self.pz("crunch")
        totals = self.counts("m=5 n=5..300 k=any", "query")
        self.assertEqual(totals, self.counts("m=5 n=5..300 k=any"))
        self.assertEqual([(int(row["max_knights"]), int(row["solutions_exact"])) for row in
                          self.csv("sql", "SELECT * FROM knight_totals ORDER BY n")],
                         [((5 * n + 1) // 2, total) for n, total in enumerate(totals, 5)])
        for view in "knights", "knight_triangle", "knight_distinct":
            self.assertEqual(self.rows(f"SELECT * FROM {view}"), [])
        for view in "input_cases", "provenance":
            self.assertEqual(self.rows(f"SELECT count(n), count(k) FROM {view}"), [(296, 0)])
        self.assertIn("Checked 2 counts by a second method",
                      self.pz("verify", "--recompute", "knights m=5 n=299..300 k=any").err)
        self.pz("report", "-o", "page.html")
        self.pz("drop", "knights m=5 n=6..300 k=any", "--results")
        self.assertEqual(self.rows("SELECT n FROM knight_totals"), [(5,)])
        self.pz("verify")

    def test_it_is_free_where_every_k_is_known(self):
        self.pz("sweep", "knights n=9 k=all want=count")
        self.pz("sweep", "knights m=3 n=3..20 k=all want=count")
        self.pz("crunch")
        jobs = self.rows("SELECT count(*) FROM jobs")
        for selector in "n=9 k=any", "m=3..20 n=3 k=any":
            self.pz("sweep", "knights", selector)
            self.assertEqual(self.counts(selector, "query"), self.counts(selector))
        self.assertEqual(self.rows("SELECT count(*) FROM jobs"), jobs)
        self.pz("drop", "knights n=9 k=all", "--results")
        self.assertEqual(self.csv("sql", "SELECT solutions_exact AS x FROM knight_totals "
                                  "WHERE m = 9 AND n = 9"), [{"x": str(A141243[9])}])
        self.pz("verify", "--recompute")

    def test_a_sweep_file_and_a_merge(self):
        sweep = self.write("s.csv", "puzzle,n,k,expected\nknights,3,any,94\nknights,4,ANY,1366\n")
        self.pz("ingest", sweep, "--db", "other.db")
        self.pz("crunch", "--db", "other.db")
        self.pz("ingest", "other.db")
        self.assertEqual(self.rows("SELECT expected, actual FROM mismatches"), [("1366", "1365")])
        self.assertEqual(self.rows("SELECT solutions FROM knight_totals"), [(94,), (1365,)])
        self.pz("check", sweep, "-", stdin="94\n1365\n")
        self.assertIn("not 95", self.pz("check", sweep, "-", stdin="95\n1365\n", status=1).out)

    def test_a_wrong_total_is_found(self):
        self.pz("sweep", "knights n=12 k=any")
        self.pz("crunch")
        self.rows("UPDATE board_total SET solutions = solutions || '0'")
        self.refused("sql", "SELECT * FROM knight_totals", saying="damaged", status=4)
        self.pz("verify", status=1)
        self.rows("UPDATE puzzle_case SET count_job_id = NULL")
        forge(self, f"solutions = '{A141243[12] + 8}'", "k = -1")
        self.pz("crunch", "--retry-failed")
        self.pz("verify")
        self.assertIn("second method disagrees", self.pz("verify", "--recompute", status=1).out)
        self.pz("sweep", "knights n=12 k=all want=count")
        self.pz("crunch")
        self.assertIn("differs from the sum", self.pz("verify", status=1).out)

    def test_refusals(self):
        for words, saying in [
                (["n=23 k=any"], "at most 22"), (["m=1 n=10001 k=any"], "10,000"),
                (["n=4 k=2..any"], "stands alone"), (["n=4 k=any-1"], "stands alone"),
                (["n=4 k=any want=boards"], "no list"),
                (["n=4 k=any", "--format", "svg"], "no boards to draw"),
                (["n=4 k=any", "--format", "input"], "needs a number K")]:
            self.refused("solve", "knights", *words, saying=saying)
        self.pz("sweep", "knights n=4 k=3,any")
        self.pz("crunch")
        self.refused("export", "sweeps", "out", "--package", saying="needs a number K")
        self.assertFalse((self.dir / "out").exists())
        self.pz("sweep", "knights n=22..23 k=any", "--within-limits")
        self.assertEqual(self.rows("SELECT description FROM jobs WHERE state = 'pending'"),
                         [("knights m=22 n=22 k=any",)])


class Formulas(Counts):
    def formula(self, selector, form="text"):
        return self.pz("formula", "knights", selector, "--format", form).out

    def test_a_recurrence_gives_the_totals(self):
        for width in range(7):
            totals = self.counts(f"m={width} n=0..130 k=any")
            function, order, growth = self.formula(f"m={width} k=any").splitlines()
            self.assertEqual(series(function, len(totals)), totals)
            found = json.loads(self.formula(f"m={width} k=any", "json"))
            self.assertEqual(found["expression"], function)
            self.assertIn(f"order {len(found['signature'])},", order)
            self.assertIn(found["growth"], growth)
            self.assertAlmostEqual(float(found["growth"]), totals[-1] / totals[-2], 3)
            for n in range(found["valid_from"], len(totals)):
                self.assertEqual(totals[n], sum(int(factor) * totals[n - i] for i, factor in
                                                enumerate(found["signature"], 1)))

    def test_generating_functions_hold_for_small_boards_too(self):
        for sides, boards in ("m=n", ""), ("m=4", "m=4"), ("n=0", "m=0"), ("m=30", "m=30"):
            functions = self.formula(f"{sides} k=0..5", "gf").splitlines()
            counts = self.counts(f"{boards} n=0..34 k=0..5")
            self.assertEqual([series(function, 35) for function in functions],
                             [counts[k::6] for k in range(6)])
        self.assertEqual(self.formula("m=0 k=0..1", "gf"), "(1)/(1 - x)\n(0)\n")

    def test_a_range_has_the_formula_of_each_k(self):
        self.assertEqual(json.loads(self.formula("m=n k=1,3..4", "json")),
                         [json.loads(self.formula(f"m=n k={k}", "json")) for k in (1, 3, 4)])
        self.assertEqual(self.formula("m=1 k=0..1"),
                         "1\nHolds for k = 0, n >= 0.\nn\nHolds for k = 1, n >= 0.\n")

    def test_latex(self):
        self.assertEqual(self.formula("k=2", "latex"),
                         r"$\frac{1}{2}(m^{2}n^{2} - 9mn + 12m + 12n - 16)$ for $m, n \ge 2$" "\n")
        self.assertEqual(self.formula("m=1 k=any", "latex"), "$(1)/(1 - 2x)$\n")

    def test_refusals(self):
        for selector, saying in [("m=11 k=any", "at most 10"), ("k=any", "one fixed side"),
                                 ("m=n k=any", "one fixed side"), ("m=3 k=2,any", "k=any alone")]:
            self.refused("formula", "knights", selector, saying=saying)
        self.refused("formula", "knights k=3", "--format", "gf", saying="single variable")
