package dev.tagyard.dynamodb;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.utils.IoUtils;

/**
 * The SDK's default chain, with a failure that gives its cause in one line. The chain's own message
 * is a page long, and lacks the causes, so the sources that have been set up are asked again.
 */
final class Credentials implements AwsCredentialsProvider, AutoCloseable {
  private static final int MAX_CAUSE_CHARS = 400;

  /** No request was sent. The message follows the store's name in a sentence. */
  static final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unavailable(String message) {
      super(message);
    }
  }

  private final AwsCredentialsProvider chain;
  private final Supplier<Optional<String>> diagnosis;

  Credentials(AwsCredentialsProvider chain, Supplier<Optional<String>> diagnosis) {
    this.chain = chain;
    this.diagnosis = diagnosis;
  }

  /** An emulator takes any credentials, so nobody's own are looked up or sent to it. */
  static Credentials of(DynamoDbUrl url) {
    return url.isLoopback()
        ? new Credentials(
            StaticCredentialsProvider.create(AwsBasicCredentials.create("local", "local")),
            Optional::empty)
        : new Credentials(
            DefaultCredentialsProvider.builder().asyncCredentialUpdateEnabled(true).build(),
            Credentials::diagnose);
  }

  @Override
  @SuppressWarnings("UnusedException") // Its message quotes each source.
  public AwsCredentials resolveCredentials() {
    try {
      return chain.resolveCredentials();
    } catch (SdkException e) {
      throw new Unavailable(
          "needs AWS credentials, and "
              + diagnosis
                  .get()
                  .orElse(
                      "none were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or"
                          + " AWS_PROFILE, or run with a role"));
    }
  }

  @Override
  public void close() {
    IoUtils.closeIfCloseable(chain, null);
  }

  private static Optional<String> diagnose() {
    String profile = ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
    List<String> failures =
        Stream.of(
                failureOf(
                    "the web identity",
                    () -> isSet(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE),
                    WebIdentityTokenFileCredentialsProvider::create),
                failureOf(
                    "the profile '" + profile + "'",
                    () ->
                        !profile.equals("default")
                            || ProfileFile.defaultProfileFile().profile(profile).isPresent(),
                    ProfileCredentialsProvider::create),
                failureOf(
                    "the container's role",
                    () ->
                        isSet(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI)
                            || isSet(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_FULL_URI),
                    ContainerCredentialsProvider::create))
            .flatMap(Optional::stream)
            .toList();
    return failures.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", failures));
  }

  private static boolean isSet(SdkSystemSetting setting) {
    return setting.getStringValue().isPresent();
  }

  private static Optional<String> failureOf(
      String name, Supplier<Boolean> isSetUp, Supplier<AwsCredentialsProvider> source) {
    AwsCredentialsProvider provider = null;
    try {
      if (isSetUp.get()) {
        provider = source.get();
        provider.resolveCredentials();
      }
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(name + " gave none: " + causesOf(e));
    } finally {
      IoUtils.closeIfCloseable(provider, null);
    }
  }

  /** A JSON parser quotes its input, which here is a token or a key. */
  private static String causesOf(Throwable failure) {
    String causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .filter(cause -> !String.valueOf(cause.getCause()).equals(cause.getMessage()))
            .map(
                cause ->
                    cause.getClass().getName().contains(".jackson.")
                        ? "malformed JSON"
                        : Objects.requireNonNullElse(cause.getMessage(), cause.toString()))
            .map(message -> message.lines().findFirst().orElse("").replaceFirst("\\.$", ""))
            .map(line -> line.replaceFirst("(?s):? ProfileFile\\(.*", ""))
            .distinct()
            .collect(Collectors.joining(": "));
    return causes.substring(0, Math.min(causes.length(), MAX_CAUSE_CHARS));
  }
}
