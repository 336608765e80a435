package dev.xokepoint.catalog.oauth;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.SortedMap;
import java.util.TreeMap;

/// The page on which people see their consents and withdraw them. That only takes access away, so a suspended
/// subject may do it too.
record Withdrawals(Live live, Changes changes, Trips trips, SignIns signIns, Cookies cookies, Urls urls) {
    private static final String COOKIE = "consents";

    /// `ticket` is in each of the page's forms, where no other site can read it.
    record Session(String subject, String name, String ticket) {}

    ServeResponse.Builder show(ServeRequest request) {
        return cookies.get(request, COOKIE, Session.class)
                .map(session -> Responses.page(
                        200,
                        new Page.Consents(
                                session.name(),
                                live.read(items -> consents(items, session.subject())),
                                urls.of(Urls.CONSENTS),
                                session.ticket())))
                .orElseGet(() -> trips.depart(request, null));
    }

    ServeResponse.Builder admit(Person person) {
        return cookies.set(
                Responses.redirect(urls.of(Urls.CONSENTS)),
                COOKIE,
                new Session(person.subject(), person.name(), Credentials.generate()));
    }

    ServeResponse.Builder withdraw(ServeRequest request) {
        Form form = Form.of(request);
        String ticket = Credentials.digest(form.find("ticket").orElse(""));
        String subject = cookies.get(request, COOKIE, Session.class)
                .filter(session -> Credentials.digest(session.ticket()).equals(ticket))
                .orElseThrow(Trips::stale)
                .subject();
        String agent = form.require("agent");
        if (live.read(items -> consents(items, subject)).containsKey(agent)) {
            // First, since it works while OpenFGA is down.
            signIns.endAll(subject, agent);
            changes.make(
                    new Author(subject, "withdraw"), (draft, _) -> draft.remove(new Key(Kind.CONSENT, agent, subject)));
        }
        return Responses.redirect(urls.of(Urls.CONSENTS));
    }

    private static SortedMap<String, String> consents(Items items, String subject) {
        SortedMap<String, String> days = new TreeMap<>();
        for (Item agent : items.all(Kind.AGENT)) {
            if (items.get(new Key(Kind.CONSENT, agent.key().owner(), subject)) instanceof Item.Consent consent) {
                days.put(
                        consent.agent(),
                        LocalDate.ofInstant(consent.given(), ZoneOffset.UTC).toString());
            }
        }
        return days;
    }
}
