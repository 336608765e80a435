package dev.xokepoint.pep.gateway;

import dev.xokepoint.mcp.inbound.Accepted;
import dev.xokepoint.mcp.wire.Splice;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Answers in a type that the agent takes. The head waits for the first event, so that a failure
/// before it still has its own status.
final class Answer {
    private final Post post;
    private final Accepted accepted;
    private Post.@Nullable Events events;

    Answer(Post post) {
        this.post = post;
        accepted = Accepted.of(post.headers());
    }

    /// A notification before the response. An agent that takes only JSON gets none.
    void event(Splice message, Consumer<Boolean> onRoom) {
        if (accepted.events() && post.channel().isActive()) {
            if (events == null) {
                events = post.stream(onRoom);
            }
            events.send(message.toEvent());
        }
    }

    void end(int status, Splice message) {
        if (events != null) {
            events.send(message.toEvent());
            events.end();
        } else if (accepted.json() || status != 200) {
            post.respond(Response.json(status, message));
        } else {
            post.respond(new Response(status, Response.EVENT_HEADERS, new Splice().add(message.toEvent())));
        }
    }
}
