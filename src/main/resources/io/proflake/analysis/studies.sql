-- The complete jobs of each scaling study: all that a text picked, or else those whose series
-- differ only in their numbers.
WITH scaled AS (
  SELECT job, series, format, time, lumped_time, inclusive,
         if(:by IS NULL, double(coalesce(threads, ranks)),
            try_cast(try_element_at(params, string(:by)) AS double)) AS scale,
         coalesce(:text, regexp_replace(regexp_replace(series, r'#\d+$', ''), r'\d+', '*')) AS study
  FROM job_stats
  WHERE status = 'complete' AND time > 0 AND (:text IS NULL OR contains(job, string(:text)))
), usable AS (
  SELECT *, min(series) OVER (PARTITION BY study, scale) <> max(series) OVER (PARTITION BY study, scale)
              AS shares_scale
  FROM scaled
  WHERE scale > 0 AND scale < double('infinity')
)
SELECT job, study, scale, time, format, lumped_time, inclusive,
       min(scale) OVER whole AS base_scale, max(scale) OVER whole AS top_scale,
       bool_or(shares_scale) OVER whole AS mixed
FROM usable
WINDOW whole AS (PARTITION BY study)
