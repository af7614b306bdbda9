package dev.tagyard.engine.internal.files.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagyard.domain.Refusal;
import dev.tagyard.engine.file.CsvImport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileKindsTest {
  private static final CsvImport DEALS = CsvImport.DEFAULTS.type("deal");
  private static final String HEADER = "<row r='3'>" + shared(0) + shared(1) + shared(2) + "</row>";

  private static Reading read(byte[] file, CsvImport options) throws IOException {
    return Reading.of(new ByteArrayInputStream(file), options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <c><v>42.0</v></c>                      | 42
          <c><v>9.780306406157E12</v></c>         | 9780306406157
          <c s='2'><v>42</v></c>                  | 000-042
          <c s='2'><v>12345678</v></c>            | 12345-678
          <c s='5'><v>42</v></c>                  | D0-0042A
          <c s='5'><v>123456</v></c>              | D0-123456A
          <c><v>1.1000000000000001</v></c>        | 1.1
          <c><f>40+2</f><v>42</v></c>             | 42
          <c s='1'><v>44624</v></c>               | 2022-03-04
          <c s='4'><v>42</v></c>                  | 42
          <c t='str'><v>img_x005F_x1024_a_x000D_</v></c> | img_x1024_a
          <c t='str'><v>img_x1024_a</v></c>       | img_x1024_a
          <c t='b'><v>1</v></c>                   | TRUE
          <c t='inlineStr'><is><t>007 </t></is></c> | 007
          """)
  void aWorkbooksCellIsReadAsItIsShown(String cell, String id) throws IOException {
    assertThat(read(workbook("<row>" + cell + shared(3) + "</row>"), DEALS).taggings())
        .containsExactly("deal:" + id + " oak");
  }

  @Test
  void aWorkbooksDatesAreInTheZoneAndItsProblemsHaveTheirRows() throws IOException {
    byte[] file =
        workbook(
            """
            <row r='4'><c><v>1</v></c>%1$s<c s='3'><v>44624.5</v></c></row>
            <row r='9'><c><v>1234567890123450000</v></c>%1$s</row>
            <row r='10'><c r='A10'><v>3</v></c><c r='C10'/></row>
            """
                .formatted(shared(3)));

    Reading reading = read(file, DEALS.zone(ZoneId.of("Europe/Berlin")));

    assertThat(reading.rows().get(0).appliedAt()).isEqualTo(Instant.parse("2022-03-04T11:00:00Z"));
    assertThat(reading.problems()).singleElement().asString().matches("9: .*digits were lost.*");
    assertThat(reading.result().skipped()).isEqualTo(1);
  }

  @Test
  void aFormulaWithNoSavedValueIsRejectedInAColumnThatIsRead() throws IOException {
    byte[] file =
        workbook(
            """
            <row><c><v>1</v></c>%2$s</row>
            <row><c><v>2</v></c>%1$s%2$s</row>
            <row><c><v>3</v></c>%1$s<c/>%2$s</row>
            """
                .formatted(shared(3), "<c><f>A1</f><v/></c>"));

    Reading reading = read(file, DEALS);

    assertThat(reading.taggings()).containsExactly("deal:3 oak");
    assertThat(reading.problems()).hasSize(2).allMatch(it -> it.contains("has no saved value"));
  }

  @Test
  void aFormulaWhoseValueIsAnEmptyTextIsEmpty() throws IOException {
    byte[] file = workbook("<row><c><v>1</v></c><c t='str'><f>T(A1)</f><v></v></c></row>");

    assertThat(read(file, DEALS).result().skipped()).isEqualTo(1);
  }

  @Test
  void anotherSheetIsChosenByName() throws IOException {
    byte[] file = workbook("");

    assertThat(read(file, DEALS.sheet("more")).taggings()).containsExactly("deal:2 oak");
    assertThatThrownBy(() -> read(file, DEALS.sheet("less")))
        .hasMessageEndingWith(
            "no sheet of cells 'less'; give the option sheet as one of: 'Deals', 'More'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <row><c r='ZZZZZZ4'/></row>                   | 1      | is damaged
          <row><c t='s'><v>2000000000</v></c></row>     | 1      | is damaged
          <row><c>                                      | 1      | is damaged
          <c><v>1</v></c>                               | 100000 | a row of the workbook unpacks to more than the limit of 1 MiB
          """)
  void aWorkbookThatWouldTakeTooMuchMemoryIsRefused(String xml, int times, String why) {
    assertThatThrownBy(() -> read(workbook(xml.repeat(times)), DEALS))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(why);
  }

  @Test
  void aWorkbookInAFormThatCannotBeReadIsRefusedByThatName() throws IOException {
    byte[] isoDates = workbook("<row><c t='d'><v>2022-03-04T00:00:00</v></c></row>");
    byte[] strict =
        zip(
            Map.of(
                "xl/workbook.xml",
                "<workbook xmlns='http://purl.oclc.org/ooxml/spreadsheetml/main'/>"));

    assertThatThrownBy(() -> read(isoDates, DEALS)).hasMessageContaining("dates as ISO text cells");
    assertThat(read(isoDates, DEALS.sheet("More")).taggings()).containsExactly("deal:2 oak");
    assertThatThrownBy(() -> read(strict, DEALS)).hasMessageContaining("Strict Open XML");
  }

  @Test
  void gzipIsUnpackedThroughAllItsMembers() throws IOException {
    var file =
        new SequenceInputStream(
            new ByteArrayInputStream(gzip("entity_id,tag\n1,oak\n")),
            new ByteArrayInputStream(gzip("2,elm\n")));

    assertThat(Reading.of(file, DEALS).taggings()).containsExactly("deal:1 oak", "deal:2 elm");
  }

  @Test
  void gzipThatIsCutShortOrGrowsTooMuchStopsTheImport() throws IOException {
    byte[] whole = gzip("entity_id,tag\n" + "1,oak\n".repeat(100));
    byte[] padded = gzip("entity_id,tag\n" + (" ".repeat(1 << 19) + "\n").repeat(48));

    assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 4), DEALS))
        .hasMessageStartingWith("the gzip file is damaged or cut short");
    assertThatThrownBy(() -> read(padded, DEALS))
        .hasMessageContaining("limit of 16 MiB and 200 times its size");
  }

  @Test
  void whatIsNoTableIsRefusedByItsName() throws IOException {
    Map.of(
            "[\n  {\"id\": 1}]".getBytes(UTF_8), "the file is JSON",
            "\uFEFF{\"id\": 1}".getBytes(UTF_8), "the file is JSON",
            zip(Map.of("deals.csv", "entity_id,tag")), "the file is a zip, and not",
            Arrays.copyOf(workbook(""), 200), "cut short",
            "\320\317\021\340\241\261\032\341".getBytes(ISO_8859_1), "an old .xls")
        .forEach(
            (file, name) -> assertThatThrownBy(() -> read(file, DEALS)).hasMessageContaining(name));
    assertThat(Reading.of("[Export]\nentity_id,tag\n1,oak", DEALS).taggings()).hasSize(1);
  }

  private static String shared(int text) {
    return "<c t='s'><v>" + text + "</v></c>";
  }

  /**
   * Its first sheet is a chart. The styles are: general, a built-in date, a mask, a custom time,
   * and a unit of days.
   */
  private static byte[] workbook(String rows) throws IOException {
    String type = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    String sheet = "<worksheet><sheetData>" + HEADER + "%s</sheetData></worksheet>";
    return zip(
        Map.of(
            "[Content_Types].xml",
            """
            <Types><Override PartName='/xl/texts.xml' ContentType='%1$ssharedStrings+xml'/>
            <Override PartName='/xl/styles.xml' ContentType='%1$sstyles+xml'/></Types>"""
                .formatted(type),
            "xl/workbook.xml",
            """
            <workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>
            <sheets><sheet name='Chart' r:id='c'/>
            <sheet name='Deals' r:id='a'/><sheet name='More' r:id='b'/></sheets></workbook>""",
            "xl/_rels/workbook.xml.rels",
            """
            <r><Relationship Id='a' Target='a.xml'/><Relationship Id='b' Target='b.xml'/>
            <Relationship Id='c' Target='c.xml' Type='relationships/chartsheet'/></r>""",
            "xl/c.xml",
            "<chartsheet/>",
            "xl/texts.xml",
            "<sst><si><t>entity_id</t></si><si><t>tag</t></si><si><t>Applied at</t></si>"
                + "<si><t>oak</t></si></sst>",
            "xl/styles.xml",
            """
            <styleSheet><numFmt numFmtId='164' formatCode='000\\-000'/>
            <numFmt numFmtId='165' formatCode='[$-407]dd.mm.yy hh:mm'/>
            <numFmt numFmtId='166' formatCode='[Red]0 "days"'/>
            <numFmt numFmtId='167' formatCode='"D0-"0000\\A'/>
            <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/>
            <xf numFmtId='166'/><xf numFmtId='167'/></cellXfs></styleSheet>""",
            "xl/a.xml",
            sheet.formatted(rows),
            "xl/b.xml",
            sheet.formatted("<row><c><v>2</v></c>" + shared(3) + "</row>"),
            "xl/media/logo.png",
            "\u0089PNG"));
  }

  private static byte[] zip(Map<String, String> parts) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
