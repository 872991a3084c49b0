-- The slowest hosts, and one more to show that the list goes on.
SELECT host, jobs, slow_jobs, excess
FROM ${slow_hosts}
ORDER BY excess DESC, host
LIMIT ${max_hosts} + 1
