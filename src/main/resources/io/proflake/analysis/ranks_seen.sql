-- How many ranks of each job left data. The others are unknown, and no mean counts them.
SELECT job, size(collect_set(rank)) AS seen
FROM timers
GROUP BY job
