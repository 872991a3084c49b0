-- The ranks of one job that compute far longer or shorter than the median rank. Among thousands
-- of ranks a few always pass a test of z alone, so they must also be 5% off.
WITH centred AS (
  SELECT job, rank, compute_time, percentile(compute_time, 0.5) OVER (PARTITION BY job) AS median
  FROM rank_stats
  WHERE rank IS NOT NULL AND compute_time IS NOT NULL
), scored AS (
  SELECT *, try_divide(compute_time, median) - 1 AS excess,
         try_divide(compute_time - median,
                    1.4826 * percentile(abs(compute_time - median), 0.5) OVER (PARTITION BY job)) AS z
  FROM centred
)
SELECT rank, host, compute_time, median, excess, z
FROM scored LEFT JOIN hosts USING (job, rank)
WHERE abs(excess) > 0.05 AND (z IS NULL OR abs(z) > 3.5)
ORDER BY excess DESC, rank
