package io.proflake.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.spark.util.ThreadUtils;

/** Plans queries side by side, since planning dominates the run time of a small command. */
public final class QueryPlanning {
  private static final int MOST_THREADS = 4;

  private QueryPlanning() {}

  /** Does two things {@link #inParallel}. */
  @SuppressWarnings("unchecked")
  public static <A, B> Pair<A, B> both(Supplier<A> first, Supplier<B> second) {
    List<Object> results = inParallel(List.<Supplier<?>>of(first, second), Supplier::get);
    return Pair.of((A) results.get(0), (B) results.get(1));
  }

  /** Applies an action to each item on a few threads, since Spark plans a query on only one. */
  public static <T, R> List<R> inParallel(List<T> items, Function<T, R> action) {
    // New threads inherit the caller's active session and job group. Only those of Spark's own
    // pools also have its rights in Databricks' Unity Catalog.
    ExecutorService threads =
        ThreadUtils.newDaemonFixedThreadPool(
            Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()),
            "proflake-planning");
    try {
      List<Callable<R>> tasks =
          items.stream().<Callable<R>>map(item -> () -> action.apply(item)).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> result : threads.invokeAll(tasks)) {
        results.add(result.get());
      }

      return results;
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return ExceptionUtils.rethrow(e);
    } finally {
      threads.shutdownNow();
    }
  }
}
