package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Item.StoreId;
import dev.xokepoint.policy.relations.Relation;
import java.util.List;

/// One planned, atomic Write to OpenFGA. It is stored as JSON.
///
/// @param predecessor the fence that it deletes, as the user of that tuple; empty for a store's first Write
/// @param fence the fence that it adds
/// @param change the change whose snapshot that fence names
record Write(
        StoreId store, String predecessor, String fence, long change, List<Relation> removals, List<Tuple> additions) {}
