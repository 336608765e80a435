package dev.xokepoint.console.overview;

import dev.xokepoint.catalog.explain.Activity;
import dev.xokepoint.catalog.explain.Range;
import dev.xokepoint.console.web.Links;
import java.util.List;

/// The calls of a range. The script draws them from the table that everyone can read.
public record Charts(Range range, Activity activity) {
    /// `href` leads to the records that were counted.
    public record Total(String name, String series, long calls, String href) {}

    public List<Total> totals() {
        Activity.Period all = activity.total();
        return List.of(
                total("Allowed", "allow", all.allow()),
                total("Would deny", "would_deny", all.wouldDeny()),
                total("Denied", "deny", all.deny()),
                total("Blocked", "block", all.block()));
    }

    private Total total(String name, String verdict, long calls) {
        return new Total(
                name,
                verdict,
                calls,
                Links.records(
                        "verdict", verdict, "since", activity.total().start().toString()));
    }
}
