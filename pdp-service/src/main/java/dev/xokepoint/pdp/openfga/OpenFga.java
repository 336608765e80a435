package dev.xokepoint.pdp.openfga;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.xokepoint.kit.Batcher;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.kit.telemetry.Telemetry;
import dev.xokepoint.kit.telemetry.Tracing;
import dev.xokepoint.pdp.fence.Store;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.policy.relations.Model;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.openfga.v1.BatchCheckRequest;
import dev.xokepoint.proto.openfga.v1.BatchCheckResponse;
import dev.xokepoint.proto.openfga.v1.Consistency;
import dev.xokepoint.proto.openfga.v1.OpenFGAServiceGrpc;
import dev.xokepoint.proto.openfga.v1.ReadRequest;
import dev.xokepoint.proto.openfga.v1.TupleKey;
import io.grpc.Channel;
import io.opentelemetry.api.trace.Span;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiFunction;
import java.util.function.Function;

/// The owned store, over gRPC. Calls that arrive together share one fence read and one BatchCheck.
public final class OpenFga implements Store {
    private static final int TIMEOUT_SECONDS = 5;
    private static final int MAX_CHECKS = 50;
    private static final Duration PATIENCE = Duration.ofMillis(25);
    private static final TupleKey FENCE = TupleKey.newBuilder()
            .setObject(Fences.OBJECT)
            .setRelation(Fences.RELATION)
            .build();

    private record Check(Relation relation, Instant at) {}

    private record Ask<Q, A>(Installation installation, Q question, Span span, CompletableFuture<A> answer) {}

    private final OpenFGAServiceGrpc.OpenFGAServiceStub stub;
    private final Batcher<Ask<TupleKey, Fence>> reads;
    private final Batcher<Ask<Check, Boolean>> checks;
    private final Tracing tracing;
    private final Span span;

    public OpenFga(Channel channel, ScheduledExecutorService loop, Telemetry telemetry) {
        stub = OpenFGAServiceGrpc.newStub(channel);
        tracing = telemetry.tracing();
        reads = batcher(loop, telemetry.metrics().batchSizes("fence"), this::sendRead);
        checks = batcher(loop, telemetry.metrics().batchSizes("check"), this::sendChecks);
        span = Span.getInvalid();
    }

    private OpenFga(OpenFga shared, Span span) {
        stub = shared.stub;
        tracing = shared.tracing;
        reads = shared.reads;
        checks = shared.checks;
        this.span = span;
    }

    @Override
    public Store within(Span call) {
        return call.isRecording() ? new OpenFga(this, call) : this;
    }

    @Override
    public CompletableFuture<Fence> readFence(Installation installation) {
        return ask(reads, installation, FENCE);
    }

    @Override
    public CompletableFuture<Boolean> check(Installation installation, Relation relation, Instant at) {
        return ask(checks, installation, new Check(relation, at));
    }

    private <Q, A> CompletableFuture<A> ask(Batcher<Ask<Q, A>> batcher, Installation installation, Q question) {
        var answer = new CompletableFuture<A>();
        batcher.add(new Ask<>(installation, question, span, answer));
        return answer;
    }

    /// A batch spans two installations only while a lost store is being replaced.
    private static <Q, A> Batcher<Ask<Q, A>> batcher(
            ScheduledExecutorService loop,
            DistributionDataPoint sizes,
            BiFunction<Installation, List<Ask<Q, A>>, CompletableFuture<?>> send) {
        return new Batcher<>(
                loop,
                new Batcher.Limits<>(_ -> 0, 0, PATIENCE),
                batch -> CompletableFuture.allOf(
                        batch.stream().collect(groupingBy(Ask::installation)).entrySet().stream()
                                .map(group -> {
                                    sizes.observe(group.getValue().size());
                                    return send.apply(group.getKey(), group.getValue());
                                })
                                .toArray(CompletableFuture[]::new)));
    }

    private CompletableFuture<?> sendRead(Installation installation, List<Ask<TupleKey, Fence>> asks) {
        var request = ReadRequest.newBuilder()
                .setStoreId(installation.getStoreId())
                .setTupleKey(FENCE)
                .setConsistency(Consistency.HIGHER_CONSISTENCY)
                .build();
        return answer(asks, Unary.call(stubFor(asks)::read, request), response -> {
            if (response.getTuplesCount() != 1) {
                throw new IllegalStateException("the store has " + response.getTuplesCount() + " fences, not one");
            }
            return Fences.parse(response.getTuples(0).getKey().getUser());
        });
    }

    private CompletableFuture<?> sendChecks(Installation installation, List<Ask<Check, Boolean>> asks) {
        Map<Check, List<Ask<Check, Boolean>>> distinct = asks.stream().collect(groupingBy(Ask::question));
        List<CompletableFuture<?>> answered = new ArrayList<>();
        for (var chunk : Lists.partition(List.copyOf(distinct.entrySet()), MAX_CHECKS)) {
            var request = BatchCheckRequest.newBuilder()
                    .setStoreId(installation.getStoreId())
                    .setAuthorizationModelId(installation.getModelId())
                    .setConsistency(Consistency.HIGHER_CONSISTENCY);
            chunk.forEach(check -> request.addChecks(item(check.getKey(), request.getChecksCount())));
            var askers =
                    chunk.stream().flatMap(check -> check.getValue().stream()).toList();
            CompletableFuture<BatchCheckResponse> response = Unary.call(stubFor(askers)::batchCheck, request.build());
            for (int i = 0; i < chunk.size(); i++) {
                String id = request.getChecks(i).getCorrelationId();
                answered.add(answer(chunk.get(i).getValue(), response, results -> allowed(results, id)));
            }
        }
        return CompletableFuture.allOf(answered.toArray(CompletableFuture[]::new));
    }

    private static BatchCheckRequest.Item item(Check check, int index) {
        Relation relation = check.relation();
        var item = BatchCheckRequest.Item.newBuilder()
                .setCorrelationId(Integer.toString(index))
                .setTupleKey(TupleKey.newBuilder()
                        .setUser(relation.user())
                        .setRelation(relation.relation())
                        .setObject(relation.object()));
        if (relation.mayExpire()) {
            var now = Value.newBuilder().setStringValue(check.at().toString()).build();
            item.setContext(Struct.newBuilder().putFields(Model.NOW, now));
        }
        return item.build();
    }

    /// OpenFGA reports a failed item inside a successful response.
    private static boolean allowed(BatchCheckResponse response, String id) {
        var result = response.getResultOrDefault(id, BatchCheckResponse.Result.getDefaultInstance());
        return switch (result.getKindCase()) {
            case ALLOWED -> result.getAllowed();
            case ERROR -> throw new IllegalStateException(result.getError().getMessage());
            case KIND_NOT_SET -> throw new IllegalStateException("it left a check out");
        };
    }

    private static <Q, R, A> CompletableFuture<?> answer(
            List<Ask<Q, A>> asks, CompletableFuture<R> response, Function<R, A> read) {
        return response.thenApply(read).whenComplete((answer, failure) -> {
            for (Ask<Q, A> ask : asks) {
                if (failure == null) {
                    ask.answer().complete(answer);
                } else {
                    ask.answer().completeExceptionally(failure);
                }
            }
        });
    }

    private <Q, A> OpenFGAServiceGrpc.OpenFGAServiceStub stubFor(List<Ask<Q, A>> asks) {
        return tracing.onBehalfOf(stub.withDeadlineAfter(TIMEOUT_SECONDS, SECONDS), asks, Ask::span);
    }
}
