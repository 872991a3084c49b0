package io.proflake;

/** A nightly run that has its findings, but could not write the report or maintain the tables. */
public final class UnfinishedNightlyException extends ProflakeException {
  private static final long serialVersionUID = 1;

  private final transient Nightly nightly;

  UnfinishedNightlyException(Nightly nightly, ProflakeException failure) {
    super(String.valueOf(failure.getMessage()), failure.getCause(), false);
    this.nightly = nightly;
  }

  /** What it did and found before it failed. */
  public Nightly nightly() {
    return nightly;
  }
}
