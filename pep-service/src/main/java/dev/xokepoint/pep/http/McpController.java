package dev.xokepoint.pep.http;

import dev.xokepoint.mcp.inbound.Bearer;
import dev.xokepoint.pep.gateway.Gateway;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.MediaType;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Delete;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Options;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.server.netty.NettyHttpRequest;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.concurrent.CompletableFuture;

/// Hands requests to the gateway on their own event loop. Every media type is let in, so that the
/// gateway is the one to refuse it, with a reference code.
@Controller(consumes = MediaType.ALL, produces = MediaType.ALL)
@Requires(env = Listener.ENVIRONMENT)
final class McpController {
    private static final String ENDPOINT = "/mcp/{server}";

    private final Gateway gateway;

    McpController(Gateway gateway) {
        this.gateway = gateway;
    }

    @Post(ENDPOINT)
    CompletableFuture<HttpResponse<?>> post(String server, HttpRequest<?> request) {
        var post = new MicronautPost((NettyHttpRequest<?>) request);
        gateway.post(server, post);
        return post.response();
    }

    @Get(ENDPOINT)
    HttpResponse<?> listen(HttpRequest<?> request) {
        return MicronautPost.convert(gateway.otherMethod(headers(request)));
    }

    @Delete(ENDPOINT)
    HttpResponse<?> endSession(HttpRequest<?> request) {
        return MicronautPost.convert(gateway.otherMethod(headers(request)));
    }

    @Get(Bearer.METADATA_PATH + "{server}")
    HttpResponse<?> metadata(String server, HttpRequest<?> request) {
        return MicronautPost.convert(gateway.metadata(server, headers(request)));
    }

    @Options(uris = {ENDPOINT, Bearer.METADATA_PATH + "{server}"})
    HttpResponse<?> preflight(HttpRequest<?> request) {
        return MicronautPost.convert(gateway.options(headers(request)));
    }

    private static HttpHeaders headers(HttpRequest<?> request) {
        return ((NettyHttpRequest<?>) request).getNativeRequest().headers();
    }
}
