package dev.xokepoint.pep.gateway;

import static dev.xokepoint.mcp.inbound.BadRequestException.INVALID_REQUEST;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.credentials.ServerCredentials;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Decoder;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.upstream.Client;
import dev.xokepoint.mcp.upstream.Sessions;
import dev.xokepoint.pep.calls.RunningCalls;
import dev.xokepoint.pep.calls.Seals;
import dev.xokepoint.pep.deciding.Decider;
import dev.xokepoint.pep.routing.Routes;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.records.Reporter;
import dev.xokepoint.snapshots.Follower;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.util.AsciiString;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/// Takes a request from its headers to a decoded message. It knows no HTTP server, and never blocks.
public final class Gateway {
    private final Follower<Routes> routes;
    private final Decider decider;
    private final Reporter reporter;
    private final Limits limits;
    private final Origins origins;
    private final Seals seals;
    private final Instruments instruments;
    private final InstantSource clock;
    private final Decoder decoder;
    private final Sessions sessions = new Sessions(Sessions.DEFAULT_TRUST);
    private final ServerCredentials credentials;
    private final RunningCalls running;
    private final Map<EventLoop, Lane> lanes = new ConcurrentHashMap<>();

    public Gateway(
            Follower<Routes> routes,
            Decider decider,
            Reporter reporter,
            Limits limits,
            Origins origins,
            RunningCalls running,
            Seals seals,
            Instruments instruments,
            InstantSource clock) {
        this.routes = routes;
        this.decider = decider;
        this.reporter = reporter;
        this.limits = limits;
        this.origins = origins;
        this.running = running;
        this.seals = seals;
        this.instruments = instruments;
        this.clock = clock;
        credentials = new ServerCredentials(clock);
        decoder = new Decoder(limits.maxJsonDepth());
    }

    public Response metadata(String server, HttpHeaders headers) {
        var held = routes.held();
        Response response = held == null
                ? Response.empty(503, Map.of())
                : Response.json(
                        200, new ProtectedResource(held.compiled().gate().snapshot(), server).metadata());
        return response.with(Map.of("Vary", "Origin")).with(origins.corsHeaders(headers.get(HttpHeaderNames.ORIGIN)));
    }

    /// There is no stream outside a call, and no session for an agent to end.
    public Response otherMethod(HttpHeaders headers) {
        return Response.ONLY_POST.with(origins.corsHeaders(headers.get(HttpHeaderNames.ORIGIN)));
    }

    /// A browser sends its preflight without a token.
    public Response options(HttpHeaders headers) {
        return headers.contains(HttpHeaderNames.ORIGIN) ? origins.preflight(headers) : Response.ONLY_POST;
    }

    public void post(String server, Post post) {
        String origin = post.headers().get(HttpHeaderNames.ORIGIN);
        if (origin != null) {
            origins.corsHeaders(origin).forEach(post::addHeader);
        }
        var held = routes.held();
        var visit = new Visit(server, post, held == null ? null : held.compiled(), reporter, instruments, clock);
        if (held == null) {
            visit.refuse(Reason.REASON_CONFIGURATION_CHANGED, "The gateway has no snapshot from the catalog yet");
            return;
        }
        String publicUrl = held.compiled().gate().snapshot().installation().getPublicUrl();
        if (origin != null && !origins.allows(origin, publicUrl)) {
            visit.reject(
                    403,
                    INVALID_REQUEST,
                    "The origin " + Words.clip(origin, 128) + " is not in " + Settings.PREFIX + Origins.SETTING);
            return;
        }
        visit.authenticate(() -> read(visit, post));
    }

    /// Only now, so that a stranger cannot make the gateway hold a body.
    private void read(Visit visit, Post post) {
        var type = HttpUtil.getMimeType(post.headers().get(HttpHeaderNames.CONTENT_TYPE, "none"));
        if (type == null || !AsciiString.contentEqualsIgnoreCase(AsciiString.trim(type), Response.JSON)) {
            visit.reject(415, INVALID_REQUEST, "The Content-Type must be " + Response.JSON);
            return;
        }
        visit.await(post.body(), body -> dispatch(visit, post, body), failure -> {
            if (failure instanceof Post.TooLargeException) {
                visit.reject(
                        413,
                        INVALID_REQUEST,
                        "The request is larger than " + Settings.PREFIX + "MAX_REQUEST_BYTES, the limit of "
                                + limits.maxRequestBytes() + " bytes");
            } else if (failure instanceof Post.TooSlowException) {
                post.addHeader("Connection", "close");
                visit.reject(408, INVALID_REQUEST, Words.of(failure));
            } else {
                visit.reject(400, INVALID_REQUEST, "The body did not arrive whole");
            }
        });
    }

    private void dispatch(Visit visit, Post post, byte[] body) {
        Request request;
        try {
            request = decoder.decode(post.headers(), body);
        } catch (BadRequestException e) {
            visit.answering(e.id(), "");
            visit.reject(e);
            return;
        }
        new Methods(visit, request, lanes.computeIfAbsent(post.channel().eventLoop(), this::newLane)).serve();
    }

    /// Call it while the event loops still run, and on none of them: it waits for the servers to be told.
    public void stop() {
        running.shutDown();
        var cancellations = lanes.values().stream()
                .map(lane -> lane.client().cancellationsEnded())
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(cancellations)
                .completeOnTimeout(null, 2, SECONDS)
                .join();
        sessions.close();
    }

    private Lane newLane(EventLoop loop) {
        return new Lane(loop, decider, new Client(loop, limits), sessions, credentials, running, seals);
    }
}
