-- The heaviest nodes of each job's call tree, numbered depth first with heavy siblings first.
WITH per_rank AS (
  SELECT job, path, rank, max(calls) AS calls, max(excl) AS excl, max(incl) AS incl
  FROM callpaths
  GROUP BY job, path, rank
), measured AS (
  SELECT job, path, startswith(element_at(path, -1), '[SAMPLE]') AS sampled,
         sum(calls) / max(if(rank IS NULL, 1, seen)) AS calls,
         sum(excl) / max(if(rank IS NULL, 1, seen)) AS excl,
         sum(incl) / max(if(rank IS NULL, 1, seen)) AS incl
  FROM per_rank JOIN ranks_seen USING (job)
  WHERE size(path) > 0 AND (rank IS NULL OR seen > 0)
  GROUP BY job, path
), nodes AS (
  -- Every beginning of a path is a node, with or without a row of its own. Samples repeat time
  -- that the timers hold, so the two are never added.
  SELECT job, slice(path, 1, depth) AS node,
         max(if(depth = size(path), calls, NULL)) AS calls,
         max(if(depth = size(path), excl, NULL)) AS excl,
         max(if(depth = size(path), incl, NULL)) AS incl,
         greatest(max(incl), sum(if(sampled, NULL, excl)), sum(if(sampled, excl, NULL))) AS weight
  FROM measured LATERAL VIEW explode(sequence(1, size(path))) AS depth
  GROUP BY job, node
), ranked AS (
  -- No node weighs less than one below it, so the heaviest nodes include all their ancestors.
  SELECT *, row_number() OVER (PARTITION BY job ORDER BY weight DESC NULLS LAST, size(node), node)
              AS place
  FROM nodes
), kept AS (
  SELECT * FROM ranked WHERE place <= :limit
), routes AS (
  SELECT below.job, below.node, sort_array(collect_list(above.place)) AS route
  FROM (SELECT job, node, slice(node, 1, depth) AS ancestor
        FROM kept LATERAL VIEW explode(sequence(1, size(node))) AS depth) AS below
  JOIN kept AS above ON above.job = below.job AND above.node = below.ancestor
  GROUP BY below.job, below.node
), tree AS (
  -- TAU's root has no call path row; its flat row says the same.
  SELECT kept.job, kept.node AS path, route,
         coalesce(kept.calls, flat.calls) AS calls, coalesce(kept.excl, flat.excl) AS excl,
         coalesce(kept.incl, flat.incl, weight) AS incl
  FROM kept
  JOIN routes ON routes.job = kept.job AND routes.node = kept.node
  LEFT JOIN timer_stats AS flat
    ON flat.job = kept.job AND flat.timer = kept.node[0] AND size(kept.node) = 1 AND kept.incl IS NULL
)
SELECT job, path, size(path) AS depth, element_at(path, -1) AS timer, calls, excl, incl,
       try_divide(incl, run_time) AS share,
       row_number() OVER (PARTITION BY job ORDER BY route) AS position
FROM tree LEFT JOIN (SELECT job, max(run_time) AS run_time FROM timer_stats GROUP BY job) USING (job)
