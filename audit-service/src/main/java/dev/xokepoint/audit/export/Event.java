package dev.xokepoint.audit.export;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import com.google.common.collect.Lists;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Micros;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.logs.LogRecordBuilder;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanId;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceId;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// An entry as a log with flat attributes. Their names are a public contract, listed in docs/records.md.
final class Event {
    private static final String OURS = "xokepoint.";
    private static final int SHORT_TEXT = 256;
    private static final int SHORT_LIST = 10;

    private final String name;
    private final long micros;
    private final String traceId;
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, Long> numbers = new HashMap<>();
    private final Map<String, Boolean> flags = new HashMap<>();
    private final Map<String, List<String>> lists = new HashMap<>();
    private String summary = "";
    private boolean trouble;

    private Event(String name, String code, long micros, String traceId) {
        this.name = OURS + name;
        this.micros = micros;
        this.traceId = traceId;
        texts.put("xokepoint.reference_code", code);
        // The same for a repeat, by which a store can drop it.
        texts.put("log.record.uid", code + "/" + name);
    }

    /// `name` is `decision`, or `refusal` for one that was reported after the answer.
    static Event of(String name, Decision call) {
        var event = new Event(name, call.getReferenceCode(), call.getTimeMicros(), call.getTraceId()).about(call);
        String reason = call.getReasonValue() == 0 ? "" : Words.of(call.getReason());
        event.summary = (verdict(call) + " " + reason).strip();
        event.trouble = call.getVerdict() != Verdict.VERDICT_ALLOW;
        event.texts.put("xokepoint.reason", reason);
        event.texts.put("xokepoint.detail", call.getDetail());
        event.texts.put("xokepoint.token.id", call.getTokenId());
        event.texts.put("xokepoint.token.issuer", call.getIssuer());
        event.texts.put("client.address", call.getSourceAddress());
        event.texts.put(
                "xokepoint.arguments.digest",
                HexFormat.of().formatHex(call.getArgumentsDigest().toByteArray()));
        event.texts.put("xokepoint.arguments.recorded", call.getRecordedArgumentsJson());
        event.numbers.put("xokepoint.serial", call.getSerial());
        event.numbers.put("xokepoint.unsampled", call.getUnsampled());
        event.flags.put("xokepoint.report_only", call.getReportOnly());
        event.lists.put("xokepoint.groups", call.getGroupsList());
        event.lists.put(
                "xokepoint.resources",
                Lists.transform(call.getResourcesList(), each -> each.getType() + ":" + each.getId()));
        event.lists.put(
                "xokepoint.path",
                Lists.transform(
                        call.getPathList(), step -> Words.of(step.getKind()) + ":" + Words.of(step.getResult())));
        return event;
    }

    static Event of(Outcome outcome, Decision call, Instant committed) {
        var event =
                new Event("outcome", outcome.getReferenceCode(), Micros.of(committed), call.getTraceId()).about(call);
        event.summary = Words.of(outcome.getKind());
        event.trouble = outcome.getKind() != Outcome.Kind.KIND_SUCCEEDED;
        event.texts.put("xokepoint.outcome", event.summary);
        event.texts.put("xokepoint.detail", outcome.getDetail());
        event.numbers.put("xokepoint.duration_us", outcome.getMicros());
        return event;
    }

    static Event of(Change change) {
        var event = new Event("change", change.getReferenceCode(), change.getTimeMicros(), "");
        event.summary = change.getMeans();
        event.texts.put("xokepoint.subject", change.getWho());
        event.texts.put("xokepoint.change.means", change.getMeans());
        event.numbers.put("xokepoint.change.number", change.getNumber());
        event.numbers.put("xokepoint.change.steps_in_all", (long) change.getStepsInAll());
        event.flags.put(
                "xokepoint.change.widens", change.getStepsList().stream().anyMatch(Change.Step::getWidens));
        event.lists.put("xokepoint.change.agents", change.getAgentsList());
        event.lists.put("xokepoint.change.servers", change.getServersList());
        event.lists.put(
                "xokepoint.change.steps",
                Lists.transform(
                        change.getStepsList(),
                        step -> String.join(" ", step.getAction(), step.getKind(), step.getName(), step.getDetail())
                                .strip()));
        return event;
    }

    private Event about(Decision call) {
        texts.put("xokepoint.subject", call.getSubject());
        texts.put("xokepoint.agent", call.getAgent());
        texts.put("xokepoint.server", call.getServer());
        texts.put("gen_ai.tool.name", call.getTool());
        texts.put("xokepoint.verdict", verdict(call));
        texts.put("xokepoint.gateway", call.getGateway());
        return this;
    }

    private static String verdict(Decision call) {
        return call.getVerdictValue() == 0 ? "" : Words.of(call.getVerdict()).toUpperCase(Locale.ROOT);
    }

    /// For a collector that will not take it whole.
    void shorten() {
        texts.replaceAll((_, text) -> Words.clip(text, SHORT_TEXT));
        lists.replaceAll((_, list) -> list.stream()
                .limit(SHORT_LIST)
                .map(text -> Words.clip(text, SHORT_TEXT))
                .toList());
        flags.put("xokepoint.shortened", true);
    }

    void writeTo(LogRecordBuilder log) {
        log.setEventName(name)
                .setBody(summary)
                .setTimestamp(micros, MICROSECONDS)
                .setSeverity(trouble ? Severity.WARN : Severity.INFO)
                .setContext(Context.root()
                        .with(Span.wrap(new NoSpan(TraceId.isValid(traceId) ? traceId : TraceId.getInvalid()))));
        texts.values().removeIf(String::isEmpty);
        lists.values().removeIf(List::isEmpty);
        texts.forEach((key, text) -> log.setAttribute(AttributeKey.stringKey(key), text));
        numbers.forEach((key, number) -> log.setAttribute(AttributeKey.longKey(key), number));
        flags.forEach((key, flag) -> log.setAttribute(AttributeKey.booleanKey(key), flag));
        lists.forEach((key, list) -> log.setAttribute(AttributeKey.stringArrayKey(key), List.copyOf(list)));
    }

    /// A record knows its trace and no span, which OTLP allows and the library's own contexts do not.
    private record NoSpan(String getTraceId) implements SpanContext {
        @Override
        public String getSpanId() {
            return SpanId.getInvalid();
        }

        @Override
        public TraceFlags getTraceFlags() {
            return TraceFlags.getDefault();
        }

        @Override
        public TraceState getTraceState() {
            return TraceState.getDefault();
        }

        @Override
        public boolean isRemote() {
            return false;
        }
    }
}
