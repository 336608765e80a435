package dev.xokepoint.cli.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.xokepoint.cli.process.Program;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;

/// Finds OpenFGA on PATH or in the cache, or puts it in the cache.
public record OpenFgaBinary(Invocation invocation, Supervisor supervisor) {
    private static final String VERSION = "1.23.0";
    private static final String RELEASE = "https://github.com/openfga/openfga/releases/download/v" + VERSION + "/";
    private static final int PROGRESS_SECONDS = 15;

    public Path find() throws IOException {
        Optional<Path> installed = onPath(OpenFga.NAME);
        if (installed.isPresent()) {
            return installed.get();
        }
        return Cache.shared(invocation.cacheFolder().resolve(OpenFga.NAME + "-" + VERSION), this::install)
                .resolve(OpenFga.NAME);
    }

    private Optional<Path> onPath(String program) {
        return Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(invocation.variable("PATH").orElse(""))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    private void install(Path folder) {
        try (var timer = Executors.newSingleThreadScheduledExecutor()) {
            var seconds = new AtomicInteger();
            var _ = timer.scheduleAtFixedRate(
                    () -> invocation.err().println("  still at it, " + seconds.addAndGet(PROGRESS_SECONDS) + " s"),
                    PROGRESS_SECONDS,
                    PROGRESS_SECONDS,
                    TimeUnit.SECONDS);
            if (!compile(folder)) {
                invocation.err().println("Downloading OpenFGA " + VERSION + ", once...");
                download(RELEASE, folder);
            }
        } catch (IOException e) {
            throw new StartException(
                    "Cannot download OpenFGA (" + Words.of(e) + "): put openfga " + VERSION + " on PATH.", e);
        }
    }

    /// False without Go, or with one that cannot build this version.
    private boolean compile(Path folder) throws IOException {
        Optional<Path> go = onPath("go");
        if (go.isEmpty()) {
            return false;
        }
        invocation.err().println("Compiling OpenFGA " + VERSION + " with Go, once. This takes a few minutes...");
        var environment = new HashMap<>(invocation.environment());
        environment.put("GOBIN", folder.toString());
        // Fewer collections in the compiler, and no tables for a debugger, shorten the wait.
        environment.putIfAbsent("GOGC", "400");
        var command = List.of(
                go.get().toString(),
                "install",
                "-gcflags=all=-dwarf=false",
                "-ldflags=-w",
                "github.com/openfga/openfga/cmd/openfga@v" + VERSION);
        try {
            supervisor.run(new Program("go-install", command, environment, "TERM"));
            return true;
        } catch (StartException e) {
            invocation.err().println(e.getMessage());
            return false;
        }
    }

    static String assetName() {
        return "openfga_" + VERSION + "_" + Platform.os() + "_" + Platform.arch() + ".tar.gz";
    }

    static void download(String release, Path folder) throws IOException {
        byte[] archive = fetch(release + assetName());
        String expected = Hashing.sha256().hashBytes(archive) + "  " + assetName();
        if (new String(fetch(release + "checksums.txt"), UTF_8).lines().noneMatch(expected::equals)) {
            throw new IOException(assetName() + " does not match its published checksum");
        }
        Cache.untar(new GZIPInputStream(new ByteArrayInputStream(archive)), folder);
    }

    private static byte[] fetch(String url) throws IOException {
        var connection = URI.create(url).toURL().openConnection();
        connection.setConnectTimeout(10_000);
        connection.setReadTimeout(30_000);
        try (var body = connection.getInputStream()) {
            return body.readAllBytes();
        }
    }
}
