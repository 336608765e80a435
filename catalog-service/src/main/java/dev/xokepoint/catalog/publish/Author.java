package dev.xokepoint.catalog.publish;

/// Who made a change, and by which operation.
public record Author(String who, String means) {
    public static final String APPLY = "apply";

    /// The `who` of what the catalog does by itself.
    public static final String SELF = "xokepoint";
}
