package dev.xokepoint.console.agents;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.rehearse.Suggester;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.json.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/// Suggested grants as boxes to tick. Each box carries its grant, so what is added or replayed is what was shown.
public record Suggested(String agent, String days, long calls, List<Box> boxes, int leftOut, List<String> warnings) {
    private static final int MAX_BOXES = 200;
    private static final int MAX_WARNINGS = 20;

    public record Box(Item.Grant grant, String value) {}

    static Suggested of(String agent, String days, Suggester.Additions additions) {
        List<Box> boxes =
                additions.grants().stream().limit(MAX_BOXES).map(Suggested::box).toList();
        List<String> warnings = new ArrayList<>(
                additions.warnings().stream().limit(MAX_WARNINGS).toList());
        if (additions.warnings().size() > MAX_WARNINGS) {
            warnings.add("There are more warnings than these. The command suggest lists them all.");
        }
        return new Suggested(
                agent, days, additions.calls(), boxes, additions.grants().size() - boxes.size(), warnings);
    }

    private static Box box(Item.Grant grant) {
        ObjectNode sent = Json.TRUSTED
                .mapper()
                .createObjectNode()
                .put("agent", grant.agent())
                .put("server", grant.server())
                .put("tool", grant.tool());
        sent.putPOJO("resources", Maps.transformValues(grant.resources(), Item.Resources::ids));
        return new Box(grant, Json.TRUSTED.mapper().writeValueAsString(sent));
    }

    static List<Item.Grant> ticked(String agent, Form form) {
        List<Item.Grant> grants = form.all("grant").stream()
                .map(json -> Request.grant(json.getBytes(UTF_8)))
                .toList();
        if (!grants.stream().allMatch(grant -> grant.agent().equals(agent))) {
            throw INVALID.because("These grants were suggested for another agent.");
        }
        return grants;
    }
}
