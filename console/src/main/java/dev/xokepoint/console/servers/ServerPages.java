package dev.xokepoint.console.servers;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.SERVER_FAILED;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.config.Mappings;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.review.Decision;
import dev.xokepoint.catalog.review.Servers;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Html;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import dev.xokepoint.console.web.Words;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.PathVariable;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Adding, discovering and reviewing servers.
@Pages
final class ServerPages {
    private final Servers servers;
    private final Mappings mappings;
    private final Live live;
    private final InstantSource clock;

    ServerPages(Operations operations, Mappings mappings, InstantSource clock) {
        servers = operations.servers();
        live = operations.live();
        this.mappings = mappings;
        this.clock = clock;
    }

    @Get("/servers")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> list(@RequestAttribute Visit visit) {
        return visit.page("servers/list", live.read(items -> ServerList.of(items, visit.query())));
    }

    @Post("/servers")
    HttpResponse<String> add(@RequestAttribute Visit visit, @Body @Nullable String body) {
        Form form = Form.of(body);
        String name = form.text("name");
        String secret = Strings.emptyToNull(form.text("bearerSecret"));
        return visit.change(
                form, "Add server", () -> register(visit, name, form.text("url"), secret), Links.server(name));
    }

    /// The server's page could not tell why a discovery failed, so the form does.
    private void register(Visit visit, String name, String url, @Nullable String secret) {
        String failure = servers.add(visit.who(), name, url, secret).failure();
        if (failure != null) {
            throw SERVER_FAILED.because(
                    failure + " It was added all the same, so that the history shows where its secret went.");
        }
    }

    @Get("/servers/{name}")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> show(@RequestAttribute Visit visit, @PathVariable String name) {
        return visit.page(
                "servers/server",
                live.read(items -> ServerPage.of(items, name, visit.query())).get());
    }

    /// It has no plan, since it does only what the next scheduled rediscovery would.
    @Post("/servers/{name}/discover")
    HttpResponse<String> discover(@RequestAttribute Visit visit, @PathVariable String name) {
        servers.rediscoverUnseen(visit.who(), name, clock.instant());
        return Html.redirect(visit.request(), Links.of(Links.server(name), "discovered", "1"));
    }

    @Post("/servers/{name}/approve")
    HttpResponse<String> approve(
            @RequestAttribute Visit visit, @PathVariable String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        return decide(visit, name, form, "Approve", new Decision(form.all("tool"), false, List.of(), shown(form)));
    }

    @Post("/servers/{name}/reject")
    HttpResponse<String> reject(@RequestAttribute Visit visit, @PathVariable String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        // A tool that the server dropped has no digest.
        Map<String, String> digests = Maps.filterValues(shown(form), digest -> !digest.isEmpty());
        return decide(visit, name, form, "Reject", new Decision(List.of(), false, form.all("tool"), digests));
    }

    /// By tool, the digest of the definition that the page showed.
    private static Map<String, String> shown(Form form) {
        List<String> tools = form.all("tool");
        List<String> digests = form.all("digest");
        if (tools.size() != digests.size()) {
            throw INVALID.because("Each tool needs the digest of the definition that was shown.");
        }
        Map<String, String> shown = new HashMap<>();
        for (int i = 0; i < tools.size(); i++) {
            shown.put(tools.get(i), digests.get(i));
        }
        return shown;
    }

    private HttpResponse<String> decide(Visit visit, String name, Form form, String verb, Decision decision) {
        String title = verb + " " + Words.count(form.all("tool").size(), "tool");
        return visit.change(form, title, () -> servers.decide(visit.who(), name, decision), next(form));
    }

    @Post("/servers/{name}/mappings")
    HttpResponse<String> addMapping(
            @RequestAttribute Visit visit, @PathVariable String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        var mapping = new Mappings.Named(name, form.exact("tool"), form.text("type"), form.text("id"));
        return visit.change(form, "Add mapping", () -> mappings.add(visit.who(), mapping), next(form));
    }

    @Post("/servers/{name}/mappings/remove")
    HttpResponse<String> removeMapping(
            @RequestAttribute Visit visit, @PathVariable String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        var mapping = new Mappings.Named(name, form.exact("tool"), form.text("type"), form.exact("id"));
        return visit.change(form, "Remove mapping", () -> mappings.remove(visit.who(), mapping), next(form));
    }

    private static String next(Form form) {
        return Links.inside(form.text("next"));
    }
}
