package dev.xokepoint.pep.gateway;

import dev.xokepoint.mcp.wire.Splice;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Answers in a type that the agent takes. The head waits for the first event, so that a failure
/// before it still has its own status.
final class Answer {
    private final Post post;
    private final boolean takesJson;
    private final boolean takesEvents;
    private Post.@Nullable Events events;

    Answer(Post post) {
        this.post = post;
        String accept =
                String.join(",", post.headers().getAll(HttpHeaderNames.ACCEPT)).toLowerCase(Locale.ROOT);
        boolean any = accept.contains("*/*");
        takesEvents = any || accept.contains("text/event-stream") || accept.contains("text/*");
        takesJson = any || !takesEvents || accept.contains(Response.JSON) || accept.contains("application/*");
    }

    /// A notification before the response. An agent that takes only JSON gets none.
    void event(Splice message, Consumer<Boolean> onRoom) {
        if (takesEvents && post.channel().isActive()) {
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
        } else if (takesJson || status != 200) {
            post.respond(Response.json(status, message));
        } else {
            post.respond(new Response(status, Response.EVENT_HEADERS, new Splice().add(message.toEvent())));
        }
    }
}
