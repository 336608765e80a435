package dev.xokepoint.e2e.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/// What a process on Linux holds. One that has ended holds nothing.
public record Footprint(long pid) {
    /// A number of its `status` in procfs, such as `Threads`, or `VmRSS` in KiB.
    public long status(String field) {
        try {
            return Pattern.compile("(?m)^" + field + ":\\s+(\\d+)")
                    .matcher(Files.readString(Path.of("/proc/" + pid + "/status")))
                    .results()
                    .mapToLong(line -> Long.parseLong(line.group(1)))
                    .sum();
        } catch (NoSuchFileException ended) {
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int sockets() {
        int sockets = 0;
        try (var descriptors = Files.newDirectoryStream(Path.of("/proc/" + pid + "/fd"))) {
            for (Path descriptor : descriptors) {
                sockets += isSocket(descriptor) ? 1 : 0;
            }
        } catch (NoSuchFileException ended) {
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sockets;
    }

    private static boolean isSocket(Path descriptor) throws IOException {
        try {
            return Files.readSymbolicLink(descriptor).toString().startsWith("socket:");
        } catch (NoSuchFileException closedMeanwhile) {
            return false;
        }
    }

    /// The JVM counts direct buffers as `Other`, however they were allocated.
    /// It needs `-XX:NativeMemoryTracking=summary`.
    public long directKilobytes() {
        return Long.parseLong(Pattern.compile("Other \\(reserved=(\\d+)KB")
                .matcher(jcmd("VM.native_memory"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /// A line for each class that has objects after a full collection.
    public String liveClasses() {
        return jcmd("GC.class_histogram");
    }

    /// Without the fillers that the collector puts in gaps.
    public long liveBytes() {
        return Pattern.compile("(?m)^ *\\d+: +\\d+ +(\\d+) +(\\S+)")
                .matcher(liveClasses())
                .results()
                .filter(line -> !line.group(2).contains("jdk.internal.vm.Filler"))
                .mapToLong(line -> Long.parseLong(line.group(1)))
                .sum();
    }

    private String jcmd(String command) {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        return Output.of(new ProcessBuilder(jcmd.toString(), Long.toString(pid), command))
                .ok();
    }
}
