package io.proflake.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlTest {
  @Test
  void childrenComeInOrderAndUnreadOnesArePassedOver() throws IOException {
    try (Xml xml = xml("<r><a id='1'>x &lt; <![CDATA[y]]></a>\n<b><c/></b><d/></r>")) {
      assertThat(xml.child(0)).isTrue();
      assertThat(xml.child(1)).isTrue();
      assertThat(xml.attribute("id")).isEqualTo("1");
      assertThat(xml.text()).isEqualTo("x < y");
      List<String> rest = new ArrayList<>();
      while (xml.child(1)) {
        rest.add(xml.name() + xml.line());
      }

      assertThat(rest).containsExactly("b2", "d2");
      assertThat(xml.next()).isFalse();
    }
  }

  @Test
  void aWrongTagIsRefusedWithItsLine() {
    assertThatThrownBy(() -> text("<r>\n<a>\n</b></r>"))
        .hasMessageContaining("expected well-formed XML")
        .isInstanceOfSatisfying(DumpException.class, e -> assertThat(e.line()).isEqualTo(3));
  }

  @Test
  void aDocumentCutShortSaysSo() {
    assertThatThrownBy(() -> text("<r><a>1 2")).hasMessageContaining("ends before its closing");
  }

  @Test
  void anExternalEntityIsNotResolved(@TempDir Path folder) throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "outside");
    assertThatThrownBy(
            () -> text("<!DOCTYPE r [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><r>&e;</r>"))
        .hasMessageContaining("expected well-formed XML");
  }

  @Test
  void depthTextAndTagsAreBounded() {
    String huge = "x".repeat(17 << 20);
    assertThatThrownBy(() -> text("<a>".repeat(2001))).hasMessageContaining("levels of nesting");
    assertThatThrownBy(() -> text("<a>" + huge + "</a>")).hasMessageContaining("past the limit");
    assertThatThrownBy(() -> text("<a b='" + huge + "'/>")).hasMessageContaining("past the limit");
  }

  private static String text(String document) throws IOException {
    try (Xml xml = xml(document)) {
      xml.next();
      return xml.text();
    }
  }

  private static Xml xml(String document) throws IOException {
    return new Xml(new ByteArrayInputStream(document.getBytes(UTF_8)));
  }
}
