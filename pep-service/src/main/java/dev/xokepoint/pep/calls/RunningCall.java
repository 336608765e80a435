package dev.xokepoint.pep.calls;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A call from its arrival to its answer. Any thread may stop it; all else happens on its event loop.
public final class RunningCall {
    private final RunningCalls.Address address;
    private final String tool;
    private final Executor loop;
    private @Nullable Stop stopped;
    private @Nullable Consumer<Stop> onStop;

    public RunningCall(RunningCalls.Address address, String tool, Executor loop) {
        this.address = address;
        this.tool = tool;
        this.loop = loop;
    }

    public RunningCalls.Address address() {
        return address;
    }

    public String tool() {
        return tool;
    }

    /// A call that is stopped while it is being decided must not be sent.
    public @Nullable Stop stopped() {
        return stopped;
    }

    public void onStop(Consumer<Stop> action) {
        onStop = action;
    }

    public void stop(Stop cause) {
        loop.execute(() -> {
            if (stopped == null) {
                stopped = cause;
                if (onStop != null) {
                    onStop.accept(cause);
                }
            }
        });
    }
}
