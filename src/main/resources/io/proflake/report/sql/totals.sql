-- The size of the lake, so that the pages can say what they leave out.
SELECT count(*) AS jobs,
       count(DISTINCT history) AS histories,
       count_if(history IS NULL) AS partial,
       unix_millis(min(run_at)) AS first_run,
       unix_millis(max(run_at)) AS last_run,
       sum(core_hours) AS core_hours,
       count_if(core_hours IS NULL) AS unmetered,
       coalesce(min(coalesce(threads, ranks)) < max(coalesce(threads, ranks)), false) AS several_scales
FROM ${runs}
