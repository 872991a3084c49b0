-- The jobs that are new, gone or different since their rows were derived.
SELECT *, revision IS NOT NULL AS present, stored_revision IS NOT NULL AS stored
FROM labels
FULL JOIN (SELECT job, revision AS stored_revision, history AS stored_history FROM job_stats)
  USING (job)
WHERE NOT revision <=> stored_revision
