package io.proflake.format.tau;

/** The forms that one run can leave, best first. */
final class Form {
  static final int TEXT = 0;
  static final int XML = 1;
  static final int PACKED = 2;
  static final int SUMMARY = 3;

  private Form() {}

  /** A form that is cut, lacks ranks or was taken in mid-run comes after all whole ones. */
  static int incomplete(int form) {
    return SUMMARY + 1 + form;
  }
}
