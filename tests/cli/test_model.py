"""Random histories of two databases, checked against a model of what their inputs should be.

A history's commands follow from its seed; how far its short crunches get does not.
MODEL_SEEDS=5..200 runs more of them.
"""
import os
import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from itertools import product

from harness import Scratch

FIRST, COUNT, SHORT_LIST, LIST = 1, 2, 4, 8
WANTS = {"queens": {"": FIRST | COUNT, "want=first": FIRST},
         "knights": {"": COUNT | SHORT_LIST, "want=count": COUNT, "want=boards": COUNT | LIST}}
SOLUTIONS, STORED_LIST = 1, 3  # among a case's values
STEPS = 25

# Each finds the rows that break a rule.
INVARIANTS = {
    "a case waits on nothing":
        "SELECT id FROM puzzle_case WHERE NOT done "
        "AND coalesce(job_id, 0) NOT IN (SELECT id FROM job WHERE state = 'pending')",
    "nothing waits on a job":
        "SELECT id FROM job WHERE state <> 'done' "
        "AND id NOT IN (SELECT job_id FROM puzzle_case WHERE NOT done)",
    "a unit has outlived its job":
        "SELECT job_id FROM unit WHERE job_id NOT IN (SELECT id FROM job WHERE state = 'pending')",
    "a chunk is of no list":
        "SELECT case_id FROM chunk WHERE case_id NOT IN (SELECT c.id FROM puzzle_case AS c "
        "LEFT JOIN job ON job.id = job_id WHERE stored_bytes NOT NULL "
        "OR NOT done AND kind = 'knights-list')",
    "a half-stored list's chunks and units differ":
        "SELECT id FROM puzzle_case AS c WHERE NOT done AND puzzle = 'knights' "
        "AND solutions NOT NULL AND (SELECT count(*) FROM chunk WHERE case_id = c.id) "
        "<> (SELECT total(units) FROM unit WHERE job_id = c.job_id)",
    "a list's size is wrong":
        "SELECT id FROM puzzle_case WHERE stored_bytes "
        "<> (SELECT total(length(data)) FROM chunk WHERE case_id = id)",
    "a case that no input holds has work to do":
        "SELECT id FROM puzzle_case WHERE NOT done AND id NOT IN (SELECT case_id FROM input_case)",
    "a case wants less than an input does":
        "SELECT id FROM puzzle_case AS c JOIN input_case AS ic ON case_id = id "
        "WHERE ic.wants & ~c.wants",
}
INPUTS = ("SELECT dataset || '/' || name, position, puzzle, m, n, k, board, ic.wants FROM input "
          "JOIN input_case AS ic ON input_id = input.id JOIN puzzle_case AS c ON c.id = case_id")
CASES = ("SELECT puzzle, m, n, k, board, id, first, solutions, distinct_solutions, stored_bytes "
         "FROM puzzle_case")


@dataclass
class Input:
    is_sweep: bool
    ingested: list  # of (case, wants); a case is (puzzle, m, n, k, board)
    dropped: frozenset = frozenset()

    def rows(self):
        return {position: (case, wants) for position, (case, wants) in enumerate(self.ingested, 1)
                if case not in self.dropped}

    def same(self, other):
        return (self.is_sweep, self.ingested) == (other.is_sweep, other.ingested)


@dataclass
class Database:
    path: str
    inputs: dict = field(default_factory=dict)
    known: set = field(default_factory=set)  # of (case, which value)
    ids: dict = field(default_factory=dict)

    def held(self, names=None):
        return {case for name in (self.inputs if names is None else names)
                for case, _ in self.inputs[name].rows().values()}

    def remove(self, cases, sweeps):
        for name in sweeps:
            old = self.inputs.pop(name)
            new = Input(True, old.ingested, old.dropped | cases)
            if new.rows():
                self.inputs[name] = new

    def forget(self, cases):
        self.known = {fact for fact in self.known if fact[0] not in cases}


def max_knights(m, n):
    m, n = sorted([m, n])
    return n if m == 1 else n // 4 * 4 + min(n % 4, 2) * 2 if m == 2 else (m * n + 1) // 2


class Model(Scratch):
    def run_on(self, db, *words, **options):
        self.history.append(" ".join(map(str, [*words, "--db", db.path])))
        return self.pz(*words, "--db", db.path, **options)

    def selector(self):
        """Its words and its cases. The slow ones are there to be left half-finished."""
        rng = self.rng
        low = rng.randrange(1, 5)
        sides = range(low, low + rng.randrange(1, 3))
        if rng.random() < 0.3:
            sizes = rng.choice([sides, sides, [4, 16]])
            return (["queens", "n=" + ",".join(map(str, sizes))],
                    [("queens", 0, n, 0, None) for n in sizes])
        ms, ns, ks = rng.choice([(sides, [3], None), ([3], sides, None), (sides, [3, 4], [0, 3, 4]),
                                 ([7], [8], [6]), ([7], [8], [6]), ([3, 4], [40], [3])])
        return (["knights", *(f"{key}={','.join(map(str, values or ['all']))}"
                              for key, values in zip("mnk", [ms, ns, ks]))],
                [("knights", m, n, k, None) for m, n in product(ms, ns)
                 for k in ks or range(max_knights(m, n) + 1)])

    def load(self, db, new, *words):
        name = f"{self.rng.choice('ab')}/{self.rng.choice('xyz')}"
        replace = ["--replace"] * (self.rng.random() < 0.5)
        clash = name in db.inputs and not db.inputs[name].same(new) and not replace
        self.run_on(db, *words, "--dataset", name[0], "--name", name[2], *replace, status=2 * clash)
        if not clash:
            db.inputs[name] = new

    def sweep(self, db, _):
        words, cases = self.selector()
        want, wants = self.rng.choice(list(WANTS[words[0]].items()))
        if "k=6" in words and self.rng.random() < 0.6:
            want, wants = "want=boards", COUNT | LIST
        if self.rng.random() < 0.5:
            self.load(db, Input(True, [(case, wants) for case in cases]),
                      "sweep", *words, *want.split())
        else:  # under a name that the other database may give it too
            name = "".join(words + [want]).replace("=", "").replace(",", "")
            self.run_on(db, "sweep", *words, *want.split(), "--name", name)
            db.inputs[f"sweeps/{name}"] = Input(True, [(case, wants) for case in cases])

    def ingest(self, db, _):
        rng = self.rng
        puzzle = rng.choice(["tour", "tour", "queens", "knights"])
        if puzzle == "tour":
            boards = rng.choices(self.boards, k=rng.randrange(1, 5))
            text = f"{len(boards)}\n" + "".join(b.replace("/", "\n") + "\n\n" for b in boards)
            rows = [(("tour", 0, 0, 0, board), FIRST) for board in boards]
        elif puzzle == "queens":
            n = rng.choice([4, 5, 16])
            text, rows = f"{n}\n", [(("queens", 0, n, 0, None), FIRST | COUNT)]
        else:
            m, k = rng.randrange(3, 5), rng.randrange(3, 5)
            text, rows = f"{m} 3 {k}\n", [(("knights", m, 3, k, None), COUNT | SHORT_LIST)]
        self.history.append(repr(text))
        self.load(db, Input(False, rows), "ingest", self.write("test.in", text), "--puzzle", puzzle)

    def crunch(self, db, _):
        self.run_on(db, "crunch", "-j", self.rng.choice([1, 2]),
                    "--for", self.rng.choice(["0.01s", "0.02s", "0.04s"]),
                    *["--retry-failed"] * (self.rng.random() < 0.3))

    def drop_inputs(self, db, _):
        if not db.inputs:
            return
        name = self.rng.choice(sorted(db.inputs))
        dataset, whole = name.split("/")[0], self.rng.random() < 0.3
        names = [n for n in db.inputs if n.startswith(dataset + "/")] if whole else [name]
        results = ["--results"] * (self.rng.random() < 0.5)
        self.run_on(db, "drop", *(["--dataset", dataset] if whole else [name]), *results)
        cases = db.held(names)
        for name in names:
            del db.inputs[name]
        if results:
            self.forget_unwanted(db, cases)

    def forget_unwanted(self, db, cases):
        self.gone = cases - db.held()
        db.forget(self.gone)
        db.known -= {(case, STORED_LIST) for case in cases if not self.list_is_wanted(db, case)}

    def list_is_wanted(self, db, case):
        short = int(self.seen.get((case, SOLUTIONS), 0)) <= 1_000_000
        return any(wants & (LIST | SHORT_LIST * short) for held in db.inputs.values()
                   for other, wants in held.rows().values() if other == case)

    def drop_cases(self, db, _):
        words, cases = self.selector()
        if db.ids and self.rng.random() < 0.5:
            case = puzzle, m, n, k, _ = self.rng.choice(sorted(db.ids, key=str))
            words, cases = {"tour": f"tour id={db.ids[case]}", "queens": f"queens n={n}",
                            "knights": f"knights m={m} n={n} k={k}"}[puzzle].split(), [case]
        results = ["--results"] * (self.rng.random() < 0.5)
        self.run_on(db, "drop", *words, *results, status=0 if db.ids.keys() & cases else 2)
        db.remove(set(cases), [name for name, held in db.inputs.items() if held.is_sweep])
        if results:
            self.gone = set(cases) - db.held()
            db.forget(cases)

    def drop_want(self, db, _):
        named = {(puzzle, wants): want for puzzle in WANTS for want, wants in WANTS[puzzle].items()}
        rows = {name: set(held.rows().values())
                for name, held in db.inputs.items() if held.is_sweep}
        choices = {row for held in rows.values() for row in held if named[row[0][0], row[1]]}
        if not choices:
            return
        row = case, wants = self.rng.choice(sorted(choices, key=str))
        puzzle, m, n, k, _ = case
        words = [f"m={m}", f"k={k}"] * (puzzle == "knights") + [f"n={n}", named[puzzle, wants]]
        results = ["--results"] * (self.rng.random() < 0.5)
        self.run_on(db, "drop", puzzle, *words, *results)
        db.remove({case}, [name for name in rows if row in rows[name]])
        if results:
            self.forget_unwanted(db, {case})

    def merge(self, db, other):
        replace = ["--replace"] * (self.rng.random() < 0.7)
        merged, clash = dict(db.inputs), False
        for name, theirs in other.inputs.items():
            ours = merged.get(name, theirs)
            same = ours.same(theirs)
            clash |= not same and not replace
            merged[name] = (Input(ours.is_sweep, ours.ingested, ours.dropped & theirs.dropped)
                            if same else theirs)
        self.run_on(db, "ingest", other.path, *replace, status=2 * clash)
        if not clash:
            db.inputs = merged
            db.known |= other.known

    def check(self, db):
        """Checks the file against the model, and records what has been solved."""
        self.pz("verify", "--db", db.path)
        with closing(sqlite3.connect(self.dir / db.path)) as client:
            for rule, query in INVARIANTS.items():
                self.assertEqual(client.execute(query).fetchall(), [], rule)
            inputs, cases, totals = (client.execute(query).fetchall() for query in [
                INPUTS, CASES, "SELECT m, n, solutions FROM knight_totals"])
        self.assertCountEqual(inputs, [(name, position, *case, wants)
                                       for name, held in db.inputs.items()
                                       for position, (case, wants) in held.rows().items()])
        db.ids = {row[:5]: row[5] for row in cases}
        values = {(row[:5], which): value for row in cases
                  for which, value in enumerate(row[6:]) if value is not None}
        self.assertEqual(db.known - values.keys(), set(), "results were lost")
        self.assertEqual(self.gone & db.ids.keys(), set(), "results were not deleted")
        db.known, self.gone = set(values), set()
        for fact, value in values.items():
            self.assertEqual(value, self.seen.setdefault(fact, value), fact)
        counts = {(m, n): [values.get((("knights", m, n, k, None), SOLUTIONS))
                           for k in range(max_knights(m, n) + 1)]
                  for puzzle, m, n, _, _ in db.ids if puzzle == "knights"}
        self.assertCountEqual(totals, [(*board, sum(map(int, row)))
                                       for board, row in counts.items() if None not in row])

    def step(self, db, other):
        action, = self.rng.choices(
            [self.sweep, self.ingest, self.crunch, self.drop_inputs, self.drop_cases,
             self.drop_want, self.merge], [5, 2, 4, 1, 3, 2, 2])
        if action == self.crunch or self.rng.random() < 0.8:
            action(db, other)
        else:
            self.history.append("the next during a run")
            cruncher = self.start("crunch", "-j", 1, "--for", "0.05s", "--db", db.path)
            action(db, other)
            said = cruncher.communicate()[1]
            self.assertEqual(cruncher.returncode, 0, said)
        self.check(db)

    def finish(self, db):
        self.run_on(db, "crunch")
        self.check(db)
        self.assertEqual(self.rows("SELECT id FROM puzzle_case WHERE NOT done",
                                   db=self.dir / db.path), [])
        for name, held in db.inputs.items():
            cases = [case for case, wants in held.rows().values()]
            if cases[0][0] == "tour":
                text = f"{len(cases)}\n" + "".join(c[4].replace("/", "\n") + "\n\n" for c in cases)
            else:
                text = "puzzle,m,n,k,want\n" + "".join(
                    f"queens,,{n},,{'first' * (wants == FIRST)}\n" if puzzle == "queens"
                    else f"knights,{m},{n},{k},\n"
                    for (puzzle, m, n, k, _), wants in held.rows().values())
            self.assertEqual(self.run_on(db, "query", name, "--limit", 50).out,
                             self.pz("solve", "-", "--limit", 50, stdin=text).out, name)

    def live(self, seed):
        self.rng, self.history, self.gone = random.Random(seed), [], set()
        pair = [Database(f"{seed}-{side}.db") for side in "ab"]
        for db in pair:
            self.run_on(db, "sweep", "queens", "n=1", "--name", "start")
            db.inputs["sweeps/start"] = Input(True, [(("queens", 0, 1, 0, None), FIRST | COUNT)])
            self.check(db)
        for _ in range(STEPS):
            self.step(*(pair if self.rng.random() < 0.6 else reversed(pair)))
        self.finish(pair[0])
        for db in pair:
            (self.dir / db.path).unlink()

    def test_random_histories(self):
        tours = self.pz("generate", "tour", "--count", 6, "--knights", "2..4", "--seed", 1)
        words = tours.out.split()
        self.boards = ["/".join(words[at:at + 8]) for at in range(1, len(words), 8)]
        self.seen = {}
        first, last = map(int, os.environ.get("MODEL_SEEDS", "1..4").split(".."))
        for seed in range(first, last + 1):
            try:
                self.live(seed)
            except AssertionError as fault:
                self.fail("\n".join([f"seed {seed}:", *self.history, str(fault)]))
