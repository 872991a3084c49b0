-- Core-hours of whole jobs.
SELECT app, count(*) AS jobs, sum(core_hours) AS core_hours,
       try_divide(sum(core_hours), max(total)) AS share
FROM job_stats CROSS JOIN (SELECT sum(core_hours) AS total FROM job_stats)
WHERE core_hours IS NOT NULL
GROUP BY app
ORDER BY core_hours DESC, app
