-- The last finished run of each series, and then all that may be a run which died: partial jobs,
-- jobs whose time is unknown, and files that gave no job.
WITH judged AS (
  SELECT series, job, source, unix_micros(run_at) AS run_micros, run_at_source <> 'modified' AS dated,
         try_element_at(acceptances, :accepted_as) IS NOT NULL AS accepted,
         status = 'complete' AND (time IS NOT NULL OR metrics IS NOT NULL AND NOT has_timers) AS finished
  FROM (SELECT *, profile IS NOT NULL AS has_timers FROM job_stats)
), last_times AS (
  -- Of the selected series. A join to them would cost one more Spark job.
  SELECT series, max(run_micros) AS last_micros
  FROM (SELECT series, run_micros, false AS wanted FROM judged WHERE finished
        UNION ALL
        SELECT series, NULL, true FROM selected)
  GROUP BY series
  HAVING bool_or(wanted)
), last_finished AS (
  SELECT max_by(struct(series, job, source, run_micros, dated, accepted, finished),
                struct(run_micros, length(job), job)) AS run
  FROM judged
  WHERE finished AND (series, run_micros) IN (SELECT * FROM last_times)
  GROUP BY series
)
SELECT run.* FROM last_finished
UNION ALL
SELECT * FROM judged WHERE NOT finished
UNION ALL
SELECT NULL, NULL, source, NULL, false, false, false FROM empty_dumps
