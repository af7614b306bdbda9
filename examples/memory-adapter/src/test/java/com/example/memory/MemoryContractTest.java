package com.example.memory;

import dev.tagyard.contract.Sandbox;
import dev.tagyard.contract.Sizes;
import dev.tagyard.contract.StoreFactory;
import dev.tagyard.contract.suite.StoreContract;
import dev.tagyard.port.Store;

class MemoryContractTest implements StoreContract {
  @Override
  public StoreFactory factory() {
    return new MemoryFactory();
  }

  private record MemoryFactory() implements StoreFactory {
    @Override
    public String name() {
      return "Memory";
    }

    @Override
    public Sandbox newSandbox() {
      return new MemorySandbox(new MemoryDatabase());
    }

    @Override
    public Sizes sizes() {
      return Sizes.SMALL;
    }
  }

  private record MemorySandbox(MemoryDatabase database) implements Sandbox {
    @Override
    public Store open() {
      return new MemoryStore(database);
    }

    @Override
    public String url() {
      throw new UnsupportedOperationException("no other process can reach this one's memory");
    }

    @Override
    public void stampFormat(int format) {
      database.format = format;
    }

    @Override
    public void close() {
      // The garbage collector removes it.
    }
  }
}
