"""The command line itself: help, options and slips."""
import re

from harness import ROOT, Scratch


class Usage(Scratch):
    def commands(self):
        listing = self.pz("--help").out.split("Commands:\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in listing.splitlines()]

    def test_every_help_starts_with_examples_and_fits_a_terminal(self):
        self.assertEqual(len(self.commands()), 16)
        for command in self.commands():
            text = self.pz(command, "--help").out
            self.assertTrue(text.startswith("Examples:\n  puzzledb "), command)
            self.assertIn(f"Usage: puzzledb {command} ", text)
            self.assertEqual(self.pz("help", command).out, text)
            self.assertEqual(self.pz("--help", command).out, text)
            prose = [line for line in text.splitlines() if not line.startswith("  puzzledb")]
            self.assertLessEqual(max(map(len, prose)), 80, command)

    def test_the_manual_lists_just_the_options_that_there_are(self):
        rows = (ROOT / "docs/commands.md").read_text().splitlines()
        for command in self.commands():
            row, = (row for row in rows if re.match(rf"\| `{command}[ `]", row))
            offered = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", self.pz(command, "--help").out)
            self.assertCountEqual(re.findall(r"`(--[\w-]+)`", row) + ["--db", "--quiet", "--help"],
                                  offered, command)

    def test_no_command_shows_the_help_as_an_error(self):
        self.refused(saying="Commands:")

    def test_slips_get_a_suggestion(self):
        self.refused("crnch", saying="did you mean 'crunch'?")
        self.refused("import", "judge", saying="did you mean 'ingest'?")
        self.refused("crunch", "--untill", "07:00", saying="did you mean '--until'?")
        self.refused("solve", "queens", "n=4", "--format", "cuont", saying="did you mean 'count'?")
        self.refused("solve", "quens", "n=4", saying="did you mean 'queens'?")

    def test_options_must_be_whole_and_have_their_values(self):
        self.refused("solve", "queens", "n=4", "--form", "count", saying="unknown option '--form'")
        self.refused("--zzz", "status", saying="unknown option '--zzz' before the command")
        self.refused("solve", "queens", "n=4", "-x", saying="unknown option '-x'")
        self.refused("solve", "queens", "n=4", "--format", saying="--format needs a value")
        self.refused("solve", "queens", "n=4", "--quiet=yes", saying="--quiet takes no value")
        self.refused("solve", "queens", "n=4", "-j", "0", saying="expected 1 to")
        self.refused("status", "now", saying="unexpected 'now'")
        self.refused("export", "judge", saying="usage: puzzledb export DATASET DEST")

    def test_common_options_may_stand_anywhere(self):
        self.assertEqual(self.pz("--quiet", "--db=a.db", "sweep", "queens", "n=4").err, "")
        self.assertEqual(self.pz("sweep", "queens", "--db", "a.db", "n=5", "-q").err, "")
        self.assertIn("Next: puzzledb crunch --db a.db", self.pz("sweep", "queens", "n=6",
                                                                 "--db", "a.db").err)
        self.assertEqual(self.rows("SELECT count(*) FROM queens", db=self.dir / "a.db"), [(3,)])

    def test_two_dashes_end_the_options(self):
        self.write("--odd.in", "4\n")
        self.assertEqual(self.pz("solve", "--", "--odd.in").out, "2 4 1 3\n2\n")

    def test_a_query_may_start_with_a_comment(self):
        self.pz("sweep", "queens", "n=4")
        for comment in "-- the sizes", "--n = size":
            self.assertEqual(self.csv("sql", f"{comment}\nSELECT n FROM queens"), [{"n": "4"}])

    def test_the_version_names_the_kernel(self):
        self.assertRegex(self.pz("--version").out, r"^puzzledb \d+\.\d+\.\d+ \(kernel \w+,")
        self.assertIn("kernel scalar", self.pz("--version", env={"PUZZLEDB_ISA": "scalar"}).out)
        self.refused("--version", env={"PUZZLEDB_ISA": "mmx"}, saying="PUZZLEDB_ISA is 'mmx'")

    def test_a_users_word_cannot_steer_the_terminal(self):
        self.assertIsNone(re.search("[\x1b\a]", self.pz("\x1b]0;x\a", status=2).err))

    def test_lost_output_is_a_failure(self):
        with open("/dev/full", "wb") as full:
            child = self.start("--help", stdout=full)
            self.assertIn(b"cannot write the output", child.communicate()[1])
        self.assertEqual(child.returncode, 4)
