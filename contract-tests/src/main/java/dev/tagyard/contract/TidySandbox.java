package dev.tagyard.contract;

import dev.tagyard.port.Store;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A sandbox that closes its stores before it goes. */
final class TidySandbox implements Sandbox {
  private final Sandbox sandbox;
  private final List<Store> opened = new CopyOnWriteArrayList<>();

  TidySandbox(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Override
  public Store open() {
    Store store = sandbox.open();
    opened.add(store);
    return store;
  }

  @Override
  public String url() {
    return sandbox.url();
  }

  @Override
  public void stampFormat(int format) {
    sandbox.stampFormat(format);
  }

  @Override
  public void close() {
    try (sandbox) {
      opened.forEach(Store::close);
    }
  }
}
