-- The jobs that are new, gone or different since their rows were derived.
SELECT *, revision IS NOT NULL AS present, stored_revision IS NOT NULL AS stored,
       NOT measurements <=> stored_measurements AS remeasured
FROM placements
FULL JOIN (SELECT job, revision AS stored_revision, history AS stored_history,
                  measurements AS stored_measurements
           FROM job_stats)
  USING (job)
WHERE NOT revision <=> stored_revision
