package dev.xokepoint.e2e.harness;

import static dev.xokepoint.e2e.harness.CountingServer.bytes;
import static dev.xokepoint.e2e.harness.CountingServer.response;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.e2e.harness.CountingServer.Run;
import dev.xokepoint.json.Json;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToMessageCodec;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Other ways for a [CountingServer] to speak, for tools that answer at once and in JSON. Each refuses a request
/// that is not in its way.
public final class Dialects {
    private static final String SESSION = "Mcp-Session-Id";

    private Dialects() {}

    /// 2026-07-28.
    public static Supplier<ChannelHandler> modern() {
        return Modern::new;
    }

    /// Streamable HTTP with session ids.
    public static Supplier<ChannelHandler> sessions() {
        Set<String> issued = new HashSet<>();
        return () -> new Sessions(issued);
    }

    public static Supplier<ChannelHandler> httpSse() {
        Map<String, ChannelHandlerContext> streams = new HashMap<>();
        return () -> new HttpSse(streams);
    }

    private abstract static class Dialect extends MessageToMessageCodec<FullHttpRequest, FullHttpResponse> {
        static void answer(ChannelHandlerContext connection, int status) {
            var _ = connection.writeAndFlush(response(status, "text/plain"));
        }
    }

    private static final class Modern extends Dialect {
        @Override
        protected void decode(ChannelHandlerContext connection, FullHttpRequest request, List<Object> onward) {
            if (!"2026-07-28".equals(request.headers().get("MCP-Protocol-Version"))) {
                answer(connection, 400);
            } else if ("server/discover".equals(request.headers().get("Mcp-Method"))) {
                var message = Json.TRUSTED.mapper().readTree(ByteBufUtil.getBytes(request.content()));
                new Run(connection, request.headers(), message).result(bytes("""
                        {"resultType":"complete","supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}"""));
            } else {
                onward.add(request.retain());
            }
        }

        @Override
        protected void encode(ChannelHandlerContext connection, FullHttpResponse response, List<Object> onward) {
            ByteBuf json = response.content();
            ByteBuf unclosed = json.retainedSlice(0, json.readableBytes() - "}}".length());
            onward.add(response(200, "application/json", unclosed, bytes(",\"resultType\":\"complete\"}}")));
        }
    }

    private static final class Sessions extends Dialect {
        private final Set<String> issued;
        private boolean opening;

        Sessions(Set<String> issued) {
            this.issued = issued;
        }

        @Override
        protected void decode(ChannelHandlerContext connection, FullHttpRequest request, List<Object> onward) {
            String session = request.headers().get(SESSION);
            opening = session == null && request.content().toString(UTF_8).contains("\"initialize\"");
            if (request.method().equals(HttpMethod.DELETE)) {
                answer(connection, issued.remove(session) ? 200 : 404);
            } else if (opening || issued.contains(session)) {
                onward.add(request.retain());
            } else {
                answer(connection, session == null ? 400 : 404);
            }
        }

        @Override
        protected void encode(ChannelHandlerContext connection, FullHttpResponse response, List<Object> onward) {
            if (opening) {
                String session = UUID.randomUUID().toString();
                issued.add(session);
                response.headers().set(SESSION, session);
            }
            onward.add(response.retain());
        }
    }

    private static final class HttpSse extends Dialect {
        private final Map<String, ChannelHandlerContext> streams;
        private @Nullable ChannelHandlerContext stream;

        HttpSse(Map<String, ChannelHandlerContext> streams) {
            this.streams = streams;
        }

        @Override
        protected void decode(ChannelHandlerContext connection, FullHttpRequest request, List<Object> onward) {
            stream = streams.get(request.uri());
            if (request.method().equals(HttpMethod.GET)) {
                String endpoint = "/messages?" + UUID.randomUUID();
                streams.put(endpoint, connection);
                CountingServer.beginEvents(connection, "event: endpoint\ndata: " + endpoint + "\n\n");
            } else if (stream == null) {
                answer(connection, 405);
            } else {
                onward.add(request.retain());
            }
        }

        @Override
        protected void encode(ChannelHandlerContext connection, FullHttpResponse response, List<Object> onward) {
            if (stream != null && response.content().isReadable()) {
                var _ = stream.writeAndFlush(new DefaultHttpContent(Unpooled.wrappedBuffer(
                        bytes("event: message\ndata: "), response.content().retain(), bytes("\n\n"))));
            }
            onward.add(response(202, "text/plain"));
        }
    }
}
