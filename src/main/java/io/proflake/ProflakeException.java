package io.proflake;

import org.jspecify.annotations.Nullable;

/** A failure whose message says what went wrong, and where it can, what to do. */
public sealed class ProflakeException extends RuntimeException permits UnfinishedNightlyException {
  private static final long serialVersionUID = 1;

  private final boolean usage;

  public ProflakeException(String message) {
    this(message, null, false);
  }

  public ProflakeException(String message, Throwable cause) {
    this(message, cause, false);
  }

  ProflakeException(String message, @Nullable Throwable cause, boolean usage) {
    super(message, cause);
    this.usage = usage;
  }

  /** Says in short what lies behind a failure, such as one that Spark throws as it runs a query. */
  public static ProflakeException of(Throwable failure) {
    return Diagnosis.of(failure);
  }

  /** Whether an argument was given that can never be right. */
  public boolean isUsage() {
    return usage;
  }
}
