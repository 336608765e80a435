package dev.xokepoint.pep.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.pep.gateway.Post.TooLargeException;
import dev.xokepoint.pep.gateway.Post.TooSlowException;
import dev.xokepoint.proto.catalog.v1.IssuerServiceGrpc.IssuerServiceStub;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MediaType;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Options;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.server.netty.NettyHttpRequest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// Passes the authorization server's paths to the catalog, which answers them.
@Controller(consumes = MediaType.ALL, produces = MediaType.ALL)
@Requires(env = Listener.ENVIRONMENT)
final class IssuerController {
    private static final String METADATA = "/.well-known/oauth-authorization-server";
    /// Where RFC 8414 puts the metadata of a public URL that has a path.
    private static final String METADATA_WITH_PATH = METADATA + "/{+path}";

    private static final String KEYS = "/.well-known/jwks.json";
    private static final String SERVER_KEYS = "/.well-known/server-jwks.json";
    private static final String ENDPOINTS = "/oauth/{endpoint}";
    private static final int MAX_BYTES = 64 << 10;
    private static final int PATIENCE_SECONDS = 20;

    private final IssuerServiceStub issuer;

    IssuerController(IssuerServiceStub issuer) {
        this.issuer = issuer;
    }

    @Get(
            uris = {METADATA, METADATA_WITH_PATH, KEYS, SERVER_KEYS, ENDPOINTS},
            headRoute = false)
    CompletableFuture<HttpResponse<?>> get(HttpRequest<?> request) {
        return pass(request, CompletableFuture.completedFuture(new byte[0]));
    }

    @Options(uris = {METADATA, METADATA_WITH_PATH, KEYS, SERVER_KEYS, ENDPOINTS})
    CompletableFuture<HttpResponse<?>> preflight(HttpRequest<?> request) {
        return get(request);
    }

    @Post(ENDPOINTS)
    CompletableFuture<HttpResponse<?>> post(HttpRequest<?> request) {
        return pass(
                request,
                request.getContentLength() > MAX_BYTES
                        ? CompletableFuture.failedFuture(new TooLargeException())
                        : new MicronautPost((NettyHttpRequest<?>) request).body());
    }

    private CompletableFuture<HttpResponse<?>> pass(HttpRequest<?> request, CompletableFuture<byte[]> body) {
        return body.thenCompose(bytes -> Unary.<ServeRequest, ServeResponse>call(
                        issuer.withDeadlineAfter(PATIENCE_SECONDS, TimeUnit.SECONDS)::serve, convert(request, bytes)))
                .handle((response, failure) -> failure == null ? convert(response) : refusal(Futures.cause(failure)));
    }

    private static ServeRequest convert(HttpRequest<?> request, byte[] body) {
        if (body.length > MAX_BYTES) {
            throw new TooLargeException();
        }
        return ServeRequest.newBuilder()
                .setMethod(request.getMethodName())
                .setPath(request.getUri().getRawPath())
                .setQuery(requireNonNullElse(request.getUri().getRawQuery(), ""))
                .setCookies(String.join("; ", request.getHeaders().getAll(HttpHeaders.COOKIE)))
                .setBody(new String(body, UTF_8))
                .setSourceAddress(request.getRemoteAddress().getHostString())
                .build();
    }

    private static HttpResponse<?> convert(ServeResponse response) {
        MutableHttpResponse<?> converted = HttpResponse.status(HttpStatus.valueOf(response.getStatus()));
        response.getHeadersMap().forEach(converted::header);
        return response.getBody().isEmpty()
                ? converted
                : converted.body(response.getBodyBytes().toByteArray());
    }

    private static HttpResponse<?> refusal(Throwable failure) {
        return switch (failure) {
            case TooLargeException _ ->
                error(413, "invalid_request", "The request is larger than " + MAX_BYTES + " bytes.");
            case TooSlowException _ -> error(408, "invalid_request", "The request arrived too slowly.");
            default ->
                error(
                        503,
                        "temporarily_unavailable",
                        "Sign-in is unavailable, because the catalog does not answer. Try again shortly.");
        };
    }

    private static HttpResponse<?> error(int status, String code, String sentence) {
        return HttpResponse.status(HttpStatus.valueOf(status))
                .contentType(MediaType.APPLICATION_JSON)
                .header(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, "*")
                .body("{\"error\":\"" + code + "\",\"error_description\":\"" + sentence + "\"}");
    }
}
