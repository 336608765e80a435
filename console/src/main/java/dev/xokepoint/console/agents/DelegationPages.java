package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Sent;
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

/// Whom an agent may act for.
@Pages
public final class DelegationPages {
    /// `field` is "subject" or "group". `consented` is when a subject delegated by itself.
    public record Row(
            String field,
            String name,
            @Nullable Instant expires,
            @Nullable Instant consented) {}

    public record Listing(Head head, Slice<Row> delegations, Instant now) {}

    private record Held(Head head, List<List<Item>> byKind) {}

    private final Live live;
    private final Agents agents;
    private final InstantSource clock;

    DelegationPages(Operations operations, InstantSource clock) {
        live = operations.live();
        agents = operations.agents();
        this.clock = clock;
    }

    @Get("/agents/{name}/delegations")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> list(@RequestAttribute Visit visit, String name) {
        String wanted = visit.query().text("kind");
        Held held = live.read(items -> new Held(
                Head.of(items, name),
                Head.DELEGATIONS.stream()
                        .filter(kind -> wanted.isEmpty() || kind.word().equals(wanted))
                        .map(kind -> items.ownedBy(kind, name))
                        .toList()));
        Predicate<String> search = visit.query().search("q");
        List<Item> found = held.byKind().stream()
                .flatMap(List::stream)
                .filter(item -> search.test(item.key().name()))
                .toList();
        return visit.page(
                "agents/delegations",
                new Listing(
                        held.head(), Slice.of(found, visit, "q", "kind").map(DelegationPages::row), clock.instant()));
    }

    private static Row row(Item item) {
        return switch (item) {
            case Item.GroupDelegation it -> new Row("group", it.group(), it.expires(), null);
            case Item.Delegation it -> new Row("subject", it.subject(), it.expires(), null);
            case Item.Consent it -> new Row("subject", it.subject(), null, it.given());
            default -> throw new IllegalArgumentException(item.key() + " is no delegation");
        };
    }

    @Post("/agents/{name}/delegations")
    HttpResponse<String> add(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Item delegation = delegation(name, form, form.text("name"));
        return visit.change(
                form, "Delegate", () -> agents.delegate(visit.who(), delegation), Links.agent(name) + "/delegations");
    }

    @Post("/agents/{name}/delegations/revoke")
    HttpResponse<String> revoke(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Key key = delegation(name, form, form.exact("name")).key();
        return visit.change(
                form, "Revoke delegation", () -> agents.revoke(visit.who(), key), Links.inside(form.text("next")));
    }

    private static Item delegation(String agent, Form form, String delegator) {
        var sent = Sent.of(form, "expires").put(form.text("field"), delegator).put("agent", agent);
        return Request.delegation(Sent.bytes(sent), "agent", "subject", "group", "expires");
    }
}
