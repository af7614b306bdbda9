package dev.tagyard.api.rest;

import dev.tagyard.api.json.Fields;
import dev.tagyard.api.json.Shape;

/** A request to merge a tag into another. */
public final class MergeJson {

  private MergeJson() {}

  public static String write(String into) {
    return new ParameterList().add("into", into).toJson();
  }

  public static String read(Fields body) {
    return body.only("into").required("into", Shape.TEXT);
  }
}
