package dev.xokepoint.e2e.bench;

import com.google.protobuf.ByteString;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;

/// Seeded records of a company with 5,000 subjects, 40 agents and 20 servers of 50 tools. A few of each are common.
final class MadeUpCalls {
    private static final List<Reason> REASONS = List.of(
            Reason.REASON_NO_GRANT,
            Reason.REASON_RESOURCE_NOT_GRANTED,
            Reason.REASON_TOOL_NOT_APPROVED,
            Reason.REASON_CONDITION_FALSE,
            Reason.REASON_NO_DELEGATION,
            Reason.REASON_INVALID_ARGUMENTS,
            Reason.REASON_OPENFGA_UNAVAILABLE);

    private final SplittableRandom random = new SplittableRandom(6);
    private final double refused;
    private List<Outcome> unreported = new ArrayList<>();

    MadeUpCalls(double refused) {
        this.refused = refused;
    }

    /// Calls that arrive together, with the outcomes of the commit before.
    Entries commit(int calls, long micros) {
        var entries = Entries.newBuilder().addAllOutcomes(unreported);
        unreported = new ArrayList<>();
        for (int i = 0; i < calls; i++) {
            entries.addDecisions(call(micros));
        }
        return entries.build();
    }

    private Decision call(long micros) {
        var code = new ReferenceCode(random.nextLong() >>> 4);
        int agent = skewed(40);
        var call = Decision.newBuilder()
                .setReferenceCode(code.toString())
                .setTimeMicros(micros)
                .setTraceId(
                        "%016x".formatted(random.nextLong()) + HexFormat.of().toHexDigits(code.bits()))
                .setSubject("corp/user" + skewed(5000))
                .setAgent("agent" + agent)
                .setServer("server" + (agent + skewed(3)) % 20)
                .setTool("tool" + skewed(50))
                .setTokenId(new UUID(random.nextLong(), random.nextLong()).toString())
                .setSourceAddress("10.0.0." + skewed(250))
                .setArgumentsDigest(ByteString.copyFromUtf8(
                        Long.toHexString(random.nextLong()).repeat(2)))
                .addResources(Resource.newBuilder().setType("repo").setId("acme/repo" + skewed(100_000)))
                .setVerdict(Verdict.VERDICT_ALLOW);
        for (int kind = 1; kind <= Step.Kind.KIND_CONDITIONS_VALUE; kind++) {
            call.addPath(Step.newBuilder()
                    .setKindValue(kind)
                    .setResult(Step.Result.RESULT_PASSED)
                    .setMicros(skewed(900)));
        }
        if (random.nextDouble() < refused) {
            Reason reason = REASONS.get(skewed(REASONS.size()));
            if (reason == Reason.REASON_TOOL_NOT_APPROVED) {
                call.setTool("invented" + random.nextInt());
            }
            return Decisions.refuse(call, reason, "The policy does not let this agent make this call.")
                    .build();
        }
        unreported.add(Outcome.newBuilder()
                .setReferenceCode(code.toString())
                .setKind(random.nextInt(1000) == 0 ? Outcome.Kind.KIND_TIMED_OUT : Outcome.Kind.KIND_SUCCEEDED)
                .setMicros(1000L + skewed(2_000_000))
                .build());
        return call.build();
    }

    /// Below `bound`, with each order of magnitude equally likely.
    private int skewed(int bound) {
        return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
    }
}
