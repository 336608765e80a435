package dev.xokepoint.pdp.adapters;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

public final class Together {
    private Together() {}

    /// Asks about all at once, and gives the answers in the same order.
    public static <Q, A> CompletableFuture<List<A>> ask(List<Q> questions, Function<Q, CompletableFuture<A>> ask) {
        List<CompletableFuture<A>> answers = questions.stream().map(ask).toList();
        return CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new))
                .thenApply(
                        _ -> answers.stream().map(CompletableFuture::resultNow).toList());
    }
}
