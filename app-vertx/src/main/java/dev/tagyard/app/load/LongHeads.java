package dev.tagyard.app.load;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpRequestDecoder;
import java.util.concurrent.Semaphore;

/**
 * Bounds the connections that are part of the way through a long request line. The decoder buffers
 * one until it ends, and a few hundred that never do would use up the direct memory.
 */
final class LongHeads {
  private static final int LONG_BYTES = 16 * 1024;
  private static final int AT_ONCE = 64;

  private final Semaphore room = new Semaphore(AT_ONCE);

  /** Runs {@code refuse} if this connection becomes one too many. */
  void watch(ChannelPipeline pipeline, Runnable refuse) {
    String decoder = pipeline.context(HttpRequestDecoder.class).name();
    var pending = new Pending(refuse);
    pipeline.addBefore(decoder, null, pending);
    pipeline.addAfter(
        decoder,
        null,
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext context, Object decoded) {
            pending.clear();
            context.fireChannelRead(decoded);
          }
        });
  }

  /** Counts the bytes that have arrived since the decoder last gave anything. */
  private final class Pending extends ChannelInboundHandlerAdapter {
    private final Runnable refuse;
    private long bytes;
    private boolean admitted;

    Pending(Runnable refuse) {
      this.refuse = refuse;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      bytes += message instanceof ByteBuf buffer ? buffer.readableBytes() : 0;
      context.fireChannelRead(message);
      if (bytes > LONG_BYTES && !admitted && context.channel().isActive()) {
        admitted = room.tryAcquire();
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
        room.release();
      }
      admitted = false;
      bytes = 0;
    }
  }
}
