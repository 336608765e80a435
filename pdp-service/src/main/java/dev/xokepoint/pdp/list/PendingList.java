package dev.xokepoint.pdp.list;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.protobuf.ByteString;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.pdp.fence.Question;
import dev.xokepoint.pdp.fence.UnansweredException;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Refusals;
import dev.xokepoint.records.Trace;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import io.opentelemetry.api.trace.Span;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// One `tools/list`, from its arrival to its answer.
final class PendingList implements Pending<ListToolsResponse>, Question<PendingList.Found> {
    sealed interface Found {}

    private record Tools(List<ByteString> definitions) implements Found {}

    private record Refused(Reason reason, String detail) implements Found {}

    private final Lister lister;
    private final ListToolsRequest request;
    private final Span span;
    private final CompletableFuture<ListToolsResponse> answer = new CompletableFuture<>();
    private volatile @Nullable Caller caller;
    private volatile String agent = "";

    PendingList(Lister lister, ListToolsRequest request, Span span) {
        this.span = span;
        this.lister = lister;
        this.request = request;
    }

    void start() {
        Futures.onDone(lister.fenced().answer(this), (found, failure) -> {
            if (failure != null) {
                block(UnansweredException.of(failure));
            } else if (found instanceof Refused refused) {
                refuse(refused.reason(), refused.detail());
            } else if (found instanceof Tools tools) {
                answer.complete(ListToolsResponse.newBuilder()
                        .addAllDefinitionsJson(tools.definitions())
                        .build());
            }
        });
    }

    @Override
    public CompletableFuture<Found> ask(Position position) {
        return position.policy()
                .gate()
                .authenticate(request.getToken(), lister.clock().instant())
                .thenCompose(verified -> list(position, verified));
    }

    private CompletableFuture<Found> list(Position position, Caller verified) {
        caller = verified;
        Admission admission = position.policy().gate().admit(verified, request.getServer());
        agent = admission.agentName();
        return switch (admission) {
            case Admission.Refused refused -> completedFuture(new Refused(refused.reason(), refused.detail()));
            case Admission.Admitted admitted ->
                new VisibleTools(position.policy(), position.within(span), verified, admitted)
                        .definitions()
                        .handle((definitions, failure) -> {
                            if (failure != null) {
                                throw UnansweredException.openFga(failure);
                            }
                            return new Tools(definitions);
                        });
        };
    }

    @Override
    public Needs needs(Found found) {
        return Needs.SETTLED_FENCE;
    }

    /// A list is simply made again.
    @Override
    public boolean overtaken(Found found, Policy before, Policy after) {
        return false;
    }

    @Override
    public boolean abandoned() {
        return answer.isDone();
    }

    @Override
    public Span span() {
        return span;
    }

    @Override
    public CompletableFuture<ListToolsResponse> answer() {
        return answer;
    }

    @Override
    public void expire() {
        block(UnansweredException.late());
    }

    private void block(UnansweredException cause) {
        refuse(cause.reason(), cause.detail());
    }

    private void refuse(Reason reason, String detail) {
        ReferenceCode code = ReferenceCode.parse(request.getReferenceCode()).orElseGet(ReferenceCode::mint);
        var response = ListToolsResponse.newBuilder().setRefusal(Refusals.of(reason, code.toString(), detail));
        if (answer.complete(response.build())) {
            var refusal = Decisions.begin(
                    code,
                    Trace.of(span.getSpanContext(), code),
                    lister.clock().instant(),
                    request.getSourceAddress(),
                    request.getServer(),
                    "");
            Caller known = caller;
            if (known != null) {
                Decisions.identify(refusal, known.subject(), known.tokenId()).setAgent(agent);
            }
            lister.reporter().report(Decisions.refuse(refusal, reason, detail).build());
        }
    }
}
