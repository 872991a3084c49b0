package io.proflake.format.caliper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.proflake.format.CallTree;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Head;
import io.proflake.format.Limits;
import io.proflake.format.Numbers;
import io.proflake.format.Reading;
import io.proflake.format.Remedy;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Reads json-split in two passes, because its rows come before what describes them. */
final class JsonSplit {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();
  private static final Set<String> KEYS = Set.of("data", "columns", "column_metadata", "nodes");

  private final DumpFile file;
  private final Reading reading;
  private final ProfileCollector profile;
  private final Set<String> keys = new HashSet<>();
  private final List<String> columns = new ArrayList<>();
  private final BitSet references = new BitSet();
  private final BitSet aliases = new BitSet();
  private final Map<Integer, String> units = new HashMap<>();

  /** Each of the file's nodes in the call tree, whatever its column. */
  private final List<Integer> nodes = new ArrayList<>();

  private long textBytes;

  JsonSplit(DumpFile file, Reading reading, ProfileCollector profile) {
    this.file = file;
    this.reading = reading;
    this.profile = profile;
  }

  /** False if the file is some other JSON. */
  boolean read() throws IOException {
    try (InputStream in = reading.open(file);
        JsonParser json = JSON.createParser(in)) {
      describe(json);
    } catch (JsonProcessingException | CharConversionException | DumpException e) {
      if (!keys.contains("data") || !mentionsMetadata()) {
        return false;
      }

      throw e instanceof JsonProcessingException malformed ? refusal(malformed) : e;
    }

    if (!keys.containsAll(KEYS)) {
      return false;
    }

    try (InputStream in = reading.open(file);
        JsonParser json = JSON.createParser(in)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME && !json.currentName().equals("data")) {
        json.nextToken();
        json.skipChildren();
      }

      json.nextToken();
      rows(json);
    } catch (JsonProcessingException e) {
      throw refusal(e);
    }

    return true;
  }

  /** Whether JSON that cannot be parsed has the key that only Caliper writes. */
  private boolean mentionsMetadata() throws IOException {
    String key = "\"column_metadata\"";
    try (InputStream in = reading.open(file)) {
      String text = "";
      for (byte[] bytes = in.readNBytes(Head.BYTES);
          bytes.length > 0;
          bytes = in.readNBytes(Head.BYTES)) {
        text = StringUtils.right(text, key.length()) + new String(bytes, ISO_8859_1);
        if (text.contains(key)) {
          return true;
        }
      }
    }

    return false;
  }

  private void describe(JsonParser json) throws IOException {
    json.nextToken();
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String key = json.currentName();
      JsonToken value = json.nextToken();
      if (value == JsonToken.START_ARRAY
          && KEYS.contains(key)
          && keys.add(key)
          && !key.equals("data")) {
        for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
          Limits.ENTRIES.check(index + 1L, line(json));
          element(key, index, json);
        }
      } else if (value.isScalarValue() && value != JsonToken.VALUE_NULL) {
        profile.globals().put(key, json.getText(), line(json));
      } else {
        json.skipChildren();
      }
    }
  }

  private void element(String key, int index, JsonParser json) throws IOException {
    if (key.equals("columns")) {
      columns.add(text(json));
      return;
    } else if (json.currentToken() != JsonToken.START_OBJECT) {
      throw Measurement.damaged(line(json), "an object in " + key);
    }

    String label = "";
    int parent = CallTree.TOP;
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String member = json.currentName();
      json.nextToken();
      String value = text(json);
      if (key.equals("nodes")) {
        label = member.equals("label") ? value : label;
        if (member.equals("parent") && json.currentToken() != JsonToken.VALUE_NULL) {
          parent = node(json);
        }
      } else if (member.equals("is_value")) {
        references.set(index, value.equals("false"));
      } else if (member.equals("attribute.alias")) {
        aliases.set(index);
      } else if (ProfileCollector.UNIT_KEYS.contains(member)) {
        units.put(index, value);
      }
    }

    if (key.equals("nodes")) {
      nodes.add(profile.region(parent, label, line(json)));
    }
  }

  private void rows(JsonParser json) throws IOException {
    // Sampling runs have no regions, only call stacks.
    int path =
        columns.indexOf(columns.contains("path") ? "path" : "source.function#callpath.address");
    if (path >= 0 && !columns.contains("path")) {
      profile.markSampled();
    }

    Map<Integer, KnownAttribute> fields = new HashMap<>();
    Map<Integer, CounterAttribute> metrics = new HashMap<>();
    for (int column = 0; column < columns.size(); column++) {
      KnownAttribute field = KnownAttribute.ofColumn(columns.get(column));
      if (field != null) {
        fields.put(column, field);
        profile.unit(field, units.getOrDefault(column, ""));
      } else if (column != path && !references.get(column)) {
        // An alias hides how the values were made, so they cannot be known to add up.
        CounterAttribute metric =
            CounterAttribute.of(
                columns.get(column), aliases.get(column) ? CounterAttribute.Kind.SINGLE : null);
        if (metric != null) {
          metrics.put(column, metric);
        }
      }
    }

    Measurement row = new Measurement();
    while (json.nextToken() == JsonToken.START_ARRAY) {
      row.reset(line(json));
      int column = 0;
      for (; json.nextToken() != JsonToken.END_ARRAY; column++) {
        KnownAttribute field = fields.get(column);
        CounterAttribute metric = metrics.get(column);
        if (metric != null && json.currentToken().isScalarValue()) {
          row.set(metric, json.getText());
        } else if (json.currentToken() == JsonToken.VALUE_NULL
            || (column != path && field == null)) {
          json.skipChildren();
        } else if (field == null) {
          row.path(node(json));
        } else {
          row.set(field, references.get(column) ? profile.tree().name(node(json)) : json.getText());
          json.skipChildren();
        }
      }

      if (column != columns.size()) {
        throw Measurement.damaged(row.line(), columns.size() + " cells in a row, found " + column);
      }

      profile.add(row);
    }

    if (json.currentToken() != JsonToken.END_ARRAY) {
      throw Measurement.damaged(line(json), "a row of data");
    }
  }

  /** The node that the current value refers to. */
  private int node(JsonParser json) throws IOException {
    int index = Numbers.index(json.getText());
    if (index < 0 || index >= nodes.size()) {
      throw Measurement.damaged(
          line(json), "the index of one of " + nodes.size() + " nodes, found " + json.getText());
    }

    return nodes.get(index);
  }

  private String text(JsonParser json) throws IOException {
    String text = json.getText();
    json.skipChildren();
    textBytes += text.length();
    Limits.NAME_BYTES.check(textBytes, line(json));
    return text;
  }

  private static long line(JsonParser json) {
    return json.currentLocation().getLineNr();
  }

  private static DumpException refusal(JsonProcessingException e) {
    return new DumpException(
        e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr()),
        "expected well-formed JSON: "
            + StringUtils.substringBefore(e.getOriginalMessage(), " (start marker")
            + ". Was the job killed, or the copy cut short? "
            + Remedy.CUT_SHORT);
  }
}
