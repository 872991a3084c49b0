-- The apps that used most core-hours.
SELECT app, sum(core_hours) AS core_hours
FROM ${runs}
WHERE core_hours IS NOT NULL
GROUP BY app
ORDER BY core_hours DESC, app
LIMIT ${max_usage}
