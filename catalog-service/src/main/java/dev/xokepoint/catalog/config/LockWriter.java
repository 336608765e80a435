package dev.xokepoint.catalog.config;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Review.State;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Words;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/// Writes what [Lock] reads. The same approvals give the same text, one value a line, with nothing that a reader of
/// its diff could not see.
public final class LockWriter {
    public record Written(String lock, int tools, List<String> warnings) {}

    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
    private static final ObjectWriter WRITER = Json.TRUSTED
            .mapper()
            .writer()
            .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(INDENT)
                    .withArrayIndenter(INDENT));

    private LockWriter() {}

    static Written write(Items items) {
        ObjectNode file = Json.TRUSTED.mapper().createObjectNode().put("apiVersion", Configuration.API_VERSION);
        ObjectNode servers = file.putObject("servers");
        List<String> warnings = new ArrayList<>();
        int count = 0;
        for (Item item : items.all(Kind.SERVER)) {
            var server = (Item.Server) item;
            Item.Listing listing = items.listing(server.name());
            if (listing == null) {
                warnings.add("Server " + server.name() + " has not been discovered, so it is not in the lock.");
                continue;
            }
            ObjectNode tools = servers.putObject(server.name())
                    .put("url", server.url())
                    .put("transport", Words.of(listing.transport()))
                    .put("protocolVersion", listing.protocolVersion())
                    .putObject("tools");
            for (Item owned : items.ownedBy(Kind.REVIEW, server.name())) {
                var review = (Item.Review) owned;
                if (review.state() == State.APPROVED) {
                    tools.set(review.tool(), Json.TRUSTED.mapper().readTree(review.json()));
                } else if (review.state() == State.QUARANTINED) {
                    warnings.add(review.key().label() + " is quarantined, so it is not in the lock.");
                }
            }
            count += tools.size();
        }
        String text =
                WRITER.writeValueAsString(file).lines().map(Invisible::spelled).collect(joining("\n", "", "\n"));
        return new Written(text, count, warnings);
    }
}
