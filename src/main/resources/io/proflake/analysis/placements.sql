-- Each job's time and history, and a hash of all that its derived rows depend on. It runs over all
-- jobs every night, so the wide columns are hashed before the rows are sorted.
WITH dated AS (
  -- Files may have been copied long after their runs. A run that is dated only by its file ran no
  -- later than the runs of later files, which their allocations date.
  SELECT job, series, format, ranks, threads, machine, nodes, status, wall_time, measurements, row_hash,
         if(run_at_source = 'modified',
            least(run_at, min(if(run_at_source = 'allocation', run_at, NULL))
                            OVER (PARTITION BY series ORDER BY modified_at DESC, length(job) DESC, job DESC)),
            run_at) AS run_at
  FROM (SELECT *, xxhash64(measurements, series, format, app, coalesce(ranks, -1), coalesce(threads, -1), machine,
                           coalesce(nodes, -1), status, run_at_source, wall_time, ingested_at, modified_at, started_at,
                           detail, source, sort_array(map_entries(params))) AS row_hash
        FROM jobs)
), on_machine AS (
  -- Only two known values part a series. A run with none continues the last run that had one.
  -- The first value counts as NULL, which a hash skips, so learning it renames no history.
  SELECT *, last(machine, true) OVER so_far AS last_machine,
         first(machine, true) OVER so_far AS first_machine,
         -- A wall time and a total of timers are not comparable.
         nullif(wall_time IS NULL, first(if(status = 'complete', wall_time IS NULL, NULL), true) OVER so_far) AS other_total
  FROM dated
  WINDOW so_far AS (PARTITION BY series, format, ranks, threads ORDER BY run_at, job)
), on_nodes AS (
  SELECT *, last(nodes, true) OVER so_far AS last_nodes, first(nodes, true) OVER so_far AS first_nodes
  FROM (SELECT *, nullif(last_machine, first_machine) AS other_machine FROM on_machine)
  WINDOW so_far AS (PARTITION BY series, format, ranks, threads, other_machine ORDER BY run_at, job)
)
SELECT job, run_at, measurements,
       if(accepted.job IS NULL, NULL, coalesce(reason, '')) AS acceptance,
       if(status = 'complete',
          lower(hex(xxhash64(series, format, coalesce(ranks, -1), coalesce(threads, -1),
                             other_machine, nullif(last_nodes, first_nodes), other_total))),
          NULL) AS history,
       xxhash64(row_hash, history, run_at, accepted.job IS NULL, reason) AS revision
FROM on_nodes LEFT JOIN accepted USING (job)
