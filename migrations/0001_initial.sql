-- Format 1. schema/ explains every table and view.

CREATE TABLE job (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle       TEXT    NOT NULL,
    kind         TEXT    NOT NULL,
    reach        INTEGER NOT NULL,
    digest       INTEGER NOT NULL,
    description  TEXT    NOT NULL,
    state        TEXT    NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'done', 'failed')),
    estimate     REAL    NOT NULL,
    progress     REAL    NOT NULL DEFAULT 0,
    seconds      REAL    NOT NULL DEFAULT 0,
    finished_at  TEXT,
    error        TEXT,
    version      TEXT,
    kernel       TEXT,
    host         TEXT,
    kind_version INTEGER,
    checksum     INTEGER NOT NULL,
    total        BLOB,
    subject      BLOB    NOT NULL
) STRICT;
CREATE INDEX job_by_digest ON job (digest, reach);
CREATE INDEX job_by_cost ON job (state, estimate);

CREATE TABLE unit (
    job_id       INTEGER NOT NULL REFERENCES job ON DELETE CASCADE,
    first_unit   INTEGER NOT NULL,
    units        INTEGER NOT NULL,
    kind_version INTEGER NOT NULL,
    seconds      REAL    NOT NULL,
    checksum     INTEGER NOT NULL,
    result       BLOB    NOT NULL,
    PRIMARY KEY (job_id, first_unit)
) STRICT;

CREATE TABLE puzzle_case (
    id                 INTEGER PRIMARY KEY,
    puzzle             TEXT    NOT NULL,
    m                  INTEGER NOT NULL,
    n                  INTEGER NOT NULL,
    k                  INTEGER NOT NULL,
    board              TEXT,
    wants              INTEGER NOT NULL,
    done               INTEGER NOT NULL,
    job_id             INTEGER REFERENCES job ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    count_job_id       INTEGER REFERENCES job ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    first              TEXT,
    solutions          TEXT,
    distinct_solutions TEXT,
    stored_bytes       INTEGER,
    checksum           INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX case_by_board ON puzzle_case (board) WHERE board IS NOT NULL;
CREATE UNIQUE INDEX case_by_size ON puzzle_case (puzzle, m, n, k) WHERE board IS NULL;
CREATE INDEX case_by_job ON puzzle_case (job_id) WHERE job_id IS NOT NULL;
CREATE INDEX case_by_count_job ON puzzle_case (count_job_id) WHERE count_job_id IS NOT NULL;

CREATE TABLE chunk (
    case_id     INTEGER NOT NULL REFERENCES puzzle_case ON DELETE CASCADE,
    first_board INTEGER NOT NULL,
    boards      INTEGER NOT NULL,
    encoding    TEXT    NOT NULL,
    data        BLOB    NOT NULL,
    PRIMARY KEY (case_id, first_board)
) STRICT;

CREATE TABLE board_total (
    m           INTEGER NOT NULL,
    n           INTEGER NOT NULL,
    max_knights INTEGER NOT NULL,
    solutions   TEXT    NOT NULL,
    PRIMARY KEY (m, n)
) STRICT, WITHOUT ROWID;

CREATE TABLE input (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset       TEXT    NOT NULL,
    name          TEXT    NOT NULL,
    is_sweep      INTEGER NOT NULL,
    cases         INTEGER NOT NULL,
    digest        INTEGER NOT NULL,
    answer_digest INTEGER NOT NULL,
    answer_name   TEXT,
    language      TEXT    NOT NULL CHECK (language IN ('en', 'az')),
    UNIQUE (dataset, name)
) STRICT;

CREATE TABLE input_case (
    input_id           INTEGER NOT NULL REFERENCES input ON DELETE CASCADE,
    position           INTEGER NOT NULL,
    case_id            INTEGER NOT NULL REFERENCES puzzle_case,
    wants              INTEGER NOT NULL,
    expected_first     TEXT,
    expected_solutions TEXT,
    wrong_board        TEXT,
    right_board        TEXT,
    checksum           INTEGER NOT NULL,
    PRIMARY KEY (input_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX input_case_by_case ON input_case (case_id);

CREATE TABLE cruncher (
    id           INTEGER PRIMARY KEY CHECK (id = 1),
    pid          INTEGER NOT NULL,
    host         TEXT    NOT NULL,
    kernel       TEXT    NOT NULL,
    ranks        INTEGER NOT NULL,
    threads      INTEGER NOT NULL,
    started_at   REAL    NOT NULL,
    stops_at     REAL    NOT NULL,
    updated_at   REAL    NOT NULL,
    seconds_left REAL    NOT NULL
) STRICT;

CREATE TABLE running_job (
    job_id       INTEGER PRIMARY KEY,
    threads      INTEGER NOT NULL,
    progress     REAL    NOT NULL,
    rate         REAL    NOT NULL,
    seconds_left REAL    NOT NULL
) STRICT;

CREATE VIEW queens AS
SELECT c.n,
       CASE WHEN c.done THEN 'done' WHEN j.state = 'failed' THEN 'failed' ELSE 'pending' END AS state,
       c.first,
       CAST(c.solutions AS NUMERIC) AS solutions,
       c.solutions AS solutions_exact,
       CAST(c.distinct_solutions AS NUMERIC) AS distinct_solutions,
       c.distinct_solutions AS distinct_exact,
       counted.seconds,
       c.job_id
FROM puzzle_case AS c
LEFT JOIN job AS j ON j.id = c.job_id
LEFT JOIN job AS counted ON counted.id = c.count_job_id
WHERE c.puzzle = 'queens' AND c.m = 0 AND c.board IS NULL;

CREATE VIEW knights AS
SELECT c.m, c.n, c.k,
       CASE WHEN c.done THEN 'done' WHEN j.state = 'failed' THEN 'failed' ELSE 'pending' END AS state,
       CAST(c.solutions AS NUMERIC) AS solutions,
       c.solutions AS solutions_exact,
       CASE WHEN c.stored_bytes IS NOT NULL THEN CAST(c.solutions AS INTEGER) END AS stored_boards,
       c.stored_bytes,
       c.job_id
FROM puzzle_case AS c
LEFT JOIN job AS j ON j.id = c.job_id
WHERE c.puzzle = 'knights' AND c.board IS NULL;

CREATE VIEW knight_totals AS
SELECT m, n, max_knights, CAST(solutions AS NUMERIC) AS solutions, solutions AS solutions_exact
FROM board_total;

CREATE VIEW knight_triangle AS
SELECT n + ((n - 1) * n * (2 * n - 1) / 6 + n / 2) / 2 + 2 * (n > 2) + k AS position,
       n, k, solutions AS solutions_exact
FROM puzzle_case
WHERE puzzle = 'knights' AND board IS NULL AND m = n AND solutions <> '0';
CREATE INDEX case_by_position ON puzzle_case
    (n + ((n - 1) * n * (2 * n - 1) / 6 + n / 2) / 2 + 2 * (n > 2) + k)
    WHERE puzzle = 'knights' AND m = n;

CREATE VIEW tours AS
SELECT c.id,
       CASE WHEN c.done THEN 'done' WHEN j.state = 'failed' THEN 'failed' ELSE 'pending' END AS state,
       c.board,
       length(c.board) - length(replace(c.board, 'N', '')) AS knights,
       length(c.board) - length(replace(c.board, 'P', '')) AS pawns,
       c.first <> 'impossible' AS possible,
       length(nullif(c.first, 'impossible')) / 2 - 1 AS moves,
       nullif(c.first, 'impossible') AS path
FROM puzzle_case AS c
LEFT JOIN job AS j ON j.id = c.job_id
WHERE c.puzzle = 'tour';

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
      FROM puzzle_case WHERE likely(puzzle = 'knights') AND board IS NULL) AS c ON c.id = ic.case_id
LEFT JOIN job AS j ON j.id = c.job_id;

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

CREATE VIEW jobs AS
SELECT id, puzzle, description, state, progress, seconds, finished_at, error, version, kernel, host
FROM job;

CREATE VIEW knight_chunks AS
SELECT c.m, c.n, c.k, chunk.first_board, chunk.boards, chunk.encoding, chunk.data
FROM puzzle_case AS c
JOIN chunk ON chunk.case_id = c.id
WHERE c.puzzle = 'knights' AND c.board IS NULL AND c.stored_bytes IS NOT NULL;
