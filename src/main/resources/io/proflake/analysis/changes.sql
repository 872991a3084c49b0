-- The changes as they should be read: open regressions first, the worst of them on top.
SELECT state, series, run_at, job, previous_job, timer, before, after, delta, ratio, p_value,
       changed_params, story
FROM changes
ORDER BY state <> 'open', if(state = 'open', impact, 0) DESC, series, history, run_at DESC, job,
         timer
