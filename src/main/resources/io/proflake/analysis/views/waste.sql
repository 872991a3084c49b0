-- @table A job that lost core-hours, with its largest loss
-- @follows lake
-- @column job The run's name; NULL for an allocation that failed and gave no job
-- @column kind outlier, failed, past_scaling, imbalance or idle
-- @column lost_core_hours The part of core_hours that this kind of loss took
-- @column core_hours What the job cost in all
-- @column advice The evidence, and what to do, in words that may change
-- @column allocation Its row in allocations
-- Only a job's largest loss counts, so no hour is counted twice.
WITH costed AS (
  SELECT job, history, source, machine, status, run_at, wall_time, time, threads, ranks, batch, core_hours, run_core_hours,
         load_balance, communication_efficiency, parallel_efficiency,
         try_divide(time, coalesce(try_cast(try_element_at(params, 'steps') AS double), 1)) AS pace,
         try_element_at(params, 'steps') IS NULL AS stepless
  FROM derived
  WHERE kind = 'job_stats' AND core_hours > 0
), repeats AS (
  -- Where a history has changed, a run is measured against the slower of the levels around it.
  SELECT job, time, pace, run_core_hours, history, count(*) OVER whole AS runs,
         if(changed, greatest(percentile(pace, 0.5) OVER (PARTITION BY history, stepless ORDER BY run_at, job ROWS BETWEEN 5 PRECEDING AND 1 PRECEDING),
                              percentile(pace, 0.5) OVER (PARTITION BY history, stepless ORDER BY run_at, job ROWS BETWEEN 1 FOLLOWING AND 5 FOLLOWING)),
            percentile(pace, 0.5) OVER whole) AS usual
  FROM costed LEFT JOIN (SELECT DISTINCT history, true AS changed FROM derived
                         WHERE kind = 'changes' AND found_state <> 'unconfirmed') USING (history)
  WHERE history IS NOT NULL AND pace > 0
  WINDOW whole AS (PARTITION BY history, stepless)
), losses AS (
  SELECT job, 'failed' AS kind, core_hours AS lost,
         if(batch.ending IS NULL,
            format_string('Its dump stops after %,.0f s, before the run ended. Find out why before it runs again.', time),
            format_string('Its batch job %s after %,.0f s, before the run ended. %s', batch.ending, batch.elapsed,
                          CASE batch.state WHEN 'TIMEOUT' THEN 'Ask for more time, or write checkpoints.'
                                           WHEN 'OUT_OF_MEMORY' THEN 'Ask for more memory, or more nodes.'
                                           ELSE 'Find out why before it runs again.' END)) AS advice
  FROM (SELECT * FROM costed WHERE status = 'partial')
  -- A run that could not be tied may be that of a failed allocation, which has its own row.
  LEFT ANTI JOIN (SELECT DISTINCT failure.work_dir FROM derived WHERE kind = 'failed_allocations')
    ON batch.allocation IS NULL AND startswith(source, work_dir || '/')
  WHERE (batch.ending IS NOT NULL OR batch.allocation IS NULL AND wall_time IS NULL)
  UNION ALL
  -- Half as long again as its repeats, and five of their standard deviations.
  SELECT job, 'outlier', run_core_hours * (1 - usual / pace),
         format_string('It took %,.0f s, where its %d repeats make %,.0f s usual. Look for a slow node or file system at that time.',
                       time, runs - 1, time * usual / pace)
  FROM (SELECT *, percentile(abs(pace / usual - 1), 0.5) OVER (PARTITION BY history) AS spread FROM repeats)
  WHERE runs >= 3 AND pace / usual - 1 > greatest(0.5, 5 * 1.4826 * spread)
  UNION ALL
  SELECT job, 'past_scaling', run_core_hours * (1 - in_study.efficiency / least(1, in_study.efficient_efficiency)),
         format_string('On %,.0f cores its study is %.0f%% efficient. Use %,.0f cores, where it is %.0f%%.', in_study.scale,
                       100 * in_study.efficiency, in_study.whole.efficient_scale, 100 * in_study.efficient_efficiency)
  FROM costed JOIN (SELECT job, in_study FROM derived WHERE kind = 'study_jobs') USING (job)
  WHERE in_study.efficiency < 0.5 AND in_study.scale > in_study.whole.efficient_scale
  UNION ALL
  -- Under 80% is where the POP method asks for attention.
  SELECT job, 'imbalance', run_core_hours * (communication_efficiency - parallel_efficiency),
         format_string('Its load balance is %.0f%%, so ranks wait for the busiest. proflake imbalance names the timers.',
                       100 * load_balance)
  FROM costed
  WHERE status = 'complete' AND load_balance < 0.8
  UNION ALL
  -- Ranks may have threads that their dump does not state, which only the CPU time rules out. CPUs
  -- come with GPUs whether they are needed or not. Where jobs never use more than half of their CPUs,
  -- and often just half, the others are hardware threads.
  SELECT job, 'idle', core_hours - used,
         format_string('It ran for %,.0f s%s, in an allocation of %,d CPUs for %,.0f s%s. Ask only for what it uses%s.', time,
                       coalesce(' on ' || format_number(cores, 0) || ' cores', ''), batch.cpus, batch.elapsed,
                       if(batch.alone, '', ' that it shared'),
                       if(batch.cpus = 2 * cores, ', unless half of those CPUs are hardware threads', ''))
  FROM (SELECT *, if(NOT needs_all AND (threads IS NOT NULL OR batch.cpu_time IS NOT NULL), width, NULL) AS cores,
               greatest(coalesce(time * cores / 3600, run_core_hours), batch.share * batch.cpu_time / 3600) AS used
        FROM (SELECT *, batch.gpus IS NOT NULL
                          OR 2 * width <=> batch.cpus AND count_if(2 * width > batch.cpus) OVER same_machine = 0
                             AND count_if(2 * width = batch.cpus) OVER same_machine >= 3 AS needs_all
              FROM (SELECT *, coalesce(threads, ranks) AS width FROM costed)
              WHERE status = 'complete' AND run_core_hours IS NOT NULL AND batch.cpus IS NOT NULL AND batch.state <> 'RUNNING'
              WINDOW same_machine AS (PARTITION BY machine)))
  WHERE used < 0.8 * core_hours AND (batch.alone OR cores IS NOT NULL)
), largest AS (
  SELECT job, max(struct(lost, kind, advice)) AS loss FROM losses WHERE lost > 0 GROUP BY job
)
SELECT job, loss.kind, loss.lost AS lost_core_hours, core_hours, loss.advice, batch.allocation
FROM largest JOIN costed USING (job)
UNION ALL
SELECT NULL, 'failed', failure.core_hours, failure.core_hours,
       format_string('The batch job %s %s after %,.0f s, and no finished run accounts for these hours. Read its log.',
                     concat_ws(' ', failure.allocation, '(' || failure.name || ')'), failure.ending, failure.elapsed),
       failure.allocation
FROM derived
WHERE kind = 'failed_allocations'
