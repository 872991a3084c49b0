-- For each section of the nightly digest: its largest changes, and those of its worst incidents.
WITH sectioned AS (
  SELECT *,
         CASE WHEN state = 'open' THEN if(news, 'new', 'open')
              WHEN state = 'improvement' THEN if(news, 'faster', NULL)
              WHEN found_state <> 'unconfirmed' OR state = 'unconfirmed' THEN state
         END AS section,
         -- An incident is listed once, with one change for each history and measure. It does not
         -- become new again when more series join it.
         CASE WHEN row_number() OVER (PARTITION BY incident, history, metric, state
                                      ORDER BY timer IS NOT NULL, NOT headline, severity DESC, timer)
                   > 1 THEN NULL
              WHEN state = 'open' AND (headline OR NOT bool_or(state = 'open' AND headline) OVER whole)
                THEN if(bool_or(news AND state = 'open') OVER whole AND NOT bool_or(told) OVER whole,
                        'new', 'open')
              WHEN state = 'improvement' AND news AND NOT bool_or(told) OVER whole THEN 'faster'
              WHEN state = 'unconfirmed' AND NOT bool_or(state = 'open') OVER whole THEN 'unconfirmed'
         END AS incident_section,
         -- The backlog: open incidents that are too old to be new, and that no digest has reported.
         state = 'open' AND NOT bool_or(told OR news) OVER whole AS backlog
  FROM changes
  WINDOW whole AS (PARTITION BY incident)
), weighed AS (
  SELECT *, sum(severity) OVER one AS incident_severity,
         bool_or(recent AND lately) OVER one AS incident_recent, bool_or(section = 'new') OVER one AS has_news,
         count(*) OVER one AS members, size(collect_set(history) OVER one) AS histories,
         row_number() OVER (PARTITION BY incident_section, incident
                            ORDER BY timer IS NOT NULL, severity DESC, job, timer, metric) AS member_place
  FROM sectioned
  WHERE section IS NOT NULL
  WINDOW one AS (PARTITION BY incident_section, incident)
), placed AS (
  SELECT *, count(*) OVER of_section AS total, count_if(NOT headline) OVER of_section AS only_in_timers,
         max(if(backlog, began_micros, NULL)) OVER of_section AS backlog_micros,
         count_if(backlog AND headline AND member_place = 1 AND incident_section = 'open') OVER of_section
           AS backlog_incidents,
         row_number() OVER (PARTITION BY section ORDER BY severity DESC, job, timer, metric) AS place,
         count_if(member_place = 1) OVER (PARTITION BY incident_section) AS incidents,
         count_if(member_place = 1 AND has_news) OVER (PARTITION BY incident_section) AS incidents_with_news,
         dense_rank() OVER (PARTITION BY incident_section
                            ORDER BY headline DESC, incident_recent DESC, incident_severity DESC, incident)
           AS incident_place
  FROM weighed
  WINDOW of_section AS (PARTITION BY section)
)
SELECT section, total, only_in_timers, backlog_incidents, backlog_micros, place, incident_section, incidents,
       incidents_with_news, incident_place, incident_recent, incident_severity, members, histories, member_place,
       incident, began_micros, incident_commits, shared, scope, series, job, timer, metric, unit, shape,
       coalesce(ratio, 1 + impact) AS ratio, now, delta, story, size, causes, brief_params, commits
FROM placed
WHERE place <= :most_findings
   OR incident_section IS NOT NULL AND incident_place <= :most_incidents
      AND member_place <= :most_members
