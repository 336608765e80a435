package dev.xokepoint.e2e.limits;

import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/// What a JVM on Linux holds. It needs `-XX:NativeMemoryTracking=summary`.
record Footprint(long pid) {
    int sockets() throws IOException {
        int sockets = 0;
        try (var descriptors = Files.newDirectoryStream(Path.of("/proc/" + pid + "/fd"))) {
            for (Path descriptor : descriptors) {
                sockets += isSocket(descriptor) ? 1 : 0;
            }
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
    long directKilobytes() {
        return Long.parseLong(Pattern.compile("Other \\(reserved=(\\d+)KB")
                .matcher(jcmd("VM.native_memory"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /// A line for each class that has objects after a full collection.
    String liveClasses() {
        return jcmd("GC.class_histogram");
    }

    private String jcmd(String command) {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        return Output.of(new ProcessBuilder(jcmd.toString(), Long.toString(pid), command))
                .ok();
    }
}
