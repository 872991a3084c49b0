-- The timers that used most core-hours. A NULL timer is the time outside every timer.
-- That time, or an inclusive timer, is left out where it only repeats its app's total.
WITH parts AS (
  SELECT app, timer, core_hours, false AS inclusive FROM usage
  UNION ALL
  SELECT app, timer, incl_core_hours, true FROM usage
), summed AS (
  SELECT app, timer, sum(core_hours) AS core_hours, inclusive
  FROM (SELECT * FROM parts WHERE core_hours IS NOT NULL DISTRIBUTE BY app)
  GROUP BY app, timer, inclusive
)
SELECT app, timer, core_hours, inclusive
FROM (SELECT *, sum(if(inclusive, 0, core_hours)) OVER (PARTITION BY app) AS of_app FROM summed)
WHERE (timer IS NOT NULL AND NOT inclusive) OR core_hours < 0.99 * of_app
ORDER BY core_hours DESC, app, timer
LIMIT :max_usage
