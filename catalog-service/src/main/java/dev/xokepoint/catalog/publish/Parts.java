package dev.xokepoint.catalog.publish;

import com.google.protobuf.ByteString;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Condition;
import dev.xokepoint.proto.catalog.v1.Grant;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Mapping;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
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
        draft.edits().stream().map(Edit::key).flatMap(Parts::fedBy).distinct().forEach(key -> {
            Optional<Part> after = of(draft, key);
            if (!after.equals(of(draft.base(), key))) {
                changed.put(key.toString(), after);
            }
        });
        return changed;
    }

    private static Stream<Key> fedBy(Key item) {
        return switch (item.kind()) {
            case INSTALLATION -> Stream.of(item, LOCAL);
            case SERVER, LISTING -> Stream.of(Key.of(Kind.SERVER, item.owner()));
            case TOOL, REVIEW -> Stream.of(new Key(Kind.REVIEW, item.owner(), item.name()));
            case AGENT, GRANT -> Stream.of(Key.of(Kind.AGENT, item.owner()));
            case DEFINITION, DELEGATION -> Stream.of();
        };
    }

    private static Optional<Part> of(Items items, Key key) {
        var part = Part.newBuilder();
        return Optional.ofNullable(
                        switch (key.equals(LOCAL) ? items.installation() : items.get(key)) {
                            case Item.Installation self
                            when key.equals(LOCAL) -> part.setConnection(LocalIssuer.connection(self.jwks()));
                            case Item.Installation self ->
                                part.setInstallation(Installation.newBuilder()
                                        .setPublicUrl(self.publicUrl())
                                        .setStoreId(self.store().store())
                                        .setModelId(self.store().model()));
                            case Item.Server server -> part.setServer(server(items, server));
                            case Item.Review review when inService(items, review) -> part.setTool(tool(items, review));
                            case Item.Agent agent -> part.setAgent(agent(items, agent));
                            case null, default -> null;
                        })
                .map(Part.Builder::build);
    }

    private static boolean inService(Items items, Item.Review review) {
        return review.state() == Item.Review.State.APPROVED
                && items.tool(review.server(), review.tool()).enabled();
    }

    private static Server.Builder server(Items items, Item.Server server) {
        var part = Server.newBuilder()
                .setName(server.name())
                .setEnabled(server.enabled())
                .setUrl(server.url())
                .setIdleMillis(Math.toIntExact(server.idle().toMillis()))
                .setTotalMillis(Math.toIntExact(server.total().toMillis()))
                .addAllRecordArgs(server.recordArgs());
        Item.Listing listing = items.listing(server.name());
        return listing == null
                ? part
                : part.setTransport(listing.transport()).setProtocolVersion(listing.protocolVersion());
    }

    private static Tool.Builder tool(Items items, Item.Review review) {
        var part = Tool.newBuilder()
                .setServer(review.server())
                .setName(review.tool())
                .setDefinitionJson(ByteString.copyFromUtf8(review.json()))
                .setVersion(review.digest());
        for (Item.Mapping mapping : items.tool(review.server(), review.tool()).mappings()) {
            part.addMappings(Mapping.newBuilder().setType(mapping.type()).setId(mapping.id()));
        }
        return part;
    }

    private static Agent.Builder agent(Items items, Item.Agent agent) {
        var part = Agent.newBuilder()
                .setName(agent.name())
                .setEnabled(agent.enabled())
                .setReportOnly(agent.reportOnly())
                .putAllClients(agent.clients());
        items.ownedBy(Kind.GRANT, agent.name()).forEach(grant -> part.addGrants(grant((Item.Grant) grant)));
        return part;
    }

    private static Grant.Builder grant(Item.Grant grant) {
        var part = Grant.newBuilder().setServer(grant.server()).setTool(grant.tool());
        grant.resources().forEach((type, granted) -> {
            if (granted.any()) {
                part.addAnyTypes(type);
            }
        });
        for (Item.Condition condition : grant.conditions()) {
            part.addConditions(Condition.newBuilder().setName(condition.name()).setRequire(condition.require()));
        }
        return part;
    }
}
