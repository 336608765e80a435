package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.mint.Minter;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.rehearse.Simulations;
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
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Two ways to see what an agent gets: a supposed call, and a token for a real one.
@Pages
public final class TrialPages {
    /// `subject` is one that delegates to the agent, or "".
    public record Trial(Head head, ChosenTool tool, String subject) {}

    /// `fix` is the page where a refusal is mended, or "". A call that is `mintable` can be made with a token from
    /// here.
    public record Tried(String agent, Simulations.Simulated call, String fix, boolean mintable) {}

    public record Minting(Head head, boolean on, List<String> servers, String subject) {}

    /// `tool` is the one that `curl` calls, or "" if it lists them.
    public record Token(Minter.Minted minted, String tool, String curl) {}

    private static final String LOCAL = LocalIssuer.CONNECTION + "/";

    private final Live live;
    private final Minter minter;
    private final Simulations simulations;

    TrialPages(Operations operations, Simulations simulations) {
        live = operations.live();
        minter = operations.minter();
        this.simulations = simulations;
    }

    @Get("/agents/{name}/try")
    HttpResponse<String> trial(@RequestAttribute Visit visit, String name) {
        Form query = visit.query();
        return query.exact("tool").isEmpty()
                ? visit.page("agents/chooseTrial", live.read(items -> Chooser.of(items, name, visit)))
                : visit.page(
                        "agents/trial",
                        live.read(items -> new Trial(
                                Head.of(items, name), ChosenTool.of(items, query), delegator(items, name, ""))));
    }

    @Post("/agents/{name}/try")
    HttpResponse<String> tryCall(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        var call = simulations.simulate(new Simulations.Supposed(
                form.text("subject"),
                form.lines("groups"),
                name,
                form.text("server"),
                form.exact("tool"),
                arguments(form)));
        String agent = Links.agent(name);
        String fix = switch (Objects.toString(call.reason(), "")) {
            case "no_delegation" -> Links.of(agent + "/delegations", "subject", call.subject());
            case "no_grant", "resource_not_granted", "condition_false" ->
                Links.of(agent + "/grant", "server", form.text("server"), "tool", form.exact("tool"));
            case "unknown_agent", "agent_disabled", "agent_suspended" -> agent;
            case "tool_not_approved", "tool_suspended", "server_disabled", "server_suspended" ->
                Links.server(form.text("server"));
            default -> "";
        };
        return visit.page(
                "agents/tried",
                new Tried(name, call, fix, minter.isOn() && call.subject().startsWith(LOCAL)));
    }

    @Get("/agents/{name}/token")
    HttpResponse<String> minting(@RequestAttribute Visit visit, String name) {
        return visit.page(
                "agents/minting",
                live.read(items -> new Minting(
                        Head.of(items, name), minter.isOn(), Chooser.serversIn(items), delegator(items, name, LOCAL))));
    }

    @Post("/agents/{name}/token")
    HttpResponse<String> mint(@RequestAttribute Visit visit, String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Request request = Sent.request(form, "subject", "server", "ttlSeconds");
        Duration ttl = request.positive("ttlSeconds").map(Duration::ofSeconds).orElse(Minter.DEFAULT_TTL);
        var wish = new Minter.Wish(request.text("subject"), name, request.text("server"), ttl);
        request.requireValid();
        String tool = form.exact("tool");
        JsonNode message = tool.isEmpty() ? Curl.list() : Curl.call(tool, arguments(form));
        Minter.Minted minted = minter.mint(visit.who(), wish);
        return visit.page(
                "agents/token", new Token(minted, tool, Curl.line(minted.audience(), minted.token(), message)));
    }

    private static String arguments(Form form) {
        return form.text("arguments").isEmpty() ? "{}" : form.text("arguments");
    }

    private static String delegator(Items items, String agent, String prefix) {
        return items
                .between(
                        new Key(Kind.DELEGATION, agent, prefix),
                        new Key(Kind.DELEGATION, agent, prefix + Character.MAX_VALUE))
                .stream()
                .findFirst()
                .map(delegation -> delegation.key().name())
                .orElse("");
    }
}
