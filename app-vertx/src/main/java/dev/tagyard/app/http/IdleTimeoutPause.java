package dev.tagyard.app.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.concurrent.CompletionStage;

/** Keeps a connection open while it is silent because the server is at work. */
final class IdleTimeoutPause extends ChannelInboundHandlerAdapter {
  private IdleTimeoutPause() {}

  /** Pauses the connection's idle time-out until the work completes. */
  static void during(HttpConnection connection, CompletionStage<?> work) {
    // Vert.x has one idle time-out for all of a server's connections, and no public way to pause
    // it.
    Channel channel = ((ConnectionBase) connection).channel();
    ChannelHandlerContext timer = channel.pipeline().context(IdleStateHandler.class);
    if (timer == null) {
      return; // The connection has closed.
    }
    var pause = new IdleTimeoutPause();
    channel.pipeline().addAfter(timer.name(), null, pause);
    work.whenCompleteAsync((result, failure) -> pause.removeFrom(channel), channel.eventLoop());
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (!(event instanceof IdleStateEvent)) {
      context.fireUserEventTriggered(event);
    }
  }

  private void removeFrom(Channel channel) {
    if (channel.pipeline().context(this) != null) {
      channel.pipeline().remove(this);
    }
  }
}
