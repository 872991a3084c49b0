-- Each job's top timers. Where a dump has no exclusive times, the inclusive ones stand in.
SELECT * FROM (
  SELECT job, timer, calls, time, incl, share, slowest_rank, inclusive,
         time_min AS min, time_max AS max,
         count(*) OVER (PARTITION BY job) AS total,
         row_number() OVER (PARTITION BY job ORDER BY share DESC, time DESC, incl DESC, calls DESC, timer) AS place
  FROM ${page_timer_stats})
WHERE place <= ${max_timers}
