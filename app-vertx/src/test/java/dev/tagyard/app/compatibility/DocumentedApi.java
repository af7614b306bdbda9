package dev.tagyard.app.compatibility;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The part of the Java API that releases keep: the types and members that the user docs and the
 * examples name, and the types that those members take and return.
 */
final class DocumentedApi {
  private static final Path ROOT = Path.of("..");
  private static final Set<String> PAGES_FOR_CONTRIBUTORS =
      Set.of("architecture.md", "compatibility.md", "guarantees.md", "performance.md");
  private static final Pattern CODE = Pattern.compile("```.*?```|`[^`]+`", Pattern.DOTALL);
  private static final Pattern NAME = Pattern.compile("(new )?\\w+");
  private static final Pattern TYPE_NAME = Pattern.compile("dev\\.tagyard\\.[\\w.$]+");

  private final Set<String> names;

  /** Takes the Java that users have been shown. */
  DocumentedApi(String code) {
    names =
        NAME.matcher(code)
            .results()
            .flatMap(name -> Stream.of(name.group(), name.group().replace("new ", "")))
            .collect(toSet());
  }

  static DocumentedApi read() throws IOException {
    var code = new StringJoiner("\n");
    for (Path page : files("docs", ".md")) {
      if (!PAGES_FOR_CONTRIBUTORS.contains(page.getFileName().toString())) {
        CODE.matcher(Files.readString(page))
            .results()
            .map(MatchResult::group)
            .filter(block -> block.startsWith("```java") || !block.startsWith("```"))
            .forEach(code::add);
      }
    }
    for (Path source : files("examples", ".java")) {
      code.add(Files.readString(source).replaceAll("(?s)/\\*.*?\\*/|(?m)^\\s*//[^\n]*", ""));
    }
    return new DocumentedApi(code.toString());
  }

  Surface surface() {
    return JavaApi.surfaceOf(types(), this::isShown);
  }

  private Set<Class<?>> types() {
    Map<String, Class<?>> published =
        JavaApi.types().stream().collect(toMap(Class::getName, type -> type, (one, same) -> one));
    Set<Class<?>> kept = new HashSet<>();
    Deque<Class<?>> waiting = new ArrayDeque<>();
    published.values().stream().filter(this::isNamed).forEach(waiting::add);
    while (!waiting.isEmpty()) {
      Class<?> type = waiting.remove();
      if (kept.add(type)) {
        JavaApi.membersOf(type)
            .filter(this::isShown)
            .flatMap(DocumentedApi::typeNamesIn)
            .map(published::get)
            .filter(Objects::nonNull)
            .forEach(waiting::add);
      }
    }
    return kept;
  }

  private boolean isNamed(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return names.contains(type.getSimpleName()) && (outer == null || isNamed(outer));
  }

  /**
   * Showing a type shows its record components, its enum constants, and the methods that users must
   * implement.
   */
  private boolean isShown(Member member) {
    Class<?> owner = member.getDeclaringClass();
    if (member instanceof Constructor<?>) {
      return names.contains("new " + owner.getSimpleName());
    }
    return names.contains(member.getName())
        || (Modifier.isAbstract(member.getModifiers()) && JavaApi.isForUsersToImplement(owner))
        || (member instanceof Field field && field.isEnumConstant())
        || (owner.isRecord()
            && Stream.of(owner.getRecordComponents())
                .anyMatch(component -> component.getAccessor().equals(member)));
  }

  private static Stream<String> typeNamesIn(Member member) {
    String signature =
        member instanceof Executable code
            ? code.toGenericString()
            : ((Field) member).toGenericString();
    return TYPE_NAME.matcher(signature).results().map(MatchResult::group);
  }

  private static List<Path> files(String folder, String suffix) throws IOException {
    try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
      return all.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }
}
