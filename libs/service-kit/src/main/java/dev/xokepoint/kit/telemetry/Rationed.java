package dev.xokepoint.kit.telemetry;

import com.google.common.util.concurrent.RateLimiter;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingResult;
import java.util.List;

/// Samples every new trace up to a rate, so a quiet gateway shows all its calls and a busy one pays little.
final class Rationed implements Sampler {
    private static final int TRACES_A_SECOND = 100;

    private final RateLimiter ration = RateLimiter.create(TRACES_A_SECOND);

    @Override
    public SamplingResult shouldSample(
            Context parent, String traceId, String name, SpanKind kind, Attributes attributes, List<LinkData> links) {
        return ration.tryAcquire() ? SamplingResult.recordAndSample() : SamplingResult.drop();
    }

    @Override
    public String getDescription() {
        return "Rationed{" + TRACES_A_SECOND + "}";
    }
}
