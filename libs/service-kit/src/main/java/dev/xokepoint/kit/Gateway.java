package dev.xokepoint.kit;

/// An outside gateway, with the SHA-256 of the credential that it showed.
public record Gateway(String name, String digest) {}
