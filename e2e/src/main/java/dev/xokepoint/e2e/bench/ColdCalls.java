package dev.xokepoint.e2e.bench;

import static java.util.stream.Collectors.toCollection;

import com.google.common.hash.Hashing;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/// The calls of [Workload#CALL], each with a new token of an outside issuer. The subjects come in a shuffled order,
/// so that none returns until all the others have called.
final class ColdCalls implements Driver {
    private static final int SUBJECTS = 100_000;

    /// Tokens are signed beforehand, so a round has this many calls for each of its seconds, however long they take.
    private static final int CALLS_A_SECOND = 3000;

    private final Stage stage;
    private final QuickSigner signer = new QuickSigner();
    private final List<Sent> calls = Workload.CALL.calls(List.of(""));
    private final Set<Long> tokensUsed = new HashSet<>();
    private final List<Integer> subjects;
    private final String issuer;
    private int made;

    ColdCalls(Rig rig, Stage stage) throws IOException {
        this.stage = stage;
        int count = rig.options.shrunk(SUBJECTS);
        subjects = IntStream.range(0, count).boxed().collect(toCollection(ArrayList::new));
        Collections.shuffle(subjects, new Random(1));
        issuer = rig.own(new JsonPage(signer.publicKeys(), Duration.ZERO), JsonPage::close)
                .url();
        stage.scenario().join("""
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s"}]
                servers:
                agents:
                %2$s    clients: {corp: popular}
                """.formatted(issuer, Scenario.agent("popular", "corp", count, Scenario.grant())));
    }

    @Override
    public Callable<List<Load.Result>> prepare(Duration duration) {
        String audience = stage.instance().mcpUrl(Scenario.SERVER).toString();
        int first = made;
        made += (int) (duration.toMillis() * CALLS_A_SECOND / 1000);
        List<Sent> round = IntStream.range(first, made)
                .parallel()
                .mapToObj(number -> call(number, audience))
                .toList();
        for (Sent call : round) {
            if (!tokensUsed.add(Hashing.farmHashFingerprint64()
                    .hashUnencodedChars(call.token())
                    .asLong())) {
                throw new IllegalStateException("A token would be used twice");
            }
        }
        List<ByteBuf> requests = Drivers.mcp(Scenario.SERVER, round);
        var pace = Load.Pace.closed(Workload.CALL.connections());
        return () -> List.of(stage.drivers().toGateway(pace).once(requests));
    }

    private Sent call(int number, String audience) {
        long now = Instant.now().getEpochSecond();
        String claims =
                """
                {"iss":"%s","aud":"%s","sub":"user%d","azp":"popular","iat":%d,"exp":%d,"jti":"%032x"}""".formatted(issuer, audience, subjects.get(number % subjects.size()), now, now + 3600, number);
        return new Sent(calls.get(number % calls.size()).request(), number, signer.sign(claims));
    }
}
