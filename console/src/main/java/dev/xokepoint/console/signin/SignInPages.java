package dev.xokepoint.console.signin;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.FORBIDDEN;

import com.google.common.collect.Maps;
import dev.xokepoint.catalog.access.Sessions;
import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.oauth.AuthorizationServer;
import dev.xokepoint.catalog.oauth.ConsoleSignIn;
import dev.xokepoint.console.web.Cookies;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Html;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Open;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.kit.Credentials;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import java.time.Duration;
import java.util.Map;

/// The ways into a session, and out of it.
@Pages
final class SignInPages {
    /// The cookie of a company sign-in that is under way: its state, its PKCE verifier and where it leads.
    private static final String TRIP = "trip";
    private static final String COMPANY = "/sign-in/company";
    private static final Duration TRIP_LIFE = Duration.ofMinutes(30);

    private final ConsoleSignIn company;
    private final Sessions sessions;
    private final Cookies cookies;

    SignInPages(Sessions sessions, Cookies cookies, AuthorizationServer issuer) {
        company = issuer.console();
        this.sessions = sessions;
        this.cookies = cookies;
    }

    @Open
    @Get(Links.SIGN_IN)
    HttpResponse<String> show(HttpRequest<?> request) {
        Form query = Form.of(request.getUri().getRawQuery());
        String next = Links.inside(query.text("next"));
        // They name the host that the browser will come back to, which must be the one that has its cookie.
        Map<String, String> links = Maps.asMap(
                company.connections(),
                name -> Links.of(sessions.url().url() + COMPANY, "connection", name, "next", next));
        return Html.render("signin/choices", Map.of("next", next, "ended", query.text("ended"), "links", links));
    }

    @Open
    @Get(COMPANY)
    HttpResponse<String> depart(HttpRequest<?> request) {
        Form query = Form.of(request.getUri().getRawQuery());
        String state = Credentials.generate();
        String verifier = Credentials.generate();
        String trip = Links.of("", "state", state, "verifier", verifier, "next", Links.inside(query.text("next")));
        return Html.redirect(request, company.start(query.text("connection"), state, verifier))
                .cookie(cookies.of(TRIP, trip, TRIP_LIFE));
    }

    @Open
    @Get(value = ConsoleSignIn.CALLBACK, headRoute = false)
    HttpResponse<String> arrive(HttpRequest<?> request) {
        Form answer = Form.of(request.getUri().getRawQuery());
        Form trip = Form.of(cookies.get(request, TRIP).orElse(""));
        if (trip.text("state").isEmpty()
                || !Credentials.digest(trip.text("state")).equals(Credentials.digest(answer.text("state")))) {
            throw FORBIDDEN.because("This sign-in has expired, was already used, or began in another browser.");
        }
        if (answer.has("error")) {
            throw FORBIDDEN.because("You are not signed in. " + answer.text("error_description"));
        }
        String token = company.redeem(answer.text("code"), trip.text("verifier"));
        return enter(request, sessions.begin(token), trip.text("next")).cookie(cookies.of(TRIP, "", Duration.ZERO));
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

    private MutableHttpResponse<String> enter(HttpRequest<?> request, String session, String next) {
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
