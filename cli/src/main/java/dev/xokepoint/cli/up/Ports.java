package dev.xokepoint.cli.up;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/// Chooses loopback ports before anything starts, and holds them until closed so that all differ.
public final class Ports implements AutoCloseable {
    private final List<ServerSocket> held = new ArrayList<>();
    private final long patientUntil;

    /// @param patience how long to wait for a port that a predecessor may be about to release
    public Ports(Duration patience) {
        patientUntil = System.nanoTime() + patience.toNanos();
    }

    public int free() throws IOException {
        return hold(0);
    }

    int claim(int port, String option) {
        if (port < 0 || port > 65535) {
            throw new StartException(option + " must be from 0 to 65535, not " + port + ".");
        }
        while (true) {
            try {
                return hold(port);
            } catch (IOException e) {
                if (System.nanoTime() - patientUntil >= 0) {
                    throw new StartException(
                            "Port " + port + " cannot be used (" + Words.of(e) + "): choose another with " + option
                                    + ".",
                            e);
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
            }
        }
    }

    private int hold(int port) throws IOException {
        var socket = new ServerSocket(port, 1, InetAddress.ofLiteral("127.0.0.1"));
        held.add(socket);
        return socket.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket socket : held) {
            socket.close();
        }
    }
}
