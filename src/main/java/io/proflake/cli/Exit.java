package io.proflake.cli;

/** The exit codes. */
final class Exit {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;
  static final int REFUSED = 3;
  static final int REGRESSION = 4;

  private Exit() {}
}
