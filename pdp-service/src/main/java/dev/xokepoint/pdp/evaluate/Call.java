package dev.xokepoint.pdp.evaluate;

import com.google.protobuf.ByteString;
import dev.xokepoint.tokens.Caller;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// A tool call from a verified caller.
///
/// @param heldVersion the version of the tool that the gateway will route by, if it routes by the catalog
public record Call(
        Caller caller,
        String server,
        String tool,
        ByteString argumentsJson,
        @Nullable String heldVersion,
        Instant now) {}
