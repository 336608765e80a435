package dev.xokepoint.pep.gateway;

import dev.xokepoint.mcp.upstream.Client;
import dev.xokepoint.mcp.upstream.Sessions;
import dev.xokepoint.pep.deciding.Decider;

/// What the requests of one event loop reach others with. Only `sessions` is shared with other loops.
record Lane(Decider decider, Client client, Sessions sessions) {}
