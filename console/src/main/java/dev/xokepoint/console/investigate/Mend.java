package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.explain.Remedy;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.console.web.Links;
import java.time.Instant;

/// A remedy that has a command, as a record's page offers it.
///
/// @param href where it is done, if no button can do it
public record Mend(String title, String command, String href, boolean done) {
    static Mend of(Remedy.Command remedy, Items items, Instant now) {
        return new Mend(
                title(remedy),
                remedy.line(),
                remedy instanceof Remedy.Review review ? Links.server(review.server()) : "",
                remedy.isDone(items, now));
    }

    static String title(Remedy.Command remedy) {
        return switch (remedy) {
            case Remedy.Review _ -> "Review the tool";
            case Remedy.Delegate _ -> "Add the delegation";
            case Remedy.Grant grant -> grant.renews() ? "Renew the grant" : "Grant this call";
            case Remedy.Enable _ -> "Enable the agent";
            case Remedy.Resume _ -> "Lift the suspension";
        };
    }
}
