-- One row for each job. It carries its heaviest timers as `profile`, so that a history of a
-- thousand runs is a thousand rows. Only a timer large enough to explain a step keeps its name.
WITH profiles AS (
  SELECT job, max(run_time) AS run_time, bool_or(inclusive) AS inclusive,
         sum(if(inclusive, NULL, time_share)) AS timed_share,
         max(if(lumped, time, NULL)) AS lumped_time,
         slice(sort_array(collect_list(struct(
                 time, calls, xxhash64(timer_key) AS key_hash, line, xxhash64(timer) AS name_hash,
                 if(time_share >= 0.001, timer, NULL) AS timer)) FILTER (WHERE time IS NOT NULL),
               false), 1, :profile_size) AS profile
  FROM timer_keys
  GROUP BY job
)
SELECT labels.*, coalesce(wall_time, run_time) AS time, mpi_time, load_balance,
       communication_efficiency, parallel_efficiency,
       coalesce(wall_time, run_time) * coalesce(threads, ranks) / 3600 AS core_hours,
       coalesce(inclusive, false) AS inclusive, seen, timed_share, lumped_time, profile
FROM labels LEFT JOIN profiles USING (job) LEFT JOIN efficiencies USING (job)
