package dev.xokepoint.console.connections;

import dev.xokepoint.catalog.mint.TokenCheck;
import dev.xokepoint.console.diff.Outline;
import dev.xokepoint.json.Json;
import java.util.List;
import java.util.Map;

/// What the gateway makes of a token. The token itself is not shown again.
public record CheckedToken(TokenCheck.Checked checked) {
    /// Empty for what is no JWT.
    public List<String> contents() {
        return checked.header().isEmpty()
                ? List.of()
                : Outline.of(Json.TRUSTED
                        .mapper()
                        .valueToTree(Map.of("header", checked.header(), "claims", checked.claims())));
    }
}
