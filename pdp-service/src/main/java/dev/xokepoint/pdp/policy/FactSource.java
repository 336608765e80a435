package dev.xokepoint.pdp.policy;

import dev.xokepoint.policy.Compiled;
import dev.xokepoint.policy.cel.FactUrl;
import dev.xokepoint.proto.catalog.v1.Fact;

public record FactSource(Fact fact, Compiled<FactUrl> url) {
    static FactSource compile(Fact fact) {
        return new FactSource(fact, Compiled.of(() -> FactUrl.compile(fact.getUrl(), fact.getParamsMap())));
    }
}
