package dev.tagyard.evaluation;

import dev.tagyard.contract.cost.Cost;
import dev.tagyard.contract.suite.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the report says, in whichever format. */
final class Report {
  static final String TITLE = "Tagyard storage evaluation";

  private static final String NONE = "-";

  private final List<Finding> findings;
  private final Scale scale;
  private final Prices prices;

  Report(List<Finding> findings, Scale scale, Prices prices) {
    this.findings = findings;
    this.scale = scale;
    this.prices = prices;
  }

  List<Section> sections() {
    List<Section> sections = new ArrayList<>(List.of(stores()));
    if (findings.stream().anyMatch(store -> !store.problems().isEmpty())) {
      sections.add(problems());
    }
    if (findings.stream().anyMatch(store -> !store.verdicts().isEmpty())) {
      sections.add(contracts());
    }
    sections.addAll(List.of(latency(), throughput(), roundTrips()));
    findings.stream()
        .filter(store -> store.cost(Row.APPLY).filter(Cost::isBilled).isPresent())
        .forEach(store -> sections.add(bill(store)));
    return sections;
  }

  private Section stores() {
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("Store", "Server", "Contract tests passed", "Taggings", "Bytes per tagging"));
    Function<Finding, Optional<Double>> bytes =
        store ->
            store
                .measures()
                .flatMap(
                    found -> found.bytesPerTagging().stream().asDoubleStream().boxed().findAny());
    for (Finding store : findings) {
      table.add(
          List.of(
              store.name(),
              store
                  .measures()
                  .map(found -> (found.timings().isEmpty() ? "an emulator, " : "") + found.server())
                  .orElse("failed"),
              passed(store.verdicts()),
              store.measures().map(found -> number(found.taggings())).orElse(NONE),
              bytes.apply(store).map(Report::number).orElse(NONE)));
    }
    String text =
        ("The engine ran in one process, without HTTP, on Java %s, %s and %d processors. Bytes are what"
                + " loading added to the store for each tagging: its record, index entries and event,"
                + " and its share of its entity.")
            .formatted(
                Runtime.version().feature(),
                System.getProperty("os.name"),
                Runtime.getRuntime().availableProcessors());
    return new Section("Stores", text, table, chart("Bytes per tagging", bytes).toList());
  }

  private Section problems() {
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("Store", "What failed"));
    findings.forEach(
        store -> store.problems().forEach(line -> table.add(List.of(store.name(), line))));
    return new Section("Failures", "Do not rely on a store that is listed here.", table, List.of());
  }

  private Section contracts() {
    return new Section(
        "Contracts",
        "The tests passed, of those that bear most on each operation. The whole suite is counted above.",
        table((store, row) -> passed(store.verdicts().stream().filter(row::isCoveredBy).toList())),
        List.of());
  }

  private Section latency() {
    String text =
        ("Milliseconds, as p50 / p99, of %s calls made one at a time. An expiry's time runs from the"
                + " instant that %s taggings end until its event is heard. An event's runs from the"
                + " start of its write until another node hears it, for %s events. An emulator is not timed.")
            .formatted(number(scale.singleCalls()), number(scale.burst()), number(scale.events()));
    return new Section(
        "Latency",
        text,
        timed(timing -> number(timing.p50Millis()) + " / " + number(timing.p99Millis())),
        charts(": p50, ms", Timing::p50Millis));
  }

  private Section throughput() {
    return new Section(
        "Throughput",
        "Operations a second in one tenant, over %s of them from %d callers."
            .formatted(number(scale.burst()), Scale.CALLERS),
        timed(timing -> number(timing.perSecond())),
        charts(", a second", Timing::perSecond));
  }

  private Section roundTrips() {
    String counted =
        findings.stream()
            .flatMap(
                store ->
                    store.measures().stream()
                        .map(
                            found ->
                                store.name()
                                    + (found.countsRequests()
                                        ? ", its driver's requests"
                                        : ", calls of its ports")))
            .collect(Collectors.joining("; "));
    String text =
        ("Waits in sequence, in a tenant that the node wrote to last; requests in parallel count once."
                + " The burst is a read that settles %d ended taggings, and the event is a read of one"
                + " from the feed. What is counted: %s.")
            .formatted(Background.COUNTED_EXPIRIES, counted);
    return new Section(
        "Round trips",
        text,
        table((store, row) -> store.cost(row).map(cost -> "" + cost.roundTrips()).orElse(NONE)),
        List.of());
  }

  private Section bill(Finding store) {
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("Operation", "Requests", "Read units", "Write units", "Dollars a million"));
    List<Section.Bar> bars = new ArrayList<>();
    for (Row row : Row.values()) {
      Cost cost = store.cost(row).orElseThrow();
      double dollars = prices.ofAMillion(cost);
      String price = String.format(Locale.ROOT, "%,.2f", dollars);
      table.add(
          List.of(
              row.title(),
              "" + cost.requests(),
              "" + cost.readUnits(),
              "" + cost.writeUnits(),
              price));
      if (row != Row.EXPIRIES) {
        bars.add(new Section.Bar(row.title(), findings.indexOf(store), dollars, price));
      }
    }
    String text =
        ("For one operation alone, or one burst of %d. Units are worked out from the items' sizes, and priced at"
                + " $%s a million to read and $%s to write. Storage, polls and trimming are not included.")
            .formatted(Background.COUNTED_EXPIRIES, prices.read(), prices.write());
    return new Section(
        store.name() + ": requests, units and cost",
        text,
        table,
        List.of(new Section.Chart("Dollars a million", bars)));
  }

  private List<List<String>> timed(Function<Timing, String> cell) {
    return table(
        (store, row) ->
            store.timing(row).map(cell).orElse(store.measures().isPresent() ? "not timed" : NONE));
  }

  private List<List<String>> table(BiFunction<Finding, Row, String> cell) {
    List<List<String>> table = new ArrayList<>();
    table.add(line("Operation", Finding::name));
    for (Row row : Row.values()) {
      table.add(line(row.title(), store -> cell.apply(store, row)));
    }
    return table;
  }

  private List<String> line(String first, Function<Finding, String> cell) {
    return Stream.concat(Stream.of(first), findings.stream().map(cell)).toList();
  }

  private List<Section.Chart> charts(String unit, Function<Timing, Double> value) {
    return Stream.of(Row.values())
        .flatMap(row -> chart(row.title() + unit, store -> store.timing(row).map(value)))
        .toList();
  }

  /** Nothing, if no store has a value. */
  private Stream<Section.Chart> chart(String title, Function<Finding, Optional<Double>> value) {
    List<Section.Bar> bars = new ArrayList<>();
    for (Finding store : findings) {
      value
          .apply(store)
          .ifPresent(
              it ->
                  bars.add(new Section.Bar(store.name(), findings.indexOf(store), it, number(it))));
    }
    return bars.isEmpty() ? Stream.empty() : Stream.of(new Section.Chart(title, bars));
  }

  private static String passed(List<Verdict> verdicts) {
    long passed = verdicts.stream().filter(Verdict::passed).count();
    if (verdicts.isEmpty()) {
      return "not run";
    }
    return (passed < verdicts.size() ? "FAILED: " : "") + passed + " of " + verdicts.size();
  }

  /** Fewer decimals as it grows. */
  private static String number(double value) {
    return String.format(
        Locale.ROOT,
        value >= 10 || value == Math.rint(value) ? "%,.0f" : value >= 1 ? "%.1f" : "%.2f",
        value);
  }
}
