package dev.tagyard.app.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagyard.app.testing.Answer;
import dev.tagyard.app.testing.Api;
import dev.tagyard.app.testing.TestServer;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPoint;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The forms of claims and keys that identity providers use. */
class TokenFormsTest {
  @AutoClose static final Issuer issuer = new Issuer();

  @AutoClose
  static final TestServer server =
      TestServer.start(
          """
          auth:
            jwt:
              issuer: idp
              audience: crm-client
              jwksUrl: '%s'
              claims: {audience: client_id, role: scope}
              roles: {reader: [tagyard/read], writer: [tagyard/write, crm/all]}
          """
              .formatted(issuer.url()));

  @BeforeEach
  void startAfresh() {
    issuer.publish(Issuer.FIRST.jwk());
    server.clock().advance(Duration.ofDays(1));
  }

  @Test
  void theAudienceIsReadFromTheNamedClaimAlone() {
    me("{}").expect(200);
    me("{client_id: 'other', aud: 'crm-client'}").refused(401, "unauthenticated", "client_id");
  }

  @Test
  void theHighestListedScopeGivesTheRoleAndNoOtherWordDoes() {
    me("{scope: 'openid tagyard/read admin'}").has("{role: 'reader'}");
    me("{scope: 'tagyard/read crm/all'}").has("{role: 'writer'}");
    me("{scope: ['openid', 'tagyard/write']}").has("{role: 'writer'}");
    me("{scope: 'admin tagyard/writer'}").refused(403, "forbidden", "tagyard/read");
  }

  @ParameterizedTest
  @CsvSource({"RS384, SHA384withRSA", "RS512, SHA512withRSA", "PS256, RSASSA-PSS"})
  void anRsaKeyServesAnyAlgorithmUnlessItNamesOne(String algorithm, String inJava)
      throws GeneralSecurityException {
    String token = sign(algorithm, inJava, Issuer.FIRST.pair().getPrivate());
    meBearing(token).expect(200);

    startAfresh();
    issuer.publish(Issuer.FIRST.jwk().replace("{", "{alg: 'RS256', "));
    meBearing(token).expect(401);
  }

  @ParameterizedTest
  @CsvSource({"256, 256", "384, 384", "521, 512"})
  void anEllipticKeyServesTheAlgorithmOfItsCurve(int curve, int hash)
      throws GeneralSecurityException {
    var generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(curve);
    KeyPair pair = generator.generateKeyPair();
    ECPoint point = ((ECPublicKey) pair.getPublic()).getW();
    issuer.publish(
        "{kty: 'EC', kid: 'first', crv: 'P-%d', x: '%s', y: '%s'}"
            .formatted(curve, encode(point.getAffineX()), encode(point.getAffineY())));

    meBearing(sign("ES" + hash, "SHA" + hash + "withECDSAinP1363Format", pair.getPrivate()))
        .expect(200);
  }

  @Test
  void anEdwardsKeyNeedsNoAlgorithm() throws GeneralSecurityException {
    KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    byte[] encoded = pair.getPublic().getEncoded();
    issuer.publish(
        "{kty: 'OKP', kid: 'first', crv: 'Ed25519', x: '%s'}"
            .formatted(
                Issuer.encode(Arrays.copyOfRange(encoded, encoded.length - 32, encoded.length))));

    meBearing(sign("EdDSA", "Ed25519", pair.getPrivate())).expect(200);
  }

  @Test
  void aKeyWorksBesideAnUnusableOneAndWhateverItsCertificateSays() {
    issuer.publish(
        "{kty: 'RSA', alg: 'RSA-OAEP', kid: 'other'}",
        "{kty: 'EC', crv: 'unknown'}",
        Issuer.FIRST.jwk().replace("{", "{x5c: ['AAAA'], "));

    me("{}").expect(200);
  }

  private static Answer me(String changes) {
    return meBearing(Issuer.FIRST.sign(claims(changes)));
  }

  private static Answer meBearing(String token) {
    return Keys.bearing(token, server.tenant("acme")).get("/v1/me");
  }

  private static ObjectNode claims(String changes) {
    var claims =
        (ObjectNode)
            Api.json(
                "{iss: 'idp', client_id: 'crm-client', sub: 'ann', scope: 'tagyard/read', exp: 9999999999}");
    return claims.setAll((ObjectNode) Api.json(changes));
  }

  private static String sign(String algorithm, String inJava, PrivateKey key)
      throws GeneralSecurityException {
    String content =
        Issuer.part("{alg: '" + algorithm + "', kid: 'first'}")
            + "."
            + Issuer.part(claims("{}").toString());
    var signature = Signature.getInstance(inJava);
    if (algorithm.equals("PS256")) {
      signature.setParameter(
          new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
    }
    signature.initSign(key);
    signature.update(content.getBytes(UTF_8));
    return content + "." + Issuer.encode(signature.sign());
  }

  private static String encode(BigInteger coordinate) {
    return Issuer.encode(coordinate.toByteArray());
  }
}
