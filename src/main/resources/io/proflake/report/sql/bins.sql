-- The ranks that have timers, in bins of neighbours: the columns of the heat map.
WITH ranks AS (
  SELECT job, rank, max(timed) AS timed, max(host) AS host
  FROM (SELECT job, rank, true AS timed, CAST(NULL AS STRING) AS host FROM ${page_timers}
        UNION ALL
        SELECT job, rank, false, host FROM ${page_hosts})
  WHERE rank IS NOT NULL
  GROUP BY job, rank)
SELECT /*+ BROADCAST(widths) */
       job, least(rank DIV width, ${max_bins} - 1) AS place,
       min(rank) AS first, max(rank) AS last, count(*) AS ranks,
       CASE WHEN min(host) = max(host) THEN left(min(host), ${max_text}) END AS host
FROM ranks JOIN ${widths} AS widths USING (job)
WHERE timed
GROUP BY job, place
