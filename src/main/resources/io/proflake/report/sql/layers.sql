-- Each run's time by timer, for the stacked chart. Only exclusive times add up. A history's layers
-- are the timers that are large or that move; the rest are summed under a NULL timer.
WITH times AS (
  SELECT history, job, timer_key, time
  FROM ${stacked_timers}
  WHERE time IS NOT NULL AND NOT inclusive
  DISTRIBUTE BY history),
weighed AS (
  SELECT *, avg(time) OVER timer + 5 * stddev_pop(time) OVER timer AS weight
  FROM times
  WINDOW timer AS (PARTITION BY history, timer_key)),
ranked AS (
  SELECT *,
         least(dense_rank() OVER (PARTITION BY history ORDER BY weight DESC, timer_key),
               ${max_layers} + 1) AS place
  FROM weighed),
summed AS (
  SELECT history, place, job, min(timer_key) AS timer, sum(time) AS time
  FROM ranked
  GROUP BY history, place, job)
SELECT CAST(history AS STRING) AS history, place,
       CASE WHEN place <= ${max_layers} THEN left(min(timer), ${max_text}) END AS timer,
       map_from_entries(collect_list(struct(job, time))) AS times
FROM summed
GROUP BY history, place
