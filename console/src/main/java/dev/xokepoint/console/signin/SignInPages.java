package dev.xokepoint.console.signin;

import dev.xokepoint.catalog.access.Sessions;
import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.console.web.Cookies;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Html;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Open;
import dev.xokepoint.console.web.Pages;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import java.time.Duration;
import java.util.Map;

/// The ways into a session, and out of it.
@Pages
final class SignInPages {
    private final Sessions sessions;
    private final Cookies cookies;

    SignInPages(Sessions sessions, Cookies cookies) {
        this.sessions = sessions;
        this.cookies = cookies;
    }

    @Open
    @Get(Links.SIGN_IN)
    HttpResponse<String> show(HttpRequest<?> request) {
        Form query = Form.of(request.getUri().getRawQuery());
        return Html.render(
                "signin/choices", Map.of("next", Links.inside(query.text("next")), "ended", query.text("ended")));
    }

    @Open
    @Post(Links.SIGN_IN)
    HttpResponse<String> withToken(HttpRequest<?> request, @Body String body) {
        Form form = Form.of(body);
        return enter(request, sessions.begin(form.text("token")), form.text("next"));
    }

    /// Not for HEAD, by which a chat or a mail filter would use the link up.
    @Open
    @Get(value = Sessions.LINK_PATH, headRoute = false)
    HttpResponse<String> withLink(HttpRequest<?> request) {
        return enter(
                request, sessions.redeem(Form.of(request.getUri().getRawQuery()).text("ticket")), "/");
    }

    private HttpResponse<String> enter(HttpRequest<?> request, String session, String next) {
        cookies.get(request, Cookies.SESSION).ifPresent(sessions::end);
        return Html.redirect(request, Links.inside(next)).cookie(cookies.of(Cookies.SESSION, session, Sessions.LIFE));
    }

    @Post("/sign-out")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> leave(HttpRequest<?> request) {
        cookies.get(request, Cookies.SESSION).ifPresent(sessions::end);
        return Html.redirect(request, Links.SIGN_IN).cookie(cookies.of(Cookies.SESSION, "", Duration.ZERO));
    }
}
