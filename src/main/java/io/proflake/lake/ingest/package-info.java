/**
 * Adds dumps to a lake. {@code Ingest} runs the batches, {@code JobMatcher} decides whether a run
 * is a new job or one that the lake already has, and {@code CommitPlanner} turns that into a
 * commit. {@code LabelPlanner} decides which labels a job gets when it has copies. May use the rest
 * of {@code lake}, {@code source}, {@code scan} and its sub-packages, {@code sql}, {@code format}
 * and {@code model}.
 */
package io.proflake.lake.ingest;
