package dev.tagyard.engine.internal.files.workbook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.tagyard.domain.Code;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Measures what a workbook unpacks to, before it is read. The library has no limits, and allocates
 * whatever a cell's column or its number in the table of texts implies. This uses the same zip and
 * XML readers, so the two see the same content.
 */
final class WorkbookSurvey {
  private static final long MAX_BYTES = 1L << 30;

  /** What is outside the rows, above all the table of texts, is held in memory. */
  private static final long MAX_HELD_BYTES = 64L << 20;

  private static final long MAX_ROW_BYTES = 1L << 20;
  private static final String STRICT = "http://purl.oclc.org/ooxml/spreadsheetml/main";
  private static final Pattern ADDRESS = Pattern.compile("[A-Z]{1,3}\\d{1,7}");

  private final Set<String> charts = new HashSet<>();
  private long bytes;
  private long heldBytes;
  private long rowBytes;
  private boolean inRow;
  private boolean inSharedText;
  private long sharedTexts;
  private long lastSharedText = -1;
  private boolean styled;
  private boolean textResults;
  private boolean isoDates;

  WorkbookSurvey(File workbook) throws IOException {
    XMLInputFactory parsers = new InputFactoryImpl();
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (ZipFile zip = ZipFile.builder().setFile(workbook).get()) {
      for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
        try (InputStream content = counted(zip.getInputStream(part))) {
          inRow = false;
          read(parsers.createXMLStreamReader(content));
        } catch (XMLStreamException e) {
          if (part.getName().endsWith(".xml")) { // Others may be pictures.
            throw WorkbookFile.damaged(e);
          }
        }
      }
    }
    if (lastSharedText >= sharedTexts) {
      throw new IOException("a cell refers to a text that the workbook lacks");
    }
  }

  long heldBytes() {
    return heldBytes;
  }

  boolean hasStyles() {
    return styled;
  }

  /** Whether the saved value of some formula is a text, which may be empty. */
  boolean hasTextResults() {
    return textResults;
  }

  /** Whether some date is stored as ISO text, which the library cannot read. */
  boolean hasIsoDates() {
    return isoDates;
  }

  /** Whether the sheet with this relationship id is a chart, and so has no cells. */
  boolean isChart(String sheetId) {
    return charts.contains(sheetId);
  }

  private void read(XMLStreamReader xml) throws XMLStreamException, IOException {
    while (xml.hasNext()) {
      xml.next();
      if (xml.isStartElement()) {
        start(xml);
      } else if (xml.isEndElement() && xml.getLocalName().equals("sheetData")) {
        inRow = false;
      }
    }
  }

  private void start(XMLStreamReader xml) throws XMLStreamException, IOException {
    switch (xml.getLocalName()) {
      case "row" -> {
        inRow = true;
        rowBytes = 0;
      }
      case "c" -> {
        String type = xml.getAttributeValue(null, "t");
        inSharedText = "s".equals(type);
        textResults |= "str".equals(type);
        isoDates |= "d".equals(type);
        if (!ADDRESS.matcher(requireNonNullElse(xml.getAttributeValue(null, "r"), "A1")).matches()
            && inRow) {
          throw new IOException("a cell lies outside the sheet");
        }
      }
      case "v" -> {
        String number = inRow && inSharedText ? xml.getElementText() : "";
        if (!number.isEmpty()) {
          lastSharedText = Math.max(lastSharedText, Integer.parseInt(number));
        }
      }
      case "si" -> {
        inRow = false;
        sharedTexts++;
      }
      case "Relationship" -> {
        if (requireNonNullElse(xml.getAttributeValue(null, "Type"), "").endsWith("/chartsheet")
            && charts.size() < WorkbookFile.MAX_PARTS) {
          charts.add(xml.getAttributeValue(null, "Id"));
        }
      }
      case "workbook" -> {
        if (STRICT.equals(xml.getNamespaceURI())) {
          throw Code.INVALID_REQUEST.refusal(
              "the file is a Strict Open XML spreadsheet; save it as an ordinary Excel workbook, or as CSV");
        }
      }
      case "styleSheet" -> styled = true;
      default -> {}
    }
  }

  private InputStream counted(InputStream content) {
    return new ProxyInputStream(content) {
      @Override
      protected void afterRead(int read) {
        count(Math.max(0, read));
      }
    };
  }

  private void count(int read) {
    bytes += read;
    rowBytes += inRow ? read : 0;
    heldBytes += inRow ? 0 : read;
    if (bytes > MAX_BYTES) {
      throw WorkbookFile.tooLarge("the workbook unpacks to", MAX_BYTES);
    } else if (heldBytes > MAX_HELD_BYTES) {
      throw WorkbookFile.tooLarge("the workbook's texts and styles unpack to", MAX_HELD_BYTES);
    } else if (rowBytes > MAX_ROW_BYTES) {
      throw WorkbookFile.tooLarge("a row of the workbook unpacks to", MAX_ROW_BYTES);
    }
  }
}
