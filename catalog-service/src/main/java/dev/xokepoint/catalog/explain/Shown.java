package dev.xokepoint.catalog.explain;

import dev.xokepoint.proto.audit.v1.Record;

/// A record as the admin API gives it. Its `kind` is `call` or `change`.
public sealed interface Shown permits Explanation, ChangeRecord, Explainer.Explained {
    static Shown of(Record record) {
        return record.hasChange() ? ChangeRecord.of(record.getChange()) : Explanation.of(record);
    }
}
