package io.proflake.lake.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.proflake.format.Hash128;
import io.proflake.lake.log.TableFolder;
import io.proflake.scan.storage.StoragePaths;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Spark task's rows into a table's folder as Parquet.
 *
 * @param output the number of the {@link FileJob.Output} that the rows belong to
 * @param bySource whether to start a file for each file that the rows are read from
 */
record RowWriter(
    int output,
    String folder,
    StructType schema,
    boolean bySource,
    OutputWriterFactory parquet,
    Broadcast<SerializableConfiguration> hadoop)
    implements FlatMapFunction<Iterator<InternalRow>, RowWriter.Written> {

  /**
   * A file that no commit names yet.
   *
   * @param source the name of the file that its rows were read from, if written by source
   * @param digest of its rows in any order, unless written by source
   * @param stats Delta's statistics as JSON
   */
  record Written(
      int output,
      String name,
      long size,
      long modified,
      String source,
      Hash128 digest,
      String stats)
      implements Serializable {}

  @Override
  public Iterator<Written> call(Iterator<InternalRow> rows) throws IOException {
    List<Written> written = new ArrayList<>();
    OpenFile file = null;
    try {
      while (rows.hasNext()) {
        InternalRow row = rows.next();
        // What SQL's input_file_name() gives, without the cost of a column.
        UTF8String source =
            bySource ? InputFileBlockHolder.getInputFilePath() : UTF8String.EMPTY_UTF8;
        if (file != null && !file.source.equals(source)) {
          OpenFile full = file;
          file = null;
          written.add(full.close());
        }

        file = file == null ? new OpenFile(source) : file;
        file.write(row);
      }
    } finally {
      if (file != null) {
        written.add(file.close());
      }
    }

    return written.iterator();
  }

  private final class OpenFile {
    private final UTF8String source;
    private final String name = "part-" + UUID.randomUUID() + ".parquet";
    private final Path path = TableFolder.hadoopPath(StoragePaths.child(folder, name));
    private final int jobColumn = Arrays.asList(schema.fieldNames()).indexOf("job");
    private final @Nullable UnsafeProjection asBytes =
        bySource ? null : UnsafeProjection.create(schema);
    private final OutputWriter out;
    private Hash128 digest = Hash128.ZERO;
    private long rows;
    private long withoutJob;
    private @Nullable UTF8String lastJob;
    private byte @Nullable [] leastJob;
    private byte @Nullable [] greatestJob;

    OpenFile(UTF8String source) {
      this.source = source;
      Configuration conf = new Configuration(hadoop.value().value());
      ParquetWriteSupport.setSchema(schema, conf);
      this.out =
          parquet.newInstance(
              path.toString(), schema, new TaskAttemptContextImpl(conf, new TaskAttemptID()));
    }

    void write(InternalRow row) {
      out.write(row);
      rows++;
      if (asBytes != null) {
        byte[] bytes = asBytes.apply(row).getBytes();
        Hash128.Builder hash = new Hash128.Builder();
        hash.add(bytes, 0, bytes.length);
        digest = digest.plus(hash.digest());
      }

      if (jobColumn < 0 || row.isNullAt(jobColumn)) {
        withoutJob++;
      } else if (!row.getUTF8String(jobColumn).equals(lastJob)) {
        lastJob = row.getUTF8String(jobColumn).copy();
        byte[] job = lastJob.getBytes();
        leastJob = leastJob == null || Arrays.compareUnsigned(job, leastJob) < 0 ? job : leastJob;
        greatestJob = Arrays.compareUnsigned(job, greatestJob) > 0 ? job : greatestJob;
      }
    }

    Written close() throws IOException {
      out.close();
      ObjectNode stats = JsonNodeFactory.instance.objectNode().put("numRecords", rows);
      if (leastJob != null && greatestJob != null) {
        stats.putObject("minValues").put("job", new String(leastJob, UTF_8));
        stats.putObject("maxValues").put("job", new String(greatestJob, UTF_8));
        stats.putObject("nullCount").put("job", withoutJob);
      }

      FileStatus status = path.getFileSystem(hadoop.value().value()).getFileStatus(path);
      return new Written(
          output,
          name,
          status.getLen(),
          status.getModificationTime(),
          StringUtils.substringAfterLast(source.toString(), '/'),
          digest,
          stats.toString());
    }
  }
}
