package io.proflake.platform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A notebook's cells of code, cut from its file as its host would.
 *
 * @param name such as {@code zeppelin/explore}
 * @param typed what the user typed, by form or widget
 */
record Notebook(String name, List<Cell> cells, Map<String, String> typed) {
  private static final Map<String, String> ZEPPELIN_LANGUAGES =
      Map.of("%spark", "scala", "%spark.pyspark", "python", "%spark.sql", "sql", "%md", "md");

  /** The chart is Zeppelin's {@code graph}, and may be missing. */
  record Cell(String title, String language, String code, JsonNode chart) {}

  static Notebook read(Path file, Map<String, String> typed) throws IOException {
    String name =
        file.getParent().getFileName() + "/" + file.getFileName().toString().split("[_.]")[0];
    List<Cell> cells = name.startsWith("zeppelin") ? zeppelin(file) : databricks(file);
    return new Notebook(
        name, cells.stream().filter(cell -> !cell.language().equals("md")).toList(), typed);
  }

  boolean uses(String language) {
    return cells.stream().anyMatch(cell -> cell.language().equals(language));
  }

  private static List<Cell> zeppelin(Path file) throws IOException {
    JsonNode note = new ObjectMapper().readTree(file.toFile());
    assertThat(file)
        .hasFileName(note.get("name").asText() + "_" + note.get("id").asText() + ".zpln");
    List<Cell> cells = new ArrayList<>();
    for (JsonNode paragraph : note.get("paragraphs")) {
      String[] text = paragraph.get("text").asText().split("\n", 2);
      assertThat(ZEPPELIN_LANGUAGES).containsKey(text[0]);
      cells.add(
          new Cell(
              paragraph.path("title").asText(),
              ZEPPELIN_LANGUAGES.get(text[0]),
              text[1],
              paragraph.at("/config/results/0/graph")));
    }

    return cells;
  }

  private static List<Cell> databricks(Path file) throws IOException {
    boolean scala = file.toString().endsWith(".scala");
    String comment = scala ? "//" : "#";
    String[] source = Files.readString(file).split("\n", 2);
    assertThat(source[0]).isEqualTo(comment + " Databricks notebook source");
    List<Cell> cells = new ArrayList<>();
    for (String cell : source[1].split("\n\n" + comment + " COMMAND ----------\n\n")) {
      String[] titled =
          cell.startsWith(comment + " DBTITLE 1,")
              ? cell.split("[,\n]", 2)[1].split("\n", 2)
              : new String[] {"", cell};
      String language = scala ? "scala" : "python";
      String code = titled[1];
      if (code.startsWith(comment + " MAGIC %")) {
        assertThat(code.lines()).allMatch(line -> line.startsWith(comment + " MAGIC"));
        String[] magic = code.replaceAll("(?m)^" + comment + " MAGIC ?", "").split("\n", 2);
        language = magic[0].substring(1);
        code = magic[1];
      }

      cells.add(new Cell(titled[0], language, code, MissingNode.getInstance()));
    }

    return cells;
  }
}
