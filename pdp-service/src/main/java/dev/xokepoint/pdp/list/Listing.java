package dev.xokepoint.pdp.list;

import dev.xokepoint.pdp.admit.Errand;
import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.pdp.fence.Question;
import dev.xokepoint.pdp.fence.UnansweredException;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.records.Refusals;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import io.opentelemetry.api.trace.Span;
import java.util.concurrent.CompletableFuture;

/// Lists the tools that a token may see.
public record Listing(Span span) implements Errand<ListToolsResponse> {
    @Override
    public CompletableFuture<ListToolsResponse> run(Position position, Caller caller, Admission.Admitted admitted) {
        return new VisibleTools(position.policy(), position.within(span), caller, admitted)
                .definitions()
                .handle((definitions, failure) -> {
                    if (failure != null) {
                        throw UnansweredException.openFga(failure);
                    }
                    return ListToolsResponse.newBuilder()
                            .addAllDefinitionsJson(definitions)
                            .build();
                });
    }

    @Override
    public ListToolsResponse refused(Reason reason, String referenceCode, String detail) {
        return ListToolsResponse.newBuilder()
                .setRefusal(Refusals.of(reason, referenceCode, detail))
                .build();
    }

    @Override
    public Question.Needs needs() {
        return Question.Needs.SETTLED_FENCE;
    }
}
