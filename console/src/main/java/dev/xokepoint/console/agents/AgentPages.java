package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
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
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The list of agents, and each one's own settings.
@Pages
public final class AgentPages {
    public record Listing(Slice<Head> agents, boolean any) {}

    /// `clients` has the agent's id at each connection, or "".
    public record Settings(Head head, SortedMap<String, String> clients) {}

    private final Live live;
    private final Agents agents;

    AgentPages(Operations operations) {
        live = operations.live();
        agents = operations.agents();
    }

    @Get("/agents")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> list(@RequestAttribute Visit visit) {
        Predicate<String> search = visit.query().search("q");
        String state = visit.query().text("state");
        return visit.page("agents/list", live.read(items -> {
            List<Item> all = items.all(Kind.AGENT);
            List<String> names = all.stream()
                    .map(Item.Agent.class::cast)
                    .filter(agent -> search.test(agent.name()) && isIn(state, agent, items))
                    .map(Item.Agent::name)
                    .toList();
            return new Listing(Slice.of(names, visit, "q", "state").map(name -> Head.of(items, name)), !all.isEmpty());
        }));
    }

    private static boolean isIn(String state, Item.Agent agent, Items items) {
        return switch (state) {
            case Spelling.ENFORCE -> !agent.reportOnly();
            case Spelling.REPORT_ONLY -> agent.reportOnly();
            case "enabled" -> agent.enabled();
            case "disabled" -> !agent.enabled();
            case "suspended" -> items.isSuspended(Item.Suspension.Target.AGENT, agent.name());
            default -> true;
        };
    }

    @Post("/agents")
    HttpResponse<String> add(@RequestAttribute Visit visit, @Body @Nullable String body) {
        Form form = Form.of(body);
        Request request = Sent.request(form, "name", "mode");
        var agent = Item.Agent.plain(request.text("name"))
                .with(true, request.reportOnly().orElse(false));
        request.requireValid();
        return visit.change(form, "Add agent", () -> agents.add(visit.who(), agent), Links.agent(agent.name()));
    }

    @Get("/agents/{name}")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> show(@RequestAttribute Visit visit, String name) {
        return visit.page("agents/settings", live.read(items -> {
            Head head = Head.of(items, name);
            var clients = new TreeMap<>(head.agent().clients());
            items.all(Kind.CONNECTION)
                    .forEach(connection -> clients.putIfAbsent(connection.key().owner(), ""));
            return new Settings(head, clients);
        }));
    }

    @Post("/agents/{name}")
    HttpResponse<String> update(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Request request = Sent.request(form, "enabled", "mode");
        Boolean enabled = request.flag("enabled").orElse(null);
        Boolean reportOnly = request.reportOnly().orElse(null);
        request.requireValid();
        String title = enabled == null ? "Switch to " + form.text("mode") : enabled ? "Enable agent" : "Disable agent";
        return visit.change(
                form, title, () -> agents.update(visit.who(), name, enabled, reportOnly), Links.agent(name));
    }

    @Post("/agents/{name}/clients")
    HttpResponse<String> identify(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Request request = Sent.request(form, "connection", "id");
        String connection = request.text("connection");
        String id = request.optionalText("id").orElse(null);
        request.requireValid();
        return visit.change(
                form,
                id == null ? "Remove id" : "Save id",
                () -> agents.identify(visit.who(), name, connection, id),
                Links.agent(name));
    }
}
