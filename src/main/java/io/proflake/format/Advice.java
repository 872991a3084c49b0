package io.proflake.format;

/**
 * A reader that gives no job, and only says which dump to bring instead. Where another report in
 * the same log gives one, the run is not lost, so its refusals become warnings.
 */
public interface Advice extends LogFormat.Reader {}
