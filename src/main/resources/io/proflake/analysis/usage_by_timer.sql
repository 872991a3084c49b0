-- The months of the usage view added up.
SELECT app, timer, sum(jobs) AS jobs, sum(core_hours) AS core_hours,
       try_divide(sum(core_hours), max(total)) AS share
FROM usage CROSS JOIN (SELECT sum(core_hours) AS total FROM job_stats)
GROUP BY app, timer
ORDER BY core_hours DESC, app, timer
