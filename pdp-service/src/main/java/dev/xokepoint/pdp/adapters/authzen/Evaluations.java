package dev.xokepoint.pdp.adapters.authzen;

import static dev.xokepoint.pdp.adapters.authzen.Answer.fail;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.pdp.adapters.Faults;
import dev.xokepoint.pdp.adapters.Inquiry;
import dev.xokepoint.pdp.adapters.Together;
import dev.xokepoint.pdp.gateways.Asker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/// Answers one request of a gateway.
record Evaluations(Desk desk, Asker asker, String traceparent) {
    static final int MAX_ENTRIES = 256;

    /// Entries that are decided in turn would otherwise each take their own 6 s of an outage.
    private static final Duration LAST_START = Duration.ofSeconds(6);

    CompletableFuture<Answer> single(Value request) {
        return answer(Entry.of(request, Value.MISSING));
    }

    CompletableFuture<Answer> batch(Value request) {
        Value listed = request.get("evaluations");
        if (listed.isSet() && !listed.isArray()) {
            return fail(400, "The evaluations must be an array");
        }
        List<Entry> entries = listed.elements().stream()
                .limit(MAX_ENTRIES + 1)
                .map(entry -> Entry.of(entry, request))
                .toList();
        if (entries.isEmpty()) {
            return single(request);
        }
        if (entries.size() > MAX_ENTRIES) {
            return fail(413, "There are more evaluations than the limit of " + MAX_ENTRIES);
        }
        // A large default is work for each entry that takes it.
        if (entries.stream().mapToLong(Entry::length).sum() > desk.limits().maxRequestBytes()) {
            return fail(413, Faults.tooLarge(desk.limits()).text() + ", once each entry has its defaults");
        }
        Value semantic = request.get("options").get("evaluations_semantic");
        return switch (semantic.isSet() ? semantic.text() : "execute_all") {
            case "execute_all" -> Together.ask(entries, this::answer).thenApply(Evaluations::join);
            case "deny_on_first_deny" -> until(false, entries);
            case "permit_on_first_permit" -> until(true, entries);
            default ->
                fail(400, "The evaluations_semantic must be execute_all, deny_on_first_deny or permit_on_first_permit");
        };
    }

    /// One at a time, since a decision is recorded: what follows the last is never asked.
    private CompletableFuture<Answer> until(boolean last, List<Entry> entries) {
        return next(last, entries, new ArrayList<>(), desk.clock().instant().plus(LAST_START));
    }

    private CompletableFuture<Answer> next(boolean last, List<Entry> entries, List<Answer> answers, Instant lastStart) {
        var next = desk.clock().instant().isAfter(lastStart)
                ? fail(503, "Not decided, since earlier entries took " + LAST_START.toSeconds() + " s")
                : answer(entries.get(answers.size()));
        return next.thenCompose(answer -> {
            answers.add(answer);
            return answer.permits() == last || answers.size() == entries.size()
                    ? completedFuture(join(answers))
                    : next(last, entries, answers, lastStart);
        });
    }

    private CompletableFuture<Answer> answer(Entry entry) {
        Optional<String> malformation = entry.malformation();
        if (malformation.isPresent()) {
            return fail(400, malformation.get());
        }
        var inquiry = new Inquiry(desk, asker, entry.message(traceparent));
        return entry.fault()
                .map(fault -> inquiry.reject(Faults.invalid(400, fault)).thenApply(it -> Answer.of(inquiry, it)))
                .orElseGet(() -> inquiry.decide(entry.arguments()).thenApply(it -> Answer.of(inquiry, it)));
    }

    private static Answer join(List<Answer> answers) {
        var entries = Splice.array(answers.stream().map(Answer::json).toList());
        return new Answer(
                200, false, new Splice().raw("{\"evaluations\":").add(entries).raw("}"));
    }
}
