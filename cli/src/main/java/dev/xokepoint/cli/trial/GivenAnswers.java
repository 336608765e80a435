package dev.xokepoint.cli.trial;

import dev.xokepoint.catalog.cases.Case;
import dev.xokepoint.json.Json;
import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.pdp.offline.OfflinePdp;
import dev.xokepoint.proto.catalog.v1.Fact;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/// Answers for the customer's systems from a case, and keeps what the case left out.
final class GivenAnswers implements Outside {
    private static final String UNAVAILABLE = "the case makes it unavailable";
    private static final String NOT_GIVEN = "the case does not give it";

    private final Case.Answers answers;
    private final OfflinePdp pdp;
    private final List<String> missing = new ArrayList<>();

    GivenAnswers(Case.Answers answers, OfflinePdp pdp) {
        this.answers = answers;
        this.pdp = pdp;
    }

    @Override
    public CompletableFuture<Object> fact(Fact fact, URI url) {
        String name = fact.getName();
        if (answers.unavailableFacts().contains(name)) {
            return none(UNAVAILABLE);
        }
        JsonNode value = answers.facts().get(name);
        if (value == null) {
            missing.add("The case needs fact %s: add \"facts: {%1$s: …}\", or \"unavailable: {facts: [%1$s]}\"."
                    .formatted(name));
            return none(NOT_GIVEN);
        }
        return pdp.fact(Json.TRUSTED.mapper().writeValueAsBytes(value));
    }

    @Override
    public CompletableFuture<List<String>> lacking(SubjectCheck check) {
        String store = check.store().getName();
        if (answers.unavailableStores().contains(store)) {
            return none(UNAVAILABLE);
        }
        List<String> lacking = new ArrayList<>();
        boolean complete = true;
        for (String object : check.objects()) {
            Boolean holds = answers.checks().get(new Case.Check(store, check.relation(), object));
            if (holds == null) {
                complete = false;
                missing.add("The case needs to say whether %s is %s of %s: add stores: {%s: {%2$s: {\"%3$s\": true}}}"
                        .formatted(check.user(), check.relation(), object, store));
            } else if (!holds) {
                lacking.add(object);
            }
        }
        return complete ? CompletableFuture.completedFuture(lacking) : none(NOT_GIVEN);
    }

    private static <T> CompletableFuture<T> none(String why) {
        return CompletableFuture.failedFuture(new IllegalStateException(why));
    }

    List<String> missing() {
        return missing;
    }
}
