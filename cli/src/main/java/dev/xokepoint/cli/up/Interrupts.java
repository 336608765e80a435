package dev.xokepoint.cli.up;

import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;

/// Ctrl-C while the JVM is already shutting down, which no shutdown hook can see.
final class Interrupts {
    private Interrupts() {}

    /// By reflection, since javac's warning about `sun.misc.Signal` cannot be turned off.
    static CompletableFuture<Boolean> next() {
        var pressed = new CompletableFuture<Boolean>();
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("INT"),
                            Proxy.newProxyInstance(
                                    Interrupts.class.getClassLoader(),
                                    new Class<?>[] {handler},
                                    (_, _, _) -> pressed.complete(true)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK has no sun.misc.Signal", e);
        }
        return pressed;
    }
}
