-- One job's timers by the seconds that perfect balance could save.
WITH spread AS (
  SELECT *, timer RLIKE concat(
           '(?i)wait|barrier|collective sync|^p?mpi_',
           '(all|bcast|gather|scatter|reduce|scan|exscan|recv|sendrecv|probe|win_fence|finalize)')
           AS waiting
  FROM timer_stats
  WHERE time_max IS NOT NULL AND time IS NOT NULL
)
SELECT timer, greatest(0, time_max - time) AS saving, time AS mean, time_min AS min, time_max AS max,
       100 * try_divide(saving * ranks_counted, time_max * (ranks_counted - 1)) AS imbalance,
       waiting,
       -- The others wait for the rank that comes last, which so waits least.
       CASE WHEN saving <= 1e-9 * time_max THEN NULL
            WHEN waiting THEN fastest_rank
            ELSE slowest_rank END AS culprit_rank,
       inclusive, sampled, lumped, ranks_counted
FROM spread
ORDER BY saving DESC, timer
