package io.proflake.format.mpip;

/** The parts of a report, by how their titles begin. */
enum Section {
  HEADER(""),
  TASKS("MPI Time (seconds)"),
  CONCISE_TASKS("Task Time Statistics (seconds)"),
  SITES("Callsites:"),
  TIMES("Callsite Time statistics (all, milliseconds)"),
  CONCISE_TIMES("Callsite Time statistics (all callsites, milliseconds)"),
  END("End of Report"),
  /** Message sizes, and the "top twenty" lists, which are incomplete. */
  UNREAD("");

  static final String MARK = "@--- ";

  private final String title;

  Section(String title) {
    this.title = title;
  }

  static Section titled(String line) {
    for (Section section : values()) {
      if (!section.title.isEmpty() && line.startsWith(section.title, MARK.length())) {
        return section;
      }
    }

    return UNREAD;
  }
}
