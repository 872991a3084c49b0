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
         -- If the dump's minimum exceeds its mean, it covers only the ranks that entered the timer,
         -- so the true minimum is 0.
         if(min(excl_min) > 1.01 * summary_excl, 0, min(excl_min)) AS summary_excl_min,
         if(min(incl_min) > 1.01 * summary_incl, 0, min(incl_min)) AS summary_incl_min,
         max(excl_max) AS summary_excl_max, max(incl_max) AS summary_incl_max,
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
  -- A rank without a row never entered the timer and counts as 0, unless the dump omits rows.
  SELECT per_timer.*, wall_time, ranks, threads, means_over_threads,
         if(omits_small_timers, 0, seen - entered) AS absent,
         omits_small_timers AND entered < seen AS ranks_missing,
         -- All figures of a row describe the same ranks. A summary of all ranks is preferred to
         -- per-rank rows that cover only some.
         entered > 0 AND (seen <=> ranks AND NOT ranks_missing
                          OR coalesce(summary_excl, summary_incl) IS NULL) AS by_rank,
         by_rank AND calls_known > 0 AS calls_by_rank,
         -- A mean over only the ranks that have an exclusive time could exceed the inclusive mean.
         by_rank AND excl_known > 0 AND excl_known >= incl_known AS excl_by_rank,
         by_rank AND incl_known > 0 AS incl_by_rank,
         coalesce(startswith(timer, sample_prefix), false) AS sampled,
         coalesce(timer RLIKE outermost_timers, false) AS outermost,
         timer <=> catch_all_timer AS lumped
  FROM per_timer JOIN (SELECT * FROM job_traits JOIN ranks_seen USING (job)) USING (job)
), figures AS (
  SELECT job, timer, wall_time, coverage, sampled, outermost, lumped,
         by_rank AND ranks_missing AS lacks_ranks,
         NOT by_rank AND entered > 0 AS summary_preferred,
         if(calls_by_rank, calls_sum / (calls_known + absent), summary_calls) AS calls,
         if(excl_by_rank, excl_sum / (excl_known + absent), summary_excl) AS excl,
         if(incl_by_rank, incl_sum / (incl_known + absent), summary_incl) AS incl,
         CASE WHEN NOT excl_by_rank THEN summary_excl_min WHEN absent > 0 THEN 0
              WHEN NOT ranks_missing THEN excl_low END AS excl_min,
         if(excl_by_rank, excl_high, summary_excl_max) AS excl_max,
         CASE WHEN NOT incl_by_rank THEN summary_incl_min WHEN absent > 0 THEN 0
              WHEN NOT ranks_missing THEN incl_low END AS incl_min,
         if(incl_by_rank, incl_high, summary_incl_max) AS incl_max,
         if(excl_by_rank AND NOT ranks_missing,
            sqrt((excl_known * excl_variance
                  + absent * excl_sum * excl_sum / excl_known / (excl_known + absent))
                 / (excl_known + absent)),
            NULL) AS excl_stddev,
         if(excl_by_rank OR incl_by_rank, slowest_rank, NULL) AS slowest_rank,
         if((excl_by_rank OR incl_by_rank) AND absent = 0 AND NOT ranks_missing, fastest_rank, NULL)
           AS fastest_rank,
         if(excl_by_rank, thread_seconds, summary_excl * if(means_over_threads, threads, ranks))
           AS thread_seconds,
         if(excl_by_rank OR incl_by_rank, entered + absent, ranks) AS ranks_counted
  FROM sourced
), totals AS (
  SELECT *,
         -- A job also counts as inclusive if its summary has only inclusive times, even though the
         -- rows of a few ranks have exclusive ones.
         count(excl) OVER whole = 0
           OR bool_or(summary_preferred) OVER whole
              AND count(if(summary_preferred, excl, NULL)) OVER whole = 0 AS inclusive,
         sum(if(sampled, NULL, excl)) OVER whole AS all_excl, max(incl) OVER whole AS most_incl,
         -- How much of the outermost timers the samples account for.
         try_divide(sum(if(sampled, excl, NULL)) OVER whole,
                    sum(if(outermost AND NOT sampled, excl, NULL)) OVER whole) AS sampled_part
  FROM figures
  WINDOW whole AS (PARTITION BY job)
), timed AS (
  SELECT *, coalesce(wall_time, if(inclusive, most_incl, all_excl)) AS run_time,
         outermost AND NOT sampled AND sampled_part IS NOT NULL AS replaced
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
       run_time, fastest_rank, ranks_counted, lacks_ranks, inclusive, sampled, lumped
FROM timed
