package dev.xokepoint.pep.http;

import dev.xokepoint.kit.Settings;
import io.micronaut.http.netty.channel.ChannelPipelineCustomizer;
import io.micronaut.http.server.netty.NettyServerCustomizer;
import io.netty.channel.Channel;
import java.time.Duration;

/// How long the gateway waits for an agent. It gives each connection a [Watchdog].
///
/// @param request for a body, from its headers
/// @param idle for the next request's headers, and for an agent that has stopped reading
public record Patience(Duration request, Duration idle) implements NettyServerCustomizer {
    static final String REQUEST_SETTING = "MAX_REQUEST_SECONDS";

    public static Patience of(Settings settings) {
        return new Patience(
                Duration.ofSeconds(settings.positive(REQUEST_SETTING, 30)),
                // Longer than clients and proxies commonly keep a connection (60 to 90 s), so that they close it first.
                Duration.ofSeconds(settings.positive("MAX_IDLE_SECONDS", 120)));
    }

    @Override
    public NettyServerCustomizer specializeForChannel(Channel channel, ChannelRole role) {
        if (role != ChannelRole.CONNECTION) {
            return this;
        }
        return new NettyServerCustomizer() {
            @Override
            public void onInitialPipelineBuilt() {
                channel.pipeline()
                        .addAfter(
                                ChannelPipelineCustomizer.HANDLER_HTTP_SERVER_CODEC, null, new Watchdog(Patience.this));
            }
        };
    }
}
