SELECT job, wall_time, mpi_time, load_balance, communication_efficiency, parallel_efficiency,
       core_hours
FROM derived
WHERE kind = 'job_stats'
