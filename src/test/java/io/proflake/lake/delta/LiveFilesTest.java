package io.proflake.lake.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.SparkSuite;
import io.proflake.lake.log.TableFolder;
import io.proflake.scan.storage.LocalStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveFilesTest extends SparkSuite {
  @Test
  void readsEachVersionAroundACheckpointAndDeclinesANewerProtocol(@TempDir Path folder)
      throws IOException {
    Path table = folder.resolve("a [b] 100%");
    String name = "delta.`" + table + "`";
    spark()
        .sql("select 1 as n, 'a' as kind union all select 2, 'b'")
        .write()
        .format("delta")
        .partitionBy("kind")
        .option("delta.checkpointInterval", 2)
        .save(table.toString());
    spark().sql("insert into " + name + " values (3, 'b')");
    spark().sql("delete from " + name + " where kind = 'a'");
    spark().sql("delete from " + name + " where n = 2");

    assertThat(table.resolve("_delta_log/00000000000000000002.checkpoint.parquet")).exists();
    assertThat(folder(table).replay(3).orElseThrow().hasProperty("delta.checkpointInterval"))
        .isTrue();
    assertThat(lines(read(table, 1).orElseThrow())).containsExactlyInAnyOrder("1|a", "2|b", "3|b");
    assertThat(lines(read(table, 3).orElseThrow())).containsExactly("3|b");
    spark()
        .sql("alter table " + name + " set tblproperties ('delta.enableDeletionVectors' = true)");
    assertThat(read(table, 4)).isEmpty();
  }

  private Optional<Dataset<Row>> read(Path table, long version) throws IOException {
    return LiveFiles.read(new DeltaSession(spark()), folder(table), version);
  }

  private TableFolder folder(Path table) {
    return new TableFolder(new LocalStorage(), new DeltaSession(spark())::hadoop, table.toString());
  }
}
