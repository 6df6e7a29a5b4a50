-- Format 2. schema/ explains every table and view. A reader that cannot migrate its file sees the
-- changed tables through temporary views instead: see src/store/migrations.c.

-- SQLite 3.37 cannot add a column with a CHECK while double-quoted strings are off.
ALTER TABLE input ADD COLUMN style TEXT NOT NULL DEFAULT 'plain';
ALTER TABLE input ADD COLUMN checksum INTEGER;

-- A row that is seen to be damaged gets no checksum, and so stays damaged. The unique index has a
-- second copy of its dataset and name; the checksums in input_case already cover how it is answered.
UPDATE input NOT INDEXED
SET checksum = row_checksum(id, dataset, name, is_sweep, digest, answer_digest, answer_name,
                            language, style)
WHERE language IN ('en', 'az') AND typeof(answer_name) <> 'blob'
  AND EXISTS (SELECT 1 FROM input AS copy INDEXED BY sqlite_autoindex_input_1
              WHERE copy.dataset = input.dataset AND copy.name = input.name AND copy.id = input.id);

DROP INDEX IF EXISTS job_by_cost;
CREATE INDEX job_by_priority ON job (state, estimate + 60 * (substr(kind, -5) = '-list'));

CREATE VIEW provenance AS
SELECT c.puzzle, c.m, c.n, c.k, c.count_job_id AS job_id,
       j.seconds, j.finished_at, j.version, j.kernel, j.host
FROM (SELECT puzzle, CAST(NULL AS INTEGER) AS m, n, CAST(NULL AS INTEGER) AS k, count_job_id
      FROM puzzle_case WHERE puzzle = 'queens' AND m = 0 AND board IS NULL AND solutions NOT NULL
      UNION ALL
      SELECT puzzle, m, n, k, count_job_id
      FROM puzzle_case WHERE puzzle = 'knights' AND board IS NULL AND solutions NOT NULL) AS c
LEFT JOIN job AS j ON j.id = c.count_job_id;
