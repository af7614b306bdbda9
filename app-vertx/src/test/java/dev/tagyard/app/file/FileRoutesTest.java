package dev.tagyard.app.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.RawConnection;
import dev.tagyard.app.testing.TestServer;
import dev.tagyard.contract.engine.file.Archives;
import dev.tagyard.domain.JsonText;
import dev.tagyard.domain.entity.EntityRef;
import dev.tagyard.engine.Tenant;
import dev.tagyard.engine.file.Format;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FileRoutesTest {
  private static final String HEADER = "entity_type,entity_id,tag\n";
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String CSV = "text/csv";
  private static final String NDJSON = "application/x-ndjson";

  @AutoClose static final TestServer server = TestServer.start("http: {bodyTimeout: PT10M}");
  private final Api api = server.newTenant();

  private static Answer upload(Api to, String type, String query, String file) {
    return to.with("Content-Type", type).send("POST", "import?" + query, file.getBytes(UTF_8));
  }

  private static RawConnection beginUpload(Api to, String type, String start) throws IOException {
    return new RawConnection(to.server())
        .begin(
            "POST " + to.uri("import").getPath(),
            "Content-Type: " + type,
            "Content-Length: 9000000")
        .write(start);
  }

  private static String rows(int count) {
    return HEADER
        + IntStream.range(0, count).mapToObj(i -> "deal," + i + ",hot\n").collect(joining());
  }

  @Test
  void goodRowsGoInAndBadRowsAreNamed() {
    String query = "type=movie&column=entity_id%3Did&column=tag%3Dgenres&split=%7C&tagger=ann";
    String file = "id,title,genres\n1,Up,Comedy|Drama\n,Nameless,War\n";

    upload(api, CSV, query + "&dry-run", file).expect(200).has("{applied: 2, rejected: 1}");
    assertThat(api.tagsOf("movie/1")).isEmpty();
    Answer result = upload(api, CSV, query, file).expect(200);

    result.has("{rows: 2, applied: 2, unchanged: 0, rejected: 1, ignoredColumns: ['title']}");
    assertThat(result.text("/problems/0/line")).isEqualTo("3");
    assertThat(api.tagsOf("movie/1")).containsExactly("comedy", "drama");
    upload(api, CSV, query, file).has("{applied: 0, unchanged: 2}");
  }

  @Test
  void aFileIsPreviewedBeforeItsColumnsAreKnownAndThenTriedOut() {
    String file = "Stock\nsku|labels|metadata\n1|a, b|free text\n2|NULL|\n3||\n";
    String options = "separator=%7C&header-line=2&type=sku&split=,";
    String columns = "&column=entity_id%3Dsku&column=tag%3Dlabels&column=metadata%3D";

    api.with("Content-Type", CSV)
        .send("POST", "import/preview?" + options, file.getBytes(UTF_8))
        .expect(200)
        .has("{separator: '|', headerLine: 2, headings: ['sku', 'labels', 'metadata']}");
    Answer tried = upload(api, CSV, options + columns + "&dry-run", file).expect(200);

    tried.has("{applied: 3, skipped: 1, createdTags: 3, newTags: ['a', 'b', 'NULL']}");
    assertThat(tried.texts("/warnings", "/code")).containsExactly("null-word");
    assertThat(tried.text("/preview/rows/0/entity")).isEqualTo("sku:1");
    assertThat(api.get("tags").each("/name")).isEmpty();
  }

  @Test
  void aGzippedFileOrBackupIsUnpacked() throws IOException {
    Api gzipped = api.with("Content-Encoding", "gzip");
    Api twin = server.newTenant().with("Content-Encoding", "gzip");

    gzipped.with("Content-Type", CSV).send("POST", "import", gzip(rows(2))).has("{applied: 2}");
    twin.with("Content-Type", NDJSON)
        .send("POST", "import", gzip(api.get("export").body()))
        .has("{applied: 2}");
    upload(api.with("Content-Encoding", "br"), CSV, "", rows(1))
        .refused(415, "unsupported-media-type", "'br'");
    upload(api, "application/vnd.ms-excel", "", rows(1))
        .refused(415, "unsupported-media-type", "old .xls");
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  void timesAndTextAreReadAsTheRequestSays() {
    byte[] file =
        "entity_type;entity_id;tag;applied_at\ndeal;1;café;03/04/2022 10:00\n"
            .getBytes(StandardCharsets.ISO_8859_1);

    api.with("Content-Type", "text/csv; charset=ISO-8859-1")
        .send("POST", "import?zone=Asia/Tokyo&date-format=dd/MM/yyyy", file)
        .has("{applied: 1}");

    assertThat(api.get("export?format=csv").expect(200).body().lines())
        .containsExactly(
            "entity_type,entity_id,tag,tagger,applied_at,starts_at,ends_at,on_end,metadata",
            "deal,1,café,anonymous,2022-04-03T01:00:00Z,,,remove,");
  }

  @Test
  void aBadRequestIsRefusedByItsCauseAndChangesNothing() {
    String file = rows(1);
    upload(api, "application/json", "", file).refused(415, "unsupported-media-type", "text/csv");
    upload(api, CSV, "zone=Mars", file).refused(400, "invalid-request", "zone 'Mars'");
    upload(api, CSV, "encoding=x", file).refused(400, "invalid-request", "encoding 'x'");
    upload(api, CSV, "column=id%3Dx", file).refused(400, "invalid-request", "no column 'id'");
    upload(api, CSV, "tagger=rule:x", file).refused(400, "invalid-request", "reserved");
    upload(api, CSV, "", "").refused(400, "invalid-request", "empty");
    upload(api, CSV, "", file + "deal,2,\"x\n").refused(400, "invalid-request", "line 3");
    upload(api, NDJSON, "dry-run", file).refused(400, "invalid-request", "no dry run");
    upload(api, NDJSON, "", file).refused(400, "invalid-request", "line 1");
    upload(api, CSV, "rejects", "a,b").refused(400, "invalid-request", "no row names");
    upload(api, CSV, "separator=ab", file).refused(400, "invalid-request", "one character");
    upload(api, CSV, "header-line=x", file).refused(400, "invalid-request", "header-line");
    upload(api, CSV, "column=tag%3D", file).refused(400, "invalid-request", "cannot leave tag");
    upload(api, CSV, "sheet=a", file).refused(400, "invalid-request", "not a workbook");
    api.get("export?q=hot").refused(400, "invalid-request", "whole tenant");
    api.get("export?format=xml").refused(400, "invalid-request", "ndjson, csv");

    assertThat(api.tagsOf("deal/0")).isEmpty();
  }

  @Test
  void aBackupOfManyChunksRestoresToTheSameBytes() {
    upload(api, CSV, "", rows(2_500)).has("{applied: 2500}");
    String backup = api.get("export").expect(200).body();
    Api restored = server.newTenant();

    upload(restored, NDJSON, "", backup).expect(200).has("{applied: 2500}");

    assertThat(restored.get("export").body()).isEqualTo(backup);
    upload(restored, NDJSON, "", backup).refused(412, "precondition-failed", "not empty");
  }

  @Test
  void anAbandonedRestoreIsNeverServedAndLeavesTheTenantEmpty() throws IOException {
    api.apply("deal/1", "hot");
    String backup = api.get("export").body();
    Api target = server.newTenant();

    RawConnection upload = beginUpload(target, NDJSON, backup.substring(0, backup.length() - 9));
    try (upload) {
      await().atMost(PATIENCE).until(() -> target.get("entities/deal/1").status() == 503);
      target.get("export").refused(503, "store-unavailable", "half restored");
    }

    await().atMost(PATIENCE).until(() -> target.get("entities/deal/1").status() == 200);
    assertThat(target.tagsOf("deal/1")).isEmpty();
    upload(target, NDJSON, "", backup).expect(200);
  }

  @Test
  void oneTenantsOpenUploadsLeaveRoomForOthersAndGiveUpTheirPlaces() throws IOException {
    List<RawConnection> open = new ArrayList<>();
    try {
      for (int i = 0; i < TransferLimiter.MAX_PER_TENANT; i++) {
        RawConnection upload =
            new RawConnection(server.url())
                .begin(
                    "POST " + api.uri("import").getPath(),
                    "Content-Type: text/csv",
                    "Content-Length: 99",
                    "Expect: 100-continue");
        open.add(upload);
        upload.read().expect(100);
      }
      upload(api, CSV, "", rows(1)).refused(429, "overloaded", "4 for one tenant");
      upload(server.newTenant(), CSV, "", rows(1)).expect(200);
    } finally {
      for (RawConnection upload : open) {
        upload.close();
      }
    }
    await().atMost(PATIENCE).until(() -> upload(api, CSV, "", rows(1)).status() == 200);
  }

  /** Gives a tenant a backup that is larger than a connection's buffers. */
  private static void enlarge(TestServer on, Api api) {
    var state = JsonText.of("{\"notes\":\"" + "x".repeat(32_000) + "\"}");
    Tenant tenant = on.app().tagyard().tenant(api.tenant());
    IntStream.range(0, 500)
        .forEach(i -> tenant.putState(EntityRef.of("deal", Integer.toString(i)), state).join());
  }

  private static HttpResponse<InputStream> beginDownload(Api from) {
    return HttpClient.newHttpClient()
        .sendAsync(HttpRequest.newBuilder(from.uri("export")).build(), BodyHandlers.ofInputStream())
        .join();
  }

  @Test
  void aDownloadIsWholeAndUnchangedThoughTheTenantChangesUnderIt() throws IOException {
    enlarge(server, api);
    String before = Archives.export(server.app().tagyard().tenant(api.tenant()), Format.NDJSON);

    try (InputStream file = beginDownload(api).body()) {
      api.apply("deal/1", "hot");

      assertThat(file).hasBinaryContent(before.getBytes(StandardCharsets.UTF_8));
    }
  }

  @Test
  void downloadsThatNobodyReadsGiveUpTheirPlaces() throws IOException {
    try (var impatient = TestServer.start("http: {bodyTimeout: PT1S}")) {
      Api tenant = impatient.newTenant();
      enlarge(impatient, tenant);
      List<HttpResponse<InputStream>> unread =
          Stream.generate(() -> beginDownload(tenant))
              .limit(TransferLimiter.MAX_PER_TENANT)
              .toList();

      await().atMost(PATIENCE).until(() -> tenant.get("export?format=csv").status() == 200);

      for (HttpResponse<InputStream> download : unread) {
        assertThat(download.statusCode()).isEqualTo(200);
        download.body().close();
      }
    }
  }

  @Test
  void anUploadThatStallsIsRefused() throws IOException {
    try (var impatient = TestServer.start("http: {bodyTimeout: PT0.2S}");
        var upload = beginUpload(impatient.newTenant(), CSV, HEADER)) {
      upload.read().refused(400, "invalid-request", "send it again, faster");
    }
  }
}
