-- Speed-up and efficiency against each study's smallest scale. Timer NULL is the whole run.
WITH times AS (
  SELECT study, base_scale, top_scale, scale, format, lumped_time, string(NULL) AS timer, time,
         1d AS share, false AS sampled
  FROM studies
  UNION ALL
  SELECT study, base_scale, top_scale, scale, format, NULL, timer, timer_stats.time, time_share, sampled
  FROM studies JOIN timer_stats USING (job)
  WHERE timer_stats.time IS NOT NULL
), combined AS (
  SELECT study, timer, scale, scale / max(base_scale) AS growth, scale = max(top_scale) AS largest,
         median(time) AS time, median(share) AS share, count(*) AS runs,
         bool_or(format = 'maqao') AS maqao, count(lumped_time) > 0 AS lumps, bool_or(sampled) AS sampled
  FROM times
  GROUP BY study, timer, scale
), based AS (
  -- A timer that the base run lacks took no time there, unless that run hides its small timers.
  SELECT *,
         coalesce(max(if(growth = 1, time, NULL)) OVER (PARTITION BY study, timer),
                  if(bool_or(maqao OR lumps AND growth = 1) OVER (PARTITION BY study), NULL, 0))
           AS base_time
  FROM combined
), rated AS (
  SELECT *,
         try_divide(base_time, time) * if(:weak, growth, 1) AS speedup,
         -- MAQAO prints 1 where it has nothing to compare.
         coalesce(speedup / growth, if(maqao, 1, NULL)) AS efficiency,
         if(efficiency IS NULL, NULL, greatest(0, (1 - efficiency) * share * 100)) AS potential_speedup
  FROM based
)
SELECT timer, scale, time, speedup, efficiency, potential_speedup,
       -- Gustafson's fraction for weak scaling, Karp and Flatt's for strong.
       if(:weak, try_divide(growth - speedup, growth - 1),
          try_divide(try_divide(1, speedup) - 1 / growth, 1 - 1 / growth)) AS serial_fraction,
       runs, study,
       max(if(largest, potential_speedup, NULL)) OVER (PARTITION BY study, timer) AS loss,
       base_time IS NULL AS no_base, maqao, sampled
FROM rated
