-- The last finished run of each series, and then all that may be a run which died: partial jobs,
-- jobs whose time is unknown, and files that gave no job.
WITH judged AS (
  SELECT series, job, source, unix_micros(run_at) AS run_micros, run_at_source <> 'modified' AS dated,
         try_element_at(acceptances, :accepted_as) IS NOT NULL AS accepted,
         status = 'complete' AND (time IS NOT NULL OR metrics IS NOT NULL AND NOT has_timers) AS finished
  FROM (SELECT *, profile IS NOT NULL AS has_timers FROM job_stats)
), last_finished AS (
  SELECT max_by(struct(series, job, source, run_micros, dated, accepted, finished),
                struct(run_micros, length(job), job)) AS run
  FROM judged
  WHERE finished AND (series, run_micros) IN (SELECT series, max(run_micros) FROM judged
                                              WHERE finished AND series IN (SELECT DISTINCT series FROM selected)
                                              GROUP BY series)
  GROUP BY series
)
SELECT run.* FROM last_finished
UNION ALL
SELECT * FROM judged WHERE NOT finished
UNION ALL
SELECT NULL, NULL, source, NULL, false, false, false FROM empty_dumps
