-- Every job, with what the pages show of it gathered in `run`. A flag is NULL where it is false,
-- which keeps it out of the fetched text.
SELECT history, position, job, series, app, run_at, core_hours, coalesce(threads, ranks) AS scale,
       nullif(run_at_source = 'modified', false) AS dated_by_file,
       struct(job, position, series, format, app, machine, ranks, threads, status,
              unix_millis(run_at) AS run_at, dated_by_file AS dated_by_file, time, total_name, steps, mpi_time,
              load_balance, communication_efficiency, parallel_efficiency, core_hours,
              nullif(traits['overlapping_paths'] IS NOT NULL, false) AS overlapping_paths,
              nullif(traits['omits_small_timers'] IS NOT NULL, false) AS omits_small_timers,
              nullif(traits['inclusive_maxima'] IS NOT NULL, false) AS inclusive_maxima) AS run
FROM all_runs
