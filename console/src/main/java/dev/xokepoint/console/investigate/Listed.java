package dev.xokepoint.console.investigate;

/// A list, with the filters that gave it.
public record Listed<T>(Filters filters, Answer<T> answer) {}
