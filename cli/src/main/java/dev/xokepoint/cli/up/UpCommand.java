package dev.xokepoint.cli.up;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.cli.client.AdminApi;
import dev.xokepoint.cli.client.ConsoleCommand;
import dev.xokepoint.cli.client.RestoreNotice;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.data.RuntimeFile;
import dev.xokepoint.cli.demo.Demo;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.cli.serve.Logs;
import dev.xokepoint.cli.serve.OldGarbage;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Subcommand;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Run everything in the foreground, on loopback, until Ctrl-C.")
public final class UpCommand extends Subcommand {
    @Option(names = "--demo", description = "Add a sample server and policy, and print commands to try.")
    boolean demo;

    @Option(names = "--split", description = "Run the four services as four processes.")
    boolean split;

    @Option(names = "--port", paramLabel = "P", description = "The gateway's port; 0 picks a free one. Default: 8080.")
    int port = 8080;

    @Option(
            names = "--admin-port",
            paramLabel = "P",
            description = "The port of the console and the admin API. Default: 8081.")
    int adminPort = 8081;

    @Override
    public void run() {
        try {
            // The lock goes with the process, so it outlasts the children.
            start(DataFolder.lock(invocation().dataFolder()));
        } catch (IOException e) {
            throw new StartException("Cannot start: " + e + ".", e);
        }
        Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
    }

    private void start(DataFolder data) throws IOException {
        boolean crashed = Files.deleteIfExists(data.resolve(RuntimeFile.NAME));
        var supervisor = new Supervisor(data.resolve("logs"), invocation().err()::println);
        Wiring wiring;
        int demoPort;
        try (var ports = new Ports(Duration.ofSeconds(crashed ? 5 : 0))) {
            wiring = new Wiring(this, invocation().environment(), data, supervisor, ports);
            demoPort = ports.free();
        }
        Logs.toFile(
                data.resolve("logs/xokepoint.log"), new Settings(invocation().environment()));
        OldGarbage.bound();
        var stack = new Stack(invocation(), data, supervisor, wiring);
        Runtime.getRuntime().addShutdownHook(new Thread(stack::stop));
        invocation().err().println("Starting Xokepoint...");
        try {
            stack.start(split);
            List<String> next = demo
                    ? new Demo(invocation(), data).start(wiring.adminUrl(), wiring.gatewayUrl(), demoPort)
                    : List.of("Register an MCP server with: " + invocation().command("server add NAME URL"));
            var api = new AdminApi(
                    wiring.adminUrl(), data.secret(DataFolder.ADMIN_TOKEN), "The admin API does not answer.");
            List<String> held = RestoreNotice.ifHeld(invocation(), api);
            greet(stack.publish(), api, held.isEmpty() ? next : held);
        } catch (StartException | CommandException e) {
            // Ctrl-C during the start makes its steps fail, which is no news.
            if (!stack.isStopping()) {
                throw e;
            }
        }
    }

    private void greet(RuntimeFile runtime, AdminApi api, List<String> next) {
        if (invocation().json()) {
            say(runtime.toJson());
            return;
        }
        say("");
        say("  Gateway    " + runtime.gatewayUrl() + "/mcp/<server>");
        say("  Admin API  " + runtime.adminUrl());
        say("  Console    "
                + api.post(ConsoleCommand.ROUTE, AdminApi.body()).path("url").asString());
        say("             That link works once. For another: " + invocation().command("console"));
        say("  Data, logs " + invocation().dataFolder());
        say("");
        next.forEach(this::say);
        say("");
        say("Xokepoint is ready. Ctrl-C stops it.");
    }
}
