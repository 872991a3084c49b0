-- Adds each timer's name without source lines and other numbers that move from build to build,
-- and the first such number. TimerKey.java gives the pattern.
SELECT *, regexp_replace(timer, :numbers, '') AS timer_key,
       -- The leading 0 spares the cast of an empty text, which throws an exception inside Spark.
       coalesce(try_cast('0' || regexp_extract(regexp_extract(timer, :numbers, 0), r'\d+', 0) AS bigint), 0)
         AS line
FROM timer_stats
