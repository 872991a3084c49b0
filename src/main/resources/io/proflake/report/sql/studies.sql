-- Each scaling study's whole run (the NULL timer) and the timers that lose most at its largest
-- scale. One study more than is shown tells the page that the list goes on.
WITH lines AS (
  SELECT study, timer, max(scale) AS largest, max_by(potential_speedup, scale) AS loss,
         count(*) AS scales,
         slice(sort_array(collect_list(
           struct(scale, time, speedup, efficiency, potential_speedup, serial_fraction, runs))),
           1, ${max_scales}) AS points
  FROM (SELECT * FROM ${scaling} DISTRIBUTE BY study)
  GROUP BY study, timer),
ranked AS (
  SELECT *,
         count(*) OVER (PARTITION BY study) - 1 AS timers,
         row_number() OVER (
           PARTITION BY study ORDER BY timer IS NULL DESC, largest DESC, loss DESC, timer) AS turn
  FROM lines)
SELECT study, max(timers) AS timers, max(scales) AS scales,
       sort_array(collect_list(struct(turn, left(timer, ${max_text}) AS timer, points))) AS curves
FROM ranked
WHERE turn <= ${max_study_timers} + 1
GROUP BY study
ORDER BY scales DESC, study
LIMIT ${max_studies} + 1
