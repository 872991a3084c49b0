-- One row for each timer of each job, whether the dump has every rank or only a summary.
-- `time` is what the analyses compare: excl, or incl in a job that has no exclusive times at all.
WITH per_rank AS (
  -- A rank's time is that of its slowest thread. Rank NULL is the dump's own summary.
  SELECT job, timer, rank, rank IS NULL AS summary,
         max(calls) AS calls, max(excl) AS excl, max(incl) AS incl, sum(excl) AS thread_seconds,
         min(excl_min) AS excl_min, max(excl_max) AS excl_max,
         min(incl_min) AS incl_min, max(incl_max) AS incl_max, max(coverage) AS coverage
  FROM measurements
  GROUP BY job, timer, rank
), per_timer AS (
  SELECT job, timer, count(rank) AS entered, max(coverage) AS coverage,
         max(if(summary, calls, NULL)) AS summary_calls,
         max(if(summary, excl, NULL)) AS summary_excl,
         max(if(summary, incl, NULL)) AS summary_incl,
         min(excl_min) AS summary_excl_min, max(excl_max) AS summary_excl_max,
         min(incl_min) AS summary_incl_min, max(incl_max) AS summary_incl_max,
         sum(if(summary, NULL, calls)) AS calls_sum, count(if(summary, NULL, calls)) AS calls_known,
         sum(if(summary, NULL, excl)) AS excl_sum, count(if(summary, NULL, excl)) AS excl_known,
         sum(if(summary, NULL, incl)) AS incl_sum, count(if(summary, NULL, incl)) AS incl_known,
         min(if(summary, NULL, excl)) AS excl_low, max(if(summary, NULL, excl)) AS excl_high,
         min(if(summary, NULL, incl)) AS incl_low, max(if(summary, NULL, incl)) AS incl_high,
         var_pop(if(summary, NULL, excl)) AS excl_variance,
         sum(if(summary, NULL, thread_seconds)) AS thread_seconds,
         -- The factor only breaks ties, for the lowest rank.
         max_by(rank, coalesce(excl, incl) * (1 - rank * 1e-15)) AS slowest_rank,
         min_by(rank, coalesce(excl, incl) * (1 + rank * 1e-15) + rank * 1e-300) AS fastest_rank
  FROM per_rank
  GROUP BY job, timer
), sourced AS (
  -- A rank that never entered the timer counts as 0. Each figure comes from the ranks if all of
  -- them are there or the summary lacks it, and otherwise from the summary.
  SELECT per_timer.*, format, wall_time, ranks, threads, seen, seen - entered AS absent,
         calls_known > 0 AND (summary_calls IS NULL OR seen <=> ranks) AS calls_by_rank,
         excl_known > 0 AND (summary_excl IS NULL OR seen <=> ranks) AS excl_by_rank,
         incl_known > 0 AND (summary_incl IS NULL OR seen <=> ranks) AS incl_by_rank
  FROM per_timer JOIN (SELECT * FROM jobs JOIN ranks_seen USING (job)) USING (job)
), figures AS (
  SELECT job, timer, wall_time, coverage,
         if(calls_by_rank, calls_sum / (calls_known + absent), summary_calls) AS calls,
         if(excl_by_rank, excl_sum / (excl_known + absent), summary_excl) AS excl,
         if(incl_by_rank, incl_sum / (incl_known + absent), summary_incl) AS incl,
         if(excl_by_rank, if(absent > 0, 0, excl_low), summary_excl_min) AS excl_min,
         if(excl_by_rank, excl_high, summary_excl_max) AS excl_max,
         if(incl_by_rank, if(absent > 0, 0, incl_low), summary_incl_min) AS incl_min,
         if(incl_by_rank, incl_high, summary_incl_max) AS incl_max,
         if(excl_by_rank,
            sqrt((excl_known * excl_variance
                  + absent * excl_sum * excl_sum / excl_known / (excl_known + absent))
                 / (excl_known + absent)),
            NULL) AS excl_stddev,
         if(excl_by_rank OR incl_by_rank, slowest_rank, NULL) AS slowest_rank,
         if((excl_by_rank OR incl_by_rank) AND absent = 0, fastest_rank, NULL) AS fastest_rank,
         -- MAQAO's times are means over threads, every other summary's over ranks.
         if(excl_by_rank, thread_seconds, summary_excl * if(format = 'maqao', threads, ranks))
           AS thread_seconds,
         if(excl_by_rank OR incl_by_rank, seen, ranks) AS ranks_counted,
         startswith(timer, '[SAMPLE]') AS sampled,
         timer = '.TAU application' OR contains(timer, 'taupreload_main') AS outermost,
         -- AMReX adds up its smallest timers under this name.
         format = 'amrex' AND timer = 'Other' AS lumped
  FROM sourced
), totals AS (
  SELECT *,
         count(excl) OVER whole = 0 AS inclusive,
         coalesce(wall_time, sum(if(sampled, NULL, excl)) OVER whole, max(incl) OVER whole)
           AS run_time,
         -- How much of the outermost timers the samples account for.
         try_divide(sum(if(sampled, excl, NULL)) OVER whole,
                    sum(if(outermost AND NOT sampled, excl, NULL)) OVER whole) AS sampled_part
  FROM figures
  WINDOW whole AS (PARTITION BY job)
), timed AS (
  SELECT *, outermost AND NOT sampled AND sampled_part IS NOT NULL AS replaced
  FROM totals
)
SELECT job, timer, calls, excl, incl, excl_min, excl_max, incl_min, incl_max, excl_stddev,
       slowest_rank, thread_seconds,
       coalesce(coverage, try_divide(if(inclusive, incl, excl), run_time)) AS share,
       CASE WHEN inclusive THEN incl
            WHEN replaced THEN excl * greatest(0, 1 - sampled_part)
            ELSE excl END AS time,
       CASE WHEN inclusive THEN incl_min WHEN NOT replaced THEN excl_min END AS time_min,
       CASE WHEN inclusive THEN incl_max WHEN NOT replaced THEN excl_max END AS time_max,
       coalesce(coverage, try_divide(time, run_time)) AS time_share,
       run_time, fastest_rank, ranks_counted, inclusive, sampled, lumped
FROM timed
