package dev.xokepoint.pdp.list;

import dev.xokepoint.pdp.fence.Fenced;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.records.Reporter;
import io.opentelemetry.api.trace.Span;
import java.time.InstantSource;

/// Lists the tools that a token may see. Only a refusal leaves a record, so that its code can be explained.
public record Lister(Fenced fenced, Reporter reporter, InstantSource clock) {
    public Pending<ListToolsResponse> list(ListToolsRequest request, Span span) {
        var list = new PendingList(this, request, span);
        list.start();
        return list;
    }
}
