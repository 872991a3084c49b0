-- The latest runs of each history, oldest first. If there are too many histories, those with a
-- regression come first, then those with more than one run, then the most recently run.
WITH numbered AS (
  SELECT *,
         count(*) OVER (PARTITION BY history) AS total,
         row_number() OVER (PARTITION BY history ORDER BY position DESC) AS age
  FROM ${flagged_runs}
  WHERE history IS NOT NULL)
SELECT CAST(history AS STRING) AS history,
       max(total) AS total,
       sort_array(collect_list(struct(
         age, job, series, format, app, ranks, threads, status, unix_millis(run_at) AS run_at, time,
         mpi_time, load_balance, communication_efficiency, parallel_efficiency, core_hours)),
         false) AS runs
FROM numbered
WHERE age <= ${max_points}
GROUP BY history
ORDER BY max(regressed) DESC, max(numbered.total) > 1 DESC, max(run_at) DESC, max(series), history
LIMIT ${max_histories}
