-- The steps of each state: the worst of those that need attention, the latest of the others.
SELECT * FROM (
  SELECT CAST(history AS STRING) AS history, series, state, job, previous_job,
         unix_millis(run_at) AS run_at, timer, before, after, ratio, changed_params, story,
         count(*) OVER (PARTITION BY state) AS total,
         row_number() OVER (
           PARTITION BY state
           ORDER BY CASE WHEN state IN ('open', 'unconfirmed') AND timer IS NULL THEN ratio END DESC,
                    run_at DESC, series, job, timer) AS place
  FROM ${changes})
WHERE place <= ${max_steps}
