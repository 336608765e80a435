package dev.xokepoint.audit.export;

import com.google.common.collect.Iterables;
import dev.xokepoint.audit.follow.Bookmark;
import dev.xokepoint.audit.lookup.Lookup;
import dev.xokepoint.audit.lookup.Records;
import dev.xokepoint.audit.lookup.Search;
import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.LogOutlet;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.records.ReferenceCode;
import io.opentelemetry.exporter.internal.FailedExportException.GrpcExportException;
import io.opentelemetry.exporter.internal.FailedExportException.HttpExportException;
import io.opentelemetry.sdk.common.export.GrpcStatusCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// Sends every entry to a collector, at least once. The bookmark moves only past what the collector has taken.
public final class Export {
    private static final int MAX_BATCH = 1024;

    private final Store store;
    private final LogOutlet outlet;
    private final Bookmark bookmark;
    /// It shrinks at any failure, since some proxies just hang up on a large request.
    private int batch = MAX_BATCH;

    public Export(Store store, LogOutlet outlet) {
        this.store = store;
        this.outlet = outlet;
        bookmark = new Bookmark(store, "export");
    }

    public Bookmark bookmark() {
        return bookmark;
    }

    /// Returns whether more commits are waiting. It blocks, and serves one thread.
    public boolean sendOn() {
        return bookmark.readOn(stretch -> {
            List<Event> events =
                    events(stretch.commits().stream().map(Commit.Unread::read).toList());
            for (int sent = 0; sent < events.size(); ) {
                sent += send(events.subList(sent, Math.min(events.size(), sent + batch)));
            }
            store.transaction(stretch::pass);
            batch = Math.min(MAX_BATCH, batch + batch / 4 + 1);
        });
    }

    /// Returns how many were taken: all or none.
    private int send(List<Event> events) {
        Throwable failure = attempt(events);
        if (failure != null && isAboutSize(failure) && events.size() == 1) {
            events.getFirst().shorten();
            failure = attempt(events);
        }
        if (failure == null) {
            return events.size();
        }
        batch = Math.max(1, Math.min(batch, events.size()) / 2);
        if (events.size() > 1 && isAboutSize(failure)) {
            return 0;
        }
        throw new IllegalStateException(
                switch (failure) {
                    case HttpExportException http
                    when http.getResponse() != null ->
                        "the collector answers HTTP " + http.getResponse().getStatusCode();
                    case GrpcExportException grpc
                    when grpc.getResponse() != null ->
                        "the collector answers " + grpc.getResponse().getStatusCode();
                    default -> Words.of(failure);
                });
    }

    private @Nullable Throwable attempt(List<Event> events) {
        var result = outlet.send(events, Event::writeTo).join(1, TimeUnit.MINUTES);
        return result.isSuccess()
                ? null
                : Objects.requireNonNullElseGet(result.getFailureThrowable(), () -> new TimeoutException("no answer"));
    }

    /// OpenTelemetry's own collector says 400.
    private static boolean isAboutSize(Throwable failure) {
        return switch (failure) {
            case HttpExportException http
            when http.getResponse() != null ->
                Set.of(400, 413).contains(http.getResponse().getStatusCode());
            case GrpcExportException grpc
            when grpc.getResponse() != null -> grpc.getResponse().getStatusCode() == GrpcStatusCode.RESOURCE_EXHAUSTED;
            default -> false;
        };
    }

    private List<Event> events(List<Commit> commits) {
        Map<String, Decision> calls = callsOf(commits);
        List<Event> events = new ArrayList<>();
        for (Commit commit : commits) {
            Entries entries = commit.entries();
            entries.getDecisionsList().forEach(call -> events.add(Event.of("decision", call)));
            entries.getRefusalsList().forEach(call -> events.add(Event.of("refusal", call)));
            for (Outcome outcome : entries.getOutcomesList()) {
                Decision call = calls.getOrDefault(outcome.getReferenceCode(), Decision.getDefaultInstance());
                events.add(Event.of(outcome, call, commit.place().time()));
            }
            entries.getChangesList().forEach(change -> events.add(Event.of(change)));
        }
        return events;
    }

    /// The decisions that the outcomes belong to. Most are in the same commits.
    private Map<String, Decision> callsOf(List<Commit> commits) {
        Map<String, Decision> calls = new HashMap<>();
        Set<String> earlier = new HashSet<>();
        for (Commit commit : commits) {
            commit.entries().getDecisionsList().forEach(call -> calls.put(call.getReferenceCode(), call));
            commit.entries().getOutcomesList().stream()
                    .map(Outcome::getReferenceCode)
                    .filter(code -> !calls.containsKey(code)
                            && ReferenceCode.parse(code).isPresent())
                    .forEach(earlier::add);
        }
        for (List<String> some : Iterables.partition(earlier, Search.MAX_PAGE)) {
            Records records = store.transaction(database -> Lookup.gather(database, Set.copyOf(some)));
            some.forEach(code -> records.record(code).ifPresent(found -> calls.put(code, found.getDecision())));
        }
        return calls;
    }
}
