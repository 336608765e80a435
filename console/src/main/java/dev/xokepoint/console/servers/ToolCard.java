package dev.xokepoint.console.servers;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.review.Reviewed;
import dev.xokepoint.catalog.review.ServerReview;
import dev.xokepoint.console.diff.Diff;
import dev.xokepoint.console.diff.Outline;
import dev.xokepoint.json.Json;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// All that is shown of one tool.
public record ToolCard(ServerReview.Tool tool, Item.Tool settings, boolean suspended) {
    static Supplier<ToolCard> of(Items items, String server, Reviewed reviewed) {
        Item.Tool settings = items.tool(server, reviewed.name());
        boolean suspended =
                items.isSuspended(Item.Suspension.Target.TOOL, settings.key().label());
        return () -> new ToolCard(reviewed.read(), settings, suspended);
    }

    public boolean waits() {
        return Reviewed.WAITING.contains(tool.status());
    }

    public boolean isListed() {
        return tool.definition() != null;
    }

    public boolean canBeApproved() {
        return isListed() && tool.problem() == null && !tool.status().equals("approved");
    }

    public boolean canBeRejected() {
        return !tool.status().equals("rejected") || !isListed();
    }

    /// What its status means for callers.
    public String consequence() {
        if (!isListed()) {
            return "The server no longer lists this tool. Reject it to clear it from the review.";
        }
        return switch (tool.status()) {
            case "pending" -> "No model sees this tool until it is approved.";
            case "changed" -> "Only its wording has changed. Models still read the approved text.";
            case "quarantined" ->
                "It has changed since it was approved. Calls are refused until a usable definition is approved.";
            default -> "";
        };
    }

    /// Empty unless there are two definitions.
    public List<Diff.Row> diff() {
        JsonNode approved = tool.approvedDefinition();
        JsonNode fetched = tool.definition();
        return approved == null || fetched == null ? List.of() : Diff.of(Outline.of(approved), Outline.of(fetched));
    }

    public String description() {
        return shown().path("description").stringValue("");
    }

    /// Everything but the name and the description, which are shown as prose.
    public List<String> rest() {
        ObjectNode rest = Json.TRUSTED.mapper().createObjectNode();
        shown().forEachEntry((key, value) -> {
            boolean isShown = (key.equals("description") && value.isString())
                    || (key.equals("name") && value.stringValue("").equals(tool.name()));
            if (!isShown) {
                rest.set(key, value);
            }
        });
        return Outline.of(rest);
    }

    private JsonNode shown() {
        return Stream.of(tool.definition(), tool.approvedDefinition())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Json.TRUSTED.mapper().missingNode());
    }
}
