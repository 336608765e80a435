package dev.xokepoint.pdp.policy;

import dev.xokepoint.policy.PolicyException;

/// A schema or an expression. The catalog publishes only what compiles, but its release may differ from
/// ours; then what does not compile blocks the calls that need it, and no others.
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
