-- The changes, and whether each is news: a step that no digest has announced yet.
-- Later runs can move a step's start, so it is announced under every job `nearby`.
SELECT changes.*, state IN ('open', 'improvement') AND announced.step IS NULL AS news,
       transform(nearby, other -> xxhash64(other, timer, delta > 0)) AS steps
FROM changes
LEFT JOIN (SELECT DISTINCT step FROM announced) AS announced
  ON announced.step = xxhash64(job, timer, delta > 0)
