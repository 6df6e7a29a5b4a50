-- The public views: the contract. docs/sql.md defines every column. They use nothing that the
-- stock sqlite3 shell or Python lacks. CAST AS NUMERIC gives an INTEGER if the count fits one, and
-- else a REAL.
--
-- The largest views read their job by a subquery. With a join in it, a view on the right of a
-- LEFT JOIN would be read whole for each row on the left. Where SQLite copies it all the same,
-- likely() warns it that the knights are worth an index.

CREATE VIEW queens AS
SELECT c.n,
       CASE WHEN c.done THEN 'done'
            WHEN (SELECT j.state FROM job AS j WHERE j.id = c.job_id) = 'failed' THEN 'failed'
            ELSE 'pending' END AS state,
       c.first,
       CAST(c.solutions AS NUMERIC) AS solutions,
       c.solutions AS solutions_exact,
       CAST(c.distinct_solutions AS NUMERIC) AS distinct_solutions,
       c.distinct_solutions AS distinct_exact,
       (SELECT j.seconds FROM job AS j WHERE j.id = c.count_job_id) AS seconds,
       c.job_id
FROM puzzle_case AS c
WHERE c.puzzle = 'queens' AND c.m = 0 AND c.board IS NULL;

CREATE VIEW queen_symmetries AS
SELECT n, half_turn, quarter_turn
FROM puzzle_case
WHERE puzzle = 'queens' AND m = 0 AND board IS NULL AND solutions NOT NULL;

CREATE VIEW knights AS
SELECT c.m, c.n, c.k,
       CASE WHEN c.done THEN 'done'
            WHEN (SELECT j.state FROM job AS j WHERE j.id = c.job_id) = 'failed' THEN 'failed'
            ELSE 'pending' END AS state,
       CAST(c.solutions AS NUMERIC) AS solutions,
       c.solutions AS solutions_exact,
       CASE WHEN c.stored_bytes IS NOT NULL THEN CAST(c.solutions AS INTEGER) END AS stored_boards,
       c.stored_bytes,
       c.job_id
FROM puzzle_case AS c
WHERE likely(c.puzzle = 'knights') AND c.board IS NULL AND likely(c.k >= 0);

-- The second branch is for k=any. As in input_cases, it leaves k a plain column in the first.
CREATE VIEW knight_distinct AS
SELECT c.m, c.n, c.k,
       CASE WHEN c.done THEN 'done' WHEN j.state = 'failed' THEN 'failed' ELSE 'pending' END AS state,
       CAST(c.distinct_solutions AS NUMERIC) AS distinct_solutions,
       c.distinct_solutions AS distinct_exact
FROM (SELECT m, n, k, done, job_id, wants_distinct, distinct_solutions
      FROM puzzle_case WHERE puzzle = 'knights' AND board IS NULL AND k >= 0
      UNION ALL
      SELECT m, n, CAST(NULL AS INTEGER), done, job_id, wants_distinct, distinct_solutions
      FROM puzzle_case WHERE puzzle = 'knights' AND board IS NULL AND k = -1) AS c
LEFT JOIN job AS j ON j.id = c.job_id
WHERE c.wants_distinct OR c.distinct_solutions NOT NULL;

CREATE VIEW knight_totals AS
SELECT m, n, max_knights, CAST(solutions AS NUMERIC) AS solutions, solutions AS solutions_exact
FROM board_total;

-- Row n has the counts from k = 0 to the board's maximum: 1, 2 and 5 entries for n = 0, 1 and 2,
-- and from there on (n * n + 1) / 2 + 1. The position is the sum of the rows above, plus k.
CREATE VIEW knight_triangle AS
SELECT n + ((n - 1) * n * (2 * n - 1) / 6 + n / 2) / 2 + 2 * (n > 2) + k AS position,
       n, k, solutions AS solutions_exact
FROM puzzle_case
WHERE puzzle = 'knights' AND board IS NULL AND m = n AND k >= 0 AND solutions <> '0';
CREATE INDEX case_by_position ON puzzle_case
    (n + ((n - 1) * n * (2 * n - 1) / 6 + n / 2) / 2 + 2 * (n > 2) + k)
    WHERE puzzle = 'knights' AND m = n;

CREATE VIEW tours AS
SELECT c.id,
       CASE WHEN c.done THEN 'done'
            WHEN (SELECT j.state FROM job AS j WHERE j.id = c.job_id) = 'failed' THEN 'failed'
            ELSE 'pending' END AS state,
       c.board,
       length(c.board) - length(replace(c.board, 'N', '')) AS knights,
       length(c.board) - length(replace(c.board, 'P', '')) AS pawns,
       c.first <> 'impossible' AS possible,
       length(nullif(c.first, 'impossible')) / 2 - 1 AS moves,
       nullif(c.first, 'impossible') AS path
FROM puzzle_case AS c
WHERE c.puzzle = 'tour';

-- A branch for each puzzle makes tour_id, m, n and k plain columns, which an index can find. SQLite
-- merges the branches into a join only if they agree on each column's type, hence the casts.
-- likely() warns it that the knights may be too many to start from.
CREATE VIEW input_cases AS
SELECT i.dataset, i.name, ic.position, c.puzzle,
       CASE WHEN c.done THEN 'done' WHEN j.state = 'failed' THEN 'failed' ELSE 'pending' END AS state,
       c.tour_id, c.m, c.n, c.k
FROM input AS i
JOIN input_case AS ic ON ic.input_id = i.id
JOIN (SELECT id, puzzle, done, job_id, id AS tour_id, CAST(NULL AS INTEGER) AS m,
             CAST(NULL AS INTEGER) AS n, CAST(NULL AS INTEGER) AS k
      FROM puzzle_case WHERE puzzle = 'tour'
      UNION ALL
      SELECT id, puzzle, done, job_id, CAST(NULL AS INTEGER), CAST(NULL AS INTEGER), n, CAST(NULL AS INTEGER)
      FROM puzzle_case WHERE puzzle = 'queens' AND m = 0 AND board IS NULL
      UNION ALL
      SELECT id, puzzle, done, job_id, CAST(NULL AS INTEGER), m, n, k
      FROM puzzle_case WHERE likely(puzzle = 'knights') AND board IS NULL AND likely(k >= 0)
      UNION ALL
      SELECT id, puzzle, done, job_id, CAST(NULL AS INTEGER), m, n, CAST(NULL AS INTEGER)
      FROM puzzle_case WHERE likely(puzzle = 'knights') AND board IS NULL AND k = -1) AS c ON c.id = ic.case_id
LEFT JOIN job AS j ON j.id = c.job_id;

-- One row a case, for the first thing that differs: a board, the first answer, the count.
CREATE VIEW mismatches AS
SELECT i.dataset, i.name, ic.position, c.puzzle,
       CASE WHEN ic.wrong_board IS NOT NULL THEN ic.wrong_board
            WHEN ic.expected_first <> c.first THEN ic.expected_first
            ELSE ic.expected_solutions END AS expected,
       CASE WHEN ic.wrong_board IS NOT NULL THEN ic.right_board
            WHEN ic.expected_first <> c.first THEN c.first
            ELSE c.solutions END AS actual
FROM input AS i
CROSS JOIN input_case AS ic ON ic.input_id = i.id
CROSS JOIN puzzle_case AS c ON c.id = ic.case_id
WHERE i.answer_digest <> 0
  AND (ic.wrong_board IS NOT NULL AND c.solutions IS NOT NULL
       OR ic.expected_first <> c.first
       OR ic.expected_solutions <> c.solutions);

-- Without the jobs that are kept only for their saved units.
CREATE VIEW jobs AS
SELECT id, puzzle, description, state, progress, seconds, finished_at, error, version, kernel, host
FROM job
WHERE state <> 'pending' OR priority NOT NULL;

-- Whole lists only.
CREATE VIEW knight_chunks AS
SELECT c.m, c.n, c.k, chunk.first_board, chunk.boards, chunk.encoding, chunk.data
FROM puzzle_case AS c
JOIN chunk ON chunk.case_id = c.id
WHERE c.puzzle = 'knights' AND c.board IS NULL AND c.stored_bytes IS NOT NULL;

-- Each stored count with the job that counted it. The branches are as in input_cases.
CREATE VIEW provenance AS
SELECT c.puzzle, c.m, c.n, c.k, c.count_job_id AS job_id,
       j.seconds, j.finished_at, j.version, j.kernel, j.host
FROM (SELECT puzzle, CAST(NULL AS INTEGER) AS m, n, CAST(NULL AS INTEGER) AS k, count_job_id
      FROM puzzle_case WHERE puzzle = 'queens' AND m = 0 AND board IS NULL AND solutions NOT NULL
      UNION ALL
      SELECT puzzle, m, n, k, count_job_id
      FROM puzzle_case WHERE puzzle = 'knights' AND board IS NULL AND k >= 0 AND solutions NOT NULL
      UNION ALL
      SELECT puzzle, m, n, CAST(NULL AS INTEGER), count_job_id
      FROM puzzle_case WHERE puzzle = 'knights' AND board IS NULL AND k = -1 AND solutions NOT NULL) AS c
LEFT JOIN job AS j ON j.id = c.count_job_id;

CREATE VIEW checks AS
SELECT c.puzzle,
       CASE WHEN c.puzzle = 'knights' THEN c.m END AS m,
       CASE WHEN c.board IS NULL THEN c.n END AS n,
       CASE WHEN c.puzzle = 'knights' AND c.k >= 0 THEN c.k END AS k,
       p.method, p.checked_at, p.version, p.host
FROM passed_check AS p
JOIN puzzle_case AS c ON c.id = p.case_id;
