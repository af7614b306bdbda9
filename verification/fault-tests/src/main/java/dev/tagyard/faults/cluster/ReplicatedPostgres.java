package dev.tagyard.faults.cluster;

import dev.tagyard.contract.server.PostgresServer;
import dev.tagyard.contract.server.Server;

/**
 * A primary and its synchronous standby. After a fault, its URL is withheld until there is a
 * standby again, so that no client sees a commit that only one server has.
 */
final class ReplicatedPostgres implements Server {
  private PostgresServer primary = PostgresServer.durable();
  private PostgresServer standby = primary.synchronousStandby();

  @Override
  public synchronized String url() {
    return primary.url();
  }

  /** Kills the primary, and starts it again on what it left on disk. */
  synchronized void crash() {
    primary.kill();
    standby.close();
    primary.restart();
    standby = primary.synchronousStandby();
  }

  /** Kills the primary for good, and promotes the standby. */
  synchronized void failOver() {
    primary.kill();
    primary.close();
    standby.promote();
    primary = standby;
    standby = primary.synchronousStandby();
  }

  @Override
  public synchronized void close() {
    standby.close();
    primary.close();
  }
}
