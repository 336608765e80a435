package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What an agent may call.
@Pages
public final class GrantPages {
    /// A grant has no effect while its tool is not `approved`.
    public record Row(Item.Grant grant, boolean approved, String url) {}

    public record Listing(Head head, Slice<Row> grants, Instant now) {}

    private final Live live;
    private final Agents agents;
    private final InstantSource clock;

    GrantPages(Operations operations, InstantSource clock) {
        live = operations.live();
        agents = operations.agents();
        this.clock = clock;
    }

    @Get("/agents/{name}/grants")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> list(@RequestAttribute Visit visit, String name) {
        Predicate<String> search = visit.query().search("q");
        return visit.page("agents/grants", live.read(items -> {
            Head head = Head.of(items, name);
            List<Item.Grant> found = items.ownedBy(Kind.GRANT, name).stream()
                    .filter(grant -> search.test(grant.key().name()))
                    .map(Item.Grant.class::cast)
                    .toList();
            Slice<Row> rows = Slice.of(found, visit, "q")
                    .map(grant -> new Row(
                            grant,
                            Chooser.isApproved(items.review(grant.server(), grant.tool())),
                            Links.of(head.url("/grant"), "server", grant.server(), "tool", grant.tool())));
            return new Listing(head, rows, clock.instant());
        }));
    }

    /// First the choice of a tool, and then its grant, new or held.
    @Get("/agents/{name}/grant")
    HttpResponse<String> edit(@RequestAttribute Visit visit, String name) {
        Form query = visit.query();
        return query.exact("tool").isEmpty()
                ? visit.page("agents/chooseGrant", live.read(items -> Chooser.of(items, name, visit)))
                : visit.page("agents/grant", live.read(items -> GrantForm.of(items, name, query)));
    }

    @Post("/agents/{name}/grant")
    HttpResponse<String> save(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Item.Grant grant = GrantForm.read(name, form);
        return visit.change(
                form,
                "Save grant",
                () -> agents.setGrant(visit.who(), grant, form.text("seen")),
                Links.agent(name) + "/grants");
    }

    @Post("/agents/{name}/grants/revoke")
    HttpResponse<String> revoke(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Key key = Key.grant(name, form.text("server"), form.exact("tool"));
        return visit.change(
                form, "Revoke grant", () -> agents.revoke(visit.who(), key), Links.inside(form.text("next")));
    }
}
