-- Each job's call tree, depth first. The heaviest paths bring all their ancestors, hence the limit.
SELECT job, position AS place, depth, left(timer, ${max_text}) AS timer, calls, excl, incl
FROM ${call_trees}
WHERE position <= 3 * ${max_paths}
