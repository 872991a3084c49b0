-- Each timer of each job, placed in its history.
SELECT job, timer, calls, excl, incl, excl_min, excl_max, incl_min, incl_max, excl_stddev,
       slowest_rank, thread_seconds, time_share AS share, job_stats.history, job_stats.run_at,
       timer_key, time, time_min, time_max, inclusive
FROM timer_keys JOIN (SELECT job, history, run_at FROM job_stats) AS job_stats USING (job)
