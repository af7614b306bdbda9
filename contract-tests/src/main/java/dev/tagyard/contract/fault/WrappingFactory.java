package dev.tagyard.contract.fault;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.port.Store;
import java.util.function.UnaryOperator;

/** Another factory's sandboxes, with a wrapper around each store that is opened on them. */
public record WrappingFactory(StoreFactory factory, UnaryOperator<Store> wrapper)
    implements StoreFactory {
  @Override
  public String name() {
    return factory.name();
  }

  @Override
  public Sizes sizes() {
    return factory.sizes();
  }

  @Override
  public Sandbox newSandbox() {
    Sandbox sandbox = factory.newSandbox();
    return new Sandbox() {
      @Override
      public Store open() {
        return wrapper.apply(sandbox.open());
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
        sandbox.close();
      }
    };
  }
}
