package dev.xokepoint.audit.chain;

import com.google.protobuf.ByteString;
import java.util.UUID;

/// A commit with its place in its writer's chain.
///
/// @param number 1 for a writer's first commit, whose `previous` is empty
/// @param previous the seal of the commit before
public record Link(
        UUID writer,
        long number,
        long timeMicros,
        ByteString previous,
        ByteString keys,
        ByteString entries,
        ByteString marks) {}
