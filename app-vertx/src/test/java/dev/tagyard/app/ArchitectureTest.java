package dev.tagyard.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tagyard.contract.suite.StoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Holds every module to its place in docs/architecture.md. The app is built last, and sees them
 * all.
 */
class ArchitectureTest {
  private static final List<String> MODULES =
      List.of(
          "tagging-domain",
          "tagging-ports",
          "tagging-api",
          "integrations/tagging-client",
          "tagging-engine",
          "contract-tests",
          "adapter-sqlite",
          "adapter-postgres",
          "adapter-redis",
          "adapter-dynamodb",
          "app-vertx");
  private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");
  private static final JavaClasses MAIN = compiled("classes");
  private static final JavaClasses TESTS = compiled("test-classes");

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "domain, ''",
    "port, dev.tagyard.domain",
    "client, dev.tagyard.api dev.tagyard.domain dev.tagyard.engine.event dev.tagyard.engine.file dev.tagyard.engine.webhook com.fasterxml.jackson",
    "api, dev.tagyard.domain dev.tagyard.engine.event dev.tagyard.engine.file dev.tagyard.engine.webhook com.fasterxml.jackson",
    "engine, dev.tagyard.api dev.tagyard.domain dev.tagyard.port com.fasterxml.jackson com.anyascii com.github.benmanes.caffeine dev.cel org.h2.mvstore org.dhatim com.fasterxml.aalto com.google.common io.azam.ulidj org.apache.commons org.roaringbitmap",
    "sqlite, dev.tagyard.domain dev.tagyard.port org.sqlite",
    "postgres, dev.tagyard.domain dev.tagyard.port io.vertx org.postgresql",
    "redis, dev.tagyard.domain dev.tagyard.port io.vertx io.netty",
    "dynamodb, dev.tagyard.domain dev.tagyard.port software.amazon.awssdk io.netty",
    "contract, dev.tagyard.api dev.tagyard.domain dev.tagyard.port dev.tagyard.engine com.fasterxml.jackson org.junit org.opentest4j org.assertj org.awaitility org.testcontainers com.github.dockerjava"
  })
  void aModuleUsesOnlyWhatItMay(String module, String allowed) {
    String own = "dev.tagyard." + module;
    String[] packages =
        Stream.of((own + " java javax org.jspecify " + allowed).trim().split(" "))
            .map(name -> name + "..")
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage(own + "..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(MAIN);
  }

  /** Three of the API's packages are named for the engine, so the table above cannot tell. */
  @Test
  void theApiModuleKnowsNothingOfTheEngineOrTheStores() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.tagyard.engine", "dev.tagyard.engine.internal..", "dev.tagyard.port..")
        .check(classesOf("tagging-api"));
  }

  @Test
  void theAppUsesNoInternalPackageAndNoneOfTheDomainsDecisions() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.tagyard..internal..", "dev.tagyard.domain.decision..")
        .check(classesOf("app-vertx"));
  }

  @Test
  void theEngineHasOnlyThePartsThatTheArchitecturePageDescribes() {
    assertThat(MAIN.getPackage("dev.tagyard.engine.internal").getSubpackages())
        .extracting(JavaPackage::getRelativeName)
        .containsExactlyInAnyOrder(
            "write", "query", "feed", "background", "catalog", "files", "support");
  }

  @ParameterizedTest
  @FieldSource("MODULES")
  void noTwoClassesOfAModuleShareAName(String module) {
    assertThat(
            classesOf(module).stream()
                .filter(
                    type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(
                    groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getName, toList())))
                .values())
        .isNotEmpty()
        .filteredOn(namesakes -> namesakes.size() > 1)
        .isEmpty();
  }

  /** Tests run on the class path, where a missing export goes unnoticed. */
  @Test
  void aModuleDescriptorExportsEveryPackageButTheInternalOnes() throws IOException {
    List<String> described =
        MODULES.stream().filter(module -> Files.exists(descriptorOf(module))).toList();

    assertThat(described).contains("tagging-domain", "tagging-ports", "tagging-api");
    for (String module : described) {
      assertThat(
              EXPORT
                  .matcher(Files.readString(descriptorOf(module)))
                  .results()
                  .map(export -> export.group(1)))
          .as(module)
          .hasSameElementsAs(
              classesOf(module).stream()
                  .map(JavaClass::getPackageName)
                  .filter(name -> !name.contains(".internal"))
                  .collect(toSet()));
    }
  }

  @Test
  void theDomainHasNoInputOutputClockOrThread() {
    noClasses()
        .that()
        .resideInAPackage("dev.tagyard.domain..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.net..", "java.nio.file..", "java.util.concurrent..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Clock.class, System.class, Thread.class, Random.class)
        .orShould()
        .callMethod(Instant.class, "now")
        .check(MAIN);
  }

  @Test
  void adaptersAndTheModelMakeNoUseOfTheDomainsDecisions() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.tagyard.sqlite..",
            "dev.tagyard.postgres..",
            "dev.tagyard.redis..",
            "dev.tagyard.dynamodb..",
            "dev.tagyard.contract.model..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.tagyard.domain.decision..")
        .check(MAIN);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.tagyard.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void eachEnginePackageUsesOnlyThoseBeforeIt() {
    List<String> order =
        Stream.of("support", "catalog", "write", "background", "feed", "query", "files")
            .map(name -> "dev.tagyard.engine.internal." + name + "..")
            .toList();
    for (int i = 1; i < order.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(order.subList(0, i).toArray(String[]::new))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(order.get(i))
          .check(MAIN);
    }
  }

  @Test
  void theEngineMeasuresAndWaitsOnlyThroughItsScheduler() {
    noClasses()
        .that()
        .resideInAPackage("dev.tagyard.engine..")
        .and()
        .doNotHaveSimpleName("SystemScheduler")
        .should()
        .callMethodWhere(
            JavaCall.Predicates.target(
                HasName.Predicates.nameMatching(
                    "nanoTime|delayedExecutor|completeOnTimeout|orTimeout")))
        .check(MAIN);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(
            MAIN.stream()
                .map(JavaClass::getPackage)
                .distinct()
                .filter(each -> !each.isAnnotatedWith(NullMarked.class)))
        .isEmpty();
  }

  @Test
  void everyAdapterRunsTheWholeSuiteAndOverridesNoneOfIt() {
    Set<String> contractTests =
        Stream.of(StoreContract.class.getMethods())
            .map(java.lang.reflect.Method::getName)
            .filter(name -> !name.equals("factory"))
            .collect(toSet());
    List<JavaClass> suites =
        TESTS.stream().filter(type -> type.isAssignableTo(StoreContract.class)).toList();

    assertThat(suites)
        .extracting(JavaClass::getPackageName)
        .contains(
            "dev.tagyard.sqlite",
            "dev.tagyard.postgres",
            "dev.tagyard.redis",
            "dev.tagyard.dynamodb");
    assertThat(
            suites.stream().flatMap(suite -> suite.getMethods().stream()).map(JavaMethod::getName))
        .doesNotContainAnyElementsOf(contractTests);
  }

  @Test
  void noTestIsDisabledOrMadeConditional() {
    for (JavaClasses code : List.of(MAIN, TESTS)) {
      noClasses()
          .should()
          .dependOnClassesThat()
          .haveNameMatching(
              "(org\\.junit|org\\.assertj|net\\.jqwik)\\..*\\.(Disabled.*|Enabled.*|Assumptions)")
          .check(code);
    }
  }

  private static Path descriptorOf(String module) {
    return Path.of("..", module, "src", "main", "java", "module-info.java");
  }

  private static JavaClasses classesOf(String module) {
    Path folder = Path.of("..", module, "target", "classes").toAbsolutePath().normalize();
    return MAIN.that(
        DescribedPredicate.describe(
            "are in " + module,
            type ->
                Path.of(type.getSource().orElseThrow().getUri()).normalize().startsWith(folder)));
  }

  private static JavaClasses compiled(String folder) {
    return new ClassFileImporter()
        .importPaths(
            MODULES.stream().map(module -> Path.of("..", module, "target", folder)).toList());
  }
}
