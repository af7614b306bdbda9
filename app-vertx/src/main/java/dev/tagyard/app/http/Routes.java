package dev.tagyard.app.http;

import java.util.List;

/** The routes of one concept. */
public interface Routes {
  List<Route> routes();
}
