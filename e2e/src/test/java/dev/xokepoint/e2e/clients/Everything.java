package dev.xokepoint.e2e.clients;

import java.io.IOException;

/// `@modelcontextprotocol/server-everything`, on a free loopback port.
record Everything(Process process, String url) implements AutoCloseable {
    static Everything start() throws IOException {
        Process process = Node.command(
                        "--import",
                        "./target/loopback.js",
                        "node_modules/@modelcontextprotocol/server-everything/dist/index.js",
                        "streamableHttp")
                .redirectErrorStream(true)
                .start();
        var output = process.inputReader();
        String port = output.lines()
                .filter(line -> line.startsWith("port "))
                .findFirst()
                .orElseThrow()
                .substring(5);
        Thread.startVirtualThread(() -> output.lines().forEach(_ -> {}));
        return new Everything(process, "http://127.0.0.1:" + port + "/mcp");
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
