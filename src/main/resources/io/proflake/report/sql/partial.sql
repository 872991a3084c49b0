-- The latest runs that are in no history, because their dumps are incomplete.
SELECT job, series, format, app, ranks, threads, status, unix_millis(run_at) AS run_at, time,
       mpi_time, load_balance, communication_efficiency, parallel_efficiency, core_hours
FROM ${runs}
WHERE history IS NULL
ORDER BY run_at DESC, job
LIMIT ${max_problems}
