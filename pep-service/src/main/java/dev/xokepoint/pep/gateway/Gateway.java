package dev.xokepoint.pep.gateway;

import static dev.xokepoint.mcp.inbound.BadRequestException.INVALID_REQUEST;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Decoder;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.upstream.Client;
import dev.xokepoint.mcp.upstream.Sessions;
import dev.xokepoint.pep.deciding.Decider;
import dev.xokepoint.pep.routing.Routes;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.records.Reporter;
import dev.xokepoint.snapshots.Follower;
import dev.xokepoint.tokens.InvalidTokenException;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.util.AsciiString;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Takes a request from its headers to a decoded message. It knows no HTTP server, and never blocks.
public final class Gateway {
    private final Follower<Routes> routes;
    private final Decider decider;
    private final Reporter reporter;
    private final Limits limits;
    private final Origins origins;
    private final InstantSource clock;
    private final Decoder decoder;
    private final Sessions sessions = new Sessions(Sessions.DEFAULT_TRUST);
    private final Map<EventLoop, Lane> lanes = new ConcurrentHashMap<>();

    public Gateway(
            Follower<Routes> routes,
            Decider decider,
            Reporter reporter,
            Limits limits,
            Origins origins,
            InstantSource clock) {
        this.routes = routes;
        this.decider = decider;
        this.reporter = reporter;
        this.limits = limits;
        this.origins = origins;
        this.clock = clock;
        decoder = new Decoder(limits.maxJsonDepth());
    }

    public Response metadata(String server) {
        var held = routes.held();
        return held == null
                ? new Response(503, Map.of(), new byte[0])
                : Response.json(
                        200, new ProtectedResource(held.compiled().gate().snapshot(), server).metadata());
    }

    /// There is no stream outside a call, and no session for an agent to end.
    public Response otherMethod() {
        return Response.ONLY_POST;
    }

    public void post(String server, Post post) {
        var held = routes.held();
        var visit = new Visit(server, post, held == null ? null : held.compiled(), reporter, clock);
        if (held == null) {
            visit.refuse(Reason.REASON_CONFIGURATION_CHANGED, "The gateway has no snapshot from the catalog yet");
            return;
        }
        String origin = post.headers().get(HttpHeaderNames.ORIGIN);
        String publicUrl = held.compiled().gate().snapshot().installation().getPublicUrl();
        if (origin != null && !origins.allows(origin, publicUrl)) {
            visit.reject(
                    403,
                    INVALID_REQUEST,
                    "The origin " + Words.clip(origin, 128) + " is not in " + Settings.PREFIX + Origins.SETTING);
            return;
        }
        try {
            visit.authenticate();
        } catch (InvalidTokenException e) {
            visit.refuse(Reason.REASON_INVALID_TOKEN, String.valueOf(e.getMessage()));
            return;
        }
        read(visit, post);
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
                        "The request is larger than the limit of " + limits.maxRequestBytes() + " bytes");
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
            visit.answering(e.id(), "", "");
            visit.reject(e);
            return;
        }
        new Methods(visit, request, lanes.computeIfAbsent(post.channel().eventLoop(), this::newLane)).serve();
    }

    /// Call it while the event loops still run.
    public void closeSessions() {
        sessions.close();
    }

    private Lane newLane(EventLoop loop) {
        return new Lane(loop, decider, new Client(loop, limits), sessions);
    }
}
