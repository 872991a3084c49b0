-- The largest changes of each section of the nightly digest.
WITH sectioned AS (
  SELECT *,
         CASE WHEN state = 'open' THEN if(news, 'fresh', 'open')
              WHEN state = 'unconfirmed' THEN 'unconfirmed'
              WHEN state = 'improvement' AND news THEN 'recovered'
         END AS section
  FROM changes
), placed AS (
  SELECT *, count(*) OVER (PARTITION BY section) AS total,
         row_number() OVER (PARTITION BY section ORDER BY abs(impact) DESC, job, timer) AS place
  FROM sectioned
  WHERE section IS NOT NULL
)
SELECT section, total, series, job, timer, coalesce(ratio, 1 + impact) AS ratio, story
FROM placed
WHERE place <= :limit
ORDER BY section, place
