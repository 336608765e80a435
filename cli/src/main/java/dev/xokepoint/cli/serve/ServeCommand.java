package dev.xokepoint.cli.serve;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.cli.terminal.Subcommand;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import java.security.Security;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "serve",
        description = {
            "Run one service, against your own PostgreSQL and OpenFGA.",
            "It reads XOKEPOINT_* variables, which docs/running.md lists."
        })
public final class ServeCommand extends Subcommand {
    @Parameters(paramLabel = "SERVICE", description = "pep, pdp, catalog or audit.")
    Role role = Role.PEP;

    /// What `serve` prints once the service can do its job.
    public static String readyLine(Role role) {
        return "The " + role.word() + " service is ready.";
    }

    @Override
    public void run() {
        Logs.toConsole(role, new Settings(invocation().environment()));
        // The JDK would keep a name's addresses for 30 s, and its absence for 10, while instances come and go.
        Security.setProperty("networkaddress.cache.ttl", "4");
        Security.setProperty("networkaddress.cache.negative.ttl", "1");
        OldGarbage.bound();
        var service = new Operated(role, invocation().environment());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            service.drain().join();
            service.close();
        }));
        service.ready().toCompletableFuture().join();
        say(readyLine(role));
        Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
    }
}
