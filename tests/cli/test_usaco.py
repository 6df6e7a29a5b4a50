"""USACO's style of queens answer: the first three solutions, then the count."""
import itertools

from harness import Scratch

SIX = ["2 4 6 1 3 5", "3 6 2 5 1 4", "4 1 5 2 6 3", "5 3 1 6 4 2"]


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


def usaco_answer(n):
    """By brute force over the permutations, which come in order."""
    solutions = [" ".join(map(str, columns)) for columns in itertools.permutations(range(1, n + 1))
                 if len({c + r for r, c in enumerate(columns)}) == n
                 and len({c - r for r, c in enumerate(columns)}) == n]
    return lines(*solutions[:3], len(solutions))


class Usaco(Scratch):
    def test_solve_and_query_write_it_and_check_accepts_it(self):
        answers = [usaco_answer(n) for n in range(9)]
        self.pz("sweep", "queens n=0..8")
        self.pz("crunch")
        for command in "solve", "query":
            self.assertEqual(self.pz(command, "queens n=0..8", "--style", "usaco").out,
                             "".join(answers))
        self.assertEqual(self.pz("solve", "queens n=6 want=first", "--style", "usaco").out,
                         lines(*SIX[:3]))
        for n, answer in enumerate(answers):
            self.pz("check", self.write("1.in", f"{n}\n"), self.write("1.out", answer))

    def test_each_fault_is_explained(self):
        self.write("1.in", "6\n")
        for output, words in [
            (lines(*SIX[1:], 4), "legal, but not the first in order"),
            (lines(SIX[0], SIX[0], SIX[1], 4), f"the second in order is '{SIX[1]}'"),
            (lines(SIX[0], SIX[1], SIX[3], 4), f"the third in order is '{SIX[2]}'"),
            (lines(SIX[0], SIX[1], "1 2 3 4 5 6", 4), "third solution is wrong: the queens of"),
            (lines(SIX[0], "3 6 2", SIX[2], 4), "second solution is wrong: the solution places 3"),
            (lines(*SIX[:3], 5), "the number of solutions is 4, not 5"),
            (lines(*SIX[:3]), "the answer ends early; expected the number of solutions"),
            (lines(*SIX[:2], 4), "1.out:3: found the count after two solutions"),
            (lines(*SIX, 4), "1.out:4: found 6 numbers"),
        ]:
            with self.subTest(words):
                done = self.pz("check", "1.in", self.write("1.out", output), status=1)
                self.assertIn(words, done.out + done.err)

    def test_every_line_of_an_expected_answer_is_compared(self):
        for name, answer in enumerate([
            lines(*SIX[:3], 4).replace("\n", " \r\n"), lines(*SIX[1:], 4),
            lines(SIX[0], SIX[2], SIX[3], 4), lines(SIX[0], SIX[1], SIX[3], 4), lines(*SIX[:3], 5),
        ]):
            self.write(f"usaco/{name}.in", "6\n")
            self.write(f"usaco/{name}.out", answer)
        self.pz("ingest", "usaco")
        self.pz("crunch")
        self.assertEqual(self.rows("SELECT name, expected, actual FROM mismatches ORDER BY 1"),
                         [("1.in", SIX[1], SIX[0]), ("2.in", SIX[2], SIX[1]),
                          ("3.in", SIX[3], SIX[2]), ("4.in", "5", "4")])

    def test_an_answer_file_in_the_other_style_is_another_answer(self):
        self.write("usaco/1.in", "6\n")
        self.write("usaco/1.out", lines(SIX[0], 4))
        self.pz("ingest", "usaco")
        self.write("usaco/1.out", lines(*SIX[:3], 4))
        self.refused("ingest", "usaco", saying="other expected answers")
