package dev.xokepoint.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void runsThroughALinkFromAnyFolder() throws IOException {
        Path link = Files.createSymbolicLink(
                folder.resolve("a link"), Launcher.root().resolve("xokepoint"));

        var output = Output.of(
                Launcher.command(List.of()).command(link.toString(), "--help").directory(folder.toFile()));

        assertThat(output.ok()).contains("up --demo");
        assertThat(output.stderr()).isEmpty();
    }

    @Test
    void aMissingJdkGetsOneSentence() throws IOException {
        script(folder.resolve("bin/java"), "exit 1");
        ProcessBuilder command = Launcher.command(List.of("--help"));
        command.environment().remove("JAVA_HOME");
        command.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        command.environment().put("XOKEPOINT_JDK_FOLDERS", folder.toString());

        assertOneSentence(Output.of(command), "No JDK 25");
    }

    @Test
    void aTakenPortGetsOneSentence() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            int port = taken.getLocalPort();
            var command = Launcher.command(List.of("up", "--data=" + folder, "--port=0", "--admin-port=" + port));

            assertOneSentence(Output.of(command), "Port " + port, "--admin-port");
        }
    }

    @Test
    void serveNamesAMissingSetting() {
        assertOneSentence(Output.of(Launcher.command(List.of("serve", "audit"))), "XOKEPOINT_AUDIT_KEY is not set");
    }

    @Test
    void buildsOnlyWhenSourcesAreNewerAndShowsWhyABuildFailed() throws IOException {
        Path launcher = Files.copy(Launcher.root().resolve("xokepoint"), folder.resolve("xokepoint"));
        script(folder.resolve("bin/mvn"), "echo '[ERROR] Main.java:[1,1] cannot find symbol'; exit 1");
        Path source = Files.createDirectories(folder.resolve("cli/src/main"));
        Path target = Files.createDirectories(folder.resolve("cli/target"));
        Path built = Launcher.root().resolve("cli/target");
        Files.createSymbolicLink(target.resolve("lib"), built.resolve("lib"));
        Files.copy(built.resolve("xokepoint.jar"), target.resolve("xokepoint.jar"));
        ProcessBuilder command = Launcher.command(List.of()).command(launcher.toString(), "--help");
        command.environment().remove("XOKEPOINT_BUILD");
        command.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));

        assertThat(Output.of(command).ok()).contains("Usage");

        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
        Output failed = Output.of(command);

        assertThat(failed.exitCode()).isEqualTo(1);
        assertThat(failed.stdout()).isEmpty();
        assertThat(failed.stderr()).contains("cannot find symbol", "The build failed");
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + text + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    static void assertOneSentence(Output output, String... parts) {
        assertThat(output.exitCode()).isEqualTo(1);
        assertThat(output.stdout()).isEmpty();
        assertThat(output.stderr()).hasLineCount(1).contains(parts);
    }
}
