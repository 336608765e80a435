package dev.xokepoint.catalog.mint;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.FORBIDDEN;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.audit.v1.Change;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/// Gives an administrator a token for any subject of `local`, where that is turned on.
public final class Minter {
    public static final Duration DEFAULT_TTL = Duration.ofHours(1);
    private static final String LOCAL = LocalIssuer.CONNECTION + "/";

    public record Wish(String subject, String agent, String server, Duration ttl) {}

    /// A token may be made before its agent or server is, so an unknown one is a warning.
    public record Minted(
            String token, String subject, String agent, String audience, Instant expires, List<String> warnings) {}

    private final LocalIssuer issuer;
    private final Live live;
    private final InstantSource clock;
    private final boolean enabled;

    public Minter(Settings settings, LocalIssuer issuer, Live live, InstantSource clock) {
        this.issuer = issuer;
        this.live = live;
        this.clock = clock;
        enabled = settings.find("MINT_TOKENS").orElse("").equals("true");
    }

    public boolean isOn() {
        return enabled;
    }

    public Minted mint(String who, Wish wish) {
        if (!enabled) {
            throw FORBIDDEN.because("Minting tokens is off. " + Settings.PREFIX + "MINT_TOKENS=true turns it on.");
        }
        String id = wish.subject().substring(wish.subject().startsWith(LOCAL) ? LOCAL.length() : 0);
        Spelling.id("a subject's id", id)
                .or(() -> Spelling.name("an agent", wish.agent()))
                .or(() -> Spelling.name("a server", wish.server()))
                .or(() -> Spelling.unless(
                        wish.ttl().compareTo(SigningKeys.TERM) <= 0,
                        "A token lasts 90 days at most, since keys rotate."))
                .ifPresent(fault -> {
                    throw INVALID.because(fault);
                });
        List<String> warnings = new ArrayList<>();
        var signer = live.read(items -> {
            warn(items, wish, warnings);
            return LocalIssuer.Signer.of(items);
        });
        String audience = signer.issuer() + "/mcp/" + wish.server();
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        Instant expires = now.plus(wish.ttl());
        String tokenId = UUID.randomUUID().toString();
        var change =
                Change.newBuilder().setStepsInAll(1).addAgents(wish.agent()).addServers(wish.server());
        change.addStepsBuilder()
                .setAction("add")
                .setKind("token")
                .setName(wish.agent() + ": " + LOCAL + id)
                .setDetail("server: " + wish.server() + "; expires: " + expires + "; id: " + tokenId);
        live.useHistory(history -> history.outbox().add(new Author(who, "token"), clock.instant(), change));
        String token = issuer.sign(
                signer, LocalIssuer.claims(tokenId, LOCAL + id, List.of(), wish.agent(), audience, now, expires));
        return new Minted(token, LOCAL + id, wish.agent(), audience, expires, warnings);
    }

    private static void warn(Items items, Wish wish, List<String> warnings) {
        if (items.agent(wish.agent()) == null) {
            warnings.add(Hints.unknown(items, Kind.AGENT, wish.agent()));
        }
        if (items.server(wish.server()) == null) {
            warnings.add(Hints.unknown(items, Kind.SERVER, wish.server()));
        }
    }
}
