package dev.xokepoint.policy;

/// A schema or an expression, or why it does not compile. So a failure concerns only what needs it.
@FunctionalInterface
public interface Compiled<T> {
    T get() throws PolicyException;

    /// Compiles now, and keeps the result or the failure.
    static <T> Compiled<T> of(Compiled<T> compiler) {
        try {
            T value = compiler.get();
            return () -> value;
        } catch (PolicyException e) {
            return () -> {
                throw e;
            };
        }
    }
}
