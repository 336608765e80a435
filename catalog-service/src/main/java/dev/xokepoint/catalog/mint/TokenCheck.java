package dev.xokepoint.catalog.mint;

import com.nimbusds.jwt.JWTParser;
import dev.xokepoint.catalog.issuer.Gates;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Suspension;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.Gate;
import dev.xokepoint.tokens.TokenException;
import java.text.ParseException;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Says whom a token names at the gateway, or why it fails there.
public record TokenCheck(Live live, Gates gates, InstantSource clock) {
    /// `header` and `claims` are as the token has them, verified or not. `servers` are those that take it.
    public record Checked(
            boolean valid,
            @Nullable String reason,
            @Nullable String detail,
            @Nullable Identity identity,
            List<String> servers,
            Map<String, Object> header,
            Map<String, Object> claims) {}

    /// `agent` is "" if the token names none that is registered.
    public record Identity(String subject, List<String> groups, String agent) {}

    /// Without a `server`, any will do.
    public Checked check(String token, Optional<String> server) {
        Gate gate = live.read(items -> gates.of(items, Kind.AGENT, Kind.SERVER, Kind.SUSPENSION));
        Caller caller;
        try {
            caller = Gates.verify(gate, token, clock.instant());
        } catch (TokenException e) {
            return checked(token, new Admission.Refused("", e.reason(), Words.of(e)), null, List.of());
        }
        List<Admission> admissions = server
                .map(List::of)
                .orElseGet(() -> gate.snapshot().servers().stream()
                        .map(Server::getName)
                        .sorted()
                        .toList())
                .stream()
                .map(name -> gate.admit(caller, name))
                .toList();
        // A wrong audience says least, since a token is seldom meant for every server.
        Admission best = admissions.stream()
                .min(Comparator.comparing((Admission it) -> it instanceof Admission.Refused)
                        .thenComparing(it -> it instanceof Admission.Refused refused
                                && refused.reason() == Reason.REASON_INVALID_TOKEN))
                .orElseGet(() -> gate.admit(caller, ""));
        var identity = new Identity(caller.subject(), caller.groups(), best.agentName());
        if (best instanceof Admission.Admitted
                && gate.snapshot().isSuspended(Suspension.Kind.KIND_SUBJECT, caller.subject())) {
            return checked(
                    token,
                    new Admission.Refused("", Reason.REASON_SUSPENDED, caller.subject() + " is suspended"),
                    identity,
                    List.of());
        }
        return checked(
                token,
                best,
                identity,
                admissions.stream()
                        .filter(Admission.Admitted.class::isInstance)
                        .map(admitted ->
                                ((Admission.Admitted) admitted).server().getName())
                        .toList());
    }

    private static Checked checked(
            String token, Admission admission, @Nullable Identity identity, List<String> servers) {
        Map<String, Object> header = new TreeMap<>();
        Map<String, Object> claims = new TreeMap<>();
        try {
            var jwt = JWTParser.parse(token);
            header.putAll(jwt.getHeader().toJSONObject());
            Optional.ofNullable(jwt.getJWTClaimsSet()).ifPresent(set -> claims.putAll(set.toJSONObject()));
        } catch (ParseException noJwt) {
            // The refusal says so.
        }
        return admission instanceof Admission.Refused refused
                ? new Checked(false, Words.of(refused.reason()), refused.detail(), identity, servers, header, claims)
                : new Checked(true, null, null, identity, servers, header, claims);
    }
}
