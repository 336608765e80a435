package dev.xokepoint.e2e.bench;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// User plus system time, from procfs.
final class Cpu {
    private static final long MICROS_A_TICK = 10_000;

    private Cpu() {}

    /// Of a process and all its descendants, living or ended.
    static long micros(long pid) {
        return family(pid).mapToLong(Cpu::ticks).sum() * MICROS_A_TICK;
    }

    /// Without its living descendants.
    static long ownMicros(long pid) {
        return ticks(ProcessHandle.of(pid).orElseThrow()) * MICROS_A_TICK;
    }

    static Stream<ProcessHandle> family(long pid) {
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
        return Stream.concat(Stream.of(process), process.descendants());
    }

    private static long ticks(ProcessHandle process) {
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"));
            List<String> fields = Splitter.on(' ').splitToList(stat.substring(stat.lastIndexOf(')') + 2));
            // utime, stime, and the same two of children that have ended.
            return fields.subList(11, 15).stream().mapToLong(Long::parseLong).sum();
        } catch (IOException _) {
            return 0;
        }
    }
}
