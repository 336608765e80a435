package dev.xokepoint.pep.http;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.pep.gateway.Post;
import dev.xokepoint.pep.gateway.Response;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.body.AvailableByteBody;
import io.micronaut.http.exceptions.ContentLengthExceededException;
import io.micronaut.http.server.netty.NettyHttpRequest;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/// Raw bytes into and out of Micronaut.
record MicronautPost(
        NettyHttpRequest<?> request, CompletableFuture<HttpResponse<?>> response, Map<String, String> added)
        implements Post {
    /// From here on, joining a body's pieces costs more than writing them one by one.
    private static final int LARGE_BYTES = 32 << 10;

    MicronautPost(NettyHttpRequest<?> request) {
        this(request, new CompletableFuture<>(), new HashMap<>());
    }

    static MutableHttpResponse<?> convert(Response whole) {
        MutableHttpResponse<?> converted = HttpResponse.status(HttpStatus.valueOf(whole.status()));
        whole.headers().forEach(converted::header);
        Splice body = whole.body();
        if (body.isEmpty()) {
            return converted;
        }
        return body.length() < LARGE_BYTES ? converted.body(body.toBytes()) : converted.body(body.toBuffer());
    }

    @Override
    public Channel channel() {
        return request.getChannelHandlerContext().channel();
    }

    @Override
    public HttpHeaders headers() {
        return request.getNativeRequest().headers();
    }

    @Override
    public CompletableFuture<byte[]> body() {
        return request.byteBody()
                .buffer()
                .thenApply(AvailableByteBody::toByteArray)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        switch (Futures.cause(failure)) {
                            case ContentLengthExceededException _ -> new TooLargeException();
                            default -> failure;
                        }));
    }

    @Override
    public void addHeader(String name, String value) {
        added.put(name, value);
    }

    @Override
    public void respond(Response whole) {
        begin(convert(whole));
    }

    private void begin(MutableHttpResponse<?> head) {
        added.forEach(head::header);
        response.complete(head);
    }

    @Override
    public Events stream(Consumer<Boolean> onRoom) {
        var events = new EventStream(onRoom);
        MutableHttpResponse<?> head = HttpResponse.ok(events.flux());
        Response.EVENT_HEADERS.forEach(head::header);
        begin(head);
        return events;
    }
}
