-- What job_stats keeps of each placed job's row in jobs.
SELECT job, series, format, app, ranks, threads, machine, nodes, status, placements.run_at, run_at_source,
       wall_time, params, traits, ingested_at, modified_at, measurements, acceptance, history, revision
FROM jobs JOIN placements USING (job)
