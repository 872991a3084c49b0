-- The POP efficiencies of each job. They are unknown without MPI timers, and a summary of several
-- ranks gives only their product, since its maxima belong to different ranks.
WITH useful AS (
  SELECT job, count(mpi_time) > 0 AS has_mpi,
         coalesce(avg(if(rank IS NULL OR useful_time IS NULL, NULL, coalesce(mpi_time, 0))),
                  max(mpi_time)) AS mpi_time,
         coalesce(avg(if(rank IS NULL, NULL, useful_time)), max(useful_time)) AS mean_useful,
         max(if(rank IS NOT NULL OR ranks = 1, useful_time, NULL)) AS most_useful,
         count(rank) AS seen,
         -- Rounded timers can add up to a little more than the stated time.
         greatest(coalesce(max(wall_time), max(useful_time + coalesce(mpi_time, 0))),
                  max(useful_time)) AS elapsed
  FROM rank_stats
  GROUP BY job
)
SELECT job, seen,
       if(has_mpi, mpi_time, NULL) AS mpi_time,
       if(has_mpi, try_divide(mean_useful, most_useful), NULL) AS load_balance,
       if(has_mpi, try_divide(most_useful, elapsed), NULL) AS communication_efficiency,
       if(has_mpi, try_divide(mean_useful, elapsed), NULL) AS parallel_efficiency
FROM useful
