package io.proflake.format.scan;

import io.proflake.format.Digest;
import io.proflake.format.Problem;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A run that a dump gave.
 *
 * @param run the number that its {@link Rows} carry
 * @param name the job's name as proposed
 * @param relative its path below the ingested folder, for the path pattern
 * @param stated the labels of files inside its archive
 * @param place the folder in which its other forms would lie
 */
public record Found(
    int run,
    String name,
    String relative,
    Map<String, String> stated,
    Facts facts,
    String place,
    int form,
    Map<String, String> marks,
    Identity identity,
    List<Problem> warnings)
    implements Serializable {
  /** Tells the runs of one unit apart, and changes with their bytes. */
  public String key() {
    return Digest.of(facts.source()).plus(identity.fingerprint()).hex();
  }
}
