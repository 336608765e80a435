package dev.xokepoint.pdp.outside;

import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.proto.catalog.v1.Fact;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/// One call's answers from outside, failures too. If an unrelated change has the call judged again, nothing
/// slow is asked twice.
public final class Kept implements Outside {
    private record Address(Fact fact, URI url) {}

    private final Outside outside;
    private final Map<Address, CompletableFuture<Object>> facts = new ConcurrentHashMap<>();
    private final Map<SubjectCheck, CompletableFuture<List<String>>> checks = new ConcurrentHashMap<>();

    public Kept(Outside outside) {
        this.outside = outside;
    }

    @Override
    public CompletableFuture<Object> fact(Fact fact, URI url) {
        return facts.computeIfAbsent(new Address(fact, url), _ -> outside.fact(fact, url));
    }

    @Override
    public CompletableFuture<List<String>> lacking(SubjectCheck check) {
        return checks.computeIfAbsent(check, outside::lacking);
    }
}
