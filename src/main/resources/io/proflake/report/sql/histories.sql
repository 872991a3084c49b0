-- The runs of each history, oldest first. Every series that still runs is taken, up to a high limit.
-- The others fill what room is left: those with more than one run, then the most recently run.
-- A history that is too long keeps its latest runs, and some earlier ones: first the two on either
-- side of each change, then a few at even intervals, then those nearest to a change.
WITH judged AS (
  SELECT *
  FROM (SELECT history, count(*) AS total, max(regressed) AS regressed, max(run_at) AS last_run,
               max(series) AS name
        FROM runs
        WHERE history IS NOT NULL
        GROUP BY history) LEFT JOIN verdicts USING (history)
), placed AS (
  SELECT *, row_number() OVER (ORDER BY regressed DESC, total > 1 AND status <> 'stopped' DESC, total > 1 DESC,
                                        last_run DESC, name, history) AS place
  FROM judged
), taken AS (
  SELECT *, if(sum(total) OVER () <= :max_points, :max_points_each,
               least(:max_points_each, :max_points div count(*) OVER ())) AS latest
  FROM placed
  WHERE place <= if(total > 1 AND status <> 'stopped', :max_running, :max_histories)
), allotted AS (
  SELECT *, least(:max_earlier_each, :max_earlier div greatest(1, count_if(total > latest) OVER ())) AS earlier
  FROM taken
), marked AS (
  -- The stride is a power of two, so that from night to night the same runs are kept.
  SELECT *, collect_list(if(begins_change, position, NULL)) OVER (PARTITION BY history) AS changes,
         pow(2, ceil(log2(greatest(1, 3 * (total - latest) / earlier)))) AS stride
  FROM (SELECT history, position, run, begins_change FROM runs) JOIN allotted USING (history)
), wanted AS (
  SELECT *, array_min(transform(changes, start -> abs(position - start + 0.5))) AS distance
  FROM marked
), ordered AS (
  SELECT *, row_number() OVER (
              PARTITION BY history
              ORDER BY CASE WHEN position > total - latest THEN 0
                            WHEN (position - 1) % stride = 0 THEN least(distance, 1)
                            ELSE distance END NULLS LAST, position DESC) AS turn
  FROM wanted
)
SELECT history, first(place) AS place, first(total) AS total,
       sort_array(collect_list(struct(position, run))).run AS runs,
       coalesce(first(status), 'too short') AS status, first(noise) AS noise, first(overdue) AS overdue,
       coalesce(first(slow_hosts), array()) AS slow_hosts, first(usual_steps) AS usual_steps
FROM ordered
WHERE turn <= latest + earlier
GROUP BY history
