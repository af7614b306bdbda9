package dev.tagyard.app.load;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpRequestDecoder;
import java.util.concurrent.Semaphore;

/**
 * Limits how many connections may be partway through a long request line. The decoder buffers each
 * line until it ends, so a few hundred unfinished ones would exhaust direct memory.
 */
final class RequestLineLimiter {
  private static final int LONG_BYTES = 16 * 1024;
  private static final int MAX_CONNECTIONS = 64;

  private final Semaphore permits = new Semaphore(MAX_CONNECTIONS);

  /** Closes the connection and runs {@code refuse} if it exceeds the limit. */
  void watch(ChannelPipeline pipeline, Runnable refuse) {
    String decoder = pipeline.context(HttpRequestDecoder.class).name();
    var counter = new ByteCounter(refuse);
    pipeline.addBefore(decoder, null, counter);
    pipeline.addAfter(
        decoder,
        null,
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext context, Object decoded) {
            counter.clear();
            context.fireChannelRead(decoded);
          }
        });
  }

  /** Counts the bytes received since the decoder last produced a message. */
  private final class ByteCounter extends ChannelInboundHandlerAdapter {
    private final Runnable refuse;
    private long bytes;
    private boolean admitted;

    ByteCounter(Runnable refuse) {
      this.refuse = refuse;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      bytes += message instanceof ByteBuf buffer ? buffer.readableBytes() : 0;
      context.fireChannelRead(message);
      if (bytes > LONG_BYTES && !admitted && context.channel().isActive()) {
        admitted = permits.tryAcquire();
        if (!admitted) {
          refuse.run();
          context.close();
        }
      }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
      clear();
    }

    void clear() {
      if (admitted) {
        permits.release();
      }
      admitted = false;
      bytes = 0;
    }
  }
}
