package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.proto.catalog.v1.Fact;
import dev.xokepoint.proto.catalog.v1.Store;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// What an evaluation asks of the customer's own systems. A future fails if there is no answer, with a
/// message that quotes no argument.
public interface Outside {
    /// Whether a user of a store has a relation to each of some objects.
    record SubjectCheck(Store store, String user, String relation, List<String> objects) {}

    /// The fact as a CEL value.
    CompletableFuture<Object> fact(Fact fact, URI url);

    /// The objects that the user does not have the relation to.
    CompletableFuture<List<String>> lacking(SubjectCheck check);
}
