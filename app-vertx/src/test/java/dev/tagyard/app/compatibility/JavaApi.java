package dev.tagyard.app.compatibility;

import static java.util.stream.Collectors.joining;

import dev.tagyard.domain.Internal;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** The signatures that the libraries keep, as docs/compatibility.md defines them. */
final class JavaApi {
  private static final Pattern KEPT =
      Pattern.compile(
          """
          dev\\.tagyard\\.(?!.*\\.internal\\.|domain\\.decision\\.)(
            (domain|port|engine|sqlite|postgres|redis|dynamodb)\\..+
            | contract\\.((suite|server|cost)\\.)?[^.]+
            | contract\\..*(Contract|TestClock))""",
          Pattern.COMMENTS);
  private static final Set<String> GENERATED = Set.of("equals(Object)", "hashCode()", "toString()");

  private JavaApi() {}

  static Surface surface() {
    var surface = new Surface();
    ReflectionSupport.streamAllClassesInPackage(
            "dev.tagyard", JavaApi::isPublished, KEPT.asMatchPredicate())
        .forEach(type -> describe(type, type.getName(), surface));
    return surface;
  }

  /** Adds a type to a surface, under any name. */
  static void describe(Class<?> type, String subject, Surface surface) {
    boolean open = !Modifier.isFinal(type.getModifiers()) && !type.isSealed();
    surface.offers(subject, "is " + kindOf(type) + variables(type.getTypeParameters()));
    if (open) {
      surface.offers(subject, "is open to subtypes");
    }
    supertypes(type).forEach(parent -> surface.offers(subject, "is a " + parent));
    for (Field field : type.getDeclaredFields()) {
      if (isVisible(field.getModifiers())) {
        surface.offers(subject, field.isEnumConstant() ? field.getName() : signature(field));
      }
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (isVisible(constructor.getModifiers())) {
        surface.offers(subject, "new" + parameters(constructor) + failures(constructor));
      }
    }
    Stream.of(type.getDeclaredMethods())
        .filter(method -> isVisible(method.getModifiers()) && isForCallers(method))
        .forEach(method -> surface.offers(subject, signature(method)));
    Stream.of(type.getMethods())
        .filter(method -> open && Modifier.isAbstract(method.getModifiers()))
        .forEach(method -> surface.requires(subject, method.getName() + parameters(method)));
  }

  private static boolean isPublished(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return isVisible(type.getModifiers())
        && !type.isAnnotationPresent(Internal.class)
        && (outer == null || isPublished(outer))
        && !type.getName().endsWith("package-info");
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  /** A contract's tests are run, never called. */
  private static boolean isForCallers(Method method) {
    boolean ofEveryEnum =
        method.getDeclaringClass().isEnum()
            && Set.of("values", "valueOf").contains(method.getName());
    return !method.isSynthetic()
        && !ofEveryEnum
        && !GENERATED.contains(method.getName() + parameters(method))
        && !AnnotationSupport.isAnnotated(method, Testable.class)
        && !method.isAnnotationPresent(Internal.class);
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

  private static Stream<String> supertypes(Class<?> type) {
    return Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .map(JavaApi::nameOf)
        .filter(name -> !name.matches("Object|Record|Enum<.*"));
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
    return (Modifier.isStatic(modifiers) ? ", static" : "")
        + (Modifier.isProtected(modifiers) ? ", protected" : "");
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
