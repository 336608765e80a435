package dev.xokepoint.tokens;

import dev.xokepoint.proto.catalog.v1.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/// What a verified token says. Whether it is good for a given server is [Gate#admit]'s to tell.
///
/// @param subject `connection/id`
/// @param client the agent's id at the connection
/// @param tokenId the `jti`, or "" without one
public record Caller(
        Connection connection,
        String subject,
        String client,
        String tokenId,
        List<String> audiences,
        Instant expires,
        Map<String, Object> claims) {}
