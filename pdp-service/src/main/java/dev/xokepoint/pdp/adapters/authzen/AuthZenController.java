package dev.xokepoint.pdp.adapters.authzen;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Bearer;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.pdp.adapters.Faults;
import dev.xokepoint.pdp.gateways.Asker;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MediaType;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.exceptions.ContentLengthExceededException;
import io.micronaut.http.server.netty.NettyHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/// Bodies come and go as bytes, so that no number passes through a double.
@Controller(consumes = MediaType.ALL, produces = MediaType.ALL)
@Requires(env = AuthZen.ENVIRONMENT)
final class AuthZenController {
    private static final String ONE = "/access/v1/evaluation";
    private static final String MANY = "/access/v1/evaluations";
    private static final String REQUEST_ID = "X-Request-ID";

    private final Desk desk;
    private final String url;

    AuthZenController(AuthZen authZen) {
        desk = authZen.desk();
        url = authZen.url();
    }

    @Get("/.well-known/authzen-configuration")
    HttpResponse<?> metadata(HttpRequest<?> request) {
        return respond(
                request,
                200,
                new Splice()
                        .raw("{\"policy_decision_point\":")
                        .text(url)
                        .raw(",\"access_evaluation_endpoint\":")
                        .text(url + ONE)
                        .raw(",\"access_evaluations_endpoint\":")
                        .text(url + MANY)
                        .raw("}"));
    }

    @Post(ONE)
    CompletableFuture<HttpResponse<?>> evaluation(HttpRequest<?> request) {
        return serve(request, Evaluations::single);
    }

    @Post(MANY)
    CompletableFuture<HttpResponse<?>> evaluations(HttpRequest<?> request) {
        return serve(request, Evaluations::batch);
    }

    private CompletableFuture<HttpResponse<?>> serve(
            HttpRequest<?> request, BiFunction<Evaluations, Value, CompletableFuture<Answer>> method) {
        return answer((NettyHttpRequest<?>) request, method)
                .thenApply(answer -> respond(request, answer.status(), answer.json()));
    }

    /// The body comes last, so that a stranger cannot make the PDP hold one.
    private CompletableFuture<Answer> answer(
            NettyHttpRequest<?> request, BiFunction<Evaluations, Value, CompletableFuture<Answer>> method) {
        if (desk.pushes().held() == null) {
            return Answer.fail(503, "The PDP has no snapshot from the catalog yet");
        }
        HttpHeaders headers = request.getNativeRequest().headers();
        Optional<Asker> gateway = desk.authorizer().gateway(Bearer.token(headers));
        if (gateway.isEmpty()) {
            return Answer.fail(401, "The Authorization header needs a credential from xokepoint gateway add");
        }
        if (!Faults.isJson(headers.getAll(HttpHeaderNames.CONTENT_TYPE))) {
            return Answer.fail(400, Faults.NOT_JSON);
        }
        var evaluations = new Evaluations(desk, gateway.get(), headers.get(Traceparent.HEADER, ""));
        var body = request.byteBody().buffer();
        return body.thenCompose(whole -> parse(whole.toByteArray(), json -> method.apply(evaluations, json)))
                .exceptionallyCompose(failure -> body.isCompletedExceptionally()
                        ? unread(Futures.cause(failure))
                        : CompletableFuture.failedFuture(failure));
    }

    private CompletableFuture<Answer> unread(Throwable failure) {
        return failure instanceof ContentLengthExceededException
                ? Answer.fail(413, Faults.tooLarge(desk.limits()).text())
                : Answer.fail(400, "The body did not arrive whole");
    }

    private CompletableFuture<Answer> parse(byte[] body, Function<Value, CompletableFuture<Answer>> next) {
        try {
            return next.apply(desk.decoder().parse(body));
        } catch (BadRequestException e) {
            return Answer.fail(
                    400, e.code() == BadRequestException.PARSE_ERROR ? e.text() : "The body must be an object");
        }
    }

    private static HttpResponse<?> respond(HttpRequest<?> request, int status, Splice json) {
        MutableHttpResponse<?> response = HttpResponse.status(HttpStatus.valueOf(status))
                .contentType(MediaType.APPLICATION_JSON_TYPE)
                .body(json.toBytes());
        request.getHeaders().findFirst(REQUEST_ID).ifPresent(id -> response.header(REQUEST_ID, id));
        return status == 401 ? response.header("WWW-Authenticate", "Bearer") : response;
    }
}
