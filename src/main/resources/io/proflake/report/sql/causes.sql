-- The timers that moved most at each step that the report shows.
SELECT * FROM (
  SELECT job, timer, delta, kind, calls_ratio,
         count(*) OVER (PARTITION BY job) AS total,
         row_number() OVER (PARTITION BY job ORDER BY abs(delta) DESC, timer) AS place
  FROM ${step_causes})
WHERE place <= ${max_causes}
