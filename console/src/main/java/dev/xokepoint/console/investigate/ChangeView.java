package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.explain.ChangeRecord;

/// The record of what an administrator did, with that administrator.
public record ChangeView(ChangeRecord record, Party author) {}
