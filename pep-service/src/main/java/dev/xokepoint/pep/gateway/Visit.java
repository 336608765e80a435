package dev.xokepoint.pep.gateway;

import static java.util.Objects.requireNonNull;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.mcp.credentials.Auth;
import dev.xokepoint.mcp.credentials.Party;
import dev.xokepoint.mcp.credentials.ServerCredentials;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Bearer;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.upstream.Credential;
import dev.xokepoint.mcp.upstream.Sessions;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pep.calls.Owner;
import dev.xokepoint.pep.deciding.Decider;
import dev.xokepoint.pep.routing.Route;
import dev.xokepoint.pep.routing.Routes;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Refusals;
import dev.xokepoint.records.Reporter;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.TokenException;
import io.grpc.Status;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// One request: what is known of it so far, and the one place where it is refused.
final class Visit {
    private static final Logger log = LoggerFactory.getLogger(Visit.class);

    private record Identity(Caller caller, Admission admission) {}

    private final String server;
    private final Post post;
    private final Answer answer;
    private final @Nullable Routes routes;
    private final Reporter reporter;
    private final InstantSource clock;
    private final Instant arrived;
    private final ReferenceCode code = ReferenceCode.mint();
    private final String referenceCode = code.toString();
    private final String token;
    private final String sourceAddress;
    private final Observation observation;
    private @Nullable Identity identity;
    private Duration keysTook = Duration.ZERO;
    private Value id = Value.MISSING;
    private Runnable whenAnswered = () -> {};
    private String tool = "";

    Visit(
            String server,
            Post post,
            @Nullable Routes routes,
            Reporter reporter,
            Instruments instruments,
            InstantSource clock) {
        this.server = server;
        this.post = post;
        this.routes = routes;
        this.reporter = reporter;
        this.clock = clock;
        answer = new Answer(post);
        arrived = clock.instant();
        observation = new Observation(
                instruments,
                code,
                arrived,
                routes == null ? null : routes.route(server),
                post.headers().get(Traceparent.HEADER, ""));
        token = Bearer.token(post.headers());
        sourceAddress = post.channel().remoteAddress() instanceof InetSocketAddress remote
                ? remote.getAddress().getHostAddress()
                : "";
    }

    /// Goes on with `next`, on this request's event loop, if the token is valid.
    void authenticate(Runnable next) {
        var gate = requireNonNull(routes).gate();
        var verified = gate.authenticate(token, arrived);
        boolean waits = !verified.isDone();
        await(
                waits
                        ? verified.whenCompleteAsync(
                                (_, _) -> keysTook = Duration.between(arrived, clock.instant()),
                                post.channel().eventLoop())
                        : verified,
                caller -> {
                    identity = new Identity(caller, gate.admit(caller, server));
                    next.run();
                },
                failure -> refuse(
                        failure instanceof TokenException known ? known.reason() : Reason.REASON_INVALID_TOKEN,
                        Words.of(failure)));
    }

    /// Notes what the body said, for errors and records.
    void answering(Value requestId, String toolName) {
        id = requestId;
        tool = toolName;
    }

    /// Every path ends in an answer, even to an agent that has left.
    void whenAnswered(Runnable action) {
        whenAnswered = action;
    }

    String server() {
        return server;
    }

    Post post() {
        return post;
    }

    String token() {
        return token;
    }

    String referenceCode() {
        return referenceCode;
    }

    String sourceAddress() {
        return sourceAddress;
    }

    Observation observation() {
        return observation;
    }

    Routes routes() {
        return requireNonNull(routes);
    }

    @Nullable
    Route route() {
        return routes().route(server);
    }

    Duration tokenLife() {
        return Duration.between(
                clock.instant(), requireNonNull(identity).caller().expires());
    }

    /// An agent that the PDP knows and this snapshot does not is told apart by its id at the connection.
    Owner owner() {
        Caller caller = requireNonNull(identity).caller();
        String agent = identity.admission().agentName();
        return new Owner(
                caller.subject(),
                agent.isEmpty() ? caller.connection().getName() + "/" + caller.client() : agent,
                server);
    }

    Sessions.Key sessionKey(Route route) {
        Owner owner = owner();
        return new Sessions.Key(route.target(), owner.subject(), owner.agent());
    }

    @Nullable
    Credential credential(Route route, ServerCredentials credentials) {
        if (route.auth() instanceof Auth.Fixed fixed) {
            return fixed.credential();
        }
        Caller caller = requireNonNull(identity).caller();
        // Not the subject's connection, which did not sign a token of the built-in issuer.
        String issuer = caller.issuer().getName();
        return credentials.of(
                route.auth(), new Party(caller.subject(), identity.admission().agentName(), issuer, token));
    }

    /// Continues when `stage` completes. Even a bug in what follows leaves no agent waiting.
    <T> void await(CompletionStage<T> stage, Consumer<T> next, Consumer<Throwable> failed) {
        Futures.onDone(stage, (value, failure) -> {
            try {
                if (failure == null) {
                    next.accept(requireNonNull(value));
                } else {
                    failed.accept(failure);
                }
            } catch (RuntimeException e) {
                log.atError()
                        .addKeyValue("referenceCode", referenceCode)
                        .addKeyValue("traceId", observation.trace().id())
                        .setCause(e)
                        .log("A request failed");
                send(Refusals.of(500, -32603, "Internal error", referenceCode));
            }
        });
    }

    void ifAdmitted(Runnable action) {
        if (identity != null && identity.admission() instanceof Admission.Refused refused) {
            refuse(refused.reason(), refused.detail());
        } else {
            action.run();
        }
    }

    void refuse(Reason reason, String detail) {
        record(reason, detail);
        send(Refusals.of(reason, referenceCode, detail));
    }

    /// Continues with the PDP's answer, or blocks. Time spent on an issuer's keys counts toward the 6 s.
    <T> void awaitPdp(CompletableFuture<T> answer, Consumer<T> next) {
        if (!keysTook.isZero()) {
            var timer = post.channel()
                    .eventLoop()
                    .schedule(
                            () -> answer.completeExceptionally(Status.DEADLINE_EXCEEDED.asException()),
                            Decider.DEADLINE_MILLIS - keysTook.toMillis(),
                            TimeUnit.MILLISECONDS);
            Futures.onDone(answer, (_, _) -> timer.cancel(false));
        }
        await(answer, next, this::block);
    }

    private void block(Throwable failure) {
        boolean late = Status.fromThrowable(failure).getCode() == Status.Code.DEADLINE_EXCEEDED;
        refuse(
                late ? Reason.REASON_DEADLINE_EXCEEDED : Reason.REASON_PDP_UNAVAILABLE,
                late ? "The PDP did not answer in time" : "The PDP did not answer: " + Words.of(failure));
    }

    void reject(BadRequestException fault) {
        reject(400, fault.code(), fault.text(), fault.data());
    }

    void reject(int status, int errorCode, String text) {
        reject(status, errorCode, text, new Splice());
    }

    /// For a fault of the request itself, of which only a caller who may speak to the server is told.
    private void reject(int status, int errorCode, String text, Splice data) {
        ifAdmitted(() -> {
            record(Reason.REASON_INVALID_REQUEST, text);
            send(Refusals.of(status, errorCode, text, referenceCode), data);
        });
    }

    private void record(Reason reason, String detail) {
        var decision = Decisions.begin(code, observation.trace(), arrived, sourceAddress, server, tool);
        if (identity != null) {
            decision.setSubject(Words.clip(identity.caller().subject(), Decisions.MAX_NAME))
                    .setTokenId(Words.clip(identity.caller().tokenId(), Decisions.MAX_NAME))
                    .setAgent(identity.admission().agentName());
        }
        Decision refusal = Decisions.refuse(decision, reason, detail).build();
        Decisions.describe(observation.span(), refusal);
        reporter.report(refusal);
    }

    void report(Outcome outcome) {
        observation.forwarded(outcome);
        reporter.report(outcome);
    }

    /// For a refusal whose record is written elsewhere.
    void send(Refusal refusal) {
        send(refusal, new Splice());
    }

    private void send(Refusal refusal, Splice data) {
        whenAnswered.run();
        observation.refused(refusal.getCode());
        var error = Replies.error(id, refusal.getCode(), refusal.getMessage(), refusal.getReferenceCode(), data);
        if (refusal.getHttpStatus() == 401) {
            var resource = new ProtectedResource(requireNonNull(routes).gate().snapshot(), server);
            var headers =
                    Map.of("Content-Type", Response.JSON, "WWW-Authenticate", resource.challenge(!token.isEmpty()));
            post.respond(new Response(401, headers, error));
        } else {
            answer.end(refusal.getHttpStatus(), error);
        }
    }

    void event(Splice message, Consumer<Boolean> onRoom) {
        answer.event(message, onRoom);
    }

    void reply(Splice message) {
        reply(200, message);
    }

    void reply(int status, Splice message) {
        whenAnswered.run();
        observation.answered();
        answer.end(status, message);
    }

    /// For a notification.
    void accept() {
        observation.answered();
        post.respond(Response.ACCEPTED);
    }
}
