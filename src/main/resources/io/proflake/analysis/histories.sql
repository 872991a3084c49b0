-- The runs of each history, together and in order, as the change detector reads them.
SELECT history, series, job, unix_micros(run_at) AS run_micros, modified_at, time, accepted,
       inclusive, lumped_time, params, profile
FROM job_stats
WHERE history IS NOT NULL AND time > 0
DISTRIBUTE BY history
SORT BY history, run_micros, modified_at, length(job), job
