package dev.xokepoint.catalog.explain;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Micros;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A call's record in the product's words.
public record Explanation(
        String kind,
        String referenceCode,
        Instant time,
        String subject,
        List<String> groups,
        String agent,
        String server,
        String tool,
        String verdict,
        @Nullable String reason,
        String detail,
        boolean reportOnly,
        List<Step> path,
        List<Resource> resources,
        String outcome,
        @Nullable Long outcomeMicros,
        @Nullable String outcomeDetail,
        String traceId,
        String tokenId,
        @Nullable String tokenIssuer,
        String sourceAddress,
        @Nullable String gateway,
        String argumentsDigest,
        @Nullable JsonNode recordedArguments,
        long serial,
        long snapshot,
        @Nullable Long unsampled,
        @Nullable String overtaken)
        implements Shown {

    public record Step(String step, String result, int micros, String detail) {
        public static Step of(dev.xokepoint.proto.audit.v1.Step step) {
            return new Step(Words.of(step.getKind()), Words.of(step.getResult()), step.getMicros(), step.getDetail());
        }
    }

    public record Resource(String type, String id, boolean granted) {
        public static Resource of(dev.xokepoint.proto.audit.v1.Resource resource) {
            return new Resource(resource.getType(), resource.getId(), resource.getGranted());
        }
    }

    static Explanation of(Record record) {
        Decision decision = record.getDecision();
        var outcome = record.getOutcome();
        String arguments = decision.getRecordedArgumentsJson();
        return new Explanation(
                "call",
                decision.getReferenceCode(),
                Micros.instant(decision.getTimeMicros()),
                decision.getSubject(),
                decision.getGroupsList(),
                decision.getAgent(),
                decision.getServer(),
                decision.getTool(),
                verdict(decision.getVerdict()),
                decision.getReason() == Reason.REASON_UNSPECIFIED ? null : Words.of(decision.getReason()),
                decision.getDetail(),
                decision.getReportOnly(),
                decision.getPathList().stream().map(Step::of).toList(),
                decision.getResourcesList().stream().map(Resource::of).toList(),
                Words.of(outcome.getKind()),
                outcome.getMicros() == 0 ? null : outcome.getMicros(),
                outcome.getDetail().isEmpty() ? null : outcome.getDetail(),
                decision.getTraceId(),
                decision.getTokenId(),
                decision.getIssuer().isEmpty() ? null : decision.getIssuer(),
                decision.getSourceAddress(),
                decision.getGateway().isEmpty() ? null : decision.getGateway(),
                HexFormat.of().formatHex(decision.getArgumentsDigest().toByteArray()),
                arguments.isEmpty() ? null : Json.TRUSTED.mapper().readTree(arguments),
                decision.getSerial(),
                decision.getSnapshot(),
                decision.getUnsampled() == 0 ? null : decision.getUnsampled(),
                record.hasOvertaken() ? verdict(record.getOvertaken().getVerdict()) : null);
    }

    public static String verdict(Verdict verdict) {
        return Words.of(verdict).toUpperCase(Locale.ROOT);
    }
}
