"""The traveling queen: its judge formats, verdicts, pictures and generated inputs."""
import json
import xml.etree.ElementTree as ElementTree

from harness import ROOT, Scratch

JUDGE = ROOT / "datasets/judge/tour"
SAMPLE = (JUDGE / "sample.in").read_text()
ANSWER = "Scenario #1:\nh8h2e5d4b2\n\nScenario #2:\nimpossible\n\n"
SVG = "{http://www.w3.org/2000/svg}"


def with_line(number, text):
    """The sample with one line replaced, or removed if the text is None."""
    lines = SAMPLE.split("\n")
    lines[number - 1:number] = [] if text is None else [text]
    return "\n".join(lines)


def one_board(rows):
    return "1\n" + "\n".join((rows.split("/") + ["........"] * 8)[:8]) + "\n\n"


def boards_of(text):
    return text.split("\n", 1)[1].strip().split("\n\n")


class Answers(Scratch):
    def test_judge_set_is_valid_and_answered(self):
        inputs = sorted(JUDGE.glob("*.in"))
        self.assertEqual(len(inputs), 8)
        for path in inputs:
            with self.subTest(path.name):
                self.pz("check", path)
                for isa in "", "scalar":
                    self.assertEqual(self.pz("solve", path, env={"PUZZLEDB_ISA": isa}).stdout,
                                     path.with_suffix(".ans").read_bytes())

    def test_formats(self):
        def solve(*options):
            return self.pz("solve", "-", *options, stdin=SAMPLE).out
        self.assertEqual(solve(), ANSWER)
        self.assertEqual(solve("--lang", "az"), ANSWER.replace("Scenario", "Ssenari"))
        self.assertEqual(solve("--format", "count"), "4\nimpossible\n")
        first, second = (board.replace("\n", "/") for board in boards_of(SAMPLE))
        common = dict(id=None, state="done", knights=2)
        self.assertEqual(json.loads(solve("--format", "json")), [
            dict(common, board=first, pawns=6, possible=1, moves=4, path="h8h2e5d4b2"),
            dict(common, board=second, pawns=5, possible=0, moves=None, path=None)])

    def test_many_batches_through_a_database(self):
        generated = self.pz("generate", "tour", "--count", 2500, "--knights", "0..20")
        self.write("many.in", generated.out)
        self.pz("ingest", "many.in")
        self.pz("crunch")
        self.assertEqual(self.pz("query", "many.in").out, self.pz("solve", "many.in").out)
        self.assertEqual(self.csv("query", "many.in"), self.csv("sql", (
            "SELECT t.* FROM input_cases JOIN tours AS t ON t.id = tour_id ORDER BY position")))


class Reading(Scratch):
    def test_forgiven_but_not_valid(self):
        for text, place, words in [
            (with_line(10, None), "a.in:10", "no empty line after a board"),
            (SAMPLE[:-2], "a.in:18", "no newline at the end"),
            (with_line(10, "\n\n"), "a.in:11", "an extra empty line"),
            (with_line(1, "2\n"), "a.in:2", "an extra empty line"),
            ("\n" + SAMPLE, "a.in:2", "an empty line before the number"),
            (" " + SAMPLE, "a.in:1", "a space or zero before the number"),
            (SAMPLE.lower(), "a.in:2", "a lower-case piece"),
            (with_line(4, ". . . P N P . ."), "a.in:4", "a space within a row"),
            (with_line(4, "\t.\t.\t.\tP\u00a0NP.."), "a.in:4", ""),
        ]:
            with self.subTest(place=place, words=words):
                self.write("a.in", text)
                self.assertEqual(self.pz("solve", "a.in").out, ANSWER)
                self.refused("check", "a.in", saying=[place, words])

    def test_refused_with_place_and_cause(self):
        for text, place, words in [
            (with_line(4, "...PNP.Q"), "4:8", "board 1 has a second queen, on h6"),
            (with_line(2, "q . . . . . . Q"), "2:15", "a second queen, on h8"),
            (with_line(12, "..P..B.."), "12:6", "board 2 has a second bishop, on f7"),
            (with_line(8, "........"), "9", "board 1, which ends here, has no bishop"),
            (with_line(16, ".N......"), "18", "board 2, which ends here, has no queen"),
            (with_line(3, "...P.P."), "3:8", "has 7 squares; expected 8"),
            (with_line(3, "...P.P..."), "3:9", "more than 8 squares"),
            (with_line(3, "...P.X.."), "3:6", "found 'X' in board 1; expected Q, B, N, P or '.'"),
            (with_line(3, "...P.K.."), "3:6", "a knight is N"),
            (with_line(3, "\u2026P.P.."), "3:1", "joined three dots"),
            (with_line(6, None), "9", "an empty line after 7 rows of board 1"),
            (with_line(9, "........\n........"), "11", "an empty line after 9 rows;"),
            (SAMPLE[:-19], "16", "the file ends after 6 rows of board 2"),
            (with_line(1, "3"), "19", "ends after 2 boards, but its first line announces 3"),
            (with_line(1, "1"), "11:1", "more rows after the 1 board"),
            (SAMPLE + "the end\n", "20:1", "found 'the end' after the last board"),
            (with_line(1, None), "1:1", "expected the number of boards on a line above"),
            (with_line(1, "-2"), "1:1", "found '-2'; expected the number of boards"),
            (with_line(1, "0"), "1:1", "announces 0 boards"),
            (with_line(1, "2000000000"), "1:1", "the limit is 10,000,000"),
            (with_line(1, "9" * 30), "1:1", "the limit is 10,000,000"),
            (one_board("QB....../NNNNNNNN/NNNNNNNN/NN.NNNN."), "5:6",
             "21 knights with the one on f5; the limit is 20"),
        ]:
            with self.subTest(words):
                self.write("a.in", text)
                self.refused("ingest", "a.in", saying=[f"a.in:{place}: ", words])

    def test_beyond_the_judge_is_solved_but_not_valid(self):
        for rows, words in [("QB....../N.......", "fewer than 2 knights"),
                            ("QB....../......../NNNNNNN./......../NNNNNNNN", "more than 14")]:
            self.write("a.in", one_board(rows))
            self.assertIn("\na8", self.pz("solve", "a.in").out)
            self.refused("check", "a.in", saying=words)


class Verdicts(Scratch):
    def verdict(self, output, status=1):
        done = self.pz("check", JUDGE / "sample.in", self.write("a.out", output), status=status)
        return done.out + done.err

    def test_both_languages_are_accepted(self):
        self.verdict(ANSWER, 0)
        self.verdict(ANSWER.replace("Scenario", "Ssenari").replace("\n\n", " \r\n"), 0)

    def test_each_fault_is_explained(self):
        for path, words in [
            ("h2e5d4b2", "starts on h2; expected the queen's own square, h8"),
            ("h8h8", "move 1, from h8 to h8, is illegal: the queen stays where she is"),
            ("h8h2f3", "move 2, from h2 to f3, is illegal: those squares share no rank"),
            ("h8e5d4b2", "move 1, from h8 to e5, is illegal: the pawn on f6 blocks it"),
            ("h8e8e5", "the knight on e6 blocks it"),
            ("h8h2c2", "the bishop on c2 stands there"),
            ("h8h2d2", "the knight on c5 is never visited: the queen never stops beside it"),
            ("h8h4a4b3", "the knight on c5 is never visited: the queen passes it"),
            ("h8h2e5d4", "ends on d4, which is not beside the bishop on c2"),
            ("h8h1h2e5d4b2b1", "legal but 2 moves too long: it takes 6, and h8h2e5d4b2 takes 4"),
            ("h8h2e5d4d1", "not the first in order: move 4 goes to d1, and h8h2e5d4b2 goes to b2"),
            ("impossible", "the queen can reach every knight and the bishop: h8h2e5d4b2"),
            ("Impossible", "expected 'impossible', spelled exactly so"),
            ("h8 h2", "found ' h2' at character 3"),
            ("h8h9", "found 'h9' at character 3"),
        ]:
            with self.subTest(path):
                self.assertIn(words, self.verdict(ANSWER.replace("h8h2e5d4b2", path)))
        self.assertIn("'impossible', since the queen cannot get beside the bishop on a8",
                      self.verdict(ANSWER.replace("impossible", "f3")))

    def test_layout_faults(self):
        for output, words in [
            (ANSWER.replace("#2", "#3"), ":4:11: found 'Scenario #3:'; expected 'Scenario #2:'"),
            (ANSWER.replace(":\n", ": "), "expected 'Scenario #1:' on a line of its own"),
            (ANSWER.replace("h8h2e5d4b2", ""), "scenario 1 has no answer"),
            (ANSWER.split("\n\n")[0], "ends before the answer to scenario 2"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.verdict(output))


class Pictures(Scratch):
    RETURNING = one_board("N.....QB/PPPPPPPP")

    def test_terminal_numbers_the_stops(self):
        lines = self.pz("solve", "-", "--format", "board", stdin=self.RETURNING).out.splitlines()
        self.assertEqual(lines[:3] + lines[-1:], ["Scenario #1: g8b8g8, 2 moves",
                                                  " 8    N   1   .   .   .   . Q,2   B",
                                                  " 7    P   P   P   P   P   P   P   P",
                                                  "      a   b   c   d   e   f   g   h"])
        self.assertIn("#2: impossible, the queen cannot get beside the bishop on a8\n",
                      self.pz("solve", "-", "--format", "board", stdin=SAMPLE).out)

    def test_svg_has_each_piece_arrow_and_stop(self):
        svg = ElementTree.fromstring(
            self.pz("solve", "-", "--format", "svg", stdin=self.RETURNING).out)
        placed = [path.get("transform") for path in svg.iter(SVG + "path") if path.get("transform")]
        self.assertEqual(len(placed), 11 + 2)
        self.assertEqual(placed[-2:],
                         ["translate(340 52) rotate(180)", "translate(100 52) rotate(0)"])
        self.assertEqual([text.text for text in svg.iter(SVG + "text") if text.get("font-weight")],
                         ["1", "2"])
        self.assertEqual([element for element in svg.iter() if element.get("id")], [])


class Generating(Scratch):
    def test_a_seed_gives_the_same_bytes_everywhere(self):
        def generate(seed):
            return self.pz("generate", "tour", "--count", 100, "--seed", seed).stdout
        self.assertEqual(generate(1), (JUDGE / "random.in").read_bytes())
        self.assertNotEqual(generate(2), generate(1))

    def test_every_number_asked_for_and_no_other(self):
        boards = boards_of(self.pz("generate", "tour", "--count", 200, "--knights", "0,18-20",
                                   "--pawns", "41..42").out)
        self.assertEqual(len(boards), 200)
        for letter, numbers in ("N", {0, 18, 19, 20}), ("P", {41, 42}), ("Q", {1}), ("B", {1}):
            self.assertEqual({board.count(letter) for board in boards}, numbers)

    def generate(self, options, **how):
        return self.pz("generate", "tour", *options.split(), **how).out

    def moves(self, text):
        return self.pz("solve", "-", "--format", "count", stdin=text).out.split()

    def test_possible_boards_all_have_a_tour(self):
        options = "--count 100 --knights 14 --pawns 15,25"
        self.assertIn("impossible", self.moves(self.generate(options)))
        text = self.generate(options + " --possible")
        self.assertNotIn("impossible", self.moves(text))
        self.assertEqual({(board.count("N"), board.count("P")) for board in boards_of(text)},
                         {(14, 15), (14, 25)})

    def test_searches_give_the_same_boards_on_every_kernel(self):
        """These were found with the AVX2 kernel."""
        hardest = boards_of((JUDGE / "hard-moves.in").read_text())[0].replace("\n", "/")
        for options, rows in [
            ("--hard moves", hardest),
            ("--hard states --knights 8",
             "..NPN.../...NPP../...PNP../......Q./......../.PN...../..PP...B/.NN....N"),
            ("--possible --knights 14 --pawns 40",
             "PPPPNPPP/PPPPN.PP/P.PPBP.P/PPPNPQNN/PPNN.NNP/PNN..NPP/PP.PPNPP/PNP.PPPP"),
        ]:
            self.assertEqual(self.generate(options + " --count 1", env={"PUZZLEDB_ISA": "scalar"}),
                             one_board(rows))

    def test_hard_boards_keep_to_the_numbers_asked_for(self):
        for goal in "moves", "states":
            text = self.generate(f"--hard {goal} --count 1 --knights 3 --pawns 7..8")
            self.assertNotIn("impossible", self.moves(text))
            self.assertIn((text.count("N"), text.count("P")), [(3, 7), (3, 8)])

    def test_an_output_file_is_whole_or_untouched(self):
        self.assertEqual(self.generate("-o a.in"), "")
        self.refused("generate", "tour", "--possible", "--knights", 14, "--pawns", "0,48", "-o",
                     "a.in", saying="found no board with 14 knights and 48 pawns that has a tour")
        self.assertEqual((self.dir / "a.in").read_text(), self.generate(""))
        self.refused("generate", "tour", "--count", 1000, "-o", "/dev/full", status=4,
                     saying="No space left")
        self.pz("ingest", "a.in")
        self.refused("generate", "tour", "-o", self.db, saying="is a database")

    def test_refusals(self):
        for words, saying in [
            ("tour --knights 2..21", "--knights '2..21': the limit is 20"),
            ("tour --knights 9..3", "--knights '9..3'"),
            ("tour --pawns all", "expected a number"),
            ("tour --pawns 49", "14 knights and 49 pawns do not fit"),
            ("tour --hard long", "expected moves or states"),
            ("tour --count 0", "--count"),
            ("tour --count 10000001", "--count"),
            ("queens", "queens has no random cases"),
            ("tuor", "did you mean 'tour'"),
        ]:
            with self.subTest(words):
                self.refused("generate", *words.split(), saying=saying)
