package dev.xokepoint.console.connections;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.config.Connections;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.mint.TokenCheck;
import dev.xokepoint.catalog.oauth.AuthorizationServer;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.PathVariable;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The issuers whose tokens the gateway takes.
@Pages
final class ConnectionPages {
    private static final String LIST = "/connections";

    private final Connections connections;
    private final TokenCheck tokenCheck;
    private final Live live;
    private final String redirectUri;

    ConnectionPages(Connections connections, Operations operations, AuthorizationServer issuer) {
        this.connections = connections;
        tokenCheck = operations.tokenCheck();
        live = operations.live();
        redirectUri = issuer.console().providersRedirectUri();
    }

    @Get(LIST)
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> list(@RequestAttribute Visit visit) {
        return visit.page("connections/list", live.read(items -> ConnectionList.of(items, visit.query())));
    }

    /// Not under the list, where it would hide a connection named "new".
    @Get("/new-connection")
    HttpResponse<String> blank(@RequestAttribute Visit visit) {
        return visit.page("connections/connection", new ConnectionPage(ConnectionPage.BLANK, redirectUri));
    }

    @Get("/connections/{name}")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> show(@RequestAttribute Visit visit, @PathVariable String name) {
        return visit.page("connections/connection", new ConnectionPage(existing(name), redirectUri));
    }

    @Post(LIST)
    HttpResponse<String> set(@RequestAttribute Visit visit, @Body @Nullable String body) {
        Form form = Form.of(body);
        Optional<Item.Connection> known = live.read(items -> Optional.ofNullable(items.connection(form.text("name"))));
        Item.Connection connection =
                ConnectionForm.read(form, known.map(Item.Connection::enabled).orElse(true));
        String title = known.isPresent() ? "Change connection" : "Add connection";
        return visit.change(form, title, () -> connections.set(visit.who(), connection), LIST);
    }

    @Post("/connections/{name}/enabled")
    HttpResponse<String> enable(@RequestAttribute Visit visit, @PathVariable String name, @Body @Nullable String body) {
        Form form = Form.of(body);
        Item.Connection connection = existing(name).with(Boolean.parseBoolean(form.text("enabled")));
        String title = connection.enabled() ? "Enable connection" : "Disable connection";
        return visit.change(form, title, () -> connections.set(visit.who(), connection), LIST);
    }

    @Post("/connections/{name}/remove")
    HttpResponse<String> remove(@RequestAttribute Visit visit, @PathVariable String name, @Body @Nullable String body) {
        return visit.change(Form.of(body), "Remove connection", () -> connections.remove(visit.who(), name), LIST);
    }

    @Post("/token-check")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<String> check(@RequestAttribute Visit visit, @Body @Nullable String body) {
        Form form = Form.of(body);
        Optional<String> server = Optional.of(form.text("server")).filter(name -> !name.isEmpty());
        return visit.page("connections/checked", new CheckedToken(tokenCheck.check(form.text("token"), server)));
    }

    private Item.Connection existing(String name) {
        return live.read(items -> Optional.ofNullable(items.connection(name))
                .orElseThrow(() -> NOT_FOUND.because(Hints.unknown(items, Kind.CONNECTION, name))));
    }
}
