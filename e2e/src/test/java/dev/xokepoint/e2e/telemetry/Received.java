package dev.xokepoint.e2e.telemetry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.xokepoint.e2e.harness.Collector;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/// What a collector has taken.
final class Received {
    record Seen(String service, Span span) {
        String id() {
            return hex(span.getSpanId());
        }

        String traceId() {
            return hex(span.getTraceId());
        }

        String traceparent() {
            return "00-" + traceId() + "-" + id() + "-01";
        }

        String attribute(String key) {
            return find(span.getAttributesList(), key);
        }

        /// Such as `pep SERVER tools/call push`.
        String label() {
            return service.replace("xokepoint-", "") + " "
                    + span.getKind().name().replace("SPAN_KIND_", "") + " "
                    + span.getName().replaceFirst("^[\\w.]+Service/", "");
        }
    }

    private final Map<String, Seen> spans = new ConcurrentHashMap<>();
    private final Map<String, Queue<String>> bodies = new ConcurrentHashMap<>();

    void take(String path, byte[] body) {
        bodies.computeIfAbsent(path, _ -> new ConcurrentLinkedQueue<>()).add(new String(body, ISO_8859_1));
        if (!path.equals(Collector.TRACES)) {
            return;
        }
        try {
            for (var resource : ExportTraceServiceRequest.parseFrom(body).getResourceSpansList()) {
                String service = find(resource.getResource().getAttributesList(), "service.name");
                resource.getScopeSpansList().stream()
                        .flatMap(scope -> scope.getSpansList().stream())
                        .forEach(span -> spans.put(hex(span.getSpanId()), new Seen(service, span)));
            }
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException(e);
        }
    }

    /// Every byte that was sent to a signal's path.
    String raw(String path) {
        return String.join("", bodies.getOrDefault(path, new ConcurrentLinkedQueue<>()));
    }

    List<Seen> all(Predicate<Seen> wanted) {
        return spans.values().stream().filter(wanted).toList();
    }

    /// Waits for a span that is wanted.
    Seen one(Predicate<Seen> wanted) {
        return await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .until(() -> all(wanted), found -> !found.isEmpty())
                .getFirst();
    }

    Seen one(String traceId, String label) {
        return one(seen -> seen.traceId().equals(traceId) && seen.label().equals(label));
    }

    /// Waits until a trace has each of these paths from its root, written as labels joined by ` > `.
    void awaitPaths(String traceId, List<String> paths) {
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(all(seen -> seen.traceId().equals(traceId)))
                        .map(this::path)
                        .containsAll(paths));
    }

    private String path(Seen seen) {
        Seen parent = spans.get(hex(seen.span().getParentSpanId()));
        return parent == null || !parent.traceId().equals(seen.traceId())
                ? seen.label()
                : path(parent) + " > " + seen.label();
    }

    static String hex(ByteString id) {
        return HexFormat.of().formatHex(id.toByteArray());
    }

    private static String find(List<KeyValue> attributes, String key) {
        return attributes.stream()
                .filter(each -> each.getKey().equals(key))
                .map(each -> each.getValue().getStringValue())
                .findAny()
                .orElse("");
    }
}
