package dev.tagyard.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.fault.Defect;
import dev.tagyard.contract.fault.FaultyStore;
import dev.tagyard.contract.fault.WrappingFactory;
import dev.tagyard.contract.port.PortContract;
import dev.tagyard.contract.suite.ContractRunner;
import dev.tagyard.contract.suite.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests the suite itself, on the store that needs no server. */
class DefectTest {
  private static final StoreFactory SOUND =
      new StoreFactory() {
        @Override
        public String name() {
          return "SQLite";
        }

        @Override
        public Sandbox newSandbox() {
          return new SqliteFactory().newSandbox();
        }

        @Override
        public Sizes sizes() {
          return Sizes.SMALL;
        }
      };

  @ParameterizedTest
  @EnumSource
  void theSuiteCatchesAStoreThat(Defect defect) {
    List<Verdict> verdicts = ContractRunner.run(defect.in(SOUND), defect.caughtBy());

    assertThat(verdicts).map(Verdict::contract).containsOnly(defect.caughtBy().getSimpleName());
    assertThat(verdicts.stream().flatMap(verdict -> verdict.failure().stream()))
        .isNotEmpty()
        .allSatisfy(failure -> assertThat(failure).isInstanceOf(AssertionError.class));
  }

  @Test
  void theSameWrappingPassesWithNoDefect() {
    List<Verdict> verdicts =
        ContractRunner.run(new WrappingFactory(SOUND, FaultyStore::new), PortContract.class);

    long tests =
        Stream.of(PortContract.class.getMethods())
            .filter(method -> method.isAnnotationPresent(Test.class))
            .count();
    assertThat(verdicts).hasSize((int) tests).allMatch(Verdict::passed);
  }
}
