package dev.xokepoint.pep.gateway;

import dev.xokepoint.mcp.credentials.ServerCredentials;
import dev.xokepoint.mcp.upstream.Client;
import dev.xokepoint.mcp.upstream.Sessions;
import dev.xokepoint.pep.calls.RunningCalls;
import dev.xokepoint.pep.calls.Seals;
import dev.xokepoint.pep.deciding.Decider;
import io.netty.channel.EventLoop;

/// What the requests of one event loop reach others with. Only `client` is its own.
record Lane(
        EventLoop loop,
        Decider decider,
        Client client,
        Sessions sessions,
        ServerCredentials credentials,
        RunningCalls running,
        Seals seals) {}
