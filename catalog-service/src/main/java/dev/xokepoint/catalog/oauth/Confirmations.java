package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.ACCESS_DENIED;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_REQUEST;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_TARGET;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.issuer.RedirectUris;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.oauth.SignIns.SignIn;
import dev.xokepoint.catalog.oauth.SignIns.Stage;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Asks a person who has signed in whether to allow a client. Nothing else issues a code, so none is issued silently.
record Confirmations(
        Live live, Changes changes, Wishes wishes, SignIns signIns, Cookies cookies, Urls urls, InstantSource clock) {
    private static final Duration CODE_LIFE = Duration.ofMinutes(1);

    /// Shows that the form was sent to this browser.
    ///
    /// @param consents whether the page said that allowing is a consent
    record Shown(String ticket, boolean consents) {}

    /// The form's `ticket` is the name of its cookie, which takes the place of the trip's, and the sign-in's ticket.
    ServeResponse.Builder ask(Person person, Wish wish, String cookie) {
        try {
            Function<String, Page.Confirmation> withTicket = live.read(items -> page(standing(items, person), wish));
            String ticket = signIns.begin(
                    new SignIn(person, wish, null), clock.instant().plus(Cookies.LIFE));
            Page.Confirmation page = withTicket.apply(cookie + ":" + ticket);
            return cookies.set(Responses.page(200, page), cookie, new Shown(ticket, page.withdrawAt() != null));
        } catch (OAuthException e) {
            throw e.returning(wish.back());
        }
    }

    private Function<String, Page.Confirmation> page(Standing standing, Wish wish) {
        boolean administers = wish.isAdministrators();
        String role = administers ? Words.of(standing.role()) : null;
        boolean consents = !administers && standing.needsConsent(standing.agent(wish.agent()));
        List<Page.Offer> offers = administers ? List.of() : offers(standing, wish);
        Person person = standing.person();
        String redirectUri = wish.back().redirectUri();
        return ticket -> new Page.Confirmation(
                administers ? "Sign in as an administrator?" : "Let " + wish.agent() + " act for you?",
                person.name(),
                Invisible.spelled(person.subject()),
                role,
                offers,
                redirectUri,
                RedirectUris.isLoopback(redirectUri),
                consents ? urls.of(Urls.CONSENTS) : null,
                urls.of(Urls.AUTHORIZE),
                ticket);
    }

    /// A client of 2025-03-26 may name no server. Then the person chooses one.
    private List<Page.Offer> offers(Standing standing, Wish wish) {
        Item.Agent agent = standing.agent(wish.agent());
        String named = wish.server();
        List<String> servers = named != null ? List.of(standing.server(named).name()) : standing.serversOf(agent);
        if (servers.isEmpty()) {
            throw INVALID_TARGET.because("The client named no server, and agent " + agent.name() + " has no grant.");
        }
        return servers.stream()
                .map(server -> offer(server, standing.toolsOf(agent, server), wish.tools()))
                .toList();
    }

    private Page.Offer offer(String server, List<String> granted, @Nullable List<String> asked) {
        List<String> tools = granted.stream()
                .filter(tool -> asked == null || asked.contains(tool))
                .map(Invisible::spelled)
                .toList();
        String limit = asked == null
                ? "Administrators set these, and may limit or add to them."
                : "The application asks only for: " + Invisible.spelled(String.join(", ", asked)) + ".";
        return new Page.Offer(server, urls.ofServer(server), tools, (tools.isEmpty() ? "No tool yet. " : "") + limit);
    }

    ServeResponse.Builder decide(ServeRequest request) {
        Form form = Form.of(request);
        String given = form.find("ticket").orElse("");
        String cookie = given.substring(0, Math.max(0, given.indexOf(':')));
        Shown shown = cookies.get(request, cookie, Shown.class)
                .filter(held -> Credentials.digest(cookie + ":" + held.ticket()).equals(Credentials.digest(given)))
                .orElseThrow(Trips::stale);
        SignIn asked = signIns.find(shown.ticket())
                .filter(found -> found.current() && found.stage() == Stage.FORM)
                .orElseThrow(Trips::stale)
                .signIn();
        wishes.checkAgain(asked.wish(), wishes.clients().named(asked.wish().clientId()));
        Map<String, String> answer;
        if (form.require("decision").equals("allow")) {
            SignIn allowed = asked.wish().isAdministrators() ? asked : allow(asked, form.require("server"), shown);
            answer = Map.of(
                    "code",
                    signIns.advance(
                                    shown.ticket(),
                                    Stage.CODE,
                                    allowed,
                                    clock.instant().plus(CODE_LIFE))
                            .orElseThrow(Trips::stale));
        } else {
            signIns.end(shown.ticket());
            answer = ACCESS_DENIED.because("The person did not allow it.").parameters();
        }
        return cookies.clear(Responses.redirect(asked.wish().back().with(answer, urls)), cookie);
    }

    private SignIn allow(SignIn asked, String server, Shown shown) {
        Person person = asked.person();
        Wish wish = asked.wish();
        Predicate<Items> needsConsent = items -> {
            Standing standing = standing(items, person);
            if (offers(standing, wish).stream()
                    .noneMatch(offer -> offer.server().equals(server))) {
                throw INVALID_REQUEST.because("That server was not offered.");
            }
            boolean needs = standing.needsConsent(standing.agent(wish.agent()));
            if (needs && !shown.consents()) {
                throw Trips.stale();
            }
            return needs;
        };
        if (live.read(needsConsent::test)) {
            changes.make(new Author(person.subject(), "consent"), (draft, _) -> {
                if (needsConsent.test(draft)) {
                    draft.put(new Item.Consent(
                            wish.agent(), person.subject(), clock.instant().truncatedTo(ChronoUnit.MILLIS)));
                }
            });
        }
        return live.read(items ->
                new SignIn(person, wish.at(server), standing(items, person).consentGiven(wish.agent())));
    }

    private Standing standing(Items items, Person person) {
        return new Standing(items, person, clock.instant());
    }
}
