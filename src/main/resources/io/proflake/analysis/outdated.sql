-- The jobs that are new, gone or different since their rows were derived.
SELECT job, labels.revision IS NOT NULL AS present, job_stats.revision IS NOT NULL AS stored,
       labels.history, job_stats.history AS stored_history
FROM labels FULL JOIN job_stats USING (job)
WHERE NOT labels.revision <=> job_stats.revision
