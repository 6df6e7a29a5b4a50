-- Format 3. schema/ explains every table and view. A reader that cannot migrate its file sees the
-- changed tables through temporary views instead: see src/store/migrations.c.

ALTER TABLE job ADD COLUMN priority REAL;
ALTER TABLE job ADD COLUMN memory_limit INTEGER;
ALTER TABLE job ADD COLUMN estimated_for TEXT;
ALTER TABLE job ADD COLUMN unit_count INTEGER;
ALTER TABLE job ADD COLUMN table_memory INTEGER;
ALTER TABLE job ADD COLUMN unit_memory INTEGER;
ALTER TABLE job ADD COLUMN job_bytes INTEGER;
ALTER TABLE job ADD COLUMN case_bytes INTEGER;
ALTER TABLE job ADD COLUMN serial INTEGER;
DROP INDEX IF EXISTS job_by_priority;
UPDATE job SET priority = estimate + 60 * (kind = 'knights-list') WHERE state <> 'done';
CREATE INDEX job_by_priority ON job (state, priority);
CREATE INDEX job_by_kind ON job (kind, subject) WHERE reach > 0 OR total NOT NULL;

CREATE TABLE dropped_result (
    job_id    INTEGER NOT NULL REFERENCES job ON DELETE CASCADE,
    case_hash INTEGER NOT NULL,
    PRIMARY KEY (job_id, case_hash)
) STRICT, WITHOUT ROWID;

DROP VIEW IF EXISTS jobs;
CREATE VIEW jobs AS
SELECT id, puzzle, description, state, progress, seconds, finished_at, error, version, kernel, host
FROM job
WHERE state <> 'pending' OR priority NOT NULL;

CREATE TABLE passed_check (
    case_id    INTEGER NOT NULL REFERENCES puzzle_case ON DELETE CASCADE,
    want       INTEGER NOT NULL,
    method     TEXT    NOT NULL,
    checked_at TEXT    NOT NULL,
    version    TEXT    NOT NULL,
    host       TEXT    NOT NULL,
    checksum   INTEGER NOT NULL,
    PRIMARY KEY (case_id, want, method)
) STRICT, WITHOUT ROWID;

CREATE VIEW checks AS
SELECT c.puzzle,
       CASE WHEN c.puzzle = 'knights' THEN c.m END AS m,
       CASE WHEN c.board IS NULL THEN c.n END AS n,
       CASE WHEN c.puzzle = 'knights' AND c.k >= 0 THEN c.k END AS k,
       p.method, p.checked_at, p.version, p.host
FROM passed_check AS p
JOIN puzzle_case AS c ON c.id = p.case_id;

ALTER TABLE puzzle_case ADD COLUMN wants_distinct INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzle_case ADD COLUMN half_turn INTEGER;
ALTER TABLE puzzle_case ADD COLUMN quarter_turn INTEGER;
UPDATE puzzle_case
SET half_turn = fixed_by_turn(puzzle, n, solutions, distinct_solutions, 0),
    quarter_turn = fixed_by_turn(puzzle, n, solutions, distinct_solutions, 1)
WHERE puzzle = 'queens' AND board IS NULL;

DROP VIEW IF EXISTS queen_symmetries;
CREATE VIEW queen_symmetries AS
SELECT n, half_turn, quarter_turn
FROM puzzle_case
WHERE puzzle = 'queens' AND m = 0 AND board IS NULL AND solutions NOT NULL;

DROP VIEW IF EXISTS knights;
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

DROP VIEW IF EXISTS queens;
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

DROP VIEW IF EXISTS tours;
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

DROP VIEW IF EXISTS knight_distinct;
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

DROP VIEW IF EXISTS knight_triangle;
CREATE VIEW knight_triangle AS
SELECT n + ((n - 1) * n * (2 * n - 1) / 6 + n / 2) / 2 + 2 * (n > 2) + k AS position,
       n, k, solutions AS solutions_exact
FROM puzzle_case
WHERE puzzle = 'knights' AND board IS NULL AND m = n AND k >= 0 AND solutions <> '0';

DROP VIEW IF EXISTS input_cases;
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

DROP VIEW IF EXISTS provenance;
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
