-- Each job's top timers. Where a dump has no exclusive times, the inclusive ones stand in.
SELECT * FROM (
  SELECT job, timer, calls, time, incl, share, slowest_rank,
         excl IS NULL AND incl IS NOT NULL AS inclusive,
         CASE WHEN excl IS NULL THEN incl_min ELSE excl_min END AS min,
         CASE WHEN excl IS NULL THEN incl_max ELSE excl_max END AS max,
         count(*) OVER (PARTITION BY job) AS total,
         row_number() OVER (PARTITION BY job ORDER BY share DESC, time DESC, calls DESC, timer) AS place
  FROM ${page_timer_stats})
WHERE place <= ${max_timers}
