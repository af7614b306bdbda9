package dev.tagyard.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tagyard.port.StoreException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.interfaces.ECPrivateKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The SDK reads profiles from its environment, so each case is a JVM with a home folder of its own.
 * All of its endpoints are a stand-in on loopback, and it only resolves credentials.
 */
class ProfilesIT {
  private static final String LOGIN_SESSION = "arn:aws:iam::111122223333:user/ann";
  private static final String PROFILES =
      """
      [profile sso]
      sso_session = work
      sso_account_id = 111122223333
      sso_role_name = tags
      [sso-session work]
      sso_region = eu-west-1
      sso_start_url = https://portal.invalid/start
      [profile login]
      region = eu-west-1
      login_session = %s
      [profile process]
      credential_process = echo secret
      """
          .formatted(LOGIN_SESSION);
  private static final Map<String, String> ANSWERS =
      Map.of(
          "/token",
          """
          {"accessToken": "renewed", "expiresIn": 3600, "refreshToken": "secret"}""",
          "/federation/credentials",
          """
          {"roleCredentials": {"accessKeyId": "FROM-SSO", "secretAccessKey": "secret",
            "sessionToken": "secret", "expiration": 32503680000000}}""",
          "/v1/token",
          """
          {"accessToken": {"accessKeyId": "FROM-LOGIN", "secretAccessKey": "secret",
            "sessionToken": "secret"}, "tokenType": "aws_sigv4", "expiresIn": 900,
            "refreshToken": "secret"}""");

  @TempDir private Path home;
  private HttpServer aws;

  public static void main(String[] arguments) {
    var url = DynamoDbUrl.parse("dynamodb://tags?region=eu-west-1");
    try (Credentials credentials = OwnClient.resolved(Credentials.of(url), url)) {
      System.out.println(credentials.resolveCredentials().accessKeyId());
    } catch (StoreException e) {
      System.out.println(e.getMessage());
    }
  }

  @BeforeEach
  void startStandIn() throws IOException {
    aws = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    aws.createContext("/", ProfilesIT::answer);
    aws.start();
    write(".aws/config", PROFILES);
  }

  @AfterEach
  void stopStandIn() {
    aws.stop(0);
  }

  @Test
  void anSsoProfileRenewsItsTokenAndGetsItsRolesKeys() throws Exception {
    write(
        ".aws/sso/cache/" + digest("SHA-1", "work") + ".json",
        """
        {"accessToken": "secret", "expiresAt": "2020-01-01T00:00:00Z", "refreshToken": "secret",
          "clientId": "id", "clientSecret": "secret", "registrationExpiresAt": "2999-01-01T00:00:00Z",
          "region": "eu-west-1", "startUrl": "https://portal.invalid/start"}""");

    assertThat(resolve("sso")).isEqualTo("FROM-SSO");
  }

  @Test
  void aLoginProfileRenewsItsKeys() throws Exception {
    write(
        ".aws/login/cache/" + digest("SHA-256", LOGIN_SESSION) + ".json",
        """
        {"accessToken": {"accessKeyId": "OLD", "secretAccessKey": "secret", "sessionToken": "secret",
            "accountId": "111122223333", "expiresAt": "2020-01-01T00:00:00Z"},
          "tokenType": "aws_sigv4", "refreshToken": "secret", "idToken": "secret", "clientId": "id",
          "dpopKey": "%s"}"""
            .formatted(newKey()));

    assertThat(resolve("login")).isEqualTo("FROM-LOGIN");
  }

  @Test
  void aProfileThatFailsIsNamedWithItsCause() throws Exception {
    assertThat(resolve("sso")).contains("the profile 'sso' gave none", "token");
    assertThat(resolve("absent")).contains("the profile 'absent' gave none");
    assertThat(resolve("process")).contains("the profile 'process' gave none", "malformed JSON");
    assertThat(resolve("default")).contains("none were found");
  }

  private String resolve(String profile) throws Exception {
    var java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Duser.home=" + home,
            "-cp",
            System.getProperty("java.class.path"),
            ProfilesIT.class.getName());
    Map<String, String> environment = java.environment();
    environment.clear();
    environment.put("HOME", home.toString());
    environment.put("AWS_PROFILE", profile);
    environment.put("AWS_REGION", "eu-west-1");
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    environment.put("AWS_ENDPOINT_URL", "http://127.0.0.1:" + aws.getAddress().getPort());
    Path errors = home.resolve("errors");
    Process child = java.redirectError(errors.toFile()).start();
    String said = new String(child.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(child.waitFor()).as(Files.readString(errors)).isZero();
    assertThat(said).hasLineCount(1).doesNotContain("secret");
    return said;
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = ANSWERS.get(exchange.getRequestURI().getPath()).getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  /** A P-256 key in the form of RFC 5915, as the AWS CLI stores it, escaped for JSON. */
  private static String newKey() throws Exception {
    var generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    var pair = generator.generateKeyPair();
    byte[] open = pair.getPublic().getEncoded();
    String der =
        "30770201010420%064x".formatted(((ECPrivateKey) pair.getPrivate()).getS())
            + "a00a06082a8648ce3d030107a144034200"
            + HexFormat.of().formatHex(Arrays.copyOfRange(open, open.length - 65, open.length));
    return "-----BEGIN EC PRIVATE KEY-----\\n%s\\n-----END EC PRIVATE KEY-----\\n"
        .formatted(Base64.getEncoder().encodeToString(HexFormat.of().parseHex(der)));
  }

  private static String digest(String algorithm, String text) throws Exception {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    Files.writeString(home.resolve(name), content);
  }
}
