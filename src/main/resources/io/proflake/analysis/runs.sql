-- Every job, with its place in its history.
SELECT job, history, series, format, app, machine, ranks, threads, status, run_at, time, wall_time, mpi_time,
       load_balance, communication_efficiency, parallel_efficiency, core_hours,
       run_at_source, total_name, traits, try_cast(try_element_at(params, 'steps') AS double) AS steps,
       if(history IS NULL, 1,
          row_number() OVER (PARTITION BY history ORDER BY run_at, modified_at, length(job), job)) AS position
FROM job_stats
