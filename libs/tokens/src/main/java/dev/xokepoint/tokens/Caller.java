package dev.xokepoint.tokens;

import dev.xokepoint.proto.catalog.v1.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/// What a verified token says. Whether it is good for a given server is [Gate#admit]'s to tell.
///
/// @param issuer the connection that signed the token
/// @param connection the subject's. It is `issuer`, unless the built-in issuer signed for a subject of another.
/// @param subject `connection/id`, as is each of `groups`
/// @param client the agent's id at `issuer`
/// @param tokenId the `jti`, or "" without one
public record Caller(
        Connection issuer,
        Connection connection,
        String subject,
        List<String> groups,
        String client,
        String tokenId,
        List<String> audiences,
        Scope scope,
        Instant expires,
        Map<String, Object> claims) {}
