package io.proflake.sql;

import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.AliasIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import scala.Product;
import scala.runtime.AbstractPartialFunction;

/**
 * Turns a deterministic query over DataFrames into a DataFrame, as {@code spark.sql} would with a
 * view for each. Spark goes over a whole query again for each level that it resolves, so a chain of
 * common table expressions costs the square of its length. Here each is resolved once, by itself.
 */
public final class QueryAnalysis {
  private QueryAnalysis() {}

  static Dataset<Row> of(String query, Map<String, Dataset<Row>> tables) {
    Dataset<Row> any = tables.values().iterator().next();
    SparkSession spark = any.sparkSession();
    Map<String, LogicalPlan> known = new HashMap<>();
    tables.forEach(
        (name, rows) -> known.put(name, new SubqueryAlias(new AliasIdentifier(name), plan(rows))));
    LogicalPlan parsed = parse(spark, query);
    if (parsed instanceof UnresolvedWith with) {
      // By position, because the types of these members differ between Spark 3 and 4.
      scala.collection.Iterator<?> clauses =
          ((scala.collection.Iterable<?>) with.productElement(1)).iterator();
      while (clauses.hasNext()) {
        Product clause = (Product) clauses.next();
        LogicalPlan body = substituted((LogicalPlan) clause.productElement(1), known);
        known.put((String) clause.productElement(0), plan(frame(any, spark, body)));
      }
      parsed = with.child();
    }
    return frame(any, spark, substituted(parsed, known));
  }

  /** The same rows as a DataFrame of another session of the same Spark context. */
  public static Dataset<Row> moved(Dataset<Row> rows, SparkSession session) {
    return frame(rows, session, plan(rows));
  }

  private static LogicalPlan plan(Dataset<Row> rows) {
    return rows.queryExecution().analyzed();
  }

  private static LogicalPlan parse(SparkSession spark, String query) {
    try {
      return spark.sessionState().sqlParser().parsePlan(query);
    } catch (ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static LogicalPlan substituted(LogicalPlan query, Map<String, LogicalPlan> tables) {
    return query.transformUpWithSubqueries(
        new AbstractPartialFunction<LogicalPlan, LogicalPlan>() {
          @Override
          public boolean isDefinedAt(LogicalPlan node) {
            return node instanceof UnresolvedRelation;
          }

          @Override
          public LogicalPlan apply(LogicalPlan node) {
            String name = ((UnresolvedRelation) node).tableName();
            return Objects.requireNonNull(tables.get(name), name);
          }
        });
  }

  /** By reflection, because Spark 4 has moved this method to a subclass of Dataset. */
  @SuppressWarnings("unchecked")
  private static Dataset<Row> frame(Dataset<Row> like, SparkSession spark, LogicalPlan plan) {
    try {
      return (Dataset<Row>) MethodUtils.invokeStaticMethod(like.getClass(), "ofRows", spark, plan);
    } catch (InvocationTargetException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Unsupported Spark version " + spark.version(), e);
    }
  }
}
