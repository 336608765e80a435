package dev.xokepoint.kit;

import io.grpc.MethodDescriptor;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/// What outside gateways may call, and how they are known. They come and go, so no setting names them.
///
/// @param nameByDigest from the SHA-256 of a credential; it must not block
public record Gateways(Set<MethodDescriptor<?, ?>> methods, Function<String, Optional<String>> nameByDigest) {
    static final Gateways NONE = new Gateways(Set.of(), _ -> Optional.empty());
}
