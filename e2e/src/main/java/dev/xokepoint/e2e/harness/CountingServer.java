package dev.xokepoint.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.json.Json;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/// A trivial 2025-11-25 MCP server that issues no session ids and counts the tools that it runs.
public final class CountingServer implements AutoCloseable {
    public record Tool(String name, String inputSchema, Consumer<Run> run) {}

    /// One request. Answer it once, or never.
    public record Run(ChannelHandlerContext connection, HttpHeaders headers, JsonNode message) {
        public void text(String text) {
            result(textResult(text));
        }

        public void result(ByteBuf json) {
            send(200, "application/json", bytes(head("result")), json, bytes("}"));
        }

        public void resultAsEvent(ByteBuf json) {
            send(200, "text/event-stream", bytes("event: message\ndata: " + head("result")), json, bytes("}\n\n"));
        }

        public void error(int status, int code) {
            error(status, code, "No");
        }

        /// `text` must need no escaping.
        public void error(int status, int code, String text) {
            String error = "{\"code\":" + code + ",\"message\":\"" + text + "\"}}";
            send(status, "application/json", bytes(head("error") + error));
        }

        public void hangUp() {
            var _ = connection.close();
        }

        private String head(String member) {
            return "{\"jsonrpc\":\"2.0\",\"id\":" + message.get("id") + ",\"" + member + "\":";
        }

        public void send(int status, String type, ByteBuf... body) {
            var _ = connection.writeAndFlush(response(status, type, body));
        }

        /// Begins a stream of events, which [#textAsLastEvent] ends.
        public void progress() {
            beginEvents(connection, """
                    data: {"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,"progress":1}}

                    """.formatted(message.at("/params/_meta/progressToken")));
        }

        public void textAsLastEvent(String text) {
            var _ = connection.writeAndFlush(new DefaultLastHttpContent(
                    Unpooled.wrappedBuffer(bytes("data: " + head("result")), textResult(text), bytes("}\n\n"))));
        }
    }

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final List<Tool> tools;
    private final AtomicLong runs = new AtomicLong();
    private final AtomicLong lists = new AtomicLong();
    private final int port;

    public CountingServer(Tool... tools) {
        this(ChannelInboundHandlerAdapter::new, tools);
    }

    /// `dialect` is one of [Dialects].
    public CountingServer(Supplier<ChannelHandler> dialect, Tool... tools) {
        this.tools = Arrays.asList(tools);
        Channel listener = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new HttpServerCodec(),
                                        new HttpObjectAggregator(8 << 20),
                                        dialect.get(),
                                        new Handler());
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
        port = ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /// `text` must need no escaping.
    public static ByteBuf textResult(String text) {
        return bytes("{\"content\":[{\"type\":\"text\",\"text\":\"" + text + "\"}]}");
    }

    static FullHttpResponse response(int status, String type, ByteBuf... body) {
        var response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status), Unpooled.wrappedBuffer(body));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
        return response;
    }

    static void beginEvents(ChannelHandlerContext connection, String first) {
        var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
        head.headers().set(HttpHeaderNames.CONTENT_TYPE, "text/event-stream");
        HttpUtil.setTransferEncodingChunked(head, true);
        var _ = connection.write(head);
        var _ = connection.writeAndFlush(new DefaultHttpContent(bytes(first)));
    }

    static ByteBuf bytes(String text) {
        return Unpooled.wrappedBuffer(text.getBytes(UTF_8));
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://127.0.0.1:" + port + "/mcp";
    }

    /// Every `tools/call` that arrived, whatever it named.
    public long runs() {
        return runs.get();
    }

    public long lists() {
        return lists.get();
    }

    private final class Handler extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext connection, FullHttpRequest request) {
            JsonNode message = Json.TRUSTED.mapper().readTree(ByteBufUtil.getBytes(request.content()));
            var run = new Run(connection, request.headers(), message);
            switch (message.path("method").asString("")) {
                case "tools/call" -> {
                    runs.incrementAndGet();
                    String name = message.path("params").path("name").asString("");
                    tools.stream()
                            .filter(tool -> tool.name().equals(name))
                            .findAny()
                            .ifPresentOrElse(tool -> tool.run().accept(run), () -> run.error(200, -32602));
                }
                case "initialize" -> run.result(bytes("""
                        {"protocolVersion":"2025-11-25","capabilities":{"tools":{}},\
                        "serverInfo":{"name":"counting","version":"1"}}"""));
                case "tools/list" -> {
                    lists.incrementAndGet();
                    run.result(bytes("{\"tools\":"
                            + tools.stream()
                                    .map(tool -> "{\"name\":\"%s\",\"inputSchema\":%s}"
                                            .formatted(tool.name(), tool.inputSchema()))
                                    .toList()
                            + "}"));
                }
                case "ping" -> run.result(bytes("{}"));
                default -> {
                    if (message.has("id")) {
                        run.error(400, -32000);
                    } else {
                        run.send(202, "text/plain");
                    }
                }
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext connection, Throwable cause) {
            var _ = connection.close();
        }
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
