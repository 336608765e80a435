package dev.xokepoint.mcp.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.mcp.upstream.Credential.Header;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeptTokenTest {
    private volatile Instant now = Instant.EPOCH;
    private volatile CompletableFuture<Boolean> answer = CompletableFuture.completedFuture(true);
    private final AtomicInteger asked = new AtomicInteger();
    private final KeptToken kept = new KeptToken(() -> now);

    private CompletableFuture<Header> at(int second) {
        now = Instant.ofEpochSecond(second);
        return kept.current(() -> {
            int serial = asked.incrementAndGet();
            answer.join();
            return new Token("t" + serial, Duration.ofSeconds(400));
        });
    }

    @Test
    void callsThatComeTogetherShareOneRequest() {
        answer = new CompletableFuture<>();
        var calls = Stream.generate(() -> at(0)).limit(50).toList();

        assertThat(calls).noneMatch(CompletableFuture::isDone);
        answer.complete(true);

        assertThat(calls).allMatch(call -> call.join().value().equals("Bearer t1"));
        assertThat(at(299).join().value()).isEqualTo("Bearer t1");
        assertThat(asked).hasValue(1);
    }

    @Test
    void theNextTokenIsFetchedWhileCallsGoOn() {
        Header first = at(0).join();
        answer = new CompletableFuture<>();

        assertThat(at(300)).isCompletedWithValue(first);
        assertThat(at(369)).isCompletedWithValue(first);
        var tooLate = at(370);
        assertThat(tooLate).isNotDone();
        answer.complete(true);

        assertThat(tooLate.join().value()).isEqualTo("Bearer t2");
        assertThat(asked).hasValue(2);
    }

    @Test
    void anOutageFailsNoCallUntilTheTokenRunsOutAndIsNotRemembered() {
        Header first = at(0).join();
        answer = CompletableFuture.failedFuture(new NoCredentialException("It is down."));

        assertThat(at(300)).isCompletedWithValue(first);
        await().until(() -> asked.get() == 2);
        assertThat(at(369)).isCompletedWithValue(first);
        assertThatThrownBy(at(370)::join).hasRootCauseMessage("It is down.");
        answer = CompletableFuture.completedFuture(true);

        assertThat(at(370).join()).isNotEqualTo(first);
    }

    @Test
    void aRefusalDropsOnlyTheTokenThatWasRefused() {
        Header first = at(0).join();

        kept.drop(first);
        Header second = at(1).join();
        kept.drop(first);

        assertThat(second).isNotEqualTo(first);
        assertThat(at(2)).isCompletedWithValue(second);
    }
}
