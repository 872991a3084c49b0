-- Adds each timer's name without source line numbers, and the first such number. The forms are
-- TAU's `{5,1}-{17,1}` and `{5}`, OPARI's `<5, 17>]`, and `file.c:5` or `file.c:5-17`.
SELECT *,
       regexp_replace(timer, concat(r' \{\d+(, ?\d+)?\}(-\{\d+(, ?\d+)?\})?',
                                    r'| <\d+, ?\d+>(?=\])',
                                    r'|:(?<=\.[A-Za-z]\w{0,3}:)\d+(-\d+)?'), '') AS timer_key,
       if(timer_key = timer, 0, try_cast(regexp_extract(timer, r'( \{| <|\w:)(\d+)', 2) AS bigint))
         AS line
FROM timer_stats
