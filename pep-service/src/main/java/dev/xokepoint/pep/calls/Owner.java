package dev.xokepoint.pep.calls;

/// Who calls which server. Nobody else may cancel or continue the call.
public record Owner(String subject, String agent, String server) {}
