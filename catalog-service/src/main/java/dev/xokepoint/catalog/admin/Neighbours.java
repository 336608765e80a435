package dev.xokepoint.catalog.admin;

import io.grpc.Channel;

/// The catalog's channels to the other services.
public record Neighbours(Channel pdp, Channel audit) {}
