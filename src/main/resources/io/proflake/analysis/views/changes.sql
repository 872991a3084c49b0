SELECT series, job, previous_job, run_at, timer, before, after, delta, ratio, p_value, state,
       changed_params, story, history
FROM derived
WHERE kind = 'changes' AND state <> 'unconfirmed'
