"""Knights inputs that are not one bare case a line: captions, and values on several lines."""
from harness import Scratch


class Layouts(Scratch):
    def test_forgiven_but_not_valid(self):
        for text in ["Input: M = 3, N = 4, K = 5", "Input K=5 M=3 N=4", "Test case 12: 3 4 5",
                     "Giri\u015f: M: 3, N: 4, K: 5", "Input:\nM =3, N =4, K =5", "Input:\n3\n4\n5",
                     "3\n4\n5", "3 4\r\n\r\n5", "N = 4\nM = 3\nK = 5", "\n3 4 5", "3 4 5\n"]:
            with self.subTest(text):
                self.write("a.in", text + "\n")
                self.assertEqual(self.pz("solve", "a.in", "--format", "input").out, "3 4 5\n")
                self.refused("check", "a.in", saying="a.in:")
        self.assertEqual(self.pz("solve", "-", "--format", "input",
                                 stdin="Case 1: 3 4 5\nCase 2:\n2 2 1\n").out, "3 4 5\n2 2 1\n")
        self.refused("check", self.write("a.in", "3 4 5\n\n2 2 1\n"), saying="extra empty line")

    def test_no_case_takes_a_value_from_the_next(self):
        for text, words in [("3 3\n4 4\n5 5", "a.in:1:4: K is missing"),
                            ("3 3\n4 4 2", "a.in:1:4: K is missing"),
                            ("4\n5\n6\n7\n8\n9", "a queens input is one number"),
                            ("3 4 5\nOutput:", "the file ends within a case"),
                            ("3\n-4\n5", "a.in:2:1: N is -4")]:
            with self.subTest(text):
                self.refused("solve", self.write("a.in", text + "\n"), saying=words)
