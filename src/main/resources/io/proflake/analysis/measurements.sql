-- What timer_stats is made from: the timers, and two things that say more than they do.
SELECT job, rank, timer, calls, excl, incl, excl_min, excl_max, incl_min, incl_max,
       double(NULL) AS coverage
FROM timers
UNION ALL
-- Samples that fell in no instrumented code, by function. They stand in for TAU's outermost timer.
SELECT job, rank, regexp_replace(timer, r' \{\d+\}(?=\]$)', ''), NULL, sum(excl), NULL,
       NULL, NULL, NULL, NULL, NULL
FROM callpaths
WHERE startswith(timer, '[SAMPLE]')
  AND array_join(path, '\n') RLIKE r'\[CONTEXT\] (\.TAU application|.*taupreload_main)'
GROUP BY job, rank, thread, 3
UNION ALL
-- The dump's own figure for a timer's share.
SELECT job, NULL, timer, NULL, NULL, NULL, NULL, NULL, NULL, NULL, excl / 100
FROM counters
WHERE counter = 'coverage_pct' AND timer IS NOT NULL
