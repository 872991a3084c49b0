SELECT job, timer, calls, excl, incl, excl_min, excl_max, incl_min, incl_max, excl_stddev,
       slowest_rank, thread_seconds, share
FROM derived
WHERE kind = 'timer_stats' AND NOT sampled
