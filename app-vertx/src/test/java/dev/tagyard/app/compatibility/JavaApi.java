package dev.tagyard.app.compatibility;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Internal;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** Lists the public signatures of Tagyard's libraries. */
final class JavaApi {
  private static final Pattern LIBRARIES =
      Pattern.compile(
          """
          dev\\.tagyard\\.(?!.*\\.internal\\.|domain\\.decision\\.|api\\.\\p{Lower})(
            (domain|port|api|client|engine|sqlite|postgres|redis|dynamodb)\\..+
            | contract\\.((suite|server|cost)\\.)?[^.]+
            | contract\\..*(Contract|TestClock))""",
          Pattern.COMMENTS);
  private static final Set<String> GENERATED = Set.of("equals(Object)", "hashCode()", "toString()");

  private JavaApi() {}

  /** Every public type, other than the internal ones. */
  static List<Class<?>> types() {
    return ReflectionSupport.findAllClassesInPackage(
        "dev.tagyard", JavaApi::isPublished, LIBRARIES.asMatchPredicate());
  }

  /** A type's public fields, constructors and methods, including those that it inherits. */
  static Stream<Member> membersOf(Class<?> type) {
    return Stream.of(
            Stream.<Member>of(type.getFields()),
            Stream.<Member>of(type.getConstructors()),
            Stream.of(type.getMethods()).filter(JavaApi::isForCallers).map(Member.class::cast))
        .flatMap(members -> members)
        .filter(member -> member.getDeclaringClass().getName().startsWith("dev.tagyard."))
        .filter(member -> !((AnnotatedElement) member).isAnnotationPresent(Internal.class));
  }

  static Surface surfaceOf(Collection<Class<?>> types, Predicate<Member> included) {
    var surface = new Surface();
    for (Class<?> type : types) {
      describe(type, type.getName(), included, surface);
      supertypes(type)
          .filter(parent -> types.contains(parent) || parent.getName().startsWith("java."))
          .forEach(parent -> surface.offers(type.getName(), "is a " + nameOf(parent)));
    }
    return surface;
  }

  /** Adds a type to a surface, under any name. */
  static void describe(Class<?> type, String subject, Predicate<Member> included, Surface surface) {
    surface.offers(subject, "is " + kindOf(type) + variables(type.getTypeParameters()));
    membersOf(type).filter(included).forEach(member -> surface.offers(subject, signature(member)));
    if (isForUsersToImplement(type)) {
      surface.offers(subject, "is open to subtypes");
      Stream.of(type.getMethods())
          .filter(method -> Modifier.isAbstract(method.getModifiers()))
          .forEach(method -> surface.requires(subject, method.getName() + parameters(method)));
    }
  }

  /** The interfaces of {@code dev.tagyard.api} gain a method with each new feature. */
  static boolean isForUsersToImplement(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers())
        && !type.isSealed()
        && !type.getPackageName().equals("dev.tagyard.api");
  }

  private static boolean isPublished(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return Modifier.isPublic(type.getModifiers())
        && !type.isAnnotationPresent(Internal.class)
        && (outer == null || isPublished(outer));
  }

  /** A contract's tests are run, never called. */
  private static boolean isForCallers(Method method) {
    boolean ofEveryEnum =
        method.getDeclaringClass().isEnum()
            && Set.of("values", "valueOf").contains(method.getName());
    return !method.isSynthetic()
        && !ofEveryEnum
        && !GENERATED.contains(method.getName() + parameters(method))
        && !AnnotationSupport.isAnnotated(method, Testable.class);
  }

  private static Stream<Class<?>> supertypes(Class<?> type) {
    return Stream.<Class<?>>concat(
            Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .filter(parent -> !Set.of(Object.class, Record.class, Enum.class).contains(parent))
        .flatMap(parent -> Stream.concat(Stream.of(parent), supertypes(parent)));
  }

  private static String signature(Member member) {
    if (member instanceof Field field) {
      return field.isEnumConstant() ? field.getName() : signature(field);
    }
    if (member instanceof Constructor<?> constructor) {
      return "new" + parameters(constructor) + failures(constructor);
    }
    return signature((Method) member);
  }

  private static String kindOf(Class<?> type) {
    if (type.isInterface()) {
      return "an interface";
    }
    if (type.isEnum() || type.isRecord()) {
      return type.isEnum() ? "an enum" : "a record";
    }
    return Modifier.isAbstract(type.getModifiers()) ? "an abstract class" : "a class";
  }

  private static String signature(Field field) {
    return field.getName() + ": " + nameOf(field.getGenericType()) + scope(field.getModifiers());
  }

  private static String signature(Method method) {
    return method.getName()
        + variables(method.getTypeParameters())
        + parameters(method)
        + ": "
        + nameOf(method.getGenericReturnType())
        + failures(method)
        + scope(method.getModifiers());
  }

  private static String parameters(Executable code) {
    String types = names(code.getGenericParameterTypes(), ", ");
    return "(" + (code.isVarArgs() ? types.replaceFirst("\\[]$", "...") : types) + ")";
  }

  private static String failures(Executable code) {
    String types = names(code.getGenericExceptionTypes(), ", ");
    return types.isEmpty() ? "" : " throws " + types;
  }

  private static String scope(int modifiers) {
    return Modifier.isStatic(modifiers) ? ", static" : "";
  }

  private static String variables(TypeVariable<?>[] variables) {
    return variables.length == 0
        ? ""
        : Stream.of(variables)
            .map(each -> each.getName() + " extends " + names(each.getBounds(), " & "))
            .collect(joining(", ", "<", ">"))
            .replaceAll(" extends Object\\b", "");
  }

  private static String names(Type[] types, String separator) {
    return Stream.of(types).map(JavaApi::nameOf).collect(joining(separator));
  }

  /** Without the JDK's packages, or the start of our own. */
  private static String nameOf(Type type) {
    return type.getTypeName().replaceAll("\\bjava(\\.[a-z]+)+\\.|dev\\.tagyard\\.", "");
  }
}
