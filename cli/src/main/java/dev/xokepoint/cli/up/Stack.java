package dev.xokepoint.cli.up;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.cli.Main;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.data.RuntimeFile;
import dev.xokepoint.cli.process.Child;
import dev.xokepoint.cli.process.Program;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.cli.serve.Operated;
import dev.xokepoint.cli.serve.ServeCommand;
import dev.xokepoint.cli.stores.OpenFga;
import dev.xokepoint.cli.stores.OpenFgaBinary;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/// The four services and their two stores, running.
final class Stack {
    /// Callers go before those that they call, so that their last records still arrive.
    private static final List<Role> STOP_ORDER = List.of(Role.PEP, Role.PDP, Role.CATALOG, Role.AUDIT);

    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);

    private final Invocation invocation;
    private final DataFolder data;
    private final Supervisor supervisor;
    private final Wiring wiring;
    private final List<Program> programs = new CopyOnWriteArrayList<>();
    private final Map<Role, Operated> inThisJvm = new ConcurrentHashMap<>();
    private volatile boolean stopping;

    Stack(Invocation invocation, DataFolder data, Supervisor supervisor, Wiring wiring) {
        this.invocation = invocation;
        this.data = data;
        this.supervisor = supervisor;
        this.wiring = wiring;
    }

    /// Starts each part as soon as what it needs is there, and returns when all are ready.
    void start(boolean split) throws IOException {
        Path binary = new OpenFgaBinary(invocation, supervisor).find();
        var steps = new Steps();
        Postgres postgres = wiring.postgres();
        steps.add(Postgres.NAME, () -> programs.add(postgres.start(invocation.cacheFolder())));

        steps.add(
                OpenFga.NAME,
                () -> programs.add(wiring.openFga().start(binary, postgres, wiring.openFgaTracing())),
                Postgres.NAME);
        steps.add(Role.PEP.word(), () -> start(Role.PEP, split));
        steps.add(Role.PDP.word(), () -> start(Role.PDP, split));
        steps.add(Role.AUDIT.word(), () -> start(Role.AUDIT, split), Postgres.NAME);
        steps.add(Role.CATALOG.word(), () -> start(Role.CATALOG, split), OpenFga.NAME);
        steps.await(data.resolve("logs"));
        programs.forEach(program -> supervisor.keepRunning(program, this::republish));
    }

    private void start(Role role, boolean split) throws Exception {
        Map<String, String> environment = wiring.environment(role);
        if (split) {
            var program = new Program(role.word(), serveCommand(role), environment, "TERM");
            programs.add(program);
            Child child = supervisor.start(program);
            child.await(() -> child.output().contains(ServeCommand.readyLine(role)));
        } else {
            var service = new Operated(role, environment);
            inThisJvm.put(role, service);
            service.ready().toCompletableFuture().join();
        }
    }

    private static List<String> serveCommand(Role role) {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of("serve", role.word()));
        return command;
    }

    synchronized RuntimeFile publish() throws IOException {
        Map<String, Long> pids = supervisor.pids();
        inThisJvm
                .keySet()
                .forEach(role -> pids.put(role.word(), ProcessHandle.current().pid()));
        var runtime = new RuntimeFile(
                wiring.gatewayUrl(),
                wiring.adminUrl(),
                wiring.pdpAddress(),
                wiring.authzenUrl(),
                wiring.operationsUrls(),
                pids);
        if (!stopping) {
            data.write(RuntimeFile.NAME, runtime.toJson());
        }
        return runtime;
    }

    private synchronized void republish() {
        try {
            if (Files.exists(data.resolve(RuntimeFile.NAME))) {
                publish();
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(Stack.class).error("Cannot rewrite {}", RuntimeFile.NAME, e);
        }
    }

    boolean isStopping() {
        return stopping;
    }

    void stop() {
        synchronized (this) {
            stopping = true;
            data.resolve(RuntimeFile.NAME).toFile().delete();
        }
        supervisor.beginStopping();
        CompletableFuture<Boolean> atOnce = Interrupts.next();
        for (Role role : STOP_ORDER) {
            Operated service = inThisJvm.remove(role);
            if (!atOnce.isDone()) {
                await(service != null ? service.drain() : supervisor.terminate(role.word()), role, atOnce);
            }
            if (service != null) {
                Uninterruptibles.joinUninterruptibly(
                        Thread.ofPlatform().daemon().start(service::close), CLOSE_LIMIT);
            }
        }
        supervisor.stop(Stream.concat(STOP_ORDER.stream().map(Role::word), Stream.of(OpenFga.NAME, Postgres.NAME))
                .toList());
    }

    private void await(CompletableFuture<?> drained, Role role, CompletableFuture<Boolean> atOnce) {
        Duration limit = Operated.drainLimit(new Settings(invocation.environment()));
        var over = CompletableFuture.anyOf(drained, atOnce)
                .completeOnTimeout(true, limit.plus(CLOSE_LIMIT).toSeconds(), TimeUnit.SECONDS);
        CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(() -> {
            if (!over.isDone()) {
                invocation.err().println("The " + role.word() + " is finishing its running calls. Ctrl-C stops them.");
            }
        });
        over.join();
    }
}
