package io.proflake.report.content;

import static java.util.Map.entry;

import java.util.Map;

/** How much a report shows at most. These bound the driver's memory, whatever the lake's size. */
public final class ReportLimits {
  public static final int HISTORIES = 500;

  /** Series that still run get a page beyond that, up to this many. */
  public static final int RUNNING = 5_000;

  /** Series with a trend in the front page's table. */
  public static final int TRENDS = 200;

  /** The latest runs of a history, and of all histories. */
  public static final int POINTS_EACH = 1_000;

  public static final int POINTS = 40_000;

  /** Runs before those, which show the older changes and the course between them. */
  public static final int EARLIER_POINTS_EACH = 250;

  public static final int EARLIER_POINTS = 30_000;

  /** The times of single timers in single runs, over all histories. */
  public static final int TIMER_VALUES = 500_000;

  public static final int HISTORY_TIMERS = 200;
  public static final int STACKED_TIMERS = 7;

  /** The runs of a history whose call trees its page holds, for comparing them. */
  public static final int COMPARED_TREES = 24;

  /** The params of a history that differ between its runs, and the length of their values. */
  public static final int SETTINGS = 12;

  public static final int SETTING_TEXT = 120;

  public static final int OVERVIEW_SERIES = 80;
  public static final int OVERVIEW_NIGHTS = 1_000;
  public static final int STEPS = 1_000;
  public static final int OPEN_STEPS = 5_000;

  /** Past this many, the page of all changes lists only the worst of each incident. */
  public static final int LISTED_STEPS = 300;

  public static final int CARDS = 5;
  public static final int INCIDENTS = 200;
  public static final int CAUSES = 12;
  public static final int PROBLEMS = 200;
  public static final int HOSTS = 100;
  public static final int HOST_JOBS = 5;
  public static final int USAGE = 10;
  public static final int JOB_PAGES = 300;

  /** Job pages are made from raw rows, so their cost follows their ranks. */
  public static final int JOB_PAGE_RANKS = 250_000;

  public static final int TIMERS = 50;
  public static final int HEAT_TIMERS = 16;
  public static final int BINS = 64;
  public static final int PEER_BINS = 32;
  public static final int PATHS = 200;
  public static final int SIZES = 200;
  public static final int ROWS = 60;
  public static final int PARAMS = 200;
  public static final int TEXT = 2_000;
  public static final int STUDIES = 20;
  public static final int STUDY_TIMERS = 12;
  public static final int SCALES = 100;
  public static final int STUDY_MEMBERS = 2_000;

  /** The caps by the names that the queries use. */
  static final Map<String, Integer> IN_SQL =
      Map.ofEntries(
          entry("max_histories", HISTORIES),
          entry("max_running", RUNNING),
          entry("max_points", POINTS),
          entry("max_points_each", POINTS_EACH),
          entry("max_earlier", EARLIER_POINTS),
          entry("max_earlier_each", EARLIER_POINTS_EACH),
          entry("max_open_steps", OPEN_STEPS),
          entry("max_steps", STEPS),
          entry("max_causes", CAUSES),
          entry("max_problems", PROBLEMS),
          entry("max_hosts", HOSTS),
          entry("max_host_jobs", HOST_JOBS),
          entry("max_usage", USAGE),
          entry("max_timers", TIMERS),
          entry("max_bins", BINS),
          entry("max_peer_bins", PEER_BINS),
          entry("max_sizes", SIZES),
          entry("max_rows", ROWS),
          entry("max_params", PARAMS),
          entry("max_settings", SETTINGS),
          entry("max_setting_text", SETTING_TEXT),
          entry("max_text", TEXT),
          entry("max_studies", STUDIES),
          entry("max_study_timers", STUDY_TIMERS),
          entry("max_scales", SCALES),
          entry("max_members", STUDY_MEMBERS));

  private ReportLimits() {}
}
