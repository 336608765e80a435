package dev.xokepoint.e2e.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.json.Json;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/// Its tool `wait` reports progress once and never ends. `/modern` speaks 2026-07-28, and `/legacy` speaks
/// 2025-11-25 with sessions. Each stops a call only in its own era's way.
final class EndlessServer implements AutoCloseable {
    /// Large enough that an event lost in each stream would show in the gateway's memory.
    private static final String PROGRESS = "x".repeat(8_000);

    final AtomicInteger runs = new AtomicInteger();
    final AtomicInteger sockets = new AtomicInteger();
    final Set<String> sessions = ConcurrentHashMap.newKeySet();
    final Set<String> running = ConcurrentHashMap.newKeySet();

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Channel listener = new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(new ChannelInitializer<>() {
                @Override
                protected void initChannel(Channel channel) {
                    sockets.incrementAndGet();
                    var _ = channel.closeFuture().addListener(_ -> sockets.decrementAndGet());
                    channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(1 << 20), new Handler());
                }
            })
            .bind(InetAddress.getLoopbackAddress(), 0)
            .syncUninterruptibly()
            .channel();

    String url() {
        return "http://127.0.0.1:" + ((InetSocketAddress) listener.localAddress()).getPort();
    }

    private static ByteBuf bytes(String text) {
        return Unpooled.wrappedBuffer(text.getBytes(UTF_8));
    }

    private final class Handler extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext connection, FullHttpRequest request) {
            JsonNode message = Json.TRUSTED.mapper().readTree(ByteBufUtil.getBytes(request.content()));
            boolean modern = request.uri().equals("/modern");
            String method = request.method().equals(HttpMethod.DELETE)
                    ? "DELETE"
                    : message.path("method").asString("");
            if (method.equals("tools/call")) {
                begin(connection, message, modern);
                return;
            }
            var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
            String result = "";
            switch (method) {
                case "server/discover" -> result = modern ? "\"supportedVersions\":[\"2026-07-28\"]" : "";
                case "tools/list" -> result = "\"tools\":[{\"name\":\"wait\",\"inputSchema\":{\"type\":\"object\"}}]";
                case "initialize" -> {
                    String session = UUID.randomUUID().toString();
                    sessions.add(session);
                    response.headers().set("Mcp-Session-Id", session);
                    result = "\"protocolVersion\":\"2025-11-25\"";
                }
                case "DELETE" -> sessions.remove(request.headers().get("Mcp-Session-Id"));
                case "notifications/cancelled" ->
                    running.remove(message.at("/params/requestId").toString());
                default -> {}
            }
            if (message.has("id")) {
                response.content()
                        .writeCharSequence(
                                "{\"jsonrpc\":\"2.0\",\"id\":" + message.get("id") + ",\"result\":{" + result + "}}",
                                UTF_8);
            } else {
                response.setStatus(HttpResponseStatus.ACCEPTED);
            }
            response.headers()
                    .set("Content-Type", "application/json")
                    .setInt("Content-Length", response.content().readableBytes());
            var _ = connection.writeAndFlush(response);
        }

        private void begin(ChannelHandlerContext connection, JsonNode call, boolean modern) {
            String id = call.path("id").toString();
            runs.incrementAndGet();
            running.add(id);
            if (modern) {
                var _ = connection.channel().closeFuture().addListener(_ -> running.remove(id));
            }
            var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
            head.headers().set("Content-Type", "text/event-stream").set("Transfer-Encoding", "chunked");
            var _ = connection.write(head);
            var _ = connection.writeAndFlush(new DefaultHttpContent(bytes(progress(call, PROGRESS))));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext connection, Throwable cause) {
            var _ = connection.close();
        }
    }

    static String progress(JsonNode call, String text) {
        return "data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\",\"params\":{\"progress\":1,\"progressToken\":"
                + call.at("/params/_meta/progressToken") + ",\"message\":\"" + text + "\"}}\n\n";
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
