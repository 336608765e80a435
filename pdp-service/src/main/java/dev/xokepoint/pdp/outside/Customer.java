package dev.xokepoint.pdp.outside;

import com.google.common.collect.Lists;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Fetch;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.kit.telemetry.Tracing;
import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.schema.CelValues;
import dev.xokepoint.proto.catalog.v1.Credential;
import dev.xokepoint.proto.catalog.v1.Fact;
import dev.xokepoint.proto.catalog.v1.Store;
import io.opentelemetry.api.trace.Span;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/// The customer's fact sources and OpenFGA stores, over HTTP. Nothing is remembered from one call to the next.
public record Customer(Json json, Tracing tracing, Span call) implements Outside {
    private static final Duration STORE_TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_STORE_ANSWER = 1 << 20;
    private static final int MAX_CHECKS = 50;

    public Customer(Json json) {
        this(json, Tracing.OFF, Span.getInvalid());
    }

    /// The same sources, with each request shown under `span`.
    public Customer within(Tracing traced, Span span) {
        return span.isRecording() ? new Customer(json, traced, span) : this;
    }

    @Override
    public CompletableFuture<Object> fact(Fact fact, URI url) {
        if (fact.hasCredential() && fact.getCredential().getValue().isEmpty()) {
            return noSecret();
        }
        return fetch(
                        "fact " + fact.getName(),
                        url,
                        request(url, fact.getCredential()),
                        Duration.ofMillis(fact.getTimeoutMillis()),
                        fact.getMaxBytes())
                .thenApply(this::factValue);
    }

    /// A source's answer as conditions see it.
    public Object factValue(byte[] body) {
        try {
            return CelValues.of(read(body));
        } catch (InvalidArgumentsException e) {
            throw new IllegalStateException("its answer holds a number that cannot be judged");
        }
    }

    @Override
    public CompletableFuture<List<String>> lacking(SubjectCheck check) {
        var chunks = Lists.partition(check.objects(), MAX_CHECKS).stream()
                .map(objects -> batchCheck(check, objects))
                .toList();
        return CompletableFuture.allOf(chunks.toArray(CompletableFuture[]::new)).handle((_, failure) -> {
            if (failure != null) {
                throw new IllegalStateException("store " + check.store().getName() + ": " + Words.of(failure));
            }
            return chunks.stream().flatMap(chunk -> chunk.resultNow().stream()).toList();
        });
    }

    private CompletableFuture<List<String>> batchCheck(SubjectCheck check, List<String> objects) {
        Store store = check.store();
        if (store.hasCredential() && store.getCredential().getValue().isEmpty()) {
            return noSecret();
        }
        var body = json.mapper().createObjectNode().put("consistency", "HIGHER_CONSISTENCY");
        if (!store.getModelId().isEmpty()) {
            body.put("authorization_model_id", store.getModelId());
        }
        var checks = body.putArray("checks");
        for (int i = 0; i < objects.size(); i++) {
            checks.addObject()
                    .put("correlation_id", Integer.toString(i))
                    .putObject("tuple_key")
                    .put("user", check.user())
                    .put("relation", check.relation())
                    .put("object", objects.get(i));
        }
        URI url = URI.create(store.getUrl().replaceFirst("/$", "") + "/stores/" + store.getStoreId() + "/batch-check");
        var request = request(url, store.getCredential())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
        return fetch("store " + store.getName(), url, request, STORE_TIMEOUT, MAX_STORE_ANSWER)
                .thenApply(answer -> lacking(objects, read(answer)));
    }

    /// The span leaves out the URL's path and query, which hold arguments.
    private CompletableFuture<byte[]> fetch(
            String name, URI url, HttpRequest.Builder request, Duration timeout, int maxBytes) {
        Span span = tracing.call(name, call);
        if (!span.isRecording()) {
            return Fetch.json(request, timeout, maxBytes);
        }
        span.setAttribute("server.address", url.getHost());
        request.setHeader(Traceparent.HEADER, Traceparent.of(span.getSpanContext()));
        return Fetch.json(request, timeout, maxBytes).whenComplete((_, failure) -> {
            if (failure != null) {
                Tracing.fail(
                        span, Futures.cause(failure) instanceof Fetch.StatusException ? "bad_status" : "no_answer");
            }
            span.end();
        });
    }

    /// OpenFGA reports a failed item inside a successful response.
    private static List<String> lacking(List<String> objects, JsonNode answer) {
        List<String> lacking = new ArrayList<>();
        for (int i = 0; i < objects.size(); i++) {
            JsonNode result = answer.path("result").path(Integer.toString(i));
            if (!result.path("allowed").isBoolean() || result.hasNonNull("error")) {
                throw new IllegalStateException(result.at("/error/message").asString("it left a check out"));
            }
            if (!result.get("allowed").booleanValue()) {
                lacking.add(objects.get(i));
            }
        }
        return lacking;
    }

    /// Asked without it, a source might answer with its public view, and that could pass a condition.
    private static <T> CompletableFuture<T> noSecret() {
        return CompletableFuture.failedFuture(new IllegalStateException("its secret is not set"));
    }

    private static HttpRequest.Builder request(URI url, Credential credential) {
        var request = HttpRequest.newBuilder(url);
        return credential.getHeader().isEmpty()
                ? request
                : request.header(credential.getHeader(), credential.getValue());
    }

    private JsonNode read(byte[] body) {
        try {
            JsonNode value = json.read(body);
            if (value.isMissingNode()) {
                throw new MalformedJsonException("it is empty");
            }
            return value;
        } catch (MalformedJsonException e) {
            throw new IllegalStateException("its answer cannot be read: " + e.getMessage());
        }
    }
}
