package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.proto.catalog.v1.Hold;
import dev.xokepoint.proto.catalog.v1.Part;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Derives the parts of a snapshot from items. A part is known by the key of the item that it is mostly about.
final class Parts {
    private static final Key LOCAL = Key.of(Kind.INSTALLATION, LocalIssuer.CONNECTION);

    private Parts() {}

    /// The parts that a draft changes. An empty value is a part that goes.
    static Map<String, Optional<Part>> changedBy(Draft draft) {
        Map<String, Optional<Part>> changed = new HashMap<>();
        draft.edits().stream()
                .flatMap(edit -> fedBy(edit.key(), draft))
                .distinct()
                .forEach(key -> {
                    Optional<Part> after = of(draft, key);
                    if (!after.equals(of(draft.base(), key))) {
                        changed.put(key.toString(), after);
                    }
                });
        return changed;
    }

    private static Stream<Key> fedBy(Key item, Items items) {
        return switch (item.kind()) {
            case INSTALLATION, SIGNING_KEY -> Stream.of(Key.INSTALLATION, LOCAL);
            case CONNECTION, GROUP, STORE, FACT, HOLD, SUSPENSION, GATEWAY -> Stream.of(item);
            case SECRET -> items.holdersOf(item.owner());
            case SERVER, LISTING -> Stream.of(Key.of(Kind.SERVER, item.owner()));
            case TOOL, REVIEW -> Stream.of(new Key(Kind.REVIEW, item.owner(), item.name()));
            case AGENT, GRANT, GROUP_DELEGATION -> Stream.of(Key.of(Kind.AGENT, item.owner()));
            case DEFINITION, DELEGATION, CONSENT, ADMINISTRATOR, ADMIN_TOKEN -> Stream.of();
        };
    }

    private static Optional<Part> of(Items items, Key key) {
        var part = Part.newBuilder();
        var messages = new Messages(items);
        return Optional.ofNullable(
                        switch (key.equals(LOCAL) ? items.installation() : items.get(key)) {
                            case Item.Installation self
                            when key.equals(LOCAL) -> part.setConnection(LocalIssuer.connection(items, self));
                            case Item.Installation self -> part.setInstallation(messages.of(self));
                            case Item.Connection connection -> part.setConnection(Messages.of(connection));
                            case Item.Group group -> part.setGroup(Messages.of(group));
                            case Item.Suspension suspension -> part.setSuspension(Messages.of(suspension));
                            case Item.Hold _ -> part.setHold(Hold.getDefaultInstance());
                            case Item.Store store -> part.setStore(messages.of(store));
                            case Item.Fact fact -> part.setFact(messages.of(fact));
                            case Item.Server server -> part.setServer(messages.of(server));
                            case Item.Review review when inService(items, review) -> part.setTool(messages.of(review));
                            case Item.Agent agent -> part.setAgent(messages.of(agent));
                            case Item.Gateway gateway -> part.setGateway(Messages.of(gateway));
                            case null, default -> null;
                        })
                .map(Part.Builder::build);
    }

    private static boolean inService(Items items, Item.Review review) {
        return review.state() == Item.Review.State.APPROVED
                && items.tool(review.server(), review.tool()).enabled();
    }
}
