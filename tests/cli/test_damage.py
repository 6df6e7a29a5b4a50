"""Whatever is damaged, no answer is wrong, and doing what `verify` says repairs it.

DAMAGE_ROUNDS=20 tries more rows and more bytes.
"""
import os
import random
import re

from harness import PATIENCE, SAMPLE, SAMPLE_ANSWER, Scratch

ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", 1))
FILES = {
    "done/1.in": SAMPLE,
    "done/sweep.csv": "puzzle,m,n,k,expected\nqueens,,5,,10\nqueens,,6,,\nknights,3,3..4,all,\n",
    "open/2.in": "2\n" + "".join(f"{row}\n" + "........\n" * 6 + "..B.....\n\n"
                                 for row in ["Q..N....", "Q....N.."]),
    "open/sweep.csv": "puzzle,m,n,k\nqueens,,7..8,\nknights,4,4,all\n",
}
KEYS = {"job": "id", "puzzle_case": "id", "chunk": "rowid", "board_total": "m, n", "input": "id",
        "input_case": "input_id, position"}
# An index repeats these, so damage to them is broken structure, which an UPDATE cannot imitate.
LEFT_TO_SQLITE = ["puzzle_case.puzzle", "input_case.input_id"]
REPAIR = "'puzzledb crunch --retry-failed' repairs that"


def changed(value, rng):
    if isinstance(value, int):
        return value ^ 1 << rng.randrange(3)
    if isinstance(value, float):
        return value + 1
    if not value:
        return b"x"
    data = bytearray(value.encode() if isinstance(value, str) else value)
    data[rng.randrange(len(data))] ^= 1
    return data.decode() if isinstance(value, str) else bytes(data)


class Damage(Scratch):
    def setUp(self):
        super().setUp()
        for name, text in {**FILES, "done/1.ans": SAMPLE_ANSWER}.items():
            self.write(name, text)
        self.pz("ingest", "done")
        self.pz("crunch")
        self.pz("ingest", "open")
        self.whole = self.db.read_bytes()
        self.right = {name: self.pz("solve", name).stdout for name in FILES}

    def attempt(self, *words):
        """Whatever its status, the command ends by itself."""
        child = self.start(*words)
        out, err = child.communicate(timeout=PATIENCE)
        self.assertIn(child.returncode, range(5), (words, err))
        return child.returncode, out

    def assert_no_wrong_answer(self):
        for name in FILES:
            status, printed = self.attempt("query", name)
            right = self.right[name]
            self.assertEqual(printed, right[:len(printed)] if status else right, name)

    def follow(self, findings):
        for line in findings.splitlines():
            if named := re.match(r"damaged: the input (\S+) is damaged; drop the input", line):
                self.attempt("drop", named[1])
            elif line.startswith("damaged") and REPAIR not in line:
                selector = re.match(r"damaged: ((tour|queens|knights)[^:]*): ", line)
                self.assertTrue(selector, line)
                self.attempt("drop", selector[1], "--results")
        self.pz("ingest", "done", "open", "--replace")
        self.pz("crunch", *["--retry-failed"] * (REPAIR in findings))

    def assert_repaired(self):
        self.pz("verify")
        for name in FILES:
            self.assertEqual(self.pz("query", name).stdout, self.right[name], name)
        self.assertEqual(self.rows("SELECT m, n, solutions FROM knight_totals ORDER BY m, n"),
                         [(3, 3, 94), (3, 4, 278), (4, 4, 1365)])

    def test_each_kind_of_fault_is_named_with_its_remedy(self):
        waiting = "(SELECT job_id FROM queens WHERE n = 7)"
        link = "UPDATE puzzle_case SET count_job_id = (SELECT job_id FROM provenance WHERE n = "
        for damage, finding in [
            (f"UPDATE job SET subject = x'08' WHERE id = {waiting}", "the subject of job"),
            ("UPDATE job SET reach = reach - 1 WHERE NOT progress AND reach", "the subject of"),
            ("UPDATE job SET kind = 'tour-botch' WHERE puzzle = 'tour'", "the kind of job"),
            ("UPDATE job SET total = x'00' WHERE total NOT NULL", "the sum of the units"),
            (f"UPDATE job SET state = 'done' WHERE id = {waiting}", "queens n=7: its state"),
            (f"DELETE FROM job WHERE id = {waiting}", "refers to a missing job"),
            ("UPDATE puzzle_case SET job_id = NULL WHERE n = 7", "no case waits on job"),
            (f"{link}5 AND puzzle = 'queens') WHERE n = 6", "queens n=6: it refers to a job"),
            (f"{link}5 AND puzzle = 'queens') WHERE m = 3 AND n = 4", "n=4 k=3: it refers to a"),
            ("UPDATE puzzle_case SET done = NOT done WHERE m = 0", "tour id=1: its state"),
            ("UPDATE puzzle_case SET puzzle = 'tous' WHERE id = 2", "tour id=2: its state"),
            ("UPDATE puzzle_case SET wants = 1 WHERE n = 8", "queens n=8: its row"),
            ("UPDATE puzzle_case SET board = 'x' || id WHERE id IN (1, 3)", "tour id=3: its row"),
            ("UPDATE puzzle_case SET n = 9 WHERE n = 6", "the input done/sweep.csv"),
            ("UPDATE board_total SET solutions = '95' WHERE n = 3", "knight_totals .* m=3 n=3"),
            ("UPDATE board_total SET n = 7 WHERE n = 3", "m=3 n=3.*\n.*m=3 n=7"),
            ("UPDATE board_total SET max_knights = 1", "knight_totals"),
            ("UPDATE chunk SET case_id = 99 WHERE rowid = 1", "chunk refers to a missing"),
            ("UPDATE input_case SET case_id = 2 WHERE case_id = 1", "the input done/1.in"),
            ("UPDATE input_case SET expected_first = NULL", "the input done/1.in"),
            ("DELETE FROM input_case WHERE case_id = 2", "the input done/1.in"),
            ("UPDATE input SET dataset = 'dome' WHERE name = '1.in'", "the input dome/1.in"),
            ("UPDATE input SET name = '1.i' || char(9) WHERE name = '1.in'", "the input done/1.i_"),
            ("UPDATE input SET answer_digest = 0 WHERE name = '1.in'", "the input done/1.in"),
            ("UPDATE input SET digest = digest + 2 WHERE name = '1.in'", "the input done/1.in"),
            ("UPDATE input SET style = 'usaco' WHERE name = '1.in'", "the input done/1.in"),
        ]:
            with self.subTest(damage):
                self.db.write_bytes(self.whole)
                self.rows(damage)
                findings = self.pz("verify", status=1).out
                self.assertRegex(findings, finding)
                self.assert_no_wrong_answer()
                self.follow(findings)
                self.assert_repaired()

    def flip(self, text, at):
        """Changes one byte, in the first place where the file has `text`."""
        damaged = bytearray(self.whole)
        damaged[self.whole.index(text) + at] ^= 1
        self.db.write_bytes(damaged)

    def test_sql_and_the_report_check_each_result_that_they_read(self):
        case = "UPDATE puzzle_case SET "
        for damage, named, queries in [
            (case + "solutions = '5' WHERE n = 6", "queens n=6",
             ["SELECT solutions FROM queens WHERE n = 6", "SELECT first FROM main.queens",
              "SELECT n FROM queens WHERE solutions = 4", "SELECT count(*) FROM provenance"]),
            (case + "solutions = NULL WHERE n = 6", "queens n=6", ["SELECT solutions FROM queens"]),
            (case + "n = 9 WHERE n = 8", "queens n=9", ["SELECT distinct_exact FROM queens"]),
            (case + "solutions = '0' WHERE m = 3 AND n = 3 AND k = 4", "knights m=3 n=3 k=4",
             ["SELECT max(solutions_exact) FROM knights", "SELECT k FROM knight_triangle",
              "SELECT * FROM knight_boards(3, 3, 4)"]),
            (case + "first = 'h8h2e5d4b3' WHERE id = 1", "tour id=1",
             ["SELECT moves FROM tours", "SELECT * FROM mismatches"]),
            ("UPDATE board_total SET solutions = '95' WHERE n = 3", "knights m=3 n=3",
             ["SELECT solutions FROM knight_totals"]),
            ("UPDATE board_total SET max_knights = 6 WHERE n = 3", "knights m=3 n=3",
             ["SELECT max_knights FROM knight_totals"]),
            ("UPDATE input_case SET expected_solutions = '11' WHERE expected_solutions = '10'",
             "the input done/sweep.csv", ["SELECT * FROM mismatches", "SELECT * FROM input_cases"]),
        ]:
            with self.subTest(damage):
                self.db.write_bytes(self.whole)
                self.rows(damage)
                for words in [["sql", query] for query in queries] + [["report", "-o", "-"]]:
                    self.refused(*words, status=4, saying=[f"{named} is damaged", "verify"])
                self.assertEqual(self.pz("sql", "SELECT solutions FROM queens WHERE n = 5",
                                         "--no-header").out, "10\n")

    def test_sql_notices_a_damaged_key_in_an_index(self):
        (page,), = self.rows("PRAGMA page_size")
        (root,), = self.rows("SELECT rootpage FROM sqlite_schema WHERE name = 'case_by_size'")
        at = self.whole.index(b"queens\x06", (root - 1) * page) + len("queens")
        self.db.write_bytes(self.whole[:at] + b"\x07" + self.whole[at + 1:])
        self.refused("sql", "SELECT n, solutions FROM queens", status=4, saying="is damaged")

    def test_a_damaged_name_hides_no_input_from_its_dataset(self):
        self.write("answers/1.ans", SAMPLE_ANSWER)
        for at in 0, 4:
            self.flip(b"done1.in", at)
            for words in ["grade", "done", "answers"], ["export", "done", "out"]:
                self.refused(*words, saying="is damaged", status=4)
            self.pz("ingest", self.db, "--db", "merged.db", status=4)

    def test_a_page_that_has_lost_its_last_row_is_noticed(self):
        self.pz("crunch")
        self.pz("drop", "2.in")  # so that no input misses the last tour
        self.pz("drop", "tour", "id=3", "--results")
        self.assertEqual(self.pz("query", "tour", "id=1..9").out.count("Scenario"), 3)
        whole, merge = self.db.read_bytes(), ["ingest", self.db, "--db", "merged.db"]
        (page,), = self.rows("PRAGMA page_size")
        for name, commands in [
            ("puzzle_case", [["query", "tour", "id=1..4"], ["query", "tour", "id=4"], merge]),
            ("case_by_size", [["drop", "queens", "n=1..99"]]),
            ("input", [["export", "open", "out"], merge]),
        ]:
            self.db.write_bytes(whole)
            (root,), = self.rows("SELECT rootpage FROM sqlite_schema WHERE name = ?", name)
            damaged = bytearray(whole)
            damaged[(root - 1) * page + 4] -= 1  # the low byte of its cell count
            self.db.write_bytes(damaged)
            for words in commands:
                self.refused(*words, saying="is damaged", status=4)
            self.pz("verify", status=1)
            if name == "puzzle_case":
                self.assertIn("restore a backup",
                              self.pz("verify", "tour", "id=1..4", status=1).out)

    def test_a_damaged_case_costs_the_others_of_its_job_nothing(self):
        self.rows("UPDATE puzzle_case SET checksum = 0 WHERE m = 4 AND k = 5 OR n = 8")
        self.pz("status")
        self.assertIn("knights m=4 n=4 k=5 is damaged", self.pz("crunch", status=4).err)
        self.assertEqual(self.rows("SELECT k FROM knights WHERE state <> 'done'"), [(5,)])
        self.follow(self.pz("verify", status=1).out)
        self.assert_repaired()

    def test_a_list_that_has_lost_a_chunk_is_not_finished(self):
        self.pz("sweep", "knights", "n=8", "k=6", "want=boards")
        self.rows("CREATE TRIGGER lose AFTER INSERT ON chunk WHEN new.first_board = 1048577 "
                  "BEGIN DELETE FROM chunk WHERE rowid = new.rowid; END")
        self.assertIn("the stored chunks hold", self.pz("crunch", status=4).err)
        self.assertEqual(self.rows("SELECT state, stored_boards FROM knights WHERE n = 8"),
                         [("failed", None)])
        self.rows("DROP TRIGGER lose")
        self.pz("crunch", "--retry-failed")
        self.assertEqual(self.rows("SELECT stored_boards FROM knights WHERE n = 8"), [(20202298,)])
        self.pz("verify")

    def test_a_case_that_waits_on_the_wrong_job_is_planned_again(self):
        for job in ["queens WHERE n = 7", "knights WHERE m = 4 AND k = 5"]:
            for case in ["id = 3", "n = 8", "m = 4 AND k = 1"]:
                self.db.write_bytes(self.whole)
                self.rows(f"UPDATE puzzle_case SET job_id = (SELECT job_id FROM {job}) "
                          f"WHERE {case}")
                self.attempt("crunch")
                self.assert_no_wrong_answer()
                self.pz("crunch", "--retry-failed")
                self.assert_repaired()

    def test_a_changed_value_in_any_column(self):
        rng = random.Random(1)
        columns = [(table, column) for table in KEYS
                   for column, in self.rows("SELECT name FROM pragma_table_info(?)", table)
                   if f"{table}.{column}" not in LEFT_TO_SQLITE]
        for table, column in rng.choices(columns, k=15 * ROUNDS):
            self.db.write_bytes(self.whole)
            key = KEYS[table]
            rows = self.rows(f"SELECT {column}, {key} FROM {table} WHERE {column} NOT NULL")
            if rows:
                value, *row = rng.choice(rows)
                with self.subTest(table=table, column=column, row=row):
                    self.survive(f"UPDATE OR IGNORE {table} SET {column} = ? "
                                 f"WHERE ({key}) = ({', '.join('?' * len(row))})",
                                 changed(value, rng), *row)

    def survive(self, *damage):
        self.rows(*damage)
        self.attempt("crunch")
        status, findings = self.attempt("verify")
        if status:
            self.assert_no_wrong_answer()
            self.follow(findings.decode())
        else:
            self.pz("crunch", "--retry-failed")
        self.assert_repaired()

    def test_a_job_whose_row_disagrees_with_the_queue_is_not_run_for_ever(self):
        (name,), = self.rows("SELECT description FROM job WHERE state = 'pending' LIMIT 1")
        self.db.write_bytes(self.whole.replace(f"{name}pending".encode(),
                                               f"{name}pendiog".encode()))
        self.refused("crunch", status=4, saying="the queue of jobs is damaged")
        self.assertEqual(self.attempt("verify")[0], 1)

    def test_a_flipped_bit_anywhere_in_the_file(self):
        """SQLite's structure is beyond repair, but no command may crash, hang or mislead."""
        rng = random.Random(2)
        (page,), = self.rows("PRAGMA page_size")
        filled = [at for at, byte in enumerate(self.whole) if byte and (at > page or at % 16 == 0)]
        noticed = 0
        for at in rng.sample(filled, 12 * ROUNDS):
            flipped = bytearray(self.whole)
            flipped[at] ^= 1 << rng.randrange(8)
            self.db.write_bytes(flipped)
            with self.subTest(at=at, byte=flipped[at]):
                noticed += self.attempt("verify")[0] != 0
                for words in (["ingest", self.db, "--db", f"{at}.db"], ["status"],
                              ["report", "-o", "-"], ["crunch"]):
                    self.attempt(*words)
                self.assert_no_wrong_answer()
                self.attempt("drop", "knights", "m=3", "n=3..4", "--results")
                self.attempt("crunch", "--retry-failed")
                (self.dir / f"{at}.db").unlink(missing_ok=True)
        self.assertGreater(noticed, 3 * ROUNDS)
